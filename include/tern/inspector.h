/// The inspector: the library tern::inspector, which F12 opens in any game. See docs/inspector.md. Most games need
/// nothing from this header, since the engine loads the library if it lies beside its own, or finds it linked in. The
/// types need no library, so a game that uses them can still be packed without it.
#ifndef TERN_INSPECTOR_H
#define TERN_INSPECTOR_H

#include <tern/app/feature.h>
#include <tern/scene/transform.h>

/// "inspector": a presentation feature, which is open when it is added. It takes no argument.
TERN_API const TernFeature *tern_inspector_feature(void);

/// Exists once the inspector has been opened. `camera` is the free one, from TERN_FRAME_UPDATE on, or null while the
/// game's own shows. A game that chooses what to draw for its camera does so for that one's TernTransform instead.
TERN_RESOURCE(TernInspection, presentation, (TernEntity, camera));

/// How a component of the game's own holds an entity's place in the world. `value` is of that type.
typedef struct TernInspectorPlacing {
    const char *type; ///< Its name.
    TernTransform (*get)(const TernWorld *world, const void *value);
    /// Changes `value`, which is a copy. What a gizmo leaves alone has the bits that `get` gave.
    void (*set)(const TernWorld *world, void *value, const TernTransform *transform);
} TernInspectorPlacing;

/// Gives a gizmo to an entity that has no TernTransform, or one that the game overwrites.
TERN_COMPONENT(TernInspectable, presentation, //
               (TernEntity, figure), ///< Another entity that shows it, or null. A click on that selects this one.
               (char, name, 32),     ///< For the tree, unless it is empty.
               opaque(const TernInspectorPlacing *, placing)); ///< Required. It must outlive the component.

#endif
