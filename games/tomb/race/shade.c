#include "shade.h"

#include "../arms/parts.h"
#include "../flow/flow.h"
#include "../view/stage.h"

#include <stdio.h>

enum {
    MODELS = 1 + TOMB_GUN_COUNT // Her own, and one for each gun.
};

typedef struct MeshName {
    char text[32];
} MeshName;

// Ghost files hold these names.
static MeshName name_of(int32_t type, int32_t mesh)
{
    MeshName name;
    snprintf(name.text, sizeof name.text, "tomb ghost %d %d", type, mesh);
    return name;
}

// Flat, so that a figure of one colour still shows its form. The file's faces run clockwise.
static void add_faces(TernMeshBuilder *builder, const TombMesh *mesh, const TombFaces *faces, uint32_t sides)
{
    for (uint32_t i = 0; i < faces->count; i++) {
        for (uint32_t k = 2; k < sides; k++) {
            const uint16_t *corner = faces->items[i].vertices;
            const TernVec3 at[] = {tomb_metres_16(mesh->vertices.items[corner[0]]),
                                   tomb_metres_16(mesh->vertices.items[corner[k]]),
                                   tomb_metres_16(mesh->vertices.items[corner[k - 1]])};
            tern_mesh_builder_face(builder, at, TERN_COUNT(at));
        }
    }
}

static void make_mesh(const Tomb *tomb, int32_t type, int32_t index, TernMeshBuilder *builder)
{
    const TombModel *model = tomb_model_of(tomb->data, type);
    model = model && index < model->mesh_count ? model : tomb_model_of(tomb->data, 0);
    tern_mesh_builder_clear(builder);
    if (model && index < model->mesh_count) {
        const TombMesh *mesh = &tomb->data->meshes.items[tomb->data->mesh_pointers.items[model->first_mesh + index]];
        add_faces(builder, mesh, &mesh->quads, 4);
        add_faces(builder, mesh, &mesh->triangles, 3);
        add_faces(builder, mesh, &mesh->colored_quads, 4);
        add_faces(builder, mesh, &mesh->colored_triangles, 3);
    }
    // A name with no mesh behind it would show as a cube.
    if (builder->indices.count == 0) {
        const uint32_t point = tern_mesh_builder_vertex(builder, tern_vec3(0, 0, 0), tern_vec3(0, 1, 0));
        tern_mesh_builder_triangle(builder, point, point, point);
    }
    const MeshName name = name_of(type, index);
    const TernMeshData data = tern_mesh_builder_data(builder);
    tern_asset_from_mesh(tomb->world, &(TernMeshAssetDesc){.name = name.text, .mesh = &data});
}

static void make_meshes(const Tomb *tomb)
{
    TernMeshBuilder builder = {0};
    for (int32_t i = 0; i < MODELS * TOMB_LARA_MESHES; i++) {
        make_mesh(tomb, i / TOMB_LARA_MESHES, i % TOMB_LARA_MESHES, &builder);
    }
    tern_mesh_builder_free(&builder);
}

const Tomb *tomb_level_in_play(const TernWorld *world, Tomb *storage)
{
    const TombFlow *flow = tern_resource(world, TombFlow);
    return flow && flow->phase != TOMB_IN_LEVEL ? NULL : tomb_read(world, storage);
}

bool tomb_shade_record(const Tomb *tomb, TernGhost *ghost)
{
    const TombModel *whole = tomb_model_of(tomb->data, 0);
    if (!whole) {
        return true;
    }
    TombModel model = *whole;
    model.mesh_count = TERN_MIN(model.mesh_count, (uint16_t)TOMB_LARA_MESHES);
    const TombStance stance = tomb_stance_of(tomb, tomb->lara);
    TernTransform places[TOMB_LARA_MESHES];
    TernGhostPart parts[TOMB_LARA_MESHES];
    tomb_pose(tomb->data, &model, &stance, &stance, 1, places);
    for (int32_t i = 0; i < model.mesh_count; i++) {
        parts[i] = (TernGhostPart){tern_asset(tomb->world, name_of(tomb_arms_mesh_model(tomb, i), i).text), places[i]};
    }
    return tern_ghost_record_parts(ghost, tomb->world, parts, model.mesh_count);
}

TERN_SYSTEM(label_shades, entity(id), presentation_only, read(TernGhostFigure, figure), read(TernTransform, head),
            read(TernModel, model), read_world(world), write_res(TernHud, hud))
{
    const TombStage *stage = tern_resource(world, TombStage);
    Tomb storage;
    const Tomb *tomb = figure->index == TOMB_MESH_HEAD ? tomb_read(world, &storage) : NULL;
    if (!tomb || stage->photo || stage->menu || stage->room == TOMB_NONE || hud->size.y <= 0 ||
        !tern_visible(world, id) ||
        !tomb_line_of_sight(tomb, stage->room, tomb_units_of(stage->eye), tomb_units_of(head->position)).clear) {
        return;
    }
    const TernCameraView view = tomb_stage_view(world);
    TernVec2 at;
    if (tern_camera_project(&view, tern_vec3_add(head->position, tern_vec3(0, 0.34f, 0)), &at)) {
        tern_hud_text(hud, at.x * hud->size.x, at.y * hud->size.y, tern_ghost_info(figure->ghost).name, .size = 18,
                      .anchor = {0.5f, 1}, .color = {model->tint.r, model->tint.g, model->tint.b, 255},
                      .outline = 1.5f);
    }
}

TERN_SYSTEM(shape_shades, TOMB_READS(world), local(uint64_t, level))
{
    Tomb storage;
    const Tomb *tomb = tomb_is_watched(world) ? tomb_read(world, &storage) : NULL;
    if (tomb && tomb->level->hash != *level) {
        *level = tomb->level->hash;
        make_meshes(tomb);
    }
}

bool tomb_shade_setup(TernApp *app)
{
    return tern_add_system(app, shape_shades, .stage = TERN_FRAME_UPDATE, .after = {TOMB_PLACE_FIGURES}) &&
           tern_add_stage(app, .name = "Ghost names", .after = {"Ghosts"}, .before = {TERN_FRAME_PREPARE}) &&
           tern_add_system(app, label_shades, .stage = "Ghost names");
}
