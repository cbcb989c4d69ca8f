// What makes one kind of creature differ from the rest. A new kind is one file in kinds/, and a row in creatures.c.
#ifndef TOMB_SPECIES_H
#define TOMB_SPECIES_H

#include "../things/kind.h"
#include "../world/animation.h"
#include "../world/points.h"
#include "breeds.h"
#include "mind.h"
#include "terrain.h"

enum {
    TOMB_TYPE_DOUBLE = 6,
    TOMB_TYPE_WOLF,
    TOMB_TYPE_BEAR,
    TOMB_TYPE_BAT,
    TOMB_TYPE_CROCODILE,
    TOMB_TYPE_SWIMMING_CROCODILE,
    TOMB_TYPE_LION,
    TOMB_TYPE_LIONESS,
    TOMB_TYPE_PANTHER,
    TOMB_TYPE_GORILLA,
    TOMB_TYPE_RAT,
    TOMB_TYPE_SWIMMING_RAT,
    TOMB_TYPE_T_REX,
    TOMB_TYPE_RAPTOR,
    TOMB_TYPE_WINGED_MUTANT,
    TOMB_TYPE_SHOOTING_MUTANT,
    TOMB_TYPE_CLAWING_MUTANT,
    TOMB_TYPE_CENTAUR,
    TOMB_TYPE_MUMMY,
    TOMB_TYPE_LARSON = 27,
    TOMB_TYPE_PIERRE,
    TOMB_TYPE_SKATEBOARD,
    TOMB_TYPE_SKATER,
    TOMB_TYPE_COWBOY,
    TOMB_TYPE_SHOTGUN_MAN,
    TOMB_TYPE_NATLA,
    TOMB_TYPE_GIANT_MUTANT,
    TOMB_TYPE_STATUE = 161,
    TOMB_TYPE_EGG = 163,
    TOMB_TYPE_BODY_PART = 168,
    TOMB_TYPE_SHARD = 172,
    TOMB_TYPE_FIREBALL,
    TOMB_TYPE_BIG_EGG = 181,
};

typedef struct TombSpecies TombSpecies;

/// One creature's view of one tick. Many think at once, so only `mind` and this struct may be written.
typedef struct TombThought {
    const Tomb *tomb;
    const TombSpecies *species;
    const TombItem *item;
    TombMind *mind;
    TombBreed breed;
    const TombGait *gait;
    TombGround ground;
    uint64_t terrain;    ///< Its stamp.
    TombLength3 her;     ///< Her position,
    int32_t her_box;     ///< and her box or TOMB_NONE.
    TombLength distance; ///< To her from its nose, as seen from above.
    TombAngle angle;     ///< From its yaw to her. To the right is positive.
    uint32_t touching;   ///< Those of its weapons that touch her.
    bool ahead;          ///< She is within a quarter turn of its yaw,
    bool in_reach;       ///< and about as high as it is.
    bool her_back;       ///< She faces away from it.
    bool her_zone;       ///< She is in its zone,
    bool near;           ///< and it can get to her.
    bool her_death;
    bool shot; ///< Since it last thought.
} TombThought;

/// One creature while the world may be changed. They take turns, in the order of their items.
typedef struct TombCreature {
    Tomb *tomb;
    const TombSpecies *species;
    TombItem *item;
    TombMind *mind;
    TombLength3 from; ///< Its position as the tick began.
} TombCreature;

typedef struct TombDeath {
    int32_t state;
    int32_t animation, animations; ///< One of so many from this one is forced. With none, the state is its goal.
    TombHealth blast;              ///< Unless 0, it bursts in the end, and each flying part does this.
    bool at_once;                  ///< It bursts with no animation.
    int32_t drops[3];              ///< Types of pickups.
} TombDeath;

/// All but `gait` and `decide` may be left out.
struct TombSpecies {
    const TombGait *gait;
    const TombGait *flight;        ///< While its mind says that it is flying.
    TombAngle walk_turn, run_turn; ///< In a tick.
    uint32_t walking;              ///< A bit for each state that turns at the first rate.
    uint32_t upright;              ///< And for each in which its nose is over its feet.
    uint32_t weapons;              ///< The meshes that hurt.
    uint32_t neck;                 ///< The joints that share the turn of its head.
    int32_t seizure;               ///< Her animation in type 5, when it seizes her.
    int32_t other_type;            ///< That it becomes as water comes or goes.
    TombDeath death;

    /// Before its mood is chosen. It may change `breed`.
    void (*consider)(TombThought *thought);
    /// Returns its goal.
    int32_t (*decide)(TombThought *thought);

    /// As the level begins, or it hatches.
    void (*start)(Tomb *tomb, TombItem *item);
    /// As it is given its mind.
    void (*wake)(TombCreature *creature);
    /// In each tick, first of all.
    void (*tend)(TombCreature *creature);
    /// In each tick once it is dead, before it moves.
    void (*dying)(TombCreature *creature);
    /// In each tick, after it has moved.
    void (*moved)(TombCreature *creature);
};

/// Null for a type that has no mind.
const TombSpecies *tomb_species_of(int32_t type);

TERN_INLINE const TombGait *tomb_gait_of(const TombSpecies *species, const TombMind *mind)
{
    return mind->flying && species->flight ? species->flight : species->gait;
}

// For `decide`.

/// True `chance` times in 32,768.
bool tomb_by_chance(TombThought *thought, int32_t chance);
/// From 0 to `count` - 1.
int32_t tomb_choose(TombThought *thought, int32_t count);

TERN_INLINE bool tomb_feels(const TombThought *thought, TombMood mood)
{
    return thought->mind->mood == mood;
}

TERN_INLINE bool tomb_is_within(const TombThought *thought, TombLength range)
{
    return tern_unit_less(thought->distance, range);
}

TERN_INLINE bool tomb_is_ahead_within(const TombThought *thought, TombLength range)
{
    return thought->ahead && tomb_is_within(thought, range);
}

/// After a miss it must take a step first, or it might paw the air for ever.
TERN_INLINE bool tomb_can_reach(const TombThought *thought, TombLength range)
{
    return thought->in_reach && !thought->mind->missed && tomb_is_within(thought, range);
}

/// Whether one of its weapons touches her.
TERN_INLINE bool tomb_has_her(const TombThought *thought)
{
    return thought->touching != 0;
}

/// She is alive, ahead, in range and in sight.
bool tomb_can_shoot(const TombThought *thought);
/// Whether it could get to her with one of its two gaits.
bool tomb_has_way_to_her(TombThought *thought, const TombGait *gait);
/// Changing it drops the target.
void tomb_set_mood(TombThought *thought, TombMood mood);
/// Brings it down from its flight. Returns whether it is on a floor.
bool tomb_alight(TombThought *thought);
/// Turns it toward her where it stands.
void tomb_face_her(TombThought *thought, TombAngle rate);

/// Queues `then`, and returns `first`.
int32_t tomb_by_way_of(TombThought *thought, int32_t first, int32_t then);
/// With this chance, unless it is escaping, goes by way of `stop` to a display such as a roar. Returns its goal.
int32_t tomb_show_off(TombThought *thought, int32_t chance, int32_t stop, int32_t display);
/// True once in each stay in a state, the first time that it is asked.
bool tomb_first_try(TombThought *thought);
/// An attack that hurts once, when a weapon touches her, and then queues `then`. Returns `then`.
int32_t tomb_attack(TombThought *thought, TombHealth damage, int32_t then);
/// An attack that kills her in a scene of its own, if it is `holding` her. Returns whether it has, in this state.
bool tomb_seize(TombThought *thought, bool holding);
/// Each shot hits with a chance that falls with the square of the distance, of which a `steady` gun counts half.
void tomb_fire_gun(TombThought *thought, int32_t shots, TombHealth damage, bool steady);
void tomb_throw(TombThought *thought, int32_t missile, int32_t count);

// For the rest.

/// Puts it at the start of one of its animations, in that one's state. False if its model has none such.
bool tomb_force_animation(const Tomb *tomb, TombItem *item, int32_t number);
/// The floor under it.
TombLength tomb_floor_under(const Tomb *tomb, const TombItem *item);

#endif
