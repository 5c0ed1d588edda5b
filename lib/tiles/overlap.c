// The greedy method for a short common superstring: join the longest overlaps first.
#include "lib/tiles/overlap.h"

#include <string.h>

enum {
    NONE = -1
};

typedef struct {
    int next;      // in its chain
    int shared;    // bytes that it shares with the record before it; 0 at the head of a chain
    int other_end; // of its chain, if it is a head or a tail
    int next_like; // the next head that starts with the same bytes
} Link;

// Takes a head from a list, but not `own_head`, which would close a loop.
static int take_head(Link *links, int *list, int own_head)
{
    if (*list == own_head)
        list = &links[own_head].next_like;
    int head = *list;
    if (head != NONE)
        *list = links[head].next_like;
    return head;
}

static void join_chains(const RecordSet *records, int shared, Link *links)
{
    g_autoptr(RecordSet) starts = record_set_new((size_t)shared);
    g_autofree int *lists = g_new(int, (size_t)records->count);
    for (int at = records->count - 1; at >= 0; at--) {
        if (links[at].shared)
            continue;
        int start = record_set_intern(starts, record_set_get(records, at));
        links[at].next_like = starts->uses[start] > 1 ? lists[start] : NONE;
        lists[start] = at;
    }
    for (int tail = 0; tail < records->count; tail++) {
        if (links[tail].next != NONE)
            continue;
        const uint8_t *record = record_set_get(records, tail);
        int start = record_set_find(starts, record + records->record_bytes - shared);
        int first = links[tail].other_end;
        int head = start < 0 ? NONE : take_head(links, &lists[start], first);
        if (head == NONE)
            continue;
        int last = links[head].other_end;
        links[tail].next = head;
        links[head].shared = shared;
        links[first].other_end = last;
        links[last].other_end = first;
    }
}

GByteArray *overlap_pack(const RecordSet *records, int step, int page, int *offsets)
{
    int size = (int)records->record_bytes;
    g_autofree Link *links = g_new0(Link, (size_t)records->count);
    for (int at = 0; at < records->count; at++)
        links[at] = (Link){NONE, 0, at, NONE};
    for (int shared = size - step; shared > 0; shared -= step)
        join_chains(records, shared, links);

    int end = 0;
    for (int head = 0; head < records->count; head++) {
        for (int at = links[head].shared ? NONE : head; at != NONE; at = links[at].next) {
            offsets[at] = end - links[at].shared;
            if (page && offsets[at] % page + size > page)
                offsets[at] += page - offsets[at] % page;
            end = offsets[at] + size;
        }
    }
    uint8_t *bytes = g_malloc0((size_t)end + 1);
    for (int at = 0; at < records->count; at++)
        memcpy(bytes + offsets[at], record_set_get(records, at), (size_t)size);
    return g_byte_array_new_take(bytes, (size_t)end);
}
