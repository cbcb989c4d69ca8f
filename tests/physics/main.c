#include "rig.h"

#include "support/allocations.h"

#include <stdio.h>
#include <strings.h>

Rig rig;
atomic_size_t allocations;

static void keep_message(void *user, TernLogLevel level, const char *message)
{
    (void)user;
    (void)level;
    tern_text_append(&rig.log, "%s\n", message);
}

TERN_SYSTEM(keep_events, receive(TernContactEvent, contacts, contact_count),
            receive(TernSensorEvent, sensings, sensing_count), receive(TernJointBreakEvent, breaks, break_count))
{
    for (size_t i = 0; i < contact_count; i++) {
        tern_array_push(&rig.contacts, contacts[i]);
    }
    for (size_t i = 0; i < sensing_count; i++) {
        tern_array_push(&rig.sensings, sensings[i]);
    }
    for (size_t i = 0; i < break_count; i++) {
        tern_array_push(&rig.breaks, breaks[i]);
    }
}

void reopen(TernAppDesc desc)
{
    tern_app_destroy(rig.app);
    desc.headless = true;
    desc.threads = desc.threads ? desc.threads : 1;
    rig.app = tern_app_create(&desc);
    rig.world = tern_app_world(rig.app);
    rig.contacts.count = rig.sensings.count = rig.breaks.count = 0;
    tern_add_system(rig.app, keep_events, .stage = TERN_LAST);
}

int open_rig(void **state)
{
    (void)state;
    reopen((TernAppDesc){0});
    return 0;
}

int close_rig(void **state)
{
    (void)state;
    tern_app_destroy(rig.app);
    const bool quiet = rig.log.count == 0;
    if (!quiet) {
        print_error("the log holds: %s", rig.log.items);
    }
    tern_array_free(&rig.log);
    tern_array_free(&rig.contacts);
    tern_array_free(&rig.sensings);
    tern_array_free(&rig.breaks);
    rig = (Rig){0};
    return quiet ? 0 : -1;
}

void run(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_ok(tern_app_step(rig.app));
    }
}

void expect_complaint(TernEntity entity, const char *part)
{
    char name[64];
    snprintf(name, sizeof name, "entity %u:%u: ", entity.index, entity.generation);
    const char *log = rig.log.count ? rig.log.items : "";
    assert_contains(log, name);
    assert_contains(log, part);
    assert_string_equal(strchr(log, '\n'), "\n");
    tern_array_free(&rig.log);
}

void without_gravity(void)
{
    tern_set_resource(rig.world, (TernPhysics, .gravity = {0, 0, 0}));
}

TernEntity add_floor(void)
{
    return tern_spawn(rig.world, (TernTransform, .position = {0, -0.5f, 0}), (TernCollider, .size = {200, 1, 200}));
}

TernEntity add_box(float x, float y, float z)
{
    return tern_spawn(rig.world, (TernTransform, .position = {x, y, z}), (TernBody), (TernCollider));
}

TernEntity add_ball(float x, float y, float z)
{
    return tern_spawn(rig.world, (TernTransform, .position = {x, y, z}), (TernBody),
                      (TernCollider, .shape = TERN_SHAPE_SPHERE));
}

TernVec3 position(TernEntity entity)
{
    const TernAffine matrix = tern_world_transform(rig.world, entity);
    return tern_affine_position(&matrix);
}

TernVec3 velocity(TernEntity entity)
{
    return tern_get(rig.world, entity, TernBody)->velocity;
}

TernBody *body(TernEntity entity)
{
    return tern_edit(rig.world, entity, TernBody);
}

TernCollider *collider(TernEntity entity)
{
    return tern_edit(rig.world, entity, TernCollider);
}

TernTransform *transform(TernEntity entity)
{
    return tern_edit(rig.world, entity, TernTransform);
}

int main(void)
{
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread so far.
    const char *wanted = getenv("TERN_TEST_PHYSICS"), *library = tern_physics_library().name;
    if (wanted && strncasecmp(library, wanted, strlen(wanted)) != 0) {
        print_error("this run is for %s, but got %s\n", wanted, library);
        return 1;
    }
#ifdef ONLY_TESTS
    cmocka_set_test_filter(ONLY_TESTS);
#endif
    count_allocations(&allocations);
    tern_log_set_sink((TernLogSink){.write = keep_message, .level = TERN_LOG_WARNING});
    const int failures = run_formula_tests() + run_body_tests() + run_shape_tests() + run_joint_tests() +
                         run_query_tests() + run_error_tests() + run_state_tests();
    return failures != 0;
}
