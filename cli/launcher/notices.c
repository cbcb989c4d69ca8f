// What went wrong, told one thing at a time.
#include "parts.h"

#include <string.h>

void notice_add(Launcher *launcher, const char *title, const char *text)
{
    tern_log(TERN_LOG_WARNING, "%s: %s", title, text);
    tern_array_push(&launcher->notices, (Notice){tern_text_copy(title), tern_text_copy(text)});
    launcher_stir(launcher);
}

void notice_text(Launcher *launcher, const char *text)
{
    TernUi *ui = launcher->ui;
    tern_ui_scroll(ui, "text", 0);
    tern_ui_next(ui, .verbatim = true, .text_size = 0.9f * ui->theme.text_size);
    tern_ui_label(ui, text);
    tern_ui_end(ui);
    tern_ui_space(ui);
}

static void drop_first(Launcher *launcher)
{
    Notice *items = launcher->notices.items;
    tern_free(items->title);
    tern_free(items->text);
    memmove(items, items + 1, --launcher->notices.count * sizeof *items);
}

void notices_show(Launcher *launcher)
{
    if (!launcher->notices.count) {
        return;
    }
    TernUi *ui = launcher->ui;
    tern_ui_next(ui, .verbatim = true);
    tern_ui_panel(ui, .title = launcher->notices.items->title, .width = 720, .dim = true);
    notice_text(launcher, launcher->notices.items->text);
    tern_ui_next(ui, .focus = true);
    if (tern_ui_button(ui, "Close") || tern_ui_back(ui)) {
        drop_first(launcher);
    }
    tern_ui_end(ui);
}

void notices_free(Launcher *launcher)
{
    while (launcher->notices.count) {
        drop_first(launcher);
    }
    tern_array_free(&launcher->notices);
}
