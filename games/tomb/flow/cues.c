#include "cues.h"

TombTrack tomb_track(const TernWorld *world, int32_t id)
{
    const TombGame *game = tern_resource(world, TombGame);
    const TombTrack *rows = tern_list_items(world, &game->tracks);
    TombTrack track = TERN_VALUE(TombTrack, .id = id);
    for (size_t i = 0; i < tern_list_count(&game->tracks); i++) {
        track = id == rows[i].id || (id > rows[i].id && id <= rows[i].last) ? rows[i] : track;
    }
    const int64_t sound = (int64_t)track.sound + id - track.id;
    track.sound = track.sound >= 0 && sound < TOMB_SOUND_IDS ? (int32_t)sound : TOMB_NONE;
    track.channel = (uint32_t)track.channel < TOMB_CHANNELS ? track.channel : TOMB_CHANNEL_MUSIC;
    track.id = id;
    return track;
}

static void start(const TernWorld *world, TombFlow *flow, int32_t track)
{
    if (track > 0) {
        flow->cues[tomb_track(world, track).channel] = (TombCue){track, tern_resource(world, TernTime)->tick};
    }
}

void tomb_cues_begin(const TernWorld *world, TombFlow *flow, int32_t track)
{
    for (int channel = 0; channel < TOMB_CHANNELS; channel++) {
        flow->cues[channel] = (TombCue){0};
    }
    flow->heard = 0;
    start(world, flow, track);
}

void tomb_cues_follow(const TernWorld *world, TombFlow *flow, int32_t track)
{
    if (track == flow->heard) {
        return;
    }
    if (track == 0) {
        const TombChannel channel = tomb_track(world, flow->heard).channel;
        const TombStep *step = tomb_flow_step(world);
        flow->cues[channel] = (TombCue){0};
        // The level's own track comes back to a channel that a trigger took from it.
        if (step && tomb_track(world, step->track).channel == channel) {
            start(world, flow, step->track);
        }
    }
    start(world, flow, track);
    flow->heard = track;
}
