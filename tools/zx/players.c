#include "tools/zx/players.h"

// The build embeds player/NAME.asm.
#define ADD_SOURCE(text, name)                                                                               \
    do {                                                                                                     \
        extern const unsigned char name##_asm[];                                                             \
        extern const size_t name##_asm_size;                                                                 \
        g_string_append_c(text, '\n');                                                                       \
        g_string_append_len(text, (const char *)name##_asm, (gssize)name##_asm_size);                        \
    } while (0)

const char *const interface_names[] = {"init", "draw", "flip", "first_row", "row_count", "page", NULL};

static void define(GString *text, const char *name, int value)
{
    g_autofree char *symbol = g_ascii_strup(name, -1);
    g_string_append_printf(text, "%-15s equ %d\n", symbol, value);
}

static void define_constants(GString *text, const Asset *asset, const char *names)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++)
        define(text, *name, asset_constant(asset, *name, 0));
}

static void add_layer_renderer(GString *text, bool data_tiles)
{
    ADD_SOURCE(text, layer_heads);
    ADD_SOURCE(text, steps);
    ADD_SOURCE(text, layers);
    ADD_SOURCE(text, row);
    ADD_SOURCE(text, patterns);
    if (data_tiles)
        ADD_SOURCE(text, data_tiles);
    else
        ADD_SOURCE(text, cold_tiles);
}

Assembly *renderer_assemble(const Asset *asset, GError **error)
{
    int renderer = asset_constant(asset, "renderer", 0);
    g_autoptr(GString) text =
        g_string_new("; Written by beam-zx. This is the code at the start of bank 2.\n");
    define(text, "data_tiles", renderer == RENDERER_ARTICLE);
    define_constants(text, asset, "double_buffer attribute attribute_map");
    define_constants(
        text, asset,
        renderer == RENDERER_PATH
            ? "frame_table common_byte"
            : "middle_columns front_columns masked_page shift_0_bank shift_2_bank shift_4_bank shift_6_bank "
              "back_map_0 back_map_2 back_map_4 back_map_6 middle_map_0 middle_map_2 middle_map_4 "
              "middle_map_6 front_map_0 front_map_2 front_map_4 front_map_6");
    ADD_SOURCE(text, interface);
    if (renderer == RENDERER_PATH) {
        ADD_SOURCE(text, steps);
        ADD_SOURCE(text, path);
    } else {
        add_layer_renderer(text, renderer == RENDERER_ARTICLE);
    }
    ADD_SOURCE(text, screen);
    return assemble(text->str, error);
}

int renderer_step_address(const Assembly *renderer, int cells)
{
    return assembly_symbol(renderer, "steps") + 8 * cells;
}

Assembly *demo_assemble(const Asset *asset, int pictures, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    define_constants(text, asset, "init_address draw_address flip_address border loop_frame");
    define(text, "demo_address", DEMO_ADDRESS);
    define(text, "camera_table", asset_constant(asset, "renderer", 0) != RENDERER_PATH);
    define(text, "pictures", pictures);
    ADD_SOURCE(text, demo);
    return assemble(text->str, error);
}

Assembly *loader_assemble(bool from_disk, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    define(text, "from_disk", from_disk);
    define(text, "loader_address", LOADER_ADDRESS);
    define(text, "loader_bytes", LOADER_BYTES);
    define(text, "demo_address", DEMO_ADDRESS);
    ADD_SOURCE(text, loader);
    ADD_SOURCE(text, unzx0);
    g_string_append(text, "blocks:\n");
    return assemble(text->str, error);
}
