#include "tools/msx/encode/checks.h"

#include <string.h>

static Ink foreground_on_screen(const Level *level, Point camera, int pixel)
{
    return *level_pixels(level, camera.x - level->area.x + pixel % SCREEN_WIDTH,
                         camera.y - level->area.y + pixel / SCREEN_WIDTH);
}

void explain_violation(const Host *host, const Level *level, const Violation *violation)
{
    if (!host->explain)
        return;
    g_autoptr(Image) picture = image_new(SCREEN_WIDTH, level->lines, false, NULL);
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    Point camera = level->camera[violation->frame];
    for (int at = 0; at < SCREEN_WIDTH * level->lines; at++) {
        Ink ink = foreground_on_screen(level, camera, at);
        picture->pixels[at] = ink_colour(ink == NO_INK ? level->background : ink);
    }
    for (int number = (int)level->sprites->len - 1; number >= 0; number--) {
        const ParallaxSprite *sprite = level_sprite(level, number);
        Point place = sprite_on_screen(sprite, camera);
        Rect mark = {place.x, place.y, SHAPE_SIDE, SHAPE_SIDE};
        if (violation->sprites.has[number])
            g_array_append_val(marks, mark);
        for (int y = MAX(place.y, 0); y < MIN(place.y + SHAPE_SIDE, level->lines); y++)
            for (int x = MAX(place.x, 0); x < MIN(place.x + SHAPE_SIDE, SCREEN_WIDTH); x++)
                if (sprite->shape.rows[y - place.y] << (x - place.x) & 0x8000)
                    picture->pixels[y * SCREEN_WIDTH + x] = ink_colour(sprite->inks[y - place.y]);
    }
    host_explain(host, picture, marks);
}

// A later frame need only be searched where it shows what the one before did not.
static bool foreground_is_seen(const Level *level)
{
    for (int frame = 0; frame < level->frames; frame++) {
        Point camera = level->camera[frame];
        Point before = frame ? level->camera[frame - 1] : (Point){camera.x, camera.y - level->lines};
        int moved = camera.x - before.x;
        for (int line = 0; line < level->lines; line++) {
            bool is_new = camera.y + line < before.y || camera.y + line >= before.y + level->lines;
            int left = is_new || moved < 0 ? 0 : MAX(SCREEN_WIDTH - moved, 0);
            int right = is_new || moved >= 0 ? SCREEN_WIDTH : MIN(-moved, SCREEN_WIDTH);
            for (int x = left; x < right; x++)
                if (foreground_on_screen(level, camera, line * SCREEN_WIDTH + x) != NO_INK)
                    return true;
        }
    }
    return false;
}

bool check_what_is_seen(const Host *host, const Level *level, const Demand *demand, GError **error)
{
    if (demand->needs->len == 0 && !level->map_is_empty && !foreground_is_seen(level))
        return fail(error,
                    "every frame would be empty, though the map is not; choose what is shown with --layers, "
                    "--camera-y, --path or --transparent");
    SpriteChoice unseen;
    memset(unseen.has, true, sizeof unseen.has);
    for (guint need = 0; need < demand->needs->len; need++)
        unseen.has[demand_need(demand, (int)need)->sprite] = false;
    g_autofree char *objects = list_objects(level, &unseen);
    if (*objects)
        host_note(host,
                  "sprites of these objects are never seen: %s; if the sky is painted, see --layers and "
                  "--transparent",
                  objects);
    return true;
}
