#include "stage.h"

#include "tomb/explorer/explorer.h"

#include <tern/input/actions.h>
#include <tern/save.h>

#include <stdlib.h>

Stage stage;
Tomb *const tomb = &stage.play.tomb;
static TombLevelData *models;

void expect_at(long actual, long expected, const char *what, const char *file, int line)
{
    if (actual != expected) {
        print_error("%s is %ld, not %ld\n", what, actual, expected);
        if (stage.play.app) {
            const TombItem *lara = tomb->lara;
            print_error("tick %d: Lara is at %d, %d, %d in room %d, state %d\n", stage.ticks, lara->position.x.value,
                        lara->position.y.value, lara->position.z.value, lara->room, lara->state);
        }
        _fail(file, line);
    }
}

TombBuilder *plan(const TombRoomDesc *room, int x, int z, int yaw)
{
    if (!models) {
        TombBuilder *first = tomb_builder_create();
        tomb_add_explorer(first);
        tomb_add_props(first);
        models = tomb_builder_finish(first);
    }
    TombBuilder *builder = tomb_builder_create();
    tomb_build_borrow(builder, models);
    tomb_build_room(builder, room);
    put(builder, TOMB_TYPE_LARA, x, z, yaw);
    return builder;
}

int put(TombBuilder *builder, int type, int x, int z, int yaw)
{
    return tomb_build_entity(builder, type, 0, tomb_floor_point(builder, 0, x, z), yaw, 0);
}

TERN_SYSTEM(overhear, receive(TombSound, sounds, sound_count), receive(TombMusic, music, music_count),
            receive(TombSpray, sprays, spray_count), receive(TombAskItem, asks, ask_count))
{
    (void)asks;
    stage.asked += (int)ask_count;
    for (size_t i = 0; i < sound_count; i++) {
        stage.heard[sounds[i].id % TOMB_SOUND_IDS] += !sounds[i].stop;
    }
    for (size_t i = 0; i < music_count; i++) {
        stage.played[music[i].track]++;
    }
    for (size_t i = 0; i < spray_count; i++) {
        stage.sprayed[sprays[i].kind]++;
        stage.splashes += sprays[i].kind == TOMB_SPLASH;
        stage.bubbles += sprays[i].kind == TOMB_BUBBLES ? sprays[i].count : 0;
    }
}

void end_stage(void)
{
    tomb_play_end(&stage.play);
    memset(&stage, 0, sizeof stage);
}

void free_models(void)
{
    tomb_level_destroy(models);
}

void begin(const TombGameDesc *desc)
{
    end_stage();
    TernApp *app = tern_app_create(
        &(TernAppDesc){.title = TOMB_TITLE, .tick_rate = TOMB_TICK_RATE, .threads = 1, .simulation_only = true});
    if (!tomb_game_add(app, desc)) {
        fail_msg("%s", tern_error());
    }
    tern_add_system(app, overhear, .stage = TERN_LAST, .presentation = true);
    stage.play = tomb_play_app(app);
}

void begin_built(TombBuilder *builder)
{
    size_t size;
    void *bytes = tomb_builder_encode(builder, &size);
    begin(&(TombGameDesc){.bytes = bytes, .size = size});
    tern_free(bytes);
}

void begin_community(const char *name)
{
    begin(&(TombGameDesc){.path = tomb_community_level(name)});
}

const TombItem *item(int index)
{
    const TombItem *found = tomb_item(tomb, index);
    assert_non_null(found);
    return found;
}

TombHeights heights_at(int x, int y, int z)
{
    return tomb_heights(tomb, 0, tomb_point(x, y, z));
}

int floor_of(int sector_x, int sector_z)
{
    return heights_at(MID(sector_x), -30000, MID(sector_z)).floor.value;
}

void check(bool done)
{
    if (!done) {
        fail_msg("%s", tern_error());
    }
}

static void play_tick(TombPlay *play, uint32_t keys)
{
    const float used = (float)(keys >> 16);
    if (tern_action(tern_resource(play->world, TernInput), TOMB_USE_ACTION).value != used) {
        tern_post(play->app, (TernActionChange, .action = tern_hash_text(TOMB_USE_ACTION), .value = used));
    }
    tomb_play_ticks(play, keys & UINT16_MAX, 1);
}

void save_and_load(TombPlay *play)
{
    size_t size;
    char *text = tern_save_text(play->app, &size);
    check(text && tern_load_text(play->app, "save", text, size));
    tern_free(text);
    tomb_play_reopen(play);
}

void expect_saves_change_nothing(const TombGameDesc *desc, bool yaml)
{
    assert_in_range(stage.ticks, 1, MOST_TICKS);
    TombPlay calm = tomb_play(desc), disturbed = tomb_play(desc);
    TernSnapshot *snapshot = tern_snapshot_create();
    for (int tick = 0; tick < stage.ticks; tick++) {
        if (yaml) {
            save_and_load(&disturbed);
        } else {
            tern_snapshot_take(snapshot, disturbed.world);
            play_tick(&disturbed, (uint16_t)~stage.keys[tick]);
            play_tick(&disturbed, (uint16_t)~stage.keys[tick]);
            check(tern_app_restore(disturbed.app, snapshot));
        }
        play_tick(&calm, stage.keys[tick]);
        play_tick(&disturbed, stage.keys[tick]);
        assert_int_equal(tern_world_hash(disturbed.world), tern_world_hash(calm.world));
    }
    assert_int_equal(tern_world_hash(disturbed.world), tern_world_hash(stage.play.world));
    tern_snapshot_destroy(snapshot);
    tomb_play_end(&calm);
    tomb_play_end(&disturbed);
}

void hold(uint32_t keys, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        stage.keys[stage.ticks++ % MOST_TICKS] = keys;
        play_tick(&stage.play, keys);
        const TombCamera *camera = tomb->camera;
        const TombHeights heights = tomb_heights(tomb, camera->room, camera->eye);
        const TombRoom *room = tomb_room(tomb, camera->room);
        const int x = (camera->eye.x.value - room->x) >> 10, z = (camera->eye.z.value - room->z) >> 10;
        expect(tomb_is_open(&heights, camera->eye), true);
        expect(heights.room, camera->room);
        expect(x > 0 && x < room->columns_x - 1 && z > 0 && z < room->columns_z - 1, true);
    }
}

void stand(int sector_x, int sector_z, int yaw)
{
    tomb_play_place(&stage.play, 0, tomb_point(MID(sector_x), floor_of(sector_x, sector_z), MID(sector_z)),
                    (TombAngle){yaw});
    hold(0, 1);
}

static bool is_at_rest(void)
{
    const int32_t state = tomb->lara->state, number = tomb_lara_animation(tomb);
    const bool standing = state == TOMB_STATE_STAND && (number == TOMB_ANIM_STAND || number == 103);
    const bool treading =
        (state == TOMB_STATE_TREAD || state == TOMB_STATE_SURFACE_TREAD) && !tomb->lara->fall_speed.value;
    return (standing || treading) && tomb->her->hands == TOMB_HANDS_FREE;
}

void rest(void)
{
    hold(0, 1);
    hold_until(0, is_at_rest());
}

static int turn_to(TombAngle yaw)
{
    return tomb_angle_between(tomb->lara->rotation.y, yaw).value;
}

static uint32_t steer(TombAngle yaw, int slack)
{
    return turn_to(yaw) > slack ? RIGHT : turn_to(yaw) < -slack ? LEFT : 0;
}

void face(int yaw)
{
    const TombAngle wanted = {yaw};
    hold_until(steer(wanted, 500) | WALK, !steer(wanted, 500));
    rest();
}

static TombAngle bearing_to(TombLength3 goal)
{
    const TombLength3 way = tomb_point_sub(goal, tomb->lara->position);
    return tomb_bearing(way.x, way.z);
}

static int gap_to(TombLength3 goal)
{
    return tomb_level_distance(goal, tomb->lara->position).value;
}

void run_to(int x, int z)
{
    const TombLength3 goal = tomb_point(x, 0, z);
    face(bearing_to(goal).value);
    hold_until(FORWARD | steer(bearing_to(goal), 500), gap_to(goal) < 200);
}

void go_to(int x, int z)
{
    const TombLength3 goal = tomb_point(x, 0, z);
    face(bearing_to(goal).value);
    hold_until(FORWARD | steer(bearing_to(goal), 400) | (gap_to(goal) < 1000 ? WALK : 0), gap_to(goal) < 150);
    rest();
}

static uint32_t stroke_toward(TombLength3 goal)
{
    const TombLength rise = tern_unit_sub(tomb->lara->position.y, goal.y);
    const int tilt = tomb_angle_between(tomb->lara->rotation.x, tomb_bearing(rise, (TombLength){gap_to(goal)})).value;
    const bool aimed = abs(tilt) < 4000 && abs(turn_to(bearing_to(goal))) < 4000;
    return steer(bearing_to(goal), 600) | (tilt > 300 ? BACK : tilt < -300 ? FORWARD : 0) | (aimed ? JUMP : 0);
}

void swim_to(int x, int y, int z)
{
    const TombLength3 goal = tomb_point(x, y, z);
    hold_until(JUMP, tomb->her->medium == TOMB_UNDER_WATER);
    hold_until(stroke_toward(goal),
               tomb_distance(goal, tomb->lara->position).value < 250 || tomb->her->medium != TOMB_UNDER_WATER);
}

static void walk_up(int yaw)
{
    face(yaw);
    hold(FORWARD | WALK, 60);
    rest();
}

void use_ahead(int yaw)
{
    walk_up(yaw);
    hold_until(ACTION, tomb->her->hands == TOMB_HANDS_BUSY);
    rest();
    hold(0, 15);
}

void offer_ahead(int yaw, int type)
{
    walk_up(yaw);
    const int asked = stage.asked;
    hold(ACTION, 2);
    expect(stage.asked, asked + 1);
    hold(USE(type), 1);
    expect(tomb->her->hands, TOMB_HANDS_BUSY);
    rest();
    hold(0, 15);
}

void move_block(int yaw, uint32_t key)
{
    walk_up(yaw);
    hold_until(ACTION, tomb->lara->state == TOMB_STATE_HOLD_BLOCK);
    hold_until(ACTION | key, tomb->lara->state != TOMB_STATE_HOLD_BLOCK);
    rest();
    hold(0, 1);
}
