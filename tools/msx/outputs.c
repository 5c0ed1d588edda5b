#include "tools/msx/commands.h"

#include "cli/common_outputs.h"
#include "cli/outputs.h"
#include "formats/source.h"
#include "tools/msx/artwork.h"
#include "tools/msx/banks.h"
#include "tools/msx/model/player.h"
#include "tools/msx/outputs/mapper.h"
#include "tools/msx/outputs/player_source.h"
#include "tools/msx/outputs/scrolling.h"
#include "tools/msx/players.h"

static bool rom_accepts(const Job *job, const Output *output, const Asset *asset, GError **error)
{
    return output_check_player(output, msx_demo(MAPPER_ASCII16, false).size, "pasmo", error);
}

static void append_span(GByteArray *rom, Span span)
{
    fill_bank(g_byte_array_append(rom, span.bytes, (guint)span.size));
}

// `lacks_code` means that a bank of the game's will go in front.
static bool finish_cartridge(const Host *host, GByteArray *rom, MapperKind kind, bool lacks_code,
                             GError **error)
{
    const Mapper *mapper = &mappers[kind];
    if (banks_of(rom->len) + lacks_code > mapper->banks)
        return fail(error, "the ROM would take %d banks, and %s has %d; convert fewer or shorter levels",
                    banks_of(rom->len) + lacks_code, mapper->name, mapper->banks);
    if (!mapper_make_guessable(rom, kind, lacks_code))
        host_note(host, "an emulator may take this ROM for another kind; tell it that the mapper is %s",
                  mapper->name);
    if (banks_of(rom->len) + lacks_code > mapper->chip_banks)
        host_note(host,
                  "the ROM takes %d banks, and an original %s cartridge has %d; --mapper ascii8 has more",
                  banks_of(rom->len) + lacks_code, mapper->name, mapper->chip_banks);
    return true;
}

static GBytes *rom_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    GameLayout layout;
    if (!game_layout_read(asset, &layout, error))
        return NULL;
    g_autoptr(GByteArray) rom = g_byte_array_new();
    EmbeddedFile demo = msx_demo(layout.mapper, layout.reversible);
    append_span(rom, (Span){demo.bytes, (int)demo.size});
    ScrollingFaults faults = {0};
    size_t directory = demo.size;
    for (int level = 0; level < layout.level_count; level++) {
        StoredLevel stored;
        if (!stored_level_open(asset, &layout, level, &stored, error))
            return NULL;
        if (level == 0)
            append_span(rom, stored.patterns);
        rom->data[directory++] = (uint8_t)banks_of(rom->len);
        append_span(rom, stored.streams);
        rom->data[directory++] = (uint8_t)banks_of(rom->len);
        if (!scrolling_write(&stored, rom, &faults, error))
            return NULL;
    }
    rom->data[directory] = 0;
    if (!finish_cartridge(&job->host, rom, layout.mapper, false, error))
        return NULL;
    if (faults.slow_frames)
        host_note(&job->host,
                  "the ROM may pause before %d frames, whose foreground changes too much to draw in time",
                  faults.slow_frames);
    if (faults.torn_frames)
        host_note(&job->host,
                  "the ROM may show wrong characters before %d frames, which with the frame before need "
                  "more than 256 in a third of the screen",
                  faults.torn_frames);
    return g_byte_array_free_to_bytes(g_steal_pointer(&rom));
}

static GBytes *vram_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    StoredLevel stored;
    g_autofree ParallaxPlayer *player = g_new(ParallaxPlayer, 1);
    GameLayout layout;
    if (!game_layout_read(asset, &layout, error))
        return NULL;
    if (layout.level_count > 1)
        return fail_null(error, "a .vram file is of one level; put %% in its name");
    if (!stored_level_open(asset, &layout, 0, &stored, error) || !player_init(player, &stored, error))
        return NULL;
    int start = stored.first_pat * PAT_BYTES;
    return g_bytes_new(player->vram + start, (size_t)(VRAM_BYTES - start));
}

static GBytes *banks_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    g_autoptr(GByteArray) banks = g_bytes_unref_to_array(buffers_make(job, output, asset, error));
    return finish_cartridge(&job->host, banks, job->settings->mapper, true, error)
               ? g_byte_array_free_to_bytes(g_steal_pointer(&banks))
               : NULL;
}

static GBytes *player_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    GameLayout layout;
    return game_layout_read(asset, &layout, error)
               ? player_source_write(&layout, job->settings->sat_address, job->line->frame.syntax)
               : NULL;
}

// Takes the text.
static GBytes *append_text(GBytes *text, const char *more)
{
    return g_byte_array_free_to_bytes(
        g_byte_array_append(g_bytes_unref_to_array(text), (const guint8 *)more, (guint)strlen(more)));
}

static GBytes *header_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    g_autofree char *prototypes = msx_player_text("parallax.h");
    return append_text(
        append_text(c_header_write(&(SourceNames){job->tool->name, output->symbol}, asset), "\n"),
        prototypes);
}

// SDCC's linker says nothing when arrays run past the Z80's addresses.
static GBytes *arrays_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    GBytes *text = c_source_write(&(SourceNames){job->tool->name, output->symbol}, asset);
    size_t size = 0;
    for (guint at = 0; at < asset->buffers->len; at++)
        size += g_bytes_get_size(asset_buffer(asset, at)->packed);
    return size <= UNMAPPED_ROM_BYTES ? text
                                      : append_text(text, "#if defined(__SDCC) || defined(__SCCZ80)\n"
                                                          "#error These arrays need a mapper. Have beam-msx "
                                                          "write NAME.banks, and put that after the code\n"
                                                          "#endif\n");
}

// These come before the frame's kinds, so the .h and the .c take their place.
const OutputKind msx_outputs[] = {
    {"rom", "a cartridge that plays the levels", rom_make, rom_accepts},
    {"banks", "the rest of a cartridge, to follow 16 kB of a game's code", banks_make},
    {"asm", "the player, for --syntax and --mapper", player_make, .is_ours = source_is_generated},
    {"h", "sizes, offsets and the player's prototypes for C", header_make, .needs_packing = true,
     .uses_symbols = true, .is_ours = source_is_generated},
    {"c", "the packed buffers as C arrays", arrays_make, .needs_packing = true, .uses_symbols = true,
     .is_ours = source_is_generated},
    {"vram", "the PATs as they are before frame 0", vram_make, .packable = true},
    {0},
};

static void note_repainting(const Host *host, const char *which, const LevelLayout *level)
{
    if (level->silhouette != NO_SILHOUETTE)
        host_note(host, "%sthe foreground was stored as a silhouette; convert it again to keep its colours",
                  which);
    if (level->repainted_pixels)
        host_note(
            host,
            "%sthe ROM and previews show %d pixels of the foreground in another colour, the first at %d,%d: "
            "SCREEN 4 has one palette of 16, and two colours in 8x1 pixels. The sprites are exact",
            which, level->repainted_pixels, level->repainted_x, level->repainted_y);
}

static bool shows_foreground(const OutputKind *kind)
{
    const OutputKind *view = view_outputs;
    while (view->extension && view != kind)
        view++;
    return view == kind || kind->make == rom_make;
}

// A game draws its own foreground, so only the outputs that show ours speak of its faults.
bool convert_levels(Job *job, GError **error)
{
    if (!run_convert(job, error))
        return false;
    bool is_shown = false;
    for (guint at = 0; at < job->outputs->len; at++)
        is_shown |= shows_foreground(((const Output *)job->outputs->pdata[at])->kind);
    for (int level = 0; is_shown && level < job->artwork->level_count; level++) {
        Host about = host_about(&job->host, job->artwork->levels[level].path);
        note_repainting(&about, "", game_level_layout(job->artwork->game, level));
    }
    return true;
}

bool check_preview(Job *job, Asset *asset, GError **error)
{
    GameLayout layout;
    if (!game_layout_read(asset, &layout, error))
        return false;
    for (int level = 0; level < layout.level_count; level++) {
        g_autofree char *which = layout.level_count > 1 ? g_strdup_printf("level %d: ", level) : g_strdup("");
        note_repainting(&job->host, which, &layout.levels[level]);
    }
    return true;
}

static GBytes *advice_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    GString *text = g_string_new(NULL);
    for (int level = 0; level < job->artwork->level_count; level++)
        if (output->input == ALL_INPUTS || output->input == level)
            g_string_append(text, job->artwork->levels[level].advice->str);
    return g_string_free_to_bytes(text);
}

const OutputKind advice_output = {"txt", .make = advice_make};
