// What a creature has beside its item while it is about. Its own thinking writes this and nothing else.
#ifndef TOMB_MIND_H
#define TOMB_MIND_H

#include "../world/tomb.h"

enum {
    TOMB_ROUTE_BOXES = 8,
};

TERN_ENUM(TombMood, TOMB_BORED, TOMB_STALK, TOMB_ATTACK, TOMB_ESCAPE);

/// The start of a path, kept until what it was searched for changes.
TERN_STRUCT(TombRoute, (uint64_t, question), ///< A hash of both ends, the gait and the terrain.
            (int32_t, steps),                ///< Of the whole path, or TOMB_NO_PATH.
            (int32_t, boxes, TOMB_ROUTE_BOXES),
            (bool, gated), ///< The next box is on another storey, and is reached between these two sectors' middles.
            (TombLength3, gate, 2));

/// Whether there is a path to her, kept in the same way.
TERN_STRUCT(TombProspect, (uint64_t, question), (bool, open));

/// What it has decided in this tick.
TERN_STRUCT(TombDeeds, (int32_t, goal), (int32_t, queued), (TombAngle, turn), (TombAngle, neck), //
            (TombLength, height),                     ///< That it flies or swims toward.
            (bool, waits),                            ///< For another creature to pass.
            (TombHealth, damage),                     ///< To her.
            (bool, seizes),                           ///< It kills her in a scene of its own.
            (int32_t, shots), (int32_t, hits),        ///< Of a gun.
            (int32_t, missile), (int32_t, missiles)); ///< A type, and how many of it.

TERN_COMPONENT(TombMind, (TombMood, mood),                                  //
               (bool, aimed), (TombLength3, target), (int32_t, target_box), ///< Where it means to go, if anywhere.
               (TombLength3, roam),                                         ///< Where in its own box it goes otherwise.
               (TombRoute, route), (TombProspect, on_foot), (TombProspect, in_flight),
               (uint64_t, random),                     ///< Its own numbers, so that no other's thinking changes them.
               (TombHealth, health), (int32_t, state), ///< Its item's, when it last thought.
               (bool, struck),                         ///< This state's attack has been made.
               (bool, missed),                         ///< Its last one did not land, and it has not moved since.
               (bool, roused),                         ///< It has been shot.
               (bool, flying),                         ///< On its second gait.
               (bool, feigning),                       ///< It has no health, and yet it will get up.
               (bool, dead), (int32_t, dropped),       ///< How many of its drops lie there.
               (int32_t, phase), (TombTicks, timer),   ///< For its kind to use, until it is dead.
               (TombDeeds, deeds));

#endif
