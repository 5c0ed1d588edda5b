// Reading the levels, and the palette and gameplay patterns that they share.
#include "tools/msx/stages.h"

#include "formats/palette_file.h"
#include "tools/msx/model/stored_level.h"
#include "tools/msx/read/map.h"

#include <string.h>

// Where a manifest does not say where the files of --path or --palette are, the asset's own camera and
// palette stand for them.
static GArray *recall_camera(const LevelLayout *layout, const StoredLevel *stored)
{
    GArray *camera = g_array_new(FALSE, FALSE, sizeof(Point));
    for (int frame = 0; frame < stored->frames; frame++) {
        Point point = {layout->map_x + stored_camera(stored, frame, 0),
                       layout->map_y + stored_camera(stored, frame, 1)};
        g_array_append_val(camera, point);
    }
    return camera;
}

static bool read_level(const Host *host, const Settings *settings, Artwork *artwork, LevelWork *work,
                       GError **error)
{
    StoredLevel stored = {0};
    if (settings->stored &&
        !stored_level_open(settings->stored, &settings->stored_layout, work->number, &stored, error))
        return false;
    CameraSource camera = {settings->camera_paths ? settings->camera_paths[work->number] : NULL};
    g_autoptr(GArray) points = camera.path && !file_is_known(camera.path)
                                   ? recall_camera(&settings->stored_layout.levels[work->number], &stored)
                                   : NULL;
    camera.points = points;
    work->palette = artwork->palette;
    if (settings->palette && !file_is_known(settings->palette)) {
        work->palette = (LevelPalette){.is_fixed = true, .taken = (1U << PALETTE_ENTRIES) - 1};
        memcpy(work->palette.inks, stored.inks, sizeof stored.inks);
    }
    work->level = level_read(host, work->path, settings, work->palette.inks, camera, error);
    return work->level || refuse_art(settings, error);
}

static bool read_palette(const Host *host, const char *path, LevelPalette *palette, GError **error)
{
    Colour colours[MAX_PALETTE];
    g_autoptr(GBytes) file = host_read(host, path, error);
    int count = file ? palette_file_read(file, colours, error) : 0;
    if (count == 0)
        return blame(error, path);
    count = MIN(count, PALETTE_ENTRIES);
    *palette = (LevelPalette){.is_fixed = true, .taken = (1U << count) - 1};
    for (int entry = 0; entry < count; entry++)
        palette->inks[entry] = ink_from_colour(colours[entry]);
    return true;
}

static bool read_all(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    artwork->gameplay.phases = artwork->setup.phases;
    if (file_is_known(settings->gameplay) && !gameplay_read(host, settings, &artwork->gameplay, error))
        return false;
    artwork->setup.phases = artwork->gameplay.phases;
    return (!file_is_known(settings->palette) ||
            read_palette(host, settings->palette, &artwork->palette, error)) &&
           for_each_level(host, settings, artwork, read_level, error);
}

Artwork *msx_read(const Host *host, const Settings *settings, const GPtrArray *sources, GError **error)
{
    if (sources->len > MAX_LEVELS)
        return fail_null(error, "%u levels are named, and the limit is %d", sources->len, MAX_LEVELS);
    Artwork *artwork = g_new0(Artwork, 1);
    artwork->setup = settings->setup;
    artwork->palette = standard_palette;
    artwork->level_count = (int)sources->len;
    for (int number = 0; number < artwork->level_count; number++)
        artwork->levels[number] = (LevelWork){sources->pdata[number], number};
    if (read_all(host, settings, artwork, error))
        return artwork;
    msx_free_artwork(artwork);
    return NULL;
}

bool msx_recall(Settings *settings, const Asset *asset, const GPtrArray *sources, GError **error)
{
    GameLayout *layout = &settings->stored_layout;
    if (!game_layout_read(asset, layout, error))
        return false;
    settings->stored = asset;
    settings->fills_holes = layout->holes_filled;
    settings->shared.reduces |= layout->reduced;
    settings->setup.is_reversible = layout->reversible;
    settings->setup.phases = layout->gameplay_phases;
    return sources_expect(sources, layout->level_count, error);
}
