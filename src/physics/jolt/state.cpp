// Saving and loading what bodies, contacts and joints carry from step to step.
#include "shim.h"

using namespace JPH;
using namespace tern_jolt;

namespace
{

struct Recorder final : StateRecorder {
    SolverWriter *writer = nullptr;
    const char *next = nullptr, *end = nullptr;
    bool failed = false;

    void WriteBytes(const void *data, size_t size) override
    {
        if (static_cast<size_t>(writer->end - writer->next) < size) {
            writer->grow(writer, size);
        }
        memcpy(writer->next, data, size);
        writer->next += size;
    }
    const char *take(size_t size)
    {
        failed |= static_cast<size_t>(end - next) < size;
        return failed ? nullptr : (next += size) - size;
    }
    void ReadBytes(void *data, size_t size) override
    {
        const char *bytes = take(size);
        bytes ? memcpy(data, bytes, size) : memset(data, 0, size);
    }
    bool IsEOF() const override
    {
        return failed;
    }
    bool IsFailed() const override
    {
        return failed;
    }

    template <class Number> uint32_t number(uint32_t most)
    {
        Number value = 0;
        Read(value);
        failed |= value > most;
        return failed ? 0 : value;
    }
    template <size_t COUNT> void floats()
    {
        float values[COUNT];
        ReadBytes(values, sizeof values);
        for (const float value : values) {
            failed |= !(abs(value) < 1e15f);
        }
    }
};

struct Moving final : StateRecorderFilter {
    bool ShouldSaveBody(const Body &body) const override
    {
        return !body.IsStatic();
    }
};

constexpr EStateRecorderState SAVED =
    EStateRecorderState::Global | EStateRecorderState::Bodies | EStateRecorderState::Contacts;

// Jolt trusts what it reads, so these two walk its format first.
void check_bodies(const Solver &solver, Recorder &in)
{
    uint32_t left = in.number<uint32_t>(UINT32_MAX);
    for (const BodySlot &slot : solver.bodies) {
        if (slot.body && !slot.body->IsStatic()) {
            const uint32_t id = in.number<uint32_t>(UINT32_MAX);
            in.number<uint8_t>(1);
            in.floats<3>();
            Quat rotation = Quat::sZero();
            in.Read(rotation);
            in.floats<25>();
            in.number<uint8_t>(1);
            in.failed |=
                left-- == 0 || id != slot.body->GetID().GetIndexAndSequenceNumber() || !rotation.IsNormalized(1e-2f);
        }
    }
    in.failed |= left != 0;
}

void check_contacts(Recorder &in)
{
    for (uint32_t pairs = in.number<uint32_t>(UINT32_MAX); pairs && !in.failed; pairs--) {
        in.take(sizeof(BodyPair));
        in.floats<6>();
        for (uint32_t manifolds = in.number<uint32_t>(UINT32_MAX); manifolds && !in.failed; manifolds--) {
            in.take(sizeof(SubShapeIDPair));
            const uint32_t points = in.number<uint16_t>(ContactConstraintManager::MaxContactPoints);
            in.failed |= points == 0;
            in.floats<3>();
            for (uint32_t i = 0; i < points; i++) {
                in.floats<9>();
            }
        }
    }
    in.take(sizeof(SubShapeIDPair) * in.number<uint32_t>(UINT32_MAX));
}

} // namespace

// Jolt would save joints in the order of its own list, which follows from history.
void tern_solver_save(const Solver *solver, SolverWriter *writer)
{
    const Recycling recycling(solver->spares);
    Recorder out;
    out.writer = writer;
    const Moving moving;
    solver->system.SaveState(out, SAVED, &moving);
    for (const JointSlot &slot : solver->joints) {
        if (slot.constraint != nullptr) {
            slot.constraint->SaveState(out);
        }
    }
}

bool tern_solver_load(Solver *solver, const void *bytes, size_t size)
{
    const Recycling recycling(solver->spares);
    Recorder in;
    in.next = static_cast<const char *>(bytes);
    in.end = in.next + size;
    const bool whole = in.number<uint8_t>(UINT8_MAX) == static_cast<uint8_t>(SAVED);
    in.floats<4>();
    check_bodies(*solver, in);
    check_contacts(in);
    in.next = static_cast<const char *>(bytes);
    if (!whole || in.failed || !solver->system.RestoreState(in)) {
        return false;
    }
    // Setting bodies up for the load marked their contacts as stale, and Jolt's state does not hold that mark.
    for (const BodySlot &slot : solver->bodies) {
        if (slot.body && slot.body->IsCollisionCacheInvalid()) {
            slot.body->ValidateContactCacheInternal();
        }
    }
    for (JointSlot &slot : solver->joints) {
        if (slot.constraint != nullptr) {
            slot.constraint->RestoreState(in);
            slot.constraint->SetEnabled(true);
            drive(slot);
        }
    }
    return !in.failed && in.next == in.end;
}
