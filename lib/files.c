#include "lib/files.h"

#include "lib/platform.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

enum {
    MAX_LINES = 1 << 21 // each is an allocation
};

bool path_is_stream(const char *path)
{
    return g_str_equal(path, "-");
}

// Points at the dot, or at the end. A dot that begins a name does not count.
static const char *find_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    bool counts = dot && dot > path && !G_IS_DIR_SEPARATOR(dot[-1]) && !strpbrk(dot, "/" G_DIR_SEPARATOR_S);
    return counts ? dot : path + strlen(path);
}

char *path_extension(const char *path)
{
    const char *dot = find_extension(path);
    return g_ascii_strdown(*dot ? dot + 1 : dot, -1);
}

char *path_without_extension(const char *path)
{
    return g_strndup(path, (size_t)(find_extension(path) - path));
}

char *path_relative_to(const char *folder, const char *path)
{
    // The file keeps its own name even if it is a link.
    g_autofree char *own_folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_from = platform_real_path(folder);
    g_autofree char *real_to = platform_real_path(own_folder);
    g_auto(GStrv) from = g_strsplit(real_from, G_DIR_SEPARATOR_S, -1);
    g_auto(GStrv) to = g_strsplit(real_to, G_DIR_SEPARATOR_S, -1);

    int shared = 0;
    while (from[shared] && to[shared] && g_str_equal(from[shared], to[shared]))
        shared++;
    GString *relative = g_string_new(NULL);
    for (int part = shared; shared && from[part] && *from[part]; part++)
        g_string_append(relative, "../");
    for (int part = shared; to[part] && *to[part]; part++)
        g_string_append_printf(relative, "%s/", to[part]);
    return g_string_free(g_string_append(relative, name), FALSE);
}

static GBytes *read_to_end(FILE *file, GError **error)
{
    g_autofree uint8_t *data = NULL;
    size_t size = 0;
    for (size_t room = 1 << 16;; room = MIN(2 * room, (size_t)MAX_FILE_BYTES + 1)) {
        uint8_t *grown = g_try_realloc(data, room);
        if (!grown)
            return fail_null(error, "not enough memory to read the file");
        data = grown;
        size += fread(data + size, 1, room - size, file);
        if (ferror(file))
            return fail_null(error, "cannot read the file: %s", g_strerror(errno));
        if (size < room)
            return g_bytes_new_take(g_steal_pointer(&data), size);
        if (size > MAX_FILE_BYTES)
            return fail_null(error, "the input is larger than the limit of %d MiB", MAX_FILE_BYTES >> 20);
    }
}

GBytes *file_read(const char *path, GError **error)
{
    if (path_is_stream(path))
        return read_to_end(stdin, error);
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > MAX_FILE_BYTES)
        return fail_null(error, "the file is larger than the limit of %d MiB", MAX_FILE_BYTES >> 20);
    FILE *file = g_fopen(path, "rb");
    if (!file)
        return fail_null(error, "cannot open the file: %s", g_strerror(errno));
    GBytes *bytes = read_to_end(file, error);
    (void)fclose(file);
    return bytes;
}

char *text_decode(GBytes *text, GError **error)
{
    size_t size;
    const char *characters = g_bytes_get_data(text, &size);
    if (size && !g_utf8_validate_len(characters, size, NULL))
        return fail_null(error, "the file is not UTF-8 text; save it as UTF-8");
    size_t mark = size >= 3 && memcmp(characters, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return size ? g_strndup(characters + mark, size - mark) : g_strdup("");
}

char **text_lines(GBytes *text, GError **error)
{
    if (g_bytes_get_size(text) > MAX_LINE_FILE_BYTES)
        return fail_null(error, "the file is larger than the limit of %d MiB", MAX_LINE_FILE_BYTES >> 20);
    g_autofree char *whole = text_decode(text, error);
    if (!whole)
        return NULL;
    const char *line_end = strchr(whole, '\n') ? "\n" : "\r";
    int lines = 0;
    for (const char *at = whole; *at; at++)
        lines += *at == *line_end;
    if (lines > MAX_LINES)
        return fail_null(error, "the file has more than the limit of %d lines", MAX_LINES);
    return g_strsplit_set(whole, line_end, -1);
}
