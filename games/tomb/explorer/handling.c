// Blocks, levers, keys and pickups.
#include "clip.h"
#include "timing.h"

// A block's face is 100 ahead.
#define ON_BLOCK BOTH(HAND(120, 520, 99, 85))

static const TombStance hold = {.hips = {0, 362, -135},
                                .body = {14, 0, 0},
                                .chest = {4, 0, 0},
                                .head = {-14, 0, 0},
                                .legs = {FOOT(46, 0, -100, 0), FOOT(46, 0, -228, -8)},
                                .arms = ON_BLOCK};
static const TombStance hold_step = {.hips = {-6, 378, -55},
                                     .body = {8, 0, 0},
                                     .head = {-6, 0, 0},
                                     .legs = {FOOT(46, 0, 0, 0), FOOT(46, 0, -228, -24)},
                                     .arms = BOTH(ARM(-22, 22, 100))};
static const TombStance shove_set = {.hips = {0, 345, -190},
                                     .body = {26, 0, 0},
                                     .chest = {6, 0, 0},
                                     .head = {-16, 0, 0},
                                     .legs = {FOOT(46, 30, -130, -15), FOOT(46, 0, -428, -30)},
                                     .arms = ON_BLOCK};
// In a step of 128 the feet go from these places to each other's.
static const TombStance shove = {.hips = {0, 325, -235},
                                 .body = {36, -4, 0},
                                 .chest = {8, 4, 0},
                                 .head = {-18, 0, 0},
                                 .legs = {FOOT(46, 0, -300, -8), FOOT(46, 0, -428, -34)},
                                 .arms = ON_BLOCK};
static const TombStance shove_pass = {.hips = {-8, 338, -232},
                                      .body = {38, 0, 2},
                                      .chest = {6, 0, -2},
                                      .head = {-12, 0, 0},
                                      .legs = {FOOT(46, 0, -364, -20), FOOT(46, 40, -364, -40)},
                                      .arms = ON_BLOCK};
static const TombStance shove_close = {.hips = {0, 370, -120},
                                       .body = {16, 0, 0},
                                       .head = {-10, 0, 0},
                                       .legs = {FOOT(46, 0, -300, -30), FOOT(46, 0, 0, 0)},
                                       .arms = ON_BLOCK};
static const TombStance tug = {.hips = {0, 305, -215},
                               .body = {14, 4, 0},
                               .chest = {8, -4, 0},
                               .head = {-6, 14, 0},
                               .legs = {FOOT(52, 0, -164, 0), FOOT(52, 0, -36, 14)},
                               .arms = BOTH(HAND(120, 470, 90, 45))};
static const TombStance tug_pass = {.hips = {-10, 318, -205},
                                    .body = {12, 0, 2},
                                    .chest = {8, 0, -2},
                                    .head = {-12, 0, 0},
                                    .legs = {FOOT(52, 0, -100, 0), FOOT(52, 36, -100, -10)},
                                    .arms = BOTH(HAND(120, 470, 90, 45))};
static const TombStance tug_close = {.hips = {0, 365, -70},
                                     .body = {12, 0, 0},
                                     .head = {-6, 0, 0},
                                     .legs = {FOOT(50, 30, -90, -15), FOOT(48, 0, -20, 0)},
                                     .arms = BOTH(ARM(30, 18, 50))};

// The wall is taken to be 108 ahead, about where walking up to it leaves her. The handle is 58 from it at either end.
#define ON_LEVER(rise, out, aim) BOTH(HAND_LOW(42, TOMB_WALL_LEVER_HEIGHT + (rise) + 10, 96 - (out), aim))
#define LEVER_FEET                                \
    {                                             \
        FOOT(46, 0, 0, 0), FOOT(50, 0, -170, -10) \
    }
static const TombStance lever_high = {
    .hips = {0, 372, -110}, .body = {2, 0, 0}, .head = {-4, 0, 0}, .legs = LEVER_FEET, .arms = ON_LEVER(69, 58, 40)};
static const TombStance lever_level = {.hips = {0, 350, -150},
                                       .body = {6, 0, 0},
                                       .chest = {4, 0, 0},
                                       .head = {6, 0, 0},
                                       .legs = LEVER_FEET,
                                       .arms = ON_LEVER(0, 90, 10)};
static const TombStance lever_low = {.hips = {0, 315, -150},
                                     .body = {16, 0, 0},
                                     .chest = {8, 0, 0},
                                     .head = {4, 0, 0},
                                     .legs = LEVER_FEET,
                                     .arms = ON_LEVER(-69, 58, -10)};
static const TombStance lever_step = {.hips = {-6, 386, -45},
                                      .body = {3, 0, 0},
                                      .legs = {FOOT(46, 0, 0, 0), FOOT(48, 28, -85, -20)},
                                      .arms = BOTH(ARM(-24, 18, 95))};

static const TombStance rummage = {.hips = {6, 390, 0},
                                   .body = {2, -6, 0},
                                   .chest = {6, -20, -4},
                                   .head = {24, -22, 0},
                                   .legs = FEET_AT_REST,
                                   .arms = {ARM(-22, 26, 50), {PINNED(30, 5, 70, -62, 425, 48, -45), .splay = -50}}};
// A keyhole is 150 ahead, and a puzzle hole 185.
static const TombStance key_ready = {.hips = {0, 390, -10},
                                     .body = {4, -4, 0},
                                     .chest = {2, -8, 0},
                                     .head = {14, 10, 0},
                                     .legs = FEET_AT_REST,
                                     .arms = {ARM(0, 12, 22), HAND_LOW(30, TOMB_LOCK_HEIGHT - 8, 70, 5)}};
static const TombStance key_in = {.hips = {0, 380, -22},
                                  .body = {10, -6, 0},
                                  .chest = {4, -10, 0},
                                  .head = {10, 14, 0},
                                  .legs = FEET_AT_REST,
                                  .arms = {ARM(8, 14, 26), HAND_LOW(4, TOMB_LOCK_HEIGHT - 8, 108, 0)}};
static const TombStance key_turned = {.hips = {6, 376, -22},
                                      .body = {10, -6, 3},
                                      .chest = {4, -10, 9},
                                      .head = {10, 14, 6},
                                      .legs = FEET_AT_REST,
                                      .arms = {ARM(8, 24, 26), {PINNED(10, -5, 70, 4, TOMB_LOCK_HEIGHT - 8, 108, 20)}}};
static const TombStance admire = {.hips = {0, 392, 0},
                                  .chest = {-3, 0, 0},
                                  .head = {22, 0, 6},
                                  .legs = FEET_AT_REST,
                                  .arms = BOTH({PINNED(0, 25, 70, 34, 560, 125, 45), .splay = -25})};
static const TombStance offer = {.hips = {0, 372, -28},
                                 .body = {10, 0, 0},
                                 .chest = {4, 0, 0},
                                 .head = {6, 0, 0},
                                 .legs = FEET_AT_REST,
                                 .arms = BOTH(HAND_LOW(40, TOMB_LOCK_HEIGHT, 130, 60))};
static const TombStance seat = {.hips = {0, 366, -6},
                                .body = {14, 0, 0},
                                .chest = {4, 0, 0},
                                .head = {4, 0, 0},
                                .legs = BOTH(FOOT(46, 0, 0, -8)),
                                .arms = BOTH(HAND_LOW(40, TOMB_LOCK_HEIGHT, 170, 80))};
static const TombStance stoop = {.hips = {0, 170, -85},
                                 .body = {44, -6, 0},
                                 .chest = {22, -14, 0},
                                 .head = {4, 10, 0},
                                 .legs = BOTH({PINNED(60, 22, 90, 46, 0, 0, -12)}),
                                 .arms = {ARM(30, 22, 75), HAND(14, 22, 110, -45)}};
static const TombStance stoop_ready = {.hips = {0, 195, -85},
                                       .body = {38, -4, 0},
                                       .chest = {18, -8, 0},
                                       .head = {10, 6, 0},
                                       .legs = BOTH({PINNED(60, 22, 90, 46, 0, 0, -6)}),
                                       .arms = {ARM(26, 22, 72), HAND(50, 130, 150, -20)}};
static const TombStance lay_on = {.hips = {0, 376, -10},
                                  .body = {14, 8, 0},
                                  .chest = {4, 10, 0},
                                  .head = {12, -14, 0},
                                  .legs = FEET_AT_REST,
                                  .arms = {HAND(40, 440, 240, 0), ARM(-18, 22, 30)}};

#define PUSH_AT(steps) (TOMB_PUSH_START + (steps)*TOMB_BLOCK_STEP_FRAMES / 2)
#define TWO_SHOVES(n)                                                                                 \
    KEY(PUSH_AT(n), shove, .ahead = (n)*64), KEY(PUSH_AT((n) + 1), shove_pass, .ahead = (n)*64 + 64), \
        MIRROR(PUSH_AT((n) + 2), shove, .ahead = (n)*64 + 128),                                       \
        MIRROR(PUSH_AT((n) + 3), shove_pass, .ahead = (n)*64 + 192)
#define PULL_AT(steps) (TOMB_PULL_START + (steps)*TOMB_BLOCK_STEP_FRAMES / 2)
#define TWO_TUGS(n)                                                                                     \
    KEY(PULL_AT(n), tug, .ahead = (n) * -64), KEY(PULL_AT((n) + 1), tug_pass, .ahead = (n) * -64 - 64), \
        MIRROR(PULL_AT((n) + 2), tug, .ahead = (n) * -64 - 128),                                        \
        MIRROR(PULL_AT((n) + 3), tug_pass, .ahead = (n) * -64 - 192)
#define FOOTFALLS(at)                                                                                    \
    SOUND(at(2), STEP), SOUND(at(4), STEP), SOUND(at(6), STEP), SOUND(at(8), STEP), SOUND(at(10), STEP), \
        SOUND(at(12), STEP), SOUND(at(14), STEP), SOUND(at(16), STEP)
#define THROW(from, to)                                                            \
    .next = TOMB_ANIM_STAND, COMMANDS(FREE_HANDS, SOUND(12, STEP)),                \
    KEYS(STANDING, KEY(6, lever_step), KEY(12, from), KEY(TOMB_LEVER_START, from), \
         KEY((TOMB_LEVER_START + TOMB_LEVER_END) / 2, lever_level), KEY(TOMB_LEVER_END, to), KEY(38, lever_step))

static const TombClip CLIPS[] = {
    // The rules look for frame 19, so she waits on it.
    {CLIP(TOMB_ANIM_HOLD_BLOCK, "take hold", HOLD_BLOCK, 20), .rate = 1, .next = TOMB_ANIM_HOLD_BLOCK, .next_frame = 19,
     .steps = {{9, 17, 24}, {0, 9, 30}}, KEYS(STANDING, KEY(9, hold_step), KEY(19, hold)),
     EXITS(FROM(PUSH, 19, TOMB_CLIP_PUSH), FROM(PULL, 19, TOMB_CLIP_PULL), FROM(STAND, 19, TOMB_CLIP_LET_GO))},
    {CLIP(TOMB_CLIP_LET_GO, "let go", HOLD_BLOCK, 12), .next = TOMB_ANIM_STAND, .steps = {{0, 5, 22}, {5, 11, 30}},
     KEYS(KEY(0, hold), KEY(6, hold_step)), COMMANDS(FREE_HANDS)},
    {CLIP(TOMB_CLIP_PUSH, "push", PUSH, TOMB_PUSH_FRAMES), .rate = 3, .next = TOMB_ANIM_STAND,
     COMMANDS(MOVE(0, 1024), FREE_HANDS, FOOTFALLS(PUSH_AT)),
     KEYS(KEY(0, hold), KEY(9, shove_set), TWO_SHOVES(0), TWO_SHOVES(4), TWO_SHOVES(8), TWO_SHOVES(12),
          KEY(PUSH_AT(16), shove, .ahead = 1024), KEY(171, shove_close, .ahead = 1024))},
    {CLIP(TOMB_CLIP_PULL, "pull", PULL, TOMB_PULL_FRAMES), .rate = 3, .next = TOMB_ANIM_STAND,
     COMMANDS(MOVE(0, -1024), FREE_HANDS, FOOTFALLS(PULL_AT)),
     KEYS(KEY(0, hold), MIRROR(12, tug_pass), KEY(24, tug), TWO_TUGS(0), TWO_TUGS(4), TWO_TUGS(8), TWO_TUGS(12),
          KEY(PULL_AT(16), tug, .ahead = -1024), KEY(195, tug_close, .ahead = -1024))},

    {CLIP(TOMB_CLIP_SWITCH_DOWN, "pull a lever down", SWITCH_DOWN, TOMB_LEVER_FRAMES), THROW(lever_high, lever_low)},
    {CLIP(TOMB_CLIP_SWITCH_UP, "push a lever up", SWITCH_UP, TOMB_LEVER_FRAMES), THROW(lever_low, lever_high)},
    {CLIP(TOMB_CLIP_USE_KEY, "use a key", USE_KEY, 72), .rate = 4, .next = TOMB_ANIM_STAND,
     COMMANDS(FREE_HANDS, SOUND(10, CLOTH), SOUND(48, LOCK)),
     KEYS(STANDING, KEY(12, rummage), KEY(28, key_ready), KEY(36, key_in), KEY(40, key_in), KEY(52, key_turned),
          KEY(60, key_ready))},
    // The hole is filled on frame 80, and a pickup is taken on frame 42.
    {CLIP(TOMB_CLIP_USE_PUZZLE, "set a puzzle piece", USE_PUZZLE, 104), .rate = 4, .next = TOMB_ANIM_STAND,
     COMMANDS(FREE_HANDS, SOUND(14, CLOTH), SOUND(80, LOCK)),
     KEYS(STANDING, KEY(16, rummage), KEY(20, rummage), KEY(40, admire), KEY(48, admire), KEY(68, offer), KEY(80, seat),
          KEY(88, offer))},
    {CLIP(TOMB_CLIP_PICK_UP, "pick up", PICK_UP, 75), .rate = 3, .next = TOMB_ANIM_STAND,
     COMMANDS(FREE_HANDS, SOUND(10, CLOTH), SOUND(62, CLOTH)),
     KEYS(STANDING, KEY(24, stoop_ready), KEY(39, stoop), KEY(42, stoop), KEY(63, rummage))},
    {CLIP(TOMB_CLIP_USE_MIDAS, "lay down a bar", USE_MIDAS, 60), .rate = 4, .next = TOMB_ANIM_STAND,
     COMMANDS(FREE_HANDS), KEYS(STANDING, KEY(12, rummage), KEY(32, lay_on), KEY(44, lay_on))},
};

const TombClips tomb_handling_clips = {CLIPS, TERN_COUNT(CLIPS)};
