// Who may collide and with what friction, and which colliders touch. The solver asks from any thread and in any order,
// so beginnings are gathered and sorted.
#include "physics/mirror.h"

#include <stdlib.h>

static bool collides(void *user, uint32_t a, uint32_t b)
{
    const Physics *physics = user;
    const Skin *first = &physics->skins.items[a], *second = &physics->skins.items[b];
    return (first->layers & second->mask) && (second->layers & first->mask) &&
           !(first->joint_count && second->joint_count && tern_map_get(&physics->joined, pair_key(a, b), NULL));
}

static uint32_t keeper_of(const Physics *physics, const uint32_t ids[2])
{
    const uint32_t a = physics->skins.items[ids[0]].degree, b = physics->skins.items[ids[1]].degree;
    return a == b ? TERN_MIN(ids[0], ids[1]) : ids[b < a];
}

static SolverSurface surface(void *user, const SolverPair *pair)
{
    const Physics *physics = user;
    const Material *a = material_of(physics, pair->bodies[0], pair->parts[0]);
    const Material *b = material_of(physics, pair->bodies[1], pair->parts[1]);
    const uint64_t key = pair_key(a->collider.index, b->collider.index);
    const Skin *keeper = &physics->skins.items[keeper_of(physics, pair->bodies)];
    SolverSurface found = {tern_sqrt(a->friction * b->friction), tern_max(a->bounce, b->bounce), false};
    for (uint32_t i = 0; i < keeper->link_count && !found.known; i++) {
        const TouchLink *link = &physics->links.items[keeper->first_link + i];
        if (link->key == key) {
            __atomic_store_n(&physics->touch_states.items[link->place].seen, true, __ATOMIC_RELAXED);
            found.known = true;
        }
    }
    return found;
}

static void meet(void *user, const SolverTouch *touch)
{
    Physics *physics = user;
    const SolverPair *pair = &touch->pair;
    const TernEntity colliders[2] = {material_of(physics, pair->bodies[0], pair->parts[0])->collider,
                                     material_of(physics, pair->bodies[1], pair->parts[1])->collider};
    const int first = colliders[1].index < colliders[0].index;
    const TernContactEvent event = {.bodies = {physics->bodies.items[pair->bodies[first]].record.entity,
                                               physics->bodies.items[pair->bodies[!first]].record.entity},
                                    .colliders = {colliders[first], colliders[!first]},
                                    .point = touch->point,
                                    .normal = tern_vec3_scale(touch->normal, first ? -1 : 1),
                                    .speed = touch->speed,
                                    .began = true};
    tern_spin_lock(&physics->lock);
    tern_array_push(&physics->meetings, event);
    tern_spin_unlock(&physics->lock);
}

void tern_contacts_listen(SolverDesc *desc)
{
    desc->collides = collides;
    desc->surface = surface;
    desc->touch = meet;
}

static uint64_t touch_key(const TernEntity colliders[2])
{
    return pair_key(colliders[0].index, colliders[1].index);
}

static void send_end(TernWorld *world, const Touch *touch)
{
    tern_send(world, (TernContactEvent, .bodies = {touch->bodies[0], touch->bodies[1]},
                      .colliders = {touch->colliders[0], touch->colliders[1]}));
}

// Returns false if the two can no more touch as they did.
static bool find_bodies(const Physics *physics, const Touch *touch, TouchState *state)
{
    bool any_dynamic = false;
    state->seen = false;
    for (int side = 0; side < 2; side++) {
        const uint32_t id = state->ids[side] = find_id(&physics->members, tern_entity_bits(touch->colliders[side]));
        if (id == NO_BODY || !tern_entity_equal(physics->bodies.items[id].record.entity, touch->bodies[side])) {
            return false;
        }
        any_dynamic |= is_dynamic(&physics->bodies.items[id]);
    }
    return any_dynamic;
}

// Fills the place with the last touch.
static void end_touch(Physics *physics, TernWorld *world, size_t place)
{
    const Touch ended = physics->touches.items[place];
    send_end(world, &ended);
    tern_array_swap_remove(&physics->touches, place);
    tern_array_swap_remove(&physics->touch_states, place);
    physics->links_stale = true;
}

static void count_degrees(Physics *physics)
{
    Skin *skins = physics->skins.items;
    for (size_t i = 0; i < physics->linked.count; i++) {
        if (physics->linked.items[i] < physics->skins.count) {
            Skin *skin = &skins[physics->linked.items[i]];
            skin->degree = skin->link_count = 0;
        }
    }
    physics->linked.count = 0;
    for (size_t end = 0; end < 2 * physics->touches.count; end++) {
        const uint32_t id = physics->touch_states.items[end / 2].ids[end % 2];
        if (skins[id].degree++ == 0) {
            tern_array_push(&physics->linked, id);
        }
    }
}

// Sorts the touches by their keepers, by counting.
static void make_links(Physics *physics)
{
    Skin *skins = physics->skins.items;
    count_degrees(physics);
    for (size_t place = 0; place < physics->touches.count; place++) {
        skins[keeper_of(physics, physics->touch_states.items[place].ids)].link_count++;
    }
    uint32_t total = 0;
    for (size_t i = 0; i < physics->linked.count; i++) {
        Skin *skin = &skins[physics->linked.items[i]];
        skin->first_link = total += skin->link_count;
    }
    tern_array_resize(&physics->links, physics->touches.count);
    for (uint32_t place = 0; place < physics->touches.count; place++) {
        Skin *keeper = &skins[keeper_of(physics, physics->touch_states.items[place].ids)];
        physics->links.items[--keeper->first_link] =
            (TouchLink){touch_key(physics->touches.items[place].colliders), place};
    }
}

void tern_contacts_prepare(Physics *physics, TernWorld *world)
{
    tern_array_resize(&physics->touch_states, physics->touches.count);
    for (size_t place = physics->touches_stale ? physics->touches.count : 0; place-- > 0;) {
        if (!find_bodies(physics, &physics->touches.items[place], &physics->touch_states.items[place])) {
            end_touch(physics, world, place);
        }
    }
    if (physics->touches_stale || physics->links_stale) {
        make_links(physics);
    }
    physics->touches_stale = physics->links_stale = false;
}

// By pair. Of several meetings of one pair, the hardest comes first.
static int compare_meetings(const void *left, const void *right)
{
    const TernContactEvent *a = left, *b = right;
    const uint64_t x = touch_key(a->colliders), y = touch_key(b->colliders);
    if (x != y) {
        return x < y ? -1 : 1;
    }
    if (a->speed != b->speed) {
        return a->speed > b->speed ? -1 : 1;
    }
    return memcmp((const char *)a + offsetof(TernContactEvent, point),
                  (const char *)b + offsetof(TernContactEvent, point),
                  offsetof(TernContactEvent, began) - offsetof(TernContactEvent, point));
}

void tern_contacts_report(Physics *physics, TernWorld *world)
{
    for (size_t place = physics->touches.count; place-- > 0;) {
        TouchState *state = &physics->touch_states.items[place];
        if (state->seen) {
            state->seen = false;
        } else if (tern_bitset_has(&physics->stirred, state->ids[0]) ||
                   tern_bitset_has(&physics->stirred, state->ids[1])) {
            end_touch(physics, world, place);
        }
    }
    const TernContactEvent *meetings = physics->meetings.items;
    if (physics->meetings.count > 1) {
        qsort(physics->meetings.items, physics->meetings.count, sizeof *meetings, compare_meetings);
    }
    for (size_t i = 0; i < physics->meetings.count; i++) {
        const TernContactEvent *event = &meetings[i];
        const Touch touch = {{event->bodies[0], event->bodies[1]}, {event->colliders[0], event->colliders[1]}};
        TouchState state;
        if ((i == 0 || touch_key(touch.colliders) != touch_key(meetings[i - 1].colliders)) &&
            find_bodies(physics, &touch, &state)) {
            physics->links_stale = true;
            tern_array_push(&physics->touches, touch);
            tern_array_push(&physics->touch_states, state);
            tern_send(world, copy(TernContactEvent, *event));
        }
    }
    physics->meetings.count = 0;
}
