// The picture formats that every tool reads. Samples are taken as stored, with no gamma correction.
#pragma once

#include "lib/image.h"

// Goes by the file's first bytes, never by its name.
bool is_picture_file(GBytes *file);
Image *picture_file_read(GBytes *file, GError **error);

Image *png_file_read(GBytes *file, GError **error);
Image *gif_file_read(GBytes *file, GError **error);
Image *bmp_file_read(GBytes *file, GError **error);
Image *ilbm_file_read(GBytes *file, GError **error);
bool is_bmp_file(GBytes *file);
bool is_ilbm_file(GBytes *file);

// PNG takes any picture. The others refuse one without indices.
GBytes *png_file_write(const Image *image, GError **error);
GBytes *gif_file_write(const Image *image, GError **error);
GBytes *bmp_file_write(const Image *image, GError **error);

// A GIF that plays video frames at 50 a second, in a loop. They must share their size and palette.
typedef struct GifFilm GifFilm;
GifFilm *gif_film_new(void);
void gif_film_add(GifFilm *film, const Image *frame);
GBytes *gif_film_finish(GifFilm *film, GError **error); // frees the film
