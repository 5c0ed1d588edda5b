// A .prg that lays data out around a tune and then runs a script, which sets registers and waits for video
// frames. player/show.asm does the rest. Running out of room is reported at the end.
#pragma once

#include "cli/job.h"
#include "tools/c64/characters.h"
#include "tools/c64/outputs/memory.h"

enum {
    D016 = 0xd016,
    D016_USUAL = 0x08,
    D016_MCM = 0x10,
    BANK_BYTES = 0x4000,
    BITMAP_ALIGNMENT = 0x2000,
    SET_ALIGNMENT = 0x800
};

typedef struct Show Show;

// With the job's tune, if it has one.
Show *show_new(const Job *job);

// For an OutputKind's `accepts`.
bool show_is_built(const Job *job, const Output *output, const Asset *asset, GError **error);

// These take memory and fill it with bytes, or with zeros for NULL. The first returns the address.
int show_load(Show *show, const void *bytes, int size, int alignment);
void show_load_at(Show *show, int address, const void *bytes, int size);

// Screen RAM, and a bitmap, a character set or sprites, in one bank. Screen RAM has a set's alignment.
typedef struct {
    int graphics, screen;
} Video;
Video show_load_video(Show *show, const void *graphics, int size, int alignment, const uint8_t *screen);

// The script begins with the display off. Each of these adds to it.
void show_poke(Show *show, int address, int value);
void show_call(Show *show, int address);
void show_select(Show *show, Video video);
void show_fill_colour_ram(Show *show, const uint8_t *colours);

// These set the mode and its colours, and turn the display on below the picture.
void show_display_bitmap(Show *show, const BitmapMode *mode, int background, int border);
void show_display_characters(Show *show, const CharacterMode *mode, const uint8_t *registers, int border);

// Waits until so many video frames have been shown since the last wait, and the beam is below the picture.
enum {
    WAIT_AS_RETURNED = 0 // by the routine that was called last
};
void show_wait(Show *show, int frames);

// The script goes on from here after its end. Without this it stops there.
void show_begin_loop(Show *show);

// Frees the show. `remedy` ends the message if there is no room.
GBytes *show_finish(Show *finished, const Asset *asset, const char *remedy, GError **error);
