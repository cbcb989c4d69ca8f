#include "core/pool.h"

#include <time.h>

uint64_t tern_clock_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

void tern_sleep_ns(uint64_t nanoseconds)
{
    nanosleep(&(struct timespec){(time_t)(nanoseconds / 1000000000u), (long)(nanoseconds % 1000000000u)}, NULL);
}
