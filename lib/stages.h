// The one way through every tool:
//
//     convert:  read, fit, encode, compare
//     verify:   recall, read, fit, compare
//
// Each tool defines the three types below for itself, in its settings.h, artwork.h and compare.h.
#pragma once

#include "lib/asset.h"
#include "lib/frames.h"
#include "lib/host.h"

typedef struct Settings
    Settings;                   // what the user asked for. It begins with a SharedSettings, and owns nothing
typedef struct Artwork Artwork; // all that one asset is made from: as it was read, and then as it was fitted
typedef struct Costs Costs;     // on the target, as the playback model counted them. It holds no pointers

typedef enum {
    EFFORT_FAST,
    EFFORT_NORMAL,
    EFFORT_MAX
} Effort;

typedef enum {
    DITHER_FROM_ART,
    DITHER_NONE,
    DITHER_ORDERED,
    DITHER_SEARCH
} Dither;

typedef struct {
    Effort effort;
    const Packer *packer;
    Import import;
    Cutting cutting; // for a tool that reads sheets
    bool reduces;
    bool is_for_ntsc;
    Dither dither;
} SharedSettings;

typedef struct {
    bool is_thorough; // otherwise a sample of the frames may do
    int frames;       // that matched the art
    Costs *costs;     // all zeros at first
} Comparison;

// Gets a picture that is not its to keep. Only the indices and the palette are set or, past 256 colours, only
// the pixels. Returns whether it wants the next one.
typedef bool Viewer(void *context, const Image *frame);

// `sources` are paths. The artwork may point into them and into the settings.
typedef struct {
    const Settings *defaults;
    size_t settings_size, costs_size;
    int block_bytes;     // the unit that the target's disk or cartridge is counted in
    bool aims_at_packer; // the unpacked bytes depend on the packer
    Predictor *predict;  // optional

    Artwork *(*read)(const Host *host, const Settings *settings, const GPtrArray *sources, GError **error);
    void (*free_artwork)(Artwork *artwork);
    // Settles how the hardware can show the art, or refuses it.
    bool (*fit)(const Host *host, const Settings *settings, Artwork *artwork, GError **error);
    // Optional: the constants that the asset will have, so that an output can refuse it before a long search.
    // It may return NULL.
    Asset *(*outline)(const Settings *settings, const Artwork *artwork);
    Asset *(*encode)(const Host *host, const Settings *settings, Artwork *artwork, GError **error);
    // Optional, after `encode`: the share of one source, as an asset of its own.
    Asset *(*encode_part)(const Settings *settings, const Artwork *artwork, int source, GError **error);
    // Plays the asset on the model, and fails if it shows anything but the art.
    bool (*compare)(const Host *host, const Settings *settings, const Artwork *artwork, const Asset *asset,
                    Comparison *comparison, GError **error);
    // Shows the viewer each frame from `first` on. Fails if there is no such frame.
    bool (*play)(const Settings *settings, const Asset *asset, int first, Viewer *viewer, void *context,
                 GError **error);

    // Optional: makes an asset of a file in one of the machine's own formats.
    Asset *(*open_native)(const Host *host, const Settings *settings, const char *path, GBytes *file,
                          GError **error);
    // Before a stored asset's art is read again: completes the settings with what only its layout says, and
    // refuses sources that cannot be its own.
    bool (*recall)(Settings *settings, const Asset *asset, const GPtrArray *sources, GError **error);
} Stages;

// A file option has this value if a manifest records the option but not where its file is.
#define FILE_UNKNOWN ""

static inline bool file_is_known(const char *path)
{
    return path && *path;
}

// A copy of the defaults, for g_free.
Settings *stages_new_settings(const Stages *stages);

static inline SharedSettings *settings_shared(Settings *settings)
{
    return (SharedSettings *)settings;
}

// Reads and fits.
Artwork *stages_prepare(const Stages *stages, const Host *host, const Settings *settings,
                        const GPtrArray *sources, GError **error);

// Encodes, and proves the result on the playback model.
Asset *stages_encode(const Stages *stages, const Host *host, const Settings *settings, Artwork *artwork,
                     GError **error);

// For a `recall`.
bool sources_expect(const GPtrArray *sources, int count, GError **error);
