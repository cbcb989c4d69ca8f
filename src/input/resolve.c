// From the state of the controls to the values of the actions.
#include "input/table.h"

// A threshold lets go this much earlier than it took hold, so that a trembling finger does not rattle it.
#define RELEASE_RATIO 0.8f

static int level_of(const Table *table, const TernBinding *binding)
{
    for (size_t i = 0; i < table->sets_off.count; i++) {
        if (table->sets_off.items[i] == binding->set) {
            return LEVEL_OFF;
        }
    }
    for (size_t i = table->contexts.count; i-- > 0;) {
        const Context *context = &table->contexts.items[i];
        if (context->name == binding->context && (context->players >> binding->player & 1)) {
            return (int)i + 1;
        }
        if (context->exclusive >> binding->player & 1) {
            return LEVEL_OFF;
        }
    }
    return binding->context ? LEVEL_OFF : 0;
}

static void work_out_levels(Table *table)
{
    const TernBinding *bindings = table->in_force.items;
    Wire *wires = table->wires.items;
    const size_t count = table->wires.count;
    for (size_t i = 0; i < count; i++) {
        wires[i].level = level_of(table, &bindings[i]);
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; wires[i].level > 0 && !bindings[i].with[0] && k < count; k++) {
            if (wires[k].level < wires[i].level && bindings_overlap(&bindings[i], &bindings[k])) {
                wires[k].level = LEVEL_OFF;
            }
        }
    }
    // A toggle that nothing could switch off again would stick.
    for (size_t i = 0; i < table->actions.count; i++) {
        bool toggles = false;
        for (size_t k = 0; table->actions.items[i].latched != 0 && k < count; k++) {
            toggles |= wires[k].action == i && bindings[k].toggle;
        }
        table->actions.items[i].latched = toggles ? table->actions.items[i].latched : 0;
    }
    table->stale = false;
}

static float read_control(const TernControls *controls, int control, uint32_t player, float dead_zone)
{
    const Table *table = controls->table;
    if (is_fleeting(control)) {
        return control == table->moving.control ? table->moving.value : 0;
    }
    if (!is_pad_control(control)) {
        return controls->value[control];
    }
    float strongest = 0;
    for (size_t i = 0; i < TERN_MAX_PADS; i++) {
        const bool theirs = controls->pads[i].connected && controls->pads[i].player == player;
        const float value = theirs ? tern_pad_value(&table->pads[i], control, dead_zone) : 0;
        strongest = tern_abs(value) > tern_abs(strongest) ? value : strongest;
    }
    return strongest;
}

static float read_binding(const TernControls *controls, const TernBinding *binding, const Wire *wire)
{
    const int control = (int)binding->control;
    if (binding->threshold == 0 || !(is_stick(control) || is_trigger(control))) {
        const float dead_zone = binding->dead_zone != 0 ? TERN_MAX(binding->dead_zone, 0) : DEFAULT_DEAD_ZONE;
        return read_control(controls, control, binding->player, dead_zone);
    }
    const float travel = read_control(controls, control, binding->player, 0);
    const float needed = binding->threshold * (wire->raw != 0 ? RELEASE_RATIO : 1);
    return travel >= needed ? 1.0f : travel <= -needed ? -1.0f : 0.0f;
}

// These still work while text is typed, to end it or move on.
static bool edits_text(int control)
{
    return control < TERN_MOUSE_LEFT && control != TERN_KEY_ESCAPE && control != TERN_KEY_ENTER &&
           control != TERN_KEY_NUMPAD_ENTER && control != TERN_KEY_TAB && control != TERN_KEY_UP &&
           control != TERN_KEY_DOWN && !(control >= TERN_KEY_F1 && control <= TERN_KEY_F12);
}

static bool is_ready(const TernControls *controls, const TernBinding *binding, Wire *wire)
{
    const Table *table = controls->table;
    const int control = (int)binding->control;
    if (table->listener.state == TERN_LISTEN_WAITING || (table->typing && edits_text(control))) {
        wire->blocked = !is_pointer(control);
    }
    bool ready = wire->level != LEVEL_OFF && !wire->blocked;
    for (int i = 0; ready && i < TERN_MAX_MODIFIERS; i++) {
        ready =
            !binding->with[i] || read_control(controls, (int)binding->with[i], binding->player, DEFAULT_DEAD_ZONE) != 0;
    }
    return ready;
}

static int rank_of(const TernBinding *binding, const Wire *wire)
{
    return wire->level * (TERN_MAX_MODIFIERS + 1) + (binding->with[0] != 0) + (binding->with[1] != 0);
}

static bool is_outranked(const Table *table, size_t index)
{
    const TernBinding *bindings = table->in_force.items;
    const Wire *wires = table->wires.items;
    for (size_t i = 0; i < table->busy.count; i++) {
        const size_t rival = table->busy.items[i];
        if (wires[rival].ready && bindings_overlap(&bindings[rival], &bindings[index]) &&
            rank_of(&bindings[rival], &wires[rival]) > rank_of(&bindings[index], &wires[index])) {
            return true;
        }
    }
    return false;
}

// One press does one thing: the Escape that opens a menu does not close it, nor does S walk once Control+S is over.
static void block_the_losers(Table *table)
{
    const TernBinding *bindings = table->in_force.items;
    Wire *wires = table->wires.items;
    for (size_t i = 0; i < table->busy.count; i++) {
        const size_t loser = table->busy.items[i];
        const bool can_block = !wires[loser].on && !is_axis((int)bindings[loser].control);
        for (size_t k = 0; can_block && k < table->busy.count; k++) {
            const size_t winner = table->busy.items[k];
            wires[loser].blocked |= wires[winner].on && wires[winner].action != wires[loser].action &&
                                    bindings_overlap(&bindings[winner], &bindings[loser]);
        }
    }
}

static void drive(Table *table, const TernBinding *binding, const Wire *wire, bool was_on)
{
    Action *action = &table->actions.items[wire->action];
    const float scale = binding_scale(binding), value = wire->raw * scale;
    if (is_fleeting((int)binding->control)) {
        tern_slot_apply(&action->frame, value, true);
        action->fleeting += table->paused ? 0 : value;
    } else if (is_pointer((int)binding->control)) {
        action->pointer += value;
    } else if (!binding->toggle) {
        action->sum += value;
        action->limit = TERN_MAX(action->limit, tern_abs(scale));
    } else if (!was_on && (!table->paused || action->frame_only)) {
        action->latched = action->latched != 0 ? 0 : wire->raw > 0 ? scale : -scale;
    }
}

static void settle(const Table *table, Action *action)
{
    const float limit = TERN_MAX(action->limit, TERN_MAX(tern_abs(action->latched), 1));
    const float held = tern_clamp(action->sum + action->latched, -limit, limit) + action->pointer;
    if (!table->paused) {
        action->flips += (held != 0) != (action->held != 0);
        action->peak = held != 0 ? held : action->peak;
    }
    action->held = held;
    action->sum = action->limit = action->pointer = 0;
    tern_slot_apply(&action->frame, held + action->scripted, false);
}

void tern_table_resolve(TernControls *controls)
{
    Table *table = controls->table;
    if (table->stale) {
        work_out_levels(table);
    }
    const TernBinding *bindings = table->in_force.items;
    Wire *wires = table->wires.items;
    table->busy.count = 0;
    for (size_t i = 0; i < table->wires.count; i++) {
        wires[i].raw = read_binding(controls, &bindings[i], &wires[i]);
        if (wires[i].raw != 0) {
            wires[i].ready = is_ready(controls, &bindings[i], &wires[i]);
            tern_array_push(&table->busy, i);
        } else {
            wires[i].on = wires[i].blocked = false;
        }
    }
    for (size_t i = 0; i < table->busy.count; i++) {
        const size_t index = table->busy.items[i];
        const bool was_on = wires[index].on;
        wires[index].on = wires[index].ready && !is_outranked(table, index);
        if (wires[index].on) {
            drive(table, &bindings[index], &wires[index], was_on);
        }
    }
    block_the_losers(table);
    // Motion is over at once, so nothing would unblock it.
    for (size_t i = 0; table->moving.control && i < table->busy.count; i++) {
        wires[table->busy.items[i]].blocked &= !is_fleeting((int)bindings[table->busy.items[i]].control);
    }
    for (size_t i = 0; i < table->actions.count; i++) {
        settle(table, &table->actions.items[i]);
    }
}
