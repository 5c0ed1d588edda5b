#include "tools/c64/split.h"

#include "lib/pack/sparkle.h"
#include "lib/text.h"

enum {
    COLOUR_RAM_END = 0xdc00,
    BACKGROUND_REGISTER = 0xd021
};

static const char *const extensions[PART_COUNT] = {"map", "scr", "col", "ccr", "bgc"};

static bool parse_address(const char *text, LoadAddresses *addresses, GError **error)
{
    g_auto(GStrv) words = g_strsplit(text, "=", 2);
    int part = 0;
    while (part < PART_COUNT && (!words[0] || g_ascii_strcasecmp(words[0], extensions[part]) != 0))
        part++;
    // A bare 2000 could be meant either way. It is also what a shell leaves of $22000.
    bool is_hexadecimal =
        part < PART_COUNT && words[1] && (words[1][0] == '$' || g_ascii_strncasecmp(words[1], "0x", 2) == 0);
    int address = NO_ADDRESS;
    if (!is_hexadecimal || !parse_number(words[1], FIRST_ADDRESS, LAST_ADDRESS, &address))
        return fail_usage(error,
                          "--load-address takes map, scr, col, ccr or bgc, =, and an address from 0x2 to "
                          "0xffff, as in map=0x2000,scr=0x400; not '%s'",
                          text);
    if (addresses->of[part] != NO_ADDRESS && addresses->of[part] != address)
        return fail_usage(error, "--load-address gives the .%s two addresses", extensions[part]);
    addresses->of[part] = address;
    return true;
}

bool addresses_parse(const char *list, LoadAddresses *addresses, GError **error)
{
    g_auto(GStrv) entries = g_strsplit(list, ",", -1);
    if (!*entries)
        return parse_address(list, addresses, error);
    for (char **entry = entries; *entry; entry++)
        if (!parse_address(*entry, addresses, error))
            return false;
    return addresses->of[PART_COLOUR] == NO_ADDRESS || addresses->of[PART_COLOUR_PAIRS] == NO_ADDRESS ||
           fail_usage(error, "--load-address takes col or ccr, not both: they hold the same colours");
}

bool addresses_are_given(const LoadAddresses *addresses)
{
    for (int part = 0; part < PART_COUNT; part++)
        if (addresses->of[part] != NO_ADDRESS)
            return true;
    return false;
}

LoadAddresses addresses_in_mode(LoadAddresses addresses, const BitmapMode *mode)
{
    if (!mode->has_colour_ram)
        addresses.of[PART_COLOUR] = addresses.of[PART_COLOUR_PAIRS] = NO_ADDRESS;
    if (!mode->has_background)
        addresses.of[PART_BACKGROUND] = NO_ADDRESS;
    return addresses;
}

bool part_is_for_io(BitmapPart part, int address)
{
    return part == PART_BACKGROUND ? address == BACKGROUND_REGISTER
                                   : part == PART_COLOUR && address >= COLOUR_RAM && address < COLOUR_RAM_END;
}

C64Layout part_layout(BitmapPart part, int cells)
{
    enum {
        NONE = C64_ABSENT
    };
    const C64Layout layouts[] = {
        [PART_BITMAP] = {0, NONE, NONE, NONE, NONE, 8 * cells},
        [PART_SCREEN] = {NONE, 0, NONE, NONE, NONE, cells},
        [PART_COLOUR] = {NONE, NONE, 0, NONE, NONE, cells},
        [PART_COLOUR_PAIRS] = {NONE, NONE, 0, NONE, NONE, (cells + 1) / 2, .pairs_colours = true},
        [PART_BACKGROUND] = {NONE, NONE, NONE, 0, NONE, 1},
    };
    return layouts[part];
}

typedef struct {
    const char *extension;
    unsigned first, last;
    bool is_io;
} Span;

static bool check_span(Span span, bool is_for_sparkle, GError **error)
{
    if (span.last > LAST_ADDRESS)
        return fail(error, "the .%s at $%04x has %u bytes, and would run past $ffff", span.extension,
                    span.first, span.last + 1 - span.first);
    if (span.is_io && span.last >= COLOUR_RAM_END)
        return fail(error, "the .%s at $%04x-$%04x would run past colour RAM into the CIA's registers",
                    span.extension, span.first, span.last);
    return !is_for_sparkle || span.first >= SPARKLE_END || span.last < SPARKLE_START ||
           fail(error, "the .%s at $%04x-$%04x would overwrite Sparkle, which is at $%04x-$%04x",
                span.extension, span.first, span.last, (unsigned)SPARKLE_START, (unsigned)SPARKLE_END - 1);
}

bool addresses_check(const LoadAddresses *addresses, int cells, bool is_for_sparkle, GError **error)
{
    Span spans[PART_COUNT];
    Span *end = spans;
    for (int part = 0; part < PART_COUNT; part++) {
        int address = addresses->of[part];
        if (address == NO_ADDRESS)
            continue;
        Span span = {extensions[part], (unsigned)address,
                     (unsigned)(address + part_layout((BitmapPart)part, cells).size - 1),
                     part_is_for_io((BitmapPart)part, address)};
        if (!check_span(span, is_for_sparkle, error))
            return false;
        for (const Span *other = spans; other < end; other++)
            if (other->is_io == span.is_io && other->first <= span.last && span.first <= other->last)
                return fail(error, "the .%s at $%04x-$%04x overlaps the .%s at $%04x-$%04x", other->extension,
                            other->first, other->last, span.extension, span.first, span.last);
        *end++ = span;
    }
    return true;
}
