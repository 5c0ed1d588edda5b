// The picture moves in pairs of pixels: one list shows both pixels of a pair, as bit 0 of x is in the
// sprites' control words. While a list is shown, the blitter takes a period to patch the other for the next
// pair. Eight pairs make a step of 16 px, after which the columns move up by one and each list needs their
// words again. The screen follows the game a period behind, so each list is ready just in time.
#include "tools/amiga/model/scroller.h"

#include "formats/bytes.h"
#include "lib/bits.h"

enum {
    PAIRS_A_STEP = 8,
    POINTER_LINE = 19,
    NOWHERE = INT_MIN / 2
};

void chip_set_address(Amiga *amiga, uint32_t place, uint32_t address)
{
    chip_set_word(amiga, place, address >> 16);
    chip_set_word(amiga, place + 4, address);
}

static void write_jump(Amiga *amiga, uint32_t place, uint32_t address)
{
    chip_set_word(amiga, place, COP2LC);
    chip_set_word(amiga, place + 4, COP2LC + 2);
    chip_set_word(amiga, place + 8, COPJMP2);
    chip_set_address(amiga, place + 2, address);
}

void link_list(Amiga *amiga, uint32_t list, uint32_t list_bytes, uint32_t holes)
{
    uint32_t second_hole = holes + FIRST_HOLE_BYTES;
    chip_set_word(amiga, holes, POINTER_LINE << 8 | 1);
    chip_set_word(amiga, holes + 2, WAIT_MASK);
    write_jump(amiga, holes + 4, list);
    write_jump(amiga, list + LIST_EXIT, second_hole);
    write_jump(amiga, second_hole, list + LIST_COLOURS);
    write_jump(amiga, list + list_bytes - JUMP_BYTES, second_hole + JUMP_BYTES);
    amiga->metered_from = list + LIST_LINES;
    amiga->metered_to = list + list_bytes - JUMP_BYTES;
}

static int wrap(int value, int count)
{
    return (value % count + count) % count;
}

static int step_of(int pair)
{
    return divide_down(pair, PAIRS_A_STEP);
}

static void add_work(Scroller *scroller, WorkKind kind, int words)
{
    Work work = {kind, words};
    g_array_append_val(scroller->work, work);
}

// A bank is two lists and an area for sprites. The ring follows the banks.
static uint32_t bank_address(const Scroller *scroller, int bank)
{
    return scroller->address +
           (uint32_t)(bank * (2 * scroller->schedule.list_bytes + scroller->schedule.area_bytes));
}

static int list_of(const Scroller *scroller, int pair)
{
    return 2 * wrap(step_of(pair), scroller->schedule.banks) + wrap(pair, 2);
}

uint32_t scroller_list_address(const Scroller *scroller, int list)
{
    return bank_address(scroller, list / 2) + (uint32_t)(list % 2 * scroller->schedule.list_bytes);
}

static uint32_t area_address(const Scroller *scroller, int list)
{
    return bank_address(scroller, list / 2) + 2 * (uint32_t)scroller->schedule.list_bytes;
}

// Columns here are counted from position 0, and do not wrap.
static uint32_t buffer_address(const Scroller *scroller, int column)
{
    return bank_address(scroller, scroller->schedule.banks) +
           (uint32_t)(wrap(column, scroller->schedule.buffers) * column_bytes(&scroller->schedule));
}

static void fetch_column(Scroller *scroller, int column)
{
    uint8_t *words = scroller->amiga->ram + buffer_address(scroller, column) + CONTROL_BYTES;
    add_work(scroller, scroller->schedule.map ? WORK_FETCH_TILES : WORK_FETCH_BUFFER,
             scroller->schedule.lines);
    column = wrap(column, scroller->schedule.world_columns);
    int rows = (scroller->schedule.lines + TILE_LINES - 1) / TILE_LINES;
    if (!scroller->schedule.map)
        memcpy(words, scroller->schedule.columns->pdata[column],
               SPRITE_LINE_BYTES * (size_t)scroller->schedule.lines);
    for (int row = 0; scroller->schedule.map && row < rows; row++)
        memcpy(words + TILE_BYTES * row,
               scroller->schedule.tiles +
                   TILE_BYTES * read_be(scroller->schedule.map + 2 * (column * rows + row), 2),
               SPRITE_LINE_BYTES * (size_t)MIN(scroller->schedule.lines - TILE_LINES * row, TILE_LINES));
}

static void blit(Scroller *scroller, Group group, const uint8_t *patch, uint32_t base)
{
    Amiga *amiga = scroller->amiga;
    uint32_t to = base + read_be(patch, 4);
    uint32_t stride = read_be(patch + 4, 2) + 2;
    uint32_t lines = read_be(patch + 6, 2) >> 6;
    if (group == FILLS) {
        uint32_t kept = read_be(patch + 8, 2);
        uint32_t value = read_be(patch + 10 + 2 * wrap(scroller->job.pair, PAIRS_A_STEP), 2);
        add_work(scroller, kept ? WORK_MASKED_FILL : WORK_FILL, (int)lines);
        for (uint32_t line = 0; line < lines; line++, to += stride)
            chip_set_word(amiga, to, (chip_word(amiga, to) & kept) | value);
    } else {
        uint32_t from = buffer_address(scroller, step_of(scroller->job.pair) + (int)read_be(patch + 8, 2)) +
                        read_be(patch + 10, 2);
        add_work(scroller, WORK_COPY, (int)lines);
        for (uint32_t line = 0; line < lines; line++, to += stride)
            chip_set_word(amiga, to, chip_word(amiga, from + SPRITE_LINE_BYTES * line));
    }
    scroller->blits++;
    scroller->blitted_words += (int)lines;
}

// One frame's share of the job.
static void patch(Scroller *scroller)
{
    PatchJob *job = &scroller->job;
    int list = list_of(scroller, job->pair);
    const uint8_t *next = job->next_patches;
    add_work(scroller, WORK_PATCHING, 0);
    for (Group group = 0; group < GROUPS; group++) {
        uint32_t count = read_be(next, 2);
        if (count && group != FILLS && job->is_due[group])
            add_work(scroller, WORK_COPYING, 0);
        for (next += 2; count > 0; count--, next += group == FILLS ? FILL_BYTES : COPY_BYTES)
            if (job->is_due[group])
                blit(scroller, group, next,
                     (group == SPRITE_COPIES ? area_address : scroller_list_address)(scroller, list));
    }
    job->next_patches = next;
    if (--job->frames_left == 0 && job->is_due[LIST_COPIES])
        add_work(scroller, WORK_POINTERS, 0);
}

static void start_job(Scroller *scroller, int pair)
{
    if (scroller->pairs[wrap(pair, 2)] == pair)
        return;
    int *step = &scroller->steps[list_of(scroller, pair)];
    scroller->job = (PatchJob){pair,
                               scroller->schedule.period,
                               {true, *step != step_of(pair), step_of(scroller->job.pair) != step_of(pair)},
                               scroller->schedule.bytes + SCHEDULE_PATCHES};
    scroller->pairs[wrap(pair, 2)] = pair;
    *step = step_of(pair);
    add_work(scroller, WORK_NEW_JOB, 0);
}

static void show(Scroller *scroller, int pixel)
{
    Amiga *amiga = scroller->amiga;
    int pair = divide_down(pixel, 2);
    int list = list_of(scroller, pair);
    uint32_t address = scroller_list_address(scroller, list);
    for (uint32_t channel = 0; channel < CHANNELS; channel++) {
        const uint8_t *entry = scroller->schedule.bytes + SCHEDULE_CHANNELS + CHANNEL_BYTES * channel;
        uint32_t place = read_be(entry + 6, 2);
        uint32_t sprite = place == IN_RING ? buffer_address(scroller, step_of(pair) + (int)read_be(entry, 2))
                                           : area_address(scroller, list) + place;
        chip_set_word(amiga, sprite, read_be(entry + 2, 2) - (uint32_t)wrap(pair, PAIRS_A_STEP));
        chip_set_word(amiga, sprite + 2, read_be(entry + 4, 2) + !wrap(pixel, 2));
        chip_set_address(amiga, address + 8 * channel + 2, sprite);
    }
    link_list(amiga, address, (uint32_t)scroller->schedule.list_bytes, scroller->holes);
}

// A spare buffer holds the nearer of the two columns beside the screen.
static int first_column_for(const Scroller *scroller, int pixel)
{
    int spare = scroller->schedule.buffers - scroller->schedule.screen_columns;
    return divide_down(pixel - spare * SPRITE_WIDTH / 2, SPRITE_WIDTH);
}

static void turn_ring(Scroller *scroller, int pixel)
{
    int first = first_column_for(scroller, pixel);
    if (first != scroller->first_column)
        fetch_column(scroller,
                     first < scroller->first_column ? first : first + scroller->schedule.buffers - 1);
    scroller->first_column = first;
}

Scroller *scroller_new(const Asset *asset, const AmigaLayout *layout, Amiga *amiga, uint32_t address,
                       uint32_t holes, GError **error)
{
    g_autoptr(Scroller) scroller = g_new(Scroller, 1);
    *scroller = (Scroller){amiga,
                           address,
                           holes,
                           .pairs = {NOWHERE, NOWHERE},
                           .steps = {NOWHERE, NOWHERE, NOWHERE, NOWHERE},
                           .job.pair = NOWHERE,
                           .work = g_array_new(FALSE, FALSE, sizeof(Work))};
    const PatchSchedule *schedule = &scroller->schedule;
    if (!patch_schedule_read(&scroller->schedule, asset, layout, error))
        return NULL;
    for (int list = 0; list < 2 * schedule->banks; list++)
        memcpy(amiga->ram + scroller_list_address(scroller, list),
               g_bytes_get_data(asset_find(asset, "chip"), NULL), (size_t)schedule->list_bytes);
    int pixel = -schedule->lead;
    scroller->wanted = pixel * SPEED_UNIT;
    for (int frame = 0; frame < MAX_PERIOD; frame++)
        scroller->history[frame] = pixel;
    scroller->first_column = first_column_for(scroller, pixel);
    for (int column = 0; column < schedule->buffers; column++)
        fetch_column(scroller, scroller->first_column + column);
    start_job(scroller, divide_down(pixel, 2));
    while (scroller->job.frames_left)
        patch(scroller);
    return g_steal_pointer(&scroller);
}

void scroller_free(Scroller *scroller)
{
    g_ptr_array_unref(scroller->schedule.columns);
    g_array_unref(scroller->work);
    g_free(scroller);
}

int scroller_move(Scroller *scroller, int speed)
{
    scroller->blits = scroller->blitted_words = 0;
    g_array_set_size(scroller->work, 0);
    add_work(scroller, WORK_CALL, 0);
    scroller->wanted += speed;
    int pixel = divide_down(scroller->wanted, SPEED_UNIT);
    int shown = scroller->history[0];
    memmove(scroller->history, scroller->history + 1, (MAX_PERIOD - 1) * sizeof *scroller->history);
    scroller->history[scroller->schedule.period - 1] = pixel;
    show(scroller, shown);
    turn_ring(scroller, shown);
    start_job(scroller, divide_down(pixel, 2));
    scroller->has_patched = scroller->job.frames_left > 0;
    if (scroller->has_patched)
        patch(scroller);
    return shown + scroller->schedule.lead;
}
