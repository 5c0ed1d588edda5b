// The JSON that goes with an exported sheet, as a hash or an array. TexturePacker writes the same.
#include "formats/aseprite/aseprite.h"
#include "formats/pictures.h"
#include "formats/tiled/document.h"
#include "lib/paths.h"
#include "lib/text.h"

#include <string.h>

static json_t *parse(GBytes *file)
{
    bool may_be = g_bytes_get_size(file) <= MAX_DOCUMENT_BYTES && is_document(file);
    g_autofree char *text = may_be ? text_decode(file, NULL) : NULL;
    json_auto_t *tree = text && strstr(text, "\"meta\"") ? json_loads(text, 0, NULL) : NULL;
    return json_object_get(tree, "frames") && json_object_get(tree, "meta") ? json_incref(tree) : NULL;
}

bool is_sheet_description(GBytes *file)
{
    json_auto_t *tree = parse(file);
    return tree != NULL;
}

static Rect field_rect(const json_t *node, const char *key, Rect otherwise, GError **error)
{
    const json_t *rect = json_object_get(node, key);
    Rect found;
    found.x = field_int(rect, "x", otherwise.x, 0, MAX_IMAGE_SIDE, error);
    found.y = field_int(rect, "y", otherwise.y, 0, MAX_IMAGE_SIDE, error);
    found.width = field_int(rect, "w", otherwise.width, 0, MAX_IMAGE_SIDE, error);
    found.height = field_int(rect, "h", otherwise.height, 0, MAX_IMAGE_SIDE, error);
    return found;
}

// A trimmed frame gets its clear edges back.
static Image *cut_frame(const Image *sheet, const json_t *node, GError **error)
{
    Rect area = field_rect(node, "frame", (Rect){0}, error);
    Rect place = field_rect(node, "spriteSourceSize", (Rect){0}, error);
    Rect whole = field_rect(node, "sourceSize", area, error);
    bool is_rotated = field_flag(node, "rotated", false, error);
    if (*error || !image_check_crop(sheet, area, "it", error))
        return NULL;
    if (is_rotated)
        return fail_null(error, "it is rotated; export the sheet without rotation");
    // Inner padding makes a frame larger than its source.
    whole.width = MAX(whole.width, place.x + area.width);
    whole.height = MAX(whole.height, place.y + area.height);
    if (whole.width == area.width && whole.height == area.height)
        return image_resample(sheet, area, area.width, area.height, error);
    Image *frame = image_new_ground(sheet, whole.width, whole.height, 0, error);
    if (frame)
        image_paste(frame, place.x, place.y, sheet, area, false);
    return frame;
}

// The last number in a name, or -1.
static int64_t number_in(const char *name)
{
    const char *digit = name + strlen(name);
    while (digit > name && !g_ascii_isdigit(digit[-1]))
        digit--;
    while (digit > name && g_ascii_isdigit(digit[-1]))
        digit--;
    return g_ascii_isdigit(*digit) ? g_ascii_strtoll(digit, NULL, 10) : -1;
}

// A program that tidies JSON may sort the keys of a hash. So if they count the frames, that is their order.
static json_t *list_frames(json_t *frames)
{
    if (json_is_array(frames))
        return json_incref(frames);
    size_t count = json_object_size(frames);
    g_autofree json_t **by_number = g_new0(json_t *, count + 1);
    json_t *list = json_array();
    size_t numbered = 0;
    const char *name;
    json_t *frame;
    json_object_foreach (frames, name, frame) {
        json_array_append(list, frame);
        uint64_t number = (uint64_t)number_in(name);
        if (number <= count && !by_number[number]) {
            by_number[number] = frame;
            numbered++;
        }
    }
    for (size_t at = 0, next = 0; numbered == count && at <= count; at++)
        if (by_number[at])
            json_array_set(list, next++, by_number[at]);
    return list;
}

static bool add_frames(Film *film, const Image *sheet, json_t *frames, GError **error)
{
    json_auto_t *list = list_frames(frames);
    for (size_t at = 0; at < json_array_size(list); at++) {
        const json_t *node = json_array_get(list, at);
        int duration = field_int(node, "duration", 0, 0, UINT16_MAX, error);
        if (!film_add(film, cut_frame(sheet, node, error), error)) {
            g_prefix_error(error, "frame %zu: ", at);
            return false;
        }
        *film_duration(film, (guint)at) = duration;
    }
    return film->frames->len || fail(error, "it describes no frames");
}

Film *sheet_description_read(const Host *host, const char *path, GBytes *file, GError **error)
{
    json_auto_t *tree = parse(file);
    const json_t *meta = json_object_get(tree, "meta");
    const char *name = json_string_value(json_object_get(meta, "image"));
    if (!name)
        return fail_null(error, "it names no picture in meta.image");
    // Older versions write the whole path, as it was on the artist's machine.
    g_autofree char *portable = g_strdelimit(g_strdup(name), "\\", '/');
    bool is_absolute = *portable == '/' || strstr(portable, ":/");
    g_autofree char *picture_path = path_beside(path, is_absolute ? strrchr(portable, '/') + 1 : portable);
    g_autoptr(GBytes) picture_file = host_read_named(host, picture_path, error);
    g_autoptr(Image) sheet = picture_file ? picture_file_read(picture_file, error) : NULL;
    if (picture_file && !sheet)
        g_prefix_error(error, "%s: ", picture_path);
    g_autoptr(Film) film = film_new();
    if (!sheet || !add_frames(film, sheet, json_object_get(tree, "frames"), error))
        return NULL;
    film->is_of_frames = true;
    const json_t *tags = field_list(meta, "frameTags", error);
    for (size_t at = 0; at < json_array_size(tags); at++) {
        const json_t *tag = json_array_get(tags, at);
        int first = field_int(tag, "from", 0, 0, (int)film->frames->len - 1, error);
        int last = field_int(tag, "to", first, first, (int)film->frames->len - 1, error);
        tags_add(film->tags, field_text(tag, "name", error), first, last + 1 - first);
    }
    return *error ? NULL : g_steal_pointer(&film);
}
