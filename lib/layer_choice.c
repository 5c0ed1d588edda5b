#include "lib/layer_choice.h"

#include <string.h>

enum {
    MAX_LISTED = 30
};

bool layer_is_named(const char *path, const char *name)
{
    g_autofree char *whole = g_strconcat("/", path, "/", NULL);
    g_autofree char *part = g_strconcat("/", name, "/", NULL);
    return strstr(whole, part) != NULL;
}

static bool refuse_name(const char *option, const char *name, const char *const *paths, int count,
                        GError **error)
{
    g_autoptr(GString) known = g_string_new(count ? "only" : "no layers");
    for (int at = 0; at < MIN(count, MAX_LISTED); at++)
        g_string_append_printf(known, "%s \"%s\"", at ? "," : "", paths[at]);
    return fail(error, "%s names \"%s\", and the file has %s%s", option, name, known->str,
                count > MAX_LISTED ? " and others" : "");
}

// Without `visible`, every layer with one of the names is marked.
static bool mark_named(const char *option, const char *list, const char *const *paths, const bool *visible,
                       int count, bool *marked, GError **error)
{
    g_auto(GStrv) names = g_strsplit(list ? list : "", ",", -1);
    for (char **name = names; *name; name++) {
        bool is_found = false;
        bool some_show = false;
        g_strstrip(*name);
        for (int at = 0; at < count; at++) {
            is_found |= layer_is_named(paths[at], *name);
            some_show |= visible && visible[at] && layer_is_named(paths[at], *name);
        }
        if (!is_found)
            return refuse_name(option, *name, paths, count, error);
        for (int at = 0; at < count; at++)
            marked[at] |= (!some_show || visible[at]) && layer_is_named(paths[at], *name);
    }
    return true;
}

bool layer_choice_apply(const LayerChoice *choice, const char *const *paths, bool *visible, int count,
                        GError **error)
{
    g_autofree bool *picked = g_new0(bool, (size_t)count + 1);
    g_autofree bool *left_out = g_new0(bool, (size_t)count + 1);
    if (!mark_named("--layers", choice->only, paths, visible, count, picked, error) ||
        !mark_named("--without-layers", choice->without, paths, NULL, count, left_out, error))
        return false;
    for (int at = 0; at < count; at++)
        visible[at] = (choice->only && *choice->only ? picked[at] : visible[at]) && !left_out[at];
    return true;
}
