// Gathers the colliders of one body from the components.
#include "physics/mirror.h"

#include <tern/scene/model.h>

TernEntity tern_body_entity(const TernWorld *world, TernEntity entity)
{
    while (!tern_entity_is_null(entity) && !tern_enabled(world, entity, TernBody)) {
        entity = tern_parent(world, entity);
    }
    return entity;
}

void tern_collider_fit(TernWorld *world, TernEntity entity)
{
    TernCollider *collider = tern_edit(world, entity, TernCollider);
    const TernModel *model = tern_get(world, entity, TernModel);
    const TernBody *body = tern_get(world, tern_body_entity(world, entity), TernBody);
    const TernAsset asset = collider->asset.id || !model ? collider->asset : model->asset;
    if (!asset.id || asset.id == TERN_CUBE.id) {
        collider->shape = TERN_SHAPE_BOX;
    } else if (asset.id == TERN_SPHERE.id) {
        collider->shape = TERN_SHAPE_SPHERE;
    } else if (asset.id == TERN_CAPSULE.id) {
        collider->shape = TERN_SHAPE_CAPSULE;
    } else if (asset.id == TERN_CYLINDER.id) {
        collider->shape = TERN_SHAPE_CYLINDER;
    } else {
        const bool solid =
            asset.id == TERN_CONE.id || collider->sensor || (body && body->motion == TERN_MOTION_DYNAMIC);
        collider->shape = solid ? TERN_SHAPE_HULL : TERN_SHAPE_MESH;
        collider->asset = asset;
    }
}

static bool check_collider(const TernCollider *collider, const Frame *frame, bool dynamic)
{
    if (!IS_SANE(*frame)) {
        return tern_set_error("its offset, its rotation or a transform above it is not a number, or is too large");
    }
    if (tern_affine_determinant(&frame->stretch) == 0) {
        return tern_set_error("its scale, or one above it, is zero");
    }
    if (!(collider->friction >= 0 && collider->friction <= LARGEST_NUMBER)) {
        return tern_set_error("its friction is %g, and must be 0 or more", (double)collider->friction);
    }
    if (!(collider->bounce >= 0 && collider->bounce <= 1)) {
        return tern_set_error("its bounce is %g, and must be from 0 to 1", (double)collider->bounce);
    }
    if ((dynamic || collider->sensor) &&
        (collider->shape == TERN_SHAPE_MESH || collider->shape == TERN_SHAPE_HEIGHTS)) {
        return tern_set_error("a %s cannot be a mesh or heights; use TERN_SHAPE_HULL or TERN_SHAPE_HULLS",
                              collider->sensor ? "sensor" : "dynamic body");
    }
    return true;
}

static bool add_mass(Description *description, const TernCollider *collider, const Form *form, const TernAffine *place)
{
    const double mass = collider->mass == 0 ? collider->density * form->moments.mass : collider->mass;
    if (!(mass >= 1e-9 && mass <= 1e15)) {
        return tern_set_error("its %s gives it %g kg, and it must have from 1e-9 to 1e15",
                              collider->mass == 0 ? "density" : "mass", mass);
    }
    tern_moments_add(&description->moments, &form->moments, place, mass / form->moments.mass);
    return true;
}

static bool add_collider(Physics *physics, const TernWorld *world, TernEntity entity, const TernCollider *collider,
                         const Frame *own, bool dynamic)
{
    Description *description = &physics->description;
    const Frame frame = tern_frame_child(own, &(TernTransform){collider->offset, collider->rotation, {1, 1, 1}});
    Form *form = check_collider(collider, &frame, dynamic)
                     ? tern_form_get(&physics->forms, world, collider, &frame.stretch)
                     : NULL;
    const TernAffine place = pose_matrix(&frame.pose);
    if (!form || (dynamic && !add_mass(description, collider, form, &place))) {
        return false;
    }
    const Material material = {entity, collider->friction, collider->bounce};
    for (size_t i = 0; i < form->pieces.count; i++) {
        tern_array_push(&description->members, (Member){material, form, {form->pieces.items[i], frame.pose}});
    }
    description->bounds = tern_bounds_merge(description->bounds, tern_bounds_transform(form->bounds, &place));
    description->layers |= collider->layers;
    description->mask |= collider->mask;
    description->seamless |= collider->seamless || collider->shape == TERN_SHAPE_HEIGHTS;

    const struct {
        Material material;
        SolverPose pose;
        float density, mass;
        uint32_t layers, mask, seamless;
    } rest = {material,         frame.pose,     collider->density, collider->mass,
              collider->layers, collider->mask, collider->seamless};
    description->key = tern_hash_bytes(&rest, sizeof rest, tern_hash_combine(description->key, form->key));
    return true;
}

static void begin(Description *description)
{
    description->members.count = 0;
    *description = (Description){.members = description->members, .bounds = tern_bounds_empty()};
}

void tern_body_describe_empty(Physics *physics, const TernWorld *world)
{
    const TernCollider ball = TERN_VALUE(TernCollider, .shape = TERN_SHAPE_SPHERE, .mass = 1, .layers = 0, .mask = 0);
    const Frame frame = tern_frame_identity();
    begin(&physics->description);
    add_collider(physics, world, (TernEntity){0, 0}, &ball, &frame, true);
}

void tern_body_describe(Physics *physics, const TernWorld *world, const BodyRecord *record, const TernAffine *stretch)
{
    const TernEntity top = record->entity;
    const bool declared = record->flags & BODY_DECLARED, sensor = record->flags & BODY_SENSOR;
    const Frame start = {tern_frame_identity().pose, *stretch};
    bool any_fault = false;
    begin(&physics->description);
    for (TernEntity entity = top; !tern_entity_is_null(entity);) {
        const bool ours = tern_entity_equal(entity, top) || !tern_enabled(world, entity, TernBody);
        const TernCollider *collider = tern_get(world, entity, TernCollider);
        if (ours && collider && collider->sensor == sensor && collider->shape != TERN_SHAPE_AUTO &&
            tern_enabled(world, entity, TernCollider) && tern_enabled(world, entity, TernTransform)) {
            const Frame own = tern_frame_below(world, top, &start, entity);
            if (add_collider(physics, world, entity, collider, &own, record->body.motion == TERN_MOTION_DYNAMIC)) {
                tern_physics_mended(physics, tern_entity_bits(entity) | AS_COLLIDER);
            } else {
                tern_physics_fault(physics, tern_entity_bits(entity) | AS_COLLIDER);
                any_fault = true;
            }
        }
        entity = next_below(world, top, entity, ours && declared);
    }
    // With only faulty colliders it would fall through the floor before they are mended.
    if (declared && physics->description.members.count == 0 && !any_fault) {
        tern_body_describe_empty(physics, world);
    }
}
