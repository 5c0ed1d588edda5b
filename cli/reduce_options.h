// The options of --reduce, which mean the same in every tool.
#pragma once

#include "cli/job.h"

// The first has --reduce. The second, which is not for `verify`, has --dither and --repainted.
extern const Option reduce_options[], dither_options[];

// Refuses those that have no effect without --reduce.
bool check_reduce_options(const CommandLine *line, GError **error);

// What the job has repainted of one input, or of ALL_INPUTS, in the order of its sources. The array points to
// RepaintedPicture.
GPtrArray *job_repainted_pictures(const Job *job, int input);
