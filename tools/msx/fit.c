// Fitting each level's colours to the palette and to SCREEN 4. The limits on sprites are met while they are
// masked.
#include "tools/msx/stages.h"

#include "tools/msx/fit/reduce.h"

static bool fit_level(const Host *host, const Settings *settings, Artwork *artwork, LevelWork *work,
                      GError **error)
{
    if ((settings->shared.reduces &&
         !reduce_level(host, &settings->shared, &work->palette, work->level, error)) ||
        !palette_fit(&work->palette, work->level, error))
        return refuse_art(settings, error);
    work->repainting = repaint_foreground(work->level, &work->palette);
    if (work->repainting.pixels)
        host_detail(host, "%d pixels of the foreground's buffer are repainted for SCREEN 4",
                    work->repainting.pixels);
    // Art that SCREEN 4 cannot show is for another screen mode, or only a mask. It gets a likeness in any
    // case.
    bool may_change = settings->shared.reduces || work->repainting.pixels;
    return (reduction_check(host, work->level->merging, may_change, error) &&
            reduction_check(host, work->level->translucency, may_change, error)) ||
           refuse_art(settings, error);
}

// The levels that fit go on to be scheduled, so that one run finds every fault.
bool msx_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    return for_each_level(host, settings, artwork, fit_level, error);
}
