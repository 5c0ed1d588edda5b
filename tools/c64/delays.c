#include "tools/c64/delays.h"

// What rounding takes from one frame goes to the next, so that the whole keeps its tempo.
GArray *delays_settle(const Delays *given, const GArray *durations, bool is_for_ntsc, GError **error)
{
    if (given->count > (int)durations->len)
        return fail_null(error, "--delay gives %d delays, and there %s only %u", given->count,
                         durations->len == 1 ? "is" : "are", durations->len);
    GArray *delays = g_array_new(FALSE, FALSE, sizeof(int));
    for (int at = 0, owed = 0; at < (int)durations->len; at++) {
        int thousandths = g_array_index(durations, int, at) * (is_for_ntsc ? 60 : 50);
        int delay = given->count  ? given->of[MIN(at, given->count - 1)]
                    : thousandths ? MAX((thousandths + owed + 500) / 1000, 1)
                                  : USUAL_DELAY;
        owed = CLAMP(thousandths + owed - 1000 * delay, -500, 499);
        g_array_append_val(delays, delay);
    }
    return delays;
}
