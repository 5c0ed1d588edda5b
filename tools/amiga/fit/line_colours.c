#include "tools/amiga/fit/line_colours.h"

enum {
    MAX_LISTED = 8
};

static bool is_crowded(const InkPicture *picture, int y)
{
    Ink inks[LINE_COLOURS + 1];
    return ink_picture_line_inks(picture, y, inks, LINE_COLOURS + 1) > LINE_COLOURS;
}

static int count_crowded(const InkPicture *picture)
{
    int count = 0;
    for (int y = 0; y < picture->height; y++)
        count += is_crowded(picture, y);
    return count;
}

typedef struct {
    Ink ink;
    int count, first_pixel;
} InkUse;

static int commonest_first(const void *left, const void *right)
{
    const InkUse *a = left;
    const InkUse *b = right;
    return a->count != b->count ? b->count - a->count : a->ink - b->ink;
}

// The opaque inks of some lines, the commonest first.
static GArray *count_inks(const InkPicture *picture, int top, int lines)
{
    g_autofree InkUse *all = g_new0(InkUse, INKS);
    for (int at = top * picture->width; at < (top + lines) * picture->width; at++) {
        Ink ink = picture->inks[at];
        if (!(ink & INK_CLEAR) && all[ink].count++ == 0)
            all[ink] = (InkUse){ink, 1, at};
    }
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(InkUse));
    for (int ink = 0; ink < INKS; ink++)
        if (all[ink].count)
            g_array_append_val(uses, all[ink]);
    g_array_sort(uses, commonest_first);
    return uses;
}

static void describe_line(GString *text, const InkPicture *picture, int y)
{
    g_autoptr(GArray) uses = count_inks(picture, y, 1);
    g_string_append_printf(text, "; line %d has %u:", picture->source->origin.y + y, uses->len);
    for (guint at = 0; at < MIN(uses->len, MAX_LISTED); at++) {
        InkUse use = g_array_index(uses, InkUse, at);
        g_string_append_printf(text, "%s $%03X (%d px from x %d)", at ? "," : "", use.ink, use.count,
                               image_origin_of_pixel(picture->source, use.first_pixel).x);
    }
    g_string_append(text, uses->len > MAX_LISTED ? " and others" : "");
}

bool check_line_colours(const Host *host, const InkPicture *picture, GError **error)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (int y = 0; y < picture->height; y++) {
        Rect mark = {0, y, picture->width, 0};
        for (; y < picture->height && is_crowded(picture, y); y++)
            mark.height++;
        if (mark.height)
            g_array_append_val(marks, mark);
    }
    host_explain(host, picture->source, marks);
    if (marks->len == 0)
        return true;

    g_autoptr(GString) text = g_string_new(NULL);
    for (guint at = 0; at < MIN(marks->len, MAX_LISTED); at++) {
        Rect lines = image_origin_of(picture->source, g_array_index(marks, Rect, at));
        g_string_append_printf(text, "%s%d", at ? ", " : "", lines.y);
        if (lines.height > 1)
            g_string_append_printf(text, "-%d", lines.y + lines.height - 1);
    }
    g_string_append(text, marks->len > MAX_LISTED ? " and others" : "");
    describe_line(text, picture, g_array_index(marks, Rect, 0).y);
    return fail(
        error,
        "too many colours on lines %s; the limit is %d a line besides transparent; repaint them, or give "
        "--reduce",
        text->str, LINE_COLOURS);
}

static bool relieves_every_line(const InkPicture *picture, Ink background)
{
    for (int y = 0; y < picture->height; y++) {
        Ink inks[LINE_COLOURS + 2];
        int count = ink_picture_line_inks(picture, y, inks, LINE_COLOURS + 2);
        int others = 0;
        for (int at = 0; at < count; at++)
            others += inks[at] != background;
        if (others > LINE_COLOURS)
            return false;
    }
    return true;
}

// The commonest ink that would make the art legal as COLOR00, or -1.
static int find_background(const InkPicture *picture)
{
    g_autoptr(GArray) uses = count_inks(picture, 0, picture->height);
    for (guint at = 0; at < uses->len; at++)
        if (relieves_every_line(picture, g_array_index(uses, InkUse, at).ink))
            return g_array_index(uses, InkUse, at).ink;
    return -1;
}

void give_a_colour_to_the_background(const Host *host, InkPicture *picture)
{
    int background = count_crowded(picture) ? find_background(picture) : -1;
    if (background < 0)
        return;
    picture->clear = (Ink)(INK_CLEAR | background);
    for (int at = 0; at < picture->width * picture->height; at++)
        if (picture->inks[at] == background)
            picture->inks[at] = picture->clear;
    host_detail(host, "nothing is transparent, so $%03X is shown as COLOR00; --transparent overrides that",
                (unsigned)background);
}

bool obeys_line_rule(const InkPicture *picture, bool may_take_colour0)
{
    return count_crowded(picture) == 0 || (may_take_colour0 && find_background(picture) >= 0);
}
