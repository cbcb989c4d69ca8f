// Draws the shapes that the solver has.
#include "physics/mirror.h"

#include <tern/scene/debug.h>

typedef struct Outline {
    TernWorld *world;
    TernAffine place;
    TernPen pen;
} Outline;

static void line(const Outline *outline, TernVec3 from, TernVec3 to)
{
    tern_debug_line(outline->world, tern_affine_point(&outline->place, from), tern_affine_point(&outline->place, to),
                    outline->pen);
}

// Neighbouring faces run along their edge in opposite directions, so each draws it in one of them.
static void draw_face(void *user, const TernVec3 *corners, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const TernVec3 a = corners[i], b = corners[(i + 1) % count];
        if (a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z) {
            line(user, a, b);
        }
    }
}

// Half a circle, from `center + from` through `center + through`.
static void draw_arch(const Outline *outline, TernVec3 center, TernVec3 from, TernVec3 through)
{
    enum {
        SEGMENTS = 12
    };
    TernVec3 last = tern_vec3_add(center, from);
    for (int i = 1; i <= SEGMENTS; i++) {
        const TernVec2 at = tern_vec2_from_angle(TERN_PI * (float)i / SEGMENTS);
        const TernVec3 next = tern_vec3_add_scaled(tern_vec3_add_scaled(center, from, at.x), through, at.y);
        line(outline, last, next);
        last = next;
    }
}

static void draw_round(const Outline *outline, const SolverShapeDesc *desc)
{
    const TernVec3 x = {desc->radius, 0, 0}, z = {0, 0, desc->radius};
    for (int side = -1; side <= 1; side += 2) {
        const float sign = (float)side;
        const TernVec3 end = {0, sign * desc->half_length, 0}, out = {0, sign * desc->radius, 0};
        draw_arch(outline, end, x, tern_vec3_scale(z, sign));
        if (desc->kind != SOLVER_CYLINDER) {
            draw_arch(outline, end, x, out);
            draw_arch(outline, end, z, out);
        }
        if (desc->kind != SOLVER_SPHERE) {
            draw_arch(outline, end, x, tern_vec3_scale(z, -sign));
            line(outline, tern_vec3_add_scaled(end, x, sign), tern_vec3_sub(tern_vec3_scale(x, sign), end));
            line(outline, tern_vec3_add_scaled(end, z, sign), tern_vec3_sub(tern_vec3_scale(z, sign), end));
        }
    }
}

static void draw_member(Outline *outline, const Member *member)
{
    const Form *form = member->form;
    if (form->desc.kind == SOLVER_BOX) {
        tern_debug_box(outline->world, form->bounds, &outline->place, outline->pen);
    } else if (form->desc.kind == SOLVER_HULL) {
        tern_solver_hull_faces(member->part.shape, draw_face, outline);
    } else if (form->desc.kind == SOLVER_MESH) {
        const uint32_t *indices = form->mesh.indices.items;
        for (size_t i = 0; i < form->mesh.indices.count; i++) {
            line(outline, form->mesh.points.items[indices[i]],
                 form->mesh.points.items[indices[i % 3 == 2 ? i - 2 : i + 1]]);
        }
    } else {
        draw_round(outline, &form->desc);
    }
}

static TernPen pen_for(const BodyRecord *record)
{
    if (record->flags & BODY_SENSOR) {
        return TERN_PEN(0xffd740);
    }
    if (record->body.motion == TERN_MOTION_DYNAMIC) {
        return record->body.asleep ? TERN_PEN(0x909090) : TERN_PEN(0x40ff60);
    }
    return record->body.motion == TERN_MOTION_KINEMATIC ? TERN_PEN(0x40a0ff) : TERN_PEN(0xffffff);
}

void tern_debug_colliders(TernWorld *world)
{
    const Physics *physics = tern_physics_of(world);
    for (uint32_t id = 0; physics && id < physics->bodies.count; id++) {
        const Body *body = &physics->bodies.items[id];
        for (uint32_t i = 0; i < physics->skins.items[id].member_count; i++) {
            const SolverPose pose = pose_mul(&body->record.pose, &body->members[i].part.pose);
            if (!tern_entity_is_null(body->members[i].material.collider)) {
                draw_member(&(Outline){world, pose_matrix(&pose), pen_for(&body->record)}, &body->members[i]);
            }
        }
    }
}

TERN_SYSTEM(outline_colliders, world(world), send(TernDebugLine))
{
    tern_debug_colliders(world);
}

bool tern_outlines_setup(TernApp *app)
{
    return !tern_app_switch(app, "--colliders", "outline every collider") ||
           tern_add_system(app, outline_colliders, .stage = TERN_FRAME_UPDATE);
}
