#include "tools/c64/fit/stream.h"

#include "tools/c64/fit/join.h"

static SideUse choose_sides(const Settings *settings, const GPtrArray *pictures)
{
    bool has_borders = false;
    for (guint at = 0; at < pictures->len; at++)
        has_borders |= ((const Picture *)pictures->pdata[at])->indexed->width == VIEW_WIDTH;
    if (settings->stream_layout == STREAM_MEMENTO)
        return SIDES_MEMENTO;
    if (!has_borders || settings->borders == BORDERS_CLOSED)
        return SIDES_DROPPED;
    return settings->stream_layout == STREAM_COLUMNS ? SIDES_FILLED : SIDES_KEPT;
}

// Any section may get registers of its own, so each counts as a change.
static bool check_open_scroller(const StreamPlan *plan, GPtrArray *sections, GError **error)
{
    if (plan->rows <= VIEW_ROWS)
        return fail(error, "it needs %d lines, and the picture has %d; lengthen it", VIEW_LINES + 8,
                    8 * plan->rows);
    if (plan->border)
        return fail(error, "its upper and lower border are black; leave out --border");
    int row = 0;
    int changes = plan_most_changes(plan, &row);
    if (changes > MOST_CHANGES_IN_VIEW)
        return fail(error,
                    "%d sections begin within %d lines from line %d, and it has time for %d; join some",
                    changes, VIEW_LINES, 8 * row, MOST_CHANGES_IN_VIEW);
    return sections_keep_joinable(sections, error);
}

static bool fit_tune(Artwork *artwork, GError **error)
{
    StreamPlan *plan = &artwork->builder.plan;
    plan->music_checksum = artwork->tune ? artwork->tune->checksum : NO_MUSIC;
    if (!artwork->tune)
        return true;
    const Scroller *scroller = plan->layout.has_sprites ? &open_scroller : &closed_scroller;
    int row = 0;
    int changes = MIN(plan_most_changes(plan, &row), MOST_CHANGES_IN_VIEW);
    TuneRoom room = {"scroller", scroller->free_end, PLAYER_ZERO_PAGE_END,
                     scroller->cycles - changes * scroller->change_cycles,
                     changes && scroller->change_cycles ? "; it leaves more with fewer sections in view"
                                                        : ""};
    return tune_fit(artwork->tune, &room, error);
}

bool stream_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    const Packer *packer = settings->shared.packer;
    SideUse sides = choose_sides(settings, artwork->pictures);
    artwork->sections = g_ptr_array_new_with_free_func((GDestroyNotify)section_free);
    Builder *builder = &artwork->builder;
    // Without a packer the first arrangement is kept, and any model will do to pick it.
    *builder = (Builder){artwork->sections, .packer = packer,
                         .model = packer->cost_model ? packer->cost_model : zx0_packer.cost_model,
                         .hides_mode_change = sides == SIDES_MEMENTO};
    StreamPlan *plan = &builder->plan;
    for (Section *section = NULL; plan->section_count < (int)artwork->pictures->len; plan->section_count++) {
        const Picture *picture = artwork_picture(artwork, plan->section_count);
        Host about = host_about(host, picture->path);
        section = section_fit(&about, picture, section, &settings->rules, sides, error);
        if (!section)
            return blame(error, picture->path);
        g_ptr_array_add(artwork->sections, section);
        plan->sections[plan->section_count] = (SectionPlan){plan->rows, section->mode};
        plan->rows += picture->rows;
    }
    plan->layout =
        layout_from(sides == SIDES_MEMENTO ? &memento_recipe : &columns_recipe, sides != SIDES_DROPPED);
    plan->border = MAX(settings->border, 0);
    // Buffers that our scroller cannot show may still suit another, so only the outputs that hold ours refuse
    // them.
    plan->opens_borders =
        sides == SIDES_FILLED && check_open_scroller(plan, artwork->sections, &artwork->obstacle);
    builder_choose_first(builder, 0);
    return fit_tune(artwork, error);
}
