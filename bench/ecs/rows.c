// The rows of the group `ecs` and their targets.
#include "work.h"

#ifdef BENCH_HAS_ENTT
#define ENTT(contender) entt_##contender
#else
#define ENTT(contender) no_entt
static bool no_entt(BenchRun *run)
{
    (void)run;
    return tern_set_error("it was not found when the benchmark was built; `./run bench` fetches it");
}
#endif

enum {
    ENTITIES = 1000000
};

#define AGAINST_ENTT(row, peer_row, idiom, ratio)                                                              \
    .name = #row, .tern = ours_##row, .peer = ENTT(peer_row), .peer_name = "EnTT" idiom, .floor = floor_##row, \
    .target = (ratio), .against = BENCH_PEER
#define AGAINST_FLOOR(row, floor_row, ratio) \
    .name = #row, .tern = ours_##row, .floor = floor_##floor_row, .target = (ratio), .against = BENCH_FLOOR

static const BenchRow ROWS[] = {
    {AGAINST_ENTT(iterate, iterate, " group", 0.4), .count = ENTITIES},
    {AGAINST_ENTT(iterate_fragmented, iterate_fragmented, " view", 0.3), .count = ENTITIES},
    {AGAINST_ENTT(create, create, "", 0.5), .count = ENTITIES},
    {AGAINST_ENTT(create_bulk, create_bulk, "", 0.2), .count = ENTITIES},
    {.name = "create_deferred",
     .tern = ours_create_deferred,
     .peer = ours_create,
     .peer_name = "Tern create",
     .floor = floor_create,
     .target = 1.5,
     .against = BENCH_PEER,
     .count = ENTITIES},
    {AGAINST_ENTT(destroy, destroy, "", 0.5), .count = ENTITIES},
    {AGAINST_ENTT(add_remove, add_remove, "", 2), .count = ENTITIES},
    {AGAINST_ENTT(toggle, add_remove, " add_remove", 0.3), .count = ENTITIES},
    {AGAINST_ENTT(get_random, get_random, " unchecked", 1), .count = ENTITIES},
    {AGAINST_ENTT(hierarchy, hierarchy, " sorted group", 0.7), .count = 1000 * TREE_SIZE},
    {AGAINST_ENTT(bytes, bytes, "", 1), .count = ENTITIES, .unit = BENCH_BYTES_PER_ENTITY},
    {AGAINST_FLOOR(empty_system, empty_system, 10), .count = 1000, .unit = BENCH_NS_PER_SYSTEM, .clock = BENCH_WALL},
    {AGAINST_FLOOR(empty_system_2_threads, empty_system, 10), .count = 1000, .unit = BENCH_NS_PER_SYSTEM,
     .clock = BENCH_WALL},
    {AGAINST_FLOOR(threads, threads, 1.05), .count = 10000, .clock = BENCH_WALL},
    {AGAINST_FLOOR(snapshot, snapshot, 2), .count = ENTITIES},
    {AGAINST_FLOOR(hash, hash, 2), .count = ENTITIES},
};

const BenchGroup ECS_GROUP = {"ecs", ROWS, TERN_COUNT(ROWS)};
