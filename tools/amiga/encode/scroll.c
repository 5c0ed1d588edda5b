#include "tools/amiga/encode/scroll.h"

#include "tools/amiga/encode/list.h"
#include "tools/amiga/encode/plan/bands.h"
#include "tools/amiga/format.h"

// About what the player's processor spends, in colour clocks. Most of a fill's set-up overlaps the fill
// before.
enum {
    FILL_START_CLOCKS = 45,
    COPY_START_CLOCKS = 85,
    FETCH_START_CLOCKS = 400,
    FETCH_LINE_CLOCKS = 12,
    NEW_PAIR_CLOCKS = 200,
    NEW_STEP_CLOCKS = 600
};

// One blit, a word wide.
typedef struct {
    Group group;
    int offset, stride, lines;
    uint16_t kept, values[PAIRS]; // of a fill: the bits that stay, and the new ones for each pair
    int column, source;           // of a copy: the column on screen, and the offset in its buffer
    int frame;
} Patch;

typedef struct {
    const SpriteLayer *layer;
    const Columns *columns;
    const Pattern *pattern;
    int first_line;
    GByteArray *list, *slots;
    GArray *patches;
} ListBuilder;

// On the first line a sprite may be moved before DMA has started it, so SPRxPOS must still name that line.
static uint16_t vstart(const ListBuilder *builder)
{
    return (uint16_t)(builder->first_line << 8);
}

static void add_fill(ListBuilder *builder, Patch fill)
{
    if (memcmp(fill.values, fill.values + 1, (PAIRS - 1) * sizeof *fill.values) != 0)
        g_array_append_val(builder->patches, fill);
}

static void add_patches(ListBuilder *builder, const Band *band, const CopperLine timed[PAIRS])
{
    const Pattern *pattern = builder->pattern;
    int before = list_colour_write_bytes(pattern->setup, builder->first_line + band->top);
    for (int at = 0; at < band->line.count; at++) {
        const CopperOp *op = &band->line.ops[at];
        bool is_wait = op->target == WAIT_OP;
        Patch patch = {FILLS, (int)builder->list->len + before + 4 * at + (is_wait ? 0 : 2),
                       before + 4 * band->line.count, band->lines, is_wait ? 0xff00 : 0};
        if (op_writes(op, SPR0DATA) || op_writes(op, SPR0DATB)) {
            patch.group = LIST_COPIES;
            patch.column = op->column;
            patch.source = CONTROL_BYTES + SPRITE_LINE_BYTES * band->top + (op_writes(op, SPR0DATB) ? 2 : 0);
            g_array_append_val(builder->patches, patch);
        } else if (is_wait || (op_writes(op, SPR0POS) && op->column != FROZEN)) {
            for (int pair = 0; pair < PAIRS; pair++)
                patch.values[pair] =
                    is_wait ? op_first_word(&timed[pair].ops[at], &pattern->timing, 0)
                            : pattern_value(op, pattern_x(pattern, op->column) + pair_shift(pair).least, 0,
                                            NULL) |
                                  vstart(builder);
            add_fill(builder, patch);
        }
    }
}

// What ends line 255 depends on when its writes end, so it may have to be patched too.
static void end_line_255(ListBuilder *builder, const CopperLine timed[PAIRS])
{
    Patch patch = {FILLS, (int)builder->list->len, 4, 1};
    bool is_needed = false;
    for (int pair = 0; pair < PAIRS; pair++) {
        uint16_t ending = line_255_ending(&timed[pair], &builder->pattern->timing);
        patch.values[pair] = ending ? ending : NO_REGISTER;
        is_needed |= ending != 0;
    }
    if (is_needed) {
        list_add(builder->list, patch.values[0], WAIT_MASK);
        add_fill(builder, patch);
    }
}

static void add_band(ListBuilder *builder, const Band *band)
{
    const Pattern *pattern = builder->pattern;
    CopperLine timed[PAIRS];
    for (int pair = 0; pair < PAIRS; pair++) {
        timed[pair] = band->line;
        if (!band->is_frozen)
            pattern_retime(pattern, &timed[pair], pair);
    }
    add_patches(builder, band, timed);
    CopperLine *line = &timed[0];
    for (int y = band->top; y < band->top + band->lines; y++) {
        for (CopperOp *op = line->ops; op < line->ops + line->count; op++)
            op->value = op->column == FROZEN
                            ? op->value | vstart(builder)
                            : pattern_value(op, 0, 0, builder->layer->colours[builder->columns->top + y]);
        list_add_colour_writes(builder->list, builder->slots, pattern->setup, &pattern->timing,
                               builder->first_line + y);
        list_add_line(builder->list, line, &pattern->timing, builder->first_line + y);
    }
    if (builder->first_line + band->top + band->lines == 256)
        end_line_255(builder, timed);
}

// Returns whether the Copper leaves the list after line 255.
static bool build_list(ListBuilder *builder)
{
    const Timing *timing = &builder->pattern->timing;
    if (builder->first_line > 255)
        list_add(builder->list, line_255_ending(&(CopperLine){0}, timing), WAIT_MASK);
    g_autoptr(GArray) bands = bands_plan(builder->layer, builder->columns, builder->pattern);
    for (guint at = 0; at < bands->len; at++)
        add_band(builder, &g_array_index(bands, Band, at));

    CopperLine closing;
    int bottom = builder->first_line + builder->columns->lines;
    pattern_closing_line(builder->pattern, &closing);
    list_add_line(builder->list, &closing, timing, bottom);
    if (closing.count && bottom == 255)
        list_add(builder->list, line_255_ending(&closing, timing), WAIT_MASK);
    list_add_end(builder->list);
    return bottom + (closing.count > 0) > 255;
}

// A channel shows its column straight from the ring, but under the article's layout from a copy in the bank's
// area. One that DMA does not feed has only control words there. Returns the area's size.
static int add_channels(ListBuilder *builder, GByteArray *schedule)
{
    const Pattern *pattern = builder->pattern;
    int lines = builder->columns->lines;
    int area = 0;
    for (int channel = 0; channel < CHANNELS; channel++) {
        int column = MAX(pattern->first_column[channel], 0);
        bool has_dma = pattern->first_column[channel] >= 0 && channel < pattern->setup->dma_channels;
        bool is_copied = has_dma && pattern->setup->channel_layout == LAYOUT_ARTICLE;
        int x = pattern_x(pattern, column) + pair_shift(0).least;
        append_be(schedule, 2, (uint32_t)column);
        append_be(schedule, 4,
                  sprite_control_words(x, has_dma ? builder->first_line : 0, has_dma ? lines : 0));
        append_be(schedule, 2, has_dma && !is_copied ? IN_RING : (uint32_t)area);
        for (int word = CONTROL_BYTES; is_copied && word < CONTROL_BYTES + SPRITE_LINE_BYTES; word += 2) {
            Patch copy = {SPRITE_COPIES, area + word,      SPRITE_LINE_BYTES,
                          lines,         .column = column, .source = word};
            g_array_append_val(builder->patches, copy);
        }
        area += is_copied ? 2 * CONTROL_BYTES + SPRITE_LINE_BYTES * lines : has_dma ? 0 : CONTROL_BYTES;
    }
    return area;
}

static int by_group_then_longest(const void *left, const void *right)
{
    const Patch *a = left;
    const Patch *b = right;
    return a->group != b->group ? (int)a->group - (int)b->group : b->lines - a->lines;
}

// Gives each of a group's patches to the frame that has least to do. Loads are in colour clocks.
static void share_group(GArray *patches, Group group, int *loads, int period)
{
    for (guint at = 0; at < patches->len; at++) {
        Patch *patch = &g_array_index(patches, Patch, at);
        if (patch->group != group)
            continue;
        for (int frame = 1; frame < period; frame++)
            patch->frame = loads[frame] < loads[patch->frame] ? frame : patch->frame;
        loads[patch->frame] +=
            BLIT_WORD_CYCLES * patch->lines + (group == FILLS ? FILL_START_CLOCKS : COPY_START_CLOCKS);
    }
}

// Fills are done in every period and copies only in some, so the fills are evened out first. A column is
// fetched in a period's first frame: with a spare buffer, in a period that has no copies.
static void share_among_frames(GArray *patches, int period, int lines, bool has_spare)
{
    int fetch = FETCH_START_CLOCKS + FETCH_LINE_CLOCKS * lines;
    int loads[MAX_PERIOD] = {NEW_PAIR_CLOCKS + fetch};
    g_array_sort(patches, by_group_then_longest);
    share_group(patches, FILLS, loads, period);
    loads[0] -= has_spare ? fetch : 0;
    loads[period - 1] += NEW_STEP_CLOCKS;
    share_group(patches, LIST_COPIES, loads, period);
    share_group(patches, SPRITE_COPIES, loads, period);
}

// A spare buffer lets the player fetch a column early, when it has little else to do. A slow layer has one
// only if its bands have saved that much memory, so that no picture needs more than a dense one.
static bool has_spare_buffer(const ListBuilder *builder, int buffer_bytes)
{
    const Pattern *pattern = builder->pattern;
    const ScreenSetup *setup = pattern->setup;
    int last = pattern->channel[pattern->columns - 1];
    bool blitter_reads_last = setup->channel_layout == LAYOUT_ARTICLE || last >= setup->dma_channels ||
                              pattern->first_column[last] < pattern->columns - 1;
    CopperLine dense;
    pattern_line(pattern, NEED_SPRITES, &dense);
    int saved = LIST_LINES + 4 * dense.count * builder->layer->height - (int)builder->list->len;
    return blitter_reads_last || setup->period <= 2 || 2 * saved >= buffer_bytes;
}

static void add_group(GByteArray *schedule, const GArray *patches, int frame, Group group)
{
    guint count_at = schedule->len;
    uint32_t count = 0;
    append_be(schedule, 2, 0);
    for (guint at = 0; at < patches->len; at++) {
        const Patch *patch = &g_array_index(patches, Patch, at);
        if (patch->frame != frame || patch->group != group)
            continue;
        write_be(schedule->data + count_at, 2, ++count);
        append_be(schedule, 4, (uint32_t)patch->offset);
        append_be(schedule, 2, (uint32_t)patch->stride - 2);     // BLTDMOD
        append_be(schedule, 2, (uint32_t)patch->lines << 6 | 1); // BLTSIZE
        append_be(schedule, 2, group == FILLS ? patch->kept : (uint32_t)patch->column);
        for (int word = 0; word < (group == FILLS ? PAIRS : 1); word++)
            append_be(schedule, 2, group == FILLS ? patch->values[word] : (uint32_t)patch->source);
    }
}

bool scroll_add_buffers(Asset *asset, AmigaLayout *layout, const SpriteLayer *layer, const Columns *columns,
                        const Pattern *pattern, GError **error)
{
    const ScreenSetup *setup = pattern->setup;
    g_autoptr(GArray) patches = g_array_new(FALSE, FALSE, sizeof(Patch));
    GByteArray *list = list_new(layer->colours[columns->top]);
    g_autoptr(GByteArray) slots = g_byte_array_new();
    ListBuilder builder = {layer, columns, pattern, setup->layer.y + columns->top, list, slots, patches};
    layout->passes_line_255 = build_list(&builder);

    GByteArray *schedule = g_byte_array_new();
    int banks = setup->channel_layout == LAYOUT_ARTICLE ? 2 : 1;
    // The picture's first pixel is the second of its pair if the window's x is even.
    int lead = setup->layer.x - (pattern->left + pair_shift(0).most);
    int buffer_bytes = 2 * CONTROL_BYTES + SPRITE_LINE_BYTES * columns->lines;
    bool has_spare = has_spare_buffer(&builder, buffer_bytes);
    int buffers = pattern->columns + has_spare;
    const int header[] = {columns->lines, pattern->columns, columns->count, setup->period, banks,
                          lead,           buffers};
    append_be(schedule, 4, list->len);
    append_be(schedule, 4, 0);
    for (size_t at = 0; at < G_N_ELEMENTS(header); at++)
        append_be(schedule, 2, (uint32_t)header[at]);
    int area = add_channels(&builder, schedule);
    write_be(schedule->data + SCHEDULE_AREA_BYTES, 4, (uint32_t)area);
    share_among_frames(patches, setup->period, columns->lines, has_spare);
    for (int frame = 0; frame < setup->period; frame++)
        for (Group group = 0; group < GROUPS; group++)
            add_group(schedule, patches, frame, group);

    layout->list_bytes = (int)list->len;
    layout->chip_ram_bytes = banks * (2 * (int)list->len + area) + buffers * buffer_bytes;
    layout->columns = columns->count;
    g_autoptr(GBytes) list_bytes = g_byte_array_free_to_bytes(list);
    g_autoptr(GBytes) schedule_bytes = g_byte_array_free_to_bytes(schedule);
    return asset_add_raw(asset, "chip", list_bytes, error) &&
           asset_add_raw(asset, "schedule", schedule_bytes, error) && list_add_slots(asset, slots, error);
}
