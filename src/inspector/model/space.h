// Where things are in the picture: the camera that shows, what a ray hits, and how large an entity is.
#ifndef TERN_INSPECTOR_SPACE_H
#define TERN_INSPECTOR_SPACE_H

#include <tern/inspector.h>
#include <tern/scene/camera.h>

typedef struct Sight {
    TernEntity entity; // Null for the renderer's own view of a world without a camera.
    TernCamera camera;
    TernCameraView view;
    TernVec2 corner, size; // Of its picture on the screen.
} Sight;

typedef struct Hit {
    TernEntity entity; // Null for a miss.
    float distance;
} Hit;

// The topmost camera that draws the world to a screen of this size, other than `except`.
Sight tern_space_sight(TernWorld *world, TernVec2 screen, TernEntity except);
TernRay tern_sight_ray(const Sight *sight, TernVec2 point);
bool tern_sight_project(const Sight *sight, TernVec3 position, TernVec2 *point);
// The metres that one unit of the screen covers at a place.
float tern_sight_metres(const Sight *sight, TernVec3 position);

// Null unless the entity has a stand-in. `type` gets that of the component which holds its place.
const TernInspectorPlacing *tern_space_placing(const TernWorld *world, TernEntity entity, const TernType **type);
// What a gizmo changes: its transform, or its stand-in's. False if it has neither.
bool tern_space_transform(const TernWorld *world, TernEntity entity, TernTransform *transform);
// The space which that counts from.
TernAffine tern_space_above(const TernWorld *world, TernEntity entity);
// The entity whose figure this is a part of, or else itself.
TernEntity tern_space_owner(TernWorld *world, TernEntity entity);
// Where frames show it.
TernAffine tern_space_matrix(const TernWorld *world, TernEntity entity);
// The nearest triangle of a visible model on these layers. Models are taken at rest.
Hit tern_space_pick(TernWorld *world, TernRay ray, uint32_t layers);
// Of its model, in its own space. Empty without one.
TernBounds tern_space_own_bounds(const TernWorld *world, TernEntity entity);
// Of all models at and below it, or of its figure, in the world.
TernBounds tern_space_bounds(const TernWorld *world, TernEntity entity);

#endif
