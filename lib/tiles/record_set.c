#include "lib/tiles/record_set.h"

#include <string.h>

enum {
    FIRST_SLOT_COUNT = 16
};

static size_t hash_record(const uint8_t *record, size_t size)
{
    uint64_t hash = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, record + at, sizeof word);
        hash = (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15U;
    }
    for (; at < size; at++)
        hash = (hash ^ hash >> 32 ^ record[at]) * 0x9e3779b97f4a7c15U;
    return (size_t)((hash ^ hash >> 32) * 0xbf58476d1ce4e5b9U >> 32);
}

// The slot that holds the record, or the free one where it belongs.
static int *find_slot(const RecordSet *set, const void *record)
{
    for (size_t at = hash_record(record, set->record_bytes);; at++) {
        int *slot = &set->slots[at & (set->slot_count - 1)];
        if (!*slot || memcmp(record_set_get(set, *slot - 1), record, set->record_bytes) == 0)
            return slot;
    }
}

static void resize(RecordSet *set, size_t slot_count)
{
    g_free(set->slots);
    set->slots = g_new0(int, slot_count);
    set->slot_count = slot_count;
    set->records = g_realloc_n(set->records, slot_count / 2, set->record_bytes);
    set->uses = g_renew(int, set->uses, slot_count / 2);
    for (int number = 0; number < set->count; number++)
        *find_slot(set, record_set_get(set, number)) = number + 1;
}

RecordSet *record_set_new(size_t record_bytes)
{
    RecordSet *set = g_new0(RecordSet, 1);
    set->record_bytes = record_bytes;
    resize(set, FIRST_SLOT_COUNT);
    return set;
}

void record_set_free(RecordSet *set)
{
    g_free(set->records);
    g_free(set->uses);
    g_free(set->slots);
    g_free(set);
}

int record_set_intern(RecordSet *set, const void *record)
{
    int *slot = find_slot(set, record);
    if (*slot) {
        set->uses[*slot - 1]++;
        return *slot - 1;
    }
    int number = set->count++;
    memcpy(set->records + (size_t)number * set->record_bytes, record, set->record_bytes);
    set->uses[number] = 1;
    *slot = number + 1;
    if ((size_t)set->count == set->slot_count / 2)
        resize(set, 2 * set->slot_count);
    return number;
}

int record_set_find(const RecordSet *set, const void *record)
{
    return *find_slot(set, record) - 1;
}
