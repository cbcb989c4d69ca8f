// Sensing her, and deciding.
#include "thought.h"

#include "../lara/lara.h"

static const TombLength REACH_HEIGHT = {256};

#define HEAD_TURN TOMB_DEGREES(5)

static bool is_within_quarter(TombAngle angle)
{
    return angle.value > -TOMB_QUARTERS(1).value && angle.value < TOMB_QUARTERS(1).value;
}

static bool is_in(const TombItem *item, uint32_t states)
{
    return (uint32_t)item->state < 32 && states >> item->state & 1;
}

static void sense(TombThought *thought)
{
    const Tomb *tomb = thought->tomb;
    const TombItem *item = thought->item, *lara = tomb->lara;
    const TombLength3 her = thought->her = tomb_point_in_range(lara->position);
    const TombLength forward = is_in(item, thought->species->upright) ? (TombLength){0} : thought->breed.nose;
    const TombLength3 nose = tomb_point_along(item->position, item->rotation.y, forward);
    const TombLength3 way = tomb_point_sub(her, nose);
    const TombAngle bearing = tomb_bearing(way.x, way.z);
    thought->distance = tomb_level_distance(her, nose);
    thought->angle = tomb_angle_between(item->rotation.y, bearing);
    thought->ahead = is_within_quarter(thought->angle);
    thought->in_reach = thought->ahead && way.y.value > -REACH_HEIGHT.value && way.y.value < REACH_HEIGHT.value;
    thought->her_back = is_within_quarter(tomb_angle_between(bearing, lara->rotation.y));
    thought->touching = item->touching & thought->species->weapons;
    thought->her_death = lara->health.value <= 0;

    const TombLength3 middle = {.y = tomb->her->medium == TOMB_ON_LAND ? TOMB_LARA_WAIST : (TombLength){0}};
    thought->her_box = tomb_ground_at(tomb, lara->room, tomb_point_add(her, middle)).box;
    thought->ground = tomb_ground_of(tomb, thought->gait, item);
    thought->terrain = tomb_terrain_stamp(tomb);
    const bool flipped = tomb->state->flipped;
    thought->her_zone = thought->her_box != TOMB_NONE && thought->ground.box != TOMB_NONE &&
                        tomb_box_zone(tomb->data, thought->gait, flipped, thought->her_box) ==
                            tomb_box_zone(tomb->data, thought->gait, flipped, thought->ground.box);
    thought->near = thought->her_zone && tomb_has_way_to_her(thought, thought->gait);
}

static TombAngle turn_toward(const TombThought *thought, TombLength3 aim)
{
    const TombItem *item = thought->item;
    const TombSpecies *species = thought->species;
    int32_t rate = (is_in(item, species->walking) ? species->walk_turn : species->run_turn).value;
    if (item->speed.value == 0 || rate == 0) {
        return (TombAngle){0};
    }
    const TombLength3 way = tomb_point_sub(aim, item->position);
    const TombAngle turn = tomb_angle_between(item->rotation.y, tomb_bearing(way.x, way.z));
    // At its full rate it would only circle what is close behind it.
    const int64_t circle = (int64_t)item->speed.value * TOMB_QUARTERS(1).value / rate;
    rate /= !is_within_quarter(turn) && tomb_level_distance(aim, item->position).value < circle ? 2 : 1;
    return (TombAngle){tomb_within(turn.value, -rate, rate)};
}

static TombAngle turn_head(const TombThought *thought)
{
    const int32_t joints = __builtin_popcount(thought->species->neck);
    if (joints == 0) {
        return (TombAngle){0};
    }
    const TombAngle wanted = {thought->ahead ? thought->angle.value / joints : 0};
    return tomb_turn_toward(tomb_wrap(thought->item->neck), wanted, (TombAngle){HEAD_TURN.value / joints});
}

// A model of a level's own may lack a state, such as a howl, and must not wait for it for ever.
static bool waits_in_vain(const TombLevelData *data, const TombItem *item, int32_t goal)
{
    const TombAnimation *animation = tomb_animation_of(data, item);
    if (!animation || animation->next_animation != item->animation) {
        return false;
    }
    for (uint32_t i = 0; i < animation->change_count; i++) {
        if (data->changes.items[animation->first_change + i].goal == goal) {
            return false;
        }
    }
    return true;
}

static void decide(TombThought *thought)
{
    TombMind *mind = thought->mind;
    TombDeeds *deeds = &mind->deeds;
    sense(thought);
    if (thought->species->consider) {
        thought->species->consider(thought);
    }
    tomb_update_mood(thought);
    const TombLength3 aim = tomb_steer(thought);
    deeds->turn = turn_toward(thought, aim);
    deeds->height = aim.y;
    deeds->neck = turn_head(thought);
    deeds->goal = thought->species->decide(thought);
    if (deeds->queued && deeds->goal == deeds->queued &&
        waits_in_vain(thought->tomb->data, thought->item, deeds->goal)) {
        deeds->queued = 0;
    }
}

void tomb_think(const Tomb *tomb, const TombItem *item, TombMind *mind)
{
    const TombSpecies *species = tomb_species_of(item->type);
    TombItem self = *item;
    self.position = tomb_point_in_range(item->position);
    mind->target = tomb_point_in_range(mind->target);
    mind->roam = tomb_point_in_range(mind->roam);
    mind->deeds = (TombDeeds){.goal = item->goal, .queued = item->queued, .height = self.position.y};
    mind->deeds.neck = tomb_turn_toward(tomb_wrap(item->neck), (TombAngle){0}, HEAD_TURN);
    const bool shot = tern_unit_less(item->health, mind->health);
    mind->roused |= shot;
    mind->struck &= item->state == mind->state;
    mind->missed &= item->speed.value == 0;
    mind->health = item->health;
    mind->state = item->state;
    if (species && item->health.value > 0) {
        decide(&(TombThought){.tomb = tomb,
                              .species = species,
                              .item = &self,
                              .mind = mind,
                              .breed = tomb_breed(tomb, item->type),
                              .gait = tomb_gait_of(species, mind),
                              .shot = shot});
    }
}
