// The feature "controls": each frame's events go in, and each tick's changes of actions come out.
#include "app/hooks.h"
#include "input/table.h"

#include <string.h>

static void destroy_table(void *value)
{
    Table *table = *(Table **)value;
    tern_name_map_free(&table->names);
    tern_array_free(&table->defaults);
    tern_array_free(&table->changes);
    tern_array_free(&table->in_force);
    tern_array_free(&table->wires);
    tern_array_free(&table->busy);
    tern_array_free(&table->action_names);
    tern_array_free(&table->sets_off);
    tern_array_free(&table->actions);
    tern_map_free(&table->action_by_key);
    tern_array_free(&table->contexts);
    tern_array_free(&table->scripted);
    tern_free(table->path);
    tern_free(table);
}

TERN_RESOURCE(TernBindingTableOwner, presentation, destroy(destroy_table), opaque(Table *, table));

TernControls *tern_controls(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    TernControls *controls = tern_edit_resource(world, TernControls);
    TERN_ASSERT(controls || tern_resource(world, TernOptions)->simulation_only,
                "add tern_input_feature() and tern_controls_feature() before using the controls");
    return controls;
}

TernAction tern_frame_action(const TernControls *controls, uint32_t player, const char *action)
{
    const Action *found = controls ? tern_table_find_action(controls->table, tern_hash_text(action), player) : NULL;
    return found ? found->frame.state : (TernAction){0};
}

static void follow_script(Table *table)
{
    for (size_t i = 0; i < table->scripted.count; i++) {
        const TernActionChange change = table->scripted.items[i];
        Action *action = tern_table_action(table, change.action, change.player);
        action->scripted = change.fleeting ? action->scripted : change.value;
        tern_slot_apply(&action->frame, change.value + (change.fleeting ? 0 : action->held), change.fleeting);
    }
    table->scripted.count = 0;
}

TERN_SYSTEM(update_controls, write_res(TernControls, controls), res(TernFrame, frame),
            receive(TernControlEvent, events, count))
{
    Table *table = controls->table;
    memset(controls->pressed, 0, sizeof controls->pressed);
    memset(controls->released, 0, sizeof controls->released);
    for (int control = TERN_MOUSE_MOTION_X; is_fleeting(control); control++) {
        controls->value[control] = 0;
    }
    for (size_t i = 0; i < table->actions.count; i++) {
        tern_slot_settle(&table->actions.items[i].frame);
    }
    table->paused = frame->paused;
    if (table->stale || table->typing != controls->text_entry) {
        table->typing = controls->text_entry;
        tern_table_resolve(controls);
    }
    follow_script(table);
    for (size_t i = 0; i < count; i++) {
        tern_devices_take(controls, events[i]);
    }
}

static void post(TernApp *app, Action *action, float value, bool fleeting)
{
    tern_post(app, (TernActionChange, .action = action->frame.action, .player = action->frame.player, .value = value,
                    .fleeting = fleeting));
    action->sent = fleeting ? action->sent : value;
}

// However many frames and events there were, a tick needs at most four changes of an action.
static void post_changes(TernApp *app, Action *action)
{
    const float held = action->frame_only ? 0 : action->held;
    if (action->flips >= 2 && !action->frame_only) {
        const bool was_down = action->sent != 0;
        post(app, action, was_down ? 0 : action->peak, false);
        post(app, action, was_down ? action->peak : 0, false);
    }
    if (held != action->sent || action->doubted) {
        post(app, action, held, false);
    }
    if (action->fleeting != 0 && !action->frame_only) {
        post(app, action, action->fleeting, true);
    }
    action->doubted = false;
    action->flips = 0;
    action->fleeting = 0;
}

// It only ever repeats a value, so records that are delayed, or sent as another player's, stay right.
static void doubt_what_was_sent(Table *table, const TernInput *input)
{
    for (size_t i = 0; i < table->actions.count; i++) {
        table->actions.items[i].doubted = table->actions.items[i].sent != 0;
    }
    for (size_t i = 0; input && i < TERN_MIN(input->count, TERN_MAX_ACTIONS); i++) {
        Action *action = tern_table_find_action(table, input->slots[i].action, input->slots[i].player);
        if (action && !action->frame_only) {
            action->doubted = true;
        }
    }
}

// What the game itself has posted for this tick is newer than the loaded state, so a repeat must not overrule it.
static void trust_what_is_posted(Table *table, TernInputRecord posted)
{
    for (size_t i = 0; i < posted.count; i++) {
        const TernValue event = posted.events[i];
        const TernActionChange *change = event.type == TERN_TYPE(TernActionChange) ? event.data : NULL;
        Action *action =
            change && !change->fleeting ? tern_table_find_action(table, change->action, change->player) : NULL;
        if (action) {
            action->doubted = false;
        }
    }
}

static bool supply(TernApp *app, void *user)
{
    Table *table = ((TernControls *)user)->table;
    // What a script holds in a loaded game is not for the controls to let go.
    if (table->actions.count && table->breaks != tern_app_breaks(app) && !tern_playback_has_script(app)) {
        table->breaks = tern_app_breaks(app);
        doubt_what_was_sent(table, tern_resource(tern_app_world(app), TernInput));
        trust_what_is_posted(table, tern_app_posted(app));
    }
    for (size_t i = 0; i < table->actions.count; i++) {
        post_changes(app, &table->actions.items[i]);
    }
    return true;
}

// A file that the user named must be sound. Their usual one must not keep the game from starting.
static bool begin(TernApp *app, void *user)
{
    TernControls *controls = user;
    Table *table = controls->table;
    if (table->path) {
        return tern_changes_load(controls);
    }
    const TernOptions *options = tern_resource(tern_app_world(app), TernOptions);
    table->path = options->headless ? NULL : tern_user_path(TERN_USER_SETTINGS, options->title, "bindings.yaml");
    if (table->path && !tern_changes_load(controls)) {
        tern_log(TERN_LOG_WARNING, "%s; using the default bindings", tern_error());
    }
    return true;
}

static bool save_changes(TernApp *app, void *user)
{
    (void)app;
    Table *table = ((TernControls *)user)->table;
    if (table->unsaved && table->path && !tern_changes_save(table)) {
        tern_log(TERN_LOG_ERROR, "the bindings were not saved: %s", tern_error());
    }
    table->unsaved = false;
    return true;
}

static bool end(TernApp *app, void *user)
{
    Table *table = ((TernControls *)user)->table;
    for (size_t i = 0; i < table->actions.count; i++) {
        if (table->actions.items[i].sent != 0) {
            post(app, &table->actions.items[i], 0, false);
        }
    }
    return save_changes(app, user);
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    Table *table = TERN_NEW(Table);
    const char *path = tern_app_flag(app, "--bindings", "FILE", "keep the player's bindings in this file");
    table->path = path ? tern_text_copy(path) : NULL;
    tern_set_resource(world, (TernBindingTableOwner, .table = table));
    tern_set_resource(world, (TernControls, .table = table));
    tern_app_hook(app, &(AppHooks){.begin = begin, .between = save_changes, .supply = supply, .end = end},
                  tern_edit_resource(world, TernControls));
    return tern_add_system(app, update_controls, .stage = TERN_FRAME_INPUT, .name = "controls");
}

const TernFeature *tern_controls_feature(void)
{
    static const TernFeature feature = {.name = "controls", .setup = set_up, .needs = {"input"}, .presentation = true};
    return &feature;
}
