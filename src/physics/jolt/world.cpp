// Making a solver and stepping it, with its jobs on the engine's pool.
#include "shim.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystemWithBarrier.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/RegisterTypes.h>
#include <tern/core/preprocessor.h>

using namespace JPH;
using namespace tern_jolt;

namespace
{

class Jobs final : public JobSystemWithBarrier
{
  public:
    explicit Jobs(Solver &solver)
        : JobSystemWithBarrier(1), desc(solver.desc), spares(solver.spares), system(solver.system)
    {
        jobs.Init(8 * cMaxPhysicsJobs, 128);
    }
    void begin(uint32_t count, uint32_t substeps)
    {
        threads = static_cast<int>(count);
        substeps_left = substeps;
    }
    int GetMaxConcurrency() const override
    {
        return threads;
    }
    JobHandle CreateJob(const char *name, ColorArg color, const JobFunction &function, uint32 waits) override
    {
        const bool ends_contacts = strcmp(name, "ContactRemovedCallbacks") == 0 && --substeps_left == 0;
        Job *job =
            &jobs.Get(jobs.ConstructObject(name, color, this, ends_contacts ? unheard_job(function) : function, waits));
        JobHandle handle(job);
        if (waits == 0) {
            QueueJob(job);
        }
        return handle;
    }

  private:
    // With a listener, this job visits every old contact to tell of those that ended, which the engine finds itself. In
    // the last substep, no job that needs the listener runs beside it or after it.
    JobFunction unheard_job(const JobFunction &function)
    {
        unheard = function;
        handed_over.store(&unheard, std::memory_order_release);
        return [this] {
            const JobFunction &work = *handed_over.load(std::memory_order_acquire);
            ContactListener *listener = system.GetContactListener();
            system.SetContactListener(nullptr);
            work();
            system.SetContactListener(listener);
        };
    }
    static void run(void *argument)
    {
        Job *job = static_cast<Job *>(argument);
        const Recycling recycling(static_cast<Jobs *>(job->GetJobSystem())->spares);
        job->Execute();
        job->Release();
    }
    // The stepping thread runs whatever the pool does not take.
    void QueueJob(Job *job) override
    {
        if (threads > 1) {
            job->AddRef();
            if (!desc.submit(desc.user, run, job)) {
                job->Release();
            }
        }
    }
    void QueueJobs(Job **list, uint count) override
    {
        for (uint i = 0; i < count; i++) {
            QueueJob(list[i]);
        }
    }
    void FreeJob(Job *job) override
    {
        jobs.DestructObject(job);
    }

    const SolverDesc &desc;
    Spares &spares;
    PhysicsSystem &system;
    JobFunction unheard;
    // Orders the write of `unheard` before the job's read, without relying on Jolt's atomics, which TSan cannot see.
    std::atomic<const JobFunction *> handed_over{nullptr};
    uint32_t substeps_left = 0; // Whose jobs the stepping thread has yet to make.
    FixedSizeFreeList<Job> jobs;
    int threads = 1;
};

struct Layers final : BroadPhaseLayerInterface, ObjectVsBroadPhaseLayerFilter, ObjectLayerPairFilter {
    uint GetNumBroadPhaseLayers() const override
    {
        return 2;
    }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override
    {
        return BroadPhaseLayer(static_cast<BroadPhaseLayer::Type>(layer));
    }
#if defined JPH_EXTERNAL_PROFILE || defined JPH_PROFILE_ENABLED
    const char *GetBroadPhaseLayerName(BroadPhaseLayer layer) const override
    {
        return layer.GetValue() == STILL ? "still" : "moving";
    }
#endif
};

struct Groups final : GroupFilter {
    const SolverDesc &desc;
    explicit Groups(const SolverDesc &engine) : desc(engine)
    {
        SetEmbedded();
    }
    bool CanCollide(const CollisionGroup &a, const CollisionGroup &b) const override
    {
        return desc.collides(desc.user, a.GetGroupID(), b.GetGroupID());
    }
};

struct Contacts final : ContactListener {
    const Solver &solver;
    float substep = 0;
    explicit Contacts(const Solver &of) : solver(of)
    {
    }

    void OnContactAdded(const Body &a, const Body &b, const ContactManifold &manifold, ContactSettings &out) override
    {
        const uint32_t first = a.GetID().GetIndex(), second = b.GetID().GetIndex();
        const SolverPair pair = {{first, second},
                                 {part_of(*solver.bodies[first].shape, manifold.mSubShapeID1),
                                  part_of(*solver.bodies[second].shape, manifold.mSubShapeID2)}};
        const SolverSurface surface = solver.desc.surface(solver.desc.user, &pair);
        out.mCombinedFriction = surface.friction;
        out.mCombinedRestitution = surface.bounce;
        if (!surface.known) {
            report(a, b, manifold, pair);
        }
    }
    void OnContactPersisted(const Body &a, const Body &b, const ContactManifold &manifold,
                            ContactSettings &out) override
    {
        OnContactAdded(a, b, manifold, out);
    }

    // Jolt also makes points for shapes that are a little apart.
    void report(const Body &a, const Body &b, const ContactManifold &manifold, const SolverPair &pair) const
    {
        const Vec3 normal = manifold.mWorldSpaceNormal;
        Vec3 sum = Vec3::sZero();
        float count = 0, fastest = 0;
        for (uint i = 0; i < manifold.mRelativeContactPointsOn1.size(); i++) {
            const Vec3 on_a = manifold.mRelativeContactPointsOn1[i], on_b = manifold.mRelativeContactPointsOn2[i];
            const Vec3 point = manifold.mBaseOffset + 0.5f * (on_a + on_b);
            const float speed = max(0.0f, (a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(normal));
            if ((on_b - on_a).Dot(normal) <= speed * substep + 1e-3f) {
                sum += point;
                count++;
                fastest = max(fastest, speed);
            }
        }
        if (count > 0) {
            const SolverTouch touch = {pair, ours(sum / count), ours(normal), fastest};
            solver.desc.touch(solver.desc.user, &touch);
        }
    }
};

// Jolt takes the rim of a mesh for a real edge, which trips whatever slides in from the next tile.
struct Smoother final : CollideShapeCollector {
    CollideShapeCollector &next;
    const Shape &tile;
    bool tile_is_second;
    Smoother(CollideShapeCollector &to, const Shape &shape, bool second)
        : CollideShapeCollector(to), next(to), tile(shape), tile_is_second(second)
    {
    }
    void AddHit(const CollideShapeResult &hit) override
    {
        const CollideShapeResult::Face &face = tile_is_second ? hit.mShape2Face : hit.mShape1Face;
        SubShapeID rest;
        const Shape *leaf = tile.GetLeafShape(tile_is_second ? hit.mSubShapeID2 : hit.mSubShapeID1, rest);
        CollideShapeResult smooth = hit;
        if (face.size() == 3 && leaf && leaf->GetType() == EShapeType::Mesh) {
            const Vec3 normal = (face[1] - face[0]).Cross(face[2] - face[0]).NormalizedOr(Vec3::sAxisY());
            smooth.mPenetrationAxis = tile_is_second ? -normal : normal;
            // Near a vertex, a round shape's near misses of six triangles would crowd its one touch out of a manifold.
            const float aside = (hit.mContactPointOn2 - hit.mContactPointOn1).Cross(normal).Length();
            if ((tile_is_second ? hit.mShape1Face : hit.mShape2Face).empty() && hit.mPenetrationDepth < 0 &&
                aside > 5e-6f - 0.01f * hit.mPenetrationDepth) {
                return;
            }
        }
        next.AddHit(smooth);
        UpdateEarlyOutFraction(next.GetEarlyOutFraction());
    }
};

void collide(const Solver &solver, const Body &a, const Body &b, Mat44Arg at_a, Mat44Arg at_b,
             CollideShapeSettings &settings, CollideShapeCollector &collector, const ShapeFilter &filter)
{
    const bool second = solver.seamless && solver.bodies[b.GetID().GetIndex()].seamless;
    if (second || (solver.seamless && solver.bodies[a.GetID().GetIndex()].seamless)) {
        Smoother smoother(collector, *(second ? b : a).GetShape(), second);
        PhysicsSystem::sDefaultSimCollideBodyVsBody(a, b, at_a, at_b, settings, smoother, filter);
    } else {
        PhysicsSystem::sDefaultSimCollideBodyVsBody(a, b, at_a, at_b, settings, collector, filter);
    }
}

bool set_globals()
{
    use_engine_allocator();
    // Only Jolt's own file formats need the factory afterwards.
    Factory factory;
    Factory::sInstance = &factory;
    RegisterTypes();
    Factory::sInstance = nullptr;
    return true;
}

} // namespace

struct tern_jolt::Stepper {
    JPH_OVERRIDE_NEW_DELETE
    Jobs jobs;
    Layers layers;
    Groups groups;
    Contacts contacts;
    // Each step takes room for the most contacts there may be, and touches only what it uses.
    TempAllocatorImplWithMallocFallback memory;
    explicit Stepper(Solver &solver)
        : jobs(solver), groups(solver.desc), contacts(solver), memory((2u << 20) + 1024 * solver.desc.max_contacts)
    {
    }
};

void tern_jolt::start()
{
    [[maybe_unused]] static const bool started = set_globals();
}

const char *tern_solver_name(void)
{
    return "Jolt " TERN_PP_STRING(JPH_VERSION_MAJOR) "." TERN_PP_STRING(JPH_VERSION_MINOR) "." TERN_PP_STRING(
        JPH_VERSION_PATCH);
}

bool tern_solver_is_exact(void)
{
    return true;
}

Solver *tern_solver_create(const SolverDesc *desc)
{
    start();
    auto *solver = new Solver;
    solver->desc = *desc;
    Stepper *stepper = solver->stepper = new Stepper(*solver);
    solver->filter = &stepper->groups;
    // Bodies that are near without touching take a pair each too.
    solver->system.Init(max(desc->max_bodies, 4096u), 0, max(4 * desc->max_contacts, 1024u),
                        max(desc->max_contacts, 64u), stepper->layers, stepper->layers, stepper->layers);
    solver->system.SetContactListener(&stepper->contacts);
    solver->system.SetSimCollideBodyVsBody([solver](auto &&...arguments) { collide(*solver, arguments...); });
    return solver;
}

void tern_solver_destroy(Solver *solver)
{
    Stepper *stepper = solver->stepper;
    delete solver;
    delete stepper;
}

bool tern_solver_step(Solver *solver, const SolverStep *step)
{
    PhysicsSystem &system = solver->system;
    const uint32_t awake = system.GetNumActiveBodies(EBodyType::RigidBody);
    for (uint32_t i = 0; solver->weighted && i < awake; i++) {
        const BodySlot &slot = solver->bodies[system.GetActiveBodiesUnsafe(EBodyType::RigidBody)[i].GetIndex()];
        if (slot.body->IsDynamic()) {
            slot.body->AddForce(Vec3(slot.weight));
        }
    }
    // Every substep's jobs must fit in one barrier.
    const uint32_t most_threads = (cMaxPhysicsJobs / step->substeps - 16) / 8;
    Stepper &stepper = *solver->stepper;
    stepper.jobs.begin(min(step->threads, most_threads), step->substeps);
    stepper.contacts.substep = step->dt / static_cast<float>(step->substeps);
    system.SetGravity(jolt(step->gravity));
    solver->arrived = 0;
    const Recycling recycling(solver->spares);
    return system.Update(step->dt, static_cast<int>(step->substeps), &stepper.memory, &stepper.jobs) ==
           EPhysicsUpdateError::None;
}
