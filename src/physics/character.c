// The character controller: from what a character wants to a velocity, and from what it meets back again.
#include "character.h"
#include "physics.h"
#include "walker.h"

#define LEAVING_SPEED 0.1f // Upward from its ground, at which a character is in the air.
// The solver cannot hold a light body steady under much more than so many times its own weight.
#define HEAVIEST_LOAD 10.0f

static bool is_finite3(TernVec3 v)
{
    return tern_vec3_length(v) < 1e9f;
}

static const char *find_fault(const TernWorld *world, TernEntity entity, const TernCharacter *c, const TernBody *body,
                              const TernTransform *t)
{
#define AMOUNT(field)                                        \
    {                                                        \
        c->field, "its " #field " is negative or not finite" \
    }
    const struct {
        float value;
        const char *fault;
    } amounts[] = {AMOUNT(height),      AMOUNT(crouch_height), AMOUNT(step_height),
                   AMOUNT(jump_height), AMOUNT(jump_grace),    AMOUNT(acceleration),
                   AMOUNT(mass),        AMOUNT(strength),      AMOUNT(air_acceleration)};
    for (size_t i = 0; i < TERN_COUNT(amounts); i++) {
        if (!(amounts[i].value >= 0 && amounts[i].value < 1e9f)) {
            return amounts[i].fault;
        }
    }
    if (!(c->radius > 2 * WALKER_SKIN)) {
        return "its radius must be above 0.02 m";
    }
    if (!(c->height >= 2 * c->radius && c->crouch_height >= 2 * c->radius)) {
        return "its height and crouch_height must be at least twice its radius";
    }
    if (!(c->max_slope >= 0 && c->max_slope < TERN_PI / 2)) {
        return "its max_slope must be below a right angle, in radians";
    }
    if (!is_finite3(c->walk) || !is_finite3(c->velocity)) {
        return "its walk or velocity is not finite";
    }
    if (!is_finite3(body->gravity) || !(tern_abs(body->gravity_scale) < 1e9f)) {
        return "its body's gravity or gravity_scale is not finite";
    }
    if (!is_finite3(t->position) || !is_finite3(tern_transform_up(t)) || !is_finite3(t->scale) || !(t->scale.y > 0)) {
        return "its transform is not finite, or its scale is not positive";
    }
    return tern_entity_is_null(tern_parent(world, entity))
               ? NULL
               : "it has a parent; a character rides what it stands on without one";
}

static float height_of(const TernCharacter *character)
{
    return character->crouching ? character->crouch_height : character->height;
}

TERN_SYSTEM(shape_characters, entity(entity), write(TernCharacter, character), write(TernBody, body),
            write(TernCollider, collider), read(TernTransform, transform), res(TernTime, time), world(world))
{
    // An origin shift changes the velocity of bodies.
    character->velocity = tern_vec3_add(character->velocity, body->velocity);
    body->velocity = tern_vec3(0, 0, 0);
    body->motion = TERN_MOTION_KINEMATIC;
    // A body that travelled to where the game put its character would fling whatever lay between.
    const float stride =
        2 * tern_vec3_length(character->velocity) * time->dt + character->step_height + character->radius;
    body->teleport |= tern_vec3_distance(tern_body_info(world, entity).center, transform->position) > stride;

    const char *fault = find_fault(world, entity, character, body, transform);
    if (fault && !character->invalid) {
        tern_log(TERN_LOG_ERROR, "the character of entity %u:%u stands still: %s", entity.index, entity.generation,
                 fault);
    }
    character->invalid = fault != NULL;
    if (!fault) {
        const float unit = 1 / transform->scale.y, height = height_of(character);
        collider->shape = TERN_SHAPE_CAPSULE;
        collider->radius = (character->radius - WALKER_SKIN) * unit;
        collider->length = tern_max(height - 2 * character->radius, WALKER_SKIN) * unit;
        collider->offset = tern_vec3(0, height / 2 * unit, 0);
    }
}

// The step has just moved the ground, and the character makes the same rigid motion.
static void ride(Walker *walker, TernCharacter *character, TernTransform *transform, float dt)
{
    const TernBodyInfo ground = tern_body_info(walker->world, character->ground.body);
    if (character->ground.footing != TERN_FOOTING_GROUND || ground.motion == TERN_MOTION_STATIC ||
        tern_entity_is_null(ground.entity)) {
        return;
    }
    const TernVec3 spin = ground.angular_velocity, travel = tern_vec3_scale(ground.velocity, dt);
    const TernVec3 arm = tern_vec3_sub(walker->feet, tern_vec3_sub(ground.center, travel));
    const TernQuat turn = tern_quat_from_axis_angle(tern_vec3_normalize(spin), tern_vec3_length(spin) * dt);
    walker->carrier = ground.entity;
    tern_walker_fly(walker, tern_vec3_add(travel, tern_vec3_sub(tern_quat_rotate(turn, arm), arm)));
    walker->carrier = (TernEntity){0};
    if (tern_vec3_dot(spin, walker->up) != 0) {
        tern_rotate(transform, walker->up, tern_vec3_dot(spin, walker->up) * dt);
    }
}

// Brings the level part of a velocity over the ground nearer to `walk`.
static TernVec3 steered(const TernCharacter *character, TernVec3 velocity, TernVec3 up, bool grounded, float dt)
{
    const TernVec3 level = without_part_along(velocity, up), wanted = without_part_along(character->walk, up);
    if (grounded) {
        return tern_vec3_move_toward(level, wanted, character->acceleration * dt);
    }
    const float most = tern_vec3_length(wanted) > 0 ? character->air_acceleration * dt : 0;
    TernVec3 change = tern_vec3_clamp_length(tern_vec3_sub(wanted, level), most);
    const TernVec3 downhill = tern_vec3_normalize(without_part_along(character->ground.normal, up));
    if (character->ground.footing == TERN_FOOTING_STEEP && tern_vec3_dot(change, downhill) < 0) {
        change = without_part_along(change, downhill);
    }
    return tern_vec3_add(velocity, change);
}

// Level, and at the height of the body's centre, so that a crate slides rather than tips.
static void push(TernWorld *world, const Walker *walker, const TernCharacter *character, const TernHit *hit, float dt)
{
    const TernBodyInfo body = tern_body_info(world, hit->body);
    const TernVec3 away = tern_vec3_scale(without_part_along(hit->normal, walker->up), -1);
    if (body.mass > 0 && tern_vec3_length(away) > 0.5f) {
        const TernVec3 direction = tern_vec3_normalize(away);
        const TernVec3 point =
            tern_vec3_add(body.center, without_part_along(tern_vec3_sub(hit->point, body.center), walker->up));
        const TernVec3 wanted = tern_vec3_add(character->walk, character->ground.velocity);
        const float closing =
            tern_vec3_dot(tern_vec3_sub(wanted, tern_body_velocity_at(world, hit->body, point)), direction);
        if (closing > 0) {
            const float impulse = tern_min(body.mass * closing, character->strength * dt);
            tern_apply_impulse_at(world, hit->body, tern_vec3_scale(direction, impulse), point);
        }
    }
}

// Takes out of its velocity what goes into the things that it met.
static void collide(TernWorld *world, const Walker *walker, TernCharacter *character, float dt)
{
    for (int i = 0; i < walker->hit_count; i++) {
        const TernHit *hit = &walker->hits[i];
        bool is_repeat = false;
        for (int j = 0; j < i; j++) {
            is_repeat |= tern_entity_equal(walker->hits[j].body, hit->body);
        }
        if (!is_repeat) {
            push(world, walker, character, hit, dt);
        }
        const TernVec3 normal = tern_vec3_dot(hit->normal, walker->up) >= walker->level ? walker->up : hit->normal;
        // What comes at it moves it aside, and does not throw it.
        const float leaving = tern_min(tern_vec3_dot(tern_body_velocity_at(world, hit->body, hit->point), normal),
                                       tern_max(tern_vec3_dot(character->ground.velocity, normal), 0));
        const float closing = leaving - tern_vec3_dot(character->velocity, normal);
        character->velocity = tern_vec3_add_scaled(character->velocity, normal, tern_max(closing, 0));
    }
}

static void find_ground(TernWorld *world, Walker *walker, TernCharacter *character, bool was_grounded, float depth)
{
    TernGround *ground = &character->ground;
    const TernVec3 feet = walker->feet, up = walker->up;
    TernHit hit;
    const TernFooting footing = tern_walker_land(walker, depth, &hit);
    const TernVec3 there = footing ? tern_body_velocity_at(world, hit.body, hit.point) : ground->velocity;
    const bool is_rising =
        !was_grounded && tern_vec3_dot(tern_vec3_sub(character->velocity, there), up) > LEAVING_SPEED;
    if (footing == TERN_FOOTING_AIR || (footing == TERN_FOOTING_GROUND && is_rising)) {
        walker->feet = feet;
        *ground = (TernGround){.velocity = ground->velocity};
        return;
    }
    if (footing == TERN_FOOTING_GROUND) {
        // It keeps its footing as its ground speeds up or turns, but not as it comes onto another.
        const bool is_same = was_grounded && tern_entity_equal(hit.body, ground->body);
        const TernVec3 over = tern_vec3_sub(character->velocity, is_same ? ground->velocity : there);
        character->velocity = tern_vec3_add(there, without_part_along(over, up));
        character->air_time = 0;
        character->jumped = false;
    }
    *ground = (TernGround){footing, hit.body, hit.collider, hit.normal, tern_vec3_sub(hit.point, walker->feet), there};
}

static void fall(Walker *walker, TernCharacter *character, TernVec3 gravity, TernVec3 ridden, float dt)
{
    const TernVec3 start = walker->feet;
    const TernVec3 mean = tern_vec3_add_scaled(tern_vec3_sub(character->velocity, ridden), gravity, dt / 2);
    tern_walker_fly(walker, tern_vec3_scale(mean, dt));
    character->velocity = tern_vec3_add_scaled(character->velocity, gravity, dt);
    character->air_time += dt;

    // Wedged between steep slopes it has no ground, and must be able to jump out.
    const float wanted = -tern_vec3_dot(mean, walker->up) * dt;
    if (walker->hit_count > 1 && wanted > 0 &&
        tern_vec3_dot(tern_vec3_sub(start, walker->feet), walker->up) < wanted / 10) {
        character->velocity = without_part_along(character->velocity, walker->up);
        character->air_time = 0;
        character->jumped = false;
    }
}

static void move(TernWorld *world, Walker *walker, TernCharacter *character, TernVec3 gravity, float dt)
{
    const TernGround ground = character->ground;
    const TernVec3 up = walker->up;
    const bool has_ridden = ground.footing == TERN_FOOTING_GROUND;
    TernVec3 over = tern_vec3_sub(character->velocity, ground.velocity);
    bool grounded = has_ridden && tern_vec3_dot(over, up) < LEAVING_SPEED;
    over = steered(character, over, up, grounded, dt);
    if (character->jump && !character->jumped && character->air_time <= character->jump_grace) {
        const float speed = tern_sqrt(2 * tern_vec3_length(gravity) * character->jump_height);
        over = tern_vec3_add_scaled(over, up, tern_max(speed - tern_vec3_dot(over, up), 0));
        character->jumped = true;
        grounded = false;
    }
    character->jump = false;
    character->velocity = tern_vec3_add(ground.velocity, over);

    float depth = WALKER_SKIN;
    if (grounded) {
        tern_walker_walk(walker, tern_vec3_scale(over, dt), ground.normal,
                         tern_max(tern_vec3_dot(ground.offset, up), 0));
        depth += character->step_height + tern_vec3_length(over) * dt;
    } else {
        fall(walker, character, gravity, has_ridden ? ground.velocity : tern_vec3(0, 0, 0), dt);
    }
    collide(world, walker, character, dt);
    tern_walker_free(walker);
    find_ground(world, walker, character, grounded, depth);
}

TERN_SYSTEM(move_characters, entity(entity), write(TernCharacter, character), write(TernTransform, transform),
            read(TernBody, body), read(TernCollider, collider), optional_res(TernPhysics, physics), res(TernTime, time),
            send(TernPush), world(world))
{
    if (character->invalid) {
        return;
    }
    const TernQuat rotation = tern_quat_normalize(transform->rotation);
    Walker walker = {.world = world,
                     .filter = filter_of_mask(collider->mask, entity),
                     .rotation = rotation,
                     .up = tern_vec3_normalize(tern_quat_rotate(rotation, tern_vec3(0, 1, 0))),
                     .feet = transform->position,
                     .radius = character->radius,
                     .height = height_of(character),
                     .step_height = character->step_height,
                     .level = tern_max(tern_cos(character->max_slope) - 1e-3f, 1e-3f)};
    const TernVec3 world_gravity = physics ? physics->gravity : TERN_VALUE(TernPhysics).gravity;
    const TernVec3 gravity = tern_vec3_add_scaled(body->gravity, world_gravity, body->gravity_scale);

    ride(&walker, character, transform, time->dt);
    character->crouching = character->crouch || (character->crouching && !tern_walker_fits(&walker, character->height));
    walker.height = height_of(character);
    move(world, &walker, character, gravity, time->dt);
    transform->position = walker.feet;

    const TernGround *ground = &character->ground;
    const float bearer = ground->footing == TERN_FOOTING_GROUND ? tern_body_info(world, ground->body).mass : 0;
    if (bearer > 0 && character->mass > 0) {
        const TernVec3 weight = tern_vec3_scale(gravity, tern_min(character->mass, HEAVIEST_LOAD * bearer));
        tern_apply_force_at(world, ground->body, weight, tern_vec3_add(walker.feet, ground->offset));
    }
}

bool tern_characters_setup(TernApp *app)
{
    return tern_add_system(app, shape_characters, .stage = TERN_POST_UPDATE, .after = {"animation"},
                           .before = {TERN_PHYSICS_STEP}) &&
           tern_add_system(app, move_characters, .stage = TERN_POST_UPDATE, .labels = {TERN_CHARACTER_MOVE},
                           .after = {TERN_PHYSICS_STEP}, .before = {"world_transforms"}, .grain = 8);
}
