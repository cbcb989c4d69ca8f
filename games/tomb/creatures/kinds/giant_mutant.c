// The giant mutant drops from its egg, drags itself after her, and strikes, or seizes her once she is weak.
#include "kinds.h"

#include "../../camera/camera.h"
#include "../../world/triggers.h"

enum {
    STOP = 1,
    TURN_LEFT,
    TURN_RIGHT,
    RIGHT_BLOW,
    DOUBLE_BLOW,
    GRAB,
    CRAWL,
    WAITING,
    DROP,
    DEAD,
    KILL,
};

enum {
    RIGHT_HAND = 0x3ff8000,
    LEFT_HAND = 0x7ff0,
};

static const TombLength BLOW_RANGE = {2600}, GRAB_RANGE = {2250}, LANDING_JOLT = {500};
static const TombHealth CONTACT_DAMAGE = {5}, BLOW_DAMAGE = {500};
static const TombAngle CONE = TOMB_RATE(45), TURN = TOMB_RATE(3);

static int32_t wish(const TombThought *t)
{
    if (t->her_death) {
        return STOP;
    }
    if (t->angle.value > CONE.value || t->angle.value < -CONE.value) {
        return t->angle.value > 0 ? TURN_RIGHT : TURN_LEFT;
    }
    const bool weak = !tern_unit_less(BLOW_DAMAGE, t->tomb->lara->health);
    if (t->mind->missed || !tomb_is_within(t, weak ? GRAB_RANGE : BLOW_RANGE)) {
        return CRAWL;
    }
    return weak ? GRAB : RIGHT_BLOW;
}

static int32_t decide(TombThought *t)
{
    const TombItem *item = t->item;
    const int32_t wanted = wish(t);
    t->mind->deeds.damage = item->touching ? CONTACT_DAMAGE : (TombHealth){0};
    switch (item->state) {
    case WAITING:
        return DROP;
    case DROP:
        return item->airborne || !t->mind->phase ? DROP : STOP;
    case STOP:
        return wanted == RIGHT_BLOW ? RIGHT_BLOW + tomb_choose(t, 2) : wanted;
    case CRAWL:
        return wanted == CRAWL ? CRAWL : STOP;
    case TURN_LEFT:
    case TURN_RIGHT:
        tomb_face_her(t, TURN);
        return wanted == item->state ? wanted : STOP;
    case RIGHT_BLOW:
    case DOUBLE_BLOW:
        t->touching &= item->state == RIGHT_BLOW ? RIGHT_HAND : UINT32_MAX;
        return tomb_attack(t, BLOW_DAMAGE, STOP);
    case GRAB:
        return tomb_seize(t, item->touching & RIGHT_HAND) ? KILL : STOP;
    default:
        return STOP;
    }
}

// Its phase is 1 as it falls, and 2 once it has landed. Until it falls it stays where it hatched.
static void moved(TombCreature *c)
{
    TombItem *item = c->item;
    if (item->state == WAITING) {
        item->position = c->from;
    } else if (item->state == DROP && c->mind->phase == 0) {
        c->mind->phase = 1;
        item->airborne = true;
    } else if (c->mind->phase == 1 && !item->airborne) {
        c->mind->phase = 2;
        c->tomb->camera->shake = LANDING_JOLT;
    }
    if (item->status == TOMB_FINISHED) {
        tomb_test_heavy_triggers(c->tomb, item);
    }
}

const TombSpecies tomb_giant_mutant = {.gait = &tomb_walking,
                                       .run_turn = TOMB_RATE(3),
                                       .weapons = RIGHT_HAND | LEFT_HAND,
                                       .death = {DEAD, .animation = 13, .animations = 1, .blast = {250}},
                                       .decide = decide,
                                       .moved = moved};
