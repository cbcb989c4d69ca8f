// The group `ecs` in EnTT. Storages are looked up once, outside the loops, which is faster than asking the registry.
#include "work.h"

#include <entt/entity/registry.hpp>
#include <utility>
#include <vector>

namespace
{

template <size_t Bit> struct Tag {
};

struct Node {
    entt::entity parent;
};

void create_bodies(entt::registry &registry, size_t count)
{
    auto &positions = registry.storage<Position>();
    auto &velocities = registry.storage<Velocity>();
    for (size_t i = 0; i < count; i++) {
        const entt::entity entity = registry.create();
        positions.emplace(entity, position_at(i));
        velocities.emplace(entity, velocity_at(i));
    }
}

// In the order of creation.
std::vector<entt::entity> create_and_keep_bodies(entt::registry &registry, size_t count)
{
    create_bodies(registry, count);
    const entt::entity *first = registry.storage<Position>().data();
    return {first, first + count};
}

template <size_t... Bits>
void add_tags(entt::registry &registry, entt::entity entity, size_t set, std::index_sequence<Bits...> /*bits*/)
{
    ((set >> Bits & 1 ? registry.emplace<Tag<Bits>>(entity) : void()), ...);
}

uint64_t digest_masses(entt::registry &registry)
{
    uint64_t sum = 0;
    registry.view<const Position, const Mass>().each(
        [&](const Position &p, const Mass &m) { sum += digest_mass(&p, &m); });
    return sum;
}

bool finish(BenchRun *run, entt::registry &registry)
{
    registry.view<const Position, const Velocity>().each(
        [&](const Position &p, const Velocity &v) { run->result += digest_body(&p, &v); });
    return true;
}

template <typename Bodies> void time_advancing(BenchRun *run, Bodies bodies)
{
    for (int lap = 0; lap < laps(run); lap++) {
        bench_begin(run);
        bodies.each([](Position &p, const Velocity &v) { advance(&p, &v); });
        bench_end(run);
    }
}

} // namespace

bool entt_iterate(BenchRun *run)
{
    entt::registry registry;
    const auto group = registry.group<Position, Velocity>();
    create_bodies(registry, run->count);
    time_advancing(run, group);
    return finish(run, registry);
}

bool entt_iterate_fragmented(BenchRun *run)
{
    entt::registry registry;
    const std::vector<entt::entity> entities = create_and_keep_bodies(registry, run->count);
    for (size_t i = 0; i < run->count; i++) {
        add_tags(registry, entities[i], i, std::make_index_sequence<TAG_COUNT>());
    }
    time_advancing(run, registry.view<Position, const Velocity>());
    return finish(run, registry);
}

bool entt_create(BenchRun *run)
{
    entt::registry registry;
    bench_begin(run);
    create_bodies(registry, run->count);
    bench_end(run);
    return finish(run, registry);
}

bool entt_create_bulk(BenchRun *run)
{
    Position *positions = make_positions(run->count);
    Velocity *velocities = make_velocities(run->count);
    std::vector<entt::entity> entities(run->count);
    entt::registry registry;
    bench_begin(run);
    registry.storage<entt::entity>().reserve(run->count);
    registry.storage<Position>().reserve(run->count);
    registry.storage<Velocity>().reserve(run->count);
    registry.create(entities.begin(), entities.end());
    registry.insert<Position>(entities.begin(), entities.end(), positions);
    registry.insert<Velocity>(entities.begin(), entities.end(), velocities);
    bench_end(run);
    tern_free(velocities);
    tern_free(positions);
    return finish(run, registry);
}

bool entt_destroy(BenchRun *run)
{
    entt::registry registry;
    const std::vector<entt::entity> entities = create_and_keep_bodies(registry, run->count);
    bench_begin(run);
    for (const entt::entity entity : entities) {
        registry.destroy(entity);
    }
    bench_end(run);
    for (const entt::entity entity : entities) {
        run->result += !registry.valid(entity);
    }
    return finish(run, registry);
}

bool entt_add_remove(BenchRun *run)
{
    const size_t count = run->count;
    entt::registry registry;
    const std::vector<entt::entity> entities = create_and_keep_bodies(registry, count);
    bench_begin(run);
    auto &masses = registry.storage<Mass>();
    for (size_t i = 0; i < count; i++) {
        masses.emplace(entities[i], mass_at(i));
    }
    bench_pause(run);
    run->result = digest_masses(registry);
    bench_resume(run);
    for (const entt::entity entity : entities) {
        masses.erase(entity);
    }
    bench_end(run);
    run->result -= 2 * digest_masses(registry);
    return finish(run, registry);
}

bool entt_get_random(BenchRun *run)
{
    entt::registry registry;
    std::vector<entt::entity> entities = create_and_keep_bodies(registry, run->count);
    shuffle(entities.data(), entities.size(), sizeof(entt::entity));
    const auto &positions = registry.storage<Position>();
    for (int lap = 0; lap < laps(run); lap++) {
        uint64_t sum = 0;
        bench_begin(run);
        for (const entt::entity entity : entities) {
            sum += digest_quickly(&positions.get(entity));
        }
        bench_end(run);
        run->result += sum;
    }
    return finish(run, registry);
}

bool entt_hierarchy(BenchRun *run)
{
    entt::registry registry;
    auto group = registry.group<Node, Local, Global>();
    std::vector<entt::entity> entities(run->count);
    registry.create(entities.begin(), entities.end());
    for (size_t i = 0; i < run->count; i++) {
        registry.emplace<Node>(entities[i], i % TREE_SIZE == 0 ? entt::entity{entt::null} : entities[parent_of(i)]);
        registry.emplace<Local>(entities[i], local_at(i));
        registry.emplace<Global>(entities[i]);
    }
    group.sort([](entt::entity a, entt::entity b) { return a < b; }); // Parents first, tree by tree.
    const auto &globals = registry.storage<Global>();
    for (int lap = 0; lap < laps(run); lap++) {
        bench_begin(run);
        group.each([&](const Node &node, const Local &local, Global &global) {
            if (node.parent == entt::null) {
                global.matrix = local.matrix;
            } else {
                compose(&global, &globals.get(node.parent), &local);
            }
        });
        bench_end(run);
    }
    for (size_t i = 0; i < run->count; i++) {
        run->result += digest_global(i, &globals.get(entities[i]));
    }
    return true;
}

bool entt_bytes(BenchRun *run)
{
    if (!bench_begin_heap(run)) {
        return false;
    }
    entt::registry registry;
    create_bodies(registry, run->count);
    bench_end_heap(run);
    return finish(run, registry);
}
