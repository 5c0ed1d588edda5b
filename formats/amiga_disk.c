#include "formats/amiga_disk.h"

#include "formats/bytes.h"

enum {
    CHECKSUM_AT = 4,
    ROOT_BLOCK_AT = 8,
    CODE_AT = 12,
    ROOT_BLOCK = 880
};

GBytes *amiga_disk_write(const GByteArray *code, const GByteArray *content)
{
    uint8_t *disk = g_malloc0(AMIGA_DISK_BYTES);
    memcpy(disk, "DOS", sizeof "DOS");
    write_be(disk + ROOT_BLOCK_AT, 4, ROOT_BLOCK);
    memcpy(disk + CODE_AT, code->data, code->len);
    memcpy(disk + AMIGA_BOOT_BYTES, content->data, content->len);
    // With end-around carry, the boot block's longs must add up to $FFFFFFFF.
    uint32_t sum = 0;
    for (int at = 0; at < AMIGA_BOOT_BYTES; at += 4) {
        uint32_t value = read_be(disk + at, 4);
        sum += value;
        sum += sum < value;
    }
    write_be(disk + CHECKSUM_AT, 4, ~sum);
    return g_bytes_new_take(disk, AMIGA_DISK_BYTES);
}
