// The nearest entry would give a hill the colour of the sky behind it. So each main colour pays for its own
// error, and also for each pixel of outline that it would lose, or along which it would turn dark into light.
// The colours take turns to move to their best entry.
#include "lib/reduce/fit/flat.h"

#include "lib/reduce/fit/mixing.h"
#include "lib/tiles/record_set.h"

#include <math.h>

enum {
    MOST_MAIN_COLOURS = 64,
    MAIN_SHARE = 1000, // a main colour has at least one pixel in so many
    ROUNDS = 6,
    OUTLINE_WEIGHT = 16, // in pixels of area, for each of outline
    // Squared, in CIELAB
    SAME = 4 * 4,
    PLAIN_STEP = 16 * 16 // an outline is worth no more for being stronger than this
};

typedef struct {
    int count;
    Sample colours[MOST_MAIN_COLOURS];
    int entries[MOST_MAIN_COLOURS];
    float outlines[MOST_MAIN_COLOURS][MOST_MAIN_COLOURS];
} MainColours;

static void lab_at(const Canvas *canvas, int at, float *lab)
{
    for (int channel = 0; channel < CHANNELS; channel++)
        lab[channel] = canvas->lab[channel][at];
}

// Fills in `numbers` with each pixel's colour in the set, plus 1.
static RecordSet *number_colours(const Canvas *canvas, int32_t *numbers)
{
    float lab[CHANNELS];
    RecordSet *colours = record_set_new(sizeof lab);
    for (int at = 0; at < canvas_at(canvas, 0, canvas->height); at++) {
        lab_at(canvas, at, lab);
        numbers[at] = canvas->allowed[at] ? record_set_intern(colours, lab) + 1 : 0;
    }
    return colours;
}

// Returns for each number the main colour that it is or is near, or -1.
static int *find_main_colours(const Canvas *canvas, const RecordSet *colours, MainColours *main)
{
    g_autofree float *rarity = g_new(float, (size_t)colours->count + 1);
    for (int at = 0; at < colours->count; at++)
        rarity[at] = -(float)colours->uses[at];
    while (main->count < MIN(MOST_MAIN_COLOURS, colours->count)) {
        int next = cheapest(rarity, colours->count);
        if (colours->uses[next] < canvas->width * canvas->height / MAIN_SHARE)
            break;
        rarity[next] = 0;
        main->colours[main->count].pixels = (float)colours->uses[next];
        memcpy(main->colours[main->count++].lab, record_set_get(colours, next), colours->record_bytes);
    }
    int *nearest = g_new0(int, (size_t)colours->count + 1);
    for (int number = 0; number <= colours->count; number++) {
        float least = PLAIN_STEP;
        nearest[number] = -1;
        for (int at = 0; number && at < main->count; at++) {
            float distance = lab_distance(main->colours[at].lab, record_set_get(colours, number - 1));
            nearest[number] = distance < least ? at : nearest[number];
            least = MIN(least, distance);
        }
    }
    return nearest;
}

static float outline_cost(const Canvas *canvas, const MainColours *main, int colour, int entry, int other)
{
    const float *own = main->colours[colour].lab;
    const float *beside = main->colours[other].lab;
    float step = own[0] - beside[0];
    float shown_step = canvas->palette[entry].lab[0] - canvas->palette[main->entries[other]].lab[0];
    float lost = entry == main->entries[other] ? lab_distance(own, beside) : MAX(-2 * step * shown_step, 0);
    return (float)OUTLINE_WEIGHT * main->outlines[colour][other] * MIN(lost, (float)PLAIN_STEP);
}

// An artist would keep a colour's hue before its strength, so the distance from grey is levelled out.
static float hue_distance(const float *a, const float *b)
{
    float levelled[2][CHANNELS];
    for (int side = 0; side < 2; side++) {
        const float *lab = side ? b : a;
        float gain = 100 / (30 + sqrtf(lab[1] * lab[1] + lab[2] * lab[2]));
        for (int channel = 0; channel < CHANNELS; channel++)
            levelled[side][channel] = channel ? lab[channel] * gain : lab[channel];
    }
    return lab_distance(levelled[0], levelled[1]);
}

// A colour that the palette has keeps it, and no other goes much farther than it must.
static int best_entry(const Canvas *canvas, const MainColours *main, int colour, bool minds_outlines)
{
    const Sample *own = &main->colours[colour];
    int count = canvas->rules->palette_size;
    float costs[MAX_CELL_PALETTE] = {0};
    for (int entry = 0; entry < count; entry++)
        costs[entry] = hue_distance(own->lab, canvas->palette[entry].lab);
    int nearest = cheapest(costs, count);
    if (costs[nearest] <= (float)SAME || !minds_outlines)
        return nearest;
    float farthest = 2 * costs[nearest] + (float)PLAIN_STEP;
    for (int entry = 0; entry < count; entry++) {
        costs[entry] = costs[entry] > farthest ? ENDLESS_COST : costs[entry] * own->pixels;
        for (int other = 0; other < main->count; other++)
            costs[entry] += other == colour ? 0 : outline_cost(canvas, main, colour, entry, other);
    }
    return cheapest(costs, count);
}

void flat_recolour(Canvas *canvas)
{
    int32_t *numbers = canvas_new_plane(canvas);
    g_autoptr(RecordSet) colours = number_colours(canvas, numbers);
    g_autofree MainColours *main = g_new0(MainColours, 1);
    g_autofree int *nearest = find_main_colours(canvas, colours, main);
    int end = canvas_at(canvas, 0, canvas->height);
    for (int at = 0; at < end; at++) {
        for (int below = 0; below < 2; below++) {
            int own = nearest[numbers[at]];
            int other = nearest[numbers[at + (below ? canvas->stride : 1)]];
            if (own >= 0 && other >= 0)
                main->outlines[own][other] = ++main->outlines[other][own];
        }
    }
    for (int round = 0; round < ROUNDS; round++)
        for (int colour = main->count - 1; colour >= 0; colour--)
            main->entries[colour] = best_entry(canvas, main, colour, round > 0);
    for (int at = 0; at < end; at++)
        for (int channel = 0; nearest[numbers[at]] >= 0 && channel < CHANNELS; channel++)
            canvas->lab[channel][at] = canvas->palette[main->entries[nearest[numbers[at]]]].lab[channel];
}
