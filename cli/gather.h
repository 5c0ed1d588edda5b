// An output such as a slideshow holds the assets of a whole batch. It gets a job of its own, the gatherer,
// which runs after the others.
#pragma once

#include "cli/job.h"

// Moves the gatherer's outputs to a list of their own, with the depfile and the list of files that describe
// them. NULL if there are none.
GPtrArray *gather_take_patterns(GPtrArray *patterns);

// The gatherer's `run`.
bool run_gather(Job *gatherer, GError **error);

// Hands it what one job made and read.
void gather_add(Job *gatherer, const Job *job);
