// How one craft becomes several: by its stages, or by hitting something.
#include "../flight/regimes.h"
#include "wiring.h"

#include <float.h>
#include <string.h>
#include <tern/physics.h>

static SpaceEntities parts_of(const TernWorld *world, TernEntity craft)
{
    SpaceEntities parts = {0};
    for (TernEntity at = tern_first_child(world, craft); !tern_entity_is_null(at); at = tern_next_sibling(world, at)) {
        if (tern_has(world, at, SpacePart)) {
            tern_array_push(&parts, at);
        }
    }
    return parts;
}

static TernEntity first_of_group(const TernWorld *world, TernEntity part)
{
    for (int steps = 0; steps < SPACE_LONGEST_CHAIN; steps++) {
        const TernEntity mount = tern_get(world, part, SpacePart)->mount;
        if (!tern_has(world, mount, SpacePart)) {
            break;
        }
        part = mount;
    }
    return part;
}

// The group that stays the craft: the first with a helm, or else the one with the heaviest part.
static TernEntity choose_keeper(const TernWorld *world, const SpaceEntities *parts)
{
    TernEntity heaviest = parts->items[0];
    for (size_t i = 0; i < parts->count; i++) {
        const TernEntity part = parts->items[i];
        for (TernEntity at = part; !tern_entity_is_null(at); at = tern_next_below(world, part, at)) {
            if (tern_has(world, at, SpaceHelm)) {
                return first_of_group(world, part);
            }
        }
        if (tern_get(world, part, SpacePart)->dry_mass > tern_get(world, heaviest, SpacePart)->dry_mass) {
            heaviest = part;
        }
    }
    return first_of_group(world, heaviest);
}

// What a craft was before it came apart.
typedef struct Whole {
    SpaceCraft craft;
    SpaceFlight flight;
    TernTransform transform;
    TernVec3 velocity, spin;
} Whole;

// Each piece goes on as its material was moving.
static void carry_on(TernWorld *world, TernEntity piece, const Whole *whole)
{
    const TernVec3 moved = tern_vec3_sub(tern_get(world, piece, SpaceCraft)->center, whole->craft.center);
    TernBody *body = tern_edit(world, piece, TernBody);
    body->angular_velocity = whole->spin;
    body->velocity = tern_vec3_add(whole->velocity,
                                   tern_vec3_cross(whole->spin, tern_quat_rotate(whole->transform.rotation, moved)));
    tern_edit(world, piece, SpaceCraft)->stage = whole->craft.stage;
    *tern_edit(world, piece, SpaceFlight) = whole->flight;
}

static void split_off(TernWorld *world, const SpaceEntities *parts, TernEntity first, const Whole *whole)
{
    const TernEntity piece = tern_spawn(world, copy(TernTransform, whole->transform));
    for (size_t i = 0; i < parts->count; i++) {
        if (tern_entity_equal(first_of_group(world, parts->items[i]), first)) {
            tern_set_parent(world, parts->items[i], piece);
        }
    }
    space_commission(world, piece, "Debris");
    SpaceCraft *craft = tern_edit(world, piece, SpaceCraft);
    if (craft->crewed) {
        memcpy(craft->name, whole->craft.name, sizeof craft->name);
    }
    carry_on(world, piece, whole);
}

// Makes a craft of each group of parts that still hangs together.
static void regroup(TernWorld *world, TernEntity craft)
{
    SpaceEntities parts = parts_of(world, craft);
    const TernBody *body = tern_get(world, craft, TernBody);
    const Whole whole = {*tern_get(world, craft, SpaceCraft), *tern_get(world, craft, SpaceFlight),
                         *tern_get(world, craft, TernTransform), body->velocity, body->angular_velocity};
    if (parts.count == 0) {
        tern_despawn(world, craft);
    } else {
        const TernEntity keeper = choose_keeper(world, &parts);
        for (size_t i = 0; i < parts.count; i++) {
            const TernEntity part = parts.items[i];
            if (tern_entity_equal(first_of_group(world, part), part) && !tern_entity_equal(part, keeper)) {
                split_off(world, &parts, part, &whole);
            }
        }
        space_refit(world, craft);
        carry_on(world, craft, &whole);
    }
    tern_array_free(&parts);
}

static void show(TernWorld *world, SpaceHappening what, TernEntity part, float speed)
{
    const TernEntity craft = tern_parent(world, part);
    const TernAffine place = tern_world_transform(world, part);
    tern_send(world, (SpaceEffect, .what = what, .craft = craft, .position = tern_affine_position(&place),
                      .velocity = tern_get(world, craft, TernBody)->velocity,
                      .size = tern_get(world, part, SpacePart)->radius, .speed = speed));
}

static void decouple(TernWorld *world, TernEntity part)
{
    SpaceDecoupler *decoupler = tern_edit(world, part, SpaceDecoupler);
    SpacePart *facts = tern_edit(world, part, SpacePart);
    const TernAffine own = tern_world_transform(world, part), other = tern_world_transform(world, facts->mount);
    TernVec3 away = tern_vec3_sub(tern_affine_position(&own), tern_affine_position(&other));
    if (facts->mounting == SPACE_MOUNT_SIDE) {
        away = tern_affine_direction(&own, tern_vec3(1, 0, 0));
    }
    const TernVec3 impulse = tern_vec3_scale(tern_vec3_normalize(away), decoupler->impulse);
    if (tern_alive(world, facts->mount)) {
        tern_apply_impulse(world, part, impulse);
        tern_apply_impulse(world, facts->mount, tern_vec3_scale(impulse, -1));
    }
    decoupler->fired = true;
    facts->mount = (TernEntity){0};
    show(world, SPACE_SEPARATION, part, 0);
}

static void set_off(TernWorld *world, TernEntity craft, TernEntity part)
{
    for (TernEntity at = part; !tern_entity_is_null(at); at = tern_next_below(world, part, at)) {
        if (tern_has(world, at, SpaceEngine)) {
            tern_edit(world, at, SpaceEngine)->lit = true;
        }
    }
    if (tern_has(world, part, SpaceParachute)) {
        tern_edit(world, part, SpaceParachute)->armed = true;
    }
    if (tern_has(world, part, SpaceDecoupler)) {
        space_make_rigid(world, craft);
        decouple(world, part);
    }
}

// Stages that have lost all their parts are passed over.
static void fire_stage(TernWorld *world, TernEntity craft)
{
    SpaceEntities parts = parts_of(world, craft);
    const uint32_t last = tern_get(world, craft, SpaceCraft)->stage;
    uint32_t next = UINT32_MAX;
    for (size_t i = 0; i < parts.count; i++) {
        const uint32_t stage = tern_get(world, parts.items[i], SpacePart)->stage;
        next = stage > last ? TERN_MIN(next, stage) : next;
    }
    for (size_t i = 0; i < parts.count; i++) {
        if (tern_get(world, parts.items[i], SpacePart)->stage == next) {
            set_off(world, craft, parts.items[i]);
        }
    }
    tern_array_free(&parts);
    if (next != UINT32_MAX) {
        tern_edit(world, craft, SpaceCraft)->stage = next;
        regroup(world, craft);
    }
}

TERN_QUERY(Staged, entity(id), read(SpaceControls, controls), read(SpaceCraft, craft));

TERN_SYSTEM(fire_stages, write_world(world), query(Staged, all))
{
    SpaceEntities asked = {0};
    tern_each (Staged, row, all) {
        if (row.controls->stage) {
            tern_array_push(&asked, row.id);
        }
    }
    for (size_t i = 0; i < asked.count; i++) {
        tern_edit(world, asked.items[i], SpaceControls)->stage = false;
        if (space_is_whole(world, asked.items[i]) && tern_get(world, asked.items[i], SpaceCraft)->crewed) {
            fire_stage(world, asked.items[i]);
        }
    }
    tern_array_free(&asked);
}

// Destroys the part if it cannot bear the blow, and notes its craft.
static void strike(TernWorld *world, TernEntity part, float speed, SpaceEntities *broken)
{
    const TernEntity craft = tern_parent(world, part);
    const float toughness = tern_get(world, part, SpacePart)->toughness;
    if (speed <= toughness) {
        return;
    }
    show(world, SPACE_EXPLOSION, part, speed);
    tern_despawn(world, part);
    for (size_t i = 0; i < broken->count; i++) {
        if (tern_entity_equal(broken->items[i], craft)) {
            return;
        }
    }
    tern_array_push(broken, craft);
    // The solver has stopped the whole craft, but a part that crumples takes away only its own share of the energy.
    const float kept = 0.9f * tern_sqrt(1 - toughness * toughness / (speed * speed));
    TernBody *body = tern_edit(world, craft, TernBody);
    const SpaceJolt *jolt = tern_get(world, craft, SpaceJolt);
    body->velocity = tern_vec3_add_scaled(body->velocity, jolt->velocity, -kept);
    body->angular_velocity = tern_vec3_add_scaled(body->angular_velocity, jolt->spin, -kept);
}

static void touch(TernWorld *world, TernEntity collider, float speed, SpaceEntities *broken)
{
    const SpaceFitting *fitting = tern_get(world, collider, SpaceFitting);
    const TernEntity part = fitting ? fitting->part : (TernEntity){0}, craft = tern_parent(world, part);
    if (tern_has(world, part, SpacePart) && space_is_whole(world, craft)) {
        SpaceFlight *flight = tern_edit(world, craft, SpaceFlight);
        flight->touchdown = tern_max(flight->touchdown, speed);
        if (speed > 0.5f) {
            show(world, SPACE_TOUCH, part, speed);
        }
        strike(world, part, speed, broken);
    }
}

static void plunge(TernWorld *world, const SpacePlunge *event, SpaceEntities *broken)
{
    SpaceEntities parts = space_is_whole(world, event->craft) ? parts_of(world, event->craft) : (SpaceEntities){0};
    for (size_t i = 0; i < parts.count; i++) {
        if (i == 0 && event->water) {
            show(world, SPACE_SPLASH, parts.items[i], event->speed);
        }
        strike(world, parts.items[i], event->water ? event->speed / 2 : FLT_MAX, broken);
    }
    tern_array_free(&parts);
}

TERN_SYSTEM(break_craft, write_world(world), receive(TernContactEvent, contacts, contact_count),
            receive(SpacePlunge, plunges, plunge_count))
{
    SpaceEntities broken = {0};
    for (size_t i = 0; i < 2 * contact_count; i++) {
        if (contacts[i / 2].began) {
            touch(world, contacts[i / 2].colliders[i % 2], contacts[i / 2].speed, &broken);
        }
    }
    for (size_t i = 0; i < plunge_count; i++) {
        plunge(world, &plunges[i], &broken);
    }
    for (size_t i = 0; i < broken.count; i++) {
        space_make_rigid(world, broken.items[i]);
        regroup(world, broken.items[i]);
    }
    tern_array_free(&broken);
}

// A part may also be despawned by something else, such as a script.
TERN_SYSTEM(notice_losses, write_world(world), removed(SpacePart, lost, lost_count), query(SpaceAllCraft, query))
{
    SpaceEntities all = lost_count ? space_list_craft(world, query) : (SpaceEntities){0};
    for (size_t i = 0; i < all.count; i++) {
        SpaceEntities parts = parts_of(world, all.items[i]);
        if (parts.count != tern_get(world, all.items[i], SpaceCraft)->parts) {
            const bool rigid = tern_get(world, all.items[i], SpaceFlight)->regime == SPACE_REGIME_RIGID;
            (rigid || parts.count == 0 ? regroup : space_refit)(world, all.items[i]);
        }
        tern_array_free(&parts);
    }
    tern_array_free(&all);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_add_system(app, break_craft, .stage = TERN_PRE_UPDATE, .after = {SPACE_REGIMES});
    tern_add_system(app, notice_losses, .stage = TERN_PRE_UPDATE, .after = {TERN_LABEL(break_craft)});
    return tern_add_system(app, fire_stages, .stage = TERN_PRE_UPDATE, .after = {TERN_LABEL(notice_losses)});
}

const TernFeature space_staging_feature = {.name = "staging", .setup = setup, .needs = {"flight"}};
