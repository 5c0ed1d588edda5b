// An .adf: a double-density Amiga disk that boots without a file system.
#pragma once

#include <glib.h>

enum {
    AMIGA_SECTOR = 512,
    AMIGA_BOOT_BYTES = 2 * AMIGA_SECTOR,
    AMIGA_DISK_BYTES = 80 * 2 * 11 * AMIGA_SECTOR
};

// `code` runs from the boot block, and `content` follows that on the disk. Both must fit.
GBytes *amiga_disk_write(const GByteArray *code, const GByteArray *content);
