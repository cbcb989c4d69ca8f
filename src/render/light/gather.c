// From the scene's components to the frame's lights.
#include "lights.h"

#include <math.h>

// Light below this, on a white surface, is the darkest step of a screen or two.
#define TOO_DIM (1.0f / 1024)

static bool is_finite(TernVec3 v)
{
    return isfinite(v.x + v.y + v.z);
}

// These two take any values, and pass over a light that cannot shine.

static void offer_sun(Lights *lights, const Sun *sun)
{
    if (sun->intensity > lights->sun.intensity && tern_vec3_dot(sun->toward, sun->toward) > 0.5f) {
        lights->sun = *sun;
    }
}

static void add_lamp(Lights *lights, Lamp lamp)
{
    const float brightest = tern_max(lamp.light.x, tern_max(lamp.light.y, lamp.light.z));
    if (brightest > 0 && is_finite(lamp.position) && is_finite(lamp.direction)) {
        const float range = lamp.range > 0 && isfinite(lamp.range) ? lamp.range : tern_sqrt(brightest / TOO_DIM);
        lamp.range = tern_clamp(range, 1e-9f, 1e12f);
        tern_array_push(&lights->lamps.list, lamp);
    }
}

static TernVec3 turned(const TernAffine *transform, TernVec3 direction)
{
    return tern_vec3_normalize(tern_affine_direction(transform, direction));
}

static void add_spot(Lights *lights, Lamp lamp, TernVec3 direction, float inner_angle, float outer_angle)
{
    if (outer_angle > 0 && tern_vec3_dot(direction, direction) > 0.5f) {
        const float outer = tern_min(outer_angle, TERN_PI / 2);
        lamp.direction = direction;
        lamp.inner_cosine = tern_cos(inner_angle > 0 ? tern_min(inner_angle, outer) : 0);
        lamp.outer_cosine = tern_cos(outer);
        add_lamp(lights, lamp);
    }
}

// glTF gives lux and candela, of which a white matte surface shows 1 / pi.
void tern_lights_add_from_model(Renderer *renderer, TernEntity entity, const TernLightData *light,
                                const TernAffine *to_world)
{
    const TernModelLights *settings = tern_get(renderer->world, entity, TernModelLights);
    const float intensity = brightness(light->intensity / TERN_PI * (settings ? settings->intensity : 1));
    const TernVec3 color = tern_vec3_scale(light->color, intensity), forward = turned(to_world, tern_vec3(0, 0, -1));
    const Lamp lamp = {.position = tern_affine_position(to_world),
                       .light = color,
                       .range = light->range,
                       .shadows = settings && settings->shadows};
    if (light->kind == TERN_LIGHT_DATA_DIRECTIONAL) {
        offer_sun(renderer->lights, &(Sun){tern_vec3_scale(forward, -1), color, intensity, .shadows = true});
    } else if (light->kind == TERN_LIGHT_DATA_SPOT) {
        add_spot(renderer->lights, lamp, forward, light->inner_angle, light->outer_angle);
    } else {
        add_lamp(renderer->lights, lamp);
    }
}

TERN_QUERY(Suns, entity(id), read(TernSun, sun), with(TernTransform));
TERN_QUERY(PointLights, entity(id), read(TernPointLight, point), with(TernTransform));
TERN_QUERY(SpotLights, entity(id), read(TernSpotLight, spot), with(TernTransform));

TERN_SYSTEM(gather_lights, write_res(TernRendererOwner, owner), res(TernDrawn, drawn),
            optional_res(TernAmbient, ambient), optional_res(TernSky, sky), optional_res(TernFog, fog),
            query(Suns, suns), query(PointLights, points), query(SpotLights, spots))
{
    Lights *lights = owner->renderer->lights;
    lights->ambient = ambient ? *ambient : (TernAmbient){0};
    lights->sky_settings = sky ? *sky : (TernSky){0};
    lights->fog = fog ? *fog : (TernFog){0};
    lights->sun = (Sun){0};
    lights->lamps.list.count = 0;
    const TernAffine *transform = NULL;
    tern_each (Suns, row, suns) {
        if (tern_drawn_transforms(drawn, &row.id, 1, &transform)) {
            offer_sun(lights, &(Sun){tern_vec3_scale(turned(transform, row.sun->direction), -1),
                                     linear_light(row.sun->color, row.sun->intensity), row.sun->intensity,
                                     row.sun->shadow_distance, row.sun->shadows});
        }
    }
    tern_each (PointLights, row, points) {
        if (tern_drawn_transforms(drawn, &row.id, 1, &transform)) {
            add_lamp(lights, (Lamp){.entity = row.id,
                                    .position = tern_affine_position(transform),
                                    .light = linear_light(row.point->color, row.point->intensity),
                                    .range = row.point->range,
                                    .shadows = row.point->shadows});
        }
    }
    tern_each (SpotLights, row, spots) {
        if (tern_drawn_transforms(drawn, &row.id, 1, &transform)) {
            const TernSpotLight *spot = row.spot;
            const Lamp lamp = {row.id, tern_affine_position(transform), linear_light(spot->color, spot->intensity),
                               spot->range, .shadows = spot->shadows};
            add_spot(lights, lamp, turned(transform, spot->direction), spot->inner_angle, spot->outer_angle);
        }
    }
}

bool tern_lights_add_gathering(TernApp *app)
{
    return tern_add_system(app, gather_lights, .sets = {GATHERING});
}
