// The game's constants. y grows downward, so a negative height is above her feet. An angle that is a rate is per tick.
#ifndef TOMB_CONSTANTS_H
#define TOMB_CONSTANTS_H

#include "units.h"

/// The game's degree, of which a turn holds slightly more than 360.
#define TOMB_DEGREES(count) ((TombAngle){182 * (count)})
/// Quarter turns to the right.
#define TOMB_QUARTERS(count) ((TombAngle){16384 * (count)})

// The grid, and what falls.
#define TOMB_SECTOR ((TombLength){1024})
#define TOMB_CLICK ((TombLength){256})
#define TOMB_SECOND ((TombTicks){30})
#define TOMB_GRAVITY ((TombAcceleration){6})
#define TOMB_FAST_GRAVITY ((TombAcceleration){1})
#define TOMB_FAST_FALL_SPEED ((TombSpeed){128}) ///< From which the lesser gravity holds.

// Lara's body.
#define TOMB_LARA_RADIUS ((TombLength){100})
#define TOMB_LARA_HEIGHT ((TombLength){762})
#define TOMB_LARA_WAIST ((TombLength){-381}) ///< The point that says which room she is in.
#define TOMB_LARA_HEALTH ((TombHealth){1000})
#define TOMB_SMALL_MEDIPACK ((TombHealth){500})
#define TOMB_FLINCH_TIME ((TombTicks){34})
#define TOMB_LARA_AIR ((TombTicks){1800})
#define TOMB_CORPSE_RADIUS ((TombLength){400})

// The collision probe.
#define TOMB_PROBE_LIFT ((TombLength){160})        ///< It looks for sectors this far above the head.
#define TOMB_PROBE_MARGIN ((TombLength){50})       ///< Around the body, in which rooms' static meshes count.
#define TOMB_PROBE_PIT ((TombLength){512})         ///< What a floor that she will not step on reads as.
#define TOMB_PROBE_BARRIER ((TombLength){-32767})  ///< And a slope that she will not walk up.
#define TOMB_PROBE_TILT_REACH ((TombLength){512})  ///< Higher above a slope than this, she does not feel it.
#define TOMB_PROBE_STATIC_RISE ((TombLength){512}) ///< No static mesh shifts her under a higher floor.

// Turning and leaning.
#define TOMB_TURN_GAIN ((TombAngle){409})
#define TOMB_TURN_DECAY TOMB_DEGREES(2)
#define TOMB_TURN_JUMPING TOMB_DEGREES(3)
#define TOMB_TURN_SLOW TOMB_DEGREES(4)
#define TOMB_TURN_MEDIUM TOMB_DEGREES(6)
#define TOMB_TURN_FAST TOMB_DEGREES(8)
#define TOMB_TURN_OFF_WALL TOMB_DEGREES(5)
#define TOMB_LEAN_GAIN ((TombAngle){273})
#define TOMB_LEAN_DECAY TOMB_DEGREES(1)
#define TOMB_LEAN_MOST TOMB_DEGREES(11)

// Looking. Each turns the head, and the torso as much again.
#define TOMB_LOOK_RATE TOMB_DEGREES(2)
#define TOMB_LOOK_ASIDE TOMB_DEGREES(50)
#define TOMB_LOOK_DOWN TOMB_DEGREES(35)
#define TOMB_LOOK_UP TOMB_DEGREES(22)
#define TOMB_LOOK_AFLOAT_RATE TOMB_DEGREES(3)
#define TOMB_LOOK_AFLOAT_PITCH TOMB_DEGREES(40)
#define TOMB_LOOK_REST TOMB_DEGREES(2) ///< Less than this snaps to straight.

// On the ground.
#define TOMB_STEP_MOST ((TombLength){384})
#define TOMB_STEP_SMALL ((TombLength){128})  ///< It needs no animation, and she can take it sideways.
#define TOMB_STAND_DROP ((TombLength){100})  ///< Over a deeper floor she falls.
#define TOMB_TUMBLE_DROP ((TombLength){200}) ///< The same as she hops, rolls or slides.
#define TOMB_RUN_SINK ((TombLength){50})     ///< The most that a run follows the floor down in a tick.
#define TOMB_HIT_WALL_HEIGHT ((TombLength){640})
#define TOMB_SLIDE_RISE ((TombLength){512})
#define TOMB_SLIDE_TILT 2 ///< In clicks across a sector: she slides on more.

// In the air.
#define TOMB_JUMP_ROOM ((TombLength){256}) ///< How far she looks before she jumps a way.
#define TOMB_JUMP_HEADROOM ((TombLength){100})
#define TOMB_JUMP_BROW ((TombLength){192}) ///< A ceiling ahead that is lower than this on her head stops her.
#define TOMB_JUMP_UP_HEIGHT ((TombLength){870})
#define TOMB_SQUEEZE_BACK ((TombLength){100}) ///< Out of a gap that is too low,
#define TOMB_SQUEEZE_FALL ((TombSpeed){16})   ///< and down.
#define TOMB_FREE_FALL_SPEED ((TombSpeed){131})
#define TOMB_FREE_FALL_KEEPS 95 ///< Per cent of her forward speed, in a tick.
#define TOMB_SAFE_LANDING ((TombSpeed){140})
#define TOMB_FATAL_LANDING ((TombSpeed){154})
#define TOMB_FATAL_DIVE ((TombSpeed){133})

// Ledges.
#define TOMB_LEDGE_UNEVEN ((TombLength){60}) ///< Between her hands.
#define TOMB_LEDGE_HEADROOM ((TombLength){384})
#define TOMB_VAULT_ANGLE TOMB_DEGREES(30)
#define TOMB_VAULT_LOW ((TombLength){512})
#define TOMB_VAULT_HIGH ((TombLength){768})
#define TOMB_VAULT_SLACK ((TombLength){128}) ///< Either way of those two.
#define TOMB_LEAP_MOST ((TombLength){1920})
#define TOMB_LEAP_REACH ((TombLength){800})
#define TOMB_LEAP_SPARE ((TombSpeed){3})
#define TOMB_GRAB_ANGLE TOMB_DEGREES(35)
#define TOMB_HANG_CLEARANCE ((TombLength){200}) ///< Under her feet.
#define TOMB_HANG_PULL ((TombLength){2})        ///< Toward the wall, in a tick.
#define TOMB_HANG_FOLLOW ((TombLength){256})    ///< The most that her hands follow a ledge up or down.
#define TOMB_SWING_AHEAD ((TombLength){256})
#define TOMB_SWING_ROOM ((TombLength){400})
#define TOMB_LET_GO_DROP ((TombLength){2})
#define TOMB_LET_GO_SPEED ((TombSpeed){2})
#define TOMB_CLIMB_LEAST ((TombLength){650})
#define TOMB_CLIMB_MOST ((TombLength){850})

// Under water. She moves by a quarter of a swimming speed.
#define TOMB_PLUNGE_DEPTH ((TombLength){100})
#define TOMB_DIVE_PITCH TOMB_DEGREES(-45)
#define TOMB_STEEP_DIVE_PITCH TOMB_DEGREES(-85)
#define TOMB_DIVE_CURL TOMB_DEGREES(1)
#define TOMB_DROWNING ((TombHealth){5})
#define TOMB_SWIM_RADIUS ((TombLength){300})
#define TOMB_SWIM_HEIGHT ((TombLength){400})
#define TOMB_SWIM_STROKE ((TombAcceleration){8})
#define TOMB_SWIM_DRAG ((TombAcceleration){6})
#define TOMB_SWIM_SPEED ((TombSpeed){200})
#define TOMB_GLIDE_SPEED ((TombSpeed){133})
#define TOMB_SWIM_PITCH_RATE TOMB_DEGREES(2)
#define TOMB_SWIM_PITCH_MOST TOMB_DEGREES(100)
#define TOMB_SWIM_GLANCE TOMB_DEGREES(35) ///< Pitched further, she slips along a wall.
#define TOMB_SWIM_TURN TOMB_DEGREES(6)
#define TOMB_SWIM_LEAN_GAIN TOMB_DEGREES(3)
#define TOMB_SWIM_LEAN_DECAY TOMB_DEGREES(2)
#define TOMB_SWIM_LEAN_MOST TOMB_DEGREES(22)
#define TOMB_DROWNED_DRAG ((TombAcceleration){8})
#define TOMB_DROWNED_RISE ((TombSpeed){5})

// At the surface.
#define TOMB_SURFACE_REACH ((TombLength){256}) ///< She comes up from this near.
#define TOMB_SURFACE_DEPTH ((TombLength){100}) ///< Deeper than this she is under water.
#define TOMB_SURFACE_DRAUGHT ((TombLength){700})
#define TOMB_SURFACE_SLACK ((TombLength){100}) ///< Of the floor and the ceiling ahead.
#define TOMB_SURFACE_BREATH ((TombTicks){10})  ///< Of air, in a tick.
#define TOMB_SURFACE_DRAG ((TombAcceleration){4})
#define TOMB_SURFACE_SPEED ((TombSpeed){60})
#define TOMB_SURFACE_TURN TOMB_DEGREES(4)
#define TOMB_SURFACE_SLOW_TURN TOMB_DEGREES(2)
#define TOMB_SURFACE_DIVE_HOLD ((TombTicks){10})
#define TOMB_SURFACE_DIVE_SPEED ((TombSpeed){80})
#define TOMB_BANK_HIGHEST ((TombLength){-512})
#define TOMB_BANK_LOWEST ((TombLength){100})
#define TOMB_BANK_LIFT ((TombLength){5})

// Guns.
#define TOMB_SIGHT_HEIGHT ((TombLength){650}) ///< Above her feet, from where she looks for a target.
#define TOMB_SIGHT_YAW TOMB_DEGREES(60)
#define TOMB_GUN_RANGE ((TombLength){8192})
#define TOMB_BULLET_RANGE ((TombLength){16384})
#define TOMB_ARM_TURN TOMB_DEGREES(10)
// As initialisers of a TombGunFacts.
// clang-format off
#define TOMB_HAND_GUN(type, harm, every, flashing) \
    .model = (type), .damage = {harm}, .pellets = 1, .spread = {182 * 2}, .period = {every}, .muzzle = {650}, \
    .flash = {flashing}, .sight_pitch = {182 * 60}, .arm_pitch = {182 * 80}, .arm_inward = {182 * 60}, \
    .arm_outward = {182 * 170}
#define TOMB_GUN_PISTOLS TOMB_HAND_GUN(1, 1, 10, 3)
#define TOMB_GUN_MAGNUMS TOMB_HAND_GUN(3, 2, 10, 3)
#define TOMB_GUN_UZIS TOMB_HAND_GUN(4, 1, 4, 2)
#define TOMB_GUN_SHOTGUN \
    .model = 2, .damage = {4}, .pellets = 6, .spread = {182 * 5}, .period = {33}, .muzzle = {500}, \
    .sight_pitch = {182 * 55}, .arm_pitch = {182 * 65}, .arm_inward = {182 * 80}, .arm_outward = {182 * 80}
// clang-format on

// What her states ask of the camera, as initialisers of a TombCameraWish.
// clang-format off
#define TOMB_VIEW(yaw, pitch) .angle = {182 * (yaw)}, .elevation = {182 * (pitch)}
#define TOMB_VIEW_HANG {TOMB_VIEW(0, -60)}
#define TOMB_VIEW_REACH {TOMB_VIEW(85, 0)}
#define TOMB_VIEW_SLIDE {TOMB_VIEW(0, -45)}
#define TOMB_VIEW_JUMP_BACK {TOMB_VIEW(135, 0)}
#define TOMB_VIEW_MOVE_BLOCK {TOMB_VIEW(35, -25), .centered = true}
#define TOMB_VIEW_HOLD_BLOCK {TOMB_VIEW(75, 0)}
#define TOMB_VIEW_PICK_UP {TOMB_VIEW(-130, -15), .distance = {1024}}
#define TOMB_VIEW_SWITCH {TOMB_VIEW(80, -25), .distance = {1024}}
#define TOMB_VIEW_KEY {TOMB_VIEW(-80, -25), .distance = {1024}}
#define TOMB_VIEW_SPECIAL_DEATH {TOMB_VIEW(170, -25), .centered = true}
#define TOMB_VIEW_CLIMB_OUT {.centered = true}
// clang-format on
#define TOMB_SURFACE_ELEVATION TOMB_DEGREES(-22)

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
