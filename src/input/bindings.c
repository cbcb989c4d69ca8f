// The table of bindings: the game's defaults, the player's changes, and which of them are in force.
#include "input/table.h"

#include <string.h>

static bool is_bindable(int control)
{
    return (control >= 0 && control < TERN_KEY_CONTROL) || tern_control_name((TernControl)control);
}

bool tern_binding_check(const TernBinding *binding)
{
    if (!binding->action || !binding->action[0]) {
        return tern_set_error("a binding needs the name of an action");
    }
    for (int i = 0; i <= TERN_MAX_MODIFIERS; i++) {
        const int control = (int)(i < TERN_MAX_MODIFIERS ? binding->with[i] : binding->control);
        if (!is_bindable(control)) {
            return tern_set_error("%d is not a TernControl that can be bound", control);
        }
        if (i < TERN_MAX_MODIFIERS && is_axis(control)) {
            return tern_set_error("%s is an axis, so it can only come last in a chord",
                                  tern_control_name((TernControl)control));
        }
    }
    if (binding->player >= TERN_MAX_LOCAL_PLAYERS) {
        return tern_set_error("the player must be below %d", TERN_MAX_LOCAL_PLAYERS);
    }
    if (!(tern_abs(binding->scale) <= 1e6f)) {
        return tern_set_error("the scale must be from -1000000 to 1000000");
    }
    if (!(binding->dead_zone < 1 && binding->dead_zone >= -1) ||
        !(binding->threshold >= 0 && binding->threshold <= 1)) {
        return tern_set_error("a dead zone is below 1, and a threshold from 0 to 1: they are parts of the full travel");
    }
    return true;
}

const char *tern_table_name(Table *table, const char *name)
{
    return name && name[0] ? tern_name_map_set(&table->names, name, 0) : NULL;
}

TernBinding tern_table_own(Table *table, const TernBinding *binding)
{
    TERN_ASSERT(tern_binding_check(binding), "cannot bind \"%s\": %s", binding->action ? binding->action : "",
                tern_error());
    TernBinding own = *binding;
    own.action = tern_table_name(table, binding->action);
    own.context = tern_table_name(table, binding->context);
    own.set = tern_table_name(table, binding->set);
    own.scale = own.scale != 0 ? own.scale : 1;
    if (!own.with[0]) {
        own.with[0] = own.with[1];
        own.with[1] = TERN_NO_CONTROL;
    }
    return own;
}

Action *tern_table_find_action(const Table *table, uint64_t action, uint32_t player)
{
    uint64_t index = 0;
    const bool found = tern_map_get(&table->action_by_key, tern_hash_combine(action, player), &index);
    return found ? &table->actions.items[index] : NULL;
}

Action *tern_table_action(Table *table, uint64_t action, uint32_t player)
{
    if (!tern_table_find_action(table, action, player)) {
        tern_map_set(&table->action_by_key, tern_hash_combine(action, player), table->actions.count);
        tern_array_push(&table->actions, (Action){.frame = {.action = action, .player = player}, .frame_only = true});
    }
    return tern_table_find_action(table, action, player);
}

static bool same_modifiers(const TernBinding *a, const TernBinding *b)
{
    return (a->with[0] == b->with[0] && a->with[1] == b->with[1]) ||
           (a->with[0] == b->with[1] && a->with[1] == b->with[0]);
}

static bool same_controls(const TernBinding *a, const TernBinding *b)
{
    return same_group(a, b) && a->control == b->control && same_modifiers(a, b) && a->set == b->set;
}

static bool same_binding(const TernBinding *a, const TernBinding *b)
{
    return same_controls(a, b) && a->scale == b->scale && a->dead_zone == b->dead_zone &&
           a->threshold == b->threshold && a->inverted == b->inverted && a->toggle == b->toggle;
}

static void put_in_force(Table *table, TernBinding binding, bool frame_only, const Bindings *busy, const Wire *wires)
{
    Action *action = tern_table_action(table, tern_hash_text(binding.action), binding.player);
    binding.frame_only = frame_only;
    action->frame_only &= frame_only;
    Wire wire = {.action = (size_t)(action - table->actions.items)};
    for (size_t i = 0; i < busy->count; i++) {
        if (same_controls(&busy->items[i], &binding)) {
            wire.on = wires[i].on;
            wire.blocked = wires[i].blocked;
        }
    }
    tern_array_push(&table->in_force, binding);
    tern_array_push(&table->wires, wire);
    table->pad_players |= is_pad_control((int)binding.control) ? 1u << binding.player : 0;
}

// Returns where the next group of defaults begins.
static size_t put_group_in_force(Table *table, size_t first, const Bindings *busy, const Wire *wires)
{
    const TernBinding *defaults = table->defaults.items;
    const size_t before = table->in_force.count;
    size_t end = first;
    bool frame_only = false, listed = false;
    for (; end < table->defaults.count && same_group(&defaults[first], &defaults[end]); end++) {
        frame_only |= defaults[end].frame_only;
    }
    for (size_t i = 0; i < table->changes.count; i++) {
        if (same_group(&defaults[first], &table->changes.items[i])) {
            put_in_force(table, table->changes.items[i], frame_only, busy, wires);
        }
    }
    const bool changed = table->in_force.count > before;
    for (size_t i = first; !changed && i < end; i++) {
        put_in_force(table, defaults[i], frame_only, busy, wires);
    }
    for (size_t i = table->action_names.count; !listed && i-- > 0;) {
        listed = table->action_names.items[i] == defaults[first].action;
    }
    if (!listed) {
        tern_array_push(&table->action_names, defaults[first].action);
    }
    return end;
}

void tern_table_rebuild(TernControls *controls)
{
    Table *table = controls->table;
    // A key that is held must not seem to be pressed anew.
    Bindings busy = {0};
    TERN_ARRAY(Wire) wires = {0};
    for (size_t i = 0; i < table->wires.count; i++) {
        if (table->wires.items[i].on || table->wires.items[i].blocked) {
            tern_array_push(&busy, table->in_force.items[i]);
            tern_array_push(&wires, table->wires.items[i]);
        }
    }
    const uint32_t pad_players = table->pad_players;
    table->in_force.count = table->wires.count = table->action_names.count = table->pad_players = 0;
    for (size_t i = 0; i < table->actions.count; i++) {
        table->actions.items[i].frame_only = true;
    }
    for (size_t first = 0; first < table->defaults.count;) {
        first = put_group_in_force(table, first, &busy, wires.items);
    }
    table->stale = true;
    if (pad_players != table->pad_players) {
        tern_devices_deal(controls);
    }
    tern_array_free(&busy);
    tern_array_free(&wires);
}

void tern_table_add_default(Table *table, const TernBinding *binding)
{
    Bindings *defaults = &table->defaults;
    size_t place = defaults->count;
    for (size_t i = 0; i < defaults->count; i++) {
        if (same_controls(&defaults->items[i], binding)) {
            defaults->items[i] = *binding;
            return;
        }
        place = same_group(&defaults->items[i], binding) ? i + 1 : place;
    }
    tern_array_push(defaults, *binding);
    memmove(&defaults->items[place + 1], &defaults->items[place], (defaults->count - 1 - place) * sizeof *binding);
    defaults->items[place] = *binding;
}

void tern_controls_bind(TernControls *controls, const TernBinding *binding)
{
    if (controls) {
        const TernBinding own = tern_table_own(controls->table, binding);
        tern_table_add_default(controls->table, &own);
        tern_table_rebuild(controls);
    }
}

static bool same_action(const TernBinding *a, const TernBinding *b)
{
    return a->action == b->action;
}

static bool same_owner(const TernBinding *a, const TernBinding *b)
{
    return a->player == b->player && (!b->action || a->action == b->action);
}

// Returns whether there were any.
static bool drop(Bindings *bindings, bool (*matches)(const TernBinding *, const TernBinding *), TernBinding like)
{
    const size_t count = bindings->count;
    bindings->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!matches(&bindings->items[i], &like)) {
            bindings->items[bindings->count++] = bindings->items[i];
        }
    }
    return bindings->count < count;
}

void tern_controls_unbind(TernControls *controls, const char *action)
{
    if (controls) {
        drop(&controls->table->defaults, same_action,
             (TernBinding){.action = tern_table_name(controls->table, action)});
        tern_table_rebuild(controls);
    }
}

void tern_controls_reset(TernControls *controls, uint32_t player, const char *action)
{
    if (controls) {
        Table *table = controls->table;
        table->unsaved |= drop(&table->changes, same_owner,
                               (TernBinding){.action = tern_table_name(table, action), .player = player});
        tern_table_rebuild(controls);
    }
}

// Whether the changes from `first` on, which are one group, say just what the defaults do.
static bool equals_defaults(const Table *table, size_t first)
{
    size_t next = first;
    for (size_t i = 0; i < table->defaults.count; i++) {
        const TernBinding *binding = &table->defaults.items[i];
        if (same_group(binding, &table->changes.items[first]) &&
            (next == table->changes.count || !same_binding(binding, &table->changes.items[next++]))) {
            return false;
        }
    }
    return next == table->changes.count;
}

void tern_controls_change(TernControls *controls, size_t index, const TernBinding *binding)
{
    if (!controls) {
        return;
    }
    Table *table = controls->table;
    TERN_ASSERT(index == TERN_NO_BINDING || index < table->in_force.count, "there are %zu bindings, and none at %zu",
                table->in_force.count, index);
    TernBinding changed = *binding;
    if (index != TERN_NO_BINDING) {
        changed.action = table->in_force.items[index].action;
        changed.player = table->in_force.items[index].player;
        changed.context = table->in_force.items[index].context;
    }
    changed = tern_table_own(table, &changed);
    drop(&table->changes, same_group, changed);
    const size_t first = table->changes.count;
    for (size_t i = 0; i < table->in_force.count; i++) {
        if (same_group(&table->in_force.items[i], &changed)) {
            tern_array_push(&table->changes, i == index ? changed : table->in_force.items[i]);
        }
    }
    TERN_ASSERT(table->changes.count > first, "\"%s\" has no binding for that player and context; tern_bind it first",
                changed.action);
    if (index == TERN_NO_BINDING) {
        tern_array_push(&table->changes, changed);
    }
    table->changes.count = equals_defaults(table, first) ? first : table->changes.count;
    table->unsaved = true;
    tern_table_rebuild(controls);
    // The key that was just chosen may still be down.
    for (size_t i = 0; i < table->wires.count; i++) {
        const TernBinding *other = &table->in_force.items[i];
        table->wires.items[i].blocked |=
            same_controls(other, &changed) && !table->wires.items[i].on && !is_axis((int)other->control);
    }
}

static bool same_name(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

static bool modifiers_overlap(const TernBinding *a, const TernBinding *b)
{
    return (controls_overlap((int)a->with[0], (int)b->with[0]) && controls_overlap((int)a->with[1], (int)b->with[1])) ||
           (controls_overlap((int)a->with[0], (int)b->with[1]) && controls_overlap((int)a->with[1], (int)b->with[0]));
}

size_t tern_controls_conflict(const TernControls *controls, const TernBinding *binding, size_t from)
{
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    for (size_t i = from; binding->control && i < count; i++) {
        const TernBinding *other = &bindings[i];
        const bool agrees = same_name(other->action, binding->action) && other->player == binding->player &&
                            (is_axis((int)other->control) || binding_scale(other) * binding_scale(binding) > 0);
        if (!agrees && bindings_overlap(other, binding) && modifiers_overlap(other, binding) &&
            same_name(other->context, binding->context)) {
            return i;
        }
    }
    return TERN_NO_BINDING;
}

const TernBinding *tern_controls_bindings(const TernControls *controls, size_t *count)
{
    *count = controls ? controls->table->in_force.count : 0;
    return controls ? controls->table->in_force.items : NULL;
}

const TernBinding *tern_controls_defaults(const TernControls *controls, size_t *count)
{
    *count = controls ? controls->table->defaults.count : 0;
    return controls ? controls->table->defaults.items : NULL;
}

const char *const *tern_controls_actions(const TernControls *controls, size_t *count)
{
    *count = controls ? controls->table->action_names.count : 0;
    return controls ? controls->table->action_names.items : NULL;
}
