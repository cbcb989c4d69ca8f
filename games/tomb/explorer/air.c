// Jumps, falls, dives and landings. Nothing airborne accelerates: the rules would add that to her flight.
#include "clip.h"

static const TombStance flail = {.hips = {0, 400, 0},
                                 .body = {14, 6, 4},
                                 .chest = {-8, -8, 0},
                                 .head = {16, 0, 0},
                                 .legs = {LEG(58, 12, 85, -20), LEG(2, 14, 40, -35)},
                                 .arms = {ARM(150, 40, 35), ARM(85, 68, 50)}};

static const TombStance crouch = {.hips = {0, 285, -45},
                                  .body = {26, 0, 0},
                                  .chest = {12, 0, 0},
                                  .head = {-28, 0, 0},
                                  .legs = FEET_AT_REST,
                                  .arms = BOTH(ARM(-28, 16, 25))};
static const TombStance uncoil = {.hips = {0, 325, -70},
                                  .body = {32, 0, 0},
                                  .chest = {6, 0, 0},
                                  .head = {-26, 0, 0},
                                  .legs = BOTH(FOOT(46, 0, -99, -20)),
                                  .arms = BOTH(ARM(22, 16, 32))};
static const TombStance spring = {.hips = {0, 375, 0},
                                  .body = {30, 0, 0},
                                  .chest = {-4, 0, 0},
                                  .head = {-18, 0, 0},
                                  .legs = BOTH(LEG(-2, 3, 14, -45)),
                                  .arms = BOTH(ARM(84, 16, 36))};
static const TombStance rise = {.hips = {0, 395, -40},
                                .body = {22, 0, 0},
                                .chest = {-8, 0, 0},
                                .head = {-12, 0, 0},
                                .legs = {LEG(8, 4, 45, -45), LEG(-6, 4, 32, -45)},
                                .arms = BOTH(ARM(138, 24, 25))};
static const TombStance soar = {.hips = {0, 420, 0},
                                .body = {12, 0, 0},
                                .chest = {8, 0, 0},
                                .head = {-8, 0, 0},
                                .legs = {LEG(72, 6, 110, -30), LEG(55, 6, 108, -35)},
                                .arms = BOTH(ARM(70, 50, 35))};
static const TombStance descend = {.hips = {0, 385, 0},
                                   .body = {8, 0, 0},
                                   .chest = {8, 0, 0},
                                   .head = {6, 0, 0},
                                   .legs = {LEG(38, 6, 42, -12), LEG(26, 6, 44, -15)},
                                   .arms = BOTH(ARM(40, 52, 30))};
static const TombStance drop = {.hips = {0, 390, 0},
                                .body = {4, 3, 0},
                                .chest = {5, -4, 0},
                                .head = {16, 0, 0},
                                .legs = {LEG(36, 8, 55, -20), LEG(10, 8, 32, -25)},
                                .arms = {ARM(35, 78, 35), ARM(60, 62, 30)}};
static const TombStance leap_push = {.hips = {-4, 388, 0},
                                     .body = {12, -8, 0},
                                     .chest = {0, 18, 0},
                                     .head = {-10, -9, 0},
                                     .legs = {FOOT(30, 0, -160, -36), FOOT(38, 165, 70, -30)},
                                     .arms = {ARM(70, 10, 85), ARM(-40, 20, 50)}};
const TombStance tomb_stance_leap = {.hips = {0, 400, 0},
                                     .body = {14, -10, 0},
                                     .chest = {-2, 22, 0},
                                     .head = {-10, -10, 0},
                                     .legs = {LEG(-22, 3, 25, -45), LEG(85, 3, 90, -15)},
                                     .arms = {ARM(105, 12, 55), ARM(-48, 26, 35)}};
static const TombStance leap_wide = {.hips = {0, 410, 0},
                                     .body = {10, -12, 0},
                                     .chest = {2, 24, 0},
                                     .head = {-6, -10, 0},
                                     .legs = {LEG(-32, 3, 65, -45), LEG(78, 3, 35, -10)},
                                     .arms = {ARM(100, 25, 25), ARM(-45, 50, 25)}};
static const TombStance arch = {.hips = {0, 400, 0},
                                .body = {-14, 0, 0},
                                .chest = {-16, 0, 0},
                                .head = {-18, 0, 0},
                                .legs = BOTH(LEG(-4, 3, 16, -45)),
                                .arms = BOTH(ARM(135, 24, 25))};
// Toward her right.
static const TombStance side_spring = {.hips = {-50, 385, 0},
                                       .body = {6, 0, 22},
                                       .chest = {0, 0, 14},
                                       .head = {0, 12, 0},
                                       .legs = {LEG(6, 8, 10, -40), LEG(22, 10, 40, -35)},
                                       .arms = {ARM(10, 140, 25), ARM(10, 60, 25)}};
static const TombStance star = {
    .hips = {0, 420, 0}, .head = {0, 0, 8}, .legs = BOTH(LEG(8, 36, 16, -40)), .arms = BOTH(ARM(5, 125, 15))};
static const TombStance topple = {.hips = {0, 385, 0},
                                  .body = {-16, 0, 0},
                                  .chest = {14, 0, 0},
                                  .head = {18, 0, 0},
                                  .legs = {LEG(34, 6, 50, -15), LEG(6, 6, 42, -25)},
                                  .arms = {ARM(95, 26, 25), ARM(70, 40, 35)}};
static const TombStance smack = {.hips = {0, 390, -25},
                                 .body = {-8, 0, 0},
                                 .chest = {-12, 0, 0},
                                 .head = {-18, 25, 0},
                                 .legs = {LEG(14, 16, 60, -20), LEG(2, 16, 40, -20)},
                                 .arms = BOTH(ARM(35, 55, 105))};

static const TombStance touch = {.hips = {0, 350, -10},
                                 .body = {12, 0, 0},
                                 .chest = {8, 0, 0},
                                 .head = {-4, 0, 0},
                                 .legs = FEET_AT_REST,
                                 .arms = BOTH(ARM(38, 46, 30))};
static const TombStance absorb = {.hips = {0, 295, -35},
                                  .body = {22, 0, 0},
                                  .chest = {12, 0, 0},
                                  .head = {-16, 0, 0},
                                  .legs = FEET_AT_REST,
                                  .arms = BOTH(ARM(42, 26, 40))};
static const TombStance land_striding = {.hips = {-6, 325, 0},
                                         .body = {18, 0, 0},
                                         .chest = {8, 0, 0},
                                         .head = {-16, 0, 0},
                                         .legs = {FOOT(40, 0, -63, -10), FOOT(40, 70, -70, -45)},
                                         .arms = {ARM(36, 24, 65), ARM(8, 26, 55)}};
static const TombStance three_point = {.hips = {0, 165, -70},
                                       .body = {42, 0, 0},
                                       .chest = {26, -10, 0},
                                       .head = {-10, 0, 0},
                                       .legs = {FOOT(46, 0, 0, 0), FOOT(46, 0, 0, -20)},
                                       .arms = {ARM(10, 50, 35), HAND(95, 0, 150, 0)}};
static const TombStance recover = {.hips = {0, 185, -70},
                                   .body = {40, 0, 0},
                                   .chest = {22, -8, 0},
                                   .head = {-42, 0, 0},
                                   .legs = FEET_AT_REST,
                                   .arms = {ARM(30, 30, 50), HAND(95, 0, 150, 0)}};

static const TombStance swan = {.hips = {0, 420, -60},
                                .body = {72, 0, 0},
                                .chest = {-22, 0, 0},
                                .head = {-28, 0, 0},
                                .legs = BOTH(LEG(-10, 0, 6, -55)),
                                .arms = BOTH(ARM(20, 88, 6))};
static const TombStance plummet = {.hips = {0, 440, -90},
                                   .body = {135, 0, 0},
                                   .chest = {-5, 0, 0},
                                   .head = {-10, 0, 0},
                                   .legs = BOTH(LEG(-2, 0, 4, -55)),
                                   .arms = BOTH(ARM(172, 12, 5))};
static const TombStance plummet_kick = {.hips = {0, 460, -20},
                                        .body = {172, 0, 3},
                                        .head = {-12, 0, 0},
                                        .legs = {LEG(6, 1, 4, -55), LEG(-6, 1, 16, -55)},
                                        .arms = BOTH(ARM(176, 8, 4))};

#define FALL_EXITS(landing, death) ANY(STAND, landing), ANY(DEAD, death), ANY(FREE_FALL, TOMB_CLIP_LOSE_CONTROL)
#define IN_FLIGHT                                                                          \
    FALL_EXITS(TOMB_CLIP_LANDING, TOMB_CLIP_FALL_DEATH), ANY(RUN, TOMB_CLIP_LAND_RUNNING), \
        ANY(REACH, TOMB_CLIP_REACH_OUT), ANY(SWAN_DIVE, TOMB_CLIP_SWAN_START)
#define FLIGHT_EXITS EXITS(IN_FLIGHT)
#define FLIP_EXITS EXITS(FALL_EXITS(TOMB_CLIP_LANDING, TOMB_CLIP_FALL_DEATH))
#define DIVE_EXITS                                                                                        \
    EXITS(ANY(STAND, TOMB_CLIP_DIVE_ROLL), ANY(DEAD, TOMB_CLIP_DIVE_DEATH), ANY(DIVE, TOMB_CLIP_DIVE_IN), \
          ANY(STEEP_DIVE, TOMB_CLIP_STEEP_DIVE))
#define SMASH_EXITS EXITS(ANY(STAND, TOMB_ANIM_HARD_LANDING), ANY(DEAD, TOMB_CLIP_FALL_DEATH))

// A standing jump covers 297 before it leaves the ground. Her body lags behind that lunge, and catches up in the air.
#define TAKE_OFF .rate = 1, .speed = 99, COMMANDS(JUMP(100, 50), SOUND(1, JUMP))
#define LEAP_OFF                                                                     \
    .rate = 1, .speed = 47, COMMANDS(JUMP(100, 75), SOUND(0, STEP), SOUND(5, JUMP)), \
    KEYS(KEY(0, tomb_stance_run_land), KEY(2, tomb_stance_run_carry), KEY(5, leap_push))
#define LEAP(reach, swan)                                                                                       \
    .rate = 3, .next = TOMB_CLIP_FALLING, KEYS(KEY(0, tomb_stance_leap), KEY(12, leap_wide), KEY(30, descend)), \
    EXITS(ON(REACH, 0, 20, reach), ON(SWAN_DIVE, 0, 20, swan), IN_FLIGHT)
#define LEAP_TO_SWAN .rate = 3, .next = TOMB_CLIP_SWAN, KEYS(KEY(0, tomb_stance_leap)), DIVE_EXITS
#define SIDE_FLIP(self)                                                                                             \
    .next = (self), .next_frame = 36, FLIP_EXITS,                                                                   \
    KEYS(KEY(0, side_spring), KEY(8, star, .tilt = 115), KEY(18, star, .tilt = 262), KEY(28, descend, .tilt = 360), \
         KEY(36, drop, .tilt = 360))

static const TombClip CLIPS[] = {
    {CLIP(TOMB_CLIP_CROUCH, "crouch", CROUCH, 11), .rate = 1, .next = TOMB_CLIP_UP_OFF, KEYS(STANDING, KEY(8, crouch)),
     EXITS(FROM(JUMP_FORWARD, 8, TOMB_CLIP_JUMP_OFF), FROM(JUMP_BACK, 8, TOMB_CLIP_BACK_OFF),
           FROM(JUMP_RIGHT, 8, TOMB_CLIP_RIGHT_OFF), FROM(JUMP_LEFT, 8, TOMB_CLIP_LEFT_OFF),
           ANY(FREE_FALL, TOMB_CLIP_LOSE_CONTROL))},
    {CLIP(TOMB_CLIP_UP_OFF, "take off upward", JUMP_UP, 3), .rate = 1, .next = TOMB_ANIM_JUMP_UP, KEYS(KEY(0, crouch)),
     COMMANDS(JUMP(110, 2), SOUND(1, JUMP))},
    {CLIP(TOMB_CLIP_SPRING_UP, "spring for a ledge", JUMP_UP, 10), .rate = 1, .next = TOMB_ANIM_JUMP_UP,
     KEYS(STANDING, KEY(6, crouch)), COMMANDS(JUMP(110, 2), SOUND(8, JUMP))},

    {CLIP(TOMB_CLIP_JUMP_OFF, "take off", JUMP_FORWARD, 3), TAKE_OFF, .next = TOMB_CLIP_JUMP,
     KEYS(KEY(0, crouch), KEY(1, uncoil))},
    {CLIP(TOMB_CLIP_JUMP, "jump", JUMP_FORWARD, 36), .rate = 3, .next = TOMB_CLIP_FALLING,
     KEYS(KEY(0, spring, .ahead = -80), KEY(6, rise), KEY(18, soar), KEY(30, descend)), FLIGHT_EXITS},
    {CLIP(TOMB_CLIP_LEAP_OFF_LEFT, "take off running", JUMP_FORWARD, 7), LEAP_OFF, .next = TOMB_CLIP_LEAP_LEFT},
    {CLIP(TOMB_CLIP_LEAP_OFF_RIGHT, "take off running", JUMP_FORWARD, 7), LEAP_OFF, .next = TOMB_CLIP_LEAP_RIGHT,
     .mirrored = true},
    {CLIP(TOMB_CLIP_LEAP_LEFT, "leap", JUMP_FORWARD, 36), LEAP(TOMB_CLIP_LEFT_LEAP_REACH, TOMB_CLIP_LEFT_LEAP_SWAN)},
    {CLIP(TOMB_CLIP_LEAP_RIGHT, "leap", JUMP_FORWARD, 36), LEAP(TOMB_CLIP_RIGHT_LEAP_REACH, TOMB_CLIP_RIGHT_LEAP_SWAN),
     .mirrored = true},
    {CLIP(TOMB_CLIP_BACK_OFF, "take off backward", JUMP_BACK, 3), TAKE_OFF, KEYS(KEY(0, crouch)),
     .heading = TOMB_CLIP_BACK, .next = TOMB_CLIP_BACK_FLIP},
    {CLIP(TOMB_CLIP_BACK_FLIP, "back flip", JUMP_BACK, 38), .next = TOMB_CLIP_BACK_FLIP, .next_frame = 36, FLIP_EXITS,
     KEYS(KEY(0, arch, .ahead = 70), KEY(9, tomb_stance_tuck, .lean = -140), KEY(19, tomb_stance_tuck, .lean = -305),
          KEY(28, descend, .lean = -360), KEY(36, drop, .lean = -360))},
    {CLIP(TOMB_CLIP_RIGHT_OFF, "take off to the right", JUMP_RIGHT, 3), TAKE_OFF, KEYS(KEY(0, crouch)),
     .heading = TOMB_CLIP_RIGHT, .next = TOMB_CLIP_RIGHT_FLIP},
    {CLIP(TOMB_CLIP_LEFT_OFF, "take off to the left", JUMP_LEFT, 3), TAKE_OFF, KEYS(KEY(0, crouch)),
     .heading = TOMB_CLIP_RIGHT, .next = TOMB_CLIP_LEFT_FLIP, .mirrored = true},
    {CLIP(TOMB_CLIP_RIGHT_FLIP, "cartwheel right", JUMP_RIGHT, 38), SIDE_FLIP(TOMB_CLIP_RIGHT_FLIP)},
    {CLIP(TOMB_CLIP_LEFT_FLIP, "cartwheel left", JUMP_LEFT, 38), SIDE_FLIP(TOMB_CLIP_LEFT_FLIP), .mirrored = true},

    {CLIP(TOMB_ANIM_FALL, "step into the air", JUMP_FORWARD, 9), .rate = 3, .next = TOMB_CLIP_FALLING,
     KEYS(KEY(0, descend)), FLIGHT_EXITS},
    {CLIP(TOMB_CLIP_FALLING, "fall", JUMP_FORWARD, 24), .rate = 4, .next = TOMB_CLIP_FALLING,
     KEYS(KEY(0, drop), MIRROR(12, drop)), FLIGHT_EXITS},
    {CLIP(TOMB_ANIM_FALL_BACK, "fall backward", FALL_BACK, 32), .rate = 4, .next = TOMB_ANIM_FALL_BACK, .next_frame = 8,
     KEYS(KEY(0, descend), KEY(8, topple), MIRROR(20, topple)),
     EXITS(FALL_EXITS(TOMB_CLIP_LANDING, TOMB_CLIP_THROWN_DEATH), ANY(REACH, TOMB_CLIP_REACH_OUT))},
    {CLIP(TOMB_CLIP_LOSE_CONTROL, "lose control", FREE_FALL, 6), .next = TOMB_CLIP_FREE_FALL, KEYS(KEY(0, drop)),
     SMASH_EXITS},
    {CLIP(TOMB_CLIP_FREE_FALL, "free fall", FREE_FALL, 16), .next = TOMB_CLIP_FREE_FALL,
     KEYS(KEY(0, flail), MIRROR(8, flail)), SMASH_EXITS},
    {CLIP(TOMB_ANIM_BOUNCE, "bounce off a wall", FREE_FALL, 18), .rate = 3, .next = TOMB_CLIP_FREE_FALL,
     KEYS(KEY(0, smack), KEY(9, topple)), SMASH_EXITS, COMMANDS(SOUND(2, BUMP))},

    {CLIP(TOMB_CLIP_LANDING, "land", STAND, 12), .next = TOMB_ANIM_STAND, .ready = 5,
     KEYS(KEY(0, touch), KEY(3, absorb)), COMMANDS(SOUND(0, LAND))},
    {CLIP(TOMB_CLIP_LAND, "steady herself", LAND, 18), .next = TOMB_ANIM_STAND,
     KEYS(STANDING, KEY(4, touch), KEY(9, tomb_stance_squat))},
    {CLIP(TOMB_CLIP_LAND_RUNNING, "land running", RUN, 5), .rate = 1, .speed = 24, .acceleration = 5,
     .next = TOMB_ANIM_RUN, .next_frame = 11, KEYS(KEY(0, touch), KEY(2, land_striding)), COMMANDS(SOUND(0, LAND))},
    {CLIP(TOMB_ANIM_HARD_LANDING, "land hard", STAND, 26), .next = TOMB_ANIM_STAND, .ready = 21,
     KEYS(KEY(0, touch), KEY(4, three_point), KEY(12, recover)), COMMANDS(SOUND(1, LAND))},

    {CLIP(TOMB_CLIP_SWAN_START, "spread her arms", SWAN_DIVE, 9), .rate = 3, .next = TOMB_CLIP_SWAN,
     KEYS(KEY(0, spring)), DIVE_EXITS},
    {CLIP(TOMB_CLIP_LEFT_LEAP_SWAN, "spread her arms", SWAN_DIVE, 9), LEAP_TO_SWAN},
    {CLIP(TOMB_CLIP_RIGHT_LEAP_SWAN, "spread her arms", SWAN_DIVE, 9), LEAP_TO_SWAN, .mirrored = true},
    {CLIP(TOMB_CLIP_SWAN, "swan dive", SWAN_DIVE, 20), .rate = 4, .next = TOMB_CLIP_SWAN_DOWN,
     KEYS(KEY(0, swan), KEY(8, swan, .lean = 22)), DIVE_EXITS},
    {CLIP(TOMB_CLIP_SWAN_DOWN, "dive down", SWAN_DIVE, 16), .rate = 4, .next = TOMB_CLIP_SWAN_DOWN,
     KEYS(KEY(0, plummet), KEY(8, plummet_kick, .lean = -28)), DIVE_EXITS},
    {CLIP(TOMB_CLIP_STEEP_DIVE, "steep dive", STEEP_DIVE, 20), .next = TOMB_CLIP_STEEP_DIVE, .next_frame = 8,
     KEYS(KEY(0, plummet), KEY(8, plummet_kick), MIRROR(14, plummet_kick)),
     EXITS(ANY(STAND, TOMB_CLIP_DIVE_ROLL), ANY(DEAD, TOMB_CLIP_DIVE_DEATH), ANY(DIVE, TOMB_CLIP_STEEP_DIVE_IN))},
    {CLIP(TOMB_CLIP_DIVE_ROLL, "roll out of a dive", STAND, 16), .rate = 1, .speed = 32, .acceleration = -2,
     .next = TOMB_CLIP_ROLL_RISE, .grounded = true,
     KEYS(KEY(0, plummet), KEY(4, tomb_stance_tuck, .lean = 170), KEY(11, tomb_stance_tuck, .lean = 325)),
     COMMANDS(SOUND(0, LAND), SOUND(4, CLOTH))},
};

const TombClips tomb_air_clips = {CLIPS, TERN_COUNT(CLIPS)};
