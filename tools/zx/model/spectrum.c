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
    CAMERAS = 0xbe00,
    MOST_TSTATES = 3000000, // three times what three layers of masked data tiles take
    FLASH_FRAMES = 16,
    RUBBISH = 0xa7
};

struct Spectrum {
    Z80Bus bus; // first, so that a pointer to it is one to the Spectrum
    ZxMemory memory;
    uint8_t rom[ZX_BANK_BYTES];
    int page;
    int draw, flip;
    bool has_two_screens;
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
    memset(bus->writable + TOP_PAGE, spectrum->has_two_screens && bank == ZX_SHADOW_BANK && !shows_shadow,
           SCREEN_PAGES);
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

bool spectrum_load(const Asset *asset, ZxMemory *memory, GError **error)
{
    for (guint at = 0; at < asset->buffers->len; at++) {
        const Buffer *buffer = asset_buffer(asset, at);
        size_t size = g_bytes_get_size(buffer->raw);
        int bank =
            strlen(buffer->name) == 5 && g_str_has_prefix(buffer->name, "bank") ? buffer->name[4] - '0' : -1;
        int64_t offset = (int64_t)layout_get(asset, -1, "%s_address", buffer->name) - zx_bank_address(bank);
        if (bank < 0 || bank >= ZX_BANKS || size == 0 || offset < 0 || offset + (int64_t)size > ZX_BANK_BYTES)
            return fail(error, "the asset is damaged: its buffer %u does not lie within a bank", at + 1);
        memcpy(memory->banks[bank] + offset, g_bytes_get_data(buffer->raw, NULL), size);
    }
    return true;
}

Spectrum *spectrum_new(const Asset *asset, GError **error)
{
    g_autoptr(Spectrum) spectrum = g_new0(Spectrum, 1);
    memset(&spectrum->memory, RUBBISH, sizeof spectrum->memory);
    if (!spectrum_load(asset, &spectrum->memory, error))
        return NULL;
    int end = asset_constant(asset, "renderer_end", 0);
    if (end <= RENDERER_ADDRESS || end > DEMO_ADDRESS)
        return fail_null(error, "the asset is damaged: the renderer does not lie within bank 2");
    Z80Bus *bus = &spectrum->bus;
    *bus = (Z80Bus){
        {spectrum->rom, spectrum->memory.banks[ZX_SCREEN_BANK], spectrum->memory.banks[ZX_CODE_BANK]},
        .out = write_port};
    for (int address = RENDERER_ADDRESS; address < end; address += 256)
        bus->writable[address >> 8] = true;
    bus->writable[(STACK - 1) >> 8] = true;
    spectrum->draw = asset_constant(asset, "draw_address", 0);
    spectrum->flip = asset_constant(asset, "flip_address", 0);
    spectrum->has_two_screens = asset_constant(asset, "double_buffer", 0);
    write_port(bus, PAGE_PORT, ZX_BASIC_ROM);
    if (!call(spectrum, asset_constant(asset, "init_address", 0), 0, error))
        return NULL;
    spectrum->must_not_tear = spectrum->has_two_screens;
    write_port(bus, PAGE_PORT, spectrum->page);
    return g_steal_pointer(&spectrum);
}

int spectrum_show_frame(Spectrum *spectrum, int frame, GError **error)
{
    int drawing = call(spectrum, spectrum->draw, frame, error);
    int flipping = drawing ? call(spectrum, spectrum->flip, 0, error) : 0;
    if (!flipping)
        return 0;
    return spectrum->has_two_screens ? drawing + flipping : drawing;
}

int spectrum_show_view(Spectrum *spectrum, const View *view, GError **error)
{
    for (int at = 0; at < CAMERA_NUMBERS; at++)
        write_le(&spectrum->memory.banks[ZX_CODE_BANK][CAMERAS % ZX_BANK_BYTES + 2 * at], 2,
                 (uint32_t)view->at[at]);
    memset(spectrum->memory.banks[ZX_SCREEN_BANK], RUBBISH, ZX_BITMAP_BYTES);
    return spectrum_show_frame(spectrum, CAMERAS, error);
}

const uint8_t *spectrum_screen(const Spectrum *spectrum)
{
    return spectrum->memory.banks[spectrum->page & ZX_SHOW_SHADOW ? ZX_SHADOW_BANK : ZX_SCREEN_BANK];
}

// An attribute is FBPP PIII: flash, bright, paper and ink. A colour is green, red and blue.
void screen_paint(const uint8_t *screen, int video_frame, Image *picture)
{
    picture->palette_size = 16;
    for (unsigned colour = 0; colour < 16; colour++) {
        unsigned level = colour & 8 ? 0xff : 0xc0;
        picture->palette[colour] =
            colour_from_rgb(colour & 2 ? level : 0, colour & 4 ? level : 0, colour & 1 ? level : 0);
    }
    for (int y = 0; y < ZX_HEIGHT; y++) {
        for (int column = 0; column < ZX_COLUMNS; column++) {
            int attribute = screen[ZX_BITMAP_BYTES + y / 8 * ZX_COLUMNS + column];
            bool swapped = attribute & 0x80 && video_frame / FLASH_FRAMES % 2;
            int pixels = screen[screen_line_offset(y) + column] ^ (swapped ? 255 : 0);
            for (int x = 0; x < 8; x++)
                picture->indices[y * ZX_WIDTH + 8 * column + x] =
                    (uint8_t)((attribute >> (pixels << x & 0x80 ? 0 : 3) & 7) | (attribute >> 3 & 8));
        }
    }
}

int machine_frame_tstates(const Asset *asset)
{
    return asset_constant(asset, "machine", 0) == ZX_PENTAGON ? 71680 : 70908;
}

int machine_clock(const Asset *asset)
{
    return asset_constant(asset, "machine", 0) == ZX_PENTAGON ? 3500000 : 3546900;
}
