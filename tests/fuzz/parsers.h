// Each parser and unpacker as a function of one input, for the fuzzer and for the replay of what it found.
// A function aborts if a result breaks its reader's promises. They run in the root of the checkout.
#pragma once

#include "cli/arguments.h"
#include "cli/files.h"
#include "formats/bytes.h"
#include "formats/c64_bitmap.h"
#include "formats/manifest.h"
#include "formats/palette_file.h"
#include "formats/pictures.h"
#include "formats/sid_file.h"
#include "formats/spectrum/spectrum.h"
#include "lib/camera_path.h"
#include "lib/pack/pixel/pixel.h"
#include "lib/pack/zx0.h"

#include <glib/gstdio.h>
#include <zlib.h>

typedef void Parser(GBytes *input);

static void check_outcome(bool succeeded, GError **error)
{
    g_assert_true(succeeded == !*error);
    g_clear_error(error);
}

static void parse_layer(GBytes *input, const char *layer)
{
    GError *error = NULL;
    g_autoptr(Film) film = film_file_read(&(Host){0}, input, &(LayerChoice){layer}, &error);
    check_outcome(film, &error);
    if (!film)
        return;
    for (guint at = 0; at < film->tags->len; at++) {
        FrameTag tag = g_array_index(film->tags, FrameTag, at);
        g_assert_true(tag.first >= 0 && tag.count > 0 && tag.first + tag.count <= (int)film->frames->len);
    }
    g_assert_true(film->frames->len > 0);
    const Image *image = film_frame(film, 0);
    g_assert_true(image->width > 0 && image->height > 0 && image->palette_size <= MAX_PALETTE);
    for (int at = 0; image->indices && at < image->width * image->height; at++)
        g_assert_true(image->indices[at] < image->palette_size);
}

static void parse_picture(GBytes *input)
{
    parse_layer(input, NULL);
}

static void parse_pad(GBytes *input)
{
    static const char *const layers[] = {NULL, "tiles", "characters", "unexpanded"};
    for (size_t at = 0; at < G_N_ELEMENTS(layers); at++)
        parse_layer(input, layers[at]);
}

// Or libpng would refuse nearly every mutation before our code saw it.
static void mend_png_checksums(uint8_t *file, size_t size)
{
    for (size_t at = 8, length; at + 12 <= size; at += length + 12) {
        length = read_be(file + at, 4);
        if (length > size - at - 12)
            return;
        write_be(file + at + 8 + length, 4, (uint32_t)crc32(0, file + at + 4, (uInt)length + 4));
    }
}

static void parse_png(GBytes *input)
{
    size_t size;
    uint8_t *copy = g_bytes_unref_to_data(g_bytes_ref(input), &size);
    mend_png_checksums(copy, size);
    g_autoptr(GBytes) mended = g_bytes_new_take(copy, size);
    parse_picture(mended);
}

// What it unpacks to must survive packing again.
static void parse_zx0(GBytes *input)
{
    enum {
        LIMIT = 1 << 16,
        QUICK_TO_PACK = 200
    };
    GError *error = NULL;
    g_autoptr(GBytes) plain = zx0_unpack(input, LIMIT, &error);
    check_outcome(plain, &error);
    g_assert_true(!plain || g_bytes_get_size(plain) <= LIMIT);
    if (!plain || g_bytes_get_size(plain) > QUICK_TO_PACK)
        return;
    g_autoptr(GBytes) packed = zx0_pack(plain, NULL);
    g_autoptr(GBytes) again = zx0_unpack(packed, LIMIT, NULL);
    g_assert_true(again && g_bytes_equal(again, plain));
}

// The check at a stream's end is made last, so any bytes reach the whole decoder. They serve as a picture
// too.
static void parse_pixels(GBytes *input)
{
    enum {
        LIMIT = 801,
        HIRES_ROW = 360,
        MULTICOLOUR_ROW = 401
    };
    size_t size = g_bytes_get_size(input);
    const Packer *packer = size % 2 ? &pixel_packer : &pixel_quick_packer;
    GError *error = NULL;
    g_autoptr(GBytes) plain = packer->unpack(input, LIMIT, &error);
    check_outcome(plain, &error);
    if (size < MULTICOLOUR_ROW)
        return;
    g_autoptr(GBytes) picture = g_bytes_new_from_bytes(input, 0, size / 2 % 2 ? HIRES_ROW : MULTICOLOUR_ROW);
    g_autoptr(GBytes) packed = packer->pack(picture, NULL);
    g_autoptr(GBytes) unpacked = packer->unpack(packed, LIMIT, NULL);
    g_autoptr(GBytes) again = packer->pack(unpacked, NULL);
    g_assert_true(g_bytes_equal(again, packed));
}

static void parse_native_file(GBytes *input)
{
    GError *error = NULL;
    g_autoptr(GBytes) screen = scr_file_read(input, &error);
    check_outcome(screen, &error);
    SidFile sid = {0};
    check_outcome(sid_file_read(input, &sid, &error), &error);
    g_assert_true(!sid.code || (size_t)sid.address + g_bytes_get_size(sid.code) <= 0x10000);
    g_bytes_unref(sid.code);
    static const char *const extensions[] = {"prg", "kla", "koa", "obm", "art", "ocp", "dd", "klx"};
    for (size_t at = 0; at < G_N_ELEMENTS(extensions); at++) {
        g_autoptr(C64File) file = c64_file_read(input, extensions[at], &error);
        check_outcome(file, &error);
        g_assert_true(!file ||
                      c64_layout_is_sound(&file->layout, file->picture->columns * file->picture->rows));
    }
}

static void parse_arguments(GBytes *input)
{
    size_t size;
    const char *text = g_bytes_get_data(input, &size);
    if (size == 0 || memchr(text, '@', size)) // which would read whatever file the fuzzer spelt
        return;
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    g_assert_true(g_file_set_contents_full(path, text, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_autofree char *argument = g_strconcat("@", path, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    GError *error = NULL;
    g_autoptr(GPtrArray) words = arguments_expand((char *[]){argument, NULL}, files, &error);
    check_outcome(words, &error);
    (void)g_remove(path);
}

static GBytes *read_plain_file(const Host *host, const char *path, bool must_be_plain, GError **error)
{
    return is_special_file(path) ? fail_null(error, "it is not a plain file") : file_read(path, error);
}

// As though it lay beside an asset's buffers.
static void parse_manifest(GBytes *input)
{
    GError *error = NULL;
    g_auto(Provenance) provenance = {0};
    const char *path = "testdata/amiga/assets/v1/range.json";
    g_autoptr(Asset) asset =
        manifest_read(&(Host){read_plain_file}, path, input, "beam-amiga", &provenance, &error);
    check_outcome(asset, &error);
    g_auto(Provenance) inspected = {0};
    g_autoptr(GHashTable) buffers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_assert_true(manifest_inspect(path, input, &inspected, buffers) || !asset);
}

static void parse_text(GBytes *input)
{
    GError *error = NULL;
    Colour colours[MAX_PALETTE];
    check_outcome(palette_file_read(input, colours, &error), &error);
    for (int numbers = 2; numbers <= 6; numbers += 4) {
        g_autoptr(CameraPath) path = camera_path_read(input, numbers, numbers / 2, &error);
        check_outcome(path, &error);
    }
    parse_arguments(input);
    parse_manifest(input);
}

static Parser *parser_named(const char *name)
{
    static const struct {
        const char *name;
        Parser *parse;
    } parsers[] = {
        {"bmp", parse_picture},      {"iff", parse_picture},  {"png", parse_png},
        {"gif", parse_picture},      {"jpeg", parse_picture}, {"tga", parse_picture},
        {"aseprite", parse_picture}, {"zx0", parse_zx0},      {"native", parse_native_file},
        {"text", parse_text},        {"pixel", parse_pixels}, {"spritepad", parse_pad},
        {"charpad", parse_pad},
    };
    for (size_t at = 0; at < G_N_ELEMENTS(parsers); at++)
        if (g_str_equal(parsers[at].name, name))
            return parsers[at].parse;
    return NULL;
}
