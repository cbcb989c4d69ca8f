// The Scion: on a pedestal, on its holder, and as a thing to shoot.
#include "scene.h"
#include "trap.h"

#include "../camera/camera.h"

enum {
    TAKING_FRAME = 44,
    REACHED = 0, // The own number of the one on its holder.
    BURNED = 0,  // The ticks for which the shot one has been exploding.
    BLAST_EVERY = 10,
};

static const TombLength3 pedestal_stand = {{0}, {640}, {-310}}, holder_stand = {{0}, {280}, {-407}};
// It goes far enough back for a holder that fills its sector, and keeps her out of it.
static const TombReach about_the_stand = {TOMB_REACH(256, 100, -512, 200, 0)};
static const TombHealth health = {5};
static const TombTicks explosion_time = {90};
static const TombLength blast_scatter = {512}, blast_shake = {-200};

// The place from which she reaches for it, whichever way she faces.
static TombItem stand_of(const Tomb *tomb, const TombItem *item, TombLength3 stand)
{
    TombItem place = *item;
    place.rotation = (TombAngle3){.y = tomb->lara->rotation.y};
    place.position = tomb_to_world(&place, stand);
    return place;
}

static bool reach_for(Tomb *tomb, const TombItem *place)
{
    TombItem *lara = tomb->lara;
    bool borrowed;
    if (!tomb_wants_to_use(tomb, TOMB_ON_LAND) || !tomb_in_reach(tomb, place, &about_the_stand) ||
        !tomb_begin_scene(tomb, 0, TOMB_STATE_PICK_UP, &borrowed)) {
        return false;
    }
    lara->position = place->position;
    if (borrowed) {
        tomb_camera_play_scene(tomb, lara->position, lara->rotation.y, lara->room);
    }
    return true;
}

static void meet_on_pedestal(Tomb *tomb, TombItem *item)
{
    const TombItem place = stand_of(tomb, item, pedestal_stand);
    const TombAnimation *animation = tomb_animation_of(tomb->data, tomb->lara);
    if (tomb->lara->state != TOMB_STATE_PICK_UP) {
        reach_for(tomb, &place);
    } else if (animation && tomb_in_reach(tomb, &place, &about_the_stand) &&
               tomb_lara_frame(tomb) == TERN_MIN(TAKING_FRAME, animation->last - animation->first)) {
        tomb_take(tomb, item);
    }
}

static void meet_on_holder(Tomb *tomb, TombItem *item)
{
    const TombItem place = stand_of(tomb, item, holder_stand);
    item->own[REACHED] = item->own[REACHED] || reach_for(tomb, &place);
}

static void start_target(Tomb *tomb, TombItem *item)
{
    (void)tomb;
    item->health = health;
}

static void shot(Tomb *tomb, TombItem *item, TombHealth damage, TombLength3 at)
{
    item->health = tern_unit_less(damage, item->health) ? tern_unit_sub(item->health, damage) : (TombHealth){0};
    tomb_spray(tomb, TOMB_RICOCHET, at, item->room, 1);
}

static void blast(Tomb *tomb, const TombItem *item)
{
    const TombExtent bounds = tomb_item_bounds(tomb, item);
    TombLength3 at = tomb_point_between(bounds.min, bounds.max, 1, 2);
    TombLength *axes[] = {&at.x, &at.y, &at.z};
    for (size_t i = 0; i < TERN_COUNT(axes) && item->own[BURNED] > 0; i++) {
        axes[i]->value += (tomb_random(tomb) - 16384) * blast_scatter.value / 16384;
    }
    tomb_spray(tomb, TOMB_EXPLOSION, tomb_to_world(item, at), item->room, 1);
    tomb_sound(tomb, TOMB_SFX_EXPLOSION, item);
    tomb->camera->shake = blast_shake;
}

static void step_target(Tomb *tomb, TombItem *item)
{
    if (item->health.value > 0) {
        tomb_animate(tomb, item);
        return;
    }
    if (item->own[BURNED] >= explosion_time.value) {
        tomb_remove_item(tomb, item);
        return;
    }
    if (item->own[BURNED] == 0) {
        item->status = TOMB_HIDDEN;
        tomb_test_heavy_triggers(tomb, item);
    }
    if (item->own[BURNED] % BLAST_EVERY == 0) {
        blast(tomb, item);
    }
    item->own[BURNED]++;
}

const TombKind tomb_pedestal_scion_kind = {.meet = meet_on_pedestal};
const TombKind tomb_target_scion_kind = {
    .start = start_target, .step = step_target, .meet = tomb_stand_in_way, .shot = shot};
const TombKind tomb_held_scion_kind = {.step = tomb_animate, .meet = meet_on_holder};
const TombKind tomb_scion_holder_kind = {.step = tomb_animate, .meet = tomb_stand_in_way};
