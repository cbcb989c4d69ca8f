#include "work.h"

Position *make_positions(size_t count)
{
    Position *positions = tern_alloc(count * sizeof *positions);
    for (size_t i = 0; i < count; i++) {
        positions[i] = position_at(i);
    }
    return positions;
}

Velocity *make_velocities(size_t count)
{
    Velocity *velocities = tern_alloc(count * sizeof *velocities);
    for (size_t i = 0; i < count; i++) {
        velocities[i] = velocity_at(i);
    }
    return velocities;
}

void shuffle(void *items, size_t count, size_t size)
{
    uint64_t held;
    TERN_ASSERT(size <= sizeof held, "shuffle takes items of up to %zu bytes", sizeof held);
    TernRandom random = {.key = count};
    for (size_t left = count; left > 1; left--) {
        char *last = (char *)items + (left - 1) * size;
        char *other = (char *)items + tern_random_below(&random, (uint32_t)left) * size;
        memcpy(&held, last, size);
        memmove(last, other, size);
        memcpy(other, &held, size);
    }
}
