// One tick of a ghost: a row of 32-bit words, and its stored form. docs/format-ghosts.md describes both.
#ifndef TERN_SAVE_GHOST_POSE_H
#define TERN_SAVE_GHOST_POSE_H

#include <tern/scene/transform.h>

enum {
    MAX_FIGURES = 256,
    MAX_POSE_WORDS = 1 << 16,
    TRANSFORM_WORDS = 10,
};

// The row starts with these, and the figures follow.
enum {
    POSE_CUTS,
    POSE_FIGURES
};

// A figure starts with these. Its place, its nodes and its morph weights follow.
enum {
    FIGURE_FLAGS,
    FIGURE_MODEL_LOW,
    FIGURE_MODEL_HIGH,
    FIGURE_NODES,
    FIGURE_WEIGHTS,
    FIGURE_TINT,
    FIGURE_PLACE,
    FIGURE_FIRST_NODE = FIGURE_PLACE + TRANSFORM_WORDS
};

enum {
    FIGURE_SHOWN = 1,
    FIGURE_UNLIT = 2
};

typedef TERN_ARRAY(uint32_t) GhostPose;
typedef TERN_ARRAY(uint8_t) GhostBytes;

typedef struct GhostReader {
    const uint8_t *at, *end;
} GhostReader;

TERN_INLINE size_t figure_words(const uint32_t *figure)
{
    return FIGURE_FIRST_NODE + (size_t)figure[FIGURE_NODES] * TRANSFORM_WORDS + figure[FIGURE_WEIGHTS];
}

// A figure's own position is `exact`. Its nodes' positions, and all scales, keep 17 significant bits.
void tern_ghost_transform_put(uint32_t *words, TernTransform transform, bool exact);
// Finite, with a unit rotation, whatever the words.
TernTransform tern_ghost_transform_get(const uint32_t *words, bool exact);
// For rotations and weights.
uint32_t tern_ghost_fixed_put(float value);
float tern_ghost_fixed_get(uint32_t word);

// Errors give only the cause.
void tern_ghost_number_write(GhostBytes *out, uint64_t number);
bool tern_ghost_number_read(GhostReader *reader, uint64_t *number);
// Stores `pose` as its difference from `before`, which may be empty.
void tern_ghost_pose_write(GhostBytes *out, const GhostPose *pose, const GhostPose *before);
// Turns the pose before into the next, whose figures it checks to fill it exactly. After a failure it is of no use.
bool tern_ghost_pose_read(GhostReader *reader, GhostPose *pose);
void tern_ghost_pose_copy(GhostPose *to, const GhostPose *from);

#endif
