// What a kind's `decide` is made of.
#include "species.h"

static const TombLength GUN_RANGE = {7168}, EYE_HEIGHT = {768};

enum {
    CERTAIN = 32768,
    AIM_DIVISOR = 1568, // Of the squared distances,
    AIM_PENALTY = 8192, // and what is then taken off the chance.
};

int32_t tomb_choose(TombThought *thought, int32_t count)
{
    return (int32_t)((tern_hash_u64(++thought->mind->random) >> 32) * (uint32_t)count >> 32);
}

bool tomb_by_chance(TombThought *thought, int32_t chance)
{
    return tomb_choose(thought, CERTAIN) < chance;
}

bool tomb_can_shoot(const TombThought *thought)
{
    if (thought->her_death || !tomb_is_ahead_within(thought, GUN_RANGE)) {
        return false;
    }
    const TombLength3 up = {.y = EYE_HEIGHT}, eye = tomb_point_sub(thought->item->position, up);
    return tomb_line_of_sight(thought->tomb, thought->ground.room, eye, tomb_point_sub(thought->her, up)).clear;
}

bool tomb_has_way_to_her(TombThought *thought, const TombGait *gait)
{
    TombProspect *prospect = gait->element == TOMB_EARTH ? &thought->mind->on_foot : &thought->mind->in_flight;
    const uint64_t ends = (uint64_t)(uint32_t)thought->ground.box << 32 | (uint32_t)thought->her_box;
    const uint64_t question = tern_hash_combine(thought->terrain, ends);
    if (prospect->question != question) {
        TombSearch search;
        tomb_search_level(&search, thought->tomb, gait);
        prospect->question = question;
        prospect->open = tomb_search_path(&search, thought->ground.box, thought->her_box, NULL, 0) != TOMB_NO_PATH;
    }
    return prospect->open;
}

bool tomb_alight(TombThought *thought)
{
    const TombLength floor = tomb_floor_under(thought->tomb, thought->item);
    thought->mind->deeds.height = floor;
    return thought->item->position.y.value >= floor.value - thought->gait->rise.value;
}

void tomb_face_her(TombThought *thought, TombAngle rate)
{
    thought->mind->deeds.turn.value = tomb_within(thought->angle.value, -rate.value, rate.value);
}

int32_t tomb_by_way_of(TombThought *thought, int32_t first, int32_t then)
{
    thought->mind->deeds.queued = then;
    return first;
}

int32_t tomb_show_off(TombThought *thought, int32_t chance, int32_t stop, int32_t display)
{
    const bool shows = !tomb_feels(thought, TOMB_ESCAPE) && tomb_by_chance(thought, chance);
    return shows ? tomb_by_way_of(thought, stop, display) : thought->item->goal;
}

bool tomb_first_try(TombThought *thought)
{
    const bool first = !thought->mind->struck;
    thought->mind->struck = true;
    return first;
}

int32_t tomb_attack(TombThought *thought, TombHealth damage, int32_t then)
{
    TombDeeds *deeds = &thought->mind->deeds;
    if (tomb_has_her(thought) && tomb_first_try(thought)) {
        deeds->damage = tern_unit_add(deeds->damage, damage);
        deeds->queued = then;
    }
    thought->mind->missed = !thought->mind->struck;
    return then;
}

bool tomb_seize(TombThought *thought, bool holding)
{
    thought->mind->deeds.seizes = holding && !thought->her_death && tomb_first_try(thought);
    thought->mind->missed = !thought->mind->struck;
    return thought->mind->struck;
}

void tomb_fire_gun(TombThought *thought, int32_t shots, TombHealth damage, bool steady)
{
    const int64_t range = GUN_RANGE.value, distance = TERN_MIN(thought->distance.value, range);
    const int64_t chance = (range * range - distance * distance / (1 + steady)) / AIM_DIVISOR - AIM_PENALTY;
    // She may have got behind something since it took aim.
    const bool in_sight = tomb_can_shoot(thought);
    TombDeeds *deeds = &thought->mind->deeds;
    for (deeds->shots = 0; deeds->shots < shots; deeds->shots++) {
        deeds->hits += tomb_by_chance(thought, (int32_t)chance) && in_sight;
    }
    deeds->damage = tern_unit_scale(damage, deeds->hits);
}

void tomb_throw(TombThought *thought, int32_t missile, int32_t count)
{
    thought->mind->deeds.missile = missile;
    thought->mind->deeds.missiles = count;
}
