/// Where a frame shows entities: between the last two ticks. Presentation entities, and those that were spawned,
/// teleported or given another parent in the last tick, show where they are.
#ifndef TERN_SCENE_DRAWN_H
#define TERN_SCENE_DRAWN_H

#include <tern/scene/camera.h>

/// The system "interpolate" brings it up to date in TERN_FRAME_PREPARE.
#define TERN_DEFAULTS_TernDrawn (.field_of_view = 1, .progress = 1)
TERN_RESOURCE(TernDrawn, presentation,             //
              opaque(struct TernPlacer *, placer), ///< Private.
              (float, field_of_view),              ///< Write: multiplies that of the cameras that draw to the screen.
              /// Write: shows the way on from the last tick to a predicted next one. That saves a tick of lag, but what
              /// stops or turns overshoots for a moment.
              (bool, predict),
              /// Where this frame lies: 0 at the tick before the last, 1 at the last, 2 at the predicted one.
              /// "follow_ticks" sets it, for what a game draws between ticks by itself.
              (float, progress), //
              (bool, no_shake),  ///< Write: TernShake does nothing.
              (bool, idle));     ///< Nothing is being drawn, so it is not kept up to date.

/// Shakes the view of the cameras that draw to the screen, less and less, unless a stronger shake is under way. The
/// cameras themselves do not move. A tick may send it.
TERN_EVENT(TernShake, presentation, //
           (float, angle),          ///< The most that the view turns about each of two axes, in radians.
           (float, seconds));

// These are for entities that have a TernTransform. Any thread may call them while the system that asked runs.

/// The world transform. The identity for an entity that no frame has seen yet.
TERN_API TernAffine tern_drawn_transform(const TernDrawn *drawn, TernEntity entity);
/// The same for many, as pointers that last until the next frame: null for those that are hidden or not yet seen.
/// Returns how many are not null.
TERN_API size_t tern_drawn_transforms(const TernDrawn *drawn, const TernEntity *entities, size_t count,
                                      const TernAffine **transforms);
/// Where this frame will show an entity that has no parent and whose transform is `now`. Unlike the others, it holds
/// from "follow_ticks" on, which is the engine's first system in TERN_FRAME_UPDATE, so a camera can follow by it.
TERN_API TernTransform tern_drawn_root(const TernDrawn *drawn, TernEntity entity, const TernTransform *now);
/// tern_camera_view of the entity's camera, with `look_at` between the last two ticks too, and with the field of
/// view and the shake above.
TERN_API TernCameraView tern_drawn_view(const TernDrawn *drawn, TernEntity entity, const TernCamera *camera,
                                        float aspect);

#endif
