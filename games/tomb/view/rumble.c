// Shakes the pad when she is hurt, when she fires and when the camera shakes.
#include "../arms/arms.h"
#include "../camera/camera.h"
#include "hud.h"
#include "stage.h"

#define FULL_HARM 300.0f
#define FULL_SHAKE 150.0f

/// The rumble under way. A new one replaces it, so a weaker one is not sent.
TERN_STRUCT(TombRumbling, (float, strength), (float, left));

static TernRumble stronger(TernRumble a, TernRumble b)
{
    return (TernRumble){0, tern_max(a.low, b.low), tern_max(a.high, b.high), tern_max(a.seconds, b.seconds)};
}

// A single drop is spent within its tick, and shows only in where the eye is.
static float shake_of(const TombCamera *camera)
{
    const float drop =
        camera->mode == TOMB_SCENE_CAMERA ? 0 : (float)camera->eye.y.value - (float)camera->steady_eye.y.value;
    return tern_max(tern_abs((float)camera->shake.value), tern_abs(drop));
}

TERN_SYSTEM(rumble, TOMB_READS(world), local(TombRumbling, now), receive(TombShotFired, shots, count), send(TernRumble))
{
    static const TernRumble recoils[TOMB_GUN_COUNT] = {[TOMB_PISTOLS] = {0, 0.1f, 0.35f, 0.07f},
                                                       [TOMB_SHOTGUN] = {0, 0.7f, 0.8f, 0.2f},
                                                       [TOMB_MAGNUMS] = {0, 0.3f, 0.55f, 0.1f},
                                                       [TOMB_UZIS] = {0, 0.1f, 0.3f, 0.06f}};
    const TernFrame *frame = tern_resource(world, TernFrame);
    const int32_t harm = tern_resource(world, TombNews)->harm;
    TernRumble wanted = {0};
    for (size_t i = 0; i < count; i++) {
        wanted = stronger(wanted, recoils[(uint32_t)shots[i].gun % TOMB_GUN_COUNT]);
    }
    if (harm > 0) {
        const float share = tern_min((float)harm / FULL_HARM, 1);
        wanted = stronger(wanted, (TernRumble){0, 0.3f + 0.7f * share, 0.5f * share, 0.12f + 0.3f * share});
    }
    Tomb storage;
    const Tomb *tomb = frame->ticks ? tomb_read(world, &storage) : NULL;
    if (tomb && !tomb->state->finished && shake_of(tomb->camera) > 0) {
        const float share = tern_min(shake_of(tomb->camera) / FULL_SHAKE, 1);
        wanted = stronger(wanted, (TernRumble){0, 0.15f + 0.6f * share, 0, 0.1f});
    }
    now->left -= frame->dt;
    const float strength = wanted.low + wanted.high;
    if (strength > 0 && (now->left <= 0 || strength >= now->strength || now->left < wanted.seconds)) {
        *now = (TombRumbling){strength, wanted.seconds};
        tern_send(world, copy(TernRumble, wanted));
    }
}

bool tomb_rumble_setup(TernApp *app)
{
    return tern_add_system(app, rumble, .stage = TERN_FRAME_UPDATE, .after = {TOMB_GATHER_NEWS});
}
