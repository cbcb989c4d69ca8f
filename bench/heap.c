// The same heap for every contender. A page fault costs more than creating the entities that fill the page, and glibc's
// own thresholds move with what was freed before, so left alone each contender's figure would depend on its neighbour.
#include "harness.h"

#include <limits.h>
#include <stdlib.h>

#if defined __GLIBC__ && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#include <malloc.h>

void heap_configure(bool cold)
{
    if (cold) {
        mallopt(M_MMAP_THRESHOLD, 128 * 1024); // The starting value; setting it stops it from moving.
    } else {
        mallopt(M_MMAP_MAX, 0);
        mallopt(M_TRIM_THRESHOLD, INT_MAX);
    }
}

void heap_settle(bool cold)
{
    if (cold) {
        malloc_trim(0);
    }
}

static size_t heap_in_use(void)
{
    const struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

#else

void heap_configure(bool cold)
{
    (void)cold;
    tern_log(TERN_LOG_WARNING, "only glibc's heap can be set, so rows that allocate may include page faults");
}

void heap_settle(bool cold)
{
    (void)cold;
}

static size_t heap_in_use(void)
{
    return 0;
}

#endif

bool bench_begin_heap(BenchRun *run)
{
    run->started = heap_in_use();
    return run->started != 0 || tern_set_error("measuring the heap takes the allocator of glibc 2.33 or later");
}

void bench_end_heap(BenchRun *run)
{
    run->figure = ((double)heap_in_use() - (double)run->started) / (double)run->count;
}
