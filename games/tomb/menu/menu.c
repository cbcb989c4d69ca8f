// The feature: when the rings open and close, and what their closing does to the game.
#include "../lara/lara.h"
#include "../view/stage.h"
#include "models.h"
#include "screens.h"

#define RING_CONTEXT "rings"
#define REACH_SECONDS 0.5f

static void destroy_state(void *value)
{
    tern_free(*(TombMenuState **)value);
}

TERN_RESOURCE(TombMenuOwner, presentation, destroy(destroy_state), opaque(TombMenuState *, state));

static void chime(TernWorld *world, float frequency, float slide, float seconds)
{
    tern_sound_play(world,
                    &TERN_VALUE(TernSound, .volume = 0.18f, .group = TERN_GROUP_INTERFACE,
                                .tone = {.frequency = frequency, .slide = slide, .seconds = seconds, .noise = 0.1f}));
}

// Fleeting, so that it acts once.
static void use(TernWorld *world, int32_t type)
{
    tern_send(world,
              (TernActionChange, .action = tern_hash_text(TOMB_USE_ACTION), .value = (float)type, .fleeting = true));
}

void tomb_ask_flow(TernWorld *world, TombMenuState *menu, TombAsk ask, int32_t level)
{
    tern_send(world, (TombFlowRequest, .ask = ask, .level = level, .turn = tern_resource(world, TombFlow)->turn));
    tomb_rings_shut(&menu->rings);
    menu->asked = tern_resource(world, TernTime)->tick + 1;
}

static void open_rings(TernWorld *world, TombMenuState *menu, TombOccasion occasion, TombRingName name)
{
    tomb_fill_rings(&menu->rings, occasion, tern_resource(world, TombInventory), tomb_flow_has_home(world));
    menu->occasion = occasion;
    if (!tomb_rings_open(&menu->rings, name, occasion == TOMB_TITLE_SCREEN || occasion == TOMB_DEATH)) {
        return;
    }
    if (occasion == TOMB_DEATH || occasion == TOMB_BREATHER) {
        tomb_rings_command(&menu->rings, TOMB_RING_ACCEPT);
    } else if (occasion == TOMB_PAUSE) {
        chime(world, 330, 1, 0.22f);
    }
}

static bool is_dead(const Tomb *tomb)
{
    return tomb && tomb->lara->health.value <= 0;
}

// A load, a script or a rewind may change the game beneath the rings.
static bool still_fits(TombOccasion occasion, TombPhase phase, const Tomb *tomb)
{
    return occasion == TOMB_TITLE_SCREEN ? phase == TOMB_AT_TITLE
           : occasion == TOMB_BREATHER   ? phase == TOMB_AT_STATISTICS
                                         : phase == TOMB_IN_LEVEL && tomb && is_dead(tomb) == (occasion == TOMB_DEATH);
}

// Tells what became of a save or a load, whoever asked for it.
static void watch_slots(TernWorld *world, TombMenuState *menu)
{
    const TernSlotStatus *status = tern_resource(world, TernSlotStatus);
    if (!status || status->count == menu->served) {
        return;
    }
    menu->served = status->count;
    const bool in_passport =
        menu->rings.phase == TOMB_RING_CHOSEN && tomb_rings_front(&menu->rings)->type == TOMB_MODEL_PASSPORT;
    if (status->error[0] && in_passport) {
        menu->passport.question = TOMB_QUESTION_FAILED;
    } else if (status->error[0]) {
        tomb_notify(world, status->error);
    } else {
        tomb_notify(world, status->load ? "Loaded" : "Saved");
        if (status->load || in_passport) {
            tomb_rings_shut(&menu->rings);
            menu->asked = 0;
        }
    }
}

// These work beneath any menu, unless the key may be meant for a text box or a new binding.
static void use_quick_slot(TernWorld *world, TombPhase phase, const Tomb *tomb)
{
    const TernControls *controls = tern_resource(world, TernControls);
    if (tern_ui_settings_are_open(tern_resource(world, TernUi)) || controls->text_entry ||
        tern_resource(world, TombStage)->photo) {
        return;
    }
    const bool alive = phase != TOMB_AT_TITLE && !(phase == TOMB_IN_LEVEL && is_dead(tomb));
    if (alive && tomb_pressed_anywhere(controls, "quick_save")) {
        tern_save_slot(world, tomb_slot_name(world, 0).text);
    } else if (tomb_pressed_anywhere(controls, "quick_load")) {
        if (tern_slot_exists(world, tomb_slot_name(world, 0).text)) {
            tern_load_slot(world, tomb_slot_name(world, 0).text);
        } else {
            tomb_notify(world, "There is no quick-save yet");
        }
    }
}

static bool pressed(const TernWorld *world, const char *action)
{
    return tern_frame_action(tern_resource(world, TernControls), 0, action).pressed;
}

static bool lost_pad(const TernControls *controls)
{
    return controls->released[TERN_PAD_CONNECTED] && tern_control_is_pad((TernControl)controls->last_control);
}

static void use_shortcuts(TernWorld *world)
{
    static const struct {
        const char *action;
        int32_t type;
    } shortcuts[] = {{"pistols", TOMB_TYPE_GUN + TOMB_PISTOLS},    {"shotgun", TOMB_TYPE_GUN + TOMB_SHOTGUN},
                     {"magnums", TOMB_TYPE_GUN + TOMB_MAGNUMS},    {"uzis", TOMB_TYPE_GUN + TOMB_UZIS},
                     {"small_medipack", TOMB_TYPE_SMALL_MEDIPACK}, {"large_medipack", TOMB_TYPE_LARGE_MEDIPACK}};
    for (size_t i = 0; i < TERN_COUNT(shortcuts); i++) {
        if (pressed(world, shortcuts[i].action)) {
            use(world, shortcuts[i].type);
            return;
        }
    }
}

static void watch_play(TernWorld *world, TombMenuState *menu, const Tomb *tomb, bool asked_for_key)
{
    const TernAction action = tern_frame_action(tern_resource(world, TernControls), 0, "action");
    const bool photo = tern_resource(world, TombStage)->photo;
    menu->reach = action.down || action.pressed ? REACH_SECONDS : menu->reach;
    if (photo || pressed(world, "photo")) {
        if (!photo || pressed(world, "photo_done")) {
            tomb_set_photo(world, !photo);
        }
    } else if (is_dead(tomb)) {
        if (tomb->her->dead_for.value > TOMB_MOURNING_TICKS || pressed(world, "menu")) {
            open_rings(world, menu, TOMB_DEATH, TOMB_RING_OPTIONS);
        }
    } else if (pressed(world, "menu") || lost_pad(tern_resource(world, TernControls))) {
        open_rings(world, menu, TOMB_PAUSE, TOMB_RING_ITEMS);
    } else if (asked_for_key && menu->reach > 0) {
        // A script or a replay brings its own choice, and must not be paused for one.
        open_rings(world, menu, TOMB_PAUSE, TOMB_RING_KEYS);
    } else if (pressed(world, "original_look")) {
        tern_edit_resource(world, TombStyle)->original ^= true;
        tomb_look_save(world);
    } else {
        use_shortcuts(world);
    }
    menu->reach -= tern_resource(world, TernFrame)->dt;
}

static void finish(TernWorld *world, TombMenuState *menu)
{
    const int32_t type = tomb_rings_front(&menu->rings)->type;
    if (type == TOMB_MODEL_CAMERA) {
        tomb_set_photo(world, true);
    } else if (type == TOMB_MODEL_HOME) {
        tomb_ask_flow(world, menu, TOMB_ASK_HOME, 0);
    } else {
        use(world, type);
    }
}

// Returns whether there is one. It then has the input.
static bool show_any_page(TernWorld *world, TombMenuState *menu)
{
    const bool paged = menu->rings.phase == TOMB_RING_CHOSEN && tomb_rings_front(&menu->rings)->use == TOMB_WARE_PAGE;
    if (paged) {
        tomb_show_page(world, menu);
    }
    return paged;
}

static void run_rings(TernWorld *world, TombMenuState *menu, const TernControlEvent *events, size_t count)
{
    TombRings *rings = &menu->rings;
    if (!show_any_page(world, menu) && (menu->occasion == TOMB_PAUSE || menu->occasion == TOMB_TITLE_SCREEN)) {
        tomb_read_commands(world, menu, events, count);
    }
    const uint32_t happened = tomb_rings_step(rings, tern_resource(world, TernFrame)->dt);
    if (happened & TOMB_RING_PICKED) {
        tomb_prepare_page(world, menu);
        chime(world, 523, 0.6f, 0.16f);
    } else if (happened & TOMB_RING_PUT_BACK) {
        chime(world, 523, -0.8f, 0.16f);
    } else if (happened & (TOMB_RING_TURNED | TOMB_RING_SWITCHED)) {
        chime(world, happened & TOMB_RING_TURNED ? 392 : 294, 0.15f, 0.07f);
    }
    if (happened & TOMB_RING_ARRIVED && rings->phase == TOMB_RING_CHOSEN) {
        tomb_open_page(world, menu);
        show_any_page(world, menu);
    }
    if (happened & TOMB_RING_PUT_BACK && menu->occasion == TOMB_BREATHER) {
        tomb_rings_shut(rings);
    }
    if (happened & TOMB_RING_ENDED && rings->used) {
        finish(world, menu);
    }
}

// The context outlasts the rings until the button that closed them is up, or the game would take that for a press.
static void hold_game(TernWorld *world, TombMenuState *menu)
{
    TombStage *stage = tern_edit_resource(world, TombStage);
    TernControls *controls = tern_edit_resource(world, TernControls);
    stage->menu = menu->rings.phase != TOMB_RING_CLOSED;
    if (stage->menu) {
        tern_enter_context(controls, RING_CONTEXT, .exclusive = true);
    } else if (tern_controls_in_context(controls, 0, RING_CONTEXT) && !tomb_closer_is_held(controls)) {
        tern_leave_context(controls, RING_CONTEXT);
    }
    const bool pausing = stage->photo || (stage->menu && menu->occasion == TOMB_PAUSE);
    if (pausing != menu->pausing) {
        tern_edit_resource(world, TernFrame)->paused = menu->pausing = pausing;
    }
}

TERN_SYSTEM(run_menus, write_world(world), receive(TernControlEvent, events, count),
            receive(TombAskItem, asks, ask_count))
{
    (void)asks;
    TombMenuState *menu = tern_resource(world, TombMenu)->state;
    const TombFlow *flow = tern_resource(world, TombFlow);
    if (!flow) {
        return;
    }
    const TombPhase phase = flow->phase;
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    watch_slots(world, menu);
    use_quick_slot(world, phase, tomb);
    if (!still_fits(menu->occasion, phase, tomb)) {
        tomb_rings_shut(&menu->rings);
    }
    // Until the next tick, the game is still where the player has just asked to leave.
    const bool waiting = tern_resource(world, TernTime)->tick + 1 == menu->asked;
    const bool resting = phase == TOMB_AT_STATISTICS || phase == TOMB_AT_END;
    if (menu->rings.phase != TOMB_RING_CLOSED) {
        run_rings(world, menu, events, count);
    } else if (!waiting && phase == TOMB_AT_TITLE) {
        open_rings(world, menu, TOMB_TITLE_SCREEN, TOMB_RING_OPTIONS);
    } else if (!waiting && resting && tomb_show_statistics(world, menu)) {
        open_rings(world, menu, TOMB_BREATHER, TOMB_RING_OPTIONS);
    } else if (!waiting && phase == TOMB_IN_LEVEL && tomb) {
        watch_play(world, menu, tomb, ask_count > 0);
    }
    hold_game(world, menu);
    if (menu->rings.phase != TOMB_RING_CLOSED) {
        tomb_paint_rings(world, menu);
    } else if (resting || phase == TOMB_AT_TITLE) {
        tomb_paint_backdrop(world, 1);
    }
    if (phase == TOMB_AT_TITLE && tomb_is_watched(world)) {
        tomb_showcase_borrow(tern_edit_resource(world, TombShowcase), tomb_flow_title_level(world));
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TombMenuState *state = TERN_NEW(TombMenuState);
    tern_set_resource(tern_app_world(app), (TombMenuOwner, .state = state));
    tern_set_resource(tern_app_world(app), (TombMenu, .state = state));
    return tomb_showcase_setup(app) &&
           tern_add_system(app, run_menus, .stage = TERN_FRAME_UPDATE, .before = {TOMB_SET_STAGE});
}

const TernFeature tomb_menu_feature = {.name = "tomb_menu", .setup = setup, .presentation = true};
