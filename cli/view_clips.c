#include "view_clips.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FADE_SECONDS 0.25f

enum {
    BOUNDS_SAMPLES = 8,
    LISTED_CLIPS = 40,
};

TERN_COMPONENT(Playlist, (int32_t, clip));
// From a frame to the tick.
TERN_EVENT(ClipKey, (int32_t, step), (int32_t, number), (bool, picks), (bool, pauses));
TERN_STRUCT(Titled, (int32_t, clip), (bool, paused), (bool, set));

ClipFlags view_clip_flags(TernApp *app)
{
    const char *clip = tern_app_flag(app, "--clip", "NAME", "play this animation, by name or number; 0 is none");
    return (ClipFlags){clip, tern_app_flag(app, "--time", "SECONDS", "start paused, this far into it")};
}

static bool find_clip(const TernModelData *model, const char *path, const char *name, int32_t *clip)
{
    for (*clip = 0; *clip < (int32_t)model->clip_count; ++*clip) {
        if (strcmp(model->clips[*clip].name, name) == 0) {
            return true;
        }
    }
    char *end = NULL;
    const long number = strtol(name, &end, 10);
    if (end != name && !*end && number >= 0 && number <= (long)model->clip_count) {
        *clip = (int32_t)number - 1;
        return true;
    }
    tern_set_error("%s has no animation \"%s\"; it has%s", path, name, model->clip_count ? "" : " none");
    for (uint32_t i = 0; i < TERN_MIN(model->clip_count, (uint32_t)LISTED_CLIPS); i++) {
        tern_set_error("%s%s %u %.60s", tern_error(), i ? "," : "", i + 1, model->clips[i].name);
    }
    return false;
}

bool view_choose_clip(const TernModelData *model, const char *path, ClipFlags flags, ClipChoice *choice)
{
    *choice = (ClipChoice){.clip = model->clip_count ? 0 : -1, .paused = flags.time != NULL};
    char *end = NULL;
    choice->time = flags.time ? strtof(flags.time, &end) : 0;
    if (flags.time && (end == flags.time || *end || !(choice->time >= 0 && choice->time < 1e9f))) {
        return tern_set_error("--time takes seconds, such as 0.5, not \"%s\"", flags.time);
    }
    return !flags.clip || find_clip(model, path, flags.clip, &choice->clip);
}

TernBounds view_clip_bounds(const TernModelData *model, ClipChoice choice)
{
    TernPoseData *pose = tern_pose_data_create(model);
    TernBounds bounds = tern_pose_data_bounds(pose, model, model->default_scene);
    for (int i = 0; choice.clip >= 0 && i <= BOUNDS_SAMPLES; i++) {
        const float time = model->clips[choice.clip].duration * (float)i / BOUNDS_SAMPLES;
        tern_pose_data_sample(pose, model, (uint32_t)choice.clip, time);
        tern_pose_data_update(pose, model);
        const TernBounds posed = tern_pose_data_bounds(pose, model, model->default_scene);
        bounds = tern_vec3_length(tern_bounds_size(posed)) < __FLT_MAX__ ? tern_bounds_merge(bounds, posed) : bounds;
    }
    tern_pose_data_destroy(pose);
    return bounds;
}

// By number, since clips may lack names or share one.
static void play(TernAnimation *animation, int32_t clip, float seconds)
{
    char name[16];
    snprintf(name, sizeof name, "#%d", clip);
    tern_animation_play(animation, clip < 0 ? NULL : name, seconds);
}

TERN_SYSTEM(read_clip_keys, world(world), res(TernControls, controls), send(ClipKey))
{
    const int32_t step =
        (controls->pressed[TERN_KEY_N] || controls->pressed[TERN_KEY_TAB]) - controls->pressed[TERN_KEY_B];
    if (step || controls->pressed[TERN_KEY_SPACE]) {
        tern_send(world, (ClipKey, .step = step, .pauses = controls->pressed[TERN_KEY_SPACE]));
    }
    static const TernControl digits[] = {TERN_KEY_0, TERN_KEY_1, TERN_KEY_2, TERN_KEY_3, TERN_KEY_4,
                                         TERN_KEY_5, TERN_KEY_6, TERN_KEY_7, TERN_KEY_8, TERN_KEY_9};
    for (int32_t i = 0; i < (int32_t)TERN_COUNT(digits); i++) {
        if (controls->pressed[digits[i]]) {
            tern_send(world, (ClipKey, .number = i, .picks = true));
        }
    }
}

TERN_SYSTEM(switch_clips, world(world), read(TernModel, model), write(Playlist, list), write(TernAnimation, animation),
            receive(ClipKey, keys, key_count))
{
    const TernModelData *data = key_count ? tern_asset_model(world, model->asset) : NULL;
    const int32_t count = data ? (int32_t)data->clip_count : 0;
    for (size_t i = 0; count > 0 && i < key_count; i++) {
        if (keys[i].pauses) {
            animation->speed = animation->speed == 0 ? 1 : 0;
        }
        if (keys[i].step) {
            list->clip = (TERN_MAX(list->clip + keys[i].step, -1) + count) % count;
        } else if (keys[i].picks && keys[i].number <= count) {
            list->clip = keys[i].number - 1;
        }
        play(animation, list->clip, FADE_SECONDS);
    }
}

TERN_SYSTEM(name_the_clip, world(world), read(TernModel, model), read(Playlist, list), read(TernAnimation, animation),
            res(TernDisplay, display), local(Titled, titled))
{
    const Titled now = {list->clip, animation->speed == 0, true};
    const bool known = titled->set && titled->clip == now.clip && titled->paused == now.paused;
    const TernModelData *data = display->window && !known ? tern_asset_model(world, model->asset) : NULL;
    if (!data) {
        return;
    }
    const bool playing = now.clip >= 0 && (uint32_t)now.clip < data->clip_count;
    const char *name = playing ? data->clips[now.clip].name : "at rest";
    char *title =
        tern_text_format("%s (%d of %u%s) - %s - Tern viewer", name[0] ? name : "animation", now.clip + 1,
                         data->clip_count, now.paused ? ", paused" : "", tern_asset_name(world, model->asset));
    tern_window_set_title(display->window, title);
    tern_free(title);
    *titled = now;
}

void view_play_clips(TernApp *app, TernEntity entity, ClipChoice choice)
{
    TernAnimation animation = TERN_VALUE(TernAnimation, .speed = choice.paused ? 0 : 1);
    play(&animation, choice.clip, 0);
    animation.time = choice.time;
    tern_set(tern_app_world(app), entity, copy(TernAnimation, animation), (Playlist, .clip = choice.clip));
    tern_add_system(app, read_clip_keys, .stage = TERN_FRAME_INPUT, .after = {"controls"});
    tern_add_system(app, switch_clips);
    tern_add_system(app, name_the_clip, .stage = TERN_FRAME_UPDATE, .main_thread = true);
}
