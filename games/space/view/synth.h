// The synthesiser of a flight's sounds.
#ifndef SPACE_SYNTH_H
#define SPACE_SYNTH_H

#include <tern/scene.h>

/// Noise through a filter, with a thump and crackle.
typedef struct SpaceSoundRecipe {
    const char *name;
    float seconds;
    float from, to; ///< Where the filter cuts off as it starts and as it ends, in hertz.
    float floor;    ///< It also cuts what is below this.
    float thump;    ///< The pitch of one, or 0.
    float crackle;  ///< Cracks in a second.
    float attack;   ///< In seconds. A loop has none, and does not die away.
} SpaceSoundRecipe;

/// Makes the asset of the recipe's name.
TernAsset space_synthesise(const TernWorld *world, const SpaceSoundRecipe *recipe);

#endif
