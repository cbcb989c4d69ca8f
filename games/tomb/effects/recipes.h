// What each effect is made of.
#ifndef TOMB_RECIPES_H
#define TOMB_RECIPES_H

#include "../world/sounds.h"

#include <tern/scene/transform.h>

/// These follow the kinds of spray.
enum {
    TOMB_EFFECT_FLAME = TOMB_DUST + 1, ///< It and the next last until their parent goes.
    TOMB_EFFECT_BURNING,
    TOMB_EFFECT_BLOOD_IN_WATER,
    TOMB_EFFECT_COMIC_BUBBLES,
};

typedef struct TombEffectDesc {
    int32_t effect;
    TernEntity parent;
    TernVec3 position; ///< From the parent.
    int32_t count;     ///< As a spray's.
    float light;       ///< On what does not glow; 1 shows it as painted.
    float lifetime;    ///< Above 0, that of every particle.
} TombEffectDesc;

/// Spawns its emitters, with the level's sprites where it has them. The system declares `write_world`.
void tomb_show_effect(TernWorld *world, const TombLevel *level, const TombEffectDesc *desc);

#define TOMB_BUBBLE_RISE 0.7f ///< In metres a second.

#endif
