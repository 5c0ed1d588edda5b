#include "tools/amiga/commands.h"

#include "cli/outputs.h"
#include "formats/amiga_disk.h"
#include "formats/bytes.h"
#include "tools/amiga/format.h"
#include "tools/amiga/screen.h"

// The programs in player/, as the build assembled them. A size is 0 if there was no assembler.
extern const unsigned char amiga_boot_player[], amiga_demo_player[];
extern const size_t amiga_boot_player_size, amiga_demo_player_size;

enum {
    PARAMETERS = 4,            // both programs begin with a branch over theirs
    MAX_DEMO_BYTES = 380 << 10 // what a 512 kB machine has free when it boots
};

// In the order of player/demo.s.
typedef enum {
    DEMO_SCREEN,
    DEMO_FIXUPS,
    DEMO_HOLES,
    DEMO_CHIP,
    DEMO_TABLE,
    DEMO_LIST_BYTES,
    DEMO_TOUR,
    DEMO_WARM_UP,
    DEMO_POSITION,
    DEMO_CONTEXT,
    DEMO_SPACE
} Parameter;

static void set_parameter(GByteArray *program, Parameter parameter, int value)
{
    write_be(program->data + PARAMETERS + 4 * parameter, 4, (uint32_t)value);
}

static void mark_place(GByteArray *program, Parameter parameter)
{
    set_parameter(program, parameter, (int)program->len);
}

static void add_tour(GByteArray *program, const AmigaLayout *layout)
{
    Tour tour = tour_of(layout);
    set_parameter(program, DEMO_WARM_UP, tour.warm_up);
    mark_place(program, DEMO_TOUR);
    for (const Leg *leg = tour.legs; leg < tour.legs + TOUR_LEGS && leg->frames; leg++) {
        append_be(program, 4, (uint32_t)leg->frames);
        append_be(program, 2, (uint16_t)leg->speed);
    }
    append_be(program, 4, 0);
}

static void add_columns(GByteArray *program, const Asset *asset, const AmigaLayout *layout)
{
    g_autoptr(GByteArray) context = g_byte_array_new();
    append_be(context, 4, (uint32_t)layout->buffer_columns);
    for (guint at = 0; at < asset->buffers->len; at++) {
        const Buffer *buffer = asset_buffer(asset, at);
        if (word_position(buffer->name, "tiles map", " ") >= 0 || g_str_has_prefix(buffer->name, "columns")) {
            append_be(context, 4, program->len);
            append_bytes(program, buffer->raw);
        }
    }
    append_be(context, 4, 0);
    mark_place(program, DEMO_CONTEXT);
    g_byte_array_append(program, context->data, context->len);
}

static GBytes *disk_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    AmigaLayout layout;
    g_autoptr(Screen) screen =
        amiga_layout_read(&layout, asset, error) ? screen_new(asset, &layout, true, error) : NULL;
    if (!screen)
        return NULL;
    int period = layout.period;
    g_autoptr(GByteArray) program =
        g_byte_array_append(g_byte_array_new(), amiga_demo_player, (guint)amiga_demo_player_size);
    mark_place(program, DEMO_SCREEN);
    set_parameter(program, DEMO_HOLES, (int)program->len + screen->holes);
    g_byte_array_append(program, screen->bytes->data, screen->bytes->len);
    mark_place(program, DEMO_FIXUPS);
    g_byte_array_append(program, screen->relocations->data, screen->relocations->len);
    mark_place(program, DEMO_CHIP);
    append_bytes(program, asset_find(asset, "chip"));
    mark_place(program, DEMO_TABLE);
    append_bytes(program, asset_find(asset, period ? "schedule" : "relocations"));
    set_parameter(program, DEMO_LIST_BYTES, layout.list_bytes);
    if (period) {
        add_tour(program, &layout);
        add_columns(program, asset, &layout);
    }

    int loaded = (int)(program->len + AMIGA_SECTOR - 1) / AMIGA_SECTOR * AMIGA_SECTOR;
    int needed = loaded + (period ? layout.chip_ram_bytes : 0);
    if (needed > MAX_DEMO_BYTES)
        return fail_null(
            error,
            "the disk's program would need %d bytes of chip RAM, and an A500 has %d free; leave out "
            "the .adf, or --crop a part for it",
            needed, MAX_DEMO_BYTES);
    set_parameter(program, DEMO_SPACE, loaded);
    g_autoptr(GByteArray) boot =
        g_byte_array_append(g_byte_array_new(), amiga_boot_player, (guint)amiga_boot_player_size);
    write_be(boot->data + PARAMETERS, 4, (uint32_t)loaded);
    write_be(boot->data + PARAMETERS + 4, 4, (uint32_t)needed);
    return amiga_disk_write(boot, program);
}

static bool disk_accepts(const Job *job, const Output *output, const Asset *asset, GError **error)
{
    return output_check_player(output, amiga_demo_player_size, "m68k-linux-gnu-as", error);
}

static bool buffer_accepts(const Job *job, const Output *output, const Asset *asset, GError **error)
{
    const char *name = output->kind->detail;
    return asset_find(asset, name) ||
           fail_usage(error, "a .%s file holds the buffer `%s`, which this layer lacks",
                      output->kind->extension, name);
}

static GBytes *buffer_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    return g_bytes_ref(asset_find(asset, output->kind->detail));
}

#define BUFFER_OUTPUT(extension, name, help)                                                                 \
    {                                                                                                        \
        extension, help, buffer_make, buffer_accepts, name, .packable = true                                 \
    }

const OutputKind amiga_outputs[] = {
    {"adf", "a disk that boots and shows the layer", disk_make, disk_accepts},
    BUFFER_OUTPUT("chip", "chip", "the Copper list, and a still layer's sprites"),
    BUFFER_OUTPUT("rel", "relocations", "where a still layer's list has addresses"),
    BUFFER_OUTPUT("pal", "palette", "the 32 colour registers"),
    BUFFER_OUTPUT("sched", "schedule", "a scrolling layer's patch schedule"),
    BUFFER_OUTPUT("tiles", "tiles", "a scrolling layer's tiles"),
    BUFFER_OUTPUT("map", "map", "a scrolling layer's map"),
    BUFFER_OUTPUT("slots", "slots", "where the list has the game's colour writes"),
    BUFFER_OUTPUT("bpl", "foreground", "the foreground's bitplanes"),
    {0},
};
