// Standing, turning, stepping aside, hopping back, rolling and sliding.
#include "clip.h"

const TombStance tomb_stance_stand = {.hips = {0, 394, 4}, .legs = FEET_AT_REST, .arms = BOTH(ARM(-4, 9, 16))};
const TombStance tomb_stance_squat = {.hips = {0, 235, -50},
                                      .body = {28, 0, 0},
                                      .chest = {16, 0, 0},
                                      .head = {-26, 0, 0},
                                      .legs = FEET_AT_REST,
                                      .arms = BOTH(ARM(62, 22, 40))};
const TombStance tomb_stance_tuck = {.hips = {0, 400, 0},
                                     .chest = {42, 0, 0},
                                     .head = {22, 0, 0},
                                     .legs = BOTH(LEG(108, 8, 135, -25)),
                                     .arms = BOTH(ARM(50, 22, 65))};

static const TombStance inhale = {.hips = {6, 393, 4},
                                  .body = {0, 0, -2},
                                  .chest = {-3, 2, 3},
                                  .head = {0, 4, -1},
                                  .legs = FEET_AT_REST,
                                  .arms = {ARM(-7, 12, 20), ARM(-6, 11, 19)}};
static const TombStance glance = {.hips = {8, 392, 4},
                                  .body = {0, 3, -2},
                                  .chest = {1, 5, 3},
                                  .head = {-6, 30, 0},
                                  .legs = FEET_AT_REST,
                                  .arms = {ARM(-3, 10, 15), ARM(-4, 8, 14)}};
// A hand at the hat's brim, and the other on her hip.
static const TombStance scout = {
    .hips = {-14, 390, 4},
    .body = {0, 8, 4},
    .chest = {-4, 10, -5},
    .head = {-8, 16, 0},
    .legs = FEET_AT_REST,
    .arms = {{PINNED(-30, 55, 90, 76, 420, 22, -50)}, {PINNED(80, 45, 110, 62, 700, 62, 25), .splay = -60}}};
static const TombStance scout_left = {
    .hips = {-14, 390, 4},
    .body = {0, -4, 4},
    .chest = {-4, -12, -5},
    .head = {-8, -16, 0},
    .legs = FEET_AT_REST,
    .arms = {{PINNED(-30, 55, 90, 78, 420, 4, -50)}, {PINNED(80, 45, 110, -22, 700, 78, 25), .splay = -90}}};

// Turning to the right.
static const TombStance turn_lead = {.hips = {-10, 390, 4},
                                     .body = {0, 4, 0},
                                     .chest = {2, 6, 0},
                                     .head = {0, 14, 0},
                                     .legs = {FOOT(46, 0, 0, 0), {PINNED(25, 10, 40, 52, 26, -8, -12), .splay = 14}},
                                     .arms = {ARM(4, 11, 22), ARM(-10, 13, 18)}};
static const TombStance turn_open = {
    .hips = {0, 390, 4},
    .chest = {2, 6, 0},
    .head = {0, 16, 0},
    .legs = {{PINNED(25, 4, 40, 46, 0, -8, 0), .splay = 14}, {PINNED(25, 10, 40, 50, 0, -8, 0), .splay = 16}},
    .arms = BOTH(ARM(-3, 12, 20))};
static const TombStance turn_follow = {.hips = {10, 390, 4},
                                       .chest = {2, 4, 0},
                                       .head = {0, 14, 0},
                                       .legs = {FOOT(46, 26, 0, -12), FOOT(48, 0, -2, 0)},
                                       .arms = {ARM(-8, 12, 18), ARM(2, 10, 22)}};
static const TombStance spin_lead = {.hips = {-8, 380, 0},
                                     .body = {4, 8, 2},
                                     .chest = {3, 12, 2},
                                     .head = {-4, 22, 0},
                                     .legs = {FOOT(46, 0, 4, -8), {PINNED(25, 14, 40, 58, 38, -16, -16), .splay = 24}},
                                     .arms = {ARM(14, 18, 40), ARM(-18, 24, 26)}};
static const TombStance spin_follow = {.hips = {8, 380, 0},
                                       .body = {4, 4, 2},
                                       .chest = {3, 12, 2},
                                       .head = {-4, 24, 0},
                                       .legs = {FOOT(46, 38, 14, -16), FOOT(50, 0, -4, -8)},
                                       .arms = {ARM(6, 22, 34), ARM(-10, 20, 32)}};

static const TombStance step_out = {.hips = {-22, 378, 4},
                                    .body = {2, 0, 3},
                                    .chest = {0, 4, -3},
                                    .head = {6, 16, 0},
                                    .legs = FEET_AT_REST,
                                    .arms = {ARM(-4, 14, 18), ARM(-2, 20, 22)}};
static const TombStance step_wide = {
    .hips = {0, 368, 4}, .body = {4, 0, 0}, .head = {6, 20, 0}, .legs = FEET_AT_REST, .arms = BOTH(ARM(2, 24, 26))};
static const TombStance step_in = {.hips = {22, 382, 4},
                                   .body = {2, 0, -3},
                                   .chest = {0, 2, 3},
                                   .head = {3, 10, 0},
                                   .legs = FEET_AT_REST,
                                   .arms = {ARM(-2, 18, 20), ARM(-4, 12, 18)}};

static const TombStance hop_dip = {.hips = {0, 335, -10},
                                   .body = {16, 0, 0},
                                   .chest = {8, 0, 0},
                                   .head = {-16, 0, 0},
                                   .legs = {FOOT(46, 0, 48, 0), FOOT(46, 30, 10, -20)},
                                   .arms = BOTH(ARM(0, 18, 45))};
static const TombStance hop_off = {.hips = {0, 385, 0},
                                   .body = {10, 0, 0},
                                   .chest = {4, 0, 0},
                                   .head = {-10, 0, 0},
                                   .legs = {FOOT(46, 0, 164, 18), FOOT(46, 70, -40, -35)},
                                   .arms = BOTH(ARM(40, 26, 45))};
static const TombStance hop_high = {.hips = {0, 470, 0},
                                    .body = {12, 0, 0},
                                    .chest = {6, 0, 0},
                                    .head = {-10, 0, 0},
                                    .legs = {FOOT(46, 160, 90, -15), FOOT(46, 130, -110, -45)},
                                    .arms = BOTH(ARM(52, 42, 35))};
static const TombStance hop_down = {.hips = {0, 372, 0},
                                    .body = {18, 0, 0},
                                    .chest = {6, 0, 0},
                                    .head = {-14, 0, 0},
                                    .legs = {FOOT(46, 60, 50, -10), FOOT(46, 0, -109, -14)},
                                    .arms = BOTH(ARM(40, 34, 35))};
static const TombStance hop_settle = {.hips = {0, 335, -5},
                                      .body = {18, 0, 0},
                                      .chest = {6, 0, 0},
                                      .head = {-16, 0, 0},
                                      .legs = FEET_AT_REST,
                                      .arms = BOTH(ARM(28, 22, 35))};

static const TombStance roll_dive = {.hips = {0, 330, 0},
                                     .body = {35, 0, 0},
                                     .chest = {28, 0, 0},
                                     .head = {5, 0, 0},
                                     .legs = {LEG(62, 5, 62, 30), LEG(40, 5, 55, 25)},
                                     .arms = BOTH(ARM(95, 15, 35))};
static const TombStance roll_low = {.hips = {0, 200, 0},
                                    .body = {20, 0, 0},
                                    .chest = {22, -14, 0},
                                    .head = {-20, -25, 0},
                                    .legs = BOTH(LEG(105, 10, 125, 38)),
                                    .arms = {ARM(50, 45, 40), ARM(70, 35, 45)}};

static const TombStance slide = {.hips = {0, 310, -30},
                                 .body = {-6, 24, 0},
                                 .chest = {12, -8, 0},
                                 .head = {4, -14, 0},
                                 .legs = {FOOT(30, -75, 130, -26), FOOT(60, 50, -85, -30)},
                                 .arms = {ARM(30, 58, 25), ARM(-25, 52, 30)}};
static const TombStance slide_sway = {.hips = {8, 298, -34},
                                      .body = {-9, 27, 4},
                                      .chest = {12, -12, -8},
                                      .head = {6, -14, 3},
                                      .legs = {FOOT(30, -75, 130, -26), FOOT(60, 50, -85, -30)},
                                      .arms = {ARM(38, 44, 32), ARM(-18, 72, 22)}};
static const TombStance skid = {.hips = {0, 290, -30},
                                .body = {32, 0, 0},
                                .chest = {14, 0, 0},
                                .head = {-22, 18, 0},
                                .legs = {FOOT(60, 35, 55, 26), FOOT(60, -65, -115, 26)},
                                .arms = {ARM(75, 36, 25), ARM(55, 52, 30)}};
static const TombStance skid_sway = {.hips = {-8, 280, -34},
                                     .body = {35, 0, -4},
                                     .chest = {14, 6, 6},
                                     .head = {-24, 30, 0},
                                     .legs = {FOOT(60, 35, 55, 26), FOOT(60, -65, -115, 26)},
                                     .arms = {ARM(62, 54, 32), ARM(72, 36, 22)}};

enum {
    HALF_TURN_EFFECT = 0
};

#define TURN_EXITS ANY(STAND, TOMB_ANIM_STAND), ANY(WALK, TOMB_CLIP_WALK_START), ANY(RUN, TOMB_CLIP_RUN_START)
#define TURN KEYS(STANDING, KEY(4, turn_lead), KEY(8, turn_open), KEY(12, turn_follow)), COMMANDS(SOUND(8, STEP))
#define SPIN                                                                            \
    KEYS(KEY(0, turn_open), KEY(2, spin_follow), KEY(6, turn_open), KEY(8, spin_lead)), \
        EXITS(ANY(STAND, TOMB_ANIM_STAND)), COMMANDS(SOUND(5, STEP), SOUND(11, STEP))
#define SIDESTEP(self)                                                                            \
    .speed = 9, .heading = TOMB_CLIP_RIGHT, .next = (self), .steps = {{12, 23, 30}, {0, 11, 36}}, \
    KEYS(STANDING, KEY(6, step_out), KEY(12, step_wide), KEY(18, step_in)), EXITS(FROM(STAND, 24, TOMB_ANIM_STAND))

static const TombClip CLIPS[] = {
    {CLIP(TOMB_ANIM_STAND, "stand", STAND, 2), .next = TOMB_CLIP_IDLE, .ready = 1, KEYS(STANDING)},
    {CLIP(TOMB_CLIP_IDLE, "idle", STAND, 240), .rate = 10, .next = TOMB_CLIP_IDLE, .ready = 1,
     KEYS(STANDING, KEY(40, inhale), KEY(70, glance), KEY(90, glance), KEY(120, tomb_stance_stand), MIRROR(160, inhale),
          MIRROR(190, glance), MIRROR(210, glance))},
    {CLIP(TOMB_CLIP_POSE, "look about", POSE, 72), .rate = 4, .next = TOMB_ANIM_STAND,
     KEYS(STANDING, KEY(16, scout), KEY(24, scout), KEY(44, scout_left), KEY(56, scout_left))},

    {CLIP(TOMB_CLIP_TURN, "turn right", TURN_RIGHT, 16), .next = TOMB_CLIP_TURN, TURN,
     EXITS(TURN_EXITS, ANY(FAST_TURN, TOMB_CLIP_SPIN_RIGHT))},
    {CLIP(TOMB_CLIP_TURN + 1, "turn left", TURN_LEFT, 16), .next = TOMB_CLIP_TURN + 1, .mirrored = true, TURN,
     EXITS(TURN_EXITS, ANY(FAST_TURN, TOMB_CLIP_SPIN_LEFT))},
    {CLIP(TOMB_CLIP_SPIN_RIGHT, "spin right", FAST_TURN, 12), .next = TOMB_CLIP_SPIN_RIGHT, SPIN},
    {CLIP(TOMB_CLIP_SPIN_LEFT, "spin left", FAST_TURN, 12), .next = TOMB_CLIP_SPIN_LEFT, .mirrored = true, SPIN},
    {CLIP(TOMB_CLIP_STEP_RIGHT, "step right", STEP_RIGHT, 24), SIDESTEP(TOMB_CLIP_STEP_RIGHT)},
    {CLIP(TOMB_CLIP_STEP_LEFT, "step left", STEP_LEFT, 24), .mirrored = true, SIDESTEP(TOMB_CLIP_STEP_LEFT)},

    {CLIP(TOMB_CLIP_HOP_OFF, "hop off", HOP_BACK, 6), .rate = 1, .acceleration = 8, .heading = TOMB_CLIP_BACK,
     .next = TOMB_CLIP_HOP, KEYS(STANDING, KEY(3, hop_dip))},
    {CLIP(TOMB_CLIP_HOP, "hop back", HOP_BACK, 13), .rate = 1, .speed = 44, .heading = TOMB_CLIP_BACK,
     .next = TOMB_CLIP_HOP_END, KEYS(KEY(0, hop_off), KEY(6, hop_high)), COMMANDS(SOUND(0, JUMP))},
    {CLIP(TOMB_CLIP_HOP_END, "hop down", HOP_BACK, 9), .rate = 1, .speed = 31.875f, .acceleration = -3.96875f,
     .heading = TOMB_CLIP_BACK, .next = TOMB_ANIM_STAND, .steps = {{0, 4, 5}, {0, 1, 0}},
     KEYS(KEY(0, hop_down), KEY(4, hop_settle)), COMMANDS(SOUND(0, STEP))},

    // She is turned round as the second half begins, so its keys start facing backward.
    {CLIP(TOMB_ANIM_ROLL, "roll", ROLL, 16), .rate = 1, .speed = 42, .next = TOMB_CLIP_ROLL_END, .grounded = true,
     KEYS(STANDING, KEY(4, roll_dive), KEY(8, tomb_stance_tuck, .lean = 115), KEY(16, tomb_stance_tuck, .lean = 310)),
     COMMANDS(SOUND(7, CLOTH))},
    {CLIP(TOMB_CLIP_ROLL_END, "roll about", ROLL_END, 14), .rate = 1, .speed = 38, .acceleration = -2.609375f,
     .heading = TOMB_CLIP_BACK, .next = TOMB_CLIP_ROLL_RISE, .grounded = true,
     KEYS(KEY(0, tomb_stance_tuck, .lean = -50, .turn = 180), KEY(4, roll_low, .turn = 160),
          KEY(11, roll_low, .turn = 25)),
     COMMANDS(EFFECT(0, HALF_TURN_EFFECT), SOUND(4, STEP))},
    {CLIP(TOMB_CLIP_ROLL_RISE, "rise", STAND, 8), .next = TOMB_ANIM_STAND, .ready = 5, KEYS(KEY(0, tomb_stance_squat))},

    {CLIP(TOMB_ANIM_SLIDE, "slide", SLIDE, 16), .speed = 50, .next = TOMB_ANIM_SLIDE,
     KEYS(KEY(0, slide), KEY(8, slide_sway)),
     EXITS(ANY(STAND, TOMB_CLIP_SLIDE_STOP), ANY(JUMP_FORWARD, TOMB_CLIP_SLIDE_OFF)),
     COMMANDS(SOUND(1, SLIDE), SOUND(9, SLIDE))},
    {CLIP(TOMB_CLIP_SLIDE_STOP, "end of a slide", STAND, 12), .speed = 22, .acceleration = -2, .next = TOMB_ANIM_STAND,
     .ready = 6, .steps = {{0, 2, 0}, {2, 8, 40}}, KEYS(KEY(0, slide), KEY(4, hop_settle))},
    {CLIP(TOMB_CLIP_SLIDE_OFF, "jump off a slide", JUMP_FORWARD, 3), .rate = 1, .speed = 50, .next = TOMB_CLIP_JUMP,
     KEYS(KEY(0, slide)), COMMANDS(JUMP(100, 50))},
    {CLIP(TOMB_ANIM_SLIDE_BACK, "slip backward", SLIDE_BACK, 6), .speed = 50, .heading = TOMB_CLIP_BACK,
     .next = TOMB_CLIP_SLIDING_BACK, KEYS(KEY(0, hop_settle)),
     EXITS(ANY(STAND, TOMB_CLIP_SLIDE_BACK_STOP), ANY(JUMP_BACK, TOMB_CLIP_SLIDE_BACK_OFF))},
    {CLIP(TOMB_CLIP_SLIDING_BACK, "slide backward", SLIDE_BACK, 16), .speed = 50, .heading = TOMB_CLIP_BACK,
     .next = TOMB_CLIP_SLIDING_BACK, KEYS(KEY(0, skid), KEY(8, skid_sway)),
     EXITS(ANY(STAND, TOMB_CLIP_SLIDE_BACK_STOP), ANY(JUMP_BACK, TOMB_CLIP_SLIDE_BACK_OFF)),
     COMMANDS(SOUND(1, SLIDE), SOUND(9, SLIDE))},
    {CLIP(TOMB_CLIP_SLIDE_BACK_STOP, "end of a back slide", STAND, 12), .next = TOMB_ANIM_STAND, .ready = 6,
     .steps = {{0, 2, 0}, {0, 6, 50}}, KEYS(KEY(0, skid), KEY(4, hop_settle))},
    {CLIP(TOMB_CLIP_SLIDE_BACK_OFF, "flip off a slide", JUMP_BACK, 3), .rate = 1, .speed = 50,
     .heading = TOMB_CLIP_BACK, .next = TOMB_CLIP_BACK_FLIP, KEYS(KEY(0, skid)), COMMANDS(JUMP(100, 50))},
};

const TombClips tomb_standing_clips = {CLIPS, TERN_COUNT(CLIPS)};
