// The asset on disk: a JSON manifest and, beside it, a file for each buffer. See docs/formats.md.
#pragma once

#include "lib/cli/job.h"

bool is_manifest(const char *path, GBytes *file);

// Takes the job's input, and reads, checks and unpacks the files that it names.
Asset *manifest_read(Job *job, GBytes *file, GError **error);

// An option's value from the command line or else from the asset's manifest, or NULL. `asset` may be NULL.
const char *recorded_text(const Settings *settings, const Asset *asset, const char *name);

// The path of the one picture to compare an asset with: what --source or else the manifest names.
char *job_source(const Job *job, const Asset *asset, GError **error);

// A Tool's `load`, if it has no native files.
Asset *manifest_load(Job *job, GError **error);
