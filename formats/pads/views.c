#include "formats/pads/views.h"

int view_choose(const LayerChoice *layers, const char *const *names, int count, GError **error)
{
    g_autofree bool *is_read = g_new0(bool, (size_t)count);
    is_read[0] = true;
    if (!layer_choice_apply(layers, names, is_read, count, error))
        return -1;
    int chosen = 0;
    int found = 0;
    for (int view = 0; view < count; view++) {
        chosen = is_read[view] ? view : chosen;
        found += is_read[view];
    }
    if (found == 1)
        return chosen;
    (void)fail(error, "the project's layers are separate pictures; choose one with --layers, such as %s",
               names[chosen]);
    return -1;
}
