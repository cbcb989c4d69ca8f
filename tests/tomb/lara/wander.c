// Random keys, from all over a level: she is never in a wall or outside the rooms, and never rises too fast.
#include "suites.h"

#include "tomb/temple/temple.h"
#include "tomb/world/animation.h"

enum {
    LIFE = 300, ///< The most ticks between fresh starts.
    LONGEST_FLIGHT = 150,
    FASTEST_LEAP = 118, ///< To a ledge of 1,920: isqrt(12 * 1120) + 3.
    STEP = 384,
};

static int tick_count;

static int below(uint32_t *seed, int count)
{
    *seed = *seed * 1664525U + 1013904223U;
    return (int)((*seed >> 8) % (uint32_t)count);
}

/// What a player might hold, with a turn now and then.
static uint32_t random_keys(uint32_t *seed)
{
    static const uint32_t moves[] = {FORWARD,
                                     FORWARD,
                                     FORWARD | ACTION,
                                     FORWARD | ACTION,
                                     FORWARD | JUMP,
                                     FORWARD | JUMP | ACTION,
                                     FORWARD | WALK,
                                     FORWARD | JUMP | WALK,
                                     JUMP,
                                     JUMP,
                                     JUMP | ACTION,
                                     ACTION,
                                     BACK,
                                     BACK | ACTION,
                                     BACK | WALK,
                                     BACK | JUMP,
                                     STEP_LEFT,
                                     STEP_RIGHT,
                                     ROLL,
                                     0};
    if (below(seed, 12) == 0) {
        return (uint32_t)below(seed, 2 * ROLL);
    }
    int turn = below(seed, 6);
    return moves[below(seed, TERN_COUNT(moves))] | (turn == 0 ? LEFT : turn == 1 ? RIGHT : 0);
}

static void start_anywhere(Tomb *tomb, uint32_t *seed)
{
    for (int attempt = 0; attempt < 10000; attempt++) {
        int slot = below(seed, (int)tomb->data->rooms.count);
        const TombRoom *room = tomb_room(tomb, slot);
        TombLength3 at =
            tomb_point(room->x + lane(below(seed, room->columns_x)), 0, room->z + lane(below(seed, room->columns_z)));
        TombCell cell = tomb_cell(tomb, slot, at);
        at.y.value = cell.floor.value - 400;
        TombHeights heights = tomb_heights(tomb, slot, at);
        bool wet = tomb_is_water(tomb, slot);
        if (cell.doorway == TOMB_NONE && cell.below == TOMB_NONE && heights.room == slot &&
            heights.floor.value - heights.ceiling.value >= 800) {
            at.y.value = heights.floor.value - (wet ? 400 : 0);
            tomb->lara->position = at;
            tomb->lara->room = slot;
            tomb->lara->rotation.y =
                tomb_wrap((TombAngle){below(seed, 2) ? below(seed, 4) * QUARTER : below(seed, 65536)});
            tomb_lara_start(tomb);
            return;
        }
    }
    fail_msg("found nowhere to start");
}

static int most_rise(const TombItem *before, const TombItem *after, TombMedium medium)
{
    if (before->state == TOMB_STATE_CLIMB || before->state == TOMB_STATE_HANDSTAND) {
        return 3 * CLICK + 128 / 2; // And then up the steepest slope that she can stand on.
    }
    if (after->state == TOMB_STATE_CLIMB_OUT) {
        return 2 * CLICK + 5;
    }
    if (medium != TOMB_ON_LAND) {
        return 400 + 200 / 4; // Onto a shelf, at full speed.
    }
    if (before->airborne && after->airborne) {
        return FASTEST_LEAP;
    }
    return before->state == TOMB_STATE_SLIDE || before->state == TOMB_STATE_SLIDE_BACK ? 2 * CLICK : STEP;
}

static const char *find_fault(const Tomb *tomb, const TombItem *before, TombMedium medium)
{
    const TombItem *lara = tomb->lara;
    const TombRoom *room = tomb_room(tomb, lara->room);
    bool upright = tomb->her->medium == TOMB_ON_LAND;
    TombLength3 body = lara->position;
    body.y.value -= upright ? STEP : 0;
    int column = (body.x.value - room->x) >> 10, row = (body.z.value - room->z) >> 10;
    if (column < 1 || column > room->columns_x - 2 || row < 1 || row > room->columns_z - 2) {
        return "outside her room";
    }
    TombHeights heights = tomb_heights(tomb, lara->room, body);
    if (heights.floor.value == TOMB_WALL_Y) {
        return "in a wall";
    }
    if (body.y.value > heights.floor.value || body.y.value < heights.ceiling.value - 3) {
        return body.y.value > heights.floor.value ? "in the floor" : "in the ceiling";
    }
    return before->position.y.value - lara->position.y.value > most_rise(before, lara, medium) ? "rising too fast"
                                                                                               : NULL;
}

static void wander(Run *run, uint32_t seed, int ticks)
{
    Tomb *tomb = &run->tomb;
    uint32_t keys = 0;
    int spell = 0, flight = 0, travelled = 0;
    for (int tick = 0; tick < ticks; tick++) {
        if (tick % TERN_MIN(LIFE, ticks / 16) == 0 || tomb->her->dead_for.value > 40) {
            start_anywhere(tomb, &seed);
            flight = 0;
        }
        if (spell-- <= 0) {
            keys = random_keys(&seed);
            spell = below(&seed, below(&seed, 4) ? 25 : 90);
        }
        tomb->state->finished = false;
        TombItem before = *tomb->lara;
        TombMedium medium = tomb->her->medium;
        hold(run, keys, 1);
        const TombItem *lara = tomb->lara;
        flight = lara->airborne ? flight + 1 : 0;
        const char *fault = flight > LONGEST_FLIGHT ? "stuck in the air" : find_fault(tomb, &before, medium);
        if (fault) {
            fail_msg("tick %d: %s, from state %d at %d %d %d to state %d at %d %d %d in room %d", tick, fault,
                     before.state, before.position.x.value, before.position.y.value, before.position.z.value,
                     lara->state, lara->position.x.value, lara->position.y.value, lara->position.z.value, lara->room);
        }
        travelled += abs(lara->position.x.value - before.position.x.value);
    }
    assert_in_range(travelled, ticks, INT32_MAX);
}

/// Frees the file.
static void wander_in_file(void *bytes, size_t size, uint32_t seed, int ticks)
{
    Run run = {0};
    begin_run(&run, tomb_play(&(TombGameDesc){.bytes = bytes, .size = size}));
    tern_free(bytes);
    wander(&run, seed, ticks);
    tomb_play_end(&run.play);
}

/// Rubble of every kind, over a room with a pool: far rougher than any level.
static void heap_rubble(TombBuilder *builder, uint32_t seed)
{
    enum {
        SIDE = 10
    };
    int room = tomb_build_room(builder, &(TombRoomDesc){.width = SIDE, .depth = SIDE, .ceiling = 16});
    int pool =
        tomb_build_room(builder, &(TombRoomDesc){.width = SIDE, .depth = 4, .floor = -10, .ceiling = 0, .water = true});
    TombShape shape = {0};
    tomb_shape_box(&shape, tern_vec3(-400, -700, -150), tern_vec3(300, 0, 150), (TombPaint){.color = 0x806040});
    int crate = tomb_build_static_type(builder, &shape, true);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, z = i / SIDE;
        TombSquare *square = tomb_build_square(builder, room, x, z);
        if (z < 4) {
            *tomb_build_square(builder, pool, x, z) =
                (TombSquare){.floor = -1 - below(&seed, 9), .tilt_x = below(&seed, 3) - 1};
        }
        if (z < 4 && below(&seed, 4)) {
            continue;
        }
        square->wall = below(&seed, 10) == 0;
        square->floor = 1 + below(&seed, below(&seed, 2) ? 2 : 10);
        square->ceiling = below(&seed, 4) ? 16 : square->floor + 1 + below(&seed, 6);
        if (z >= 4 && below(&seed, 3) == 0) {
            square->tilt_x = below(&seed, 11) - 5;
            square->tilt_z = below(&seed, 11) - 5;
            square->ceiling_tilt_x = below(&seed, 5) - 2;
        } else if (!square->wall && below(&seed, 8) == 0) {
            tomb_build_static(builder, room, crate, tomb_floor_point(builder, room, x, z), below(&seed, 4) * QUARTER);
        }
    }
    TombSquare *start = tomb_build_square(builder, room, 5, 5);
    *start = (TombSquare){.floor = 1, .ceiling = 16};
    tomb_build_entity(builder, 0, room, tomb_floor_point(builder, room, 5, 5), 0, 0);
}

static void wander_in_rubble(void **state, void (*tamper)(TombLevelData *), uint32_t seed, int ticks)
{
    Run run = {0};
    TombBuilder *builder = begin_level(state, &run);
    heap_rubble(builder, seed);
    TombLevelData *level = tomb_builder_finish(builder);
    if (tamper) {
        tamper(level);
    }
    size_t size;
    void *bytes = tomb_level_encode(level, &size);
    tomb_level_destroy(level);
    wander_in_file(bytes, size, seed, ticks);
}

static void random_keys_in_rubble(void **state)
{
    for (uint32_t seed = 1; seed <= 4; seed++) {
        wander_in_rubble(state, NULL, seed, tick_count / 2);
    }
}

/// As a later game's: her run and her free fall stand for states that these rules lack.
static void add_unknown_states(TombLevelData *level)
{
    for (uint32_t i = 0; i < level->animations.count; i++) {
        uint16_t *state = &level->animations.items[i].state;
        *state += *state == TOMB_STATE_RUN || *state == TOMB_STATE_FREE_FALL || *state == TOMB_STATE_SWIM ? 70 : 0;
    }
}

/// Her animations end where another model's begin.
static void keep_twenty_animations(TombLevelData *level)
{
    TombModel *models = tern_arena_alloc(&level->arena, 2 * sizeof *models, _Alignof(TombModel));
    models[0] = models[1] = *tomb_model_of(level, 0);
    models[1].type = 1;
    models[1].animation = (uint16_t)(models[0].animation + 20);
    level->models.items = models;
    level->models.count = 2;
}

static void random_keys_with_strange_or_missing_animations(void **state)
{
    wander_in_rubble(state, add_unknown_states, 5, tick_count / 4);
    wander_in_rubble(state, keep_twenty_animations, 6, tick_count / 4);
}

static void any_numbers_in_a_save_are_survived(void **state)
{
    static const int32_t extremes[] = {INT32_MIN, INT32_MAX, -1, 40000};
    Run run = {0};
    uint32_t seed = 9;
    TombBuilder *builder = begin_level(state, &run);
    heap_rubble(builder, seed);
    begin_run(&run, tomb_play_built(builder));
    run.cast = NULL;
    for (int trial = 0; trial < 600; trial++) {
        start_anywhere(&run.tomb, &seed);
        TombItem *lara = run.tomb.lara;
        TombLara *her = run.tomb.her;
        int32_t *numbers[] = {&lara->position.x.value,
                              &lara->position.y.value,
                              &lara->rotation.x.value,
                              &lara->rotation.y.value,
                              &lara->rotation.z.value,
                              &lara->speed.value,
                              &lara->fall_speed.value,
                              &lara->state,
                              &lara->goal,
                              &lara->animation,
                              &lara->frame,
                              &lara->room,
                              &lara->health.value,
                              &her->air.value,
                              &her->turn_rate.value,
                              &her->move_angle.value,
                              &her->head.x.value,
                              &her->torso.y.value,
                              &her->leap.value,
                              &her->dive_count.value,
                              &her->old.z.value};
        lara->state = trial % TOMB_STATE_COUNT;
        her->medium = (TombMedium)below(&seed, 4);
        for (int i = 0; i < 3; i++) {
            *numbers[below(&seed, TERN_COUNT(numbers))] = extremes[below(&seed, TERN_COUNT(extremes))];
        }
        hold(&run, random_keys(&seed), 3);
        assert_in_range(run.tomb.lara->room, 0, 1);
        assert_in_range(run.tomb.her->medium, TOMB_ON_LAND, TOMB_AT_SURFACE);
    }
    tomb_play_end(&run.play);
}

TEST(random_keys_in_the_temple)
{
    size_t size;
    void *bytes = tomb_temple(&size);
    wander_in_file(bytes, size, 7, tick_count);
}

static void random_keys_in_a_community_level(void **state)
{
    Run run = {0};
    begin_run(&run, tomb_play_community(*state));
    wander(&run, 8, tick_count);
    tomb_play_end(&run.play);
}

int test_rubble(const char *group, CMFixtureFunction cast, int ticks)
{
    tick_count = ticks;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_keys_in_rubble),
        cmocka_unit_test(any_numbers_in_a_save_are_survived),
        cmocka_unit_test(random_keys_with_strange_or_missing_animations),
    };
    return cmocka_run_group_tests_name(group, tests, cast, NULL);
}

#define WANDER_IN(level)                                                             \
    {                                                                                \
        "random keys in " level, random_keys_in_a_community_level, NULL, NULL, level \
    }

int test_levels(int ticks)
{
    tick_count = ticks;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_keys_in_the_temple),
        WANDER_IN("opentomb-altroom1.phd"),
        WANDER_IN("opentomb-altroom2.phd"),
        WANDER_IN("opentomb-heavy1.phd"),
        WANDER_IN("trrando-test1.phd"),
    };
    return cmocka_run_group_tests_name("levels", tests, NULL, NULL);
}
