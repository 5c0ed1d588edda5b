#include "lib/asset.h"

#include <string.h>

static void buffer_free(void *pointer)
{
    Buffer *buffer = pointer;
    g_free(buffer->name);
    g_bytes_unref(buffer->raw);
    g_bytes_unref(buffer->packed);
    g_free(buffer);
}

static void constant_free(void *pointer)
{
    Constant *constant = pointer;
    g_free(constant->name);
    g_free(constant);
}

Asset *asset_new(const Packer *packer)
{
    Asset *asset = g_new0(Asset, 1);
    asset->packer = packer;
    asset->buffers = g_ptr_array_new_with_free_func(buffer_free);
    asset->constants = g_ptr_array_new_with_free_func(constant_free);
    asset->constant_index = g_hash_table_new(g_str_hash, g_str_equal);
    return asset;
}

void asset_free(Asset *asset)
{
    g_ptr_array_unref(asset->buffers);
    g_ptr_array_unref(asset->constants);
    g_hash_table_unref(asset->constant_index);

    g_free(asset);
}

bool asset_add_raw(Asset *asset, const char *name, GBytes *raw, GError **error)
{
    g_autoptr(GBytes) packed = asset->packer->pack(raw, error);
    return packed && asset_add_packed(asset, name, packed, g_bytes_get_size(raw), error);
}

bool asset_add_packed(Asset *asset, const char *name, GBytes *packed, size_t raw_size, GError **error)
{
    if (raw_size > MAX_UNPACKED_BYTES)
        return fail(error, "a buffer of %zu bytes is past the limit of %d", raw_size, MAX_UNPACKED_BYTES);
    g_autoptr(GBytes) raw = asset->packer->unpack(packed, raw_size, error);
    if (!raw)
        return false;
    if (g_bytes_get_size(raw) != raw_size)
        return fail(error, "the buffer unpacks to %zu bytes, not %zu", g_bytes_get_size(raw), raw_size);
    Buffer *buffer = g_new(Buffer, 1);
    *buffer = (Buffer){g_strdup(name), g_steal_pointer(&raw), g_bytes_ref(packed)};
    g_ptr_array_add(asset->buffers, buffer);
    return true;
}

GBytes *asset_pack_like(const Asset *asset, const Packer *packer, GBytes *raw, GError **error)
{
    for (guint at = 0; packer == asset->packer && at < asset->buffers->len; at++)
        if (g_bytes_equal(asset_buffer(asset, at)->raw, raw))
            return g_bytes_ref(asset_buffer(asset, at)->packed);

    if (packer->codes_pixels)
        return fail_null(error, "only the .bin or .kla of a C64 picture, with --packer %s, can be a .%s file",
                         packer->name, packer->extension);

    g_autoptr(GBytes) packed = packer->pack(raw, error);
    g_autoptr(GBytes) unpacked = packed ? packer->unpack(packed, g_bytes_get_size(raw), error) : NULL;
    if (!unpacked)
        return NULL;
    if (!g_bytes_equal(unpacked, raw))
        return fail_null(error, "the %s data does not unpack to what was packed; please report this",
                         packer->name);
    return g_steal_pointer(&packed);
}

GBytes *asset_find(const Asset *asset, const char *name)
{
    for (guint at = 0; at < asset->buffers->len; at++)
        if (g_str_equal(asset_buffer(asset, at)->name, name))
            return asset_buffer(asset, at)->raw;
    return NULL;
}

static int larger_remainder_first(const void *left, const void *right)
{
    return (*(Buffer *const *)right)->disk_bytes % DISK_BLOCK -
           (*(Buffer *const *)left)->disk_bytes % DISK_BLOCK;
}

void asset_count_blocks(Asset *asset, int block_bytes, Predictor *predict)
{
    g_autoptr(GPtrArray) buffers = g_ptr_array_new();
    int shared_bytes = 0;
    for (guint at = 0; at < asset->buffers->len; at++) {
        Buffer *buffer = asset->buffers->pdata[at];
        if (asset->packer->predict) {
            buffer->disk_bytes = predict ? predict(asset, buffer) : asset->packer->predict(buffer->raw);
            buffer->blocks = buffer->disk_bytes / DISK_BLOCK;
            shared_bytes += buffer->disk_bytes % DISK_BLOCK;
            g_ptr_array_add(buffers, buffer);
        } else {
            buffer->disk_bytes = (int)g_bytes_get_size(buffer->packed);
            buffer->blocks = (buffer->disk_bytes + block_bytes - 1) / block_bytes;
        }
    }
    // Which buffer a shared block is counted for depends on what else is on the disk. These are the
    // likeliest.
    g_ptr_array_sort(buffers, larger_remainder_first);
    int shared_blocks = MAX((shared_bytes + DISK_BLOCK / 2) / DISK_BLOCK, shared_bytes > 0);
    for (int at = 0; at < shared_blocks; at++)
        ((Buffer *)buffers->pdata[at])->blocks++;
}

void asset_add_constant(Asset *asset, const char *name, int value)
{
    Constant *constant = g_new(Constant, 1);
    *constant = (Constant){g_strdup(name), value};
    g_ptr_array_add(asset->constants, constant);
    g_hash_table_insert(asset->constant_index, constant->name, constant);
}

const Constant *asset_find_constant(const Asset *asset, const char *name)
{
    return g_hash_table_lookup(asset->constant_index, name);
}

void asset_set_palette(Asset *asset, const Colour *palette, int size)
{
    memcpy(asset->palette, palette, (size_t)size * sizeof *palette);
    asset->palette_size = size;
}
