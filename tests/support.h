// What the Check suites share.
#pragma once

#include "lib/error.h"
#include "lib/random.h"

#include <check.h>

// Each test file defines this, and is a program of its own.
void add_tests(TCase *tests);

// Noise, runs and copies, in a mix that depends on the generator's state.
GBytes *sample_bytes(Random *random, int size);

// The same bytes with a few of them changed, and now and then cut short.
GBytes *damaged_bytes(Random *random, GBytes *bytes);

void use_portable_kernels(bool portable);
