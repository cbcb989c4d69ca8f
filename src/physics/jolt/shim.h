// What the files of the Jolt shim share.
#ifndef TERN_PHYSICS_JOLT_SHIM_H
#define TERN_PHYSICS_JOLT_SHIM_H

#include <Jolt/Jolt.h>

#include "physics/solver.h"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>
#include <mutex>
#include <utility>

struct SolverShape {
    JPH_OVERRIDE_NEW_DELETE
    JPH::RefConst<JPH::Shape> shape;
    JPH::Array<uint32_t> parts; // By Jolt's own order of a compound's shapes. Empty if there is one part.
    bool has_mesh = false;
};

namespace tern_jolt
{

enum : JPH::ObjectLayer {
    STILL,
    MOVING,
};

struct BodySlot {
    JPH::Body *body = nullptr;
    const SolverShape *shape = nullptr;
    JPH::Float3 weight{0, 0, 0}; // From its own gravity.
    bool seamless = false;
};

struct JointSlot {
    JPH::Ref<JPH::TwoBodyConstraint> constraint;
    SolverJoint joint{};
    JPH::Float3 centers[2]{}; // Of the bodies' masses, from which Jolt measures the anchors.
};

struct Stepper;

// The largest blocks that Jolt has freed.
class Spares
{
  public:
    Spares() = default;
    Spares(const Spares &) = delete;
    Spares &operator=(const Spares &) = delete;
    ~Spares();
    void *take(size_t size);  // Null if none has room.
    void *trade(void *block); // Returns what it does not keep, which may be null.

  private:
    std::mutex lock;
    void *blocks[16] = {};
};

// While it lives, what Jolt allocates and frees on this thread goes through the spares.
class Recycling
{
  public:
    explicit Recycling(Spares &spares);
    Recycling(const Recycling &) = delete;
    Recycling &operator=(const Recycling &) = delete;
    ~Recycling();

  private:
    Spares *outer;
};

void use_engine_allocator();
// Sets Jolt's globals up, once.
void start();
// Which part a sub-shape lies in.
uint32_t part_of(const SolverShape &shape, JPH::SubShapeID id);
// Gives a joint's constraint its motor settings.
void drive(JointSlot &slot);

inline JPH::Vec3 jolt(TernVec3 v)
{
    return {v.x, v.y, v.z};
}
inline JPH::Quat jolt(TernQuat q)
{
    return {q.x, q.y, q.z, q.w};
}
inline TernVec3 ours(JPH::Vec3Arg v)
{
    return {v.GetX(), v.GetY(), v.GetZ()};
}
inline TernQuat ours(JPH::QuatArg q)
{
    return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}

} // namespace tern_jolt

struct Solver {
    JPH_OVERRIDE_NEW_DELETE
    SolverDesc desc{};
    mutable tern_jolt::Spares spares;
    JPH::PhysicsSystem system;
    tern_jolt::Stepper *stepper = nullptr;
    const JPH::GroupFilter *filter = nullptr;
    JPH::Array<tern_jolt::BodySlot> bodies;
    JPH::Array<tern_jolt::JointSlot> joints;
    JPH::Array<JPH::BodyID> arriving; // Not yet in the broad phase, which wants them in batches.
    size_t arrived = 0;               // Since the broad phase was last rebuilt.
    uint32_t weighted = 0, seamless = 0;
};

#endif
