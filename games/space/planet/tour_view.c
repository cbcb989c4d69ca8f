// The tour's controls, camera and line of help.
#include "../view/view.h"
#include "chunk.h"
#include "terrain.h"

#include <tern/input.h>
#include <tern/ui.h>

#define CONTEXT "tour"

static const struct {
    const char *action;
    TernControl more, less, pad, pad_less;
} controls_of[] = {
    {"tour_forward", TERN_KEY_W, TERN_KEY_S, TERN_PAD_LEFT_Y, TERN_NO_CONTROL},
    {"tour_right", TERN_KEY_D, TERN_KEY_A, TERN_PAD_LEFT_X, TERN_NO_CONTROL},
    {"tour_up", TERN_KEY_E, TERN_KEY_Q, TERN_PAD_RIGHT_TRIGGER, TERN_PAD_LEFT_TRIGGER},
    {"tour_turn", TERN_KEY_RIGHT, TERN_KEY_LEFT, TERN_PAD_RIGHT_X, TERN_NO_CONTROL},
    {"tour_tilt", TERN_KEY_UP, TERN_KEY_DOWN, TERN_PAD_RIGHT_Y, TERN_NO_CONTROL},
    {"tour_fast", TERN_KEY_SHIFT, TERN_NO_CONTROL, TERN_PAD_SOUTH, TERN_NO_CONTROL},
    {"tour_next_body", TERN_KEY_B, TERN_NO_CONTROL, TERN_PAD_NORTH, TERN_NO_CONTROL},
    {"tour_drag", TERN_MOUSE_LEFT, TERN_NO_CONTROL, TERN_MOUSE_RIGHT, TERN_NO_CONTROL},
    {"tour_drag_x", TERN_MOUSE_MOTION_X, TERN_NO_CONTROL, TERN_NO_CONTROL, TERN_NO_CONTROL},
    {"tour_drag_y", TERN_MOUSE_MOTION_Y, TERN_NO_CONTROL, TERN_NO_CONTROL, TERN_NO_CONTROL},
};

TERN_SYSTEM(look_from_tour, write_res(SpaceView, view), res(SpaceTour, tour), res(SpaceUniverse, universe),
            res(TernFrame, frame))
{
    const TernQuat surface = tern_quat_from_dquat(space_drawn_pose(universe, tour->body, frame->alpha).rotation);
    view->steered = tour->placed;
    view->eye = tern_vec3(0, 0, 0);
    view->rotation =
        tern_quat_normalize(tern_quat_mul(surface, tern_quat_slerp(tour->last_attitude, tour->attitude, frame->alpha)));
}

static const char *length_text(TernHud *hud, double metres)
{
    return metres < 1e4 ? tern_hud_format(hud, "%.0f m", metres) : tern_hud_format(hud, "%.0f km", metres / 1000);
}

static void show_line(TernHud *hud, float y, const char *text)
{
    const int layer = tern_hud_set_layer(hud, 1);
    const TernRect box = tern_hud_text(hud, 18, y, text, .size = 16);
    tern_hud_set_layer(hud, layer);
    tern_hud_box(hud, box.x - 8, box.y - 2, box.width + 16, box.height + 4, .color = {10, 14, 22, 150}, .radius = 5);
}

TERN_SYSTEM(explain_tour, write_res(TernHud, hud), write_res(SpaceTerrain, terrain), res(TernControls, controls),
            res(SpaceTour, tour), res(SpaceUniverse, universe))
{
    terrain->wireframe ^= tern_frame_action(controls, 0, "tour_wireframe").pressed;
    const SpaceBody *body = space_body(universe, tour->body);
    const TernDVec3 p = tour->point;
    const double north = tern_datan2(p.z, tern_dsqrt(p.x * p.x + p.y * p.y)) * 180 / TERN_DPI,
                 east = tern_datan2(p.y, p.x) * 180 / TERN_DPI;
    const double edge = space_level_edge(terrain->finest_level) * body->shape.radius / SPACE_SEGMENTS;
    show_line(
        hud, 12,
        tern_hud_format(hud, "%.*s  %.2f° %s %.2f° %s  ·  %s up  ·  %s/s  ·  %u chunks, %u triangles, the finest %s",
                        (int)sizeof body->name, body->name, tern_dabs(north), north < 0 ? "S" : "N", tern_dabs(east),
                        east < 0 ? "W" : "E", length_text(hud, tour->height), length_text(hud, tour->speed),
                        terrain->chunks, terrain->triangles, length_text(hud, edge)));
    show_line(
        hud, 34,
        "W A S D fly  ·  E Q up and down  ·  Shift faster  ·  drag or arrows look  ·  B next body  ·  F wireframe");
}

TERN_SYSTEM(leave_tour, write_res(TernControls, controls))
{
    tern_leave_context(controls, CONTEXT);
}

static void bind(TernApp *app)
{
    for (size_t i = 0; i < TERN_COUNT(controls_of); i++) {
        const TernControl all[] = {controls_of[i].more, controls_of[i].less, controls_of[i].pad,
                                   controls_of[i].pad_less};
        for (size_t k = 0; k < TERN_COUNT(all); k++) {
            if (all[k] != TERN_NO_CONTROL) {
                tern_bind(app, controls_of[i].action, all[k], .scale = k % 2 ? -1 : 1, .context = CONTEXT);
            }
        }
    }
    tern_bind(app, "tour_wireframe", TERN_KEY_F, .context = CONTEXT, .frame_only = true);
    tern_bind(app, "tour_wireframe", TERN_PAD_WEST, .context = CONTEXT, .frame_only = true);
    tern_enter_context(tern_controls(app), CONTEXT);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    bind(app);
    return tern_add_system(app, look_from_tour, .stage = TERN_FRAME_UPDATE, .before = {SPACE_CAMERA}) &&
           tern_add_system(app, explain_tour, .stage = TERN_FRAME_UPDATE, .after = {"stream_terrain"}) &&
           tern_add_system(app, leave_tour, .stage = TERN_TEARDOWN);
}

const TernFeature space_tour_view_feature = {
    .name = "tour_view", .setup = setup, .needs = {"tour", "view", "terrain"}, .presentation = true};
