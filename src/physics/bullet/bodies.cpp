// The solver, its bodies, and their saved state.
#include "shim.h"

#include <algorithm>

// A body's leaf in the tree is this much larger than it, so that it seldom has to move.
constexpr btScalar LEAF_MARGIN = btScalar(0.05);

const char *tern_solver_name(void)
{
    static constexpr int VERSION = BT_BULLET_VERSION;
    static constexpr char NAME[] = {
        'B', 'u', 'l', 'l', 'e', 't', ' ', '0' + VERSION / 100, '.', '0' + VERSION / 10 % 10, '0' + VERSION % 10, 0};
    return NAME;
}

bool tern_solver_is_exact(void)
{
    return true;
}

Solver *tern_solver_create(const SolverDesc *desc)
{
    use_tern_allocator();
    auto *solver = make<Solver>();
    solver->desc = *desc;
    return solver;
}

void tern_solver_destroy(Solver *solver)
{
    if (solver) {
        std::for_each(solver->joints.begin(), solver->joints.end(), unmake<Joint>);
        std::for_each(solver->bodies.begin(), solver->bodies.end(), unmake<Body>);
        unmake(solver);
    }
}

bool is_moving(const Body &body)
{
    const btRigidBody &rigid = body.rigid;
    return is_dynamic(body) ? !body.asleep
                            : !rigid.getLinearVelocity().isZero() || !rigid.getAngularVelocity().isZero();
}

void move_body(Solver *solver, Body *body, const btVector3 &position, const btQuaternion &rotation)
{
    body->rotation = rotation;
    body->pose = btTransform(rotation, position);
    const SolverPose centre = {body->settings.center, body->settings.axes};
    body->rigid.setWorldTransform(is_dynamic(*body) ? body->pose * to_bullet(centre) : body->pose);
    body->rigid.updateInertiaTensor();

    body->bounds = bounds_of(*body->settings.shape, body->pose);
    btDbvtVolume leaf = body->bounds;
    if (body->leaf) {
        solver->tree.update(body->leaf, leaf, LEAF_MARGIN);
    } else {
        body->leaf = solver->tree.insert(leaf, body);
        solver->insertions++;
    }
}

static btVector3 free_axes(unsigned locks)
{
    return {btScalar(!(locks & 1)), btScalar(!(locks & 2)), btScalar(!(locks & 4))};
}

void tern_solver_body_set(Solver *solver, uint32_t id, const SolverBody *body)
{
    if (int(id) >= solver->bodies.size()) {
        solver->bodies.resize(2 * int(id) + 1, nullptr);
    }
    Body *&made = solver->bodies[int(id)];
    if (made) {
        solver->replaced.push_back(id);
        solver->tree.remove(std::exchange(made->leaf, nullptr));
    } else {
        made = make<Body>();
    }
    made->id = id;
    made->settings = *body;
    made->still_time = 0;
    made->asleep = body->state.asleep;

    btRigidBody &rigid = made->rigid;
    rigid.setFlags(0);
    if (is_dynamic(*made)) {
        rigid.setMassProps(body->mass, to_bullet(body->inertia));
        rigid.setLinearFactor(free_axes(body->locks));
        rigid.setAngularFactor(free_axes(body->locks >> 3U));
    } else if (body->motion == SOLVER_KINEMATIC) {
        rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    if (body->motion != SOLVER_STATIC) {
        tern_solver_body_launch(solver, id, body->state.velocity, body->state.angular_velocity);
    }
    tern_solver_body_place(solver, id, &body->state.pose);
}

void tern_solver_body_remove(Solver *solver, uint32_t id)
{
    solver->tree.remove(body_of(*solver, id).leaf);
    solver->replaced.push_back(id);
    unmake(std::exchange(solver->bodies[int(id)], nullptr));
}

void tern_solver_body_place(Solver *solver, uint32_t id, const SolverPose *pose)
{
    move_body(solver, &body_of(*solver, id), to_bullet(pose->position), to_bullet(pose->rotation));
}

void tern_solver_body_launch(Solver *solver, uint32_t id, TernVec3 velocity, TernVec3 angular_velocity)
{
    btRigidBody &rigid = body_of(*solver, id).rigid;
    rigid.setLinearVelocity(to_bullet(velocity) * rigid.getLinearFactor());
    rigid.setAngularVelocity(to_bullet(angular_velocity) * rigid.getAngularFactor());
}

void tern_solver_body_wake(Solver *solver, uint32_t id, bool awake)
{
    body_of(*solver, id).asleep = !awake;
    body_of(*solver, id).still_time = 0;
    if (!awake) {
        tern_solver_body_launch(solver, id, {0, 0, 0}, {0, 0, 0});
    }
}

void tern_solver_body_push(Solver *solver, uint32_t id, TernVec3 force, TernVec3 torque)
{
    body_of(*solver, id).force += to_bullet(force);
    body_of(*solver, id).torque += to_bullet(torque);
}

void tern_solver_body_get(const Solver *solver, uint32_t id, SolverState *state)
{
    const Body &body = body_of(*solver, id);
    const btQuaternion &q = body.rotation;
    state->pose = {to_tern(body.pose.getOrigin()), {float(q.x()), float(q.y()), float(q.z()), float(q.w())}};
    state->velocity = to_tern(body.rigid.getLinearVelocity());
    state->angular_velocity = to_tern(body.rigid.getAngularVelocity());
    state->asleep = body.asleep;
}

void tern_solver_wake_within(Solver *solver, TernBounds bounds)
{
    const btDbvtVolume box = btDbvtVolume::FromMM(to_bullet(bounds.min), to_bullet(bounds.max));
    const auto meets = [&](const btDbvtVolume &other) { return Intersect(other, box); };
    each_body(solver->tree.m_root, meets, [&](const Body &body) {
        if (is_dynamic(body) && meets(body.bounds)) {
            tern_solver_body_wake(solver, body.id, true);
        }
    });
}

uint32_t tern_solver_awake(const Solver *solver, uint32_t *ids)
{
    uint32_t count = 0;
    for (const Body *body : solver->bodies) {
        if (body && is_dynamic(*body) && !body->asleep) {
            ids[count++] = body->id;
        }
    }
    return count;
}

void tern_solver_commit(Solver *solver)
{
    Array<uint32_t> &replaced = solver->replaced;
    if (replaced.size() > 0) {
        std::sort(replaced.begin(), replaced.end());
        const auto is_stale = [&](const Contact &contact) {
            return std::binary_search(replaced.begin(), replaced.end(), contact.key.bodies[0]) ||
                   std::binary_search(replaced.begin(), replaced.end(), contact.key.bodies[1]);
        };
        Array<Contact> &contacts = solver->contacts;
        contacts.resize(int(std::remove_if(contacts.begin(), contacts.end(), is_stale) - contacts.begin()));
        replaced.reset();
    }
    // Bodies that come in rows make a lopsided tree.
    if (solver->insertions > 32 + solver->tree.m_leaves / 4) {
        solver->tree.optimizeTopDown(4);
        solver->insertions = 0;
    }
}

// The state is a SavedBody for each body that is not static, two floats for each joint, and then the contacts.

struct SavedBody {
    uint32_t id, asleep;
    double position[3], velocity[3], spin[3], rotation[4], still_time;
};

static void put(SolverWriter *writer, const void *data, size_t size)
{
    if (size > 0) {
        if (size_t(writer->end - writer->next) < size) {
            writer->grow(writer, size);
        }
        memcpy(writer->next, data, size);
        writer->next += size;
    }
}

void tern_solver_save(const Solver *solver, SolverWriter *writer)
{
    for (const Body *body : solver->bodies) {
        if (body && body->settings.motion != SOLVER_STATIC) {
            SavedBody saved = {body->id, body->asleep, {}, {}, {}, {}, body->still_time};
            std::copy_n(&body->pose.getOrigin()[0], 3, saved.position);
            std::copy_n(&body->rigid.getLinearVelocity()[0], 3, saved.velocity);
            std::copy_n(&body->rigid.getAngularVelocity()[0], 3, saved.spin);
            std::copy_n(&body->rotation[0], 4, saved.rotation);
            put(writer, &saved, sizeof saved);
        }
    }
    for (Joint *joint : solver->joints) {
        if (joint) {
            put(writer, &joint->load(), sizeof(Joint::Load));
        }
    }
    put(writer, solver->contacts.begin(), size_t(solver->contacts.size()) * sizeof(Contact));
}

template <typename T> static bool are_sane(const T *numbers, int count)
{
    return std::all_of(numbers, numbers + count, [](T x) { return x > -T(1e30) && x < T(1e30); });
}

static bool load_body(Solver *solver, Body *body, const SavedBody &saved)
{
    const auto vector = [](const double *v) { return btVector3(btScalar(v[0]), btScalar(v[1]), btScalar(v[2])); };
    const btVector3 axis = vector(saved.rotation);
    const btQuaternion rotation(axis.x(), axis.y(), axis.z(), btScalar(saved.rotation[3]));
    if (saved.id != body->id || !are_sane(saved.position, 3) || !are_sane(saved.velocity, 3) ||
        !are_sane(saved.spin, 3) || !are_sane(&saved.still_time, 1) || !(btFabs(rotation.length2() - 1) < 1e-3f)) {
        return false;
    }
    move_body(solver, body, vector(saved.position), rotation);
    body->rigid.setLinearVelocity(vector(saved.velocity));
    body->rigid.setAngularVelocity(vector(saved.spin));
    body->still_time = btScalar(saved.still_time);
    body->asleep = saved.asleep != 0;
    return true;
}

static bool is_sane(const Solver &solver, const Contact &contact)
{
    const auto exists = [&](uint32_t id) { return id < uint32_t(solver.bodies.size()) && solver.bodies[int(id)]; };
    return contact.count <= MANIFOLD_CACHE_SIZE && exists(contact.key.bodies[0]) && exists(contact.key.bodies[1]) &&
           std::all_of(contact.points, contact.points + contact.count,
                       [](const auto &point) { return are_sane(&point.impulse, 1); });
}

bool tern_solver_load(Solver *solver, const void *bytes, size_t size)
{
    const char *next = static_cast<const char *>(bytes);
    const auto take = [&](void *data, size_t wanted) {
        if (wanted > size) {
            return false;
        }
        memcpy(data, std::exchange(next, next + wanted), wanted);
        size -= wanted;
        return true;
    };

    for (Body *body : solver->bodies) {
        SavedBody saved;
        if (body && body->settings.motion != SOLVER_STATIC &&
            !(take(&saved, sizeof saved) && load_body(solver, body, saved))) {
            return false;
        }
    }
    for (Joint *joint : solver->joints) {
        if (joint && !(take(&joint->load(), sizeof(Joint::Load)) && are_sane(&joint->load().linear, 1) &&
                       are_sane(&joint->load().angular, 1))) {
            return false;
        }
    }
    solver->replaced.reset();
    solver->contacts.reset();
    for (Contact contact; size > 0; solver->contacts.push_back(contact)) {
        if (!take(&contact, sizeof contact) || !is_sane(*solver, contact)) {
            return false;
        }
    }
    return true;
}
