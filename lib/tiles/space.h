// Placing: finding addresses for blocks in the free parts of a target's memory.
#pragma once

#include "lib/error.h"

typedef struct Space Space;

// No block will cross a multiple of `page`, unless that is 0.
Space *space_new(int page);
void space_free(Space *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Space, space_free)

// Offers the addresses from `start` up to `end`. Those that are offered first are used first.
void space_add(Space *space, int start, int end);

// The first free place for a block, at a multiple of `alignment`; -1 if there is none. Placing the largest
// blocks first lets the small ones fill the gaps.
int space_take(Space *space, int size, int alignment);

int space_left(const Space *space);
