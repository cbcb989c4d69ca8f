// What a creature wants, and where that takes it.
#include "thought.h"

static const TombLength ATTACK_RANGE = {3072}, STALK_RANGE = {3072}, ESCAPE_RANGE = {5120};
static const TombLength INSET = {512};
static const TombLength CRUISING_HEIGHT = {1024};
static const TombLength BROW = {64}; // Below the top of her head.

enum {
    PANIC = 2048,  // The chance that a wary one which could fight flees from a shot,
    COURAGE = 256, // and that it turns back.
    BLIND_PICKS = 4,
};

void tomb_set_mood(TombThought *thought, TombMood mood)
{
    thought->mind->aimed &= thought->mind->mood == mood;
    thought->mind->mood = mood;
}

static TombMood bold_mood(const TombThought *thought)
{
    if (thought->near) {
        return TOMB_ATTACK;
    }
    if (tomb_feels(thought, TOMB_ATTACK)) {
        return TOMB_BORED;
    }
    return thought->shot ? TOMB_ESCAPE : thought->mind->mood;
}

static TombMood wary_mood(TombThought *thought)
{
    if (tomb_feels(thought, TOMB_ESCAPE)) {
        return thought->near && tomb_by_chance(thought, COURAGE) ? TOMB_STALK : TOMB_ESCAPE;
    }
    if (thought->shot && (!thought->near || tomb_by_chance(thought, PANIC))) {
        return TOMB_ESCAPE;
    }
    if (tomb_feels(thought, TOMB_ATTACK)) {
        return thought->near ? TOMB_ATTACK : TOMB_BORED;
    }
    if (!thought->near) {
        return thought->mind->mood;
    }
    const bool at_a_loss = tomb_feels(thought, TOMB_STALK) && !thought->mind->aimed;
    return at_a_loss || tomb_is_within(thought, ATTACK_RANGE) ? TOMB_ATTACK : TOMB_STALK;
}

// From her to the middle of a box.
static TombLength3 way_to_box(const TombThought *thought, int32_t box)
{
    const TombRect rect = tomb_box_rect(thought->tomb->data, box);
    return tomb_point_sub(tomb_point((rect.low[0] + rect.high[0]) / 2, 0, (rect.low[1] + rect.high[1]) / 2),
                          thought->her);
}

static int32_t longer_side(TombLength3 way)
{
    return TERN_MAX(TERN_MAX(way.x.value, -way.x.value), TERN_MAX(way.z.value, -way.z.value));
}

// Counted as yaws are.
static int32_t quarter_of(TombLength3 way)
{
    return way.x.value > 0 ? way.z.value <= 0 : 2 + (way.z.value > 0);
}

static bool is_for_stalking(const TombThought *thought, int32_t box)
{
    const TombLength3 way = way_to_box(thought, box);
    const int32_t faced = (uint16_t)thought->tomb->lara->rotation.y.value >> 14, quarter = quarter_of(way);
    const bool in_front = quarter_of(tomb_point_sub(thought->item->position, thought->her)) == faced;
    return longer_side(way) <= STALK_RANGE.value && quarter != faced && !(in_front && quarter == (faced ^ 2));
}

static bool is_for_escape(const TombThought *thought, int32_t box)
{
    const TombLength3 way = way_to_box(thought, box);
    return longer_side(way) >= ESCAPE_RANGE.value &&
           quarter_of(way) != (quarter_of(tomb_point_sub(thought->item->position, thought->her)) ^ 2);
}

static int32_t zone_of(const TombThought *thought, int32_t box)
{
    return tomb_box_zone(thought->tomb->data, thought->gait, thought->tomb->state->flipped, box);
}

// Each of its zone is as likely. It takes a creature that is in a box.
static int32_t pick_box(TombThought *thought)
{
    const int32_t count = (int32_t)TERN_MIN(thought->tomb->data->boxes.count, (uint32_t)TOMB_MOST_BOXES);
    const int32_t zone = zone_of(thought, thought->ground.box);
    for (int i = 0; i < BLIND_PICKS; i++) {
        const int32_t box = tomb_choose(thought, count);
        if (zone_of(thought, box) == zone) {
            return box;
        }
    }
    int32_t chosen = thought->ground.box;
    for (int32_t box = 0, seen = 0; box < count; box++) {
        chosen = zone_of(thought, box) == zone && tomb_choose(thought, ++seen) == 0 ? box : chosen;
    }
    return chosen;
}

TombLength3 tomb_point_in_box(TombThought *thought, int32_t box)
{
    const TombRect rect = tomb_box_rect(thought->tomb->data, box);
    int32_t at[2];
    for (int axis = 0; axis < 2; axis++) {
        const int32_t size = rect.high[axis] + 1 - rect.low[axis], inset = TERN_MIN(INSET.value, size / 2);
        at[axis] = rect.low[axis] + inset + tomb_choose(thought, size - 2 * inset);
    }
    return tomb_point(at[0], thought->tomb->data->boxes.items[box].floor - CRUISING_HEIGHT.value, at[1]);
}

static void target_box(TombThought *thought, int32_t box, TombMood mood)
{
    TombMind *mind = thought->mind;
    mind->mood = mood;
    mind->aimed = true;
    mind->target_box = box;
    mind->target = tomb_point_in_box(thought, box);
}

static void target_her(TombThought *thought)
{
    TombMind *mind = thought->mind;
    mind->aimed = true;
    mind->target_box = thought->her_box;
    mind->target = thought->her;
    if (thought->gait->element == TOMB_AIR) {
        mind->target.y.value += tomb_item_bounds(thought->tomb, thought->tomb->lara).min.y.value + BROW.value;
    }
}

static void try_a_box(TombThought *thought)
{
    const TombMind *mind = thought->mind;
    const bool escaping = tomb_feels(thought, TOMB_ESCAPE);
    if (mind->aimed && (escaping || (mind->mood == TOMB_STALK && is_for_stalking(thought, mind->target_box)))) {
        return;
    }
    const int32_t box = pick_box(thought);
    if (box == thought->ground.box || tomb_box_forbids(thought->tomb->data, thought->gait, box)) {
        return;
    }
    if (escaping && is_for_escape(thought, box)) {
        target_box(thought, box, TOMB_ESCAPE);
    } else if ((!escaping || thought->near) && !thought->her_death && is_for_stalking(thought, box)) {
        target_box(thought, box, TOMB_STALK);
    } else if (!escaping && !mind->aimed) {
        target_box(thought, box, thought->near ? mind->mood : TOMB_BORED);
    }
}

void tomb_update_mood(TombThought *thought)
{
    TombMind *mind = thought->mind;
    mind->aimed &= tomb_box_exists(thought->tomb->data, mind->target_box);
    if (mind->aimed && mind->mood != TOMB_ATTACK && mind->target_box == thought->ground.box) {
        mind->aimed = false;
        mind->mood = thought->near ? TOMB_BORED : mind->mood;
    }
    const bool bold = thought->breed.temper == TOMB_BOLD;
    tomb_set_mood(thought, thought->her_death ? TOMB_BORED : bold ? bold_mood(thought) : wary_mood(thought));
    if (mind->mood == TOMB_ATTACK) {
        if (!mind->aimed || tomb_by_chance(thought, thought->breed.wit)) {
            target_her(thought);
        }
    } else if (thought->ground.box != TOMB_NONE) {
        try_a_box(thought);
    }
}
