// Working the widgets with each device, and what the game gets meanwhile.
#include "rig.h"

#include <SDL.h>

typedef struct Hands {
    void (*tap)(int control);
    int up, down, left, right, accept, back, next_page;
} Hands;

static void work_the_form(const Hands *hands)
{
    show(sample_form);
    hands->tap(hands->left);
    assert_int_equal(form.tab, 2);
    hands->tap(hands->down);
    hands->tap(hands->down);
    hands->tap(hands->left);
    hands->tap(hands->right);
    hands->tap(hands->right);
    assert_near(form.fuel, 20, 0);
    hands->tap(hands->next_page);
    assert_int_equal(form.tab, 0);
    hands->tap(hands->down);
    hands->tap(hands->left);
    assert_int_equal(form.mood, 2);
    hands->tap(hands->down);
    hands->tap(hands->accept);
    assert_true(form.lit);
    for (int i = 0; i < 9; i++) {
        hands->tap(hands->down);
    }
    assert_int_equal(form.item, 8);
    assert_true(bounds("Part 8").y + bounds("Part 8").height <= bounds("parts").y + bounds("parts").height);
    form.item = 999;
    frames(1);
    hands->tap(hands->down); // Out of the list, and past what is disabled.
    hands->tap(hands->accept);
    assert_int_equal(form.presses, 1);

    hands->tap(hands->right);
    hands->tap(hands->accept);
    hands->tap(hands->back);
    assert_int_equal(form.answer, 1);
    assert_int_equal(form.backs, 0);
    hands->tap(hands->accept); // The focus is on "Ask" again.
    hands->tap(hands->accept);
    assert_int_equal(form.answer, 0);
    hands->tap(hands->back);
    assert_int_equal(form.backs, 1);
}

UI_TEST(the_keyboard_works_every_widget)
{
    work_the_form(&(Hands){tap, TERN_KEY_UP, TERN_KEY_DOWN, TERN_KEY_LEFT, TERN_KEY_RIGHT, TERN_KEY_ENTER,
                           TERN_KEY_ESCAPE, TERN_KEY_PAGE_DOWN});
}

#if SDL_VERSION_ATLEAST(2, 24, 0)
static SDL_Joystick *pad;

// Down is the stick's, and the rest are buttons.
static void tap_virtual(int button)
{
    for (int held = 1; held >= 0; held--) {
        if (button == SDL_CONTROLLER_BUTTON_DPAD_DOWN) {
            SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, (Sint16)(held * 30000));
        } else {
            SDL_JoystickSetVirtualButton(pad, button, (Uint8)held);
        }
        frames(2);
    }
}

UI_TEST(a_virtual_pad_works_every_widget_and_types)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1234/0x0001");
    TernWindow *window = tern_window_create(&(TernWindowDesc){.width = 320, .height = 180, .hidden = true});
    resource(TernDisplay)->window = window;
    frames(1);
    pad = SDL_JoystickOpen(
        SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                               .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                               .name = "Pad",
                                                               .naxes = SDL_CONTROLLER_AXIS_MAX,
                                                               .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                                               .vendor_id = 0x1234,
                                                               .product_id = 1}));
    assert_non_null(pad);
    const Hands hands = {tap_virtual,
                         SDL_CONTROLLER_BUTTON_DPAD_UP,
                         SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                         SDL_CONTROLLER_BUTTON_DPAD_LEFT,
                         SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                         SDL_CONTROLLER_BUTTON_A,
                         SDL_CONTROLLER_BUTTON_B,
                         SDL_CONTROLLER_BUTTON_RIGHTSHOULDER};
    work_the_form(&hands);

    // Round to the tabs and on to the name. The keyboard starts on "a", in rows of ten.
    const int route[] = {hands.down,  hands.down, hands.accept, hands.accept,
                         hands.right, hands.down, hands.accept, hands.back};
    for (size_t i = 0; i < TERN_COUNT(route); i++) {
        tap_virtual(route[i]);
    }
    assert_string_equal(form.name, "al");
    assert_int_equal(form.backs, 1);
    SDL_JoystickClose(pad);
    close_app();
    tern_window_destroy(window);
}
#endif

UI_TEST(the_mouse_works_every_widget)
{
    show(sample_form);
    click("Two");
    click("Mood");
    click("Lit");
    click("Part 3");
    click("Locked");
    click("Go");
    assert_true(form.tab == 1 && form.mood == 1 && form.lit && form.item == 3 && form.presses == 1);

    // A control is 13 em wide. A slider's number takes 3.6 of them, and its knob half an em at each end.
    const TernRect fuel = bounds("Fuel"), mood = bounds("Mood"), go = bounds("Go");
    const float control = fuel.x + fuel.width - INSET - 13 * EM;
    click_at(control + EM / 2.0f + 0.7f * 8.4f * EM, fuel.y + 20);
    assert_near(form.fuel, 70, 0);
    click_at(fuel.x + 20, fuel.y + 20);
    assert_near(form.fuel, 70, 0);
    point_at(control + EM, fuel.y + 20);
    set_control(TERN_MOUSE_LEFT, 1);
    frames(1);
    point_at(1270, 0);
    frames(1);
    assert_near(form.fuel, 100, 0);
    point_at(go.x + 5, go.y + 5); // Letting go over a button does not press it.
    set_control(TERN_MOUSE_LEFT, 0);
    frames(2);
    click_at(control + 5, mood.y + 20);
    assert_int_equal(form.mood, 0);

    click("Ask");
    click("Go");
    assert_int_equal(form.presses, 1);
    click("No");
    assert_int_equal(form.answer, 1);
}

UI_TEST(presses_in_one_frame_all_count_and_a_held_key_repeats)
{
    static const int keys[] = {TERN_KEY_TAB, TERN_KEY_TAB, TERN_KEY_RIGHT, TERN_KEY_RIGHT};
    show(sample_form);
    for (size_t i = 0; i < TERN_COUNT(keys); i++) {
        set_control(keys[i], 1);
        set_control(keys[i], 0);
    }
    frames(5);
    assert_near(form.fuel, 20, 0);
    // Once at once, again after 0.4 s, and then every 0.08 s, which is five frames.
    set_control(TERN_KEY_RIGHT, 1);
    frames(23);
    assert_near(form.fuel, 30, 0);
    frames(10);
    assert_near(form.fuel, 50, 0);
}

UI_TEST(a_key_straight_after_a_dialog_closes_goes_to_the_menu_below)
{
    show(sample_form);
    click("Ask");
    static const int keys[] = {TERN_KEY_ESCAPE, TERN_KEY_LEFT, TERN_KEY_ENTER};
    for (size_t i = 0; i < TERN_COUNT(keys); i++) {
        set_control(keys[i], 1);
        set_control(keys[i], 0);
    }
    frames(8);
    assert_false(form.asking);
    assert_int_equal(form.presses, 1);
    assert_int_equal(form.backs, 0);
}

UI_TEST(a_text_box_edits_whole_characters_within_its_size)
{
    show(sample_form);
    click("Name");
    assert_true(resource(TernControls)->text_entry);
    type_text("Grüße");
    type_key(TERN_KEY_LEFT, 0);
    type_key(TERN_KEY_BACKSPACE, 0);
    assert_string_equal(form.name, "Grüe");
    type_key(TERN_KEY_HOME, TERN_KEY_LEFT_SHIFT);
    type_text("e\xcc\x81");
    type_key(TERN_KEY_BACKSPACE, 0); // A letter and its accent are one.
    assert_string_equal(form.name, "e");
    type_key(TERN_KEY_A, TERN_KEY_LEFT_CONTROL);
    type_text("€€€€€"); // Eleven bytes hold three.
    assert_string_equal(form.name, "€€€");
    form.name[0] = 0;
    frames(1);
    type_text("a\nb");
    assert_string_equal(form.name, "a b");
    tap(TERN_KEY_ENTER);
    assert_false(resource(TernControls)->text_entry);
}

static bool drives(int control, const char *action)
{
    set_control(control, 1);
    frames(1);
    const bool down = tern_frame_action(resource(TernControls), 0, action).down;
    set_control(control, 0);
    frames(2);
    return down;
}

UI_TEST(a_menu_keeps_all_input_until_the_key_that_closed_it_is_up)
{
    resource(TernControls)->capture_mouse = true;
    show(sample_form);
    assert_false(resource(TernControls)->capture_mouse);
    assert_false(drives(TERN_KEY_SPACE, "jump") || drives(TERN_PAD_SOUTH, "jump") || drives(TERN_MOUSE_LEFT, "fire"));
    set_control(TERN_KEY_ESCAPE, 1);
    frames(1);
    build = NULL;
    for (int i = 0; i < 5; i++) {
        frames(1);
        assert_false(tern_frame_action(resource(TernControls), 0, "pause").down);
    }
    set_control(TERN_KEY_ESCAPE, 0);
    frames(1);
    assert_true(drives(TERN_KEY_ESCAPE, "pause") && drives(TERN_KEY_SPACE, "jump"));
    assert_true(resource(TernControls)->capture_mouse);
}

static void tools(void)
{
    form.presses += tern_ui_button(ui, "Tool");
    tern_ui_text_box(ui, "Name", form.name, sizeof form.name);
}

UI_TEST(a_passive_panel_keeps_only_the_clicks_on_it)
{
    show(tools);
    point_at(bounds("Tool").x + 5, bounds("Tool").y + 5);
    assert_false(drives(TERN_MOUSE_LEFT, "fire"));
    assert_true(drives(TERN_KEY_SPACE, "jump"));
    assert_int_equal(form.presses, 1);
    point_at(900, 600);
    assert_true(drives(TERN_MOUSE_LEFT, "fire"));
    click("Name");
    assert_false(drives(TERN_KEY_SPACE, "jump") || drives(TERN_KEY_ESCAPE, "pause"));
    assert_true(drives(TERN_KEY_SPACE, "jump"));
}

static void cards(void)
{
    static const char *const items[] = {"Pear", "Plum"};
    tern_ui_panel(ui, .width = 600);
    tern_ui_grid(ui, 2);
    form.presses += tern_ui_card(ui, "short");
    tern_ui_label(ui, "One line");
    tern_ui_end(ui);
    form.presses += 10 * tern_ui_card(ui, "tall");
    tern_ui_label(ui, "Two\nlines");
    tern_ui_end(ui);
    tern_ui_end(ui);
    tern_ui_list(ui, "fruit", &form.item, items, 2);
    form.presses += tern_ui_pressed(ui) ? 100 * (form.item + 1) : 0;
    tern_ui_end(ui);
}

UI_TEST(a_card_is_one_button_and_a_list_tells_when_an_item_is_pressed)
{
    form.item = 0;
    show(cards);
    assert_near(bounds("short").height, bounds("Two\nlines").height + EM, 0.01);
    click("One line");
    tap(TERN_KEY_RIGHT);
    tap(TERN_PAD_SOUTH);
    assert_int_equal(form.presses, 11);
    tap(TERN_KEY_DOWN);
    tap(TERN_KEY_DOWN);
    assert_true(form.item == 1 && form.presses == 11);
    tap(TERN_KEY_ENTER);
    assert_int_equal(form.presses, 211);
    click("Pear");
    assert_int_equal(form.presses, 311);
}

int run_input_tests(void)
{
    const struct CMUnitTest tests[] = {
        ui_test(the_keyboard_works_every_widget),
#if SDL_VERSION_ATLEAST(2, 24, 0)
        ui_test(a_virtual_pad_works_every_widget_and_types),
#endif
        ui_test(the_mouse_works_every_widget),
        ui_test(presses_in_one_frame_all_count_and_a_held_key_repeats),
        ui_test(a_key_straight_after_a_dialog_closes_goes_to_the_menu_below),
        ui_test(a_text_box_edits_whole_characters_within_its_size),
        ui_test(a_menu_keeps_all_input_until_the_key_that_closed_it_is_up),
        ui_test(a_passive_panel_keeps_only_the_clicks_on_it),
        ui_test(a_card_is_one_button_and_a_list_tells_when_an_item_is_pressed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
