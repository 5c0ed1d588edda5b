#include "tools/msx/read/map.h"

#include "formats/import.h"
#include "tools/msx/read/foreground.h"
#include "tools/msx/read/layers.h"
#include "tools/msx/read/sprites.h"

static bool read_split(const LevelReader *reader, GError **error)
{
    Level *level = reader->level;
    int given = reader->settings->split;
    level->split = given ? given : level->lines / 2;
    return reader_number(reader, given ? "--split" : NULL, "split_line", 2, level->lines - 2, &level->split,
                         error);
}

static bool read_parts(LevelReader *reader, const char *path, CameraSource camera, GError **error)
{
    Level *level = reader->level;
    level->background = reader_ink(reader, level->map->background | OPAQUE, NULL); // the first cannot merge
    return read_split(reader, error) && camera_read(reader, path, camera, error) &&
           layers_choose(reader, error) && sprites_read(reader, error) && foreground_read(reader, error);
}

Level *level_read(const Host *host, const char *path, const Settings *settings, const Ink *entries,
                  CameraSource camera, GError **error)
{
    g_autoptr(Level) level = level_new(settings->setup.lines);
    const Import *import = &settings->shared.import;
    level->scale = import->geometry.scale.width ? import->geometry.scale : level->scale;
    g_autoptr(GBytes) file = host_read(host, path, error);
    level->map = file ? import_map(host, path, file, &import->layers, error) : NULL;
    if (!level->map)
        return NULL;
    LevelReader reader = {host, settings, entries, level};
    if (!read_parts(&reader, path, camera, error))
        return NULL;
    g_clear_pointer(&level->map, tiled_map_free);
    level->map_file = settings->advice ? g_steal_pointer(&file) : NULL;
    if (level->sprites->len == 0)
        host_detail(host, "there are no sprites; they are the tile objects of layers with a parallax factor");
    if (reader.has_rounded_colours)
        host_note(host, "colours are rounded to the V9938's 8 levels of red, green and blue");
    return g_steal_pointer(&level);
}
