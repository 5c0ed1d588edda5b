// Finding the margin and the spacing of a sheet: those that leave only blank lines between the most frames.
#include "lib/grid.h"

enum {
    SMALLEST_SIDE = 8,
    WIDEST_GAP = 8
};

typedef struct {
    int length, largest;
    bool *is_blank; // for each column or row: it has one colour
} SheetAxis;

static SheetAxis axis_new(const Image *sheet, bool is_across, int largest)
{
    int length = is_across ? sheet->width : sheet->height;
    SheetAxis axis = {length, largest, g_new0(bool, (size_t)length)};
    for (int line = 0; line < length; line++)
        axis.is_blank[line] = image_count_colours(sheet, is_across ? (Rect){line, 0, 1, sheet->height}
                                                                   : (Rect){0, line, sheet->width, 1}) == 1;
    return axis;
}

// The least side that fits, or 0.
static int find_side(const SheetAxis *axis, int margin, int spacing)
{
    int inner = axis->length - 2 * margin;
    for (int side = SMALLEST_SIDE; side <= MIN(axis->largest, inner); side++) {
        bool fits = (inner + spacing) % (side + spacing) == 0;
        for (int line = 0; fits && line < axis->length; line++)
            fits = axis->is_blank[line] ||
                   (line >= margin && line < margin + inner && (line - margin) % (side + spacing) < side);
        if (fits)
            return side;
    }
    return 0;
}

char *grid_find_spacing(const Image *sheet, Size largest, int more_than)
{
    SheetAxis across = axis_new(sheet, true, largest.width);
    SheetAxis down = axis_new(sheet, false, largest.height);
    char *options = NULL;
    int most = more_than;
    for (int gaps = WIDEST_GAP + 1; gaps < (WIDEST_GAP + 1) * (WIDEST_GAP + 1); gaps++) {
        int spacing = gaps / (WIDEST_GAP + 1);
        int margin = gaps % (WIDEST_GAP + 1);
        Size cell = {find_side(&across, margin, spacing), find_side(&down, margin, spacing)};
        int frames = (sheet->width - 2 * margin + spacing) / (cell.width + spacing) *
                     ((sheet->height - 2 * margin + spacing) / (cell.height + spacing));
        if (!cell.width || !cell.height || frames <= most)
            continue;
        most = frames;
        g_free(options);
        options = margin ? g_strdup_printf("--cell %dx%d --margin %d --spacing %d", cell.width, cell.height,
                                           margin, spacing)
                         : g_strdup_printf("--cell %dx%d --spacing %d", cell.width, cell.height, spacing);
    }
    g_free(across.is_blank);
    g_free(down.is_blank);
    return options;
}
