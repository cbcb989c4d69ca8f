// The floor of the rows about storage: plain arrays for exactly these components, behind checked handles.
#include "work.h"

typedef struct Handle {
    uint32_t index, generation;
} Handle;

typedef struct Slot {
    uint32_t row, generation; // A free slot's `row` is the next free slot.
} Slot;

// 36 bytes for each body.
typedef struct Bodies {
    Position *positions;
    Velocity *velocities;
    uint32_t *owners;
    Slot *slots;
    size_t count, capacity;
    uint32_t first_free;
} Bodies;

static void reserve(Bodies *bodies, size_t capacity)
{
    bodies->capacity = capacity;
    bodies->positions = tern_realloc(bodies->positions, capacity * sizeof *bodies->positions);
    bodies->velocities = tern_realloc(bodies->velocities, capacity * sizeof *bodies->velocities);
    bodies->owners = tern_realloc(bodies->owners, capacity * sizeof *bodies->owners);
    bodies->slots = tern_realloc(bodies->slots, capacity * sizeof *bodies->slots);
}

static Bodies create_bodies(size_t count)
{
    Bodies bodies = {0};
    for (size_t i = 0; i < count; i++) {
        if (TERN_UNLIKELY(i == bodies.capacity)) {
            reserve(&bodies, TERN_MAX(2 * i, 64));
        }
        bodies.positions[i] = position_at(i);
        bodies.velocities[i] = velocity_at(i);
        bodies.owners[i] = (uint32_t)i;
        bodies.slots[i] = (Slot){(uint32_t)i, 1};
    }
    bodies.count = count;
    return bodies;
}

static Handle *make_handles(size_t count)
{
    Handle *handles = tern_alloc(count * sizeof *handles);
    for (size_t i = 0; i < count; i++) {
        handles[i] = (Handle){(uint32_t)i, 1};
    }
    return handles;
}

static inline bool is_alive(const Bodies *bodies, Handle handle)
{
    return bodies->slots[handle.index].generation == handle.generation;
}

static bool finish(BenchRun *run, Bodies bodies)
{
    for (size_t i = 0; i < bodies.count; i++) {
        run->result += digest_body(&bodies.positions[i], &bodies.velocities[i]);
    }
    tern_free(bodies.positions);
    tern_free(bodies.velocities);
    tern_free(bodies.owners);
    tern_free(bodies.slots);
    return true;
}

bool floor_create(BenchRun *run)
{
    bench_begin(run);
    const Bodies bodies = create_bodies(run->count);
    bench_end(run);
    return finish(run, bodies);
}

bool floor_create_bulk(BenchRun *run)
{
    const size_t count = run->count;
    Position *positions = make_positions(count);
    Velocity *velocities = make_velocities(count);
    Handle *handles = make_handles(count);
    Bodies bodies = {.count = count};
    bench_begin(run);
    reserve(&bodies, count);
    memcpy(bodies.positions, positions, count * sizeof *positions);
    memcpy(bodies.velocities, velocities, count * sizeof *velocities);
    for (uint32_t i = 0; i < count; i++) {
        bodies.owners[i] = i;
        bodies.slots[i] = (Slot){i, 1};
        handles[i] = (Handle){i, 1};
    }
    bench_end(run);
    tern_free(handles);
    tern_free(velocities);
    tern_free(positions);
    return finish(run, bodies);
}

bool floor_destroy(BenchRun *run)
{
    const size_t count = run->count;
    Bodies bodies = create_bodies(count);
    Handle *handles = make_handles(count);
    bench_begin(run);
    for (size_t i = 0; i < count; i++) {
        const Handle handle = handles[i];
        if (is_alive(&bodies, handle)) {
            const uint32_t row = bodies.slots[handle.index].row;
            const size_t last = --bodies.count;
            bodies.positions[row] = bodies.positions[last];
            bodies.velocities[row] = bodies.velocities[last];
            bodies.owners[row] = bodies.owners[last];
            bodies.slots[bodies.owners[row]].row = row;
            bodies.slots[handle.index] = (Slot){bodies.first_free, handle.generation + 1};
            bodies.first_free = handle.index;
        }
    }
    bench_end(run);
    for (size_t i = 0; i < count; i++) {
        run->result += !is_alive(&bodies, handles[i]);
    }
    tern_free(handles);
    return finish(run, bodies);
}

// A sparse set.
typedef struct Masses {
    uint32_t *places; // By slot: one more than the index in `values`, or 0.
    TERN_ARRAY(Mass) values;
    TERN_ARRAY(uint32_t) owners;
} Masses;

static uint64_t digest_sparse_masses(const Bodies *bodies, const Masses *masses)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < masses->values.count; i++) {
        sum += digest_mass(&bodies->positions[bodies->slots[masses->owners.items[i]].row], &masses->values.items[i]);
    }
    return sum;
}

bool floor_add_remove(BenchRun *run)
{
    const size_t count = run->count;
    const Bodies bodies = create_bodies(count);
    Handle *handles = make_handles(count);
    bench_begin(run);
    Masses masses = {.places = tern_alloc(count * sizeof(uint32_t))};
    tern_array_reserve(&masses.values, 64);
    tern_array_reserve(&masses.owners, 64);
    for (size_t i = 0; i < count; i++) {
        const Handle handle = handles[i];
        if (is_alive(&bodies, handle) && !masses.places[handle.index]) {
            tern_array_push(&masses.values, mass_at(i));
            tern_array_push(&masses.owners, handle.index);
            masses.places[handle.index] = (uint32_t)masses.values.count;
        }
    }
    bench_pause(run);
    run->result = digest_sparse_masses(&bodies, &masses);
    bench_resume(run);
    for (size_t i = 0; i < count; i++) {
        const Handle handle = handles[i];
        const uint32_t place = masses.places[handle.index];
        if (is_alive(&bodies, handle) && place) {
            tern_array_swap_remove(&masses.values, place - 1);
            tern_array_swap_remove(&masses.owners, place - 1);
            masses.places[masses.owners.items[place - 1]] = place;
            masses.places[handle.index] = 0;
        }
    }
    bench_end(run);
    run->result -= 2 * digest_sparse_masses(&bodies, &masses);
    tern_array_free(&masses.values);
    tern_array_free(&masses.owners);
    tern_free(masses.places);
    tern_free(handles);
    return finish(run, bodies);
}

static void set_all_disabled(const Bodies *bodies, const Handle *handles, bool *restrict disabled, bool value)
{
    for (size_t i = 0; i < bodies->count; i++) {
        if (is_alive(bodies, handles[i])) {
            disabled[bodies->slots[handles[i].index].row] = value;
        }
    }
}

static uint64_t digest_enabled_masses(const Bodies *bodies, const bool *disabled)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        const Mass mass = mass_at(i);
        sum += disabled[i] ? 0 : digest_mass(&bodies->positions[i], &mass);
    }
    return sum;
}

bool floor_toggle(BenchRun *run)
{
    const Bodies bodies = create_bodies(run->count);
    Handle *handles = make_handles(run->count);
    bool *disabled = tern_alloc(run->count * sizeof *disabled);
    bench_begin(run);
    set_all_disabled(&bodies, handles, disabled, true);
    bench_pause(run);
    run->result -= 2 * digest_enabled_masses(&bodies, disabled);
    bench_resume(run);
    set_all_disabled(&bodies, handles, disabled, false);
    bench_end(run);
    run->result += digest_enabled_masses(&bodies, disabled);
    tern_free(disabled);
    tern_free(handles);
    return finish(run, bodies);
}

bool floor_get_random(BenchRun *run)
{
    const size_t count = run->count;
    const Bodies bodies = create_bodies(count);
    Handle *handles = make_handles(count);
    shuffle(handles, count, sizeof *handles);
    for (int lap = 0; lap < laps(run); lap++) {
        uint64_t sum = 0;
        bench_begin(run);
        for (size_t i = 0; i < count; i++) {
            if (is_alive(&bodies, handles[i])) {
                sum += digest_quickly(&bodies.positions[bodies.slots[handles[i].index].row]);
            }
        }
        bench_end(run);
        run->result += sum;
    }
    tern_free(handles);
    return finish(run, bodies);
}

bool floor_bytes(BenchRun *run)
{
    if (!bench_begin_heap(run)) {
        return false;
    }
    const Bodies bodies = create_bodies(run->count);
    bench_end_heap(run);
    return finish(run, bodies);
}
