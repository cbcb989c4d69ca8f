// What is painted over the hangar: joints, stage numbers, the centre of mass, prompts and notices.
#include "aim.h"
#include "screens.h"

#define GOOD TERN_RGB(0x6cf09a)
#define INK ((TernColor8){10, 13, 22, 225})
#define LINE ((TernColor8){255, 255, 255, 110})

static void paint_joints(const SpaceDesk *desk, TernHud *hud)
{
    const SpaceHand *hand = &desk->hand;
    for (uint32_t i = 0; i < 3 * hand->rest_layout.count; i++) {
        const SpacePlace *place = &hand->rest_layout.places[i / 3];
        const SpaceJoint end = (SpaceJoint)(i % 3);
        TernVec3 position;
        if (space_aim_end(desk, place, end, &position)) {
            const TernVec2 at = space_on_screen(&desk->hangar, position);
            const bool aimed = hand->aimed && hand->spot.piece == place->piece && hand->spot.joint == end;
            const float radius = space_design_joined(&hand->rest, place->piece, end) ? 4 : 7;
            tern_hud_circle(hud, at.x, at.y, radius + (aimed ? 3.0f : 0), .color = aimed ? GOOD : INK, .border = 2,
                            .border_color = aimed ? INK : GOOD);
        }
    }
}

// Each piece that a stage sets off has that number beside its rightmost part, and numbers keep clear of each other.
static void paint_stage_numbers(const SpaceDesk *desk, TernHud *hud, const TernUiTheme *theme)
{
    const SpaceHangar *hangar = &desk->hangar;
    const TernVec3 right = tern_affine_direction(&hangar->view.to_world, tern_vec3(1, 0, 0));
    const float reach = tern_bounds_size(desk->bounds).x / 2;
    TernVec2 badges[SPACE_MAX_PIECES];
    uint32_t count = 0;
    for (uint32_t piece = 0; piece < desk->shown.count; piece++) {
        TernVec2 from = {-1e5f, 0};
        TernVec2 to = from;
        for (uint32_t i = 0; i < desk->layout.count && desk->shown.pieces[piece].stage; i++) {
            const SpacePlace *place = &desk->layout.places[i];
            const float skin = place->kind->part.mounting == SPACE_MOUNT_STACK ? space_kind_skin(place->kind, 0) : 0;
            const TernVec2 at = space_on_screen(hangar, tern_vec3_add_scaled(place->position, right, skin));
            if (place->piece == piece && at.x > from.x) {
                from = at;
                to = space_on_screen(hangar, tern_vec3_add_scaled(tern_vec3(0, place->position.y, 0), right, reach));
            }
        }
        if (from.x <= -1e5f) {
            continue;
        }
        to = tern_vec2(tern_max(to.x, from.x) + 34, from.y);
        for (uint32_t i = 0; i < count; i++) {
            to.x = tern_abs(badges[i].y - to.y) < 21 ? tern_max(to.x, badges[i].x + 24) : to.x;
        }
        badges[count++] = to;
        const bool chosen = !desk->hand.held.count && piece == desk->selected;
        tern_hud_set_layer(hud, 0);
        tern_hud_draw_line(hud, from, to, 1, LINE);
        tern_hud_set_layer(hud, 1);
        tern_hud_circle(hud, to.x, to.y, 10, .color = chosen ? theme->accent : INK, .border = 1.5f,
                        .border_color = theme->accent);
        tern_hud_text(hud, to.x, to.y, tern_hud_format(hud, "%u", desk->shown.pieces[piece].stage), .size = 12,
                      .bold = true, .anchor = {0.5f, 0.5f}, .color = chosen ? theme->accent_text : theme->accent);
    }
}

static void paint_center_of_mass(const SpaceDesk *desk, TernHud *hud)
{
    TernVec3 center = {0, 0, 0};
    for (uint32_t i = 0; i < desk->layout.count; i++) {
        const SpacePlace *place = &desk->layout.places[i];
        const float share = (place->kind->part.dry_mass + place->kind->capacity) / (float)desk->stages.mass;
        center = tern_vec3_add_scaled(center, place->position, share);
    }
    const TernVec2 at = space_on_screen(&desk->hangar, center);
    for (int i = 0; i < 4 && desk->layout.count > 1; i++) {
        tern_hud_push_clip(hud, (TernRect){at.x - (i % 2 ? 7.0f : 0), at.y - (i / 2 ? 7.0f : 0), 7, 7});
        tern_hud_circle(hud, at.x, at.y, 6, .color = i % 3 ? INK : TERN_RGB(0xffd23c), .border = 1,
                        .border_color = INK);
        tern_hud_pop_clip(hud);
    }
}

static void paint_selection(const SpaceDesk *desk, TernHud *hud, const TernUiTheme *theme)
{
    const TernVec3 right = tern_affine_direction(&desk->hangar.view.to_world, tern_vec3(1, 0, 0));
    const char *title = NULL;
    TernVec2 at = {1e9f, 0};
    for (uint32_t i = 0; i < desk->layout.count; i++) {
        const SpacePlace *place = &desk->layout.places[i];
        const TernBounds bounds = space_place_bounds(place);
        const TernVec2 left = space_on_screen(
            &desk->hangar, tern_vec3_add_scaled(tern_bounds_center(bounds), right, -tern_bounds_size(bounds).x / 2));
        if (place->piece == desk->selected && left.x < at.x) {
            title = place->kind->part.title;
            at = left;
        }
    }
    if (title) {
        tern_hud_draw_line(hud, at, tern_vec2(at.x - 26, at.y), 1.5f, theme->accent);
        tern_hud_text(hud, at.x - 32, at.y, title, .size = 14, .anchor = {1, 0.5f}, .color = theme->accent,
                      .outline = 2, .outline_color = INK);
    }
}

static const char *prompts(const SpaceDesk *desk, TernHud *hud, const TernControls *controls)
{
    const bool pad = tern_control_is_pad((TernControl)controls->last_control);
    const bool holding = desk->hand.held.count > 0;
    const char *steps = pad ? "D-pad" : "↑↓";
#define KEY(action) tern_controls_prompt(controls, 0, action).text
    if (desk->focus != SPACE_FOCUS_CRAFT) {
        return pad ? "D-pad: choose · Shoulders: group" : "Arrows: choose · Enter: press · Escape: back to the craft";
    }
    if (space_desk_design(desk)->count == 0) {
        return tern_hud_format(hud, "Begin with a part from the list · %s: parts", KEY("parts_list"));
    }
    if (desk->pointing && !pad) {
        return holding ? "Click: attach · 1 to 8: symmetry · Right click: put back · Delete: discard"
                       : tern_hud_format(hud,
                                         "Click: select · Drag: move · Right drag: look around · Wheel: zoom\n"
                                         "By keyboard, ↑↓: select · %s: parts · %s: craft",
                                         KEY("parts_list"), KEY("craft_panel"));
    }
    if (holding) {
        return tern_hud_format(hud, "%s: place · %s: slide · %s: symmetry\n%s: attach · %s: put back", steps,
                               pad ? "Left stick" : "←→, Page Up and Down",
                               pad ? "D-pad left, right" : KEY("more_symmetry"), KEY("place_part"), KEY("put_back"));
    }
    return tern_hud_format(
        hud, "%s: select · %s: move · %s: delete · %s: stage · %s: undo\n%s: parts · %s: craft · %s: look around",
        steps, KEY("place_part"), KEY("delete_part"), pad ? "Shoulders" : "[ ]", KEY("undo"), KEY("parts_list"),
        KEY("craft_panel"), pad ? "Right stick" : "WASD, QE");
#undef KEY
}

static void paint_banner(TernHud *hud, const char *text, float y, float anchor, TernColor8 color)
{
    const float width = tern_max(hud->size.x - 2 * SPACE_PANEL_WIDTH - 70, 300);
    const TernTextStyle style = TERN_VALUE(TernTextStyle, .size = 13, .color = color, .width = width,
                                           .align = TERN_ALIGN_CENTER, .anchor = {0.5f, anchor}, .line_spacing = 1.2f);
    const TernVec2 size = tern_text_measure(hud, text, &style);
    tern_hud_box(hud, (hud->size.x - size.x) / 2 - 12, y - size.y * anchor - 6, size.x + 24, size.y + 12, .color = INK,
                 .radius = 8);
    tern_hud_draw_text(hud, tern_vec2(hud->size.x / 2, y), text, &style);
}

void space_builder_paint(const SpaceDesk *desk, TernHud *hud, const TernControls *controls, const TernUiTheme *theme)
{
    const int layer = tern_hud_set_layer(hud, 0);
    paint_stage_numbers(desk, hud, theme);
    paint_center_of_mass(desk, hud);
    if (desk->hand.held.count) {
        paint_joints(desk, hud);
    } else {
        paint_selection(desk, hud, theme);
    }
    tern_hud_set_layer(hud, 2);
    paint_banner(hud, prompts(desk, hud, controls), hud->size.y - 14, 1, theme->quiet_text);
    if (desk->notice_seconds > 0) {
        paint_banner(hud, desk->notice, 22, 0, desk->notice_is_bad ? TERN_RGB(0xff9a6b) : theme->text);
    }
    tern_hud_set_layer(hud, layer);
}
