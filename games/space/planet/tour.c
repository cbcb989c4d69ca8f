#include "tour.h"

#include <tern/input.h>

#define DEGREE (TERN_DPI / 180)
#define LOWEST 1.7 // Metres over the ground.
#define HIGHEST 2e8
#define STEEPEST (89 * DEGREE)
#define RADIANS_PER_SECOND 1.3
#define RADIANS_PER_UNIT 0.004

static double floor_at(const SpaceShape *shape, TernDVec3 up)
{
    return shape->radius + space_over_sea(shape, space_ground_height(shape, up));
}

static void begin(SpaceTour *tour, const SpaceUniverse *universe, const SpaceTourStart *start)
{
    const double latitude = start->latitude * DEGREE, longitude = start->longitude * DEGREE;
    const TernDVec3 up = {tern_dcos(latitude) * tern_dcos(longitude), tern_dcos(latitude) * tern_dsin(longitude),
                          tern_dsin(latitude)};
    const TernDVec3 ahead = {tern_dsin(start->heading * DEGREE), 0, -tern_dcos(start->heading * DEGREE)};
    const double height = tern_dclamp(start->height, LOWEST, HIGHEST);
    *tour = TERN_VALUE(SpaceTour, .placed = true, .body = start->body,
                       .point = tern_dvec3_scale(up, floor_at(&space_body(universe, start->body)->shape, up) + height),
                       .ahead = tern_dquat_rotate(space_upright(up), ahead), .pitch = start->pitch * DEGREE,
                       .height = height);
}

// Over the morning side of the next body that has ground.
static SpaceTourStart next_start(const SpaceUniverse *universe, uint32_t body)
{
    const uint32_t count = TERN_MAX(space_body_count(universe), 2u), next = body % (count - 1) + 1;
    const SpaceBody *there = space_body(universe, next);
    const TernDVec3 sun = tern_dquat_rotate(tern_dquat_inverse(space_body_turn(there, universe->now)),
                                            space_body_from(universe, SPACE_SUN, next, universe->now).position);
    return (SpaceTourStart){next, 0, tern_datan2(sun.y, sun.x) / DEGREE - 55, there->shape.radius / 20, 0, -32};
}

static double value(const TernInput *input, const char *action)
{
    return tern_action(input, action).value;
}

static void fly(SpaceTour *tour, const SpaceShape *shape, const TernInput *input, double dt)
{
    const double drag = tern_action(input, "tour_drag").down ? RADIANS_PER_UNIT : 0;
    const double turn = value(input, "tour_turn") * RADIANS_PER_SECOND * dt + value(input, "tour_drag_x") * drag;
    const double tilt = value(input, "tour_tilt") * RADIANS_PER_SECOND * dt - value(input, "tour_drag_y") * drag;
    TernDVec3 up = tern_dvec3_normalize(tour->point);
    tour->ahead = tern_dquat_rotate(tern_dquat_from_axis_angle(up, -turn), tour->ahead);
    tour->pitch = tern_dclamp(tour->pitch + tilt, -STEEPEST, STEEPEST);

    const double forward = value(input, "tour_forward");
    TernDVec3 way = tern_dvec3_scale(tour->ahead, forward * tern_dcos(tour->pitch));
    way = tern_dvec3_add_scaled(way, tern_dvec3_cross(tour->ahead, up), value(input, "tour_right"));
    way = tern_dvec3_add_scaled(way, up, forward * tern_dsin(tour->pitch) + value(input, "tour_up"));
    const double pace = (8 + tern_dclamp(tour->height, 0, HIGHEST)) * (tern_action(input, "tour_fast").down ? 5 : 1);
    const TernDVec3 point = tern_dvec3_add_scaled(tour->point, way, pace * dt);

    up = tern_dvec3_normalize(point);
    const double floor = floor_at(shape, up);
    tour->height = tern_dclamp(tern_dvec3_length(point) - floor, LOWEST, HIGHEST);
    tour->speed = pace * tern_dvec3_length(way);
    tour->point = tern_dvec3_scale(up, floor + tour->height);
    tour->ahead = tern_dvec3_normalize(tern_dvec3_add_scaled(tour->ahead, up, -tern_dvec3_dot(tour->ahead, up)));
    const TernQuat level = tern_quat_look(tern_vec3_from_dvec3(tour->ahead), tern_vec3_from_dvec3(up));
    tour->last_attitude = tour->attitude;
    tour->attitude = tern_quat_mul(level, tern_quat_from_axis_angle(tern_vec3(1, 0, 0), (float)tour->pitch));
}

TERN_SYSTEM(take_tour, write_res(SpaceTour, tour), write_res(SpaceUniverse, universe),
            optional_res(SpaceTourStart, start), res(TernInput, input), res(TernTime, time))
{
    const bool jumps = !tour->placed || tern_action(input, "tour_next_body").pressed;
    if (jumps) {
        const SpaceTourStart where = tour->placed ? next_start(universe, tour->body)
                                     : start      ? *start
                                                  : TERN_VALUE(SpaceTourStart);
        begin(tour, universe, &where);
    }
    fly(tour, &space_body(universe, tour->body)->shape, input, time->dt);
    space_universe_advance(universe, 1);
    SpacePose last_poses[SPACE_MAX_BODIES];
    for (size_t i = 0; i < SPACE_MAX_BODIES; i++) {
        last_poses[i] = universe->bodies[i].last_pose;
    }
    space_frame_place(universe, tour->body, tour->point);
    // Placing the frame is a jump, but frames are to draw the way there.
    for (size_t i = 0; i < SPACE_MAX_BODIES && !jumps; i++) {
        universe->bodies[i].last_pose = last_poses[i];
    }
    tour->last_attitude = jumps ? tour->attitude : tour->last_attitude;
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (SpaceTour));
    return tern_add_system(app, take_tour);
}

const TernFeature space_tour_feature = {.name = "tour", .setup = setup, .needs = {"universe"}};

void space_tour_ask_flags(TernApp *app)
{
    SpaceTourStart start = TERN_VALUE(SpaceTourStart);
    const struct {
        const char *name, *help;
        double *value;
        int64_t low, high;
    } flags[] = {
        {"--latitude", "where the tour begins, in degrees north", &start.latitude, -90, 90},
        {"--longitude", "in degrees east of the launch site", &start.longitude, -180, 360},
        {"--height", "in metres over the ground", &start.height, 0, (int64_t)HIGHEST},
        {"--heading", "0 is north and 90 east", &start.heading, -180, 360},
        {"--pitch", "in degrees up from level", &start.pitch, -90, 90},
    };
    const int body = tern_app_choice(app, "--body", "earth|moon", "over which the tour begins");
    start.body = body < 0 ? start.body : SPACE_EARTH + (uint32_t)body;
    bool any = body >= 0;
    for (size_t i = 0; i < TERN_COUNT(flags); i++) {
        const int64_t number =
            tern_app_number(app, flags[i].name, INT64_MIN, flags[i].low, flags[i].high, flags[i].help);
        *flags[i].value = number == INT64_MIN ? *flags[i].value : (double)number;
        any |= number != INT64_MIN;
    }
    if (any) {
        tern_set_resource(tern_app_world(app), copy(SpaceTourStart, start));
    }
}
