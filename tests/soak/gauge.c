// Preloaded into a Tern program, this runs one tick in each frame, samples memory between frames, and judges it.
//
// The rule: the most that is used in the second half of the run may exceed the most that was used in the first, less
// its first fifth, by no more than an allowance. So a leak of b bytes a tick shows as b times half the ticks.
//
//   SOAK_SCENARIOS   "name:ticks,name:ticks": enters these in turn, round and round
//   SOAK_LEAK        loses so many bytes in each tick, to test the rule
#define _GNU_SOURCE
#include <tern/app.h>

#include <dlfcn.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SAMPLES = 1000,
    KIB = 1024,
    STATUS_GROWS = 3,
};

typedef struct Gauge {
    const char *name;
    size_t (*read)(void);
    size_t allowance;
    size_t most[2]; // In each half.
} Gauge;

static atomic_size_t engine_bytes;

static void *reallocate(void *user, void *memory, size_t size)
{
    (void)user;
    const size_t before = malloc_usable_size(memory);
    void *moved = realloc(memory, size);
    atomic_fetch_add_explicit(&engine_bytes, moved ? malloc_usable_size(moved) - before : 0, memory_order_relaxed);
    return moved;
}

static void release(void *user, void *memory)
{
    (void)user;
    atomic_fetch_sub_explicit(&engine_bytes, malloc_usable_size(memory), memory_order_relaxed);
    free(memory);
}

__attribute__((constructor)) static void count_allocations(void)
{
    tern_set_allocator(&(TernAllocator){reallocate, release, NULL});
}

static size_t engine_heap(void)
{
    return engine_bytes;
}

// With what the libraries and the drivers allocate.
static size_t whole_heap(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static size_t resident(void)
{
    char line[128], *pages = NULL;
    FILE *file = fopen("/proc/self/statm", "r");
    TERN_ASSERT(file && fgets(line, sizeof line, file) && (pages = strchr(line, ' ')), "cannot read /proc/self/statm");
    fclose(file);
    return strtoul(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

// Enters the scenario at `*next` in the list and moves on. Returns how many ticks it is to last.
static uint64_t enter_next(TernWorld *world, const char *list, const char **next)
{
    char name[64], *end = NULL;
    const size_t length = strcspn(*next, ":");
    TERN_ASSERT((*next)[length], "SOAK_SCENARIOS is a list of name:ticks, not \"%s\"", list);
    snprintf(name, sizeof name, "%.*s", (int)length, *next);
    tern_enter_scenario(world, name);
    const uint64_t ticks = strtoull(*next + length + 1, &end, 10);
    *next = *end == ',' ? end + 1 : list;
    return ticks;
}

static bool judge(const Gauge *gauges, size_t count, uint64_t ticks)
{
    bool level = true;
    printf("%llu ticks", (unsigned long long)ticks);
    for (const Gauge *gauge = gauges; gauge < gauges + count; gauge++) {
        const bool grows = gauge->most[1] > gauge->most[0] + gauge->allowance;
        printf("; %s %zu, then %zu KiB%s", gauge->name, gauge->most[0] / KIB, gauge->most[1] / KIB,
               grows ? ", which GROWS" : "");
        level &= !grows;
    }
    printf("\n");
    return level;
}

static void soak(TernApp *app, void *level)
{
    Gauge gauges[] = {{"engine heap", engine_heap, (size_t)64 * KIB, {0}},
                      {"whole heap", whole_heap, (size_t)256 * KIB, {0}},
                      {"resident", resident, (size_t)2048 * KIB, {0}}};
    TernWorld *world = tern_app_world(app);
    const TernOptions options = *tern_resource(world, TernOptions);
    const char *scenarios = getenv("SOAK_SCENARIOS"), *next = scenarios, *leak = getenv("SOAK_LEAK");
    const uint64_t stride = TERN_MAX(options.ticks / SAMPLES, 10);
    uint64_t ticks = 0, change = 0;
    // A menu that is left open stops the ticks for good.
    for (uint64_t frame = 0; tern_app_running(app) && frame / 2 < options.ticks; frame++) {
        if (scenarios && ticks >= change) {
            change += enter_next(world, scenarios, &next);
        }
        tern_app_frame(app, 1.0 / options.tick_rate);
        ticks += tern_resource(world, TernFrame)->ticks;
        if (leak) {
            (void)tern_alloc(strtoul(leak, NULL, 10));
        }
        // The last frame may draw a screenshot.
        const bool sampled = frame % stride == 0 && ticks > options.ticks / 10 && ticks < options.ticks;
        for (size_t i = 0; sampled && i < TERN_COUNT(gauges); i++) {
            size_t *most = &gauges[i].most[ticks > options.ticks / 2];
            const size_t now = gauges[i].read();
            *most = TERN_MAX(*most, now);
        }
    }
    *(bool *)level = judge(gauges, TERN_COUNT(gauges), ticks);
    if (ticks < options.ticks) {
        tern_fail(world, "the soak stopped after %llu ticks", (unsigned long long)ticks);
    }
}

// A mission or a game that is over would end the program.
void tern_quit(const TernWorld *world, int status)
{
    (void)world, (void)status;
}

int tern_app_run(TernApp *app)
{
    int (*run)(TernApp *) = NULL;
    const void *address = dlsym(RTLD_NEXT, "tern_app_run");
    memcpy(&run, &address, sizeof run);
    bool level = false;
    tern_app_set_runner(app, soak, &level);
    const int status = run(app);
    return status || level ? status : STATUS_GROWS;
}
