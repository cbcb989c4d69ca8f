// Plays on each channel what the sequence says is there, from as far in as it has come.
#include "../flow/cues.h"
#include "../flow/files.h"
#include "../game.h"
#include "../world/sounds.h"
#include "parts.h"

#include <tern/scene/sound.h>

// After such a frame the ticks do not catch up, so a cutscene's track has run ahead.
#define STALL_SECONDS 0.3f
// Later than this a track has not just begun, and has ended if it does not loop.
#define FRESH_SECONDS 0.3f
#define STALE_SECONDS 600.0f

TERN_STRUCT(TombPlaying, (TombCue, cues, TOMB_CHANNELS), (int32_t, sounds, TOMB_CHANNELS)); // One above their ids.

// Speech waits while the game is paused, as a cutscene's must.
static const TernSoundGroup groups[TOMB_CHANNELS] = {TERN_GROUP_MUSIC, TERN_GROUP_AMBIENCE, TERN_GROUP_SPEECH,
                                                     TERN_GROUP_MUSIC};

static void send_sound(TernWorld *world, int32_t id, bool stop)
{
    tern_send(world, (TombSound, .id = id, .item = TOMB_NONE, .source = TOMB_NONE, .stop = stop));
}

static void silence(TernWorld *world, TombPlaying *playing, int channel)
{
    if (playing->sounds[channel] > 0) {
        send_sound(world, playing->sounds[channel] - 1, true);
    }
    playing->sounds[channel] = 0;
}

static void play(TernWorld *world, TombPlaying *playing, int32_t id, float age)
{
    const TombTrack track = tomb_track(world, id);
    const TernAsset asset = tomb_show_asset(world, tomb_track_file(world, &track));
    silence(world, playing, (int)track.channel);
    if (!asset.id && track.sound == TOMB_NONE) {
        tomb_show_missing(world);
    } else if (!asset.id && age < FRESH_SECONDS) {
        send_sound(world, track.sound, false);
        playing->sounds[track.channel] = track.sound + 1;
    }
    const bool heard = track.loop || age < STALE_SECONDS;
    tern_track_play(world,
                    &TERN_VALUE(TernTrack, .asset = heard ? asset : (TernAsset){0}, .channel = (int)track.channel,
                                .volume = track.volume, .fade_in = track.fade_in, .fade_out = track.fade_out,
                                .start = track.loop || age < FRESH_SECONDS / 2 ? 0 : age,
                                .group = groups[track.channel], .loop = track.loop));
}

TERN_SYSTEM(follow_music, write_world(world), local(TombPlaying, playing), receive(TombMusic, asked, count))
{
    const TombFlow *flow = tern_resource(world, TombFlow);
    const uint64_t tick = tern_resource(world, TernTime)->tick;
    const bool jumped = tern_resource(world, TombShow)->jumped;
    const TernFrame *frame = tern_resource(world, TernFrame);
    const bool stalled = flow->phase == TOMB_IN_CUTSCENE && frame->dt > STALL_SECONDS && !frame->paused;
    for (int channel = 0; channel < TOMB_CHANNELS; channel++) {
        const TombCue cue = flow->cues[channel], before = playing->cues[channel];
        if (!jumped && !stalled && cue.track == before.track && cue.tick == before.tick) {
            continue;
        }
        playing->cues[channel] = cue;
        if (cue.track > 0) {
            play(world, playing, cue.track, (float)(tick - TERN_MIN(cue.tick, tick)) / TOMB_TICK_RATE);
        } else if (before.track > 0) {
            silence(world, playing, channel);
            tern_track_stop(world, channel);
        }
    }
    // The secret's is the one track that the level does not keep.
    for (size_t i = 0; i < count; i++) {
        if (asked[i].track == TOMB_SECRET_TRACK && flow->heard != TOMB_SECRET_TRACK) {
            play(world, playing, TOMB_SECRET_TRACK, 0);
        }
    }
}

bool tomb_music_setup(TernApp *app)
{
    return tern_add_system(app, follow_music, .stage = TERN_FRAME_UPDATE, .after = {TOMB_WATCH_FLOW},
                           .labels = {TOMB_PLAY_MUSIC});
}
