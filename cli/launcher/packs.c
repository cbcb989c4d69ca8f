// The dialog that picks Tomb's texture pack.
#include "parts.h"

void packs_open(Launcher *launcher)
{
    const Library *library = &launcher->library;
    const Imported *chosen = library_find(&library->packs, library->pack);
    launcher->pack_row = chosen ? (int)(chosen - library->packs.items) + 1 : 0;
    launcher->picks_pack = true;
}

static void list_packs(Launcher *launcher)
{
    const Library *library = &launcher->library;
    const Imported *chosen = library_find(&library->packs, library->pack);
    TernHud *hud = launcher->hud;
    Texts rows = {0};
    tern_array_push(&rows, tern_hud_format(hud, "%s  %s", chosen ? "○" : "●",
                                           tern_tr(launcher->words, "The levels' own textures")));
    for (size_t i = 0; i < library->packs.count; i++) {
        const Imported *pack = &library->packs.items[i];
        const char *mark = chosen && pack == chosen ? "●" : "○";
        tern_array_push(&rows,
                        tern_hud_format(hud, "%s  %s  (%s)", mark, pack->title, launcher_contents(launcher, pack)));
    }
    tern_ui_next(launcher->ui, .verbatim = true, .focus = true);
    tern_ui_list(launcher->ui, "packs", &launcher->pack_row, rows.items, rows.count);
    const size_t row = (size_t)launcher->pack_row;
    if (tern_ui_pressed(launcher->ui) && row < rows.count) {
        library_choose_pack(launcher, row ? library->packs.items[row - 1].name : NULL);
    }
    tern_array_free(&rows);
}

void packs_show(Launcher *launcher)
{
    if (!launcher->picks_pack) {
        return;
    }
    TernUi *ui = launcher->ui;
    tern_ui_panel(ui, .title = "Texture pack", .width = 680, .dim = true);
    tern_ui_next(ui, .color = ui->theme.quiet_text, .text_size = 16);
    tern_ui_label(ui, "Tern Tomb draws every level with it. Textures that the pack does not have stay as they are.");
    list_packs(launcher);
    tern_ui_space(ui);
    tern_ui_grid(ui, 2);
    if (tern_ui_button(ui, "Import a pack…")) {
        launcher->picks_pack = false;
        chooser_open(launcher);
    }
    if (tern_ui_button(ui, "Close") || tern_ui_back(ui)) {
        launcher->picks_pack = false;
    }
    tern_ui_end(ui);
    tern_ui_end(ui);
}
