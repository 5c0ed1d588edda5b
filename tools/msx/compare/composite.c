#include "tools/msx/compare/composite.h"

#include "tools/msx/compare/steering.h"

#include <string.h>

enum {
    NO_PEN = 0xff,
    SPRITE_PERIOD = 272 // a sprite that has left on one side comes back on the other
};

// The art, with each colour as the first palette entry that shows it.
typedef struct {
    const Level *level;
    uint8_t pens[INK_COUNT];
    const uint8_t *foreground; // on the background
    bool *is_clear;            // for each of its pixels
    uint8_t screen[SCREEN_WIDTH * TALL_SCREEN];
} Composite;

// The whole pixels by which a layer has moved, rounded down.
static int64_t layer_travel(int camera, int64_t factor)
{
    int64_t millionths = camera * factor;
    return millionths / MILLION - (millionths % MILLION < 0);
}

// Unless it is a landmark, the sprite's layer is a loop, of which the screen shows the first 256 columns.
// `corner` is the pixel of the foreground at the screen's.
static void draw_sprite(Composite *composite, const ParallaxSprite *sprite, Point camera, int corner)
{
    const Level *level = composite->level;
    int64_t top = sprite->place.y - layer_travel(camera.y, sprite->parallax_y);
    int64_t left = sprite->place.x - layer_travel(camera.x, sprite->parallax_x);
    if (sprite->is_landmark && (left < -SHAPE_SIDE || left >= SCREEN_WIDTH))
        return;
    left = left % SPRITE_PERIOD + SPRITE_PERIOD;
    for (int row = 0; row < SHAPE_SIDE; row++) {
        if (top + row < 0 || top + row >= level->lines)
            continue;
        int y = (int)top + row;
        const bool *is_clear = composite->is_clear + corner + y * level->area.width;
        for (unsigned bits = sprite->shape.rows[row]; bits; bits &= bits - 1) {
            unsigned x = (unsigned)(left + SHAPE_SIDE - 1 - lowest_bit(bits)) % SPRITE_PERIOD;
            if (x < SCREEN_WIDTH && is_clear[x])
                composite->screen[y * SCREEN_WIDTH + (int)x] = composite->pens[sprite->inks[row]];
        }
    }
}

static bool compare_screen(Composite *composite, const LevelPlayback *playback, int frame, GError **error)
{
    const Level *level = composite->level;
    Point camera = level->camera[frame];
    int corner = (camera.y - level->area.y) * level->area.width + camera.x - level->area.x;
    for (int line = 0; line < level->lines; line++)
        memcpy(composite->screen + line * SCREEN_WIDTH,
               composite->foreground + corner + line * level->area.width, SCREEN_WIDTH);
    for (int sprite = (int)level->sprites->len - 1; sprite >= 0; sprite--)
        draw_sprite(composite, level_sprite(level, sprite), camera, corner);
    if (memcmp(composite->screen, playback->screen, (size_t)level->lines * SCREEN_WIDTH) == 0)
        return true;
    int wrong = 0;
    int first = 0;
    for (int at = 0; at < level->lines * SCREEN_WIDTH; at++)
        if (composite->screen[at] != playback->screen[at] && wrong++ == 0)
            first = at;
    return fail(
        error,
        "frame %d differs from the level in %d pixels; the first is %d,%d of the screen, which shows %06x",
        frame, wrong, first % SCREEN_WIDTH, first / SCREEN_WIDTH,
        colour_rgb(ink_colour(playback->stored.inks[playback->screen[first]])));
}

// Of the 8 pixels from x,y of the area, returns a bit for each that the asset shows wrongly, and says whether
// SCREEN 4 could have shown them all.
static unsigned compare_row(Composite *composite, int x, int y, bool *is_possible)
{
    const Level *level = composite->level;
    const Ink *inks = level_pixels(level, x, y);
    int start = y * level->area.width + x;
    unsigned wrong = 0;
    unsigned pens = 0;
    for (int at = 0; at < CHARACTER_SIDE; at++) {
        composite->is_clear[start + at] = inks[at] == NO_INK;
        uint8_t pen = composite->pens[inks[at] == NO_INK ? level->background : inks[at]];
        wrong |= (unsigned)(pen != composite->foreground[start + at]) << at;
        pens |= 1U << MIN(pen, PALETTE_ENTRIES);
    }
    *is_possible = !wrong || (pens >> PALETTE_ENTRIES == 0 && count_bits(pens) <= 2);
    return wrong;
}

// A row that SCREEN 4 cannot show may be repainted, but the asset must own up to each such pixel. What was
// drawn there is lost, so a checksum stands for it.
static bool compare_foreground(Composite *composite, const LevelLayout *layout, int *repainted,
                               GError **error)
{
    const Level *level = composite->level;
    for (int y = 0; y < level->area.height; y++) {
        for (int x = 0; x < level->area.width; x += CHARACTER_SIDE) {
            bool is_possible;
            unsigned wrong = compare_row(composite, x, y, &is_possible);
            if (wrong && (is_possible || !layout->repainted_pixels))
                return fail(error, "the foreground differs from the level at %d,%d",
                            level->area.x + x + lowest_bit(wrong), level->area.y + y);
            *repainted += wrong ? count_bits(wrong) : 0;
        }
    }
    bool has_checksum = layout->repainted_pixels || layout->art_checksum != NO_CHECKSUM;
    return (*repainted == layout->repainted_pixels &&
            (!has_checksum || layout->art_checksum == level->checksum)) ||
           fail(error, "the foreground differs from the level in pixels that are repainted");
}

static bool compare_geometry(const StoredLevel *stored, const Level *level, GError **error)
{
    const LevelLayout *layout = &stored->layout;
    if (layout->silhouette != NO_SILHOUETTE)
        return fail(error, "its foreground is a silhouette, and would now keep its colours");
    if (stored->frames != level->frames || stored->lines != level->lines)
        return fail(error, "the asset has %d frames of %d lines, and the level has %d of %d", stored->frames,
                    stored->lines, level->frames, level->lines);
    if (stored->split != level->split)
        return fail(error, "the split differs from the level's: it is at line %d, not %d", stored->split,
                    level->split);
    if (stored->inks[stored->backdrop] != level->background)
        return fail(error, "the backdrop differs from the map's background colour");
    for (int frame = 0; frame < level->frames; frame++) {
        Point camera = {layout->map_x + stored_camera(stored, frame, 0),
                        layout->map_y + stored_camera(stored, frame, 1)};
        if (camera.x != level->camera[frame].x || camera.y != level->camera[frame].y)
            return fail(error, "frame %d differs from the level: its camera is at %d,%d, not %d,%d", frame,
                        camera.x, camera.y, level->camera[frame].x, level->camera[frame].y);
    }
    Rect area = {layout->map_x, layout->map_y, layout->map_columns * CHARACTER_SIDE,
                 layout->map_rows * CHARACTER_SIDE};
    return memcmp(&area, &level->area, sizeof area) == 0 ||
           damaged(error, "its map is not the part that the camera sees");
}

static bool holds_shapes(const uint8_t *pat, const SpriteShape *shapes, int count)
{
    for (int slot = 0; slot < count; slot++, pat += PATTERN_BYTES)
        for (int row = 0; row < SHAPE_SIDE; row++)
            if (shapes[slot].rows[row] != (pat[row] << 8 | pat[SHAPE_SIDE + row]))
                return false;
    return true;
}

// Before frame 0. From then on the model refuses uploads to these slots.
static bool compare_gameplay(const ParallaxPlayer *player, const Gameplay *gameplay, GError **error)
{
    const StoredLevel *stored = player->stored;
    if (gameplay->phases != stored->gameplay_phases)
        return fail(error, "the asset has %d phases of gameplay patterns, and --gameplay has %d",
                    stored->gameplay_phases, gameplay->phases);
    uint64_t games_slots = ((uint64_t)1 << stored->gameplay_patterns) - 1;
    for (int pat = stored->first_pat; pat < VRAM_BYTES / PAT_BYTES; pat++) {
        int phase = (pat - stored->first_pat) % gameplay->phases;
        const uint8_t *bytes = player->vram + pat * PAT_BYTES;
        if (!holds_shapes(bytes, gameplay->shapes[phase], gameplay->count) ||
            (gameplay->count && (player->written[pat] & games_slots) >> gameplay->count) ||
            memcmp(bytes, player->vram + (stored->first_pat + phase) * PAT_BYTES,
                   (size_t)stored->gameplay_patterns * PATTERN_BYTES) != 0)
            return fail(error, "PAT %d differs from phase %d of the gameplay patterns", pat, phase);
    }
    return true;
}

static bool check_phase(const ParallaxPlayer *player, int frame, GError **error)
{
    int first = player->stored->first_pat;
    int phases = player->stored->gameplay_phases;
    return ((player->upper_pat - first) % phases == frame % phases &&
            (player->lower_pat - first) % phases == frame % phases) ||
           fail(error, "frame %d shows a PAT that lacks phase %d of the gameplay patterns", frame,
                frame % phases);
}

static bool check_frame(void *composite, const LevelPlayback *playback, int frame, GError **error)
{
    return compare_screen(composite, playback, frame, error) && check_phase(&playback->player, frame, error);
}

static void add_costs(LevelCosts *costs, const ParallaxPlayer *player)
{
    int tstates = player->frame_tstates + SPLIT_TSTATES + player->upload_tstates;
    int scrolling = player_scroll_tstates(player);
    costs->frames++;
    costs->uploads += player->uploads;
    costs->tstates += tstates;
    costs->peak_uploads = MAX(costs->peak_uploads, player->uploads);
    costs->worst_tstates = MAX(costs->worst_tstates, tstates + scrolling);
    costs->worst_blank_tstates = MAX(costs->worst_blank_tstates, player->frame_tstates + scrolling);
}

// Fills in the composite's pen for each ink, and the model's for each entry. Entry 0 shows only as the
// backdrop.
static void choose_pens(const StoredLevel *stored, Composite *composite, uint8_t *pens)
{
    memset(composite->pens, NO_PEN, INK_COUNT);
    for (int entry = stored->backdrop ? 1 : 0; entry < PALETTE_ENTRIES; entry++) {
        uint8_t *pen = &composite->pens[stored->inks[entry]];
        pens[entry] = *pen = (uint8_t)MIN(*pen, entry);
    }
}

bool compare_level(const StoredLevel *stored, const Level *level, const Gameplay *gameplay, LevelCosts *costs,
                   GError **error)
{
    if (!compare_geometry(stored, level, error))
        return false;
    g_autofree Composite *composite = g_new(Composite, 1);
    uint8_t pens[PALETTE_ENTRIES] = {0};
    choose_pens(stored, composite, pens);
    g_autoptr(LevelPlayback) playback = playback_new(stored, pens, error);
    if (!playback)
        return false;
    g_autofree bool *is_clear = g_new(bool, (size_t)level->area.width *(size_t)level->area.height);
    composite->level = level;
    composite->is_clear = is_clear;
    composite->foreground = playback->foreground; // the next step proves it
    if (!compare_foreground(composite, &stored->layout, &costs->repainted_pixels, error) ||
        !compare_gameplay(&playback->player, gameplay, error))
        return false;
    for (int frame = 0; frame < level->frames; frame++) {
        if (!playback_step(playback, error) || !check_frame(composite, playback, frame, error))
            return false;
        add_costs(costs, &playback->player);
    }
    if (stored->is_reversible && !compare_steering(playback, check_frame, composite, costs, error))
        return false;
    return costs->peak_uploads <= stored->layout.peak_uploads ||
           damaged(error, "its peak_uploads is %d, and the streams' peak is %d", stored->layout.peak_uploads,
                   costs->peak_uploads);
}
