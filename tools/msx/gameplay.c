#include "tools/msx/gameplay.h"

#include "formats/pictures.h"

static bool cut_sheet(const Image *sheet, const Setup *setup, Gameplay *gameplay, GError **error)
{
    int count = sheet->width / SHAPE_SIDE;
    int phases = sheet->height / SHAPE_SIDE;
    if (sheet->width % SHAPE_SIDE || sheet->height % SHAPE_SIDE)
        return fail(error, "it is %dx%d, and both must be multiples of 16", sheet->width, sheet->height);
    if (count > setup->gameplay_patterns)
        return fail(error, "it has %d patterns across, and --gameplay-patterns allows %d", count,
                    setup->gameplay_patterns);
    if (phases > MIN(MAX_PHASES, setup_pat_count(setup)))
        return fail(error, "it has %d phases, and the limit is %d", phases,
                    MIN(MAX_PHASES, setup_pat_count(setup)));
    if (setup->rotates && (setup->pats[UPPER] % phases || setup->pats[LOWER] % phases))
        return fail(error, "its %d phases must divide each half's PATs, since they rotate", phases);
    gameplay->count = count;
    gameplay->phases = phases;
    bool has_alpha = false;
    for (int at = 0; at < sheet->width * sheet->height; at++)
        has_alpha |= sheet->pixels[at] < OPAQUE;
    for (int at = 0; at < sheet->width * sheet->height; at++) {
        int x = at % sheet->width;
        int y = at / sheet->width;
        if (has_alpha ? sheet->pixels[at] >> 31 : colour_rgb(sheet->pixels[at]))
            gameplay->shapes[y / SHAPE_SIDE][x / SHAPE_SIDE].rows[y % SHAPE_SIDE] |=
                (uint16_t)(0x8000U >> x % SHAPE_SIDE);
    }
    return true;
}

bool gameplay_read(Job *job, const Setup *setup, Gameplay *gameplay, GError **error)
{
    *gameplay = (Gameplay){0, 1};
    const char *path = settings_text(job->settings, "gameplay", NULL);
    if (!path)
        return true;
    g_autoptr(GBytes) file = job_read(job, path, error);
    g_autoptr(Image) sheet = file ? picture_file_read(file, error) : NULL;
    if (sheet && cut_sheet(sheet, setup, gameplay, error))
        return true;
    if (file)
        g_prefix_error(error, "%s: ", path);
    return false;
}
