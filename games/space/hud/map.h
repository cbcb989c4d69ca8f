// The map's state, and its parts.
#ifndef SPACE_MAP_H
#define SPACE_MAP_H

#include "chart.h"
#include "plans.h"
#include "screen.h"
#include "spheres.h"

/// Steps while something is held, as a key repeats.
TERN_STRUCT(SpaceRepeat, (int, way), (float, held), (float, next));

TERN_RESOURCE(SpaceMap, presentation, (TernEntity, camera), (bool, open), (bool, placed),
              (bool, on_planets),                    ///< It opens on the Sun and its planets.
              (uint32_t, body), (TernEntity, craft), ///< The focus: the craft if it is there, or else the body.
              (uint32_t, home),                      ///< The body that the craft which is flown last circled.
              (float, turn), (float, tilt),          //
              (double, distance), (double, wanted),  ///< Of the eye, which eases to the second.
              (TernDVec3, slide),                    ///< What is left of the way from the last focus.
              (bool, dragging), (float, dragged), (bool, moving_node),
              // The planner.
              (bool, planning), (int, row), (int, row_count), (int, step), (SpaceRepeat, moving),
              (SpaceRepeat, changing), (SpaceManeuver, draft),
              (uint64_t, draft_until)); ///< What was ordered stands until that tick has run.

/// One frame of the open map.
typedef struct SpaceMapFrame {
    SpaceKit kit;
    TernWorld *world; ///< For reading, notices and sending SpaceOrder.
    SpaceMap *map;
    const SpaceReadings *now;
    const SpaceUniverse *universe;
    const SpaceManeuver *maneuver; ///< With the changes that no tick has taken yet. May be null.
    SpaceRoute route, planned;     ///< Either may be empty.
    SpaceChart chart;
} SpaceMapFrame;

/// What the pointer is on.
typedef struct SpaceMapPick {
    enum {
        SPACE_PICK_NOTHING,
        SPACE_PICK_PATH,
        SPACE_PICK_BODY,
        SPACE_PICK_CRAFT,
        SPACE_PICK_NODE,
    } kind;
    uint32_t body;
    TernEntity craft;
    int64_t moment; ///< Of the nearest point of the path, however far, or -1.
} SpaceMapPick;

TERN_QUERY(SpaceFleet, entity(id), read(SpaceCraft, craft), read(SpaceFlight, flight));

SpaceMapPick space_paint_map(const SpaceMapFrame *frame, TernQuery *fleet, SpaceSpheres *spheres);
TernColor8 space_patch_color(size_t index, bool planned);

/// Shows the planner's panel and takes its input.
void space_run_planner(SpaceMapFrame *frame, TernQuery *fleet);
/// Orders a manoeuvre, and shows it at once.
void space_map_plan(SpaceMapFrame *frame, int64_t moment, TernDVec3 plan);

/// Goes `way` through the bodies and then the craft that have a helm.
void space_map_next_focus(const SpaceMapFrame *frame, TernQuery *fleet, int way);
/// Looks at the flown craft's body, with all of its path about it in view.
void space_map_fit(const SpaceMapFrame *frame);

#endif
