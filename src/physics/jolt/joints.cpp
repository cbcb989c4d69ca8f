// Joints. Jolt measures its second body from its first, so the two change places here.
#include "shim.h"

#include <Jolt/Physics/Constraints/ConeConstraint.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

using namespace JPH;
using namespace tern_jolt;

namespace
{

// A position motor is a critically damped spring of this frequency, in hertz.
constexpr float MOTOR_FREQUENCY = 10;

struct End {
    Body *body;
    Vec3 center, point, x, y;
};

End end_of(const Solver &solver, const SolverJoint &joint, int side)
{
    const bool is_world = joint.bodies[side] == SOLVER_WORLD;
    Body *body = is_world ? &Body::sFixedToWorld : solver.bodies[joint.bodies[side]].body;
    const Vec3 center = is_world ? Vec3::sZero() : body->GetShape()->GetCenterOfMass();
    const Quat rotation = jolt(joint.frames[side].rotation);
    return {body, center, jolt(joint.frames[side].position) - center, rotation.RotateAxisX(), rotation.RotateAxisY()};
}

// A constraint's priority settles its place in the solver, so no two share one.
template <class Settings> TwoBodyConstraint *create(Settings &settings, uint32_t id, const End &a, const End &b)
{
    settings.mSpace = EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = a.point;
    settings.mPoint2 = b.point;
    settings.mConstraintPriority = id;
    return settings.Create(*a.body, *b.body);
}

template <class Settings>
TwoBodyConstraint *create_axial(Settings &settings, const SolverJoint &joint, uint32_t id, const End &a, const End &b)
{
    settings.mNormalAxis1 = a.y;
    settings.mNormalAxis2 = b.y;
    if (joint.limited) {
        settings.mLimitsMin = joint.min;
        settings.mLimitsMax = joint.max;
    }
    return create(settings, id, a, b);
}

TwoBodyConstraint *create_any(const SolverJoint &joint, uint32_t id, const End &a, const End &b)
{
    if (joint.kind == SOLVER_HINGE) {
        HingeConstraintSettings hinge;
        hinge.mHingeAxis1 = a.x;
        hinge.mHingeAxis2 = b.x;
        return create_axial(hinge, joint, id, a, b);
    }
    if (joint.kind == SOLVER_SLIDER) {
        SliderConstraintSettings slider;
        slider.mSliderAxis1 = a.x;
        slider.mSliderAxis2 = b.x;
        return create_axial(slider, joint, id, a, b);
    }
    if (joint.kind == SOLVER_BALL) {
        ConeConstraintSettings cone;
        cone.mTwistAxis1 = a.x;
        cone.mTwistAxis2 = b.x;
        cone.mHalfConeAngle = joint.limited ? joint.max : JPH_PI;
        return create(cone, id, a, b);
    }
    if (joint.kind == SOLVER_DISTANCE) {
        DistanceConstraintSettings distance;
        distance.mMinDistance = joint.min;
        distance.mMaxDistance = joint.max;
        return create(distance, id, a, b);
    }
    FixedConstraintSettings fixed;
    fixed.mAxisX1 = a.x;
    fixed.mAxisY1 = a.y;
    fixed.mAxisX2 = b.x;
    fixed.mAxisY2 = b.y;
    return create(fixed, id, a, b);
}

// Carries the last impulses over to a replacement, without which a loaded joint would sag for a moment.
struct Handover final : StateRecorder {
    char bytes[256]{};
    size_t written = 0, read = 0;
    void WriteBytes(const void *data, size_t size) override
    {
        memcpy(bytes + written, data, size);
        written += size;
    }
    void ReadBytes(void *data, size_t size) override
    {
        memcpy(data, bytes + read, size);
        read += size;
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

template <class Driven> Driven &set_motor(JointSlot &slot)
{
    const EMotorState states[] = {EMotorState::Off, EMotorState::Velocity, EMotorState::Position};
    auto &driven = static_cast<Driven &>(*slot.constraint);
    MotorSettings &motor = driven.GetMotorSettings();
    motor.mSpringSettings.mFrequency = MOTOR_FREQUENCY;
    motor.SetForceLimit(slot.joint.strength);
    motor.SetTorqueLimit(slot.joint.strength);
    driven.SetMotorState(states[slot.joint.motor]);
    return driven;
}

} // namespace

void tern_jolt::drive(JointSlot &slot)
{
    if (slot.joint.kind == SOLVER_HINGE) {
        auto &hinge = set_motor<HingeConstraint>(slot);
        hinge.SetTargetAngularVelocity(slot.joint.motor_target);
        hinge.SetTargetAngle(slot.joint.motor_target);
    } else if (slot.joint.kind == SOLVER_SLIDER) {
        auto &slider = set_motor<SliderConstraint>(slot);
        slider.SetTargetVelocity(slot.joint.motor_target);
        slider.SetTargetPosition(slot.joint.motor_target);
    }
}

void tern_solver_joint_set(Solver *solver, uint32_t id, const SolverJoint *joint)
{
    while (id >= solver->joints.size()) {
        solver->joints.push_back({});
    }
    JointSlot &slot = solver->joints[id];
    const End a = end_of(*solver, *joint, 1), b = end_of(*solver, *joint, 0);
    const Ref<TwoBodyConstraint> old = slot.constraint;
    const bool alike =
        old != nullptr && slot.joint.kind == joint->kind && old->GetBody1() == a.body && old->GetBody2() == b.body;
    if (!alike || memcmp(&slot.joint, joint, offsetof(SolverJoint, motor)) != 0 || Vec3(slot.centers[0]) != a.center ||
        Vec3(slot.centers[1]) != b.center) {
        slot.constraint = create_any(*joint, id, a, b);
        solver->system.AddConstraint(slot.constraint);
        if (alike) {
            Handover handover;
            old->SaveState(handover);
            slot.constraint->RestoreState(handover);
        }
        if (old != nullptr) {
            solver->system.RemoveConstraint(old);
        }
    }
    slot.joint = *joint;
    a.center.StoreFloat3(&slot.centers[0]);
    b.center.StoreFloat3(&slot.centers[1]);
    drive(slot);
}

void tern_solver_joint_remove(Solver *solver, uint32_t id)
{
    solver->system.RemoveConstraint(solver->joints[id].constraint);
    solver->joints[id].constraint = nullptr;
}

void tern_solver_joint_load(const Solver *solver, uint32_t id, float *linear, float *angular)
{
    const JointSlot &slot = solver->joints[id];
    if (slot.joint.kind == SOLVER_HINGE) {
        const auto &hinge = static_cast<const HingeConstraint &>(*slot.constraint);
        *linear = hinge.GetTotalLambdaPosition().Length();
        *angular = sqrt(hinge.GetTotalLambdaRotation().LengthSq() + Square(hinge.GetTotalLambdaRotationLimits()));
    } else if (slot.joint.kind == SOLVER_SLIDER) {
        const auto &slider = static_cast<const SliderConstraint &>(*slot.constraint);
        *linear = sqrt(slider.GetTotalLambdaPosition().LengthSq() + Square(slider.GetTotalLambdaPositionLimits()));
        *angular = slider.GetTotalLambdaRotation().Length();
    } else if (slot.joint.kind == SOLVER_BALL) {
        const auto &cone = static_cast<const ConeConstraint &>(*slot.constraint);
        *linear = cone.GetTotalLambdaPosition().Length();
        *angular = abs(cone.GetTotalLambdaRotation());
    } else if (slot.joint.kind == SOLVER_DISTANCE) {
        *linear = abs(static_cast<const DistanceConstraint &>(*slot.constraint).GetTotalLambdaPosition());
        *angular = 0;
    } else {
        const auto &fixed = static_cast<const FixedConstraint &>(*slot.constraint);
        *linear = fixed.GetTotalLambdaPosition().Length();
        *angular = fixed.GetTotalLambdaRotation().Length();
    }
}
