// The page of the controls: a row for each action and direction, with a column for keys and one for pads.
#include "pages.h"

#include <stdio.h>
#include <string.h>

typedef struct Name {
    char text[160];
} Name;

static bool is_for_pad(const TernBinding *binding)
{
    return tern_control_is_pad(binding->control);
}

// 0 for what goes both ways, such as a stick.
static int direction_of(const TernBinding *binding)
{
    const TernControl control = binding->control;
    const bool axis = (control >= TERN_MOUSE_MOTION_X && control <= TERN_MOUSE_POINTER_Y) ||
                      (control >= TERN_PAD_LEFT_X && control <= TERN_PAD_RIGHT_Y);
    return axis ? 0 : (binding->scale < 0) != binding->inverted ? -1 : 1;
}

// The table keeps one copy of each name.
static bool same_action(const TernBinding *a, const TernBinding *b)
{
    return a->action == b->action && a->player == b->player && a->context == b->context;
}

static bool same_row(const TernBinding *a, const TernBinding *b)
{
    return same_action(a, b) && direction_of(a) == direction_of(b);
}

static bool is_shown(const TernBinding *binding)
{
    return binding->control != TERN_MOUSE_POINTER_X && binding->control != TERN_MOUSE_POINTER_Y &&
           strcmp(binding->action, POINTER_CONTEXT) != 0;
}

// "quick_save" shows as "Quick save", which is also what is translated.
static Name name_of(const TernUi *ui, const TernControls *controls, const TernBinding *binding)
{
    char plain[96];
    snprintf(plain, sizeof plain, "%s", binding->action);
    for (char *at = strchr(plain, '_'); at; at = strchr(at, '_')) {
        *at = ' ';
    }
    plain[0] = (char)(plain[0] >= 'a' && plain[0] <= 'z' ? plain[0] - 'a' + 'A' : plain[0]);
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    bool two_ways = false, several_players = false;
    for (size_t i = 0; i < count; i++) {
        two_ways |= same_action(&bindings[i], binding) && direction_of(&bindings[i]) < 0;
        several_players |= bindings[i].player > 0;
    }
    const int direction = two_ways ? direction_of(binding) : 0;
    Name name;
    tern_fill(name.text, sizeof name.text,
              several_players ? tern_ui_translate(ui, "Player {n}: {action}{sign}") : "{action}{sign}",
              ("n", .number = (int64_t)binding->player + 1), ("action", .text = tern_ui_translate(ui, plain)),
              ("sign", .text = direction < 0   ? " −"
                               : direction > 0 ? " +"
                                               : ""));
    return name;
}

// The row's next binding for that column, or `count`.
static size_t next_in_column(const TernBinding *bindings, size_t count, const TernBinding *row, size_t from, bool pad)
{
    while (from < count &&
           !(same_row(&bindings[from], row) && is_for_pad(&bindings[from]) == pad && is_shown(&bindings[from]))) {
        from++;
    }
    return from;
}

static void add_cell(TernUi *ui, Pages *pages, TernControls *controls, const TernBinding *row, size_t index, bool pad)
{
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    // A new binding listens for the sort of control that its column stands for.
    static const TernControl sorts[2][2] = {{TERN_KEY_SPACE, TERN_MOUSE_MOTION_X}, {TERN_PAD_SOUTH, TERN_PAD_LEFT_X}};
    TernBinding binding = index < count ? bindings[index] : *row;
    const TernBindingLabel label = tern_controls_label(controls, &binding);
    binding.control = index < count ? binding.control : sorts[pad][direction_of(row) == 0];
    tern_ui_next(ui, .width = 9.5f * ui->theme.text_size, .id = 1, .verbatim = true);
    if (tern_ui_button(ui, index < count && label.text[0] ? label.text : "—")) {
        *pages = (Pages){.listening = true, .changing = index < count ? index : TERN_NO_BINDING, .old = binding};
        tern_controls_listen(controls, &binding);
    }
}

static void add_rows(TernUi *ui, Pages *pages, TernControls *controls, size_t first)
{
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count), *row = &bindings[first];
    size_t next[2] = {next_in_column(bindings, count, row, first, false),
                      next_in_column(bindings, count, row, first, true)};
    for (bool top = true; next[0] < count || next[1] < count; top = false) {
        tern_ui_next(ui, .grow = true, .verbatim = true);
        tern_ui_label(ui, top ? name_of(ui, controls, row).text : "");
        for (int pad = 0; pad < 2; pad++) {
            // A stick that has keys for its two directions needs no cell for the mouse.
            if (next[pad] < count || (top && (pad || direction_of(row)))) {
                add_cell(ui, pages, controls, row, next[pad], pad);
            } else {
                tern_ui_space(ui);
            }
            next[pad] = next[pad] < count ? next_in_column(bindings, count, row, next[pad] + 1, pad) : count;
        }
    }
}

void tern_bindings_page(TernUi *ui, Pages *pages, TernControls *controls)
{
    static const char *const columns[] = {"Keyboard and mouse", "Gamepad"};
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    tern_ui_grid(ui, 3);
    tern_ui_space(ui);
    for (size_t i = 0; i < TERN_COUNT(columns); i++) {
        tern_ui_next(ui, .align = TERN_ALIGN_CENTER, .color = ui->theme.quiet_text,
                     .text_size = 0.8f * ui->theme.text_size);
        tern_ui_label(ui, columns[i]);
    }
    for (size_t i = 0; i < count; i++) {
        bool first = is_shown(&bindings[i]);
        for (size_t k = i; first && k-- > 0 && same_action(&bindings[k], &bindings[i]);) {
            first = !same_row(&bindings[k], &bindings[i]) || !is_shown(&bindings[k]);
        }
        if (first) {
            add_rows(ui, pages, controls, i);
        }
    }
    tern_ui_end(ui);
}

// An action that had the key gets the one that was given up, so that nothing is left unreachable without a word.
static void change(TernUi *ui, Pages *pages, TernControls *controls, const TernBinding *heard)
{
    const bool adds = pages->changing == TERN_NO_BINDING;
    for (size_t rival = tern_controls_conflict(controls, heard, 0); rival != TERN_NO_BINDING;
         rival = tern_controls_conflict(controls, heard, rival + 1)) {
        size_t count = 0;
        TernBinding other = tern_controls_bindings(controls, &count)[rival];
        const Name name = name_of(ui, controls, &other);
        other.control = adds ? TERN_NO_CONTROL : pages->old.control;
        for (size_t i = 0; i < TERN_MAX_MODIFIERS; i++) {
            other.with[i] = adds ? TERN_NO_CONTROL : pages->old.with[i];
        }
        const TernBindingLabel label = tern_controls_label(controls, &other);
        tern_fill(pages->notice, sizeof pages->notice,
                  tern_ui_translate(ui, other.control ? "“{action}” moved to {key}" : "“{action}” lost its key"),
                  ("action", .text = name.text), ("key", .text = label.text));
        tern_controls_change(controls, rival, &other);
    }
    tern_controls_change(controls, pages->changing, heard);
}

void tern_bindings_prompt(TernUi *ui, Pages *pages, TernControls *controls)
{
    if (!pages->listening) {
        return;
    }
    TernBinding heard;
    const TernListening state = tern_controls_heard(controls, &heard);
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    const bool still_there = pages->changing == TERN_NO_BINDING ||
                             (pages->changing < count && same_action(&bindings[pages->changing], &pages->old));
    if (state == TERN_LISTEN_HEARD && still_there) {
        change(ui, pages, controls, &heard);
    }
    ui->state->deaf = pages->listening = state == TERN_LISTEN_WAITING;
    if (pages->listening) {
        tern_ui_next(ui, .verbatim = true);
        tern_ui_panel(ui, .title = name_of(ui, controls, &pages->old).text, .dim = true);
        tern_ui_next(ui, .align = TERN_ALIGN_CENTER, .color = ui->theme.accent);
        tern_ui_label(ui, direction_of(&pages->old) == 0 ? "Move a stick or the mouse"
                          : is_for_pad(&pages->old)      ? "Press a button on the gamepad"
                                                         : "Press a key");
        tern_ui_next(ui, .align = TERN_ALIGN_CENTER, .color = ui->theme.quiet_text,
                     .text_size = 0.8f * ui->theme.text_size);
        tern_ui_label(ui, "Escape or Start cancels");
        tern_ui_end(ui);
    }
}
