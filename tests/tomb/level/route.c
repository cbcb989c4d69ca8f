// The guide's moves, and its ways through both levels.
#include "guide.h"
#include "tomb/arms/arms.h"
#include "tomb/flow/flow.h"
#include "tomb/lara/lara.h"
#include "tomb/support/keys.h"
#include "tomb/things/kind.h"
#include "tomb/world/animation.h"

#include <tern/input/actions.h>

#include <stdlib.h>

enum {
    NORTH = 0,
    EAST = 16384,
    SOUTH = -32768,
    WEST = -16384,
    PATIENCE = 900, // Ticks for any one move.
    SLACK = 8,      // Idle ticks after a move, so that the script survives an animation that grows a little.
};

typedef struct Guide {
    TombPlay *play;
    TernText *script;
    uint32_t keys;
    int tick, move_began;
    int32_t health; // Below which the move has failed.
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
    return guide->play->tomb.lara;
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
    tomb_play_hold(guide->play, keys);
    assert_true(tern_app_step(guide->play->app));
    assert_non_null(tomb_read(guide->play->world, &guide->play->tomb)); // A finished level cannot be opened.
    const TombItem *her = lara(guide);
    if (guide->tick - guide->move_began > PATIENCE || her->health.value < guide->health) {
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
    while (lara(guide)->speed.value || tomb_lara_animation(&guide->play->tomb) != TOMB_ANIM_STAND) {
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

// A turn may carry on after its key is let go, so she looks again once she is at rest.
static void face(Guide *guide, int32_t yaw)
{
    for (int tries = 0; tries == 0 || (tries < 4 && toward(guide, yaw, 600)); tries++) {
        for (guide->move_began = guide->tick; toward(guide, yaw, 250);) {
            press(guide, toward(guide, yaw, 250) | (abs(off_by(guide, yaw)) < 4000 ? WALK : 0));
        }
        rest(guide);
    }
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
         tern_vec2_length(way_to(guide, x, z)) > 350 && guide->play->tomb.her->medium == TOMB_UNDER_WATER;) {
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

static void use(Guide *guide, int type)
{
    for (int held = 1; held >= 0; held--) {
        tern_post(guide->play->app,
                  (TernActionChange, .action = tern_hash_text(TOMB_USE_ACTION), .value = (float)(held * type)));
        tern_text_append(guide->script, held ? "- {tick: %d, hold: {use: %d}}\n" : "- {tick: %d, release: use}\n",
                         guide->tick + 1, type);
        hold(guide, 0, 2);
    }
}

static TernVec2 way_to_item(const Guide *guide, const TombItem *item)
{
    return way_to(guide, (float)item->position.x.value / 1024 - 0.5f, (float)item->position.z.value / 1024 - 0.5f);
}

static const TombItem *nearest_foe(const Guide *guide)
{
    const TombItem *nearest = NULL;
    for (int32_t i = 0; i < tomb_item_count(&guide->play->tomb); i++) {
        const TombItem *item = tomb_item(&guide->play->tomb, i);
        if (tomb_type_is_creature(item->type) && item->status == TOMB_RUNNING && item->health.value > 0 &&
            (!nearest || tern_vec2_length(way_to_item(guide, item)) < tern_vec2_length(way_to_item(guide, nearest)))) {
            nearest = item;
        }
    }
    return nearest;
}

// She stands her ground until nothing is after her. Without a target she holds her fire, which lets her find one.
static void fight(Guide *guide, TombGun gun)
{
    assert_non_null(nearest_foe(guide));
    guide->health = 1;
    use(guide, TOMB_TYPE_GUN + (int)gun);
    for (const TombItem *foe = nearest_foe(guide); foe; foe = nearest_foe(guide)) {
        const TombItem *target = tomb_item(&guide->play->tomb, guide->play->tomb.her->arms.target);
        const bool aimed = target && target->health.value > 0;
        press(guide, toward(guide, bearing(way_to_item(guide, aimed ? target : foe)), 3000) | (aimed ? ACTION : 0));
    }
    hold(guide, 0, 30);
    hold(guide, TOMB_KEY_DRAW, 1);
    while (guide->play->tomb.her->hands != TOMB_HANDS_FREE) {
        press(guide, 0);
    }
    if (lara(guide)->health.value <= 500) {
        use(guide, tomb_carries(&guide->play->tomb, TOMB_TYPE_SMALL_MEDIPACK) ? TOMB_TYPE_SMALL_MEDIPACK
                                                                              : TOMB_TYPE_LARGE_MEDIPACK);
    }
    rest(guide);
    guide->health = lara(guide)->health.value;
}

static void take(Guide *guide, float x, float z)
{
    go(guide, x, z);
    until(guide, ACTION, TOMB_STATE_PICK_UP);
    rest(guide);
}

// From the square before a trap to the one after it. She sets off at a frame of the trap's cycle.
static void dash(Guide *guide, int type, int frame, float x, float z)
{
    face(guide, bearing(way_to(guide, x, z)));
    const TernVec2 middle = tern_vec2_scale(way_to(guide, x, z), 0.5f);
    int32_t trap = TOMB_NONE;
    for (int32_t i = 0; i < tomb_item_count(&guide->play->tomb); i++) {
        const TombItem *item = tomb_item(&guide->play->tomb, i);
        trap = item->type == type && tern_vec2_distance(way_to_item(guide, item), middle) < 1500 ? i : trap;
    }
    assert_int_not_equal(trap, TOMB_NONE);
    while (tomb_frame_number(&guide->play->tomb, tomb_item(&guide->play->tomb, trap)) != frame) {
        press(guide, 0);
    }
    steer(guide, FORWARD, x, z, 520);
    rest(guide);
}

static void walk_out(Guide *guide)
{
    face(guide, NORTH);
    while (!guide->play->tomb.state->finished) {
        press(guide, FORWARD);
    }
}

static void cross_hall(Guide *guide)
{
    note(guide, "Through the portico, to a jackal");
    go(guide, 13, 12);
    fight(guide, TOMB_PISTOLS);
    note(guide, "Up the west side of the hall");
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
    take(guide, 15, 22);
    go(guide, 17, 22);
    face(guide, SOUTH);
    until(guide, FORWARD, TOMB_STATE_SLIDE);
    rest(guide);
    go(guide, 17, 14);
}

static void solve_workshop(Guide *guide)
{
    note(guide, "Into the pool, and through the passage");
    run(guide, 20.8f, 14);
    take(guide, 21, 17);
    go(guide, 21.2f, 14);
    face(guide, EAST);
    until(guide, FORWARD, TOMB_STATE_DIVE);
    swim(guide, 25, 17, -6);
    swim(guide, 25, 20, -6);
    swim(guide, 25, 24, -6);
    guide->health = 1;
    swim_out_north(guide);
    note(guide, "Bats");
    run(guide, 25, 28);
    fight(guide, TOMB_PISTOLS);
    use(guide, TOMB_TYPE_SMALL_MEDIPACK);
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
    take(guide, 25, 32.9f);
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
    walk_out(guide);
}

static void find_the_shotgun(Guide *guide)
{
    note(guide, "A wolf before the gate");
    go(guide, 29, 7);
    fight(guide, TOMB_PISTOLS);
    take(guide, 27, 9);
    note(guide, "Between the darts");
    run(guide, 29, 12);
    go(guide, 29, 18);
    for (int z = 20; z <= 24; z += 2) {
        dash(guide, TOMB_TYPE_DART_GUN, 0, 29, (float)z);
    }
    note(guide, "Bats in the hall");
    go(guide, 29, 26);
    fight(guide, TOMB_PISTOLS);
    note(guide, "The camp, its shotgun and its wolves");
    run(guide, 31, 29.5f);
    run(guide, 34, 30);
    take(guide, 40, 30);
    go(guide, 41, 30);
    until(guide, ACTION, TOMB_STATE_PICK_UP);
    guide->health = 1;
    until(guide, 0, TOMB_STATE_STAND);
    hold(guide, 0, 4);
    fight(guide, TOMB_SHOTGUN);
    note(guide, "Up to the secret");
    go(guide, 42, 32.2f);
    go(guide, 43, 33);
    to_wall(guide, EAST, 1);
    climb(guide);
    take(guide, 46, 33);
    take(guide, 46, 34);
    go(guide, 46, 33);
    go(guide, 44, 33);
    until(guide, FORWARD, TOMB_STATE_JUMP_FORWARD);
    rest(guide);
    go(guide, 41.4f, 30);
}

static void fetch_the_key(Guide *guide)
{
    note(guide, "Between the blades");
    run(guide, 33, 30);
    run(guide, 29, 28.6f);
    run(guide, 25, 30);
    go(guide, 21, 30);
    for (int x = 19; x >= 15; x -= 2) {
        dash(guide, TOMB_TYPE_BLADE, 12, (float)x, 30);
    }
    note(guide, "Bats at the falls, and the climb to the key");
    go(guide, 13.1f, 30);
    fight(guide, TOMB_PISTOLS);
    go(guide, 13, 27);
    go(guide, 12, 26);
    for (int i = 0; i < 4; i++) {
        to_wall(guide, WEST, 1);
        climb(guide);
    }
    take(guide, 8, 26);
    go(guide, 7, 26.6f);
    face(guide, NORTH);
    hold(guide, FORWARD | WALK, 80);
    rest(guide);
    until(guide, FORWARD | JUMP, TOMB_STATE_JUMP_FORWARD);
    rest(guide);
    to_wall(guide, NORTH, 1);
    climb(guide);
    go(guide, 7, 31);
    take(guide, 9, 31);
    note(guide, "Ahead of the boulder");
    go(guide, 11, 31);
    go(guide, 11, 34);
    face(guide, EAST);
    steer(guide, FORWARD, 21, 34, 1700);
    until(guide, FORWARD | JUMP, TOMB_STATE_JUMP_FORWARD);
    rest(guide);
    take(guide, 23, 34);
    face(guide, EAST);
    until(guide, FORWARD, TOMB_STATE_JUMP_FORWARD);
    rest(guide);
}

static void light_the_beacon(Guide *guide)
{
    note(guide, "The key");
    run(guide, 27.5f, 33.2f);
    go(guide, 30, 33.2f);
    to_wall(guide, NORTH, 1);
    use(guide, TOMB_TYPE_KEY);
    rest(guide);
    assert_int_equal(tomb_carries(&guide->play->tomb, TOMB_TYPE_KEY), 0);
    note(guide, "The jaws and the fires");
    go(guide, 29, 34);
    go(guide, 29, 37);
    dash(guide, TOMB_TYPE_SLAMMING_DOORS, 49, 29, 39);
    dash(guide, TOMB_TYPE_SLAMMING_DOORS, 49, 29, 41);
    run(guide, 29, 47);
    take(guide, 29, 49);
    note(guide, "The pack, and the beacon");
    go(guide, 29, 52);
    fight(guide, TOMB_MAGNUMS);
    go(guide, 29, 56);
    throw_switch(guide, NORTH);
    go(guide, 30, 56);
    go(guide, 30, 58.4f);
    go(guide, 29, 59.6f);
    walk_out(guide);
}

static Guide begin(TombPlay *play, TernText *script)
{
    return (Guide){.play = play, .script = script, .tick = (int)tern_resource(play->world, TernTime)->tick};
}

void tomb_guide_level(TombPlay *play, TernText *script)
{
    TernText unwanted = {0};
    assert_true(tern_app_step(play->app)); // A level is there from the tick after its phase begins.
    Guide guide = begin(play, script ? script : &unwanted);
    tomb_play_reopen(play);
    guide.health = lara(&guide)->health.value;
    if (tern_vec2_length(way_to(&guide, 13, 2)) < 1024) {
        cross_hall(&guide);
        solve_workshop(&guide);
        leave(&guide);
    } else {
        find_the_shotgun(&guide);
        fetch_the_key(&guide);
        light_the_beacon(&guide);
    }
    assert_int_equal(play->tomb.state->secrets, 1);
    for (int32_t i = 0; i < tomb_item_count(&play->tomb); i++) {
        assert_true(!tomb_type_is_creature(tomb_item(&play->tomb, i)->type) ||
                    tomb_item(&play->tomb, i)->health.value <= 0);
    }
    tern_text_append(guide.script, "- {tick: %d, release: forward}\n", guide.tick + 1);
    tomb_play_hold(play, 0);
    tern_array_free(&unwanted);
}

// Waits in a phase for a second, and then asks to leave it, if there is an action.
static void pass(TombPlay *play, TernText *script, TombPhase phase, const char *action)
{
    assert_int_equal(tern_resource(play->world, TombFlow)->phase, phase);
    for (int waited = 0; tern_resource(play->world, TombFlow)->phase == phase; waited++) {
        assert_in_range(waited, 0, PATIENCE);
        if (action && waited == TOMB_TICK_RATE) {
            tern_text_append(script, "- {tick: %d, tap: %s}\n", begin(play, script).tick + 1, action);
            tern_post(play->app, (TernActionChange, .action = tern_hash_text(action), .value = 1, .fleeting = true));
        }
        assert_true(tern_app_step(play->app));
    }
}

static void finish_level(TombPlay *play, TernText *script)
{
    tomb_guide_level(play, script);
    if (tern_resource(play->world, TombFlow)->phase == TOMB_IN_LEVEL) {
        pass(play, script, TOMB_IN_LEVEL, NULL);
    }
    pass(play, script, TOMB_AT_STATISTICS, "go_on");
}

void tomb_guide_game(TombPlay *play, TernText *script)
{
    TernText unwanted = {0};
    script = script ? script : &unwanted;
    pass(play, script, TOMB_AT_TITLE, "new_game");
    pass(play, script, TOMB_IN_FILM, "skip");
    finish_level(play, script);
    pass(play, script, TOMB_IN_CUTSCENE, NULL);
    finish_level(play, script);
    assert_int_equal(tern_resource(play->world, TombFlow)->phase, TOMB_AT_END);
    tern_array_free(&unwanted);
}
