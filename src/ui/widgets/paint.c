// How each widget looks.
#include "tree.h"

#define GLOW_SECONDS 0.09f

enum {
    MOST_PIPS = 8,
    MOST_SELECTION_BOXES = 16,
};

typedef struct Brush {
    TernUi *ui;
    TernHud *hud;
    Metrics m;
    float seconds;
    TernUiTheme theme; // Faded for what is disabled.
} Brush;

static TernColor8 mix(TernColor8 a, TernColor8 b, float t)
{
    return tern_color_pack(tern_color_lerp(tern_color_unpack(a), tern_color_unpack(b), t));
}

static void fill(const Brush *brush, TernRect rect, TernColor8 color, float radius)
{
    if (color.a && rect.width > 0) {
        tern_hud_draw_box(brush->hud, rect, &(TernBoxStyle){.color = color, .radius = radius});
    }
}

static void frame(const Brush *brush, TernRect rect, TernColor8 color, TernColor8 border, float radius)
{
    tern_hud_draw_box(
        brush->hud, rect,
        &(TernBoxStyle){.color = color, .radius = radius, .border = brush->m.scale, .border_color = border});
}

static TernRect band(TernRect rect, float height)
{
    return rect_grown(rect, 0, (height - rect.height) / 2);
}

static TernAlign side(const Brush *brush, TernAlign align)
{
    if (align != TERN_ALIGN_START && align != TERN_ALIGN_END) {
        return align;
    }
    return (align == TERN_ALIGN_END) != brush->ui->state->mirrored ? TERN_ALIGN_RIGHT : TERN_ALIGN_LEFT;
}

static void write_text(const Brush *brush, const Node *node, TernColor8 color, TernAlign align)
{
    const TernRect area = tern_ui_text_area(brush->ui, node);
    TernTextStyle style = tern_ui_text_style(brush->ui, node);
    style.color = color;
    style.width = area.width;
    style.align = side(brush, align);
    style.anchor.y = 0.5f;
    // With no panel behind it, text must read on any scene.
    if (node->panel->desc.bare && node->kind != KIND_BUTTON && node->parent->kind != KIND_CARD) {
        style.outline = tern_min(style.size / 14, 2.5f * brush->m.scale);
        style.outline_color = tern_color8_fade(brush->theme.well, 0.8f);
    }
    if (node->text[0]) {
        tern_hud_draw_text(brush->hud, (TernVec2){area.x, area.y + area.height / 2}, node->text, &style);
    }
}

// One line, which keeps its start and is cut off in place of wrapping.
static void write_line(const Brush *brush, const Node *node, const char *text, TernRect area, TernColor8 color,
                       TernAlign align)
{
    TernTextStyle style = tern_ui_text_style(brush->ui, node);
    const TernTextLayout *layout = tern_text_layout(brush->hud, text, &style);
    const TernAlign start = layout->right_to_left ? TERN_ALIGN_RIGHT : TERN_ALIGN_LEFT;
    align = layout->size.x > area.width ? start : side(brush, align);
    style.color = color;
    style.anchor = (TernVec2){align == TERN_ALIGN_LEFT    ? 0.0f
                              : align == TERN_ALIGN_RIGHT ? 1.0f
                                                          : 0.5f,
                              0.5f / (float)layout->line_count};
    tern_hud_push_clip(brush->hud, layout->line_count > 1 ? band(area, layout->line_height) : area);
    tern_hud_draw_text(brush->hud, (TernVec2){area.x + area.width * style.anchor.x, area.y + area.height / 2}, text,
                       &style);
    tern_hud_pop_clip(brush->hud);
}

// Two strokes through points that are given in ems from a rectangle's middle.
static void strokes(const Brush *brush, TernRect rect, const TernVec2 points[3], TernColor8 color)
{
    const TernVec2 middle = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    for (int i = 0; i < 2; i++) {
        tern_hud_draw_line(brush->hud, tern_vec2_add_scaled(middle, points[i], brush->m.em),
                           tern_vec2_add_scaled(middle, points[i + 1], brush->m.em), brush->m.em / 8, color);
    }
}

static void paint_panel(const Brush *brush, const Node *node)
{
    const float radius = 1.75f * brush->m.radius, em = brush->m.em;
    if (node->desc.dim) {
        fill(brush, (TernRect){0, 0, brush->hud->size.x + 1, brush->hud->size.y + 1}, brush->theme.backdrop, 0);
    }
    if (!node->desc.bare) {
        const TernRect under = {node->rect.x, node->rect.y + em / 3, node->rect.width, node->rect.height};
        tern_hud_draw_box(brush->hud, under,
                          &(TernBoxStyle){.color = {0, 0, 0, 110}, .radius = radius, .blur = 1.6f * em});
        fill(brush, node->rect, brush->theme.panel, radius);
        frame(brush, node->rect, (TernColor8){0}, brush->theme.border, radius);
    }
}

static void paint_button(const Brush *brush, const Node *node)
{
    const TernUiTheme *theme = &brush->theme;
    const State *state = brush->ui->state;
    const bool down = state->held == node->id && state->hot == node->id;
    const TernColor8 face = mix(mix(theme->control, theme->accent, node->glow), theme->well, down ? 0.25f : 0);
    if (node->glow > 0) {
        tern_hud_draw_box(brush->hud, node->rect,
                          &(TernBoxStyle){.color = tern_color8_fade(theme->accent, 0.3f * node->glow),
                                          .radius = brush->m.radius,
                                          .blur = 0.7f * brush->m.em});
    }
    fill(brush, node->rect, face, brush->m.radius);
    frame(brush, node->rect, (TernColor8){0}, theme->border, brush->m.radius);
    write_text(brush, node, mix(theme->text, theme->accent_text, node->glow), TERN_ALIGN_CENTER);
}

static void paint_card(const Brush *brush, const Node *node)
{
    const TernUiTheme *theme = &brush->theme;
    const State *state = brush->ui->state;
    const bool down = state->held == node->id && state->hot == node->id;
    const TernColor8 face = mix(theme->panel, theme->control, down ? 0.1f : 0.3f + 0.7f * node->glow);
    tern_hud_draw_box(brush->hud, node->rect,
                      &(TernBoxStyle){.color = face,
                                      .radius = 1.75f * brush->m.radius,
                                      .border = brush->m.scale * (1 + 1.5f * node->glow),
                                      .border_color = mix(theme->control, theme->accent, node->glow)});
}

static void paint_tab(const Brush *brush, const Node *node)
{
    const TernUiTheme *theme = &brush->theme;
    const float thick = brush->m.em / 7;
    fill(brush, band(node->rect, node->rect.height - 3 * thick),
         tern_color8_fade(theme->control, node->chosen ? node->parent->glow : node->glow / 2), brush->m.radius);
    if (node->chosen) {
        fill(brush, (TernRect){node->rect.x, node->rect.y + node->rect.height - thick, node->rect.width, thick},
             theme->accent, thick / 2);
    }
    write_text(brush, node, node->chosen ? theme->accent : mix(theme->quiet_text, theme->text, node->glow),
               TERN_ALIGN_CENTER);
}

static void paint_item(const Brush *brush, const Node *node)
{
    const TernUiTheme *theme = &brush->theme;
    const float lit = node->chosen ? node->parent->glow : 0;
    fill(brush, node->rect,
         node->chosen ? mix(theme->control, theme->accent, lit) : tern_color8_fade(theme->control, node->glow / 2),
         0.7f * brush->m.radius);
    write_line(brush, node, node->text, rect_grown(node->rect, -brush->m.inset / 2, 0),
               mix(theme->text, theme->accent_text, lit), TERN_ALIGN_START);
}

static void paint_checkbox(const Brush *brush, const Node *node)
{
    static const TernVec2 tick[] = {{-0.3f, 0.02f}, {-0.08f, 0.24f}, {0.31f, -0.22f}};
    const TernUiTheme *theme = &brush->theme;
    const TernRect box = band(node->control, node->control.width);
    frame(brush, box, node->chosen ? theme->accent : theme->well, node->chosen ? theme->accent : theme->quiet_text,
          0.7f * brush->m.radius);
    if (node->chosen) {
        strokes(brush, box, tick, theme->accent_text);
    }
}

static void paint_bar(const Brush *brush, const Node *node)
{
    const TernUiTheme *theme = &brush->theme;
    const State *state = brush->ui->state;
    const float em = brush->m.em, thick = node->kind == KIND_SLIDER ? 0.3f * em : 0.6f * em;
    const TernRect track = band(tern_ui_track(brush->ui, node), thick);
    const TernRect done = rect_side(state, track, track.width * node->share, false);
    fill(brush, track, mix(theme->control, theme->well, node->glow), thick / 2);
    fill(brush, done, node->style.color.a ? node->style.color : theme->accent, thick / 2);
    if (node->kind == KIND_SLIDER) {
        const TernVec2 knob = {state->mirrored ? done.x : done.x + done.width, track.y + thick / 2};
        tern_hud_draw_circle(brush->hud, knob, em * (0.42f + 0.1f * node->glow), &(TernBoxStyle){.color = theme->text});
    }
    write_line(brush, node, node->value, node->control, mix(theme->quiet_text, theme->text, node->glow),
               TERN_ALIGN_END);
}

static void paint_choice(const Brush *brush, const Node *node)
{
    static const TernVec2 left[] = {{0.12f, -0.28f}, {-0.14f, 0}, {0.12f, 0.28f}};
    static const TernVec2 right[] = {{-0.12f, -0.28f}, {0.14f, 0}, {-0.12f, 0.28f}};
    const TernUiTheme *theme = &brush->theme;
    const State *state = brush->ui->state;
    const float em = brush->m.em;
    const TernColor8 arrows = mix(theme->quiet_text, theme->accent, node->glow);
    strokes(brush, rect_side(state, node->control, 1.3f * em, state->mirrored), left, arrows);
    strokes(brush, rect_side(state, node->control, 1.3f * em, !state->mirrored), right, arrows);
    write_line(brush, node, node->value, rect_grown(node->control, -1.3f * em, 0), theme->text, TERN_ALIGN_CENTER);
    for (size_t i = 0; node->item_count <= MOST_PIPS && i < node->item_count; i++) {
        const float place = ((float)i - (float)(node->item_count - 1) / 2) * (state->mirrored ? -1.0f : 1.0f);
        const TernRect pip = {node->control.x + node->control.width / 2 + (place - 0.4f) * 0.8f * em,
                              node->control.y + node->control.height / 2 + 0.78f * em, 0.64f * em, 0.1f * em};
        fill(brush, pip, (float)i == node->share ? theme->accent : tern_color8_fade(theme->quiet_text, 0.35f), 0);
    }
}

static void paint_editing(const Brush *brush, const Node *node, const TernTextLayout *layout, TernVec2 origin)
{
    const State *state = brush->ui->state;
    const Editor *editor = &state->editor;
    TernRect boxes[MOST_SELECTION_BOXES];
    const size_t count = tern_text_selection(layout, editor->anchor, editor->caret, boxes, MOST_SELECTION_BOXES);
    for (size_t i = 0; i < TERN_MIN(count, MOST_SELECTION_BOXES); i++) {
        fill(brush, (TernRect){origin.x + boxes[i].x, origin.y + boxes[i].y, boxes[i].width, boxes[i].height},
             tern_color8_fade(brush->theme.accent, 0.35f), 0);
    }
    const TernRect caret = tern_text_caret(layout, editor->caret);
    const TernVec2 at = {origin.x + caret.x, origin.y + caret.y};
    if (editor->composing[0]) {
        TernTextStyle style = tern_ui_text_style(brush->ui, node);
        style.color = brush->theme.accent_text;
        fill(brush, (TernRect){at.x, at.y, tern_text_measure(brush->hud, editor->composing, &style).x, caret.height},
             brush->theme.accent, 0);
        tern_hud_draw_text(brush->hud, at, editor->composing, &style);
    } else if (tern_fract((float)(state->seconds - editor->touched)) < 0.6f) {
        fill(brush, (TernRect){at.x - brush->m.scale, at.y, 2 * brush->m.scale, caret.height}, brush->theme.accent, 0);
    }
}

static void paint_text_box(const Brush *brush, const Node *node)
{
    const TernUiTheme *theme = &brush->theme;
    const TernRect box = band(node->control, 1.7f * brush->m.em);
    frame(brush, box, theme->well, mix(theme->control, theme->accent, node->glow), 0.7f * brush->m.radius);
    TernTextStyle style = tern_ui_text_style(brush->ui, node);
    style.color = theme->text;
    const TernTextLayout *layout = tern_text_layout(brush->hud, node->value, &style);
    const TernVec2 origin = tern_editor_origin(brush->ui, node, layout);
    tern_hud_push_clip(brush->hud, rect_grown(box, -brush->m.em / 4, 0));
    tern_hud_draw_text(brush->hud, origin, node->value, &style);
    if (brush->ui->state->editor.id == node->id) {
        paint_editing(brush, node, layout, origin);
    }
    tern_hud_pop_clip(brush->hud);
}

static void paint_control(const Brush *brush, const Node *node)
{
    const TernUiTheme *theme = &brush->theme;
    const float em = brush->m.em;
    fill(brush, node->rect, tern_color8_fade(theme->control, node->glow), brush->m.radius);
    fill(brush, band(rect_side(brush->ui->state, node->rect, em / 6, false), 1.2f * em),
         tern_color8_fade(theme->accent, node->glow), em / 12);
    write_text(brush, node, theme->text, TERN_ALIGN_START);
    (node->kind == KIND_CHECKBOX   ? paint_checkbox
     : node->kind == KIND_CHOICE   ? paint_choice
     : node->kind == KIND_TEXT_BOX ? paint_text_box
                                   : paint_bar)(brush, node);
}

static void paint_own(const Brush *brush, const Node *node)
{
    const TernUiTheme *theme = &brush->theme;
    const TernRect rect = node->rect;
    const TernColor8 color = node->style.color;
    switch (node->kind) {
    case KIND_PANEL:
        paint_panel(brush, node);
        break;
    case KIND_CARD:
        paint_card(brush, node);
        break;
    case KIND_LIST:
        frame(brush, rect, theme->well, mix(theme->control, theme->accent, node->glow), brush->m.radius);
        break;
    case KIND_TABS:
        fill(brush, (TernRect){rect.x, rect.y + rect.height - brush->m.scale, rect.width, brush->m.scale},
             theme->border, 0);
        break;
    case KIND_LABEL:
    case KIND_HEADING:
        write_text(brush, node, color.a ? color : theme->text, node->style.align);
        break;
    case KIND_IMAGE:
        tern_hud_draw_image(brush->hud, rect, node->image,
                            &(TernImageStyle){.tint = color.a ? color : TERN_RGB(0xffffff), .radius = brush->m.radius});
        break;
    case KIND_SEPARATOR:
        fill(brush, band(rect, brush->m.scale), theme->border, 0);
        break;
    case KIND_BUTTON:
        paint_button(brush, node);
        break;
    case KIND_TAB:
        paint_tab(brush, node);
        break;
    case KIND_ITEM:
        paint_item(brush, node);
        break;
    default:
        if (node->kind >= KIND_CHECKBOX) {
            paint_control(brush, node);
        }
    }
}

static void paint(const Brush *brush, Node *node)
{
    const State *state = brush->ui->state;
    const bool entry = node->kind == KIND_TAB || node->kind == KIND_ITEM;
    const bool lit = state->focus == node->id || (state->hot == node->id && (entry || node->panel->desc.passive));
    node->glow = tern_move_toward(node->glow, lit ? 1 : 0, node->fresh ? 1 : brush->seconds / GLOW_SECONDS);
    if (rect_within(node->rect, node->clip).height <= 0) {
        return;
    }
    Brush own = *brush;
    if (node->style.disabled) {
        own.theme.text = own.theme.quiet_text = tern_color8_fade(own.theme.quiet_text, 0.6f);
        own.theme.accent = mix(own.theme.control, own.theme.quiet_text, 0.4f);
        own.theme.control = tern_color8_fade(own.theme.control, 0.45f);
    }
    paint_own(&own, node);
    const bool clips = node->first && scroll_range(node) > 0;
    if (clips) {
        tern_hud_push_clip(brush->hud, node->first->clip);
    }
    for (Node *child = node->first; child; child = child->next) {
        paint(brush, child);
    }
    if (clips) {
        tern_hud_pop_clip(brush->hud);
        const bool used = state->held == node->id || state->focus == node->id;
        fill(brush, tern_ui_scroll_thumb(brush->ui, node),
             used ? own.theme.accent : tern_color8_fade(own.theme.quiet_text, 0.6f), brush->m.em / 8);
    }
}

void tern_ui_paint(TernUi *ui, TernHud *hud, float seconds)
{
    const Brush brush = {ui, hud, tern_ui_metrics(ui), seconds, ui->theme};
    const Tree *tree = ui->state->now;
    size_t covered = 0;
    for (size_t i = 0; i < tree->panels.count; i++) {
        covered = tree->panels.items[i]->covers ? i : covered;
    }
    const int layer = tern_hud_set_layer(hud, TERN_UI_LAYER);
    for (size_t i = covered; i < tree->panels.count; i++) {
        paint(&brush, tree->panels.items[i]);
    }
    tern_hud_set_layer(hud, layer);
}
