// Painting in the tool's units and colours.
#include "kit.h"

#include <stdio.h>
#include <string.h>

static TernColor8 color_of(Ink ink)
{
    return (TernColor8){(uint8_t)(ink >> 24), (uint8_t)(ink >> 16), (uint8_t)(ink >> 8), (uint8_t)ink};
}

static TernRect on_hud(const Kit *kit, TernRect rect)
{
    return (TernRect){rect.x * kit->unit, rect.y * kit->unit, rect.width * kit->unit, rect.height * kit->unit};
}

bool tern_kit_shows(const Kit *kit, TernRect rect)
{
    const TernRect clip = kit->clips[kit->clip];
    return rect.y < clip.y + clip.height && rect.y + rect.height > clip.y && rect.width > 0;
}

void tern_kit_fill(Kit *kit, TernRect rect, Ink ink, float radius)
{
    tern_hud_draw_box(kit->hud, on_hud(kit, rect),
                      &(TernBoxStyle){.color = color_of(ink), .radius = radius * kit->unit});
}

void tern_kit_frame(Kit *kit, TernRect rect, Ink ink, float radius)
{
    tern_hud_draw_box(
        kit->hud, on_hud(kit, rect),
        &(TernBoxStyle){.radius = radius * kit->unit, .border = kit->unit, .border_color = color_of(ink)});
}

void tern_kit_stroke(Kit *kit, TernVec2 from, TernVec2 to, float width, Ink ink)
{
    tern_hud_draw_line(kit->hud, tern_vec2_scale(from, kit->unit), tern_vec2_scale(to, kit->unit), width * kit->unit,
                       color_of(ink));
}

void tern_kit_dot(Kit *kit, TernVec2 center, float radius, Ink ink)
{
    tern_hud_draw_circle(kit->hud, tern_vec2_scale(center, kit->unit), radius * kit->unit,
                         &(TernBoxStyle){.color = color_of(ink)});
}

void tern_kit_chevron(Kit *kit, TernRect rect, bool down, Ink ink)
{
    const float x = rect.x + rect.width / 2, y = rect.y + rect.height / 2;
    const TernVec2 tip = down ? tern_vec2(x, y + 2) : tern_vec2(x + 2, y);
    tern_kit_stroke(kit, down ? tern_vec2(x - 3.5f, y - 1.5f) : tern_vec2(x - 1.5f, y - 3.5f), tip, 1.4f, ink);
    tern_kit_stroke(kit, down ? tern_vec2(x + 3.5f, y - 1.5f) : tern_vec2(x - 1.5f, y + 3.5f), tip, 1.4f, ink);
}

TernTextStyle tern_kit_style(const Kit *kit, Ink ink, unsigned flags)
{
    return TERN_VALUE(TernTextStyle, .size = (flags & TEXT_SMALL ? 10.5f : 12.0f) * kit->unit, .color = color_of(ink),
                      .anchor = {0, 0.5f}, .direction = TERN_TEXT_LTR, .bold = (flags & TEXT_BOLD) != 0);
}

float tern_kit_measure(Kit *kit, const char *text, unsigned flags)
{
    const TernTextStyle style = tern_kit_style(kit, INK_TEXT, flags);
    return tern_text_measure(kit->hud, text, &style).x / kit->unit;
}

float tern_kit_text(Kit *kit, TernRect rect, const char *text, Ink ink, unsigned flags)
{
    if (!text[0] || !tern_kit_shows(kit, rect)) {
        return 0;
    }
    const TernTextStyle style = tern_kit_style(kit, ink, flags);
    text = strchr(text, '\n') ? tern_hud_format(kit->hud, "%.*s…", (int)strcspn(text, "\n"), text) : text;
    const TernTextLayout *layout = tern_text_layout(kit->hud, text, &style);
    if (layout->size.x > (rect.width + 1) * kit->unit) {
        const size_t kept = tern_text_hit(layout, tern_vec2((rect.width - 14) * kit->unit, 0));
        text = tern_hud_format(kit->hud, "%.*s…", (int)kept, text);
    }
    const float width = tern_kit_measure(kit, text, flags), spare = rect.width - width;
    const float x = rect.x + (flags & TEXT_RIGHT ? spare : flags & TEXT_CENTER ? spare / 2 : 0);
    tern_hud_draw_text(kit->hud, tern_vec2_scale(tern_vec2(tern_round(x), rect.y + rect.height / 2), kit->unit), text,
                       &style);
    return width;
}

void tern_kit_push_clip(Kit *kit, TernRect rect)
{
    TERN_ASSERT(kit->clip + 1 < MAX_CLIPS, "the inspector's clips nest too deeply");
    const TernRect outer = kit->clips[kit->clip];
    const float x = tern_max(rect.x, outer.x), y = tern_max(rect.y, outer.y);
    kit->clips[++kit->clip] = (TernRect){x, y, tern_min(rect.x + rect.width, outer.x + outer.width) - x,
                                         tern_min(rect.y + rect.height, outer.y + outer.height) - y};
    tern_hud_push_clip(kit->hud, on_hud(kit, rect));
}

void tern_kit_pop_clip(Kit *kit)
{
    kit->clip--;
    tern_hud_pop_clip(kit->hud);
}

const char *tern_kit_decimal(Kit *kit, const char *format, double number)
{
    char local[400], plain[400];
    snprintf(local, sizeof local, format, number);
    size_t length = 0;
    for (const char *at = local; *at; at++) {
        // A locale's separator may have several bytes.
        const bool separator = *at == ',' || (unsigned char)*at > 127;
        if (!separator || !length || plain[length - 1] != '.') {
            plain[length++] = (char)(separator ? '.' : *at);
        }
    }
    return tern_hud_format(kit->hud, "%.*s", (int)length, plain);
}
