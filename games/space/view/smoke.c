// Makes puffs: trails, the clouds that engines blow from the ground, and what each SpaceEffect leaves.
#include "../flight/flight.h"
#include "exhaust.h"

#define TRENCH_WITHIN 15.0 // Of the pad's middle, where smoke leaves by the trench.

void space_smoke_free(void *resource)
{
    tern_free(((SpaceSmoke *)resource)->store);
}

// Where puffs are born, in the surface space of the frame's body.
typedef struct Cradle {
    SpaceSmokeStore *store;
    const SpaceBody *body;
    uint32_t index;
    int64_t now;
    TernDVec3 position, velocity, up;
    float air; // As a share of the Earth's at sea level.
} Cradle;

static TernDVec3 to_surface(const SpaceBody *body, TernVec3 direction)
{
    return tern_dquat_rotate(tern_dquat_inverse(body->pose.rotation), tern_dvec3_from_vec3(direction));
}

// From a point of the world, and a state's velocity about the body.
static Cradle cradle_at(const SpaceUniverse *universe, SpaceSmokeStore *store, TernVec3 point, TernDVec3 velocity)
{
    const SpaceBody *body = space_body(universe, universe->frame.body);
    const TernDVec3 position = tern_dquat_rotate(tern_dquat_inverse(body->pose.rotation),
                                                 tern_dvec3_sub(tern_dvec3_from_vec3(point), body->pose.position));
    const TernDVec3 turned = tern_dquat_rotate(tern_dquat_inverse(space_body_turn(body, universe->now)), velocity);
    const double density = space_air_density(&body->air, tern_dvec3_length(position) - body->shape.radius);
    return (Cradle){store,
                    body,
                    universe->frame.body,
                    universe->now,
                    position,
                    tern_dvec3_sub(turned, space_body_wind(body, position)),
                    tern_dvec3_normalize(position),
                    (float)(density / 1.225)};
}

static float between(const Cradle *cradle, float low, float high)
{
    return tern_random_range(&cradle->store->random, low, high);
}

static TernDVec3 any_way(const Cradle *cradle)
{
    return tern_dvec3_from_vec3(tern_random_in_sphere(&cradle->store->random));
}

// So many on average.
static int about(const Cradle *cradle, float count)
{
    return (int)(tern_clamp(count, 0, 4) + between(cradle, 0, 1));
}

// Gravity, and what the turning of the surface space adds.
static TernVec3 falling(const Cradle *cradle)
{
    const TernDVec3 swept = tern_dvec3_add_scaled(space_body_wind(cradle->body, cradle->position), cradle->velocity, 2);
    return tern_vec3_from_dvec3(
        tern_dvec3_sub(space_pull(cradle->body->mu, cradle->position), space_body_wind(cradle->body, swept)));
}

static TernVec3 rising(const Cradle *cradle, float pull)
{
    const TernVec3 breeze = {0, -0.25f, 0.5f};
    return tern_vec3_add_scaled(breeze, tern_vec3_from_dvec3(cradle->up), pull);
}

static TernVec3 grey(float albedo)
{
    return tern_vec3(albedo, albedo, albedo);
}

// Its position is given from the cradle's.
static void release(const Cradle *cradle, SpacePuff puff)
{
    SpaceSmokeStore *store = cradle->store;
    puff.position = tern_dvec3_add(puff.position, cradle->position);
    puff.born = cradle->now;
    puff.body = cradle->index;
    puff.serial = store->made++;
    store->puffs[puff.serial % SPACE_MAX_PUFFS] = puff;
}

static void leave_trail(const Cradle *cradle, TernDVec3 way, float radius, float power, float flame)
{
    const float speed = (float)tern_dvec3_length(cradle->velocity), thick = tern_smoothstep(0.015f, 0.3f, cradle->air);
    const float size = radius * (2.4f + tern_min(speed / 110, 5));
    for (int i = about(cradle, (speed + 22) / SPACE_RATE / (0.6f * size)); i > 0 && thick > 0; i--) {
        const TernDVec3 back = tern_dvec3_scale(cradle->velocity, -between(cradle, 0, 1) / SPACE_RATE);
        const float grown = size * between(cradle, 2.4f, 3.8f), life = between(cradle, 9, 14);
        release(cradle, (SpacePuff){.position = tern_dvec3_add_scaled(back, way, 0.55f * flame),
                                    .velocity = tern_dvec3_add_scaled(tern_dvec3_scale(way, 24), any_way(cradle), 3.5),
                                    .pull = rising(cradle, 0.2f),
                                    .drag = 1,
                                    .life = life,
                                    .fade_in = 0.5f * flame / (speed + 22),
                                    .radii = {size, grown},
                                    .albedo = grey(0.8f),
                                    .opacity = 0.6f * thick * power});
    }
}

// `cradle` is where the jet meets the ground.
static void blow_from_ground(Cradle cradle, float radius, float strength)
{
    const TernDVec3 site = {cradle.body->shape.radius + SPACE_SITE_HEIGHT, 0, 0};
    const bool on_pad = cradle.index == SPACE_EARTH && tern_dvec3_distance(cradle.position, site) < TRENCH_WITHIN;
    const TernColor soil = tern_color_to_linear(tern_color_unpack(cradle.body->color));
    for (int i = about(&cradle, strength * (cradle.air > 0.01f ? 0.42f : 1.6f)); i > 0; i--) {
        TernDVec3 out = tern_dvec3_normalize(tern_dvec3_cross(cradle.up, any_way(&cradle)));
        const float speed = between(&cradle, 0.35f, 1), size = between(&cradle, 0.6f, 1.2f) * tern_sqrt(radius);
        if (cradle.air > 0.01f) {
            const bool ducted = on_pad && between(&cradle, 0, 1) < 0.85f;
            out = ducted ? tern_dvec3_normalize(tern_dvec3(0, out.y < 0 ? -1 : 1, 0.28 * out.z)) : out;
            release(&cradle, (SpacePuff){.position = tern_dvec3_add_scaled(tern_dvec3_scale(out, ducted ? 11 : 3),
                                                                           cradle.up, on_pad && !ducted ? 2.5 : 1),
                                         .velocity = tern_dvec3_add_scaled(
                                             tern_dvec3_scale(out, speed * (ducted ? 42 : 16)), cradle.up, 3 * speed),
                                         .pull = rising(&cradle, between(&cradle, 0.2f, 1.7f)),
                                         .drag = 0.8f,
                                         .life = 8 + 5 * speed,
                                         .fade_in = 0.08f,
                                         .radii = {1.8f * size, (ducted ? 15 : 7) * size},
                                         .albedo = on_pad ? grey(0.86f) : tern_vec3(0.62f, 0.58f, 0.5f),
                                         .opacity = ducted ? 0.95f : 0.5f,
                                         .heat = ducted ? 0.3f * strength : 0});
        } else {
            release(&cradle, (SpacePuff){.position = tern_dvec3_add_scaled(out, cradle.up, 0.3),
                                         .velocity = tern_dvec3_add_scaled(tern_dvec3_scale(out, 26 * speed), cradle.up,
                                                                           2.2 * speed),
                                         .pull = falling(&cradle),
                                         .life = 1.3f,
                                         .fade_in = 0.1f,
                                         .radii = {0.9f * size, 6 * size},
                                         .albedo = {soil.r, soil.g, soil.b},
                                         .opacity = 0.3f});
        }
    }
}

TERN_SYSTEM(smoke_from_engines, read(SpaceThruster, thruster), read(SpaceFitting, fitting), with(SpaceEngine),
            world(world), lookup(TernTransform), lookup(SpaceFlight), write_res(SpaceSmoke, smoke),
            res(SpaceUniverse, universe))
{
    const TernTransform *craft = tern_get(world, fitting->craft, TernTransform);
    const SpaceFlight *flight = tern_get(world, fitting->craft, SpaceFlight);
    if (!(thruster->output > 0.01f) || !craft || !flight || flight->body != universe->frame.body) {
        return;
    }
    const TernVec3 mouth = tern_vec3_add(craft->position, tern_quat_rotate(craft->rotation, fitting->position));
    Cradle cradle = cradle_at(universe, smoke->store, mouth, flight->state.velocity);
    const TernQuat turn = tern_quat_mul(craft->rotation, fitting->rotation);
    const TernDVec3 way = to_surface(cradle.body, tern_quat_rotate(turn, tern_vec3(0, -1, 0)));
    const float power = tern_min(thruster->output, 1), radius = tern_clamp(thruster->radius, 0.05f, 5);
    const float flame = radius * space_flame_length(power, space_vacuum(cradle.air)), reach = 20 + 45 * radius;
    const double height =
        flight->height + tern_dvec3_length(cradle.position) - tern_dvec3_length(flight->state.position);
    const double down = -tern_dvec3_dot(way, cradle.up), to_ground = down > 0.3 ? TERN_MAX(height, 0) / down : 1e9;
    if (to_ground > flame) {
        leave_trail(&cradle, way, radius, power, flame);
    }
    if (to_ground < reach) {
        cradle.position = tern_dvec3_add_scaled(cradle.position, way, to_ground);
        cradle.velocity = tern_dvec3(0, 0, 0);
        blow_from_ground(cradle, radius, tern_sqrt(power * (1 - (float)to_ground / reach)));
    }
}

// Puffs that fly apart. Lengths and speeds are for a part of 1 m radius, and a touch at 8 m/s.
typedef struct Burst {
    SpaceHappening what;
    int count;
    float speed, lift; // Outward at the most, and upward from the ground.
    float drag;        // In thick air.
    float life, first_radius, last_radius, albedo, opacity, heat;
    bool falls; // Also in air.
} Burst;

static const Burst bursts[] = {
    {SPACE_EXPLOSION, 22, 15, 9, 2, 5, 1.2f, 6, 0.07f, 0.9f, 1, false},
    {SPACE_EXPLOSION, 26, 38, 18, 0.5f, 3.5f, 0.18f, 0.1f, 0.03f, 1, 1.3f, true},
    {SPACE_SEPARATION, 16, 7, 0, 1.5f, 1.8f, 0.7f, 3, 0.9f, 0.35f, 0, false},
    {SPACE_IGNITION, 6, 4, 0, 1.5f, 1.3f, 0.6f, 2.5f, 0.5f, 0.35f, 0.6f, false},
    {SPACE_FLAMEOUT, 6, 4, 0, 1.5f, 1.3f, 0.6f, 2.5f, 0.3f, 0.35f, 0.4f, false},
    {SPACE_SPLASH, 36, 5, 10, 0.6f, 2.2f, 0.5f, 1.7f, 0.92f, 0.75f, 0, true},
    {SPACE_TOUCH, 7, 6, 3, 2, 2, 0.4f, 1.8f, 0.38f, 0.3f, 0, true},
};

static void scatter(const Cradle *cradle, const Burst *burst, float size, float force, bool on_ground)
{
    // Thin air would stop them in its own time. They keep up with the craft instead, as they are soon gone.
    const bool stopped = cradle->air > 0.02f;
    for (int i = 0; i < burst->count; i++) {
        const TernDVec3 out = any_way(cradle);
        const float scale = between(cradle, 0.6f, 1.2f);
        const float lift = on_ground ? burst->lift * force * between(cradle, 0.2f, 1) : 0;
        const TernDVec3 thrown = tern_dvec3_add_scaled(cradle->velocity, out, burst->speed * force);
        release(cradle, (SpacePuff){.position = tern_dvec3_scale(out, burst->first_radius * size),
                                    .velocity = tern_dvec3_add_scaled(thrown, cradle->up, lift),
                                    .pull = stopped && !burst->falls ? rising(cradle, 3.5f * scale) : falling(cradle),
                                    .drag = stopped ? burst->drag : 0,
                                    .life = burst->life * (stopped ? scale : scale / 2),
                                    .radii = {burst->first_radius * size * scale, burst->last_radius * size * scale},
                                    .albedo = grey(burst->albedo),
                                    .opacity = burst->opacity,
                                    .heat = burst->heat});
    }
}

static void show_effect(Cradle cradle, const SpaceEffect *effect)
{
    const TernDVec3 position = tern_dquat_rotate(space_body_turn(cradle.body, cradle.now), cradle.position);
    const bool touches = effect->what == SPACE_TOUCH || effect->what == SPACE_SPLASH;
    const bool on_ground = touches || (effect->what == SPACE_EXPLOSION &&
                                       space_height_above_ground(cradle.body, position, cradle.now) < 30);
    const float size = tern_clamp(effect->size, 0.5f, 5), force = touches ? tern_clamp(effect->speed / 8, 0, 3) : size;
    cradle.velocity = on_ground ? tern_dvec3(0, 0, 0) : cradle.velocity;
    for (size_t i = 0; i < TERN_COUNT(bursts) && force > 0.1f; i++) {
        if (bursts[i].what == effect->what) {
            scatter(&cradle, &bursts[i], size, force, on_ground);
        }
    }
}

TERN_SYSTEM(smoke_from_effects, receive(SpaceEffect, effects, count), receive(TernOriginShift, shifts, shift_count),
            write_res(SpaceSmoke, smoke), res(SpaceUniverse, universe), res(SpaceFocus, focus), world(world),
            send(TernShake))
{
    const SpaceFrame *frame = &universe->frame;
    for (size_t i = 0; i < count; i++) {
        TernVec3 point = effects[i].position;
        for (size_t k = 0; k < shift_count; k++) {
            point = tern_vec3_sub(point, shifts[k].offset);
        }
        const TernDVec3 moving = tern_dquat_rotate(frame->rotation, tern_dvec3_from_vec3(effects[i].velocity));
        show_effect(cradle_at(universe, smoke->store, point, tern_dvec3_add(frame->state.velocity, moving)),
                    &effects[i]);
        if (effects[i].what == SPACE_EXPLOSION && tern_vec3_distance(point, focus->position) < 200) {
            tern_send(world, (TernShake, .angle = 0.012f, .seconds = 0.7f));
        }
    }
}

// After a rewind, those that are not born yet never will be.
TERN_SYSTEM(forget_the_future, write_res(SpaceSmoke, smoke), res(SpaceUniverse, universe), local(int64_t, latest))
{
    for (size_t i = 0; universe->now <= *latest && i < SPACE_MAX_PUFFS; i++) {
        SpacePuff *puff = &smoke->store->puffs[i];
        puff->life = puff->born >= universe->now ? 0 : puff->life;
    }
    *latest = universe->now;
}

bool space_smoke_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (SpaceSmoke, .store = TERN_NEW(SpaceSmokeStore)));
    return tern_add_system(app, forget_the_future, .stage = TERN_LAST) &&
           tern_add_system(app, smoke_from_engines, .stage = TERN_LAST, .serial = true,
                           .after = {TERN_LABEL(forget_the_future)}) &&
           tern_add_system(app, smoke_from_effects, .stage = TERN_LAST, .after = {TERN_LABEL(smoke_from_engines)});
}
