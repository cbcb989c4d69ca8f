// Reads a kind's figures off a part that has been spawned, and refuses one that could not fly.
#include "kinds.h"

#include <string.h>
#include <tern/physics/body.h>

// The low ends are spelt out, since printf would follow the locale.
static bool within(const char *what, float value, float low, float high)
{
    return (value >= low && value <= high) || tern_set_error("%s must be from %s to %.0f", what,
                                                             low == 0  ? "0"
                                                             : low < 1 ? "0.01"
                                                                       : "1",
                                                             (double)high);
}

static bool is_near(TernVec3 point)
{
    return tern_vec3_length(point) <= 100;
}

static bool measure_thruster(const TernWorld *world, TernEntity entity, SpaceKind *kind)
{
    const SpaceThruster *thruster = tern_get(world, entity, SpaceThruster);
    const SpaceEngine *engine = tern_get(world, entity, SpaceEngine);
    if (!thruster) {
        return true;
    }
    if (!within("thrust", thruster->thrust, 0.01f, 1e9f) || !within("isp", thruster->isp, 1, 1e6f) ||
        !within("a nozzle's radius", thruster->radius, 0.01f, 100) ||
        (engine && !within("gimbal, in radians,", engine->gimbal, 0, 1))) {
        return false;
    }
    if (!!engine == tern_has(world, entity, SpaceRcs)) {
        return tern_set_error("a SpaceThruster needs either SpaceEngine or SpaceRcs");
    }
    kind->mouth = tern_max(kind->mouth, thruster->radius);
    if (engine) {
        kind->thrust += (double)thruster->thrust;
        kind->flow += (double)thruster->thrust / ((double)thruster->isp * SPACE_G0);
    } else {
        kind->rcs_thrust = tern_max(kind->rcs_thrust, thruster->thrust);
        kind->nozzles++;
    }
    return true;
}

static TernBounds model_bounds(const TernWorld *world, TernAsset asset)
{
    const TernModelData *model = asset.id ? tern_asset_model(world, asset) : NULL;
    TernBounds bounds = tern_bounds_empty();
    if (model) {
        TernPoseData *pose = tern_pose_data_create(model);
        tern_pose_data_update(pose, model);
        bounds = tern_pose_data_bounds(pose, model, model->default_scene);
        tern_pose_data_destroy(pose);
    }
    return bounds;
}

static TernBounds shape_bounds(const TernWorld *world, const TernCollider *collider)
{
    const float radius = collider->radius;
    TernVec3 half = {radius, radius, radius};
    TernBounds bounds = tern_bounds_empty();
    switch (collider->shape) {
    case TERN_SHAPE_BOX:
        half = tern_vec3_scale(collider->size, 0.5f);
        break;
    case TERN_SHAPE_SPHERE:
        break;
    case TERN_SHAPE_CAPSULE:
        half.y += collider->length / 2;
        break;
    case TERN_SHAPE_CYLINDER:
        half.y = collider->length / 2;
        break;
    case TERN_SHAPE_HULL:
    case TERN_SHAPE_HULLS:
        for (size_t i = 0; i < tern_list_count(&collider->points); i++) {
            const TernVec3 point = tern_list_items(world, &collider->points)[i];
            if (!is_near(point)) {
                return tern_bounds_empty();
            }
            bounds = tern_bounds_add(bounds, point);
        }
        return tern_list_count(&collider->points) ? bounds : model_bounds(world, collider->asset);
    default:
        return bounds;
    }
    return (TernBounds){tern_vec3_scale(half, -1), half};
}

static bool is_solid(TernBounds bounds)
{
    const TernVec3 size = tern_bounds_size(bounds);
    return size.x >= 0.001f && size.y >= 0.001f && size.z >= 0.001f;
}

static bool measure_collider(const TernWorld *world, TernEntity entity, TernBounds *all)
{
    const TernCollider *collider = tern_get(world, entity, TernCollider);
    const TernAffine place = tern_world_transform(world, entity);
    const float volume = tern_abs(tern_affine_determinant(&place));
    if (!is_near(tern_affine_position(&place)) || !(volume > 1e-12f && volume < 1e12f)) {
        return tern_set_error("an entity is scaled to nothing, or lies more than 100 m from the part's origin");
    }
    if (!collider) {
        return true;
    }
    const TernBounds shape = shape_bounds(world, collider);
    const TernAffine local = tern_affine_from_trs(collider->offset, collider->rotation, tern_vec3(1, 1, 1));
    const TernAffine whole = tern_affine_mul(&place, &local);
    const TernBounds bounds = tern_bounds_transform(shape, &whole);
    if (!is_solid(shape) || !is_solid(bounds) || !is_near(bounds.min) || !is_near(bounds.max) || collider->sensor) {
        return tern_set_error("a collider must be a solid box, sphere, capsule, cylinder or hull, at least 1 mm thick "
                              "and within 100 m of the part's origin");
    }
    *all = tern_bounds_merge(*all, bounds);
    return within("friction", collider->friction, 0, 100);
}

// A stack part whose own collider is a hull narrows as that does.
static void measure_taper(const TernWorld *world, TernEntity part, SpaceKind *kind)
{
    const TernCollider *collider = tern_get(world, part, TernCollider);
    const bool tapers = collider && tern_list_count(&collider->points) > 0 && kind->part.mounting == SPACE_MOUNT_STACK;
    kind->top_radius = kind->bottom_radius = tapers ? 0 : kind->part.radius;
    for (size_t i = 0; tapers && i < tern_list_count(&collider->points); i++) {
        const TernVec3 point = tern_list_items(world, &collider->points)[i];
        float *end = point.y > 0 ? &kind->top_radius : &kind->bottom_radius;
        *end = tern_max(*end, tern_min(tern_vec2_length(tern_vec2(point.x, point.z)), kind->part.radius));
    }
}

static bool measure_own(const TernWorld *world, TernEntity part, SpaceKind *kind)
{
    const SpaceTank *tank = tern_get(world, part, SpaceTank);
    const SpaceDecoupler *decoupler = tern_get(world, part, SpaceDecoupler);
    const SpaceParachute *parachute = tern_get(world, part, SpaceParachute);
    const SpaceFin *fin = tern_get(world, part, SpaceFin);
    kind->part = *tern_get(world, part, SpacePart);
    kind->part.title[SPACE_NAME_SIZE - 1] = '\0';
    if (!kind->part.title[0]) {
        memcpy(kind->part.title, kind->name, SPACE_NAME_SIZE);
    }
    kind->capacity = tank ? tank->capacity : 0;
    kind->decoupler = decoupler != NULL;
    kind->impulse = decoupler ? decoupler->impulse : 0;
    kind->canopy = parachute ? parachute->drag_area : 0;
    kind->fin = fin ? *fin : (SpaceFin){0};
    if (kind->part.mounting != SPACE_MOUNT_STACK && kind->part.mounting != SPACE_MOUNT_SIDE) {
        return tern_set_error("mounting must be stack or side");
    }
    return within("the dry mass", kind->part.dry_mass, 0.01f, 1e7f) &&
           within("height", kind->part.height, 0.01f, 100) && within("radius", kind->part.radius, 0.01f, 100) &&
           within("drag_area", kind->part.drag_area, 0, 1e4f) && within("toughness", kind->part.toughness, 0, 1e6f) &&
           within("the fuel", kind->capacity, tank ? 0.01f : 0, 1e8f) && within("impulse", kind->impulse, 0, 1e8f) &&
           within("a parachute's area", kind->canopy, 0, 1e5f) && within("a fin's area", kind->fin.area, 0, 1e4f) &&
           within("a fin's distance", tern_vec3_length(kind->fin.center), 0, 100);
}

static bool check_place(const TernWorld *world, TernEntity part, TernEntity at)
{
    if (tern_has(world, at, TernBody)) {
        return tern_set_error("a part has no TernBody: the whole craft is one");
    }
    return tern_entity_equal(at, part) ||
           !(tern_has(world, at, SpacePart) || tern_has(world, at, SpaceTank) || tern_has(world, at, SpaceDecoupler) ||
             tern_has(world, at, SpaceParachute) || tern_has(world, at, SpaceFin)) ||
           tern_set_error("only the top entity may be a SpacePart, a tank, a decoupler, a parachute or a fin");
}

bool space_kind_measure(const TernWorld *world, TernEntity part, SpaceKind *kind)
{
    if (!tern_has(world, part, SpacePart)) {
        return tern_set_error("a part has one top entity, with a SpacePart");
    }
    TernBounds bounds = tern_bounds_empty();
    size_t count = 0;
    kind->thrust = kind->flow = 0;
    kind->nozzles = 0;
    for (TernEntity at = part; !tern_entity_is_null(at); at = tern_next_below(world, part, at)) {
        const SpaceHelm *helm = tern_get(world, at, SpaceHelm);
        if (++count > SPACE_MAX_PART_ENTITIES) {
            return tern_set_error("a part has at most %d entities", SPACE_MAX_PART_ENTITIES);
        }
        if (!check_place(world, part, at) || !measure_collider(world, at, &bounds) ||
            !measure_thruster(world, at, kind) || (helm && !within("torque", helm->torque, 0, 1e9f))) {
            return false;
        }
        kind->helm |= helm != NULL;
        kind->torque = helm ? helm->torque : kind->torque;
    }
    if (tern_bounds_is_empty(bounds)) {
        return tern_set_error("a part needs a TernCollider");
    }
    kind->lower = bounds.min;
    kind->upper = bounds.max;
    if (!measure_own(world, part, kind)) {
        return false;
    }
    measure_taper(world, part, kind);
    kind->group = kind->helm                              ? SPACE_GROUP_COMMAND
                  : kind->thrust > 0 || kind->nozzles > 0 ? SPACE_GROUP_ENGINES
                  : kind->capacity > 0                    ? SPACE_GROUP_TANKS
                  : kind->decoupler || kind->canopy > 0   ? SPACE_GROUP_STAGING
                                                          : SPACE_GROUP_OTHER;
    return true;
}
