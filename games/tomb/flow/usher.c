#include "usher.h"

#include "../game.h"
#include "../lara/lara.h"
#include "flow.h"

#include <tern/input/actions.h>
#include <tern/save/replay.h>

#include <stdio.h>

// In ticks.
enum {
    PATIENCE = 5 * TOMB_TICK_RATE,        // At a film, the title and the statistics.
    LEVEL_PATIENCE = 60 * TOMB_TICK_RATE, // With no key pressed or released.
};

TERN_STRUCT(TombUshering, (uint32_t, turn), (uint64_t, idle_since), (bool, skipping), (bool, playing), (bool, ended));

static void tell(const char *title, TombTally tally, const char *verb)
{
    const int32_t ticks = tally.time.value, seconds = ticks / TOMB_TICK_RATE;
    printf("%s %s in %d:%02d (%d ticks), with %d of %d secrets.\n", verb, title, seconds / 60, seconds % 60, ticks,
           tally.secrets, tally.secret_total);
}

static bool is_stirring(const TernInput *input)
{
    bool stirring = false;
    for (uint32_t i = 0; i < TERN_MIN(input->count, TERN_MAX_ACTIONS); i++) {
        stirring |= input->slots[i].state.pressed || input->slots[i].state.released;
    }
    return stirring;
}

static void wait_in_level(TernWorld *world, TombUshering *usher, const TombFlow *flow)
{
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    if (tomb && tomb->lara->health.value <= 0 && usher->playing) {
        tell(flow->title, flow->tally, "Died in");
        tern_quit(world, 0);
    } else {
        usher->skipping = true;
        tern_send(world, (TombFlowRequest, .ask = TOMB_ASK_SKIP_LEVEL, .turn = flow->turn));
    }
}

static void nudge(TernWorld *world, TombUshering *usher, const TombFlow *flow, uint64_t idle)
{
    const TernOptions *options = tern_resource(world, TernOptions);
    if (flow->phase == TOMB_IN_LEVEL && idle >= LEVEL_PATIENCE && options->ticks == UINT64_MAX) {
        wait_in_level(world, usher, flow);
    } else if (flow->phase == TOMB_AT_TITLE && flow->part != TOMB_PART_OPENING && idle >= PATIENCE) {
        tern_quit(world, flow->failed);
    } else if (flow->phase != TOMB_IN_LEVEL && flow->phase != TOMB_IN_CUTSCENE && idle >= PATIENCE) {
        const TombAsk ask = flow->phase == TOMB_IN_FILM    ? TOMB_ASK_SKIP
                            : flow->phase == TOMB_AT_TITLE ? TOMB_ASK_NEW_GAME
                                                           : TOMB_ASK_GO_ON;
        tern_send(world, (TombFlowRequest, .ask = ask, .turn = flow->turn));
    }
}

TERN_SYSTEM(usher_on, read_world(world), send(TombFlowRequest), local(TombUshering, usher),
            receive(TombFinished, finishes, finish_count))
{
    const TombFlow *flow = tern_resource(world, TombFlow);
    const TernReplay *replay = tern_resource(world, TernReplay);
    const uint64_t tick = tern_resource(world, TernTime)->tick;
    const bool stirring = is_stirring(tern_resource(world, TernInput));
    usher->playing |= stirring && flow->phase == TOMB_IN_LEVEL;
    if (stirring || usher->turn != flow->turn || tick < usher->idle_since) {
        usher->turn = flow->turn;
        usher->idle_since = tick;
    }
    for (size_t i = 0; i < finish_count; i++) {
        tell(finishes[i].title, finishes[i].tally, usher->skipping ? "Left" : "Finished");
        usher->skipping = false;
    }
    if (flow->phase == TOMB_AT_END || (flow->phase == TOMB_AT_STATISTICS && tern_resource(world, TombGame)->lone)) {
        // A screenshot takes one more frame.
        if (!tern_resource(world, TombGame)->lone && !usher->ended) {
            usher->ended = true;
            printf("The end of %s.\n", tern_resource(world, TombGame)->title);
        }
        tern_quit(world, flow->failed);
    } else if (!tern_resource(world, TernOptions)->screenshot && !(replay && replay->state == TERN_REPLAY_PLAYING)) {
        nudge(world, usher, flow, tick - usher->idle_since);
    }
}

bool tomb_usher_setup(TernApp *app)
{
    return tern_add_system(app, usher_on, .stage = TERN_FRAME_UPDATE);
}
