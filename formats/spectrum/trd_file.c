// Track 0 holds the catalogue in sectors 0 to 7 and the disk's description in sector 8. TR-DOS counts each
// side of a cylinder as a track.
#include "formats/spectrum/spectrum.h"

#include "formats/bytes.h"

enum {
    TRACK_SECTORS = 16,
    DISK_SECTORS = 160 * TRACK_SECTORS,
    ENTRY_BYTES = 16,
    NAME_BYTES = 8,
    DESCRIPTION = 8 * TRD_SECTOR_BYTES,
    FIRST_FREE_AT = DESCRIPTION + 225,
    DISK_TYPE_AT = DESCRIPTION + 227,
    FILE_COUNT_AT = DESCRIPTION + 228,
    FREE_SECTORS_AT = DESCRIPTION + 229,
    SYSTEM_MARK_AT = DESCRIPTION + 231,
    PASSWORD_AT = DESCRIPTION + 234,
    PASSWORD_BYTES = 9,
    LABEL_AT = DESCRIPTION + 245,
    DOUBLE_SIDED_80_TRACKS = 0x16,
    SYSTEM_MARK = 0x10
};

typedef struct {
    uint8_t *bytes;
    int next_sector;
} Disk;

static void put_name(uint8_t *place, const char *name)
{
    for (int at = 0; at < NAME_BYTES; at++)
        place[at] = (uint8_t)(*name ? *name++ : ' ');
}

static void put_next_sector(uint8_t *place, const Disk *disk)
{
    place[0] = (uint8_t)(disk->next_sector % TRACK_SECTORS);
    place[1] = (uint8_t)(disk->next_sector / TRACK_SECTORS);
}

// `start` is a block's address, and for BASIC its length with the variables.
static void add_file(Disk *disk, const char *name, char type, size_t start, size_t length,
                     const void *content, size_t size)
{
    uint8_t *entry = disk->bytes + disk->bytes[FILE_COUNT_AT]++ * ENTRY_BYTES;
    put_name(entry, name);
    entry[8] = (uint8_t)type;
    write_le(entry + 9, 2, (uint32_t)start);
    write_le(entry + 11, 2, (uint32_t)length);
    entry[13] = (uint8_t)((size + TRD_SECTOR_BYTES - 1) / TRD_SECTOR_BYTES);
    put_next_sector(entry + 14, disk);
    memcpy(disk->bytes + disk->next_sector * TRD_SECTOR_BYTES, content, size);
    disk->next_sector += entry[13];
}

GBytes *trd_file_write(const ZxRelease *release)
{
    Disk disk = {g_malloc0_n(DISK_SECTORS, TRD_SECTOR_BYTES), TRACK_SECTORS};
    // The line to run from follows the program, outside its length.
    uint8_t trailer[4] = {0x80, 0xaa};
    write_le(trailer + 2, 2, (uint32_t)release->first_line);
    g_autoptr(GByteArray) boot = g_bytes_unref_to_array(g_bytes_ref(release->basic));
    size_t length = boot->len;
    g_byte_array_append(boot, trailer, sizeof trailer);
    add_file(&disk, "boot", 'B', length, length, boot->data, boot->len);
    for (guint at = 0; at < release->blocks->len; at++) {
        g_autofree char *name = g_strdup_printf("part%u", at + 1);
        const void *block = g_bytes_get_data(release->blocks->pdata[at], &length);
        add_file(&disk, name, 'C', 0x8000, length, block, length);
    }

    put_next_sector(disk.bytes + FIRST_FREE_AT, &disk);
    disk.bytes[DISK_TYPE_AT] = DOUBLE_SIDED_80_TRACKS;
    write_le(disk.bytes + FREE_SECTORS_AT, 2, (uint32_t)(DISK_SECTORS - disk.next_sector));
    disk.bytes[SYSTEM_MARK_AT] = SYSTEM_MARK;
    memset(disk.bytes + PASSWORD_AT, ' ', PASSWORD_BYTES);
    put_name(disk.bytes + LABEL_AT, release->name);
    return g_bytes_new_take(disk.bytes, (size_t)DISK_SECTORS * TRD_SECTOR_BYTES);
}
