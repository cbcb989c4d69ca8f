// The game's picture: picking and placing in it, and the marks painted over it.
#include "panels.h"

#include <tern/scene/light.h>
#include <tern/scene/model.h>

enum {
    MOST_ICONS = 256,
    ICON_RADIUS = 8,
};

TERN_QUERY(PointLights, entity(id), with(TernPointLight));
TERN_QUERY(SpotLights, entity(id), with(TernSpotLight));

void tern_viewport_line(Inspector *inspector, TernVec3 from, TernVec3 to, float width, Ink ink)
{
    const Sight *sight = &inspector->sight;
    const TernVec3 eye = tern_affine_position(&sight->view.to_world);
    const TernVec3 ahead = tern_affine_direction(&sight->view.to_world, tern_vec3(0, 0, -1));
    const float near = sight->camera.z_near * 1.01f;
    const float a = tern_vec3_dot(tern_vec3_sub(from, eye), ahead) - near,
                b = tern_vec3_dot(tern_vec3_sub(to, eye), ahead) - near;
    const TernVec3 cut = tern_vec3_lerp(from, to, a != b ? a / (a - b) : 0);
    TernVec2 start, end;
    if ((a > 0 || b > 0) && tern_sight_project(sight, a > 0 ? from : cut, &start) &&
        tern_sight_project(sight, b > 0 ? to : cut, &end)) {
        tern_kit_stroke(&inspector->kit, start, end, width, ink);
    }
}

// Lights have nothing to click, so each gets an icon. Returns the entity, if its icon is under the pointer.
static TernEntity visit_icon(Inspector *inspector, TernEntity entity, bool paints)
{
    Kit *kit = &inspector->kit;
    const TernAffine place = tern_space_matrix(inspector->desk.world, entity);
    TernVec2 at;
    if (!tern_sight_project(&inspector->sight, tern_affine_position(&place), &at) ||
        !tern_visible(inspector->desk.world, entity)) {
        return (TernEntity){0, 0};
    }
    if (paints) {
        tern_kit_dot(kit, at, ICON_RADIUS - 2, 0x00000070u);
        tern_kit_dot(kit, at, 3, 0xffe9a8e0u);
    }
    return tern_vec2_distance(at, kit->pointer) <= ICON_RADIUS ? entity : (TernEntity){0, 0};
}

static TernEntity visit_icons(Inspector *inspector, bool paints)
{
    TernQuery *queries[] = {tern_query(inspector->desk.world, PointLights),
                            tern_query(inspector->desk.world, SpotLights)};
    TernEntity found = {0, 0};
    size_t count = 0;
    for (size_t i = 0; i < TERN_COUNT(queries); i++) {
        TernQueryCursor cursor;
        tern_query_begin(queries[i], &cursor);
        while (tern_query_next(&cursor)) {
            for (size_t row = 0; row < cursor.batch.count && count++ < MOST_ICONS; row++) {
                const TernEntity under = visit_icon(inspector, cursor.batch.entities[row], paints);
                found = is_none(under) ? found : under;
            }
        }
        tern_query_end(&cursor);
        tern_query_destroy(queries[i]);
    }
    return found;
}

// On the surface under the pointer, or else on the ground's plane, or else some way ahead.
static TernVec3 landing(Inspector *inspector)
{
    const TernRay ray = tern_sight_ray(&inspector->sight, inspector->kit.pointer);
    Hit hit = tern_space_pick(inspector->desk.world, ray, inspector->sight.camera.layers);
    if (is_none(hit.entity) &&
        (!tern_ray_hits_plane(ray, tern_vec3(0, 0, 0), tern_vec3(0, 1, 0), &hit.distance) || hit.distance > 200)) {
        hit.distance = 10;
    }
    const TernVec3 point = tern_vec3_scale(tern_ray_at(ray, hit.distance), 1000);
    return tern_vec3(tern_round(point.x) / 1000, tern_round(point.y) / 1000, tern_round(point.z) / 1000);
}

// A second click on the same thing goes up to its parent, such as a prefab's root.
static void pick(Inspector *inspector)
{
    const TernWorld *world = inspector->desk.world;
    TernEntity entity = visit_icons(inspector, false);
    if (is_none(entity)) {
        const TernRay ray = tern_sight_ray(&inspector->sight, inspector->kit.pointer);
        entity = tern_space_pick(inspector->desk.world, ray, inspector->sight.camera.layers).entity;
        entity = tern_space_owner(inspector->desk.world, entity);
    }
    TernEntity at = entity;
    while (!is_none(at) && !tern_entity_equal(at, inspector->desk.selected)) {
        at = tern_parent(world, at);
    }
    tern_inspector_select(inspector, is_none(at) || is_none(tern_parent(world, at)) ? entity : tern_parent(world, at));
}

void tern_viewport_work(Inspector *inspector)
{
    Kit *kit = &inspector->kit;
    Ware *held = &inspector->shelf.held;
    tern_flier_steer(inspector);
    if (held->label) {
        if (kit->released == TERN_MOUSE_LEFT && tern_kit_over(kit, inspector->viewport)) {
            tern_desk_place(&inspector->desk, &held->create, landing(inspector));
            held->label = holds_shift(kit) ? held->label : NULL;
        }
        return;
    }
    tern_gizmo_work(inspector);
    if (tern_kit_clicked(kit, inspector->viewport)) {
        pick(inspector);
    }
}

static void paint_box(Inspector *inspector, TernBounds box, const TernAffine *place)
{
    TernVec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = tern_affine_point(place, tern_vec3(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                                        i & 4 ? box.max.z : box.min.z));
    }
    for (int i = 0; i < 8; i++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(i & bit)) {
                tern_viewport_line(inspector, corners[i], corners[i | bit], 1.3f, INK_ACCENT);
            }
        }
    }
}

static void paint_label(Kit *kit, TernVec2 at, const char *text)
{
    const TernRect box = {at.x, at.y, tern_kit_measure(kit, text, 0) + 2 * PAD, ROW};
    tern_kit_fill(kit, box, 0x15171ce0u, 4);
    tern_kit_text(kit, box, text, INK_TEXT, TEXT_CENTER);
}

void tern_viewport_paint(Inspector *inspector)
{
    Kit *kit = &inspector->kit;
    const TernWorld *world = inspector->desk.world;
    const TernEntity selected = tern_inspector_selected(inspector);
    tern_kit_push_clip(kit, inspector->viewport);
    if (!is_none(selected)) {
        const bool own = tern_has(world, selected, TernModel);
        const TernBounds box = own ? tern_space_own_bounds(world, selected) : tern_space_bounds(world, selected);
        const TernAffine place = own ? tern_space_matrix(world, selected) : tern_affine_identity();
        if (!tern_bounds_is_empty(box)) {
            paint_box(inspector, box, &place);
        }
    }
    const TernVec2 beside = tern_vec2_add(kit->pointer, tern_vec2(16, 12));
    if (inspector->playing) {
        tern_kit_frame(kit, inspector->viewport, INK_ACCENT, 0);
        paint_label(kit, tern_vec2(inspector->viewport.x + PAD, inspector->viewport.y + PAD),
                    "The game has the input. F12 takes it back");
    } else {
        visit_icons(inspector, true);
        tern_gizmo_paint(inspector);
    }
    if (inspector->shelf.held.label) {
        paint_label(kit, beside, tern_hud_format(kit->hud, "Place %s", inspector->shelf.held.label));
    } else if (inspector->gizmo.reading[0]) {
        paint_label(kit, beside, inspector->gizmo.reading);
    }
    tern_kit_pop_clip(kit);
}
