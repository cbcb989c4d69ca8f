// The Khronos sample models, against figures from another reader. tests/cli compares their counts and rest bounds.
#include "builder.h"
#include "support/table.h"

#define SAMPLES TERN_SHARED_DIR "/data/gltf/"

static TernModelData *load_sample(const char *name)
{
    char *path = tern_text_format("%s%s", SAMPLES, name);
    TernModelData *model = checked(tern_model_data_load(NULL, path, &(TernModelDataOptions){.skip_images = true}));
    tern_free(path);
    return model;
}

// The table has six digits, and blends rotations as they are stored. We make them of unit length first, which moves
// the result by less than their lengths are off: SimpleSkin's have three digits.
static double key_length_error(const TernChannelData *channel)
{
    const bool blended = channel->path == TERN_CHANNEL_DATA_ROTATION && channel->curve == TERN_CURVE_DATA_LINEAR;
    double error = 0;
    for (size_t key = 0; blended && key < channel->key_count; key++) {
        const float *q = channel->values + 4 * key;
        error = fmax(error, fabs(hypotf(hypotf(q[0], q[1]), hypotf(q[2], q[3])) - 1.0));
    }
    return error;
}

static void expect_first_channel(const TernChannelData *channel, const Table *table, size_t row)
{
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    assert_near(channel->node, table_number(table, row, "node"), 0);
    assert_string_equal(paths[channel->path], table_text(table, row, "path"));
    float value[16];
    assert_true(channel->width <= TERN_COUNT(value));
    tern_channel_data_sample(channel, (float)table_number(table, row, "time"), value);
    double same = 0, opposite = 0;
    char *text = (char *)table_text(table, row, "value");
    for (uint32_t i = 0; i < channel->width; i++) {
        const double expected = strtod(text, &text);
        same = fmax(same, fabs(value[i] - expected));
        opposite = fmax(opposite, fabs(value[i] + expected));
    }
    assert_string_equal(text, "");
    assert_near(channel->path == TERN_CHANNEL_DATA_ROTATION ? fmin(same, opposite) : same, 0,
                1e-5 + key_length_error(channel));
}

TEST(clips_match_the_table)
{
    Table table = table_read(SAMPLES "expected_anim.tsv");
    for (size_t row = 0; row < table.rows; row++) {
        TernModelData *model = load_sample(table_text(&table, row, "file"));
        const uint32_t clip = (uint32_t)table_number(&table, row, "animation");
        assert_string_equal(model->clips[clip].name, table_text(&table, row, "name"));
        assert_near(model->clips[clip].duration, table_number(&table, row, "duration"), 1e-5);
        expect_first_channel(&model->clips[clip].channels[0], &table, row);

        TernPoseData *pose = tern_pose_data_create(model);
        tern_pose_data_sample(pose, model, clip, (float)table_number(&table, row, "time"));
        tern_pose_data_update(pose, model);
        const TernBounds b = tern_pose_data_bounds(pose, model, model->default_scene);
        static const char *const names[] = {"min_x", "min_y", "min_z", "max_x", "max_y", "max_z"};
        const float sides[] = {b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z};
        for (size_t i = 0; i < 6; i++) {
            assert_near(sides[i], table_number(&table, row, names[i]), table_bounds_tolerance(&table, row));
        }
        tern_pose_data_destroy(pose);
        tern_model_data_destroy(model);
    }
    table_free(&table);
}

TEST(the_box_is_the_same_in_each_packaging)
{
    if (!tern_files_find(NULL, SAMPLES "Box/Box.gltf", NULL)) {
        skip();
    }
    TernModelData *plain = load_sample("Box/Box.gltf");
    const char *others[] = {"Box/binary/Box.glb", "Box/embedded/Box.gltf", "BoxInterleaved/BoxInterleaved.gltf"};
    for (size_t i = 0; i < TERN_COUNT(others); i++) {
        TernModelData *other = load_sample(others[i]);
        assert_memory_equal(plain->meshes[0].positions, other->meshes[0].positions, 24 * sizeof(TernVec3));
        assert_memory_equal(plain->meshes[0].normals, other->meshes[0].normals, 24 * sizeof(TernVec3));
        assert_memory_equal(plain->meshes[0].indices, other->meshes[0].indices, 36 * sizeof(uint32_t));
        tern_model_data_destroy(other);
    }
    tern_model_data_destroy(plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_match_the_table),
        cmocka_unit_test(the_box_is_the_same_in_each_packaging),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
