// The Temple of the Tern, room by room in the order of the way through it. North is +z, and up in the maps.
#include "temple.h"

#include "../things/kind.h"
#include "cast.h"
#include "site.h"
#include "works.h"

enum {
    WOODEN_DOOR = TOMB_TYPE_DOOR,
    PORTCULLIS = TOMB_TYPE_DOOR + 1,
    FLAT_BRIDGE = TOMB_TYPE_BRIDGE,
    TILTED_BRIDGE = TOMB_TYPE_BRIDGE + 1,
    SHELLS = TOMB_TYPE_AMMO + 1,
    FLOOD_EFFECT = 6,
};

static const float GLOOM = 0.7f;

/// An entity that is a floor, with the trigger that makes it one.
static int add_deck(const TombSite *site, int type, TombVec32 at, int yaw, int depth)
{
    const int deck = tomb_build_entity(site->builder, type, site->room, at, yaw, 0);
    const TombWhen when = type == TOMB_TYPE_COLLAPSING_FLOOR ? TOMB_WHEN_PLAIN : TOMB_WHEN_DUMMY;
    tomb_build_trigger(
        site->builder, site->room,
        &(TombTriggerDesc){
            .x = at.x >> 10, .z = at.z >> 10, .depth = depth, .when = when, .actions = {tomb_work(deck)}});
    return deck;
}

/// A passage of three squares along x, with a door at the end that `yaw` faces. Returns the door.
static int add_gate(const TombKit *kit, int type, int x, int z, int yaw)
{
    const TombSite passage = tomb_site(kit, (TombRoomDesc){.x = x,
                                                           .z = z,
                                                           .width = 3,
                                                           .depth = 1,
                                                           .ceiling = 4,
                                                           .darkness = 0.6f,
                                                           .look = {kit->paving, kit->blocks, kit->coffers}});
    const int end = yaw == TOMB_WEST ? x : x + 2;
    tomb_build_square(kit->builder, passage.room, x + 1, z)->blockable = true;
    tomb_site_light(&passage, (float)end, (float)z, 3, 0.5f, 2.5f);
    return tomb_site_entity(&passage, type, end, z, yaw);
}

/// Where she starts, under a hole in the roof.
static void add_cave(const TombKit *kit)
{
    const TombLook stone = {kit->rock, kit->rock, {0}};
    const TombLegend legend[] = {
        {'m', {.look.floor = kit->moss}},
        {'<', {.floor = 1, .tilt_x = -1}},
        {'>', {.floor = 1, .tilt_x = 1}},
        {'w', {.floor = 4, .tilt_x = -3, .look = stone}},
        {'e', {.floor = 4, .tilt_x = 3, .look = stone}},
        {'r', {.floor = 3, .tilt_z = -1, .look = {.floor = kit->moss, .wall = kit->rock}}},
        {'R', {.floor = 6, .tilt_z = -2, .look = stone}},
        {'s', {.floor = 1, .look = {.floor = kit->paving, .wall = kit->blocks}}},
        {0},
    };
    const TombSite cave = tomb_site(kit, (TombRoomDesc){.x = 9,
                                                        .z = 0,
                                                        .floor = -2,
                                                        .ceiling = 6,
                                                        .darkness = GLOOM,
                                                        .legend = legend,
                                                        .look = {kit->sand, kit->rock, kit->rock},
                                                        .map = "#m.sss.m#\n"
                                                               "w<.....>e\n"
                                                               "w<.....r#\n"
                                                               "#r.....>e\n"
                                                               "w<.....>e\n"
                                                               "#Rm...mr#\n"
                                                               "##r...R##\n"
                                                               "###Rrr###\n"});
    tomb_site_vault(&cave, "0234554310", "013455666");
    tomb_site_skylight(&cave, 12, 4, 2, 10, 0.95f);
    tomb_site_entity(&cave, TOMB_TYPE_LARA, 13, 2, TOMB_NORTH);
    tomb_site_sound(&cave, TOMB_KIT_WIND, 13, 4, 8);
    tomb_site_static(&cave, kit->stump, 11.2f, 5.2f, TOMB_NORTH);
    tomb_site_static(&cave, kit->boulder, 15, 4.2f, TOMB_EAST);
    tomb_site_static(&cave, kit->boulder, 11, 3, TOMB_NORTH);
    static const TernVec2 FERNS[] = {{10, 7},    {16, 7}, {10.9f, 6}, {15.2f, 5.1f},
                                     {15, 2.1f}, {11, 2}, {10.1f, 4}, {16, 5}};
    for (size_t i = 0; i < TERN_COUNT(FERNS); i++) {
        tomb_site_plant(&cave, kit->fern, FERNS[i].x, FERNS[i].y);
        tomb_site_plant(&cave, kit->grass, tern_lerp(FERNS[i].x, 13, 0.25f), FERNS[i].y - 0.3f);
    }
    tomb_site_vine(&cave, 11.7f, 5.4f, 16);
    tomb_site_vine(&cave, 13.3f, 5.4f, 17);
    tomb_site_vine(&cave, 10.6f, 7.3f, 13);
    tomb_site_vine(&cave, 15.5f, 7.3f, 12);
    tomb_site_stalactite(&cave, 15, 5);
    tomb_site_stalactite(&cave, 10, 6);
    tomb_site_stalactite(&cave, 14, 2);
}

static void add_portico(const TombKit *kit)
{
    const TombLegend legend[] = {{'p', {.ceiling = -4}}, {0}};
    const TombSite portico = tomb_site(kit, (TombRoomDesc){.x = 10,
                                                           .z = 8,
                                                           .ceiling = TOMB_KIT_SHORT_COLUMN_CLICKS,
                                                           .darkness = GLOOM,
                                                           .legend = legend,
                                                           .look = {kit->paving, kit->blocks, kit->coffers},
                                                           .frieze = kit->frieze,
                                                           .frieze_height = 8,
                                                           .map = "###p###\n"
                                                                  "###p###\n"
                                                                  ".......\n"
                                                                  ".......\n"});
    for (int side = -1; side <= 1; side += 2) {
        tomb_site_static(&portico, kit->short_column, 13 + 1.2f * (float)side, 8, 0);
        tomb_site_static(&portico, kit->short_column, 13 + 3 * (float)side, 8, 0);
        tomb_site_brazier(&portico, 13 + 2 * (float)side, 9.1f);
    }
    tomb_site_light(&portico, 13, 8, 8, 0.45f, 4);
}

/// She climbs the west side, jumps the gap, shimmies along the crack to the balcony's switch, and slides down the east.
static void add_hall(const TombKit *kit)
{
    const TombLook pier = {.wall = kit->blocks}, chute = {kit->mosaic, kit->blocks, {0}};
    const TombLegend legend[] = {
        {'9', {.floor = 9, .look = pier}},
        {'c', {.floor = 14, .ceiling = -4}},
        {'B', {.floor = 14}},
        {'W', {.floor = 14, .tilt_z = 4, .look = chute}},
        {'X', {.floor = 10, .tilt_z = 4, .look = chute}},
        {'Y', {.floor = 6, .tilt_z = 3, .look = chute}},
        {'Z', {.floor = 3, .tilt_z = 3, .look = chute}},
        {'m', {.look.floor = kit->mosaic}},
        {'d', {.floor = 1, .look = {.floor = kit->mosaic, .wall = kit->wave_frieze}}},
        {0},
    };
    const TombSite hall = tomb_site(kit, (TombRoomDesc){.x = 9,
                                                        .z = 12,
                                                        .ceiling = TOMB_KIT_COLUMN_CLICKS,
                                                        .darkness = GLOOM,
                                                        .legend = legend,
                                                        .look = {kit->paving, kit->blocks, kit->coffers},
                                                        .frieze = kit->frieze,
                                                        .frieze_height = 8,
                                                        .map = "ccBBBBBBB\n"
                                                               "9.......W\n"
                                                               "9.......X\n"
                                                               "9..ddd..Y\n"
                                                               "...ddd..Z\n"
                                                               "...ddd...\n"
                                                               "9...m....\n"
                                                               "9...m....\n"
                                                               "5...mmmmm\n"
                                                               "2...m....\n"
                                                               "....m....\n"});
    tomb_site_skylight(&hall, 12, 17, 3, 4, 0.8f);
    tomb_site_statue(&hall, 13, 18);
    for (int i = 0; i < 3; i++) {
        tomb_site_static(&hall, kit->column, 11, 13 + 3.5f * (float)i, 0);
        tomb_site_static(&hall, kit->column, 15, 13 + 3.5f * (float)i, 0);
    }
    tomb_site_brazier(&hall, 17.1f, 12.9f);
    tomb_site_brazier(&hall, 9.9f, 14);
    tomb_site_brazier(&hall, 13, 21.1f);
    tomb_site_light(&hall, 9.8f, 15, 14, 0.6f, 4);
    tomb_site_light(&hall, 10, 20.6f, 15, 0.7f, 4);
    tomb_site_light(&hall, 13, 21.4f, 18, 0.5f, 3);
    tomb_site_light(&hall, 16.3f, 20, 15, 0.45f, 4);
    tomb_site_static(&hall, kit->urn, 16.2f, 11.9f, 0);
    tomb_site_static(&hall, kit->urn, 15.7f, 11.8f, 0);
    tomb_site_static(&hall, kit->urn, 8.8f, 17.2f, 0);
    tomb_site_plant(&hall, kit->fern, 11.9f, 18.9f);
    tomb_site_plant(&hall, kit->fern, 14.2f, 17.4f);
    tomb_site_plant(&hall, kit->grass, 12.2f, 17);
    tomb_site_plant(&hall, kit->grass, 13.7f, 19);
    tomb_site_vine(&hall, 11.7f, 19.3f, 21);
    tomb_site_vine(&hall, 14.3f, 18, 22);
    tomb_site_entity(&hall, SHELLS, 15, 22, 0);
    const int jackal = tomb_site_entity(&hall, TOMB_CAST_HOUND, 14, 20, TOMB_SOUTH);
    tomb_site_trigger(
        &hall,
        (TombTriggerDesc){
            .x = 13, .z = 12, .actions = {tomb_work(jackal), {.what = TOMB_DO_MUSIC, .parameter = TOMB_TRACK_DANGER}}});
    const int gate = add_gate(kit, PORTCULLIS, 18, 14, TOMB_WEST);
    tomb_site_switch(&hall, TOMB_NORTH,
                     (TombTriggerDesc){.x = 13,
                                       .z = 22,
                                       .actions = {tomb_work(gate), tomb_site_camera(&hall, 15.6f, 14.3f, 3, 3),
                                                   tomb_look_at(gate)}});
}

/// The way on is a passage at the foot of the pool's north wall, where a current helps her.
static void add_cistern(const TombKit *kit)
{
    const TombLegend legend[] = {{'~', {.floor = -1}},
                                 {'m', {.look.floor = kit->moss}},
                                 {'p', {.ceiling = -3}},
                                 {'s', {.look.floor = kit->sand}},
                                 {0}};
    const TombSite cistern = tomb_site(kit, (TombRoomDesc){.x = 21,
                                                           .z = 11,
                                                           .ceiling = TOMB_KIT_SHORT_COLUMN_CLICKS,
                                                           .darkness = GLOOM,
                                                           .legend = legend,
                                                           .look = {kit->paving, kit->mossy_blocks, kit->mossy_blocks},
                                                           .frieze = kit->wave_frieze,
                                                           .frieze_height = 4,
                                                           .map = "#m~~~~~m#\n"
                                                                  "m.~~~~~..\n"
                                                                  "..~~~~~..\n"
                                                                  "..~~~~~.m\n"
                                                                  "..~~~~~.m\n"
                                                                  "..~~~~~..\n"
                                                                  "..~~~~~..\n"
                                                                  "m........\n"
                                                                  "#m.....m#\n"});
    tomb_site_skylight(&cistern, 24, 15, 3, 6, 0.85f);
    tomb_site_sound(&cistern, TOMB_KIT_LAPPING, 25, 16, 0);
    for (int i = 0; i < 3; i++) {
        tomb_site_static(&cistern, i == 1 ? kit->stump : kit->short_column, 22, 12.4f + 2.8f * (float)i, 0);
        tomb_site_static(&cistern, kit->short_column, 28, 12.4f + 2.8f * (float)i, 0);
    }
    static const TernVec2 FERNS[] = {{22, 19}, {28, 19}, {21, 18}, {29, 15}, {29, 16.2f}, {21, 12}, {22, 11}, {28, 11}};
    for (size_t i = 0; i < TERN_COUNT(FERNS); i++) {
        tomb_site_plant(&cistern, kit->fern, FERNS[i].x, FERNS[i].y);
    }
    tomb_site_vine(&cistern, 23.7f, 17.3f, 13);
    tomb_site_vine(&cistern, 26.3f, 15.6f, 14);
    tomb_site_vine(&cistern, 26, 17.4f, 12);
    tomb_site_brazier(&cistern, 29.1f, 13.8f);
    tomb_site_entity(&cistern, TOMB_TYPE_SMALL_MEDIPACK, 21, 17, 0);

    TombRoomDesc water = {.x = 23,
                          .z = 13,
                          .width = 5,
                          .depth = 7,
                          .floor = -8,
                          .ceiling = -1,
                          .water = true,
                          .darkness = 0.15f,
                          .legend = legend,
                          .look = {kit->mosaic, kit->mosaic, kit->mossy_blocks},
                          .surface = kit->water};
    const TombSite pool = tomb_site(kit, water);
    tomb_site_static(&pool, kit->urn, 26.6f, 17.5f, 0);
    tomb_site_static(&pool, kit->boulder, 23.4f, 18.5f, 0);
    tomb_site_plant(&pool, kit->grass, 24.1f, 19.1f);
    tomb_site_plant(&pool, kit->grass, 26, 19.2f);
    tomb_site_plant(&pool, kit->fern, 27, 14);
    water.x = 24;
    water.z = 20;
    water.map = "...\n"
                "...\n"
                "#p#\n"
                "#p#\n"
                "#p#\n"
                "#p#\n";
    water.darkness = 0.4f;
    water.look.wall = kit->mossy_blocks;
    const TombSite passage = tomb_site(kit, water);
    tomb_site_light(&passage, 25, 20.4f, -6, 0.8f, 2.5f);
    tomb_site_light(&passage, 25, 24.4f, -4, 0.6f, 3);
    const int sink = tomb_build_sink(kit->builder, passage.room, tomb_sector_point(25, 24, -6), 2);
    tomb_site_trigger(
        &passage,
        (TombTriggerDesc){.x = 25, .z = 21, .depth = 3, .actions = {{.what = TOMB_DO_CURRENT, .parameter = sink}}});
}

static void add_treasury(const TombKit *kit)
{
    const TombSite treasury = tomb_site(kit, (TombRoomDesc){.x = 24,
                                                            .z = 32,
                                                            .width = 3,
                                                            .depth = 3,
                                                            .floor = 10,
                                                            .ceiling = 16,
                                                            .darkness = 0.6f,
                                                            .look = {kit->mosaic, kit->blocks, kit->coffers},
                                                            .frieze = kit->frieze,
                                                            .frieze_height = 12});
    tomb_site_static(&treasury, kit->idol, 25, 34, TOMB_SOUTH);
    tomb_site_brazier(&treasury, 23.9f, 34);
    tomb_site_static(&treasury, kit->urn, 26.1f, 34.1f, 0);
    tomb_site_static(&treasury, kit->urn, 26.2f, 33.5f, 0);
    tomb_site_light(&treasury, 25, 33, 14, 0.4f, 3);
    tomb_site_entity(&treasury, TOMB_TYPE_LARGE_MEDIPACK, 25, 33, 0);
    tomb_site_trigger(&treasury, (TombTriggerDesc){.x = 25, .z = 32, .actions = {{.what = TOMB_DO_SECRET}}});
}

/// The block comes out of its niche and goes on the emblem. That opens the door, and is a step up to the secret.
static void add_workshop(const TombKit *kit)
{
    const TombLegend legend[] = {
        {'~', {.floor = -1}},
        {'n', {.ceiling = -16, .blockable = true}},
        {'e', {.blockable = true, .look.floor = kit->emblem}},
        {'S', {.floor = 10, .ceiling = -6}},
        {'m', {.look.floor = kit->mosaic}},
        {0},
    };
    const TombSite shop = tomb_site(kit, (TombRoomDesc){.x = 22,
                                                        .z = 24,
                                                        .ceiling = TOMB_KIT_COLUMN_CLICKS,
                                                        .darkness = GLOOM,
                                                        .legend = legend,
                                                        .look = {kit->paving, kit->blocks, kit->coffers},
                                                        .frieze = kit->wave_frieze,
                                                        .frieze_height = 4,
                                                        .map = "#n#S###\n"
                                                               "...e...\n"
                                                               "...m...\n"
                                                               "...m...\n"
                                                               "mmmm...\n"
                                                               ".......\n"
                                                               "..~~~..\n"
                                                               "#.~~~.#\n"});
    tomb_site_skylight(&shop, 25, 29, 1, 6, 0.45f);
    tomb_site_light(&shop, 25, 29.6f, 5, 0.6f, 3);
    tomb_site_static(&shop, kit->column, 27, 29, 0);
    tomb_site_static(&shop, kit->column, 27, 25.6f, 0);
    tomb_site_static(&shop, kit->column, 23, 25.6f, 0);
    tomb_site_brazier(&shop, 28, 30);
    tomb_site_brazier(&shop, 21.9f, 25.2f);
    tomb_site_light(&shop, 23, 30, 3, 0.4f, 2.5f);
    tomb_site_sound(&shop, TOMB_KIT_LAPPING, 25, 24, 0);
    tomb_site_static(&shop, kit->urn, 28.2f, 26, 0);
    tomb_site_static(&shop, kit->urn, 28.1f, 26.6f, 0);

    tomb_site_plant(&shop, kit->fern, 23, 24);
    tomb_site_plant(&shop, kit->fern, 27, 24);
    tomb_site_vine(&shop, 25.7f, 30.35f, 19);
    const int bats[] = {tomb_site_bat(&shop, 23, 29, 12), tomb_site_bat(&shop, 28, 30, 14)};
    tomb_site_trigger(
        &shop, (TombTriggerDesc){.x = 22, .z = 26, .width = 7, .actions = {tomb_work(bats[0]), tomb_work(bats[1])}});
    tomb_site_entity(&shop, TOMB_TYPE_PUSH_BLOCK, 23, 31, TOMB_NORTH);
    const int door = add_gate(kit, WOODEN_DOOR, 19, 27, TOMB_EAST);
    tomb_site_trigger(&shop, (TombTriggerDesc){.x = 25,
                                               .z = 30,
                                               .when = TOMB_WHEN_HEAVY,
                                               .actions = {tomb_work(door), tomb_site_camera(&shop, 23.8f, 27.3f, 3, 3),
                                                           tomb_look_at(door)}});
}

/// A bridge and then two slabs that fall, over embers. Once they have gone, a running jump clears their gap.
static void add_chasm(const TombKit *kit)
{
    const TombLegend legend[] = {
        {'*', {.deadly = true, .look.floor = kit->embers}},
        {'V', {.floor = 4, .tilt_z = -4, .deadly = true, .look.floor = kit->embers}},
        {'v', {.floor = 4, .tilt_z = 4, .deadly = true, .look.floor = kit->embers}},
        {'L', {.floor = 3, .look = {.floor = kit->paving, .wall = kit->dark_blocks}}},
        {'r', {.floor = 2, .tilt_x = 1, .tilt_z = 1, .deadly = true}},
        {'D', {.wall = true, .look.wall = kit->dark_blocks}},
        {0},
    };
    const TombSite chasm = tomb_site(kit, (TombRoomDesc){.x = 8,
                                                         .z = 24,
                                                         .floor = -3,
                                                         .ceiling = 5,
                                                         .darkness = 0.66f,
                                                         .legend = legend,
                                                         .look = {kit->basalt, kit->basalt, kit->basalt},
                                                         .map = "###vv#vvr###\n"
                                                                "##*******r##\n"
                                                                "DLL******LLD\n"
                                                                "LLL**L***LLD\n"
                                                                "DLL******LLD\n"
                                                                "##r*******##\n"
                                                                "###VV#VV*###\n"});
    tomb_site_vault(&chasm, "0013455432100", "02344320");
    for (int i = 0; i < 6; i++) {
        tomb_site_light(&chasm, 11.4f + 2 * (float)(i % 3), i < 3 ? 25.2f : 28.8f, 0, 0.75f, 3.4f);
    }
    tomb_site_light(&chasm, 13, 27, 5, 0.35f, 5);
    tomb_site_sound(&chasm, TOMB_KIT_FIRE, 13, 27, 0);
    tomb_site_brazier(&chasm, 18.1f, 28.1f);
    tomb_site_brazier(&chasm, 9, 25.9f);
    tomb_site_brazier(&chasm, 9, 28.1f);
    tomb_site_stalactite(&chasm, 12, 25);
    tomb_site_stalactite(&chasm, 14, 29);
    tomb_site_stalactite(&chasm, 15, 25);
    tomb_site_stalactite(&chasm, 11, 28);
    add_deck(&chasm, TILTED_BRIDGE, tomb_sector_point(16, 27, 0), TOMB_NORTH, 1);
    add_deck(&chasm, FLAT_BRIDGE, tomb_sector_point(15, 27, -1), TOMB_NORTH, 1);
    add_deck(&chasm, TILTED_BRIDGE, tomb_sector_point(14, 27, 0), TOMB_SOUTH, 1);
    add_deck(&chasm, TOMB_TYPE_COLLAPSING_FLOOR, tomb_sector_point(12, 27, -2), TOMB_NORTH, 1);
    add_deck(&chasm, TOMB_TYPE_COLLAPSING_FLOOR, tomb_sector_point(11, 27, -2), TOMB_EAST, 1);
}

/// The basin is too wide to jump and too deep to climb out of, until a switch floods it. Another opens the trapdoor.
static void add_sanctum(const TombKit *kit)
{
    const TombLegend legend[] = {{'~', {.floor = -1}}, {'m', {.look.floor = kit->mosaic}}, {0}};
    const TombSite sanctum = tomb_site(kit, (TombRoomDesc){.x = 1,
                                                           .z = 26,
                                                           .ceiling = TOMB_KIT_COLUMN_CLICKS,
                                                           .darkness = GLOOM,
                                                           .legend = legend,
                                                           .look = {kit->paving, kit->blocks, kit->coffers},
                                                           .frieze = kit->frieze,
                                                           .frieze_height = 4,
                                                           .map = "..mmm..\n"
                                                                  "..m.m..\n"
                                                                  "..m.m..\n"
                                                                  "..mmm..\n"
                                                                  "~~~~~~~\n"
                                                                  "~~~~~~~\n"
                                                                  "~~~~~~~\n"
                                                                  "~~~~~~~\n"
                                                                  "...m...\n"
                                                                  "...m...\n"
                                                                  "...m...\n"});
    tomb_site_skylight(&sanctum, 3, 33, 3, 4, 0.8f);
    tomb_site_statue(&sanctum, 4, 36);
    for (int side = -1; side <= 1; side += 2) {
        tomb_site_static(&sanctum, kit->column, 4 + 2.2f * (float)side, 33.2f, 0);
        tomb_site_static(&sanctum, kit->column, 4 + 2.2f * (float)side, 28, 0);
        tomb_site_brazier(&sanctum, 4 + 1.2f * (float)side, 25.9f);
        tomb_site_brazier(&sanctum, 4 + 3 * (float)side, 36);
    }
    tomb_site_light(&sanctum, 4, 30, 6, 0.4f, 6);
    tomb_site_vine(&sanctum, 2.7f, 35.3f, 21);
    tomb_site_vine(&sanctum, 5.3f, 34, 22);
    const TombSite basin = tomb_site(kit, (TombRoomDesc){.x = 1,
                                                         .z = 29,
                                                         .floor = -9,
                                                         .ceiling = -1,
                                                         .darkness = 0.15f,
                                                         .surface = kit->water,
                                                         .look = {.floor = kit->sand, .wall = kit->mosaic},
                                                         .frieze = kit->wave_frieze,
                                                         .frieze_height = -8,
                                                         .map = ".......\n"
                                                                ".......\n"
                                                                ".......\n"
                                                                "63.....\n"});
    tomb_build_alternate(kit->builder, basin.room, true);
    tomb_build_sound_source(kit->builder, TOMB_KIT_LAPPING, tomb_sector_point(4, 30, 0), false, true);
    tomb_site_switch(&sanctum, TOMB_SOUTH,
                     (TombTriggerDesc){.x = 4,
                                       .z = 26,
                                       .actions = {{.what = TOMB_DO_FLIP},
                                                   {.what = TOMB_DO_EFFECT, .parameter = FLOOD_EFFECT},
                                                   tomb_site_camera(&sanctum, 5.5f, 33, 8, 3)}});
    const int hatch = add_deck(&sanctum, TOMB_TYPE_TRAPDOOR, tomb_sector_point(4, 34, 0), TOMB_NORTH, 2);
    tomb_site_switch(&sanctum, TOMB_NORTH,
                     (TombTriggerDesc){.x = 2,
                                       .z = 36,
                                       .actions = {tomb_work(hatch), tomb_site_camera(&sanctum, 4.6f, 32.4f, 6, 2),
                                                   tomb_look_at(hatch)}});
}

/// Open sky over the sea, beyond the end of the level.
static void add_offing(const TombKit *kit)
{
    const int offing = tomb_build_room(kit->builder, &(TombRoomDesc){.x = 1,
                                                                     .z = 44,
                                                                     .width = 14,
                                                                     .depth = 8,
                                                                     .floor = -16,
                                                                     .ceiling = 40,
                                                                     .look = {kit->sea, kit->sky, kit->sky}});
    static const struct {
        int x, z, height, tilt_x;
    } STACKS[] = {{1, 44, 30, -4}, {1, 45, 34, -3}, {1, 46, 38, -4}, {1, 47, 41, -4}, {1, 48, 43, -4}, {1, 49, 44, -3},
                  {1, 50, 46, -4}, {1, 51, 44, -4}, {2, 50, 18, -4}, {2, 49, 11, -4}, {3, 50, 5, -4},  {2, 46, 3, -3},
                  {2, 45, 4, -4},  {7, 49, 5, 3},   {8, 49, 7, -2},  {9, 49, 2, -2}};
    for (size_t i = 0; i < TERN_COUNT(STACKS); i++) {
        TombSquare *square = tomb_build_square(kit->builder, offing, STACKS[i].x, STACKS[i].z);
        square->floor += STACKS[i].height;
        square->tilt_x = STACKS[i].tilt_x;
        square->tilt_z = -1;
        square->look = (TombLook){.floor = kit->rock, .wall = kit->rock};
    }
}

/// A chute from the trapdoor to the shore, where the level ends.
static void add_cove(const TombKit *kit)
{
    const TombLegend legend[] = {
        {'a', {.tilt_z = -3, .ceiling = -4, .ceiling_tilt_z = -3}},
        {'b', {.floor = -3, .tilt_z = -3, .ceiling = -7, .ceiling_tilt_z = -3}},
        {'c', {.floor = -6, .tilt_z = -3, .ceiling = -10, .ceiling_tilt_z = -3}},

        {'v', {.tilt_z = -1, .ceiling = 6}},
        {'r', {.floor = 3, .tilt_z = -2, .look = {.floor = kit->moss, .wall = kit->rock}}},

        {0},
    };
    const TombSite chute = tomb_site(kit, (TombRoomDesc){.x = 4,
                                                         .z = 34,
                                                         .floor = -6,
                                                         .ceiling = 0,
                                                         .darkness = 0.55f,
                                                         .legend = legend,
                                                         .look = {kit->sand, kit->mossy_blocks, kit->rock},
                                                         .map = "c\nb\na\n.\n.\n"});
    tomb_site_light(&chute, 4, 35, -2, 0.4f, 3);
    const TombSite cove = tomb_site(kit, (TombRoomDesc){.x = 1,
                                                        .z = 39,
                                                        .floor = -15,
                                                        .ceiling = -8,
                                                        .darkness = 0.45f,
                                                        .legend = legend,
                                                        .look = {kit->sand, kit->rock, kit->rock},
                                                        .map = "#vvvvvv##\n"
                                                               "#......r#\n"
                                                               "r......##\n"
                                                               "#r.....r#\n"
                                                               "##....r##\n"});
    tomb_site_vault(&cove, "0123332100", "01344");
    tomb_site_light(&cove, 4.5f, 43.3f, -8, 0.8f, 6);
    tomb_site_sound(&cove, TOMB_KIT_SURF, 4, 44, -15);
    tomb_site_static(&cove, kit->boulder, 6.6f, 42, 0);
    tomb_site_static(&cove, kit->stump, 2.3f, 42, 0);
    tomb_site_plant(&cove, kit->fern, 2.9f, 41);
    tomb_site_plant(&cove, kit->fern, 6.2f, 40.4f);
    tomb_site_plant(&cove, kit->grass, 5.6f, 41.7f);
    tomb_site_vine(&cove, 3, 42.3f, -2);
    tomb_site_vine(&cove, 5.7f, 42.3f, -1);
    tomb_site_trigger(&cove, (TombTriggerDesc){.x = 2, .z = 43, .width = 6, .actions = {{.what = TOMB_DO_END}}});
}

void *tomb_temple(size_t *size)
{
    TombKit kit = {.builder = tomb_builder_create()};
    tomb_add_cast(kit.builder, TOMB_COAT_JACKAL);
    tomb_kit_paint(&kit);
    tomb_kit_carve(&kit);
    tomb_kit_record(&kit, TOMB_SOUNDS_OF_LEVELS);
    add_cave(&kit);
    add_portico(&kit);
    add_hall(&kit);
    add_cistern(&kit);
    add_workshop(&kit);
    add_treasury(&kit);
    add_chasm(&kit);
    add_sanctum(&kit);
    add_cove(&kit);
    add_offing(&kit);
    return tomb_builder_encode(kit.builder, size);
}
