// What each thing of the rings shows once it has come forward.
#include "../effects/effects.h"
#include "../packs/packs.h"
#include "../race/race.h"
#include "../view/stage.h"
#include "models.h"
#include "screens.h"

#define NEEDLE_KICK 1.2f // Radians that it is off as the lid opens.

enum {
    MOST_PACKS = 64
};

static float heading_of(const TernWorld *world)
{
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    return tomb ? (float)tomb_wrap(tomb->lara->rotation.y).value * (TERN_TAU / 65536) : 0;
}

// The engine's page for a thing, or TOMB_NONE.
static int settings_of(int32_t type)
{
    return type == TOMB_MODEL_SOUND      ? TERN_PAGE_SOUND
           : type == TOMB_MODEL_CONTROLS ? TERN_PAGE_CONTROLS
           : type == TOMB_MODEL_LANGUAGE ? TERN_PAGE_LANGUAGE
                                         : TOMB_NONE;
}

void tomb_prepare_page(TernWorld *world, TombMenuState *menu)
{
    const int32_t type = tomb_rings_front(&menu->rings)->type;
    if (type == TOMB_MODEL_PASSPORT) {
        tomb_open_passport(world, menu);
    } else if (type == TOMB_MODEL_COMPASS) {
        menu->needle = (TombNeedle){.angle = heading_of(world) + NEEDLE_KICK};
    }
}

void tomb_open_page(TernWorld *world, const TombMenuState *menu)
{
    const int page = settings_of(tomb_rings_front(&menu->rings)->type);
    if (page != TOMB_NONE) {
        tern_ui_open_settings(tern_edit_resource(world, TernUi), (TernSettingsPage)page);
    }
}

void tomb_end_page(TernWorld *world, TombMenuState *menu)
{
    TernUi *ui = tern_edit_resource(world, TernUi);
    tern_ui_separator(ui);
    if (tern_ui_button(ui, "Back") || tern_ui_back(ui)) {
        tomb_rings_command(&menu->rings, TOMB_RING_BACK);
    }
    tern_ui_end(ui);
}

static void compass_page(TernWorld *world, TernUi *ui, TombMenuState *menu)
{
    static const char *const points[] = {TOMB_WORDS("Facing north"), TOMB_WORDS("Facing north-east"),
                                         TOMB_WORDS("Facing east"),  TOMB_WORDS("Facing south-east"),
                                         TOMB_WORDS("Facing south"), TOMB_WORDS("Facing south-west"),
                                         TOMB_WORDS("Facing west"),  TOMB_WORDS("Facing north-west")};
    const TombFlow *flow = tern_resource(world, TombFlow);
    const float heading = heading_of(world);
    tomb_needle_swing(&menu->needle, heading, tern_resource(world, TernFrame)->dt);
    tomb_begin_page(world, flow->title);
    tern_ui_next(ui, .align = TERN_ALIGN_CENTER, .color = ui->theme.accent);
    tern_ui_label(ui, points[tern_wrap_int((int32_t)tern_round(heading * 8 / TERN_TAU), 0, 8)]);
    tern_ui_separator(ui);
    tomb_list_tally(world, &flow->tally);
}

static void choose_pack(TernWorld *world, TernUi *ui)
{
    const char *titles[1 + MOST_PACKS] = {TOMB_WORDS("The level's own")};
    size_t count = 1;
    for (; count <= MOST_PACKS && tomb_pack_title(world, count - 1); count++) {
        titles[count] = tomb_pack_title(world, count - 1);
    }
    int index = tomb_pack_chosen(world) + 1;
    tern_ui_next(ui, .disabled = count == 1);
    if (tern_ui_choice(ui, "Textures", &index, titles, count)) {
        tomb_pack_choose(world, index - 1);
    }
    const TombTextures *textures = &tern_resource(world, TombStage)->set->textures;
    tern_ui_next(ui, .color = ui->theme.quiet_text, .text_size = 15, .align = TERN_ALIGN_END);
    if (index > 0 && textures->pack == index) {
        tern_ui_label(ui, "{n} of {total} textures matched", ("n", .number = textures->replaced),
                      ("total", .number = textures->count));
    } else {
        tern_ui_label(ui, count == 1 ? "No texture pack is installed" : "");
    }
}

static void looks_page(TernWorld *world, TernUi *ui)
{
    static const char *const looks[] = {TOMB_WORDS("Modern"), TOMB_WORDS("Original")};
    TombStyle *style = tern_edit_resource(world, TombStyle);
    int look = style->original;
    tomb_begin_page(world, TOMB_WORDS("Looks"));
    bool changed = tern_ui_choice(ui, "Style", &look, looks, TERN_COUNT(looks));
    style->original = look == 1;
    changed |= tern_ui_checkbox(ui, "Outlines", &style->outlines);
    changed |= tern_ui_checkbox(ui, "Predict motion, for less lag", &style->predict);
    changed |= tern_ui_checkbox(ui, "Comic bubbles", &style->comic_bubbles);
    if (changed) {
        tomb_look_save(world);
    }
    choose_pack(world, ui);
    tern_ui_separator(ui);
    if (tern_ui_button(ui, "Window and graphics")) {
        tern_ui_open_settings(ui, TERN_PAGE_GRAPHICS);
    }
    if (tern_ui_button(ui, "Accessibility")) {
        tern_ui_open_settings(ui, TERN_PAGE_ACCESSIBILITY);
    }
}

void tomb_show_page(TernWorld *world, TombMenuState *menu)
{
    TernUi *ui = tern_edit_resource(world, TernUi);
    const int32_t type = tomb_rings_front(&menu->rings)->type;
    if (type == TOMB_MODEL_PASSPORT) {
        tomb_show_passport(world, menu);
        return;
    }
    if (settings_of(type) != TOMB_NONE) {
        if (!tern_ui_settings_are_open(ui)) {
            tomb_rings_command(&menu->rings, TOMB_RING_BACK);
        }
        return;
    }
    if (type == TOMB_MODEL_COMPASS) {
        compass_page(world, ui, menu);
    } else if (type == TOMB_MODEL_LOOKS) {
        looks_page(world, ui);
    } else {
        tomb_begin_page(world, TOMB_WORDS("Ghosts"));
        tomb_race_page(world, ui);
    }
    tomb_end_page(world, menu);
}
