// Gathers the flames of a frame, and lights what is near them.
#include "../flight/flight.h"
#include "exhaust.h"

// Never quite out, since the first lamp to shine makes the renderer compile its shaders again.
#define PILOT_LIGHT 1e-4f

TERN_TAG(SpaceFlameLight, presentation);

float space_flame_length(float power, float vacuum)
{
    return (9 + 31 * tern_sqrt(power)) * (1 - 0.4f * vacuum);
}

float space_vacuum(float air)
{
    return 1 - tern_pow(tern_clamp(air, 0, 1), 0.36f);
}

static void add(SpaceFlameList *list, SpaceFlame flame)
{
    if (list->count < SPACE_MAX_FLAMES) {
        list->items[list->count++] = flame;
    }
}

TERN_SYSTEM(clear_flames, write_res(SpaceFlames, flames))
{
    flames->list.count = 0;
}

TERN_SYSTEM(gather_jets, count(count), entities(ids), read(SpaceThruster, thrusters), read(SpaceFitting, fittings),
            world(world), lookup(SpaceEngine), lookup(TernTransform), write_res(SpaceFlames, flames),
            res(TernDrawn, drawn), res(SpaceUniverse, universe), res(TernFrame, frame))
{
    for (size_t i = 0; i < count; i++) {
        const TernTransform *now = tern_get(world, fittings[i].craft, TernTransform);
        if (!(thrusters[i].output > 0.01f) || !now) {
            continue;
        }
        const TernTransform craft = tern_drawn_root(drawn, fittings[i].craft, now);
        const TernVec3 push =
            tern_vec3_add(tern_quat_rotate(fittings[i].rotation, tern_vec3(0, 1, 0)), thrusters[i].deflection);
        const TernVec3 start = tern_vec3_add(craft.position, tern_quat_rotate(craft.rotation, fittings[i].position));
        const SpaceSight sight = space_sight(universe, universe->frame.body, frame->alpha, start);
        const float power = tern_min(thrusters[i].output, 1), vacuum = space_vacuum(space_sight_air(&sight));
        const bool engine = tern_has(world, ids[i], SpaceEngine);
        add(&flames->list,
            (SpaceFlame){start, engine ? thrusters[i].radius : tern_max(thrusters[i].radius, 0.05f),
                         tern_quat_rotate(craft.rotation, tern_vec3_scale(tern_vec3_normalize(push), -1)), power,
                         vacuum, engine ? SPACE_FLAME_ENGINE : SPACE_FLAME_GAS, (float)(ids[i].index % 64) / 64,
                         engine ? space_flame_length(power, vacuum) : 14 + 22 * power});
    }
}

// Heating goes as the cube of the speed and the root of the density (Sutton and Graves).
TERN_SYSTEM(gather_plasma, entity(id), read(SpaceFlight, flight), read(SpaceCraft, craft), read(TernTransform, now),
            write_res(SpaceFlames, flames), res(TernDrawn, drawn), res(SpaceUniverse, universe))
{
    const SpaceBody *body = space_body(universe, flight->body);
    const double density =
        space_air_density(&body->air, tern_dvec3_length(flight->state.position) - body->shape.radius);
    const TernDVec3 wind = tern_dvec3_sub(space_body_wind(body, flight->state.position), flight->state.velocity);
    const double speed = tern_dvec3_length(wind) / 1000;
    const float power = tern_smoothstep(0.9f, 6, (float)(tern_dsqrt(density) * speed * speed * speed));
    if (!(power > 0)) {
        return;
    }
    const TernTransform shown = tern_drawn_root(drawn, id, now);
    const TernVec3 way =
        tern_vec3_from_dvec3(tern_dquat_rotate(space_world_axes(universe), tern_dvec3_normalize(wind)));
    const TernVec3 half = tern_vec3_scale(tern_vec3_sub(craft->upper, craft->lower), 0.5f);
    const TernVec3 middle = tern_quat_rotate(shown.rotation, tern_vec3_add(craft->lower, half));
    const float along = tern_abs(tern_vec3_dot(way, tern_transform_up(&shown))),
                across = tern_sqrt(tern_max(1 - along * along, 0));
    const float girth = tern_max(half.x, half.z), radius = tern_max(girth, 0.7f * half.y * across);
    const float ahead = half.y * along + girth * across + 0.3f * radius;
    add(&flames->list, (SpaceFlame){tern_vec3_add_scaled(tern_vec3_add(shown.position, middle), way, -ahead), radius,
                                    way, power, 1, SPACE_FLAME_PLASMA, 0, 2 * ahead / radius + 16 * power});
}

// One lamp stands for the flames near the craft that is flown.
TERN_SYSTEM(light_by_flames, presentation_only, with(SpaceFlameLight), write(TernTransform, transform),
            write(TernPointLight, lamp), write_res(SpaceFlames, flames), res(SpaceFocus, focus), res(TernTime, time),
            res(SpaceUniverse, universe), res(TernFrame, frame), res(SpaceBudget, budget))
{
    TernVec3 sum = tern_vec3_scale(focus->position, PILOT_LIGHT);
    float total = PILOT_LIGHT;
    for (size_t i = 0; i < flames->list.count; i++) {
        const SpaceFlame *flame = &flames->list.items[i];
        if (flame->kind != SPACE_FLAME_GAS && tern_vec3_distance(flame->start, focus->position) < 200) {
            const bool engine = flame->kind == SPACE_FLAME_ENGINE;
            const float light =
                flame->radius * flame->radius * flame->power * (engine ? 170 - 140 * flame->vacuum : 20);
            sum = tern_vec3_add_scaled(
                sum, tern_vec3_add_scaled(flame->start, flame->way, flame->radius * (engine ? 5 : -1)), light);
            total += light;
        }
    }
    transform->position = tern_vec3_scale(sum, 1 / total);
    // Under the ground it would light nothing.
    const SpaceSight sight = space_sight(universe, universe->frame.body, frame->alpha, transform->position);
    const float sunk = total > PILOT_LIGHT ? 3.5f - space_sight_height(&sight) : 0;
    transform->position = tern_vec3_add_scaled(transform->position, sight.up, tern_clamp(sunk, 0, 6));
    lamp->intensity = total * (0.9f + 0.2f * (float)(tern_hash_u64(time->tick / 2) % 256) / 256);
    lamp->range = 6 * tern_sqrt(total);
    flames->list.glow = space_padded(transform->position, lamp->intensity);
    // At the low preset only smoke is lit.
    lamp->intensity = budget->fine ? lamp->intensity : 0;
}

bool space_flames_setup(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (SpaceFlames));
    tern_spawn(world, (SpaceFlameLight), (TernPointLight, .color = TERN_RGB(0xffa55a), .intensity = PILOT_LIGHT));
    return tern_add_set(app, "gather_flames", .stage = TERN_FRAME_UPDATE, .after = {TERN_LABEL(clear_flames)},
                        .serial = true) &&
           tern_add_system(app, clear_flames, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, gather_jets, .sets = {"gather_flames"}) &&
           tern_add_system(app, gather_plasma, .sets = {"gather_flames"}) &&
           tern_add_system(app, light_by_flames, .stage = TERN_FRAME_UPDATE, .after = {"gather_flames", SPACE_CAMERA});
}
