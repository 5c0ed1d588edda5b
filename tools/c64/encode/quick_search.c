// Simulated annealing over the order of each cell's colours, and what its spare slots hold. The packer's
// model is fitted afresh after every few sweeps, so slots and model grow to suit each other.
//
// Shuffling a cell changes the symbol or the context of 53 pixels in and around it. For each of those, one
// look-up in a table gives the cost under all the shuffles at once.
#include "tools/c64/encode/quick_search.h"

#include "lib/pack/pixel/quick.h"
#include "lib/parallel.h"
#include "lib/random.h"

// Costs are in 32nds of a bit.
enum {
    UNIT = COST_PER_BIT / 32,
    HEAT_PER_DOUBLING = 32, // of the sweeps. A longer search can start hotter
    LAST_HEAT = 32,
    HOPE = 8 * 32, // what a shuffle may gain on the colours, when it is judged by its pixels alone
    FEWEST_ROUNDS = 24,
    MOST_SWEEPS_A_ROUND = 12,
    COLD_ROUNDS = 3,
    HALVES = 2
};

// A pixel's "scene" is its context and its symbol: five codes of two bits.
enum {
    SCENES = QUICK_CONTEXTS * QUICK_SYMBOLS,
    OFF_THE_PICTURE = SCENES,
    SCENE_STRIDE = LINE_CODES + 2,
    REACH_COLUMNS = 6, // of the pixels that a cell affects, from the one on its left
    REACH_LINES = CELL_LINES + 1,
    REACH_KINDS = 3 * 5,
    SHUFFLES = 6
};

// A lane for each shuffle.
typedef uint16_t ShuffleCosts __attribute__((vector_size(16), aligned(2)));

typedef struct {
    uint8_t slots[QUICK_SLOTS];
    uint8_t fixed; // the slots that a rule holds, a bit each
    uint8_t spare; // those that neither a rule nor a pixel needs
} SlotCell;

typedef struct {
    const CellGrid *grid;
    int rows, slot_count, shuffle_count;
    SlotCell cells[PIXEL_MAX_ROWS + 2][PIXEL_COLUMNS + 2]; // with a rim of zeros
    uint16_t scenes[CELL_LINES * PIXEL_MAX_ROWS + 1][SCENE_STRIDE];
    uint16_t own_bits[REACH_KINDS];      // of a scene, those that are the cell's
    uint16_t shuffled[SHUFFLES][SCENES]; // as if they all were
    ShuffleCosts pixel_costs[REACH_KINDS][SCENES + 1];
    SymbolTable colour_costs[QUICK_COLOUR_CONTEXTS];
    int round, sweeps, heat;
} Search;

// Where each slot's colour goes. In hires only the first two apply.
static const uint8_t shuffles[SHUFFLES][QUICK_SLOTS] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                                        {2, 1, 0}, {1, 2, 0}, {2, 0, 1}};

static int reach_kind(int line, int column)
{
    static const uint8_t of_column[REACH_COLUMNS] = {0, 1, 2, 2, 3, 4};
    return 5 * ((line > 0) + (line == CELL_LINES)) + of_column[column];
}

static int scene_of(int above_left, int above, int above_right, int left, int own)
{
    return quick_context(above_left, above, above_right, left) * QUICK_SYMBOLS + own;
}

static int bits_if_inside(int x, int y)
{
    return x >= 0 && x < 4 && y >= 0 && y < CELL_LINES ? 3 : 0;
}

static void prepare_shuffles(Search *search)
{
    for (int y = 0; y < REACH_LINES; y++)
        for (int x = -1; x < REACH_COLUMNS - 1; x++)
            search->own_bits[reach_kind(y, x + 1)] = (uint16_t)scene_of(
                bits_if_inside(x - 1, y - 1), bits_if_inside(x, y - 1), bits_if_inside(x + 1, y - 1),
                bits_if_inside(x - 1, y), bits_if_inside(x, y));
    for (int shuffle = 0; shuffle < search->shuffle_count; shuffle++) {
        for (int scene = 0; scene < SCENES; scene++) {
            for (int shift = 0; 1 << shift < SCENES; shift += 2) {
                int code = scene >> shift & 3;
                int moved = !search->grid->mode.mcm ? code ^ 3 * shuffle
                            : code                  ? 1 + shuffles[shuffle][code - 1]
                                                    : 0;
                search->shuffled[shuffle][scene] |= (uint16_t)(moved << shift);
            }
        }
    }
}

static int shuffle_scene(const Search *search, int shuffle, int kind, int scene)
{
    return scene ^ ((scene ^ search->shuffled[shuffle][scene]) & search->own_bits[kind]);
}

static int code_at(const Search *search, const uint8_t *data, int x, int y)
{
    if (x < 0 || x >= LINE_CODES || y < 0)
        return 0;
    const CellSite *site = &search->grid->sites[y / CELL_LINES * PIXEL_COLUMNS + x / 4];
    return data[site_line(site, y % CELL_LINES)] >> (6 - 2 * (x % 4)) & 3;
}

static SlotCell *cell_at(Search *search, int number)
{
    return &search->cells[1 + number / PIXEL_COLUMNS][1 + number % PIXEL_COLUMNS];
}

static void read_buffer(Search *search, const uint8_t *data)
{
    const CellGrid *grid = search->grid;
    for (int number = 0; number < grid->count; number++) {
        BitmapCell read = cell_read(grid, data, number);
        SlotCell *cell = cell_at(search, number);
        for (int slot = 0; slot < search->slot_count; slot++) {
            int code = grid_code_of(grid, (ColourSlot)(SLOT_SCREEN_HIGH + slot));
            bool is_fixed = grid->sites[number].held[code] != NO_COLOUR;
            cell->slots[slot] = read.colours[code];
            cell->fixed |= (uint8_t)(is_fixed << slot);
            cell->spare |= (uint8_t)((!is_fixed && !pixels_with_code(grid, read.bitmap, code)) << slot);
        }
    }
    for (int y = 0; y <= CELL_LINES * search->rows; y++)
        for (int x = -1; x <= LINE_CODES; x++)
            search->scenes[y][x + 1] =
                (uint16_t)(x < 0 || x == LINE_CODES || y == CELL_LINES * search->rows
                               ? OFF_THE_PICTURE
                               : scene_of(code_at(search, data, x - 1, y - 1),
                                          code_at(search, data, x, y - 1),
                                          code_at(search, data, x + 1, y - 1),
                                          code_at(search, data, x - 1, y), code_at(search, data, x, y)));
}

static void write_buffer(Search *search, uint8_t *data)
{
    const CellGrid *grid = search->grid;
    Draft draft = {.data = data};
    for (int number = 0; number < grid->count; number++, draft.count = 0) {
        BitmapCell cell = {0};
        for (int slot = 0; slot < search->slot_count; slot++)
            cell.colours[grid_code_of(grid, (ColourSlot)(SLOT_SCREEN_HIGH + slot))] =
                cell_at(search, number)->slots[slot];
        for (int line = 0; line < CELL_LINES; line++) {
            const uint16_t *scenes =
                &search->scenes[number / PIXEL_COLUMNS * CELL_LINES + line][1 + number % PIXEL_COLUMNS * 4];
            for (int x = 0; x < 4; x++)
                cell.bitmap |= (uint64_t)(scenes[x] % QUICK_SYMBOLS) << (8 * line + 6 - 2 * x);
        }
        cell_write(grid, &draft, number, &cell);
    }
}

static inline void spell_cell(const Search *search, const SlotCell *cell, SymbolFunction *function,
                              void *state)
{
    SlotCell copy = *cell;
    quick_spell_colours(copy.slots, cell[-1].slots, cell[-(PIXEL_COLUMNS + 2)].slots, search->slot_count,
                        function, state);
}

static void fit_model(Search *search)
{
    SymbolTable counts[QUICK_CONTEXTS] = {0};
    Ranking rankings[QUICK_CONTEXTS];
    for (int number = 0; number < search->grid->count; number++)
        spell_cell(search, cell_at(search, number), count_symbol, counts);
    rankings_fit(counts, QUICK_COLOUR_CONTEXTS, rankings, search->colour_costs);

    memset(counts, 0, sizeof counts);
    for (int y = 0; y < CELL_LINES * search->rows; y++)
        for (int x = 1; x <= LINE_CODES; x++)
            count_symbol(counts, search->scenes[y][x] / QUICK_SYMBOLS, search->scenes[y][x] % QUICK_SYMBOLS);
    SymbolTable costs[QUICK_CONTEXTS];
    rankings_fit(counts, QUICK_CONTEXTS, rankings, costs);
    uint16_t scene_costs[SCENES];
    for (int scene = 0; scene < SCENES; scene++)
        scene_costs[scene] =
            (uint16_t)((costs[scene / QUICK_SYMBOLS][scene % QUICK_SYMBOLS] + UNIT / 2) / UNIT);
    for (int kind = 0; kind < REACH_KINDS; kind++)
        for (int scene = 0; scene < SCENES; scene++)
            for (int shuffle = 0; shuffle < search->shuffle_count; shuffle++)
                search->pixel_costs[kind][scene][shuffle] =
                    scene_costs[shuffle_scene(search, shuffle, kind, scene)];
}

typedef struct {
    const Search *search;
    int total;
} Bill;

static inline int bill_symbol(void *state, int context, int symbol)
{
    Bill *bill = state;
    bill->total += bill->search->colour_costs[context][symbol];
    return symbol;
}

// Of the cell, and of the two that are coded after its example.
static int colour_cost(const Search *search, int row, int column)
{
    Bill bill = {search};
    const SlotCell *cell = &search->cells[1 + row][1 + column];
    spell_cell(search, cell, bill_symbol, &bill);
    if (column + 1 < PIXEL_COLUMNS)
        spell_cell(search, cell + 1, bill_symbol, &bill);
    if (row + 1 < search->rows)
        spell_cell(search, cell + PIXEL_COLUMNS + 2, bill_symbol, &bill);
    return bill.total / UNIT;
}

static ShuffleCosts price_shuffles(const Search *search, int row, int column)
{
    ShuffleCosts costs = {0};
#pragma GCC unroll 9
    for (int y = 0; y < REACH_LINES; y++) {
        const uint16_t *scenes = search->scenes[CELL_LINES * row + y] + 4 * column;
#pragma GCC unroll 6
        for (int x = 0; x < REACH_COLUMNS; x++)
            costs += search->pixel_costs[reach_kind(y, x)][scenes[x]];
    }
    return costs;
}

static void shuffle_pixels(Search *search, int row, int column, int shuffle)
{
    for (int y = 0; y < REACH_LINES; y++) {
        for (int x = 0; x < REACH_COLUMNS; x++) {
            uint16_t *scene = &search->scenes[CELL_LINES * row + y][4 * column + x];
            if (*scene != OFF_THE_PICTURE)
                *scene = (uint16_t)shuffle_scene(search, shuffle, reach_kind(y, x), *scene);
        }
    }
}

// Spare slots take the colours of `neighbour`. False if a rule forbids the shuffle.
static bool shuffle_slots(const SlotCell *old, int shuffle, const SlotCell *neighbour, SlotCell *new)
{
    *new = (SlotCell){.fixed = old->fixed};
    for (int slot = 0; slot < QUICK_SLOTS; slot++) {
        int to = shuffles[shuffle][slot];
        int is_spare = old->spare >> slot & 1;
        if (to != slot && old->fixed >> slot & 1)
            return false;
        new->slots[to] = is_spare ? neighbour->slots[to] : old->slots[slot];
        new->spare |= (uint8_t)(is_spare << to);
    }
    return true;
}

// Each shuffle gets one throw of Metropolis's rule, and the one that passes by most is taken.
static void visit_cell(Search *search, int row, int column, Random *random)
{
    static const int neighbours[] = {-1, 1, -(PIXEL_COLUMNS + 2), PIXEL_COLUMNS + 2};
    ShuffleCosts pixel_costs = price_shuffles(search, row, column);
    SlotCell *cell = &search->cells[1 + row][1 + column];
    const SlotCell old = *cell;
    SlotCell best = old;
    int best_shuffle = 0;
    int best_margin = 0;
    int old_cost = -1;
    for (int shuffle = !old.spare; shuffle < search->shuffle_count; shuffle++) {
        int margin = random_allowance(random, 16 * search->heat) + pixel_costs[0] - pixel_costs[shuffle];
        SlotCell new;
        if (margin + HOPE < best_margin ||
            !shuffle_slots(&old, shuffle, cell + neighbours[random_below(random, 4)], &new) ||
            (memcmp(&new, &old, sizeof new) == 0 && pixel_costs[shuffle] == pixel_costs[0]))
            continue;
        old_cost = old_cost < 0 ? colour_cost(search, row, column) : old_cost;
        *cell = new;
        margin += old_cost - colour_cost(search, row, column);
        *cell = old;
        if (margin >= best_margin) {
            best = new;
            best_shuffle = shuffle;
            best_margin = margin;
        }
    }
    *cell = best;
    if (best_shuffle)
        shuffle_pixels(search, row, column, best_shuffle);
}

// One row between the halves rests in each round, so that neither half reads what the other writes.
static void sweep_half(void *context, int half)
{
    Search *search = context;
    int resting = search->rows < 3 ? search->rows : search->rows / 2 - search->round % 2;
    int first = half ? resting + 1 : 0;
    int count = ((half ? search->rows : resting) - first) * PIXEL_COLUMNS;
    Random random = {(uint64_t)(HALVES * search->round + half)};
    for (int sweep = 0; sweep < search->sweeps; sweep++) {
        for (int turn = 0; turn < count; turn++) {
            int number = (sweep + search->round) % 2 ? count - 1 - turn : turn;
            visit_cell(search, first + number / PIXEL_COLUMNS, number % PIXEL_COLUMNS, &random);
        }
    }
}

void quick_search(const Host *host, const CellGrid *grid, int sweeps, bool is_last, uint8_t *data)
{
    g_autofree Search *search = g_new0(Search, 1);
    search->grid = grid;
    search->rows = grid->count / PIXEL_COLUMNS;
    search->slot_count = grid_code_count(grid) - grid_first_own_code(grid);
    search->shuffle_count = grid->mode.mcm ? SHUFFLES : 2;
    prepare_shuffles(search);
    read_buffer(search, data);
    search->sweeps = CLAMP(sweeps / FEWEST_ROUNDS, 1, MOST_SWEEPS_A_ROUND);
    int first_heat = HEAT_PER_DOUBLING * highest_bit((uint32_t)sweeps);
    int rounds = sweeps / search->sweeps;
    for (; search->round < rounds + COLD_ROUNDS; search->round++) {
        int left = rounds - search->round;
        search->heat = left > 0 ? LAST_HEAT + (first_heat - LAST_HEAT) * left / rounds : 0;
        fit_model(search);
        parallel_for(HALVES, host->threads, sweep_half, search);
        if (is_last)
            host_progress(host, search->round + 1, rounds + COLD_ROUNDS);
    }
    write_buffer(search, data);
}
