// Topological sorting.
#include "app/schedule.h"

Adjacency tern_adjacency(const Edges *edges, size_t count, bool reversed)
{
    const Adjacency adjacency = {tern_alloc((count + 2) * sizeof(uint32_t)),
                                 tern_alloc(edges->count * sizeof(uint32_t))};
    // Counts go two places on, so that filling leaves each start one place on, where it belongs.
    for (size_t i = 0; i < edges->count; i++) {
        adjacency.starts[(reversed ? edges->items[i].to : edges->items[i].from) + 2]++;
    }
    for (size_t v = 2; v < count + 2; v++) {
        adjacency.starts[v] += adjacency.starts[v - 1];
    }
    for (size_t i = 0; i < edges->count; i++) {
        const Edge edge = edges->items[i];
        adjacency.targets[adjacency.starts[(reversed ? edge.to : edge.from) + 1]++] = reversed ? edge.from : edge.to;
    }
    return adjacency;
}

void tern_adjacency_free(Adjacency *adjacency)
{
    tern_free(adjacency->starts);
    tern_free(adjacency->targets);
    *adjacency = (Adjacency){0};
}

typedef struct Ready {
    Indices heap;
    const int64_t *priorities;
} Ready;

static bool sooner(const Ready *ready, uint32_t a, uint32_t b)
{
    return ready->priorities[a] != ready->priorities[b] ? ready->priorities[a] < ready->priorities[b] : a < b;
}

static void push_ready(Ready *ready, uint32_t vertex)
{
    tern_array_push(&ready->heap, vertex);
    uint32_t *heap = ready->heap.items;
    size_t i = ready->heap.count - 1;
    for (; i > 0 && sooner(ready, vertex, heap[(i - 1) / 2]); i = (i - 1) / 2) {
        heap[i] = heap[(i - 1) / 2];
    }
    heap[i] = vertex;
}

static uint32_t pop_ready(Ready *ready)
{
    uint32_t *heap = ready->heap.items;
    const uint32_t first = heap[0], last = tern_array_pop(&ready->heap);
    size_t i = 0;
    for (size_t child = 1; child < ready->heap.count; i = child, child = 2 * i + 1) {
        child += child + 1 < ready->heap.count && sooner(ready, heap[child + 1], heap[child]);
        if (!sooner(ready, heap[child], last)) {
            break;
        }
        heap[i] = heap[child];
    }
    heap[i] = last;
    return first;
}

// Every vertex that is left has an edge from another that is left, so walking those backwards must come round.
// Searching breadth first from there gives the shortest way round, which is the one that a reader can follow.
static void find_cycle(const Edges *edges, const uint32_t *blockers, size_t count, Indices *cycle)
{
    Adjacency before = tern_adjacency(edges, count, true);
    uint32_t *came_from = tern_alloc(count * sizeof *came_from);
    uint32_t start = 0;
    while (!blockers[start]) {
        start++;
    }
    while (!came_from[start]) {
        came_from[start] = 1;
        uint32_t i = before.starts[start];
        while (!blockers[before.targets[i]]) {
            i++;
        }
        start = before.targets[i];
    }

    memset(came_from, 0xff, count * sizeof *came_from);
    Indices queue = {0};
    tern_array_push(&queue, start);
    for (size_t next = 0; next < queue.count && came_from[start] == NONE; next++) {
        const uint32_t vertex = queue.items[next];
        for (uint32_t i = before.starts[vertex]; i < before.starts[vertex + 1]; i++) {
            if (blockers[before.targets[i]] && came_from[before.targets[i]] == NONE) {
                came_from[before.targets[i]] = vertex;
                tern_array_push(&queue, before.targets[i]);
            }
        }
    }
    cycle->count = 0;
    for (uint32_t vertex = start; vertex != NONE && (vertex != start || !cycle->count); vertex = came_from[vertex]) {
        tern_array_push(cycle, vertex);
    }
    tern_array_free(&queue);
    tern_free(came_from);
    tern_adjacency_free(&before);
}

bool tern_sort(const Edges *edges, const int64_t *priorities, size_t count, Indices *order, Indices *cycle)
{
    Adjacency after = tern_adjacency(edges, count, false);
    uint32_t *blockers = tern_alloc(count * sizeof *blockers);
    for (size_t i = 0; i < edges->count; i++) {
        blockers[edges->items[i].to]++;
    }
    Ready ready = {.priorities = priorities};
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        if (!blockers[vertex]) {
            push_ready(&ready, vertex);
        }
    }
    order->count = 0;
    while (ready.heap.count) {
        const uint32_t vertex = pop_ready(&ready);
        tern_array_push(order, vertex);
        for (uint32_t i = after.starts[vertex]; i < after.starts[vertex + 1]; i++) {
            if (--blockers[after.targets[i]] == 0) {
                push_ready(&ready, after.targets[i]);
            }
        }
    }
    if (order->count < count) {
        find_cycle(edges, blockers, count, cycle);
    }
    tern_array_free(&ready.heap);
    tern_free(blockers);
    tern_adjacency_free(&after);
    return order->count == count;
}
