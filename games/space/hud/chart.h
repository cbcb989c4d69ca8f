// The map's camera, in doubles, and orbits as lines on the screen.
#ifndef SPACE_CHART_H
#define SPACE_CHART_H

#include "../universe/universe.h"

/// Places are on the axes that never turn, from the point that it looks at. The screen is in the HUD's units.
typedef struct SpaceChart {
    TernDVec3 eye, right, up, back;
    TernVec2 size, middle;
    double focal; ///< How many units a small angle of one radian takes.
    uint32_t body_count;
    TernDVec3 places[SPACE_MAX_BODIES]; ///< The bodies, which hide what is behind them.
    double radii[SPACE_MAX_BODIES];
} SpaceChart;

/// Puts the eye at a distance, turned about Z from +X and raised toward Z. It needs `size`.
void space_chart_aim(SpaceChart *chart, double distance, double turn, double tilt);
/// A direction in the view: X right, Y up and Z toward the viewer.
TernDVec3 space_chart_turn(const SpaceChart *chart, TernDVec3 direction);
/// False if the place is behind the eye.
bool space_chart_project(const SpaceChart *chart, TernDVec3 place, TernVec2 *at);
bool space_chart_hides(const SpaceChart *chart, TernDVec3 place);
/// Whether it is on the screen and not hidden, and where.
bool space_chart_shows(const SpaceChart *chart, TernDVec3 place, TernVec2 *at);
/// The units that a length takes at a place.
float space_chart_span(const SpaceChart *chart, TernDVec3 place, double metres);

typedef struct SpaceStroke {
    TernVec2 from, to;
    double begins, ends; ///< In seconds along the path.
} SpaceStroke;

typedef struct SpaceTrace {
    SpaceState state; ///< At its beginning, about `centre`.
    double mu, seconds;
    TernDVec3 centre;
    void (*take)(void *user, const SpaceStroke *stroke);
    void *user;
} SpaceTrace;

/// Gives the part of a conic that shows, in order, as strokes that keep within a quarter of a unit of it.
void space_chart_trace(const SpaceChart *chart, const SpaceTrace *trace);

#endif
