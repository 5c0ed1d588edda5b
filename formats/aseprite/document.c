#include "formats/aseprite/document.h"

#include "formats/aseprite/aseprite.h"

enum {
    HEADER_BYTES = 128,
    FILE_MAGIC = 0xa5e0,
    FRAME_MAGIC = 0xf1fa,
    MOST_LEVELS = 64, // of groups
    MOST_NAME_BYTES = 256,
    // Chunks
    OLD_PALETTE = 0x0004,
    LAYER = 0x2004,
    CEL = 0x2005,
    TAGS = 0x2018,
    PALETTE = 0x2019,
    TILESET = 0x2023,
    // Flags of the file, of a layer and of a tileset
    LAYERS_HAVE_OPACITY = 1,
    GROUPS_HAVE_OPACITY = 2,
    VISIBLE = 1,
    BACKGROUND = 8,
    REFERENCE = 64,
    TILES_ELSEWHERE = 1,
    TILES_HERE = 2
};

static char *take_string(ByteCursor *cursor)
{
    ByteCursor text = take(cursor, (size_t)take_word(cursor));
    return g_utf8_make_valid((const char *)text.bytes, (gssize)MIN(text.size, MOST_NAME_BYTES));
}

bool is_aseprite_file(GBytes *file)
{
    const uint8_t *header = g_bytes_get_region(file, 1, 0, 14);
    uint32_t depth = header ? read_le(header + 12, 2) : 0;
    return (depth == 8 || depth == 16 || depth == 32) && read_le(header + 4, 2) == FILE_MAGIC;
}

// A layer's group is the last layer before it that is a level further out.
static void read_layer(ByteCursor *chunk, uint32_t file_flags, GArray *layers)
{
    int flags = take_word(chunk);
    int kind = take_word(chunk);
    AseLayer layer = {.level = take_word(chunk),
                      .is_group = kind == 1,
                      .is_background = flags & BACKGROUND,
                      .is_visible = flags & VISIBLE && !(flags & REFERENCE)};
    take(chunk, 4);
    bool has_opacity = file_flags & (layer.is_group ? GROUPS_HAVE_OPACITY : LAYERS_HAVE_OPACITY);
    layer.is_normal = take_word(chunk) == 0 || (layer.is_group && !has_opacity);
    layer.opacity = take_number(chunk, 4) & 255;
    layer.opacity = has_opacity && !layer.is_background ? layer.opacity : 255;
    g_autofree char *name = take_string(chunk);
    layer.tileset = kind == 2 ? take_number(chunk, 4) : 0;
    guint before = layer.level ? layers->len : 0;
    while (before && g_array_index(layers, AseLayer, before - 1).level >= layer.level)
        before--;
    chunk->is_cut |= layer.level > MOST_LEVELS || layers->len > UINT16_MAX;
    const AseLayer *group = before ? &g_array_index(layers, AseLayer, before - 1) : NULL;
    layer.path = g_strconcat(group ? group->path : "", group ? "/" : "", name, NULL);
    if (group) {
        layer.is_visible &= group->is_visible;
        layer.is_normal &= group->is_normal;
        layer.opacity = (layer.opacity * group->opacity + 127) / 255;
    }
    g_array_append_val(layers, layer);
}

static void read_cel(ByteCursor *chunk, int frame, GArray *cels)
{
    AseCel cel = {frame, take_word(chunk)};
    cel.x = (int16_t)take_word(chunk);
    cel.y = (int16_t)take_word(chunk);
    cel.opacity = take_number(chunk, 1);
    cel.kind = (CelKind)take_word(chunk);
    cel.z_index = (int16_t)take_word(chunk);
    take(chunk, 5);
    cel.width = take_word(chunk);
    cel.height = cel.kind == CEL_LINKED ? 0 : take_word(chunk);
    if (cel.kind == CEL_TILEMAP) {
        bool has_long_tiles = take_word(chunk) == 32;
        chunk->is_cut |= !has_long_tiles;
        cel.id_mask = take_number(chunk, 4);
        cel.flip_x = take_number(chunk, 4);
        cel.flip_y = take_number(chunk, 4);
        cel.turn = take_number(chunk, 4);
        take(chunk, 10);
    }
    chunk->is_cut |= cel.kind > CEL_TILEMAP;
    cel.data = *chunk;
    g_array_append_val(cels, cel);
}

static void read_tags(ByteCursor *chunk, AseDocument *document)
{
    int count = take_word(chunk);
    for (take(chunk, 8); count-- && !chunk->is_cut;) {
        int first = take_word(chunk);
        int last = take_word(chunk);
        take(chunk, 13);
        g_autofree char *name = take_string(chunk);
        if (first <= last && first < document->frames)
            tags_add(document->tags, name, first, MIN(last + 1, document->frames) - first);
    }
}

static void set_entry(AseDocument *document, uint32_t index, uint32_t red_first)
{
    if (index >= MAX_PALETTE)
        return;
    document->palette[index] = (red_first & 0xff00ff00) | (red_first & 255) << 16 | (red_first >> 16 & 255);
    document->palette_size = MAX(document->palette_size, (int)index + 1);
}

static void read_palette(ByteCursor *chunk, AseDocument *document)
{
    take(chunk, 4);
    uint32_t index = take_number(chunk, 4);
    uint32_t last = take_number(chunk, 4);
    for (take(chunk, 8); index <= last && !chunk->is_cut; index++) {
        bool has_name = take_word(chunk) & 1;
        set_entry(document, index, take_number(chunk, 4));
        if (has_name)
            take(chunk, (size_t)take_word(chunk));
    }
}

static void read_old_palette(ByteCursor *chunk, AseDocument *document)
{
    uint32_t index = 0;
    for (int packets = take_word(chunk); packets-- && !chunk->is_cut;) {
        index += take_number(chunk, 1);
        for (uint32_t count = (take_number(chunk, 1) + 255) % 256 + 1; count--;)
            set_entry(document, index++, OPAQUE | take_number(chunk, 3));
    }
}

static void read_tileset(ByteCursor *chunk, GArray *tilesets)
{
    AseTileset tileset = {take_number(chunk, 4)};
    uint32_t flags = take_number(chunk, 4);
    tileset.tiles = take_number(chunk, 4);
    tileset.width = take_word(chunk);
    tileset.height = take_word(chunk);
    take(chunk, 16);
    take(chunk, (size_t)take_word(chunk));
    take(chunk, flags & TILES_ELSEWHERE ? 8 : 0);
    if (flags & TILES_HERE)
        tileset.data = take(chunk, take_number(chunk, 4));
    g_array_append_val(tilesets, tileset);
}

static bool read_frame(ByteCursor *file, int number, uint32_t flags, AseDocument *document, GError **error)
{
    ByteCursor frame = take(file, (size_t)take_number(file, 4) - 4);
    frame.is_cut = take_word(&frame) != FRAME_MAGIC;
    take(&frame, 2);
    g_array_append_vals(document->durations, &(int){take_word(&frame)}, 1);
    take(&frame, 6);
    bool has_new_palette = false;
    while (frame.size && !frame.is_cut) {
        ByteCursor chunk = take(&frame, (size_t)take_number(&frame, 4) - 4);
        int type = take_word(&chunk);
        if (number && type == PALETTE && document->pixel_bytes == 1)
            return fail(error,
                        "its palette changes in frame %d; export a sheet, or change the colour mode to RGB",
                        number);
        has_new_palette |= type == PALETTE;
        if (type == LAYER)
            read_layer(&chunk, flags, document->layers);
        else if (type == CEL)
            read_cel(&chunk, number, document->cels);
        else if (type == TAGS)
            read_tags(&chunk, document);
        else if (type == PALETTE)
            read_palette(&chunk, document);
        else if (type == OLD_PALETTE && !has_new_palette && !number)
            read_old_palette(&chunk, document);
        else if (type == TILESET)
            read_tileset(&chunk, document->tilesets);
        frame.is_cut |= chunk.is_cut;
    }
    return (!file->is_cut && !frame.is_cut) ||
           fail(error, "the Aseprite file is damaged in frame %d", number);
}

static int in_order(const void *left, const void *right)
{
    const AseCel *a = left;
    const AseCel *b = right;
    return a->frame != b->frame ? a->frame - b->frame : a->layer - b->layer;
}

const AseCel *ase_find_cel(const AseDocument *document, int frame, int layer)
{
    return bsearch(&(AseCel){frame, layer}, document->cels->data, document->cels->len, sizeof(AseCel),
                   in_order);
}

static void layer_clear(void *layer)
{
    g_free(((AseLayer *)layer)->path);
}

bool ase_document_read(GBytes *file, AseDocument *document, GError **error)
{
    *document = (AseDocument){.layers = g_array_new(FALSE, FALSE, sizeof(AseLayer)),
                              .cels = g_array_sized_new(FALSE, FALSE, sizeof(AseCel), 1),
                              .tilesets = g_array_new(FALSE, FALSE, sizeof(AseTileset)),
                              .tags = tags_new(),
                              .durations = g_array_new(FALSE, FALSE, sizeof(int))};
    g_array_set_clear_func(document->layers, layer_clear);
    ByteCursor rest = cursor_of(file);
    ByteCursor header = take(&rest, HEADER_BYTES);
    take(&header, 6);
    document->frames = take_word(&header);
    document->width = take_word(&header);
    document->height = take_word(&header);
    document->pixel_bytes = take_word(&header) / 8;
    uint32_t flags = take_number(&header, 4);
    take(&header, 10);
    document->clear_index = (int)take_number(&header, 1);
    if (document->frames == 0)
        return fail(error, "the Aseprite file is damaged: it has no frames");
    for (int frame = 0; frame < document->frames; frame++)
        if (!read_frame(&rest, frame, flags, document, error))
            return false;
    g_array_sort(document->cels, in_order);
    return true;
}

void ase_document_clear(AseDocument *document)
{
    g_array_unref(document->layers);
    g_array_unref(document->cels);
    g_array_unref(document->tilesets);
    g_array_unref(document->tags);
    g_array_unref(document->durations);
}
