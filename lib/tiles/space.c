#include "lib/tiles/space.h"

typedef struct {
    int start, end;
} Gap;

struct Space {
    int page;
    GArray *gaps;
};

Space *space_new(int page)
{
    Space *space = g_new(Space, 1);
    *space = (Space){page, g_array_new(FALSE, FALSE, sizeof(Gap))};
    return space;
}

void space_free(Space *space)
{
    g_array_unref(space->gaps);
    g_free(space);
}

static int round_up(int value, int multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

void space_add(Space *space, int start, int end)
{
    while (start < end) {
        Gap gap = {start, space->page ? MIN(round_up(start + 1, space->page), end) : end};
        g_array_append_val(space->gaps, gap);
        start = gap.end;
    }
}

int space_take(Space *space, int size, int alignment)
{
    for (guint at = 0; at < space->gaps->len; at++) {
        Gap *gap = &g_array_index(space->gaps, Gap, at);
        Gap before = {gap->start, round_up(gap->start, alignment)};
        if (before.end + size > gap->end)
            continue;
        gap->start = before.end + size;
        if (gap->start == gap->end)
            g_array_remove_index(space->gaps, at);
        if (before.end > before.start)
            g_array_insert_val(space->gaps, at, before);
        return before.end;
    }
    return -1;
}

int space_left(const Space *space)
{
    int left = 0;
    for (guint at = 0; at < space->gaps->len; at++)
        left += g_array_index(space->gaps, Gap, at).end - g_array_index(space->gaps, Gap, at).start;
    return left;
}
