// The feature "ui": input before the game's systems, layout and paint after them, and keeping input from the game.
#include "app/hooks.h"
#include "tree.h"

#include <string.h>
#include <tern/platform/feature.h>

extern const TernEmbeddedFile tern_ui_catalogues[];

static void destroy_state(void *value)
{
    State *state = *(State **)value;
    for (size_t i = 0; i < TERN_COUNT(state->trees); i++) {
        tern_arena_free(&state->trees[i].arena);
        tern_array_free(&state->trees[i].nodes);
        tern_array_free(&state->trees[i].panels);
        tern_map_free(&state->trees[i].by_id);
        tern_map_free(&state->trees[i].repeats);
    }
    tern_translations_destroy(state->own_words);
    tern_files_destroy(state->own_files);
    tern_free(state);
}

TERN_RESOURCE(TernUiOwner, presentation, destroy(destroy_state), opaque(State *, state));

static bool any_held(const TernControls *controls, const int *which, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (controls->value[which[i]] != 0) {
            return true;
        }
    }
    return false;
}

// This runs before the controls do, so that a click which comes with its own motion is already kept from the game. A
// drag stays with the side on which it began.
TERN_SYSTEM(guard_pointer, write_res(TernUi, ui), res(TernHud, hud), write_res(TernControls, controls),
            receive(TernControlEvent, events, count))
{
    static const int mouse[] = {TERN_MOUSE_LEFT,       TERN_MOUSE_MIDDLE,  TERN_MOUSE_RIGHT,  TERN_MOUSE_WHEEL_UP,
                                TERN_MOUSE_WHEEL_DOWN, TERN_MOUSE_WHEEL_X, TERN_MOUSE_WHEEL_Y};
    State *state = ui->state;
    if ((!state->before->panels.count && !ui->has_pointer) || any_held(controls, mouse, 3)) {
        return;
    }
    TernVec2 at = state->pointer;
    bool known = state->pointer_known;
    for (size_t i = 0; i < count && events[i].control != TERN_MOUSE_LEFT; i++) {
        at.x = events[i].control == TERN_MOUSE_POINTER_X ? events[i].value / hud->window_scale : at.x;
        at.y = events[i].control == TERN_MOUSE_POINTER_Y ? events[i].value / hud->window_scale : at.y;
        known |= events[i].control == TERN_MOUSE_POINTER_X;
    }
    ui->has_pointer = known && !controls->capture_mouse && tern_ui_node_at(ui, at);
    const bool hides = ui->has_pointer && !state->before->menu;
    for (size_t i = 0; hides && !state->bound && i < TERN_COUNT(mouse); i++) {
        tern_controls_bind(controls, &(TernBinding){.action = POINTER_CONTEXT,
                                                    .control = (TernControl)mouse[i],
                                                    .context = POINTER_CONTEXT,
                                                    .frame_only = true});
    }
    state->bound |= hides;
    (hides ? tern_controls_enter : tern_controls_leave)(controls, &(TernContextDesc){.name = POINTER_CONTEXT});
}

TERN_SYSTEM(begin_ui, write_res(TernUi, ui), write_res(TernHud, hud), res(TernControls, controls),
            res(TernFrame, frame), res(TernDisplay, display), receive(TernControlEvent, events, count),
            receive(TernTextEvent, typed, typed_count))
{
    State *state = ui->state;
    state->seconds = frame->seconds;
    state->clicked = state->dragged = state->worked = state->back = 0;
    state->page_turn = 0;
    const bool acted = state->acted;
    state->turned = state->acted = false;
    tern_ui_gather(state, controls, events, count, hud->window_scale, frame->dt);
    state->deaf = false;
    if (!state->before->panels.count) {
        state->queued = 0;
        state->repeating = 0;
        return;
    }
    for (size_t i = 0; i < typed_count; i++) {
        tern_editor_type(ui, hud, display->window, &typed[i]);
    }
    // One command a frame, since each may change what the next one meets. A whole click counts as one.
    Command command = {0};
    while (tern_ui_take(state, &command)) {
        if (command.verb < VERB_PRESS) {
            tern_ui_navigate(ui, &command);
            state->doubtful = acted ? command : (Command){0};
        } else if (!controls->capture_mouse) {
            tern_ui_point(ui, hud, &command);
        }
        if (command.verb != VERB_PRESS || !state->queued || state->queue[0].verb != VERB_RELEASE) {
            break;
        }
    }
    state->acted = state->clicked || state->worked || state->back;
    tern_ui_hover(ui, hud, controls, frame->dt);
}

static bool reads_right_to_left(const TernUi *ui)
{
    static const char *const languages[] = {"ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"};
    const char *language = tern_ui_language(ui);
    const size_t length = strcspn(language, "_-.@");
    for (size_t i = 0; ui->direction == TERN_TEXT_AUTO && i < TERN_COUNT(languages); i++) {
        if (strlen(languages[i]) == length && strncmp(languages[i], language, length) == 0) {
            return true;
        }
    }
    return ui->direction == TERN_TEXT_RTL;
}

// The context outlasts the menu until the button that closed it is up, or the game would take that for a press.
static void claim_input(TernUi *ui, TernControls *controls)
{
    static const int closers[] = {TERN_KEY_ENTER,  TERN_KEY_NUMPAD_ENTER, TERN_KEY_SPACE, TERN_KEY_ESCAPE,
                                  TERN_MOUSE_LEFT, TERN_PAD_SOUTH,        TERN_PAD_EAST,  TERN_PAD_START};
    State *state = ui->state;
    const bool typing = state->editor.id && state->editor.id == state->focus;
    if (typing || state->typing) {
        controls->text_entry = state->typing = typing;
    }
    if (state->now->menu || typing) {
        tern_enter_context(controls, MENU_CONTEXT, .exclusive = true);
        state->was_captured |= controls->capture_mouse;
        controls->capture_mouse = false;
        ui->has_keys = true;
    } else if (ui->has_keys && !any_held(controls, closers, TERN_COUNT(closers))) {
        tern_leave_context(controls, MENU_CONTEXT);
        controls->capture_mouse |= state->was_captured;
        ui->has_keys = state->was_captured = false;
    }
}

TERN_SYSTEM(end_ui, world(world), write_res(TernUi, ui), write_res(TernHud, hud), write_res(TernControls, controls),
            res(TernFrame, frame), res(TernDisplay, display))
{
    State *state = ui->state;
    if (!state->now->panels.count && !state->before->panels.count && !ui->has_keys) {
        return;
    }
    state->mirrored = reads_right_to_left(ui);
    tern_ui_screen_keyboard(ui, hud);
    tern_ui_lay_out(ui, hud, world);
    tern_ui_settle_focus(ui);
    tern_ui_keep_stray_key(state);
    tern_ui_paint(ui, hud, frame->dt);
    claim_input(ui, controls);
    const Node *box = state->typing ? tern_ui_find(state->now, state->focus) : NULL;
    if (box && display->window) {
        tern_window_set_text_cursor(display->window,
                                    tern_vec2_scale((TernVec2){box->control.x, box->control.y}, hud->window_scale),
                                    box->control.height * hud->window_scale);
    }
    tern_ui_next_tree(state);
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    State *state = TERN_NEW(State);
    state->now = &state->trees[0];
    state->before = &state->trees[1];
    state->own_files = tern_files_create();
    tern_files_mount_embedded(state->own_files, "po", tern_ui_catalogues);
    state->own_words = tern_translations_create(&(TernTranslationsDesc){.files = state->own_files, .folder = "po"});
    tern_set_resource(tern_app_world(app), (TernUiOwner, .state = state));
    tern_set_resource(tern_app_world(app), (TernUi, .state = state));
    tern_app_keep_for_frames(app, TERN_TYPE(TernUi));
    return state->own_words &&
           tern_add_system(app, guard_pointer, .stage = TERN_FRAME_INPUT, .after = {"poll_window"},
                           .before = {"controls"}) &&
           tern_add_system(app, begin_ui, .stage = TERN_FRAME_INPUT, .after = {"controls", "begin_hud"},
                           .main_thread = true) &&
           tern_add_system(app, end_ui, .stage = TERN_FRAME_PREPARE, .after = {"rumble_pads", "interpolate"},
                           .main_thread = true) &&
           tern_ui_add_functions(app);
}

const TernFeature *tern_ui_feature(void)
{
    static const TernFeature feature = {
        .name = "ui", .setup = set_up, .needs = {"hud", "platform", "interpolation"}, .presentation = true};
    return &feature;
}
