#ifndef TERN_VIDEO_PLAYER_H
#define TERN_VIDEO_PLAYER_H

#include <tern/video.h>

// The presentation feature that answers each TernFilmRequest.
const TernFeature *tern_film_player_feature(void);

#endif
