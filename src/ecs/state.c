#include "ecs/state.h"

#include "ecs/runner.h"

typedef struct Visit {
    Store *store;
    bool bookkeeping;
    SectionVisitor *visit;
    void *user;
} Visit;

static void emit(const Visit *visit, SectionKind kind, const TernType *type, const void *items, size_t count)
{
    visit->visit(visit->user, &(Section){.kind = kind, .type = type, .count = count}, items);
}

static bool any_bit(const uint64_t *words, size_t count)
{
    uint64_t bits = 0;
    for (size_t i = 0; words && i < count; i++) {
        bits |= words[i];
    }
    return bits != 0;
}

static void visit_table(const Visit *visit, const Table *table)
{
    emit(visit, SECTION_TABLE, TERN_TYPE(TernEntity), table->entities, table->count);
    for (size_t i = 0; i < table->key_count; i++) {
        Column *column = &table->columns[i];
        emit(visit, SECTION_COLUMN, column->type, column->data, table->count);
        if (any_bit(column->off, block_count(table->count))) {
            emit(visit, SECTION_OFF, TERN_TYPE(uint64_t), column->off, block_count(table->count));
        }
        if (column->stamps && visit->bookkeeping) {
            tern_column_settle(column, table->count);
            emit(visit, SECTION_STAMPS, TERN_TYPE(uint64_t), column->stamps, table->count * 2);
        }
    }
}

static void visit_children(const Visit *visit)
{
    const TernHierarchy hierarchy = tern_hierarchy_of(visit->store, SIMULATION);
    EntityArray *children = &visit->store->scratch_entities;
    children->count = 0;
    for (size_t i = 0; i < hierarchy.count; i++) {
        if (hierarchy.parents[i] != TERN_NO_PARENT) {
            tern_array_push(children, hierarchy.entities[i]);
        }
    }
    emit(visit, SECTION_CHILDREN, TERN_TYPE(TernEntity), children->items, children->count);
}

static void visit_types(const Visit *visit, SectionKind kind)
{
    const Store *store = visit->store;
    for (size_t i = 0; i < store->named.count; i++) {
        const TypeState *state = &store->types.items[store->named.items[i]->id];
        const Channel *channel = kind == SECTION_EVENTS ? state->events[SIMULATION] : state->removals[SIMULATION];
        if (kind == SECTION_RESOURCE && state->has_resource && !(state->type->flags & OUTSIDE_SIMULATION)) {
            visit->visit(visit->user, &(Section){kind, state->type, state->resource_owner, 0, 1}, state->resource);
        } else if (kind != SECTION_RESOURCE && channel && channel->count) {
            visit->visit(visit->user, &(Section){kind, channel->item, state->type, 0, channel->count}, channel->items);
        }
    }
}

static bool keeps_local(const ParamState *state)
{
    return state->local && !(state->param.type->flags & OUTSIDE_SIMULATION);
}

static bool has_unread(const ParamState *state)
{
    return state->reader && state->reader->cursor < state->reader->channel->count;
}

static void visit_runner(const Visit *visit, const Runner *runner)
{
    bool has_state = visit->bookkeeping && (runner->demand || !runner->bare);
    for (size_t i = 0; i < runner->params.count; i++) {
        has_state |= keeps_local(&runner->params.items[i]) || has_unread(&runner->params.items[i]);
    }
    if (!has_state) {
        return;
    }
    const TernType *number = TERN_TYPE(uint64_t);
    const uint64_t numbers[] = {runner->watch.since[SIMULATION], runner->demand};
    visit->visit(visit->user, &(Section){SECTION_SYSTEM, number, NULL, runner->key, visit->bookkeeping ? 2 : 0},
                 numbers);
    for (size_t i = 0; i < runner->params.count; i++) {
        const ParamState *state = &runner->params.items[i];
        const TernType *type = state->param.type;
        if (keeps_local(state)) {
            uint64_t earlier = 0;
            for (size_t k = 0; k < i; k++) {
                earlier += runner->params.items[k].local && runner->params.items[k].param.type == type;
            }
            visit->visit(visit->user, &(Section){SECTION_LOCAL, type, NULL, earlier, 1}, state->local);
        } else if (has_unread(state)) {
            const uint64_t place[] = {state->reader->channel->count - state->reader->cursor, state->reader->idle};
            visit->visit(visit->user,
                         &(Section){SECTION_READER, number, type, state->param.kind == TERN_PARAM_REMOVED, 2}, place);
        }
    }
}

void tern_state_visit(Store *store, bool bookkeeping, SectionVisitor *visit, void *user)
{
    const Visit all = {store, bookkeeping, visit, user};
    const SlotPool *pool = &store->slots.pools[SIMULATION];
    if (bookkeeping) {
        emit(&all, SECTION_CLOCK, TERN_TYPE(uint64_t), &store->clocks[SIMULATION], 1);
        emit(&all, SECTION_PAGES, TERN_TYPE(uint32_t), pool->pages.items, pool->pages.count);
    }
    emit(&all, SECTION_FREE, TERN_TYPE(TernEntity), pool->free.items, pool->free.count);
    for (size_t i = 0; i < store->ordered.count && store->ordered.items[i]->domain == SIMULATION; i++) {
        if (store->ordered.items[i]->count) {
            visit_table(&all, store->ordered.items[i]);
        }
    }
    visit_children(&all);
    visit_types(&all, SECTION_RESOURCE);
    visit_types(&all, SECTION_EVENTS);
    visit_types(&all, SECTION_REMOVALS);
    for (size_t i = 0; i < store->runners.count; i++) {
        if (store->runners.items[i]->view.author.domain == SIMULATION) {
            visit_runner(&all, store->runners.items[i]);
        }
    }
    tern_outside_visit(store, bookkeeping, visit, user);
}

typedef struct Hashing {
    const Store *store;
    uint64_t hash;
} Hashing;

static void hash_section(void *user, const Section *section, const void *items)
{
    Hashing *hashing = user;
    const uint64_t header[] = {section->kind, section->type->name_hash,
                               section->subject ? section->subject->name_hash : 0, section->key, section->count};
    hashing->hash =
        tern_field_hash(hashing->store, (TernField){NULL, section->type, 0, 1}, (Source){items, section->type->size},
                        section->count, tern_hash_bytes(header, sizeof header, hashing->hash));
}

uint64_t tern_world_hash(const TernWorld *world)
{
    tern_access_need_direct(world, "tern_world_hash");
    Hashing hashing = {world->store, 0};
    tern_state_visit(world->store, false, hash_section, &hashing);
    return hashing.hash;
}
