// Checks of the floor data. Sectors may share words, so a faulty run is never changed: a mended copy is appended.
#include "floor_data.h"
#include "inspection.h"

#include <stdio.h>

enum {
    FUNCTION_BITS = 0x1f,
    PARAMETER_BITS = 0x3ff,
    STARTS = UINT16_MAX + 1,
};

enum {
    BY_SWITCH = 2,
    BY_PICKUP = 4,
    LAST_TRIGGER_TYPE = 8,
};

enum {
    ENTITY,
    CAMERA,
    CURRENT,
    FLIP,
    FLIP_ON,
    FLIP_OFF,
    LOOK_AT,
    END,
    MUSIC,
    EFFECT,
    SECRET,
    ACTIONS
};

/// Copies what is sound of one sector's records.
typedef struct Scan {
    Inspection *inspection; ///< Null to say nothing.
    const TombLevelData *level;
    char place[48];
    uint32_t at;
    bool cut_short, faulty;
    TERN_ARRAY(uint16_t) kept;
    uint16_t secrets;
} Scan;

static bool report(Scan *scan, const char *fault, int number, const char *remedy)
{
    if (scan->inspection && !scan->cut_short) {
        tomb_inspection_warn(scan->inspection, "%s, floor data word %u: %s %d; %s", scan->place, scan->at - 1, fault,
                             number, remedy);
    }
    scan->faulty = true;
    return false;
}

/// Past the end it gives a word that ends any list.
static uint16_t take(Scan *scan)
{
    if (scan->at++ < scan->level->floor_data.count) {
        return scan->level->floor_data.items[scan->at - 1];
    }
    report(scan, "the floor data ends at", (int)scan->level->floor_data.count, "the record is dropped");
    scan->cut_short = true;
    return TOMB_LAST_BIT;
}

static bool action_is_sound(Scan *scan, int action, uint32_t parameter)
{
    const TombLevelData *level = scan->level;
    const struct {
        const char *fault;
        uint32_t count;
    } targets[ACTIONS] = {
        [ENTITY] = {"there is no entity", level->placements.count},
        [CAMERA] = {"there is no camera", level->spots.count},
        [CURRENT] = {"there is no sink", level->spots.count},
        [FLIP] = {"there is no flip slot", 10},
        [FLIP_ON] = {"there is no flip slot", 10},
        [FLIP_OFF] = {"there is no flip slot", 10},
        [LOOK_AT] = {"there is no entity", level->placements.count},
        [MUSIC] = {"there is no track", 64},
        [EFFECT] = {"there is no flip effect", 17},
        [SECRET] = {"there is no secret", 16},
    };
    const char *remedy = "the action is dropped";
    if (action >= ACTIONS) {
        return report(scan, "there is no action", action, remedy);
    }
    if (targets[action].fault && parameter >= targets[action].count) {
        return report(scan, targets[action].fault, (int)parameter, remedy);
    }
    if (action == CAMERA && !tomb_range_fits(level->spots.items[parameter].room_or_strength, 1, level->rooms.count)) {
        return report(scan, "there is no room for camera", (int)parameter, remedy);
    }
    if (action == CURRENT && level->spots.items[parameter].flags_or_box >= level->boxes.count) {
        return report(scan, "there is no box for sink", (int)parameter, remedy);
    }
    scan->secrets |= (uint16_t)(action == SECRET ? 1u << parameter : 0);
    return true;
}

static void keep(Scan *scan, uint16_t word)
{
    tern_array_push(&scan->kept, word & (TOMB_LAST_BIT - 1));
}

static bool scan_trigger(Scan *scan, int type)
{
    bool sound = type <= LAST_TRIGGER_TYPE || report(scan, "there is no trigger type", type, "the trigger is dropped");
    keep(scan, take(scan));
    const size_t bare = scan->kept.count;
    uint16_t word = 0;
    if (type >= BY_SWITCH && type <= BY_PICKUP) {
        keep(scan, word = take(scan));
        if ((word & (uint32_t)PARAMETER_BITS) >= scan->level->placements.count) {
            sound = report(scan, "there is no entity", word & PARAMETER_BITS, "the trigger is dropped");
        }
    }
    while (!(word & TOMB_LAST_BIT)) {
        const uint16_t first = word = take(scan);
        const int action = first >> 10 & 15;
        const bool usable = action_is_sound(scan, action, first & PARAMETER_BITS);
        word = action == CAMERA ? take(scan) : word;
        if (usable) {
            keep(scan, first);
        }
        if (usable && action == CAMERA) {
            keep(scan, word);
        }
    }
    scan->kept.items[scan->kept.count - 1] |= TOMB_LAST_BIT;
    return sound && scan->kept.count > bare;
}

static bool scan_record(Scan *scan, uint16_t *header)
{
    const int function = *header & FUNCTION_BITS;
    keep(scan, *header);
    if (function == TOMB_RECORD_TRIGGER) {
        return scan_trigger(scan, *header >> 8 & 0x3f);
    }
    if (function < TOMB_RECORD_DOORWAY || function > TOMB_RECORD_DEATH) {
        *header |= TOMB_LAST_BIT; // Its length is not known.
        return report(scan, "there is no function", function, "it and the rest are dropped");
    }
    if (function == TOMB_RECORD_DEATH) {
        return true;
    }
    const uint16_t word = take(scan);
    tern_array_push(&scan->kept, word);
    return function != TOMB_RECORD_DOORWAY || word < scan->level->rooms.count ||
           report(scan, "there is no room", word, "the doorway is dropped");
}

static void scan_run(Scan *scan, uint32_t start)
{
    scan->at = start;
    scan->cut_short = scan->faulty = false;
    scan->kept.count = 0;
    size_t last_header = 0;
    for (uint16_t header = 0; !(header & TOMB_LAST_BIT) && !scan->cut_short;) {
        const size_t before = scan->kept.count;
        header = take(scan);
        if (scan_record(scan, &header) && !scan->cut_short) {
            last_header = before;
        } else {
            scan->kept.count = before;
        }
    }
    if (scan->kept.count) {
        scan->kept.items[last_header] |= TOMB_LAST_BIT;
    }
}

typedef TERN_ARRAY(uint16_t) Words;

/// Where the sector's records start from now on.
static uint16_t mend_run(Scan *scan, Words *copies, uint16_t start)
{
    scan_run(scan, start);
    tomb_inspection_spend(scan->inspection, scan->at - start);
    const size_t copy = scan->level->floor_data.count + copies->count;
    if (!scan->faulty) {
        return start;
    }
    if (!scan->kept.count) {
        return 0;
    }
    if (copy >= STARTS) {
        return tomb_inspection_warn(
            scan->inspection, "%s: the floor data is too full to mend it; all its records are dropped", scan->place);
    }
    for (size_t i = 0; i < scan->kept.count; i++) {
        tern_array_push(copies, scan->kept.items[i]);
    }
    return (uint16_t)copy;
}

void tomb_inspect_floor_data(Inspection *inspection)
{
    TombLevelData *level = inspection->level;
    Scan scan = {.inspection = inspection, .level = level};
    Words copies = {0};
    TernMap moved = {0};
    for (uint32_t r = 0; r < level->rooms.count; r++) {
        const TombRoom *room = &level->rooms.items[r];
        for (uint32_t i = 0; i < room->sectors.count; i++) {
            uint16_t *start = &room->sectors.items[i].floor_data;
            uint64_t now = 0;
            if (*start && inspection->work >= 0 && !tern_map_get(&moved, *start, &now)) {
                snprintf(scan.place, sizeof scan.place, "room %u, sector %u, %u", r, i / room->columns_z,
                         i % room->columns_z);
                now = mend_run(&scan, &copies, *start);
                tern_map_set(&moved, *start, now);
            }
            *start = (uint16_t)now;
        }
    }
    if (copies.count) {
        TOMB_LENGTHEN(level, level->floor_data, copies.count);
        for (size_t i = 0; i < copies.count; i++) {
            level->floor_data.items[level->floor_data.count - copies.count + i] = copies.items[i];
        }
    }
    tern_map_free(&moved);
    tern_array_free(&copies);
    tern_array_free(&scan.kept);
}

uint32_t tomb_level_secret_count(const TombLevelData *level)
{
    Scan scan = {.level = level};
    TernBitset seen = {0};
    for (uint32_t r = 0; r < level->rooms.count; r++) {
        for (uint32_t i = 0; i < level->rooms.items[r].sectors.count; i++) {
            const uint16_t start = level->rooms.items[r].sectors.items[i].floor_data;
            if (start && !tern_bitset_has(&seen, start)) {
                tern_bitset_set(&seen, start);
                scan_run(&scan, start);
            }
        }
    }
    tern_bitset_free(&seen);
    tern_array_free(&scan.kept);
    return (uint32_t)__builtin_popcount(scan.secrets);
}
