// The passport: loading, saving, beginning and leaving.
#include "screens.h"

#include <tern/save/game.h>

#define LEAF_SECONDS 0.25f

enum {
    MOST_LEVELS = 256 // That a new game may begin at.
};

static bool has_saves(const TombPassport *passport)
{
    bool any = false;
    for (int i = 0; i < TOMB_SLOTS; i++) {
        any |= passport->slots[i].exists;
    }
    return any;
}

void tomb_open_passport(TernWorld *world, TombMenuState *menu)
{
    TombPassport *passport = &menu->passport;
    *passport = (TombPassport){0};
    tomb_read_slots(world, passport);
    const bool playing = menu->occasion == TOMB_PAUSE || menu->occasion == TOMB_BREATHER;
    passport->page = playing || !has_saves(passport) ? TOMB_PAGE_PLAY : TOMB_PAGE_LOAD;
    passport->leaf = (float)passport->page;
}

static void act(TernWorld *world, TombMenuState *menu, TombQuestion what)
{
    if (what == TOMB_QUESTION_OVERWRITE) {
        tern_save_slot(world, tomb_slot_name(world, menu->passport.slot).text);
    } else if (what == TOMB_QUESTION_QUIT) {
        tern_quit(world, 0);
    } else if (what != TOMB_QUESTION_FAILED) {
        tomb_ask_flow(world, menu, what == TOMB_QUESTION_RESTART ? TOMB_ASK_RESTART : TOMB_ASK_TITLE, 0);
    }
}

// It asks first only where something would be lost.
static void offer(TernWorld *world, TombMenuState *menu, const char *text, TombQuestion what)
{
    if (!tern_ui_button(tern_edit_resource(world, TernUi), text)) {
        return;
    }
    if (menu->occasion == TOMB_PAUSE || menu->occasion == TOMB_BREATHER) {
        menu->passport.question = what;
    } else {
        act(world, menu, what);
    }
}

static void load_page(TernWorld *world, TombPassport *passport)
{
    const int slot = tomb_list_slots(world, passport, false);
    if (slot != TOMB_NONE) {
        tern_load_slot(world, tomb_slot_name(world, slot).text);
    }
}

static void save_page(TernWorld *world, TombMenuState *menu)
{
    const int slot = tomb_list_slots(world, &menu->passport, true);
    if (slot == TOMB_NONE) {
        return;
    }
    menu->passport.slot = slot;
    // Another run of the game may have written it since the list was read.
    if (tern_slot_exists(world, tomb_slot_name(world, slot).text)) {
        menu->passport.question = TOMB_QUESTION_OVERWRITE;
    } else {
        act(world, menu, TOMB_QUESTION_OVERWRITE);
    }
}

static void add_caption(TernUi *ui, const char *text)
{
    tern_ui_space(ui);
    tern_ui_next(ui, .align = TERN_ALIGN_CENTER, .color = ui->theme.accent, .text_size = 17);
    tern_ui_label(ui, text);
}

static void new_game_page(TernWorld *world, TernUi *ui, TombMenuState *menu)
{
    tern_ui_next(ui, .focus = true, .text_size = 26);
    if (tern_ui_button(ui, "Begin")) {
        tomb_ask_flow(world, menu, TOMB_ASK_NEW_GAME, 0);
    }
    if (!tomb_flow_level(world, 2)) {
        return;
    }
    add_caption(ui, TOMB_WORDS("Or go straight to a level"));
    for (int32_t number = 1; number <= MOST_LEVELS && tomb_flow_level(world, number); number++) {
        const TombStep *step = tomb_flow_level(world, number);
        tern_ui_next(ui, .text_size = 18);
        if (tern_ui_button(ui, step->title[0] ? step->title : step->level)) {
            tomb_ask_flow(world, menu, TOMB_ASK_NEW_GAME, number);
        }
    }
}

static void add_progress(TernWorld *world, TernUi *ui)
{
    add_caption(ui, tern_resource(world, TombFlow)->title);
    tomb_list_tally(world, &tern_resource(world, TombFlow)->tally);
}

static void leave_page(TernWorld *world, TernUi *ui, TombMenuState *menu)
{
    tern_ui_next(ui, .focus = true);
    if (menu->occasion == TOMB_PAUSE) {
        offer(world, menu, TOMB_WORDS("Restart the level"), TOMB_QUESTION_RESTART);
    }
    if (menu->occasion != TOMB_TITLE_SCREEN && !tern_resource(world, TombGame)->lone) {
        offer(world, menu, TOMB_WORDS("Back to the title"), TOMB_QUESTION_TITLE);
    }
    offer(world, menu, TOMB_WORDS("Quit the game"), TOMB_QUESTION_QUIT);
    if (menu->occasion != TOMB_TITLE_SCREEN) {
        add_progress(world, ui);
    }
}

static int ask(TernWorld *world, TernUi *ui, const TombPassport *passport)
{
    // Going back gives the last, so that is the harmless one.
    static const char *const overwrite[] = {TOMB_WORDS("Overwrite"), TOMB_WORDS("Cancel")};
    static const char *const leave[] = {TOMB_WORDS("Yes"), TOMB_WORDS("Cancel")}, *const agree[] = {TOMB_WORDS("OK")};
    static const char *const titles[] = {[TOMB_QUESTION_RESTART] = TOMB_WORDS("Restart the level?"),
                                         [TOMB_QUESTION_TITLE] = TOMB_WORDS("Go back to the title?"),
                                         [TOMB_QUESTION_QUIT] = TOMB_WORDS("Quit the game?")};
    const TernSlotStatus *status = tern_resource(world, TernSlotStatus);
    if (passport->question == TOMB_QUESTION_FAILED) {
        const TombLine text = tomb_say(world, "{reason}\n\nNothing has changed.", ("reason", .text = status->error));
        return tern_ui_message(
            ui, status->load ? TOMB_WORDS("The game cannot be loaded") : TOMB_WORDS("The game cannot be saved"),
            text.text, agree, 1);
    }
    if (passport->question == TOMB_QUESTION_OVERWRITE) {
        const TombLine text = tomb_say(world, "The game in slot {n} will be lost.", ("n", .number = passport->slot));
        return tern_ui_message(ui, TOMB_WORDS("Overwrite this save?"), text.text, overwrite, 2);
    }
    return tern_ui_message(ui, titles[passport->question], TOMB_WORDS("What you have not saved will be lost."), leave,
                           2);
}

void tomb_show_passport(TernWorld *world, TombMenuState *menu)
{
    static const char *const middles[] = {[TOMB_PAUSE] = TOMB_WORDS("Save"),
                                          [TOMB_TITLE_SCREEN] = TOMB_WORDS("New game"),
                                          [TOMB_DEATH] = TOMB_WORDS("Try again"),
                                          [TOMB_BREATHER] = TOMB_WORDS("Save")};
    const char *const tabs[TOMB_PASSPORT_PAGES] = {TOMB_WORDS("Load"), middles[menu->occasion], TOMB_WORDS("Leave")};
    TernUi *ui = tern_edit_resource(world, TernUi);
    TombPassport *passport = &menu->passport;
    const bool asking = passport->question != TOMB_NO_QUESTION;
    tomb_begin_page(world, menu->occasion == TOMB_DEATH ? TOMB_WORDS("The end of the road") : TOMB_WORDS("Passport"));
    bool turned = tern_ui_tabs(ui, &passport->page, tabs, TERN_COUNT(tabs));
    turned |= tern_ui_focused(ui);
    // As high as the longest page, so that the tabs stay where they are.
    tern_ui_scroll(ui, "pages", 20.5f * ui->theme.text_size);
    if (passport->page == TOMB_PAGE_LOAD) {
        load_page(world, passport);
    } else if (passport->page == TOMB_PAGE_LEAVE) {
        leave_page(world, ui, menu);
    } else if (menu->occasion == TOMB_TITLE_SCREEN) {
        new_game_page(world, ui, menu);
    } else if (menu->occasion == TOMB_DEATH) {
        tern_ui_next(ui, .focus = true);
        offer(world, menu, TOMB_WORDS("Restart the level"), TOMB_QUESTION_RESTART);
        add_progress(world, ui);
    } else {
        save_page(world, menu);
    }
    tern_ui_end(ui);
    if (menu->occasion != TOMB_DEATH) {
        tomb_end_page(world, menu);
    } else {
        tern_ui_end(ui);
    }
    if (!asking && !turned) {
        const int page = passport->page + tomb_sideways(tern_resource(world, TernControls));
        passport->page = TERN_MIN(TERN_MAX(page, 0), TOMB_PASSPORT_PAGES - 1);
    }
    passport->leaf =
        tern_move_toward(passport->leaf, (float)passport->page, tern_resource(world, TernFrame)->dt / LEAF_SECONDS);
    const TombQuestion question = passport->question;
    const int answer = question ? ask(world, ui, passport) : -1;
    passport->question = answer < 0 ? question : TOMB_NO_QUESTION;
    if (answer == 0) {
        act(world, menu, question);
    }
}
