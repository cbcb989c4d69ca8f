// Moving clips on in time, and what follows from that in a tick: events, root motion and attachments.
#include "plan.h"
#include "scene/scene.h"

#include <math.h>

enum {
    MAX_LAPS = 16 // Whose marks one tick sends.
};

static const Lag no_lag = {0};

// Two clips in step take as long as the mean of their lengths.
static float step_of(const Duet *duet, float speed, float seconds)
{
    const float length = tern_lerp(duet->duration, duet->other_duration, duet->blend);
    const float step = speed * seconds * (length > 0 ? duet->duration / length : 0);
    return isfinite(step) ? step : 0;
}

// Returns the time that it went from.
static float move_on(const Duet *duet, float speed, float seconds, bool once, float *time, float *step)
{
    const float from = tern_clip_time(*time, duet->duration, once);
    *step = step_of(duet, speed, seconds);
    *time = tern_clip_time(from + *step, duet->duration, once);
    *step = once ? *time - from : *step;
    return from;
}

// A fade stays for one tick past its end, for the frames that lie before that.
static void advance_fade(const Rig *rig, TernClipFade *fade, float seconds)
{
    if (fade->weight > 0) {
        const Duet duet = tern_duet_fading(rig, fade);
        move_on(&duet, fade->speed, seconds, fade->once, &fade->time, &fade->step);
        fade->weight -= fade->rate * seconds;
    } else if (fade->rate != 0) {
        *fade = (TernClipFade){0};
    }
}

// What the clip passed in this step.
typedef struct Passage {
    const Clip *clip;
    float from, duration;
} Passage;

static Passage advance(const Rig *rig, TernAnimation *animation, float seconds)
{
    for (size_t i = 0; i < FADE_COUNT; i++) {
        advance_fade(rig, &animation->fades[i], seconds);
    }
    const Duet duet = tern_duet_playing(rig, animation);
    const float from = move_on(&duet, animation->speed, seconds, animation->once, &animation->time, &animation->step);
    animation->finished = animation->once && animation->time == (animation->speed < 0 ? 0 : duet.duration);
    return (Passage){duet.clip, from, duet.duration};
}

// Events.

typedef struct Marks {
    TernWorld *world;
    const Rig *rig;
    const Clip *clip;
    const TernClipMark *own;
    size_t own_count;
    TernClipEvent event;
} Marks;

static bool lies_within(float time, float from, float to, bool with_end)
{
    return (from < to ? time >= from && time < to : time <= from && time > to) || (with_end && time == to);
}

// The file's marks, then the entity's. Null for one of another clip.
static const char *mark_at(const Marks *marks, size_t index, float *time)
{
    const TernClipData *clip = marks->clip->data;
    if (index < clip->mark_count) {
        *time = tern_clamp(clip->marks[index].time, 0, clip->duration);
        return clip->marks[index].name;
    }
    const TernClipMark *mark = &marks->own[index - clip->mark_count];
    const uint32_t named = first_index(tern_rig_named(marks->rig, CLIP_NAMES, mark->clip));
    *time = tern_clamp(mark->time, 0, clip->duration);
    return named == marks->clip - marks->rig->clips ? mark->name : NULL;
}

// In the order in which they were passed. Each round sends those at one time, and finds the next.
static void send_marks(Marks *marks, float from, float to, bool with_end)
{
    const size_t file_count = marks->clip->data->mark_count;
    const float way = to < from ? -1 : 1;
    float next = from * way;
    while (next < INFINITY) {
        const float due = next;
        next = INFINITY;
        for (size_t i = 0; i < file_count + marks->own_count; i++) {
            float time = 0;
            const char *name = mark_at(marks, i, &time);
            if (!name || !lies_within(time, from, to, with_end)) {
                continue;
            }
            next = time * way > due ? tern_min(next, time * way) : next;
            if (time * way == due) {
                tern_name_set_from(marks->event.name, name,
                                   i < file_count ? strlen(name) : strnlen(name, TERN_NAME_SIZE));
                tern_send(marks->world, copy(TernClipEvent, marks->event));
            }
        }
    }
}

static void send_events(Marks *marks, const TernAnimation *animation, Passage passage)
{
    memcpy(marks->event.clip, animation->clip, TERN_NAME_SIZE);
    const float end = animation->step > 0 ? passage.duration : 0;
    // Counted from where it landed, so that rounding can neither lose a lap nor make one up.
    const float laps = tern_abs(passage.from + animation->step - animation->time) / passage.duration + 0.5f;
    float from = passage.from;
    for (int lap = (int)tern_min(laps, MAX_LAPS); lap > 0; lap--) {
        send_marks(marks, from, end, true);
        from = passage.duration - end;
    }
    send_marks(marks, from, animation->time, animation->finished);
}

TERN_SYSTEM(advance_animations, world(world), count(count), entities(entities), write(TernAnimation, animations),
            optional(TernAnimationLayer, layers), optional(TernClipMarks, marks), lookup(TernModel),
            send(TernClipEvent), res(TernTime, time))
{
    RigCache cache = {.wait = true};
    for (size_t i = 0; i < count; i++) {
        const TernEntity owner = layers ? tern_parent(world, entities[i]) : entities[i];
        const Rig *rig = cached_rig(world, &cache, tern_get(world, owner, TernModel));
        const Passage passage = rig ? advance(rig, &animations[i], time->dt) : (Passage){0};
        if (passage.clip && animations[i].step != 0 && (marks || passage.clip->data->mark_count)) {
            Marks sender = {world, rig, passage.clip, NULL, 0, {.entity = owner}};
            sender.own = marks ? tern_list_items(world, &marks[i].marks) : NULL;
            sender.own_count = marks ? tern_list_count(&marks[i].marks) : 0;
            send_events(&sender, &animations[i], passage);
        }
    }
}

TERN_SYSTEM(advance_presentation_animations, world(world), count(count), entities(entities), presentation_only,
            write(TernAnimation, animations), optional(TernAnimationLayer, layers), lookup(TernModel),
            res(TernFrame, frame))
{
    RigCache cache = {.wait = false};
    for (size_t i = 0; i < count; i++) {
        const TernEntity owner = layers ? tern_parent(world, entities[i]) : entities[i];
        const Rig *rig = cached_rig(world, &cache, tern_get(world, owner, TernModel));
        if (rig) {
            advance(rig, &animations[i], frame->paused ? 0 : frame->dt * frame->speed);
            // Frames draw these where they are.
            animations[i].step = 0;
        }
    }
}

TERN_SYSTEM(root_motion, world(world), count(count), read(TernModel, models), read(TernAnimation, animations),
            write(TernRootMotion, motions), write(TernTransform, transforms))
{
    RigCache cache = {.wait = true};
    for (size_t i = 0; i < count; i++) {
        const Rig *rig = cached_rig(world, &cache, &models[i]);
        TernRootMotion *motion = &motions[i];
        TernTransform *transform = &transforms[i];
        TernVec3 moved = {0, 0, 0};
        motion->turned = 0;
        if (rig) {
            Root root;
            Mix mix;
            tern_root_make(&root, rig, motion);
            tern_mix_make(&mix, rig, &animations[i], &no_lag);
            tern_root_travel(&root, rig, &mix, &moved, &motion->turned);
        }
        motion->moved = tern_quat_rotate(transform->rotation, tern_vec3_mul(moved, transform->scale));
        motion->turned = transform->scale.x * transform->scale.z < 0 ? -motion->turned : motion->turned;
        if (!motion->manual) {
            tern_translate(transform, motion->moved);
        }
        if (!motion->manual && motion->turned != 0) {
            const TernQuat turn = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), motion->turned);
            transform->rotation = tern_quat_normalize(tern_quat_mul(transform->rotation, turn));
        }
    }
}

static TernAffine joint_in_model(const TernWorld *world, TernEntity entity, const Rig *rig, uint32_t rank)
{
    Plan plan;
    tern_plan_make(&plan, world, entity, rig, &no_lag);
    return tern_plan_joint(&plan, rank);
}

TERN_SYSTEM(attach_to_joints, world(world), count(count), read(TernAttachment, attachments), read(TernParent, parents),
            write(TernTransform, transforms), lookup(TernModel), lookup(TernPose), lookup(TernAnimation),
            lookup(TernAnimationLayer), lookup(TernRootMotion))
{
    RigCache cache = {.wait = true};
    for (size_t i = 0; i < count; i++) {
        const Rig *rig = cached_rig(world, &cache, tern_get(world, parents[i].entity, TernModel));
        const uint32_t rank = rig ? first_index(tern_rig_named(rig, JOINT_NAMES, attachments[i].joint)) : NO_INDEX;
        if (rank == NO_INDEX) {
            transforms[i] = attachments[i].offset;
            continue;
        }
        const TernAffine joint = joint_in_model(world, parents[i].entity, rig, rank);
        const TernAffine offset = tern_transform_matrix(&attachments[i].offset);
        const TernAffine local = tern_affine_mul(&joint, &offset);
        tern_affine_to_trs(&local, &transforms[i].position, &transforms[i].rotation, &transforms[i].scale);
    }
}

bool tern_animation_setup(TernApp *app)
{
    return tern_add_set(app, "animation", .stage = TERN_POST_UPDATE, .before = {"world_transforms"}) &&
           tern_add_system(app, advance_animations, .sets = {"animation"}) &&
           tern_add_system(app, root_motion, .sets = {"animation"}, .after = {"scene/advance_animations"}) &&
           tern_add_system(app, attach_to_joints, .sets = {"animation"}, .after = {"scene/root_motion"}, .grain = 32) &&
           tern_add_system(app, advance_presentation_animations, .stage = TERN_FRAME_UPDATE);
}

// Sampling.

static const Rig *rig_of(const TernWorld *world, TernEntity entity)
{
    const TernModel *model = tern_get(world, entity, TernModel);
    if (!model || model->asset.id == 0) {
        tern_set_error("the entity is dead or has no model, so it has no pose");
        return NULL;
    }
    return tern_asset_rig(world, model->asset, true);
}

bool tern_sample_joint(const TernWorld *world, TernEntity entity, const char *joint, TernAffine *transform)
{
    const Rig *rig = rig_of(world, entity);
    if (!rig) {
        return false;
    }
    const uint32_t rank = first_index(tern_rig_find(rig, JOINT_NAMES, tern_name_hash(joint)));
    if (rank == NO_INDEX) {
        tern_rig_explain(rig, JOINT_NAMES, joint ? joint : "");
        return false;
    }
    const TernAffine place = tern_world_transform(world, entity), local = joint_in_model(world, entity, rig, rank);
    *transform = tern_affine_mul(&place, &local);
    return true;
}

bool tern_sample_pose(const TernWorld *world, TernEntity entity, TernPoseData *pose)
{
    const Rig *rig = rig_of(world, entity);
    if (!rig) {
        return false;
    }
    if (pose->node_count != rig->model->node_count || pose->weight_count != rig->model->weight_count) {
        return tern_set_error("%s has %u nodes and %u morph weights, but the pose is for %u and %u", rig->label,
                              rig->model->node_count, rig->model->weight_count, pose->node_count, pose->weight_count);
    }
    Plan plan;
    tern_plan_make(&plan, world, entity, rig, &no_lag);
    tern_plan_pose(&plan, pose);
    return true;
}
