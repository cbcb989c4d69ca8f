#include "rig.h"

int rig_open(void **state)
{
    Rig *rig = *state = TERN_NEW(Rig);
    rig->app =
        tern_app_create(&(TernAppDesc){.width = SIDE, .height = SIDE, .headless = true, .tick_rate = 10, .threads = 3});
    rig->world = tern_app_world(rig->app);
    tern_set_resource(rig->world, (TernRenderSettings, .quality = TERN_QUALITY_LOW, .hdr = TERN_ON, .shadows = TERN_OFF,
                                   .offscreen = true));
    tern_set_resource(rig->world, (TernAmbient, .intensity = 0));
    rig->camera = tern_spawn(rig->world, (TernTransform, .position = {0, 0, 5}),
                             (TernCamera, .orthographic_height = 2, .z_far = 10, .background = {0, 0, 0, 255}));
    return enter_scratch(&rig->scratch);
}

int rig_open_low(void **state)
{
    const int result = rig_open(state);
    const Rig *rig = *state;
    tern_edit_resource(rig->world, TernRenderSettings)->hdr = TERN_OFF;
    return result;
}

int rig_close(void **state)
{
    Rig *rig = *state;
    tern_app_destroy(rig->app);
    const int result = leave_scratch(&rig->scratch);
    tern_free(rig);
    return result;
}

void rig_frame(Rig *rig, double seconds)
{
    if (!tern_app_frame(rig->app, seconds)) {
        fail_msg("%s", tern_error());
    }
    TernGfx *gfx = tern_resource(rig->world, TernCanvas)->gfx;
    const TernGfxStats stats = tern_gfx_last_frame_stats(gfx);
    assert_int_equal(stats.refusals + stats.driver_errors, 0);
    assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, rig->pixels, sizeof rig->pixels));
    rig->stats = *tern_resource(rig->world, TernRenderStats);
}

TernColor8 rig_pixel(const Rig *rig, float x, float y)
{
    return rig->pixels[(int)((1 - y) * SIDE / 2)][(int)((x + 1) * SIDE / 2)];
}

TernMaterialData matte(float r, float g, float b)
{
    TernMaterialData material = tern_material_data_default();
    material.base_color = (TernColor){r, g, b, 1};
    material.metallic = 0;
    return material;
}

TernAsset rig_quad(Rig *rig, TernMeshAssetDesc desc)
{
    TernVec3 positions[] = {{-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}, {-0.5f, 0.5f, 0}};
    TernVec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    TernVec2 uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    TernMeshData mesh = desc.mesh ? *desc.mesh : (TernMeshData){0};
    mesh.vertex_count = 4;
    mesh.index_count = 6;
    mesh.indices = indices;
    mesh.positions = positions;
    mesh.normals = mesh.normals ? mesh.normals : normals;
    mesh.uvs[0] = uvs;
    desc.mesh = &mesh;
    desc.name = desc.name ? desc.name : "quad";
    const TernAsset asset = tern_asset_from_mesh(rig->world, &desc);
    assert_true(asset.id != 0);
    return asset;
}

TernEntity rig_place(Rig *rig, TernModel model, float x, float y, float z)
{
    return tern_spawn(rig->world, copy(TernModel, model), (TernTransform, .position = {x, y, z}));
}

TernAsset rig_model(Rig *rig, Builder *b, const char *body)
{
    TernText file = build_glb(b, body);
    put_file("model.glb", file.items, file.count);
    tern_array_free(&file);
    return tern_asset(rig->world, "model.glb");
}

TernAsset rig_image(Rig *rig, const char *name, TernColor8 *texels, uint32_t width)
{
    const TernAsset asset = tern_asset_from_image(rig->world, name, &(TernImageData){width, 1, texels, NULL});
    assert_true(asset.id != 0);
    return asset;
}

static void keep_message(void *text, TernLogLevel level, const char *message)
{
    tern_text_append(text, "%d %s\n", level, message);
}

TernText rig_log(Rig *rig)
{
    TernText log = {0};
    tern_text_append(&log, "%s", "");
    const TernLogSink sink = tern_log_set_sink((TernLogSink){keep_message, &log, TERN_LOG_WARNING});
    bool ran = tern_app_frame(rig->app, 0);
    ran &= tern_app_frame(rig->app, 0);
    tern_log_set_sink(sink);
    assert_true(ran);
    rig_frame(rig, 0);
    return log;
}

size_t lit_pixels(const Rig *rig)
{
    size_t count = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        count += rig->pixels[i / SIDE][i % SIDE].r > 127;
    }
    return count;
}

double encode(double linear)
{
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

double decode(double byte)
{
    return byte / 255 <= 0.04045 ? byte / 255 / 12.92 : pow((byte / 255 + 0.055) / 1.055, 2.4);
}

void check_pixel(TernColor8 pixel, const double expected[3], const char *file, int line)
{
    if (!(fabs(pixel.r - expected[0]) <= 2 && fabs(pixel.g - expected[1]) <= 2 && fabs(pixel.b - expected[2]) <= 2)) {
        print_error("the pixel is %d %d %d, not %.1f %.1f %.1f\n", pixel.r, pixel.g, pixel.b, expected[0], expected[1],
                    expected[2]);
        _fail(file, line);
    }
}
