// An obstacle course for a character.
#ifndef TERN_TESTS_CHARACTER_COURSE_H
#define TERN_TESTS_CHARACTER_COURSE_H

#include "support/test.h"

#include <tern/physics.h>
#include <tern/scene.h>

#define G 9.81
#define DT (1.0 / 60)
#define UP tern_vec3(0, 1, 0)

typedef struct Course {
    TernApp *app;
    TernWorld *world;
    TernEntity hero;
} Course;

static inline Course course_open(TernVec3 feet, int threads)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.simulation_only = true, .threads = threads, .shuffle = threads > 1});
    TernWorld *world = tern_app_world(app);
    return (Course){app, world, tern_spawn(world, (TernTransform, .position = feet), (TernCharacter))};
}

static inline TernEntity course_box(const Course *course, TernVec3 low, TernVec3 high)
{
    return tern_spawn(course->world, (TernTransform, .position = tern_vec3_lerp(low, high, 0.5f)),
                      (TernCollider, .shape = TERN_SHAPE_BOX, .size = tern_vec3_sub(high, low)));
}

static inline TernEntity course_floor(const Course *course)
{
    return course_box(course, tern_vec3(-40, -1, -40), tern_vec3(40, 0, 40));
}

static inline void course_run(const Course *course, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        if (!tern_app_step(course->app)) {
            fail_msg("%s", tern_error());
        }
    }
}

static inline TernCharacter *hero(const Course *course)
{
    return tern_edit(course->world, course->hero, TernCharacter);
}

static inline TernVec3 place_of(const Course *course, TernEntity entity)
{
    return tern_get(course->world, entity, TernTransform)->position;
}

static inline TernVec3 feet(const Course *course)
{
    return place_of(course, course->hero);
}

// The character stands at the origin on a wide floor.
static inline Course course_standing(void)
{
    const Course course = course_open(tern_vec3(0, 0, 0), 1);
    course_floor(&course);
    course_run(&course, 2);
    assert_int_equal(hero(&course)->ground.footing, TERN_FOOTING_GROUND);
    return course;
}

// A closed room, 12 m across, with boxes in it at all angles but for in its middle.
typedef struct Clutter {
    TernTransform boxes[30];
} Clutter;

static inline Clutter course_clutter(const Course *course, uint64_t seed)
{
    Clutter clutter;
    TernRandom random = {.key = seed};
    for (size_t i = 0; i < TERN_COUNT(clutter.boxes); i++) {
        TernTransform *box = &clutter.boxes[i];
        *box = (TernTransform){.rotation = {0, 0, 0, 1}, .scale = {14, 14, 14}};
        if (i < 6) {
            const float side = i % 2 ? 6.05f : -6.05f;
            box->position = tern_vec3(i / 2 == 0 ? side : 0, i / 2 == 1 ? side + 6 : 0, i / 2 == 2 ? side : 0);
            box->scale = tern_vec3(i / 2 == 0 ? 0.1f : 14, i / 2 == 1 ? 0.1f : 26, i / 2 == 2 ? 0.1f : 14);
        } else {
            const float angle = (float)i, far = tern_random_range(&random, 2.4f, 5.5f);
            box->position = tern_vec3(far * cosf(angle), tern_random_range(&random, -0.3f, 1.5f), far * sinf(angle));
            box->rotation = tern_quat_from_euler(tern_vec3_scale(tern_random_in_sphere(&random), i % 3 ? 2 : 0));
            box->scale = tern_vec3_add(tern_random_in_sphere(&random), tern_vec3(1.1f, 1.1f, 1.1f));
        }
        tern_spawn(course->world, (TernTransform, .position = box->position, .rotation = box->rotation),
                   (TernCollider, .shape = TERN_SHAPE_BOX, .size = box->scale));
    }
    return clutter;
}

// From a point to the nearest box, worked out without the physics library. Its edges are rounded as Jolt's are: by a
// twentieth of its thickness, up to 5 cm.
static inline float clutter_distance(const Clutter *clutter, TernVec3 point)
{
    float nearest = INFINITY;
    for (size_t i = 0; i < TERN_COUNT(clutter->boxes); i++) {
        const TernTransform *box = &clutter->boxes[i];
        const TernVec3 p = tern_quat_rotate(tern_quat_inverse(box->rotation), tern_vec3_sub(point, box->position));
        const float round = fminf(0.05f, 0.05f * fminf(box->scale.x, fminf(box->scale.y, box->scale.z)));
        const TernVec3 core = tern_vec3_add_scaled(tern_vec3(-round, -round, -round), box->scale, 0.5f);
        const TernVec3 out = {fmaxf(fabsf(p.x) - core.x, 0), fmaxf(fabsf(p.y) - core.y, 0),
                              fmaxf(fabsf(p.z) - core.z, 0)};
        nearest = fminf(nearest, tern_vec3_length(out) - round);
    }
    return nearest;
}

static inline void wander(TernCharacter *character, TernRandom *random)
{
    if (tern_random_below(random, 20) == 0) {
        character->walk = tern_vec3_scale(tern_random_in_sphere(random), 9);
        character->crouch = tern_random_below(random, 4) == 0;
    }
    character->jump = tern_random_below(random, 40) == 0;
}

typedef struct Errors {
    int count;
    char last[256];
} Errors;

static inline void note_error(void *user, TernLogLevel level, const char *message)
{
    Errors *errors = user;
    errors->count += level == TERN_LOG_ERROR;
    strncpy(errors->last, message, sizeof errors->last - 1);
}

static inline Errors course_errors(const Course *course, int ticks)
{
    Errors errors = {0};
    const TernLogSink sink = tern_log_set_sink((TernLogSink){.write = note_error, .user = &errors});
    for (int i = 0; i < ticks; i++) {
        tern_app_step(course->app);
    }
    tern_log_set_sink(sink);
    return errors;
}

#endif
