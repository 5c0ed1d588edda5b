// Fitting the pictures to the Amiga's colours, and the layer to the three that sprites have on a line.
#include "tools/amiga/stages.h"

#include "tools/amiga/fit/ground.h"
#include "tools/amiga/fit/line_colours.h"
#include "tools/amiga/fit/repaint.h"
#include "tools/amiga/fit/rounding.h"
#include "tools/amiga/setup.h"

static void say_if_index_0_was_guessed(const Host *host, MessageKind kind, const Art *art, const Key *given,
                                       const char *option)
{
    if (given->kind == KEY_UNSET && art->key.kind == KEY_INDEX && art->clear_pixels)
        host_say(host, kind,
                 "nothing is marked as transparent, so index 0 is; --%s 0 or --%s ignore settles that",
                 option, option);
}

static bool fit_layer(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    const Art *art = artwork->layer_art;
    if (art->height >= FRAME_LINES)
        return fail(error,
                    "the picture has %d lines, more than a screen; --crop takes a part of it, and --resize "
                    "x256 shrinks it",
                    art->height) ||
               suggest_scale(art->picture, error);
    Ink own_colour0 = ink_from_colour(ground_of(art));
    Ink colour0 = settings->colour0 == UNSET ? own_colour0 : (Ink)settings->colour0;
    // Behind the bitplanes, index 0 looks the same whether it is clear or not, if COLOR00 has its colour.
    const Key *key = &settings->shared.import.key;
    say_if_index_0_was_guessed(host,
                               settings->overlay || colour0 != own_colour0 ? MESSAGE_NOTE : MESSAGE_DETAIL,
                               art, key, "transparent");
    // So too COLOR00 can stand for a fourth colour of a picture that has no clear pixels.
    bool may_take_colour0 = key->kind == KEY_UNSET && !art->file_has_transparency && !art->clear_pixels &&
                            art->key.kind == KEY_UNSET && !settings->overlay && settings->colour0 == UNSET;
    if (settings->shared.reduces &&
        !repaint_layer(host, settings, &artwork->layer_art, may_take_colour0, &artwork->is_repainted, error))
        return false;
    InkPicture *layer = artwork->layer = ink_picture_new(artwork->layer_art, colour0, error);
    if (!layer)
        return false;
    if (may_take_colour0)
        give_a_colour_to_the_background(host, layer);
    return check_line_colours(host, layer, error);
}

// The foreground's corner is the window's, and only clear pixels may lie outside.
static bool check_within_window(const InkPicture *foreground, Rect window, GError **error)
{
    Rect drawn = {0};
    for (int y = 0; y < foreground->height; y++) {
        for (int x = 0; x < foreground->width; x++) {
            if (!(ink_picture_line(foreground, y)[x] & INK_CLEAR))
                drawn = (Rect){0, 0, MAX(drawn.width, x + 1), y + 1};
        }
    }
    if (drawn.width <= window.width && drawn.height <= window.height)
        return true;
    Rect origin = foreground->source->origin;
    return fail(error,
                "it is drawn on up to %dx%d, and the window is %dx%d; give a larger --window, or "
                "--foreground-crop %d,%d,%d,%d",
                drawn.width, drawn.height, window.width, window.height, origin.x, origin.y,
                MIN(foreground->width, window.width), MIN(foreground->height, window.height));
}

static bool fit_foreground(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    Host about = host_about(host, settings->foreground);
    say_if_index_0_was_guessed(&about, MESSAGE_NOTE, artwork->foreground_art,
                               &settings->foreground_import.key, "foreground-transparent");
    if (settings->shared.reduces &&
        !repaint_bitplanes(&about, settings, &artwork->foreground_art, &artwork->is_repainted, error))
        return false;
    artwork->foreground = ink_picture_new(artwork->foreground_art, artwork->layer->clear % INKS, error);
    Rect window =
        setup_window(settings, setup_shown_width(settings, artwork->layer->width), artwork->layer->height);
    const Art *art = artwork->foreground_art;
    if (settings->foreground_import.key.kind == KEY_UNSET && !art->clear_pixels && !settings->overlay &&
        art->width >= window.width && art->height >= window.height)
        host_note(&about,
                  "nothing is transparent, so it hides the whole layer; --foreground-transparent names a "
                  "colour that is clear");
    return artwork->foreground && check_within_window(artwork->foreground, window, error);
}

bool amiga_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    if (!fit_layer(host, settings, artwork, error))
        return blame(error, artwork->path);
    if (artwork->foreground_art && !fit_foreground(host, settings, artwork, error))
        return blame(error, settings->foreground);
    if (artwork->is_repainted)
        return true;
    // An overlay's clear pixels are there to show the bitplanes, and a COLOR00 that was given is no guess.
    const Art *art = artwork->layer_art;
    bool shows_own_ground = art->clear_pixels && !settings->overlay && settings->colour0 == UNSET;
    if (!check_rounding(host, settings, artwork, shows_own_ground, error) ||
        (shows_own_ground && !ground_is_seen(art) && !check_paint_on_ground(host, settings, artwork, error)))
        return blame(error, artwork->path);
    return true;
}
