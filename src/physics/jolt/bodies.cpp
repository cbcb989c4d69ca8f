// Bodies.
#include "shim.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>

using namespace JPH;
using namespace tern_jolt;

namespace
{

BodyInterface &bodies(Solver *solver)
{
    return solver->system.GetBodyInterfaceNoLock();
}

// Jolt turns a body about its shape's centre of mass, which assumes one density.
RefConst<Shape> centered(const SolverBody &body)
{
    const Shape *shape = body.shape->shape;
    const Vec3 offset = (body.motion == SOLVER_DYNAMIC ? jolt(body.center) : Vec3::sZero()) - shape->GetCenterOfMass();
    if (body.motion == SOLVER_STATIC || offset == Vec3::sZero()) {
        return shape;
    }
    return new OffsetCenterOfMassShape(shape, offset);
}

Body *create(Solver *solver, uint32_t id, const SolverBody &body, const Shape *shape)
{
    const EMotionType motions[] = {EMotionType::Dynamic, EMotionType::Kinematic, EMotionType::Static};
    BodyCreationSettings settings(shape, jolt(body.state.pose.position), jolt(body.state.pose.rotation),
                                  motions[body.motion], body.motion == SOLVER_STATIC ? STILL : MOVING);
    settings.mCollisionGroup = CollisionGroup(solver->filter, id, 0);
    settings.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = {1, Mat44::sIdentity()};
    settings.mMaxLinearVelocity = 1e6f;
    settings.mMaxAngularVelocity = 500;
    solver->arriving.push_back(BodyID(id, 0));
    return bodies(solver).CreateBodyWithID(BodyID(id, 0), settings);
}

void set_dynamics(Solver *solver, Body &target, const SolverBody &body)
{
    MotionProperties &motion = *target.GetMotionProperties();
    motion.SetMassProperties(static_cast<EAllowedDOFs>(~body.locks & 63), {body.mass, Mat44::sIdentity()});
    if ((body.locks & 56) != 56) {
        motion.SetInverseInertia(jolt(body.inertia).Reciprocal(), jolt(body.axes));
    }
    motion.SetGravityFactor(body.gravity_scale);
    motion.SetLinearDamping(body.damping);
    motion.SetAngularDamping(body.angular_damping);
    target.SetApplyGyroscopicForce(body.gyroscopic);
    target.SetAllowSleeping(!body.never_sleeps);
    bodies(solver).SetMotionQuality(target.GetID(),
                                    body.continuous ? EMotionQuality::LinearCast : EMotionQuality::Discrete);
}

void fill(Solver *solver, BodySlot &slot, const BodySlot &with)
{
    const Float3 none(0, 0, 0);
    solver->weighted += static_cast<uint32_t>((with.weight != none) - (slot.weight != none));
    solver->seamless += static_cast<uint32_t>(with.seamless - slot.seamless);
    slot = with;
}

struct Waker final : CollideShapeBodyCollector {
    Solver *solver;
    AABox box;
    Waker(Solver *of, const AABox &within) : solver(of), box(within)
    {
    }
    // The broad phase's own boxes are loose by an amount that depends on history.
    void AddHit(const BodyID &id) override
    {
        const Body &body = *solver->bodies[id.GetIndex()].body;
        if (body.IsDynamic() && body.GetWorldSpaceBounds().Overlaps(box)) {
            bodies(solver).ActivateBody(id);
        }
    }
};

} // namespace

void tern_solver_body_set(Solver *solver, uint32_t id, const SolverBody *body)
{
    // Jolt's `resize` leaves no spare room, so it would copy the array for each body.
    while (id >= solver->bodies.size()) {
        solver->bodies.push_back({});
    }
    const RefConst<Shape> shape = centered(*body);
    BodySlot slot = {solver->bodies[id].body, body->shape, {0, 0, 0}, body->seamless && body->shape->has_mesh};
    if (slot.body) {
        bodies(solver).SetShape(slot.body->GetID(), shape, false, EActivation::DontActivate);
        tern_solver_body_place(solver, id, &body->state.pose);
    } else {
        slot.body = create(solver, id, *body, shape);
    }
    // A new body may have the id of one whose contacts are still cached.
    bodies(solver).InvalidateContactCache(slot.body->GetID());
    // Merged contacts would lose which part they are on.
    slot.body->SetUseManifoldReduction(body->shape->parts.empty());
    if (body->motion == SOLVER_DYNAMIC) {
        set_dynamics(solver, *slot.body, *body);
        (body->mass * jolt(body->gravity)).StoreFloat3(&slot.weight);
    }
    fill(solver, solver->bodies[id], slot);
    if (body->motion != SOLVER_STATIC) {
        tern_solver_body_launch(solver, id, body->state.velocity, body->state.angular_velocity);
        tern_solver_body_wake(solver, id, !body->state.asleep);
    }
}

void tern_solver_body_remove(Solver *solver, uint32_t id)
{
    if (!solver->bodies[id].body->IsInBroadPhase()) {
        tern_solver_commit(solver);
    }
    bodies(solver).RemoveBody(BodyID(id, 0));
    bodies(solver).DestroyBody(BodyID(id, 0));
    fill(solver, solver->bodies[id], {});
}

void tern_solver_body_place(Solver *solver, uint32_t id, const SolverPose *pose)
{
    bodies(solver).SetPositionAndRotation(BodyID(id, 0), jolt(pose->position), jolt(pose->rotation),
                                          EActivation::DontActivate);
}

void tern_solver_body_launch(Solver *solver, uint32_t id, TernVec3 velocity, TernVec3 angular_velocity)
{
    solver->bodies[id].body->SetLinearVelocityClamped(jolt(velocity));
    solver->bodies[id].body->SetAngularVelocityClamped(jolt(angular_velocity));
}

void tern_solver_body_wake(Solver *solver, uint32_t id, bool awake)
{
    if (awake) {
        bodies(solver).ActivateBody(BodyID(id, 0));
    } else {
        bodies(solver).DeactivateBody(BodyID(id, 0));
        solver->bodies[id].body->ResetMotion();
    }
}

void tern_solver_body_push(Solver *solver, uint32_t id, TernVec3 force, TernVec3 torque)
{
    solver->bodies[id].body->AddForce(jolt(force));
    solver->bodies[id].body->AddTorque(jolt(torque));
}

void tern_solver_body_get(const Solver *solver, uint32_t id, SolverState *state)
{
    const Body &body = *solver->bodies[id].body;
    *state = {{ours(body.GetPosition()), ours(body.GetRotation())},
              ours(body.GetLinearVelocity()),
              ours(body.GetAngularVelocity()),
              !body.IsActive()};
}

void tern_solver_wake_within(Solver *solver, TernBounds bounds)
{
    Waker waker(solver, AABox(jolt(bounds.min), jolt(bounds.max)));
    solver->system.GetBroadPhaseQuery().CollideAABox(waker.box, waker,
                                                     SpecifiedBroadPhaseLayerFilter(BroadPhaseLayer(MOVING)));
}

uint32_t tern_solver_awake(const Solver *solver, uint32_t *ids)
{
    const BodyID *active = solver->system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
    uint32_t count = 0;
    for (uint32_t i = 0, end = solver->system.GetNumActiveBodies(EBodyType::RigidBody); i < end; i++) {
        if (solver->bodies[active[i].GetIndex()].body->IsDynamic()) {
            ids[count++] = active[i].GetIndex();
        }
    }
    return count;
}

void tern_solver_commit(Solver *solver)
{
    const int count = static_cast<int>(solver->arriving.size());
    if (count == 0) {
        return;
    }
    // Only a rebuild frees the broad phase's nodes, and restore after restore would use them up.
    if (solver->arrived > solver->system.GetMaxBodies() / 8) {
        solver->system.OptimizeBroadPhase();
        solver->arrived = 0;
    }
    BodyID *ids = solver->arriving.data();
    bodies(solver).AddBodiesFinalize(ids, count, bodies(solver).AddBodiesPrepare(ids, count),
                                     EActivation::DontActivate);
    solver->arrived += solver->arriving.size();
    solver->arriving.clear();
}
