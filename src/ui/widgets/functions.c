// The widgets for scripts. A widget with a value takes it, and returns the new one and whether it changed. Indices
// count from 1, as Lua's do, and each widget's last argument may be a TernUiStyle.
#include "tree.h"

#include <stdio.h>
#include <string.h>
#include <tern/app/function.h>
#include <tern/ui/settings.h>

TERN_STRUCT(TernPanelOptions, (char, title, 256), (TernUiPlace, place), (TernVec2, offset), (float, width),
            (bool, passive), (bool, bare), (bool, dim));

#define WIDGET write_res(TernUi, ui), optional(TernUiStyle, style)

static TernUi *styled(TernUi *ui, const TernUiStyle *style)
{
    if (style) {
        tern_ui_next_with(ui, style);
    }
    return ui;
}

static bool may_open(const TernUi *ui)
{
    return ui->state->depth < TERN_MAX_UI_DEPTH ||
           tern_set_error("more than %d containers are open: is a ui.finish missing?", TERN_MAX_UI_DEPTH);
}

TERN_FUNCTION(panel, optional(TernPanelOptions, options), WIDGET)
{
    const TernPanelOptions o = options ? *options : (TernPanelOptions){0};
    return may_open(ui) &&
           (tern_ui_panel_with(styled(ui, style),
                               &(TernUiPanelDesc){o.title, o.place, o.offset, o.width, o.passive, o.bare, o.dim}),
            true);
}

TERN_FUNCTION(row, WIDGET)
{
    return may_open(ui) && (tern_ui_row(styled(ui, style)), true);
}

TERN_FUNCTION(column, WIDGET)
{
    return may_open(ui) && (tern_ui_column(styled(ui, style)), true);
}

TERN_FUNCTION(grid, (int, columns, 1), WIDGET)
{
    return may_open(ui) && (tern_ui_grid(styled(ui, style), columns), true);
}

TERN_FUNCTION(scroll, text(name), (float, height, 0), WIDGET)
{
    return may_open(ui) && (tern_ui_scroll(styled(ui, style), name, height), true);
}

TERN_FUNCTION(card, text(name), WIDGET, result(bool, pressed))
{
    return may_open(ui) && (*pressed = tern_ui_card(styled(ui, style), name), true);
}

TERN_FUNCTION(finish, write_res(TernUi, ui))
{
    return ui->state->open ? (tern_ui_end(ui), true) : tern_set_error("there is no panel or container to finish");
}

TERN_FUNCTION(label, text(words), WIDGET)
{
    tern_ui_label_with(styled(ui, style), words, NULL, 0);
    return true;
}

TERN_FUNCTION(heading, text(words), WIDGET)
{
    tern_ui_heading(styled(ui, style), words);
    return true;
}

TERN_FUNCTION(image, (TernAsset, asset), WIDGET)
{
    tern_ui_image(styled(ui, style), asset);
    return true;
}

TERN_FUNCTION(progress, text(words), (float, share), WIDGET)
{
    tern_ui_progress(styled(ui, style), words, share);
    return true;
}

TERN_FUNCTION(space, WIDGET)
{
    tern_ui_space(styled(ui, style));
    return true;
}

TERN_FUNCTION(separator, WIDGET)
{
    tern_ui_separator(styled(ui, style));
    return true;
}

TERN_FUNCTION(button, text(words), WIDGET, result(bool, pressed))
{
    *pressed = tern_ui_button(styled(ui, style), words);
    return true;
}

TERN_FUNCTION(checkbox, text(words), (bool, value), WIDGET, result(bool, chosen), result(bool, changed))
{
    *chosen = value;
    *changed = tern_ui_checkbox(styled(ui, style), words, chosen);
    return true;
}

TERN_FUNCTION(slider, text(words), (float, value), optional(TernUiSliderDesc, range), WIDGET, result(float, chosen),
              result(bool, changed))
{
    *chosen = value;
    *changed = tern_ui_slider_with(styled(ui, style), words, chosen, range ? range : &(TernUiSliderDesc){0});
    return true;
}

TERN_FUNCTION(choice, text(words), (int, index), texts(items, count), WIDGET, result(int, chosen),
              result(bool, changed))
{
    *chosen = TERN_MAX(index, 0) - 1;
    *changed = tern_ui_choice(styled(ui, style), words, chosen, items, count);
    ++*chosen;
    return true;
}

TERN_FUNCTION(list, text(name), (int, index), texts(items, count), WIDGET, result(int, chosen), result(bool, changed))
{
    *chosen = TERN_MAX(index, 0) - 1;
    *changed = tern_ui_list(styled(ui, style), name, chosen, items, count);
    ++*chosen;
    return true;
}

TERN_FUNCTION(tabs, (int, index), texts(items, count), WIDGET, result(int, chosen), result(bool, changed))
{
    *chosen = TERN_MAX(index, 0) - 1;
    *changed = tern_ui_tabs(styled(ui, style), chosen, items, count);
    ++*chosen;
    return true;
}

TERN_FUNCTION(text_box, text(words), text(value), (int, bytes, 255), WIDGET, text_result(edited), result(bool, changed))
{
    const size_t length = strlen(value),
                 size = TERN_MAX((size_t)TERN_MIN(TERN_MAX(bytes, 0), MAX_TYPED_BYTES), length) + 1;
    char *text = memcpy(TERN_ARENA_NEW(&ui->state->now->arena, char, size), value, length + 1);
    *changed = tern_ui_text_box(styled(ui, style), words, text, size);
    *edited = text;
    return true;
}

TERN_FUNCTION(message, text(title), text(words), texts(buttons, count), WIDGET, optional_result(int, answer, answered))
{
    *answer = tern_ui_message(styled(ui, style), title, words, buttons, count) + 1;
    *answered = *answer > 0;
    return true;
}

TERN_FUNCTION(back, write_res(TernUi, ui), result(bool, pressed))
{
    *pressed = tern_ui_back(ui);
    return true;
}

TERN_FUNCTION(settings, WIDGET)
{
    tern_ui_settings(styled(ui, style));
    return true;
}

#define ADD(name, sentence) tern_add_function(app, "ui." #name, name, .callers = TERN_CALLERS_FRAMES, .help = sentence)

bool tern_ui_add_functions(TernApp *app)
{
    return ADD(panel, "Begins a menu, or a passive panel.") && ADD(row, "Begins a row.") &&
           ADD(column, "Begins a column.") && ADD(grid, "Begins a grid.") && ADD(scroll, "Begins a scroll area.") &&
           ADD(card, "Begins a column that works as one button. Whether it was pressed.") &&
           ADD(finish, "Ends the latest panel or container.") && ADD(label, "Shows text.") &&
           ADD(heading, "Shows bold text.") && ADD(image, "Shows an image.") && ADD(progress, "Shows a bar.") &&
           ADD(space, "Leaves a gap.") && ADD(separator, "Shows a line.") && ADD(button, "Whether it was pressed.") &&
           ADD(checkbox, "Switches a value.") && ADD(slider, "Sets a number.") &&
           ADD(choice, "Picks an item between arrows.") && ADD(list, "Picks an item from a list.") &&
           ADD(tabs, "Picks a page.") && ADD(text_box, "Edits a line.") &&
           ADD(message, "Asks, and gives a button's number once it is answered.") &&
           ADD(back, "Whether the player left this menu.") && ADD(settings, "A button that opens the settings.");
}
