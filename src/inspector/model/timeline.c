#include "timeline.h"

#include "save/scrub.h"

#include <tern/save/replay.h>
#include <tern/save/rewind.h>

enum {
    ENTITIES_PER_TICK = 2000, // Larger worlds get fewer snapshots.
    WIDEST_SPACING = 30,
};

bool tern_timeline_may_steer(Desk *desk)
{
    return !tern_desk_online(desk) ||
           tern_desk_say(desk, false, "Cannot steer time: the game is online, and the other players go on");
}

bool tern_timeline_pause(Desk *desk, bool paused)
{
    if (paused && !tern_timeline_may_steer(desk)) {
        return false;
    }
    tern_edit_resource(desk->world, TernFrame)->paused = paused;
    return true;
}

bool tern_timeline_seek(Timeline *timeline, Desk *desk, uint64_t tick)
{
    timeline->goal = TERN_MAX(tick, timeline->oldest);
    timeline->seeking = tern_timeline_pause(desk, true);
    return timeline->seeking;
}

static uint64_t tick_of(const Desk *desk)
{
    return tern_resource(desk->world, TernTime)->tick;
}

static void keep_past(Timeline *timeline, Desk *desk, bool wanted)
{
    if (wanted && !tern_app_provider(desk->app, "rewind")) {
        timeline->keeps_past = tern_app_add_feature(desk->app, tern_rewind_feature(), NULL);
    } else if (!wanted && timeline->keeps_past) {
        tern_app_remove_feature(desk->app, "rewind");
        timeline->keeps_past = false;
    }
    TernRewind *rewind = tern_edit_resource(desk->world, TernRewind);
    if (timeline->keeps_past && rewind) {
        const size_t spacing = 1 + tern_world_stats(desk->world).entities / ENTITIES_PER_TICK;
        rewind->spacing = (uint32_t)TERN_MIN(spacing, WIDEST_SPACING);
    }
}

static const TernReplay *playing(const Desk *desk)
{
    const TernReplay *replay = tern_resource(desk->world, TernReplay);
    return replay && replay->state == TERN_REPLAY_PLAYING ? replay : NULL;
}

static bool go(const Timeline *timeline, Desk *desk)
{
    const TernReplay *replay = playing(desk);
    const uint64_t now = tick_of(desk);
    if (timeline->goal > now && (replay ? timeline->goal == now + 1 : now == tern_rewind_newest(desk->app))) {
        return tern_app_step(desk->app);
    }
    if (replay) {
        return tern_replay_seek(desk->app, replay->position + timeline->goal - now);
    }
    return timeline->goal == now || tern_rewind_scrub(desk->app, timeline->goal);
}

void tern_timeline_advance(Timeline *timeline, Desk *desk, bool open)
{
    keep_past(timeline, desk, open && !tern_desk_online(desk));
    const uint64_t before = tick_of(desk);
    if (timeline->seeking && !go(timeline, desk)) {
        tern_desk_say(desk, false, "%s", tern_error());
    }
    const TernReplay *replay = playing(desk);
    const TernRewind *rewind = tern_resource(desk->world, TernRewind);
    timeline->now = tick_of(desk);
    if (replay) {
        timeline->oldest = timeline->now - TERN_MIN(replay->position, timeline->now);
        timeline->newest = timeline->oldest + replay->length;
    } else {
        // After a seek, the rewind's own figure is of the tick before it.
        if (!timeline->seeking || before == timeline->now) {
            timeline->oldest = timeline->now - TERN_MIN(rewind ? rewind->past_ticks : 0, timeline->now);
        }
        timeline->newest = tern_rewind_newest(desk->app);
    }
    timeline->seeking = false;
}
