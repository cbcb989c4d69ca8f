// The pre-flight checks: their findings, and the entities, boxes and places.
#include "inspection.h"

#include "../things/kind.h"
#include "../world/animation.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_WARNINGS = 200,
    LARA = 0,
    UNUSED = -1,
};

static void add_finding(Inspection *inspection, bool fatal, const char *format, va_list arguments)
{
    if (!fatal && inspection->findings.count >= MOST_WARNINGS) {
        inspection->unlisted++;
        return;
    }
    char text[256];
    vsnprintf(text, sizeof text, format, arguments);
    tern_array_push(&inspection->findings, (TombFinding){fatal, tern_arena_text(&inspection->level->arena, text)});
}

bool tomb_inspection_warn(Inspection *inspection, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_finding(inspection, false, format, arguments);
    va_end(arguments);
    return false;
}

bool tomb_inspection_fail(Inspection *inspection, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_finding(inspection, true, format, arguments);
    va_end(arguments);
    return false;
}

bool tomb_inspection_spend(Inspection *inspection, uint64_t work)
{
    if (inspection->work >= 0 && (inspection->work -= (int64_t)work) < 0) {
        tomb_inspection_fail(inspection,
                             "its records share their lists far more than any editor's do; the file is damaged");
    }
    return inspection->work >= 0;
}

bool tomb_hold_near(int32_t *coordinate)
{
    const int32_t given = *coordinate;
    *coordinate = TERN_MAX(-TOMB_FARTHEST, TERN_MIN(given, TOMB_FARTHEST));
    return *coordinate == given;
}

bool tomb_hold_point_near(TombVec32 *point)
{
    return tomb_hold_near(&point->x) + tomb_hold_near(&point->y) + tomb_hold_near(&point->z) == 3;
}

void *tomb_lengthen(TombLevelData *level, const void *items, uint32_t *count, size_t extra, size_t item_size)
{
    void *longer = tern_arena_alloc(&level->arena, (*count + extra) * item_size, 8);
    if (*count) {
        memcpy(longer, items, *count * item_size);
    }
    *count += (uint32_t)extra;
    return longer;
}

void tomb_sift(Inspection *inspection, void *items, uint32_t *count, size_t item_size, TombSieve *keep,
               const void *context)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++) {
        char *item = (char *)items + i * item_size;
        if (keep(inspection, item, i, context)) {
            memmove((char *)items + kept++ * item_size, item, item_size);
        }
    }
    *count = kept;
}

static void inspect_overlaps(Inspection *inspection)
{
    enum {
        LAST = 0x8000
    };
    TombLevelData *level = inspection->level;
    level->overlaps.count = level->boxes.count ? level->overlaps.count : 0;
    for (uint32_t i = 0; i < level->overlaps.count; i++) {
        uint16_t *word = &level->overlaps.items[i];
        if ((*word & (LAST - 1u)) >= level->boxes.count) {
            tomb_inspection_warn(inspection, "overlap %u: there is no box %d; it names box 0 instead", i,
                                 *word & (LAST - 1));
            *word &= LAST;
        }
        if (i + 1 == level->overlaps.count && !(*word & LAST)) {
            tomb_inspection_warn(inspection, "overlap %u: the last list has no end; it ends here", i);
            *word |= LAST;
        }
    }
    if (level->boxes.count && !level->overlaps.count) {
        TOMB_LENGTHEN(level, level->overlaps, 1);
        level->overlaps.items[0] = LAST;
    }
}

static void inspect_boxes(Inspection *inspection)
{
    enum {
        LINK = 0x3fff
    };
    TombLevelData *level = inspection->level;
    inspect_overlaps(inspection);
    for (uint32_t i = 0; i < level->boxes.count; i++) {
        TombBox *box = &level->boxes.items[i];
        if (tomb_hold_near(&box->min_x) + tomb_hold_near(&box->max_x) + tomb_hold_near(&box->min_z) +
                tomb_hold_near(&box->max_z) <
            4) {
            tomb_inspection_warn(inspection, "box %u: it reaches too far from the origin; cut short", i);
        }
        if ((box->link & (uint32_t)LINK) >= level->overlaps.count) {
            tomb_inspection_warn(inspection, "box %u: there is no overlap %d; it takes the last", i, box->link & LINK);
            box->link = (uint16_t)((box->link & ~(uint32_t)LINK) | (level->overlaps.count - 1));
        }
    }
}

static void inspect_spots(Inspection *inspection)
{
    for (uint32_t i = 0; i < inspection->level->spots.count; i++) {
        if (!tomb_hold_point_near(&inspection->level->spots.items[i].position)) {
            tomb_inspection_warn(inspection, "camera or sink %u: it is too far from the origin; moved in", i);
        }
    }
}

static bool find_room(Inspection *inspection, uint32_t index, TombPlacement *placement)
{
    const TombLevelData *level = inspection->level;
    const TombVec32 at = placement->position;
    if (!tomb_hold_point_near(&placement->position)) {
        return false;
    }
    if (tomb_range_fits(placement->room, 1, level->rooms.count) &&
        tomb_room_covers(&level->rooms.items[placement->room], at.x, at.z)) {
        return true;
    }
    for (uint32_t i = 0; i < level->rooms.count && i <= INT16_MAX && tomb_inspection_spend(inspection, 1); i++) {
        const TombRoom *room = &level->rooms.items[i];
        if (tomb_room_covers(room, at.x, at.z) && at.y >= room->top && at.y <= room->bottom) {
            tomb_inspection_warn(inspection, "entity %u: it is outside its room %d; moved to room %u", index,
                                 placement->room, i);
            placement->room = (int16_t)i;
            return true;
        }
    }
    return false;
}

static bool can_place(Inspection *inspection, uint32_t index, TombPlacement *placement, const TernBitset *drawn)
{
    const TombVec32 at = placement->position;
    if (placement->type < 0) {
        return tomb_inspection_warn(inspection, "entity %u: there is no type %d; left out", index, placement->type);
    }
    if (!find_room(inspection, index, placement)) {
        return tomb_inspection_warn(inspection,
                                    "entity %u: %d, %d, %d is outside its room %d and every other; left out", index,
                                    at.x, at.y, at.z, placement->room);
    }
    if (!tomb_type_is_unseen(placement->type) && !tern_bitset_has(drawn, (size_t)tomb_model_type(placement->type))) {
        tomb_inspection_warn(inspection, "entity %u: its type %d has no model or sprite; not drawn", index,
                             placement->type);
    }
    return true;
}

static void inspect_placements(Inspection *inspection, bool played)
{
    TombLevelData *level = inspection->level;
    TernBitset drawn = {0};
    bool lara_moves = false, lara_placed = false;
    for (uint32_t i = 0; i < level->models.count; i++) {
        tern_bitset_set(&drawn, level->models.items[i].type);
        lara_moves |= level->models.items[i].type == LARA && level->models.items[i].animation != TOMB_NO_ANIMATION;
    }
    for (uint32_t i = 0; i < level->sequences.count; i++) {
        tern_bitset_set(&drawn, (size_t)level->sequences.items[i].type);
    }
    for (uint32_t i = 0; i < level->placements.count; i++) {
        TombPlacement *placement = &level->placements.items[i];
        const bool usable = placement->type == LARA && lara_placed
                                ? tomb_inspection_warn(inspection, "entity %u: it is a second Lara; left out", i)
                                : can_place(inspection, i, placement, &drawn);
        if (!usable) {
            *placement = (TombPlacement){.type = UNUSED};
        }
        lara_placed |= placement->type == LARA;
    }
    tern_bitset_free(&drawn);
    if (played && !lara_placed) {
        tomb_inspection_fail(inspection, "entities: Lara (type 0) is in none of the rooms");
    } else if (lara_placed && !lara_moves) {
        tomb_inspection_fail(inspection, "models: Lara (type 0) has no model with animations");
    }
}

static bool check(const char *name, TombLevelData *level, TombFindings *findings, bool played)
{
    const int64_t shared =
        (int64_t)level->floor_data.count + level->frames.count + level->commands.count + level->trees.count;
    Inspection inspection = {.level = level, .work = (1 << 22) + 8 * shared};
    if (played && !level->rooms.count) {
        tomb_inspection_fail(&inspection, "rooms: there are none");
    }
    tomb_inspect_art(&inspection);
    tomb_inspect_models(&inspection);
    inspect_boxes(&inspection);
    inspect_spots(&inspection);
    tomb_inspect_rooms(&inspection);
    tomb_inspect_floor_data(&inspection);
    inspect_placements(&inspection, played);
    if (inspection.unlisted) {
        char text[64];
        snprintf(text, sizeof text, "and %zu more, all tolerated", inspection.unlisted);
        tern_array_push(&inspection.findings, (TombFinding){false, tern_arena_text(&level->arena, text)});
    }
    *findings = (TombFindings){TERN_ARENA_NEW(&level->arena, TombFinding, inspection.findings.count + 1),
                               (uint32_t)inspection.findings.count};
    bool playable = true;
    for (uint32_t i = 0; i < findings->count; i++) {
        findings->items[i] = inspection.findings.items[i];
        if (playable && findings->items[i].fatal) {
            playable = tern_set_error("%s: %s", name, findings->items[i].text);
        }
    }
    tern_array_free(&inspection.findings);
    return playable;
}

bool tomb_level_check(const char *name, TombLevelData *level, TombFindings *findings)
{
    return check(name, level, findings, true);
}

bool tomb_level_check_scene(const char *name, TombLevelData *level, TombFindings *findings)
{
    return check(name, level, findings, false);
}
