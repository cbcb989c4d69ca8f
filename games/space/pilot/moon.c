// The mission from an orbit of the Earth to the Moon's ground. Each leg plans a burn as the map does, warps to it and
// flies it.
#include "autopilot.h"

#define LOW_ORBIT 30000.0 // Above the Moon's mean radius.
#define HOUR (3600 * SPACE_RATE)
#define LAST_TRIM_SECONDS 3600
#define ALIGNED 0.02      // Radians.
#define LOW_SUN 0.45      // The sine of the Sun's height where it lands, so that the ground shows its shape.
#define SOFT_LANDING 3.0f // Metres a second.

enum {
    PATIENCE = 60 * 60 * SPACE_RATE // In ticks.
};

TERN_ENUM(SpaceLeg, SPACE_LEG_TRANSFER, SPACE_LEG_CORRECTION, SPACE_LEG_COAST, SPACE_LEG_APPROACH, SPACE_LEG_CAPTURE,
          SPACE_LEG_DAYLIGHT, SPACE_LEG_DESCENT, SPACE_LEG_SETTLING);

TERN_STRUCT(SpaceVoyage, (SpaceLeg, leg), (bool, planned), (bool, burning), //
            (int64_t, moment),                                              // Of the descent's start.
            (uint64_t, ticks), (uint64_t, staged), (uint32_t, parts), (SpaceDescent, descent));

static void order(const SpaceCockpit *cockpit, SpaceOrder order)
{
    tern_send(cockpit->world, copy(SpaceOrder, order));
}

static double seconds_to_periapsis(const SpaceCockpit *cockpit)
{
    return tern_dclamp(-space_since_periapsis(cockpit->flight->state, cockpit->body->mu), 0, 1e7);
}

// Among n bodies the Earth's pull spoils each trim of the approach, by less the later it is made.
static bool needs_another_trim(const SpaceCockpit *cockpit)
{
    const double lowest = space_elements(cockpit->flight->state, cockpit->body->mu).periapsis;
    const double seconds = seconds_to_periapsis(cockpit), miss = lowest - cockpit->body->shape.radius - LOW_ORBIT;
    return seconds > LAST_TRIM_SECONDS && (cockpit->universe->n_body || tern_dabs(miss) > LOW_ORBIT / 2);
}

static void next_leg(const SpaceCockpit *cockpit, SpaceVoyage *voyage)
{
    if (voyage->leg != SPACE_LEG_APPROACH || !needs_another_trim(cockpit)) {
        voyage->leg = (SpaceLeg)(voyage->leg + 1);
    }
    voyage->planned = voyage->burning = false;
    space_set_throttle(cockpit, 0);
    order(cockpit, (SpaceOrder){.kind = SPACE_ORDER_CANCEL});
}

// Turns first, since the attitude stands still under warp. Returns whether the moment has come.
static bool wait_for(const SpaceCockpit *cockpit, int64_t moment, TernDVec3 direction)
{
    const bool ready = space_steer(cockpit, direction) < ALIGNED && tern_dvec3_length(cockpit->flight->spin) < 0.01;
    const bool come = cockpit->universe->now >= moment;
    if (!come && ready && cockpit->pilot->warp_until == 0) {
        order(cockpit, (SpaceOrder){.kind = SPACE_ORDER_WARP_UNTIL, .moment = moment});
    }
    return come;
}

static SpaceOrder plan_capture(const SpaceCockpit *cockpit)
{
    const double mu = cockpit->body->mu, seconds = seconds_to_periapsis(cockpit);
    const SpaceState lowest = space_kepler(cockpit->flight->state, mu, seconds, NULL);
    const double excess =
        tern_dvec3_length(lowest.velocity) - space_circular_speed(mu, tern_dvec3_length(lowest.position));
    return (SpaceOrder){.kind = SPACE_ORDER_PLAN,
                        .moment = cockpit->universe->now + (int64_t)(seconds * SPACE_RATE),
                        .plan = {-excess, 0, 0}};
}

static void plan(const SpaceCockpit *cockpit, SpaceVoyage *voyage)
{
    const SpaceUniverse *universe = cockpit->universe;
    const double periapsis = space_body(universe, SPACE_MOON)->shape.radius + LOW_ORBIT;
    const int64_t soon = universe->now + (voyage->leg == SPACE_LEG_CORRECTION
                                              ? 4 * (int64_t)HOUR
                                              : (int64_t)(seconds_to_periapsis(cockpit) / 2 * SPACE_RATE));
    const SpaceOrder burn =
        voyage->leg == SPACE_LEG_TRANSFER  ? space_plan_transfer(universe, cockpit->flight, periapsis)
        : voyage->leg == SPACE_LEG_CAPTURE ? plan_capture(cockpit)
                                           : space_plan_correction(universe, cockpit->flight, soon, periapsis);
    voyage->planned = true;
    order(cockpit, burn);
}

// The two long burns follow the path until the energy is right, since the orbit curves away from a fixed direction.
static void fly_maneuver(const SpaceCockpit *cockpit, SpaceVoyage *voyage)
{
    const SpaceManeuver *maneuver = tern_get(cockpit->world, cockpit->pilot->craft, SpaceManeuver);
    if (!voyage->planned || !maneuver) {
        plan(cockpit, voyage);
        return;
    }
    const SpaceState state = cockpit->flight->state;
    TernDVec3 left = maneuver->left;
    if (!voyage->burning) {
        // It gets lighter as it burns, so half of the speed comes a little before half of this time.
        const double lead = tern_dclamp(0.42 * tern_dvec3_length(left) / cockpit->acceleration, 0, 1e4);
        voyage->burning = wait_for(cockpit, space_moment((double)maneuver->moment - lead * SPACE_RATE), left);
    }
    if (voyage->burning && (voyage->leg == SPACE_LEG_TRANSFER || voyage->leg == SPACE_LEG_CAPTURE)) {
        const double lacking = maneuver->energy - space_energy(state, cockpit->body->mu);
        left = tern_dvec3_scale(state.velocity, lacking * maneuver->plan.x > 0
                                                    ? lacking / tern_dvec3_dot(state.velocity, state.velocity)
                                                    : 0);
    }
    if (tern_dvec3_length(left) < 0.02) {
        next_leg(cockpit, voyage);
    } else if (voyage->burning) {
        const bool aligned = space_steer(cockpit, left) < 0.3;
        space_set_throttle(cockpit, aligned ? tern_dvec3_length(left) / (0.4 * cockpit->acceleration) : 0);
    }
}

// When to begin braking, so that it lands under a low Sun.
static int64_t choose_descent(const SpaceCockpit *cockpit)
{
    const SpaceUniverse *universe = cockpit->universe;
    const TernDVec3 sun =
        tern_dvec3_normalize(space_body_from(universe, SPACE_SUN, SPACE_MOON, universe->now).position);
    const int64_t stride = 20 * SPACE_RATE, braking = 150 * SPACE_RATE;
    int64_t moment = universe->now + 3 * stride;
    for (int i = 0; i < 400; i++, moment += stride) {
        const TernDVec3 over = tern_dvec3_normalize(space_conic_at(&cockpit->flight->orbit, moment + braking).position);
        if (tern_dabs(tern_dvec3_dot(over, sun) - LOW_SUN) < 0.02) {
            break;
        }
    }
    return moment;
}

static void await_daylight(const SpaceCockpit *cockpit, SpaceVoyage *voyage)
{
    voyage->moment = voyage->planned ? voyage->moment : choose_descent(cockpit);
    voyage->planned = true;
    if (wait_for(cockpit, voyage->moment,
                 tern_dvec3_scale(space_conic_at(&cockpit->flight->orbit, voyage->moment).velocity, -1))) {
        next_leg(cockpit, voyage);
        if (cockpit->unlit > 0) {
            space_press(cockpit, "stage");
            voyage->staged = cockpit->tick;
        }
    }
}

static void settle(const SpaceCockpit *cockpit, const SpaceVoyage *voyage)
{
    const SpaceFlight *flight = cockpit->flight;
    const TernDVec3 nose = tern_dquat_rotate(flight->attitude, tern_dvec3(0, 1, 0));
    const double tilt =
        tern_datan2(tern_dvec3_length(tern_dvec3_cross(nose, cockpit->up)), tern_dvec3_dot(nose, cockpit->up));
    if (flight->resting >= 2 * SPACE_RATE) {
        const bool well = flight->touchdown < SOFT_LANDING && tilt < 0.5 && cockpit->craft->parts == voyage->parts;
        space_report(cockpit, well ? SPACE_SUCCESS : SPACE_FAILURE,
                     "%s on the %s at %.2f m/s, after %.2f days, leaning %.0f°, with a mass of %.0f kg",
                     well ? "Landed" : "Crashed", cockpit->body->name, flight->touchdown,
                     (double)cockpit->universe->now / (24.0 * HOUR), tilt * 180 / TERN_DPI, cockpit->craft->mass);
    }
}

static void fly_leg(const SpaceCockpit *cockpit, SpaceVoyage *voyage)
{
    const bool arrived = voyage->leg == SPACE_LEG_COAST && cockpit->flight->body == SPACE_MOON;
    const bool down = voyage->leg == SPACE_LEG_DESCENT && cockpit->flight->touchdown > 0 && voyage->descent.hovering;
    if (arrived || down) {
        next_leg(cockpit, voyage);
    } else if (voyage->leg == SPACE_LEG_COAST) {
        wait_for(cockpit, cockpit->universe->now + 10 * 24 * (int64_t)HOUR, tern_dvec3(0, 0, 0));
    } else if (voyage->leg == SPACE_LEG_DAYLIGHT) {
        await_daylight(cockpit, voyage);
    } else if (voyage->leg == SPACE_LEG_DESCENT) {
        voyage->parts = cockpit->craft->parts;
        space_descend(cockpit, &voyage->descent);
    } else if (voyage->leg == SPACE_LEG_SETTLING) {
        settle(cockpit, voyage);
    } else {
        fly_maneuver(cockpit, voyage);
    }
}

TERN_SYSTEM(fly_to_moon, SPACE_AUTOPILOT, local(SpaceVoyage, voyage))
{
    static const char *const doing[] = {
        "Leaving for the Moon", "Correcting the course", "Coasting to the Moon", "Trimming the approach",
        "Braking into orbit",   "Waiting for daylight",  "Descending",           "Settling"};
    SpaceCockpit cockpit;
    if (!space_cockpit(&cockpit, world, mission, engines)) {
        return;
    }
    const char *leg = doing[(size_t)voyage->leg % TERN_COUNT(doing)];
    space_report(&cockpit, SPACE_UNDER_WAY, "%s", leg);
    if (voyage->leg != SPACE_LEG_SETTLING && !space_keep_engines(&cockpit, &voyage->staged)) {
        space_report(&cockpit, SPACE_FAILURE, "%s: it ran dry", leg);
    } else if (++voyage->ticks > PATIENCE || universe->now > 30 * 24 * (int64_t)HOUR) {
        space_report(&cockpit, SPACE_FAILURE, "%s: it gave up", leg);
    } else if (cockpit.craft->full_thrust > 0 || voyage->leg == SPACE_LEG_SETTLING) {
        fly_leg(&cockpit, voyage);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (SpaceMission));
    return tern_add_system(app, fly_to_moon, .stage = TERN_LAST);
}

const TernFeature space_auto_moon_feature = {
    .name = "auto_moon", .setup = setup, .provides = {"mission"}, .needs = {"pilot"}};
