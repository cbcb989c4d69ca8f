// A powered descent onto a body without air: it brakes to a gate above the ground, picks a level spot, and sets down.
#include "autopilot.h"

#define GATE_HEIGHT 600.0
#define GATE_SINK 25.0  // Metres a second, as are the next two.
#define GATE_SPEED 12.0 // Over the ground.
#define TOUCHING_SINK 1.0
#define SEARCH_STEP 16.0
#define STANCE 5.0 // The ground must be level over so many metres around the spot.

typedef struct Descending {
    TernDQuat turn; // Of the surface.
    TernDVec3 drift;
    double speed, gravity;
} Descending;

// From the body's centre to the ground, under a position of its surface space.
static double ground_radius(const SpaceBody *body, TernDVec3 position)
{
    return body->shape.radius + space_ground_height(&body->shape, tern_dvec3_normalize(position));
}

static double roughness(const SpaceBody *body, TernDVec3 spot, TernDVec3 east, TernDVec3 north)
{
    const double middle = ground_radius(body, spot);
    double most = 0;
    for (int i = 0; i < 9; i++) {
        const int x = i % 3 - 1, y = i / 3 - 1;
        const TernDVec3 at = tern_dvec3_add_scaled(tern_dvec3_add_scaled(spot, east, x * STANCE), north, y * STANCE);
        const double step = tern_dabs(ground_radius(body, at) - middle);
        most = TERN_MAX(most, step);
    }
    return most;
}

static TernDVec3 choose_site(const SpaceBody *body, TernDVec3 around)
{
    const TernDQuat upright = space_upright(around);
    const TernDVec3 east = tern_dquat_rotate(upright, tern_dvec3(1, 0, 0)),
                    north = tern_dquat_rotate(upright, tern_dvec3(0, 0, -1));
    TernDVec3 best = around;
    double least = 1e9;
    for (int y = -8; y <= 8; y++) {
        for (int x = -8; x <= 8; x++) {
            const TernDVec3 spot =
                tern_dvec3_add_scaled(tern_dvec3_add_scaled(around, east, x * SEARCH_STEP), north, y * SEARCH_STEP);
            const double cost = roughness(body, spot, east, north) + 0.001 * (x * x + y * y);
            best = cost < least ? spot : best;
            least = TERN_MIN(least, cost);
        }
    }
    return tern_dvec3_scale(tern_dvec3_normalize(best), ground_radius(body, best));
}

// Full thrust against the drift, tilted so that it reaches the gate just as the drift is gone.
static void brake(const SpaceCockpit *cockpit, const Descending *now)
{
    const double seconds = TERN_MAX(now->speed / (0.95 * cockpit->acceleration), 8);
    double gate = 0;
    for (int i = 0; i <= 4; i++) {
        const TernDVec3 ahead = tern_dvec3_add_scaled(cockpit->flight->state.position, now->drift, seconds / 2 * i / 4);
        const double ground = ground_radius(cockpit->body, tern_dquat_rotate(tern_dquat_inverse(now->turn), ahead));
        // The ground beneath counts less the longer it has still to fly.
        const double cleared = ground + GATE_HEIGHT - (4 - i) * seconds * GATE_SINK / 2;
        gate = TERN_MAX(gate, cleared);
    }
    const double rise =
        6 * (gate - cockpit->radius) / (seconds * seconds) - (4 * cockpit->climb - 2 * GATE_SINK) / seconds;
    const double lift = now->gravity - now->speed * now->speed / cockpit->radius + rise;
    const double sine = tern_dclamp(lift / cockpit->acceleration, -0.3, 0.85);
    const TernDVec3 direction = tern_dvec3_add_scaled(tern_dvec3_scale(cockpit->up, sine), now->drift,
                                                      -tern_dsqrt(1 - sine * sine) / now->speed);
    space_set_throttle(cockpit, space_steer(cockpit, direction) < 0.5 ? 1 : 0);
}

static void set_down(const SpaceCockpit *cockpit, const Descending *now, TernDVec3 site)
{
    const TernDVec3 to_site = tern_dvec3_sub(tern_dquat_rotate(now->turn, site), cockpit->flight->state.position);
    const TernDVec3 aside = tern_dvec3_add_scaled(to_site, cockpit->up, -tern_dvec3_dot(to_site, cockpit->up));
    const double distance = tern_dvec3_length(aside), legs = cockpit->craft->center.y - cockpit->craft->lower.y;
    const double height = cockpit->flight->height - legs;

    // It keeps inside a funnel over the site, and sinks no faster than half its spare thrust can stop.
    const double room = height - TERN_MIN(TERN_MAX(distance + 4 * now->speed - 4, 0), 60);
    const double stoppable = tern_dsqrt(tern_dclamp(cockpit->acceleration - now->gravity, 0.1, 2) * TERN_MAX(room, 0));
    const double sink = room < 0 ? TERN_MAX(room / 4, -3) : TOUCHING_SINK + TERN_MIN(stoppable, room / 4);
    const double lift = TERN_MAX(now->gravity + 0.8 * (-sink - cockpit->climb), 0.3 * now->gravity);

    const TernDVec3 wanted = tern_dvec3_scale(tern_dvec3_normalize(aside), TERN_MIN(0.06 * distance, 15));
    const TernDVec3 push = tern_dvec3_scale(tern_dvec3_sub(wanted, now->drift), 0.18);
    const double sideways = TERN_MIN(tern_dvec3_length(push), (height > 3 ? 0.45 : 0.05) * lift);
    space_steer(cockpit,
                tern_dvec3_add_scaled(tern_dvec3_scale(cockpit->up, lift), tern_dvec3_normalize(push), sideways));
    const double upright =
        tern_dvec3_dot(tern_dquat_rotate(cockpit->flight->attitude, tern_dvec3(0, 1, 0)), cockpit->up);
    space_set_throttle(cockpit, lift / (cockpit->acceleration * TERN_MAX(upright, 0.5)));
}

void space_descend(const SpaceCockpit *cockpit, SpaceDescent *descent)
{
    const SpaceState *state = &cockpit->flight->state;
    const TernDVec3 over_ground = tern_dvec3_sub(state->velocity, space_body_wind(cockpit->body, state->position));
    Descending now = {.turn = space_body_turn(cockpit->body, cockpit->universe->now),
                      .drift = tern_dvec3_add_scaled(over_ground, cockpit->up, -cockpit->climb),
                      .gravity = cockpit->body->mu / (cockpit->radius * cockpit->radius)};
    now.speed = tern_dvec3_length(now.drift);
    if (!descent->hovering && now.speed < GATE_SPEED) {
        const TernDVec3 ahead = tern_dvec3_add_scaled(state->position, now.drift, 12);
        *descent =
            (SpaceDescent){true, choose_site(cockpit->body, tern_dquat_rotate(tern_dquat_inverse(now.turn), ahead))};
    }
    if (descent->hovering) {
        set_down(cockpit, &now, descent->site);
    } else {
        brake(cockpit, &now);
    }
}
