// The painter for scripts.
#include "painter.h"

TERN_FUNCTION(paint_text, write_res(TernHud, hud), (float, x), (float, y), text(words), optional(TernTextStyle, style),
              result(TernRect, box))
{
    *box = tern_hud_draw_text(hud, tern_vec2(x, y), words, style);
    return true;
}

TERN_FUNCTION(paint_box, write_res(TernHud, hud), (float, x), (float, y), (float, width), (float, height),
              (TernBoxStyle, style))
{
    tern_hud_draw_box(hud, (TernRect){x, y, width, height}, &style);
    return true;
}

TERN_FUNCTION(paint_circle, write_res(TernHud, hud), (float, x), (float, y), (float, radius), (TernBoxStyle, style))
{
    tern_hud_draw_circle(hud, tern_vec2(x, y), radius, &style);
    return true;
}

TERN_FUNCTION(paint_line, write_res(TernHud, hud), (TernVec2, from), (TernVec2, to), (float, width, 1),
              (TernColor8, color, TERN_RGB(0xffffff)))
{
    tern_hud_draw_line(hud, from, to, width, color);
    return true;
}

TERN_FUNCTION(paint_image, write_res(TernHud, hud), (float, x), (float, y), (float, width), (float, height),
              (TernAsset, image), optional(TernImageStyle, style))
{
    tern_hud_draw_image(hud, (TernRect){x, y, width, height}, image, style);
    return true;
}

TERN_FUNCTION(push_clip, write_res(TernHud, hud), (float, x), (float, y), (float, width), (float, height))
{
    tern_hud_push_clip(hud, (TernRect){x, y, width, height});
    return true;
}

TERN_FUNCTION(pop_clip, write_res(TernHud, hud))
{
    tern_hud_pop_clip(hud);
    return true;
}

TERN_FUNCTION(set_layer, write_res(TernHud, hud), (int, layer), result(int, last))
{
    *last = tern_hud_set_layer(hud, layer);
    return true;
}

TERN_FUNCTION(screen_size, res(TernHud, hud), result(float, width), result(float, height))
{
    *width = hud->size.x;
    *height = hud->size.y;
    return true;
}

TERN_FUNCTION(measure, write_res(TernHud, hud), text(words), optional(TernTextStyle, style), result(float, width),
              result(float, height))
{
    const TernVec2 size = tern_text_measure(hud, words, style);
    *width = size.x;
    *height = size.y;
    return true;
}

TERN_FUNCTION(text_image, write_res(TernHud, hud), text(name), text(words), optional(TernTextStyle, style),
              (TernColor8, background, (TernColor8){0}), result(TernAsset, image))
{
    *image = tern_text_image(hud, name, words, style, background);
    return image->id != 0;
}

#define ADD(name, function, sentence) \
    tern_add_function(app, name, function, .callers = TERN_CALLERS_FRAMES, .help = (sentence))

bool tern_hud_add_functions(TernApp *app)
{
    return ADD("hud.text", paint_text, "Paints text for this frame, and gives its box.") &&
           ADD("hud.box", paint_box, "Paints a rectangle, which may be rounded and have a border.") &&
           ADD("hud.circle", paint_circle, "Paints a disc, which may have a border.") &&
           ADD("hud.line", paint_line, "Paints a line with round ends.") &&
           ADD("hud.image", paint_image, "Paints an image or a camera's texture.") &&
           ADD("hud.push_clip", push_clip, "Keeps painting inside a rectangle until pop_clip.") &&
           ADD("hud.pop_clip", pop_clip, "Ends the latest clip.") &&
           ADD("hud.set_layer", set_layer, "Paints what follows over all lower layers, and gives the last layer.") &&
           ADD("hud.size", screen_size, "Gives the screen's width and height in the HUD's units.") &&
           ADD("hud.measure", measure, "Gives the width and height that a text would take.") &&
           tern_add_function(app, "hud.text_image", text_image, .callers = TERN_CALLERS_FRAMES, .cost = 10000,
                             .help = "Draws text into the image asset of this name.");
}
