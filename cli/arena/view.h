// What the view's files share.
#ifndef TERN_CLI_ARENA_VIEW_H
#define TERN_CLI_ARENA_VIEW_H

#include "arena.h"

#include <tern/scene.h>

extern const TernFeature arena_stadium_feature;

// A rollback makes frames see every component as added, so what has been given its looks is marked instead.
TERN_STRUCT(ArenaDressed, presentation);

static inline TernColor8 arena_color(uint32_t player)
{
    return player % 2 ? TERN_RGB(0x38b4ff) : TERN_RGB(0xff8a24);
}

static inline const char *arena_team(uint32_t player)
{
    return player % 2 ? "Blue" : "Orange";
}

#endif
