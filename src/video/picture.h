// From a decoded frame to sRGB pixels.
#ifndef TERN_VIDEO_PICTURE_H
#define TERN_VIDEO_PICTURE_H

#include "reel.h"
#include "track.h"

#include <libswscale/swscale.h>

// Converts the track's latest frame, reusing `*converter` and the picture's memory. It leaves the time alone.
TrackResult tern_picture_convert(Picture *picture, struct SwsContext **converter, const Track *track,
                                 TernFilmFilter filter);

#endif
