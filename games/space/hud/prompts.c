#include "prompts.h"

#include <stdio.h>
#include <string.h>

// The engine names sticks and the D-pad as its files do, which is too long for a key cap.
static const char *short_name(TernControl control, float way)
{
    static const char *const cross[] = {"D-pad ↑", "D-pad ↓", "D-pad ←", "D-pad →"};
    static const char *const sticks[4][3] = {{"L stick ←", "L stick ↔", "L stick →"},
                                             {"L stick ↓", "L stick ↕", "L stick ↑"},
                                             {"R stick ←", "R stick ↔", "R stick →"},
                                             {"R stick ↓", "R stick ↕", "R stick ↑"}};
    static const char *const arrows[] = {"→", "←", "↓", "↑"};
    if (control >= TERN_PAD_UP && control <= TERN_PAD_RIGHT) {
        return cross[control - TERN_PAD_UP];
    }
    if (control >= TERN_PAD_LEFT_X && control <= TERN_PAD_RIGHT_Y) {
        return sticks[control - TERN_PAD_LEFT_X][1 + (way > 0) - (way < 0)];
    }
    if (control >= TERN_KEY_RIGHT && control <= TERN_KEY_UP) {
        return arrows[control - TERN_KEY_RIGHT];
    }
    return control == TERN_KEY_CONTROL ? "Ctrl" : control == TERN_KEY_ESCAPE ? "Esc" : NULL;
}

static void append(TernBindingLabel *label, const char *joint, const char *name)
{
    const size_t at = strlen(label->text);
    snprintf(label->text + at, sizeof label->text - at, "%s%.40s", at ? joint : "", name);
}

static TernBindingLabel name_of(const TernControls *controls, const TernBinding *binding, float way)
{
    TernBindingLabel label = {""};
    const TernControl chord[] = {binding->with[0], binding->with[1], binding->control};
    for (size_t i = 0; i < TERN_COUNT(chord); i++) {
        const TernBindingLabel own = tern_controls_label(controls, &(TernBinding){.control = chord[i]});
        const char *shorter = short_name(chord[i], way);
        if (chord[i] != TERN_NO_CONTROL) {
            append(&label, " + ", shorter ? shorter : own.text);
        }
    }
    return label;
}

TernBindingLabel space_control_name(const TernControls *controls, const char *action, bool pad)
{
    const int wanted = (action[0] == '+') - (action[0] == '-');
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    TernBindingLabel ways[2] = {{""}, {""}};
    for (size_t i = 0; i < count; i++) {
        const TernBinding *binding = &bindings[i];
        if (strcmp(binding->action, action + (wanted != 0)) != 0 || tern_control_is_pad(binding->control) != pad) {
            continue;
        }
        const int way = (binding->scale < 0) != binding->inverted ? -1 : 1;
        if (binding->control >= TERN_PAD_LEFT_X && binding->control <= TERN_PAD_RIGHT_Y) {
            return name_of(controls, binding, (float)(wanted * way));
        }
        if (wanted != -way && !ways[way > 0].text[0]) {
            ways[way > 0] = name_of(controls, binding, 0);
        }
    }
    if (ways[1].text[0]) {
        append(&ways[0], " / ", ways[1].text);
    }
    return ways[0];
}

// Goes along one line, which it paints unless `at` is null, and returns its width.
static float walk(const SpaceKit *kit, const TernVec2 *at, float size, const char *text)
{
    float width = 0;
    while (*text && *text != '\n') {
        const bool key = *text == '{';
        const size_t length = key ? strcspn(text + 1, "}\n") : strcspn(text, "{\n");
        const char *piece = tern_hud_format(kit->hud, "%.*s", (int)length, text + key);
        text += length + key + (key && text[length + 1] == '}');
        if (key) {
            const TernBindingLabel name =
                space_control_name(kit->controls, piece, tern_control_is_pad((TernControl)kit->controls->last_control));
            piece = tern_hud_format(kit->hud, "%s", name.text[0] ? name.text : "unbound");
        }
        const TernTextStyle style = TERN_VALUE(TernTextStyle, .size = key ? size * 0.85f : size, .bold = key,
                                               .color = key ? SPACE_INK : SPACE_WHITE, .anchor = {0, 0.5f});
        // A layout's width leaves out the spaces that end it.
        const float own = tern_text_caret(tern_text_layout(kit->hud, piece, &style), strlen(piece)).x;
        const float room = key ? tern_max(own + size * 0.7f, size * 1.4f) : own;
        if (at && key) {
            tern_hud_box(kit->hud, at->x + width, at->y - size * 0.7f, room, size * 1.4f, .color = TERN_RGB(0xd5dcec),
                         .radius = 4);
        }
        if (at) {
            tern_hud_draw_text(kit->hud, tern_vec2(at->x + width + (room - own) / 2, at->y), piece, &style);
        }
        width += room;
    }
    return width;
}

// Paints one line with its controls as key caps, placed as space_caption does, and returns its width.
static float paint_line(const SpaceKit *kit, TernVec2 at, float side, float size, const char *text)
{
    at.x -= side * walk(kit, NULL, size, text);
    return walk(kit, &at, size, text);
}

static const char *next_line(const char *text)
{
    const char *end = strchr(text, '\n');
    return end ? end + 1 : NULL;
}

void space_prompt_box(const SpaceKit *kit, TernVec2 bottom, float room, const char *text)
{
    const float usual = 13, padding = 14;
    float widest = 1, lines = 0;
    for (const char *line = text; line; line = next_line(line)) {
        widest = tern_max(widest, walk(kit, NULL, usual, line));
        lines++;
    }
    const float shrink = tern_clamp((room - 2 * padding) / widest, 0.6f, 1), size = usual * shrink;
    const float pitch = size * 1.85f, width = widest * shrink + 2 * padding, height = lines * pitch + 12;
    tern_hud_box(kit->hud, bottom.x - width / 2, bottom.y - height, width, height, .color = {12, 16, 28, 210},
                 .radius = 9);
    TernVec2 at = {bottom.x, bottom.y - height + 6 + pitch / 2};
    for (const char *line = text; line; line = next_line(line)) {
        paint_line(kit, at, 0.5f, size, line);
        at.y += pitch;
    }
}
