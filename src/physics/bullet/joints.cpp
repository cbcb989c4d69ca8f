// Joints, as rows for Bullet's solver.
#include "shim.h"

constexpr btScalar MEND = btScalar(0.5); // The share of its error that a joint makes good in a substep.
constexpr btScalar SERVO_RATE = 15;      // A position motor closes so many times its error a second.
constexpr int JOINT_ITERATIONS = 40;     // Bullet starts a joint's impulses from zero in every substep.

Joint::Joint(const SolverJoint &joint, btRigidBody &a, btRigidBody &b)
    : btTypedConstraint(D6_CONSTRAINT_TYPE, a, b), settings(joint)
{
    setOverrideNumSolverIterations(JOINT_ITERATIONS);
}

Joint::Row Joint::along(const btVector3 &axis) const
{
    return {axis, {arms[0].cross(axis), -arms[1].cross(axis)}, 0, 0, 0};
}

Joint::Row Joint::about(const btVector3 &axis)
{
    return {btVector3(0, 0, 0), {axis, -axis}, 0, 0, 0};
}

// The speed that a unit impulse on one row gives the other.
btScalar Joint::coupling(const Row &a, const Row &b) const
{
    return a.linear.dot(b.linear) * (m_rbA.getInvMass() + m_rbB.getInvMass()) +
           a.angular[0].dot(m_rbA.getInvInertiaTensorWorld() * b.angular[0]) +
           a.angular[1].dot(m_rbB.getInvInertiaTensorWorld() * b.angular[1]);
}

// Takes out what the equalities before it already do, so that one pass over the rows solves them all together.
void Joint::add(Row row, btScalar speed, btScalar low, btScalar high)
{
    row.speed = speed;
    row.low = low;
    row.high = high;
    for (int i = 0; i < equalities; i++) {
        const btScalar share = coupling(row, rows[i]) / coupling(rows[i], rows[i]);
        row.linear -= rows[i].linear * share;
        row.angular[0] -= rows[i].angular[0] * share;
        row.angular[1] -= rows[i].angular[1] * share;
        row.speed -= rows[i].speed * share;
    }
    rows[row_count++] = row;
}

void Joint::hold(const Row &row, btScalar error)
{
    add(row, -MEND * error / step, -SIMD_INFINITY, SIMD_INFINITY);
    equalities++;
}

// Each stop lets the joint reach it within the substep, and no farther.
void Joint::limit(const Row &row, btScalar position, btScalar low, btScalar high)
{
    const auto closing = [&](btScalar room) { return (room > 0 ? room : MEND * room) / step; };
    if (low > -FLT_MAX) {
        add(row, -closing(position - low), 0, SIMD_INFINITY);
    }
    if (high < FLT_MAX) {
        add(row, closing(high - position), -SIMD_INFINITY, 0);
    }
}

// Comes before the limits, which then have the last word.
void Joint::drive(const Row &row, btScalar error)
{
    if (settings.motor != SOLVER_MOTOR_OFF) {
        const btScalar most = settings.strength * step;
        motor = row;
        motor_row = row_count;
        add(row,
            settings.motor == SOLVER_MOTOR_VELOCITY ? settings.motor_target : error * btMin(SERVO_RATE, MEND / step),
            -most, most);
    }
}

void Joint::hold_rotation(const btTransform &a, const btTransform &b)
{
    const btQuaternion turn = a.getRotation() * b.getRotation().inverse();
    const btVector3 error = btVector3(turn.x(), turn.y(), turn.z()) * (turn.w() < 0 ? -2 : 2);
    for (int i = 0; i < 3; i++) {
        const btVector3 axis = b.getBasis().getColumn(i);
        hold(about(axis), error.dot(axis));
    }
}

void Joint::prepare_hinge(const btMatrix3x3 &a, const btMatrix3x3 &b)
{
    const btVector3 x = b.getColumn(0), y = b.getColumn(1), z = b.getColumn(2), error = x.cross(a.getColumn(0));
    hold(about(y), error.dot(y));
    hold(about(z), error.dot(z));

    const float angle = tern_atan2(float(a.getColumn(1).dot(z)), float(a.getColumn(1).dot(y)));
    const float middle = (settings.min + settings.max) / 2, position = middle + tern_angle_delta(middle, angle);
    drive(about(x),
          settings.limited ? settings.motor_target - position : tern_angle_delta(angle, settings.motor_target));
    if (settings.limited) {
        limit(about(x), position, settings.min, settings.max);
    }
}

void Joint::prepare(const Solver &solver, btScalar dt)
{
    const btTransform a = body_of(solver, settings.bodies[0]).pose * to_bullet(settings.frames[0]);
    btTransform b = to_bullet(settings.frames[1]);
    b = settings.bodies[1] == SOLVER_WORLD ? b : body_of(solver, settings.bodies[1]).pose * b;
    const btVector3 apart = a.getOrigin() - b.getOrigin(), x = b.getBasis().getColumn(0);
    arms[0] = a.getOrigin() - m_rbA.getCenterOfMassPosition();
    arms[1] = (settings.kind == SOLVER_SLIDER ? a : b).getOrigin() - m_rbB.getCenterOfMassPosition();
    step = dt;
    row_count = equalities = 0;
    motor_row = -1;
    motor = about(x);

    if (settings.kind == SOLVER_DISTANCE) {
        const btScalar distance = apart.length();
        limit(along(distance > SIMD_EPSILON ? apart / distance : x), distance,
              settings.min > 0 ? settings.min : -FLT_MAX, settings.max);
        return;
    }
    for (int i = settings.kind == SOLVER_SLIDER; i < 3; i++) {
        const btVector3 axis = b.getBasis().getColumn(i);
        hold(along(axis), apart.dot(axis));
    }
    if (settings.kind == SOLVER_HINGE) {
        prepare_hinge(a.getBasis(), b.getBasis());
    } else if (settings.kind != SOLVER_BALL) {
        hold_rotation(a, b);
    } else if (const btVector3 swing = x.cross(a.getBasis().getColumn(0)); settings.limited && !swing.fuzzyZero()) {
        const float angle = tern_atan2(float(swing.length()), float(x.dot(a.getBasis().getColumn(0))));
        limit(about(swing.normalized()), angle, -FLT_MAX, settings.max);
    }
    if (settings.kind == SOLVER_SLIDER) {
        drive(along(x), settings.motor_target - apart.dot(x));
        if (settings.limited) {
            limit(along(x), apart.dot(x), settings.min, settings.max);
        }
    }
}

void Joint::getInfo1(btConstraintInfo1 *info)
{
    info->m_numConstraintRows = row_count;
    info->nub = equalities;
}

void Joint::getInfo2(btConstraintInfo2 *info)
{
    for (int i = 0; i < row_count; i++) {
        const Row &row = rows[i];
        const int at = i * info->rowskip;
        for (int j = 0; j < 3; j++) {
            info->m_J1linearAxis[at + j] = row.linear[j];
            info->m_J2linearAxis[at + j] = -row.linear[j];
            info->m_J1angularAxis[at + j] = row.angular[0][j];
            info->m_J2angularAxis[at + j] = row.angular[1][j];
        }
        info->m_constraintError[at] = row.speed;
        info->m_lowerLimit[at] = row.low;
        info->m_upperLimit[at] = row.high;
    }
}

int Joint::take_impulses(const btSolverConstraint *solved)
{
    btVector3 linear(0, 0, 0), angular(0, 0, 0);
    for (int i = 0; i < row_count; i++) {
        const btScalar impulse = solved[i].m_appliedImpulse, driven = i == motor_row ? impulse : 0;
        linear += rows[i].linear * impulse - motor.linear * driven;
        angular += rows[i].angular[0] * impulse - motor.angular[0] * driven;
    }
    last_load = {float(linear.length()), float((angular - arms[0].cross(linear)).length())};
    return row_count;
}

btScalar ImpulseSolver::solveGroupCacheFriendlyFinish(btCollisionObject **bodies, int count,
                                                      const btContactSolverInfo &info)
{
    for (int i = 0; i < m_tmpSolverNonContactConstraintPool.size();) {
        const btSolverConstraint &first = m_tmpSolverNonContactConstraintPool[i];
        i +=
            static_cast<Joint *>(static_cast<btTypedConstraint *>(first.m_originalContactPoint))->take_impulses(&first);
    }
    return btSequentialImpulseConstraintSolver::solveGroupCacheFriendlyFinish(bodies, count, info);
}

void tern_solver_joint_set(Solver *solver, uint32_t id, const SolverJoint *joint)
{
    if (int(id) >= solver->joints.size()) {
        solver->joints.resize(2 * int(id) + 1, nullptr);
    }
    tern_solver_joint_remove(solver, id);
    const bool to_world = joint->bodies[1] == SOLVER_WORLD;
    solver->joints[int(id)] = make<Joint>(*joint, body_of(*solver, joint->bodies[0]).rigid,
                                          to_world ? solver->ground : body_of(*solver, joint->bodies[1]).rigid);
    for (int i = 0; i < 2 - to_world; i++) {
        body_of(*solver, joint->bodies[i]).joints.push_back(id);
    }
}

void tern_solver_joint_remove(Solver *solver, uint32_t id)
{
    if (Joint *joint = std::exchange(solver->joints[int(id)], nullptr)) {
        for (const uint32_t body : {joint->ends()[0], joint->ends()[1]}) {
            if (body != SOLVER_WORLD) {
                body_of(*solver, body).joints.remove(id);
            }
        }
        unmake(joint);
    }
}

void tern_solver_joint_load(const Solver *solver, uint32_t id, float *linear, float *angular)
{
    *linear = solver->joints[int(id)]->load().linear;
    *angular = solver->joints[int(id)]->load().angular;
}
