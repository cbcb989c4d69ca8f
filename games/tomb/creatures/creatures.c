// The table of species, and the two systems: all think at once, and then they act in turn.
#include "creatures.h"

#include "../things/contact.h"
#include "../world/sounds.h"
#include "kinds/kinds.h"
#include "missiles.h"
#include "thought.h"

static const TombLength TALL = {256}; // She flinches from what is taller as it pushes her.

enum {
    MINDS_IN_A_SLICE = 8,
};

static const TombSpecies *const species[] = {
    [TOMB_TYPE_WOLF] = &tomb_wolf,
    [TOMB_TYPE_BEAR] = &tomb_bear,
    [TOMB_TYPE_BAT] = &tomb_bat,
    [TOMB_TYPE_CROCODILE] = &tomb_crocodile,
    [TOMB_TYPE_SWIMMING_CROCODILE] = &tomb_swimming_crocodile,
    [TOMB_TYPE_LION] = &tomb_lion,
    [TOMB_TYPE_LIONESS] = &tomb_lion,
    [TOMB_TYPE_PANTHER] = &tomb_panther,
    [TOMB_TYPE_GORILLA] = &tomb_gorilla,
    [TOMB_TYPE_RAT] = &tomb_rat,
    [TOMB_TYPE_SWIMMING_RAT] = &tomb_swimming_rat,
    [TOMB_TYPE_T_REX] = &tomb_t_rex,
    [TOMB_TYPE_RAPTOR] = &tomb_raptor,
    [TOMB_TYPE_WINGED_MUTANT] = &tomb_winged_mutant,
    [TOMB_TYPE_SHOOTING_MUTANT] = &tomb_mutant,
    [TOMB_TYPE_CLAWING_MUTANT] = &tomb_mutant,
    [TOMB_TYPE_CENTAUR] = &tomb_centaur,
    [TOMB_TYPE_MUMMY] = &tomb_mummy,
    [TOMB_TYPE_LARSON] = &tomb_larson,
    [TOMB_TYPE_PIERRE] = &tomb_pierre,
    [TOMB_TYPE_SKATER] = &tomb_skater,
    [TOMB_TYPE_COWBOY] = &tomb_cowboy,
    [TOMB_TYPE_SHOTGUN_MAN] = &tomb_shotgun_man,
    [TOMB_TYPE_NATLA] = &tomb_natla,
    [TOMB_TYPE_GIANT_MUTANT] = &tomb_giant_mutant,
};

const TombSpecies *tomb_species_of(int32_t type)
{
    return (uint32_t)type < TERN_COUNT(species) ? species[type] : NULL;
}

// With no animations it can do nothing, and with no health no gun aims at it.
static void start(Tomb *tomb, TombItem *item)
{
    const TombSpecies *own = tomb_species_of(item->type);
    if (!tomb_animation_of(tomb->data, item)) {
        return;
    }
    item->health = tomb_breed(tomb, item->type).health;
    if (own->run_turn.value != 0) {
        item->rotation.y = tomb_turn(item->rotation.y, (TombAngle){(tomb_random(tomb) - 16384) / 2});
    }
    if (own->start) {
        own->start(tomb, item);
    }
}

static void meet(Tomb *tomb, TombItem *item)
{
    if (item->status == TOMB_FINISHED || !tomb_touch(tomb, item) || item->health.value <= 0) {
        return;
    }
    const TombLength3 before = tomb->lara->position;
    const TombExtent bounds = tomb_item_bounds(tomb, item);
    tomb_push_lara(tomb, item, (TombLength){0});
    if (tomb_level_distance(before, tomb->lara->position).value > 0 &&
        tern_unit_less(TALL, tern_unit_sub(bounds.max.y, bounds.min.y))) {
        tomb_lara_strike(tomb, item->position);
    }
}

// Its mind notices the loss.
static void shot(Tomb *tomb, TombItem *item, TombHealth damage, TombLength3 at)
{
    item->health.value = tomb_within((int64_t)item->health.value - damage.value, 0, INT32_MAX);
    tomb_spray(tomb, TOMB_BLOOD, at, item->room, 1);
}

const TombKind *tomb_creature_kind_of(int32_t type)
{
    static const TombKind creature = {.start = start, .meet = meet, .shot = shot}, carried = {0};
    switch (type) {
    case TOMB_TYPE_DOUBLE:
        return &tomb_double_kind;
    case TOMB_TYPE_SKATEBOARD:
        return &carried;
    case TOMB_TYPE_STATUE:
        return &tomb_statue_kind;
    case TOMB_TYPE_EGG:
    case TOMB_TYPE_BIG_EGG:
        return &tomb_egg_kind;
    case TOMB_TYPE_BODY_PART:
        return &tomb_body_part_kind;
    case TOMB_TYPE_SHARD:
    case TOMB_TYPE_FIREBALL:
        return &tomb_missile_kind;
    default:
        return tomb_species_of(type) ? &creature : NULL;
    }
}

TERN_QUERY(Minded, read(TombItem, item), with(TombMind));

// Whether its next step would take it nearer to an earlier creature that is within its radius, and on the move.
static bool must_wait(const Tomb *tomb, const TombItem *item, TernQuery *others)
{
    const TombLength radius = tomb_breed(tomb, item->type).radius;
    const TombLength3 next =
        tomb_point_along(item->position, item->rotation.y, tern_unit_mul(item->speed, (TombTicks){1}));
    bool waits = false;
    tern_each (Minded, other, others) {
        const TombLength3 at = other.item->position, way = tomb_point_sub(at, next);
        if (other.item->index < item->index &&
            (uint32_t)way.x.value + (uint32_t)radius.value < 2u * (uint32_t)radius.value &&
            other.item->speed.value != 0 && other.item->health.value > 0) {
            const TombLength gap = tomb_distance(at, next);
            waits |= tern_unit_less(gap, radius) && tern_unit_less(gap, tomb_distance(at, item->position));
        }
    }
    return waits;
}

TERN_SYSTEM(creatures_think, write(TombMind, mind), read(TombItem, item), query(Minded, others), TOMB_READS(world))
{
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    if (tomb) {
        tomb_think(tomb, item, mind);
        mind->deeds.waits = item->speed.value != 0 && must_wait(tomb, item, others);
    }
}

// A creature has a mind from the tick after it is started until it is no longer stepped.
static void take_turn(Tomb *tomb, int32_t index)
{
    const TombItem *item = tomb_item(tomb, index);
    const TombSpecies *own =
        item && item != tomb->lara && item->stepped && !item->gone ? tomb_species_of(item->type) : NULL;
    if (!own || !tomb_animation_of(tomb->data, item)) {
        return;
    }
    const TernEntity entity = tern_list_items(tomb->world, &tomb->state->items)[index];
    TombCreature creature = {.tomb = tomb, .species = own, .item = tomb_edit_item(tomb, index)};
    creature.mind = tern_edit(tomb->world, entity, TombMind);
    if (creature.mind) {
        tomb_act(&creature);
    } else {
        tern_set(tomb->world, entity, copy(TombMind, tomb_wake(tomb, own, creature.item)));
    }
}

TERN_SYSTEM(creatures_act, TOMB_RULES(world), write_lookup(TombMind))
{
    Tomb tomb;
    const bool playing = tomb_open(world, &tomb);
    for (int32_t i = 0; playing && i < tomb_item_count(&tomb); i++) {
        take_turn(&tomb, i);
    }
}

TERN_SYSTEM(creatures_rest, entity(entity), read(TombItem, item), with(TombMind), commands(world))
{
    if (!item->stepped || item->gone) {
        tern_remove(world, entity, TombMind);
    }
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    return tern_add_set(app, TOMB_CREATURES, .sets = {TOMB_THINGS}, .after = {"step_things", "move_actors"}) &&
           tern_add_system(app, creatures_think, .sets = {TOMB_CREATURES}, .grain = MINDS_IN_A_SLICE) &&
           tern_add_system(app, creatures_act, .sets = {TOMB_CREATURES}, .after = {TERN_LABEL(creatures_think)}) &&
           tern_add_system(app, creatures_rest, .sets = {TOMB_CREATURES}, .after = {TERN_LABEL(creatures_act)});
}

const TernFeature tomb_creatures_feature = {.name = "tomb_creatures", .setup = set_up};
