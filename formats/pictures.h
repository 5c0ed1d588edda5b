// The picture formats that every tool reads. Samples are taken as stored, with no gamma correction.
#pragma once

#include "lib/film.h"
#include "lib/host.h"
#include "lib/layer_choice.h"

#define PICTURE_FORMATS "PNG, GIF, BMP, IFF, JPEG, TGA, Aseprite, SpritePad or CharPad"

// Goes by the file's first bytes, never by its name. A format that is known and not read counts too, so that
// the reader can name it. TGA, the machines' screens and SpritePad 1.8 have no signature, and do not count.
bool has_picture_signature(GBytes *file);

// Whether a choice of layers means anything to it.
bool picture_has_layers(GBytes *file);

// Reads any of them, with the chosen layers. `layers` may be NULL.
Film *film_file_read(const Host *host, GBytes *file, const LayerChoice *layers, GError **error);

// The first frame, with the visible layers.
Image *picture_file_read(GBytes *file, GError **error);

Image *png_file_read(GBytes *file, GError **error);
Film *gif_file_read(GBytes *file, GError **error);
Image *bmp_file_read(GBytes *file, GError **error);
Image *ilbm_file_read(GBytes *file, GError **error);
Image *jpeg_file_read(GBytes *file, GError **error);
Image *tga_file_read(GBytes *file, GError **error);
bool is_bmp_file(GBytes *file);
bool is_ilbm_file(GBytes *file);
bool is_tga_file(GBytes *file);

// PNG takes any picture. The others refuse one without indices.
GBytes *png_file_write(const Image *image, GError **error);
GBytes *gif_file_write(const Image *image, GError **error);
GBytes *bmp_file_write(const Image *image, GError **error);

// A GIF that plays video frames at 50 a second, in a loop. They must share their size and palette.
typedef struct GifFilm GifFilm;
GifFilm *gif_film_new(void);
void gif_film_add(GifFilm *film, const Image *frame);
GBytes *gif_film_finish(GifFilm *film, GError **error); // frees the film
