#include "tools/c64/stages.h"

#include "tools/c64/fit/fli.h"
#include "tools/c64/fit/numbering.h"
#include "tools/c64/fit/schemes.h"
#include "tools/c64/fit/shared_ram.h"
#include "tools/c64/fit/stream.h"
#include "tools/c64/read/frames.h"
#include "tools/c64/read/sheet.h"

// The first mode in which characters can show the pictures, or NULL.
static const CharacterMode *find_character_mode(const Host *host, const Settings *settings,
                                                const GPtrArray *pictures, GBytes *set, GError **error)
{
    g_auto(CellList) cells = cell_list_of(pictures, set);
    Scheme nearest;
    g_autoptr(GArray) plans = plans_find(host, &settings->characters, &cells, 1, &nearest, error);
    return plans ? g_array_index(plans, Plan, 0).scheme.mode : NULL;
}

// Names the first of the other ways that can show the art. A refusal must be quick, so a large picture is
// tried only as characters.
static void suggest_mode(const Host *host, const Settings *settings, const Artwork *artwork)
{
    Host hushed = host_hushed(host);
    const CharacterMode *mode = find_character_mode(&hushed, settings, artwork->pictures, NULL, NULL);
    g_autoptr(Overlay) overlay = mode || settings->overlays
                                     ? NULL
                                     : overlay_find(&settings->rules, artwork_picture(artwork, 0)->indexed);
    Artwork trial = *artwork;
    Settings fli = *settings;
    fli.kind = KIND_FLI;
    fli.shared.reduces = false;
    Settings interlace = fli;
    interlace.kind = KIND_INTERLACE;
    if (mode)
        host_note(host, "beam-c64 characters can show this art, in the %s mode", mode->name);
    else if (overlay)
        host_note(host, "beam-c64 convert --overlay can show this art, with %d %s", overlay->count,
                  overlay->count == 1 ? "sprite" : "sprites");
    else if (fli_fit(&hushed, &fli, &trial, NULL))
        host_note(host, "beam-c64 fli can show this art");
    else if (artwork_picture(artwork, 0)->columns * artwork_picture(artwork, 0)->rows <= C64_SCREEN_CELLS &&
             shared_ram_fit(&hushed, &interlace, &trial, NULL))
        host_note(host, "beam-c64 interlace can show this art, as two frames in turn");
}

static bool fit_still(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    const Picture *picture = artwork_picture(artwork, 0);
    if (rules_fit(host, &settings->rules, picture, picture->indexed, &artwork->fit, error))
        return true;
    if (settings->overlays && (artwork->overlay = overlay_find(&settings->rules, picture->indexed))) {
        g_clear_error(error);
        artwork->fit = artwork->overlay->fit;
        return true;
    }
    if (settings->overlays)
        g_prefix_error(error, "--overlay finds no way with %d sprites on one screen: ", MAX_PIECES);
    suggest_mode(host, settings, artwork);
    return false;
}

// With --reduce, characters are merged while they are searched for.
static bool fit_frames(const Host *host, const Settings *settings, Artwork *artwork, const GPtrArray *one,
                       GError **error)
{
    const Picture *picture = one->pdata[0];
    if (!pictures_number_colours(host, settings, &artwork->palette, one, error))
        return false;
    return settings->animates_characters
               ? settings->shared.reduces ||
                     find_character_mode(host, settings, one, artwork->character_set, error)
               : rules_fit(host, &settings->rules, picture, picture->indexed, &artwork->fit, error);
}

// If a frame fails on its own, that is the better message: it has the frame's own file and coordinates.
static bool fit_animation(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    Host unexplained = *host;
    unexplained.explain = NULL;
    if (fit_frames(&unexplained, settings, artwork, artwork->pictures, error))
        return true;
    for (guint at = 0; !settings->shared.reduces && at < artwork->frame_pictures->len; at++) {
        g_autoptr(GPtrArray) one = g_ptr_array_new();
        g_ptr_array_add(one, artwork->frame_pictures->pdata[at]);
        Host about = host_about(host, ((const Picture *)one->pdata[0])->path);
        about.say = NULL;
        GError *own = NULL;
        if (fit_frames(&about, settings, artwork, one, &own))
            continue;
        g_clear_error(error);
        g_propagate_error(error, own);
        return frame_blame(artwork, at, error);
    }
    g_prefix_error(
        error, "the frames must share their colours and mode; as one picture, with each below the last, ");
    return false;
}

// player/show.asm calls the tune on raster line 48, and must have ended by line 256. Beside FLI it has the
// lines from 252 to 42.
static bool fit_viewers_tune(const Settings *settings, Tune *tune, GError **error)
{
    TuneRoom room = {"viewer", 0xfff0,
                     settings->shared.packer->codes_pixels ? PLAYER_ZERO_PAGE + 37 : PLAYER_ZERO_PAGE_END,
                     settings->kind == KIND_FLI ? 6000 : 10000, ""};
    return tune_fit(tune, &room, error);
}

bool c64_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    if (artwork->tune && settings->kind != KIND_STREAM && !fit_viewers_tune(settings, artwork->tune, error))
        return false;
    if (settings->kind == KIND_ANIMATION)
        return fit_animation(host, settings, artwork, error);
    if (!pictures_number_colours(host, settings, &artwork->palette, artwork->pictures, error))
        return false;
    switch (settings->kind) {
    case KIND_STILL:
        return fit_still(host, settings, artwork, error);
    case KIND_STREAM:
        return stream_fit(host, settings, artwork, error);
    case KIND_INTERLACE:
        return shared_ram_fit(host, settings, artwork, error);
    case KIND_FLI:
        return fli_fit(host, settings, artwork, error);
    case KIND_SPRITES:
        sheet_clear_background(host, settings, artwork);
        return true;
    default: // whether characters or sprites fit is known only once they have been searched for
        return true;
    }
}
