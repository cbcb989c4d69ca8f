#include "triggers.h"

#include "../camera/camera.h"
#include "../lara/lara.h"
#include "../things/trap.h"
#include "grid.h"
#include "points.h"
#include "sounds.h"

enum {
    FIRST_TRACK = 2,
    // The lessons of Lara's home, which wait for her to do as she is told.
    TRACK_JUMP = 28,
    TRACK_GRAB = 37,
    TRACK_SHIMMY = 41,
    TRACK_LEDGE = 42,
    TRACK_SWIM = 49,
    TRACK_FAREWELL = 50,
};

// One firing, and what its actions leave for after the last.
typedef struct Firing {
    const TombTrigger *trigger;
    bool flip;
    int32_t effect, look_at;
    TombAction camera; // Of that type if there is one.
} Firing;

bool tomb_item_on(TombItem *item)
{
    const bool on = item->bits == TOMB_ALL_BITS && item->timer.value >= 0;
    if (on && item->timer.value > 0) {
        item->timer.value = item->timer.value == 1 ? -1 : item->timer.value - 1;
    }
    return on != item->reversed;
}

static uint8_t combine(uint8_t bits, const TombTrigger *trigger, bool antipad_clears)
{
    if (trigger->type == TOMB_TRIGGER_SWITCH) {
        return bits ^ trigger->mask;
    }
    const bool clears = antipad_clears && trigger->type == TOMB_TRIGGER_ANTIPAD;
    return clears ? bits & (uint8_t)~trigger->mask : bits | trigger->mask;
}

static void work_item(Tomb *tomb, const TombTrigger *trigger, int32_t index)
{
    TombItem *item = tomb_edit_item(tomb, index);
    if (!item || item->spent || item->gone || item == tomb->lara) {
        return;
    }
    item->timer = trigger->timer;
    item->bits = combine(item->bits, trigger, true);
    if (item->bits != TOMB_ALL_BITS) {
        return;
    }
    item->spent = trigger->once;
    const bool dead = tomb_type_is_creature(item->type) && item->status == TOMB_FINISHED;
    if (!item->stepped && !dead) {
        tomb_start_item(item);
    }
}

static void work_flip(Tomb *tomb, Firing *firing, TombAction action)
{
    if (action.parameter >= TOMB_FLIP_SLOTS) {
        return;
    }
    TombLatch *slot = &tomb->state->flips[action.parameter];
    const bool flipped = tomb->state->flipped;
    if (action.type != TOMB_ACTION_FLIP) {
        firing->flip |= slot->bits == TOMB_ALL_BITS && flipped == (action.type == TOMB_ACTION_FLIP_OFF);
    } else if (!slot->spent) {
        slot->bits = combine(slot->bits, firing->trigger, false);
        slot->spent = slot->bits == TOMB_ALL_BITS && firing->trigger->once;
        firing->flip |= flipped != (slot->bits == TOMB_ALL_BITS);
    }
}

// The track that a lesson calls for now, or TOMB_NONE.
static int32_t lesson_track(Tomb *tomb, int32_t track)
{
    TombState *state = tomb->state;
    const bool played = state->tracks[track].bits == TOMB_ALL_BITS;
    const int32_t hers = tomb->lara->state;
    switch (track) {
    case TRACK_JUMP:
        return track + (played && hers == TOMB_STATE_JUMP_UP);
    case TRACK_GRAB:
    case TRACK_SHIMMY:
        return hers == TOMB_STATE_HANG ? track : TOMB_NONE;
    case TRACK_LEDGE:
        return track + (played && hers == TOMB_STATE_HANG);
    case TRACK_SWIM:
        return hers == TOMB_STATE_SURFACE_TREAD ? track : TOMB_NONE;
    case TRACK_FAREWELL:
        state->farewell = tern_unit_add(state->farewell, (TombTicks){played});
        state->finished |= !tern_unit_less(state->farewell, TOMB_FAREWELL_TIME);
        return !played && hers == TOMB_STATE_CLIMB_OUT ? track : TOMB_NONE;
    default:
        return track;
    }
}

static void work_music(Tomb *tomb, const TombTrigger *trigger, int32_t track)
{
    TombState *state = tomb->state;
    if (track == 0 && trigger->type == TOMB_TRIGGER_ANTIPAD && state->track != 0) {
        tomb_music(tomb, 0);
    }
    track = track >= FIRST_TRACK && track < TOMB_TRACKS ? lesson_track(tomb, track) : TOMB_NONE;
    if (track == TOMB_NONE || state->tracks[track].spent) {
        return;
    }
    TombLatch *latch = &state->tracks[track];
    latch->bits = combine(latch->bits, trigger, true);
    const bool on = latch->bits == TOMB_ALL_BITS;
    latch->spent = on && trigger->once;
    if (on != (state->track == track)) {
        tomb_music(tomb, on ? track : 0);
    }
}

static void find_secret(Tomb *tomb, int32_t number)
{
    if (number < 16 && !(tomb->state->secrets >> number & 1)) {
        tomb->state->secrets |= (uint16_t)(1u << number);
        // Not tomb_music: a track that the same sector names must not begin again.
        tern_send(tomb->world, (TombMusic, .track = TOMB_SECRET_TRACK));
    }
}

static void act(Tomb *tomb, Firing *firing, TombAction action)
{
    switch (action.type) {
    case TOMB_ACTION_ITEM:
        work_item(tomb, firing->trigger, action.parameter);
        break;
    case TOMB_ACTION_CAMERA:
        firing->camera = action;
        break;
    case TOMB_ACTION_CURRENT:
        tomb->state->sink = action.parameter;
        break;
    case TOMB_ACTION_FLIP:
    case TOMB_ACTION_FLIP_ON:
    case TOMB_ACTION_FLIP_OFF:
        work_flip(tomb, firing, action);
        break;
    case TOMB_ACTION_LOOK_AT:
        firing->look_at = action.parameter;
        break;
    case TOMB_ACTION_END:
        tomb->state->finished = true;
        break;
    case TOMB_ACTION_MUSIC:
        work_music(tomb, firing->trigger, action.parameter);
        break;
    case TOMB_ACTION_EFFECT:
        firing->effect = action.parameter;
        break;
    case TOMB_ACTION_SECRET:
        find_secret(tomb, action.parameter);
        break;
    }
}

// `going_back`: its switch is timed, and has sprung back.
static void fire(Tomb *tomb, const TombTrigger *trigger, bool going_back)
{
    Firing firing = {.trigger = trigger, .effect = TOMB_NONE, .look_at = TOMB_NONE};
    TombAction action;
    for (const uint16_t *word = trigger->actions; tomb_next_action(trigger, &word, &action);) {
        act(tomb, &firing, action);
    }
    if (firing.camera.type != TOMB_ACTION_CAMERA) {
        tomb->camera->look_at = firing.look_at == TOMB_NONE ? tomb->camera->look_at : firing.look_at;
    } else if (trigger->type != TOMB_TRIGGER_COMBAT && !going_back) {
        const TombShot shot = {firing.camera.parameter, firing.look_at, firing.camera.time, 8 * firing.camera.glide + 1,
                               trigger->type == TOMB_TRIGGER_HEAVY};
        tomb_camera_show(tomb, shot, firing.camera.once, trigger->type == TOMB_TRIGGER_SWITCH);
    }
    if (firing.flip) {
        tomb_flip(tomb);
        if (firing.effect != TOMB_NONE) {
            tomb->state->effect = firing.effect;
            tomb->state->effect_time.value = 0;
        }
    }
}

// Whether the switch, keyhole or pickup has just done its work, which this uses up.
static bool use_subject(Tomb *tomb, const TombTrigger *trigger, bool *going_back)
{
    TombItem *item = tomb_edit_item(tomb, trigger->subject);
    if (!item) {
        return false;
    }
    if (trigger->type == TOMB_TRIGGER_SWITCH) {
        if (item->status != TOMB_FINISHED) {
            return false;
        }
        const bool timed = trigger->timer.value != 0;
        *going_back = timed && item->state != TOMB_SWITCH_THROWN;
        if (timed && !*going_back) {
            item->timer = trigger->timer;
            item->status = TOMB_RUNNING;
        } else {
            tomb_stop_item(item, TOMB_IDLE);
        }
        return true;
    }
    const bool done = trigger->type == TOMB_TRIGGER_KEY
                          ? item->status == TOMB_RUNNING && tomb->her->hands != TOMB_HANDS_BUSY
                          : item->status == TOMB_HIDDEN && item->gone;
    item->status = done ? TOMB_FINISHED : item->status;
    return done;
}

static bool holds(Tomb *tomb, const TombTrigger *trigger, bool on_floor, bool *going_back)
{
    switch (trigger->type) {
    case TOMB_TRIGGER_PLAIN:
        return true;
    case TOMB_TRIGGER_PAD:
    case TOMB_TRIGGER_ANTIPAD:
        return on_floor;
    case TOMB_TRIGGER_SWITCH:
    case TOMB_TRIGGER_KEY:
    case TOMB_TRIGGER_PICKUP:
        return use_subject(tomb, trigger, going_back);
    case TOMB_TRIGGER_COMBAT:
        return tomb->her->hands == TOMB_HANDS_READY;
    default:
        return false;
    }
}

void tomb_test_triggers(Tomb *tomb, bool on_floor)
{
    TombItem *lara = tomb->lara;
    const TombCell cell = tomb_bottom_cell(tomb, lara->room, lara->position);
    tomb->state->sink = TOMB_NONE;
    if (cell.deadly && on_floor && lara->health.value > 0) {
        // From her waist, so that a bridge which a fall has just taken her through still counts.
        const TombLength3 waist = tomb_point_sub(lara->position, tomb_point(0, TOMB_LARA_HEIGHT.value / 2, 0));
        if (tomb_heights(tomb, lara->room, waist).deadly) {
            tomb_incinerate(tomb);
        }
    }
    if (!cell.trigger) {
        return;
    }
    TombAction action;
    for (const uint16_t *word = cell.trigger->actions; tomb_next_action(cell.trigger, &word, &action);) {
        if (action.type == TOMB_ACTION_CAMERA && cell.trigger->type != TOMB_TRIGGER_HEAVY) {
            tomb_camera_name_spot(tomb, action.parameter);
        }
    }
    bool going_back = false;
    if (holds(tomb, cell.trigger, on_floor, &going_back)) {
        fire(tomb, cell.trigger, going_back);
    }
}

void tomb_test_heavy_triggers(Tomb *tomb, const TombItem *item)
{
    const TombTrigger *trigger = tomb_bottom_cell(tomb, item->room, item->position).trigger;
    if (trigger && trigger->type == TOMB_TRIGGER_HEAVY) {
        fire(tomb, trigger, false);
    }
}
