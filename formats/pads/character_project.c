// The layouts are as BatchPad (github.com/laamella-gad/batchpad) has them from CharPad's manuals. That of the
// first version 8 is from c64lib's gradle-retro-assembler-plugin.
#include "formats/pads/character_project.h"

#include "formats/cursor.h"
#include "formats/pads/pads.h"

enum {
    OLDEST_VERSION = 4,
    NEWEST_VERSION = 9,
    VERSION_8_2 = 82, // the same as 8
    FIRST_MARKER = 0xb0da,
    GRID_BYTES = 5 // the editor's own grid, in version 9
};

static const ColourEntry one_colour = {1};

typedef struct {
    ByteCursor rest;
    int version;
    int mode, colouring; // not checked yet
    ColourEntry entry;   // of the tables for characters and tiles
    int blocks;
    bool lacks_marker;
} Reader;

// A version follows the letters, where text would go on.
bool is_charpad_file(GBytes *file)
{
    const uint8_t *version = g_bytes_get_region(file, 1, 3, 1);
    return bytes_start_with(file, "CTM") && version &&
           (*version < ' ' || (*version == VERSION_8_2 && bytes_are_binary(file)));
}

static PadColours take_colours(Reader *reader, int count, ColourEntry entry)
{
    return (PadColours){take_table(&reader->rest, count, entry.size), entry};
}

static Size take_size(Reader *reader, size_t bytes)
{
    int width = (int)take_number(&reader->rest, bytes);
    return (Size){width, (int)take_number(&reader->rest, bytes)};
}

static int cells_in_tiles(const CharacterProject *project)
{
    int64_t cells = (int64_t)project->tile_count * project->tile_size.width * project->tile_size.height;
    return (int)MIN(cells, INT_MAX); // no file has that many
}

static void take_map(Reader *reader, CharacterProject *project)
{
    project->map_entry_size = reader->version == 4 ? 1 : 2;
    project->map = take_table(&reader->rest, (int64_t)project->map_size.width * project->map_size.height,
                              project->map_entry_size);
}

// Up to version 7, a header begins with these.
static void read_old_colours(Reader *reader, CharacterProject *project)
{
    project->registers = take_table(&reader->rest, reader->version == 7 ? 4 : 3, 1);
    project->colours[PER_PROJECT] = take_colours(reader, 1, one_colour);
    reader->colouring = take_byte(&reader->rest);
}

// Versions 4 and 5 have all the sizes in their header. In an expanded set, each cell of each tile has the
// next character.
static void read_plain_file(Reader *reader, CharacterProject *project)
{
    ByteCursor *rest = &reader->rest;
    bool is_4 = reader->version == 4;
    read_old_colours(reader, project);
    int flags = take_byte(rest);
    reader->mode = is_4 ? flags : flags >> 2 & 1;
    project->has_tiles = is_4 || flags & 1;
    project->character_count = take_word(rest) + 1;
    project->tile_count = (is_4 ? take_byte(rest) : take_word(rest)) + 1;
    project->tile_size = take_size(reader, 1);
    project->map_size = take_size(reader, 2);
    bool is_expanded = is_4 ? take_byte(rest) : flags & 2;
    take(rest, is_4 ? 4 : 0); // reserved

    project->characters = take_table(rest, project->character_count, 8);
    project->colours[PER_CHARACTER] = take_colours(reader, project->character_count, one_colour);
    if (project->has_tiles && !is_expanded)
        project->tile_cells = take_table(rest, cells_in_tiles(project), 2);
    if (is_4)
        project->colours[PER_TILE_CELL] = take_colours(reader, cells_in_tiles(project), one_colour);
    if (project->has_tiles && reader->colouring == PER_TILE)
        project->colours[PER_TILE] = take_colours(reader, project->tile_count, one_colour);
    take_map(reader, project);
}

static void read_header_6_or_7(Reader *reader, CharacterProject *project)
{
    read_old_colours(reader, project);
    int flags = take_byte(&reader->rest);
    reader->mode = reader->version == 6 ? flags & 1 : flags;
    project->has_tiles = reader->version == 6 ? flags & 2 : take_byte(&reader->rest) & 1;
}

static void read_header_8_or_9(Reader *reader, CharacterProject *project)
{
    static const ColourEntry all_colours = {3, 0, 1, 2};
    ByteCursor *rest = &reader->rest;
    reader->mode = take_byte(rest);
    reader->colouring = take_byte(rest);
    project->has_tiles = take_byte(rest) & 1;
    take(rest, reader->version == 9 ? GRID_BYTES : 0);
    project->registers = take_table(rest, 4, 1);

    // The first version 8 had a colour for each bit pair in every entry, which puts the marker a byte later.
    ByteCursor ahead = *rest;
    take(&ahead, 4);
    bool has_four = reader->version == 8 && take_word(&ahead) == FIRST_MARKER;
    if (has_four)
        reader->entry =
            reader->mode == PAD_HIRES_BITMAP ? (ColourEntry){4, 3, 3, 0} : (ColourEntry){4, 3, 2, 1};
    else if (reader->mode == PAD_HIRES_BITMAP)
        reader->entry = (ColourEntry){2, 0, 0, 1};
    else if (reader->mode == PAD_MULTICOLOUR_BITMAP)
        reader->entry = all_colours;
    project->colours[PER_PROJECT] = take_colours(reader, 1, has_four ? reader->entry : all_colours);
}

// The markers' second bytes count up.
static void begin_block(Reader *reader)
{
    int marker = take_word(&reader->rest);
    reader->lacks_marker |= !reader->rest.is_cut && marker != FIRST_MARKER + (reader->blocks++ << 8);
}

static void read_tile_blocks(Reader *reader, CharacterProject *project)
{
    begin_block(reader);
    project->tile_count = take_word(&reader->rest) + 1;
    project->tile_size = take_size(reader, 1);
    project->tile_cells = take_table(&reader->rest, cells_in_tiles(project), 2);
    if (reader->colouring == PER_TILE) {
        begin_block(reader);
        project->colours[PER_TILE] = take_colours(reader, project->tile_count, reader->entry);
    }
    begin_block(reader);
    take_table(&reader->rest, project->tile_count, 1); // tags
    begin_block(reader);
    skip_strings(&reader->rest, project->tile_count); // names
}

// From version 6 on.
static void read_file_of_blocks(Reader *reader, CharacterProject *project)
{
    (reader->version < 8 ? read_header_6_or_7 : read_header_8_or_9)(reader, project);
    begin_block(reader);
    project->character_count = take_word(&reader->rest) + 1;
    project->characters = take_table(&reader->rest, project->character_count, 8);
    begin_block(reader); // materials, which share their bytes with the colours up to version 7
    project->colours[PER_CHARACTER] = take_colours(reader, project->character_count, one_colour);
    if (reader->version >= 8 && reader->colouring == PER_CHARACTER) {
        begin_block(reader);
        project->colours[PER_CHARACTER] = take_colours(reader, project->character_count, reader->entry);
    }
    if (project->has_tiles)
        read_tile_blocks(reader, project);
    begin_block(reader);
    project->map_size = take_size(reader, 2);
    take_map(reader, project);
}

static bool check_reading(const Reader *reader, GError **error)
{
    int last_mode = reader->version >= 8   ? PAD_MULTICOLOUR_BITMAP
                    : reader->version == 7 ? PAD_ECM
                                           : PAD_MULTICOLOUR;
    if (reader->mode > last_mode)
        return fail(error, "the CharPad file is damaged: it has display mode %d", reader->mode);
    if (reader->colouring > PER_CHARACTER)
        return fail(error, "the CharPad file is damaged: it has colouring method %d", reader->colouring);
    if (reader->lacks_marker)
        return fail(error, "the CharPad file is damaged: a block is not where it should be");
    return !reader->rest.is_cut || fail(error, "the CharPad file is cut short");
}

bool character_project_read(GBytes *file, CharacterProject *project, GError **error)
{
    Reader reader = {cursor_of(file), .entry = one_colour};
    int version = take(&reader.rest, 4).bytes[3];
    reader.version = version == VERSION_8_2 ? 8 : version;
    if (reader.version < OLDEST_VERSION || reader.version > NEWEST_VERSION)
        return fail(error,
                    "the CharPad file is of version %d, and only %d to %d are read; save it as one of those",
                    version, OLDEST_VERSION, NEWEST_VERSION);
    *project = (CharacterProject){0};
    (reader.version < 6 ? read_plain_file : read_file_of_blocks)(&reader, project);
    if (!check_reading(&reader, error))
        return false;
    project->mode = (PadMode)reader.mode;
    project->colouring = (Colouring)reader.colouring;
    if (reader.version == 4 && project->colouring == PER_CHARACTER)
        project->colouring = PER_TILE_CELL;
    if (!project->has_tiles) {
        project->tile_count = project->character_count;
        project->tile_size = (Size){1, 1};
        project->colouring = project->colouring == PER_TILE ? PER_PROJECT : project->colouring;
    }
    return cells_in_tiles(project) > 0 || fail(error, "the CharPad file is damaged: its tiles have no cells");
}
