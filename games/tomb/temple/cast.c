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
