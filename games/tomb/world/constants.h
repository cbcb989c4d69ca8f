// The constants of the world, its things and the camera.
#ifndef TOMB_WORLD_CONSTANTS_H
#define TOMB_WORLD_CONSTANTS_H

#include "../constants.h"

// The grid, and what falls.
#define TOMB_SECTOR ((TombLength){1024})
#define TOMB_CLICK ((TombLength){256})
#define TOMB_SECOND ((TombTicks){30})
#define TOMB_GRAVITY ((TombAcceleration){6})
#define TOMB_FAST_GRAVITY ((TombAcceleration){1})
#define TOMB_FAST_FALL_SPEED ((TombSpeed){128}) ///< From which the lesser gravity holds.

// Things.
#define TOMB_THING_RANGE ((TombLength){4096}) ///< On each axis, within which they meet Lara.
#define TOMB_DECK_THICKNESS ((TombLength){256})
#define TOMB_BLOCK_HEIGHT ((TombLength){1024})
#define TOMB_PILLAR_HEIGHT ((TombLength){2048})
#define TOMB_COLLAPSING_HEIGHT ((TombLength){512})
#define TOMB_BLOCK_STAND ((TombLength){-612}) ///< These four: where she stands along the thing's own z.
#define TOMB_KEYHOLE_STAND ((TombLength){362})
#define TOMB_PUZZLE_STAND ((TombLength){327})
#define TOMB_PICKUP_STAND ((TombLength){-100})
#define TOMB_DRIFT_SPEED ((TombSpeed){16}) ///< Toward a thing that she uses under water.
#define TOMB_DRIFT_TURN TOMB_DEGREES(2)
#define TOMB_SWIMMER_HALF_HEIGHT ((TombLength){200})
#define TOMB_STATIC_OVERHANG ((TombLength){12}) ///< Into a sector, that does not stop a block.
#define TOMB_BLOCK_SHAKE ((TombLength){-75})
#define TOMB_EARSHOT ((TombLength){8192})

// Where she must be to use a thing, in its own space, as initialisers of a TombReach; and where she drifts to.
// clang-format off
#define TOMB_REACH(x, y, least_z, most_z, degrees) \
    .range = {{{-(x)}, {-(y)}, {least_z}}, {{x}, {y}, {most_z}}}, .turn = {182 * (degrees)}
#define TOMB_REACH_WALL {TOMB_REACH(200, 0, 312, 512, 30)}
#define TOMB_REACH_BLOCK {TOMB_REACH(300, 0, -692, -512, 30)}
#define TOMB_REACH_PICKUP {TOMB_REACH(256, 100, -256, 256, 0)}
#define TOMB_REACH_WATER_PICKUP {TOMB_REACH(512, 512, -512, 512, 45), .all_axes = true}
#define TOMB_REACH_WATER_SWITCH {TOMB_REACH(1024, 1024, -1024, 512, 80), .all_axes = true}
#define TOMB_WATER_PICKUP_PLACE ((TombLength3){{0}, {-200}, {-350}})
#define TOMB_WATER_SWITCH_PLACE ((TombLength3){{0}, {0}, {108}})
// clang-format on
#define TOMB_WATER_PICKUP_PITCH TOMB_DEGREES(-25)

// Currents.
#define TOMB_CURRENT_SPEED ((TombSpeed){6}) ///< For each unit of a sink's strength.
#define TOMB_CURRENT_INSET ((TombLength){512})
#define TOMB_CURRENT_HEIGHT ((TombLength){1024})

// Flip effects.
#define TOMB_JOLT ((TombLength){100})
#define TOMB_JOLT_RANGE ((TombLength){16384})
#define TOMB_QUAKE_SHAKE ((TombLength){-250})
#define TOMB_QUAKE_TIME ((TombTicks){105})
#define TOMB_BLAST_SHAKE ((TombLength){-75})
#define TOMB_LONG_SOUND_TIME ((TombTicks){120})
#define TOMB_STAIRS_TIME ((TombTicks){5})
#define TOMB_CHAIN_TIME ((TombTicks){55})
#define TOMB_FAREWELL_TIME ((TombTicks){120})

// The camera.
#define TOMB_CHASE_DISTANCE ((TombLength){1536})
#define TOMB_COMBAT_DISTANCE ((TombLength){2560})
#define TOMB_AIM_LIFT ((TombLength){256}) ///< Of the target, in look and combat.
#define TOMB_CAMERA_PITCH_LIMIT TOMB_DEGREES(85)
#define TOMB_CAMERA_MARGIN ((TombLength){192})       ///< From walls, floor and ceiling, where it comes to rest,
#define TOMB_CAMERA_LEAST_MARGIN ((TombLength){128}) ///< and on its way.
#define TOMB_SPOT_MARGIN ((TombLength){64})          ///< The same for a fixed camera.
#define TOMB_CAMERA_COMFORT ((TombLength){740})      ///< Any nearer to her, and it looks for a better side.
#define TOMB_CAMERA_ORBIT ((TombLength){640})        ///< It goes round her no nearer than this,
#define TOMB_CAMERA_ORBIT_TURN TOMB_DEGREES(9)       ///< by so much in a tick.
#define TOMB_CAMERA_CROWDED ((TombLength){480})      ///< Any nearer, and it aims past her.
#define TOMB_CAMERA_LEAP ((TombLength){1280})        ///< A longer move in one tick is a cut.
#define TOMB_SHAKE_FADE ((TombLength){5})
#define TOMB_GAZE_TURN ((TombAngle){728})
#define TOMB_GAZE_LIMIT TOMB_DEGREES(50)

#endif
