// The creatures, traps and pickups of our own game, beyond the explorer and her props.
#ifndef TOMB_CAST_H
#define TOMB_CAST_H

#include "../build/builder.h"

enum {
    TOMB_CAST_HOUND = 7,
    TOMB_CAST_BAT = 9,
    TOMB_CAST_ACTOR = 77,
    TOMB_CAST_BLADE_CLICKS = 10, ///< From its y up to its pivot.
};

/// The sound ids that their animations ask for.
enum {
    TOMB_NOISE_YELP = 20, ///< The rules ask for it too.
    TOMB_NOISE_GROWL = 210,
    TOMB_NOISE_HOWL,
    TOMB_NOISE_SNAP,
    TOMB_NOISE_PAWS,
    TOMB_NOISE_WINGS,
    TOMB_NOISE_SQUEAK,
    TOMB_NOISE_SWISH,
    TOMB_NOISE_CLANG,
    TOMB_NOISE_ROLL,
    TOMB_NOISE_CRY,
};

typedef enum TombCoat {
    TOMB_COAT_JACKAL,
    TOMB_COAT_WINTER,
} TombCoat;

/// A hound with the wolf's type, states and numbering: meshes 0 to 3 run from its loins to its head, 6 is its jaw, and
/// 8 to 10 and 12 to 14 are its forelegs. Animation 0 sleeps from frame 96, and 20 to 22 die.
void tomb_add_hound(TombBuilder *builder, TombCoat coat);
void tomb_add_bat(TombBuilder *builder);

/// Adds these types, which stand as the explorer's props do.
///
/// | type   | what           | where it is drawn                                   |
/// |--------|----------------|-----------------------------------------------------|
/// | 36     | swinging blade | across its sector and those on both sides           |
/// | 37     | spikes         | over its sector                                     |
/// | 38     | boulder        | on its y                                            |
/// | 40, 39 | dart gun, dart | on the wall behind                                  |
/// | 42     | slamming doors | across a passage one sector wide and four clicks high |
/// | 179    | flame emitter  | nowhere: it has no faces                            |
void tomb_add_traps(TombBuilder *builder);

/// The sprites of the guns, 84 to 87, and of their ammunition, 89 to 91.
void tomb_add_loot(TombBuilder *builder);

/// All that both levels have: the explorer with her guns and props, the menus' models, the creatures and the pickups.
void tomb_add_cast(TombBuilder *builder, TombCoat coat);

/// The cutscene's two: the explorer and a tern.
void tomb_add_actors(TombBuilder *builder);

typedef struct TombSceneKey {
    float tick, values[8];
} TombSceneKey;

/// A smooth curve through keys in order. Two with one tick are a cut.
TombSceneKey tomb_scene_between(const TombSceneKey *keys, size_t count, float tick);

/// Fills in a keyframe for a point from 0 to 1 through an animation.
typedef void TombPoser(const void *user, float t, TombKeyframeDesc *keyframe);
/// Adds an animation whose keyframes a function gives. In a loop, 1 would be the frame after the last.
void tomb_animate_with(TombBuilder *builder, TombAnimationDesc desc, TombPoser *poser, const void *user);

#endif
