// All that the engine asks of a rigid-body library. Each shim implements this header and knows nothing of entities.
//
// The engine has checked every number, picks every id, bakes scale into shapes, and works out masses, layers, friction,
// sensors, events and who must wake. Ids are small and dense. Poses are of a body's origin, and velocities are of its
// centre of mass. The calls that take a const solver may run on many threads at once, and the others run alone.
#ifndef TERN_PHYSICS_SOLVER_H
#define TERN_PHYSICS_SOLVER_H

#include <tern/core/geometry.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Solver Solver;
typedef struct SolverShape SolverShape;

#define SOLVER_WORLD UINT32_MAX // In place of a joint's second body.

typedef struct SolverPose {
    TernVec3 position;
    TernQuat rotation;
} SolverPose;

const char *tern_solver_name(void); // With its version.
bool tern_solver_is_exact(void);    // After tern_solver_load it continues bit for bit.

// Shapes belong to no solver, and outlive the bodies and compounds that use them.

typedef enum SolverShapeKind {
    SOLVER_BOX,
    SOLVER_SPHERE,
    SOLVER_CAPSULE, // Along Y, as is the next.
    SOLVER_CYLINDER,
    SOLVER_HULL,
    SOLVER_MESH,     // Never on a dynamic body. Counter-clockwise from the front, which is the side that must collide.
    SOLVER_COMPOUND, // Of one part or more, none of them a compound. Any other shape is its own part 0.
} SolverShapeKind;

typedef struct SolverPart {
    const SolverShape *shape;
    SolverPose pose;
} SolverPart;

typedef struct SolverShapeDesc {
    SolverShapeKind kind;
    TernVec3 half_size;
    float radius, half_length; // The length is of the straight part.
    const TernVec3 *points;    // Of a hull, any number; or of a mesh.
    const uint32_t *indices;
    const SolverPart *parts;
    uint32_t point_count, index_count, part_count;
} SolverShapeDesc;

// Copies what it needs. Returns null and sets tern_error() if the library refuses.
SolverShape *tern_solver_shape_create(const SolverShapeDesc *desc);
void tern_solver_shape_destroy(SolverShape *shape);
// Each face of a hull, counter-clockwise from outside.
typedef void SolverFaceFunction(void *user, const TernVec3 *corners, uint32_t count);
void tern_solver_hull_faces(const SolverShape *hull, SolverFaceFunction *visit, void *user);

// The solver, and what it asks of the engine during a step, from any thread and in any order.

typedef struct SolverPair {
    uint32_t bodies[2], parts[2];
} SolverPair;

typedef struct SolverSurface {
    float friction, bounce;
    bool known; // Otherwise, if the two touch or will within this step, call `touch`.
} SolverSurface;

typedef struct SolverTouch {
    SolverPair pair;
    TernVec3 point, normal; // The normal is from the first body toward the second.
    float speed;            // Of approach along the normal, before solving.
} SolverTouch;

typedef struct SolverDesc {
    uint32_t max_bodies; // Every id is below it.
    uint32_t max_contacts;
    void *user;
    // Whether two bodies may collide. The answer can change between steps.
    bool (*collides)(void *user, uint32_t a, uint32_t b);
    // Before solving, for each pair of parts with contact points, unless neither body is awake. Repeats are harmless.
    SolverSurface (*surface)(void *user, const SolverPair *pair);
    void (*touch)(void *user, const SolverTouch *touch);
    // Hands work to the pool, which has run it by the time the engine next calls the solver. False if it has no room.
    bool (*submit)(void *user, void (*work)(void *argument), void *argument);
} SolverDesc;

Solver *tern_solver_create(const SolverDesc *desc);
void tern_solver_destroy(Solver *solver); // With its bodies and joints.

typedef struct SolverStep {
    float dt;
    uint32_t substeps;
    uint32_t threads; // How many it may use, counting the caller's. The result must not depend on it.
    TernVec3 gravity;
} SolverStep;

// Returns false if there were more contacts than `max_contacts`.
bool tern_solver_step(Solver *solver, const SolverStep *step);

// Bodies.

typedef enum SolverMotion {
    SOLVER_DYNAMIC,
    SOLVER_KINEMATIC, // The step moves it by its velocity, about its origin, and it wakes what it touches meanwhile.
    SOLVER_STATIC,
} SolverMotion;

typedef struct SolverState {
    SolverPose pose;
    TernVec3 velocity, angular_velocity;
    bool asleep;
} SolverState;

// Speeds have no cap below 1e6 m/s and 500 rad/s. Contacts slower than 1 m/s do not bounce.
typedef struct SolverBody {
    const SolverShape *shape;
    SolverMotion motion;
    SolverState state;
    bool seamless; // A contact with one of its triangles has that triangle's normal, also on an edge.
    // The rest is for dynamic bodies.
    float mass;
    TernVec3 center;  // Of mass, in the body's space.
    TernQuat axes;    // From the principal axes to the body's space.
    TernVec3 inertia; // About those.
    TernVec3 gravity; // It falls at this plus the step's times `gravity_scale`.
    float gravity_scale;
    float damping, angular_damping; // dv/dt = -damping v
    uint8_t locks;                  // World axes: bits 0 to 2 for moving, 3 to 5 for turning. Never all six.
    bool continuous, gyroscopic, never_sleeps;
} SolverBody;

// Adds a body, or replaces everything about one of the same motion. The engine then sets its joints again.
void tern_solver_body_set(Solver *solver, uint32_t id, const SolverBody *body);
void tern_solver_body_remove(Solver *solver, uint32_t id); // It has no joints.
// These two neither wake it nor put it to sleep.
void tern_solver_body_place(Solver *solver, uint32_t id, const SolverPose *pose);
void tern_solver_body_launch(Solver *solver, uint32_t id, TernVec3 velocity, TernVec3 angular_velocity);
// Not static. Waking starts its wait for sleep again, and sleeping stops it dead.
void tern_solver_body_wake(Solver *solver, uint32_t id, bool awake);
// Dynamic and awake. Adds to what acts at its centre of mass through the whole of the next step.
void tern_solver_body_push(Solver *solver, uint32_t id, TernVec3 force, TernVec3 torque);
void tern_solver_body_get(const Solver *solver, uint32_t id, SolverState *state);
// Wakes each dynamic body whose own tight bounds touch these.
void tern_solver_wake_within(Solver *solver, TernBounds bounds);
// Stores the ids of the dynamic bodies that are awake, in any order, and returns how many. There is room for all.
uint32_t tern_solver_awake(const Solver *solver, uint32_t *ids);
// After a batch of additions, removals and moves, and before the next query or step.
void tern_solver_commit(Solver *solver);

// Joints. A joint's position is that of the first frame as the second sees it.

typedef enum SolverJointKind {
    SOLVER_FIXED,
    SOLVER_HINGE,    // Turns about X. If limited, -pi <= min <= max <= pi.
    SOLVER_SLIDER,   // Moves along X.
    SOLVER_BALL,     // If limited, the two X axes stay within `max` of each other.
    SOLVER_DISTANCE, // Always limited.
} SolverJointKind;

typedef enum SolverMotor {
    SOLVER_MOTOR_OFF,
    SOLVER_MOTOR_VELOCITY,
    SOLVER_MOTOR_POSITION,
} SolverMotor;

typedef struct SolverJoint {
    uint32_t kind;        // SolverJointKind.
    uint32_t bodies[2];   // At least one is dynamic.
    SolverPose frames[2]; // Each in its body's space.
    uint32_t limited;
    float min, max;
    uint32_t motor;               // SolverMotor, of a hinge or a slider.
    float motor_target, strength; // FLT_MAX is no limit.
} SolverJoint;

// Adds or replaces a joint, and wakes nothing. The solver's result may depend on ids, but not on the order of calls.
void tern_solver_joint_set(Solver *solver, uint32_t id, const SolverJoint *joint);
void tern_solver_joint_remove(Solver *solver, uint32_t id);
// The sizes of the linear and the angular impulse that it gave in the last substep, with its limits and without motors.
void tern_solver_joint_load(const Solver *solver, uint32_t id, float *linear, float *angular);

// Queries. Convex shapes are solid, and triangles have two sides.

typedef struct SolverHit {
    uint32_t body, part;
    TernVec3 point, normal, face_normal; // On and out of the body.
    float fraction;                      // Of the motion.
    float depth;                         // Of a shape that overlaps where it begins.
} SolverHit;

typedef struct SolverQuery {
    // Null for a ray. Otherwise a convex shape or a compound of them; or else `primitive`, of the first four kinds.
    const SolverShape *shape;
    const SolverShapeDesc *primitive;
    SolverPose pose;
    TernVec3 motion; // Zero for an overlap. A cast skips what it begins inside and is leaving; a ray does not.
    void *user;
    bool (*accepts)(void *user, uint32_t body);
    // Gets hits in any order, at least the first or deepest on each part. Returns the fraction beyond which none is
    // wanted; those at exactly that fraction still are.
    float (*hit)(void *user, const SolverHit *hit);
} SolverQuery;

void tern_solver_query(const Solver *solver, const SolverQuery *query);

// State: what moving bodies, contacts and joints carry from step to step. It holds no settings and no static body.

typedef struct SolverWriter {
    char *next, *end;
    void (*grow)(struct SolverWriter *writer, size_t more); // Makes room for at least `more` bytes at `next`.
} SolverWriter;

void tern_solver_save(const Solver *solver, SolverWriter *writer);
// The solver has the same bodies and joints under the same ids. The bytes may come from a file: false if they do not
// fit, and the engine then destroys the solver.
bool tern_solver_load(Solver *solver, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
