// Films, music and the other presentation of a game's sequence.
#ifndef TOMB_SHOW_H
#define TOMB_SHOW_H

#include <tern/app.h>

/// Films play only in an app that has tern_video_feature too. Otherwise they count as missing.
extern const TernFeature tomb_show_feature;

/// The label, in TERN_FRAME_UPDATE, of what sends a TombSound for a track that is a sound effect.
#define TOMB_PLAY_MUSIC "tomb_play_music"

/// How this frame stands to the last.
TERN_RESOURCE(TombShow, presentation, //
              (bool, turned),         ///< The sequence has entered another phase, or `jumped` is set.
              (bool, jumped),         ///< A save, a replay or a snapshot has brought another time.
              (uint32_t, turn), (uint64_t, tick), (uint64_t, game), (bool, told)); ///< That films or music are missing.

#endif
