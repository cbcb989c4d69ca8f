// One level of a retail level's size with every type in it, played with random keys and all four guns.
#include "arena.h"

#include "tomb/arms/models.h"
#include "tomb/camera/camera.h"

#include <tern/save.h>

#include <stdlib.h>

enum {
    HALLS = 3, // In a row along x, over one pool.
    SIDE = 26,
    POOL = HALLS,
    ITEMS = 256,
    TRIGGERS = 400,
    STAY = 90, // Ticks, after which she is put beside another item.
};

static int below(TernRandom *random, int count)
{
    return (int)tern_random_below(random, (uint32_t)count);
}

// A box that goes from any of four states to any other. A boulder moves in state 1, and state 3 finishes it.
static void add_stand_in(TombBuilder *builder, int type, int mesh)
{
    TombDispatchDesc ways[4];
    for (int goal = 0; goal < 4; goal++) {
        ways[goal] = (TombDispatchDesc){goal, 0, 40, goal, 0};
    }
    tomb_build_model(builder, type, &(TombJointDesc){.mesh = mesh}, 1);
    for (int state = 0; state < 4; state++) {
        tomb_build_animation(builder,
                             &(TombAnimationDesc){.state = state,
                                                  .frames = 40,
                                                  .rate = 40,
                                                  .speed = (state == 1 && type == TOMB_TYPE_BOULDER) * (80 << 16),
                                                  .next_animation = state,
                                                  .dispatches = ways,
                                                  .dispatch_count = 4,
                                                  .commands = &(TombCommandDesc){.code = TOMB_CODE_FINISH},
                                                  .command_count = state == 3});
    }
}

// Nearly each sector is a box of its own. A flip drains the pool and moves the pillars.
static void add_rooms(TombBuilder *builder, TernRandom *random)
{
    for (int hall = 0; hall < HALLS; hall++) {
        tomb_build_room(builder, &(TombRoomDesc){.x = 1 + hall * SIDE, .z = 1, .width = SIDE, .depth = SIDE});
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = i / SIDE, z = i % SIDE;
            TombSquare *square = tomb_build_square(builder, hall, 1 + hall * SIDE + x, 1 + z);
            square->floor = hall == 0 && x < 8 && z < 8 ? 0 : 1 + (x + z) % 2;
            square->blockable = below(random, 40) == 0;
        }
    }
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 8, .depth = 8, .floor = -8, .water = true});
    tomb_build_alternate(builder, POOL, false);
    const int flipped = tomb_build_alternate(builder, 1, false);
    for (int i = 0; i < 40; i++) {
        const int room = i % 2 ? flipped : 1, x = SIDE + 2 + below(random, SIDE - 2);
        tomb_build_square(builder, room, x, 2 + below(random, SIDE - 2))->floor = 3 + below(random, 6);
    }
}

static void add_triggers(TombBuilder *builder, TernRandom *random)
{
    for (int i = 0; i < TRIGGERS; i++) {
        TombTriggerDesc trigger = {.x = 1 + below(random, HALLS * SIDE)};
        trigger.z = 1 + below(random, SIDE);
        trigger.when = (TombWhen)(i % 2 ? 0 : below(random, TOMB_WHEN_DUMMY + 1));
        trigger.entity = 1 + below(random, ITEMS - 1);
        trigger.timer = i % 3 ? 0 : below(random, 5);
        trigger.once = i % 7 == 0;
        for (int k = 0; k < 6; k++) {
            trigger.actions[k] = (TombActionDesc){TOMB_DO_ENTITY, 1 + below(random, ITEMS - 1)};
        }
        trigger.actions[6] = (TombActionDesc){i % 5 ? TOMB_DO_LOOK_AT : TOMB_DO_FLIP, below(random, 10)};
        tomb_build_trigger(builder, (trigger.x - 1) / SIDE, &trigger);
    }
}

static TombBuilder *everything(uint64_t seed)
{
    TernRandom random = {.key = seed};
    TombBuilder *builder = with_rigs();
    tomb_add_guns(builder);
    TombShape shape = {0};
    tomb_shape_box(&shape, tern_vec3(-200, -600, -200), tern_vec3(200, 0, 200), (TombPaint){.color = 0x808080});
    const int mesh = tomb_build_mesh(builder, &shape);
    for (int type = TOMB_TYPE_COLLAPSING_FLOOR; type < TOMB_TYPE_SCENERY; type++) {
        add_stand_in(builder, type, mesh);
    }
    add_rooms(builder, &random);
    put(builder, 0, 0, 12, 12, 0);
    // Each type once, and then the creatures and the traps again.
    for (int i = 1; i < ITEMS; i++) {
        const int type = i <= TOMB_TYPE_SCENERY ? i : 6 + i % 49;
        const bool swims = type == 11 || type == 17 || type == TOMB_TYPE_WATER_SWITCH;
        const int x = swims ? 1 + below(&random, 8) : 9 + below(&random, HALLS * SIDE - 8);
        const int z = 1 + below(&random, swims ? 8 : SIDE), room = swims ? POOL : (x - 1) / SIDE;
        TombVec32 at = tomb_floor_point(builder, room, x, z);
        at.y -= swims || type == 9 || type == TOMB_TYPE_SWORD || type == TOMB_TYPE_FALLING_CEILING ? 1500 : 0;
        const int yaw = (below(&random, 4) - 2) * 16384;
        tomb_build_entity(builder, type, room, at, yaw, i % 3 == 0 ? HIDDEN : i % 3 == 1 ? AWAKE : 0);
    }
    add_triggers(builder, &random);
    return builder;
}

static void put_her_beside_an_item(TernRandom *random)
{
    for (;;) {
        const TombPlacement *placed = &tomb->data->placements.items[1 + below(random, ITEMS - 1)];
        const TombAngle yaw = {below(random, 4) * 16384};
        TombLength3 at = tomb_point_along(tomb_point_of(placed->position), yaw, (TombLength){-below(random, 900)});
        const TombHeights heights = tomb_heights(tomb, placed->room, at);
        if (heights.floor.value - heights.ceiling.value >= 1024) {
            at.y = heights.floor;
            tomb_play_place(&arena.play, heights.room, at, yaw);
            tomb->state->burning = false;
            return;
        }
    }
}

// What it does depends on the time alone.
static void play_tick(uint64_t seed, int time)
{
    static const uint32_t moves[] = {0,
                                     TOMB_KEY_FORWARD,
                                     TOMB_KEY_FORWARD | TOMB_KEY_LEFT,
                                     TOMB_KEY_FORWARD | TOMB_KEY_JUMP,
                                     TOMB_KEY_BACK,
                                     TOMB_KEY_RIGHT,
                                     TOMB_KEY_ROLL,
                                     TOMB_KEY_LOOK | TOMB_KEY_LEFT};
    TernRandom stay = {.key = tern_hash_combine(seed, (uint64_t)(time / STAY))};
    TernRandom move = {.key = tern_hash_combine(seed + 1, (uint64_t)(time / 12))};
    const bool armed = below(&stay, 3) != 0;
    if (time % STAY == 0) {
        const TombGun gun = (TombGun)below(&stay, TOMB_GUN_COUNT);
        tomb_inventory_add(tomb_edit_inventory(tomb), TOMB_TYPE_GUN + (int)gun);
        tomb_edit_inventory(tomb)->chosen = gun;
        put_her_beside_an_item(&stay);
    }
    if (tomb->lara->health.value > 0) {
        tomb->lara->health = TOMB_LARA_HEALTH;
    }
    // Her own guns would take too long to kill them all.
    const int victim = 1 + time * 37 % (ITEMS - 1);
    if (time % 7 == 0 && item(victim)->status == TOMB_RUNNING && item(victim)->health.value > 0) {
        shoot(victim, 100);
    }
    const uint32_t keys = moves[below(&move, TERN_COUNT(moves))];
    tomb_play_ticks(&arena.play,
                    keys | (below(&move, 4) ? TOMB_KEY_ACTION : 0) | (armed && time % STAY == 1 ? TOMB_KEY_DRAW : 0),
                    1);
}

static void expect_all_inside(int time)
{
    for (int i = 0; i < tomb_item_count(tomb); i++) {
        const TombItem *one = tomb_item(tomb, i);
        const int x = one->position.x.value >> 10, y = one->position.y.value, z = one->position.z.value >> 10;
        const bool roams = one == tomb->lara || i >= ITEMS || tomb_species_of(one->type);
        if (roams && !one->gone && (x < 1 || x > HALLS * SIDE || z < 1 || z > SIDE || y < -4096 || y > 2048)) {
            fail_msg("in tick %d, item %d of type %d is in the sector %d, %d at y %d", time, i, one->type, x, z, y);
        }
    }
}

// TERN_TEST_SEED chooses another level and other keys.
static uint64_t chosen_seed(void)
{
    const char *text = getenv("TERN_TEST_SEED");
    return text ? strtoull(text, NULL, 10) : 1;
}

TEST(every_type_at_once_plays_the_same_with_threads_checks_and_loads)
{
    enum {
        TICKS = 6000,
        CHECKED_TICKS = 1500,
    };
    static uint64_t hashes[TICKS];
    const uint64_t seed = chosen_seed();
    begin(everything(seed));
    assert_true(tomb->data->boxes.count >= 2000);
    int flips = 0, aimed = 0;
    for (int time = 0; time < TICKS; time++) {
        const bool flipped = tomb->state->flipped;
        play_tick(seed, time);
        expect_all_inside(time);
        flips += flipped != tomb->state->flipped;
        aimed += tomb->her->arms.target != TOMB_NONE && tomb->her->arms.right.flash.value > 0;
        hashes[time] = tern_world_hash(arena.play.world);
    }
    print_message("%d kills, %d ticks of aimed fire, %d flips\n", tomb->state->kills, aimed, flips);
    assert_true(tomb->state->kills >= 5 && aimed > 0 && flips >= 2);

    begin_on(everything(seed), (TernAppDesc){.threads = 2, .check = true});
    for (int time = 0; time < CHECKED_TICKS; time++) {
        if (time % 250 == 125) {
            size_t size;
            char *text = tern_save_text(arena.play.app, &size);
            play_tick(seed, time + STAY);
            check(text && tern_load_text(arena.play.app, "save", text, size));
            tern_free(text);
            tomb_play_reopen(&arena.play);
        }
        play_tick(seed, time);
        assert_int_equal(tern_world_hash(arena.play.world), hashes[time]);
    }
}

static void scramble_all(TernRandom *random)
{
    for (int i = 0; i < tomb_item_count(tomb); i++) {
        const int type = item(i)->type;
        scramble(TERN_TYPE(TombItem), (char *)item(i), random);
        item(i)->type = type;
    }
    TombState *state = tomb->state;
    for (size_t i = 0; i < tern_list_count(&state->patches); i++) {
        scramble(TERN_TYPE(TombPatch), (char *)&tern_list_items(tomb->world, &state->patches)[i], random);
    }
    for (size_t i = 0; i < tern_list_count(&state->embers); i++) {
        scramble(TERN_TYPE(TombEmber), (char *)&tern_list_items(tomb->world, &state->embers)[i], random);
    }
    for (size_t i = 0; i < tern_list_count(&state->slots); i++) {
        scramble(TERN_TYPE(TombSlot), (char *)&tern_list_items(tomb->world, &state->slots)[i], random);
    }
    scramble(TERN_TYPE(TombLara), (char *)tomb->her, random);
    scramble(TERN_TYPE(TombCamera), (char *)tomb->camera, random);
    scramble(TERN_TYPE(TombInventory), (char *)tomb_edit_inventory(tomb), random);
}

static int damaged_ticks;

// The sanitizers are the judges of the damaged ticks. Going back from them must leave no trace.
TEST(any_numbers_in_a_save_of_every_type_do_no_lasting_harm)
{
    const uint64_t seed = chosen_seed();
    TernRandom random = {.key = seed};
    begin(everything(seed));
    TernSnapshot *snapshot = tern_snapshot_create();
    for (int time = 0; time < damaged_ticks; time++) {
        if (time % 5 != 2) {
            play_tick(seed, time);
            continue;
        }
        tern_snapshot_take(snapshot, arena.play.world);
        play_tick(seed, time);
        const uint64_t hash = tern_world_hash(arena.play.world);
        scramble_all(&random);
        tomb_play_ticks(&arena.play, TOMB_KEY_ACTION, 3);
        check(tern_app_restore(arena.play.app, snapshot));
        tomb_play_reopen(&arena.play);
        play_tick(seed, time);
        assert_int_equal(tern_world_hash(arena.play.world), hash);
    }
    tern_snapshot_destroy(snapshot);
}

int test_everything(bool longer)
{
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    damaged_ticks = longer ? 1500 : 100;
    const struct CMUnitTest quick[] = {cmocka_unit_test(any_numbers_in_a_save_of_every_type_do_no_lasting_harm)};
    const struct CMUnitTest slow[] = {
        cmocka_unit_test(every_type_at_once_plays_the_same_with_threads_checks_and_loads)};
    return cmocka_run_group_tests(quick, NULL, NULL) + (longer ? cmocka_run_group_tests(slow, NULL, NULL) : 0);
}
