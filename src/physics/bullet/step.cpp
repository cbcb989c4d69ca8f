// A step: who is awake, forces, solving, motion and sleep.
#include "shim.h"

#include <algorithm>

constexpr btScalar MAX_SPEED = 1e6, MAX_SPIN = 500;
// An island sleeps once no point of it has moved faster than this for so many seconds.
constexpr btScalar STILL_SPEED = btScalar(0.03), STILL_TIME = btScalar(0.5);

static void enqueue(Solver *solver, Body *body)
{
    if (body->queued != solver->substep) {
        body->queued = solver->substep;
        body->island = body;
        body->restless = false;
        solver->moving.push_back(body);
    }
}

static Body *island_of(Body *body)
{
    while (body->island != body) {
        body = body->island = body->island->island;
    }
    return body;
}

// `body` is moving, and touches `other` or is joined to it.
static void connect(Solver *solver, Body *body, Body *other)
{
    if (!is_dynamic(*other)) {
        body->still_time = is_moving(*other) ? 0 : body->still_time;
        return;
    }
    if (other->asleep || !is_dynamic(*body)) {
        other->asleep = false;
        other->still_time = 0;
    }
    enqueue(solver, other);
    if (is_dynamic(*body)) {
        island_of(other)->island = island_of(body);
    }
}

static void visit_neighbours(Solver *solver, Body *body)
{
    body->visited = solver->substep;
    btDbvtVolume bounds = body->bounds;
    bounds.Expand(btVector3(1, 1, 1) * (2 * CONTACT_RANGE)); // Enough that either body's search finds a contact.
    each_body(
        solver->tree.m_root, [&](const btDbvtVolume &node) { return Intersect(node, bounds); },
        [&](Body &other) {
            if (other.visited != solver->substep && (is_dynamic(*body) || is_dynamic(other)) &&
                Intersect(other.bounds, bounds) && solver->desc.collides(solver->desc.user, body->id, other.id) &&
                find_contacts(solver, *body, other)) {
                connect(solver, body, &other);
            }
        });
    for (const uint32_t id : body->joints) {
        const uint32_t *ends = solver->joints[int(id)]->ends(), other = ends[ends[0] == body->id];
        if (other != SOLVER_WORLD) {
            connect(solver, body, &body_of(*solver, other));
        }
    }
}

// Waking spreads through all that touches, so the outcome does not depend on the order in which the tree is walked.
static void find_moving(Solver *solver)
{
    solver->substep++;
    solver->moving.reset();
    solver->found.reset();
    solver->manifolds.resizeNoInitialize(0);
    for (Body *body : solver->bodies) {
        if (body && is_moving(*body)) {
            enqueue(solver, body);
        }
    }
    for (int i = 0; i < solver->moving.size(); i++) {
        visit_neighbours(solver, solver->moving[i]);
    }
    std::sort(solver->moving.begin(), solver->moving.end(), [](const Body *a, const Body *b) { return a->id < b->id; });
}

static btVector3 clamped(const btVector3 &v, btScalar limit)
{
    return v.length2() > limit * limit ? v * (limit / v.length()) : v;
}

// Forces go through Bullet, which keeps this substep's gravity out of a bounce.
static void apply_forces(Body *body, const SolverStep &step, btScalar dt)
{
    const SolverBody &settings = body->settings;
    btRigidBody &rigid = body->rigid;
    const btVector3 gravity = to_bullet(settings.gravity) + to_bullet(step.gravity) * settings.gravity_scale;
    rigid.setLinearVelocity(rigid.getLinearVelocity() * rigid.getLinearFactor() *
                            btMax(btScalar(0), 1 - settings.damping * dt));
    rigid.setAngularVelocity(rigid.getAngularVelocity() * rigid.getAngularFactor() *
                             btMax(btScalar(0), 1 - settings.angular_damping * dt));
    rigid.clearForces();
    rigid.applyCentralForce(body->force + gravity * settings.mass);
    // Bullet's friction does not see a torque that it applies itself, and would let the body skate.
    rigid.applyTorqueImpulse(body->torque * dt);
}

static void solve(Solver *solver, const SolverStep &step, btScalar dt)
{
    solver->solved_bodies.reset();
    for (Body *body : solver->moving) {
        if (is_dynamic(*body)) {
            apply_forces(body, step, dt);
            solver->solved_bodies.push_back(&body->rigid);
        }
    }
    const auto is_solved = [&](uint32_t id) {
        return id != SOLVER_WORLD && is_dynamic(body_of(*solver, id)) && !body_of(*solver, id).asleep;
    };
    solver->solved_joints.reset();
    for (Joint *joint : solver->joints) {
        if (joint && (is_solved(joint->ends()[0]) || is_solved(joint->ends()[1]))) {
            joint->prepare(*solver, dt);
            solver->solved_joints.push_back(joint);
        }
    }

    btContactSolverInfo info;
    info.m_timeStep = dt;
    info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    info.m_splitImpulsePenetrationThreshold = 0; // Pushing bodies apart must give them no speed.
    info.m_splitImpulseTurnErp = 1;
    info.m_linearSlop = SLOP;
    info.m_warmstartingFactor = 1;
    solver->impulses.solveGroup(solver->solved_bodies.begin(), solver->solved_bodies.size(),
                                solver->solved_manifolds.begin(), solver->solved_manifolds.size(),
                                solver->solved_joints.begin(), solver->solved_joints.size(), info, nullptr, nullptr);
}

static btQuaternion turned(const btQuaternion &rotation, const btVector3 &turn)
{
    const btScalar angle = turn.length();
    if (angle == 0) {
        return rotation;
    }
    const TernVec2 half = tern_vec2_from_angle(float(angle / 2));
    const btVector3 axis = turn * (half.y / angle);
    return (btQuaternion(axis.x(), axis.y(), axis.z(), half.x) * rotation).normalized();
}

// Turns principal axes at a constant angular momentum, by the midpoint rule. Bullet's own way loses some.
static btQuaternion tumbled(Body *body, const btQuaternion &axes, btScalar dt)
{
    const btVector3 inertia = to_bullet(body->settings.inertia), spin = body->rigid.getAngularVelocity();
    const btVector3 momentum = quatRotate(axes, inertia * quatRotate(axes.inverse(), spin));
    const auto spin_at = [&](const btQuaternion &q) {
        return quatRotate(q, quatRotate(q.inverse(), momentum) / inertia);
    };
    const btQuaternion next = turned(axes, spin_at(turned(axes, spin * (dt / 2))) * dt);
    body->rigid.setAngularVelocity(spin_at(next));
    return next;
}

static void advance(Solver *solver, Body *body, btScalar dt)
{
    btRigidBody &rigid = body->rigid;
    if (!is_dynamic(*body)) {
        move_body(solver, body, body->pose.getOrigin() + rigid.getLinearVelocity() * dt,
                  turned(body->rotation, rigid.getAngularVelocity() * dt));
        return;
    }
    rigid.setLinearVelocity(clamped(rigid.getLinearVelocity(), MAX_SPEED));
    rigid.setAngularVelocity(clamped(rigid.getAngularVelocity() * rigid.getAngularFactor(), MAX_SPIN));

    // Solving may have moved `rigid` out of an overlap.
    const btScalar time = dt * body->travel;
    const btVector3 centre = rigid.getCenterOfMassPosition() + rigid.getLinearVelocity() * time;
    const bool tumbles = body->settings.gyroscopic && body->settings.locks < 8;
    const btQuaternion axes = tumbles ? tumbled(body, rigid.getOrientation(), time)
                                      : turned(rigid.getOrientation(), rigid.getAngularVelocity() * time);
    btQuaternion rotation = (axes * to_bullet(body->settings.axes).inverse()).normalized();
    rotation = rotation.dot(body->rotation) < 0 ? -rotation : rotation;
    move_body(solver, body, centre - quatRotate(rotation, to_bullet(body->settings.center)), rotation);
}

static void let_sleep(Solver *solver, btScalar dt)
{
    for (Body *body : solver->moving) {
        const btScalar reach = body->settings.shape->bounds.Extents().length();
        const btScalar speed =
            body->rigid.getLinearVelocity().length() + body->rigid.getAngularVelocity().length() * reach;
        const bool is_still = is_dynamic(*body) && speed < STILL_SPEED && !body->settings.never_sleeps;
        body->still_time = is_still ? body->still_time + dt : 0;
        island_of(body)->restless |= body->still_time < STILL_TIME;
    }
    for (Body *body : solver->moving) {
        if (!island_of(body)->restless) {
            tern_solver_body_wake(solver, body->id, false);
        }
    }
}

bool tern_solver_step(Solver *solver, const SolverStep *step)
{
    tern_solver_commit(solver);
    const btScalar dt = btScalar(step->dt) / btScalar(step->substeps);
    bool fits = true;
    for (uint32_t i = 0; i < step->substeps; i++) {
        find_moving(solver);
        fits &= prepare_contacts(solver, dt);
        solve(solver, *step, dt);
        remember_contacts(solver);
        for (Body *body : solver->moving) {
            body->travel = is_dynamic(*body) && body->settings.continuous ? free_travel(*solver, *body, dt) : 1;
        }
        for (Body *body : solver->moving) {
            advance(solver, body, dt);
        }
        if (i + 1 == step->substeps) {
            let_sleep(solver, step->dt);
        }
    }
    for (Body *body : solver->bodies) {
        if (body) {
            body->force = body->torque = btVector3(0, 0, 0);
        }
    }
    solver->tree.optimizeIncremental(1 + solver->moving.size() / 64);
    return fits;
}
