#include "tools/msx/encode/advice.h"

#include "tools/msx/encode/offsets.h"

#include <string.h>

enum {
    STRETCH_FRAMES = 128,
    STRETCHES = 3,
    LISTED = 6
};

typedef struct {
    char *name;
    int uploads;
    Point example;
} UploadCause;

// The frame of each need.
static int *frames_of_needs(const Demand *demand)
{
    int *frames = g_new0(int, demand->needs->len + 1);
    for (int view = 0; view < HALVES * demand->frames; view++)
        for (int need = demand->first[view]; need < demand->first[view + 1]; need++)
            frames[need] = view / HALVES;
    return frames;
}

static const Upload *upload_at(const LevelDesign *design, guint number)
{
    return &g_array_index(design->schedule->uploads, Upload, number);
}

// The uploads before the start come first, and cost nothing.
static guint first_costly(const LevelDesign *design)
{
    return design->schedule->uploads->len - (guint)design->schedule->total;
}

Stretch busiest_stretch(const LevelDesign *design, bool *taken)
{
    int frames = design->level->frames;
    int length = MIN(STRETCH_FRAMES, frames);
    g_autofree int *need_frames = frames_of_needs(design->demand);
    g_autofree int *due = g_new0(int, (size_t)frames);
    for (guint at = first_costly(design); at < design->schedule->uploads->len; at++)
        due[need_frames[upload_at(design, at)->need]]++;
    Stretch best = {0};
    int uploads = 0;
    for (int last = 0; last < frames; last++) {
        int first = last - length + 1;
        uploads += due[last] - (first > 0 ? due[first - 1] : 0);
        if (first >= 0 && uploads > best.uploads && !(taken && (taken[first] || taken[last])))
            best = (Stretch){first, last, uploads};
    }
    if (taken && best.uploads)
        memset(taken + best.first, true, (size_t)length);
    return best;
}

static void list_stretches(const LevelDesign *design, GString *text)
{
    g_autofree bool *taken = g_new0(bool, (size_t)design->level->frames);
    g_string_append(text, "Frames that need most uploads:\n");
    for (int listed = 0; listed < STRETCHES; listed++) {
        Stretch stretch = busiest_stretch(design, taken);
        Point from = design->level->camera[stretch.first];
        Point to = design->level->camera[stretch.last];
        if (stretch.uploads)
            g_string_append_printf(text, "  %6d  frames %d to %d, with the camera from %d,%d to %d,%d\n",
                                   stretch.uploads, stretch.first, stretch.last, from.x, from.y, to.x, to.y);
    }
}

static void cause_free(void *cause)
{
    g_free(((UploadCause *)cause)->name);
    g_free(cause);
}

static void charge(GHashTable *causes, const char *name, Point example)
{
    UploadCause *cause = g_hash_table_lookup(causes, name);
    if (!cause) {
        cause = g_new(UploadCause, 1);
        *cause = (UploadCause){g_strdup(name), 0, example};
        g_hash_table_insert(causes, cause->name, cause);
    }
    cause->uploads++;
}

static int costlier_first(const void *left, const void *right)
{
    const UploadCause *one = left;
    const UploadCause *other = right;
    return one->uploads != other->uploads ? other->uploads - one->uploads : strcmp(one->name, other->name);
}

static void list_causes(GHashTable *causes, const char *heading, GString *text)
{
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_values(causes), costlier_first);
    g_string_append(text, heading);
    int listed = 0;
    for (const GList *link = sorted; link && listed++ < LISTED; link = link->next) {
        const UploadCause *cause = link->data;
        g_string_append_printf(text, "  %6d  %s, as at %d,%d\n", cause->uploads, cause->name,
                               cause->example.x, cause->example.y);
    }
}

// Finds the middle one of the hidden pixels that touch a shown one, in the map. False if nothing is hidden.
static bool find_cut(const ParallaxSprite *sprite, const ForegroundMask *mask, Point camera, Point *cut)
{
    Point place = sprite_on_screen(sprite, camera);
    Point edge[SHAPE_SIDE * SHAPE_SIDE];
    int count = 0;
    SpriteShape left = {0};
    mask_cut(mask, sprite, camera, place, &left);
    for (int row = 0; row < SHAPE_SIDE; row++) {
        unsigned shown = left.rows[row];
        unsigned near =
            shown << 1 | shown >> 1 | left.rows[MAX(row - 1, 0)] | left.rows[MIN(row + 1, SHAPE_SIDE - 1)];
        for (unsigned bits = sprite->shape.rows[row] & ~shown & near; bits; bits &= bits - 1)
            edge[count++] =
                (Point){camera.x + place.x + SHAPE_SIDE - 1 - lowest_bit(bits), camera.y + place.y + row};
    }
    if (count)
        *cut = edge[count / 2];
    return count > 0;
}

static void list_sprites_and_tiles(const LevelDesign *design, const ForegroundMask *mask, GString *text)
{
    const Level *level = design->level;
    g_autoptr(GHashTable) sprites = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, cause_free);
    g_autoptr(GHashTable) tiles = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, cause_free);
    g_autofree int *need_frames = frames_of_needs(design->demand);
    for (guint at = first_costly(design); at < design->schedule->uploads->len; at++) {
        int need = upload_at(design, at)->need;
        const ParallaxSprite *sprite = level_sprite(level, demand_need(design->demand, need)->sprite);
        charge(sprites, sprite->name, sprite->place);
        Point cut;
        if (!find_cut(sprite, mask, level->camera[need_frames[need]], &cut))
            continue;
        TiledSpot spot = tiled_tile_at(level->map, level->foreground_layers, cut.x * level->scale.width,
                                       cut.y * level->scale.height);
        if (!spot.layer)
            continue;
        g_autofree char *name = g_strdup_printf("tile %d of \"%s\"", spot.id, spot.tileset);
        charge(tiles, name, (Point){spot.area.x, spot.area.y});
    }
    list_causes(sprites, "Sprites that need most uploads:\n", text);
    list_causes(tiles, "Tiles whose edges cause most uploads:\n", text);
}

void advise(const LevelDesign *design, const ForegroundMask *mask, const char *name, GString *text)
{
    const UploadSchedule *schedule = design->schedule;
    g_string_append_printf(text, "%s%s: peak %d (lower bound %d), %d uploads\n", text->len ? "\n" : "", name,
                           schedule->peak, schedule->bound, schedule->total);
    if (schedule->total == 0)
        return;
    list_stretches(design, text);
    list_sprites_and_tiles(design, mask, text);
    advise_offsets(design, mask, text);
}
