// Menus that are made of other widgets: the message box, and the keyboard for pads.
#include "tree.h"

#include <string.h>

int tern_ui_message(TernUi *ui, const char *title, const char *text, const char *const *buttons, size_t count)
{
    const bool verbatim = ui->state->next.verbatim;
    tern_ui_panel(ui, .title = title, .dim = true);
    tern_ui_next(ui, .align = TERN_ALIGN_CENTER, .verbatim = verbatim);
    tern_ui_label(ui, text);
    tern_ui_space(ui);
    int answer = tern_ui_back(ui) ? TERN_MAX((int)count - 1, 0) : -1;
    tern_ui_row(ui);
    for (size_t i = 0; i < TERN_MAX(count, 1); i++) {
        tern_ui_next(ui, .grow = true);
        answer = tern_ui_button(ui, count ? buttons[i] : "OK") ? (int)i : answer;
    }
    tern_ui_end(ui);
    tern_ui_end(ui);
    return answer;
}

static const char *keys_for(const TernUi *ui)
{
    const bool capitals = ui->state->editor.capitals;
    const char *language = tern_ui_language(ui);
    if (strncmp(language, "ar", 2) == 0 && !capitals) {
        return "1234567890ابتثجحخدذرزسشصضطظعغفقكلمنهويءةىأإآؤئ،؟-.";
    }
    if (strncmp(language, "de", 2) == 0) {
        return capitals ? "!?#&+()/:_ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜ." : "1234567890abcdefghijklmnopqrstuvwxyzäöüß";
    }
    return capitals ? "!?#&+()/:_ABCDEFGHIJKLMNOPQRSTUVWXYZ\"*=%" : "1234567890abcdefghijklmnopqrstuvwxyz-.,@";
}

static void add_letters(TernUi *ui)
{
    tern_ui_grid(ui, 10);
    uint32_t index = 0;
    for (const char *keys = keys_for(ui); *keys;) {
        char key[5] = {*keys++};
        for (size_t i = 1; i < 4 && ((unsigned char)*keys & 0xc0) == 0x80; i++) {
            key[i] = *keys++;
        }
        index++;
        tern_ui_next(ui, .verbatim = true, .id = index, .width = 2.6f * ui->theme.text_size, .focus = index == 11);
        if (tern_ui_button(ui, key)) {
            tern_editor_insert(&ui->state->editor, key);
        }
    }
    tern_ui_end(ui);
}

static bool add_key(TernUi *ui, const char *text)
{
    tern_ui_next(ui, .grow = true);
    return tern_ui_button(ui, text);
}

void tern_ui_screen_keyboard(TernUi *ui, TernHud *hud)
{
    Editor *editor = &ui->state->editor;
    editor->on_screen = editor->on_screen && tern_ui_find(ui->state->now, editor->id);
    if (!editor->on_screen) {
        return;
    }
    tern_ui_next(ui, .id = UINT32_MAX - 1);
    tern_ui_panel(ui, .dim = true);
    tern_ui_next(ui, .align = TERN_ALIGN_CENTER, .verbatim = true, .color = ui->theme.accent);
    tern_ui_heading(ui, editor->text);
    tern_ui_separator(ui);
    add_letters(ui);
    tern_ui_row(ui);
    editor->capitals ^= add_key(ui, "Shift");
    if (add_key(ui, "Space")) {
        tern_editor_insert(editor, " ");
    }
    if (add_key(ui, "Erase")) {
        tern_editor_type(ui, hud, NULL, &(TernTextEvent){.key = TERN_KEY_BACKSPACE});
    }
    editor->on_screen = !add_key(ui, "Done") && !tern_ui_back(ui);
    tern_ui_end(ui);
    tern_ui_end(ui);
}
