// Swimming. Under water her position is her body's middle, and at the surface it is the waterline.
#include "clip.h"
#include "timing.h"

enum {
    BUBBLES_EFFECT = 3
};

static const TombStance arrow = {.hips = {0, 0, -110},
                                 .body = {90, 0, 0},
                                 .chest = {-6, 0, 0},
                                 .head = {-32, 0, 0},
                                 .legs = BOTH(LEG(0, 1, 5, -58)),
                                 .arms = BOTH(ARM(168, 10, 8))};
static const TombStance whip = {.hips = {0, 10, -110},
                                .body = {92, 0, 0},
                                .chest = {-16, 0, 0},
                                .head = {-30, 0, 0},
                                .legs = BOTH(LEG(16, 2, 62, -50)),
                                .arms = BOTH(ARM(160, 18, 14))};
static const TombStance sweep = {.hips = {0, -4, -105},
                                 .body = {88, 0, 0},
                                 .chest = {-12, 0, 0},
                                 .head = {-38, 0, 0},
                                 .legs = {LEG(8, 3, 8, -58), LEG(-6, 3, 24, -55)},
                                 .arms = BOTH(ARM(120, 62, 35))};
static const TombStance dart = {.hips = {0, 0, -90},
                                .body = {90, 0, 0},
                                .chest = {-8, 0, 0},
                                .head = {-40, 0, 0},
                                .legs = {LEG(-5, 3, 20, -55), LEG(8, 3, 8, -58)},
                                .arms = BOTH(ARM(6, 16, 12))};
static const TombStance dart_drift = {.hips = {0, 6, -90},
                                      .body = {87, 0, 3},
                                      .chest = {-8, 0, -2},
                                      .head = {-38, 5, 0},
                                      .legs = {LEG(8, 4, 10, -55), LEG(-3, 4, 22, -52)},
                                      .arms = BOTH(ARM(12, 24, 18))};
static const TombStance frog = {.hips = {0, 4, -110},
                                .body = {86, 0, 0},
                                .chest = {2, 0, 0},
                                .head = {-36, 0, 0},
                                .legs = BOTH(LEG(48, 30, 112, 10)),
                                .arms = BOTH(ARM(55, 14, 125))};
static const TombStance tread = {.hips = {0, -50, -80},
                                 .body = {52, 0, 2},
                                 .chest = {-6, 0, 0},
                                 .head = {-30, 0, 0},
                                 .legs = {LEG(42, 8, 70, -40), LEG(8, 8, 26, -50)},
                                 .arms = BOTH(ARM(62, 62, 28))};
static const TombStance tread_in = {.hips = {0, -38, -80},
                                    .body = {55, 0, -2},
                                    .chest = {-2, 0, 0},
                                    .head = {-34, 0, 0},
                                    .legs = {LEG(8, 8, 26, -50), LEG(42, 8, 70, -40)},
                                    .arms = BOTH(ARM(68, 26, 58))};
static const TombStance plunge = {.hips = {0, 260, -160},
                                  .body = {-20, 0, 0},
                                  .chest = {6, 0, 0},
                                  .head = {10, 0, 0},
                                  .legs = {LEG(20, 8, 30, -40), LEG(6, 8, 24, -40)},
                                  .arms = BOTH(ARM(40, 110, 25))};
static const TombStance limp = {.hips = {0, 20, -70},
                                .body = {82, 0, 8},
                                .chest = {18, 0, 0},
                                .head = {24, 10, 0},
                                .legs = {LEG(42, 10, 48, -35), LEG(30, 8, 34, -40)},
                                .arms = {ARM(92, 34, 25), ARM(78, 42, 35)}};
static const TombStance choke = {.hips = {0, -40, -60},
                                 .body = {30, 8, 6},
                                 .chest = {-16, 0, 0},
                                 .head = {-28, 0, 0},
                                 .legs = {LEG(70, 10, 100, -30), LEG(10, 10, 30, -45)},
                                 .arms = {ARM(50, 8, 140), ARM(150, 30, 30)}};

// The lever's wall is 404 ahead, and a pickup 350 ahead and 200 below.
#define ON_LEVER(rise, out) BOTH(HAND_HIGH(42, TOMB_WATER_LEVER_HEIGHT + (rise) + 10, 396 - (out), 20))
static const TombStance lever_high = {.hips = {0, 10, -5},
                                      .body = {52, 0, 0},
                                      .head = {-40, 0, 0},
                                      .legs = {LEG(20, 8, 45, -45), LEG(4, 8, 24, -50)},
                                      .arms = ON_LEVER(69, 58)};
static const TombStance lever_level = {.hips = {0, 10, -15},
                                       .body = {44, 0, 0},
                                       .chest = {6, 0, 0},
                                       .head = {-32, 0, 0},
                                       .legs = BOTH(LEG(75, 14, 100, -20)),
                                       .arms = ON_LEVER(0, 90)};
static const TombStance lever_low = {.hips = {0, 10, 10},
                                     .body = {46, 0, 0},
                                     .chest = {12, 0, 0},
                                     .head = {-28, 0, 0},
                                     .legs = BOTH(LEG(55, 12, 50, -30)),
                                     .arms = ON_LEVER(-69, 58)};
static const TombStance snatch = {.hips = {0, -10, 10},
                                  .body = {100, 0, 0},
                                  .chest = {10, -14, 0},
                                  .head = {-28, 0, 0},
                                  .legs = {LEG(14, 6, 50, -50), LEG(-4, 6, 20, -55)},
                                  .arms = {ARM(30, 50, 30), HAND_HIGH(10, -190, 345, -35)}};

static const TombStance afloat = {.hips = {0, -180, -40},
                                  .body = {12, 0, 1},
                                  .head = {-12, 0, 0},
                                  .legs = {LEG(48, 12, 80, -25), LEG(14, 12, 30, -45)},
                                  .arms = BOTH(ARM(36, 62, 30))};
static const TombStance afloat_in = {.hips = {0, -168, -40},
                                     .body = {14, 0, -1},
                                     .head = {-14, 0, 0},
                                     .legs = {LEG(14, 12, 30, -45), LEG(48, 12, 80, -25)},
                                     .arms = BOTH(ARM(50, 30, 52))};
static const TombStance breach = {.hips = {0, -130, -50},
                                  .body = {14, 0, 0},
                                  .chest = {-10, 0, 0},
                                  .head = {-30, 0, 0},
                                  .legs = BOTH(LEG(10, 5, 15, -50)),
                                  .arms = BOTH(ARM(10, 35, 20))};
static const TombStance paddle_out = {.hips = {0, -95, -215},
                                      .body = {68, 0, 0},
                                      .chest = {-12, 0, 0},
                                      .head = {-44, 0, 0},
                                      .legs = BOTH(LEG(0, 3, 8, -55)),
                                      .arms = BOTH(ARM(138, 8, 10))};
static const TombStance paddle_pull = {.hips = {0, -100, -195},
                                       .body = {60, 0, 0},
                                       .chest = {-14, 0, 0},
                                       .head = {-38, 0, 0},
                                       .legs = BOTH(LEG(10, 8, 30, -50)),
                                       .arms = BOTH(ARM(80, 64, 40))};
static const TombStance paddle_tuck = {.hips = {0, -105, -195},
                                       .body = {58, 0, 0},
                                       .chest = {-8, 0, 0},
                                       .head = {-40, 0, 0},
                                       .legs = BOTH(LEG(46, 28, 108, 5)),
                                       .arms = BOTH(ARM(38, 16, 115))};
static const TombStance scull_wide = {.hips = {0, -172, 0},
                                      .body = {-10, 0, 0},
                                      .head = {4, 12, 0},
                                      .legs = {LEG(46, 10, 70, -30), LEG(18, 10, 20, -45)},
                                      .arms = BOTH(ARM(-10, 72, 25))};
static const TombStance scull_push = {.hips = {0, -160, 10},
                                      .body = {-18, 0, 0},
                                      .chest = {4, 0, 0},
                                      .head = {10, 16, 0},
                                      .legs = {LEG(18, 10, 20, -45), LEG(46, 10, 70, -30)},
                                      .arms = BOTH(ARM(52, 28, 18))};
static const TombStance scull_between = {.hips = {0, -168, 0},
                                         .body = {-10, 0, 0},
                                         .head = {5, 12, 0},
                                         .legs = BOTH(LEG(32, 10, 48, -38)),
                                         .arms = BOTH(ARM(24, 52, 24))};
// Toward her right.
static const TombStance side_between = {.hips = {-30, -170, -35},
                                        .body = {10, 0, 14},
                                        .head = {-10, 20, -10},
                                        .legs = {LEG(28, 13, 46, -40), LEG(24, 6, 48, -36)},
                                        .arms = {ARM(28, 44, 46), ARM(26, 64, 40)}};
static const TombStance side_reach = {.hips = {-30, -172, -35},
                                      .body = {10, 0, 14},
                                      .head = {-10, 22, -10},
                                      .legs = {LEG(20, 22, 35, -40), LEG(40, 14, 80, -25)},
                                      .arms = {ARM(40, 22, 85), ARM(14, 96, 12)}};
static const TombStance side_pull = {.hips = {-40, -164, -35},
                                     .body = {10, 0, 20},
                                     .head = {-10, 24, -14},
                                     .legs = {LEG(30, 4, 50, -40), LEG(10, -4, 18, -48)},
                                     .arms = {ARM(14, 58, 16), ARM(34, 34, 70)}};

#define DROWNS ANY(DROWNED, TOMB_CLIP_DROWN_SWIMMING)
#define SINKS ANY(DROWNED, TOMB_CLIP_DROWN_AFLOAT)
#define DROWN(from)                                                                              \
    .rate = 5, .next = TOMB_CLIP_ADRIFT,                                                         \
    COMMANDS(EFFECT(6, BUBBLES_EFFECT), EFFECT(20, BUBBLES_EFFECT), EFFECT(34, BUBBLES_EFFECT)), \
    KEYS(KEY(0, from), KEY(10, choke), MIRROR(20, choke), KEY(35, choke, .lean = 20))
#define TREAD_EXITS                                                                  \
    EXITS(ANY(SWIM, TOMB_CLIP_TREAD_TO_SWIM), ANY(PICK_UP, TOMB_CLIP_WATER_PICK_UP), \
          ANY(SWITCH_DOWN, TOMB_CLIP_WATER_SWITCH), ANY(DROWNED, TOMB_CLIP_DROWN))
#define FLOAT_EXITS(frame)                                                                                     \
    EXITS(FROM(SURFACE_SWIM, frame, TOMB_CLIP_PADDLE_START), FROM(SURFACE_BACK, frame, TOMB_CLIP_PADDLE_BACK), \
          FROM(SURFACE_LEFT, frame, TOMB_CLIP_PADDLE_LEFT), FROM(SURFACE_RIGHT, frame, TOMB_CLIP_PADDLE_RIGHT), SINKS)
#define INTO_GLIDE(from) .next = TOMB_CLIP_GLIDE, KEYS(KEY(0, from)), EXITS(DROWNS)
#define SCULL_STOP(from) .next = TOMB_CLIP_FLOAT, KEYS(KEY(0, from)), FLOAT_EXITS(4)
#define SCULL(self, stop, first, second)                                                              \
    .rate = 3, .next = (self), .next_frame = 6, KEYS(KEY(0, afloat), KEY(6, first), KEY(18, second)), \
    EXITS(ON(SURFACE_TREAD, 0, 2, TOMB_CLIP_FLOAT), FROM(SURFACE_TREAD, 3, stop), SINKS), COMMANDS(SOUND(10, STROKE))

static const TombClip CLIPS[] = {
    {CLIP(TOMB_ANIM_TREAD, "tread", TREAD, 48), .rate = 4, .next = TOMB_ANIM_TREAD,
     KEYS(KEY(0, tread), KEY(24, tread_in)), TREAD_EXITS, COMMANDS(EFFECT(30, BUBBLES_EFFECT))},
    {CLIP(TOMB_CLIP_TREAD_TO_SWIM, "start to swim", SWIM, 6), .next = TOMB_CLIP_SWIM, .next_frame = 24,
     KEYS(KEY(0, tread)), EXITS(DROWNS)},
    {CLIP(TOMB_CLIP_SWIM, "swim", SWIM, 32), .next = TOMB_CLIP_SWIM,
     KEYS(KEY(0, arrow), KEY(8, sweep), KEY(16, dart), KEY(24, frog)),
     EXITS(ON(GLIDE, 7, 10, TOMB_CLIP_GLIDE_FROM_SWEEP), ON(GLIDE, 14, 18, TOMB_CLIP_GLIDE),
           ON(GLIDE, 23, 25, TOMB_CLIP_GLIDE_FROM_TUCK), FROM(GLIDE, 30, TOMB_CLIP_GLIDE_FROM_ARROW),
           ON(GLIDE, 0, 3, TOMB_CLIP_GLIDE_FROM_ARROW), DROWNS),
     COMMANDS(SOUND(6, STROKE), EFFECT(18, BUBBLES_EFFECT))},
    {CLIP(TOMB_CLIP_GLIDE_FROM_ARROW, "into a glide", GLIDE, 10), .next = TOMB_CLIP_GLIDE,
     KEYS(KEY(0, arrow), KEY(4, sweep)), EXITS(DROWNS)},
    {CLIP(TOMB_CLIP_GLIDE_FROM_SWEEP, "into a glide", GLIDE, 6), INTO_GLIDE(sweep)},
    {CLIP(TOMB_CLIP_GLIDE_FROM_TUCK, "into a glide", GLIDE, 6), INTO_GLIDE(frog)},
    {CLIP(TOMB_CLIP_GLIDE, "glide", GLIDE, 24), .rate = 4, .next = TOMB_CLIP_GLIDE,
     KEYS(KEY(0, dart), KEY(12, dart_drift)),
     EXITS(ANY(SWIM, TOMB_CLIP_GLIDE_TO_SWIM), ANY(TREAD, TOMB_CLIP_GLIDE_TO_TREAD), DROWNS)},
    {CLIP(TOMB_CLIP_GLIDE_TO_SWIM, "swim again", SWIM, 6), .next = TOMB_CLIP_SWIM, .next_frame = 24, KEYS(KEY(0, dart)),
     EXITS(DROWNS)},
    {CLIP(TOMB_CLIP_GLIDE_TO_TREAD, "come to rest", TREAD, 9), .rate = 3, .next = TOMB_ANIM_TREAD, KEYS(KEY(0, dart)),
     EXITS(ON(SWIM, 0, 4, TOMB_CLIP_GLIDE_TO_SWIM), FROM(SWIM, 5, TOMB_CLIP_TREAD_TO_SWIM), DROWNS)},

    // The rules have just pitched her down, by 45 degrees or by 85.
    {CLIP(TOMB_ANIM_PLUNGE, "plunge", DIVE, 16), .next = TOMB_CLIP_SWIM,
     KEYS(KEY(0, plunge), KEY(9, frog, .lean = -20)), COMMANDS(EFFECT(4, BUBBLES_EFFECT))},
    {CLIP(TOMB_CLIP_DIVE_IN, "dive in", DIVE, 12), .rate = 3, .next = TOMB_CLIP_SWIM,
     KEYS(KEY(0, arrow, .up = 240, .ahead = -200), KEY(6, whip, .up = 70, .ahead = -60)),
     COMMANDS(EFFECT(4, BUBBLES_EFFECT))},
    {CLIP(TOMB_CLIP_STEEP_DIVE_IN, "dive in steeply", DIVE, 12), .rate = 3, .next = TOMB_CLIP_SWIM,
     KEYS(KEY(0, arrow, .ahead = -330), KEY(6, whip, .ahead = -100, .lean = 8)), COMMANDS(EFFECT(4, BUBBLES_EFFECT))},
    {CLIP(TOMB_ANIM_SURFACE_DIVE, "duck under", DIVE, 14), .next = TOMB_CLIP_SWIM,
     KEYS(KEY(0, afloat, .lean = -35, .up = 30, .ahead = 130), KEY(7, frog, .lean = -15)), COMMANDS(SOUND(2, STROKE))},

    {CLIP(TOMB_CLIP_WATER_SWITCH, "pull a lever under water", SWITCH_DOWN, TOMB_LEVER_FRAMES), .next = TOMB_ANIM_TREAD,
     COMMANDS(FREE_HANDS),
     KEYS(KEY(0, tread), KEY(TOMB_LEVER_START, lever_high), KEY((TOMB_LEVER_START + TOMB_LEVER_END) / 2, lever_level),
          KEY(TOMB_LEVER_END, lever_low))},
    {CLIP(TOMB_CLIP_WATER_PICK_UP, "pick up under water", PICK_UP, 36), .rate = 3, .next = TOMB_ANIM_TREAD,
     COMMANDS(FREE_HANDS), KEYS(KEY(0, tread), KEY(15, snatch), KEY(18, snatch), KEY(27, frog))},
    {CLIP(TOMB_CLIP_DROWN, "drown", DROWNED, 60), DROWN(tread)},
    {CLIP(TOMB_CLIP_DROWN_SWIMMING, "drown", DROWNED, 60), DROWN(dart)},
    {CLIP(TOMB_CLIP_DROWN_AFLOAT, "drown", DROWNED, 60), DROWN(afloat)},
    {CLIP(TOMB_CLIP_ADRIFT, "adrift", DROWNED, 90), .rate = 15, .next = TOMB_CLIP_ADRIFT,
     KEYS(KEY(0, limp), MIRROR(45, limp))},

    {CLIP(TOMB_ANIM_SURFACE, "come up", SURFACE_TREAD, 15), .rate = 3, .next = TOMB_CLIP_FLOAT,
     KEYS(KEY(0, breach, .up = -90, .lean = 15), KEY(6, breach)), FLOAT_EXITS(9)},
    {CLIP(TOMB_CLIP_FLOAT, "float", SURFACE_TREAD, 40), .rate = 4, .next = TOMB_CLIP_FLOAT,
     KEYS(KEY(0, afloat), KEY(20, afloat_in)), FLOAT_EXITS(0)},
    {CLIP(TOMB_CLIP_PADDLE_START, "strike out", SURFACE_SWIM, 8), .next = TOMB_CLIP_PADDLE, .next_frame = 20,
     KEYS(KEY(0, afloat)), EXITS(SINKS)},
    {CLIP(TOMB_CLIP_PADDLE, "breaststroke", SURFACE_SWIM, 28), .next = TOMB_CLIP_PADDLE,
     KEYS(KEY(0, paddle_out), KEY(12, paddle_pull), KEY(20, paddle_tuck)),
     EXITS(ON(SURFACE_TREAD, 0, 6, TOMB_CLIP_PADDLE_STOP), FROM(SURFACE_TREAD, 26, TOMB_CLIP_PADDLE_STOP),
           ON(SURFACE_TREAD, 9, 16, TOMB_CLIP_PADDLE_HALT), DROWNS),
     COMMANDS(SOUND(6, STROKE))},
    {CLIP(TOMB_CLIP_PADDLE_STOP, "stop swimming", SURFACE_TREAD, 9), .rate = 3, .next = TOMB_CLIP_FLOAT,
     KEYS(KEY(0, paddle_out)), FLOAT_EXITS(7)},
    {CLIP(TOMB_CLIP_PADDLE_HALT, "stop swimming", SURFACE_TREAD, 9), .rate = 3, .next = TOMB_CLIP_FLOAT,
     KEYS(KEY(0, paddle_pull)), FLOAT_EXITS(7)},
    {CLIP(TOMB_CLIP_PADDLE_BACK, "scull backward", SURFACE_BACK, 30),
     SCULL(TOMB_CLIP_PADDLE_BACK, TOMB_CLIP_PADDLE_BACK_STOP, scull_wide, scull_push)},
    {CLIP(TOMB_CLIP_PADDLE_RIGHT, "sidestroke right", SURFACE_RIGHT, 30),
     SCULL(TOMB_CLIP_PADDLE_RIGHT, TOMB_CLIP_PADDLE_RIGHT_STOP, side_reach, side_pull)},
    {CLIP(TOMB_CLIP_PADDLE_LEFT, "sidestroke left", SURFACE_LEFT, 30),
     SCULL(TOMB_CLIP_PADDLE_LEFT, TOMB_CLIP_PADDLE_LEFT_STOP, side_reach, side_pull), .mirrored = true},
    {CLIP(TOMB_CLIP_PADDLE_BACK_STOP, "stop sculling", SURFACE_TREAD, 6), SCULL_STOP(scull_between)},
    {CLIP(TOMB_CLIP_PADDLE_RIGHT_STOP, "stop a sidestroke", SURFACE_TREAD, 6), SCULL_STOP(side_between)},
    {CLIP(TOMB_CLIP_PADDLE_LEFT_STOP, "stop a sidestroke", SURFACE_TREAD, 6), SCULL_STOP(side_between),
     .mirrored = true},
};

const TombClips tomb_water_clips = {CLIPS, TERN_COUNT(CLIPS)};
