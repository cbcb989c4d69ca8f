// Sizes and places. Every container is a grid: a column has one column, and a row has one row. Widths go up the tree
// and come down again; then heights, which depend on where text wraps, do the same.
#include "tree.h"

// In ems.
#define LONGEST_LINE 28.0f
#define NARROWEST_MENU 14.0f
#define NUMBER_WIDTH 3.6f // With its gap, for up to NUMBER_DIGITS.
#define DIGIT_WIDTH 0.65f
#define NUMBER_DIGITS 4.0f

// A button or a tab that lacks room has smaller text, down to this share, before it would break a word.
#define SMALLEST_TEXT 0.6f

typedef struct Layout {
    TernUi *ui;
    TernHud *hud;
    const TernWorld *world;
    Metrics m;
} Layout;

Metrics tern_ui_metrics(const TernUi *ui)
{
    const TernUiTheme *theme = &ui->theme;
    const float scale = ui->scale > 0 ? tern_clamp(ui->scale, 0.1f, 16) : 1;
    const float em = scale * (theme->text_size > 0 ? tern_clamp(theme->text_size, 2, 500) : 20);
    return (Metrics){.scale = scale,
                     .em = em,
                     .gap = scale * tern_max(theme->gap, 0),
                     .padding = scale * tern_max(theme->padding, 0),
                     .radius = scale * theme->radius,
                     .row = 2.2f * em,
                     .item = 1.8f * em,
                     .inset = 0.7f * em,
                     .control = 13 * em};
}

TernTextStyle tern_ui_text_style(const TernUi *ui, const Node *node)
{
    const Metrics m = tern_ui_metrics(ui);
    const float size = node->kind == KIND_HEADING ? 1.15f * m.em : m.em;
    return TERN_VALUE(TernTextStyle, .font = ui->theme.font, .color = ui->theme.text,
                      .size = node->style.text_size > 0 ? node->style.text_size * m.scale : size,
                      .bold = node->kind == KIND_HEADING);
}

static float inset_of(const Metrics *m, const Node *node)
{
    switch (node->kind) {
    case KIND_PANEL:
        return node->desc.bare ? m->gap : m->padding * (node->desc.passive ? 0.6f : 1);
    case KIND_LIST:
        return m->inset / 2;
    case KIND_CARD:
        return m->em / 2;
    default:
        return node->kind >= KIND_BUTTON ? m->inset : 0;
    }
}

static float gap_of(const Metrics *m, const Node *node)
{
    return node->kind == KIND_LIST || node->kind == KIND_TABS ? 0 : node->kind == KIND_CARD ? m->em / 4 : m->gap;
}

static float control_room(const Metrics *m, const Node *node)
{
    return node->control.width + (node->control.width > 0 && node->text[0] ? m->em : 0);
}

TernRect tern_ui_text_area(const TernUi *ui, const Node *node)
{
    const Metrics m = tern_ui_metrics(ui);
    const TernRect inside = rect_grown(node->rect, -inset_of(&m, node), 0);
    // The last half unit keeps rounding from wrapping a text that was given just its own width.
    return rect_side(ui->state, inside, tern_max(inside.width - control_room(&m, node), 1) + 0.5f, false);
}

// In ems.
static float further_digits(const Node *slider)
{
    return DIGIT_WIDTH * tern_max((float)slider->digits - NUMBER_DIGITS, 0);
}

TernRect tern_ui_track(const TernUi *ui, const Node *slider)
{
    const float em = tern_ui_metrics(ui).em;
    const float width = tern_max(slider->control.width - (NUMBER_WIDTH + further_digits(slider)) * em, em);
    return rect_grown(rect_side(ui->state, slider->control, width, false), slider->kind == KIND_SLIDER ? -em / 2 : 0,
                      0);
}

// A scroll area has no padding, so its bar lies in the gap beside it.
TernRect tern_ui_scroll_thumb(const TernUi *ui, const Node *node)
{
    const Metrics m = tern_ui_metrics(ui);
    const float thick = m.em / 4, margin = node->kind == KIND_SCROLL ? 0 : m.radius;
    const float outward = node->kind == KIND_SCROLL ? 1.5f * thick : -0.3f * thick;
    TernRect thumb = rect_side(ui->state, rect_grown(node->rect, outward, -margin), thick, true);
    const float length =
        tern_min(tern_max(thumb.height * node->rect.height / node->content_height, m.em), thumb.height);
    thumb.y += (thumb.height - length) * node->scroll / tern_max(scroll_range(node), 1);
    thumb.height = length;
    return thumb;
}

static float text_width(const Layout *layout, const Node *node, const char *text)
{
    const TernTextStyle style = tern_ui_text_style(layout->ui, node);
    return text[0] ? tern_min(tern_text_measure(layout->hud, text, &style).x, LONGEST_LINE * style.size) : 0;
}

static TernVec2 image_size(const Layout *layout, const Node *node)
{
    TernVec2 size = {node->style.width, node->style.height};
    if (size.x == 0 || size.y == 0) {
        const TernImageData *image = node->image.id ? tern_asset_image(layout->world, node->image) : NULL;
        const TernVec2 own = image ? (TernVec2){(float)image->width, (float)image->height} : (TernVec2){32, 32};
        size = tern_vec2_scale(own, size.x > 0 ? size.x / own.x : size.y > 0 ? size.y / own.y : 1);
    }
    return tern_vec2_scale(size, layout->m.scale);
}

static void measure_leaf(const Layout *layout, Node *node)
{
    const Metrics *m = &layout->m;
    if (node->kind == KIND_IMAGE) {
        node->want = image_size(layout, node);
        return;
    }
    if (node->kind >= KIND_CHECKBOX) {
        node->control.width = node->kind == KIND_CHECKBOX ? 1.3f * m->em : m->control;
    }
    for (size_t i = 0; node->kind == KIND_CHOICE && i < node->item_count; i++) {
        node->control.width = tern_max(node->control.width, text_width(layout, node, node->items[i]) + 3.5f * m->em);
    }
    node->want.x = text_width(layout, node, node->text) + control_room(m, node) + 2 * inset_of(m, node);
    node->want.x = node->kind == KIND_ITEM ? 10 * m->em : node->kind == KIND_SPACE ? m->gap : node->want.x;
}

static void measure(const Layout *layout, Node *node)
{
    const Metrics *m = &layout->m;
    if (is_container(node)) {
        int index = 0;
        for (const Node *child = node->first; child && (node->kind == KIND_ROW || node->kind == KIND_TABS);
             child = child->next) {
            node->columns = ++index;
        }
        node->widths = TERN_ARENA_NEW(&layout->ui->state->now->arena, float, node->columns);
        index = 0;
        for (Node *child = node->first; child; child = child->next, index = (index + 1) % node->columns) {
            measure(layout, child);
            node->widths[index] = tern_max(node->widths[index], child->want.x);
        }
        node->want.x = 2 * inset_of(m, node) + gap_of(m, node) * (float)(node->columns - 1);
        for (int i = 0; i < node->columns; i++) {
            node->want.x += node->widths[i];
        }
    } else {
        measure_leaf(layout, node);
    }
    if (node->kind == KIND_PANEL && !node->desc.passive) {
        node->want.x = tern_max(node->want.x, NARROWEST_MENU * m->em + 2 * m->padding);
    }
    node->want.x = node->style.width > 0 ? node->style.width * m->scale : node->want.x;
}

// A grid or tabs with room enough have columns of one width.
static bool even_out(Node *node, float room)
{
    const float each = room / (float)node->columns;
    bool fits = node->kind != KIND_ROW;
    for (const Node *child = node->first; child && fits; child = child->next) {
        fits = !child->style.grow && child->want.x <= each;
    }
    for (int i = 0; fits && i < node->columns; i++) {
        node->widths[i] = each;
    }
    return fits;
}

// Spare width goes to the columns that grow, or else to all but a row's. What is lacking comes from each in
// proportion to its text.
static void fit_columns(const Layout *layout, Node *node)
{
    float spare = node->rect.width - 2 * inset_of(&layout->m, node), total = 0;
    spare -= gap_of(&layout->m, node) * (float)(node->columns - 1);
    if (even_out(node, spare)) {
        return;
    }
    float *weights = TERN_ARENA_NEW(&layout->ui->state->now->arena, float, node->columns);
    for (int i = 0; i < node->columns; i++) {
        spare -= node->widths[i];
    }
    int index = 0;
    for (const Node *child = node->first; child; child = child->next, index = (index + 1) % node->columns) {
        const float text = tern_max(node->widths[index] - 2 * layout->m.inset, 0);
        const float weight = spare < 0 ? text : child->style.grow ? 1.0f : 0.0f;
        total += weights[index] == 0 ? weight : 0;
        weights[index] = tern_max(weights[index], weight);
    }
    for (int i = 0; i < node->columns && (total > 0 || node->kind != KIND_ROW); i++) {
        node->widths[i] =
            tern_max(node->widths[i] + spare * (total > 0 ? weights[i] / total : 1 / (float)node->columns), 0);
    }
}

static float leaf_height(const Layout *layout, Node *node)
{
    const Metrics *m = &layout->m;
    if (node->kind == KIND_IMAGE) {
        return node->want.y * node->rect.width / tern_max(node->want.x, 1e-3f);
    }
    if (node->kind == KIND_SPACE || node->kind == KIND_SEPARATOR || node->kind == KIND_ITEM) {
        return node->kind == KIND_ITEM ? m->item : m->gap;
    }
    if (node->kind > KIND_CHECKBOX) {
        const float inside = tern_max(node->rect.width - 2 * m->inset, 1);
        const float left = tern_max(inside - text_width(layout, node, node->text) - m->em, inside / 2);
        node->control.width = node->text[0] ? tern_min(node->control.width, left) : inside;
    }
    TernTextStyle style = tern_ui_text_style(layout->ui, node);
    if (node->kind == KIND_BUTTON || node->kind == KIND_TAB) {
        const float room = node->rect.width - 2 * m->inset, needed = text_width(layout, node, node->text);
        if (needed > room + 0.25f) {
            style.size *= tern_max(0.98f * room / tern_max(needed, 1), SMALLEST_TEXT);
            node->style.text_size = style.size / m->scale;
        }
    }
    style.width = tern_ui_text_area(layout->ui, node).width;
    const float height = tern_text_measure(layout->hud, node->text, &style).y;
    return node->kind >= KIND_BUTTON ? tern_max(m->row, height + m->em / 2) : height;
}

// The height that the row which begins at `child` wants, and the least that it can do with.
static TernInterval row_height(const Node *child, int columns)
{
    TernInterval height = {0};
    for (int i = 0; child && i < columns; i++, child = child->next) {
        height = (TernInterval){tern_max(height.min, child->least_height), tern_max(height.max, child->want.y)};
    }
    return height;
}

static TernInterval rows_height(const Metrics *m, const Node *node)
{
    TernInterval total = {2 * inset_of(m, node), 2 * inset_of(m, node)};
    int index = 0;
    for (const Node *child = node->first; child; child = child->next, index++) {
        if (index % node->columns == 0) {
            const TernInterval row = row_height(child, node->columns);
            const float gap = index ? gap_of(m, node) : 0;
            total = (TernInterval){total.min + gap + row.min, total.max + gap + row.max};
        }
    }
    return total;
}

static bool keeps_its_width(const Node *node)
{
    return node->style.width > 0 || node->style.align != TERN_ALIGN_START || node->kind == KIND_IMAGE;
}

static void give_width(const Layout *layout, Node *node, float width)
{
    const Metrics *m = &layout->m;
    node->rect.width = keeps_its_width(node) ? tern_min(node->want.x, width) : width;
    if (is_container(node)) {
        fit_columns(layout, node);
        int index = 0;
        for (Node *child = node->first; child; child = child->next, index = (index + 1) % node->columns) {
            give_width(layout, child, node->widths[index]);
        }
        const TernInterval height = rows_height(m, node);
        node->least_height = height.min;
        node->want.y = height.max;
    } else {
        node->least_height = node->want.y = leaf_height(layout, node);
    }
    if (node->style.height > 0 && node->kind != KIND_IMAGE) {
        node->least_height = node->want.y = node->style.height * m->scale;
    }
    node->least_height = scrolls(node) ? tern_min(node->want.y, 2 * m->row) : node->least_height;
}

static float share_before(const Layout *layout, TernAlign align)
{
    const bool far =
        align == TERN_ALIGN_END || align == (layout->ui->state->mirrored ? TERN_ALIGN_LEFT : TERN_ALIGN_RIGHT);
    return align == TERN_ALIGN_CENTER ? 0.5f : far ? 1.0f : 0.0f;
}

// `corner` is as if nothing were mirrored.
static void place(const Layout *layout, Node *node, TernVec2 corner, float height, TernRect clip)
{
    const Metrics *m = &layout->m;
    const State *state = layout->ui->state;
    const float inset = inset_of(m, node), gap = gap_of(m, node), width = node->rect.width;
    node->rect =
        (TernRect){state->mirrored ? layout->hud->size.x - corner.x - width : corner.x, corner.y, width, height};
    node->clip = clip;
    if (!is_container(node)) {
        node->control = rect_side(state, rect_grown(node->rect, -inset, 0), node->control.width, true);
        return;
    }
    // Scroll areas inside give up height before a panel itself scrolls.
    const TernInterval rows = rows_height(m, node);
    const bool squeezes = node->kind != KIND_SCROLL && rows.max > rows.min;
    const float squeeze = squeezes ? tern_clamp((rows.max - height) / (rows.max - rows.min), 0, 1) : 0;
    node->content_height = tern_lerp(rows.max, rows.min, squeeze);
    node->scroll = tern_clamp(node->scroll, 0, scroll_range(node));
    clip = scroll_range(node) > 0 ? rect_within(clip, rect_grown(node->rect, m->em, node->kind == KIND_SCROLL ? 0 : -2))
                                  : clip;
    float y = corner.y + inset - node->scroll;
    for (Node *child = node->first; child;) {
        const TernInterval wanted = row_height(child, node->columns);
        const float row = tern_lerp(wanted.max, wanted.min, squeeze);
        float x = corner.x + inset;
        for (int i = 0; child && i < node->columns; i++, child = child->next) {
            const float own = child->kind == KIND_CARD ? row : tern_min(child->want.y, row);
            const TernVec2 at = {x + (node->widths[i] - child->rect.width) * share_before(layout, child->style.align),
                                 is_container(child) ? y : y + (row - own) / 2};
            place(layout, child, at, own, clip);
            x += node->widths[i] + gap;
        }
        y += row + gap;
    }
}

void tern_ui_lay_out(TernUi *ui, TernHud *hud, const TernWorld *world)
{
    static const TernVec2 shares[] = {{0.5f, 0.5f}, {0.5f, 0}, {0.5f, 1}, {0, 0.5f}, {1, 0.5f},
                                      {0, 0},       {1, 0},    {0, 1},    {1, 1}};
    const Layout layout = {ui, hud, world, tern_ui_metrics(ui)};
    const Tree *tree = ui->state->now;
    const TernRect screen = {0, 0, hud->size.x, hud->size.y};
    const float margin = tern_min(20, tern_min(screen.width, screen.height) / 20);
    const TernRect room = rect_grown(screen, -margin, -margin);
    for (size_t i = 0; i < tree->panels.count; i++) {
        Node *panel = tree->panels.items[i];
        measure(&layout, panel);
        give_width(&layout, panel, tern_min(panel->want.x, room.width));
        const float height = tern_min(panel->want.y, room.height);
        const TernVec2 share = shares[(size_t)panel->desc.place < TERN_COUNT(shares) ? panel->desc.place : 0];
        const TernVec2 spare = {room.width - panel->rect.width, room.height - height};
        const TernVec2 at = tern_vec2_add_scaled(tern_vec2_mul(spare, share), panel->desc.offset, layout.m.scale);
        // An offset never moves it off the screen.
        const TernVec2 corner = {at.x > -margin ? margin + tern_min(at.x, spare.x + margin) : 0,
                                 at.y > -margin ? margin + tern_min(at.y, spare.y + margin) : 0};
        place(&layout, panel, corner, height, screen);
    }
}
