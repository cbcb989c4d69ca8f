#include "arm.h"

#include <stdio.h>

static TernNodeData node(const char *name, int32_t parent, float y)
{
    TernNodeData made = tern_node_data_default();
    made.name = name;
    made.parent = parent;
    made.transform.position.y = y;
    return made;
}

static void describe_clips(Arm *arm)
{
    static const float second[] = {0, 1}, two[] = {0, 2}, slide[] = {0, 0, 0, 2, 0, 0}, lift[] = {0, 0, 0, 0, 4, 0};
    static const float bend[] = {0, 0, 0, 1, 0, 0, HALF_ROOT_2, HALF_ROOT_2}, ahead[] = {0, 0, 0, 0, 0, 1};
    static const float veer[] = {0, 0, 0, 1, 0, HALF_ROOT_2, 0, HALF_ROOT_2};
    static const float up[] = {0, 1, 3, 0, 1, 3}, down[] = {0, -1, 3, 0, -1, 3};
    static const float cube[18] = {[9] = 3, [12] = 1};
    static TernMarkData marks[] = {{"start", 0}, {"middle", 0.5f}, {"end", 1}};
    const TernChannelDataPath move = TERN_CHANNEL_DATA_POSITION, turn = TERN_CHANNEL_DATA_ROTATION;
    const TernCurveData line = TERN_CURVE_DATA_LINEAR;
    const TernChannelData channels[] = {
        {ROOT, move, line, 2, 0, second, slide},
        {ROOT, move, line, 2, 0, two, lift},
        {ELBOW, turn, line, 2, 0, second, bend},
        {HAND, TERN_CHANNEL_DATA_WEIGHTS, line, 2, 0, second, second},
        {ELBOW, move, line, 2, 0, second, up},
        {HAND, move, line, 2, 0, second, up},
        {LEG, move, line, 2, 0, second, down},
        {ROOT, move, line, 2, 0, second, ahead},
        {ROOT, turn, line, 2, 0, second, veer},
        {ROOT, move, TERN_CURVE_DATA_STEP, 2, 0, second, slide},
        {ROOT, move, TERN_CURVE_DATA_CUBIC, 2, 0, second, cube},
    };
    memcpy(arm->channels, channels, sizeof channels);
    const char *const names[] = {"Slide", "Lift", "Armature|Bend", "Shift", "Arc", "Jump", "Curve"};
    const uint32_t counts[] = {1, 1, 2, 3, 2, 1, 1};
    for (uint32_t i = 0, first = 0; i < TERN_COUNT(names); first += counts[i++]) {
        arm->clips[i] = (TernClipData){.name = names[i], .channel_count = counts[i], .channels = arm->channels + first};
    }
    arm->clips[0].marks = marks;
    arm->clips[0].mark_count = TERN_COUNT(marks);
}

void arm_describe(Arm *arm)
{
    static TernVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    static const char *morph_names[] = {"Open"};
    *arm = (Arm){
        .nodes = {node("Hand", ELBOW, 1), node("rig:Elbow", ROOT, 1), node("Root", -1, 0), node("Leg", ROOT, -1)},
        .mesh = {.vertex_count = 3, .positions = corners, .morph_count = 1, .morphs = &arm->morph},
        .morph = {.positions = corners},
        .group = {.mesh_count = 1, .morph_names = morph_names},
        .model = {.node_count = 4, .group_count = 1, .mesh_count = 1, .clip_count = TERN_COUNT(arm->clips)},
    };
    arm->nodes[HAND].group = 0;
    arm->model.nodes = arm->nodes;
    arm->model.groups = &arm->group;
    arm->model.meshes = &arm->mesh;
    arm->model.clips = arm->clips;
    describe_clips(arm);
}

TernAsset arm_asset(const TernWorld *world)
{
    const TernAsset asset = tern_asset(world, "arm");
    if (tern_asset_state(world, asset, TERN_ASSET_MODEL) != TERN_ASSET_READY) {
        Arm arm;
        arm_describe(&arm);
        assert_ok(tern_asset_from_model(world, "arm", &arm.model).id == asset.id);
    }
    return asset;
}

TernVec3 joint_at(const TernWorld *world, TernEntity entity, const char *joint)
{
    TernAffine matrix = tern_affine_identity();
    assert_ok(tern_sample_joint(world, entity, joint, &matrix));
    return tern_affine_position(&matrix);
}

void run_ticks(TernApp *app, int count)
{
    for (int i = 0; i < count; i++) {
        assert_ok(tern_app_step(app));
    }
}

static char warnings[8192];
static TernLogSink outer_sink;

static void hear(void *user, TernLogLevel level, const char *message)
{
    (void)user;
    (void)level;
    const size_t length = strlen(warnings);
    snprintf(warnings + length, sizeof warnings - length, "%s\n", message);
}

void listen_for_warnings(void)
{
    warnings[0] = '\0';
    outer_sink = tern_log_set_sink((TernLogSink){hear, NULL, TERN_LOG_WARNING});
}

const char *heard_warnings(void)
{
    tern_log_set_sink(outer_sink);
    return warnings;
}
