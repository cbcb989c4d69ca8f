// Running edits, and taking them back. Each command gives the one that undoes it, so redo is the undoing of an undo.
#include "desk.h"

#include "outline.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <tern/net/feature.h>
#include <tern/physics/world.h>
#include <tern/save/prefab.h>
#include <tern/save/replay.h>

static void free_deed(Deed *deed)
{
    for (size_t i = 0; i < deed->commands.count; i++) {
        tern_free(deed->commands.items[i]);
    }
    tern_array_free(&deed->commands);
}

static void clear(Deeds *deeds)
{
    while (deeds->count) {
        free_deed(&tern_array_pop(deeds));
    }
}

void tern_desk_init(Desk *desk, TernApp *app)
{
    *desk =
        (Desk){.app = app, .world = tern_app_world(app), .restores = tern_world_stats(tern_app_world(app)).restores};
}

void tern_desk_free(Desk *desk)
{
    clear(&desk->undo);
    clear(&desk->redo);
    tern_array_free(&desk->undo);
    tern_array_free(&desk->redo);
}

void tern_desk_follow(Desk *desk)
{
    // After a restore, a handle in the history may be issued to another entity.
    const uint64_t restores = tern_world_stats(desk->world).restores;
    if (desk->restores != restores) {
        desk->restores = restores;
        desk->joining = false;
        desk->version++;
        clear(&desk->undo);
        clear(&desk->redo);
    }
}

bool tern_desk_say(Desk *desk, bool fine, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(desk->note, sizeof desk->note, format, arguments);
    va_end(arguments);
    desk->refused = !fine;
    return fine;
}

bool tern_desk_online(const Desk *desk)
{
    const TernNet *net = tern_resource(desk->world, TernNet);
    return net && tern_session_status(net->session).state != TERN_SESSION_OFFLINE;
}

const char *tern_desk_refusal(const Desk *desk)
{
    const TernReplay *replay = tern_resource(desk->world, TernReplay);
    if (replay && replay->state == TERN_REPLAY_PLAYING) {
        return "a replay is playing, and would no longer match its recording";
    }
    return tern_desk_online(desk) ? "the game is online, and the other players would not get the change" : NULL;
}

static bool may_edit(Desk *desk)
{
    tern_desk_follow(desk);
    const char *refusal = tern_desk_refusal(desk);
    return !refusal || tern_desk_say(desk, false, "Cannot edit: %s", refusal);
}

void tern_desk_begin(Desk *desk)
{
    desk->gestures++;
}

void tern_desk_end(Desk *desk)
{
    desk->gestures--;
    desk->joining &= desk->gestures > 0;
}

static bool run(Desk *desk, const char *command, EditOutcome *outcome)
{
    desk->version++;
    return tern_edit_run(desk->app, command, outcome);
}

static void describe(const Desk *desk, const Edit *edit, char *label)
{
    static const char *const words[EDIT_VERBS] = {"Edit",   "Remove", "Enable",    "Disable",
                                                  "Attach", "Create", "Duplicate", "Delete"};
    char name[LABEL_SIZE];
    const char *subject = edit->type ? edit->type->name : "entity";
    if (edit->prefab) {
        subject = edit->prefab;
    } else if (!edit->type && !is_none(edit->entity)) {
        subject = tern_entity_label(desk->world, edit->entity, name);
    }
    const bool adds =
        edit->verb == EDIT_SET && !is_none(edit->entity) && !tern_entity_has(desk->world, edit->entity, edit->type);
    snprintf(label, LABEL_SIZE, "%s %.80s", adds ? "Add" : words[edit->verb], subject);
}

TernDVec3 tern_desk_origin(const Desk *desk)
{
    const TernOrigin *origin = tern_resource(desk->world, TernOrigin);
    return origin ? origin->position : tern_dvec3(0, 0, 0);
}

// Whether undoing or redoing it would put a position back.
static bool moves(const Desk *desk, const Edit *edit)
{
    if (edit->verb != EDIT_SET && edit->verb != EDIT_REMOVE) {
        return edit->verb != EDIT_ENABLE && edit->verb != EDIT_DISABLE;
    }
    if (edit->type != TERN_TYPE(TernTransform)) {
        return false;
    }
    const TernTransform *own = tern_get(desk->world, edit->entity, TernTransform), *wanted = edit->value;
    return !own || !wanted || tern_vec3_distance(own->position, wanted->position) != 0;
}

bool tern_desk_do(Desk *desk, const Edit *edit)
{
    if (!may_edit(desk)) {
        return false;
    }
    Deed deed = {0};
    describe(desk, edit, deed.label);
    if (edit->verb == EDIT_REMOVE && !tern_entity_is_simulated(edit->entity) && edit->type != TERN_TYPE(TernName)) {
        return tern_desk_say(desk, false, "%s: the game's frames made this entity and count on it; disable it instead",
                             deed.label);
    }
    const bool moving = moves(desk, edit);
    char *command = tern_edit_encode(desk->world, edit);
    EditOutcome outcome = {0};
    const bool fine = run(desk, command, &outcome);
    tern_free(command);
    if (!fine) {
        return tern_desk_say(desk, false, "%s: %s", deed.label, tern_error());
    }
    clear(&desk->redo);
    if (!desk->joining || !desk->undo.count) {
        if (desk->undo.count == MAX_HISTORY) {
            free_deed(desk->undo.items);
            memmove(desk->undo.items, desk->undo.items + 1, --desk->undo.count * sizeof(Deed));
        }
        tern_array_push(&desk->undo, deed);
    }
    Deed *latest = &desk->undo.items[desk->undo.count - 1];
    tern_array_push(&latest->commands, outcome.undo);
    if (moving && !latest->moves) {
        latest->moves = true;
        latest->origin = tern_desk_origin(desk);
    }
    desk->joining = desk->gestures > 0;
    if (edit->verb == EDIT_CREATE || edit->verb == EDIT_DUPLICATE) {
        desk->selected = outcome.entity;
    }
    return tern_desk_say(desk, true, "%s", latest->label);
}

// A root that got an old position back goes where that place now is, if the game has shifted its origin since.
static void make_up_for_shift(Desk *desk, TernEntity entity, TernDVec3 then, Deed *back)
{
    const TernVec3 shift = tern_vec3_from_dvec3(tern_dvec3_sub(back->origin, then));
    const TernTransform *own = tern_get(desk->world, entity, TernTransform);
    if (!own || !is_none(tern_parent(desk->world, entity)) || tern_vec3_length(shift) == 0) {
        return;
    }
    TernTransform transform = *own;
    transform.position = tern_vec3_sub(own->position, shift);
    char *command = tern_edit_encode(
        desk->world,
        &(Edit){.verb = EDIT_SET, .entity = entity, .type = TERN_TYPE(TernTransform), .value = &transform});
    EditOutcome outcome = {0};
    if (run(desk, command, &outcome)) {
        tern_array_push(&back->commands, outcome.undo);
    }
    tern_free(command);
}

// A deed that the game has made impossible is dropped, so that it does not block those before it.
static bool reverse(Desk *desk, Deeds *from, Deeds *to, const char *word)
{
    if (!may_edit(desk)) {
        return false;
    }
    if (!from->count) {
        return tern_desk_say(desk, false, "%s: there is nothing left", word);
    }
    Deed deed = tern_array_pop(from), back = {.moves = deed.moves, .origin = tern_desk_origin(desk)};
    memcpy(back.label, deed.label, sizeof back.label);
    bool fine = true;
    EditOutcome outcome = {0};
    for (size_t i = deed.commands.count; fine && i-- > 0;) {
        outcome = (EditOutcome){0};
        fine = run(desk, deed.commands.items[i], &outcome);
        if (fine) {
            tern_array_push(&back.commands, outcome.undo);
            desk->selected = tern_alive(desk->world, outcome.entity) ? outcome.entity : desk->selected;
        }
    }
    if (fine && deed.moves) {
        make_up_for_shift(desk, outcome.entity, deed.origin, &back);
    }
    if (back.commands.count) {
        tern_array_push(to, back);
    }
    free_deed(&deed);
    desk->joining = false;
    return tern_desk_say(desk, fine, "%s %s%s%s", word, back.label, fine ? "" : ": ", fine ? "" : tern_error());
}

bool tern_desk_undo(Desk *desk)
{
    return reverse(desk, &desk->undo, &desk->redo, "Undo");
}

bool tern_desk_redo(Desk *desk)
{
    return reverse(desk, &desk->redo, &desk->undo, "Redo");
}
