#include "formats/import.h"

#include "formats/aseprite/aseprite.h"
#include "formats/bytes.h"
#include "formats/pictures.h"
#include "formats/tiled/document.h"

static bool check_nothing_is_cut(TiledMap *map, int number, const Import *import, GError **error)
{
    Rect own = map->area;
    Rect drawn = import->geometry.crop.width ? own : tiled_extend_area(map, number, own);
    if (drawn.width == own.width && drawn.height == own.height)
        return true;
    g_autofree char *remedy =
        import->lacks_options
            ? g_strdup("")
            : g_strdup_printf(", or cut it off with --%scrop 0,0,%d,%d",
                              import->option_prefix ? import->option_prefix : "", own.width, own.height);
    return fail(error,
                "layer \"%s\" is drawn on outside the map, which it would extend to %dx%d from %d,%d; "
                "enlarge the map%s",
                map->layers[number].path, drawn.width, drawn.height, drawn.x, drawn.y, remedy);
}

static void note_shapes(const Host *host, const TiledLayer *layer)
{
    int count = 0;
    for (int at = 0; at < layer->object_count; at++)
        count += layer->objects[at].visible && !layer->objects[at].tile;
    if (count)
        host_note(host, "layer \"%s\" has shapes or text, which are not drawn; hide them in the editor",
                  layer->path);
}

// Refuses or notes whatever the editor shows and the picture lacks.
static Image *draw_map(const Host *host, TiledMap *map, const Import *import, GError **error)
{
    TiledRemarks remarks = {0};
    g_autoptr(Image) picture = tiled_draw(map, NULL, map->area, &remarks, error);
    if (!picture)
        return NULL;
    for (int at = 0; at < map->layer_count; at++) {
        if (!map->layers[at].visible)
            continue;
        if (!check_nothing_is_cut(map, at, import, error))
            return NULL;
        note_shapes(host, &map->layers[at]);
    }
    TiledSpot animated = remarks.animated;
    if (animated.layer)
        host_note(host, "layer \"%s\" has an animated tile at %d,%d; only its first frame is drawn",
                  animated.layer->path, animated.area.x, animated.area.y);
    if (map->background && import->ground_option && image_has_transparency(picture))
        host_note(host, "the map's background colour, #%06x, is not drawn; %s sets what shows there",
                  colour_rgb(map->background), import->ground_option);
    return g_steal_pointer(&picture);
}

bool is_art_file(GBytes *file)
{
    return has_picture_signature(file) || (is_document(file) && !bytes_are_binary(file));
}

TiledMap *import_map(const Host *host, const char *path, GBytes *file, const LayerChoice *layers,
                     GError **error)
{
    g_autoptr(TiledMap) map = tiled_map_read(host, path, file, error);
    if (!map)
        return NULL;
    g_autofree const char **paths = g_new(const char *, (size_t)map->layer_count + 1);
    g_autofree bool *visible = g_new0(bool, (size_t)map->layer_count + 1);
    for (int at = 0; at < map->layer_count; at++) {
        paths[at] = map->layers[at].path;
        visible[at] = map->layers[at].visible;
    }
    if (!layer_choice_apply(layers, paths, visible, map->layer_count, error)) {
        blame(error, path);
        return NULL;
    }
    for (int at = 0; at < map->layer_count; at++)
        map->layers[at].visible = visible[at];
    return g_steal_pointer(&map);
}

static Film *read_film(const Host *host, const char *path, GBytes *file, const Import *import, GError **error)
{
    Host about = host_about(host, path);
    if (has_picture_signature(file) || !is_art_file(file))
        return film_file_read(&about, file, &import->layers, error);
    if (is_sheet_description(file))
        return layer_choice_apply(&import->layers, NULL, NULL, 0, error)
                   ? sheet_description_read(host, path, file, error)
                   : NULL;
    g_autoptr(TiledMap) map = import_map(host, path, file, &import->layers, error);
    return map ? film_of(draw_map(&about, map, import, error)) : NULL;
}

Film *import_film(const Host *host, const char *path, GBytes *file, const Import *import, GError **error)
{
    Film *film = read_film(host, path, file, import, error);
    if (!film)
        blame(error, path);
    return film;
}

// Returns its number, or -1.
static int pick_frame(const Film *film, const Import *import, GError **error)
{
    g_autofree char *option =
        g_strconcat("--", import->option_prefix ? import->option_prefix : "", "frames", NULL);
    g_autoptr(GArray) chosen = frame_list_parse(import->frames ? import->frames : "all",
                                                (int)film->frames->len, film->tags, option, error);
    if (chosen && chosen->len > 1)
        (void)fail(error, "%s %u frames, and one picture is needed; %s N picks one, counted from 0",
                   import->frames ? "that is" : "the file has", chosen->len, option);
    return chosen && chosen->len == 1 ? g_array_index(chosen, int, 0) : -1;
}

Film *import_films(const Host *host, const GPtrArray *paths, const Import *import, GError **error)
{
    g_autoptr(Film) film = NULL;
    for (guint at = 0; at < paths->len; at++) {
        g_autoptr(GBytes) file = host_read(host, paths->pdata[at], error);
        Film *more = file ? import_film(host, paths->pdata[at], file, import, error) : NULL;
        if (!more || (film && !film_join(film, more, error)))
            return NULL;
        film = film ? film : more;
    }
    return g_steal_pointer(&film);
}

Image *import_picture(const Host *host, const char *path, GBytes *file, const Import *import, GError **error)
{
    g_autoptr(Film) film = import_film(host, path, file, import, error);
    int frame = film ? pick_frame(film, import, error) : -1;
    if (frame < 0)
        blame(error, path);
    return frame < 0 ? NULL : film_take(film, frame);
}

Art *import_art(const Host *host, const char *path, const Import *import, GError **error)
{
    Host about = host_about(host, path);
    g_autoptr(GBytes) file = host_read(host, path, error);
    Image *picture = file ? import_picture(host, path, file, import, error) : NULL;
    Art *art = picture ? art_new(&about, picture, import, error) : NULL;
    if (!art)
        blame(error, path);
    return art;
}
