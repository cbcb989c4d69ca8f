// The floor: Jolt with its own allocator and thread pool, no callbacks, and its state saved to a plain buffer.
#include <Jolt/Jolt.h>

#include "pile.h"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>
#include <memory>
#include <tuple>
#include <vector>

using namespace JPH;

namespace
{

constexpr uint MOST = 65536; // Bodies and contacts, as in TernPhysics.

auto hooks()
{
    return std::tie(Allocate, Reallocate, Free, AlignedAllocate, AlignedFree);
}

// Tern has started Jolt by the time of the floor's turn, and gets its allocator back afterwards.
struct OwnAllocator {
    std::tuple<AllocateFunction, ReallocateFunction, FreeFunction, AlignedAllocateFunction, AlignedFreeFunction> terns =
        hooks();
    OwnAllocator()
    {
        RegisterDefaultAllocator();
    }
    ~OwnAllocator()
    {
        hooks() = terns;
    }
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
    const char *GetBroadPhaseLayerName(BroadPhaseLayer) const override
    {
        return "layer";
    }
#endif
};

struct Buffer final : StateRecorder {
    std::vector<char> bytes = std::vector<char>(16 << 20);
    size_t next = 0;
    void WriteBytes(const void *data, size_t size) override
    {
        memcpy(bytes.data() + next, data, size);
        next += size;
    }
    void ReadBytes(void *data, size_t size) override
    {
        memcpy(data, bytes.data() + next, size);
        next += size;
    }
    bool IsEOF() const override
    {
        return false;
    }
    bool IsFailed() const override
    {
        return false;
    }
};

struct JoltPile {
    OwnAllocator allocator;
    Layers layers;
    TempAllocatorImpl memory{MOST * 1024};
    std::unique_ptr<JobSystem> jobs;
    PhysicsSystem system;
    std::vector<Body *> boxes;
    Buffer slots[2];
};

JoltPile &of(Pile *pile)
{
    return *reinterpret_cast<JoltPile *>(pile);
}

void add_bodies(JoltPile &pile, size_t count)
{
    BodyInterface &bodies = pile.system.GetBodyInterfaceNoLock();
    BodyCreationSettings floor(new BoxShape(Vec3(100, 0.5f, 100)), Vec3(0, -0.5f, 0), Quat::sIdentity(),
                               EMotionType::Static, 0);
    BodyCreationSettings box(new BoxShape(Vec3::sReplicate(0.5f)), Vec3::sZero(), Quat::sIdentity(),
                             EMotionType::Dynamic, 1);
    floor.mFriction = box.mFriction = 0.5f;
    box.mLinearDamping = box.mAngularDamping = 0;
    box.mMaxAngularVelocity = 500;
    box.mAllowSleeping = false;
    // Ids set the order of solving, so they are those that Tern picks.
    bodies.AddBody(bodies.CreateBodyWithID(BodyID(0), floor)->GetID(), EActivation::DontActivate);
    for (size_t i = 0; i < count; i++) {
        const TernVec3 at = pile_start(i);
        box.mPosition = Vec3(at.x, at.y, at.z);
        Body *body = pile.boxes.emplace_back(bodies.CreateBodyWithID(BodyID(static_cast<uint32>(i + 1)), box));
        // To the last bit as Tern has it, so that both compute the same pile.
        body->GetMotionProperties()->SetInverseInertia(Vec3::sReplicate(1 / (1000.0f / 6)), Quat::sIdentity());
        bodies.AddBody(body->GetID(), EActivation::Activate);
    }
    pile.system.OptimizeBroadPhase();
}

Pile *create(size_t boxes, int threads)
{
    if (!Allocate) {
        tern_set_error("Tern does not run on Jolt here");
        return nullptr;
    }
    auto *pile = new JoltPile;
    if (threads > 1) {
        pile->jobs = std::make_unique<JobSystemThreadPool>(cMaxPhysicsJobs, cMaxPhysicsBarriers, threads - 1);
    } else {
        pile->jobs = std::make_unique<JobSystemSingleThreaded>(cMaxPhysicsJobs);
    }
    pile->system.Init(MOST, 0, 4 * MOST, MOST, pile->layers, pile->layers, pile->layers);
    add_bodies(*pile, boxes);
    return reinterpret_cast<Pile *>(pile);
}

void destroy(Pile *pile)
{
    delete &of(pile);
}

void tick(Pile *pile)
{
    of(pile).system.Update(1.0f / 60, 1, &of(pile).memory, of(pile).jobs.get());
}

void save(Pile *pile, int slot)
{
    of(pile).slots[slot].next = 0;
    of(pile).system.SaveState(of(pile).slots[slot]);
}

void restore(Pile *pile, int slot)
{
    of(pile).slots[slot].next = 0;
    of(pile).system.RestoreState(of(pile).slots[slot]);
}

TernVec3 position(Pile *pile, size_t box)
{
    const Vec3 at = of(pile).boxes[box]->GetPosition();
    return {at.GetX(), at.GetY(), at.GetZ()};
}

} // namespace

const PileKind JOLT_PILE = {create, destroy, tick, save, restore, position};
