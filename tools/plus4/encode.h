// Sharing a sheet's frames among banks, and describing them.
#pragma once

#include "tools/plus4/encode/bank.h"

Asset *encode_sheet(const BankSettings *settings, const Packer *packer, const Host *host, GError **error);
