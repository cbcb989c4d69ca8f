// The tick of a flight: before the solver's step it decides which craft are rigid, and after it moves all else on.
#include "../craft/wiring.h"
#include "regimes.h"

#include <tern/physics.h>

#define RIGID_WITHIN 1800.0f // Of the frame's origin. Beyond 2 km floats get too coarse for the solver.
#define RIGID_UP_TO 2000.0f

// What the frame followed in the last tick.
TERN_STRUCT(SpaceFollowed, (TernEntity, craft), (bool, crewed));

static bool wants_rigid(const TernWorld *world, TernEntity entity, const SpacePilot *pilot)
{
    const SpaceFlight *flight = tern_get(world, entity, SpaceFlight);
    const SpaceCraft *craft = tern_get(world, entity, SpaceCraft);
    const SpaceFrame *frame = &tern_resource(world, SpaceUniverse)->frame;
    const bool pushes = space_is_under_power(craft, tern_get(world, entity, SpaceControls));
    if (pilot->warp >= SPACE_FIRST_RAILS_LEVEL || (flight->clamped && !pushes)) {
        return false;
    }
    const float distance = tern_vec3_length(tern_get(world, entity, TernTransform)->position);
    const bool near = distance < (flight->regime == SPACE_REGIME_RIGID ? RIGID_UP_TO : RIGID_WITHIN);
    return tern_entity_equal(entity, pilot->craft) || (near && (frame->grounded || flight->height > 500));
}

TERN_SYSTEM(choose_regimes, write_world(world), query(SpaceAllCraft, query), local(SpaceFollowed, followed))
{
    SpaceEntities all = space_list_craft(world, query);
    SpacePilot *pilot = tern_edit_resource(world, SpacePilot);
    const SpaceCraft *flown = space_is_whole(world, pilot->craft) ? tern_get(world, pilot->craft, SpaceCraft) : NULL;
    const bool crewed = flown && flown->crewed, switched = flown && !tern_entity_equal(followed->craft, pilot->craft);
    if (switched) {
        pilot->crash_tick = 0;
    } else if (followed->crewed && !crewed) {
        pilot->crash_tick = tern_resource(world, TernTime)->tick;
        space_stop_warp(pilot, SPACE_WARP_FREE, pilot->crash_tick);
    }
    pilot->craft = flown ? pilot->craft : (TernEntity){0};
    *followed = (SpaceFollowed){pilot->craft, crewed};
    if (switched) {
        space_recentre(world, &all, true);
    }
    for (size_t i = 0; i < all.count; i++) {
        if (wants_rigid(world, all.items[i], pilot)) {
            space_make_rigid(world, all.items[i]);
        } else if (tern_get(world, all.items[i], SpaceFlight)->regime == SPACE_REGIME_RIGID) {
            space_put_on_rails(world, all.items[i]);
        }
    }
    tern_array_free(&all);
}

static SpaceRun run_on_rails(TernWorld *world, TernEntity entity, int64_t until, bool stops)
{
    const SpaceCraft *craft = tern_get(world, entity, SpaceCraft);
    const SpaceAirflow *airflow = tern_get(world, entity, SpaceAirflow);
    SpaceFlight *flight = tern_edit(world, entity, SpaceFlight);
    // Debris tumbles, and shows the air its side for much of the time.
    const double hull = airflow->drag_area + (craft->crewed ? 0 : 0.4 * airflow->side_area);
    const SpaceBluntness bluntness = {hull / craft->mass, airflow->chute_area / craft->mass,
                                      craft->center.y - craft->lower.y};
    if (flight->regime != SPACE_REGIME_LANDED) {
        // At the pace of ticks, since a warped spin would only flicker.
        const double angle = tern_dvec3_length(flight->spin) / SPACE_RATE;
        const TernDQuat turn = tern_dquat_from_axis_angle(tern_dvec3_normalize(flight->spin), angle);
        flight->attitude = tern_dquat_normalize(tern_dquat_mul(turn, flight->attitude));
    }
    const SpaceRun run = space_run(tern_resource(world, SpaceUniverse), flight, bluntness, until, stops);
    if (run.impact > 0) {
        tern_send(world, (SpaceLoss, .craft = entity, .moment = run.until, .speed = (float)run.impact));
        tern_despawn(world, entity);
    }
    return run;
}

static bool is_on_rails(const TernWorld *world, TernEntity craft)
{
    return space_is_whole(world, craft) && tern_get(world, craft, SpaceFlight)->regime != SPACE_REGIME_RIGID;
}

// The craft that is flown goes first, since what it meets ends the warp and cuts the tick short for all.
static void run_all(TernWorld *world, const SpaceEntities *all)
{
    SpacePilot *pilot = tern_edit_resource(world, SpacePilot);
    SpaceUniverse *universe = tern_edit_resource(world, SpaceUniverse);
    if (is_on_rails(world, pilot->craft)) {
        const SpaceRun run = run_on_rails(world, pilot->craft, universe->now + pilot->step, true);
        pilot->step = run.until - universe->now;
        if (run.end != SPACE_PATCH_OPEN) {
            space_stop_warp(pilot, run.end == SPACE_PATCH_CEILING ? SPACE_WARP_TOO_LOW : SPACE_WARP_ENCOUNTER,
                            tern_resource(world, TernTime)->tick);
        }
    }
    for (size_t i = 0; i < all->count; i++) {
        if (!tern_entity_equal(all->items[i], pilot->craft) && is_on_rails(world, all->items[i])) {
            run_on_rails(world, all->items[i], universe->now + pilot->step, false);
        }
    }
    space_universe_advance(universe, pilot->step);
}

static void catch_up(TernWorld *world, TernEntity craft)
{
    const SpaceUniverse *universe = tern_resource(world, SpaceUniverse);
    SpaceFlight *flight = tern_edit(world, craft, SpaceFlight);
    if (flight->regime == SPACE_REGIME_LANDED) {
        space_follow_ground(universe, flight);
    } else if (flight->regime == SPACE_REGIME_RIGID) {
        space_read_back(world, craft);
        const uint32_t sphere = space_sphere_at(universe, flight->body, flight->state.position, universe->now);
        if (sphere != flight->body) {
            space_change_body(universe, flight, sphere, universe->now);
        }
    } else {
        space_sound_ground(universe, flight, universe->now);
    }
}

TERN_SYSTEM(advance, write_world(world), query(SpaceAllCraft, query))
{
    SpaceEntities all = space_list_craft(world, query);
    run_all(world, &all);
    for (size_t i = 0; i < all.count; i++) {
        if (tern_alive(world, all.items[i])) {
            catch_up(world, all.items[i]);
        }
    }
    space_recentre(world, &all, false);
    for (size_t i = 0; i < all.count; i++) {
        if (is_on_rails(world, all.items[i])) {
            space_place(world, all.items[i]);
        }
    }
    tern_array_free(&all);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (SpacePilot, .step = 1));
    return space_maneuver_setup(app) && space_warp_setup(app) && space_forces_setup(app) &&
           tern_add_system(app, choose_regimes, .stage = TERN_PRE_UPDATE, .labels = {SPACE_REGIMES}) &&
           tern_add_system(app, advance, .stage = TERN_POST_UPDATE, .after = {TERN_PHYSICS_STEP});
}

const TernFeature space_flight_feature = {.name = "flight", .setup = setup, .needs = {"universe", "physics"}};
