#include "tools/msx/read/camera.h"

#include "lib/camera_path.h"
#include "lib/paths.h"

enum {
    DEFAULT_SPEED = 2
};

// The places where the screen's top left corner can be. A map smaller than the screen has just one.
static Rect camera_range(const Level *level)
{
    Rect map = level_map_area(level);
    return (Rect){map.x, map.y, MAX(map.width - SCREEN_WIDTH, 0),
                  MAX(map.y + map.height - level->lines, 0) - map.y};
}

static bool set_frames(Level *level, int64_t frames, GError **error)
{
    if (frames > MAX_FRAMES)
        return fail(error, "the level lasts %" G_GINT64_FORMAT " frames, and the limit is %d; divide it",
                    frames, MAX_FRAMES);
    level->frames = (int)frames;
    level->camera = g_new(Point, (size_t)frames);
    return true;
}

bool speed_parse(const char *text, const char *name, int64_t *speed, GError **error)
{
    char *end;
    double pixels = g_ascii_strtod(text, &end);
    if (*end || !(ABS(pixels) >= 0.001 && ABS(pixels) <= (double)SCREEN_WIDTH))
        return fail(error,
                    "%s is \"%s\", and must be a number from 0.001 to %d, or its negative; for pauses, use a "
                    "path file",
                    name, text, SCREEN_WIDTH);
    *speed = round_scaled(pixels, MILLION);
    return true;
}

static bool read_speed(const LevelReader *reader, int64_t *speed, GError **error)
{
    int64_t given = reader->settings->speed;
    const char *text = tiled_property(reader->level->map->properties, "camera_speed");
    *speed = given ? given : DEFAULT_SPEED * (int64_t)MILLION;
    if (!given && !text && camera_range(reader->level).width > 0)
        host_note(reader->host, "the map has no camera_speed, so it is taken as %d pixels a frame",
                  DEFAULT_SPEED);
    return given || !text || speed_parse(text, "camera_speed", speed, error);
}

static bool move_steadily(LevelReader *reader, GError **error)
{
    Level *level = reader->level;
    Rect range = camera_range(level);
    int64_t speed;
    int y = reader->settings->camera_y;
    if (!read_speed(reader, &speed, error) ||
        !reader_number(reader, y == CAMERA_Y_FROM_MAP ? NULL : "--camera-y", "camera_y", range.y,
                       range.y + range.height, &y, error) ||
        !set_frames(level, (int64_t)range.width * MILLION / ABS(speed) + 1, error))
        return false;
    reader->camera_y_is_assumed = y == CAMERA_Y_FROM_MAP;
    int start = speed > 0 ? range.x : range.x + range.width;
    for (int frame = 0; frame < level->frames; frame++)
        level->camera[frame] =
            (Point){start + (int)(frame * speed / MILLION), reader->camera_y_is_assumed ? 0 : y};
    return true;
}

static bool is_in_range(Rect range, Point point)
{
    return point.x >= range.x && point.x <= range.x + range.width && point.y >= range.y &&
           point.y <= range.y + range.height;
}

static bool follow_path(GBytes *file, Level *level, GError **error)
{
    g_autoptr(CameraPath) path = camera_path_read(file, 2, 1, error);
    if (!path || !set_frames(level, path->frames, error))
        return false;
    Rect range = camera_range(level);
    for (int frame = 0; frame < level->frames; frame++) {
        Point point = {camera_path_frame(path, frame)[0], camera_path_frame(path, frame)[1]};
        if (!is_in_range(range, point))
            return fail(error,
                        "line %d puts the camera at %d,%d on frame %d, and the map allows %d,%d to %d,%d",
                        path->lines[frame], point.x, point.y, frame, range.x, range.y, range.x + range.width,
                        range.y + range.height);
        level->camera[frame] = point;
    }
    return true;
}

// NULL if the camera moves steadily.
static char *find_path_file(const char *map_path, const Settings *settings, const Level *level)
{
    const char *name = tiled_property(level->map->properties, "camera_path");
    bool is_overridden = settings->speed || settings->camera_y != CAMERA_Y_FROM_MAP;
    return name && *name && !is_overridden ? path_beside(map_path, name) : NULL;
}

static bool copy_camera(const GArray *given, Level *level, GError **error)
{
    if (!set_frames(level, given->len, error))
        return false;
    for (int frame = 0; frame < level->frames; frame++) {
        level->camera[frame] = g_array_index(given, Point, frame);
        if (!is_in_range(camera_range(level), level->camera[frame]))
            return fail(error, "the asset's camera leaves the map on frame %d", frame);
    }
    return true;
}

bool camera_read(LevelReader *reader, const char *map_path, CameraSource source, GError **error)
{
    Level *level = reader->level;
    Rect map = level_map_area(level);
    if (map.width > MAX_COORDINATE || map.height > MAX_COORDINATE)
        return fail(error, "the map is %dx%d pixels, and the limit is %d a side", map.width, map.height,
                    MAX_COORDINATE);
    if (source.points)
        return copy_camera(source.points, level, error);
    g_autofree char *path =
        source.path ? g_strdup(source.path) : find_path_file(map_path, reader->settings, level);
    if (!path)
        return move_steadily(reader, error);
    g_autoptr(GBytes) file = host_read(reader->host, path, error);
    return (file && follow_path(file, level, error)) || blame(error, path);
}
