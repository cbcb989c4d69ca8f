// The traps' models. Only their points and edges have spheres, so a trap hurts where it looks as if it would.
#include "../explorer/craft.h"
#include "../things/kind.h"
#include "brush.h"
#include "cast.h"

enum {
    WALL = 512,
    IRON = 0x484c58,
    STEEL = 0xc8d4e0,
    BRASS = 0xd8a840,
    BLADE_DROP = 2130, ///< From its pivot to its middle.
    BLADE_SWING = 31,  ///< In degrees.
    BOULDER_RADIUS = 480,
    BOULDER_SPEED = 64,
    BOULDER_FRAMES = 46, ///< For one turn.
    JAW_TRAVEL = 420,
};

static TombDab granite(TernVec2 at, int variant)
{
    (void)variant;
    const float band = tern_abs(at.y - 0.5f);
    const TombDab stone = tomb_crag(at, 0x50545c, 0x9c9ca0);
    return tomb_raise(stone, 0xb8843c, tern_min(0.07f - band, tomb_from_edge(at.x * 8 + 2 * band) / 8 - 0.02f));
}

/// A face with a round mouth, in the middle of the picture.
static TombDab mask(TernVec2 at, int variant)
{
    (void)variant;
    const TernVec2 half = {tern_abs(at.x - 0.5f), at.y};
    const float mouth = tern_vec2_distance(half, tern_vec2(0, 0.68f));
    TombDab dab = tomb_raise((TombDab){tomb_rgb(0x38706c), 0, false}, BRASS,
                             0.05f - tern_min(tomb_from_edge(at.x), tomb_from_edge(at.y)));
    dab = tomb_raise(
        dab, BRASS,
        tern_max(0.17f - mouth, tomb_stroke(half, tern_vec2(0, 0.42f), tern_vec2(0.34f, 0.18f), 0.05f, 0.02f)));
    dab = tomb_raise(dab, 0xd03020, tomb_stroke(half, tern_vec2(0.16f, 0.42f), tern_vec2(0.3f, 0.35f), 0.05f, 0.02f));
    return tomb_weather(tomb_raise(dab, 0x100c0c, 0.11f - mouth), at);
}

static TombDab plating(TernVec2 at, int variant)
{
    (void)variant;
    const float rivet =
        0.025f - tern_vec2_length(tern_vec2(tomb_from_edge(at.x * 4 + 0.5f) / 4, tomb_from_edge(at.y * 4 + 0.2f) / 4));
    return tomb_raise(tomb_dressed(tomb_rgb(0x6c7080), tomb_from_edge(at.y * 4) / 4, at), BRASS, rivet);
}

static TombPaint paint(TombBuilder *builder, TombPainter *painter, int side)
{
    return (TombPaint){.picture = tomb_paint_with(builder, painter, (TombPictureDesc){.width = side, .height = side})};
}

static void end_rigid(TombBuilder *builder, int type, TombShape *shape)
{
    tomb_build_model(builder, type, &(TombJointDesc){.mesh = tomb_build_mesh(builder, shape)}, 1);
}

typedef struct Cycle {
    TombPoser *poser;
    int state, frames;
    TombCommandDesc sounds[2];
    int sound_count;
} Cycle;

/// At rest in a cycle's first pose until it is wanted, and then through whole cycles.
static void add_cycle(TombBuilder *builder, const Cycle *cycle)
{
    tomb_animate_with(
        builder, (TombAnimationDesc){.dispatches = &(TombDispatchDesc){cycle->state, 0, 1, 1, 0}, .dispatch_count = 1},
        cycle->poser, NULL);
    tomb_animate_with(builder,
                      (TombAnimationDesc){.state = cycle->state,
                                          .frames = cycle->frames,
                                          .next_animation = 1,
                                          .dispatches = &(TombDispatchDesc){0, cycle->frames, cycle->frames, 0, 0},
                                          .dispatch_count = 1,
                                          .commands = cycle->sounds,
                                          .command_count = cycle->sound_count},
                      cycle->poser, NULL);
}

static void swing(const void *user, float t, TombKeyframeDesc *keyframe)
{
    (void)user;
    keyframe->offset = tomb_joint_offset(0, TOMB_CAST_BLADE_CLICKS * 256, 0);
    keyframe->rotations[1] = tomb_joint_turn(0, 0, BLADE_SWING * tomb_wave(t + 0.25f));
}

/// A point of the crescent, from -1 to 1 along it, and from 0 on its back to 1 on its edge.
static TernVec3 crescent(float along, float across, float side)
{
    const float body = 1 - along * along;
    return tern_vec3(400 * along, BLADE_DROP - 190 + body * (130 + 240 * across), side * 30 * body * (1 - across));
}

static void add_blade(TombBuilder *builder)
{
    TombShape shape = {.untouchable = true};
    tomb_shape_box(&shape, tern_vec3(-130, -20, -110), tern_vec3(130, 110, 110), COLOR(IRON));
    TombJointDesc joints[5] = {{.mesh = tomb_build_mesh(builder, &shape)}};
    shape.untouchable = true;
    TUBE(&shape, 6, COLOR(IRON), RING(0, 0, 26, 26), RING(BLADE_DROP - 260, 0, 22, 22));
    TUBE(&shape, 6, COLOR(BRASS), TIP(BLADE_DROP - 330, 0), RING(BLADE_DROP - 250, 0, 56, 50),
         RING(BLADE_DROP - 170, 0, 30, 30), RING(BLADE_DROP - 40, 0, 80, 44), TIP(BLADE_DROP + 60, 0));
    joints[1].mesh = tomb_build_mesh(builder, &shape);
    for (int piece = 0; piece < 3; piece++) {
        for (int i = 0; i < 12; i++) {
            const int slice = 3 * piece + i / 4;
            const float side = i % 2 ? 1 : -1, middle = ((float)slice - 4) / 4.5f, left = middle + side / 9,
                        right = middle - side / 9;
            const float top = i & 2 ? 0.62f : 0, bottom = i & 2 ? 1 : 0.62f;
            const TernVec3 corners[] = {crescent(left, top, side), crescent(right, top, side),
                                        crescent(right, bottom, side), crescent(left, bottom, side)};
            tomb_shape_quad(&shape, corners, COLOR(i & 2 ? STEEL : 0x78808c));
        }
        joints[2 + piece] = (TombJointDesc){.mesh = tomb_build_mesh(builder, &shape), .parent = 1};
    }
    tomb_build_model(builder, TOMB_TYPE_BLADE, joints, 5);
    add_cycle(
        builder,
        &(Cycle){
            swing, 2, 76, {{TOMB_CODE_SOUND, {12, TOMB_NOISE_SWISH}}, {TOMB_CODE_SOUND, {50, TOMB_NOISE_SWISH}}}, 2});
}

static void add_spikes(TombBuilder *builder)
{
    TombShape shape = {0};
    for (int i = 0; i < 13; i++) {
        const int column = 2 * i % 5, row = 2 * i / 5;
        const TernVec3 lean = {14 * tomb_chance(i, 0, 4) - 7, 0, 14 * tomb_chance(i, 1, 4) - 7};
        tomb_shape_thorn(&shape, tern_vec3((float)(column - 2) * 190, 0, (float)(row - 2) * 190), lean,
                         tern_vec3(42, 480 + 220 * tomb_chance(i, 2, 4), 42), COLOR(i % 3 ? STEEL : 0x8c98a8));
    }
    end_rigid(builder, TOMB_TYPE_SPIKES, &shape);
}

/// From rest it gathers speed over half a turn.
static void roll(const void *gathering, float t, TombKeyframeDesc *keyframe)
{
    keyframe->offset = tomb_joint_offset(0, BOULDER_RADIUS, 0);
    keyframe->rotations[0] = tomb_joint_turn(gathering ? -180 * t * t : -180 - 360 * t, 0, 0);
}

static void add_boulder(TombBuilder *builder)
{
    TombShapeRing rings[9] = {0};
    for (int i = 0; i < 9; i++) {
        const float radius = i % 8 ? BOULDER_RADIUS * tomb_wave((float)i / 16) : 0;
        rings[i] = (TombShapeRing){{0, -BOULDER_RADIUS * tomb_wave((float)i / 16 + 0.25f), 0}, radius, radius};
    }
    TombShape shape = {0};
    tomb_shape_tube(&shape, rings, 9, 14, paint(builder, granite, 128));
    end_rigid(builder, TOMB_TYPE_BOULDER, &shape);
    static const TombCommandDesc SOUNDS[] = {{TOMB_CODE_SOUND, {1, TOMB_NOISE_ROLL}},
                                             {TOMB_CODE_SOUND, {24, TOMB_NOISE_ROLL}}};
    tomb_animate_with(builder,
                      (TombAnimationDesc){.dispatches = &(TombDispatchDesc){1, 0, 1, 1, 0}, .dispatch_count = 1}, roll,
                      builder);
    TombAnimationDesc rolling = {.state = 1,
                                 .frames = BOULDER_FRAMES,
                                 .acceleration = BOULDER_SPEED * 65536 / BOULDER_FRAMES,
                                 .next_animation = 2,
                                 .commands = SOUNDS,
                                 .command_count = 2};
    tomb_animate_with(builder, rolling, roll, builder);
    rolling.speed = BOULDER_SPEED * 65536;
    rolling.acceleration = 0;
    tomb_animate_with(builder, rolling, roll, NULL);
}

static void stay(const void *user, float t, TombKeyframeDesc *keyframe)
{
    (void)user, (void)t, (void)keyframe;
}

static void add_darts(TombBuilder *builder)
{
    TombShape shape = {0};
    tomb_shape_box(&shape, tern_vec3(-190, -770, -WALL), tern_vec3(190, -390, 36 - WALL), paint(builder, mask, 48));
    end_rigid(builder, TOMB_TYPE_DART_GUN, &shape);
    add_cycle(builder, &(Cycle){.poser = stay, .state = 1, .frames = 30});

    TUBE(&shape, 4, COLOR(0xd03020), TIP(-100, 0), RING(-120, 0, 30, 30), RING(-40, 0, 8, 8));
    TUBE(&shape, 4, COLOR(BRASS), RING(-40, 0, 8, 8), RING(50, 0, 8, 8), RING(56, 0, 16, 16), TIP(110, 0));
    tomb_shape_lay_ahead(&shape);
    end_rigid(builder, TOMB_TYPE_DART, &shape);
    tomb_build_animation(builder, &(TombAnimationDesc){.speed = 130 * 65536});
}

static void slam(const void *user, float t, TombKeyframeDesc *keyframe)
{
    (void)user;
    const float closing = tern_clamp((t - 0.46f) / 0.08f, 0, 1),
                shut = closing * closing - tern_smoothstep(0.68f, 0.98f, t);
    // A joint cannot slide, so each jaw hangs between two long arms that fold as mirror images.
    const float fold = tern_asin(JAW_TRAVEL * shut / 4000) * (180 / TERN_PI);
    for (int i = 0; i < 2; i++) {
        TombVec16 *turns = keyframe->rotations + 1 + 6 * i;
        turns[0] = tomb_joint_turn(0, 180 * (float)i, fold);
        turns[1] = (TombVec16){0, 0, (int16_t)(-2 * turns[0].z)};
        turns[2].z = turns[0].z;
    }
}

static void add_slamming_doors(TombBuilder *builder)
{
    const TombPaint plates = paint(builder, plating, 64);
    TombShape shape = {.untouchable = true};
    const int nothing = tomb_build_mesh(builder, &(TombShape){0});
    tomb_shape_box(&shape, tern_vec3(-WALL, -14, -150), tern_vec3(WALL, 0, 150), COLOR(IRON));
    tomb_shape_box(&shape, tern_vec3(-WALL, -1024, -150), tern_vec3(WALL, -990, 150), COLOR(IRON));
    TombJointDesc joints[13] = {{.mesh = tomb_build_mesh(builder, &shape)}};
    shape.untouchable = true;
    tomb_shape_box(&shape, tern_vec3(0, -990, -100), tern_vec3(JAW_TRAVEL + 30, -14, 100), plates);
    const int slab = tomb_build_mesh(builder, &shape);
    for (int i = 0; i < 2; i++) {
        tomb_shape_thorn(&shape, tern_vec3(0, i ? 75 : -75, 0), tern_vec3(0, 0, -90), tern_vec3(70, 130, 60),
                         COLOR(STEEL));
    }
    const int teeth = tomb_build_mesh(builder, &shape);
    for (int i = 0; i < 2; i++) {
        TombJointDesc *jaw = joints + 1 + 6 * i;
        jaw[0] = (TombJointDesc){nothing, 0, {i ? -490 : 490, 0, 0}};
        jaw[1] = (TombJointDesc){nothing, 1 + 6 * i, {0, 2000, 0}};
        jaw[2] = (TombJointDesc){slab, 2 + 6 * i, {0, -2000, 0}};
        for (int k = 0; k < 3; k++) {
            jaw[3 + k] = (TombJointDesc){teeth, 3 + 6 * i, {0, (int16_t)(-165 - 75 * i - 300 * k), 0}};
        }
    }
    tomb_build_model(builder, TOMB_TYPE_SLAMMING_DOORS, joints, 13);
    add_cycle(builder, &(Cycle){slam, 1, 64, {{TOMB_CODE_SOUND, {34, TOMB_NOISE_CLANG}}}, 1});
}

void tomb_add_traps(TombBuilder *builder)
{
    add_blade(builder);
    add_spikes(builder);
    add_boulder(builder);
    add_darts(builder);
    add_slamming_doors(builder);
    end_rigid(builder, TOMB_TYPE_FLAME_EMITTER, &(TombShape){0});
}
