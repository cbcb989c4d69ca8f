// When and where the explorer's hands meet the props, so that both move as one.
#ifndef TOMB_EXPLORER_TIMING_H
#define TOMB_EXPLORER_TIMING_H

enum {
    // A block moves evenly over eight of her steps.
    TOMB_BLOCK_STEP_FRAMES = 18,
    TOMB_PUSH_FRAMES = 180,
    TOMB_PUSH_START = 18,
    TOMB_PULL_FRAMES = 209,
    TOMB_PULL_START = 36,

    // A lever swings from 50 degrees above level to 50 below, or back.
    TOMB_LEVER_FRAMES = 44,
    TOMB_LEVER_START = 14,
    TOMB_LEVER_END = 30,
    TOMB_LEVER_SWING = 50,
    TOMB_LEVER_LENGTH = 90,
    TOMB_WALL_LEVER_HEIGHT = 520,
    TOMB_WATER_LEVER_HEIGHT = 130,

    TOMB_LOCK_HEIGHT = 500, // Of keyholes and puzzle holes.
};

#endif
