// The presentation entity that shows one figure of a ghost.
#ifndef TERN_SAVE_GHOST_FIGURE_H
#define TERN_SAVE_GHOST_FIGURE_H

#include <tern/save/ghost.h>

// Puts it `share` of the way between a figure's words in two poses. `from` is null if the pose lacks the figure, and
// `to` if it is not to glide.
void tern_ghost_figure_move(TernWorld *world, TernEntity entity, const TernGhostShowOptions *show, const uint32_t *from,
                            const uint32_t *to, float share);

#endif
