#include "cast.h"

#include "../arms/models.h"
#include "../explorer/explorer.h"
#include "../menu/models.h"

void tomb_add_cast(TombBuilder *builder, TombCoat coat)
{
    tomb_add_explorer(builder);
    tomb_add_props(builder);
    tomb_add_guns(builder);
    tomb_add_menu_models(builder);
    tomb_add_hound(builder, coat);
    tomb_add_bat(builder);
    tomb_add_loot(builder);
}

void tomb_animate_with(TombBuilder *builder, TombAnimationDesc desc, TombPoser *poser, const void *user)
{
    desc.frames = TERN_MAX(desc.frames, 1);
    desc.rate = TERN_MAX(desc.rate, 1);
    desc.keyframe_count = (desc.frames + desc.rate - 2) / desc.rate + 1;
    TombKeyframeDesc *keyframes = tern_alloc((size_t)desc.keyframe_count * sizeof *keyframes);
    for (int i = 0; i < desc.keyframe_count; i++) {
        poser(user, (float)(i * desc.rate) / (float)desc.frames, &keyframes[i]);
    }
    desc.keyframes = keyframes;
    tomb_build_animation(builder, &desc);
    tern_free(keyframes);
}

/// Between the keys on both sides, unless one is across a cut. It is level wherever a value turns back or rests.
static float slope(const TombSceneKey *keys, size_t count, size_t at, size_t value)
{
    const TombSceneKey *key = &keys[at], *before = at > 0 && key[-1].tick < key->tick ? key - 1 : key;
    const TombSceneKey *after = at + 1 < count && key[1].tick > key->tick ? key + 1 : key;
    const float in = key->values[value] - before->values[value], out = after->values[value] - key->values[value];
    return before != key && after != key && in * out <= 0 ? 0 : (in + out) / (after->tick - before->tick);
}

TombSceneKey tomb_scene_between(const TombSceneKey *keys, size_t count, float tick)
{
    size_t at = 0;
    while (at + 2 < count && keys[at + 1].tick <= tick) {
        at++;
    }
    const float span = keys[at + 1].tick - keys[at].tick, t = tern_clamp((tick - keys[at].tick) / span, 0, 1);
    TombSceneKey now = {.tick = tick};
    for (size_t i = 0; i < TERN_COUNT(now.values); i++) {
        now.values[i] = tern_lerp(keys[at].values[i], keys[at + 1].values[i], tern_smoothstep(0, 1, t)) +
                        span * t * (1 - t) * ((1 - t) * slope(keys, count, at, i) - t * slope(keys, count, at + 1, i));
    }
    return now;
}
