/// Going back in time. The engine keeps snapshots of the last while, and a frame system says when to return to one:
///
///     TERN_SYSTEM(watch_the_key, res(TernControls, controls), write_res(TernRewind, rewind))
///     {
///         rewind->speed = tern_frame_action(controls, 0, "rewind").down ? 2 : 0;
///     }
#ifndef TERN_SAVE_REWIND_H
#define TERN_SAVE_REWIND_H

#include <tern/app.h>

/// Time goes back when the frame has ended, to the latest snapshot that is at least that old, or else to the oldest.
/// What came after it is forgotten. A scenario's start, a load or any other restore begins the past anew, and there is
/// none while a replay plays.
#define TERN_DEFAULTS_TernRewind (.max_seconds = 20, .max_bytes = 256 << 20, .spacing = 2)
TERN_RESOURCE(TernRewind, presentation,
              // The game sets these, at any time. Past either limit the oldest snapshots go.
              (double, max_seconds), ///< Simulated ones. With 0 no snapshot is taken.
              (uint64_t, max_bytes), ///< The latest snapshot is kept whatever its size.
              (uint32_t, spacing),   ///< Ticks from one snapshot to the next.
              (float, speed),        ///< Above 0 ticks pause, and so many seconds are undone in each real one.
              (uint64_t, back_ticks), (double, back_seconds), ///< Goes back by their sum once, which clears them.
              // The engine sets these.
              (uint64_t, past_ticks), (double, past_seconds), ///< How far back it can go.
              (uint64_t, bytes));                             ///< The memory that this takes.

/// "rewind": a presentation feature that a game adds. Its argument is the TernRewind to begin with, or null. Its system
/// "rewind", in TERN_FRAME_INPUT, holds TernFrame.paused while time goes back, and then leaves it as it was.
TERN_API const TernFeature *tern_rewind_feature(void);

#endif
