// Finding the way: in graphs of boxes against a brute-force search, and in built levels on foot and on the wing.
#include "arena.h"

enum {
    SIDE = 6, // Of the grid that random boxes lie on, in sectors.
    MOST = 24,
    FAR = 1000,
};

typedef struct Graph {
    TombLevelData data;
    TombBox boxes[MOST];
    uint16_t overlaps[MOST * 12], zones[6 * MOST];
    int cells[MOST][4]; // The first and last sector along x, and along z.
    bool closed[MOST];
} Graph;

static int below(TernRandom *random, int count)
{
    return (int)tern_random_below(random, (uint32_t)count);
}

static void make_graph(Graph *graph, TernRandom *random)
{
    const int count = 2 + below(random, MOST - 1), shy = below(random, 2), damage = below(random, 3);
    int words = 0;
    for (int i = 0; i < count; i++) {
        int *cell = graph->cells[i];
        for (int axis = 0; axis < 4; axis += 2) {
            cell[axis] = below(random, SIDE);
            cell[axis + 1] = cell[axis] + below(random, 3);
        }
        const int flags = below(random, 6) ? 0 : below(random, 4) << 14;
        const int16_t floor = (int16_t)(below(random, 4) ? below(random, 2) * 256 : below(random, 6) * 256);
        graph->boxes[i] =
            (TombBox){cell[2] * 1024, (cell[3] + 1) * 1024 - shy, cell[0] * 1024, (cell[1] + 1) * 1024 - shy,
                      floor,          (uint16_t)(words | flags)};
        graph->closed[i] = below(random, 3) == 0;
        for (int links = 1 + below(random, 12); links > 0; links--) {
            graph->overlaps[words++] = (uint16_t)(below(random, count) | (links == 1) << 15);
        }
    }
    for (int i = 0; i < 6 * count; i++) {
        graph->zones[i] = below(random, 10) == 0;
    }
    graph->data = (TombLevelData){.boxes = {graph->boxes, (uint32_t)count},
                                  .overlaps = {graph->overlaps, (uint32_t)words},
                                  .zones = {graph->zones, 6u * (uint32_t)count}};
    for (int i = 0; damage == 2 && i < 6; i++) {
        const int word = below(random, words), box = below(random, count);
        graph->overlaps[word] = (uint16_t)(i % 2 ? below(random, 65536) : graph->overlaps[word] & 0x7fff);
        graph->boxes[box].link = (uint16_t)(i == 0 ? below(random, 65536) : graph->boxes[box].link);
        graph->data.zones.count -= (uint32_t)below(random, count);
        graph->data.overlaps.count -= graph->data.overlaps.count > 0 && i == 0;
    }
}

static int zone_in(const Graph *graph, int set, int box)
{
    const uint32_t at = (uint32_t)set * graph->data.boxes.count + (uint32_t)box;
    return at < graph->data.zones.count ? graph->zones[at] : 0;
}

// The rules of one step, sector by sector.
static bool is_step(const Graph *graph, const TombGait *gait, int set, int from, int to)
{
    bool linked = false, touching = false;
    for (uint32_t i = graph->boxes[from].link & 0x3fff; i < graph->data.overlaps.count; i++) {
        linked |= (graph->overlaps[i] & 0x7fff) == to;
        i = graph->overlaps[i] >> 15 ? INT32_MAX : i;
    }
    const int *a = graph->cells[from], *b = graph->cells[to];
    for (int x = a[0]; linked && x <= a[1]; x++) {
        for (int z = a[2]; z <= a[3]; z++) {
            touching |= TERN_MAX(TERN_MAX(b[0] - x, x - b[1]), 0) + TERN_MAX(TERN_MAX(b[2] - z, z - b[3]), 0) <= 1;
        }
    }
    const int flags = graph->boxes[to].link >> 14, rise = graph->boxes[from].floor - graph->boxes[to].floor;
    const bool shut = flags == 1 || (flags >= 2 && (gait->bulky || graph->closed[to]));
    const bool fits = gait->element != TOMB_EARTH || (rise <= gait->climb.value && rise >= -gait->drop.value);
    return touching && !shut && fits && zone_in(graph, set, from) == zone_in(graph, set, to);
}

// Floyd and Warshall's.
static void find_all_distances(const Graph *graph, const TombGait *gait, int set, int distances[MOST][MOST])
{
    const int count = (int)graph->data.boxes.count;
    for (int i = 0; i < count * count; i++) {
        const int from = i / count, to = i % count;
        distances[from][to] = from == to ? 0 : is_step(graph, gait, set, from, to) ? 1 : FAR;
    }
    for (int via = 0; via < count; via++) {
        for (int from = 0; from < count; from++) {
            for (int to = 0; to < count; to++) {
                distances[from][to] = TERN_MIN(distances[from][to], distances[from][via] + distances[via][to]);
            }
        }
    }
}

static bool at_length;

TEST(the_search_agrees_with_brute_force_on_random_graphs)
{
    const TombGait gaits[] = {tomb_walking,
                              tomb_prowling,
                              tomb_lumbering,
                              {TOMB_CLIMBER_ZONES, .climb = {512}, .drop = {1024}},
                              {.zones = TOMB_FLYER_ZONES, .element = TOMB_AIR}};
    static Graph graph;
    static TombSearch search;
    TernRandom random = {.key = 1};
    int found = 0, one_way = 0, long_ones = 0, distances[MOST][MOST] = {{0}};
    for (int round = 0; round < (at_length ? 20000 : 400); round++) {
        make_graph(&graph, &random);
        const TombGait *gait = &gaits[round % 5];
        const int count = (int)graph.data.boxes.count, flipped = round / 5 % 2;
        find_all_distances(&graph, gait, (int)gait->zones + 3 * flipped, distances);
        for (int i = 0; i < count * count; i++) {
            const int from = i / count, to = i % count;
            tomb_search_begin(&search, &graph.data, gait, flipped);
            for (int box = 0; box < count; box++) {
                tomb_search_close(&search, graph.closed[box] ? box : -1);
            }
            int32_t path[MOST + 1] = {from};
            const int steps = tomb_search_path(&search, from, to, path + 1, MOST);
            expect(steps, distances[from][to] < FAR ? distances[from][to] : TOMB_NO_PATH);
            for (int step = 0; step < steps; step++) {
                expect(distances[path[step]][path[step + 1]], 1);
            }
            expect(steps < 0 ? to : path[steps], to);
            found += steps > 0;
            long_ones += steps > 3;
            one_way += steps > 0 && distances[to][from] >= FAR;
        }
        tomb_search_begin(&search, &graph.data, gait, flipped);
        expect(tomb_search_path(&search, round % 2 ? -1 : 0, round % 2 ? 0 : count, NULL, 0), TOMB_NO_PATH);
    }
    assert_true(found > 5000 && one_way > 1000 && long_ones > 1000);
}

TEST(a_corridor_of_16000_boxes_is_searched_to_its_end)
{
    enum {
        COUNT = 16000
    };
    static TombBox boxes[COUNT];
    static uint16_t overlaps[COUNT];
    static TombSearch search;
    for (int i = 0; i < COUNT; i++) {
        boxes[i] = (TombBox){0, 1023, i * 1024, i * 1024 + 1023, 0, (uint16_t)i};
        overlaps[i] = (uint16_t)((i + 1) | 0x8000);
    }
    const TombLevelData data = {.boxes = {boxes, COUNT}, .overlaps = {overlaps, COUNT}};
    int32_t path[2];
    tomb_search_begin(&search, &data, &tomb_walking, false);
    expect(tomb_search_path(&search, 0, COUNT - 1, path, 2), COUNT - 1);
    assert_true(path[0] == 1 && path[1] == 2);
}

// It is kept on the attack, so that nothing but its way-finding is tried.
static void expect_to_reach_her(int index, int ticks)
{
    const TombBreed own = tomb_breed(tomb, item(index)->type);
    tern_list_push(tomb->world, &tern_edit_resource(tomb->world, TombBreeds)->breeds,
                   (TombBreed){own.type, own.health, TOMB_BOLD, 32767, own.nose, own.radius});
    tick(1);
    mind(index)->roused = true;
    tick_until(tomb_distance(item(index)->position, tomb_point_sub(tomb->lara->position, tomb_point(0, 300, 0))).value <
                   900 + own.nose.value,
               ticks);
}

// Two storeys of 7 by 7, with one hole between them.
static TombBuilder *two_storeys(int hole_x, int hole_z)
{
    TombBuilder *builder = with_rigs();
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 7, .depth = 7, .ceiling = 8});
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 7, .depth = 7, .floor = 9, .ceiling = 17});
    tomb_build_square(builder, 0, hole_x, hole_z)->ceiling = 9;
    return builder;
}

// The way is at most 12 sectors there and 12 back at 40 a tick, and two storeys at 16.
TEST(a_bat_on_another_storey_finds_the_one_opening)
{
    for (int i = 0; i < 12; i++) {
        static const int holes[3][2] = {{7, 7}, {4, 4}, {1, 6}};
        const int above = i % 2;
        TombBuilder *builder = two_storeys(holes[i % 3][0], holes[i % 3][1]);
        put(builder, 0, !above, 2, 2, 0);
        TombVec32 roost = tomb_floor_point(builder, above, i < 6 ? 2 : 6, 2);
        roost.y -= 1700;
        tomb_build_entity(builder, 9, above, roost, i * 9000, AWAKE);
        begin(builder);
        if (i < 6) {
            expect_to_reach_her(BEAST, 24 * 1024 / 40 + 17 * 256 / 16);
        }
        // As wary and as witless as it really is, it has a minute.
        tick_until(tomb->lara->health.value < 1000, 1800);
    }
}

TEST(a_bat_that_has_found_the_opening_stays_in_it_until_it_is_through)
{
    TombBuilder *builder = two_storeys(4, 4);
    put(builder, 0, 0, 2, 4, 0);
    tomb_build_entity(builder, 9, 1, tomb_sector_point(3, 4, 15), 16384, AWAKE);
    begin(builder);
    tick_until(item(BEAST)->position.x.value >> 10 == 4 && mind(BEAST)->mood == TOMB_ATTACK, 300);
    for (int time = 0; item(BEAST)->position.y.value < -8 * 256; time++) {
        expect_range(time, 0, 7 * 256 / 16);
        assert_true(tomb_same_sector(item(BEAST)->position, tomb_point(MID(4), 0, MID(4))));
        tick(1);
    }
}

TEST(a_bat_passes_under_a_lintel_and_over_a_sill_and_a_wolf_takes_the_long_way)
{
    static const TombLegend legend[] = {{'v', {.ceiling = -14}}, {'^', {.floor = 13}}, {0}};
    for (int type = 7; type <= 9; type += 2) {
        TombBuilder *builder = with_rigs();
        tomb_build_room(builder, &(TombRoomDesc){.x = 1,
                                                 .z = 1,
                                                 .legend = legend,
                                                 .ceiling = 16,
                                                 .map = type == 9 ? "..v..^..v..\n"
                                                                  : "..121..\n.#####1\n.#...#2\n.#.#.#1\n...#...\n"});
        put(builder, 0, 0, type == 9 ? 11 : 3, type == 9 ? 1 : 3, 0);
        put(builder, type, 0, type == 9 ? 1 : 7, 1, AWAKE);
        begin(builder);
        expect_to_reach_her(BEAST, 900);
    }
}

TEST(walkers_take_a_stair_and_a_ramp_into_the_room_above)
{
    static const TombLegend ramp[] = {{'a', {.floor = 1, .tilt_x = 1}}, {'b', {.floor = 2, .tilt_x = 1}}, {0}};
    for (int i = 0; i < 4; i++) {
        TombBuilder *builder = with_rigs();
        tomb_build_room(builder,
                        &(TombRoomDesc){.x = 1, .z = 1, .ceiling = 5, .legend = ramp, .map = "..ab34\n..####\n"});
        tomb_build_room(builder,
                        &(TombRoomDesc){.x = 1, .z = 1, .floor = 5, .ceiling = 12, .map = "##......\n#######.\n"});
        const int above = i % 2, spots[2] = {1, 8};
        put(builder, 0, !above, spots[!above], 1, 0);
        put(builder, i < 2 ? 7 : 19, above, spots[above], 1, AWAKE);
        begin(builder);
        expect_to_reach_her(BEAST, 600);
        expect(item(BEAST)->position.y.value < -512, !above);
    }
}

TEST(swimmers_bite_her_at_the_surface_and_never_leave_the_water)
{
    for (int type = 11; type <= 17; type += 6) {
        TombBuilder *builder = with_rigs();
        tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .floor = 8, .width = 9, .depth = 5});
        tomb_build_room(
            builder,
            &(TombRoomDesc){.x = 2, .z = 2, .ceiling = 8, .water = true, .map = "..5.2..\n.##.##.\n.#...#.\n"});
        tomb_build_entity(builder, 0, 1, tomb_sector_point(8, 2, 7), 0, 0);
        put(builder, type, 1, 2, 2, AWAKE);
        begin(builder);
        for (int time = 0; tomb->lara->health.value == 1000; time++) {
            expect_range(time, 0, 1500);
            tomb_play_ticks(&arena.play, tomb->her->medium == TOMB_UNDER_WATER ? TOMB_KEY_BACK | TOMB_KEY_JUMP : 0, 1);
            assert_true(item(BEAST)->type == type && item(BEAST)->position.y.value >= -2048);
        }
        expect(tomb->her->medium, TOMB_AT_SURFACE);
        expect(tomb->lara->health.value, type == 11 ? 900 : 980);
    }
}

TEST(a_shut_door_keeps_a_lion_out_until_it_opens)
{
    TombBuilder *builder = with_rigs();
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .map = "...#...\n.......\n...#...\n"});
    tomb_build_square(builder, 0, 4, 2)->blockable = true;
    put(builder, 0, 0, 7, 1, 0);
    put(builder, 12, 0, 1, 3, AWAKE);
    const int rex = put(builder, 18, 0, 2, 1, AWAKE);
    const int door = tomb_build_entity(builder, 57, 0, tomb_floor_point(builder, 0, 5, 2), 16384, 0);
    begin(builder);
    for (int i = 0; i < 300; i++) {
        tick(1);
        assert_true(mind(BEAST)->mood != TOMB_ATTACK && item(BEAST)->position.x.value < 4096);
    }
    item(door)->bits = 31;
    tomb_start_item(item(door));
    for (int i = 0; item(BEAST)->position.x.value < 5120; i++) {
        expect_range(i, 0, 400);
        tick(1);
        assert_true(mind(rex)->mood != TOMB_ATTACK && item(rex)->position.x.value < 4096);
    }
}

// Walls and steps at random, in two rooms side by side.
static TombBuilder *random_maze(TernRandom *random, int size, const char *symbols)
{
    TombBuilder *builder = with_rigs();
    for (int room = 0; room < 2; room++) {
        char map[30 * 30] = "", *next = map;
        for (int i = 0; i < size * size / 2; i++) {
            const bool corner = room == 0 ? i == 0 : i == size * size / 2 - 1;
            *next++ = corner ? '.' : symbols[below(random, (int)strlen(symbols))];
            if ((i + 1) % (size / 2) == 0) {
                *next++ = '\n';
            }
        }
        tomb_build_room(builder, &(TombRoomDesc){.x = 1 + room * size / 2, .z = 1, .map = map});
    }
    put(builder, 0, 0, 1, size, 0);
    return builder;
}

TEST(creatures_walk_every_path_that_exists_in_random_mazes)
{
    static const int types[] = {7, 8, 9, 10, 12, 15, 16, 19, 22};
    static TombSearch search;
    TernRandom random = {.key = 2};
    for (int walked = 0; walked < (at_length ? 900 : 27);) {
        const int type = types[walked % 9];
        TombBuilder *builder = random_maze(&random, 10, "......1112###");
        put(builder, type, 1, 10, 1, AWAKE);
        begin(builder);
        const TombGait *gait = tomb_species_of(type)->gait;
        tomb_search_level(&search, tomb, gait);
        const int steps = tomb_search_path(&search, tomb_ground_of(tomb, gait, item(BEAST)).box,
                                           tomb_ground_of(tomb, gait, tomb->lara).box, NULL, 0);
        if (steps != TOMB_NO_PATH) {
            expect_to_reach_her(BEAST, 3600);
            walked++;
        }
    }
}

// Returns whether the square is of its zone, where the file says that it can go. Then it has got there.
static bool hunts_her_on(const TombItem *hunter, int room, uint32_t square)
{
    static TombSearch search;
    const TombRoom *own = tomb_room(tomb, room);
    const TombSector *sector = &own->sectors.items[square];
    TombLength3 at = tomb_point(own->x + MID((int)square / own->columns_z), sector->floor * 256 - 1,
                                own->z + MID((int)square % own->columns_z));
    const TombGait *gait = tomb_species_of(hunter->type)->gait;
    const TombHeights heights = tomb_heights(tomb, room, at);
    const int from = tomb_ground_of(tomb, gait, hunter).box, to = tomb_ground_at(tomb, room, at).box;
    if (to == TOMB_NONE || heights.room != room || sector->below != TOMB_NO_ROOM || heights.slope == TOMB_STEEP) {
        return false;
    }
    tomb_search_level(&search, tomb, gait);
    const bool its_zone = tomb->data->zones.items[from] == tomb->data->zones.items[to];
    expect(tomb_search_path(&search, from, to, NULL, 0) != TOMB_NO_PATH, its_zone);
    if (its_zone && !tomb_bottom_cell(tomb, room, at).trigger) {
        at.y = heights.floor;
        tomb_play_place(&arena.play, room, at, (TombAngle){0});
        *item(hunter->index) = *hunter;
        expect_to_reach_her(hunter->index, 900);
    }
    return its_zone;
}

// Its boxes and zones were laid out by another program.
TEST(the_bear_and_the_wolf_of_test1_reach_her_all_over_their_zones)
{
    const char *path = tomb_community_level("trrando-test1.phd");
    for (int index = 1; index <= 12; index += 11) {
        tomb_play_end(&arena.play);
        arena.play = tomb_play(&(TombGameDesc){.path = path});
        tern_list_clear(tomb->world, &tomb->state->patches, TombPatch); // Its doors.
        tomb_start_item(item(index));
        const TombItem hunter = *item(index);
        int reached = 0;
        for (int room = 0; room < (int)tomb->data->rooms.count; room++) {
            for (uint32_t square = 0; square < tomb_room(tomb, room)->sectors.count; square++) {
                reached += hunts_her_on(&hunter, room, square);
            }
        }
        assert_true(reached > 1);
    }
}

static int zone_of(const TombItem *own, const TombGait *gait)
{
    const TombGround ground = tomb_ground_of(tomb, gait, own);
    expect_range(ground.box, 0, 9999);
    return tomb_box_zone(tomb->data, gait, false, ground.box);
}

static void expect_inside(int index, int zone)
{
    const TombItem *own = item(index);
    const TombLength3 at =
        tomb_point_sub(own->position, tomb_point(0, own->state == 11 && own->type == 15 ? 1024 : 1, 0));
    const TombHeights heights = tomb_heights(tomb, own->room, at);
    const TombRoom *room = tomb_room(tomb, own->room);
    assert_true(heights.floor.value != TOMB_WALL_Y && heights.room == own->room);
    expect_range(at.y.value, heights.ceiling.value - 1, heights.floor.value);
    expect_range((at.x.value - room->x) >> 10, 1, room->columns_x - 2);
    expect_range((at.z.value - room->z) >> 10, 1, room->columns_z - 2);
    const TombSpecies *species = tomb_species_of(own->type);
    expect(zone_of(own, species->flight ? species->flight : species->gait), zone);
}

TEST(no_creature_leaves_the_rooms_or_its_zone_in_a_long_random_run)
{
    static const int types[] = {7, 8, 9, 10, 12, 13, 14, 15, 16, 18, 19, 20, 21, 22, 23, 27, 28, 30, 31, 32, 33, 34};
    TernRandom random = {.key = 3};
    for (int round = 0; round < (at_length ? 20 : 1); round++) {
        TombBuilder *builder = random_maze(&random, 16, ".........111248#");
        int count = 0, zones[TERN_COUNT(types)];
        while (count < (int)TERN_COUNT(types)) {
            const int x = 1 + below(&random, 16), z = 1 + below(&random, 16);
            if (!tomb_build_square(builder, x > 8, x, z)->wall) {
                put(builder, types[count++], x > 8, x, z, AWAKE);
            }
        }
        begin(builder);
        for (int i = 0; i < count; i++) {
            const TombSpecies *species = tomb_species_of(types[i]);
            zones[i] = zone_of(item(1 + i), species->flight ? species->flight : species->gait);
        }
        uint32_t keys = 0;
        for (int time = 0; time < (at_length ? 9000 : 1500); time++) {
            keys = time % 20 ? keys : (uint32_t)below(&random, 32) & ~(uint32_t)TOMB_KEY_BACK;
            if (tomb->lara->health.value <= 0 || time % 300 == 0) {
                tomb_play_place(&arena.play, 0, item(1 + below(&random, 2))->position, (TombAngle){time * 999});
            }
            tomb->lara->health.value = 1000;
            const int victim = 1 + below(&random, 50 * count);
            if (victim <= count && item(victim)->health.value > 0 && !item(victim)->gone) {
                shoot(victim, 1);
            }
            tomb_play_ticks(&arena.play, keys, 1);
            for (int i = 0; i < count; i++) {
                expect_inside(1 + i, zones[i]);
            }
        }
    }
}

int test_paths(bool longer)
{
    at_length = longer;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_agrees_with_brute_force_on_random_graphs),
        cmocka_unit_test(a_corridor_of_16000_boxes_is_searched_to_its_end),
        cmocka_unit_test(a_bat_on_another_storey_finds_the_one_opening),
        cmocka_unit_test(a_bat_that_has_found_the_opening_stays_in_it_until_it_is_through),
        cmocka_unit_test(a_bat_passes_under_a_lintel_and_over_a_sill_and_a_wolf_takes_the_long_way),
        cmocka_unit_test(walkers_take_a_stair_and_a_ramp_into_the_room_above),
        cmocka_unit_test(swimmers_bite_her_at_the_surface_and_never_leave_the_water),
        cmocka_unit_test(a_shut_door_keeps_a_lion_out_until_it_opens),
        cmocka_unit_test(creatures_walk_every_path_that_exists_in_random_mazes),
        cmocka_unit_test(the_bear_and_the_wolf_of_test1_reach_her_all_over_their_zones),
        cmocka_unit_test(no_creature_leaves_the_rooms_or_its_zone_in_a_long_random_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
