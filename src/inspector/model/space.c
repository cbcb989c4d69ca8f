#include "space.h"

#include <math.h>
#include <tern/scene/drawn.h>
#include <tern/scene/look.h>
#include <tern/scene/model.h>

TERN_QUERY(Cameras, entity(id), read(TernCamera, camera));
TERN_QUERY(Models, entity(id), read(TernModel, model), optional(TernRenderState, state));
TERN_QUERY(StandIns, entity(id), read(TernInspectable, stand_in));

const TernInspectorPlacing *tern_space_placing(const TernWorld *world, TernEntity entity, const TernType **type)
{
    const TernInspectable *stand_in = tern_get(world, entity, TernInspectable);
    *type = stand_in && stand_in->placing ? tern_type_find(stand_in->placing->type) : NULL;
    return *type && tern_entity_has(world, entity, *type) ? stand_in->placing : NULL;
}

bool tern_space_transform(const TernWorld *world, TernEntity entity, TernTransform *transform)
{
    const TernType *type = NULL;
    const TernInspectorPlacing *placing = tern_space_placing(world, entity, &type);
    const TernTransform *own = tern_get(world, entity, TernTransform);
    *transform = placing ? placing->get(world, tern_entity_get(world, entity, type))
                 : own   ? *own
                         : TERN_VALUE(TernTransform);
    return placing || own;
}

TernAffine tern_space_above(const TernWorld *world, TernEntity entity)
{
    return tern_space_placing(world, entity, &(const TernType *){NULL})
               ? tern_affine_identity()
               : tern_world_transform(world, tern_parent(world, entity));
}

TernEntity tern_space_owner(TernWorld *world, TernEntity entity)
{
    TernEntity owner = entity;
    TernQuery *stand_ins = tern_query(world, StandIns);
    tern_each (StandIns, row, stand_ins) {
        for (TernEntity at = entity; !tern_entity_is_null(at); at = tern_parent(world, at)) {
            owner = tern_entity_equal(at, row.stand_in->figure) ? row.id : owner;
        }
    }
    tern_query_destroy(stand_ins);
    return owner;
}

static bool is_drawn(const TernWorld *world, TernEntity entity)
{
    const TernDrawn *drawn = tern_resource(world, TernDrawn);
    const TernAffine *shown = NULL;
    return drawn && !drawn->idle && tern_drawn_transforms(drawn, &entity, 1, &shown);
}

TernAffine tern_space_matrix(const TernWorld *world, TernEntity entity)
{
    TernTransform transform;
    if (tern_space_placing(world, entity, &(const TernType *){NULL}) &&
        tern_space_transform(world, entity, &transform)) {
        return tern_transform_matrix(&transform);
    }
    return tern_has(world, entity, TernTransform) && is_drawn(world, entity)
               ? tern_drawn_transform(tern_resource(world, TernDrawn), entity)
               : tern_world_transform(world, entity);
}

// A small inset, such as a mirror, does not count as the view.
static bool shows_over(const TernCamera *camera, const TernCamera *other)
{
    const float area = camera->viewport.width * camera->viewport.height;
    const float other_area = other->viewport.width * other->viewport.height;
    return area == other_area ? camera->order > other->order : area > other_area;
}

Sight tern_space_sight(TernWorld *world, TernVec2 screen, TernEntity except)
{
    Sight sight = {.camera = TERN_VALUE(TernCamera, .look_at = {0, 0, 0})};
    TernQuery *cameras = tern_query(world, Cameras);
    tern_each (Cameras, row, cameras) {
        if (!row.camera->texture.id && !row.camera->overlay && !tern_entity_equal(row.id, except) &&
            tern_visible(world, row.id) &&
            (tern_entity_is_null(sight.entity) || shows_over(row.camera, &sight.camera))) {
            sight.entity = row.id;
            sight.camera = *row.camera;
        }
    }
    tern_query_destroy(cameras);
    const TernViewport port = sight.camera.viewport;
    sight.corner = tern_vec2(port.x * screen.x, port.y * screen.y);
    sight.size = tern_vec2(tern_max(port.width * screen.x, 1), tern_max(port.height * screen.y, 1));
    const float aspect = sight.size.x / sight.size.y;
    if (!tern_entity_is_null(sight.entity) && is_drawn(world, sight.entity)) {
        sight.view = tern_drawn_view(tern_resource(world, TernDrawn), sight.entity, &sight.camera, aspect);
    } else {
        const TernAffine place = tern_entity_is_null(sight.entity)
                                     ? tern_transform_matrix(&TERN_VALUE(TernTransform, .position = {0, 2, 6}))
                                     : tern_world_transform(world, sight.entity);
        sight.view = tern_camera_view(&sight.camera, &place, aspect);
    }
    return sight;
}

TernRay tern_sight_ray(const Sight *sight, TernVec2 point)
{
    const TernVec2 inside = tern_vec2_sub(point, sight->corner);
    return tern_camera_ray(&sight->view, tern_vec2(inside.x / sight->size.x, inside.y / sight->size.y));
}

bool tern_sight_project(const Sight *sight, TernVec3 position, TernVec2 *point)
{
    TernVec2 share = {0, 0};
    const bool ahead = tern_camera_project(&sight->view, position, &share);
    *point = tern_vec2_add(sight->corner, tern_vec2_mul(share, sight->size));
    return ahead && isfinite(point->x + point->y);
}

float tern_sight_metres(const Sight *sight, TernVec3 position)
{
    if (sight->camera.orthographic_height > 0) {
        return sight->camera.orthographic_height / sight->size.y;
    }
    const TernVec3 ahead = tern_affine_direction(&sight->view.to_world, tern_vec3(0, 0, -1));
    const float depth = tern_vec3_dot(tern_vec3_sub(position, tern_affine_position(&sight->view.to_world)), ahead);
    return 2 * tern_abs(depth) * tern_tan(sight->camera.fov_y / 2) / sight->size.y;
}

typedef struct Piece {
    const TernMeshData *mesh;
    TernAffine place;
} Piece;

// A model's meshes, each where the model has it at rest.
typedef struct Shape {
    TernAsset asset;
    TernBounds bounds;
    TERN_ARRAY(Piece) pieces;
} Shape;

static TernAffine node_place(const TernModelData *model, int32_t index)
{
    TernAffine place = tern_affine_identity();
    // A skinned mesh is in the model's space.
    for (index = model->nodes[index].skin >= 0 ? -1 : index; index >= 0; index = model->nodes[index].parent) {
        const TernNodeData *node = &model->nodes[index];
        const TernTransformData *own = &node->transform;
        const TernAffine local =
            node->matrix ? *node->matrix : tern_affine_from_trs(own->position, own->rotation, own->scale);
        place = tern_affine_mul(&local, &place);
    }
    return place;
}

static void load_shape(Shape *shape, const TernWorld *world, TernAsset asset)
{
    shape->asset = asset;
    shape->bounds = tern_bounds_empty();
    shape->pieces.count = 0;
    const TernModelData *model = asset.id ? tern_asset_model(world, asset) : NULL;
    model = model || !asset.id ? model : tern_asset_model(world, TERN_CUBE); // As the renderer shows a bad file.
    if (!model) {
        return;
    }
    uint32_t *nodes = tern_alloc((model->node_count + 1) * sizeof *nodes);
    const uint32_t count = tern_model_data_scene_nodes(model, model->default_scene, nodes);
    for (uint32_t i = 0; i < count; i++) {
        const int32_t group = model->nodes[nodes[i]].group;
        for (uint32_t k = 0; group >= 0 && k < model->groups[group].mesh_count; k++) {
            const Piece piece = {&model->meshes[model->groups[group].first_mesh + k],
                                 node_place(model, (int32_t)nodes[i])};
            if (piece.mesh->vertex_count) {
                shape->bounds =
                    tern_bounds_merge(shape->bounds, tern_bounds_transform(piece.mesh->bounds, &piece.place));
                tern_array_push(&shape->pieces, piece);
            }
        }
    }
    tern_free(nodes);
}

// Distances along it stay those of the world.
static TernRay ray_within(TernRay ray, const TernAffine *place)
{
    const TernAffine inverse = tern_affine_inverse(place);
    return (TernRay){tern_affine_point(&inverse, ray.origin), tern_affine_direction(&inverse, ray.direction)};
}

// The backs of triangles do not show, so a click goes through the near wall of a room.
static float nearest_in(const Shape *shape, TernRay outer, float nearest, bool two_sided)
{
    for (size_t p = 0; p < shape->pieces.count; p++) {
        const TernMeshData *mesh = shape->pieces.items[p].mesh;
        const TernRay ray = ray_within(outer, &shape->pieces.items[p].place);
        float t = 0;
        if (mesh->kind != TERN_MESH_DATA_TRIANGLES || !tern_ray_hits_bounds(ray, mesh->bounds, &t) || t >= nearest) {
            continue;
        }
        for (uint32_t i = 0; i + 2 < mesh->index_count; i += 3) {
            const TernVec3 a = mesh->positions[mesh->indices[i]], b = mesh->positions[mesh->indices[i + 1]],
                           c = mesh->positions[mesh->indices[i + 2]];
            if (tern_ray_hits_triangle(ray, a, b, c, &t) && t < nearest &&
                (two_sided ||
                 tern_vec3_dot(tern_vec3_cross(tern_vec3_sub(b, a), tern_vec3_sub(c, a)), ray.direction) < 0)) {
                nearest = t;
            }
        }
    }
    return nearest;
}

Hit tern_space_pick(TernWorld *world, TernRay ray, uint32_t layers)
{
    Hit hit = {.distance = INFINITY};
    TERN_ARRAY(Shape) shapes = {0};
    tern_array_reserve(&shapes, 1);
    TernMap shape_of = {0};
    TernQuery *models = tern_query(world, Models);
    tern_each (Models, row, models) {
        if (!(layers & (row.state && row.state->layers ? row.state->layers : 1)) || !tern_visible(world, row.id)) {
            continue;
        }
        uint64_t index = shapes.count;
        if (!tern_map_get(&shape_of, row.model->asset.id, &index)) {
            tern_map_set(&shape_of, row.model->asset.id, index);
            tern_array_push(&shapes, (Shape){0});
            load_shape(&shapes.items[index], world, row.model->asset);
        }
        const TernAffine place = tern_space_matrix(world, row.id);
        const TernRay inside = ray_within(ray, &place);
        float t = 0;
        if (tern_affine_determinant(&place) != 0 && tern_ray_hits_bounds(inside, shapes.items[index].bounds, &t) &&
            t < hit.distance) {
            t = nearest_in(&shapes.items[index], inside, hit.distance, row.state && row.state->two_sided == TERN_ON);
            hit = t < hit.distance ? (Hit){row.id, t} : hit;
        }
    }
    tern_query_destroy(models);
    for (size_t i = 0; i < shapes.count; i++) {
        tern_array_free(&shapes.items[i].pieces);
    }
    tern_array_free(&shapes);
    tern_map_free(&shape_of);
    return hit;
}

TernBounds tern_space_own_bounds(const TernWorld *world, TernEntity entity)
{
    const TernModel *model = tern_get(world, entity, TernModel);
    Shape shape = {0};
    load_shape(&shape, world, model ? model->asset : (TernAsset){0});
    tern_array_free(&shape.pieces);
    return shape.bounds;
}

TernBounds tern_space_bounds(const TernWorld *world, TernEntity entity)
{
    TernBounds bounds = tern_bounds_empty();
    Shape shape = {.bounds = bounds};
    const TernInspectable *stand_in = tern_get(world, entity, TernInspectable);
    const bool figure = stand_in && tern_alive(world, stand_in->figure);
    const TernEntity top = figure ? stand_in->figure : entity;
    for (TernEntity at = top; !tern_entity_is_null(at); at = tern_next_below(world, top, at)) {
        // A figure's hidden parts may lie where they were last seen.
        const TernModel *model = figure && !tern_visible(world, at) ? NULL : tern_get(world, at, TernModel);
        if (model && model->asset.id != shape.asset.id) {
            load_shape(&shape, world, model->asset);
        }
        if (model && shape.pieces.count) {
            const TernAffine place = tern_world_transform(world, at);
            bounds = tern_bounds_merge(bounds, tern_bounds_transform(shape.bounds, &place));
        }
    }
    tern_array_free(&shape.pieces);
    return bounds;
}
