// The solver on Bullet's parts: its shapes, trees, distance routines and impulse solver.
//
// Bullet's own world is not used. It finds pairs in an order that depends on history, sweeps only single convex shapes,
// and cannot be queried from several threads. Here pairs are solved in the order of their ids.
#ifndef TERN_PHYSICS_BULLET_SHIM_H
#define TERN_PHYSICS_BULLET_SHIM_H

#include "physics/solver.h"

#include <tern/core/memory.h>

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <new>
#include <utility>

template <typename T> struct Array : btAlignedObjectArray<T> {
    T *begin()
    {
        return this->size() ? &(*this)[0] : nullptr;
    }
    T *end()
    {
        return begin() + this->size();
    }
    const T *begin() const
    {
        return this->size() ? &(*this)[0] : nullptr;
    }
    const T *end() const
    {
        return begin() + this->size();
    }
    // Keeps the memory.
    void reset()
    {
        this->resize(0);
    }
};

template <typename T, typename... Arguments> T *make(Arguments &&...arguments)
{
    return ::new (tern_alloc(sizeof(T))) T(std::forward<Arguments>(arguments)...);
}

template <typename T> void unmake(T *object)
{
    if (object) {
        object->~T();
        tern_free(object);
    }
}

inline btVector3 to_bullet(TernVec3 v)
{
    return {v.x, v.y, v.z};
}
inline btQuaternion to_bullet(TernQuat q)
{
    return btQuaternion(q.x, q.y, q.z, q.w).normalized();
}
inline btTransform to_bullet(const SolverPose &pose)
{
    return btTransform(to_bullet(pose.rotation), to_bullet(pose.position));
}
inline TernVec3 to_tern(const btVector3 &v)
{
    return {float(v.x()), float(v.y()), float(v.z())};
}

// Shapes nearer than this have contact points.
constexpr btScalar CONTACT_RANGE = btScalar(0.02);
// The overlap that solving leaves alone, so that a resting contact lasts.
constexpr btScalar SLOP = btScalar(0.001);

// shapes.cpp

struct Part {
    const SolverShape *shape;
    btTransform pose;
};

struct HullFace {
    btVector3 normal;
    int first, count; // Of `corners`.
};

struct SolverShape {
    SolverShapeKind kind = SOLVER_BOX;
    btCollisionShape *native = nullptr; // Null for a compound.
    Array<Part> parts;                  // Any other shape is its own part.
    btDbvtVolume bounds;
    Array<TernVec3> corners; // Of a hull's faces, or of a mesh.
    Array<HullFace> faces;
    Array<int> indices;
    btStridingMeshInterface *triangles = nullptr;
};

// A convex shape or one triangle, somewhere in the world.
struct Piece {
    const btConvexShape *native;
    btTransform pose;
    const SolverShape *hull; // Needed only for a hull.
};

// Where two pieces are nearest, or deepest in each other.
struct Gap {
    btScalar distance;       // Negative if they overlap.
    btVector3 point, normal; // On and out of the second.
};

struct Face {
    static constexpr int LIMIT = 32;
    btVector3 corners[2 * LIMIT + 1], normal; // Clipping adds corners.
    int count = 0;
};

void use_tern_allocator();
btDbvtVolume bounds_of(const btDbvtVolume &local, const btTransform &pose);
btDbvtVolume bounds_of(const SolverShape &shape, const btTransform &pose);
Gap gap_between(const Piece &a, const Piece &b);
// The polygon or the line of a piece that best faces `direction`. A sphere has no corners.
void face_toward(const Piece &piece, const btVector3 &direction, Face *face);

// Calls visit(piece, index) for a convex part, or for each triangle of a mesh that `bounds` may meet along `motion`.
template <typename Visit>
void each_piece(const Part &part, const btTransform &body, const btDbvtVolume &bounds, const btVector3 &motion,
                const Visit &visit)
{
    const btTransform placed = body * part.pose;
    class Visitor final : public btTriangleCallback
    {
        const Visit &call;
        btTransform pose;

      public:
        Visitor(const Visit &function, const btTransform &at) : call(function), pose(at)
        {
        }
        void processTriangle(btVector3 *corners, int, int index) override
        {
            btTriangleShape triangle(corners[0], corners[1], corners[2]);
            triangle.setMargin(0);
            if ((corners[1] - corners[0]).cross(corners[2] - corners[0]).length2() > btScalar(1e-20)) {
                call(Piece{&triangle, pose, nullptr}, index);
            }
        }
    } visitor(visit, placed);

    if (part.shape->kind != SOLVER_MESH) {
        visit(Piece{static_cast<const btConvexShape *>(part.shape->native), placed, part.shape}, 0);
        return;
    }
    auto *mesh = static_cast<btBvhTriangleMeshShape *>(part.shape->native);
    const btDbvtVolume local = bounds_of(bounds, placed.inverse());
    if (motion.fuzzyZero()) {
        mesh->processAllTriangles(&visitor, local.Mins(), local.Maxs());
    } else {
        const btVector3 from = local.Center(), half = local.Extents();
        mesh->performConvexcast(&visitor, from, from + motion * placed.getBasis(), -half, half);
    }
}

// bodies.cpp

struct Body {
    uint32_t id = 0;
    SolverBody settings = {};
    // Of the origin. `rigid` holds the velocities, and is at the centre of mass and along the principal axes.
    btQuaternion rotation;
    btTransform pose;
    btRigidBody rigid{0, nullptr, nullptr};
    btVector3 force{0, 0, 0}, torque{0, 0, 0};
    btDbvtVolume bounds;
    btDbvtNode *leaf = nullptr;
    Array<uint32_t> joints;
    btScalar still_time = 0;
    bool asleep = false;

    // These hold for one substep.
    uint64_t queued = 0, visited = 0; // The substep in which it last was.
    Body *island = nullptr;
    bool restless = false;
    btScalar travel = 1; // The share of its motion that it may make.
};

inline bool is_dynamic(const Body &body)
{
    return body.settings.motion == SOLVER_DYNAMIC;
}
bool is_moving(const Body &body);

// The impulses that one pair of pieces ended with, which its next solving starts from.
struct Contact {
    struct Key {
        uint32_t bodies[2], parts[2], triangle;
    } key;
    uint32_t count;
    struct {
        TernVec3 at; // In the first body's space.
        float impulse;
    } points[MANIFOLD_CACHE_SIZE];
};

bool operator<(const Contact::Key &a, const Contact::Key &b);

class Joint;

// Lets joints see the impulses of their rows, which Bullet discards when it is done.
class ImpulseSolver final : public btSequentialImpulseConstraintSolver
{
    btScalar solveGroupCacheFriendlyFinish(btCollisionObject **bodies, int count,
                                           const btContactSolverInfo &info) override;
};

struct Solver {
    SolverDesc desc = {};
    Array<Body *> bodies; // By id, as are the joints.
    Array<Joint *> joints;
    btRigidBody ground{0, nullptr, nullptr};
    btDbvt tree;
    int insertions = 0;       // Since the tree was last built anew.
    Array<Contact> contacts;  // Sorted.
    Array<uint32_t> replaced; // Bodies whose contacts the next commit drops.
    ImpulseSolver impulses;
    uint64_t substep = 0;

    // Working space of a substep.
    struct Found {
        Contact::Key key;
        int manifold;
    };
    Array<Body *> moving;
    Array<Found> found;
    Array<btPersistentManifold> manifolds;
    Array<Contact> next_contacts;
    Array<btCollisionObject *> solved_bodies;
    Array<btPersistentManifold *> solved_manifolds;
    Array<btTypedConstraint *> solved_joints;
};

inline Body &body_of(const Solver &solver, uint32_t id)
{
    return *solver.bodies[int(id)];
}

void move_body(Solver *solver, Body *body, const btVector3 &position, const btQuaternion &rotation);

// Calls visit(body) for each leaf that is reached through nodes for which meets(bounds) holds.
template <typename Meets, typename Visit> void each_body(const btDbvtNode *node, const Meets &meets, const Visit &visit)
{
    for (; node && meets(node->volume); node = node->childs[1]) {
        if (node->isleaf()) {
            visit(*static_cast<Body *>(node->data));
            return;
        }
        each_body(node->childs[0], meets, visit);
    }
}

// contacts.cpp

// Adds to `found` and `manifolds`, and says whether the two touch or nearly do.
bool find_contacts(Solver *solver, const Body &one, const Body &other);
// Fills `solved_manifolds`, and tells the engine what touches. False if there are too many.
bool prepare_contacts(Solver *solver, btScalar dt);
void remember_contacts(Solver *solver);

// joints.cpp

// One class for every kind, because Bullet has no distance joint and solves a joint's rows one at a time, which fails
// for a small body on a long arm.
class Joint final : public btTypedConstraint
{
  public:
    struct Load {
        float linear, angular;
    };

    Joint(const SolverJoint &joint, btRigidBody &a, btRigidBody &b);
    void prepare(const Solver &solver, btScalar dt);
    int take_impulses(const btSolverConstraint *solved); // Returns how many rows are its own.
    const uint32_t *ends() const
    {
        return settings.bodies;
    }
    Load &load()
    {
        return last_load;
    }

  private:
    SolverJoint settings;
    Load last_load = {0, 0};

    // It holds linear·(va - vb) + angular[0]·wa + angular[1]·wb at `speed`, with an impulse from `low` to `high`.
    struct Row {
        btVector3 linear, angular[2];
        btScalar speed, low, high;
    };
    Row rows[8] = {}, motor = {};
    int row_count = 0, equalities = 0, motor_row = -1;
    btVector3 arms[2]; // From each centre of mass to where the joint acts.
    btScalar step = 0;

    Row along(const btVector3 &axis) const;
    static Row about(const btVector3 &axis);
    btScalar coupling(const Row &a, const Row &b) const;
    void add(Row row, btScalar speed, btScalar low, btScalar high);
    void hold(const Row &row, btScalar error);
    void limit(const Row &row, btScalar position, btScalar low, btScalar high);
    void drive(const Row &row, btScalar error);
    void hold_rotation(const btTransform &a, const btTransform &b);
    void prepare_hinge(const btMatrix3x3 &a, const btMatrix3x3 &b);

    void getInfo1(btConstraintInfo1 *info) override;
    void getInfo2(btConstraintInfo2 *info) override;
    void setParam(int, btScalar, int) override
    {
    }
    btScalar getParam(int, int) const override
    {
        return 0;
    }
};

// queries.cpp

// The share of its motion in `dt` that a body can make without sinking into anything by more than a little.
btScalar free_travel(const Solver &solver, const Body &body, btScalar dt);

#endif
