#include "tools/c64/read/palettes.h"

#include "formats/palette_file.h"
#include "lib/paths.h"
#include "lib/text.h"

#include <string.h>

static const char *const aliases[][2] = {{"colodore", "Pixcen Colodore"}, {"pepto", "VICE 3.6 Pepto PAL"}};

static const KnownPalette *find_known(const char *name)
{
    for (size_t at = 0; at < G_N_ELEMENTS(aliases); at++)
        name = names_match(name, aliases[at][0]) ? aliases[at][1] : name;
    for (const KnownPalette *known = known_palettes; known->name; known++)
        if (names_match(name, known->name))
            return known;
    return NULL;
}

bool is_palette_file(const char *choice)
{
    g_autofree char *extension = path_extension(choice);
    return word_position(extension, PALETTE_EXTENSIONS, " ") >= 0;
}

bool palette_choice_check(const char *choice, GError **error)
{
    if (!choice || is_palette_file(choice) || names_match(choice, "indices") || find_known(choice))
        return true;
    return fail_usage(error,
                      "--palette takes a palette's file or a picture, indices, or a name that the palettes "
                      "command lists, not '%s'",
                      choice);
}

static bool read_palette_file(const Host *host, const char *path, PaletteChoice *palette, GError **error)
{
    g_autoptr(GBytes) file = host_read(host, path, error);
    if (!file)
        return false;
    Colour colours[MAX_PALETTE];
    int count = palette_file_read(file, colours, error);
    if (count == 0)
        return blame(error, path);
    if (count < C64_COLOURS)
        return fail(error, "%s: the palette has %d colours; it needs the C64's 16, in their order", path,
                    count);
    for (int colour = 0; colour < C64_COLOURS; colour++)
        palette->colours[colour] = colours[colour];
    return true;
}

bool palette_choose(const Host *host, const char *choice, PaletteChoice *palette, GError **error)
{
    palette->rule = !choice                          ? PALETTE_IDENTIFY
                    : names_match(choice, "indices") ? PALETTE_OWN_INDICES
                                                     : PALETTE_GIVEN;
    palette->is_from_file = choice && is_palette_file(choice);
    if (palette->is_from_file)
        return read_palette_file(host, choice, palette, error);
    memcpy(palette->colours, c64_usual_palette, sizeof palette->colours);
    if (palette->rule != PALETTE_GIVEN)
        return true;
    const KnownPalette *known = find_known(choice);
    if (!known)
        return palette_choice_check(choice, error);
    for (int colour = 0; colour < C64_COLOURS; colour++)
        palette->colours[colour] = OPAQUE | known->rgb[colour];
    return true;
}

void palettes_describe(GString *text)
{
    for (size_t at = 0; at < G_N_ELEMENTS(aliases); at++)
        g_string_append_printf(text, "%-30s the same as %s\n", aliases[at][0], aliases[at][1]);
    for (const KnownPalette *known = known_palettes; known->name; known++) {
        g_string_append_printf(text, "%-30s", known->name);
        for (int colour = 0; colour < C64_COLOURS; colour++)
            g_string_append_printf(text, " %06x", known->rgb[colour]);
        g_string_append_c(text, '\n');
    }
}
