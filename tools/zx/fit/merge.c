// A tile shows parts of two cells side by side or, where a layer moves up and down, of four. So what takes
// room is not a cell but each different group of neighbours.
//
// As in entropy-constrained vector quantisation, a cell pays for looking unlike the art, and a group for
// being rare. Each row in turn takes the cheapest cells, by a shortest path among a few likely ones for each
// place. The price of rarity rises from round to round.
#include "tools/zx/fit/merge.h"

#include "lib/bits.h"
#include "lib/tiles/record_set.h"
#include "tools/zx/fit/inks.h"

#include <string.h>

enum {
    FIRST_PRICE = 16,     // of a bit of rarity, in 16ths of the distance between cells
    LAST_PRICE = 1 << 12, // past which little of the art is left
    MANY_CELLS = 8192,    // a larger scene takes bolder steps
    LIKELY_CELLS = 10,
    CHOICES = LIKELY_CELLS + 5, // with the cell that is there, and its four neighbours
    MOST_COMMON_CELLS = 768,    // that the likely ones are taken from
    NEW_GROUP_BITS = 3,         // what it costs beyond the rarest that is there
    NO_CELL = -1
};

// A cell as the eye sees it: how light each square of 2x2 pixels is, and each of 4x4.
typedef struct {
    uint8_t small[16], large[4];
    uint64_t data, cover;
} Look;

typedef struct {
    int cells[4]; // the upper two, and the lower two or NO_CELL
} Group;

typedef struct {
    int columns, rows;
    bool wraps_x, wraps_y, moves_y;
    RecordSet *cells; // of Cell
    Look *looks;
    int *drawn, *shown; // the number of each place's cell
    RecordSet *groups;  // its `uses` are kept up to date
    Colour colours[2];  // of PAPER and INK
} CellGrid;

struct CellMerger {
    CellGrid grids[LAYERS]; // without cells where there is no layer
    int places, price;
};

static Look look_of(const Cell *cell)
{
    Look look = {0};
    memcpy(&look.data, cell->data, sizeof look.data);
    memcpy(&look.cover, cell->cover, sizeof look.cover);
    for (int at = 0; at < 64; at++) {
        int x = at % 8;
        int y = at / 8;
        uint8_t level = cell->cover[y] >> x & 1 ? 2 * (cell->data[y] >> x & 1) : 1;
        look.small[y / 2 * 4 + x / 2] += level;
        look.large[y / 4 * 2 + x / 4] += level;
    }
    return look;
}

static int distance(const Look *a, const Look *b)
{
    int sum = 0;
    for (int at = 0; at < 16; at++)
        sum += 2 * (a->small[at] - b->small[at]) * (a->small[at] - b->small[at]);
    for (int at = 0; at < 4; at++)
        sum += (a->large[at] - b->large[at]) * (a->large[at] - b->large[at]);
    return sum + 2 * count_long_bits(a->data ^ b->data) + 24 * count_long_bits(a->cover ^ b->cover);
}

// Beyond an edge that does not wrap there is NO_CELL.
static int cell_at(const CellGrid *grid, int column, int row)
{
    column = grid->wraps_x ? (column + grid->columns) % grid->columns : column;
    row = grid->wraps_y ? (row + grid->rows) % grid->rows : row;
    return column < 0 || column >= grid->columns || row < 0 || row >= grid->rows
               ? NO_CELL
               : grid->shown[row * grid->columns + column];
}

// The groups in which two cells of a row, at `column` and the next, take part. Returns how many.
static int list_groups(const CellGrid *grid, int column, int row, int left, int right, Group *groups)
{
    groups[0] = (Group){{left, right, NO_CELL, NO_CELL}};
    if (!grid->moves_y)
        return 1;
    groups[1] = (Group){{cell_at(grid, column, row - 1), cell_at(grid, column + 1, row - 1), left, right}};
    groups[2] = (Group){{left, right, cell_at(grid, column, row + 1), cell_at(grid, column + 1, row + 1)}};
    return 3;
}

// Adds a row's groups to the counts, or takes them off. Those that it shares with the row above may be left
// out.
static void count_row(CellGrid *grid, int row, int change, bool with_row_above)
{
    for (int column = 0; column < grid->columns; column++) {
        Group groups[3];
        int count = list_groups(grid, column, row, cell_at(grid, column, row), cell_at(grid, column + 1, row),
                                groups);
        for (int at = 0; at < count; at++) {
            if (at == 1 && !with_row_above && (row || grid->wraps_y))
                continue;
            int number = record_set_intern(grid->groups, &groups[at]);
            grid->groups->uses[number] += change - 1;
        }
    }
}

// In 256ths of a bit, less a constant. A group of four makes tiles at three shifts, and is met from two rows.
static int rarity(const CellGrid *grid, int column, int row, int left, int right)
{
    Group groups[3];
    int count = list_groups(grid, column, row, left, right, groups);
    int sum = 0;
    for (int at = 0; at < count; at++) {
        int number = record_set_find(grid->groups, &groups[at]);
        int uses = number < 0 ? 0 : grid->groups->uses[number];
        sum += (at ? 2 : 1) * (uses > 0 ? -MIN(log2_fixed((uint32_t)uses), 4 * 256) : 256 * NEW_GROUP_BITS);
    }
    return sum;
}

typedef struct {
    int cell, cost;
} Offer;

static int cheapest_first(const void *left, const void *right)
{
    const Offer *a = left;
    const Offer *b = right;
    return a->cost != b->cost ? a->cost - b->cost : a->cell - b->cell;
}

// For each cell that is drawn, LIKELY_CELLS that look like it and are common.
static Offer *find_likely_cells(const CellGrid *grid, int price)
{
    int count = grid->cells->count;
    g_autofree Offer *common = g_new0(Offer, (size_t)count);
    for (int at = 0; at < grid->columns * grid->rows; at++)
        common[grid->shown[at]] = (Offer){grid->shown[at], common[grid->shown[at]].cost - 1};
    qsort(common, (size_t)count, sizeof *common, cheapest_first);
    Offer *likely = g_new(Offer, (size_t)count * LIKELY_CELLS);
    for (int cell = 0; cell < count; cell++) {
        Offer *best = likely + cell * LIKELY_CELLS;
        for (int at = 0; at < LIKELY_CELLS; at++)
            best[at] = (Offer){cell, INT_MAX};
        for (const Offer *other = common; other < common + MIN(count, MOST_COMMON_CELLS) && other->cost;
             other++) {
            Offer offer = {other->cell, 16 * distance(&grid->looks[cell], &grid->looks[other->cell]) -
                                            price * log2_fixed((uint32_t)-other->cost) / 256};
            int place = LIKELY_CELLS;
            for (; place > 0 && offer.cost < best[place - 1].cost; place--)
                if (place < LIKELY_CELLS)
                    best[place] = best[place - 1];
            if (place < LIKELY_CELLS)
                best[place] = offer;
        }
    }
    return likely;
}

// The choices for one place, and the cheapest path that ends in each.
typedef struct {
    int count;
    int cells[CHOICES];
    int64_t totals[CHOICES];
    uint8_t came_from[CHOICES];
} Step;

static void list_choices(const CellGrid *grid, const Offer *likely, int column, int row, Step *step)
{
    static const int around[][2] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const Offer *own = likely + grid->drawn[row * grid->columns + column] * LIKELY_CELLS;
    step->count = 0;
    for (int at = 0; at < CHOICES; at++) {
        int cell = at < 5 ? cell_at(grid, column + around[at][0], row + around[at][1]) : own[at - 5].cell;
        int known = 0;
        for (step->cells[step->count] = cell; step->cells[known] != cell;)
            known++;
        step->count += known == step->count && cell != NO_CELL;
    }
}

static void merge_row(CellGrid *grid, const Offer *likely, int row, int price, Step *steps)
{
    count_row(grid, row, -1, true);
    for (int column = 0; column < grid->columns; column++) {
        Step *step = &steps[column];
        list_choices(grid, likely, column, row, step);
        const Look *drawn = &grid->looks[grid->drawn[row * grid->columns + column]];
        for (int at = 0; at < step->count; at++) {
            int64_t least = column ? INT64_MAX : 0;
            for (int before = 0; column && before < step[-1].count; before++) {
                int64_t total =
                    step[-1].totals[before] +
                    (int64_t)price * rarity(grid, column - 1, row, step[-1].cells[before], step->cells[at]);
                step->came_from[at] = total < least ? (uint8_t)before : step->came_from[at];
                least = MIN(least, total);
            }
            step->totals[at] = least + (int64_t)16 * 256 * distance(drawn, &grid->looks[step->cells[at]]);
        }
    }
    const Step *last = &steps[grid->columns - 1];
    int choice = 0;
    for (int at = 1; at < last->count; at++)
        choice = last->totals[at] < last->totals[choice] ? at : choice;
    for (int column = grid->columns - 1; column >= 0; choice = steps[column--].came_from[choice])
        grid->shown[row * grid->columns + column] = steps[column].cells[choice];
    count_row(grid, row, 1, true);
}

bool merger_merge_more(CellMerger *merger)
{
    merger->price += merger->places > MANY_CELLS ? merger->price : merger->price / 4;
    for (CellGrid *grid = merger->grids; merger->price <= LAST_PRICE && grid < merger->grids + LAYERS;
         grid++) {
        if (!grid->cells)
            continue;
        g_clear_pointer(&grid->groups, record_set_free);
        grid->groups = record_set_new(sizeof(Group));
        for (int row = 0; row < grid->rows; row++)
            count_row(grid, row, 1, false);
        g_autofree Offer *likely = find_likely_cells(grid, merger->price);
        g_autofree Step *steps = g_new0(Step, (size_t)grid->columns);
        for (int row = 0; row < grid->rows; row++)
            merge_row(grid, likely, row, merger->price, steps);
    }
    return merger->price <= LAST_PRICE;
}

static void cut_cells(CellGrid *grid, const Art *art, const InkColours *inks)
{
    g_autofree uint8_t *codes = inks_apply(inks, art);
    for (int at = 0; at < art->colour_count; at++)
        grid->colours[codes[art->colours[at].first_pixel]] = art->colours[at].colour;
    g_autoptr(Plane) plane = plane_new(codes, art->width, image_area(art->picture), 1);
    size_t places = (size_t)grid->columns * (size_t)grid->rows;
    grid->cells = record_set_new(sizeof(Cell));
    grid->drawn = g_new(int, places);
    for (int at = 0; at < (int)places; at++) {
        Cell cell = cell_crop(plane, at % grid->columns * 8, at / grid->columns * CELL_LINES);
        grid->drawn[at] = record_set_intern(grid->cells, &cell);
    }
    grid->shown = g_memdup2(grid->drawn, places * sizeof(int));
    grid->looks = g_new(Look, (size_t)grid->cells->count);
    for (int cell = 0; cell < grid->cells->count; cell++)
        grid->looks[cell] = look_of(record_set_get(grid->cells, cell));
}

CellMerger *merger_new(const Artwork *artwork, const InkColours *inks)
{
    CellMerger *merger = g_new0(CellMerger, 1);
    merger->price = FIRST_PRICE;
    for (int layer = 0; layer < LAYERS; layer++) {
        const Art *art = artwork->arts[layer];
        const Axis *axes = &artwork->scene->axes[2 * layer];
        if (!art)
            continue;
        merger->grids[layer] = (CellGrid){(art->width + 7) / 8, (art->height + CELL_LINES - 1) / CELL_LINES,
                                          axes[0].wraps, axes[1].wraps, axes[1].most > 0};
        cut_cells(&merger->grids[layer], art, inks);
        merger->places += merger->grids[layer].columns * merger->grids[layer].rows;
    }
    return merger;
}

void merger_free(CellMerger *merger)
{
    for (CellGrid *grid = merger->grids; grid < merger->grids + LAYERS; grid++) {
        g_clear_pointer(&grid->cells, record_set_free);
        g_clear_pointer(&grid->groups, record_set_free);
        g_free(grid->looks);
        g_free(grid->drawn);
        g_free(grid->shown);
    }
    g_free(merger);
}

static Image *paint_grid(const CellGrid *grid, const Image *art, GError **error)
{
    Image *picture = image_new(art->width, art->height, true, error);
    if (!picture)
        return NULL;
    picture->origin = art->origin;
    picture->palette_size = 3;
    memcpy(picture->palette, grid->colours, sizeof grid->colours);
    for (int y = 0; y < art->height; y++) {
        for (int x = 0; x < art->width; x++) {
            const Cell *cell =
                record_set_get(grid->cells, grid->shown[y / CELL_LINES * grid->columns + x / 8]);
            int shift = 7 - x % 8;
            picture->indices[y * art->width + x] =
                cell->cover[y % CELL_LINES] >> shift & 1 ? cell->data[y % CELL_LINES] >> shift & 1 : 2;
        }
    }
    image_apply_palette(picture, NULL);
    return picture;
}

bool merger_repaint(const CellMerger *merger, Artwork *artwork, GError **error)
{
    for (int layer = 0; layer < LAYERS; layer++) {
        Art **art = &artwork->arts[layer];
        if (*art && !art_repaint(art, paint_grid(&merger->grids[layer], (*art)->picture, error), error))
            return false;
    }
    return true;
}

void merger_tell(const Host *host, const CellMerger *merger)
{
    int changed = 0;
    bool moves_y = false;
    for (const CellGrid *grid = merger->grids; grid < merger->grids + LAYERS; grid++) {
        for (int at = 0; at < grid->columns * grid->rows; at++)
            changed += grid->shown[at] != grid->drawn[at];
        moves_y |= grid->moves_y;
    }
    host_note(host, "--reduce replaced %d of the %d cells with others like them, so that the tiles fit%s",
              changed, merger->places,
              moves_y ? "; layers that are 192 high and do not wrap along y would keep far more" : "");
}
