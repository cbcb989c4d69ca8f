// What each stage of a craft gives, at full throttle and in a vacuum.
#ifndef SPACE_STAGES_H
#define SPACE_STAGES_H

#include "design.h"

/// A stage burns until the engines that the next one drops are dry, or until all are if it drops none.
typedef struct SpaceStage {
    uint32_t number;       ///< The press of the key that begins it.
    double mass, end_mass; ///< Once it has dropped what it drops, and when its burn ends.
    double thrust;         ///< As it begins.
    double delta_v, seconds;
    double fuel, capacity;                    ///< Of the tanks whose running dry ends it, as it begins.
    uint32_t engines, decouplers, parachutes; ///< The parts that it sets off.
} SpaceStage;

typedef struct SpaceStages {
    uint32_t count;
    SpaceStage stages[SPACE_MAX_STAGES + 1]; ///< In the order of firing.
    double mass, delta_v;                    ///< Of the whole craft.
} SpaceStages;

void space_stages_of_layout(const SpaceLayout *layout, SpaceStages *stages);
/// For a live craft: the stage that was fired last, if any was, and those to come. A system declares `read_world`.
/// There are none if it is not a craft.
void space_stages_of_craft(const TernWorld *world, TernEntity craft, SpaceStages *stages);

/// As it begins, under a gravity in m/s².
double space_thrust_to_weight(const SpaceStage *stage, double gravity);

#endif
