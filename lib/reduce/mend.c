// A part, which is a cell or a line, keeps the colours that most of its pixels have. The shared colours are
// those that then save most pixels in all. A pixel that loses its colour takes the nearest that its part has.
//
// The two halves of a wide pixel are two votes, and they end with the colour of one that is kept.
#include "lib/reduce/mend.h"

#include "lib/palette.h"

enum {
    CLEAR = -2,
    MOST_KEPT = MAX_SHARED_COLOURS + MAX_CELL_COLOURS
};

typedef struct {
    int entry, pixels;
} EntryUse;

typedef struct {
    const Art *art;
    const ColourRules *rules;
    int *entries; // for each pixel: an entry, ENTRY_STRAY or CLEAR
    int part_width, part_height, parts;
    GArray *uses; // of EntryUse, part after part, and within one the commonest first
    int *starts;
    // The shared colours, and then those of the part in hand
    int kept[MOST_KEPT];
    int shared_count, kept_count;
    bool *has_clear; // by part, where that takes a colour
    int room;        // for the own colours of the part in hand
} Mender;

static Rect part_area(const Mender *mender, int part)
{
    const Art *art = mender->art;
    int columns = (art->width + mender->part_width - 1) / mender->part_width;
    int x = part % columns * mender->part_width;
    int y = part / columns * mender->part_height;
    return (Rect){x, y, MIN(mender->part_width, art->width - x), MIN(mender->part_height, art->height - y)};
}

static int commonest_first(const void *left, const void *right)
{
    const EntryUse *a = left;
    const EntryUse *b = right;
    return a->pixels != b->pixels ? b->pixels - a->pixels : a->entry - b->entry;
}

static void count_uses(Mender *mender)
{
    g_autofree guint *places = g_new0(guint, (size_t)mender->rules->palette_size); // in the uses, plus 1
    for (int part = 0; part < mender->parts; part++) {
        Rect area = part_area(mender, part);
        guint start = mender->uses->len;
        for (int at = 0; at < area.width * area.height; at++) {
            int entry =
                mender->entries[(area.y + at / area.width) * mender->art->width + area.x + at % area.width];
            mender->has_clear[part] |= entry == CLEAR && mender->rules->clear_takes_a_colour;
            if (entry < 0)
                continue;
            if (places[entry] <= start)
                places[entry] = g_array_append_vals(mender->uses, &(EntryUse){entry}, 1)->len;
            g_array_index(mender->uses, EntryUse, places[entry] - 1).pixels++;
        }
        qsort(&g_array_index(mender->uses, EntryUse, start), mender->uses->len - start, sizeof(EntryUse),
              commonest_first);
        mender->starts[part + 1] = (int)mender->uses->len;
    }
}

static bool is_kept(const Mender *mender, int entry)
{
    for (int at = 0; at < mender->kept_count; at++)
        if (mender->kept[at] == entry)
            return true;
    return false;
}

static bool has_room_for(const Mender *mender, int entry)
{
    for (int at = mender->shared_count; at < mender->kept_count; at++)
        if (entry < MAX_CELL_PALETTE && mender->kept[at] < MAX_CELL_PALETTE &&
            mender->rules->rivals[entry] >> mender->kept[at] & 1)
            return false;
    return mender->kept_count - mender->shared_count < mender->room &&
           (entry >= MAX_CELL_PALETTE || !(mender->rules->never_own >> entry & 1));
}

// Chooses a part's own colours, and returns how many of its pixels have none of those or the shared ones.
static int keep_commonest(Mender *mender, int part)
{
    int lost = 0;
    mender->room = mender->rules->own_colours - mender->has_clear[part];
    mender->kept_count = mender->shared_count;
    for (int at = mender->starts[part]; at < mender->starts[part + 1]; at++) {
        EntryUse use = g_array_index(mender->uses, EntryUse, at);
        if (is_kept(mender, use.entry))
            continue;
        if (has_room_for(mender, use.entry))
            mender->kept[mender->kept_count++] = use.entry;
        else
            lost += use.pixels;
    }
    return lost;
}

// The candidates are the commonest colours, of which the first wins a tie.
static void add_shared_colour(Mender *mender, const EntryUse *totals)
{
    int best = -1;
    int least = INT_MAX;
    int *place = &mender->kept[mender->shared_count];
    for (int at = 0; at < MIN(mender->rules->palette_size, MAX_PALETTE) && least; at++) {
        mender->kept_count = mender->shared_count;
        if (is_kept(mender, totals[at].entry) || !rules_may_share(mender->rules, totals[at].entry))
            continue;
        *place = totals[at].entry;
        mender->shared_count++;
        int lost = 0;
        for (int part = 0; part < mender->parts && lost < least; part++)
            lost += keep_commonest(mender, part);
        mender->shared_count--;
        best = lost < least ? totals[at].entry : best;
        least = MIN(least, lost);
    }
    *place = best;
    mender->shared_count += best >= 0;
}

static void choose_shared(Mender *mender)
{
    const ColourRules *rules = mender->rules;
    g_autofree EntryUse *totals = g_new0(EntryUse, (size_t)rules->palette_size);
    for (int entry = 0; entry < rules->palette_size; entry++)
        totals[entry].entry = entry;
    for (guint at = 0; at < mender->uses->len; at++) {
        EntryUse use = g_array_index(mender->uses, EntryUse, at);
        totals[use.entry].pixels += use.pixels;
    }
    qsort(totals, (size_t)rules->palette_size, sizeof *totals, commonest_first);
    for (; mender->shared_count < rules->given_count; mender->shared_count++)
        mender->kept[mender->shared_count] = rules->given[mender->shared_count];
    for (int at = rules->given_count; at < rules->shared_colours; at++)
        add_shared_colour(mender, totals);
    // The first were chosen without the others, so each is chosen again.
    int free_count = mender->shared_count - rules->given_count;
    for (int turn = 0; rules->own_colours && free_count > 1 && turn < free_count; turn++) {
        int *first = &mender->kept[rules->given_count];
        memmove(first, first + 1, (size_t)(free_count - 1) * sizeof *first);
        mender->shared_count--;
        add_shared_colour(mender, totals);
    }
}

// How many of the pixels above, below and beside one, which may be wide, have this entry.
static int count_around(const Mender *mender, int x, int y, int entry)
{
    int width = mender->rules->pixel_width;
    const int places[][2] = {{0, -1}, {width - 1, -1}, {0, 1}, {width - 1, 1}, {-1, 0}, {width, 0}};
    const Art *art = mender->art;
    int count = 0;
    for (size_t at = 0; at < G_N_ELEMENTS(places); at++)
        count += mender->entries[CLAMP(y + places[at][1], 0, art->height - 1) * art->width +
                                 CLAMP(x + places[at][0], 0, art->width - 1)] == entry;
    return count;
}

// The nearest of the part's colours or, if it has room for another, of all. A slip shows least among its
// like, so the colours around it count as nearer.
static int find_replacement(Mender *mender, int x, int y)
{
    Colour colour = mender->art->picture->pixels[y * mender->art->width + x];
    const ColourRules *rules = mender->rules;
    bool is_full = mender->kept_count - mender->shared_count == mender->room;
    int nearest = 0;
    int least = INT_MAX;
    for (int at = 0; at < (is_full ? mender->kept_count : rules->palette_size); at++) {
        int entry = is_full ? mender->kept[at] : at;
        int distance =
            colour_distance(colour, rules->palette[entry]) * 4 / (4 + count_around(mender, x, y, entry));
        if (distance < least && (is_kept(mender, entry) || has_room_for(mender, entry))) {
            least = distance;
            nearest = entry;
        }
    }
    if (!is_kept(mender, nearest))
        mender->kept[mender->kept_count++] = nearest;
    return nearest;
}

static int settle_pixel(Mender *mender, int x, int y)
{
    int pixel = y * mender->art->width + x;
    int left = mender->entries[pixel];
    int right = mender->entries[pixel + MIN(mender->rules->pixel_width, mender->art->width - x) - 1];
    bool keeps_left = left == CLEAR || is_kept(mender, left);
    bool keeps_right = right == CLEAR || is_kept(mender, right);
    if (keeps_left && keeps_right && left != right)
        return count_around(mender, x, y, right) > count_around(mender, x, y, left) ? right : left;
    if (keeps_left || keeps_right)
        return keeps_left ? left : right;
    return find_replacement(mender, x, y);
}

static int least_first(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

static void mend_part(Mender *mender, int part, Image *mended, GArray *changed)
{
    Rect area = part_area(mender, part);
    keep_commonest(mender, part);
    for (int y = area.y; y < area.y + area.height; y++) {
        int entry = CLEAR;
        for (int x = area.x; x < area.x + area.width; x++) {
            int pixel = y * mended->width + x;
            entry = x % mender->rules->pixel_width ? entry : settle_pixel(mender, x, y);
            if (entry != CLEAR)
                repainted_picture_set(mended, mender->rules, pixel, entry);
            if (entry != mender->entries[pixel])
                g_array_append_val(changed, pixel);
        }
    }
}

Image *mend_art(const Art *art, const int *entries, const ColourRules *rules, GArray *changed, GError **error)
{
    g_autofree int *pixel_entries = g_try_new0(int, (size_t)(art->width * art->height));
    if (!pixel_entries)
        return fail_memory(error, "for a %dx%d picture", art->width, art->height);
    Image *mended = repainted_picture_new(art->picture, rules, error);
    if (!mended)
        return NULL;
    for (int at = 0; at < art->width * art->height; at++)
        pixel_entries[at] = art->numbers[at] < ART_TRANSLUCENT ? entries[art->numbers[at]] : CLEAR;
    int width = rules->cell_width ? rules->cell_width : art->width;
    int height = rules->own_colours ? MAX(rules->cell_height, 1) : art->height;
    int parts = (art->width + width - 1) / width * ((art->height + height - 1) / height);
    g_autoptr(GArray) uses = g_array_sized_new(FALSE, FALSE, sizeof(EntryUse), 1);
    g_autofree int *starts = g_new0(int, (size_t)parts + 1);
    g_autofree bool *has_clear = g_new0(bool, (size_t)parts);
    Mender mender = {art, rules, pixel_entries, width, height, parts, uses, starts, .has_clear = has_clear};
    count_uses(&mender);
    choose_shared(&mender);
    for (int part = 0; part < parts; part++)
        mend_part(&mender, part, mended, changed);
    g_array_sort(changed, least_first);
    return mended;
}
