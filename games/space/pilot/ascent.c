// The mission from the pad to orbit: a timed turn to the east, and then an upper stage that levels off at 200 km.
#include "autopilot.h"

#define LAST_TURN_SECONDS 165 // The timed turn goes on until the first staging after two minutes, or until then.
#define PATIENCE_SECONDS 1500

double space_ascent_pitch(double seconds, bool upper, SpaceState state, double mu, double radius, double acceleration)
{
    if (!upper) {
        return tern_dsin((90 - 65 * TERN_MAX(seconds - 10, 0) / 150) * TERN_DPI / 180);
    }
    const double r = tern_dvec3_length(state.position), climb = tern_dvec3_dot(state.position, state.velocity) / r;
    const double across = tern_dvec3_dot(state.velocity, state.velocity) - climb * climb;
    const double wanted = mu / (r * r) - across / r + 0.0004 * (radius + SPACE_PARKING_HEIGHT - r) - 0.04 * climb;
    return tern_dclamp(wanted / acceleration, -0.5, 0.7);
}

TERN_STRUCT(SpaceAscent, (int64_t, start), (uint64_t, ticks), (uint64_t, staged), (bool, upper));

static void judge(const SpaceCockpit *cockpit, const char *how)
{
    const SpaceBody *body = cockpit->body;
    const SpaceElements orbit = space_elements(cockpit->flight->state, body->mu);
    const double speed = tern_dvec3_length(cockpit->flight->state.velocity);
    if (orbit.periapsis > space_body_ceiling(body) && orbit.eccentricity < 1) {
        space_report(cockpit, SPACE_SUCCESS, "In orbit: %.0f x %.0f km, at %.0f m/s, with a mass of %.0f kg",
                     (orbit.periapsis - body->shape.radius) / 1000, (orbit.apoapsis - body->shape.radius) / 1000, speed,
                     cockpit->craft->mass);
    } else {
        space_report(cockpit, SPACE_FAILURE, "No orbit: %s at %.0f m/s, %.0f km up", how, speed,
                     (cockpit->radius - body->shape.radius) / 1000);
    }
}

TERN_SYSTEM(fly_to_orbit, SPACE_AUTOPILOT, local(SpaceAscent, ascent))
{
    SpaceCockpit cockpit;
    if (!space_cockpit(&cockpit, world, mission, engines)) {
        return;
    }
    const SpaceBody *body = cockpit.body;
    const SpaceState state = cockpit.flight->state;
    ascent->start = cockpit.flight->clamped ? universe->now : ascent->start;
    const double seconds = ((double)universe->now - (double)ascent->start) / SPACE_RATE;
    ascent->upper |= seconds > LAST_TURN_SECONDS || (seconds > 120 && cockpit.burning == 0);

    const double speed = tern_dvec3_length(state.velocity);
    const double lacking =
        tern_dsqrt(body->mu * (2 / cockpit.radius - 1 / (body->shape.radius + SPACE_PARKING_HEIGHT))) - speed;
    if (lacking < 0.02) {
        judge(&cockpit, "it cut its engines");
    } else if (!space_keep_engines(&cockpit, &ascent->staged)) {
        judge(&cockpit, "it ran dry");
    } else if (seconds > PATIENCE_SECONDS || ++ascent->ticks > PATIENCE_SECONDS * (uint64_t)SPACE_RATE) {
        judge(&cockpit, "it gave up");
    } else {
        const double sine =
            space_ascent_pitch(seconds, ascent->upper, state, body->mu, body->shape.radius, cockpit.acceleration);
        const TernDVec3 east = tern_dvec3_normalize(tern_dvec3_cross(tern_dvec3(0, 0, 1), cockpit.up));
        space_steer(&cockpit,
                    tern_dvec3_add_scaled(tern_dvec3_scale(cockpit.up, sine), east, tern_dsqrt(1 - sine * sine)));
        space_set_throttle(&cockpit, lacking / (0.15 * cockpit.acceleration));
        space_report(&cockpit, SPACE_UNDER_WAY, "%s",
                     ascent->upper  ? "Making orbit"
                     : seconds > 10 ? "Turning east"
                                    : "Lifting off");
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (SpaceMission));
    return tern_add_system(app, fly_to_orbit, .stage = TERN_LAST);
}

const TernFeature space_auto_orbit_feature = {
    .name = "auto_orbit", .setup = setup, .provides = {"mission"}, .needs = {"pilot"}};
