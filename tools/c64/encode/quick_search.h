// The search for the slots that --packer pixel-quick codes in the fewest bits.
#pragma once

#include "lib/host.h"
#include "tools/c64/encode/cell.h"

// Improves `data`, which is in the koala layout and has one code for each colour of a cell. A sweep visits
// every cell once. The host is told of progress if `is_last`.
void quick_search(const Host *host, const CellGrid *grid, int sweeps, bool is_last, uint8_t *data);
