// `convert` plays its own result before it writes it.
#pragma once

#include "lib/error.h"

#include <string.h>

// Says that the error of that check is ours, unless memory ran out. Always false.
static inline bool self_check_failed(GError **error)
{
    if (!strstr((*error)->message, "not enough memory"))
        g_prefix_error(error, "the result failed its playback check; please report this: ");
    return false;
}
