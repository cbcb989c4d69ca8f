// The states of a wolf's animations, as levels number them. Our own hound has the same.
#ifndef TOMB_WOLF_H
#define TOMB_WOLF_H

enum {
    WOLF_STOP = 1,
    WOLF_WALK,
    WOLF_RUN,
    WOLF_STALK = 5,
    WOLF_LEAP,
    WOLF_HOWL,
    WOLF_SLEEP,
    WOLF_CROUCH,
    WOLF_DEAD = 11,
    WOLF_BITE,
};

#endif
