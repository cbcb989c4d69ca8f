/// What touched what. Each step sends these in an order that is the same on any number of threads. Every beginning has
/// an end, also when an entity was despawned, so the entities of an end may be dead. Falling asleep ends nothing.
#ifndef TERN_PHYSICS_CONTACT_H
#define TERN_PHYSICS_CONTACT_H

#include <tern/ecs.h>

/// Two colliders began or ceased to touch. At least one belongs to a dynamic body.
TERN_EVENT(TernContactEvent,           //
           (TernEntity, bodies, 2),    ///< For a collider that has no body, its own entity.
           (TernEntity, colliders, 2), //
           (TernVec3, point),          ///< This and the next two are zero in an end.
           (TernVec3, normal),         ///< From the first toward the second.
           (float, speed),             ///< At which they met, along the normal.
           (bool, began));

/// A dynamic or kinematic body entered or left a sensor.
TERN_EVENT(TernSensorEvent, (TernEntity, sensor), (TernEntity, body), (bool, entered));

#endif
