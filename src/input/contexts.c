// Switching bindings on and off: contexts and sets.
#include "input/table.h"

#include <string.h>

static size_t find_context(const Table *table, const char *name)
{
    TERN_ASSERT(name && name[0], "a context needs a name");
    size_t i = 0;
    while (i < table->contexts.count && strcmp(table->contexts.items[i].name, name) != 0) {
        i++;
    }
    return i;
}

void tern_controls_enter(TernControls *controls, const TernContextDesc *context)
{
    if (!controls) {
        return;
    }
    Table *table = controls->table;
    const size_t i = find_context(table, context->name);
    if (i == table->contexts.count) {
        tern_array_push(&table->contexts, (Context){tern_table_name(table, context->name), 0, 0});
    }
    Context *entered = &table->contexts.items[i];
    const uint32_t players = context->players ? context->players : UINT32_MAX;
    const uint32_t exclusive = context->exclusive ? entered->exclusive | players : entered->exclusive & ~players;
    table->stale |= (players & ~entered->players) || exclusive != entered->exclusive;
    entered->players |= players;
    entered->exclusive = exclusive;
}

void tern_controls_leave(TernControls *controls, const TernContextDesc *context)
{
    Table *table = controls ? controls->table : NULL;
    const size_t i = table ? find_context(table, context->name) : 0;
    if (!table || i == table->contexts.count) {
        return;
    }
    Context *left = &table->contexts.items[i];
    const uint32_t staying = context->players ? ~context->players : 0;
    table->stale |= (left->players & ~staying) != 0;
    left->players &= staying;
    left->exclusive &= staying;
    if (!left->players) {
        memmove(left, left + 1, (--table->contexts.count - i) * sizeof *left);
    }
}

bool tern_controls_in_context(const TernControls *controls, uint32_t player, const char *context)
{
    const Table *table = controls ? controls->table : NULL;
    const size_t i = table ? find_context(table, context) : 0;
    return table && i < table->contexts.count && player < TERN_MAX_LOCAL_PLAYERS &&
           (table->contexts.items[i].players >> player & 1);
}

void tern_controls_enable_set(TernControls *controls, const char *set, bool enabled)
{
    TERN_ASSERT(set && set[0], "a set needs a name");
    if (!controls) {
        return;
    }
    Table *table = controls->table;
    set = tern_table_name(table, set);
    size_t i = 0;
    while (i < table->sets_off.count && table->sets_off.items[i] != set) {
        i++;
    }
    if (enabled && i < table->sets_off.count) {
        tern_array_swap_remove(&table->sets_off, i);
        table->stale = true;
    } else if (!enabled && i == table->sets_off.count) {
        tern_array_push(&table->sets_off, set);
        table->stale = true;
    }
}
