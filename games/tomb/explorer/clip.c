// Samples a clip's keys into keyframes.
#include "clip.h"

enum {
    MOST_KEYS = 28,
    MOST_FRAMES = 256,
    CHANNELS = sizeof(TombStance) / sizeof(float),
};

typedef union Channels {
    TombStance stance;
    float values[CHANNELS];
} Channels;

// A clip's stances with their pins over the ground, and each channel's rate of change at them.
typedef struct Track {
    const TombClip *clip;
    int count;
    int times[MOST_KEYS];
    Channels keys[MOST_KEYS], tangents[MOST_KEYS];
    float travel[MOST_FRAMES]; // Since the first frame.
} Track;

const TombClip *tomb_clip(int number)
{
    const TombClips *lists[] = {&tomb_standing_clips, &tomb_gait_clips,  &tomb_air_clips, &tomb_ledge_clips,
                                &tomb_handling_clips, &tomb_water_clips, &tomb_harm_clips};
    for (size_t i = 0; i < TERN_COUNT(lists); i++) {
        for (uint32_t j = 0; j < lists[i]->count; j++) {
            if (lists[i]->items[j].number == number) {
                return &lists[i]->items[j];
            }
        }
    }
    return NULL;
}

int tomb_clip_rate(const TombClip *clip)
{
    return clip->rate ? clip->rate : 2;
}

int32_t tomb_clip_fixed(float value)
{
    return (int32_t)tern_round(value * 65536);
}

static float speed_on(const TombClip *clip, int frame)
{
    return (float)((tomb_clip_fixed(clip->speed) + tomb_clip_fixed(clip->acceleration) * frame) >> 16);
}

static void move_pins(TombStance *stance, TombPosePoint by)
{
    for (int i = 0; i < 4; i++) {
        TombPosePoint *at = i < 2 ? &stance->legs[i].at : &stance->arms[i - 2].at;
        *at = (TombPosePoint){at->x + (i % 2 ? by.x : -by.x), at->up + by.up, at->ahead + by.ahead};
    }
}

static void move_stance(TombStance *stance, float up, float ahead)
{
    stance->hips.up += up;
    stance->hips.ahead += ahead;
    move_pins(stance, (TombPosePoint){0, up, ahead});
}

static TombPosePoint along(const TombClip *clip, float distance)
{
    if (clip->heading == TOMB_CLIP_RIGHT) {
        return (TombPosePoint){clip->mirrored ? -distance : distance, 0, 0};
    }
    return (TombPosePoint){0, 0, clip->heading == TOMB_CLIP_BACK ? -distance : distance};
}

static TombStance stance_of(const TombClip *clip, const TombClipKey *key)
{
    TombStance stance = *key->stance;
    stance.body =
        (TombPoseTurn){stance.body.lean + key->lean, stance.body.turn + key->turn, stance.body.tilt + key->tilt};
    move_stance(&stance, key->up, key->ahead);
    if (key->mirror != clip->mirrored) {
        tomb_stance_mirror(&stance);
    }
    tomb_stance_settle(&stance);
    return stance;
}

static float nearest_turn(float degrees, float to)
{
    return degrees + 360 * tern_round((to - degrees) / 360);
}

// The successor's stance, seen from before the clip's move command.
static TombStance closing_stance(const TombClip *clip, const TombClip *next, const TombStance *before)
{
    uint32_t key = 0;
    while (key + 1 < next->keys.count && next->keys.items[key].at < clip->next_frame) {
        key++;
    }
    TERN_ASSERT(next->keys.items[key].at == clip->next_frame, "a clip must lead to a frame that has a key");
    TombStance stance = stance_of(next, &next->keys.items[key]);
    stance.body = (TombPoseTurn){nearest_turn(stance.body.lean, before->body.lean),
                                 nearest_turn(stance.body.turn, before->body.turn),
                                 nearest_turn(stance.body.tilt, before->body.tilt)};
    for (uint32_t i = 0; i < clip->commands.count; i++) {
        const TombCommandDesc *command = &clip->commands.items[i];
        if (command->code == TOMB_CODE_MOVE) {
            move_stance(&stance, (float)-command->values[1], (float)command->values[2]);
        }
    }
    return stance;
}

static void gather_keys(Track *track, const TombClip *clip)
{
    const TombClip *next = tomb_clip(clip->next);
    TERN_ASSERT(next && clip->keys.count < MOST_KEYS && clip->frames < MOST_FRAMES,
                "a clip is too long or leads nowhere");
    track->clip = clip;
    track->travel[0] = 0;
    for (int frame = 1; frame <= clip->frames; frame++) {
        const float speed = frame < clip->frames ? speed_on(clip, frame) : speed_on(next, clip->next_frame);
        track->travel[frame] = track->travel[frame - 1] + speed;
    }
    int count = 0;
    do {
        track->times[count] = clip->keys.items[count].at;
        track->keys[count].stance = stance_of(clip, &clip->keys.items[count]);
    } while (++count < (int)clip->keys.count);
    if (track->times[count - 1] < clip->frames) {
        track->times[count] = clip->frames;
        track->keys[count].stance = closing_stance(clip, next, &track->keys[count - 1].stance);
        count++;
    }
    track->count = count;
    for (int i = 0; i < count; i++) {
        move_pins(&track->keys[i].stance, along(clip, track->travel[track->times[i]]));
    }
}

static float slope_after(const Track *track, int key, int channel)
{
    return (track->keys[key + 1].values[channel] - track->keys[key].values[channel]) /
           (float)(track->times[key + 1] - track->times[key]);
}

// The harmonic mean of the slopes on either side never overshoots, and is 0 next to a channel that is held.
static void find_tangents(Track *track)
{
    const TombClip *clip = track->clip;
    const bool loops = clip->next == clip->number && clip->next_frame == 0;
    const int last = track->count - 1;
    for (int key = 0; key <= last; key++) {
        const int before = key > 0 ? key - 1 : loops ? last - 1 : 0;
        const int after = key < last ? key : loops ? 0 : last - 1;
        const bool rests = key == last && !loops && track->travel[clip->frames] == 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            const float a = slope_after(track, before, channel), b = slope_after(track, after, channel);
            track->tangents[key].values[channel] = a * b > 0 && !rests ? 2 * a * b / (a + b) : 0;
        }
    }
}

static TombPosePoint point_between(TombPosePoint a, TombPosePoint b, float t)
{
    return (TombPosePoint){tern_lerp(a.x, b.x, t), tern_lerp(a.up, b.up, t), tern_lerp(a.ahead, b.ahead, t)};
}

static void take_step(const Track *track, int side, int frame, TombLimb *leg)
{
    const TombClipStep step = track->clip->steps[track->clip->mirrored ? 1 - side : side];
    if (step.land > 0) {
        const float t = tern_clamp((float)(frame - step.lift) / (float)(step.land - step.lift), 0, 1);
        leg->at = point_between(track->keys[0].stance.legs[side].at, track->keys[track->count - 1].stance.legs[side].at,
                                tern_smoothstep(0, 1, t));
        leg->at.up += step.height * 4 * t * (1 - t);
    }
}

static TombStance sample(const Track *track, int frame)
{
    int key = 0;
    while (key + 2 < track->count && track->times[key + 1] <= frame) {
        key++;
    }
    const Channels *a = &track->keys[key], *b = a + 1, *from = &track->tangents[key], *to = from + 1;
    const float span = (float)(track->times[key + 1] - track->times[key]);
    const float t = (float)(frame - track->times[key]) / span, s = 1 - t;
    const float mix = t * t * (3 - 2 * t), leave = span * t * s * s, arrive = span * t * t * s;
    Channels now;
    for (int i = 0; i < CHANNELS; i++) {
        now.values[i] =
            a->values[i] + (b->values[i] - a->values[i]) * mix + from->values[i] * leave - to->values[i] * arrive;
    }
    for (int side = 0; side < 2; side++) {
        // Hands move evenly, as the levers and blocks in them do.
        now.stance.arms[side].at = point_between(a->stance.arms[side].at, b->stance.arms[side].at, t);
        // A foot leaves the floor and meets it briskly, or it would scuff.
        if (a->stance.legs[side].at.up == 0 || b->stance.legs[side].at.up == 0) {
            now.stance.legs[side].at.up = tern_lerp(a->stance.legs[side].at.up, b->stance.legs[side].at.up, t);
        }
        take_step(track, side, frame, &now.stance.legs[side]);
    }
    move_pins(&now.stance, along(track->clip, -track->travel[frame]));
    return now.stance;
}

int tomb_clip_keyframes(const TombClip *clip, TombKeyframeDesc keyframes[TOMB_CLIP_MOST_KEYFRAMES])
{
    Track track;
    gather_keys(&track, clip);
    find_tangents(&track);
    const int rate = tomb_clip_rate(clip), count = (clip->frames + rate - 2) / rate + 1;
    TERN_ASSERT(count <= TOMB_CLIP_MOST_KEYFRAMES, "a clip has too many keyframes; raise its rate");
    for (int i = 0; i < count; i++) {
        const TombStance stance = sample(&track, TERN_MIN(i * rate, clip->frames));
        tomb_stance_solve(&stance, &keyframes[i]);
    }
    return count;
}
