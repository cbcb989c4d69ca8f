// Doors, switches, blocks, bridges, locks and pickups.
#include "explorer.h"

#include "../things/kind.h"
#include "pose.h"
#include "prop_art.h"
#include "timing.h"

enum {
    WALL = 512, // From the middle of a sector.
    MOST_KEYFRAMES = 40,
    MOVING = 2, // The state of a switch or a pillar between its two others.
};

typedef struct Props {
    TombBuilder *builder;
    TombPaint paints[TOMB_ART_COUNT];
    TombShape shape; // The mesh being made.
} Props;

// An animation from one pose to another, which takes from `start` to `end`.
typedef struct Move {
    TombAnimationDesc animation; // Without keyframes. Its rate defaults to 2.
    const TombKeyframeDesc *from, *to;
    int start, end; // `end` defaults to the last frame.
    bool eased;
} Move;

#define COMMANDS(...)                                   \
    .commands = (const TombCommandDesc[]){__VA_ARGS__}, \
    .command_count = (int)(sizeof((const TombCommandDesc[]){__VA_ARGS__}) / sizeof(TombCommandDesc))
#define SOUND(frame, id) \
    {                    \
        TOMB_CODE_SOUND, \
        {                \
            frame, id    \
        }                \
    }
#define FINISH            \
    {                     \
        TOMB_CODE_FINISH, \
        {                 \
            0             \
        }                 \
    }

static const TombKeyframeDesc AT_ORIGIN = {0};

static void box(Props *props, TombPropArt art, TernVec3 min, TernVec3 max)
{
    tomb_shape_box(&props->shape, min, max, props->paints[art]);
}

static int end_mesh(Props *props)
{
    return tomb_build_mesh(props->builder, &props->shape);
}

static void end_rigid_model(Props *props, int type)
{
    tomb_build_model(props->builder, type, &(TombJointDesc){.mesh = end_mesh(props)}, 1);
}

static TombVec16 vector_between(TombVec16 a, TombVec16 b, float t)
{
    return (TombVec16){(int16_t)tern_round(tern_lerp(a.x, b.x, t)), (int16_t)tern_round(tern_lerp(a.y, b.y, t)),
                       (int16_t)tern_round(tern_lerp(a.z, b.z, t))};
}

static TombKeyframeDesc keyframe_between(const TombKeyframeDesc *from, const TombKeyframeDesc *to, float t)
{
    TombKeyframeDesc keyframe = {.offset = vector_between(from->offset, to->offset, t)};
    for (int joint = 0; joint < TOMB_MOST_JOINTS; joint++) {
        keyframe.rotations[joint] = vector_between(from->rotations[joint], to->rotations[joint], t);
    }
    return keyframe;
}

static float progress(int frame, int start, int end)
{
    return tern_clamp((float)(frame - start) / (float)(end - start), 0, 1);
}

static void add_move(Props *props, const Move *move)
{
    TombKeyframeDesc keyframes[MOST_KEYFRAMES];
    TombAnimationDesc desc = move->animation;
    desc.rate = desc.rate ? desc.rate : 2;
    desc.keyframes = keyframes;
    desc.keyframe_count = (desc.frames + desc.rate - 2) / desc.rate + 1;
    TERN_ASSERT(desc.keyframe_count <= MOST_KEYFRAMES, "a prop's move has too many keyframes");
    for (int i = 0; i < desc.keyframe_count; i++) {
        const float t = progress(i * desc.rate, move->start, move->end ? move->end : desc.frames - 1);
        keyframes[i] = keyframe_between(move->from, move->to, move->eased ? tern_smoothstep(0, 1, t) : t);
    }
    tomb_build_animation(props->builder, &desc);
}

// Animation `number` stays in a pose until the goal sends it to the next one.
static void add_rest(Props *props, int number, int state, const TombKeyframeDesc *pose, int goal)
{
    tomb_build_animation(props->builder,
                         &(TombAnimationDesc){.state = state,
                                              .next_animation = number,
                                              .keyframes = pose,
                                              .keyframe_count = 1,
                                              .dispatches = &(TombDispatchDesc){goal, 0, 1, number + 1, 0},
                                              .dispatch_count = 1});
}

typedef struct Opening {
    TombKeyframeDesc shut, open;
    int frames, opening_state, closing_state;
    TombModelSound sound;
} Opening;

static void add_opening(Props *props, const Opening *way)
{
    add_rest(props, 0, TOMB_THING_OFF, &way->shut, TOMB_THING_ON);
    add_move(props, &(Move){{.state = way->opening_state,
                             .frames = way->frames,
                             .next_animation = 2,
                             COMMANDS(SOUND(1, (int)way->sound))},
                            .from = &way->shut,
                            .to = &way->open,
                            .eased = true});
    add_rest(props, 2, TOMB_THING_ON, &way->open, TOMB_THING_OFF);
    add_move(props, &(Move){{.state = way->closing_state,
                             .frames = way->frames,
                             COMMANDS(SOUND(1, (int)way->sound), SOUND(way->frames - 1, TOMB_NOISE_THUD))},
                            .from = &way->open,
                            .to = &way->shut,
                            .eased = true});
}

// A door is no way through until it is open, and stays one until it is shut.
static void add_doors(Props *props)
{
    box(props, TOMB_ART_DOOR, tern_vec3(0, -1024, -48), tern_vec3(1024, 0, 0));
    end_rigid_model(props, TOMB_TYPE_DOOR);
    add_opening(
        props, &(Opening){.shut = {.offset = {-WALL, 0, 48 - WALL}},
                          .open = {.offset = {4 - WALL, 0, 48 - WALL}, .rotations = {{0, tomb_keyframe_angle(-90), 0}}},
                          .frames = 31,
                          .closing_state = TOMB_THING_ON,
                          .sound = TOMB_NOISE_DOOR});

    for (int bar = 0; bar < 7; bar++) {
        const float x = (float)(bar - 3) * 150;
        const TombShapeRing rings[] = {{{x, -1024, 0}, 24, 24}, {{x, -70, 0}, 24, 24}, {{x, 0, 0}, 0, 0}};
        tomb_shape_tube(&props->shape, rings, 3, 4, props->paints[TOMB_ART_IRON]);
    }
    for (int rail = 0; rail < 4; rail++) {
        const float top = (float)rail * 270 - 1024;
        box(props, rail % 3 ? TOMB_ART_IRON : TOMB_ART_BRASS, tern_vec3(-WALL, top, -16),
            tern_vec3(WALL, top + 44, 16));
    }
    end_rigid_model(props, TOMB_TYPE_DOOR + 1);
    add_opening(props, &(Opening){.shut = {.offset = {0, 0, 24 - WALL}},
                                  .open = {.offset = {0, -960, 24 - WALL}},
                                  .frames = 31,
                                  .closing_state = TOMB_THING_ON,
                                  .sound = TOMB_NOISE_DOOR});
}

static void deck(Props *props, float left, float right, float back, int sectors)
{
    for (int i = 0; i < sectors; i++) {
        const float z = back + 1024 * (float)i;
        box(props, TOMB_ART_PLANKS, tern_vec3(left, 0, z), tern_vec3(right, 48, z + 1024));
    }
}

// Each is a floor only while it lies flat.
static void add_hatches(Props *props)
{
    box(props, TOMB_ART_IRON, tern_vec3(-WALL, 4, -WALL), tern_vec3(16 - WALL, 56, 3 * WALL));
    box(props, TOMB_ART_IRON, tern_vec3(WALL - 16, 4, -WALL), tern_vec3(WALL, 56, 3 * WALL));
    TombJointDesc joints[3] = {{.mesh = end_mesh(props)}};
    deck(props, -48, WALL - 52, -WALL, 2);
    joints[1] = (TombJointDesc){end_mesh(props), 0, {48 - WALL, 0, 0}};
    deck(props, 52 - WALL, 48, -WALL, 2);
    joints[2] = (TombJointDesc){end_mesh(props), 0, {WALL - 48, 0, 0}};
    tomb_build_model(props->builder, TOMB_TYPE_TRAPDOOR, joints, 3);
    add_opening(
        props,
        &(Opening){.open = {.rotations = {{0}, {0, 0, tomb_keyframe_angle(88)}, {0, 0, tomb_keyframe_angle(-88)}}},
                   .frames = 13,
                   .opening_state = TOMB_THING_ON,
                   .closing_state = TOMB_THING_ON,
                   .sound = TOMB_NOISE_DOOR});

    deck(props, -WALL, WALL, -2048, 2);
    box(props, TOMB_ART_IRON, tern_vec3(-WALL, -24, -2048), tern_vec3(40 - WALL, 0, 0));
    box(props, TOMB_ART_IRON, tern_vec3(WALL - 40, -24, -2048), tern_vec3(WALL, 0, 0));
    end_rigid_model(props, TOMB_TYPE_DRAWBRIDGE);
    add_opening(props, &(Opening){.shut = {.offset = {0, 0, -WALL}, .rotations = {{tomb_keyframe_angle(-90), 0, 0}}},
                                  .open = {.offset = {0, 0, -WALL}},
                                  .frames = 45,
                                  .sound = TOMB_NOISE_DOOR});
}

static void add_bridges(Props *props)
{
    for (int clicks = 0; clicks < 3; clicks++) {
        deck(props, -WALL, WALL, -WALL, 1);
        box(props, TOMB_ART_IRON, tern_vec3(-WALL, 48, -400), tern_vec3(WALL, 120, -330));
        box(props, TOMB_ART_IRON, tern_vec3(-WALL, 48, 330), tern_vec3(WALL, 120, 400));
        for (size_t i = 0; i < props->shape.vertices.count; i++) {
            TernVec3 *vertex = &props->shape.vertices.items[i];
            vertex->y += (WALL - vertex->x) * (float)clicks / 4;
        }
        end_rigid_model(props, TOMB_TYPE_BRIDGE + clicks);
    }
}

// A plate on the wall, a lever, and a dial beside them that shows the state.
static void begin_switch(Props *props, int type, int16_t height)
{
    const float y = -(float)height;
    box(props, TOMB_ART_PLATE, tern_vec3(-90, y - 110, WALL - 12), tern_vec3(90, y + 110, WALL));
    TombJointDesc joints[3] = {{.mesh = end_mesh(props)}};
    box(props, TOMB_ART_IRON, tern_vec3(-10, -10, -TOMB_LEVER_LENGTH), tern_vec3(10, 10, 0));
    box(props, TOMB_ART_BRASS, tern_vec3(-70, -11, -TOMB_LEVER_LENGTH - 11), tern_vec3(70, 11, 11 - TOMB_LEVER_LENGTH));
    joints[1] = (TombJointDesc){end_mesh(props), 0, {0, (int16_t)-height, WALL - 8}};
    box(props, TOMB_ART_BRASS, tern_vec3(-12, -44, -20), tern_vec3(12, 44, 0));
    joints[2] = (TombJointDesc){end_mesh(props), 0, {0, (int16_t)(-height - 165), WALL}};
    tomb_build_model(props->builder, type, joints, 3);
}

static TombKeyframeDesc switch_pose(float lever, float dial)
{
    const float swing = TOMB_LEVER_SWING * (2 * lever - 1);
    return (TombKeyframeDesc){
        .rotations = {{0}, {tomb_keyframe_angle(swing), 0, 0}, {0, 0, tomb_keyframe_angle(90 * dial)}}};
}

// Under water she always pulls down, so that lever springs back up.
static void add_switch(Props *props, int type, int16_t height, bool springs)
{
    begin_switch(props, type, height);
    for (int thrown = 0; thrown < 2; thrown++) {
        TombKeyframeDesc keyframes[TOMB_LEVER_FRAMES / 2 + 1];
        for (int i = 0; i < (int)TERN_COUNT(keyframes); i++) {
            const float pulled = progress(2 * i, TOMB_LEVER_START, TOMB_LEVER_END), dial = thrown ? 1 - pulled : pulled;
            keyframes[i] =
                switch_pose(springs ? pulled - progress(2 * i, TOMB_LEVER_END + 6, TOMB_LEVER_FRAMES) : dial, dial);
        }
        add_rest(props, 2 * thrown, thrown ? TOMB_SWITCH_THROWN : TOMB_SWITCH_AT_REST, keyframes,
                 thrown ? TOMB_SWITCH_AT_REST : TOMB_SWITCH_THROWN);
        tomb_build_animation(props->builder,
                             &(TombAnimationDesc){.state = MOVING,
                                                  .frames = TOMB_LEVER_FRAMES,
                                                  .rate = 2,
                                                  .next_animation = thrown ? 0 : 2,
                                                  .keyframes = keyframes,
                                                  .keyframe_count = (int)TERN_COUNT(keyframes),
                                                  COMMANDS(FINISH, SOUND(TOMB_LEVER_END - 6, TOMB_NOISE_LEVER))});
    }
}

static void add_block_move(Props *props, int state, int frames, int start, int16_t distance)
{
    TombCommandDesc commands[10] = {{TOMB_CODE_MOVE, {0, 0, distance}}, FINISH};
    for (int step = 0; step < 8; step++) {
        commands[2 + step] = (TombCommandDesc)SOUND(start + step * TOMB_BLOCK_STEP_FRAMES, TOMB_NOISE_GRIND);
    }
    add_move(props, &(Move){{.state = state,
                             .frames = frames,
                             .rate = TOMB_BLOCK_STEP_FRAMES,
                             .commands = commands,
                             .command_count = 10},
                            .from = &AT_ORIGIN,
                            .to = &(TombKeyframeDesc){.offset = {0, 0, distance}},
                            .start = start,
                            .end = start + 8 * TOMB_BLOCK_STEP_FRAMES});
}

static void add_block(Props *props, int type, TombPropArt art)
{
    enum {
        STILL = 1,
        PUSHED,
        PULLED
    };
    static const TombDispatchDesc ways[] = {{PUSHED, 0, 1, 1, 0}, {PULLED, 0, 1, 2, 0}};
    box(props, art, tern_vec3(-WALL, -1024, -WALL), tern_vec3(WALL, 0, WALL));
    end_rigid_model(props, type);
    tomb_build_animation(props->builder, &(TombAnimationDesc){.state = STILL, .dispatches = ways, .dispatch_count = 2});
    add_block_move(props, PUSHED, TOMB_PUSH_FRAMES, TOMB_PUSH_START, 1024);
    add_block_move(props, PULLED, TOMB_PULL_FRAMES, TOMB_PULL_START, -1024);
}

static void add_pillar(Props *props)
{
    box(props, TOMB_ART_SUN_BLOCK, tern_vec3(-WALL, -2048, -WALL), tern_vec3(WALL, -1024, WALL));
    box(props, TOMB_ART_BIRD_BLOCK, tern_vec3(-WALL, -1024, -WALL), tern_vec3(WALL, 0, WALL));
    end_rigid_model(props, TOMB_TYPE_PILLAR);
    for (int out = 0; out < 2; out++) {
        add_rest(props, 2 * out, out, &AT_ORIGIN, !out);
        tomb_build_animation(
            props->builder,
            &(TombAnimationDesc){.state = MOVING,
                                 .frames = 64,
                                 .rate = 64,
                                 .speed = (out ? -16 : 16) * 65536,
                                 .next_animation = out ? 0 : 2,
                                 COMMANDS(FINISH, SOUND(1, TOMB_NOISE_GRIND), SOUND(19, TOMB_NOISE_GRIND),
                                          SOUND(37, TOMB_NOISE_GRIND), SOUND(63, TOMB_NOISE_THUD))});
    }
}

// Four slabs around a pin. Each droops about its own diagonal by a multiple of `degrees`.
static TombKeyframeDesc slabs_pose(int16_t y, float degrees)
{
    static const float DROOPS[4] = {1, -0.6f, -0.8f, 1.2f};
    TombKeyframeDesc pose = {.offset = {0, y, 0}};
    for (int i = 0; i < 4; i++) {
        const float droop = degrees * DROOPS[i];
        pose.rotations[1 + i] = (TombVec16){tomb_keyframe_angle(droop), tomb_keyframe_angle(droop / 2),
                                            tomb_keyframe_angle(i % 2 ? droop : -droop)};
    }
    return pose;
}

static void add_collapsing_floor(Props *props)
{
    enum {
        STILL,
        SHAKING,
        FALLING,
        LANDED,
        SHAKE_FRAMES = 36
    };
    box(props, TOMB_ART_CRACKED, tern_vec3(-24, 8, -24), tern_vec3(24, 60, 24));
    TombJointDesc joints[5] = {{.mesh = end_mesh(props)}};
    box(props, TOMB_ART_CRACKED, tern_vec3(-254, 0, -254), tern_vec3(254, 70, 254));
    const int slab = end_mesh(props);
    for (int i = 0; i < 4; i++) {
        joints[1 + i] = (TombJointDesc){slab, 0, {i % 2 ? 256 : -256, 0, i / 2 ? 256 : -256}};
    }
    tomb_build_model(props->builder, TOMB_TYPE_COLLAPSING_FLOOR, joints, 5);

    const TombKeyframeDesc flat = slabs_pose(-512, 0), loose = slabs_pose(-110, 22), heap = slabs_pose(-70, 7);
    TombKeyframeDesc shakes[SHAKE_FRAMES / 2 + 1];
    for (int i = 0; i < (int)TERN_COUNT(shakes); i++) {
        shakes[i] = slabs_pose(-512, (i % 2 ? 0.12f : -0.12f) * (float)i);
    }
    add_rest(props, 0, STILL, &flat, SHAKING);
    tomb_build_animation(props->builder, &(TombAnimationDesc){.state = SHAKING,
                                                              .frames = SHAKE_FRAMES,
                                                              .rate = 2,
                                                              .next_animation = 2,
                                                              .keyframes = shakes,
                                                              .keyframe_count = (int)TERN_COUNT(shakes),
                                                              COMMANDS(SOUND(1, TOMB_NOISE_CRUMBLE))});
    add_move(props, &(Move){{.state = FALLING,
                             .frames = 13,
                             .next_animation = 2,
                             .next_frame = 12,
                             .dispatches = &(TombDispatchDesc){LANDED, 0, 13, 3, 0},
                             .dispatch_count = 1},
                            .from = &flat,
                            .to = &loose});
    add_move(props, &(Move){{.state = LANDED,
                             .frames = 5,
                             .next_animation = 3,
                             .next_frame = 4,
                             COMMANDS(FINISH, SOUND(1, TOMB_NOISE_THUD))},
                            .from = &loose,
                            .to = &heap});
}

static void wall_plate(Props *props, TombPropArt art, float half)
{
    box(props, art, tern_vec3(-half, -TOMB_LOCK_HEIGHT - half, WALL - 14),
        tern_vec3(half, half - TOMB_LOCK_HEIGHT, WALL));
}

static void add_locks(Props *props)
{
    wall_plate(props, TOMB_ART_KEYHOLE, 64);
    end_rigid_model(props, TOMB_TYPE_KEYHOLE);
    wall_plate(props, TOMB_ART_SOCKET, 126);
    end_rigid_model(props, TOMB_TYPE_PUZZLE_HOLE);
    wall_plate(props, TOMB_ART_SOCKET, 126);
    const float top = -TOMB_LOCK_HEIGHT - 112, bottom = 112 - TOMB_LOCK_HEIGHT, z = WALL - 22;
    const TernVec3 corners[4] = {{-112, top, z}, {112, top, z}, {112, bottom, z}, {-112, bottom, z}};
    tomb_shape_quad(&props->shape, corners, props->paints[TOMB_ART_SUN]);
    end_rigid_model(props, TOMB_TYPE_FILLED_HOLE);
}

static void add_pickup(Props *props, int type, TombPropArt art, int width, int height)
{
    tomb_build_sequence(props->builder, type,
                        tomb_build_sprite(props->builder, props->paints[art].picture, width, height), 1);
}

void tomb_add_props(TombBuilder *builder)
{
    Props props = {.builder = builder};
    for (int i = 0; i < TOMB_ART_COUNT; i++) {
        props.paints[i] = tomb_paint_drawing(builder, &tomb_prop_art[i]);
    }
    add_doors(&props);
    add_hatches(&props);
    add_bridges(&props);
    add_switch(&props, TOMB_TYPE_WALL_SWITCH, TOMB_WALL_LEVER_HEIGHT, false);
    add_switch(&props, TOMB_TYPE_WATER_SWITCH, TOMB_WATER_LEVER_HEIGHT, true);
    add_block(&props, TOMB_TYPE_PUSH_BLOCK, TOMB_ART_BIRD_BLOCK);
    add_block(&props, TOMB_TYPE_PUSH_BLOCK + 1, TOMB_ART_SUN_BLOCK);
    add_pillar(&props);
    add_collapsing_floor(&props);
    add_locks(&props);
    add_pickup(&props, TOMB_TYPE_KEY, TOMB_ART_KEY, 220, 99);
    add_pickup(&props, TOMB_TYPE_PUZZLE_PIECE, TOMB_ART_SUN, 200, 200);
    add_pickup(&props, TOMB_TYPE_SMALL_MEDIPACK, TOMB_ART_SMALL_MEDIPACK, 160, 100);
    add_pickup(&props, TOMB_TYPE_SMALL_MEDIPACK + 1, TOMB_ART_LARGE_MEDIPACK, 240, 180);
}
