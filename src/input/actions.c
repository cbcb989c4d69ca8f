// The simulation's side of input: each tick's changes become the state of its actions.
#include "input/table.h"

#include <string.h>

static uint32_t find_slot(const TernInput *input, uint64_t action, uint32_t player)
{
    const uint32_t count = TERN_MIN(input->count, TERN_MAX_ACTIONS);
    uint32_t i = 0;
    while (i < count && (input->slots[i].action != action || input->slots[i].player != player)) {
        i++;
    }
    return i;
}

TernAction tern_player_action(const TernInput *input, uint32_t player, const char *action)
{
    const uint32_t i = find_slot(input, tern_hash_text(action), player);
    return i < TERN_MIN(input->count, TERN_MAX_ACTIONS) ? input->slots[i].state : (TernAction){0};
}

TernAction tern_action(const TernInput *input, const char *action)
{
    return tern_player_action(input, 0, action);
}

TernVec2 tern_action_direction(const TernInput *input, uint32_t player, const char *x, const char *y)
{
    const TernVec2 sum = {tern_player_action(input, player, x).value, tern_player_action(input, player, y).value};
    const float length = TERN_MAX(tern_sqrt(sum.x * sum.x + sum.y * sum.y), 1);
    return (TernVec2){sum.x / length, sum.y / length};
}

void tern_slot_settle(TernActionSlot *slot)
{
    slot->fleeting = 0;
    slot->state = (TernAction){.value = slot->held, .down = slot->held != 0};
}

void tern_slot_apply(TernActionSlot *slot, float value, bool fleeting)
{
    TernAction *state = &slot->state;
    const bool was_down = state->down;
    if (fleeting) {
        slot->fleeting += value;
    } else {
        slot->held = value;
    }
    state->value = slot->held + slot->fleeting;
    state->down = state->value != 0;
    state->pressed |= state->down && !was_down;
    state->released |= was_down && !state->down;
}

// Only actions that are still held keep their slots.
static void begin_tick(TernInput *input)
{
    const uint32_t count = TERN_MIN(input->count, TERN_MAX_ACTIONS);
    input->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        TernActionSlot slot = input->slots[i];
        if (slot.held != 0) {
            tern_slot_settle(&slot);
            input->slots[input->count++] = slot;
        }
    }
    memset(&input->slots[input->count], 0, (count - input->count) * sizeof *input->slots);
}

static void apply(TernInput *input, const TernActionChange *change)
{
    const uint32_t i = find_slot(input, change->action, change->player);
    if (i == TERN_MAX_ACTIONS || !__builtin_isfinite(change->value)) {
        return;
    }
    TernActionSlot *slot = &input->slots[i];
    if (i == input->count) {
        *slot = (TernActionSlot){.action = change->action, .player = change->player};
        input->count++;
    }
    tern_slot_apply(slot, change->value, change->fleeting);
}

TERN_SYSTEM(update_actions, write_res(TernInput, input), receive(TernActionChange, changes, count))
{
    begin_tick(input);
    for (size_t i = 0; i < count; i++) {
        apply(input, &changes[i]);
    }
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (TernInput));
    tern_playback_set_up(app);
    tern_input_functions_setup(app);
    return tern_add_system(app, update_actions, .stage = TERN_FIRST, .name = "input", .after = {"time"});
}

const TernFeature *tern_input_feature(void)
{
    static const TernFeature feature = {.name = "input", .setup = set_up};
    return &feature;
}
