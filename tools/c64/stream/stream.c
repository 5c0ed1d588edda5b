#include "tools/c64/stream/stream.h"

#include "lib/self_check.h"
#include "tools/c64/stream/check.h"
#include "tools/c64/stream/search.h"

const Option stream_options[] = {
    EFFORT_OPTION,
    {"packer", "sparkle|zx0|lz4|zstd|none",
     "what the search aims at, and what packs the buffers (default: sparkle)", .recorded = true},
    {"layout", "columns|memento|search", "the order of a buffer's bytes (default: columns)",
     .recorded = true},
    {0},
};

static bool has_layout(const Settings *settings, const char *name)
{
    return g_str_equal(settings_text(settings, "layout", "columns"), name);
}

bool check_stream(const Settings *settings, GError **error)
{
    Rules rules;
    int border;
    if (!check_search_options(settings, error) || !reading_check_options(settings, error) ||
        !rules_parse(settings, &rules, error) || !border_parse(settings, &border, error))
        return false;
    if (has_layout(settings, "memento") && !(rules.backgrounds >> 12 & 1))
        return fail_usage(
            error, "--layout memento has the background 12 (grey), which --background or a pin rules out");
    return true;
}

static bool fit_sections(Job *job, Builder *builder, GError **error)
{
    Rules rules;
    if (!rules_parse(job->settings, &rules, error))
        return false;
    bool for_memento = has_layout(job->settings, "memento");
    bool has_sprites = for_memento;
    StreamPlan *plan = &builder->plan;
    for (; plan->section_count < (int)builder->sections->len; plan->section_count++) {
        Section *section = builder->sections->pdata[plan->section_count];
        job->subject = job->inputs[plan->section_count];
        if (!section_fit(job, section, &rules, for_memento, error))
            return false;
        plan->sections[plan->section_count] = (SectionPlan){plan->rows, section->hires};
        builder_choose(builder, plan->section_count, g_array_index(section->choices, Registers, 0));
        plan->rows += section->bitmap->height / 8;
        has_sprites |= section_is_wide(section);
    }
    job->subject = job->input;
    plan->layout = layout_from(for_memento ? &memento_recipe : &columns_recipe, has_sprites);
    builder->hides_mode_change = for_memento;
    return true;
}

static void note_visible_mode_change(Job *job, const Builder *builder, int number)
{
    const Section *section = builder->sections->pdata[number];
    int rows = section->bitmap->height / 8;
    int patterned = 0;
    for (int cell = MAX(rows - NEUTRAL_ROWS, 0) * BITMAP_COLUMNS; cell < rows * BITMAP_COLUMNS; cell++)
        patterned += count_bits(cell_colours_used(section->bitmap, cell)) > 1;
    if (patterned)
        job_note(
            job,
            "a player that changes the whole screen's mode at once will spoil %d cells in the last %d lines, "
            "which have more than one colour",
            patterned, 8 * NEUTRAL_ROWS);
}

static void note_choices(Job *job, const Builder *builder)
{
    const StreamPlan *plan = &builder->plan;
    for (int number = 0; number < plan->section_count; number++) {
        const Section *section = builder->sections->pdata[number];
        const Registers *chosen = &builder->registers[number];
        const uint8_t *sprites = chosen->sprite_colours;
        job->subject = job->inputs[number];
        if (section_is_wide(section) && section->hires)
            job_note(job, "sprites: %d (%s) on %d (%s)", sprites[1], colour_name(sprites[1]),
                     chosen->background, colour_name(chosen->background));
        else if (section_is_wide(section))
            job_note(job, "background: %d (%s); sprite colours 01, 10 and 11: %d, %d and %d",
                     chosen->background, colour_name(chosen->background), sprites[0], sprites[1], sprites[2]);
        else if (section->choices->len > 1)
            job_note(job, "background: %d (%s); --background overrides that", chosen->background,
                     colour_name(chosen->background));
        if (builder->hides_mode_change && number + 1 < plan->section_count &&
            plan->sections[number + 1].hires != section->hires)
            note_visible_mode_change(job, builder, number);
    }
    job->subject = job->input;
}

static Asset *outline_of(const Builder *builder)
{
    Asset *asset = asset_new(builder->packer);
    asset_set_palette(asset, ((const Section *)builder->sections->pdata[0])->bitmap->palette, C64_COLOURS);
    plan_write(&builder->plan, asset);
    return asset;
}

static Asset *encode_stream(Job *job, Builder *builder, GError **error)
{
    search_registers(builder, job->threads);
    if (has_layout(job->settings, "search"))
        search_layout(builder, job->threads);
    note_choices(job, builder);
    g_autoptr(GPtrArray) buffers =
        search_buffers(job, builder, settings_effort(job->settings), builder->packer->cost_model != NULL);
    g_autoptr(Asset) asset = outline_of(builder);
    for (guint at = 0; at < buffers->len; at++) {
        g_autofree char *name = g_strdup_printf("%03u", at);
        if (!asset_add_raw(asset, name, buffers->pdata[at], error))
            return NULL;
    }
    asset_count_blocks(asset, job->tool->block_bytes);
    int frames;
    if (stream_compare(asset, builder->sections, &frames, error))
        return g_steal_pointer(&asset);
    self_check_failed(error);
    return NULL;
}

bool run_stream(Job *job, GError **error)
{
    Reading reading;
    g_autoptr(GPtrArray) sections = reading_prepare(job, NULL, &reading, error)
                                        ? sections_read(job, job->inputs, job->input_count, &reading, error)
                                        : NULL;
    const Packer *packer = settings_packer(job->settings, &sparkle_packer);
    // Without a packer the first arrangement is kept, and any model will do to pick it.
    Builder builder = {sections, .packer = packer,
                       .model = packer->cost_model ? packer->cost_model : zx0_packer.cost_model};
    if (!sections || !fit_sections(job, &builder, error) ||
        !border_parse(job->settings, &builder.plan.border, error))
        return false;
    g_autoptr(Asset) outline = outline_of(&builder);
    if (!job_check_outputs(job, outline, error))
        return false;
    g_autoptr(Asset) asset = encode_stream(job, &builder, error);
    return asset && job_make_outputs(job, asset, error);
}
