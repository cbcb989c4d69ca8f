// Between the universe and the solver: putting craft into the frame, reading them back, and keeping the frame with the
// craft that is flown.
#include "../craft/wiring.h"
#include "../planet/ground.h"
#include "regimes.h"

#include <tern/physics.h>

#define GROUNDED_BELOW 4000.0 // The height at which the frame takes hold of the ground, and that at which it lets go.
#define GROUNDED_UP_TO 5000.0
#define STRAYED 500.0 // On the ground, the frame moves when the craft is so far from it.
#define SETTLING_SPEED 3.0
#define SEEN_UP_TO 1e5f // Metres.
// A craft that is nearer to a falling frame and slower than this has not been pushed, and is on the frame's conic. What
// is left is rounding, or the solver's better figure for its centre of mass.
#define SAME_PLACE 1.0f
#define SAME_SPEED 1e-5f

bool space_is_whole(const TernWorld *world, TernEntity craft)
{
    return tern_has(world, craft, SpaceFlight) && tern_has(world, craft, SpaceCraft) &&
           tern_has(world, craft, SpaceControls) && tern_has(world, craft, SpaceSteering) &&
           tern_has(world, craft, SpaceAirflow) && tern_has(world, craft, SpaceJolt) &&
           tern_has(world, craft, SpaceManeuver) && tern_has(world, craft, SpaceNeedsGround) &&
           tern_has(world, craft, TernBody) && tern_has(world, craft, TernTransform);
}

SpaceEntities space_list_craft(const TernWorld *world, TernQuery *all)
{
    SpaceEntities list = {0};
    tern_each (SpaceAllCraft, row, all) {
        if (space_is_whole(world, row.id)) {
            tern_array_push(&list, row.id);
        }
    }
    return list;
}

bool space_is_under_power(const SpaceCraft *craft, const SpaceControls *controls)
{
    return craft->crewed && controls->throttle > 0 && craft->full_thrust != 0;
}

// Its centre of mass, in the world.
typedef struct Local {
    TernVec3 position, velocity, spin;
    TernQuat rotation;
} Local;

static Local in_frame(const SpaceUniverse *universe, const SpaceFlight *flight)
{
    const SpaceTree *tree = &universe->tree;
    const uint32_t around = space_around(universe, flight->body);
    const SpaceMotion own = {space_point(tree, around, flight->state.position), flight->attitude,
                             flight->state.velocity, flight->spin};
    const SpaceMotion seen = flight->regime == SPACE_REGIME_LANDED
                                 ? space_convert(tree, space_surface(universe, flight->body), SPACE_FRAME, flight->site)
                                 : space_convert(tree, around, SPACE_FRAME, own);
    return (Local){tern_vec3_from_dvec3(space_metres(tree, SPACE_FRAME, seen.point)),
                   tern_vec3_from_dvec3(seen.velocity), tern_vec3_from_dvec3(seen.spin),
                   tern_quat_from_dquat(seen.rotation)};
}

TernTransform space_flight_place(const SpaceUniverse *universe, const SpaceFlight *flight)
{
    const Local local = in_frame(universe, flight);
    return (TernTransform){local.position, local.rotation, {1, 1, 1}};
}

void space_flight_move(const SpaceUniverse *universe, SpaceFlight *flight, const TernTransform *place)
{
    const SpaceTree *tree = &universe->tree;
    const bool landed = flight->regime == SPACE_REGIME_LANDED;
    const uint32_t home = landed ? space_surface(universe, flight->body) : space_around(universe, flight->body);
    const SpaceMotion motion =
        space_convert(tree, SPACE_FRAME, home,
                      (SpaceMotion){.point = space_point(tree, SPACE_FRAME, tern_dvec3_from_vec3(place->position)),
                                    .rotation = tern_dquat_from_quat(place->rotation)});
    // Far from the frame a float is coarse, so a craft that is only turned keeps its exact place.
    const bool moved = tern_vec3_distance(place->position, in_frame(universe, flight).position) > 0;
    flight->attitude = motion.rotation;
    if (landed) {
        flight->site.point = moved ? motion.point : flight->site.point;
        flight->site.rotation = motion.rotation;
        space_follow_ground(universe, flight);
    } else if (moved) {
        flight->state.position = space_metres(tree, home, motion.point);
        flight->orbit = (SpaceConic){flight->state, universe->now, space_body(universe, flight->body)->mu};
    }
}

void space_place(TernWorld *world, TernEntity craft)
{
    const Local local = in_frame(tern_resource(world, SpaceUniverse), tern_get(world, craft, SpaceFlight));
    TernTransform *transform = tern_edit(world, craft, TernTransform);
    transform->rotation = local.rotation;
    transform->position =
        tern_vec3_sub(local.position, tern_quat_rotate(local.rotation, tern_get(world, craft, SpaceCraft)->center));
    TernBody *body = tern_edit(world, craft, TernBody);
    body->velocity = local.velocity;
    body->angular_velocity = local.spin;
    tern_entity_enable(world, craft, TERN_TYPE(TernHidden), !(tern_vec3_length(local.position) < SEEN_UP_TO));
}

static void set_solid(TernWorld *world, TernEntity craft, bool solid)
{
    tern_entity_enable(world, craft, TERN_TYPE(TernBody), solid);
    tern_entity_enable(world, craft, TERN_TYPE(SpaceNeedsGround), solid);
    for (TernEntity at = craft; !tern_entity_is_null(at); at = tern_next_below(world, craft, at)) {
        if (tern_has(world, at, TernCollider)) {
            tern_entity_enable(world, at, TERN_TYPE(TernCollider), solid);
        }
    }
}

void space_make_rigid(TernWorld *world, TernEntity craft)
{
    if (tern_get(world, craft, SpaceFlight)->regime != SPACE_REGIME_RIGID) {
        space_place(world, craft);
        SpaceFlight *flight = tern_edit(world, craft, SpaceFlight);
        flight->regime = SPACE_REGIME_RIGID;
        flight->clamped = false;
        tern_disable(world, craft, TernHidden);
        set_solid(world, craft, true);
    }
}

void space_put_on_rails(TernWorld *world, TernEntity craft)
{
    const SpaceUniverse *universe = tern_resource(world, SpaceUniverse);
    SpaceFlight *flight = tern_edit(world, craft, SpaceFlight);
    SpaceCraft *facts = tern_edit(world, craft, SpaceCraft);
    const SpaceControls *controls = tern_get(world, craft, SpaceControls);
    const bool low = tern_dvec3_length(flight->state.position) < space_body_ceiling(space_body(universe, flight->body));
    flight->regime = low ? SPACE_REGIME_FALLING : SPACE_REGIME_ORBITING;
    // As a point, one that still rocks or rolls on the ground would be stood on its tail.
    const TernDVec3 ground = space_body_wind(space_body(universe, flight->body), flight->state.position);
    const bool settling = flight->touchdown > 0 &&
                          tern_dvec3_distance(flight->state.velocity, ground) < SETTLING_SPEED &&
                          !space_is_under_power(facts, controls);
    if (flight->resting >= SPACE_AT_REST || settling) {
        space_land(universe, flight, universe->now);
    } else if (facts->crewed && controls->hold != SPACE_HOLD_OFF) {
        flight->spin = tern_dvec3(0, 0, 0);
    }
    facts->thrust = 0;
    facts->felt = tern_vec3(0, 0, 0);
    set_solid(world, craft, false);
}

static void take_mass(SpaceCraft *craft, const TernBodyInfo *info, const TernTransform *transform)
{
    craft->mass = info->mass;
    craft->center =
        tern_quat_rotate(tern_quat_inverse(transform->rotation), tern_vec3_sub(info->center, transform->position));
    craft->inertia = tern_vec3(info->inertia[0].x, info->inertia[1].y, info->inertia[2].z);
}

static void watch_ground(TernWorld *world, TernEntity entity, SpaceFlight *flight, const TernBody *body)
{
    const SpaceUniverse *universe = tern_resource(world, SpaceUniverse);
    const SpaceCraft *craft = tern_get(world, entity, SpaceCraft);
    const double before = flight->height, size = tern_vec3_distance(craft->lower, craft->upper);
    const float speed = tern_vec3_length(body->velocity);
    space_sound_ground(universe, flight, universe->now);
    // Turning about its own axis is left out, since a round craft creeps on a slope.
    const TernVec3 axis = tern_quat_rotate(tern_get(world, entity, TernTransform)->rotation, tern_vec3(0, 1, 0));
    const float tipping = tern_vec3_length(tern_vec3_cross(axis, body->angular_velocity));
    const bool still = universe->frame.grounded && flight->height < size + 5 && speed < 0.1f && tipping < 0.02f &&
                       !space_is_under_power(craft, tern_get(world, entity, SpaceControls));
    flight->resting = still ? flight->resting + (flight->resting < UINT32_MAX) : 0;
    flight->touchdown = flight->height > size + 20 ? 0 : flight->touchdown;
    const double waterline = (craft->upper.x - craft->lower.x) / 2;
    if (flight->at_sea && flight->height < waterline && before >= waterline) {
        flight->touchdown = tern_max(flight->touchdown, speed);
        tern_send(world, (SpacePlunge, .craft = entity, .speed = speed, .water = true));
    } else if (!flight->at_sea && !(flight->height > -size - 10)) {
        tern_send(world, (SpacePlunge, .craft = entity, .speed = speed));
    }
}

void space_read_back(TernWorld *world, TernEntity craft)
{
    const SpaceUniverse *universe = tern_resource(world, SpaceUniverse);
    const SpaceFrame *frame = &universe->frame;
    const SpaceTree *tree = &universe->tree;
    const TernTransform *transform = tern_get(world, craft, TernTransform);
    const TernBody *body = tern_get(world, craft, TernBody);
    const TernBodyInfo info = tern_body_info(world, craft);
    if (info.mass == 0) {
        return; // Physics has refused it, and said why.
    }
    take_mass(tern_edit(world, craft, SpaceCraft), &info, transform);
    SpaceJolt *jolt = tern_edit(world, craft, SpaceJolt);
    *jolt =
        (SpaceJolt){tern_vec3_add(jolt->velocity, body->velocity), tern_vec3_add(jolt->spin, body->angular_velocity)};

    const uint32_t around = space_around(universe, frame->body);
    const SpaceMotion motion =
        space_convert(tree, SPACE_FRAME, around,
                      (SpaceMotion){space_point(tree, SPACE_FRAME, tern_dvec3_from_vec3(info.center)),
                                    tern_dquat_from_quat(transform->rotation), tern_dvec3_from_vec3(body->velocity),
                                    tern_dvec3_from_vec3(body->angular_velocity)});
    SpaceFlight *flight = tern_edit(world, craft, SpaceFlight);
    flight->body = frame->body;
    flight->attitude = motion.rotation;
    flight->spin = motion.spin;
    if (!frame->grounded && tern_vec3_length(info.center) < SAME_PLACE &&
        tern_vec3_length(body->velocity) < SAME_SPEED) {
        flight->state = frame->state;
        flight->orbit = frame->orbit;
        if (tern_vec3_length(info.center) > 2e-5f) {
            tern_translate(tern_edit(world, craft, TernTransform), tern_vec3_scale(info.center, -1));
        }
    } else {
        flight->state = (SpaceState){space_metres(tree, around, motion.point), motion.velocity};
        flight->orbit = (SpaceConic){flight->state, universe->now, space_body(universe, frame->body)->mu};
    }
    watch_ground(world, craft, flight, body);
}

static bool is_same_conic(const SpaceConic *a, const SpaceConic *b)
{
    return a->epoch == b->epoch && a->mu == b->mu && tern_dvec3_distance(a->state.position, b->state.position) == 0 &&
           tern_dvec3_distance(a->state.velocity, b->state.velocity) == 0;
}

static void place_all(TernWorld *world, const SpaceEntities *all)
{
    for (size_t i = 0; i < all->count; i++) {
        if (tern_alive(world, all->items[i])) {
            space_place(world, all->items[i]);
        }
    }
}

// With no craft left to follow, it would fall on through the planet.
static void catch_empty_frame(TernWorld *world, const SpaceEntities *all)
{
    SpaceUniverse *universe = tern_edit_resource(world, SpaceUniverse);
    SpaceFlight origin = {.body = universe->frame.body, .state = universe->frame.state};
    if (universe->frame.grounded) {
        return;
    }
    space_sound_ground(universe, &origin, universe->now);
    if (origin.height < GROUNDED_BELOW) {
        space_frame_move(universe, origin.body, origin.state, true);
        place_all(world, all);
    }
}

void space_recentre(TernWorld *world, const SpaceEntities *all, bool jump)
{
    const TernEntity craft = tern_resource(world, SpacePilot)->craft;
    if (!space_is_whole(world, craft)) {
        catch_empty_frame(world, all);
        return;
    }
    SpaceUniverse *universe = tern_edit_resource(world, SpaceUniverse);
    const SpaceFlight flight = *tern_get(world, craft, SpaceFlight);
    const SpaceFrame *frame = &universe->frame;
    const bool grounded = space_body(universe, flight.body)->shape.landscape != SPACE_LANDSCAPE_NONE &&
                          flight.height < (frame->grounded ? GROUNDED_UP_TO : GROUNDED_BELOW);
    const bool changes = jump || grounded != frame->grounded || flight.body != frame->body;
    Local local = in_frame(universe, &flight);
    if (!changes &&
        (grounded ? tern_vec3_length(local.position) < STRAYED : is_same_conic(&flight.orbit, &frame->orbit))) {
        return;
    }
    if (flight.regime == SPACE_REGIME_RIGID) {
        local.velocity = tern_get(world, craft, TernBody)->velocity; // To the bit, so that none is left.
    }
    tern_shift_origin(world, local.position, grounded || changes ? tern_vec3(0, 0, 0) : local.velocity);
    space_frame_follow(universe, flight.body, &flight.orbit, grounded);
    if (changes) {
        place_all(world, all);
    }
}

static void finish_placing(TernWorld *world, TernEntity craft)
{
    const SpaceUniverse *universe = tern_resource(world, SpaceUniverse);
    space_sound_ground(universe, tern_edit(world, craft, SpaceFlight), universe->now);
    set_solid(world, craft, false);
    space_place(world, craft);
}

static bool take_helm(TernWorld *world, TernEntity craft)
{
    SpacePilot *pilot = tern_edit_resource(world, SpacePilot);
    const bool first = tern_entity_is_null(pilot->craft);
    pilot->craft = first ? craft : pilot->craft;
    return first;
}

void space_put_in_orbit(TernWorld *world, TernEntity craft, uint32_t body, SpaceState state)
{
    SpaceUniverse *universe = tern_edit_resource(world, SpaceUniverse);
    const SpaceBody *centre = space_body(universe, body);
    SpaceFlight *flight = tern_edit(world, craft, SpaceFlight);
    const bool low = tern_dvec3_length(state.position) < space_body_ceiling(centre);
    *flight = (SpaceFlight){.regime = low ? SPACE_REGIME_FALLING : SPACE_REGIME_ORBITING,
                            .body = body,
                            .state = state,
                            .orbit = {state, universe->now, centre->mu}};
    // The pilot's head, +Z, is away from the body.
    const TernQuat look = tern_quat_look(tern_vec3_from_dvec3(tern_dvec3_normalize(state.velocity)),
                                         tern_vec3_from_dvec3(tern_dvec3_normalize(state.position)));
    flight->attitude =
        tern_dquat_from_quat(tern_quat_mul(look, tern_quat_from_axis_angle(tern_vec3(-1, 0, 0), TERN_PI / 2)));
    if (take_helm(world, craft)) {
        space_frame_place(universe, body, state.position);
        space_frame_follow(universe, body, &flight->orbit, false);
    }
    finish_placing(world, craft);
}

void space_put_on_ground(TernWorld *world, TernEntity craft, uint32_t body, TernDVec3 site)
{
    SpaceUniverse *universe = tern_edit_resource(world, SpaceUniverse);
    const SpaceCraft *facts = tern_get(world, craft, SpaceCraft);
    const TernDQuat upright = space_upright(site);
    const TernVec3 centre = {facts->center.x, facts->center.y - facts->lower.y, facts->center.z};
    const TernDVec3 point = tern_dvec3_add(site, tern_dquat_rotate(upright, tern_dvec3_from_vec3(centre)));
    SpaceFlight *flight = tern_edit(world, craft, SpaceFlight);
    *flight = (SpaceFlight){
        .regime = SPACE_REGIME_LANDED,
        .body = body,
        .site = {.point = space_point(&universe->tree, space_surface(universe, body), point), .rotation = upright},
        .resting = SPACE_AT_REST,
        .clamped = true};
    space_follow_ground(universe, flight);
    if (take_helm(world, craft)) {
        space_frame_place(universe, body, site);
    }
    finish_placing(world, craft);
}
