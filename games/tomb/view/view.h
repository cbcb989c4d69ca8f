// How a level looks and sounds, and what the player presses.
#ifndef TOMB_VIEW_H
#define TOMB_VIEW_H

#include <tern/app.h>

/// "tomb_view": all of the game's presentation. It outlives scenarios, so that a level that is entered again is ready
/// at once, and it idles while none is being played.
extern const TernFeature tomb_view_feature;

/// What the player chooses beside the engine's settings, whose graphics page has occlusion, bloom and shadows.
TERN_RESOURCE(TombStyle, presentation,
              (bool, original),      ///< Square texels, none of the engine's passes, and darkness from 12 sectors on.
              (bool, outlines),      //
              (bool, comic_bubbles), ///< Handed on to TombEffectStyle.
              (bool, predict));      ///< See TernDrawn.predict.

#endif
