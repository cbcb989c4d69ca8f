// What the tests of rigid bodies share: one app at a time, and the errors that it has logged.
#ifndef TERN_TESTS_PHYSICS_RIG_H
#define TERN_TESTS_PHYSICS_RIG_H

#include "support/test.h"

#include <stdatomic.h>
#include <tern/physics.h>
#include <tern/scene.h>

#define G 9.81
#define DT (1.0 / 60)
#define PI 3.14159265358979

#define assert_ok(call) ((call) ? (void)0 : (print_error("%s\n", tern_error()), _fail(__FILE__, __LINE__)))
#define assert_vec3(v, ex, ey, ez, tolerance)                                      \
    (assert_near((v).x, (ex), (tolerance)), assert_near((v).y, (ey), (tolerance)), \
     assert_near((v).z, (ez), (tolerance)))
#define assert_entity(a, b) assert_int_equal(tern_entity_bits(a), tern_entity_bits(b))

// Runs a test in a new app, which must leave nothing unexpected in the log.
#define physics_test(name) cmocka_unit_test_setup_teardown(name, open_rig, close_rig)

typedef struct Rig {
    TernApp *app;
    TernWorld *world;
    TernText log;
    TERN_ARRAY(TernContactEvent) contacts;
    TERN_ARRAY(TernSensorEvent) sensings;
    TERN_ARRAY(TernJointBreakEvent) breaks;
} Rig;

extern Rig rig;
extern atomic_size_t allocations;

int open_rig(void **state);
int close_rig(void **state);
// Replaces the app.
void reopen(TernAppDesc desc);
void run(int ticks);
// The log is one line, which names the entity and holds `part`. Empties it.
void expect_complaint(TernEntity entity, const char *part);
void without_gravity(void);
// A slab 200 m across with its top at y = 0.
TernEntity add_floor(void);
TernEntity add_box(float x, float y, float z);
TernEntity add_ball(float x, float y, float z);
TernVec3 position(TernEntity entity);
TernVec3 velocity(TernEntity entity);
TernBody *body(TernEntity entity);
TernCollider *collider(TernEntity entity);
TernTransform *transform(TernEntity entity);

int run_body_tests(void);
int run_error_tests(void);
int run_formula_tests(void);
int run_joint_tests(void);
int run_query_tests(void);
int run_shape_tests(void);
int run_state_tests(void);

#endif
