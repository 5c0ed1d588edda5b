// Generated source. It holds numbers and cleaned symbols only, never text from the user.
#pragma once

#include "lib/asset.h"
#include "lib/frames.h"

typedef struct {
    const char *writer; // the program's name
    const char *symbol; // what every name begins with
} SourceNames;

// Lower-case letters, digits and underscores, starting with a letter: legal in C and in every assembler.
char *source_symbol(const char *name);

// For the game: where each tag's frames are, and how far on the mirrored copies.
void add_frame_constants(Asset *asset, const Frames *frames, bool are_mirrored);

GBytes *include_file_write(const SourceNames *names, const Asset *asset, const char *assembler);
GBytes *c_header_write(const SourceNames *names, const Asset *asset);
GBytes *c_source_write(const SourceNames *names, const Asset *asset);

// Goes by the comment on the first line.
bool source_is_generated(GBytes *file);
