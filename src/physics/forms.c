#include "physics/forms.h"

#include "physics/frames.h"

#define SMALLEST_SIZE 1e-4f
#define LARGEST_SIZE 1e7f

enum {
    FORM_WEIGHT = 4096, // A triangle weighs 3.
    SWEEP_WEIGHT = 256 * FORM_WEIGHT,
};

static bool check_size(const char *name, float size)
{
    return (size >= SMALLEST_SIZE && size <= LARGEST_SIZE) ||
           tern_set_error("its %s is %g, and must be from %g to %g m", name, (double)size, (double)SMALLEST_SIZE,
                          (double)LARGEST_SIZE);
}

bool tern_form_primitive(SolverShapeDesc *desc, TernShape shape, TernVec3 size, float radius, float length)
{
    if (shape == TERN_SHAPE_BOX) {
        *desc = (SolverShapeDesc){.kind = SOLVER_BOX, .half_size = tern_vec3_scale(size, 0.5f)};
        return check_size("size.x", size.x) && check_size("size.y", size.y) && check_size("size.z", size.z);
    }
    if (shape == TERN_SHAPE_SPHERE || (shape == TERN_SHAPE_CAPSULE && length >= 0 && length < SMALLEST_SIZE)) {
        *desc = (SolverShapeDesc){.kind = SOLVER_SPHERE, .radius = radius};
        return check_size("radius", radius);
    }
    if (shape != TERN_SHAPE_CAPSULE && shape != TERN_SHAPE_CYLINDER) {
        return tern_set_error("its shape, %d, is no box, sphere, capsule or cylinder", (int)shape);
    }
    *desc = (SolverShapeDesc){.kind = shape == TERN_SHAPE_CAPSULE ? SOLVER_CAPSULE : SOLVER_CYLINDER,
                              .radius = radius,
                              .half_length = length / 2};
    return check_size("radius", radius) && check_size("length", length);
}

static bool is_primitive(const TernCollider *collider)
{
    return collider->shape < TERN_SHAPE_HULL || collider->shape > TERN_SHAPE_HEIGHTS;
}

static bool uses_asset(const TernCollider *collider)
{
    return collider->shape == TERN_SHAPE_HULLS ||
           (collider->shape == TERN_SHAPE_MESH && !tern_list_count(&collider->indices)) ||
           (collider->shape == TERN_SHAPE_HULL && collider->asset.id && !tern_list_count(&collider->points));
}

static bool hash_model(Forms *forms, const TernWorld *world, TernAsset asset, uint64_t *hash)
{
    if (!asset.id) {
        return tern_set_error("its shape needs an asset");
    }
    uint64_t place = forms->models.count;
    if (!tern_map_get(&forms->model_places, asset.id, &place)) {
        tern_map_set(&forms->model_places, asset.id, place);
        tern_array_push(&forms->models, (ModelPrint){asset, tern_asset_version(world, asset), 0});
    }
    ModelPrint *print = &forms->models.items[place];
    Geometry all = {0};
    if (!print->hash && tern_geometry_of_asset(&all, world, asset, "")) {
        const uint64_t points = tern_hash_bytes(all.points.items, all.points.count * sizeof(TernVec3), asset.id);
        print->hash = tern_hash_bytes(all.indices.items, all.indices.count * sizeof(uint32_t), points) | 1;
    }
    tern_geometry_free(&all);
    *hash = print->hash;
    return print->hash != 0;
}

bool tern_forms_outdated(Forms *forms, const TernWorld *world)
{
    const uint64_t version = forms->models.count ? tern_asset_version(world, (TernAsset){0}) : 0;
    const size_t count = version == forms->assets_version ? 0 : forms->models.count;
    bool any = false;
    forms->assets_version = version;
    for (size_t place = count; place-- > 0;) {
        const ModelPrint print = forms->models.items[place];
        if (print.version != tern_asset_version(world, print.asset)) {
            tern_map_set(&forms->model_places, forms->models.items[forms->models.count - 1].asset.id, place);
            tern_map_remove(&forms->model_places, print.asset.id);
            tern_array_swap_remove(&forms->models, place);
            any = true;
        }
    }
    return any;
}

static bool make_key(Forms *forms, const TernWorld *world, const TernCollider *collider, const TernAffine *stretch,
                     uint64_t *key)
{
    const float sizes[] = {collider->size.x, collider->size.y, collider->size.z, collider->radius, collider->length};
    *key = tern_hash_bytes(sizes, sizeof sizes, tern_hash_bytes(stretch, sizeof *stretch, collider->shape));
    const size_t heights = tern_list_count(&collider->heights), points = tern_list_count(&collider->points);
    if (uses_asset(collider)) {
        uint64_t model = 0;
        if (!hash_model(forms, world, collider->asset, &model)) {
            return false;
        }
        *key = tern_hash_combine(*key ^ model, tern_hash_text(tern_string_get(world, collider->nodes)));
    } else if (collider->shape == TERN_SHAPE_HEIGHTS && heights) {
        *key = tern_hash_bytes(tern_list_items(world, &collider->heights), heights * sizeof(float),
                               *key + collider->columns);
    } else if (collider->shape == TERN_SHAPE_HULL && points) {
        *key = tern_hash_bytes(tern_list_items(world, &collider->points), points * sizeof(TernVec3), *key);
    } else if (collider->shape == TERN_SHAPE_MESH && points) {
        *key = tern_hash_bytes(tern_list_items(world, &collider->points), points * sizeof(TernVec3), *key);
        *key = tern_hash_bytes(tern_list_items(world, &collider->indices),
                               tern_list_count(&collider->indices) * sizeof(uint32_t), *key);
    }
    return true;
}

static bool add_piece(Form *form, const SolverShapeDesc *desc)
{
    SolverShape *piece = tern_solver_shape_create(desc);
    if (piece) {
        tern_array_push(&form->pieces, piece);
    }
    return piece != NULL;
}

// Whether the points reach clearly out of every plane: each step finds the farthest from what the last ones span.
static bool has_volume(const TernVec3 *points, size_t count)
{
    TernVec3 axes[3];
    float first_reach = 0;
    for (int found = 0; found < 3; found++) {
        TernVec3 farthest = {0, 0, 0};
        for (size_t i = 1; i < count; i++) {
            TernVec3 rest = tern_vec3_sub(points[i], points[0]);
            for (int k = 0; k < found; k++) {
                rest = tern_vec3_add_scaled(rest, axes[k], -tern_vec3_dot(rest, axes[k]));
            }
            farthest = tern_vec3_dot(rest, rest) > tern_vec3_dot(farthest, farthest) ? rest : farthest;
        }
        const float reach = tern_vec3_length(farthest);
        first_reach = tern_max(first_reach, reach);
        if (reach < tern_max(SMALLEST_SIZE, 3e-4f * first_reach)) {
            return false;
        }
        axes[found] = tern_vec3_normalize(farthest);
    }
    return true;
}

static bool add_hulls(Form *form, const Geometry *geometry, bool for_each_node)
{
    const TernAffine same = tern_affine_identity();
    form->desc = (SolverShapeDesc){.kind = SOLVER_HULL};
    for (size_t i = for_each_node ? 0 : geometry->ends.count - 1, begin = 0; i < geometry->ends.count;
         begin = geometry->ends.items[i++]) {
        const SolverShapeDesc hull = {.kind = SOLVER_HULL,
                                      .points = geometry->points.items + begin,
                                      .point_count = (uint32_t)(geometry->ends.items[i] - begin)};
        if (!has_volume(hull.points, hull.point_count)) {
            continue;
        }
        if (!add_piece(form, &hull)) {
            return false;
        }
        const Moments moments = tern_moments_of_hull(form->pieces.items[form->pieces.count - 1]);
        tern_moments_add(&form->moments, &moments, &same, 1);
    }
    return form->pieces.count > 0 || tern_set_error("its hull is flat; use a thin box");
}

static bool add_mesh(Form *form, Geometry *geometry)
{
    form->desc = (SolverShapeDesc){.kind = SOLVER_MESH};
    form->mesh = *geometry;
    *geometry = (Geometry){0};
    return add_piece(form, &(SolverShapeDesc){.kind = SOLVER_MESH,
                                              .points = form->mesh.points.items,
                                              .indices = form->mesh.indices.items,
                                              .point_count = (uint32_t)form->mesh.points.count,
                                              .index_count = (uint32_t)form->mesh.indices.count});
}

static bool are_close(float a, float b)
{
    return tern_abs(a - b) <= 1e-4f * tern_max(a, b);
}

// Whether a stretch leaves a shape of the same kind, and by what it multiplies the sizes.
static bool keeps_kind(SolverShapeKind kind, const TernAffine *stretch, TernVec3 *scale)
{
    const float(*m)[4] = stretch->m;
    const TernVec3 x = {m[0][0], m[1][0], m[2][0]}, y = {m[0][1], m[1][1], m[2][1]}, z = {m[0][2], m[1][2], m[2][2]};
    *scale = tern_vec3(tern_vec3_length(x), tern_vec3_length(y), tern_vec3_length(z));
    const float shear = (tern_abs(x.y) + tern_abs(x.z)) / scale->x + (tern_abs(y.x) + tern_abs(y.z)) / scale->y +
                        (tern_abs(z.x) + tern_abs(z.y)) / scale->z;
    const bool round = are_close(scale->x, scale->z), even = round && are_close(scale->x, scale->y);
    if (kind == SOLVER_SPHERE) {
        return even && are_close(tern_abs(tern_affine_determinant(stretch)), scale->x * scale->y * scale->z);
    }
    return shear < 1e-4f && (kind == SOLVER_BOX || (kind == SOLVER_CYLINDER ? round : even));
}

static bool add_primitive(Form *form, const TernCollider *collider, TernVec3 scale)
{
    SolverShapeDesc *desc = &form->desc;
    if (!tern_form_primitive(desc, collider->shape, tern_vec3_mul(collider->size, scale), collider->radius * scale.x,
                             collider->length * scale.y)) {
        return tern_set_error("once scaled, %s", tern_error());
    }
    const float half_height = desc->half_length + (desc->kind == SOLVER_CYLINDER ? 0 : desc->radius);
    const TernVec3 reach = tern_vec3_add(desc->half_size, tern_vec3(desc->radius, half_height, desc->radius));
    form->bounds = (TernBounds){tern_vec3_scale(reach, -1), reach};
    form->moments = tern_moments_of_primitive(desc);
    return add_piece(form, desc);
}

static bool add_geometry(Form *form, Geometry *geometry, const TernCollider *collider, const TernAffine *stretch)
{
    tern_geometry_map(geometry, stretch);
    form->bounds = tern_bounds_empty();
    for (size_t i = 0; i < geometry->points.count; i++) {
        const TernVec3 point = geometry->points.items[i];
        if (!(tern_vec3_length(point) <= LARGEST_SIZE)) {
            return tern_set_error("its point %zu is not a number, or lies more than %g m out", i, (double)LARGEST_SIZE);
        }
        form->bounds = tern_bounds_add(form->bounds, point);
    }
    return collider->shape == TERN_SHAPE_MESH || collider->shape == TERN_SHAPE_HEIGHTS
               ? add_mesh(form, geometry)
               : add_hulls(form, geometry, collider->shape == TERN_SHAPE_HULLS);
}

static bool build(Form *form, const TernWorld *world, const TernCollider *collider, const TernAffine *stretch)
{
    Geometry geometry = {0};
    bool fine = true;
    if (is_primitive(collider)) {
        SolverShapeDesc plain = {0};
        TernVec3 scale;
        if (!tern_form_primitive(&plain, collider->shape, collider->size, collider->radius, collider->length)) {
            return false;
        }
        if (keeps_kind(plain.kind, stretch, &scale)) {
            return add_primitive(form, collider, scale);
        }
        tern_geometry_of_primitive(&geometry, &plain);
    } else if (uses_asset(collider)) {
        fine = tern_geometry_of_asset(&geometry, world, collider->asset, tern_string_get(world, collider->nodes));
    } else if (collider->shape == TERN_SHAPE_HEIGHTS) {
        fine = check_size("size.x", collider->size.x) && check_size("size.z", collider->size.z) &&
               tern_geometry_of_heights(&geometry, world, collider);
    } else if (collider->shape == TERN_SHAPE_MESH) {
        fine = tern_geometry_of_indices(&geometry, world, collider);
    } else {
        fine = tern_geometry_of_points(&geometry, world, collider);
    }
    fine = fine && add_geometry(form, &geometry, collider, stretch);
    tern_geometry_free(&geometry);
    return fine;
}

static void destroy(Form *form)
{
    for (size_t i = 0; i < form->pieces.count; i++) {
        tern_solver_shape_destroy(form->pieces.items[i]);
    }
    tern_array_free(&form->pieces);
    tern_geometry_free(&form->mesh);
    tern_free(form);
}

Form *tern_form_get(Forms *forms, const TernWorld *world, const TernCollider *collider, const TernAffine *stretch)
{
    uint64_t key = 0, index = 0;
    if (!make_key(forms, world, collider, stretch, &key)) {
        return NULL;
    }
    if (tern_map_get(&forms->by_key, key, &index)) {
        return forms->all.items[index];
    }
    Form *form = TERN_NEW(Form);
    form->key = key;
    if (!build(form, world, collider, stretch)) {
        destroy(form);
        return NULL;
    }
    tern_map_set(&forms->by_key, key, forms->all.count);
    tern_array_push(&forms->all, form);
    forms->unswept += FORM_WEIGHT * form->pieces.count + form->mesh.indices.count;
    return form;
}

void tern_forms_sweep(Forms *forms)
{
    if (forms->unswept < SWEEP_WEIGHT) {
        return;
    }
    size_t kept = 0;
    tern_map_clear(&forms->by_key);
    for (size_t i = 0; i < forms->all.count; i++) {
        Form *form = forms->all.items[i];
        if (form->users) {
            tern_map_set(&forms->by_key, form->key, kept);
            forms->all.items[kept++] = form;
        } else {
            destroy(form);
        }
    }
    forms->all.count = kept;
    forms->unswept = 0;
}

void tern_forms_free(Forms *forms)
{
    for (size_t i = 0; i < forms->all.count; i++) {
        destroy(forms->all.items[i]);
    }
    tern_array_free(&forms->all);
    tern_map_free(&forms->by_key);
    tern_array_free(&forms->models);
    tern_map_free(&forms->model_places);
}
