// Interning: numbering the distinct records among many of one size, such as cells, tiles or rows of a map.
#pragma once

#include "lib/error.h"

// Records are compared as bytes, so a struct must have no padding. They are numbered from 0 in the order of
// their first appearance.
typedef struct {
    size_t record_bytes;
    int count;
    uint8_t *records; // end to end
    int *uses;        // how often each was interned
    int *slots;       // a hash table of numbers plus 1, at most half full
    size_t slot_count;
} RecordSet;

RecordSet *record_set_new(size_t record_bytes);
void record_set_free(RecordSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordSet, record_set_free)

// The record's number. A new one is copied, which may move the others.
int record_set_intern(RecordSet *set, const void *record);

// -1 for a stranger.
int record_set_find(const RecordSet *set, const void *record);

static inline const void *record_set_get(const RecordSet *set, int number)
{
    return set->records + (size_t)number * set->record_bytes;
}
