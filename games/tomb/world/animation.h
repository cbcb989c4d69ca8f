// Models and their animations, as the rules step and measure them.
#ifndef TOMB_ANIMATION_H
#define TOMB_ANIMATION_H

#include "floor.h"

/// The type whose model it uses: its own, except that the mutants 21 and 22 use 20's, whatever a level has for them.
int32_t tomb_model_type(int32_t type);
/// Null if the level lacks that model.
const TombModel *tomb_model_of(const TombLevelData *data, int32_t type);
/// Null if the item has none.
const TombAnimation *tomb_animation_of(const TombLevelData *data, const TombItem *item);

/// The item's animation counted from its model's first, and its frame counted from that animation's first. Both are
/// TOMB_NONE if it has none.
int32_t tomb_animation_number(const Tomb *tomb, const TombItem *item);
int32_t tomb_frame_number(const Tomb *tomb, const TombItem *item);
/// Takes both numbers counted in that way, and leaves the state alone. A frame past the end counts as the last. Returns
/// false and changes nothing if the level has no such animation.
bool tomb_set_animation(const Tomb *tomb, TombItem *item, int32_t number, int32_t frame);

/// The same with an animation of another type's model, whose state it takes as state and goal.
bool tomb_borrow_animation(const Tomb *tomb, TombItem *item, int32_t type, int32_t number, int32_t frame);
/// Its model's first animation with that one's state, or none.
void tomb_reset_animation(const Tomb *tomb, TombItem *item);

/// One step with its commands, for anything but Lara.
void tomb_animate(Tomb *tomb, TombItem *item);
/// One tick of gravity, which a step includes for what is airborne.
void tomb_fall(TombItem *item);
/// One step of Lara, who moves along `heading`. A jump command takes `*next_jump` as its vertical speed, unless that is
/// 0, and clears it. Commands that free her hands do so.
void tomb_animate_lara(Tomb *tomb, TombAngle heading, TombSpeed *next_jump);

/// A frame: `part` of `whole` of the way from one keyframe to the next. Without an animation both are null, and it
/// gives zeros.
typedef struct TombBlend {
    const uint16_t *from, *to;
    int32_t part, whole;
} TombBlend;

/// By the file's own numbers. A frame outside the animation counts as its nearest.
TombBlend tomb_blend(const TombLevelData *data, int32_t animation, int32_t frame);
/// In the item's own space.
TombExtent tomb_blend_bounds(TombBlend blend);
TombLength3 tomb_blend_offset(TombBlend blend);
TombAngle3 tomb_blend_rotation(TombBlend blend, uint32_t mesh);

/// The bounds of the item's frame, in its own space.
TombExtent tomb_item_bounds(const Tomb *tomb, const TombItem *item);

/// A point of an item's own space in the world's, and the reverse. Both go by its yaw alone.
TombLength3 tomb_to_world(const TombItem *item, TombLength3 point);
TombLength3 tomb_to_item(const TombItem *item, TombLength3 point);

enum {
    TOMB_MOST_SPHERES = 32
};

typedef struct TombSphere {
    TombLength3 center;
    TombLength radius; ///< One of 0 or less takes no hits.
} TombSphere;

/// The sphere of each mesh as the item is posed, in the world's space. Returns how many.
uint32_t tomb_item_spheres(const Tomb *tomb, const TombItem *item, TombSphere spheres[TOMB_MOST_SPHERES]);

#endif
