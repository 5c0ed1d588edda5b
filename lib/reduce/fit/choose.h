// Choosing the colours, by the estimate of mixing.h. Each sets the canvas's lines and what its pixels are
// allowed.
#pragma once

#include "lib/reduce/fit/mixing.h"

#define choose_for_picture KERNEL(choose_for_picture)
#define choose_for_lines KERNEL(choose_for_lines)
#define choose_for_cells KERNEL(choose_for_cells)
#define candidates_for_picture KERNEL(candidates_for_picture)
#define improve_entry KERNEL(improve_entry)
#define choose_pairs KERNEL(choose_pairs)
#define cell_judge_entries KERNEL(cell_judge_entries)
#define cell_border_smoothness KERNEL(cell_border_smoothness)
#define cell_list_rivals KERNEL(cell_list_rivals)

// One set of inks for all lines: the shared colours, and then as many as a line has of its own.
void choose_for_picture(Canvas *canvas);

// After that: lets the lines' own colours change down the picture.
void choose_for_lines(Canvas *canvas);

void choose_for_cells(Canvas *canvas, const PartSamples *cells);

// A part of that, for cells of two colours that share none. It sets only the canvas's `own`.
void choose_pairs(Canvas *canvas, const PartSamples *cells);

// The whole of a small palette, or entries of a large one that are spread over the samples.
void candidates_for_picture(const Canvas *canvas, Samples samples, Candidates *candidates);

// Adds to the costs what they would be with each of the candidates.
typedef void CandidateJudge(const void *context, const Candidates *candidates, float *costs);

// Moves from an entry to cheaper ones that look like it, for as long as there are any.
int improve_entry(const Canvas *canvas, int entry, CandidateJudge *judge, const void *context);

// Lists the sets that differ from the cell's own colours in one, with their estimated costs. Returns how
// many.
int cell_list_rivals(const Canvas *canvas, Samples samples, uint16_t own, uint16_t *sets, float *costs);

// What a cell would cost with each entry beside these. One that may not join them costs ENDLESS_COST.
void cell_judge_entries(const Canvas *canvas, Samples samples, uint32_t shared, uint32_t own, float *costs);

enum {
    CELL_SIDES = 4,
    SEAM_COST = 600 // for a pixel of smooth border, where one of a cell's two colours differs
};
static const int cell_sides[CELL_SIDES][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

// The length of a cell's border on one side where the art is even across it, and less where it is not.
float cell_border_smoothness(const Canvas *canvas, int cell, int dx, int dy);
