#include "ecs/slots.h"

#include <string.h>

void tern_slots_init(Slots *slots, TernPpShortcuts *mirror)
{
    slots->mirror = mirror;
    slots->nowhere = TERN_NEW(Page);
    slots->pools[PRESENTATION].first_gap = 1;
}

void tern_slots_reset(Slots *slots, Domain domain)
{
    SlotPool *pool = &slots->pools[domain];
    for (size_t i = 0; i < pool->pages.count; i++) {
        Record **entry = &slots->directory.items[pool->pages.items[i]];
        tern_array_push(&slots->spare, (Page *)*entry);
        *entry = slots->nowhere->records;
    }
    pool->pages.count = pool->free.count = 0;
    pool->first_gap = domain;
}

void tern_slots_free(Slots *slots)
{
    for (Domain domain = 0; domain < DOMAIN_COUNT; domain++) {
        tern_slots_reset(slots, domain);
        tern_array_free(&slots->pools[domain].free);
        tern_array_free(&slots->pools[domain].pages);
    }
    for (size_t i = 0; i < slots->spare.count; i++) {
        tern_free(slots->spare.items[i]->links);
        tern_free(slots->spare.items[i]);
    }
    tern_array_free(&slots->spare);
    tern_array_free(&slots->directory);
    tern_free(slots->nowhere);
}

static bool page_in_use(const Slots *slots, size_t page)
{
    return page < slots->directory.count && slots->directory.items[page] != slots->nowhere->records;
}

// The records are left for the caller to fill.
static Page *add_page(Slots *slots, uint32_t number)
{
    TERN_ASSERT(number < MAX_PAGES, "the world has run out of entity slots");
    while (slots->directory.count <= number) {
        tern_array_push(&slots->directory, slots->nowhere->records);
    }
    slots->mirror->pages = slots->directory.items;
    slots->mirror->page_count = slots->directory.count;
    Page *page = NULL;
    if (slots->spare.count) {
        page = tern_array_pop(&slots->spare);
    } else {
        page = tern_realloc(NULL, sizeof *page);
        page->links = NULL;
    }
    if (page->links) {
        memset(page->links, 0xff, PAGE_SLOTS * sizeof *page->links);
    }
    slots->directory.items[number] = page->records;

    SlotPool *pool = &slots->pools[number % DOMAIN_COUNT];
    tern_array_push(&pool->pages, number);
    while (page_in_use(slots, pool->first_gap)) {
        pool->first_gap += DOMAIN_COUNT;
    }
    return page;
}

void tern_slots_open_page(Slots *slots, uint32_t page)
{
    memset(add_page(slots, page)->records, 0, PAGE_SLOTS * sizeof(Record));
}

uint32_t tern_slots_open_next_page(Slots *slots, Domain domain)
{
    const uint32_t page = slots->pools[domain].first_gap;
    add_page(slots, page);
    return page << PAGE_BITS;
}

static void free_run(SlotPool *pool, uint32_t first, uint32_t count)
{
    tern_array_reserve(&pool->free, pool->free.count + count);
    TernEntity *top = pool->free.items + pool->free.count;
    // As one number, which takes one store.
    uint64_t bits = 0, one = 0;
    memcpy(&bits, &(TernEntity){first + count - 1, 1}, sizeof bits);
    memcpy(&one, &(TernEntity){1, 0}, sizeof one);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++, bits -= one) {
        memcpy(&top[i], &bits, sizeof bits);
    }
    pool->free.count += count;
}

void tern_slots_refill(Slots *slots, Domain domain)
{
    SlotPool *pool = &slots->pools[domain];
    const uint32_t page = pool->first_gap;
    tern_slots_open_page(slots, page);
    free_run(pool, page << PAGE_BITS, PAGE_SLOTS);
}

// Small demands are met first, then large ones, and the rest is shared out. So the free list stops growing once it
// covers every lane's demand.
void tern_slots_deal(const Slots *slots, Domain domain, SlotLane *const *lanes, size_t count)
{
    if (count == 0) {
        return;
    }
    const SlotPool *pool = &slots->pools[domain];
    size_t left = pool->free.count;
    const size_t even = left / count;
    for (size_t i = 0; i < count; i++) {
        lanes[i]->share = TERN_MIN(lanes[i]->demand, even);
        left -= lanes[i]->share;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t more = TERN_MIN(lanes[i]->demand - lanes[i]->share, left);
        lanes[i]->share += more;
        left -= more;
    }
    size_t top = pool->free.count;
    for (size_t i = 0; i < count; i++) {
        SlotLane *lane = lanes[i];
        lane->share += left / count;
        lane->top = top;
        top -= lane->share;
        lane->taken = lane->fresh_left = 0;
        lane->pages.count = 0;
        lane->next_page = pool->first_gap + i * DOMAIN_COUNT;
        lane->page_step = count * DOMAIN_COUNT;
    }
}

void tern_slots_claim_page(const Slots *slots, SlotLane *lane)
{
    while (page_in_use(slots, lane->next_page)) {
        lane->next_page += lane->page_step;
    }
    TERN_ASSERT(lane->next_page < MAX_PAGES,
                "one system spawned %zu entities in a stage, which is too many; give it write_world", lane->taken);
    const uint32_t page = (uint32_t)lane->next_page;
    lane->next_page += lane->page_step;
    tern_array_push(&lane->pages, page);
    lane->fresh = page << PAGE_BITS;
    lane->fresh_left = PAGE_SLOTS;
}

void tern_slots_collect(Slots *slots, Domain domain, SlotLane *const *lanes, size_t count)
{
    SlotPool *pool = &slots->pools[domain];
    // Going from the top down, the entry that fills a hole is never one that was taken.
    for (size_t i = 0; i < count; i++) {
        const SlotLane *lane = lanes[i];
        for (size_t k = 1; k <= TERN_MIN(lane->taken, lane->share); k++) {
            tern_array_swap_remove(&pool->free, lane->top - k);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const SlotLane *lane = lanes[i];
        for (size_t k = 0; k < lane->pages.count; k++) {
            tern_slots_open_page(slots, lane->pages.items[k]);
        }
        if (lane->fresh_left) {
            free_run(pool, lane->fresh, lane->fresh_left);
        }
    }
}
