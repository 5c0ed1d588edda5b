// Draws a SpritePad project's sprites or tiles as frames.
#include "formats/pads/pads.h"

#include "formats/bytes.h"
#include "formats/pads/sprite_project.h"
#include "formats/pads/views.h"

enum {
    WIDTH = 24,
    HEIGHT = 21,
    CLEAR = C64_COLOURS, // the index after the colours
    NO_OVERLAY = -1
};

typedef enum {
    VIEW_SPRITES,
    VIEW_UNEXPANDED,
    VIEW_TILES // last, as not every project has it
} View;

typedef struct {
    SpriteProject project;
    View view;
    const SpriteSet *set; // the one that is shown
    Size frame_size;
} Drawing;

static int attribute_of(const SpriteSet *set, int number)
{
    return set->attributes ? set->attributes[number * set->attribute_step] : 0;
}

static int overlay_of(const SpriteSet *set, int number)
{
    int overlay = number + set->overlay_distance;
    bool exists = overlay >= 0 && overlay < set->count && overlay != number;
    return exists && attribute_of(set, number) & HAS_OVERLAY ? overlay : NO_OVERLAY;
}

// An overlay is shown with its owner, so it is a frame only if it has an overlay too.
static bool is_frame(const SpriteSet *set, int number)
{
    int owner = number - set->overlay_distance;
    bool is_overlay = owner >= 0 && owner < set->count && overlay_of(set, owner) == number;
    return !is_overlay || overlay_of(set, number) != NO_OVERLAY;
}

// Without a signature, the bits for this are strays.
static Size expansion_of(const SpriteProject *project, int sprite)
{
    int attribute = project->version ? attribute_of(&project->sprites, sprite) : 0;
    return (Size){attribute & EXPANDS_X ? 2 : 1, attribute & EXPANDS_Y ? 2 : 1};
}

static Size largest_expansion(const SpriteProject *project)
{
    Size largest = {1, 1};
    for (int sprite = 0; sprite < project->sprites.count; sprite++) {
        Size own = expansion_of(project, sprite);
        largest = (Size){MAX(largest.width, own.width), MAX(largest.height, own.height)};
    }
    return largest;
}

static void draw_sprite(const Drawing *drawing, int sprite, Image *frame, int left, int top)
{
    const SpriteProject *project = &drawing->project;
    int attribute = attribute_of(&project->sprites, sprite);
    bool is_multicolour = attribute & IS_MULTICOLOUR;
    const int colours[] = {0, project->colours[1], attribute,
                           is_multicolour ? project->colours[2] : attribute};
    Size scale = drawing->view == VIEW_SPRITES ? expansion_of(project, sprite) : (Size){1, 1};
    for (int y = 0; y < HEIGHT * scale.height; y++) {
        const uint8_t *line =
            project->sprite_bytes + sprite * PAD_SPRITE_BYTES + y / scale.height * WIDTH / 8;
        for (int x = 0; x < WIDTH * scale.width; x++) {
            int pair = bit_pair_at(line, x / scale.width, is_multicolour);
            if (pair)
                frame->indices[(top + y) * frame->width + left + x] = colours[pair] & 15;
        }
    }
}

static void draw_overlaid_sprite(const Drawing *drawing, int sprite, Image *frame, int left, int top)
{
    int overlay = overlay_of(&drawing->project.sprites, sprite);
    draw_sprite(drawing, sprite, frame, left, top);
    if (overlay != NO_OVERLAY)
        draw_sprite(drawing, overlay, frame, left, top);
}

static bool draw_tile(const Drawing *drawing, int tile, Image *frame, GError **error)
{
    const SpriteProject *project = &drawing->project;
    int across = project->tile_size.width;
    int cells = across * project->tile_size.height;
    for (int cell = 0; cell < cells; cell++) {
        int sprite = (int)read_le(project->tile_cells + 2 * (tile * cells + cell), 2);
        if (sprite >= project->sprites.count)
            return fail(error, "the SpritePad file is damaged: tile %d has sprite %d, and the last is %d",
                        tile, sprite, project->sprites.count - 1);
        draw_overlaid_sprite(drawing, sprite, frame, cell % across * WIDTH, cell / across * HEIGHT);
    }
    return true;
}

static Image *draw_frame(const Drawing *drawing, int number, GError **error)
{
    g_autoptr(Image) frame =
        c64_picture_new(drawing->frame_size.width, drawing->frame_size.height, c64_usual_palette, error);
    if (!frame)
        return NULL;
    frame->palette[frame->palette_size++] = colour_rgb(frame->palette[drawing->project.colours[0] & 15]);
    memset(frame->indices, CLEAR, image_size(frame));
    int overlay = overlay_of(drawing->set, number);
    if (drawing->view != VIEW_TILES)
        draw_overlaid_sprite(drawing, number, frame, 0, 0);
    else if (!draw_tile(drawing, number, frame, error) ||
             (overlay != NO_OVERLAY && !draw_tile(drawing, overlay, frame, error)))
        return NULL;
    image_apply_palette(frame, NULL);
    return g_steal_pointer(&frame);
}

// `frames_before` has an entry for each sprite or tile, and one for the end.
static void add_tags(const Drawing *drawing, const int *frames_before, Film *film)
{
    const SpriteSet *set = drawing->set;
    for (int number = 0; number < set->animation_count; number++) {
        Animation animation;
        if (!sprite_project_animation(&drawing->project, set, number, &animation))
            continue;
        int first = frames_before[MIN(MIN(animation.first, animation.last), set->count)];
        int end = frames_before[MIN(MAX(animation.first, animation.last) + 1, set->count)];
        g_autofree char *name = g_strdup_printf("animation_%d", number);
        if (end > first)
            tags_add(film->tags, name, first, end - first);
    }
}

static Film *draw_film(const Drawing *drawing, GError **error)
{
    const SpriteSet *set = drawing->set;
    g_autofree int *frames_before = g_new0(int, (size_t)set->count + 1);
    for (int number = 0; number < set->count; number++)
        frames_before[number + 1] = frames_before[number] + is_frame(set, number);
    Size size = drawing->frame_size;
    if ((int64_t)frames_before[set->count] * size.width * size.height > MAX_IMAGE_PIXELS)
        return fail_null(error, "its %d frames of %dx%d are past the limit of %d pixels in all",
                         frames_before[set->count], size.width, size.height, MAX_IMAGE_PIXELS);
    g_autoptr(Film) film = film_new();
    film->is_of_frames = film->has_clear_ground = true;
    for (int number = 0; number < set->count; number++)
        if (is_frame(set, number) && !film_add(film, draw_frame(drawing, number, error), error))
            return NULL;
    add_tags(drawing, frames_before, film);
    return g_steal_pointer(&film);
}

static void remark(const Host *host, const Drawing *drawing, const LayerChoice *layers)
{
    const SpriteProject *project = &drawing->project;
    Size expansion = largest_expansion(project);
    bool expands = expansion.width * expansion.height > 1;
    if (expands && drawing->view == VIEW_TILES)
        host_note(host, "it has expanded sprites, which are not expanded in its tiles");
    if (expands && !layers->only)
        host_note(
            host,
            "it has expanded sprites, so its frames are %dx%d; --layers unexpanded reads them as stored",
            drawing->frame_size.width, drawing->frame_size.height);
    if (project->tiles.count && !layers->only)
        host_note(host, "its sprites are read one by one; --layers tiles reads the tiles that they make");
    host_detail(host, "beam-c64 sprites keeps its $D025 and $D026 with --colours %d,any,%d",
                project->colours[1] & 15, project->colours[2] & 15);
}

Film *spritepad_file_read(const Host *host, GBytes *file, const LayerChoice *layers, GError **error)
{
    static const char *const names[] = {"sprites", "unexpanded", "tiles"};
    Drawing drawing;
    const SpriteProject *project = &drawing.project;
    if (!sprite_project_read(file, &drawing.project, error))
        return NULL;
    int view = view_choose(layers, names, VIEW_TILES + (project->tiles.count > 0), error);
    if (view < 0)
        return NULL;
    drawing.view = (View)view;
    drawing.set = view == VIEW_TILES ? &project->tiles : &project->sprites;
    Size sprites = view == VIEW_TILES     ? project->tile_size
                   : view == VIEW_SPRITES ? largest_expansion(project)
                                          : (Size){1, 1};
    drawing.frame_size = (Size){WIDTH * sprites.width, HEIGHT * sprites.height};
    Film *film = draw_film(&drawing, error);
    if (film)
        remark(host, &drawing, layers);
    return film;
}
