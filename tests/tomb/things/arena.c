#include "arena.h"

#include "tomb/explorer/explorer.h"

#include <tern/io.h>
#include <tern/save.h>

// clang-format off
#define OFF_AND_ON(on, frames) {{.state = 0, 1, 0, (on), 1}, {.state = (on), (frames), 1, 0, 2}, {.state = 0, 1, 0}}
#define CUBE(half) {-(half), -2 * (half), -(half)}, {(half), 0, (half)}
static const Rig rigs[] = {
    {.type = TOMB_TYPE_BLADE, CUBE(300), OFF_AND_ON(2, 70)},
    {.type = TOMB_TYPE_SPIKES, {-500, -500, -500}, {500, 0, 500}, {{.state = 0, 1}}},
    {.type = TOMB_TYPE_BOULDER, CUBE(450), {{.state = 0, 1, 0, 1, 1}, {.state = 1, 20, 1, .speed = BOULDER_SPEED}}},
    {.type = TOMB_TYPE_DART, {-20, -20, -60}, {20, 20, 60}, {{.state = 0, 1}}},
    {.type = TOMB_TYPE_DART_GUN, {-20, -530, -512}, {20, -494, -380}, OFF_AND_ON(1, 30)},
    {.type = TOMB_TYPE_SLAMMING_DOORS, CUBE(300), OFF_AND_ON(1, 40)},
    {.type = TOMB_TYPE_SWORD, {-30, -700, -30}, {30, 0, 30}, {{.state = 0, 1}}},
    {.type = TOMB_TYPE_HAMMER, CUBE(100), {{.state = 0, 1, 0, 1, 1}, {.state = 1, 20, 2}, {.state = 1, 2, 4, 2, 3}, {.state = 2, 40, 5}, {.state = 0, 5, 0}, {.state = 3, 1, 5}}},
    {.type = TOMB_TYPE_HAMMER_HEAD, {-500, -2048, 2572}, {500, 0, 3572}, {{.state = 0, 1}, {.state = 1, 20}, {.state = 1, 2}, {.state = 2, 40}, {.state = 0, 5}, {.state = 3, 1}}},
    {.type = TOMB_TYPE_MOVING_BAR, CUBE(300), OFF_AND_ON(1, 10)},
    {.type = TOMB_TYPE_FALLING_CEILING, CUBE(200), {{.state = 0, 1, 0, 1, 1}, {.state = 1, 4, 1, 2, 2}, {.state = 2, 6, 2, .finishes = true}}},
    {.type = TOMB_TYPE_FALLING_CEILING + 1, CUBE(200), {{.state = 0, 1, 0, 1, 1}, {.state = 1, 4, 1, 2, 2}, {.state = 2, 6, 2, .finishes = true}}},
    {.type = TOMB_TYPE_BIG_TRAPDOOR, {-1536, 0, -512}, {512, 60, 1536}, OFF_AND_ON(1, 5)},
    {.type = TOMB_TYPE_CRYSTAL, {-100, -500, -100}, {100, -60, 100}, {{.state = 0, 60}}},
    {.type = TOMB_TYPE_TARGET_SCION, CUBE(150), {{.state = 0, 30}}},
    {.type = TOMB_TYPE_HELD_SCION, CUBE(50), {{.state = 0, 30}}},
    {.type = TOMB_TYPE_SCION_HOLDER, CUBE(200), {{.state = 0, 30}}},
    {.type = TOMB_TYPE_CABIN, CUBE(400), {{.state = 0, 1, 0, 1, 1}, {.state = 1, 9, 1, 2, 2}, {.state = 2, 9, 2, 3, 3}, {.state = 3, 9, 4}, {.state = 4, 1, 4}}},
    {.type = TOMB_TYPE_LAVA_FLOW, {-500, -1000, 1000}, {500, 0, 2000}, {{.state = 0, 1}}},
    {.type = TOMB_TYPE_BOAT, CUBE(400), {{.state = 1, 1, 0, 2, 1}, {.state = 2, 20, 2, .speed = 50}, {.state = 3, 1, 2}}},
};
// clang-format on

static TombLevelData *models;
static TombGameDesc game;

void add_rig(TombBuilder *builder, const Rig *rig)
{
    TombShape shape = {0};
    tomb_shape_box(&shape, rig->min, rig->max, (TombPaint){.color = 0x908070});
    TombJointDesc joints[TOMB_MOST_JOINTS] = {{.mesh = tomb_build_mesh(builder, &shape)}};
    for (int i = 1; i <= rig->rods; i++) {
        joints[i] = (TombJointDesc){joints[0].mesh, 0, {(int16_t)(2048 * i - 3072), 3072, 0}};
    }
    tomb_build_model(builder, rig->type, joints, 1 + rig->rods);
    for (const Clip *clip = rig->clips; clip < rig->clips + TERN_COUNT(rig->clips) && clip->frames; clip++) {
        const TombDispatchDesc change = {.goal = clip->goal, .high = clip->frames, .animation = clip->to};
        tomb_build_animation(builder, &(TombAnimationDesc){.state = clip->state,
                                                           .frames = clip->frames,
                                                           .speed = clip->speed << 16,
                                                           .next_animation = clip->next,
                                                           .dispatches = &change,
                                                           .dispatch_count = clip->goal || clip->to,
                                                           .commands = &(TombCommandDesc){.code = TOMB_CODE_FINISH},
                                                           .command_count = clip->finishes});
    }
}

static TombLevelData *build_models(void)
{
    TombBuilder *builder = tomb_builder_create();
    tomb_add_explorer(builder);
    for (size_t i = 0; i < TERN_COUNT(rigs); i++) {
        add_rig(builder, &rigs[i]);
    }
    add_rig(builder, &(Rig){.type = TOMB_TYPE_DOOR, {-512, -1024, -512}, {-480, 0, -480}, OFF_AND_ON(1, 5)});
    return tomb_builder_finish(builder);
}

static TombLevelData *read_level(const char *path)
{
    size_t size;
    void *bytes = tern_files_read(NULL, path, 1 << 24, &size);
    TombLevelData *level = tomb_level_parse(path, bytes, size);
    tern_free(bytes);
    TombFindings findings;
    check(level && tomb_level_check(path, level, &findings));
    return level;
}

TombBuilder *arena_of(const TombRoomDesc *room, const char *borrowed)
{
    TombLevelData *lender = borrowed ? read_level(tomb_community_level(borrowed)) : NULL;
    models = models ? models : build_models();
    TombBuilder *builder = tomb_builder_create();
    tomb_build_borrow(builder, lender ? lender : models);
    tomb_level_destroy(lender);
    tomb_build_room(builder, room ? room : &(TombRoomDesc){.x = 1, .z = 1, .width = 15, .depth = 15, .ceiling = 24});
    put(builder, TOMB_TYPE_LARA, 1, 1, NORTH);
    return builder;
}

TombBuilder *arena(void)
{
    return arena_of(NULL, NULL);
}

int set(TombBuilder *builder, int type, int x, int z, int height, int yaw, int flags)
{
    return tomb_build_entity(builder, type, 0, tomb_sector_point(x, z, height), yaw, flags);
}

const TombGameDesc *open_arena(TombBuilder *builder)
{
    tern_free((void *)game.bytes);
    game.bytes = tomb_builder_encode(builder, &game.size);
    begin(&game);
    return &game;
}

void free_arena(void)
{
    tern_free((void *)game.bytes);
    tomb_level_destroy(models);
}

void place(int x, int y, int z, int yaw)
{
    tomb_play_place(&stage.play, 0, tomb_point(x, y, z), (TombAngle){yaw});
    tomb->state->burning = false;
}

int health(void)
{
    return tomb->lara->health.value;
}

int harm_in(int ticks)
{
    const int before = health();
    hold(0, ticks);
    return before - health();
}

int count_of(int type)
{
    int count = 0;
    for (int i = 0; i < tomb_item_count(tomb); i++) {
        count += item(i)->type == type && !item(i)->gone;
    }
    return count;
}

const TombItem *last_of(int type)
{
    int i = tomb_item_count(tomb) - 1;
    while (item(i)->type != type || item(i)->gone) {
        i--;
    }
    return item(i);
}

void switch_item(int index, bool on)
{
    TombItem *thing = tomb_edit_item(tomb, index);
    thing->reversed = false;
    thing->bits = on ? TOMB_ALL_BITS : 0;
    if (on && !thing->stepped) {
        tomb_start_item(thing);
    }
}

void expect_a_save_to_change_nothing(int ticks)
{
    static Stage kept;
    kept = stage;
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_take(snapshot, stage.play.world);
    size_t size;
    char *text = tern_save_text(stage.play.app, &size);
    TombPlay loaded = tomb_play(&game);
    check(text && tern_load_text(loaded.app, "save", text, size));
    tern_free(text);
    for (int i = 0; i < ticks; i++) {
        tomb_play_ticks(&loaded, 0, 1);
        tomb_play_ticks(&stage.play, 0, 1);
        assert_int_equal(tern_world_hash(loaded.world), tern_world_hash(stage.play.world));
    }
    tomb_play_end(&loaded);
    check(tern_app_restore(stage.play.app, snapshot));
    tern_snapshot_destroy(snapshot);
    stage = kept;
    tomb_play_reopen(&stage.play);
}
