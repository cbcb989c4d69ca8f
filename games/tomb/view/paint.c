// Puts the textures on the GPU, and feeds surface.glsl.
#include "stage.h"

#include <math.h>

#define ORIGINAL_SIGHT 24.0f // Metres: 12 sectors.
#define SHADOW 0.6f

extern const TernEmbeddedFile tomb_view_files[];

static void feed(void *user, const TernShaderDraw *draw)
{
    (void)user;
    const TombStage *stage = tern_resource(draw->world, TombStage);
    const bool original = tern_resource(draw->world, TombStyle)->original;
    const TombCoat *own = tern_get(draw->world, draw->entity, TombCoat);
    const TombCoat *paint = own ? own : tern_get(draw->world, tern_parent(draw->world, draw->entity), TombCoat);
    if (!paint) {
        return;
    }
    const double seconds = tern_resource(draw->world, TernTime)->seconds +
                           (stage->progress - 1) * tern_resource(draw->world, TernTime)->dt;
    const TernVec3 right = tern_quat_rotate(stage->rotation, tern_vec3(1, 0, 0)),
                   up = tern_quat_rotate(stage->rotation, tern_vec3(0, 1, 0));
    // Every wave of the shader comes round in this time.
    const TernVec3 water = {paint->water || stage->under_water, paint->water, (float)fmod(seconds, 20 * TERN_DPI)};
    const TernVec3 look = {original, paint->shadowed ? SHADOW : 0, original ? ORIGINAL_SIGHT : 1e4f};
    const TernSamplerState square = {.filter = TERN_TEXTURE_FILTER_NEAREST},
                           smooth = {.anisotropy = stage->set->anisotropy};
    tern_shader_set_texture(draw, "atlas", stage->set->atlas, original ? &square : &smooth);
    tern_shader_set_texture(draw, "table", stage->set->table, &square);
    tern_shader_set(draw, "camera_right", &right, sizeof right);
    tern_shader_set(draw, "camera_up", &up, sizeof up);
    tern_shader_set(draw, "window", &paint->window, sizeof paint->window);
    tern_shader_set(draw, "lighting", &paint->lighting, sizeof paint->lighting);
    tern_shader_set(draw, "water", &water, sizeof water);
    tern_shader_set(draw, "look", &look, sizeof look);
}

static void upload(TernGfx *gfx, TombSet *set)
{
    const TombTextures *textures = &set->textures;
    const TernColor8 grey = {128, 128, 128, 255};
    tern_texture_destroy(gfx, set->atlas);
    tern_texture_destroy(gfx, set->table);
    set->atlas = textures->atlas
                     ? tern_texture_from_atlas(gfx, textures->atlas, "level")
                     : tern_texture_create(gfx, &(TernTextureDesc){1, 1, &grey, .kind = TERN_TEXTURE_ARRAY});
    set->table = tern_texture_create(gfx, &(TernTextureDesc){TOMB_TABLE_WIDTH, (int)textures->rows, textures->table,
                                                             TERN_FORMAT_RGBA32F, .label = "level's table"});
    set->uploaded = set->level;
    set->uploaded_step = textures->step;
}

TERN_SYSTEM(upload_textures, write_optional_res(TernCanvas, canvas), write_res(TombStage, stage),
            optional_res(TernRenderStats, stats))
{
    TombSet *set = stage->set;
    if (!canvas || !stats || !canvas->drawing || !canvas->gfx || !set->level) {
        return;
    }
    // Mesa's software filter can take minutes over one face that is seen edge on.
    const bool software = tern_gfx_capability(canvas->gfx, TERN_CAP_SOFTWARE_RENDERER);
    set->anisotropy = software || stats->passes.quality == TERN_QUALITY_LOW ? 1 : 8;
    if (set->uploaded != set->level || !tern_texture_is_valid(canvas->gfx, set->table)) {
        upload(canvas->gfx, set);
    } else if (set->uploaded_step != set->textures.step) {
        const size_t size = (size_t)set->textures.rows * TOMB_TABLE_WIDTH * sizeof(TernVec4);
        tern_texture_write(canvas->gfx, set->table, NULL, set->textures.table, size);
        set->uploaded_step = set->textures.step;
    }
}

bool tomb_paint_setup(TernApp *app, TernAsset *shader)
{
    *shader = tern_shader_register(
        tern_app_world(app), &(TernShaderDesc){.name = "tomb surface",
                                               .source = tern_embedded_find(tomb_view_files, "surface.glsl")->data,
                                               .feed = feed,
                                               .reach = 4,
                                               .per_entity = true});
    return tern_add_system(app, upload_textures, .stage = TERN_FRAME_DRAW, .before = {"draw_scene"},
                           .main_thread = true);
}
