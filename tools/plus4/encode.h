// Sharing a sheet's frames among banks, and describing them.
#pragma once

#include "tools/plus4/bank.h"

// The job, which may be NULL, gives the threads and is told of progress.
Asset *encode_sheet(const Plan *plan, const Packer *packer, Job *job, GError **error);
