// A guide that steers Lara through the temple by watching her, and writes down its keys as an input script.
#include "suites.h"
#include "tomb/lara/lara.h"
#include "tomb/support/play.h"

#include <stdlib.h>

enum {
    FORWARD = TOMB_KEY_FORWARD,
    BACK = TOMB_KEY_BACK,
    LEFT = TOMB_KEY_LEFT,
    RIGHT = TOMB_KEY_RIGHT,
    JUMP = TOMB_KEY_JUMP,
    ACTION = TOMB_KEY_ACTION,
    WALK = TOMB_KEY_WALK,
    NORTH = 0,
    EAST = 16384,
    SOUTH = -32768,
    WEST = -16384,
    PATIENCE = 900, // Ticks for any one move.
    SLACK = 8,      // Idle ticks after a move, so that the script survives an animation that grows a little.
};

typedef struct Guide {
    TombPlay play;
    TernText *script;
    uint32_t keys;
    int tick, move_began;
    const char *doing;
} Guide;

static void note(Guide *guide, const char *doing)
{
    guide->doing = doing;
    tern_text_append(guide->script, "# %s\n", doing);
}

static void list_keys(TernText *script, const char *verb, uint32_t keys)
{
    int count = 0;
    for (int bit = 0; bit < 16; bit++) {
        if (keys >> bit & 1) {
            tern_text_append(script, count++ ? ", " : ", %s: [", verb);
            tern_text_append(script, "%s", tomb_key_action(bit));
        }
    }
    tern_text_append(script, "%s", count ? "]" : "");
}

static const TombItem *lara(const Guide *guide)
{
    return guide->play.tomb.lara;
}

static void press(Guide *guide, uint32_t keys)
{
    guide->tick++;
    if (keys != guide->keys) {
        tern_text_append(guide->script, "- {tick: %d", guide->tick);
        list_keys(guide->script, "release", guide->keys & ~keys);
        list_keys(guide->script, "hold", keys & ~guide->keys);
        tern_text_append(guide->script, "}\n");
        guide->keys = keys;
    }
    tomb_play_ticks(&guide->play, keys, 1);
    const TombItem *her = lara(guide);
    if (guide->tick - guide->move_began > PATIENCE || her->health.value < 1000) {
        fail_msg("\"%s\" went wrong on tick %d, at %.2f, %.2f and height %.2f, in state %d with health %d",
                 guide->doing, guide->tick, her->position.x.value / 1024.0 - 0.5, her->position.z.value / 1024.0 - 0.5,
                 her->position.y.value / -256.0, her->state, her->health.value);
    }
}

static void hold(Guide *guide, uint32_t keys, int ticks)
{
    for (guide->move_began = guide->tick; ticks > 0; ticks--) {
        press(guide, keys);
    }
}

static void until(Guide *guide, uint32_t keys, TombLaraState state)
{
    hold(guide, keys, 1);
    while (lara(guide)->state != (int32_t)state) {
        press(guide, keys);
    }
}

static void rest(Guide *guide)
{
    until(guide, 0, TOMB_STATE_STAND);
    while (lara(guide)->speed.value || tomb_lara_animation(&guide->play.tomb) != TOMB_ANIM_STAND) {
        if (guide->tick - guide->move_began > 40 && !lara(guide)->speed.value) {
            break;
        }
        press(guide, 0);
    }
    hold(guide, 0, SLACK);
}

static int32_t off_by(const Guide *guide, int32_t yaw)
{
    return tomb_wrap((TombAngle){yaw - lara(guide)->rotation.y.value}).value;
}

static uint32_t toward(const Guide *guide, int32_t yaw, int32_t tolerance)
{
    const int32_t off = off_by(guide, yaw);
    return abs(off) <= tolerance ? 0 : off > 0 ? RIGHT : LEFT;
}

static void face(Guide *guide, int32_t yaw)
{
    for (guide->move_began = guide->tick; toward(guide, yaw, 250);) {
        press(guide, toward(guide, yaw, 250) | (abs(off_by(guide, yaw)) < 4000 ? WALK : 0));
    }
    rest(guide);
}

// Places are in sectors, from a square's middle.
static TernVec2 way_to(const Guide *guide, float x, float z)
{
    return tern_vec2((x + 0.5f) * 1024 - (float)lara(guide)->position.x.value,
                     (z + 0.5f) * 1024 - (float)lara(guide)->position.z.value);
}

static int32_t bearing(TernVec2 way)
{
    return tomb_bearing((TombLength){(int32_t)way.x}, (TombLength){(int32_t)way.y}).value;
}

static void steer(Guide *guide, uint32_t keys, float x, float z, float within)
{
    for (guide->move_began = guide->tick; tern_vec2_length(way_to(guide, x, z)) > within;) {
        press(guide, keys | toward(guide, bearing(way_to(guide, x, z)), 700));
    }
}

// She arrives still running.
static void run(Guide *guide, float x, float z)
{
    if (lara(guide)->state == TOMB_STATE_STAND) {
        face(guide, bearing(way_to(guide, x, z)));
    }
    steer(guide, FORWARD, x, z, 400);
}

static void go(Guide *guide, float x, float z)
{
    if (lara(guide)->state == TOMB_STATE_STAND) {
        face(guide, bearing(way_to(guide, x, z)));
    }
    steer(guide, FORWARD, x, z, 750);
    steer(guide, FORWARD | WALK, x, z, 150);
    rest(guide);
}

// Leans on it for a while, which lines her up whatever came before.
static void to_wall(Guide *guide, int32_t yaw, int sectors)
{
    face(guide, yaw);
    hold(guide, FORWARD, 22 * sectors + 25);
    rest(guide);
}

static void climb(Guide *guide)
{
    until(guide, FORWARD | ACTION, TOMB_STATE_CLIMB);
    rest(guide);
}

static void throw_switch(Guide *guide, int32_t yaw)
{
    to_wall(guide, yaw, 1);
    until(guide, ACTION, TOMB_STATE_SWITCH_DOWN);
    rest(guide);
}

static void move_block(Guide *guide, uint32_t key, TombLaraState state)
{
    until(guide, ACTION, TOMB_STATE_HOLD_BLOCK);
    until(guide, ACTION | key, state);
    rest(guide);
}

static void swim(Guide *guide, float x, float z, float height)
{
    for (guide->move_began = guide->tick;
         tern_vec2_length(way_to(guide, x, z)) > 350 && guide->play.tomb.her->medium == TOMB_UNDER_WATER;) {
        const TernVec2 way = way_to(guide, x, z);
        const float rise = (float)lara(guide)->position.y.value + 256 * height;
        const int32_t pitch =
            bearing(tern_vec2(rise, tern_min(tern_vec2_length(way), 1000))) - lara(guide)->rotation.x.value;
        press(guide, JUMP | toward(guide, bearing(way), 800) | (abs(pitch) < 1200 ? 0 : pitch > 0 ? BACK : FORWARD));
    }
}

static void swim_out_north(Guide *guide)
{
    until(guide, JUMP | BACK, TOMB_STATE_SURFACE_TREAD);
    while (toward(guide, NORTH, 400)) {
        press(guide, toward(guide, NORTH, 400));
    }
    until(guide, FORWARD | ACTION, TOMB_STATE_CLIMB_OUT);
    rest(guide);
}

static void cross_hall(Guide *guide)
{
    note(guide, "Through the portico, and up the west side of the hall");
    run(guide, 13, 12);
    run(guide, 12, 12.2f);
    go(guide, 9, 12);
    to_wall(guide, NORTH, 1);
    for (int i = 0; i < 3; i++) {
        climb(guide);
    }
    note(guide, "Over the gap");
    steer(guide, FORWARD, 9, 17, 1250);
    until(guide, FORWARD | JUMP, TOMB_STATE_JUMP_FORWARD);
    until(guide, FORWARD, TOMB_STATE_RUN);
    hold(guide, FORWARD, 80);
    rest(guide);
    note(guide, "Along the crack to the balcony");
    until(guide, FORWARD | ACTION, TOMB_STATE_HANG);
    while (way_to(guide, 10.8f, 0).x > 0) {
        press(guide, ACTION | RIGHT);
    }
    until(guide, ACTION, TOMB_STATE_HANG);
    climb(guide);
    note(guide, "The switch, and down the slide");
    go(guide, 13, 22);
    throw_switch(guide, NORTH);
    go(guide, 17, 22);
    face(guide, SOUTH);
    until(guide, FORWARD, TOMB_STATE_SLIDE);
    rest(guide);
    go(guide, 17, 14);
}

static void solve_workshop(Guide *guide)
{
    note(guide, "Into the pool, and through the passage");
    run(guide, 21.5f, 14);
    until(guide, FORWARD, TOMB_STATE_DIVE);
    swim(guide, 25, 17, -6);
    swim(guide, 25, 20, -6);
    swim(guide, 25, 24, -6);
    swim_out_north(guide);
    note(guide, "The block out of its niche, and onto the emblem");
    go(guide, 23, 29.5f);
    to_wall(guide, NORTH, 1);
    move_block(guide, BACK, TOMB_STATE_PULL);
    go(guide, 22, 28.9f);
    go(guide, 22, 30);
    to_wall(guide, EAST, 1);
    move_block(guide, FORWARD, TOMB_STATE_PUSH);
    move_block(guide, FORWARD, TOMB_STATE_PUSH);
    note(guide, "Up to the secret");
    climb(guide);
    go(guide, 25.05f, 30);
    to_wall(guide, NORTH, 1);
    climb(guide);
    go(guide, 25, 32.9f);
    until(guide, ACTION, TOMB_STATE_PICK_UP);
    rest(guide);
    go(guide, 25, 31);
    until(guide, FORWARD, TOMB_STATE_JUMP_FORWARD);
    rest(guide);
}

static void leave(Guide *guide)
{
    note(guide, "Over the bridge and the slabs");
    go(guide, 23, 27);
    run(guide, 17, 27);
    run(guide, 7, 27);
    note(guide, "Flood the basin, and swim it");
    go(guide, 4, 26.9f);
    throw_switch(guide, SOUTH);
    face(guide, NORTH);
    until(guide, FORWARD, TOMB_STATE_DIVE);
    swim_out_north(guide);
    note(guide, "The trapdoor, and down to the sea");
    go(guide, 3, 33.2f);
    go(guide, 2, 35.6f);
    throw_switch(guide, NORTH);
    go(guide, 2.8f, 34);
    face(guide, EAST);
    until(guide, FORWARD, TOMB_STATE_JUMP_FORWARD);
    rest(guide);
    face(guide, NORTH);
    while (!guide->play.tomb.state->finished) {
        press(guide, FORWARD);
    }
}

void follow_route(TernText *script)
{
    Guide guide = {.play = tomb_play(&(TombGameDesc){0}), .script = script, .tick = 1};
    tern_text_append(
        script, "# Finishes the game's own level with its secret. `test_tomb_level --record FILE` writes it anew.\n"
                "- {version: 1}\n");
    cross_hall(&guide);
    solve_workshop(&guide);
    leave(&guide);
    tern_text_append(script, "- {tick: %d, quit: true}\n", guide.tick + 300);
    assert_int_equal(guide.play.tomb.state->secrets, 1);
    assert_true(guide.play.tomb.state->flipped);
    tomb_play_end(&guide.play);
}
