#include "tools/c64/encode/maps.h"

#include "tools/c64/read/picture.h"

enum {
    LONGEST_RUN = 24,
    ANY = -1
};

typedef struct {
    int screen, colour;
} Entry;

typedef struct {
    int code;
    Ways ways;
} Choice;

struct MapSpace {
    int cell_count, columns;
    int codes;        // of the mode
    const int *kinds; // for each cell, which of the lists is its own; NULL if each has one
    GArray *choices;  // the lists end to end, each by rising codes
    int *starts;
};

MapSpace *map_space_new(const CellList *cells, const Plan *plan, const CodeSet *barred, bool is_font)
{
    int lists = is_font ? (int)cells->numbers->len : cells->arts->count;
    MapSpace *space = g_new(MapSpace, 1);
    *space = (MapSpace){(int)cells->numbers->len,
                        ((const Picture *)cells->pictures->pdata[0])->columns,
                        plan->scheme.mode->codes,
                        is_font ? NULL : &g_array_index(cells->numbers, int, 0),
                        g_array_new(FALSE, FALSE, sizeof(Choice)),
                        g_new0(int, lists + 1)};
    for (int list = 0; list < lists; list++) {
        const CellArt *art = is_font ? cell_list_art(cells, list) : record_set_get(cells->arts, list);
        for (int code = 0; code < MIN((int)plan->glyphs->len, space->codes); code++) {
            Choice choice = {code,
                             ways_to_show(&plan->scheme, art, g_array_index(plan->glyphs, Glyph, code))};
            if (choice.ways && (!is_font || code == list) && !barred->has[code])
                g_array_append_val(space->choices, choice);
        }
        space->starts[list + 1] = (int)space->choices->len;
    }
    return space;
}

void map_space_free(MapSpace *space)
{
    g_array_unref(space->choices);
    g_free(space->starts);
    g_free(space);
}

// The first of a list whose code is not below `code`, or else its last.
static const Choice *find_choice(const Choice *list, int count, int code)
{
    for (; count > 1; count -= count / 2)
        list += list[count / 2 - 1].code < code ? count / 2 : 0;
    return list;
}

// Completes an entry in which either or both are ANY, keeping as near to `usual` as it can. False if that
// cannot show the cell.
static bool complete(const MapSpace *space, int cell, Entry *entry, Entry usual)
{
    const Ways every_bank = 0x0001000100010001U;
    int kind = space->kinds ? space->kinds[cell] : cell;
    const Choice *list = &g_array_index(space->choices, Choice, space->starts[kind]);
    int count = space->starts[kind + 1] - space->starts[kind];
    bool is_open = entry->screen == ANY;
    int screen = is_open ? usual.screen : entry->screen;
    Ways bank = (Ways)UINT16_MAX << screen / space->codes * C64_COLOURS;
    Ways allowed =
        (entry->colour == ANY ? UINT64_MAX : every_bank << entry->colour) & (is_open ? UINT64_MAX : bank);
    const Choice *choice = find_choice(list, count, screen % space->codes);
    if (!is_open && choice->code != screen % space->codes)
        return false;
    for (int left = is_open ? count : 1; left;
         left--, choice = choice + 1 < list + count ? choice + 1 : list) {
        Ways ways = choice->ways & allowed;
        if (!ways)
            continue;
        ways = ways & bank ? ways & bank : ways;
        Ways in_colour = ways & every_bank << usual.colour;
        int way = __builtin_ctzll(in_colour ? in_colour : ways);
        *entry = (Entry){way / C64_COLOURS * space->codes + choice->code, way % C64_COLOURS};
        return true;
    }
    return false;
}

// Each cell keeps what it can of the one before.
uint8_t *maps_start(const MapSpace *space)
{
    int count = space->cell_count;
    uint8_t *data = g_malloc(2 * (size_t)count);
    Entry last = {0};
    for (int cell = 0; cell < count; cell++) {
        Entry wishes[] = {last, {ANY, last.colour}, {ANY, ANY}};
        Entry *wish = wishes;
        while (!complete(space, cell, wish, last))
            wish++;
        last = *wish;
        data[cell] = (uint8_t)last.screen;
        data[count + cell] = (uint8_t)last.colour;
    }
    return data;
}

// How far back to copy from: a neighbour, the source of a match beside `place`, or anywhere.
static int random_distance(const MapSpace *space, const Move *move, int place)
{
    int side = 2 * random_below(move->random, 2) - 1;
    switch (random_below(move->random, 8)) {
    case 0:
        return side;
    case 1:
        return side * space->columns;
    case 2:
        return side * (1 + random_below(move->random, 2 << random_below(move->random, 9)));
    default:
        return move_distance_along_match(move, place, side);
    }
}

// A run of cells takes the screen bytes, the colours or both of another run, as far as it can.
static void copy_run(const void *context, const Move *move)
{
    const MapSpace *space = context;
    Draft *draft = move->draft;
    int count = space->cell_count;
    int roll = random_below(move->random, 8);
    bool takes_screen = roll < 3;
    bool takes_colour = roll > 1;
    int distance = random_distance(space, move, move->site + (takes_screen ? 0 : count));
    int step = 2 * random_below(move->random, 2) - 1;
    int left = 1 + random_below(move->random, 1 + (LONGEST_RUN >> random_below(move->random, 4)));
    for (int cell = move->site; left && cell >= move->first_site && cell < move->end_site;
         cell += step, left--) {
        int source = cell - distance;
        if (source < 0 || source >= count)
            return;
        Entry entry = {takes_screen ? draft->data[source] : ANY,
                       takes_colour ? draft->data[count + source] : ANY};
        if (!complete(space, cell, &entry, (Entry){draft->data[cell], draft->data[count + cell]}))
            return;
        draft_write(draft, cell, (uint8_t)entry.screen);
        draft_write(draft, count + cell, (uint8_t)entry.colour);
    }
}

int maps_anneal(const MapSpace *space, const CostModel *model, const Schedule *schedule, uint8_t *data)
{
    return anneal(&(SearchSpace){model, 2 * space->cell_count, space->cell_count, copy_run, space, 1},
                  schedule, data);
}
