// What both a button and a key can do.
#include "panels.h"

#include <stdio.h>
#include <tern/io/files.h>

static const struct {
    int key;
    bool control;
    const char *tip;
} commands[COMMAND_COUNT] = {
    [COMMAND_MOVE] = {TERN_KEY_W, false, "Move (W). Control snaps to 0.25 m"},
    [COMMAND_TURN] = {TERN_KEY_E, false, "Turn (E). Control snaps to 15°"},
    [COMMAND_SCALE] = {TERN_KEY_R, false, "Scale (R). Control snaps to tenths"},
    [COMMAND_SPACE] = {TERN_KEY_X, false, "Move and turn along the world's axes or the entity's own (X)"},
    [COMMAND_UNDO] = {TERN_KEY_Z, true, "Undo (Control+Z)"},
    [COMMAND_REDO] = {TERN_KEY_Y, true, "Redo (Control+Y, Control+Shift+Z)"},
    [COMMAND_DUPLICATE] = {TERN_KEY_D, true, "Duplicate the selection and all below it (Control+D)"},
    [COMMAND_DELETE] = {TERN_KEY_DELETE, false, "Delete the selection and all below it (Delete)"},
    [COMMAND_SAVE] = {TERN_KEY_S, true, "Save the simulation's entities as a scene (Control+S)"},
    [COMMAND_FOCUS] = {TERN_KEY_F, false, "Go to the selection (F)"},
    [COMMAND_CAMERA] = {TERN_KEY_C, false, "The free camera or the game's own (C)"},
    [COMMAND_PLAY] = {TERN_KEY_G, false,
                      "Give the game the keys and the mouse, with the panels open (G). F12 takes them back"},
    [COMMAND_SCHEDULE] = {TERN_KEY_P, false, "The schedule, with the time of each system and thread (P)"},
    [COMMAND_SEARCH] = {TERN_KEY_F, true, "Search the entities (Control+F)"},
    [COMMAND_BACK] = {TERN_KEY_COMMA, false, "A step back (,)"},
    [COMMAND_PAUSE] = {TERN_KEY_SPACE, false, "Pause or go on (Space)"},
    [COMMAND_STEP] = {TERN_KEY_PERIOD, false, "A step forward (.)"},
};

TernEntity tern_inspector_selected(const Inspector *inspector)
{
    return tern_alive(inspector->desk.world, inspector->desk.selected) ? inspector->desk.selected : (TernEntity){0, 0};
}

void tern_inspector_select(Inspector *inspector, TernEntity entity)
{
    inspector->desk.selected = entity;
    inspector->details.resource = NULL;
}

void tern_inspector_offer_path(Inspector *inspector, const char *stem)
{
    char path[64];
    snprintf(path, sizeof path, "%s.yaml", stem);
    for (int number = 2; tern_files_find(NULL, path, NULL); number++) {
        snprintf(path, sizeof path, "%s-%d.yaml", stem, number);
    }
    tern_popup_offer(&inspector->kit, path, "a new file", 0);
}

static void ask_where_to_save(Inspector *inspector)
{
    tern_popup_open(&inspector->kit, SAVE_SCENE, inspector->save_button, "save here");
    if (inspector->scene_path[0]) {
        tern_popup_offer(&inspector->kit, inspector->scene_path, "replace", 0);
    }
    tern_inspector_offer_path(inspector, "scene");
}

static void act_on_selection(Inspector *inspector, Command command)
{
    const TernEntity selected = tern_inspector_selected(inspector);
    if (is_none(selected)) {
        tern_desk_say(&inspector->desk, false, "Select an entity first");
    } else if (command == COMMAND_FOCUS) {
        tern_flier_focus(inspector);
    } else {
        tern_desk_do(&inspector->desk,
                     &(Edit){.verb = command == COMMAND_DELETE ? EDIT_DELETE : EDIT_DUPLICATE, .entity = selected});
    }
}

static void run(Inspector *inspector, Command command)
{
    Desk *desk = &inspector->desk;
    const uint64_t now = tern_resource(desk->world, TernTime)->tick;
    switch (command) {
    case COMMAND_MOVE:
    case COMMAND_TURN:
    case COMMAND_SCALE:
        inspector->gizmo.tool = (Tool)command;
        break;
    case COMMAND_SPACE:
        inspector->gizmo.local = !inspector->gizmo.local;
        break;
    case COMMAND_UNDO:
    case COMMAND_REDO:
        (command == COMMAND_UNDO ? tern_desk_undo : tern_desk_redo)(desk);
        break;
    case COMMAND_SAVE:
        ask_where_to_save(inspector);
        break;
    case COMMAND_CAMERA:
        tern_flier_switch(inspector, !inspector->camera.on);
        break;
    case COMMAND_PLAY:
        inspector->playing = !inspector->playing;
        break;
    case COMMAND_SCHEDULE:
        inspector->shows_schedule = !inspector->shows_schedule;
        break;
    case COMMAND_SEARCH:
        inspector->browser.tab = TAB_ENTITIES;
        inspector->kit.line.wanted = SEARCH_ENTITIES;
        break;
    case COMMAND_PAUSE:
        tern_timeline_pause(desk, !tern_resource(desk->world, TernFrame)->paused);
        break;
    case COMMAND_BACK:
    case COMMAND_STEP:
        tern_timeline_seek(&inspector->timeline, desk, command == COMMAND_STEP ? now + 1 : now - (now > 0));
        break;
    default:
        act_on_selection(inspector, command);
    }
}

void tern_inspector_keys(Inspector *inspector)
{
    Kit *kit = &inspector->kit;
    const Choice *path = tern_popup_answer(kit, SAVE_SCENE);
    if (path && tern_desk_save(&inspector->desk, (TernEntity){0, 0}, path->label)) {
        snprintf(inspector->scene_path, sizeof inspector->scene_path, "%s", path->label);
    }
    if (!kit->pressed || kit->blocked || kit->active || inspector->camera.button) {
        return;
    }
    if (kit->pressed == TERN_KEY_ESCAPE && inspector->shelf.held.label) {
        inspector->shelf.held.label = NULL;
    } else if (kit->pressed == TERN_KEY_ESCAPE) {
        tern_inspector_select(inspector, (TernEntity){0, 0});
    }
    const int key = holds_control(kit) ? tern_kit_letter(kit, kit->pressed) : kit->pressed;
    for (Command command = 0; command < COMMAND_COUNT; command++) {
        if (commands[command].key == key && commands[command].control == holds_control(kit)) {
            run(inspector, command == COMMAND_UNDO && holds_shift(kit) ? COMMAND_REDO : command);
        }
    }
}

void tern_inspector_button(Inspector *inspector, TernRect rect, Command command, const char *label, unsigned flags)
{
    tern_kit_tip(&inspector->kit, rect, commands[command].tip);
    if (tern_kit_button(&inspector->kit, rect, label, flags)) {
        run(inspector, command);
    }
}
