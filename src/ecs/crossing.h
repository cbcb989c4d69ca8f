// Adding or removing one component between two plain tables, from a plan that holds every address it needs.
#ifndef TERN_ECS_CROSSING_H
#define TERN_ECS_CROSSING_H

#include "ecs/store.h"

typedef struct Carry {
    char *to, *from;
    size_t size;
} Carry;

struct Crossing {
    uint64_t stamp; // From crossing_stamp. The rest is stale if it differs.
    Table *to;
    char *odd; // The column that only one of the tables has.
    size_t odd_size;
    const Carry *end;
    Carry carries[];
};

// Call after an entity has gone the slow way from `from` to `to`, which differ in `type`.
void tern_crossing_plan(Table *from, Table *to, const TernType *type);

static inline uint64_t crossing_stamp(const Store *store, bool adds)
{
    return store->layout_version + adds;
}

static inline __attribute__((always_inline)) void carry(Carry column, size_t row, size_t old_row, size_t last)
{
    copy_item(column.to + row * column.size, column.from + old_row * column.size, column.size);
    expect_appends(column.to + row * column.size);
    if (TERN_LIKELY(old_row != last)) {
        copy_item(column.from + old_row * column.size, column.from + last * column.size, column.size);
    }
}

// Does nothing and returns false unless there is a current plan.
static inline __attribute__((always_inline)) bool cross(Store *store, TernEntity entity, const TernType *type,
                                                        bool adds, const void *value)
{
    Record *record = find_record(&store->slots, entity);
    if (TERN_UNLIKELY(!record)) {
        return false;
    }
    Table *from = store->tables.items[record->table];
    const Crossing *plan = type->id < from->crossings.count ? from->crossings.items[type->id] : NULL;
    if (TERN_UNLIKELY(!plan || plan->stamp != crossing_stamp(store, adds) || plan->to->count == plan->to->capacity)) {
        return false;
    }
    Table *to = plan->to;
    const size_t old_row = record->row, row = to->count++, last = --from->count;
    from->version++;
    const TernEntity moved = from->entities[last];
    slot_record(&store->slots, moved.index)->row = (uint32_t)old_row;
    to->entities[row] = from->entities[old_row];
    from->entities[old_row] = moved;
    expect_appends(&to->entities[row]);
    record->table = to->index;
    record->row = (uint32_t)row;

    // The value goes first, since it may lie in a row that is about to move. What comes and goes is mostly one number.
    if (TERN_LIKELY(plan->odd_size == 4)) {
        memmove(plan->odd + (adds ? row : old_row) * 4, adds ? value : plan->odd + last * 4, 4);
    } else if (adds) {
        copy_fresh(plan->odd + row * plan->odd_size, value, plan->odd_size);
    } else if (old_row != last) {
        copy_item(plan->odd + old_row * plan->odd_size, plan->odd + last * plan->odd_size, plan->odd_size);
    }
    for (const Carry *column = plan->carries, *end = plan->end; column != end; column++) {
        if (TERN_LIKELY(column->size == 12)) {
            carry((Carry){column->to, column->from, 12}, row, old_row, last);
        } else {
            carry(*column, row, old_row, last);
        }
    }
    return true;
}

#endif
