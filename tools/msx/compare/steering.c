#include "tools/msx/compare/steering.h"

#include "lib/random.h"
#include "tools/msx/model/reversible.h"

enum {
    WALK_MOVES = 1000,
    MOVES_TO_A_TURN = 3,
    MOVES_TO_A_JUMP = 40
};

// The most T-states that showing a frame and leaving it have taken, by the length of the move.
typedef struct {
    int showing[MOST_STEPS + 1], leaving[MOST_STEPS + 1];
} FrameTimes;

typedef struct {
    LevelPlayback *playback;
    ParallaxPlayer *player;
    FrameCheck *check;
    void *context;
    LevelCosts *costs;
    FrameTimes *times;
    int frame; // where the moves should have led
} Steering;

static bool show(Steering *steering, int steps, GError **error)
{
    ParallaxPlayer *player = steering->player;
    if (!playback_show(steering->playback, steering->frame, error) ||
        !steering->check(steering->context, steering->playback, steering->frame, error))
        return false;
    int *most = &steering->times[steering->frame].showing[ABS(steps)];
    int tstates = player->frame_tstates + player_scroll_tstates(player);
    *most = MAX(*most, tstates);
    steering->costs->moves++;
    return true;
}

static bool move(Steering *steering, int steps, GError **error)
{
    ParallaxPlayer *player = steering->player;
    int from = steering->frame;
    steering->frame = CLAMP(from + steps, 0, player->stored->frames - 1);
    if (!reversible_move(player, steps, error) || !show(steering, steps, error)) {
        g_prefix_error(error, "after a move of %d from frame %d: ", steps, from);
        return false;
    }
    int *most = &steering->times[from].leaving[ABS(steps)];
    *most = MAX(*most, player->upload_tstates);
    if (ABS(steps) == 1)
        steering->costs->peak_uploads = MAX(steering->costs->peak_uploads, player->uploads);
    return true;
}

static bool jump(Steering *steering, int frame, GError **error)
{
    steering->frame = frame;
    if (!reversible_jump(steering->player, frame, error) || !show(steering, 0, error)) {
        g_prefix_error(error, "after a jump to frame %d: ", frame);
        return false;
    }
    return true;
}

static bool sweep(Steering *steering, int from, int steps, GError **error)
{
    int last = steering->player->stored->frames - 1;
    if (!jump(steering, CLAMP(from, 0, last), error))
        return false;
    while (steering->frame != (steps > 0 ? last : 0))
        if (!move(steering, steps, error))
            return false;
    return true;
}

static bool wander(Steering *steering, GError **error)
{
    Random random = {1};
    int frames = steering->player->stored->frames;
    for (int done = 0, steps = 0; done < MIN(WALK_MOVES, 4 * frames); done++) {
        if (random_one_in(&random, MOVES_TO_A_TURN))
            steps = random_below(&random, 2 * MOST_STEPS + 1) - MOST_STEPS;
        if (random_one_in(&random, MOVES_TO_A_JUMP) ? !jump(steering, random_below(&random, frames), error)
                                                    : !move(steering, steps, error))
            return false;
    }
    return true;
}

// A jump must leave every slot as walking does, and not only those that the next frames show.
static bool compare_jump(const ParallaxPlayer *walker, ParallaxPlayer *jumper, LevelCosts *costs,
                         GError **error)
{
    int start = walker->stored->first_pat * PAT_BYTES;
    size_t sprites = (size_t)walker->stored->sprites;
    *jumper = *walker;
    player_spoil_slots(jumper);
    if (!reversible_jump(jumper, walker->position, error))
        return false;
    costs->worst_jump_tstates = MAX(costs->worst_jump_tstates, jumper->upload_tstates);
    return (memcmp(jumper->vram + start, walker->vram + start, (size_t)(VRAM_BYTES - start)) == 0 &&
            memcmp(jumper->ys, walker->ys, sprites) == 0 &&
            memcmp(jumper->colours, walker->colours, sprites) == 0) ||
           damaged(error, "a jump to frame %d leaves other patterns or sprites than walking there does",
                   walker->position);
}

// Of the frames that share a key frame, the first and the last take longest to jump to. Between them they
// show all that the key frame holds, unless a slot is replaced on both sides, so it is tried too.
static bool compare_jumps(ParallaxPlayer *walker, LevelCosts *costs, GError **error)
{
    const StoredLevel *stored = walker->stored;
    g_autofree ParallaxPlayer *jumper = g_new0(ParallaxPlayer, 1);
    if (!reversible_jump(walker, 0, error))
        return false;
    for (int frame = 0; frame < stored->frames; frame++) {
        int key = reversible_key_number(stored, frame);
        bool is_tried = frame == 0 || frame == stored->frames - 1 || frame == jumper->key_frame ||
                        key != reversible_key_number(stored, frame - 1) ||
                        key != reversible_key_number(stored, frame + 1);
        if ((is_tried && !compare_jump(walker, jumper, costs, error)) || !reversible_move(walker, 1, error))
            return false;
    }
    return true;
}

// Any move may follow any other.
static void add_times(const FrameTimes *times, LevelCosts *costs)
{
    int showing = 0;
    int leaving = 0;
    for (int steps = 0; steps <= MOST_STEPS; steps++) {
        showing = MAX(showing, times->showing[steps]);
        leaving = MAX(leaving, times->leaving[steps]);
        if (steps == 1)
            costs->worst_single_tstates = MAX(costs->worst_single_tstates, showing + SPLIT_TSTATES + leaving);
    }
    costs->worst_tstates = MAX(costs->worst_tstates, showing + SPLIT_TSTATES + leaving);
    costs->worst_blank_tstates = MAX(costs->worst_blank_tstates, showing);
}

bool compare_steering(LevelPlayback *playback, FrameCheck *check, void *context, LevelCosts *costs,
                      GError **error)
{
    int frames = playback->stored.frames;
    g_autofree FrameTimes *times = g_new0(FrameTimes, (size_t)frames);
    Steering steering = {playback, &playback->player, check, context, costs, times};
    for (int steps = 1; steps <= MOST_STEPS; steps++)
        for (int offset = 0; offset < steps; offset++)
            if (!sweep(&steering, offset, steps, error) ||
                !sweep(&steering, frames - 1 - offset, -steps, error))
                return false;
    if (!wander(&steering, error) || !compare_jumps(&playback->player, costs, error))
        return false;
    for (int frame = 0; frame < frames; frame++)
        add_times(&times[frame], costs);
    return true;
}
