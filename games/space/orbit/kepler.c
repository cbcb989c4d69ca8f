#include "kepler.h"

#include <math.h>

#define TURN (2 * TERN_DPI)

// Stumpff's functions, which make one equation of Kepler's three.
typedef struct Stumpff {
    double c, s;
} Stumpff;

static Stumpff stumpff(double z)
{
    if (tern_dabs(z) < 1) {
        Stumpff sum = {1, 1};
        for (int n = 19; n >= 3; n -= 2) {
            sum.c = 1 - z / (n * (n + 1)) * sum.c;
            sum.s = 1 - z / ((n + 1) * (n + 2)) * sum.s;
        }
        return (Stumpff){sum.c / 2, sum.s / 6};
    }
    const double q = tern_dsqrt(tern_dabs(z));
    if (z > 0) {
        const double half = tern_dsin(q / 2);
        return (Stumpff){2 * half * half / z, (q - tern_dsin(q)) / (q * z)};
    }
    const double grown = tern_dexp(q);
    return (Stumpff){((grown + 1 / grown) / 2 - 1) / -z, ((grown - 1 / grown) / 2 - q) / (q * -z)};
}

typedef struct Equation {
    double radius, alpha, sigma;
    double wanted; // The time, times the root of mu.
    int steps;
} Equation;

typedef struct Trial {
    Stumpff at;
    double late;   // By how much the time at x passes the one that is wanted.
    double radius; // Which is also the slope of that.
} Trial;

static Trial try_at(Equation *e, double x)
{
    const double z = e->alpha * x * x, lean = 1 - e->alpha * e->radius;
    const Stumpff at = stumpff(z);
    e->steps++;
    return (Trial){at, e->sigma * x * x * at.c + lean * x * x * x * at.s + e->radius * x - e->wanted,
                   e->sigma * x * (1 - z * at.s) + lean * x * x * at.c + e->radius};
}

// The time only rises with x. The bracket grows from a small x, since on a hyperbola a large one overflows.
static double solve(Equation *e)
{
    const double first = e->wanted / e->radius, scale = tern_dsqrt(tern_dabs(e->alpha));
    double low = 0, x = first * scale > 1 ? 1 / scale : first;
    Trial trial = try_at(e, x);
    while (trial.late < 0 && e->steps < SPACE_KEPLER_MAX_STEPS / 4) {
        low = x;
        x *= 2;
        trial = try_at(e, x);
    }
    double high = x, stride = 2 * x;
    while (trial.late != 0 && e->steps < SPACE_KEPLER_MAX_STEPS - 1) {
        *(trial.late < 0 ? &low : &high) = x;
        double next = x - trial.late / trial.radius;
        if (tern_dabs(next - x) <= 1e-13 * x) {
            return next;
        }
        if (!(next > low && next < high) || 2 * tern_dabs(next - x) > stride) {
            next = (low + high) / 2;
        }
        stride = tern_dabs(next - x);
        if (stride <= 1e-16 * x) {
            break;
        }
        x = next;
        trial = try_at(e, x);
    }
    return x;
}

static double alpha_of(SpaceState state, double mu)
{
    return 2 / tern_dvec3_length(state.position) - tern_dvec3_dot(state.velocity, state.velocity) / mu;
}

SpaceState space_kepler(SpaceState state, double mu, double seconds, int *steps)
{
    const double root = tern_dsqrt(mu), alpha = alpha_of(state, mu);
    if (alpha > 0) {
        seconds = remainder(seconds, space_period(mu, 1 / alpha));
    }
    // Going back is going forward with the velocity reversed.
    const double way = seconds < 0 ? -1 : 1;
    const TernDVec3 position = state.position, velocity = tern_dvec3_scale(state.velocity, way);
    Equation e = {tern_dvec3_length(position), alpha, tern_dvec3_dot(position, velocity) / root, root * way * seconds,
                  0};
    if (e.wanted > 0 && e.radius > 0) {
        const double x = solve(&e);
        const Trial end = try_at(&e, x);
        const double f = 1 - x * x * end.at.c / e.radius, g = (e.wanted - x * x * x * end.at.s) / root;
        state.position = tern_dvec3_add_scaled(tern_dvec3_scale(position, f), velocity, g);
        const double radius = tern_dvec3_length(state.position);
        const double f_rate = root * x * (alpha * x * x * end.at.s - 1) / (radius * e.radius);
        const double g_rate = 1 - x * x * end.at.c / radius;
        state.velocity = tern_dvec3_add_scaled(tern_dvec3_scale(position, way * f_rate), velocity, way * g_rate);
    }
    if (steps) {
        *steps = e.steps;
    }
    return state;
}

static double angle_about(TernDVec3 pole, TernDVec3 from, TernDVec3 to)
{
    const double angle = tern_datan2(tern_dvec3_dot(pole, tern_dvec3_cross(from, to)), tern_dvec3_dot(from, to));
    return angle < -1e-15 ? angle + TURN : tern_dabs(angle);
}

SpaceElements space_elements(SpaceState state, double mu)
{
    const TernDVec3 north = {0, 0, 1}, east = {1, 0, 0}, out = tern_dvec3_normalize(state.position);
    const TernDVec3 h = tern_dvec3_cross(state.position, state.velocity);
    const TernDVec3 toward = tern_dvec3_sub(tern_dvec3_scale(tern_dvec3_cross(state.velocity, h), 1 / mu), out);
    const double alpha = alpha_of(state, mu), e = tern_dvec3_length(toward), p = tern_dvec3_dot(h, h) / mu;

    const TernDVec3 pole = p > 0 ? tern_dvec3_normalize(h) : north, crossing = tern_dvec3_cross(north, pole);
    const TernDVec3 node = tern_dvec3_length(crossing) > 1e-12 ? crossing : east, lowest = e > 1e-12 ? toward : node;
    return (SpaceElements){.semi_major_axis = 1 / alpha,
                           .eccentricity = e,
                           .inclination = tern_datan2(tern_dvec3_length(crossing), pole.z),
                           .node = angle_about(north, east, node),
                           .argument = angle_about(pole, node, lowest),
                           .anomaly = angle_about(pole, lowest, out),
                           .semi_latus = p,
                           .periapsis = p / (1 + e),
                           .apoapsis = alpha > 0 ? (1 + e) / alpha : INFINITY,
                           .period = alpha > 0 ? space_period(mu, 1 / alpha) : INFINITY};
}

SpaceState space_state_of(const SpaceElements *elements, double mu)
{
    const TernDVec3 north = {0, 0, 1}, east = {1, 0, 0};
    const TernDQuat plane = tern_dquat_mul(tern_dquat_from_axis_angle(north, elements->node),
                                           tern_dquat_mul(tern_dquat_from_axis_angle(east, elements->inclination),
                                                          tern_dquat_from_axis_angle(north, elements->argument)));
    const double e = elements->eccentricity, c = tern_dcos(elements->anomaly), s = tern_dsin(elements->anomaly);
    const double radius = elements->semi_latus / (1 + e * c), speed = tern_dsqrt(mu / elements->semi_latus);
    return (SpaceState){tern_dquat_rotate(plane, tern_dvec3(radius * c, radius * s, 0)),
                        tern_dquat_rotate(plane, tern_dvec3(-speed * s, speed * (e + c), 0))};
}

static double inverse_sinh(double y)
{
    const double size = tern_dabs(y);
    return size < 1e-2 ? y * (1 - y * y * (1.0 / 6 - y * y * 3 / 40))
                       : copysign(tern_dln(size + tern_dsqrt(y * y + 1)), y);
}

double space_since_periapsis(SpaceState state, double mu)
{
    const SpaceElements elements = space_elements(state, mu);
    const double alpha = alpha_of(state, mu), scale = tern_dsqrt(tern_dabs(alpha)), root = tern_dsqrt(mu);
    double x = tern_dvec3_dot(state.position, state.velocity) / root;
    if (alpha > 0) {
        x = tern_datan2(x * scale, 1 - alpha * tern_dvec3_length(state.position)) / scale;
    } else if (alpha < 0) {
        x = inverse_sinh(x * scale / elements.eccentricity) / scale;
    }
    return (elements.eccentricity * x * x * x * stumpff(alpha * x * x).s + elements.periapsis * x) / root;
}

double space_energy(SpaceState state, double mu)
{
    return -mu * alpha_of(state, mu) / 2;
}

double space_circular_speed(double mu, double radius)
{
    return tern_dsqrt(mu / radius);
}

double space_period(double mu, double semi_major_axis)
{
    return TURN * semi_major_axis * tern_dsqrt(semi_major_axis / mu);
}

double space_influence(double distance, double mu, double larger_mu)
{
    return distance * tern_dexp(0.4 * tern_dln(mu / larger_mu));
}

SpaceTransfer space_transfer(double mu, double from_radius, double to_radius)
{
    const double a = (from_radius + to_radius) / 2, seconds = space_period(mu, a) / 2;
    return (SpaceTransfer){.burns = {tern_dsqrt(mu * (2 / from_radius - 1 / a)) - space_circular_speed(mu, from_radius),
                                     space_circular_speed(mu, to_radius) - tern_dsqrt(mu * (2 / to_radius - 1 / a))},
                           .seconds = seconds,
                           .lead = TERN_DPI - TURN * seconds / space_period(mu, to_radius)};
}
