// Reaching for ledges, hanging from them and climbing onto them.
#include "clip.h"

// How high her fingertips are. With the first, an upward jump's rise of 954 gains 7 clicks and not 8.
enum {
    JUMP_TOP = 860,
    REACH_TOP = 800,
    HANG_TOP = 726,
    HANGING_STILL = 21, // The frames of the hang that the rules force.
    HANGING_STRAIGHT = 12,
};

// These stances are measured from the ledge's edge, which each key puts in its place.
#define EDGE(height) .up = (height), .ahead = 100
#define HANGING EDGE(HANG_TOP)
#define GRIP(x) HAND_HIGH(x, -21, -2, 50)
#define ON_TOP(hand) hand(108, 0, 24, 0)

static const TombStance hang = {.hips = {0, -452, -88},
                                .body = {3, 0, 0},
                                .head = {-16, 0, 0},
                                .legs = {LEG(10, 2, 16, -32), LEG(5, 2, 12, -36)},
                                .arms = BOTH(GRIP(108))};
static const TombStance hang_sway = {.hips = {5, -450, -98},
                                     .body = {5, 3, -1},
                                     .head = {-20, 10, 0},
                                     .legs = {LEG(2, 3, 12, -36), LEG(12, 2, 26, -30)},
                                     .arms = BOTH(GRIP(108))};
static const TombStance stretch = {.hips = {0, -452, -92},
                                   .body = {2, 0, 0},
                                   .chest = {-3, 0, 0},
                                   .head = {-24, 0, 0},
                                   .legs = BOTH(LEG(2, 1, 5, -50)),
                                   .arms = BOTH(GRIP(108))};
static const TombStance stretch_peak = {.hips = {0, -450, -96},
                                        .body = {4, 0, 0},
                                        .chest = {-4, 0, 0},
                                        .head = {-22, 0, 0},
                                        .legs = {LEG(30, 4, 62, -35), LEG(8, 4, 40, -40)},
                                        .arms = BOTH(GRIP(108))};
static const TombStance reach = {.hips = {0, -418, -185},
                                 .body = {18, 0, 0},
                                 .chest = {-4, 0, 0},
                                 .head = {-24, 0, 0},
                                 .legs = {LEG(44, 5, 78, -30), LEG(14, 5, 55, -40)},
                                 .arms = BOTH(GRIP(108))};
static const TombStance reach_out = {.hips = {0, -395, -110},
                                     .body = {14, 0, 0},
                                     .chest = {4, 0, 0},
                                     .head = {-12, 0, 0},
                                     .legs = {LEG(55, 5, 80, -30), LEG(25, 5, 60, -35)},
                                     .arms = BOTH(ARM(80, 34, 40))};
static const TombStance brace = {.hips = {0, -440, -125},
                                 .body = {4, 0, 0},
                                 .chest = {8, 0, 0},
                                 .head = {-16, 0, 0},
                                 .legs = {LEG(36, 8, 62, -10), LEG(26, 8, 48, -10)},
                                 .arms = BOTH(GRIP(108))};
static const TombStance swing_under = {.hips = {0, -428, 45},
                                       .body = {-30, 0, 0},
                                       .chest = {6, 0, 0},
                                       .head = {8, 0, 0},
                                       .legs = {LEG(30, 3, 20, -35), LEG(22, 3, 24, -35)},
                                       .arms = BOTH(GRIP(108))};
static const TombStance swing_back = {.hips = {0, -438, -140},
                                      .body = {16, 0, 0},
                                      .chest = {-4, 0, 0},
                                      .head = {-20, 0, 0},
                                      .legs = {LEG(0, 3, 30, -40), LEG(-4, 3, 24, -40)},
                                      .arms = BOTH(GRIP(108))};
// Toward her right: one hand goes ahead, then the other follows.
static const TombStance shimmy_lead = {.hips = {-12, -442, -92},
                                       .body = {3, 0, 5},
                                       .chest = {0, 0, -6},
                                       .head = {-14, 24, 0},
                                       .legs = {LEG(8, 12, 14, -32), LEG(16, 0, 34, -30)},
                                       .arms = {GRIP(140), HAND_HIGH(140, -30, -30, 70)}};
static const TombStance shimmy_wide = {.hips = {0, -436, -90},
                                       .body = {3, 0, 0},
                                       .head = {-14, 26, 0},
                                       .legs = {LEG(8, 8, 16, -32), LEG(14, 14, 26, -30)},
                                       .arms = BOTH(GRIP(172))};
static const TombStance shimmy_follow = {.hips = {16, -442, -92},
                                         .body = {3, 0, -6},
                                         .chest = {0, 0, 6},
                                         .head = {-14, 16, 0},
                                         .legs = {LEG(14, -4, 30, -32), LEG(6, 12, 12, -34)},
                                         .arms = {HAND_HIGH(140, -30, -30, 70), GRIP(140)}};

static const TombStance haul = {.hips = {0, -275, -125},
                                .body = {6, 0, 0},
                                .chest = {4, 0, 0},
                                .head = {-16, 0, 0},
                                .legs = {LEG(12, 4, 25, -30), LEG(40, 8, 75, -10)},
                                .arms = BOTH({PINNED(40, 45, 110, 108, -4, 14, 22)})};
static const TombStance chin = {.hips = {0, -125, -110},
                                .body = {14, 0, 0},
                                .chest = {14, 0, 0},
                                .head = {-22, 0, 0},
                                .legs = {LEG(42, 6, 65, -15), LEG(20, 4, 30, -30)},
                                .arms = BOTH({PINNED(-25, 45, 115, 108, 0, 24, 0)})};
static const TombStance press = {.hips = {0, 50, -72},
                                 .body = {24, 0, 0},
                                 .chest = {14, 0, 0},
                                 .head = {-24, 0, 0},
                                 .legs = {LEG(22, 3, 18, -35), LEG(26, 12, 60, -30)},
                                 .arms = BOTH(ON_TOP(HAND_LOW))};
static const TombStance foot_up = {.hips = {-14, 105, -110},
                                   .body = {44, 0, -6},
                                   .chest = {16, 0, 6},
                                   .head = {-36, 0, 0},
                                   .legs = {LEG(40, 3, 24, -35), {PINNED(80, 35, 120, 135, -25, -105, -30)}},
                                   .arms = BOTH(ON_TOP(HAND_LOW))};
static const TombStance knee_up = {.hips = {-10, 150, -110},
                                   .body = {52, 0, 0},
                                   .chest = {18, 0, 0},
                                   .head = {-44, 0, 0},
                                   .legs = {LEG(48, 3, 28, -35), {PINNED(100, 12, 110, 46, 0, 27, 0)}},
                                   .arms = BOTH(ON_TOP(HAND_LOW))};
static const TombStance perch = {.hips = {6, 235, -45},
                                 .body = {40, 0, 0},
                                 .chest = {14, 0, 0},
                                 .head = {-34, 0, 0},
                                 .legs = {FOOT(46, 30, -50, -35), FOOT(46, 0, 27, 0)},
                                 .arms = BOTH(ARM(48, 22, 30))};
static const TombStance stride = {.hips = {0, 345, 50},
                                  .body = {16, 0, 0},
                                  .chest = {6, 0, 0},
                                  .head = {-14, 0, 0},
                                  .legs = {FOOT(46, 0, 100, 0), FOOT(46, 0, 27, -14)},
                                  .arms = BOTH(ARM(16, 16, 28))};
static const TombStance close_up = {.hips = {-6, 385, 88},
                                    .body = {5, 0, 0},
                                    .head = {-4, 0, 0},
                                    .legs = {FOOT(46, 0, 100, 0), FOOT(46, 22, 66, -14)},
                                    .arms = BOTH(ARM(2, 11, 20))};

static const TombStance tip_over = {.hips = {0, 165, -150},
                                    .body = {72, 0, 0},
                                    .chest = {14, 0, 0},
                                    .head = {-35, 0, 0},
                                    .legs = BOTH(LEG(70, 16, 14, -45)),
                                    .arms = BOTH(ON_TOP(HAND))};
static const TombStance pike = {.hips = {0, 330, -105},
                                .body = {128, 0, 0},
                                .chest = {10, 0, 0},
                                .head = {-35, 0, 0},
                                .legs = BOTH(LEG(112, 26, 8, -45)),
                                .arms = BOTH(ON_TOP(HAND_HIGH))};
static const TombStance handstand = {.hips = {0, 422, -16},
                                     .body = {180, 0, 0},
                                     .chest = {-4, 0, 0},
                                     .head = {-32, 0, 0},
                                     .legs = BOTH(LEG(0, 1, 2, -55)),
                                     .arms = BOTH(ON_TOP(HAND_HIGH))};
static const TombStance splits = {.hips = {0, 416, 20},
                                  .body = {194, 0, 0},
                                  .chest = {-14, 0, 0},
                                  .head = {-32, 0, 0},
                                  .legs = {LEG(-48, 1, 30, -50), LEG(62, 1, 4, -55)},
                                  .arms = BOTH(ON_TOP(HAND_HIGH))};
static const TombStance bridge = {.hips = {0, 350, 135},
                                  .body = {262, 0, 0},
                                  .chest = {-42, 0, 0},
                                  .head = {-28, 0, 0},
                                  .legs = {{PINNED(-60, 3, 60, 46, 0, 230, -15)}, LEG(35, 1, 12, -50)},
                                  .arms = BOTH({PINNED(185, 15, 20, 108, 0, 24, 0)})};
static const TombStance unfold = {.hips = {0, 378, 170},
                                  .body = {345, 0, 0},
                                  .chest = {-14, 0, 0},
                                  .head = {4, 0, 0},
                                  .legs = {FOOT(46, 0, 230, 0), FOOT(46, 50, 200, -25)},
                                  .arms = BOTH(ARM(150, 35, 12))};
static const TombStance salute = {.hips = {0, 380, 140},
                                  .body = {360, 0, 0},
                                  .chest = {-6, 0, 0},
                                  .legs = {FOOT(46, 0, 230, 6), FOOT(46, 0, 100, 0)},
                                  .arms = BOTH(ARM(20, 80, 15))};
static const TombStance step_back = {.hips = {5, 390, 108},
                                     .body = {360, 0, 0},
                                     .legs = {FOOT(46, 24, 160, -8), FOOT(46, 0, 100, 0)},
                                     .arms = BOTH(ARM(2, 28, 18))};
static const TombStance water_grip = {.hips = {0, -350, -130},
                                      .body = {10, 0, 0},
                                      .head = {-20, 0, 0},
                                      .legs = {LEG(30, 10, 60, -30), LEG(14, 10, 36, -35)},
                                      .arms = BOTH({PINNED(90, 40, 80, 108, -10, 8, 35)})};

// These two stand on the floor, with the edge ahead of them.
static const TombStance vault_low = {.hips = {0, 335, -45},
                                     .body = {14, 0, 0},
                                     .chest = {4, 0, 0},
                                     .head = {-16, 0, 0},
                                     .legs = FEET_AT_REST,
                                     .arms = BOTH({PINNED(20, 45, 110, 108, 512, 124, 0)})};
static const TombStance vault_high = {.hips = {0, 392, 4},
                                      .body = {-2, 0, 0},
                                      .head = {-22, 0, 0},
                                      .legs = FEET_AT_REST,
                                      .arms = BOTH(HAND_HIGH(108, 758, 108, 35))};
static const TombStance vault_dip = {.hips = {0, 330, -12},
                                     .body = {4, 0, 0},
                                     .head = {-24, 0, 0},
                                     .legs = FEET_AT_REST,
                                     .arms = BOTH(HAND_HIGH(108, 758, 108, 35))};

#define HANG_EXITS(frame)                                                                   \
    EXITS(FROM(CLIMB, frame, TOMB_CLIP_CLIMB), FROM(HANDSTAND, frame, TOMB_CLIP_HANDSTAND), \
          FROM(SHIMMY_LEFT, frame, TOMB_CLIP_SHIMMY_LEFT), FROM(SHIMMY_RIGHT, frame, TOMB_CLIP_SHIMMY_RIGHT))
#define DROP_EXITS \
    EXITS(ANY(STAND, TOMB_CLIP_DROP), ANY(DEAD, TOMB_CLIP_FALL_DEATH), ANY(FREE_FALL, TOMB_CLIP_FREE_FALL))
#define SHIMMY(self, halt)                                                                  \
    .speed = 8, .heading = TOMB_CLIP_RIGHT, .next = (self), .top = HANG_TOP,                \
    KEYS(KEY(0, hang, HANGING), KEY(4, shimmy_lead, HANGING), KEY(8, shimmy_wide, HANGING), \
         KEY(12, shimmy_follow, HANGING)),                                                  \
    EXITS(ON(HANG, 7, 9, halt), FROM(HANG, 15, TOMB_CLIP_HANG_ON)), COMMANDS(SOUND(8, GRAB))
#define REACH_OUT .next = TOMB_CLIP_REACH, .top = REACH_TOP, DROP_EXITS
#define STILL .next = TOMB_ANIM_HANG, .next_frame = HANGING_STILL, .top = HANG_TOP
// She has been put on the ledge, 100 past its edge and 5 above it.
#define BANK .up = -5, .ahead = -100

static const TombClip CLIPS[] = {
    {CLIP(TOMB_ANIM_JUMP_UP, "jump up", JUMP_UP, 45), .rate = 3, .next = TOMB_ANIM_JUMP_UP, .next_frame = 9,
     .top = JUMP_TOP, DROP_EXITS,
     KEYS(KEY(0, stretch, EDGE(JUMP_TOP)), KEY(9, hang, EDGE(JUMP_TOP)), KEY(21, stretch_peak, EDGE(JUMP_TOP)),
          KEY(36, hang_sway, EDGE(JUMP_TOP)))},
    {CLIP(TOMB_CLIP_DROP, "land from a reach", STAND, 14), .next = TOMB_ANIM_STAND, .ready = 9,
     COMMANDS(SOUND(0, LAND)), KEYS(KEY(0, vault_dip), KEY(5, tomb_stance_squat))},
    {CLIP(TOMB_CLIP_REACH_OUT, "reach out", REACH, 4), REACH_OUT, KEYS(KEY(0, reach_out, EDGE(REACH_TOP)))},
    {CLIP(TOMB_CLIP_LEFT_LEAP_REACH, "reach out", REACH, 4), REACH_OUT, KEYS(KEY(0, tomb_stance_leap))},
    {CLIP(TOMB_CLIP_RIGHT_LEAP_REACH, "reach out", REACH, 4), REACH_OUT, KEYS(MIRROR(0, tomb_stance_leap))},
    {CLIP(TOMB_CLIP_REACH, "reach", REACH, 24), .rate = 4, .next = TOMB_CLIP_REACH, .top = REACH_TOP, DROP_EXITS,
     KEYS(KEY(0, reach, EDGE(REACH_TOP)), MIRROR(12, reach, EDGE(REACH_TOP)))},

    // Each tick the rules keep her top at the ledge, so it can ease from the reach's height to the hang's.
    {CLIP(TOMB_ANIM_HANG, "hang", HANG, 81), .rate = 3, STILL, .top_from = 6, HANG_EXITS(HANGING_STRAIGHT),
     COMMANDS(SOUND(1, GRAB), SOUND(13, CLOTH)),
     KEYS(KEY(0, reach, EDGE(REACH_TOP)), KEY(6, brace, HANGING), KEY(HANGING_STRAIGHT, stretch_peak, HANGING),
          KEY(HANGING_STILL, hang, HANGING), KEY(51, hang_sway, HANGING))},
    {CLIP(TOMB_ANIM_SWING_IN, "swing in", HANG, 36), .rate = 3, STILL, .top_from = 9, HANG_EXITS(30),
     COMMANDS(SOUND(1, GRAB)),
     KEYS(KEY(0, reach, EDGE(REACH_TOP)), KEY(9, swing_under, HANGING), KEY(24, swing_back, HANGING))},
    {CLIP(TOMB_CLIP_SHIMMY_RIGHT, "shimmy right", SHIMMY_RIGHT, 16),
     SHIMMY(TOMB_CLIP_SHIMMY_RIGHT, TOMB_CLIP_SHIMMY_HALT)},
    {CLIP(TOMB_CLIP_SHIMMY_LEFT, "shimmy left", SHIMMY_LEFT, 16),
     SHIMMY(TOMB_CLIP_SHIMMY_LEFT, TOMB_CLIP_SHIMMY_HALT + 1), .mirrored = true},
    {CLIP(TOMB_CLIP_SHIMMY_HALT, "close her grip", HANG, 6), STILL, KEYS(KEY(0, shimmy_wide, HANGING))},
    {CLIP(TOMB_CLIP_SHIMMY_HALT + 1, "close her grip", HANG, 6), STILL, KEYS(KEY(0, shimmy_wide, HANGING)),
     .mirrored = true},
    {CLIP(TOMB_CLIP_HANG_ON, "hang on", HANG, 2), STILL, KEYS(KEY(0, hang, HANGING)), HANG_EXITS(1)},

    {CLIP(TOMB_CLIP_CLIMB, "climb up", CLIMB, 74), .next = TOMB_CLIP_CLIMB_END,
     COMMANDS(MOVE(735, 0), SOUND(6, CLOTH), SOUND(46, STEP), SOUND(64, STEP)),
     KEYS(KEY(0, hang, HANGING), KEY(14, haul, HANGING), KEY(24, chin, HANGING), KEY(34, press, HANGING),
          KEY(42, foot_up, HANGING), KEY(46, knee_up, HANGING), KEY(56, perch, HANGING), KEY(64, stride, HANGING),
          KEY(69, close_up, HANGING))},
    {CLIP(TOMB_CLIP_CLIMB_END, "top of a climb", CLIMB, 1), .next = TOMB_ANIM_STAND,
     KEYS(KEY(0, tomb_stance_stand, .up = HANG_TOP - 735, .ahead = 200)), COMMANDS(MOVE(0, 200), FREE_HANDS)},
    {CLIP(TOMB_CLIP_HANDSTAND, "handstand", HANDSTAND, 130), .next = TOMB_ANIM_STAND,
     COMMANDS(MOVE(HANG_TOP, 200), FREE_HANDS, SOUND(6, CLOTH), SOUND(98, STEP), SOUND(116, STEP)),
     KEYS(KEY(0, hang, HANGING), KEY(12, haul, HANGING), KEY(22, chin, HANGING), KEY(32, press, HANGING),
          KEY(42, tip_over, HANGING), KEY(52, pike, HANGING), KEY(68, handstand, HANGING), KEY(76, handstand, HANGING),
          KEY(88, splits, HANGING), KEY(98, bridge, HANGING), KEY(108, unfold, HANGING), KEY(116, salute, HANGING),
          KEY(123, step_back, HANGING))},
    {CLIP(TOMB_ANIM_VAULT_2, "vault two clicks", CLIMB, 28), .rate = 1, .next = TOMB_ANIM_STAND,
     COMMANDS(MOVE(512, 128), FREE_HANDS, SOUND(5, GRAB), SOUND(16, STEP)),
     KEYS(STANDING, KEY(5, vault_low), KEY(11, press, EDGE(512)), KEY(14, foot_up, EDGE(512)),
          KEY(16, knee_up, EDGE(512)), KEY(21, perch, EDGE(512)))},
    {CLIP(TOMB_ANIM_VAULT_3, "vault three clicks", CLIMB, 66), .next = TOMB_ANIM_STAND,
     COMMANDS(MOVE(768, 128), FREE_HANDS, SOUND(8, GRAB), SOUND(16, CLOTH), SOUND(46, STEP)),
     KEYS(STANDING, KEY(8, vault_high), KEY(14, vault_dip), KEY(21, haul, EDGE(768)), KEY(28, chin, EDGE(768)),
          KEY(36, press, EDGE(768)), KEY(42, foot_up, EDGE(768)), KEY(46, knee_up, EDGE(768)),
          KEY(55, perch, EDGE(768)))},
    {CLIP(TOMB_ANIM_CLIMB_OUT, "climb out of water", CLIMB_OUT, 56), .next = TOMB_ANIM_STAND,
     COMMANDS(FREE_HANDS, SOUND(2, STROKE), SOUND(30, STEP), SOUND(46, STEP)),
     KEYS(KEY(0, water_grip, BANK), KEY(12, chin, BANK), KEY(20, press, BANK), MIRROR(26, foot_up, BANK),
          MIRROR(30, knee_up, BANK), MIRROR(39, perch, BANK), MIRROR(46, stride, BANK), MIRROR(51, close_up, BANK))},
};

const TombClips tomb_ledge_clips = {CLIPS, TERN_COUNT(CLIPS)};
