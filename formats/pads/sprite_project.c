// The layouts are as BatchPad (github.com/laamella-gad/batchpad) has them from SpritePad's manuals.
#include "formats/pads/sprite_project.h"

#include "formats/c64_bitmap.h"
#include "formats/cursor.h"
#include "formats/pads/pads.h"

enum {
    NEWEST_VERSION = 5,
    COLOUR_BYTES = 3,
    MOST_OLD_SPRITES = 256,
    // Flags of the file
    HAS_TILES = 1,
    HAS_SPRITE_ANIMATIONS = 2,
    HAS_TILE_ANIMATIONS = 4,
    // Of an animation, up to version 3
    IS_IN_USE = 0x80
};

// A version follows the letters, where text would go on.
bool is_spritepad_file(GBytes *file)
{
    const uint8_t *version = g_bytes_get_region(file, 1, 3, 1);
    return bytes_start_with(file, "SPD") && version && *version < ' ';
}

// Three colours and then whole sprites. That version cannot expand a sprite, so only those that were ripped
// from a game have the bits for it.
bool may_be_old_spritepad_file(GBytes *file)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    size_t count = size / PAD_SPRITE_BYTES;
    if (size % PAD_SPRITE_BYTES != COLOUR_BYTES || count > MOST_OLD_SPRITES ||
        (bytes[0] | bytes[1] | bytes[2]) >= C64_COLOURS)
        return false;
    size_t strays = 0;
    for (size_t at = COLOUR_BYTES + PAD_SPRITE_BYTES - 1; at < size; at += PAD_SPRITE_BYTES)
        strays += (bytes[at] & (EXPANDS_X | EXPANDS_Y)) != 0;
    return 2 * strays < count;
}

// From version 2 on. A count means nothing unless its flag is set.
static void read_counts(ByteCursor *file, SpriteProject *project)
{
    int flags = take_byte(file);
    project->sprites.count = take_word(file);
    int tiles = take_word(file);
    int sprite_animations = project->version == 2 ? take_word(file) : take_byte(file) + 1;
    int tile_animations = project->version == 2 ? 0 : take_byte(file) + 1;
    project->tiles.count = flags & HAS_TILES ? tiles : 0;
    project->sprites.animation_count = flags & HAS_SPRITE_ANIMATIONS ? sprite_animations : 0;
    project->tiles.animation_count = flags & HAS_TILE_ANIMATIONS ? tile_animations : 0;
    project->tile_size.width = take_byte(file);
    project->tile_size.height = take_byte(file);
}

static void read_header(ByteCursor *file, SpriteProject *project)
{
    if (project->version == 0) {
        project->sprites.count = (int)(file->size / PAD_SPRITE_BYTES);
    } else if (project->version == 1) {
        project->sprites.count = take_byte(file) + 1;
        project->sprites.animation_count = take_byte(file) + 1;
    } else {
        read_counts(file, project);
    }
    project->colours = take_table(file, COLOUR_BYTES, 1);
    project->sprites.overlay_distance = project->version >= 4 ? (int16_t)take_word(file) : 1;
    project->tiles.overlay_distance = project->version >= 4 ? (int16_t)take_word(file) : 1;
}

static void read_tiles(ByteCursor *file, SpriteProject *project)
{
    int count = project->tiles.count;
    project->tile_cells = take_table(file, count, 2 * project->tile_size.width * project->tile_size.height);
    if (project->version >= 3) {
        project->tiles.attributes = take_table(file, count, 1);
        project->tiles.attribute_step = 1;
    }
    if (project->version >= 5) {
        take_table(file, count, 1); // tags
        skip_strings(file, count);  // names
    }
}

static int frame_bytes(const SpriteProject *project)
{
    return project->version == 1 ? 1 : 2;
}

static void read_animations(ByteCursor *file, int frame_size, SpriteSet *set)
{
    set->first_frames = take_table(file, set->animation_count, frame_size);
    set->last_frames = take_table(file, set->animation_count, frame_size);
    take_table(file, set->animation_count, 1); // timers
    set->animation_flags = take_table(file, set->animation_count, 1);
}

bool sprite_project_read(GBytes *file, SpriteProject *project, GError **error)
{
    ByteCursor rest = cursor_of(file);
    *project = (SpriteProject){0};
    if (is_spritepad_file(file)) {
        project->version = take(&rest, 4).bytes[3];
        if (project->version < 1 || project->version > NEWEST_VERSION)
            return fail(error, "the SpritePad file is of version %d, and only 1 to %d are read",
                        project->version, NEWEST_VERSION);
    }
    read_header(&rest, project);
    project->sprite_bytes = take_table(&rest, project->sprites.count, PAD_SPRITE_BYTES);
    read_tiles(&rest, project);
    read_animations(&rest, frame_bytes(project), &project->sprites);
    read_animations(&rest, frame_bytes(project), &project->tiles);
    if (rest.is_cut)
        return fail(error, "the SpritePad file is cut short");
    if (project->sprites.count == 0)
        return fail(error, "the SpritePad file has no sprites");
    project->sprites.attributes = project->sprite_bytes + PAD_SPRITE_BYTES - 1;
    project->sprites.attribute_step = PAD_SPRITE_BYTES;
    return true;
}

bool sprite_project_animation(const SpriteProject *project, const SpriteSet *set, int number,
                              Animation *animation)
{
    int size = frame_bytes(project);
    animation->first = (int)read_le(set->first_frames + number * size, size);
    animation->last = (int)read_le(set->last_frames + number * size, size);
    return project->version > 3 || set->animation_flags[number] & IS_IN_USE;
}
