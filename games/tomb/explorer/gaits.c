// Running, walking and walking backward, with their starts, stops and stairs.
//
// Each stance has her left foot bearing the weight. From one to the next that foot falls back by the clip's speed times
// the frames between them, which keeps it still on the ground.
#include "clip.h"

const TombStance tomb_stance_run_land = {.hips = {-4, 372, 0},
                                         .body = {10, 7, 0},
                                         .chest = {6, -18, 0},
                                         .head = {-11, 9, 0},
                                         .legs = {FOOT(30, 0, 75, 10), FOOT(36, 110, -300, -85)},
                                         .arms = {ARM(-34, 14, 70), ARM(42, 8, 95)}};
const TombStance tomb_stance_run_carry = {.hips = {-8, 356, 0},
                                          .body = {12, 2, 2},
                                          .chest = {7, -6, -2},
                                          .head = {-13, 3, 0},
                                          .legs = {FOOT(30, 0, -19, 0), FOOT(38, 115, -190, -80)},
                                          .arms = {ARM(-10, 14, 78), ARM(18, 10, 88)}};
static const TombStance run_push = {.hips = {-4, 386, 0},
                                    .body = {12, -8, 0},
                                    .chest = {4, 18, 0},
                                    .head = {-11, -9, 0},
                                    .legs = {FOOT(30, 0, -160, -32), FOOT(38, 125, 40, -35)},
                                    .arms = {ARM(42, 8, 98), ARM(-36, 14, 72)}};
static const TombStance run_fly = {.hips = {0, 408, 0},
                                   .body = {10, -11, 0},
                                   .chest = {4, 26, 0},
                                   .head = {-10, -13, 0},
                                   .legs = {FOOT(34, 65, -295, -72), FOOT(34, 85, 165, 5)},
                                   .arms = {ARM(56, 6, 100), ARM(-50, 16, 66)}};
static const TombStance run_lunge = {.hips = {-6, 368, 10},
                                     .body = {16, -4, 0},
                                     .chest = {8, 8, 0},
                                     .head = {-16, -4, 0},
                                     .legs = {FOOT(46, 0, -144, -28), FOOT(40, 95, 40, -25)},
                                     .arms = {ARM(34, 10, 75), ARM(-20, 14, 55)}};
static const TombStance run_brake = {.hips = {0, 350, -18},
                                     .body = {-3, 0, 0},
                                     .chest = {8, 6, 0},
                                     .head = {-2, -4, 0},
                                     .legs = {FOOT(40, 0, 0, -28), FOOT(40, 0, 0, 6)},
                                     .arms = {ARM(24, 22, 62), ARM(2, 24, 55)}};
static const TombStance bump = {.hips = {0, 372, -30},
                                .body = {-4, 0, 0},
                                .chest = {-6, 6, 0},
                                .head = {-14, 20, 0},
                                .legs = {FOOT(40, 0, 0, 0), FOOT(46, 40, -90, -30)},
                                .arms = {HAND(105, 590, 98, 85), HAND(105, 550, 98, 85)}};
static const TombStance bump_off = {.hips = {0, 368, -50},
                                    .body = {10, 0, 0},
                                    .chest = {4, 0, 0},
                                    .head = {10, -10, 0},
                                    .legs = FEET_AT_REST,
                                    .arms = {HAND(105, 590, 98, 85), HAND(105, 550, 98, 85)}};

static const TombStance walk_land = {.hips = {0, 379, 0},
                                     .body = {2, 6, 0},
                                     .chest = {1, -12, 0},
                                     .head = {-1, 6, 0},
                                     .legs = {FOOT(36, 0, 135, 18), FOOT(36, 0, -135, -16)},
                                     .arms = {ARM(-24, 9, 12), ARM(22, 7, 30)}};
static const TombStance walk_lift = {.hips = {-6, 381, 0},
                                     .body = {3, 5, 1},
                                     .chest = {1, -10, -1},
                                     .head = {-2, 5, 0},
                                     .legs = {FOOT(36, 0, 90, 0), FOOT(36, 0, -180, -42)},
                                     .arms = {ARM(-21, 9, 12), ARM(19, 7, 30)}};
static const TombStance walk_pass = {.hips = {-11, 393, 0},
                                     .body = {2, 0, 2},
                                     .chest = {1, 0, -3},
                                     .head = {-1, 0, 1},
                                     .legs = {FOOT(36, 0, 15, 0), FOOT(40, 26, -75, -30)},
                                     .arms = {ARM(-5, 9, 15), ARM(3, 8, 20)}};
static const TombStance walk_reach = {.hips = {-8, 393, 0},
                                      .body = {2, -3, 1},
                                      .chest = {0, 7, -2},
                                      .head = {-1, -4, 1},
                                      .legs = {FOOT(36, 0, -45, 0), FOOT(40, 24, 70, -2)},
                                      .arms = {ARM(11, 8, 23), ARM(-13, 9, 14)}};
static const TombStance walk_hurry = {.hips = {-8, 376, 0},
                                      .body = {8, 2, 1},
                                      .chest = {4, -4, -1},
                                      .head = {-8, 2, 0},
                                      .legs = {FOOT(36, 0, 19, 0), FOOT(38, 55, -130, -50)},
                                      .arms = {ARM(-10, 10, 35), ARM(10, 8, 45)}};
static const TombStance run_away = {.hips = {-4, 384, 0},
                                    .body = {12, -7, 0},
                                    .chest = {5, 14, 0},
                                    .head = {-12, -7, 0},
                                    .legs = {FOOT(36, 0, -84, -24), FOOT(36, 85, 70, -15)},
                                    .arms = {ARM(30, 8, 80), ARM(-26, 12, 60)}};
static const TombStance walk_lean = {.hips = {-10, 391, 10},
                                     .body = {4, -1, 1},
                                     .chest = {1, 3, -1},
                                     .head = {-3, -2, 0},
                                     .legs = {FOOT(46, 0, -25, 0), FOOT(42, 26, 5, -14)},
                                     .arms = {ARM(5, 9, 20), ARM(-7, 9, 15)}};

static const TombStance back_land = {.hips = {0, 368, 0},
                                     .body = {7, -5, 0},
                                     .chest = {1, -4, 0},
                                     .head = {0, -16, 0},
                                     .legs = {FOOT(42, 0, -150, -24), FOOT(42, 0, 150, 0)},
                                     .arms = {ARM(20, 17, 30), ARM(-8, 19, 22)}};
static const TombStance back_lift = {.hips = {-7, 368, 0},
                                     .body = {6, -4, 1},
                                     .chest = {1, -5, 0},
                                     .head = {0, -20, 0},
                                     .legs = {FOOT(42, 0, -110, -6), FOOT(42, 0, 190, 22)},
                                     .arms = {ARM(18, 17, 30), ARM(-6, 19, 22)}};
static const TombStance back_pass = {.hips = {-12, 392, 0},
                                     .body = {4, 0, 2},
                                     .chest = {1, -2, -2},
                                     .head = {2, -8, 0},
                                     .legs = {FOOT(42, 0, 30, 0), FOOT(44, 34, -30, -22)},
                                     .arms = BOTH(ARM(5, 17, 25))};

// The rules have already moved her to the new floor, so these begin one click from it.
static const TombStance stair_up = {.hips = {0, 215, -110},
                                    .body = {24, 4, 0},
                                    .chest = {10, -10, 0},
                                    .head = {-22, 5, 0},
                                    .legs = {FOOT(40, 0, 40, 0), FOOT(40, -175, -230, -60)},
                                    .arms = {ARM(-5, 16, 55), ARM(58, 10, 70)}};
static const TombStance stair_top = {.hips = {-6, 335, -25},
                                     .body = {20, 0, 0},
                                     .chest = {8, 0, 0},
                                     .head = {-18, 0, 0},
                                     .legs = {FOOT(40, 0, 0, 0), FOOT(40, 0, 0, -50)},
                                     .arms = {ARM(20, 14, 55), ARM(12, 14, 55)}};
static const TombStance stair_down = {.hips = {0, 575, -35},
                                      .body = {8, 0, 0},
                                      .chest = {6, 0, 0},
                                      .head = {14, 0, 0},
                                      .legs = {FOOT(40, 256, -85, 0), FOOT(40, 205, 80, -22)},
                                      .arms = {ARM(18, 22, 30), ARM(-6, 24, 25)}};
static const TombStance stair_foot = {.hips = {6, 384, 10},
                                      .body = {10, 0, 0},
                                      .chest = {6, 0, 0},
                                      .head = {8, 0, 0},
                                      .legs = {FOOT(40, 256, -181, -50), FOOT(36, 0, 90, -10)},
                                      .arms = {ARM(26, 30, 35), ARM(-4, 32, 30)}};
static const TombStance back_down = {.hips = {0, 570, 30},
                                     .body = {18, 0, 0},
                                     .chest = {6, 0, 0},
                                     .head = {10, 20, 0},
                                     .legs = {FOOT(42, 256, 60, 0), FOOT(42, 200, -110, -35)},
                                     .arms = BOTH(ARM(28, 26, 30))};
static const TombStance back_foot = {.hips = {6, 385, -25},
                                     .body = {28, 0, 0},
                                     .chest = {8, 0, 0},
                                     .head = {-8, 10, 0},
                                     .legs = {FOOT(42, 256, 140, 0), FOOT(42, 0, -90, -14)},
                                     .arms = BOTH(ARM(50, 32, 30))};
static const TombStance back_clear = {.hips = {8, 378, 0},
                                      .body = {10, 0, 0},
                                      .chest = {3, 0, 0},
                                      .legs = {FOOT(42, 120, 50, -20), FOOT(42, 0, -30, 0)},
                                      .arms = BOTH(ARM(16, 20, 25))};

#define RUN_STOP                                                                           \
    .rate = 1, .speed = 30, .acceleration = -2.3125f, .next = TOMB_ANIM_STAND, .ready = 6, \
    .steps = {{3, 11, 45}, {0, 4, 10}}, KEYS(KEY(0, tomb_stance_run_carry), KEY(5, run_brake))
#define RUN_TO_WALK                                                                                          \
    .rate = 1, .speed = 31, .acceleration = -2.5f, .next = TOMB_ANIM_WALK, .steps = {{3, 7, 0}, {0, 7, 10}}, \
    KEYS(KEY(0, tomb_stance_run_carry))
#define WALK_TO_RUN                                                      \
    .rate = 1, .speed = 17, .acceleration = 3.5f, .next = TOMB_ANIM_RUN, \
    KEYS(KEY(0, walk_lift), KEY(3, walk_hurry), KEY(6, run_away))
// It keeps the state of walking, which shuns death floors.
#define WALK_STOP                                                                                              \
    .speed = 14.5f, .acceleration = -1.15f, .next = TOMB_ANIM_STAND, EXITS(FROM(RUN, 6, TOMB_CLIP_RUN_START)), \
    .steps = {{0, 11, 0}, {0, 11, 32}}, KEYS(KEY(0, walk_lift))
#define BLOCKED .next = TOMB_ANIM_STAND, .ready = 4, .steps = {{0, 7, 0}, {0, 6, 6}}, KEYS(KEY(0, walk_pass))
#define BACK_STOP                                                                                        \
    .speed = 10, .heading = TOMB_CLIP_BACK, .next = TOMB_ANIM_STAND, .steps = {{0, 13, 0}, {0, 13, 32}}, \
    KEYS(KEY(0, back_lift))
#define BACK_HALT .next = TOMB_ANIM_STAND, .ready = 3, .steps = {{0, 6, 0}, {0, 5, 4}}, KEYS(KEY(0, back_pass))
#define HIT_WALL                                       \
    .next = TOMB_ANIM_STAND, COMMANDS(SOUND(1, BUMP)), \
    KEYS(KEY(0, tomb_stance_run_carry, .ahead = -40), KEY(2, bump), KEY(8, bump_off))
#define RUN_UP                                                                                               \
    .rate = 1, .speed = 26, .acceleration = 2.5f, .next = TOMB_ANIM_RUN, .steps = {{5, 8, 10}, {0, 8, 110}}, \
    KEYS(KEY(0, stair_up), KEY(4, stair_top)), COMMANDS(SOUND(1, STEP))
#define WALK_UP                                                                                    \
    .speed = 8, .acceleration = 0.6f, .next = TOMB_ANIM_WALK, .steps = {{0, 14, 0}, {0, 14, 105}}, \
    KEYS(KEY(0, stair_up), KEY(8, stair_top)), COMMANDS(SOUND(1, STEP))
#define WALK_DOWN \
    .speed = 12, .next = TOMB_ANIM_WALK, KEYS(KEY(0, stair_down), KEY(8, stair_foot)), COMMANDS(SOUND(8, STEP))
#define BACK_DOWN                                                        \
    .speed = 10, .heading = TOMB_CLIP_BACK, .next = TOMB_ANIM_WALK_BACK, \
    KEYS(KEY(0, back_down), KEY(8, back_foot), KEY(14, back_clear)), COMMANDS(SOUND(8, STEP))

static const TombClip CLIPS[] = {
    // Her left foot lands on frame 6 and her right on 17.
    {CLIP(TOMB_ANIM_RUN, "run", RUN, 22), .rate = 1, .speed = 47, .next = TOMB_ANIM_RUN,
     KEYS(MIRROR(0, run_push), MIRROR(3, run_fly), KEY(6, tomb_stance_run_land), KEY(8, tomb_stance_run_carry),
          KEY(11, run_push), KEY(14, run_fly), MIRROR(17, tomb_stance_run_land), MIRROR(19, tomb_stance_run_carry)),
     EXITS(IN_STEP(STAND, 8, 11, TOMB_CLIP_RUN_STOP), IN_STEP(STAND, 19, 22, TOMB_CLIP_RUN_STOP + 1),
           IN_STEP(WALK, 8, 11, TOMB_CLIP_RUN_TO_WALK), IN_STEP(WALK, 19, 22, TOMB_CLIP_RUN_TO_WALK + 1),
           IN_STEP(JUMP_FORWARD, 6, 10, TOMB_CLIP_LEAP_OFF_LEFT),
           IN_STEP(JUMP_FORWARD, 17, 21, TOMB_CLIP_LEAP_OFF_RIGHT), ON(DEAD, 6, 9, TOMB_CLIP_RUNNING_DEATH),
           ON(DEAD, 18, 20, TOMB_CLIP_RUNNING_DEATH)),
     COMMANDS(SOUND(6, STEP), SOUND(17, STEP))},
    {CLIP(TOMB_CLIP_RUN_START, "start to run", RUN, 14), .rate = 1, .speed = 23.96f, .acceleration = 1.77f,
     .next = TOMB_ANIM_RUN, COMMANDS(SOUND(9, STEP)),
     KEYS(STANDING, KEY(5, run_lunge), MIRROR(9, tomb_stance_run_land), MIRROR(11, tomb_stance_run_carry)),
     EXITS(IN_STEP(STAND, 11, 14, TOMB_CLIP_RUN_STOP + 1), IN_STEP(WALK, 11, 14, TOMB_CLIP_RUN_TO_WALK + 1))},
    {CLIP(TOMB_CLIP_RUN_STOP, "stop running", STAND, 13), RUN_STOP},
    {CLIP(TOMB_CLIP_RUN_STOP + 1, "stop running", STAND, 13), RUN_STOP, .mirrored = true},
    {CLIP(TOMB_CLIP_RUN_TO_WALK, "slow to a walk", WALK, 7), RUN_TO_WALK, .next_frame = 6},
    {CLIP(TOMB_CLIP_RUN_TO_WALK + 1, "slow to a walk", WALK, 7), RUN_TO_WALK, .next_frame = 24, .mirrored = true},
    {CLIP(TOMB_ANIM_HIT_WALL_LEFT, "hit a wall", HIT_WALL, 16), HIT_WALL},
    {CLIP(TOMB_ANIM_HIT_WALL_RIGHT, "hit a wall", HIT_WALL, 16), HIT_WALL, .mirrored = true},
    {CLIP(TOMB_ANIM_RUN_UP_LEFT, "run up a step", RUN, 8), RUN_UP, .next_frame = 17},
    {CLIP(TOMB_ANIM_RUN_UP_RIGHT, "run up a step", RUN, 8), RUN_UP, .next_frame = 6, .mirrored = true},

    // Her right foot lands on frame 6 and her left on 24.
    {CLIP(TOMB_ANIM_WALK, "walk", WALK, 36), .rate = 1, .speed = 15, .next = TOMB_ANIM_WALK,
     KEYS(KEY(0, walk_reach), MIRROR(6, walk_land), MIRROR(9, walk_lift), MIRROR(14, walk_pass), MIRROR(18, walk_reach),
          KEY(24, walk_land), KEY(27, walk_lift), KEY(32, walk_pass)),
     EXITS(IN_STEP(STAND, 9, 17, TOMB_CLIP_WALK_STOP_RIGHT), IN_STEP(STAND, 27, 35, TOMB_CLIP_WALK_STOP_LEFT),
           IN_STEP(RUN, 9, 13, TOMB_CLIP_WALK_TO_RUN + 1), IN_STEP(RUN, 27, 31, TOMB_CLIP_WALK_TO_RUN)),
     COMMANDS(SOUND(6, STEP), SOUND(24, STEP))},
    {CLIP(TOMB_CLIP_WALK_START, "start to walk", WALK, 10), .speed = 0.5f, .acceleration = 0.453125f,
     .next = TOMB_CLIP_FIRST_STRIDE, KEYS(STANDING),
     EXITS(FROM(STAND, 10, TOMB_CLIP_ONE_STEP), ANY(RUN, TOMB_CLIP_RUN_START))},
    {CLIP(TOMB_CLIP_FIRST_STRIDE, "first stride", WALK, 12), .speed = 5, .acceleration = 0.875f, .next = TOMB_ANIM_WALK,
     .next_frame = 6, .steps = {{0, 12, 0}, {0, 12, 14}}, KEYS(KEY(0, walk_lean))},
    {CLIP(TOMB_CLIP_ONE_STEP, "one step", WALK, 20), .speed = 14, .acceleration = -0.359375f, .next = TOMB_ANIM_STAND,
     .steps = {{9, 19, 32}, {0, 8, 14}}, KEYS(KEY(0, walk_lean), MIRROR(8, walk_land), MIRROR(11, walk_lift))},
    {CLIP(TOMB_CLIP_WALK_STOP_LEFT, "stop walking", WALK, 12), WALK_STOP},
    {CLIP(TOMB_CLIP_WALK_STOP_RIGHT, "stop walking", WALK, 12), WALK_STOP, .mirrored = true},
    {CLIP(TOMB_ANIM_WALK_STOP_LEFT, "stop short", STAND, 8), BLOCKED},
    {CLIP(TOMB_ANIM_WALK_STOP_RIGHT, "stop short", STAND, 8), BLOCKED, .mirrored = true},
    {CLIP(TOMB_CLIP_WALK_TO_RUN, "break into a run", RUN, 9), WALK_TO_RUN, .next_frame = 17},
    {CLIP(TOMB_CLIP_WALK_TO_RUN + 1, "break into a run", RUN, 9), WALK_TO_RUN, .next_frame = 6, .mirrored = true},
    {CLIP(TOMB_ANIM_WALK_UP_LEFT, "walk up a step", WALK, 14), WALK_UP, .next_frame = 6},
    {CLIP(TOMB_ANIM_WALK_UP_RIGHT, "walk up a step", WALK, 14), WALK_UP, .next_frame = 24, .mirrored = true},
    {CLIP(TOMB_ANIM_WALK_DOWN_RIGHT, "walk down a step", WALK, 14), WALK_DOWN, .next_frame = 14},
    {CLIP(TOMB_ANIM_WALK_DOWN_LEFT, "walk down a step", WALK, 14), WALK_DOWN, .next_frame = 32, .mirrored = true},

    // Her left foot lands on frame 26 and her right on 56.
    {CLIP(TOMB_ANIM_WALK_BACK, "walk back", WALK_BACK, 60), .speed = 10, .heading = TOMB_CLIP_BACK,
     .next = TOMB_ANIM_WALK_BACK,
     KEYS(MIRROR(0, back_lift), MIRROR(14, back_pass), KEY(26, back_land), KEY(30, back_lift), KEY(44, back_pass),
          MIRROR(56, back_land)),
     EXITS(IN_STEP(STAND, 30, 39, TOMB_CLIP_BACK_STOP), ON(STAND, 41, 47, TOMB_CLIP_BACK_HALT),
           IN_STEP(STAND, 0, 9, TOMB_CLIP_BACK_STOP + 1), ON(STAND, 11, 17, TOMB_CLIP_BACK_HALT + 1)),
     COMMANDS(SOUND(26, STEP), SOUND(56, STEP))},
    {CLIP(TOMB_CLIP_BACK_START, "start to walk back", WALK_BACK, 6), .speed = 0.5f, .acceleration = 1.5f,
     .heading = TOMB_CLIP_BACK, .next = TOMB_ANIM_WALK_BACK, .next_frame = 44, KEYS(STANDING),
     EXITS(FROM(STAND, 6, TOMB_CLIP_ONE_STEP_BACK))},
    {CLIP(TOMB_CLIP_ONE_STEP_BACK, "one step back", WALK_BACK, 18), .speed = 10, .heading = TOMB_CLIP_BACK,
     .next = TOMB_ANIM_STAND, .steps = {{8, 17, 30}, {0, 7, 6}}, KEYS(KEY(0, back_pass), MIRROR(8, back_land))},
    {CLIP(TOMB_CLIP_BACK_STOP, "stop walking back", WALK_BACK, 14), BACK_STOP},
    {CLIP(TOMB_CLIP_BACK_STOP + 1, "stop walking back", WALK_BACK, 14), BACK_STOP, .mirrored = true},
    {CLIP(TOMB_CLIP_BACK_HALT, "halt", STAND, 6), BACK_HALT},
    {CLIP(TOMB_CLIP_BACK_HALT + 1, "halt", STAND, 6), BACK_HALT, .mirrored = true},
    {CLIP(TOMB_ANIM_BACK_DOWN_RIGHT, "back down a step", WALK_BACK, 20), BACK_DOWN, .next_frame = 14},
    {CLIP(TOMB_ANIM_BACK_DOWN_LEFT, "back down a step", WALK_BACK, 20), BACK_DOWN, .next_frame = 44, .mirrored = true},
};

const TombClips tomb_gait_clips = {CLIPS, TERN_COUNT(CLIPS)};
