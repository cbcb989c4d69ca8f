// Being struck, and the deaths on land.
#include "clip.h"

static const TombStance struck_front = {.hips = {0, 372, -40},
                                        .body = {-4, 0, 0},
                                        .chest = {-16, 0, 0},
                                        .head = {-14, 0, 0},
                                        .legs = FEET_AT_REST,
                                        .arms = BOTH(ARM(34, 30, 65))};
static const TombStance struck_back = {.hips = {0, 366, 36},
                                       .body = {10, 0, 0},
                                       .chest = {18, 0, 0},
                                       .head = {-24, 0, 0},
                                       .legs = BOTH(FOOT(46, 0, 0, -14)),
                                       .arms = BOTH(ARM(-24, 34, 35))};
static const TombStance struck_right = {.hips = {-36, 372, 0},
                                        .body = {4, 0, -5},
                                        .chest = {4, 14, -16},
                                        .head = {6, 20, -8},
                                        .legs = FEET_AT_REST,
                                        .arms = {ARM(0, 48, 25), ARM(44, 14, 105)}};

static const TombStance reel = {.hips = {8, 360, -10},
                                .body = {6, 10, 0},
                                .chest = {16, 8, 6},
                                .head = {22, 0, 10},
                                .legs = {LEG(28, 4, 42, 20), LEG(22, 6, 38, 20)},
                                .arms = {ARM(30, -8, 115), ARM(10, 20, 25)}};
static const TombStance kneel = {.hips = {0, 210, 30},
                                 .body = {8, 6, 0},
                                 .chest = {12, 0, 4},
                                 .head = {28, 0, 6},
                                 .legs = BOTH(LEG(22, 6, 108, -50)),
                                 .arms = {ARM(26, -4, 100), ARM(14, 12, 12)}};
static const TombStance pitch_over = {.hips = {0, 180, 110},
                                      .body = {58, 4, 0},
                                      .chest = {8, 0, 0},
                                      .head = {-6, 20, 0},
                                      .legs = BOTH(LEG(28, 6, 64, -50)),
                                      .arms = {ARM(70, 40, 60), ARM(50, 30, 30)}};
static const TombStance prone = {.hips = {0, 50, 150},
                                 .body = {90, 0, 0},
                                 .chest = {-2, 0, 4},
                                 .head = {-16, 60, 0},
                                 .legs = {LEG(4, 6, 6, -70), LEG(5, 18, 14, -65)},
                                 .arms = {ARM(6, 140, 12), ARM(8, 26, 6)}};
static const TombStance sprawl = {.hips = {0, 50, 0},
                                  .body = {90, 0, 0},
                                  .chest = {-2, 0, -6},
                                  .head = {-16, -60, 0},
                                  .legs = {LEG(5, 26, 16, -65), LEG(4, 12, 6, -70)},
                                  .arms = {ARM(6, 70, 10), ARM(6, 125, 12)}};
static const TombStance supine = {.hips = {0, 50, -120},
                                  .body = {-90, 0, 0},
                                  .chest = {4, 0, 0},
                                  .head = {14, 35, 0},
                                  .legs = {LEG(-2, 10, 2, -30), LEG(24, 14, 52, -40)},
                                  .arms = {ARM(-8, 55, 6), ARM(-8, 100, 8)}};
static const TombStance thrown = {.hips = {0, 200, -80},
                                  .body = {-48, 0, 0},
                                  .chest = {14, 0, 0},
                                  .head = {20, 0, 0},
                                  .legs = {LEG(22, 8, 50, -10), LEG(40, 8, 45, -10)},
                                  .arms = BOTH(ARM(70, 50, 25))};
static const TombStance cower = {.hips = {0, 300, -20},
                                 .body = {10, 0, 0},
                                 .chest = {6, -14, 0},
                                 .head = {10, -30, 0},
                                 .legs = BOTH(LEG(52, 8, 82, 38)),
                                 .arms = BOTH(ARM(115, 20, 105))};
static const TombStance slump = {.hips = {0, 120, -20},
                                 .body = {30, 0, 6},
                                 .chest = {36, 0, 8},
                                 .head = {34, 0, 10},
                                 .legs = BOTH(LEG(100, 14, 155, -60)),
                                 .arms = {ARM(48, 22, 20), ARM(40, 26, 24)}};
static const TombStance stare = {
    .hips = {0, 390, 0}, .chest = {4, 0, 0}, .head = {28, 0, 0}, .legs = FEET_AT_REST, .arms = BOTH(ARM(26, 12, 78))};
static const TombStance statue = {.hips = {0, 384, 0},
                                  .body = {-4, 8, 0},
                                  .chest = {-12, 8, 4},
                                  .head = {-26, 10, 0},
                                  .legs = FEET_AT_REST,
                                  .arms = {ARM(20, 30, 85), ARM(150, 20, 25)}};

#define STRUCK(stance) .rate = 3, .next = TOMB_ANIM_STAND, .ready = 30, KEYS(STANDING, KEY(6, stance), KEY(12, stance))
// She stays on the last frame.
#define DEATH(number, name, state, last) \
    CLIP(number, name, state, (last) + 1), .next = (number), .next_frame = (last), .grounded = true

static const TombClip CLIPS[] = {
    {CLIP(TOMB_CLIP_STRUCK, "struck in front", STAND, 36), STRUCK(struck_front)},
    {CLIP(TOMB_CLIP_STRUCK + 1, "struck behind", STAND, 36), STRUCK(struck_back)},
    {CLIP(TOMB_CLIP_STRUCK + 2, "struck on the right", STAND, 36), STRUCK(struck_right)},
    {CLIP(TOMB_CLIP_STRUCK + 3, "struck on the left", STAND, 36), STRUCK(struck_right), .mirrored = true},

    {DEATH(TOMB_CLIP_DEATH, "collapse", DEAD, 48), .rate = 3, COMMANDS(SOUND(2, HURT), SOUND(44, THUD)),
     KEYS(STANDING, KEY(9, reel), KEY(21, kneel), KEY(30, kneel, .lean = 8), KEY(39, pitch_over), KEY(45, prone),
          KEY(48, prone))},
    {DEATH(TOMB_CLIP_RUNNING_DEATH, "stumble and fall", DEAD, 20), .speed = 40, .acceleration = -2,
     COMMANDS(SOUND(1, HURT), SOUND(14, THUD)),
     KEYS(KEY(0, tomb_stance_run_carry), KEY(8, pitch_over), KEY(14, prone), KEY(20, prone))},
    {DEATH(TOMB_CLIP_FALL_DEATH, "fall to her death", DEAD, 14), COMMANDS(SOUND(1, THUD)),
     KEYS(KEY(0, cower), KEY(4, pitch_over, .ahead = -110), KEY(8, sprawl), KEY(10, sprawl, .lean = -5),
          KEY(14, sprawl))},
    {DEATH(TOMB_CLIP_THROWN_DEATH, "fall on her back", DEAD, 14), COMMANDS(SOUND(4, THUD)),
     KEYS(KEY(0, cower), KEY(4, thrown), KEY(10, supine), KEY(14, supine))},
    {DEATH(TOMB_CLIP_DIVE_DEATH, "dive to her death", DEAD, 16), COMMANDS(SOUND(1, THUD)),
     KEYS(KEY(0, sprawl, .lean = 75), KEY(6, tomb_stance_tuck, .lean = 185), KEY(12, supine, .lean = 360, .ahead = 260),
          KEY(16, supine, .lean = 360, .ahead = 260))},
    {DEATH(TOMB_CLIP_SPIKED, "impaled", DEAD, 30), .rate = 3, COMMANDS(SOUND(1, HURT)),
     KEYS(KEY(0, cower), KEY(6, kneel, .lean = -25), KEY(30, slump))},
    {DEATH(TOMB_CLIP_CRUSHED, "crushed", SPECIAL_DEATH, 24), COMMANDS(SOUND(2, HURT), SOUND(18, THUD)),
     KEYS(STANDING, KEY(6, cower), MIRROR(12, thrown), MIRROR(18, supine), MIRROR(24, supine))},
    {DEATH(TOMB_CLIP_TURN_TO_GOLD, "turn to gold", TURN_TO_GOLD, 80), .rate = 5,
     KEYS(STANDING, KEY(15, stare), KEY(35, stare), KEY(80, statue))},
};

const TombClips tomb_harm_clips = {CLIPS, TERN_COUNT(CLIPS)};
