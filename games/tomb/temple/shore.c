// The shore at dawn, which is the set of both the title and the cutscene.
#include "../explorer/craft.h"
#include "../explorer/explorer.h"
#include "../menu/models.h"
#include "cast.h"
#include "site.h"
#include "works.h"

enum {
    MIDDLE = 12,
    STAGE = 9, ///< The z of the scene's origin.
    TITLE_TICKS = 1800,
    LENS = 182, ///< A degree.
};

static int boat(const TombKit *kit)
{
    TombShape shape = {0};
    TUBE(&shape, 8, COLOR(0x7c3428), TIP(-900, 250), RING(-650, 60, 250, 190), RING(0, 30, 380, 230),
         RING(600, 70, 270, 200), TIP(1050, 330));
    for (size_t i = 0; i < shape.vertices.count; i++) {
        TernVec3 *point = &shape.vertices.items[i];
        point->z = tern_min(point->z, 130 + point->y * point->y / 5000); // The deck.
    }
    tomb_shape_lay_ahead(&shape);
    TUBE(&shape, 5, COLOR(0x58402c), TIP(-2050, 200), RING(-2000, 200, 16, 16), RING(-100, 200, 26, 26));
    for (int i = 0; i < 4; i++) {
        TernVec3 corners[4];
        for (int k = 0; k < 4; k++) {
            const float down = (float)(i + (k > 1)) / 4, aft = k == 1 || k == 2 ? 1 : 0;
            corners[k] = tern_vec3(aft * (420 * down + 120 * tomb_wave(down / 2)), tern_lerp(-1950, -380, down),
                                   180 - aft * (40 + 1000 * down));
        }
        tomb_shape_sheet(&shape, corners, COLOR(i == 2 ? 0xc4452a : 0xf4e8d0));
    }
    return tomb_build_static_type(kit->builder, &shape, false);
}

static TombSite add_shore(TombKit *kit)
{
    tomb_kit_paint_shore(kit);
    tomb_kit_carve(kit);
    const TombLegend legend[] = {{'~', {.floor = -1, .look.floor = kit->sea}},
                                 {'v', {.tilt_z = -1}},
                                 {'p', {.look.floor = kit->paving}},
                                 {'r', {.floor = 3, .tilt_x = -3, .tilt_z = -1, .look.floor = kit->rock}},
                                 {'R', {.floor = 4, .tilt_x = 3, .tilt_z = -2, .look.floor = kit->rock}},
                                 {0}};
    const TombSite shore = tomb_site(kit, (TombRoomDesc){.x = 1,
                                                         .z = 1,
                                                         .ceiling = 48,
                                                         .darkness = 0.38f,
                                                         .legend = legend,
                                                         .look = {kit->sand, kit->rock, kit->rock},
                                                         .map = "~~~~~~~~~~~~~~~~~~~~~~~\n"
                                                                "~~~~~~~~~~~~~~~~~~~~~~~\n"
                                                                "~~~~~~~~~~~~~~~~~~~~~~~\n"
                                                                "~~~~~~~~~~~~~~~~~~~~~~~\n"
                                                                "~~~~~~~~~~~~~~~~~~~~~~~\n"
                                                                "~~~~~~~~~~~~~~~~~~~~~~~\n"
                                                                "~~~~~~~~~~~~~~~~~~~~~~~\n"
                                                                "~~~~~~~~~~~~~~~~~~~~~~~\n"
                                                                "~~~~~~~~~~~~~~~~~~~~~~~\n"
                                                                "~~~~~~~~~~~~~~~~~~~~~~~\n"
                                                                "##r~~~~~~~~~~~~~~~~~R##\n"
                                                                "###r~~~~~~~~~~~~~~R####\n"
                                                                "####rvvvvvvvvvvvvvR####\n"
                                                                "####r............R#####\n"
                                                                "#####.............#####\n"
                                                                "#####r.....p.....R#####\n"
                                                                "######.....p.....######\n"
                                                                "#######....p....#######\n"
                                                                "#########..p..#########\n"
                                                                "###########p###########\n"
                                                                "###########p###########\n"
                                                                "#######################\n"
                                                                "#######################\n"});
    tomb_site_crags(&shore, 1, kit->rock);
    tomb_build_static(kit->builder, shore.room, tomb_kit_dome(kit, false, 11.3f), tomb_sector_point(MIDDLE, MIDDLE, -1),
                      0);
    tomb_site_light(&shore, MIDDLE, 13, 7, 0.4f, 12);
    static const TernVec2 FERNS[] = {{7, 7.4f},     {8.2f, 6},     {10.2f, 5},  {14, 5.2f},
                                     {15.6f, 6.3f}, {16.8f, 7.6f}, {6.2f, 9.4f}};
    for (size_t i = 0; i < TERN_COUNT(FERNS); i++) {
        tomb_site_plant(&shore, kit->fern, FERNS[i].x, FERNS[i].y);
        tomb_site_plant(&shore, kit->grass, tern_lerp(FERNS[i].x, MIDDLE, 0.2f), FERNS[i].y + 0.6f);
    }
    tomb_site_static(&shore, kit->short_column, 10.6f, 6, 0);
    tomb_site_static(&shore, kit->stump, 13.4f, 6, 0);
    tomb_site_static(&shore, kit->boulder, 8.6f, 11.2f, 0);
    tomb_build_static(kit->builder, shore.room, boat(kit), tomb_sector_point(14, 12, -1), 4000);
    return shore;
}

static void add_frame(TombBuilder *builder, const float *eye, const float *target, float degrees)
{
    tomb_build_cinematic_frame(builder, (TombCinematicFrame){tomb_joint_offset(target[0], target[1], target[2]),
                                                             tomb_joint_offset(eye[0], eye[1], eye[2]),
                                                             (int16_t)(degrees * LENS), 0});
}

void *tomb_make_title(size_t *size)
{
    TombKit kit = {.builder = tomb_builder_create()};
    tomb_add_menu_models(kit.builder);
    const TombSite shore = add_shore(&kit);
    tomb_kit_record(&kit, TOMB_SOUNDS_OF_MENUS);
    tomb_site_statue(&shore, 9.4f, 10);
    tomb_site_static(&shore, kit.brazier, 10.3f, 9.4f, 0);
    tomb_site_static(&shore, kit.urn, 8.9f, 9.3f, 0);
    tomb_site_static(&shore, kit.stump, 15, 9.6f, 0);
    for (int tick = 0; tick < TITLE_TICKS; tick++) {
        const float turn = (float)tick / TITLE_TICKS, middle = (MIDDLE + 0.5f) * 1024;
        add_frame(kit.builder,
                  (const float[]){middle + 500 * tomb_wave(turn), 760, 6900 + 200 * tomb_wave(turn + 0.25f)},
                  (const float[]){middle - 300 * tomb_wave(turn), 1350, 13000}, 74);
    }
    return tomb_builder_encode(kit.builder, size);
}

/// She comes down the beach, the tern alights on her hand, and it flies off to the north.
static void add_shots(TombBuilder *builder)
{
    // The eye, the target and the field of view. A shot ends where two keys have one tick.
    static const TombSceneKey KEYS[] = {
        {0, {-1100, 420, -900, 0, 620, -2500, 62}},    {120, {-1250, 560, 500, 0, 640, -750, 62}},
        {120, {900, 330, -1900, -200, 1150, 900, 72}}, {215, {1050, 420, -1150, 100, 850, 400, 66}},
        {215, {-820, 700, 640, 60, 640, 110, 48}},     {310, {-470, 680, 800, 70, 650, 110, 42}},
        {310, {-420, 620, -1150, 60, 760, 600, 62}},   {TOMB_SHORE_TICKS, {-750, 900, -2300, 300, 1150, 4000, 70}},
    };
    for (int tick = 0; tick < TOMB_SHORE_TICKS; tick++) {
        const TombSceneKey now = tomb_scene_between(KEYS, TERN_COUNT(KEYS), (float)tick);
        add_frame(builder, now.values, now.values + 3, now.values[6]);
    }
}

void *tomb_make_shore(size_t *size)
{
    TombKit kit = {.builder = tomb_builder_create()};
    tomb_add_actors(kit.builder);
    const TombSite shore = add_shore(&kit);
    tomb_kit_record(&kit, TOMB_SOUNDS_OF_THE_SHORE);
    tomb_site_sound(&shore, TOMB_KIT_SURF, MIDDLE, MIDDLE, 0);
    tomb_site_entity(&shore, TOMB_CAST_ACTOR, MIDDLE, STAGE, TOMB_NORTH);
    tomb_site_entity(&shore, TOMB_CAST_ACTOR + 1, MIDDLE, STAGE, TOMB_NORTH);
    add_shots(kit.builder);
    return tomb_builder_encode(kit.builder, size);
}
