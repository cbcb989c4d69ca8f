// Splits a clip's root into what the entity takes over and what stays in the pose. Both are measured from the clip's
// start, in the model's space, so the two together put the joint where the clip has it.
#include "plan.h"

enum {
    MAX_LAPS = 64 // In one tick.
};

typedef struct Travel {
    TernVec3 position;
    float yaw;
} Travel;

static TernQuat about_y(float yaw)
{
    return tern_quat_from_axis_angle(tern_vec3(0, 1, 0), yaw);
}

static TernTransformData sample(const Track *track, float time, TernTransformData transform)
{
    const TernChannelData *position = track->channels[TERN_CHANNEL_DATA_POSITION];
    const TernChannelData *rotation = track->channels[TERN_CHANNEL_DATA_ROTATION];
    transform.position = position ? key_vector(position, key_place(position, time)) : transform.position;
    transform.rotation = rotation ? key_rotation(rotation, key_place(rotation, time)) : transform.rotation;
    return transform;
}

static float yaw_between(const Root *root, TernQuat start, TernQuat now)
{
    if (!root->turns) {
        return 0;
    }
    const TernQuat turn = rotation_in(&root->to_model, tern_quat_mul(now, tern_quat_inverse(start)));
    return 2 * tern_atan2(turn.y, turn.w);
}

void tern_root_hold(const Root *root, const Track *track, TernTransformData *transform)
{
    const TernTransformData start = sample(track, 0, *transform);
    TernVec3 shift = tern_affine_direction(&root->to_model, tern_vec3_sub(transform->position, start.position));
    shift = tern_vec3(0, root->vertical ? 0 : shift.y, 0);
    transform->position = tern_vec3_add(start.position, tern_affine_direction(&root->from_model, shift));
    if (root->turns) {
        const TernQuat back = about_y(-yaw_between(root, start.rotation, transform->rotation));
        transform->rotation = tern_quat_mul(rotation_in(&root->from_model, back), transform->rotation);
    }
}

typedef struct Path {
    const Root *root;
    const Track *track;
    TernTransformData start;
} Path;

// Where the model's origin has got to.
static Travel travel_at(const Path *path, float time)
{
    const Root *root = path->root;
    const TernTransformData now = sample(path->track, time, path->start);
    const float yaw = yaw_between(root, path->start.rotation, now.rotation);
    const TernVec3 pivot = tern_quat_rotate(about_y(yaw), tern_affine_point(&root->to_model, path->start.position));
    TernVec3 position = tern_vec3_sub(tern_affine_point(&root->to_model, now.position), pivot);
    position.y = root->vertical ? position.y : 0;
    return (Travel){position, yaw};
}

static void go(const Path *path, float from, float to, Travel *total)
{
    const Travel a = travel_at(path, from), b = travel_at(path, to);
    const TernVec3 way = tern_quat_rotate(about_y(total->yaw - a.yaw), tern_vec3_sub(b.position, a.position));
    total->position = tern_vec3_add(total->position, way);
    total->yaw += tern_angle_wrap(b.yaw - a.yaw);
}

static Travel travel_of(const Root *root, const Rig *rig, const Voice *voice)
{
    Travel total = {{0, 0, 0}, 0};
    const Track *track = voice->track;
    while (track && track->rank < root->rank) {
        track++;
    }
    if (!track || track->rank != root->rank) {
        return total;
    }
    const Path path = {root, track, sample(track, 0, rig->joints[root->rank].rest)};
    const float duration = voice->clip->data->duration;
    const float end = voice->step > 0 ? duration : 0, again = duration - end;
    float from = voice->time - voice->step;
    size_t laps = 0;
    for (; !voice->once && duration > 0 && (from < 0 || from > duration) && laps < MAX_LAPS; laps++) {
        from += from < 0 ? duration : -duration;
    }
    for (; laps > 0; laps--) {
        go(&path, from, end, &total);
        from = again;
    }
    go(&path, from, voice->time, &total);
    return total;
}

void tern_root_travel(const Root *root, const Rig *rig, const Mix *mix, TernVec3 *moved, float *turned)
{
    *moved = tern_vec3(0, 0, 0);
    *turned = 0;
    for (size_t i = 0; root->rank != NO_INDEX && i < mix->count; i++) {
        const Travel travel = travel_of(root, rig, &mix->voices[i]);
        *moved = tern_vec3_add_scaled(*moved, travel.position, mix->voices[i].share);
        *turned += travel.yaw * mix->voices[i].share;
    }
}
