// The boxes, overlaps and zones that creatures and currents find their way by.
#include "draft.h"

#include <stdlib.h>

enum {
    BLOCKABLE = 0x8000,
    LAST_OVERLAP = 0x8000,
    MOST_OVERLAPS = 0x3fff,
};

/// Level floor in one room.
typedef struct Patch {
    DraftPlace corner;
    int width, depth;
    TOMB_SPAN(uint16_t) neighbours;
} Patch;

typedef TOMB_SPAN(Patch) Patches;

static bool is_bottom(DraftPlace place)
{
    return tomb_draft_open(place) && !tomb_draft_through(place, false).room;
}

static bool can_walk(const TombSquare *square)
{
    return !square->deadly && abs(square->tilt_x) <= 2 && abs(square->tilt_z) <= 2;
}

/// Whether `count` squares along z from `start` can join the box of `first`.
static bool can_take(const TombSquare *first, DraftPlace start, int count)
{
    for (DraftPlace place = start; place.z < start.z + count; place.z++) {
        const DraftPlot *plot = tomb_draft_plot(place);
        if (!is_bottom(place) || plot->box != TOMB_NO_BOX || plot->square.floor != first->floor ||
            plot->square.blockable || first->blockable || can_walk(&plot->square) != can_walk(first)) {
            return false;
        }
    }
    return true;
}

static Patch grow_box(TombLevelData *level, DraftPlace corner)
{
    const TombSquare *first = tomb_draft_open(corner);
    Patch patch = {.corner = corner, .width = 1, .depth = 1};
    while (can_take(first, (DraftPlace){corner.room, corner.x, corner.z + patch.depth}, 1)) {
        patch.depth++;
    }
    while (can_take(first, (DraftPlace){corner.room, corner.x + patch.width, corner.z}, patch.depth)) {
        patch.width++;
    }
    for (int i = 0; i < patch.width * patch.depth; i++) {
        tomb_draft_plot((DraftPlace){corner.room, corner.x + i / patch.depth, corner.z + i % patch.depth})->box =
            (uint16_t)level->boxes.count;
    }
    const TombBox box = {corner.z * DRAFT_SECTOR,
                         (corner.z + patch.depth) * DRAFT_SECTOR - 1,
                         corner.x * DRAFT_SECTOR,
                         (corner.x + patch.width) * DRAFT_SECTOR - 1,
                         (int16_t)(-first->floor * DRAFT_CLICK),
                         first->blockable ? BLOCKABLE : 0};
    DRAFT_PUSH(&level->arena, level->boxes, box);
    return patch;
}

static void add_neighbour(TernArena *arena, Patch *patch, uint16_t box)
{
    for (uint32_t i = 0; i < patch->neighbours.count; i++) {
        if (patch->neighbours.items[i] == box) {
            return;
        }
    }
    DRAFT_PUSH(arena, patch->neighbours, box);
}

static void link_columns(TernArena *arena, Patches patches, DraftPlace a, DraftPlace b)
{
    const uint16_t from = tomb_draft_plot(tomb_draft_bottom(a))->box, to = tomb_draft_plot(tomb_draft_bottom(b))->box;
    if (from != to) {
        add_neighbour(arena, &patches.items[from], to);
        add_neighbour(arena, &patches.items[to], from);
    }
}

static void link_square(TernArena *arena, Patches patches, DraftPlace place)
{
    static const int STEPS[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    for (int side = 0; side < 4; side++) {
        DraftPlace next = {place.room, place.x + STEPS[side][0], place.z + STEPS[side][1]};
        const TombSquare *here = tomb_draft_open(place), *there = tomb_draft_open(next);
        if (there && tomb_draft_gap(here, there, STEPS[side][0], STEPS[side][1])) {
            link_columns(arena, patches, place, next);
        }
        for (uint32_t i = 0; i < place.room->near.count; i++) {
            next.room = place.room->near.items[i];
            if (tomb_draft_joined(place, next)) {
                link_columns(arena, patches, place, next);
            }
        }
    }
}

static void store_overlaps(TombLevelData *level, Patches patches)
{
    for (uint32_t i = 0; i < patches.count; i++) {
        const Patch *patch = &patches.items[i];
        TERN_ASSERT(level->overlaps.count <= MOST_OVERLAPS, "too many boxes for the format");
        level->boxes.items[i].link |= (uint16_t)level->overlaps.count;
        DRAFT_EXTEND(&level->arena, level->overlaps, patch->neighbours.items, patch->neighbours.count);
        if (!patch->neighbours.count) { // A list cannot be empty.
            DRAFT_PUSH(&level->arena, level->overlaps, (uint16_t)i);
        }
        level->overlaps.items[level->overlaps.count - 1] |= LAST_OVERLAP;
    }
}

static bool in_play(const DraftRoom *room, bool flipped)
{
    return flipped ? room->alternate < 0 : room->slot == room->number;
}

/// A flyer, whose `step` has no limit, stays in the air or in the water.
static bool can_cross(const Patch *from, const Patch *to, int step)
{
    const TombSquare *here = tomb_draft_open(from->corner), *there = tomb_draft_open(to->corner);
    return from->corner.room->desc.water == to->corner.room->desc.water &&
           (step == INT32_MAX || (abs(here->floor - there->floor) <= step && can_walk(here) && can_walk(there)));
}

/// Numbers the sets of boxes that steps of at most `step` clicks connect.
static void fill_zones(Patches patches, uint16_t *zones, int step, bool flipped)
{
    TERN_ARRAY(uint16_t) open = {0};
    uint16_t zone = 0;
    for (uint32_t seed = 0; seed < patches.count; seed++) {
        if (!zones[seed] && in_play(patches.items[seed].corner.room, flipped)) {
            zones[seed] = ++zone;
            tern_array_push(&open, (uint16_t)seed);
        }
        while (open.count) {
            const uint16_t box = tern_array_pop(&open);
            const Patch *patch = &patches.items[box];
            for (uint32_t i = 0; i < patch->neighbours.count; i++) {
                const uint16_t next = patch->neighbours.items[i];
                const Patch *other = &patches.items[next];
                if (!zones[next] && in_play(other->corner.room, flipped) && can_cross(patch, other, step)) {
                    zones[next] = zone;
                    tern_array_push(&open, next);
                }
            }
        }
    }
    tern_array_free(&open);
}

static DraftPlace place_in(const DraftRoom *room, int index)
{
    return (DraftPlace){room, room->desc.x + index / room->desc.depth, room->desc.z + index % room->desc.depth};
}

void tomb_draft_boxes(TombBuilder *builder)
{
    static const int STEPS[] = {1, 2, INT32_MAX}; // Ground, climber and flyer.
    TombLevelData *level = builder->level;
    Patches patches = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t r = 0; r < builder->rooms.count; r++) {
            const DraftRoom *room = &builder->rooms.items[r];
            for (int i = 0; i < room->desc.width * room->desc.depth; i++) {
                const DraftPlace place = place_in(room, i);
                if (pass == 0 && room->plots[i].box == TOMB_NO_BOX && is_bottom(place)) {
                    DRAFT_PUSH(&builder->scratch, patches, grow_box(level, place));
                } else if (pass == 1 && patches.count && tomb_draft_open(place)) {
                    link_square(&builder->scratch, patches, place);
                }
            }
        }
    }
    store_overlaps(level, patches);
    level->zones.count = 6 * patches.count;
    level->zones.items = TERN_ARENA_NEW(&level->arena, uint16_t, level->zones.count + 1);
    for (uint32_t i = 0; i < 6; i++) {
        fill_zones(patches, level->zones.items + i * patches.count, STEPS[i % 3], i >= 3);
    }
    for (uint32_t i = 0; i < builder->sinks.count; i++) {
        TombSpot *sink = &level->spots.items[builder->sinks.items[i].spot];
        const DraftPlace place = {&builder->rooms.items[builder->sinks.items[i].room], sink->position.x >> 10,
                                  sink->position.z >> 10};
        TERN_ASSERT(tomb_draft_open(place), "sink %d is outside its room", builder->sinks.items[i].spot);
        sink->flags_or_box = tomb_draft_plot(tomb_draft_bottom(place))->box;
    }
}
