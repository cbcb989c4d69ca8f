// Pierre runs off when he is hurt, except where a one-shot trigger has brought him for the last time.
#include "gunman.h"

#include "../../camera/camera.h"

static const TombHealth LEAST_HEALTH = {40};
static const TombTicks UNSEEN_TIME = {10};
static const TombLength3 HEAD = {.y = {-768}};

// His phase is 1 while he flees for good.
static void consider(TombThought *t)
{
    if (t->mind->phase) {
        t->near = false;
        t->shot = true;
    }
}

static int32_t decide(TombThought *t)
{
    return tomb_gunman_decide(t, &(TombGunman){.idles = true, .shots = 2, .damage = {25}});
}

// Of two, the one who is about stays, unless the newcomer is the last.
static void wake(TombCreature *c)
{
    for (int32_t i = 0; i < tomb_item_count(c->tomb); i++) {
        const TombItem *other = tomb_item(c->tomb, i);
        if (other && other != c->item && other->type == TOMB_TYPE_PIERRE && other->stepped && !c->item->gone &&
            other->health.value > 0) {
            tomb_remove_item(c->tomb, c->item->spent && !other->spent ? tomb_edit_item(c->tomb, i) : c->item);
        }
    }
}

static void tend(TombCreature *c)
{
    TombItem *item = c->item;
    const int32_t least = TERN_MIN(LEAST_HEALTH.value, tomb_breed(c->tomb, item->type).health.value - 1);
    c->mind->phase = !item->spent && !c->mind->dead && (c->mind->phase || item->health.value <= least);
    if (!c->mind->phase) {
        return;
    }
    item->health.value = TERN_MAX(least, 1);
    const TombCamera *camera = c->tomb->camera;
    const bool seen =
        tomb_line_of_sight(c->tomb, camera->room, camera->eye, tomb_point_add(item->position, HEAD)).clear;
    c->mind->timer = seen ? (TombTicks){0} : tern_unit_add(c->mind->timer, (TombTicks){1});
    if (!tern_unit_less(c->mind->timer, UNSEEN_TIME)) {
        tomb_remove_item(c->tomb, item);
    }
}

const TombSpecies tomb_pierre = {TOMB_GUNMAN,
                                 .neck = 1 << 7,
                                 .death = {TOMB_GUNMAN_DEAD, .animation = 12, .animations = 1,
                                           .drops = {TOMB_DROP_MAGNUMS, TOMB_TYPE_SCION_PIECE, TOMB_TYPE_KEY}},
                                 .consider = consider,
                                 .decide = decide,
                                 .wake = wake,
                                 .tend = tend};
