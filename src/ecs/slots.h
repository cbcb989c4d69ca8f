// Entity slots: where each handle's entity is, and which handles come next.
#ifndef TERN_ECS_SLOTS_H
#define TERN_ECS_SLOTS_H

#include <tern/ecs.h>

// Nothing in the presentation domain may influence the simulation's, so each has its own slots, tables and clock.
typedef enum Domain {
    SIMULATION,
    PRESENTATION,
    DOMAIN_COUNT,
} Domain;

enum {
    PAGE_BITS = TERN_PP_PAGE_BITS,
    PAGE_SLOTS = 1 << PAGE_BITS,
    // These two keep a record at eight bytes, which is most of what a look-up costs. Retiring a slot wastes that much
    // once in 65,535 spawns.
    MAX_GENERATION = UINT16_MAX,
    MAX_TABLES = UINT16_MAX,
    MAX_PAGES = (1 << (32 - PAGE_BITS)) - 2,
};
#define NO_SLOT UINT32_MAX

typedef TernPpRecord Record;

typedef struct Links {
    uint32_t parent, first, last, next, previous; // Slots, or NO_SLOT.
} Links;

// Even pages belong to the simulation and odd ones to presentation.
typedef struct Page {
    Record records[PAGE_SLOTS];
    Links *links; // Null until one of its entities joins the hierarchy.
} Page;

typedef TERN_ARRAY(TernEntity) EntityArray;

typedef struct SlotPool {
    EntityArray free; // The next handle of each free slot. The last is used first.
    TERN_ARRAY(uint32_t) pages;
    uint32_t first_gap; // Every page of this domain below it is in use.
} SlotPool;

typedef struct Slots {
    // Each page's records. Gaps point at those of `nowhere`, so that a look-up needs no test for them.
    TERN_ARRAY(Record *) directory;
    TernPpShortcuts *mirror; // Told when the directory moves.
    Page *nowhere;
    SlotPool pools[DOMAIN_COUNT];
    TERN_ARRAY(Page *) spare;
} Slots;

// Lets one slice of a system take final handles while others do the same. Each lane is dealt a part of the free list,
// and beyond that takes every n-th unused page, so what it gets depends on no other lane's timing.
typedef struct SlotLane {
    size_t demand; // The most that a slice of its system ever took. It steers the deal.
    size_t top, share, taken;
    size_t next_page, page_step;
    uint32_t fresh, fresh_left;
    TERN_ARRAY(uint32_t) pages;
} SlotLane;

void tern_slots_init(Slots *slots, TernPpShortcuts *mirror);
void tern_slots_free(Slots *slots);
// Brings a page into use, with no slot alive or free.
void tern_slots_open_page(Slots *slots, uint32_t page);
// Opens the lowest unused page and returns its first slot.
uint32_t tern_slots_open_next_page(Slots *slots, Domain domain);
void tern_slots_refill(Slots *slots, Domain domain);
// Closes every page of the domain.
void tern_slots_reset(Slots *slots, Domain domain);

void tern_slots_deal(const Slots *slots, Domain domain, SlotLane *const *lanes, size_t count);
void tern_slots_claim_page(const Slots *slots, SlotLane *lane);
// Removes what the lanes took from the free list, and hands back what they left of their pages.
void tern_slots_collect(Slots *slots, Domain domain, SlotLane *const *lanes, size_t count);

static inline Domain slot_domain(uint32_t slot)
{
    return (Domain)(slot >> PAGE_BITS & 1u);
}

static inline Page *slot_page(const Slots *slots, uint32_t slot)
{
    return (Page *)slots->directory.items[slot >> PAGE_BITS];
}

static inline Record *slot_record(const Slots *slots, uint32_t slot)
{
    return &slot_page(slots, slot)->records[slot % PAGE_SLOTS];
}

// Null, or a record in table 0, if the handle is not alive.
static inline Record *find_record(const Slots *slots, TernEntity entity)
{
    if (TERN_UNLIKELY(entity.index >> PAGE_BITS >= slots->directory.count)) {
        return NULL;
    }
    Record *record = slot_record(slots, entity.index);
    return TERN_LIKELY(record->generation == entity.generation) ? record : NULL;
}

static inline Record *live_record(const Slots *slots, TernEntity entity)
{
    Record *record = find_record(slots, entity);
    return record && record->table ? record : NULL;
}

static inline TernEntity take_slot(Slots *slots, Domain domain)
{
    EntityArray *free = &slots->pools[domain].free;
    if (TERN_UNLIKELY(free->count == 0)) {
        tern_slots_refill(slots, domain);
    }
    return tern_array_pop(free);
}

static inline bool lane_has_slot(const SlotLane *lane)
{
    return lane->fresh_left > 0 || lane->taken < lane->share;
}

static inline TernEntity take_ready_slot(const Slots *slots, Domain domain, SlotLane *lane)
{
    if (lane->taken++ < lane->share) {
        return slots->pools[domain].free.items[lane->top - lane->taken];
    }
    lane->fresh_left--;
    return (TernEntity){lane->fresh++, 1};
}

static inline TernEntity take_slot_in_lane(const Slots *slots, Domain domain, SlotLane *lane)
{
    if (!lane_has_slot(lane)) {
        tern_slots_claim_page(slots, lane);
    }
    return take_ready_slot(slots, domain, lane);
}

// A slot whose generations have run out is retired, so that no handle is ever issued twice.
static inline void release_slot(Slots *slots, Record *record, TernEntity entity)
{
    record->table = 0;
    if (TERN_LIKELY(entity.generation < MAX_GENERATION)) {
        EntityArray *free = &slots->pools[slot_domain(entity.index)].free;
        tern_array_push(free, (TernEntity){entity.index, entity.generation + 1});
    }
}

#endif
