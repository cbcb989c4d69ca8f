// The Winter Roost, room by room in the order of the way through it. North is +z, and up in the maps.
#include "../things/kind.h"
#include "cast.h"
#include "site.h"
#include "works.h"

enum {
    PORTCULLIS = TOMB_TYPE_DOOR + 1,
    SHOTGUN = TOMB_TYPE_GUN + 1,
    MAGNUMS = TOMB_TYPE_GUN + 2,
    SHELLS = TOMB_TYPE_AMMO + 1,
    ON_UNTIL_TRIGGERED = 0x3e00,
    SKY_CLICKS = 44,
    LOFT_CLICKS = 17,
};

static const float GLOOM = 0.62f;

static const TombActionDesc DANGER = {.what = TOMB_DO_MUSIC, .parameter = TOMB_TRACK_DANGER};

/// A hollow among crags, 17 squares each way, under the night sky. Its walls become the crags, except those of masonry.
static TombSite add_hollow(const TombKit *kit, int sky, int z, const char *map)
{
    const TombLook drift = {kit->sand, kit->sand, {0}}, built = {kit->paving, kit->blocks, kit->coffers};
    const TombLegend legend[] = {
        {'W', {.wall = true, .look = built}},
        {'p', {.ceiling = 5 - SKY_CLICKS, .look = built}},
        {'g', {.ceiling = 4 - SKY_CLICKS, .blockable = true, .look = built}},
        {'_', {.look = built}},
        {'d', {.floor = 1, .look = built}},
        {'B', {.floor = 9, .look = {kit->grate, kit->frieze, {0}}}},
        {'<', {.floor = 1, .tilt_x = -1, .look = drift}},
        {'>', {.floor = 1, .tilt_x = 1, .look = drift}},
        {'v', {.floor = 1, .tilt_z = -1, .look = drift}},
        {'w', {.floor = 4, .tilt_x = -3, .look = drift}},
        {'e', {.floor = 4, .tilt_x = 3, .look = drift}},
        {'s', {.floor = 4, .tilt_z = -3, .look = drift}},
        {'i', {.look.floor = kit->ice}},
        {0},
    };
    const TombSite hollow = tomb_site(kit, (TombRoomDesc){.x = 21,
                                                          .z = z,
                                                          .ceiling = SKY_CLICKS,
                                                          .darkness = 0.5f,
                                                          .legend = legend,
                                                          .look = {kit->sand, kit->rock, kit->rock},
                                                          .map = map});
    tomb_site_crags(&hollow, 8, kit->sand);
    tomb_build_static(kit->builder, hollow.room, sky, tomb_sector_point(29, z + 8, 8), 0);
    tomb_site_light(&hollow, 27, (float)z + 6, 24, 0.4f, 14);
    tomb_site_sound(&hollow, TOMB_KIT_WIND, 29, z + 8, 6);
    return hollow;
}

static void plant_all(const TombSite *site, const TernVec2 *places, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tomb_site_plant(site, site->kit->fern, places[i].x, places[i].y);
    }
}

/// Where she starts. A wolf sleeps before the gate.
static void add_landing(const TombKit *kit, int sky)
{
    const TombSite landing = add_hollow(kit, sky, 1,
                                        "######WWpWW######\n"
                                        "######WWpWW######\n"
                                        "######WWpWW######\n"
                                        "######WWpWW######\n"
                                        "#####<.___.>#####\n"
                                        "####w<.._..>e####\n"
                                        "###w<..._...>####\n"
                                        "###w<.ii....>e###\n"
                                        "###w<iii....>e###\n"
                                        "####<.ii....>e###\n"
                                        "####w<......>####\n"
                                        "#####<.....>e####\n"
                                        "#####w<...>e#####\n"
                                        "#######vvv#######\n"
                                        "#######sss#######\n"
                                        "#################\n"
                                        "#################\n");
    tomb_site_entity(&landing, TOMB_TYPE_LARA, 29, 5, TOMB_NORTH);
    static const TernVec2 PINES[] = {{25, 10}, {24.2f, 8.6f}, {26, 6},    {33, 8},   {33.2f, 10.6f},
                                     {32, 6},  {25.8f, 12},   {28, 3.8f}, {34, 9.2f}};
    plant_all(&landing, PINES, TERN_COUNT(PINES));
    for (int side = -1; side <= 1; side += 2) {
        tomb_site_brazier(&landing, 29 + (float)side, 13);
        tomb_site_statue(&landing, 29 + 2.1f * (float)side, 13);
    }
    tomb_site_static(&landing, kit->boulder, 31.4f, 8.4f, 0);
    tomb_site_static(&landing, kit->stump, 27.2f, 11, 0);
    tomb_site_light(&landing, 29, 16, 4, 0.4f, 3);
    tomb_site_entity(&landing, TOMB_TYPE_SMALL_MEDIPACK, 27, 9, 0);
    const int wolf = tomb_site_entity(&landing, TOMB_CAST_HOUND, 31, 11, TOMB_SOUTH);
    tomb_site_trigger(&landing, (TombTriggerDesc){.x = 24, .z = 7, .width = 11, .actions = {tomb_work(wolf)}});
}

static void add_gallery(const TombKit *kit)
{
    const TombLegend legend[] = {{'p', {.ceiling = -3}}, {'e', {.look.floor = kit->emblem}}, {0}};
    const TombSite gallery = tomb_site(kit, (TombRoomDesc){.x = 28,
                                                           .z = 18,
                                                           .ceiling = 8,
                                                           .darkness = GLOOM,
                                                           .legend = legend,
                                                           .look = {kit->paving, kit->blocks, kit->coffers},
                                                           .frieze = kit->frieze,
                                                           .frieze_height = 4,
                                                           .map = "#p#\n"
                                                                  "...\n"
                                                                  ".e.\n"
                                                                  "...\n"
                                                                  ".e.\n"
                                                                  "...\n"
                                                                  ".e.\n"
                                                                  "...\n"});
    TombTriggerDesc trigger = {.x = 28, .z = 18, .width = 3};
    for (int i = 0; i < 3; i++) {
        trigger.actions[i] = tomb_work(
            tomb_site_entity(&gallery, TOMB_TYPE_DART_GUN, i % 2 ? 30 : 28, 19 + 2 * i, i % 2 ? TOMB_WEST : TOMB_EAST));
        tomb_site_brazier(&gallery, i % 2 ? 30.2f : 27.8f, 20 + 2 * (float)i);
    }
    tomb_site_trigger(&gallery, trigger);
    trigger.z = 25;
    trigger.when = TOMB_WHEN_ANTIPAD;
    tomb_site_trigger(&gallery, trigger);
}

/// The locked gate is ahead. The key is to the west, and a shotgun to the east.
static TombSite add_hall(const TombKit *kit)
{
    const TombLegend legend[] = {{'e', {.look.floor = kit->emblem}},
                                 {'s', {.look.floor = kit->sand}},
                                 {'d', {.floor = 1, .look = {.floor = kit->emblem, .wall = kit->blocks}}},
                                 {'<', {.floor = 1, .tilt_x = -1, .look = {kit->sand, kit->sand, {0}}}},
                                 {'I', {.floor = 2, .tilt_x = 1, .tilt_z = -1, .look = {kit->sand, kit->ice, {0}}}},
                                 {0}};
    const TombSite hall = tomb_site(kit, (TombRoomDesc){.x = 24,
                                                        .z = 26,
                                                        .ceiling = TOMB_KIT_COLUMN_CLICKS,
                                                        .darkness = GLOOM,
                                                        .legend = legend,
                                                        .look = {kit->paving, kit->blocks, kit->coffers},
                                                        .frieze = kit->frieze,
                                                        .frieze_height = 4,
                                                        .map = "ss...e.....\n"
                                                               "s..........\n"
                                                               "...........\n"
                                                               "...........\n"
                                                               "e....d....e\n"
                                                               "...........\n"
                                                               "..........s\n"
                                                               "<s.......ss\n"
                                                               "<ss.....ssI\n"});
    tomb_site_statue(&hall, 29, 30);
    tomb_site_light(&hall, 29, 28.6f, 12, 0.6f, 7);
    for (int i = 0; i < 4; i++) {
        const float east = i % 2 ? 1 : -1, north = i / 2 ? 1 : -1;
        tomb_site_static(&hall, kit->column, 29 + 3 * east, 30 + 2 * north, 0);
        tomb_site_brazier(&hall, 29 + 5.1f * east, 30 + 1.1f * north);
        tomb_site_icicles(&hall, 29 + 4 * east, 30 + 3.4f * north);
    }
    tomb_site_brazier(&hall, 27.9f, 34.1f);
    tomb_site_brazier(&hall, 31.1f, 34.1f);
    tomb_site_static(&hall, kit->urn, 34, 34.1f, 0);
    tomb_site_static(&hall, kit->crate, 33.2f, 34, 0);
    const int bats[] = {tomb_site_bat(&hall, 27, 33, 12), tomb_site_bat(&hall, 32, 33, 14)};
    tomb_site_trigger(&hall, (TombTriggerDesc){.x = 29, .z = 26, .actions = {tomb_work(bats[0]), tomb_work(bats[1])}});
    return hall;
}

/// Someone came before her, and two wolves sleep by what is left. The ledge behind them is the secret.
static void add_camp(const TombKit *kit)
{
    const TombLook built = {kit->paving, kit->blocks, kit->coffers};
    const TombLegend legend[] = {{'p', {.ceiling = -3, .look = built}},
                                 {'i', {.look.floor = kit->ice}},
                                 {'^', {.floor = 3, .tilt_z = 3}},
                                 {'v', {.floor = 3, .tilt_z = -3}},
                                 {0}};
    const TombSite camp = tomb_site(kit, (TombRoomDesc){.x = 35,
                                                        .z = 26,
                                                        .ceiling = 8,
                                                        .darkness = 0.5f,
                                                        .legend = legend,
                                                        .look = {kit->sand, kit->ice, kit->ice},
                                                        .map = "###^^#..##\n"
                                                               "##^....i.7\n"
                                                               "##.ii#...#\n"
                                                               "#..ii....#\n"
                                                               "p........#\n"
                                                               "#........#\n"
                                                               "##..#...i#\n"
                                                               "##v....ii#\n"
                                                               "###vv#..##\n"});
    tomb_site_vault(&camp, "00012333222", "0123333210");
    tomb_site_light(&camp, 38, 30, 9, 0.5f, 5);
    tomb_site_light(&camp, 42.5f, 33, 9, 0.35f, 3);
    tomb_site_brazier(&camp, 42, 29);
    tomb_site_static(&camp, kit->tent, 42.8f, 30.2f, TOMB_WEST);
    tomb_site_static(&camp, kit->crate, 43.1f, 28.6f, 0);
    tomb_site_static(&camp, kit->crate, 43, 31.2f, TOMB_EAST);
    static const TernVec2 ICICLES[] = {{37, 31}, {38, 28}, {39, 32}, {40, 29}, {41, 27}, {42, 33}, {43, 29}};
    for (size_t i = 0; i < TERN_COUNT(ICICLES); i++) {
        tomb_site_icicles(&camp, ICICLES[i].x, ICICLES[i].y);
    }
    const int wolves[] = {tomb_site_entity(&camp, TOMB_CAST_HOUND, 41, 26, TOMB_NORTH),
                          tomb_site_entity(&camp, TOMB_CAST_HOUND, 41, 34, TOMB_SOUTH)};
    tomb_site_entity(&camp, SHELLS, 40, 30, 0);
    tomb_site_trigger(&camp, (TombTriggerDesc){.x = 41,
                                               .z = 30,
                                               .when = TOMB_WHEN_PICKUP,
                                               .entity = tomb_site_entity(&camp, SHOTGUN, 41, 30, 0),
                                               .actions = {tomb_work(wolves[0]), tomb_work(wolves[1]), DANGER}});

    const TombSite grotto = tomb_site(kit, (TombRoomDesc){.x = 45,
                                                          .z = 32,
                                                          .floor = 7,
                                                          .ceiling = 13,
                                                          .darkness = 0.4f,
                                                          .look = {kit->ice, kit->ice, kit->ice},
                                                          .map = "#..\n"
                                                                 "...\n"
                                                                 "#..\n"});
    tomb_site_static(&grotto, kit->idol, 47.1f, 33, TOMB_WEST);
    tomb_site_light(&grotto, 46.3f, 33, 11, 0.6f, 3);
    tomb_site_icicles(&grotto, 47, 34);
    tomb_site_icicles(&grotto, 47, 32);
    tomb_site_entity(&grotto, MAGNUMS, 46, 33, 0);
    tomb_site_entity(&grotto, TOMB_TYPE_LARGE_MEDIPACK, 46, 34, 0);
    tomb_site_trigger(&grotto, (TombTriggerDesc){.x = 45, .z = 33, .actions = {{.what = TOMB_DO_SECRET}}});
}

/// Three blades across a causeway, each started a step after the last. The pit can be climbed out of.
static void add_causeway(const TombKit *kit, const TombSite *hall)
{
    const TombLegend legend[] = {
        {'p', {.ceiling = -5}}, {'*', {.floor = -4, .look.floor = kit->ice}}, {'e', {.look.floor = kit->emblem}}, {0}};
    const TombSite way = tomb_site(kit, (TombRoomDesc){.x = 14,
                                                       .z = 29,
                                                       .ceiling = TOMB_CAST_BLADE_CLICKS,
                                                       .darkness = GLOOM,
                                                       .legend = legend,
                                                       .look = {kit->paving, kit->blocks, kit->coffers},
                                                       .frieze = kit->frieze,
                                                       .frieze_height = 4,
                                                       .map = "#.******.#\n"
                                                              "p.e.e.e..p\n"
                                                              "#.******.#\n"});
    for (int i = 0; i < 3; i++) {
        const int blade = tomb_site_entity(&way, TOMB_TYPE_BLADE, 20 - 2 * i, 30, TOMB_WEST);
        tomb_site_trigger(i ? &way : hall, (TombTriggerDesc){.x = 24 - i, .z = 30, .actions = {tomb_work(blade)}});
        tomb_site_light(&way, 21 - 2 * (float)i, 30, 5, 0.45f, 3.5f);
    }
    for (int i = 0; i < 12; i++) {
        tomb_site_entity(&way, TOMB_TYPE_SPIKES, 16 + i / 2, i % 2 ? 31 : 29, i * TOMB_EAST);
    }
    tomb_site_brazier(&way, 15, 31.1f);
    tomb_site_brazier(&way, 15, 28.9f);
}

/// She climbs the frozen falls from the south, and jumps a gap over the pool. Taking the key opens the way out.
static void add_falls(const TombKit *kit)
{
    const TombLook built = {kit->paving, kit->blocks, kit->coffers}, crag = {.wall = kit->rock};
    const TombLegend legend[] = {
        {'~', {.floor = -1}},
        {'4', {.floor = 4, .look = crag}},
        {'7', {.floor = 7, .look = crag}},
        {'A', {.floor = 10, .look = crag}},
        {'B', {.floor = 13, .look = crag}},
        {'L', {.floor = LOFT_CLICKS, .look = built}},
        {'K', {.floor = LOFT_CLICKS, .look.floor = kit->emblem}},
        {'g', {.floor = LOFT_CLICKS, .ceiling = -5, .blockable = true, .look = built}},
        {0},
    };
    const TombSite falls = tomb_site(kit, (TombRoomDesc){.x = 7,
                                                         .z = 26,
                                                         .ceiling = 26,
                                                         .darkness = 0.5f,
                                                         .legend = legend,
                                                         .look = {kit->sand, kit->ice, kit->ice},
                                                         .map = "####g##\n"
                                                                "####g##\n"
                                                                "LLKLL##\n"
                                                                "B~~~~~.\n"
                                                                "B~~~~~.\n"
                                                                "~~~~~~.\n"
                                                                "BB.....\n"
                                                                "BBA74..\n"});
    tomb_site_light(&falls, 10.5f, 28.5f, 7, 0.5f, 6);
    tomb_site_light(&falls, 9, 29, 21, 0.5f, 6);
    tomb_site_light(&falls, 9, 31, LOFT_CLICKS + 3, 0.6f, 2.5f);
    tomb_site_sound(&falls, TOMB_KIT_LAPPING, 10, 29, 0);
    for (int i = 0; i < 5; i++) {
        tomb_site_icicles(&falls, 8 + (float)i, 27 + (float)(i * 2 % 4));
    }
    tomb_site(kit, (TombRoomDesc){.x = 7,
                                  .z = 28,
                                  .floor = -9,
                                  .ceiling = -1,
                                  .water = true,
                                  .darkness = 0.3f,
                                  .look = {kit->rock, kit->ice, kit->ice},
                                  .surface = kit->water,
                                  .map = "#.....\n"
                                         "#.....\n"
                                         "......\n"});
    tomb_site_entity(&falls, SHELLS, 8, 26, 0);
    const int bats[] = {tomb_site_bat(&falls, 10, 27, 9), tomb_site_bat(&falls, 12, 26, 11)};
    tomb_site_trigger(&falls, (TombTriggerDesc){.x = 13, .z = 30, .actions = {tomb_work(bats[0]), tomb_work(bats[1])}});
    const int gate = tomb_site_entity(&falls, PORTCULLIS, 11, 32, TOMB_SOUTH);
    tomb_site_trigger(&falls, (TombTriggerDesc){.x = 9,
                                                .z = 31,
                                                .when = TOMB_WHEN_PICKUP,
                                                .entity = tomb_site_entity(&falls, TOMB_TYPE_KEY, 9, 31, 0),
                                                .actions = {tomb_work(gate), tomb_site_camera(&falls, 11, 29.4f, 20, 2),
                                                            tomb_look_at(gate)}});
}

/// The way back to the hall. The boulder gains on her, and ends in the pit that she jumps.
static void add_chute(const TombKit *kit)
{
    static const int FLOORS[] = {19, 19, 18, 17, 17, 16, 15, 14, 13, 12, 11, 10, 9, 4, 9, 9};
    const TombSite chute = tomb_site(
        kit, (TombRoomDesc){
                 .x = 8, .z = 34, .width = 16, .depth = 1, .darkness = 0.5f, .look = {kit->sand, kit->ice, kit->ice}});
    for (int i = 0; i < 16; i++) {
        TombSquare *square = tomb_build_square(kit->builder, chute.room, 8 + i, 34);
        square->floor = FLOORS[i];
        square->tilt_x = square->ceiling_tilt_x = i < 15 && FLOORS[i + 1] == FLOORS[i] - 1 ? -1 : 0;
        square->ceiling = TERN_MAX(FLOORS[i], 9) + 7 + square->tilt_x;
        if (i % 4 == 1) {
            tomb_site_light(&chute, 8 + (float)i, 34, square->floor + 4, 0.55f, 3.5f);
        }
    }
    tomb_build_square(kit->builder, chute.room, 21, 34)->look.floor = kit->rock;
    const int boulder = tomb_site_entity(&chute, TOMB_TYPE_BOULDER, 8, 34, TOMB_EAST);
    tomb_site_trigger(&chute, (TombTriggerDesc){.x = 12, .z = 34, .actions = {tomb_work(boulder), DANGER}});
    tomb_site_entity(&chute, TOMB_TYPE_SMALL_MEDIPACK, 23, 34, 0);
}

/// Behind the gate: two pairs of jaws, and three fires that the rose puts out for five seconds.
static void add_gauntlet(const TombKit *kit, const TombSite *hall)
{
    const TombLegend legend[] = {{'g', {.ceiling = -4, .blockable = true}},
                                 {'j', {.ceiling = -4}},
                                 {'e', {.look.floor = kit->emblem}},
                                 {'f', {.look.floor = kit->grate}},
                                 {0}};
    const TombSite way = tomb_site(kit, (TombRoomDesc){.x = 28,
                                                       .z = 35,
                                                       .ceiling = 8,
                                                       .darkness = GLOOM,
                                                       .legend = legend,
                                                       .look = {kit->paving, kit->blocks, kit->coffers},
                                                       .frieze = kit->frieze,
                                                       .frieze_height = 4,
                                                       .map = "#e#\n"
                                                              "#f#\n"
                                                              "#f#\n"
                                                              "#f#\n"
                                                              "...\n"
                                                              ".e.\n"
                                                              "...\n"
                                                              "#j#\n"
                                                              "...\n"
                                                              "#j#\n"
                                                              "...\n"
                                                              "#g#\n"
                                                              "#g#\n"});
    const int gate = tomb_site_entity(&way, PORTCULLIS, 29, 35, TOMB_SOUTH);
    tomb_site_trigger(hall, (TombTriggerDesc){.x = 30,
                                              .z = 34,
                                              .when = TOMB_WHEN_KEY,
                                              .entity = tomb_site_entity(hall, TOMB_TYPE_KEYHOLE, 30, 34, TOMB_NORTH),
                                              .actions = {tomb_work(gate)}});
    for (int i = 0; i < 2; i++) {
        const int jaws = tomb_site_entity(&way, TOMB_TYPE_SLAMMING_DOORS, 29, 38 + 2 * i, TOMB_NORTH);
        tomb_site_trigger(&way, (TombTriggerDesc){.x = 29, .z = 35 + i, .actions = {tomb_work(jaws)}});
        tomb_site_brazier(&way, i ? 30.1f : 27.9f, 37 + 2 * (float)i);
    }
    tomb_site_brazier(&way, 27.9f, 42);
    tomb_site_light(&way, 29, 45, 3, 0.9f, 4);
    TombTriggerDesc douse = {.x = 29, .z = 42, .when = TOMB_WHEN_PAD, .timer = 5};
    for (int i = 0; i < 3; i++) {
        douse.actions[i] = tomb_work(tomb_build_entity(kit->builder, TOMB_TYPE_FLAME_EMITTER, way.room,
                                                       tomb_sector_point(29, 44 + i, 0), 0, ON_UNTIL_TRIGGERED));
    }
    tomb_site_trigger(&way, douse);
    douse.z = 47;
    tomb_site_trigger(&way, douse);
}

/// The pack guards the beacon. Its switch lights it, and opens the last gate.
static void add_summit(const TombKit *kit, int sky)
{
    const TombSite summit = add_hollow(kit, sky, 48,
                                       "#######WWW#######\n"
                                       "#######WpW#######\n"
                                       "#######WgW#######\n"
                                       "#######WgW#######\n"
                                       "#####<.___.>#####\n"
                                       "####w<.._..>e####\n"
                                       "####<..ddd..>####\n"
                                       "###w<..dBd..>e###\n"
                                       "###w<..ddd..>e###\n"
                                       "###w<..._...>e###\n"
                                       "####<..._...>####\n"
                                       "####w<.._..>e####\n"
                                       "#####<.___.>#####\n"
                                       "######WWpWW######\n"
                                       "######WWpWW######\n"
                                       "######WWpWW######\n"
                                       "######WWpWW######\n");
    static const TernVec2 PINES[] = {{25, 54}, {24.3f, 56}, {25.8f, 59}, {33, 58}, {33.8f, 55.6f}, {32.2f, 53}};
    plant_all(&summit, PINES, TERN_COUNT(PINES));
    for (int side = -1; side <= 1; side += 2) {
        tomb_site_statue(&summit, 29 + 2.1f * (float)side, 60);
        tomb_site_brazier(&summit, 29 + (float)side, 60.1f);
        tomb_site_static(&summit, side < 0 ? kit->stump : kit->short_column, 29 + 2.6f * (float)side, 55, 0);
    }
    tomb_site_light(&summit, 29, 50, 4, 0.4f, 3);
    tomb_site_light(&summit, 29, 55, 6, 0.4f, 4);
    tomb_site_light(&summit, 29, 63, 3, 0.8f, 2);
    tomb_site_static(&summit, kit->idol, 29, 63.3f, TOMB_SOUTH);
    tomb_site_entity(&summit, SHELLS, 29, 49, 0);
    const int pack[] = {tomb_site_entity(&summit, TOMB_CAST_HOUND, 26, 58, TOMB_SOUTH),
                        tomb_site_entity(&summit, TOMB_CAST_HOUND, 32, 57, TOMB_SOUTH),
                        tomb_site_entity(&summit, TOMB_CAST_HOUND, 29, 60, TOMB_SOUTH)};
    tomb_site_trigger(
        &summit, (TombTriggerDesc){.x = 29,
                                   .z = 52,
                                   .actions = {tomb_work(pack[0]), tomb_work(pack[1]), tomb_work(pack[2]), DANGER}});
    const int beacon = tomb_site_entity(&summit, TOMB_TYPE_FLAME_EMITTER, 29, 57, 0),
              gate = tomb_site_entity(&summit, PORTCULLIS, 29, 61, TOMB_SOUTH);
    tomb_site_switch(&summit, TOMB_NORTH,
                     (TombTriggerDesc){.x = 29,
                                       .z = 56,
                                       .actions = {tomb_work(beacon), tomb_work(gate),
                                                   tomb_site_camera(&summit, 31, 54.6f, 9, 4), tomb_look_at(beacon)}});
    tomb_site_trigger(&summit, (TombTriggerDesc){.x = 29, .z = 63, .actions = {{.what = TOMB_DO_END}}});
}

void *tomb_make_roost(size_t *size)
{
    TombKit kit = {.builder = tomb_builder_create()};
    tomb_add_cast(kit.builder, TOMB_COAT_WINTER);
    tomb_add_traps(kit.builder);
    tomb_kit_paint_winter(&kit);
    tomb_kit_carve(&kit);
    tomb_kit_record(&kit, TOMB_SOUNDS_OF_LEVELS);
    const int sky = tomb_kit_dome(&kit, true, 8.3f);
    add_landing(&kit, sky);
    add_gallery(&kit);
    const TombSite hall = add_hall(&kit);
    add_camp(&kit);
    add_causeway(&kit, &hall);
    add_falls(&kit);
    add_chute(&kit);
    add_gauntlet(&kit, &hall);
    add_summit(&kit, sky);
    return tomb_builder_encode(kit.builder, size);
}
