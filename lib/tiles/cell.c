#include "lib/tiles/cell.h"

Plane *plane_new(const uint8_t *codes, int stride, Rect area, int bits)
{
    Plane *plane = g_new0(Plane, 1);
    // A spare byte ends each line, because a crop reads two.
    *plane = (Plane){area.width, area.height, bits, .stride = (area.width * bits + 7) / 8 + 1};
    plane->data = g_malloc0_n((size_t)area.height, (size_t)plane->stride);
    plane->cover = g_malloc0_n((size_t)area.height, (size_t)plane->stride);
    for (int y = 0; y < area.height; y++) {
        const uint8_t *line = codes + (size_t)(area.y + y) * (size_t)stride + area.x;
        for (int x = 0; x < area.width; x++) {
            if (line[x] == CODE_CLEAR)
                continue;
            int at = y * plane->stride + x * bits / 8;
            int shift = 8 - bits - x * bits % 8;
            plane->data[at] |= (uint8_t)(line[x] << shift);
            plane->cover[at] |= (uint8_t)(((1 << bits) - 1) << shift);
        }
    }
    return plane;
}

void plane_free(Plane *plane)
{
    g_free(plane->data);
    g_free(plane->cover);
    g_free(plane);
}

// -1 for a place beyond the edge.
static int fold(int place, int size, bool wraps)
{
    if (place >= 0 && place < size)
        return place;
    return wraps ? (place % size + size) % size : -1;
}

static uint8_t byte_from(const uint8_t *line, int bit)
{
    return (uint8_t)((line[bit / 8] << 8 | line[bit / 8 + 1]) >> (8 - bit % 8));
}

static uint8_t crop_line(const Plane *plane, const uint8_t *line, int x)
{
    int width = plane_cell_width(plane);
    if (x >= 0 && x + width <= plane->width)
        return byte_from(line, x * plane->bits);
    int byte = 0;
    for (int pixel = 0; pixel < width; pixel++) {
        int from = fold(x + pixel, plane->width, plane->wraps_x);
        byte =
            byte << plane->bits | (from < 0 ? 0 : byte_from(line, from * plane->bits) >> (8 - plane->bits));
    }
    return (uint8_t)byte;
}

Cell cell_crop(const Plane *plane, int x, int y)
{
    Cell cell = {0};
    for (int line = 0; line < CELL_LINES; line++) {
        int from = fold(y + line, plane->height, plane->wraps_y);
        if (from < 0)
            continue;
        cell.data[line] = crop_line(plane, plane->data + from * plane->stride, x);
        cell.cover[line] = crop_line(plane, plane->cover + from * plane->stride, x);
    }
    return cell;
}

int cell_crop_phases(const Plane *plane, int x, int y, int step, Cell *cells)
{
    int count = 0;
    for (int phase = 0; phase < plane_cell_width(plane); phase += step)
        cells[count++] = cell_crop(plane, x + phase, y);
    return count;
}

CellClass cell_classify(const Cell *cells, int count)
{
    int any = 0;
    int all = 255;
    for (int at = 0; at < count; at++) {
        for (int line = 0; line < CELL_LINES; line++) {
            any |= cells[at].cover[line];
            all &= cells[at].cover[line];
        }
    }
    if (!any)
        return CELL_EMPTY;
    return all == 255 ? CELL_OPAQUE : CELL_MASKED;
}

Cell cell_over(const Cell *front, const Cell *back)
{
    Cell both;
    for (int line = 0; line < CELL_LINES; line++) {
        both.data[line] = (uint8_t)((back->data[line] & ~front->cover[line]) | front->data[line]);
        both.cover[line] = back->cover[line] | front->cover[line];
    }
    return both;
}
