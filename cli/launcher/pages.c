// The launcher's two pages of cards: everything, and one imported game's levels.
#include "parts.h"

#include <string.h>

#define WIDEST_PAGE 1500.0f
#define BANNER_ASPECT (16.0f / 7)
#define CARD_ASPECT (16.0f / 9)

typedef struct Card {
    const char *name;                // Tells it from the others.
    const char *title, *line, *hint; // The first two are translated already.
    TernAsset picture;
} Card;

// A grid of cards of one size.
typedef struct Shelf {
    float width, aspect, title_size, line_size;
} Shelf;

static float page_width(const Launcher *launcher)
{
    const TernVec2 size = launcher->hud->size;
    return tern_min(size.x - 2 * tern_min(20, tern_min(size.x, size.y) / 20), WIDEST_PAGE);
}

static Shelf begin_shelf(Launcher *launcher, bool large)
{
    TernUi *ui = launcher->ui;
    const float gap = ui->theme.gap, room = page_width(launcher) - 2 * gap;
    const int fit = TERN_MAX((int)((room + gap) / (205 + gap)), 1), columns = TERN_MIN(fit, large ? 3 : 5);
    tern_ui_grid(ui, columns);
    const float width = (room + gap) / (float)columns - gap - 0.01f;
    const bool roomy = large && width > 300;
    return (Shelf){width, large ? BANNER_ASPECT : CARD_ASPECT, roomy ? 22 : 17, roomy ? 15 : 13.5f};
}

static bool show_card(Launcher *launcher, const Shelf *shelf, Card card)
{
    TernUi *ui = launcher->ui;
    const bool wanted = strcmp(card.name, launcher->wanted) == 0;
    const float inside = shelf->width - ui->theme.text_size;
    // A new identity makes it appear anew, and so take the focus.
    const uint64_t id = tern_hash_combine(tern_hash_text(card.name), launcher->wishes);
    tern_ui_next(ui, .width = shelf->width, .id = (uint32_t)id | 1, .focus = wanted);
    const bool pressed = tern_ui_card(ui, card.name);
    tern_ui_next(ui, .width = inside, .height = inside / shelf->aspect);
    tern_ui_image(ui, card.picture);
    tern_ui_next(ui, .verbatim = true, .text_size = shelf->title_size);
    tern_ui_heading(ui, launcher_shorten(launcher, card.title, shelf->title_size, true, inside));
    tern_ui_next(ui, .verbatim = true, .text_size = shelf->line_size, .color = ui->theme.quiet_text);
    tern_ui_label(ui, card.line);
    tern_ui_end(ui);
    launcher->hint = tern_ui_focused(ui) ? card.hint : launcher->hint;
    if (pressed) {
        snprintf(launcher->wanted, sizeof launcher->wanted, "%s", card.name);
    }
    return pressed;
}

static void show_section(Launcher *launcher, const char *title, const char *aside)
{
    TernUi *ui = launcher->ui;
    tern_ui_row(ui);
    tern_ui_next(ui, .text_size = 17, .color = ui->theme.quiet_text, .grow = true);
    tern_ui_heading(ui, title);
    if (aside) {
        tern_ui_next(ui, .text_size = 15, .color = ui->theme.quiet_text, .verbatim = true);
        tern_ui_label(ui, aside);
    }
    tern_ui_end(ui);
}

static void show_offers(Launcher *launcher, const char *title, const Offer *offers)
{
    show_section(launcher, title, NULL);
    const Shelf shelf = begin_shelf(launcher, offers == launcher_games);
    for (const Offer *offer = offers; offer->name; offer++) {
        const char *picture = tern_hud_format(launcher->hud, "launcher/%s.jpg", offer->name);
        if (show_card(launcher, &shelf,
                      (Card){offer->name, tern_tr(launcher->words, offer->title), tern_tr(launcher->words, offer->line),
                             offer->keys, tern_asset(launcher->world, picture)})) {
            session_play_offer(launcher, offer);
        }
    }
    tern_ui_end(launcher->ui);
}

static void show_library(Launcher *launcher)
{
    TernUi *ui = launcher->ui;
    const Library *library = &launcher->library;
    const Imported *pack = library_find(&library->packs, library->pack);
    show_section(launcher, "Imported for Tern Tomb",
                 pack ? launcher_fill(launcher, "Texture pack: {pack}", ("pack", .text = pack->title)) : NULL);
    if (library->error) {
        tern_ui_next(ui, .text_size = 15, .color = TERN_RGB(0xff8f8f));
        tern_ui_label(ui, "The library cannot be listed: {cause}", ("cause", .text = library->error));
    }
    const Shelf shelf = begin_shelf(launcher, false);
    for (size_t i = 0; i < library->games.count; i++) {
        const Imported *game = &library->games.items[i];
        const bool lone = game->levels == 1;
        if (!show_card(launcher, &shelf,
                       (Card){tern_hud_format(launcher->hud, "tomb/%s", game->name), game->title,
                              launcher_contents(launcher, game), lone ? TOMB_KEYS : "Shows its levels.",
                              picture_of(launcher, game, 1)})) {
            continue;
        }
        if (lone) {
            session_play_imported(launcher, game, 1);
        } else {
            levels_open(launcher, game);
        }
    }
    if (show_card(launcher, &shelf,
                  (Card){"import", tern_tr(launcher->words, "Import…"),
                         tern_tr(launcher->words, "Your copy of Tomb Raider 1, a custom level or a texture pack"), NULL,
                         art_import(launcher->world)})) {
        chooser_open(launcher);
    }
    tern_ui_end(ui);
}

static bool bar_button(Launcher *launcher, const char *text, bool focus)
{
    tern_ui_next(launcher->ui, .text_size = 17, .focus = focus);
    return tern_ui_button(launcher->ui, text);
}

// The buttons follow in the same row, or in one of their own where that is too narrow. End it with tern_ui_end.
static void begin_bar(Launcher *launcher, const char *title)
{
    TernUi *ui = launcher->ui;
    const float width = page_width(launcher);
    const bool narrow = width < 720;
    tern_ui_row(ui);
    tern_ui_next(ui, .width = 44, .height = 44);
    tern_ui_image(ui, art_emblem(launcher->world));
    tern_ui_next(ui, .text_size = 30, .grow = true, .verbatim = true);
    tern_ui_heading(ui, launcher_shorten(launcher, title, 30, true, width - (narrow ? 100 : 480)));
    if (narrow) {
        tern_ui_end(ui);
        tern_ui_row(ui);
    }
}

static void show_footer(Launcher *launcher)
{
    TernUi *ui = launcher->ui;
    const char *hint =
        launcher->hint ? launcher->hint : "Drop a game, a level or a texture pack on this window to import it.";
    tern_ui_row(ui);
    tern_ui_next(ui, .text_size = 14, .color = ui->theme.quiet_text, .grow = true, .verbatim = true);
    tern_ui_label(ui,
                  launcher_shorten(launcher, tern_tr(launcher->words, hint), 14, false, page_width(launcher) - 100));
    tern_ui_next(ui, .text_size = 14, .color = ui->theme.quiet_text);
    tern_ui_printf(ui, "%s", TERN_VERSION);
    tern_ui_end(ui);
}

static void show_everything(Launcher *launcher)
{
    TernUi *ui = launcher->ui;
    begin_bar(launcher, LAUNCHER_TITLE);
    if (bar_button(launcher, "Import…", false)) {
        chooser_open(launcher);
    }
    if (bar_button(launcher, "Texture pack", false)) {
        packs_open(launcher);
    }
    if (bar_button(launcher, "Settings", false)) {
        tern_ui_open_settings(ui, TERN_PAGE_GRAPHICS);
    }
    if (bar_button(launcher, "Quit", false)) {
        tern_quit(launcher->world, 0);
    }
    tern_ui_end(ui);
    tern_ui_scroll(ui, "cards", launcher->hud->size.y);
    show_offers(launcher, "Games", launcher_games);
    show_offers(launcher, "Demos", launcher_demos);
    show_library(launcher);
    tern_ui_end(ui);
    launcher->asks_to_quit |= tern_ui_back(ui);
}

static void show_levels(Launcher *launcher, const Imported *game)
{
    TernUi *ui = launcher->ui;
    const Levels *levels = &launcher->levels;
    begin_bar(launcher, game->title);
    if (bar_button(launcher, "Play from the title", true)) {
        session_play_imported(launcher, game, 0);
    }
    const bool leaves = bar_button(launcher, "Back", false) || tern_ui_back(ui);
    tern_ui_end(ui);
    tern_ui_scroll(ui, "levels", launcher->hud->size.y);
    show_section(launcher, levels->lister.id ? "Reading…" : "Levels", launcher_contents(launcher, game));
    const Shelf shelf = begin_shelf(launcher, false);
    for (int number = 1; (size_t)number <= levels->titles.count; number++) {
        if (show_card(launcher, &shelf,
                      (Card){tern_hud_format(launcher->hud, "level/%s/%d", game->name, number),
                             levels->titles.items[number - 1],
                             launcher_fill(launcher, "Level {n}", ("n", .number = number)), TOMB_KEYS,
                             picture_of(launcher, game, number)})) {
            session_play_imported(launcher, game, number);
        }
    }
    tern_ui_end(ui);
    tern_ui_end(ui);
    if (leaves) {
        launcher_focus(launcher, tern_hud_format(launcher->hud, "tomb/%s", game->name));
        levels_close(&launcher->levels);
    }
}

void pages_show(Launcher *launcher)
{
    TernUi *ui = launcher->ui;
    const Imported *opened = library_find(&launcher->library.games, launcher->levels.game);
    launcher->hint = NULL;
    tern_ui_next(ui, .id = opened ? 2 : 1);
    tern_ui_panel(ui, .place = TERN_PLACE_TOP, .width = page_width(launcher), .bare = true);
    if (opened) {
        show_levels(launcher, opened);
    } else {
        show_everything(launcher);
    }
    if (launcher->hud->size.y >= 500) {
        show_footer(launcher);
    }
    tern_ui_end(ui);
    if (launcher->asks_to_quit) {
        static const char *const answers[] = {"Quit", "Cancel"};
        const int answer = tern_ui_message(ui, LAUNCHER_TITLE, "Close the launcher?", answers, TERN_COUNT(answers));
        launcher->asks_to_quit = answer < 0;
        if (answer == 0) {
            tern_quit(launcher->world, 0);
        }
    }
}
