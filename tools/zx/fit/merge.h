// Making a scene need fewer tiles, by replacing cells with others that look like them.
#pragma once

#include "tools/zx/artwork.h"

typedef struct CellMerger CellMerger;

// The artwork's scene must have been built.
CellMerger *merger_new(const Artwork *artwork, const InkColours *inks);
void merger_free(CellMerger *merger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CellMerger, merger_free)

// One round, which is bolder than the last. False when more would not help.
bool merger_merge_more(CellMerger *merger);

// Replaces the arts with the cells as they are now.
bool merger_repaint(const CellMerger *merger, Artwork *artwork, GError **error);

void merger_tell(const Host *host, const CellMerger *merger);
