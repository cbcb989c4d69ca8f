// What a creature does to the world, once all have thought.
#include "thought.h"

#include "../camera/camera.h"
#include "../lara/lara.h"
#include "../world/sounds.h"
#include "missiles.h"

static const TombLength3 MUZZLE = {{0}, {-700}, {300}};
static const TombLength MISS_RANGE = {512};   // About her, in which a stray shot lands.
static const TombTicks LONGEST_DEATH = {900}; // For a model whose animation never says that it is over.
static const TombSpeed FASTEST = {1024};

bool tomb_force_animation(const Tomb *tomb, TombItem *item, int32_t number)
{
    item->queued = 0;
    return tomb_borrow_animation(tomb, item, item->type, number, 0);
}

TombLength tomb_floor_under(const Tomb *tomb, const TombItem *item)
{
    return tomb_heights(tomb, item->room, tomb_point_sub(item->position, tomb_point(0, 1, 0))).floor;
}

TombMind tomb_wake(Tomb *tomb, const TombSpecies *species, TombItem *item)
{
    TombMind mind = {.random = tern_hash_combine((uint64_t)tomb_random(tomb), (uint32_t)item->index),
                     .health = tomb_breed(tomb, item->type).health,
                     .state = item->state};
    if (species->wake) {
        species->wake(&(TombCreature){tomb, species, item, &mind, item->position});
    }
    return mind;
}

static void fire(const TombCreature *creature)
{
    Tomb *tomb = creature->tomb;
    const TombItem *item = creature->item;
    const TombDeeds *deeds = &creature->mind->deeds;
    const TombLength3 eye = tomb_point_add(item->position, (TombLength3){.y = MUZZLE.y});
    const TombSight muzzle = tomb_line_of_sight(tomb, item->room, eye, tomb_to_world(item, MUZZLE));
    tomb_launch(tomb, deeds->missile, deeds->missiles, muzzle.room, muzzle.end);
    if (deeds->shots > 0) {
        tomb_spray(tomb, TOMB_MUZZLE_FLASH, muzzle.end, muzzle.room, 1);
    }
    for (int32_t i = deeds->hits; i < deeds->shots; i++) {
        const TombAngle side = {2 * tomb_random(tomb)};
        const TombLength3 wide = tomb_point_along(tomb->lara->position, side, MISS_RANGE);
        const TombSight stray = tomb_line_of_sight(tomb, muzzle.room, muzzle.end, wide);
        tomb_spray(tomb, TOMB_RICOCHET, stray.end, stray.room, 1);
    }
}

static void wound(const TombCreature *creature)
{
    Tomb *tomb = creature->tomb;
    const uint32_t meshes = creature->item->touching & creature->species->weapons;
    TombSphere spheres[TOMB_MOST_SPHERES];
    TombLength3 at = tomb_point_add(tomb->lara->position, (TombLength3){.y = TOMB_LARA_WAIST});
    if (meshes && (uint32_t)__builtin_ctz(meshes) < tomb_item_spheres(tomb, creature->item, spheres)) {
        at = spheres[__builtin_ctz(meshes)].center;
    }
    tomb_spray(tomb, TOMB_BLOOD, at, tomb->lara->room, 1);
    tomb_lara_hurt(tomb, creature->mind->deeds.damage);
}

// Her animation is made to be played from the creature's own place.
static void seize(const TombCreature *creature)
{
    Tomb *tomb = creature->tomb;
    if (tomb_lara_die_specially(tomb, TOMB_TYPE_EXTRA, creature->species->seizure, TOMB_STATE_SPECIAL_DEATH)) {
        tomb->lara->position = creature->item->position;
        tomb->lara->rotation = (TombAngle3){.y = creature->item->rotation.y};
        tomb->lara->room = creature->item->room;
        tomb->her->move_angle = creature->item->rotation.y;
    }
}

static void carry_out(const TombCreature *creature)
{
    TombItem *item = creature->item;
    const TombDeeds *deeds = &creature->mind->deeds;
    item->goal = deeds->goal;
    item->queued = deeds->queued;
    item->rotation.y = tomb_turn(item->rotation.y, deeds->turn);
    item->neck = deeds->neck;
    item->neck_meshes = creature->species->neck;
    if (deeds->shots > 0 || deeds->missiles > 0) {
        fire(creature);
    }
    // An earlier creature may have killed her in this very tick.
    if (creature->tomb->lara->health.value > 0 && deeds->seizes) {
        seize(creature);
    } else if (creature->tomb->lara->health.value > 0 && deeds->damage.value > 0) {
        wound(creature);
    }
}

static void show_death(const TombCreature *creature)
{
    const TombDeath *death = &creature->species->death;
    if (death->animations > 0) {
        const int32_t choice = tomb_random(creature->tomb) * death->animations / 32768;
        if (!tomb_force_animation(creature->tomb, creature->item, death->animation + choice)) {
            tomb_force_animation(creature->tomb, creature->item, death->animation);
        }
    }
}

// It waits for a spare item rather than lose a key. Returns whether all lie there.
static bool drop(const TombCreature *creature)
{
    const int32_t *drops = creature->species->death.drops;
    int32_t *dropped = &creature->mind->dropped;
    const TombItem *item = creature->item;
    TombLength3 at = item->position;
    at.y = tomb_floor_under(creature->tomb, item).value == TOMB_WALL_Y ? at.y : tomb_floor_under(creature->tomb, item);
    const int32_t room = tomb_find_cell(creature->tomb, item->room, tomb_point_sub(at, tomb_point(0, 1, 0))).room;
    for (; (uint32_t)*dropped < TERN_COUNT(creature->species->death.drops) && drops[*dropped]; ++*dropped) {
        TombItem *pickup = tomb_spawn_item(creature->tomb, drops[*dropped], room, at, item->rotation.y);
        if (!pickup) {
            return false;
        }
        tomb_stop_item(pickup, TOMB_IDLE);
    }
    return true;
}

static void die(TombCreature *creature)
{
    TombMind *mind = creature->mind;
    if (!mind->dead) {
        mind->dead = true;
        mind->timer.value = 0;
        creature->tomb->state->kills = tomb_within(creature->tomb->state->kills + 1LL, 0, INT32_MAX);
        show_death(creature);
    }
    mind->timer.value = tomb_within(mind->timer.value + 1LL, 0, LONGEST_DEATH.value);
    creature->item->queued = 0;
    creature->item->goal = creature->species->death.state;
    if (creature->species->dying) {
        creature->species->dying(creature);
    }
    if (creature->species->death.at_once || mind->timer.value == LONGEST_DEATH.value) {
        creature->item->status = TOMB_FINISHED;
    }
}

// Between the land and the water.
static void change_element(TombCreature *creature)
{
    TombItem *item = creature->item;
    const TombGait *gait = creature->species->gait;
    const bool wet = tomb_is_water(creature->tomb, tomb_ground_of(creature->tomb, gait, item).room);
    if (wet == (gait->element == TOMB_WATER) ||
        !tomb_borrow_animation(creature->tomb, item, creature->species->other_type, 0, 0)) {
        return;
    }
    item->type = creature->species->other_type;
    item->queued = 0;
    creature->species = tomb_species_of(item->type);
    creature->mind->aimed = false;
    if (creature->mind->dead) {
        show_death(creature);
    }
}

static void move(TombCreature *creature)
{
    TombItem *item = creature->item;
    const TombDeeds *deeds = &creature->mind->deeds;
    // The end of a death leads back to its start in some models.
    if (item->status == TOMB_FINISHED) {
        item->speed.value = 0;
    } else {
        const TombItem before = *item;
        tomb_animate(creature->tomb, item);
        if (item->status == TOMB_FINISHED) {
            item->animation = before.animation;
            item->frame = before.frame;
        }
    }
    if (deeds->waits) {
        item->position = (TombLength3){creature->from.x, item->position.y, creature->from.z};
    }
    const TombGait *gait = tomb_gait_of(creature->species, creature->mind);
    const bool fallen = creature->mind->dead && gait->element == TOMB_AIR;
    TombStride stride = {fallen ? &tomb_walking : gait, tomb_breed(creature->tomb, item->type).radius, creature->from,
                         deeds->height};
    TombGait floating = *gait;
    if (creature->mind->dead && gait->element == TOMB_WATER) {
        floating.afloat = true;
        floating.headroom.value = 0;
        stride.gait = &floating;
    }
    tomb_finish_stride(creature->tomb, item, &stride);
}

static void end(const TombCreature *creature)
{
    TombItem *item = creature->item;
    const TombDeath *death = &creature->species->death;
    item->health.value = 0;
    creature->mind->dead = true;
    if (death->blast.value > 0) {
        tomb_burst(creature->tomb, item, death->blast);
        item->gone = true;
    }
    // A body that lives in two elements still rises and sinks with the water.
    if (!creature->species->other_type) {
        tomb_stop_item(item, TOMB_FINISHED);
    }
}

void tomb_act(TombCreature *creature)
{
    TombItem *item = creature->item;
    creature->from = item->position = tomb_point_in_range(item->position);
    item->speed.value = tomb_within(item->speed.value, -FASTEST.value, FASTEST.value);
    item->fall_speed.value = tomb_within(item->fall_speed.value, -FASTEST.value, FASTEST.value);
    carry_out(creature);
    if (creature->species->tend) {
        creature->species->tend(creature);
    }
    if (item->gone) {
        return;
    }
    if (creature->species->other_type) {
        change_element(creature);
    }
    if (item->health.value <= 0 && !creature->mind->feigning) {
        die(creature);
    }
    const bool dropped = !creature->mind->dead || drop(creature);
    move(creature);
    if (creature->species->moved) {
        creature->species->moved(creature);
    }
    if (item->status == TOMB_FINISHED && dropped) {
        end(creature);
    }
}
