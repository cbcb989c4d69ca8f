// What reaches the screen. Pictures are of one colour, whose channels the palette holds exactly.
#include "studio.h"

#include "tomb/explorer/explorer.h"
#include "tomb/world/triggers.h"

static const TernColor8 red = {200, 40, 40, 255}, green = {40, 200, 40, 255}, blue = {40, 40, 200, 255},
                        grey = {160, 160, 160, 255}, black = {0, 0, 0, 255};
static TernColor8 pixels[HEIGHT][WIDTH];

static TombLook plain(TombBuilder *builder, TernColor8 color)
{
    const TombPicture picture =
        tomb_build_picture(builder, &(TombPictureDesc){.width = 1, .height = 1, .texels = &color});
    return (TombLook){picture, picture, picture};
}

static TombBuilder *begin(void)
{
    TombBuilder *builder = tomb_builder_create();
    tomb_add_explorer(builder);
    return builder;
}

// From the middle of a sector, with the yaw and the pitch in degrees.
static void shoot(TombPlay *play, int32_t room, TombVec32 at, int yaw, int pitch)
{
    TombStage *stage = stage_of(play);
    tomb_set_photo(play->world, true);
    stage->eye = tomb_metres_32(at);
    stage->rotation = tomb_quat_of((TombAngle3){{pitch * 65536 / 360}, {yaw * 65536 / 360}, {0}});
    stage->room = room;
    run_frames(play, 0, 1);
    TernGfx *gfx = tern_resource(play->world, TernCanvas)->gfx;
    assert_int_equal(tern_gfx_last_frame_stats(gfx).refusals + tern_gfx_last_frame_stats(gfx).driver_errors, 0);
    assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, pixels, sizeof pixels));
}

static void check_pixel(int x, int y, TernColor8 color, TernVec3 factor, double tolerance)
{
    assert_near(pixels[y][x].r, color.r * factor.x, tolerance);
    assert_near(pixels[y][x].g, color.g * factor.y, tolerance);
    assert_near(pixels[y][x].b, color.b * factor.z, tolerance);
}

static void check_middle(TernColor8 color)
{
    check_pixel(WIDTH / 2, HEIGHT / 2, color, tern_vec3(1, 1, 1), 2);
}

static void set_original(const TombPlay *play, bool original)
{
    tern_edit_resource(play->world, TombStyle)->original = original;
}

TEST(a_shade_multiplies_the_texture_in_either_look_and_water_tints_it)
{
    TombBuilder *builder = begin();
    const TombLook look = plain(builder, grey);
    for (int i = 0; i < 3; i++) {
        tomb_build_room(builder, &(TombRoomDesc){.x = 4 * i, .width = 2, .depth = 2, .look = look, .water = i == 2});
    }
    tomb_build_room(builder, &(TombRoomDesc){.x = 12, .width = 3, .depth = 22, .look = look});
    tomb_build_entity(builder, 0, 0, tomb_floor_point(builder, 0, 0, 0), 0, 0);
    TombPlay play = open_studio(builder, true);
    const TombRoom *dim = &play.tomb.data->rooms.items[1];
    for (uint32_t i = 0; i < dim->vertices.count; i++) {
        dim->vertices.items[i].shade = 6144;
    }
    for (int original = 0; original < 2; original++) {
        set_original(&play, original);
        for (int room = 0; room < 2; room++) {
            const float factor = room ? 2 - 6144.0f / 4096 : 1;
            shoot(&play, room, tomb_sector_point(4 * room, 1, 8), 0, 0);
            check_pixel(WIDTH / 2, HEIGHT / 2, grey, tern_vec3(factor, factor, factor), original ? 1 : 3);
        }
        // It shimmers, so only the hue is fixed.
        shoot(&play, 2, tomb_sector_point(8, 1, 8), 0, 0);
        const TernColor8 wet = pixels[HEIGHT / 2][WIDTH / 2];
        assert_near((double)wet.r / wet.b, 0.6, 0.03);
        assert_near((double)wet.g / wet.b, 0.7, 0.03);
        // The original fades from 12 sectors to 20.
        shoot(&play, 3, (TombVec32){13 * 1024 + 512, -2048, 6 * 1024}, 0, 0);
        check_pixel(WIDTH / 2, HEIGHT / 2, grey, original ? tern_vec3(0.5f, 0.5f, 0.5f) : tern_vec3(1, 1, 1), 3);
    }
    tomb_play_end(&play);
}

// Multisampling shades the middle of a pixel even where that lies outside the face, and so beyond its shades.
TEST(the_edges_of_black_faces_do_not_sparkle)
{
    TombBuilder *builder = begin();
    tomb_build_room(builder, &(TombRoomDesc){.width = 3, .depth = 20, .ceiling = 4, .look = plain(builder, grey)});
    tomb_build_entity(builder, 0, 0, tomb_floor_point(builder, 0, 0, 0), 0, 0);
    TombPlay play = open_studio(builder, true);
    tern_edit_resource(play.world, TernRenderSettings)->quality = TERN_QUALITY_HIGH;
    const TombRoom *room = &play.tomb.data->rooms.items[0];
    for (uint32_t i = 0; i < room->vertices.count; i++) {
        room->vertices.items[i].shade = room->vertices.items[i].position.z & 1024 ? 8191 : 6144;
    }
    shoot(&play, 0, tomb_sector_point(1, 2, 2), 5, 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_in_range(pixels[i / WIDTH][i % WIDTH].r, 0, grey.r);
    }
    tomb_play_end(&play);
}

TEST(of_rooms_that_overlap_only_the_one_behind_the_portal_shows_and_only_through_it)
{
    TombBuilder *builder = begin();
    const TombLook far = plain(builder, green);
    // The far room reaches back beside the near one, and into it.
    const int near =
        tomb_build_room(builder, &(TombRoomDesc){.map = "#.#\n...\n...\n...\n", .look = plain(builder, red)});
    const int beyond = tomb_build_room(builder, &(TombRoomDesc){.z = 4, .width = 3, .depth = 2, .look = far});
    tomb_build_room(builder, &(TombRoomDesc){.z = 1, .width = 3, .depth = 1, .layer = 1, .look = plain(builder, blue)});
    const int sign = tomb_build_sprite(builder, far.wall, 700, 4096);
    tomb_build_room_sprite(builder, beyond, sign, tomb_sector_point(0, 2, 0), true);
    tomb_build_entity(builder, 0, near, tomb_floor_point(builder, near, 2, 0), 0, 0);
    TombPlay play = open_studio(builder, true);
    set_original(&play, true);
    shoot(&play, near, tomb_sector_point(1, 0, 8), 0, 0);
    check_middle(green);
    check_pixel(WIDTH / 2 - 38, HEIGHT / 2, red, tern_vec3(1, 1, 1), 2); // Where that sprite stands.
    assert_false(tomb_slot_is_seen(&stage_of(&play)->set->seen, 2));
    shoot(&play, near, tomb_sector_point(1, 0, 8), 180, 0);
    assert_false(tomb_slot_is_seen(&stage_of(&play)->set->seen, beyond));
    // In the very plane of the portal, both sides show.
    shoot(&play, near, (TombVec32){1536, -2048, 4096}, 0, 0);
    check_middle(green);
    shoot(&play, near, (TombVec32){1536, -2048, 4096}, 180, 0);
    check_middle(red);
    tomb_play_end(&play);
}

TEST(textures_step_every_five_ticks_holes_show_through_and_a_flip_swaps_rooms)
{
    TombBuilder *builder = begin();
    const TernColor8 frames[] = {red, green, blue}, holed[] = {{0, 0, 0, 0}, black};
    const TombPicture moving =
        tomb_build_picture(builder, &(TombPictureDesc){1, 1, frames, .count = 3, .animated = true});
    const int room = tomb_build_room(builder, &(TombRoomDesc){.width = 1, .depth = 3, .look.wall = moving});
    const int other = tomb_build_alternate(builder, room, false);
    const TombLook flipped = plain(builder, grey);
    *tomb_build_square(builder, other, 0, 2) = (TombSquare){.floor = 15, .ceiling = 16, .look = flipped};
    const int sprite =
        tomb_build_sprite(builder, tomb_build_picture(builder, &(TombPictureDesc){2, 1, holed, .count = 1}), 512, 512);
    tomb_build_room_sprite(builder, other, sprite, tomb_sector_point(0, 1, 7), true);
    tomb_build_entity(builder, 0, room, tomb_floor_point(builder, room, 0, 0), 0, 0);
    TombPlay play = open_studio(builder, true);
    set_original(&play, true);
    for (int i = 0; i < 6; i++) {
        shoot(&play, room, tomb_sector_point(0, 0, 8), 0, 0);
        check_middle(frames[play.tomb.state->time.value / 5 % 3]);
        tomb_play_ticks(&play, 0, 3);
    }
    tomb_flip(&play.tomb);
    shoot(&play, room, tomb_sector_point(0, 0, 8), 0, 0);
    check_pixel(WIDTH / 2 - 8, HEIGHT / 2, grey, tern_vec3(1, 1, 1), 2);
    check_pixel(WIDTH / 2 + 8, HEIGHT / 2, black, tern_vec3(1, 1, 1), 8);
    tomb_play_end(&play);
}

static int darkest(int from_x, int from_y, int size)
{
    int least = 255;
    for (int i = 0; i < size * size; i++) {
        least = TERN_MIN(least, pixels[from_y + i / size][from_x + i % size].g);
    }
    return least;
}

TEST(her_shadow_and_a_dark_corner_are_options)
{
    TombBuilder *builder = begin();
    tomb_build_room(builder, &(TombRoomDesc){.width = 3, .depth = 3, .look = plain(builder, grey)});
    tomb_build_entity(builder, 0, 0, tomb_floor_point(builder, 0, 1, 1), 0, 0);
    TombPlay play = open_studio(builder, true);
    play.tomb.lara->position.y.value = -2000;
    for (int original = 0; original < 2; original++) {
        set_original(&play, original);
        shoot(&play, 0, tomb_sector_point(1, 1, 5), 0, -88);
        // A shadow takes 60% of the light.
        assert_near(darkest(WIDTH / 2 - 24, HEIGHT / 2 - 24, 48), original ? 160 : 160 * pow(0.4, 1 / 2.2), 8);
    }
    set_original(&play, false);
    shoot(&play, 0, tomb_sector_point(2, 2, 2), 45, -35);
    check_middle(grey);
    tern_edit_resource(play.world, TernRenderSettings)->ambient_occlusion = TERN_ON;
    shoot(&play, 0, tomb_sector_point(2, 2, 2), 45, -35);
    assert_true(darkest(WIDTH / 2 - 4, HEIGHT / 2 - 4, 8) < 145);
    assert_true(tern_resource(play.world, TernRenderStats)->passes.depth_prefill);
    tomb_play_end(&play);
}

TEST(a_walk_through_portals_that_form_cycles_ends)
{
    TombBuilder *builder = begin();
    for (int i = 0; i < 36; i++) {
        tomb_build_room(builder, &(TombRoomDesc){.x = i % 6, .z = i / 6, .width = 1, .depth = 1, .ceiling = 4});
    }
    tomb_build_entity(builder, 0, 0, tomb_floor_point(builder, 0, 0, 0), 0, 0);
    TombPlay play = tomb_play_built(builder);
    // Every portal now faces the eye, as in rooms that overlap, so each leads back as well as on.
    for (uint32_t i = 0; i < 36; i++) {
        const TombRoom *room = &play.tomb.data->rooms.items[i];
        for (TombPortal *portal = room->portals.items; portal < room->portals.items + room->portals.count; portal++) {
            portal->normal = (TombVec16){-1, 0, -1};
        }
    }
    const TernAffine place =
        tern_affine_from_trs(tomb_metres(100, -512, 100), tomb_quat_of((TombAngle3){.y = {8192}}), tern_vec3(1, 1, 1));
    const TernCameraView view = tern_camera_view(&TERN_VALUE(TernCamera, .fov_y = 2), &place, 1);
    TombSeen seen = {0};
    tomb_look_through_portals(&seen, &play.tomb, 0, &view);
    for (int32_t slot = 0; slot < 36; slot++) {
        assert_true(tomb_slot_is_seen(&seen, slot));
    }
    assert_in_range(seen.steps, 36, 36 * 10);
    tomb_seen_free(&seen);
    tomb_play_end(&play);
}

int run_picture_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shade_multiplies_the_texture_in_either_look_and_water_tints_it),
        cmocka_unit_test(the_edges_of_black_faces_do_not_sparkle),
        cmocka_unit_test(of_rooms_that_overlap_only_the_one_behind_the_portal_shows_and_only_through_it),
        cmocka_unit_test(textures_step_every_five_ticks_holes_show_through_and_a_flip_swaps_rooms),
        cmocka_unit_test(her_shadow_and_a_dark_corner_are_options),
        cmocka_unit_test(a_walk_through_portals_that_form_cycles_ends),
    };
    return cmocka_run_group_tests_name("pictures", tests, NULL, NULL);
}
