// Reading the frames of an animation or an interlaced picture. They are made one picture, so that they get
// one palette, one mode and one background, and are repainted alike.
#pragma once

#include "tools/c64/artwork.h"

enum {
    MAX_ANIMATION_FRAMES = 256
};

// The picture has each frame below the last. A frame that outlasts LONGEST_DELAY is there several times.
bool animation_read(const Host *host, const Settings *settings, const GPtrArray *paths, Artwork *artwork,
                    GError **error);

// The picture has the first frame in its even columns, and the second in its odd ones.
bool interlace_read(const Host *host, const Settings *settings, const GPtrArray *paths, Artwork *artwork,
                    GError **error);

// Says which frame an error is about. Always false.
bool frame_blame(const Artwork *artwork, guint frame, GError **error);
