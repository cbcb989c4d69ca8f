// Moves the bodies and the frame, and keeps the tree of spaces in step with them.
#include "universe.h"

enum {
    SUN_PRECISION = 16,    // 15 µm, out to 470 au.
    PLANET_PRECISION = 20, // 1 µm, out to 29 au.
    LONGEST_STRIDE = 1800 * SPACE_RATE,
    SMOOTH_MOMENTS = 1000, // A tick that takes more goes too far round an orbit for a straight line to follow.
};

static void update_spaces(SpaceUniverse *universe)
{
    SpaceTree *tree = &universe->tree;
    for (uint32_t i = 0; i < space_body_count(universe); i++) {
        const SpaceBody *body = &universe->bodies[i];
        const uint32_t around = space_around(universe, i), parent = space_around(universe, body->parent);
        tree->spaces[around] = (SpaceAxes){.parent = parent,
                                           .precision = i == SPACE_SUN ? SUN_PRECISION : PLANET_PRECISION,
                                           .origin = space_point(tree, parent, body->state.position),
                                           .rotation = tern_dquat_identity(),
                                           .velocity = body->state.velocity};
        tree->spaces[around + 1] = (SpaceAxes){.parent = around,
                                               .precision = PLANET_PRECISION,
                                               .rotation = space_body_turn(body, universe->now),
                                               .spin = {0, 0, body->spin}};
    }
}

// A falling frame's space follows from its state, and a grounded frame's state from its space.
static void update_frame(SpaceUniverse *universe)
{
    SpaceFrame *frame = &universe->frame;
    SpaceTree *tree = &universe->tree;
    const uint32_t around = space_around(universe, frame->body);
    if (frame->grounded) {
        const SpaceMotion origin = space_convert(tree, SPACE_FRAME, around, TERN_VALUE(SpaceMotion));
        frame->state = (SpaceState){space_metres(tree, around, origin.point), origin.velocity};
        frame->rotation = origin.rotation;
    } else {
        frame->state = space_conic_at(&frame->orbit, universe->now);
        tree->spaces[SPACE_FRAME] = (SpaceAxes){.parent = around,
                                                .precision = PLANET_PRECISION,
                                                .origin = space_point(tree, around, frame->state.position),
                                                .rotation = frame->rotation,
                                                .velocity = frame->state.velocity};
    }
    for (uint32_t i = 0; i < space_body_count(universe); i++) {
        SpacePose *pose = &universe->bodies[i].pose;
        space_locate(tree, space_surface(universe, i), SPACE_FRAME, &pose->position, &pose->rotation);
    }
}

static void forget_last_poses(SpaceUniverse *universe)
{
    for (uint32_t i = 0; i < space_body_count(universe); i++) {
        universe->bodies[i].last_pose = universe->bodies[i].pose;
    }
}

// Changes each body's velocity by what the others' pull gives it in that time, and begins its conic anew.
static void kick(SpaceUniverse *universe, double seconds)
{
    TernDVec3 pulls[SPACE_MAX_BODIES];
    const uint32_t count = space_body_count(universe);
    for (uint32_t i = 1; i < count; i++) {
        const SpaceBody *body = &universe->bodies[i];
        pulls[i] = space_perturbation(universe, body->parent, body->state.position, universe->now);
    }
    for (uint32_t i = 1; i < count; i++) {
        SpaceBody *body = &universe->bodies[i];
        body->state.velocity = tern_dvec3_add_scaled(body->state.velocity, pulls[i], seconds);
        body->orbit = (SpaceConic){body->state, universe->now, body->orbit.mu};
    }
}

static void drift(SpaceUniverse *universe, int64_t moments)
{
    universe->now += moments;
    for (uint32_t i = 1; i < space_body_count(universe); i++) {
        universe->bodies[i].state = space_conic_at(&universe->bodies[i].orbit, universe->now);
    }
}

void space_universe_advance(SpaceUniverse *universe, int64_t moments)
{
    forget_last_poses(universe);
    universe->now = space_moment((double)universe->now);
    if (!universe->n_body) {
        drift(universe, moments);
    }
    // The conic takes the parent's pull exactly, so only the small rest is stepped.
    for (int64_t left = moments; universe->n_body && left > 0; left -= LONGEST_STRIDE) {
        const int64_t stride = TERN_MIN(left, LONGEST_STRIDE);
        kick(universe, 0.5 * (double)stride / SPACE_RATE);
        drift(universe, stride);
        kick(universe, 0.5 * (double)stride / SPACE_RATE);
    }
    update_spaces(universe);
    update_frame(universe);
    if (moments > SMOOTH_MOMENTS) {
        forget_last_poses(universe);
    }
}

TernDQuat space_upright(TernDVec3 up)
{
    const double longitude = tern_datan2(up.y, up.x),
                 latitude = tern_datan2(up.z, tern_dsqrt(up.x * up.x + up.y * up.y));
    // At longitude and latitude 0, +X goes to +Y, +Y to +X, and +Z to the south.
    const TernDQuat at_site = tern_dquat_normalize((TernDQuat){1, 1, 0, 0});
    return tern_dquat_mul(tern_dquat_from_axis_angle(tern_dvec3(0, 0, 1), longitude),
                          tern_dquat_mul(tern_dquat_from_axis_angle(tern_dvec3(0, -1, 0), latitude), at_site));
}

static void fix_to_ground(SpaceUniverse *universe, TernDVec3 site, TernDQuat rotation)
{
    const uint32_t surface = space_surface(universe, universe->frame.body);
    universe->tree.spaces[SPACE_FRAME] = (SpaceAxes){.parent = surface,
                                                     .precision = PLANET_PRECISION,
                                                     .origin = space_point(&universe->tree, surface, site),
                                                     .rotation = rotation};
}

void space_frame_place(SpaceUniverse *universe, uint32_t body, TernDVec3 site)
{
    universe->frame = (SpaceFrame){.body = body, .grounded = true};
    fix_to_ground(universe, site, space_upright(site));
    update_frame(universe);
    forget_last_poses(universe);
}

void space_frame_follow(SpaceUniverse *universe, uint32_t body, const SpaceConic *orbit, bool grounded)
{
    SpaceFrame *frame = &universe->frame;
    const bool stays_on_ground = grounded && frame->grounded && frame->body == body;
    *frame = (SpaceFrame){.body = body, .grounded = grounded, .orbit = *orbit, .rotation = frame->rotation};
    if (grounded) {
        const TernDQuat back = tern_dquat_inverse(space_body_turn(space_body(universe, body), universe->now));
        fix_to_ground(universe, tern_dquat_rotate(back, space_conic_at(orbit, universe->now).position),
                      stays_on_ground ? universe->tree.spaces[SPACE_FRAME].rotation
                                      : tern_dquat_normalize(tern_dquat_mul(back, frame->rotation)));
    }
    TernDVec3 before[SPACE_MAX_BODIES];
    const uint32_t count = space_body_count(universe);
    for (uint32_t i = 0; i < count; i++) {
        before[i] = universe->bodies[i].pose.position;
    }
    update_frame(universe);
    // The last tick's poses shift too, as the engine shifts the last transforms.
    for (uint32_t i = 0; i < count; i++) {
        SpaceBody *moved = &universe->bodies[i];
        moved->last_pose.position =
            tern_dvec3_add(moved->last_pose.position, tern_dvec3_sub(moved->pose.position, before[i]));
    }
}

void space_frame_move(SpaceUniverse *universe, uint32_t body, SpaceState state, bool grounded)
{
    space_frame_follow(universe, body, &(SpaceConic){state, universe->now, space_body(universe, body)->mu}, grounded);
}

SpacePose space_drawn_pose(const SpaceUniverse *universe, uint32_t body, float alpha)
{
    const SpacePose *a = &space_body(universe, body)->last_pose, *b = &space_body(universe, body)->pose;
    const TernDQuat p = a->rotation, q = b->rotation;
    const double s = 1.0 - alpha, t = p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w < 0 ? -alpha : alpha;
    const TernDQuat rotation =
        tern_dquat_normalize((TernDQuat){p.x * s + q.x * t, p.y * s + q.y * t, p.z * s + q.z * t, p.w * s + q.w * t});
    // On the surface's axes, where the frame's path is smooth whether it is grounded or not.
    const TernDVec3 centre = tern_dvec3_lerp(tern_dquat_rotate(tern_dquat_inverse(p), a->position),
                                             tern_dquat_rotate(tern_dquat_inverse(q), b->position), alpha);
    return (SpacePose){tern_dquat_rotate(rotation, centre), rotation};
}

TernDQuat space_world_axes(const SpaceUniverse *universe)
{
    return tern_dquat_inverse(universe->frame.rotation);
}
