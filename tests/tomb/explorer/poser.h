// Poses a level's models from its raw words, as the format describes it, with none of the game's code.
#ifndef TOMB_TESTS_POSER_H
#define TOMB_TESTS_POSER_H

#include "tomb/explorer/explorer.h"

typedef struct Posed {
    int count;
    TernAffine joints[TOMB_MOST_JOINTS];
    const TombMesh *meshes[TOMB_MOST_JOINTS];
    TernBounds stored; ///< The keyframes' own.
} Posed;

const TombModel *model_of(const TombLevelData *level, int type);
/// Animations are counted from the model's first, and frames from the animation's.
const TombAnimation *animation_of(const TombLevelData *level, int type, int number);
int frames_of(const TombAnimation *animation);
Posed pose(const TombLevelData *level, int type, int number, int frame);
TernVec3 posed_vertex(const Posed *posed, int joint, uint32_t vertex);
/// Of the joints from `first` to `last`.
TernBounds posed_bounds(const Posed *posed, int first, int last);

#endif
