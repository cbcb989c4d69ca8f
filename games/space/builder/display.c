// The design as entities, with what is in hand.
#include "aim.h"
#include "screens.h"

#define PLAIN ((TernColor8){255, 255, 255, 255})
#define HOVERED ((TernColor8){205, 228, 255, 255})
#define SELECTED ((TernColor8){255, 230, 180, 255})
#define GHOST ((TernColor8){140, 255, 175, 200})
#define LOOSE ((TernColor8){215, 228, 255, 150})

static void spawn_tinted(TernWorld *world, const SpacePlace *place, TernEntity parent, TernColor8 tint, bool open)
{
    const TernEntity part = space_assemble_part(world, place, parent);
    for (TernEntity at = part; !tern_entity_is_null(at); at = tern_next_below(world, part, at)) {
        TernModel *model = tern_edit(world, at, TernModel);
        if (model) {
            const TernColor own = tern_color_unpack(model->tint);
            const TernColor over = tern_color_unpack(tint);
            const float alpha = open && tern_has(world, at, SpaceShroud) ? 0.25f : over.a;
            model->tint = tern_color_pack((TernColor){own.r * over.r, own.g * over.g, own.b * over.b, own.a * alpha});
        }
    }
}

static TernColor8 tint_of(const SpaceDesk *desk, uint32_t piece)
{
    if (desk->hand.held.count) {
        return desk->ghosts[piece] ? GHOST : PLAIN;
    }
    return piece == desk->selected ? SELECTED : piece == desk->hovered ? HOVERED : PLAIN;
}

static void show_design(SpaceDesk *desk, TernWorld *world)
{
    uint64_t key = space_desk_key(&desk->shown);
    for (uint32_t i = 0; i < desk->shown.count; i++) {
        const TernColor8 tint = tint_of(desk, i);
        key = tern_hash_bytes(&tint, sizeof tint, key);
    }
    if (key == desk->hangar.craft_key) {
        return;
    }
    tern_despawn(world, desk->hangar.craft);
    desk->hangar.craft = tern_spawn(world, (TernTransform));
    desk->hangar.craft_key = key;
    for (uint32_t i = 0; i < desk->layout.count; i++) {
        const SpacePlace *place = &desk->layout.places[i];
        const bool mount_stands_out = tint_of(desk, desk->layout.places[place->mount].piece).b != PLAIN.b ||
                                      desk->layout.places[place->mount].piece == desk->hovered;
        spawn_tinted(world, place, desk->hangar.craft, tint_of(desk, place->piece), mount_stands_out);
    }
}

// What is held may begin with a side part, so it is laid out on the side of any stack part, which is then left out.
static void spawn_loose(SpaceDesk *desk, TernWorld *world)
{
    SpaceDesign carrier = {.count = 1, .pieces = {{.part = "probe-core"}}};
    SpaceLayout layout = {0};
    bool added[SPACE_MAX_PIECES];
    if (space_edit_attach(desk->kinds, &carrier, &desk->hand.held, (SpaceSpot){.joint = SPACE_JOINT_SIDE}, 1, added)) {
        space_design_lay_out(desk->kinds, &carrier, &layout);
    }
    desk->hangar.loose = tern_spawn(world, (TernTransform));
    for (uint32_t i = 1; i < layout.count; i++) {
        SpacePlace place = layout.places[i];
        place.position = tern_vec3_sub(place.position, layout.places[1].position);
        spawn_tinted(world, &place, desk->hangar.loose, LOOSE, false);
    }
}

static void show_loose(SpaceDesk *desk, TernWorld *world)
{
    SpaceHangar *hangar = &desk->hangar;
    const bool loose = desk->hand.held.count && !desk->hand.fits && desk->pointing;
    const uint64_t key = loose ? space_desk_key(&desk->hand.held) : 0;
    if (key != hangar->loose_key) {
        tern_despawn(world, hangar->loose);
        hangar->loose_key = key;
        if (loose) {
            spawn_loose(desk, world);
        }
    }
    const TernRay ray = space_pointer_ray(desk);
    const TernVec3 facing = tern_affine_direction(&hangar->view.to_world, tern_vec3(0, 0, 1));
    float distance = 0;
    if (loose && tern_ray_hits_plane(ray, tern_vec3(0, hangar->target, 0), facing, &distance)) {
        *tern_edit(world, hangar->loose, TernTransform) =
            TERN_VALUE(TernTransform, .position = tern_ray_at(ray, distance),
                       .rotation = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), hangar->yaw));
    }
}

void space_builder_show_craft(SpaceDesk *desk, TernWorld *world)
{
    show_design(desk, world);
    show_loose(desk, world);
}
