// Guns and the inventory. The figures are those of the notes on Lara, section 8, and on objects, section 4.
#include "tomb/arms/models.h"
#include "tomb/arms/parts.h"
#include "tomb/camera/camera.h"
#include "tomb/explorer/explorer.h"
#include "tomb/support/play.h"
#include "tomb/things/kind.h"
#include "tomb/world/sounds.h"

#include <math.h>
#include <tern/input/actions.h>
#include <tern/save/game.h>

enum {
    BUTT = 145, // It can be shot, and does not move.
    STURDY = 100000,
    MIDDLE = 12 * 1024 + 512,
    PILLAR_Z = 8, // Behind her.
    DRAW = TOMB_KEY_DRAW,
    ACTION = TOMB_KEY_ACTION,
};

static TombLevelData *models;
static TombPlay play;
static Tomb *const tomb = &play.tomb;

static struct {
    int sounds[256], sparks, shots, taken;
    double least_yaw, most_yaw, least_pitch, most_pitch; // Of the sparks, in degrees from a muzzle 650 up.
} heard;

TERN_SYSTEM(listen, receive(TombSound, sounds, sound_count), receive(TombSpray, sprays, spray_count),
            receive(TombShotFired, shots, shot_count), receive(TombTaken, taken, taken_count))
{
    for (size_t i = 0; i < sound_count; i++) {
        heard.sounds[sounds[i].id & 255]++;
    }
    for (size_t i = 0; i < spray_count; i++) {
        const TombLength3 at = sprays[i].position;
        const double x = at.x.value - MIDDLE, z = at.z.value - MIDDLE;
        const double yaw = atan2(x, z) * 180 / TERN_DPI, pitch = atan2(-650 - at.y.value, hypot(x, z)) * 180 / TERN_DPI;
        heard.sparks += sprays[i].kind == TOMB_RICOCHET;
        heard.least_yaw = fmin(heard.least_yaw, yaw);
        heard.most_yaw = fmax(heard.most_yaw, yaw);
        heard.least_pitch = fmin(heard.least_pitch, pitch);
        heard.most_pitch = fmax(heard.most_pitch, pitch);
    }
    (void)shots;
    heard.shots += (int)shot_count;
    heard.taken = taken_count ? taken[0].type : heard.taken;
}

static int build_models(void **state)
{
    (void)state;
    TombBuilder *builder = tomb_builder_create();
    tomb_add_explorer(builder);
    tomb_add_guns(builder);
    TombShape box = {0};
    tomb_shape_box(&box, tern_vec3(-300, -1050, -300), tern_vec3(300, -450, 300), (TombPaint){.color = 0x808080});
    tomb_build_model(builder, BUTT, &(TombJointDesc){.mesh = tomb_build_mesh(builder, &box)}, 1);
    tomb_build_animation(builder, &(TombAnimationDesc){0});
    models = tomb_builder_finish(builder);
    return 0;
}

static int free_models(void **state)
{
    (void)state;
    tomb_level_destroy(models);
    return 0;
}

// She stands in the middle of a hall, facing +z, with pistols.
static int begin(void **state)
{
    (void)state;
    TombBuilder *builder = tomb_builder_create();
    tomb_build_borrow(builder, models);
    const int room = tomb_build_room(builder, &(TombRoomDesc){.width = 25, .depth = 25, .ceiling = 40});
    tomb_build_square(builder, room, 12, PILLAR_Z)->wall = true;
    tomb_build_entity(builder, 0, room, tomb_floor_point(builder, room, 12, 12), 0, 0);
    size_t size;
    void *bytes = tomb_builder_encode(builder, &size);
    TernApp *app = tern_app_create(
        &(TernAppDesc){.title = TOMB_TITLE, .tick_rate = TOMB_TICK_RATE, .threads = 1, .headless = true});
    assert_true(tomb_game_add(app, &(TombGameDesc){.bytes = bytes, .size = size}));
    tern_add_system(app, listen, .stage = TERN_LAST, .presentation = true);
    tern_free(bytes);
    play = tomb_play_app(app);
    *tomb_edit_inventory(tomb) = (TombInventory){.guns[TOMB_PISTOLS] = true};
    memset(&heard, 0, sizeof heard);
    return 0;
}

static int end(void **state)
{
    (void)state;
    tomb_play_end(&play);
    return 0;
}

static void hold(uint32_t keys, int ticks)
{
    tomb_play_ticks(&play, keys, ticks);
}

static void use(int32_t type)
{
    tern_post(play.app, (TernActionChange, .action = tern_hash_text("use"), .value = (float)type, .fleeting = true));
    hold(0, 2);
}

static void take_out(TombGun gun, int32_t shots)
{
    tomb_edit_inventory(tomb)->guns[gun] = true;
    tomb_edit_inventory(tomb)->ammo[gun] = shots;
    use(84 + (int32_t)gun);
    hold(0, 110);
    assert_int_equal(tomb->her->hands, TOMB_HANDS_READY);
    assert_int_equal(tomb->her->arms.gun, gun);
}

static TombItem *item(int32_t index)
{
    return tomb_edit_item(tomb, index);
}

static void put(int32_t index, double degrees, double distance)
{
    const double angle = degrees * TERN_DPI / 180;
    item(index)->position =
        tomb_point(MIDDLE + (int32_t)(distance * sin(angle)), 0, MIDDLE + (int32_t)(distance * cos(angle)));
}

static int32_t set_up_butt(double degrees, double distance)
{
    TombItem *butt = tomb_spawn_item(tomb, BUTT, 0, tomb->lara->position, (TombAngle){0});
    butt->health.value = STURDY;
    put(butt->index, degrees, distance);
    return butt->index;
}

static double degrees_of(TombAngle angle)
{
    return tomb_wrap(angle).value * 360.0 / 65536;
}

TEST(pickups_count_as_the_sheet_says)
{
    TombInventory has = {0};
    assert_int_equal(tomb_inventory_add(&has, 85), 85);
    assert_int_equal(tomb_inventory_add(&has, 85), 89);
    tomb_inventory_add(&has, 89);
    tomb_inventory_add(&has, 86);
    tomb_inventory_add(&has, 91);
    assert_int_equal(tomb_inventory_count(&has, 89), 3 * 2);
    assert_int_equal(tomb_inventory_count(&has, 90), 50);
    assert_int_equal(tomb_inventory_count(&has, 91), 100);
    assert_int_equal(tomb_inventory_count(&has, 87), 0);
    static const int32_t others[][3] = {{93, 108, 1},  {94, 109, 1},  {143, 150, 1}, {110, 114, 0}, {113, 117, 0},
                                        {126, 127, 0}, {129, 133, 0}, {132, 136, 0}, {141, 148, 0}, {142, 149, 0}};
    for (size_t i = 0; i < TERN_COUNT(others); i++) {
        tomb_inventory_add(&has, others[i][0]);
        const TombInventory kept = tomb_inventory_carry_over(&has);
        assert_int_equal(tomb_inventory_count(&has, others[i][0]), 1);
        assert_int_equal(tomb_inventory_model(others[i][0]), others[i][1]);
        assert_int_equal(tomb_inventory_count(&kept, others[i][0]), others[i][2]);
        assert_true(kept.guns[TOMB_SHOTGUN] && kept.ammo[TOMB_UZIS] == 100);
    }
    assert_int_equal(tomb_inventory_add(&has, 57), TOMB_NONE);
    tomb_give(tomb, 144);
    hold(0, 1);
    assert_int_equal(heard.taken, 144);
    assert_int_equal(tomb_carries(tomb, 144), 1);
}

TEST(medipacks_heal_half_and_whole_and_are_not_wasted)
{
    *tomb_edit_inventory(tomb) = (TombInventory){.small_medipacks = 2, .large_medipacks = 1, .keys = {1}};
    use(93);
    assert_int_equal(tomb_carries(tomb, 93), 2);
    tomb->lara->health.value = 100;
    use(93);
    assert_int_equal(tomb->lara->health.value, 600);
    use(93);
    assert_int_equal(tomb->lara->health.value, 1000);
    tomb->lara->health.value = 1;
    use(93);
    assert_int_equal(tomb->lara->health.value, 1);
    use(94);
    assert_int_equal(tomb->lara->health.value, 1000);
    use(129);
    assert_true(heard.sounds[TOMB_SFX_NO] == 1 && tomb_carries(tomb, 129) == 1);
}

TEST(pistols_leave_their_holsters_on_frame_13_and_go_back)
{
    for (int frame = 5; frame <= 23; frame++) {
        hold(DRAW, 1);
        assert_int_equal(tomb->her->arms.left.frame, frame);
        assert_int_equal(tomb_arms_mesh_model(tomb, 10) + tomb_arms_mesh_model(tomb, 13), frame >= 13 ? 2 : 0);
        assert_int_equal(tomb_arms_mesh_model(tomb, 1) + tomb_arms_mesh_model(tomb, 4), frame >= 13 ? 0 : 2);
        assert_int_equal(tomb->camera->mode, TOMB_COMBAT_CAMERA);
    }
    hold(0, 90);
    assert_int_equal(tomb->her->hands, TOMB_HANDS_READY);
    assert_in_range(tomb_distance(tomb->camera->eye, tomb->camera->target).value, 2540, 2565);
    for (int frame = 23; frame >= 5; frame--) {
        hold(DRAW, 1);
        assert_int_equal(tomb->her->arms.right.frame, frame);
        assert_int_equal(tomb->camera->mode, TOMB_CHASE_CAMERA);
    }
    hold(0, 1);
    assert_int_equal(tomb->her->hands, TOMB_HANDS_FREE);
    tomb_edit_inventory(tomb)->guns[TOMB_PISTOLS] = false;
    hold(DRAW, 1);
    assert_true(tomb->her->hands == TOMB_HANDS_FREE && tomb_arms_mesh_model(tomb, 1) == 0);
}

TEST(the_shotgun_comes_off_her_back_on_frame_23_and_returns_on_100)
{
    *tomb_edit_inventory(tomb) = (TombInventory){.guns[TOMB_SHOTGUN] = true, .ammo[TOMB_SHOTGUN] = 1};
    for (int frame = 13; frame <= 46; frame++) {
        hold(DRAW, 1);
        assert_int_equal(tomb->her->arms.right.frame, frame);
        assert_int_equal(tomb_arms_mesh_model(tomb, 7), frame >= 23 ? 0 : 2);
        assert_int_equal(tomb_arms_mesh_model(tomb, 10), frame >= 23 ? 2 : 0);
    }
    hold(0, 1);
    for (int frame = 80; frame <= 113; frame++) {
        hold(DRAW, 1);
        assert_int_equal(tomb->her->arms.right.frame, frame);
        assert_int_equal(tomb_arms_mesh_model(tomb, 7), frame >= 100 ? 2 : 0);
    }
    hold(0, 1);
    assert_int_equal(tomb->her->hands, TOMB_HANDS_FREE);
}

TEST(each_gun_has_its_rate_its_damage_and_its_flash)
{
    static const struct {
        TombGun gun;
        int period, hands, damage, flash;
    } guns[] = {{TOMB_PISTOLS, 10, 2, 1, 3},
                {TOMB_MAGNUMS, 10, 2, 2, 3},
                {TOMB_UZIS, 4, 2, 1, 2},
                {TOMB_SHOTGUN, 33, 1, 6 * 4, 0}};
    const int32_t butt = set_up_butt(0, 1500);
    for (size_t i = 0; i < TERN_COUNT(guns); i++) {
        take_out(guns[i].gun, 500);
        const int32_t before = item(butt)->health.value;
        heard.shots = 0;
        for (int tick = 0; tick < 5 * guns[i].period; tick++) {
            hold(ACTION, 1);
            assert_int_equal(heard.shots, 1 + tick / guns[i].period);
            assert_int_equal(tomb->her->arms.left.flash.value > 0, tick % guns[i].period < guns[i].flash);
        }
        assert_int_equal(before - item(butt)->health.value, 5 * guns[i].hands * guns[i].damage);
        assert_int_equal(tomb_inventory(tomb)->ammo[guns[i].gun], i ? 500 - 5 * guns[i].hands : 500);
        assert_int_equal(tomb_arms_mesh_model(tomb, 14), 4);
    }
}

TEST(shots_at_nothing_stray_by_two_degrees_and_spark_on_the_wall)
{
    take_out(TOMB_UZIS, 1000);
    hold(ACTION, 4 + 400);
    assert_int_equal(heard.sparks, 200);
    assert_near(heard.least_yaw, -1.93, 0.17);
    assert_near(heard.most_yaw, 1.93, 0.17);
    assert_near(heard.least_pitch, -1.93, 0.17);
    assert_near(heard.most_pitch, 1.93, 0.17);
    take_out(TOMB_SHOTGUN, 1000);
    hold(ACTION, 13 + 33 * 20);
    assert_int_equal(heard.sparks, 200 + 6 * 20);
    assert_near(heard.least_yaw, -4.8, 0.3);
    assert_near(heard.most_yaw, 4.8, 0.3);
}

TEST(an_empty_gun_clicks_and_she_changes_to_pistols)
{
    take_out(TOMB_MAGNUMS, 3);
    hold(ACTION, 20);
    assert_true(heard.sounds[TOMB_SFX_MAGNUMS] == 3 && heard.sounds[TOMB_SFX_EMPTY] == 1);
    hold(0, 70);
    assert_true(tomb->her->hands == TOMB_HANDS_READY && tomb->her->arms.gun == TOMB_PISTOLS);
}

TEST(a_target_is_running_alive_in_range_in_the_cone_and_in_sight)
{
    static const struct {
        double degrees, distance;
        bool found;
    } places[] = {{0, 8100, true},   {0, 8200, false},  {59, 3000, true},
                  {61, 3000, false}, {-59, 3000, true}, {-61, 3000, false}};
    take_out(TOMB_PISTOLS, 0);
    const int32_t butt = set_up_butt(0, 0);
    for (size_t i = 0; i < TERN_COUNT(places); i++) {
        put(butt, 180, 2000);
        hold(0, 60);
        put(butt, places[i].degrees, places[i].distance);
        hold(0, 1);
        assert_int_equal(tomb->her->arms.target, places[i].found ? butt : TOMB_NONE);
    }
    put(butt, 0, 1000);
    for (int above = 1700; above <= 1800; above += 100) { // 1,000 tan 60 is 1,732.
        item(butt)->position.y.value = -650 + 850 - above;
        tomb->her->torso = (TombAngle3){{0}, {0}, {0}};
        hold(0, 1);
        assert_int_equal(tomb->her->arms.target, above < 1732 ? butt : TOMB_NONE);
    }
    tomb->lara->rotation.y.value = 32768;
    for (int distance = 3000; distance <= 6000; distance += 3000) {
        put(butt, 180, distance);
        hold(0, 1);
        assert_int_equal(tomb->her->arms.target, distance == 3000 ? butt : TOMB_NONE);
    }
    put(butt, 180, 2000);
    item(butt)->status = TOMB_IDLE;
    hold(0, 1);
    assert_int_equal(tomb->her->arms.target, TOMB_NONE);
}

TEST(the_least_yaw_wins_unless_action_is_held)
{
    const int32_t near = set_up_butt(-30, 2000), far = set_up_butt(10, 6000);
    take_out(TOMB_PISTOLS, 0);
    assert_int_equal(tomb->her->arms.target, far);
    put(near, 5, 2000);
    hold(ACTION, 30);
    assert_int_equal(tomb->her->arms.target, far);
    assert_int_equal(item(near)->health.value, STURDY); // Only the target is tested.
    hold(0, 1);
    assert_int_equal(tomb->her->arms.target, near);
    item(near)->health.value = 2;
    hold(ACTION, 30);
    assert_int_equal(tomb->her->arms.target, far);
}

TEST(arms_turn_ten_degrees_a_tick_and_each_keeps_its_own_side)
{
    take_out(TOMB_PISTOLS, 0);
    const int32_t butt = set_up_butt(45, 2000);
    for (int tick = 1; tick <= 6; tick++) {
        hold(0, 1);
        assert_near(degrees_of(tomb->her->arms.left.yaw), fmin(10 * tick, 45), 0.1);
        assert_near(degrees_of(tomb->her->torso.y), fmin(10 * tick, 45) / 2, 0.1);
        assert_near(degrees_of(tomb->her->head.y), fmin(10 * tick, 45) / 2, 0.1);
    }
    // A third of the way down its bounds is 850 above the floor.
    assert_near(degrees_of(tomb->her->arms.right.pitch), atan2(850 - 650, 2000) * 180 / TERN_DPI, 0.1);
    hold(0, 90);
    assert_near(degrees_of(tomb_bearing(tern_unit_sub(tomb->camera->target.x, tomb->camera->eye.x),
                                        tern_unit_sub(tomb->camera->target.z, tomb->camera->eye.z))),
                45, 1);
    for (int degrees = 46; degrees < 178; degrees += 5) {
        put(butt, degrees, 2000);
        hold(ACTION, 1);
        assert_int_equal(tomb->her->arms.left.locked, degrees < 60);
        assert_int_equal(tomb->her->arms.right.locked, degrees < 170);
    }
    heard.shots = 0;
    hold(ACTION, 30);
    assert_int_equal(heard.shots, 0);
}

TEST(a_save_in_any_tick_of_a_fight_changes_nothing)
{
    set_up_butt(20, 2000);
    tomb_give(tomb, 85);
    for (int tick = 0; tick < 150; tick += 10) {
        const uint32_t keys = tick == 0 ? DRAW : ACTION | TOMB_KEY_LEFT;
        if (tick == 50) {
            use(85);
        }
        size_t size = 0;
        char *text = tern_save_text(play.app, &size);
        hold(keys, 10);
        const uint64_t hash = tern_world_hash(play.world);
        assert_true(tern_load_text(play.app, "save", text, size));
        tern_free(text);
        hold(keys, 10);
        assert_int_equal(tern_world_hash(play.world), hash);
    }
}

TEST(any_numbers_in_her_arms_do_no_harm)
{
    set_up_butt(0, 2000);
    for (int32_t i = 0; i < 40; i++) {
        const int32_t wild = i % 2 ? INT32_MAX - i / 2 : INT32_MIN + i / 2;
        const TombArm arm = {i < 20 ? wild : i * 3, {wild}, {wild}, true, {wild}};
        tomb->her->arms =
            (TombArms){(TombGun)(i < 20 ? wild : 1), (TombGun)wild, arm, arm, wild, {wild}, {wild}, false, false};
        tomb->her->hands = (TombHands)(TOMB_HANDS_DRAWING + i % 3);
        *tomb_edit_inventory(tomb) =
            (TombInventory){.guns = {true, true}, .ammo = {wild, wild}, .chosen = (TombGun)wild};
        hold(ACTION, 2);
        hold(0, 150);
        hold(tomb_is_armed(tomb) ? DRAW : 0, 150);
        assert_int_equal(tomb->her->hands, TOMB_HANDS_FREE);
    }
}

TEST(she_flinches_from_a_blow_for_up_to_34_frames_and_keeps_her_state)
{
    static const int32_t from[][3] = {{0, 500, 125}, {0, -500, 126}, {500, 0, 127}, {-500, 0, 128}};
    for (size_t side = 0; side < TERN_COUNT(from); side++) {
        for (int tick = 1; tick <= 36; tick++) {
            tomb_lara_strike(tomb, tomb_point(MIDDLE + from[side][0], 0, MIDDLE + from[side][1]));
            hold(0, 1);
            assert_int_equal(tomb->her->flinch, from[side][2]);
            assert_int_equal(tomb->her->flinch_time.value, TERN_MIN(tick, 34));
            assert_int_equal(tomb->lara->state, 2);
        }
        hold(0, 1);
        assert_int_equal(tomb->her->flinch, 0);
    }
}

#define ON_THE_RANGE(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_THE_RANGE(pickups_count_as_the_sheet_says),
        ON_THE_RANGE(medipacks_heal_half_and_whole_and_are_not_wasted),
        ON_THE_RANGE(pistols_leave_their_holsters_on_frame_13_and_go_back),
        ON_THE_RANGE(the_shotgun_comes_off_her_back_on_frame_23_and_returns_on_100),
        ON_THE_RANGE(each_gun_has_its_rate_its_damage_and_its_flash),
        ON_THE_RANGE(shots_at_nothing_stray_by_two_degrees_and_spark_on_the_wall),
        ON_THE_RANGE(an_empty_gun_clicks_and_she_changes_to_pistols),
        ON_THE_RANGE(a_target_is_running_alive_in_range_in_the_cone_and_in_sight),
        ON_THE_RANGE(the_least_yaw_wins_unless_action_is_held),
        ON_THE_RANGE(arms_turn_ten_degrees_a_tick_and_each_keeps_its_own_side),
        ON_THE_RANGE(a_save_in_any_tick_of_a_fight_changes_nothing),
        ON_THE_RANGE(any_numbers_in_her_arms_do_no_harm),
        ON_THE_RANGE(she_flinches_from_a_blow_for_up_to_34_frames_and_keeps_her_state),
    };
    return cmocka_run_group_tests(tests, build_models, free_models);
}
