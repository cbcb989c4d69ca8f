// The calls that measure and paint. They only note what to draw, so any thread may make them.
#include "painter.h"

#include <stdarg.h>
#include <stdio.h>

#define FAR 1e9f // Pixels. Nothing that reaches further is painted.

static const TernTextStyle default_text = {TERN_DEFAULTS(TernTextStyle)};

static Painter *painter_of(TernHud *hud)
{
    TERN_ASSERT(hud->painter, "TernHud was replaced; change its fields with tern_edit_resource");
    return hud->painter;
}

const TernTextLayout *tern_text_layout(TernHud *hud, const char *text, const TernTextStyle *style)
{
    return &tern_typesetter_layout(&painter_of(hud)->typesetter, text, style ? style : &default_text)->shown;
}

TernVec2 tern_text_measure(TernHud *hud, const char *text, const TernTextStyle *style)
{
    return tern_text_layout(hud, text, style)->size;
}

TernAsset tern_text_image(TernHud *hud, const char *name, const char *text, const TernTextStyle *style,
                          TernColor8 background)
{
    return tern_typesetter_image(&painter_of(hud)->typesetter, name, text, style ? style : &default_text, background);
}

const char *tern_hud_format(TernHud *hud, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, arguments);
    const size_t size = (size_t)TERN_MAX(length, 0) + 1;
    char *text = tern_arena_alloc(&painter_of(hud)->typesetter.current.memory, size, 1);
    (void)vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return text;
}

static Clip snap(const Painter *painter, TernRect rect)
{
    const float scale = painter->scale;
    return (Clip){tern_round(rect.x * scale), tern_round(rect.y * scale), tern_round((rect.x + rect.width) * scale),
                  tern_round((rect.y + rect.height) * scale)};
}

void tern_hud_push_clip(TernHud *hud, TernRect rect)
{
    Painter *painter = painter_of(hud);
    const Clip outer = painter->clips.items[painter->clips.count - 1], own = snap(painter, rect);
    Clip clip = {0};
    if (own.left < own.right && own.top < own.bottom) {
        clip = (Clip){tern_max(own.left, outer.left), tern_max(own.top, outer.top), tern_min(own.right, outer.right),
                      tern_min(own.bottom, outer.bottom)};
    }
    tern_array_push(&painter->clips, clip);
}

void tern_hud_pop_clip(TernHud *hud)
{
    Painter *painter = painter_of(hud);
    painter->clips.count -= painter->clips.count > 1;
}

int tern_hud_set_layer(TernHud *hud, int layer)
{
    Painter *painter = painter_of(hud);
    const int last = painter->layer;
    painter->layer = layer;
    return last;
}

static void add(Painter *painter, Mark mark)
{
    mark.layer = painter->layer;
    mark.clip = painter->clips.items[painter->clips.count - 1];
    const float reach = tern_abs(mark.at.x) + tern_abs(mark.at.y) + mark.half.x + mark.half.y + mark.blur +
                        tern_abs(mark.axis.x) + tern_abs(mark.axis.y);
    if (reach < FAR && mark.clip.left < mark.clip.right && mark.clip.top < mark.clip.bottom) {
        tern_array_push(&painter->marks, mark);
    }
}

// What is there at all takes at least a pixel.
static float whole_pixels(const Painter *painter, float units)
{
    return units > 0 ? tern_max(tern_round(units * painter->scale), 1) : 0;
}

static void add_shape(Painter *painter, Mark mark, const TernBoxStyle *style)
{
    const float most = tern_min(mark.half.x, mark.half.y);
    mark.radius = mark.radius > 0 ? tern_min(mark.radius, most) : 0;
    if (style) {
        mark.color = style->color;
        mark.border = tern_min(whole_pixels(painter, style->border), most + 1);
        mark.border_color = style->border_color;
        mark.blur = style->blur > 0 ? style->blur * painter->scale : 0;
    }
    if (mark.half.x > 0 && mark.half.y > 0 && (mark.color.a > 0 || mark.border > 0)) {
        add(painter, mark);
    }
}

static Mark box_of(const Painter *painter, TernRect rect, float radius)
{
    const Clip edges = snap(painter, rect);
    const TernVec2 half = {rect.width > 0 ? tern_max(edges.right - edges.left, 1) / 2 : 0,
                           rect.height > 0 ? tern_max(edges.bottom - edges.top, 1) / 2 : 0};
    // An infinite or unknown size shows in the middle, which `add` looks at.
    const float fault = 0 * (edges.right + edges.bottom);
    return (Mark){.at = {edges.left + half.x + fault, edges.top + half.y},
                  .half = half,
                  .axis = {1, 0},
                  .radius = radius * painter->scale};
}

void tern_hud_draw_box(TernHud *hud, TernRect rect, const TernBoxStyle *style)
{
    Painter *painter = painter_of(hud);
    add_shape(painter, box_of(painter, rect, style ? style->radius : 0), style);
}

void tern_hud_draw_circle(TernHud *hud, TernVec2 center, float radius, const TernBoxStyle *style)
{
    Painter *painter = painter_of(hud);
    const float r = radius * painter->scale;
    add_shape(painter,
              (Mark){.at = tern_vec2_scale(center, painter->scale), .half = {r, r}, .axis = {1, 0}, .radius = r},
              style);
}

void tern_hud_draw_line(TernHud *hud, TernVec2 from, TernVec2 to, float width, TernColor8 color)
{
    Painter *painter = painter_of(hud);
    const TernVec2 along = tern_vec2_scale(tern_vec2_sub(to, from), painter->scale);
    const float length = tern_vec2_length(along), half = whole_pixels(painter, width) / 2;
    TernVec2 at = tern_vec2_scale(tern_vec2_add(from, to), painter->scale / 2);
    // A level or upright line covers whole pixels.
    at.x = along.x == 0 ? tern_round(at.x - half) + half : at.x;
    at.y = along.y == 0 ? tern_round(at.y - half) + half : at.y;
    add_shape(painter,
              (Mark){.at = at,
                     .half = {length / 2 + half, half},
                     .axis = length > 0 ? tern_vec2_scale(along, 1 / length) : (TernVec2){1, 0},
                     .radius = half,
                     .color = color},
              NULL);
}

static void add_picture(Painter *painter, TernRect rect, TernAsset image, TernTexture texture,
                        const TernImageStyle *given)
{
    const TernImageStyle style = given ? *given : TERN_VALUE(TernImageStyle);
    Mark mark = box_of(painter, rect, style.radius);
    mark.axis = style.rotation == 0 ? mark.axis : tern_vec2_from_angle(style.rotation);
    mark.color = style.tint;
    mark.source = style.source;
    mark.image = image;
    mark.texture = texture;
    if (image.id != 0 || texture.generation != 0) {
        add_shape(painter, mark, NULL);
    }
}

void tern_hud_draw_image(TernHud *hud, TernRect rect, TernAsset image, const TernImageStyle *style)
{
    add_picture(painter_of(hud), rect, image, (TernTexture){0}, style);
}

void tern_hud_draw_texture(TernHud *hud, TernRect rect, TernTexture texture, const TernImageStyle *style)
{
    add_picture(painter_of(hud), rect, (TernAsset){0}, texture, style);
}

TernRect tern_hud_draw_text(TernHud *hud, TernVec2 at, const char *text, const TernTextStyle *style)
{
    Painter *painter = painter_of(hud);
    style = style ? style : &default_text;
    const Layout *layout = tern_typesetter_layout(&painter->typesetter, text, style);
    const TernRect box = {at.x - style->anchor.x * layout->box_width, at.y - style->anchor.y * layout->shown.size.y,
                          layout->box_width, layout->shown.size.y};
    add(painter, (Mark){.at = {box.x * painter->scale, box.y * painter->scale},
                        .border = rim_of(layout, style) * painter->scale,
                        .color = style->color,
                        .border_color = style->outline_color,
                        .layout = layout});
    return box;
}
