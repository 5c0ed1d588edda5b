// Overlap packing: storing records so that the end of one is also the start of the next.
#pragma once

#include "lib/tiles/record_set.h"

// Returns bytes that hold every record, and sets offsets[n] to where record n starts in them. Offsets are
// multiples of `step`, which must divide the records' size. If `page` is not 0, no record crosses a multiple
// of it; it must be a multiple of `step` and hold a record. Gaps are filled with 0.
GByteArray *overlap_pack(const RecordSet *records, int step, int page, int *offsets);
