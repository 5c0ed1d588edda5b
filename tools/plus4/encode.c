#include "tools/plus4/encode.h"

#include "formats/source.h"
#include "lib/parallel.h"
#include "lib/text.h"
#include "tools/plus4/layout.h"
#include "tools/plus4/players.h"
#include "tools/plus4/stages.h"

enum {
    MAX_COMPILED_SIDE = 32,
    FIRST_GUESS = 4 // of the frames that a bank holds
};

static GBytes *make_bank(const BankSettings *settings, int first, int count)
{
    GByteArray *bank = tables_make(settings, first, count);
    if (settings->compiled)
        compile_frames(settings, first, count, bank);
    return g_byte_array_free_to_bytes(bank);
}

static int room_for_bank(const BankSettings *settings)
{
    return BANK_END - settings->address;
}

// Takes as many frames as fit. Each guess scales the last by the room, and lies between what is known.
static GBytes *fill_bank(const BankSettings *settings, int first, int *count, GError **error)
{
    g_autoptr(GBytes) best = NULL;
    int fitting = 0;
    int too_many = MIN(settings->sheet->frames - first, MAX_BANK_FRAMES) + 1;
    int size = 0;
    for (int guess = *count; fitting + 1 < too_many; guess = guess * room_for_bank(settings) / size) {
        guess = CLAMP(guess, fitting + 1, too_many - 1);
        g_autoptr(GBytes) bank = make_bank(settings, first, guess);
        size = (int)g_bytes_get_size(bank);
        if (size > room_for_bank(settings)) {
            too_many = guess;
        } else {
            fitting = guess;
            g_bytes_unref(best);
            best = g_steal_pointer(&bank);
        }
    }
    *count = fitting;
    return best ? g_steal_pointer(&best)
                : fail_null(error,
                            "frame %d takes %d bytes, and a bank at $%04x has room for %d; leave the frame "
                            "out of --compile",
                            first, size, settings->address, room_for_bank(settings));
}

typedef struct {
    const BankSettings *settings;
    const Packer *packer;
    int first, count;
    GBytes *raw, *packed;
    GError *error;
} EncodedBank;

static void bank_clear(void *pointer)
{
    EncodedBank *bank = pointer;
    g_bytes_unref(bank->raw);
    g_bytes_unref(bank->packed);
    g_clear_error(&bank->error);
}

// At the most effort, the packer itself chooses between the two forms of the masks.
static void pack_bank(void *banks, int number)
{
    EncodedBank *bank = (EncodedBank *)banks + number;
    bank->packed = bank->packer->pack(bank->raw, &bank->error);
    BankSettings other = *bank->settings;
    for (other.masks = MASKS_OUTLINE;
         other.effort == EFFORT_MAX && bank->packed && other.masks <= MASKS_SPARSE; other.masks++) {
        g_autoptr(GBytes) raw = make_bank(&other, bank->first, bank->count);
        g_autoptr(GBytes) packed = g_bytes_equal(raw, bank->raw) ? NULL : bank->packer->pack(raw, NULL);
        if (packed && g_bytes_get_size(packed) < g_bytes_get_size(bank->packed)) {
            g_bytes_unref(bank->packed);
            bank->packed = g_steal_pointer(&packed);
        }
    }
}

static bool add_banks(const GArray *banks, Asset *asset, GError **error)
{
    for (guint number = 0; number < banks->len; number++) {
        const EncodedBank *bank = &g_array_index(banks, EncodedBank, number);
        g_autofree char *name = g_strdup_printf("bank%u", number);
        if (!bank->packed)
            return fail(error, "%s", bank->error->message);
        if (!asset_add_packed(asset, name, bank->packed, g_bytes_get_size(bank->raw), error))
            return false;
    }
    return true;
}

static void describe(const BankSettings *settings, const GArray *banks, Asset *asset)
{
    const Sheet *sheet = settings->sheet;
    int last_code = sheet->inks.count - 1;
    BankLayout layout = {sheet->width * sheet->bits,
                         sheet->height,
                         sheet->frames,
                         sheet->bits == 2,
                         .attribute =
                             sheet->inks.ted[last_code] | (sheet->bits == 2 ? TED_MULTICOLOUR_BIT : 0),
                         settings->row_test,
                         settings->compiled ? settings->address : 0,
                         (int)banks->len};
    memcpy(layout.colours, sheet->inks.ted, (size_t)last_code);
    for (guint number = 0; number < banks->len; number++) {
        const EncodedBank *bank = &g_array_index(banks, EncodedBank, number);
        const uint8_t *bytes = g_bytes_get_data(bank->raw, NULL);
        layout.bank_frames[number] = (uint8_t)bank->count;
        memcpy(layout.frame_characters + bank->first, bytes + list_offset(LIST_CHARACTERS, bank->count),
               (size_t)bank->count);
    }
    bank_layout_write(&layout, asset);
    Colour palette[TED_COLOURS];
    ted_palette(palette);
    asset_set_palette(asset, palette, TED_COLOURS);
}

Asset *encode_sheet(const BankSettings *settings, const Packer *packer, const Host *host, GError **error)
{
    g_autoptr(GArray) banks = g_array_new(FALSE, FALSE, sizeof(EncodedBank));
    g_array_set_clear_func(banks, bank_clear);
    for (int first = 0, count = FIRST_GUESS; first < settings->sheet->frames; first += count) {
        GBytes *raw = fill_bank(settings, first, &count, error);
        if (!raw)
            return NULL;
        EncodedBank bank = {settings, packer, first, count, raw};
        g_array_append_val(banks, bank);
    }
    // A round at a time, because progress is reported from this thread.
    int threads = host->threads;
    for (int done = 0; done < (int)banks->len; done += threads) {
        parallel_for(MIN(threads, (int)banks->len - done), threads, pack_bank,
                     &g_array_index(banks, EncodedBank, done));
        host_progress(host, MIN(done + threads, (int)banks->len), (int)banks->len);
    }
    g_autoptr(Asset) asset = asset_new(packer);
    describe(settings, banks, asset);
    return add_banks(banks, asset, error) ? g_steal_pointer(&asset) : NULL;
}

static bool choose_compiled(const Settings *settings, const Artwork *artwork, bool *compiled, GError **error)
{
    const Sheet *sheet = artwork->sheet;
    const char *compile = settings->compile;
    if (!compile)
        return true;
    if (!flags_player_size)
        return fail(error, "this build cannot compile frames, because 64tass was missing when it was built");
    if (sheet->width * sheet->bits > MAX_COMPILED_SIDE || sheet->height > MAX_COMPILED_SIDE)
        return fail(error, "--compile takes frames of up to %dx%d hires pixels, and these have %dx%d",
                    MAX_COMPILED_SIDE, MAX_COMPILED_SIDE, sheet->width * sheet->bits, sheet->height);
    g_autoptr(GArray) chosen =
        frame_list_parse(compile, sheet->frames, artwork->frames->tags, "--compile", error);
    for (guint at = 0; chosen && at < chosen->len; at++)
        compiled[g_array_index(chosen, int, at)] = true;
    return chosen != NULL;
}

Asset *plus4_encode(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    bool compiled[MAX_FRAMES] = {false};
    if (!choose_compiled(settings, artwork, compiled, error))
        return NULL;
    BankSettings banks = bank_settings_for(artwork->sheet);
    banks.row_test = settings->row_test;
    banks.compiled = settings->compile ? compiled : NULL;
    banks.address = settings->address;
    banks.effort = settings->shared.effort;
    banks.masks = banks.effort == EFFORT_FAST ? MASKS_OUTLINE : MASKS_SMOOTHEST;
    Asset *asset = encode_sheet(&banks, settings->shared.packer, host, error);
    if (asset)
        add_frame_constants(asset, artwork->frames, settings->shared.cutting.mirrors);
    if (asset && asset->buffers->len > 1)
        host_detail(host, "the frames fill %u banks of up to %d bytes", asset->buffers->len,
                    room_for_bank(&banks));
    return asset;
}
