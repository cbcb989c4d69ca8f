// Looks a craft's parts over: where each thing is, what is wired to what, and how heavy and large it all is.
#include "../flight/regimes.h"
#include "../planet/ground.h"
#include "wiring.h"

#include <stdio.h>
#include <tern/physics.h>

static TernAffine place_in(const TernWorld *world, TernEntity craft, TernEntity entity)
{
    TernAffine place = tern_affine_identity();
    for (; !tern_entity_equal(entity, craft); entity = tern_parent(world, entity)) {
        const TernTransform *transform = tern_get(world, entity, TernTransform);
        const TernAffine own = transform ? tern_transform_matrix(transform) : tern_affine_identity();
        place = tern_affine_mul(&own, &place);
    }
    return place;
}

// In the craft's space. A collider from a model's mesh is taken to fill its part.
static TernBounds bounds_of(const TernWorld *world, TernEntity craft, TernEntity part, TernEntity entity)
{
    const TernCollider *collider = tern_get(world, entity, TernCollider);
    const TernAffine own = tern_affine_from_trs(collider->offset, collider->rotation, tern_vec3(1, 1, 1));
    TernAffine place = place_in(world, craft, entity);
    place = tern_affine_mul(&place, &own);
    TernBounds bounds = tern_bounds_empty();
    for (size_t i = 0; collider->shape == TERN_SHAPE_HULL && i < tern_list_count(&collider->points); i++) {
        bounds = tern_bounds_add(bounds, tern_affine_point(&place, tern_list_items(world, &collider->points)[i]));
    }
    const float radius = collider->radius;
    TernVec3 half = {radius, radius, radius};
    if (!tern_bounds_is_empty(bounds)) {
        return bounds;
    } else if (collider->shape == TERN_SHAPE_BOX) {
        half = tern_vec3_scale(collider->size, 0.5f);
    } else if (collider->shape == TERN_SHAPE_CYLINDER || collider->shape == TERN_SHAPE_CAPSULE) {
        half.y = collider->length / 2 + (collider->shape == TERN_SHAPE_CAPSULE ? radius : 0);
    } else if (collider->shape != TERN_SHAPE_SPHERE) {
        const SpacePart *facts = tern_get(world, part, SpacePart);
        half = tern_vec3(facts->radius, facts->height / 2, facts->radius);
        place = place_in(world, craft, part);
    }
    return tern_bounds_transform((TernBounds){tern_vec3_scale(half, -1), half}, &place);
}

static float volume_of(TernBounds bounds)
{
    const TernVec3 size = tern_bounds_size(bounds);
    return tern_max(size.x * size.y * size.z, 1e-6f);
}

// The solver's own figures replace the centre and the inertia after its next step.
typedef struct Totals {
    double mass;
    TernDVec3 moment, spread; // The sums of mass times each coordinate, and times its square.
    TernBounds bounds;
    float wheels, axial_drag, other_drag, chutes, side_area;
    uint32_t parts;
    bool crewed;
} Totals;

static void add_mass(Totals *totals, double mass, TernBounds bounds)
{
    const TernDVec3 at = tern_dvec3_from_vec3(tern_bounds_center(bounds));
    const TernDVec3 size = tern_dvec3_from_vec3(tern_bounds_size(bounds));
    const TernDVec3 squares = {at.x * at.x + size.x * size.x / 12, at.y * at.y + size.y * size.y / 12,
                               at.z * at.z + size.z * size.z / 12};
    totals->mass += mass;
    totals->moment = tern_dvec3_add_scaled(totals->moment, at, mass);
    totals->spread = tern_dvec3_add_scaled(totals->spread, squares, mass);
    totals->bounds = tern_bounds_merge(totals->bounds, bounds);
}

// Shares a part's mass among its colliders by their sizes.
static void weigh_part(TernWorld *world, TernEntity craft, TernEntity part, Totals *totals)
{
    const SpaceTank *tank = tern_get(world, part, SpaceTank);
    const bool drains = tank != NULL;
    const double mass = tern_get(world, part, SpacePart)->dry_mass + (tank ? tank->fuel : 0);
    float volume = 0;
    for (TernEntity at = part; !tern_entity_is_null(at); at = tern_next_below(world, part, at)) {
        volume += tern_has(world, at, TernCollider) ? volume_of(bounds_of(world, craft, part, at)) : 0;
    }
    for (TernEntity at = part; !tern_entity_is_null(at); at = tern_next_below(world, part, at)) {
        if (tern_has(world, at, TernCollider)) {
            const TernBounds bounds = bounds_of(world, craft, part, at);
            const float share = volume_of(bounds) / volume;
            tern_edit(world, at, TernCollider)->mass = (float)(mass * share);
            add_mass(totals, mass * share, bounds);
            if (drains) {
                tern_set(world, at, (SpaceBallast, .share = share));
            }
        }
    }
}

static void add_drag(const TernWorld *world, TernEntity part, Totals *totals)
{
    const SpacePart *facts = tern_get(world, part, SpacePart);
    const TernVec3 at = tern_get(world, part, TernTransform)->position;
    if (at.x * at.x + at.z * at.z < 0.01f) {
        totals->axial_drag = tern_max(totals->axial_drag, facts->drag_area);
    } else {
        // A booster's parts shelter each other too, so only a share of each counts.
        totals->other_drag += facts->drag_area * (facts->mounting == SPACE_MOUNT_STACK ? 0.3f : 1);
    }
    totals->side_area += 2 * facts->radius * facts->height;
    const SpaceParachute *chute = tern_get(world, part, SpaceParachute);
    totals->chutes += chute && chute->armed ? chute->drag_area : 0;
}

// The part at which a walk toward the first one ends, or meets a decoupler.
static TernEntity feed_root(const TernWorld *world, TernEntity part)
{
    for (int steps = 0; steps < SPACE_LONGEST_CHAIN && !tern_has(world, part, SpaceDecoupler); steps++) {
        const TernEntity mount = tern_get(world, part, SpacePart)->mount;
        if (!tern_has(world, mount, SpacePart) || tern_has(world, mount, SpaceDecoupler)) {
            break;
        }
        part = mount;
    }
    return part;
}

static SpacePort add_link(TernWorld *world, SpaceWiring *wiring, SpaceLink link)
{
    tern_list_push(world, &wiring->links, link);
    return (SpacePort){(uint32_t)tern_list_count(&wiring->links) - 1};
}

static void wire(TernWorld *world, TernEntity part, TernEntity entity, SpaceWiring *wiring, TernMap *feeds)
{
    SpaceTank *tank = tern_entity_equal(entity, part) ? tern_edit(world, entity, SpaceTank) : NULL;
    SpaceThruster *thruster = tern_edit(world, entity, SpaceThruster);
    if (!tank && !thruster) {
        return;
    }
    const uint64_t key = tern_entity_bits(feed_root(world, part));
    uint64_t index = tern_list_count(&wiring->feeds);
    if (!tern_map_get(feeds, key, &index)) {
        tern_map_set(feeds, key, index);
        const SpacePort share = add_link(world, wiring, (SpaceLink){0}), draw = add_link(world, wiring, (SpaceLink){0});
        tern_list_push(world, &wiring->feeds, (SpaceFeed){share, draw});
    }
    const SpaceFeed feed = tern_list_items(world, &wiring->feeds)[index];
    if (tank) {
        tank->draw = feed.draw;
        tank->level = add_link(world, wiring, (SpaceLink){.feed = (uint32_t)index + 1});
    }
    if (thruster) {
        const double flow = space_fuel_flow(thruster->thrust, thruster->isp);
        thruster->share = feed.share;
        thruster->valve = add_link(world, wiring, (SpaceLink){.feed = (uint32_t)index + 1, .flow = flow});
    }
}

static void fit(TernWorld *world, TernEntity craft, TernEntity part, TernEntity entity, Totals *totals)
{
    const SpaceHelm *helm = tern_get(world, entity, SpaceHelm);
    if (helm) {
        totals->crewed = true;
        totals->wheels += helm->torque;
    }
    if (helm || tern_entity_equal(entity, part) || tern_has(world, entity, TernCollider) ||
        tern_has(world, entity, SpaceThruster)) {
        const TernAffine place = place_in(world, craft, entity);
        SpaceFitting fitting = {.craft = craft, .part = part};
        TernVec3 scale;
        tern_affine_to_trs(&place, &fitting.position, &fitting.rotation, &scale);
        tern_set(world, entity, copy(SpaceFitting, fitting));
    }
}

static void keep_totals(TernWorld *world, TernEntity entity, const Totals *totals)
{
    const double mass = TERN_MAX(totals->mass, 1e-3);
    const TernDVec3 c = tern_dvec3_scale(totals->moment, 1 / mass);
    const TernDVec3 s = tern_dvec3_add_scaled(totals->spread, tern_dvec3(c.x * c.x, c.y * c.y, c.z * c.z), -mass);
    const TernBounds bounds = totals->mass > 0 ? totals->bounds : (TernBounds){{0, 0, 0}, {0, 0, 0}};
    SpaceCraft *craft = tern_edit(world, entity, SpaceCraft);
    craft->parts = totals->parts;
    craft->crewed = totals->crewed;
    craft->mass = (float)mass;
    craft->center = tern_vec3_from_dvec3(c);
    craft->inertia = tern_vec3_from_dvec3(tern_dvec3(s.y + s.z, s.x + s.z, s.x + s.y));
    craft->lower = bounds.min;
    craft->upper = bounds.max;
    tern_edit(world, entity, SpaceSteering)->wheels = totals->wheels;
    SpaceAirflow *airflow = tern_edit(world, entity, SpaceAirflow);
    airflow->drag_area = totals->axial_drag + totals->other_drag;
    airflow->side_area = totals->side_area;
    airflow->chute_area = totals->chutes;
    const TernVec3 farthest = tern_vec3_max(bounds.max, tern_vec3_scale(bounds.min, -1));
    tern_edit(world, entity, SpaceNeedsGround)->radius = tern_vec3_length(farthest) + 1;
}

void space_refit(TernWorld *world, TernEntity craft)
{
    Totals totals = {.bounds = tern_bounds_empty()};
    SpaceWiring wiring = {0};
    TernMap feeds = {0};
    tern_list_append(world, &wiring.links.list, NULL, SPACE_COMMON_LINKS, sizeof(SpaceLink));
    for (TernEntity part = tern_first_child(world, craft); !tern_entity_is_null(part);
         part = tern_next_sibling(world, part)) {
        if (!tern_has(world, part, SpacePart)) {
            continue;
        }
        for (TernEntity at = part; !tern_entity_is_null(at); at = tern_next_below(world, part, at)) {
            fit(world, craft, part, at, &totals);
            wire(world, part, at, &wiring, &feeds);
        }
        weigh_part(world, craft, part, &totals);
        add_drag(world, part, &totals);
        totals.parts++;
    }
    tern_map_free(&feeds);
    tern_set(world, craft, copy(SpaceWiring, wiring));
    keep_totals(world, craft, &totals);
}

void space_commission(TernWorld *world, TernEntity craft, const char *name)
{
    SpaceCraft facts = {0};
    snprintf(facts.name, sizeof facts.name, "%s", name);
    tern_set(world, craft, copy(SpaceCraft, facts), (SpaceFlight), (SpaceSteering), (SpaceAirflow), (SpaceNeedsGround),
             (SpaceJolt), (SpaceManeuver), (TernHidden),
             (TernBody, .gravity_scale = 0, .angular_damping = 0, .continuous = true, .gyroscopic = true,
              .never_sleeps = true));
    tern_disable(world, craft, SpaceManeuver);
    tern_disable(world, craft, TernHidden);
    space_refit(world, craft);
}
