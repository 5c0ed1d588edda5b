// Draws a CharPad project's map, characters or tiles.
#include "formats/pads/pads.h"

#include "formats/bytes.h"
#include "formats/pads/character_project.h"
#include "formats/pads/views.h"

enum {
    ECM_SHAPES = 64,
    MULTICOLOUR_BIT = 8 // of colour RAM
};

typedef enum {
    VIEW_MAP,
    VIEW_CHARACTERS,
    VIEW_TILES // last, as not every project has it
} View;

typedef struct {
    int character;
    int colour_ram, screen_low, screen_high;
} PadCell;

static PadCell coloured_cell(int character, const PadColours *table, int number)
{
    const uint8_t *bytes = table->bytes + number * table->entry.size;
    return (PadCell){character, bytes[table->entry.colour_ram] & 15, bytes[table->entry.screen_low] & 15,
                     bytes[table->entry.screen_high] & 15};
}

static int cells_a_tile(const CharacterProject *project)
{
    return project->tile_size.width * project->tile_size.height;
}

// A place counts the cells of all the tiles.
static int character_at(const CharacterProject *project, int place)
{
    return project->tile_cells ? (int)read_le(project->tile_cells + 2 * place, 2) : place;
}

static PadCell cell_at(const CharacterProject *project, int place)
{
    int character = character_at(project, place);
    const int numbers[] = {[PER_PROJECT] = 0,
                           [PER_TILE] = place / cells_a_tile(project),
                           [PER_CHARACTER] = character,
                           [PER_TILE_CELL] = place};
    return coloured_cell(character, &project->colours[project->colouring], numbers[project->colouring]);
}

static int tile_in_map(const CharacterProject *project, int at)
{
    return (int)read_le(project->map + at * project->map_entry_size, project->map_entry_size);
}

static bool check_tiles(const CharacterProject *project, GError **error)
{
    int cells = cells_a_tile(project);
    for (int tile = 0; tile < project->tile_count; tile++)
        for (int place = tile * cells; place < (tile + 1) * cells; place++)
            if (character_at(project, place) >= project->character_count)
                return fail(error,
                            "the CharPad file is damaged: tile %d has character %d, and the last is %d", tile,
                            character_at(project, place), project->character_count - 1);
    return true;
}

// Fills in the colours of the four bit pairs, and says whether the cell is multicolour.
static bool colour_pairs(const CharacterProject *project, PadCell cell, int colours[4])
{
    const uint8_t *registers = project->registers;
    const int own[][4] = {
        [PAD_HIRES] = {registers[0], 0, 0, cell.colour_ram},
        [PAD_MULTICOLOUR] = {registers[0], registers[1], registers[2], cell.colour_ram & ~MULTICOLOUR_BIT},
        [PAD_ECM] = {registers[cell.character / ECM_SHAPES % 4], 0, 0, cell.colour_ram},
        [PAD_HIRES_BITMAP] = {cell.screen_low, 0, 0, cell.screen_high},
        [PAD_MULTICOLOUR_BITMAP] = {registers[0], cell.screen_high, cell.screen_low, cell.colour_ram}};
    memcpy(colours, own[project->mode], sizeof *own);
    return project->mode == PAD_MULTICOLOUR_BITMAP ||
           (project->mode == PAD_MULTICOLOUR && cell.colour_ram & MULTICOLOUR_BIT);
}

// In ECM the editor keeps the shapes in the first 64 characters, whatever the others hold.
static void draw_cell(const CharacterProject *project, PadCell cell, Image *picture, int column, int row)
{
    int colours[4];
    bool is_multicolour = colour_pairs(project, cell, colours);
    int shape = project->mode == PAD_ECM ? cell.character % ECM_SHAPES : cell.character;
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            picture->indices[(8 * row + y) * picture->width + 8 * column + x] =
                colours[bit_pair_at(project->characters + 8 * shape + y, x, is_multicolour)] & 15;
}

// x and y count tiles.
static void draw_tile(const CharacterProject *project, int tile, Image *picture, int x, int y)
{
    Size size = project->tile_size;
    for (int at = 0; at < cells_a_tile(project); at++)
        draw_cell(project, cell_at(project, tile * cells_a_tile(project) + at), picture,
                  x * size.width + at % size.width, y * size.height + at / size.width);
}

static Image *picture_for_tiles(const CharacterProject *project, Size tiles, GError **error)
{
    return c64_picture_new(8LL * tiles.width * project->tile_size.width,
                           8LL * tiles.height * project->tile_size.height, c64_usual_palette, error);
}

static Image *draw_map(const Host *host, const CharacterProject *project, GError **error)
{
    Size size = project->map_size;
    if (!size.width || !size.height)
        return fail_null(error, "the project has no map; --layers characters reads its set");
    g_autoptr(Image) picture = picture_for_tiles(project, size, error);
    if (!picture)
        return NULL;
    bool is_blank = true;
    for (int at = 0; at < size.width * size.height; at++) {
        int tile = tile_in_map(project, at);
        if (tile >= project->tile_count)
            return fail_null(error,
                             "the CharPad file is damaged: its map has %s %d at %d,%d, and the last is %d",
                             project->has_tiles ? "tile" : "character", tile, at % size.width,
                             at / size.width, project->tile_count - 1);
        is_blank &= tile == 0;
        draw_tile(project, tile, picture, at % size.width, at / size.width);
    }
    if (is_blank && project->tile_count > 1)
        host_note(host, "nothing is drawn on its map; --layers characters reads its set%s",
                  project->has_tiles ? ", and --layers tiles its tiles" : "");
    return g_steal_pointer(&picture);
}

// In one column, so that the cells of each tile follow one another.
static Image *draw_tiles(const CharacterProject *project, GError **error)
{
    Image *picture = picture_for_tiles(project, (Size){1, project->tile_count}, error);
    for (int tile = 0; picture && tile < project->tile_count; tile++)
        draw_tile(project, tile, picture, 0, tile);
    return picture;
}

// In one column too. Where the tiles have the colours, a character takes those of its first use.
static Image *draw_characters(const CharacterProject *project, GError **error)
{
    int count =
        project->mode == PAD_ECM ? MIN(project->character_count, ECM_SHAPES) : project->character_count;
    Image *picture = c64_picture_new(8, 8LL * count, c64_usual_palette, error);
    if (!picture)
        return NULL;
    bool has_own = project->colouring == PER_CHARACTER;
    g_autofree PadCell *cells = g_new(PadCell, (size_t)project->character_count);
    for (int at = 0; at < count; at++)
        cells[at] =
            coloured_cell(at, &project->colours[has_own ? PER_CHARACTER : PER_PROJECT], has_own ? at : 0);
    for (int place = project->tile_count * cells_a_tile(project) - 1; place >= 0; place--)
        cells[character_at(project, place)] = cell_at(project, place);
    for (int at = 0; at < count; at++)
        draw_cell(project, cells[at], picture, 0, at);
    return picture;
}

// A picture does not say which register holds which colour.
static void tell_registers(const Host *host, const CharacterProject *project)
{
    static const struct {
        const char *name;
        int registers;
    } modes[] = {[PAD_HIRES] = {"hires", 1}, [PAD_MULTICOLOUR] = {"mixed", 3}, [PAD_ECM] = {"ecm", 4}};
    if (project->mode > PAD_ECM)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (int at = 0; at < modes[project->mode].registers; at++)
        g_string_append_printf(list, "%s%d", at ? "," : "", project->registers[at] & 15);
    host_detail(host, "beam-c64 characters keeps its registers with --mode %s --colours %s",
                modes[project->mode].name, list->str);
}

Film *charpad_file_read(const Host *host, GBytes *file, const LayerChoice *layers, GError **error)
{
    static const char *const names[] = {"map", "characters", "tiles"};
    CharacterProject project;
    if (!character_project_read(file, &project, error) || !check_tiles(&project, error))
        return NULL;
    int view = view_choose(layers, names, VIEW_TILES + project.has_tiles, error);
    if (view < 0)
        return NULL;
    Image *picture = view == VIEW_MAP     ? draw_map(host, &project, error)
                     : view == VIEW_TILES ? draw_tiles(&project, error)
                                          : draw_characters(&project, error);
    if (!picture)
        return NULL;
    image_apply_palette(picture, NULL);
    tell_registers(host, &project);
    return film_of(picture);
}
