#include "chart.h"

#include <math.h>

#define LONGEST_STROKE 28.0f // So that few bodies fit between two points.
#define TOLERANCE 0.25f

enum {
    FIRST_PIECES = 8,
    DEEPEST = 36,
    MOST_POINTS = 4096, ///< Of one trace, whatever numbers it is given.
};

void space_chart_aim(SpaceChart *chart, double distance, double turn, double tilt)
{
    chart->back = tern_dvec3(tern_dcos(tilt) * tern_dcos(turn), tern_dcos(tilt) * tern_dsin(turn), tern_dsin(tilt));
    chart->right = tern_dvec3(-tern_dsin(turn), tern_dcos(turn), 0);
    chart->up = tern_dvec3_cross(chart->back, chart->right);
    chart->eye = tern_dvec3_scale(chart->back, distance);
    chart->middle = tern_vec2(chart->size.x / 2, chart->size.y * 0.45f);
    chart->focal = 1.4 * chart->size.y;
}

TernDVec3 space_chart_turn(const SpaceChart *chart, TernDVec3 direction)
{
    return tern_dvec3(tern_dvec3_dot(direction, chart->right), tern_dvec3_dot(direction, chart->up),
                      tern_dvec3_dot(direction, chart->back));
}

bool space_chart_project(const SpaceChart *chart, TernDVec3 place, TernVec2 *at)
{
    const TernDVec3 seen = space_chart_turn(chart, tern_dvec3_sub(place, chart->eye));
    const bool ahead = -seen.z > 1e-3 * tern_dvec3_length(seen);
    const double scale = ahead ? chart->focal / -seen.z : 0;
    *at = tern_vec2(chart->middle.x + (float)(seen.x * scale), chart->middle.y - (float)(seen.y * scale));
    return ahead;
}

bool space_chart_hides(const SpaceChart *chart, TernDVec3 place)
{
    const TernDVec3 sight = tern_dvec3_sub(chart->eye, place);
    const double length = tern_dvec3_dot(sight, sight);
    for (uint32_t i = 0; i < chart->body_count; i++) {
        const TernDVec3 centre = tern_dvec3_sub(chart->places[i], place);
        const double along = tern_dclamp(tern_dvec3_dot(centre, sight) / length, 0, 1);
        const TernDVec3 miss = tern_dvec3_add_scaled(centre, sight, -along);
        // What lies in a valley on the near side still shows.
        if (along > 0 && tern_dvec3_dot(miss, miss) < chart->radii[i] * chart->radii[i]) {
            return true;
        }
    }
    return false;
}

bool space_chart_shows(const SpaceChart *chart, TernDVec3 place, TernVec2 *at)
{
    return space_chart_project(chart, place, at) && at->x > 0 && at->y > 0 && at->x < chart->size.x &&
           at->y < chart->size.y && !space_chart_hides(chart, place);
}

float space_chart_span(const SpaceChart *chart, TernDVec3 place, double metres)
{
    return (float)tern_dclamp(metres * chart->focal / tern_dvec3_distance(place, chart->eye), 0, 1e9);
}

typedef struct Point {
    double seconds;
    TernDVec3 place, heading;
    TernVec2 at;
    bool ahead, hidden;
} Point;

typedef struct Tracer {
    const SpaceChart *chart;
    const SpaceTrace *trace;
    int points;
} Tracer;

static Point point_at(Tracer *tracer, double seconds)
{
    const SpaceTrace *trace = tracer->trace;
    const SpaceState state = space_kepler(trace->state, trace->mu, seconds, NULL);
    Point point = {.seconds = seconds,
                   .place = tern_dvec3_add(trace->centre, state.position),
                   .heading = tern_dvec3_normalize(state.velocity)};
    point.ahead = space_chart_project(tracer->chart, point.place, &point.at);
    point.hidden = !point.ahead || space_chart_hides(tracer->chart, point.place);
    tracer->points++;
    return point;
}

static bool is_out_of_view(const SpaceChart *chart, TernDVec3 place, double radius)
{
    const TernDVec3 seen = space_chart_turn(chart, tern_dvec3_sub(place, chart->eye));
    const double x = chart->size.x / 2 / chart->focal, y = chart->size.y * 0.55 / chart->focal;
    return tern_dabs(seen.x) + seen.z * x > radius * tern_dsqrt(1 + x * x) ||
           tern_dabs(seen.y) + seen.z * y > radius * tern_dsqrt(1 + y * y);
}

static void trace_between(Tracer *tracer, const Point *a, const Point *b, int depth)
{
    const SpaceChart *chart = tracer->chart;
    const double chord = tern_dvec3_distance(a->place, b->place), cosine = tern_dvec3_dot(a->heading, b->heading);
    const bool gentle = cosine > 0.9, ahead = a->ahead && b->ahead;
    if (gentle && is_out_of_view(chart, tern_dvec3_lerp(a->place, b->place, 0.5), 0.6 * chord)) {
        return;
    }
    // An arc that turns by a small angle leaves its chord by at most a quarter of the angle times the chord.
    const float span = space_chart_span(chart, a->place, chord), length = tern_vec2_distance(a->at, b->at);
    const float bulge = span * (float)tern_dsqrt(fmax(2 - 2 * cosine, 0)) / 4;
    const float longest = a->hidden == b->hidden ? LONGEST_STROKE : 1;
    const bool fine = ahead && (gentle || depth > 6) && bulge < TOLERANCE && length < longest;
    if (!fine && depth < DEEPEST && tracer->points < MOST_POINTS) {
        const Point middle = point_at(tracer, (a->seconds + b->seconds) / 2);
        trace_between(tracer, a, &middle, depth + 1);
        trace_between(tracer, &middle, b, depth + 1);
    } else if (!a->hidden && !b->hidden) {
        tracer->trace->take(tracer->trace->user, &(SpaceStroke){a->at, b->at, a->seconds, b->seconds});
    }
}

void space_chart_trace(const SpaceChart *chart, const SpaceTrace *trace)
{
    if (!isfinite(trace->seconds + tern_dvec3_length(trace->state.position) +
                  tern_dvec3_length(trace->state.velocity))) {
        return;
    }
    Tracer tracer = {chart, trace, 0};
    Point last = point_at(&tracer, 0);
    for (int i = 1; i <= FIRST_PIECES; i++) {
        const Point next = point_at(&tracer, trace->seconds * i / FIRST_PIECES);
        trace_between(&tracer, &last, &next, 0);
        last = next;
    }
}
