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

bool Body::is_moving() const
{
    return is_dynamic() ? !asleep : !rigid.getLinearVelocity().isZero() || !rigid.getAngularVelocity().isZero();
}

void move_body(Solver *solver, Body *body, const btVector3 &position, const btQuaternion &rotation)
{
    body->rotation = rotation;
    body->pose = btTransform(rotation, position);
    const SolverPose centre = {body->settings.center, body->settings.axes};
    body->rigid.setWorldTransform(body->is_dynamic() ? body->pose * to_bullet(centre) : body->pose);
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

void tern_solver_body_set(Solver *solver, uint32_t id, const SolverBody *settings)
{
    if (int(id) >= solver->bodies.size()) {
        solver->bodies.resize(2 * int(id) + 1, nullptr);
    }
    Body *&body = solver->bodies[int(id)];
    if (body) {
        solver->replaced.push_back(id);
        solver->tree.remove(std::exchange(body->leaf, nullptr));
    } else {
        body = make<Body>();
    }
    body->id = id;
    body->settings = *settings;
    body->still_time = 0;
    body->asleep = settings->state.asleep;

    btRigidBody &rigid = body->rigid;
    rigid.setFlags(0);
    if (body->is_dynamic()) {
        rigid.setMassProps(settings->mass, to_bullet(settings->inertia));
        rigid.setLinearFactor(free_axes(settings->locks));
        rigid.setAngularFactor(free_axes(settings->locks >> 3U));
    } else if (settings->motion == SOLVER_KINEMATIC) {
        rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    if (settings->motion != SOLVER_STATIC) {
        tern_solver_body_launch(solver, id, settings->state.velocity, settings->state.angular_velocity);
    }
    tern_solver_body_place(solver, id, &settings->state.pose);
}

void tern_solver_body_remove(Solver *solver, uint32_t id)
{
    solver->tree.remove(solver->body(id).leaf);
    solver->replaced.push_back(id);
    unmake(std::exchange(solver->bodies[int(id)], nullptr));
}

void tern_solver_body_place(Solver *solver, uint32_t id, const SolverPose *pose)
{
    move_body(solver, &solver->body(id), to_bullet(pose->position), to_bullet(pose->rotation));
}

void tern_solver_body_launch(Solver *solver, uint32_t id, TernVec3 velocity, TernVec3 angular_velocity)
{
    btRigidBody &rigid = solver->body(id).rigid;
    rigid.setLinearVelocity(to_bullet(velocity) * rigid.getLinearFactor());
    rigid.setAngularVelocity(to_bullet(angular_velocity) * rigid.getAngularFactor());
}

void tern_solver_body_wake(Solver *solver, uint32_t id, bool awake)
{
    solver->body(id).asleep = !awake;
    solver->body(id).still_time = 0;
    if (!awake) {
        tern_solver_body_launch(solver, id, {0, 0, 0}, {0, 0, 0});
    }
}

void tern_solver_body_push(Solver *solver, uint32_t id, TernVec3 force, TernVec3 torque)
{
    solver->body(id).force += to_bullet(force);
    solver->body(id).torque += to_bullet(torque);
}

void tern_solver_body_get(const Solver *solver, uint32_t id, SolverState *state)
{
    const Body &body = solver->body(id);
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
        if (body.is_dynamic() && meets(body.bounds)) {
            tern_solver_body_wake(solver, body.id, true);
        }
    });
}

uint32_t tern_solver_awake(const Solver *solver, uint32_t *ids)
{
    uint32_t count = 0;
    for (const Body *body : solver->bodies) {
        if (body && body->is_dynamic() && !body->asleep) {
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
    for (const Joint *joint : solver->joints) {
        if (joint) {
            const float loads[2] = {joint->linear_load, joint->angular_load};
            put(writer, loads, sizeof loads);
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
        if (joint && !(take(&joint->linear_load, sizeof(float)) && take(&joint->angular_load, sizeof(float)) &&
                       are_sane(&joint->linear_load, 1) && are_sane(&joint->angular_load, 1))) {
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
