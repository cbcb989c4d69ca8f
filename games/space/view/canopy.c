// A canopy and its lines over each open parachute.
#include "../craft/craft.h"
#include "kit.h"
#include "stage.h"

#define LINES 2.3f // From the part to the hem, in radii.
#define DRAG_COEFFICIENT 1.5f

enum {
    GORES = 20,
    RINGS = 6,
};

TERN_COMPONENT(SpaceCanopy, presentation, (TernEntity, part));
TERN_RESOURCE(SpaceCanopyMesh, presentation, (TernAsset, asset));

// Each gore bulges between its two lines.
static TernVec3 cloth(int half_gore, int ring)
{
    const TernVec2 around = tern_vec2_from_angle(TERN_PI * (float)half_gore / GORES);
    const TernVec2 arc = tern_vec2_from_angle(-0.2f + 1.66f * (float)ring / RINGS);
    const float bulge = half_gore % 2 ? 1.04f : 1;
    return tern_vec3(around.y * arc.x * bulge, LINES + 0.72f * arc.y * bulge + (ring == 0 ? bulge - 1 : 0),
                     around.x * arc.x * bulge);
}

static TernAsset sew(const TernWorld *world)
{
    SpaceKit kit = {0};
    for (int half = 0; half < 2 * GORES; half++) {
        for (int ring = 0; ring < RINGS; ring++) {
            space_kit_use(&kit, (half / 2 + (ring == 2)) % 2 ? 0xe8e6e0 : 0xf05a14, SPACE_STUFF_ROUGH);
            space_kit_quad(&kit,
                           (TernVec3[]){cloth(half, ring), cloth(half + 1, ring), cloth(half + 1, ring + 1),
                                        cloth(half, ring + 1)},
                           NULL);
        }
        if (half % 2 == 0) {
            space_kit_use(&kit, 0xc8c4b8, SPACE_STUFF_ROUGH);
            space_kit_bar(&kit, tern_vec3(0, 0, 0), cloth(half, 0), 0.007f, 3);
        }
    }
    return space_kit_finish(&kit, world, "space/canopy");
}

static float radius_of(const SpaceParachute *chute)
{
    return tern_sqrt(tern_clamp(chute->drag_area, 0.1f, 1e5f) / (DRAG_COEFFICIENT * TERN_PI));
}

TERN_QUERY(SpaceCanopies, read(SpaceCanopy, canopy));

TERN_SYSTEM(raise_canopies, entity(id), read(SpaceParachute, chute), with(SpaceFitting), commands(world),
            query(SpaceCanopies, canopies), res(SpaceCanopyMesh, mesh))
{
    bool wanted = chute->open > 0;
    tern_each (SpaceCanopies, row, canopies) {
        wanted &= !tern_entity_equal(row.canopy->part, id);
    }
    if (wanted) {
        tern_spawn(world, (SpaceCanopy, .part = id), (TernModel, .asset = mesh->asset),
                   (TernRenderState, .two_sided = TERN_ON, .receive_shadows = TERN_OFF));
    }
}

TERN_SYSTEM(fly_canopies, presentation_only, entity(id), read(SpaceCanopy, canopy), write(TernTransform, transform),
            commands(world), lookup(SpaceParachute), lookup(SpaceFitting), lookup(TernTransform), res(TernDrawn, drawn),
            res(TernTime, time), write_res(SpaceFocus, focus))
{
    const SpaceParachute *chute = tern_get(world, canopy->part, SpaceParachute);
    const SpaceFitting *fitting = tern_get(world, canopy->part, SpaceFitting);
    const TernTransform *now = fitting ? tern_get(world, fitting->craft, TernTransform) : NULL;
    if (!chute || !now || !(chute->open > 0)) {
        tern_despawn(world, id);
        return;
    }
    const TernTransform craft = tern_drawn_root(drawn, fitting->craft, now);
    const float open = tern_min(chute->open, 1), radius = radius_of(chute), phase = (float)(time->tick % 36000) / 60;
    const float width = radius * tern_sqrt(open) * (1 + 0.015f * tern_sin(4 * phase));
    // Several on one craft lean apart, each to its own side.
    const TernVec3 aside =
        tern_quat_rotate(craft.rotation, tern_vec3_normalize(tern_vec3(fitting->position.x, 0, fitting->position.z)));
    const bool off_axis = tern_abs(fitting->position.x) + tern_abs(fitting->position.z) > 0.1f;
    const TernVec3 way = tern_vec3_normalize(
        tern_vec3_add_scaled(tern_vec3_normalize(chute->trail), aside, off_axis ? 0.45f * open : 0));
    transform->position = tern_vec3_add(craft.position, tern_quat_rotate(craft.rotation, fitting->position));
    transform->rotation =
        tern_quat_between(tern_vec3(0, 1, 0), tern_vec3_dot(way, way) > 0.5f ? way : tern_vec3(0, 1, 0));
    transform->scale = tern_vec3(width, radius * tern_min(0.2f + 8 * open, 1), width);
    if (tern_vec3_distance(transform->position, focus->position) < 40) {
        focus->rigging = tern_max(focus->rigging, transform->scale.y * (LINES + 0.75f));
    }
}

bool space_canopies_setup(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (SpaceCanopyMesh, .asset = sew(world)));
    return tern_add_system(app, raise_canopies, .stage = TERN_FRAME_INPUT) &&
           tern_add_system(app, fly_canopies, .stage = TERN_FRAME_UPDATE, .after = {SPACE_CAMERA}, .serial = true);
}
