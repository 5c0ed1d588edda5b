#include "tools/zx/model/spectrum.h"

#include "formats/bytes.h"
#include "tools/zx/model/z80.h"

enum {
    PAGE_PORT = 0x7ffd,
    PAGE_BITS = 0x1f, // bit 5 would lock the paging for good
    SCREEN_PAGE = 0x40,
    TOP_PAGE = 0xc0,
    SCREEN_PAGES = ZX_SCREEN_BYTES / 256,
    STACK = 0xc000,
    // The model's own data and code, where a program would have its own.
    CAMERAS = 0xbe00,
    SKIP_PATTERN = 0xbe10,
    START_LIST = 0xbe20,
    END_LIST = 0xbe30,
    LIST = 0xbf80,
    STEP_ONE_CELL = 0x8108, // player/steps.asm fixes this address
    OPAQUE_PATTERN = 2,
    MOST_TSTATES = 3000000, // three times what three layers of masked data tiles take
    FLASH_FRAMES = 16,
    RUBBISH = 0xa7
};

struct Spectrum {
    Z80Bus bus; // first, so that a pointer to it is one to the Spectrum
    ZxMemory memory;
    uint8_t rom[ZX_BANK_BYTES];
    int page;
    Layout layout;
    bool must_not_tear;
};

static bool write_port(Z80Bus *bus, int port, int value)
{
    Spectrum *spectrum = (Spectrum *)bus;
    if (port != PAGE_PORT || value & ~PAGE_BITS)
        return false;
    int bank = value % ZX_BANKS;
    bool shows_shadow = value & ZX_SHOW_SHADOW;
    spectrum->page = value;
    bus->slots[3] = spectrum->memory.banks[bank];
    memset(bus->writable + SCREEN_PAGE, !spectrum->must_not_tear || shows_shadow, SCREEN_PAGES);
    memset(bus->writable + TOP_PAGE,
           spectrum->layout.double_buffer && bank == ZX_SHADOW_BANK && !shows_shadow, SCREEN_PAGES);
    return true;
}

static int call(Spectrum *spectrum, int routine, int hl, GError **error)
{
    static const char *const faults[] = {
        [Z80_UNKNOWN_INSTRUCTION] = "meets an instruction that it has no use for, before",
        [Z80_STRAY_JUMP] = "jumps to",
        [Z80_STRAY_WRITE] = "writes outside its own memory and the screen that it may draw on, at",
        [Z80_STRAY_PORT] = "writes something other than a page to port",
        [Z80_TOO_SLOW] = "does not return; it was last at",
    };
    Z80Result result = z80_call(&spectrum->bus, routine, hl, STACK, MOST_TSTATES);
    if (result.stop == Z80_RETURNED)
        return result.tstates;
    return fail(error, "the asset is damaged: the renderer %s $%04X", faults[result.stop], result.address);
}

bool spectrum_load(const Asset *asset, const Layout *layout, ZxMemory *memory, GError **error)
{
    for (guint at = 0; at < asset->buffers->len; at++) {
        const Buffer *buffer = asset_buffer(asset, at);
        size_t size = g_bytes_get_size(buffer->raw);
        int bank =
            strlen(buffer->name) == 5 && g_str_has_prefix(buffer->name, "bank") ? buffer->name[4] - '0' : -1;
        int offset = bank >= 0 && bank < ZX_BANKS ? layout->bank_addresses[bank] - zx_bank_address(bank) : -1;
        if (size == 0 || offset < 0 || (size_t)offset + size > ZX_BANK_BYTES)
            return fail(error, "the asset is damaged: its buffer %u does not lie within a bank", at + 1);
        memcpy(memory->banks[bank] + offset, g_bytes_get_data(buffer->raw, NULL), size);
    }
    return true;
}

Spectrum *spectrum_new(const Asset *asset, const Layout *layout, GError **error)
{
    g_autoptr(Spectrum) spectrum = g_new0(Spectrum, 1);
    memset(&spectrum->memory, RUBBISH, sizeof spectrum->memory);
    if (!spectrum_load(asset, layout, &spectrum->memory, error))
        return NULL;
    spectrum->layout = *layout;
    Z80Bus *bus = &spectrum->bus;
    *bus = (Z80Bus){
        {spectrum->rom, spectrum->memory.banks[ZX_SCREEN_BANK], spectrum->memory.banks[ZX_CODE_BANK]},
        .out = write_port};
    for (int address = RENDERER_ADDRESS; address < layout->renderer_end; address += 256)
        bus->writable[address >> 8] = true;
    bus->writable[(STACK - 1) >> 8] = true;
    write_port(bus, PAGE_PORT, ZX_BASIC_ROM);
    if (!call(spectrum, layout->interface[ENTRY_INIT], 0, error))
        return NULL;
    spectrum->must_not_tear = spectrum->layout.double_buffer;
    write_port(bus, PAGE_PORT, spectrum->page);
    return g_steal_pointer(&spectrum);
}

int spectrum_show_frame(Spectrum *spectrum, int frame, GError **error)
{
    int drawing = call(spectrum, spectrum->layout.interface[ENTRY_DRAW], frame, error);
    int flipping = drawing ? call(spectrum, spectrum->layout.interface[ENTRY_FLIP], 0, error) : 0;
    if (!flipping)
        return 0;
    return spectrum->layout.double_buffer ? drawing + flipping : drawing;
}

static uint8_t *code_bank_at(Spectrum *spectrum, int address)
{
    return &spectrum->memory.banks[ZX_CODE_BANK][address % ZX_BANK_BYTES];
}

static void prepare(Spectrum *spectrum, const View *view, int ground)
{
    for (int at = 0; at < CAMERA_NUMBERS; at++)
        write_le(code_bank_at(spectrum, CAMERAS + 2 * at), 2, (uint32_t)view->at[at]);
    memset(spectrum->memory.banks[ZX_SCREEN_BANK], ground, ZX_BITMAP_BYTES);
}

int spectrum_show_view(Spectrum *spectrum, const View *view, GError **error)
{
    prepare(spectrum, view, RUBBISH);
    return spectrum_show_frame(spectrum, CAMERAS, error);
}

// Rows of the front and the middle become empty. The back has no empty rows, so its rows become a pattern
// that draws nothing.
void spectrum_isolate_layer(Spectrum *spectrum, int layer)
{
    // NOP; INC SP; INC SP; JP STEP_ONE_CELL
    static const uint8_t skip[] = {0x00, 0x33, 0x33, 0xc3, STEP_ONE_CELL & 255, STEP_ONE_CELL >> 8};
    memcpy(code_bank_at(spectrum, SKIP_PATTERN), skip, sizeof skip);
    for (int other = 0; other < LAYERS; other++) {
        size_t rows = (size_t)spectrum->layout.axes[2 * other + 1].most / 8 + ZX_ROWS;
        for (int shift = 0; shift < PHASES && other != layer; shift++) {
            uint8_t *map = code_bank_at(spectrum, spectrum->layout.maps[other][shift]);
            memset(map, other == BACK ? OPAQUE_PATTERN : 0, rows);
            memset(map + ZX_PAGE_BYTES, SKIP_PATTERN & 255, rows);
            memset(map + 2 * ZX_PAGE_BYTES, SKIP_PATTERN >> 8, rows);
        }
    }
}

const uint8_t *spectrum_draw_over(Spectrum *spectrum, const View *view, int ground, GError **error)
{
    prepare(spectrum, view, ground);
    return call(spectrum, spectrum->layout.interface[ENTRY_DRAW], CAMERAS, error)
               ? spectrum->memory.banks[ZX_SCREEN_BANK]
               : NULL;
}

static int run_list(Spectrum *spectrum, const int *words, int count, GError **error)
{
    // LD SP,LIST; LD B,H; JP STEP_ONE_CELL, and then LD SP,STACK-2; RET
    static const uint8_t start[] = {0x31, LIST & 255,          LIST >> 8,         0x44,
                                    0xc3, STEP_ONE_CELL & 255, STEP_ONE_CELL >> 8};
    static const uint8_t end[] = {0x31, (STACK - 2) & 255, (STACK - 2) >> 8, 0xc9};
    memcpy(code_bank_at(spectrum, START_LIST), start, sizeof start);
    memcpy(code_bank_at(spectrum, END_LIST), end, sizeof end);
    for (int at = 0; at <= count; at++)
        write_le(code_bank_at(spectrum, LIST + 2 * at), 2, (uint32_t)(at < count ? words[at] : END_LIST));
    return call(spectrum, START_LIST, SCREEN_PAGE << 8, error);
}

int spectrum_time_words(Spectrum *spectrum, int shift, const int *words, int count, GError **error)
{
    write_port(&spectrum->bus, PAGE_PORT,
               (spectrum->page & ~(ZX_BANKS - 1)) | spectrum->layout.shift_banks[shift]);
    int with = run_list(spectrum, words, count, error);
    int without = with ? run_list(spectrum, NULL, 0, error) : 0;
    return without ? with - without : 0;
}

int spectrum_peek(const Spectrum *spectrum, int bank, int address)
{
    int slot = (address & UINT16_MAX) / ZX_BANK_BYTES;
    return (slot == 3 ? spectrum->memory.banks[bank]
                      : spectrum->bus.slots[slot])[address & (ZX_BANK_BYTES - 1)];
}

const uint8_t *spectrum_screen(const Spectrum *spectrum)
{
    return spectrum->memory.banks[spectrum->page & ZX_SHOW_SHADOW ? ZX_SHADOW_BANK : ZX_SCREEN_BANK];
}

void screen_paint(const uint8_t *screen, int video_frame, Image *picture)
{
    picture->palette_size = 16;
    for (int colour = 0; colour < 16; colour++)
        picture->palette[colour] = zx_colour(colour);
    for (int y = 0; y < ZX_HEIGHT; y++) {
        for (int column = 0; column < ZX_COLUMNS; column++) {
            int attribute = screen[ZX_BITMAP_BYTES + y / 8 * ZX_COLUMNS + column];
            bool swapped = attribute & ZX_FLASH && video_frame / FLASH_FRAMES % 2;
            int pixels = screen[screen_line_offset(y) + column] ^ (swapped ? 255 : 0);
            for (int x = 0; x < 8; x++)
                picture->indices[y * ZX_WIDTH + 8 * column + x] =
                    (uint8_t)((attribute >> (pixels << x & 0x80 ? 0 : 3) & 7) | (attribute >> 3 & 8));
        }
    }
}

// The 128K's figures are from the comp.sys.sinclair FAQ's "128K ZX Spectrum Reference". A Pentagon has 320
// lines of 224 T-states, as in Fuse.
int machine_frame_tstates(ZxMachine machine)
{
    return machine == ZX_PENTAGON ? 71680 : 70908;
}

int machine_clock(ZxMachine machine)
{
    return machine == ZX_PENTAGON ? 3500000 : 3546900;
}
