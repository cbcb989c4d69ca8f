// Sizes and places, and what a screen costs.
#include "rig.h"

#define LONG_TEXT "A sentence that is a good deal wider than the panel in which it has to find room."

static float width_of(const char *text)
{
    return tern_text_measure(resource(TernHud), text, &TERN_VALUE(TernTextStyle, .size = EM * ui->scale)).x;
}

static void buttons_in_a_row(void)
{
    tern_ui_panel(ui, .place = TERN_PLACE_TOP_START);
    tern_ui_row(ui);
    tern_ui_button(ui, "Go");
    tern_ui_button(ui, "Somewhere else");
    tern_ui_next(ui, .grow = true);
    tern_ui_button(ui, "Rest");
    tern_ui_end(ui);
    tern_ui_next(ui, .width = 500);
    tern_ui_button(ui, "Wide");
    tern_ui_end(ui);
}

UI_TEST(a_button_is_as_wide_as_its_text_at_any_scale)
{
    for (int scale = 1; scale <= 2; scale++) {
        ui->scale = (float)scale;
        show(buttons_in_a_row);
        const TernRect go = bounds("Go"), other = bounds("Somewhere else"), rest = bounds("Rest");
        assert_near(go.x, 20 + PADDING * scale, 0.01);
        assert_near(go.width, width_of("Go") + 2 * INSET * scale, 0.01);
        assert_near(go.height, ROW * scale, 0.01);
        assert_near(other.x, go.x + go.width + GAP * scale, 0.01);
        assert_near(other.width, width_of("Somewhere else") + 2 * INSET * scale, 0.01);
        assert_near(rest.x + rest.width, go.x + 500 * scale, 0.01);
        assert_near(bounds("Wide").y, go.y + (ROW + GAP) * scale, 0.01);
    }
}

static void slider_to_a_million(void)
{
    tern_ui_panel(ui);
    tern_ui_slider(ui, "Price", &form.fuel, .max = 1e6f, .step = 1000);
    tern_ui_end(ui);
}

// A press on the track would set the value.
UI_TEST(a_sliders_track_leaves_room_for_its_longest_number)
{
    form.fuel = 5000;
    show(slider_to_a_million);
    const TernRect row = bounds("Price");
    click_at(row.x + row.width - INSET - width_of("1000000"), row.y + ROW / 2.0f);
    assert_near(form.fuel, 5000, 0);
}

static void all_left_out(void)
{
    tern_ui_panel_with(ui, NULL);
    tern_ui_next_with(ui, NULL);
    tern_ui_slider_with(ui, "Fuel", &form.fuel, NULL);
    tern_ui_end(ui);
}

UI_TEST(null_descriptions_take_the_defaults)
{
    form.fuel = 0.5f;
    show(all_left_out);
    const TernRect row = bounds("Fuel");
    assert_near(row.x + row.width / 2, 640, UNITS_PER_PIXEL);
    tap(TERN_KEY_RIGHT);
    assert_near(form.fuel, 0.55f, 1e-6);
}

UI_TEST(right_to_left_is_the_mirror_image)
{
    static const char *const names[] = {"One", "Three", "Name", "Go", "Ask", "Part 0"};
    TernRect plain[TERN_COUNT(names)];
    show(sample_form);
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        plain[i] = bounds(names[i]);
    }
    ui->direction = TERN_TEXT_RTL;
    frames(1);
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        assert_near(bounds(names[i]).x, 1280 - plain[i].x - plain[i].width, 0.01);
        assert_near(bounds(names[i]).y, plain[i].y, 0.01);
    }
    tap(TERN_KEY_LEFT);
    assert_int_equal(form.tab, 1);
    tap(TERN_KEY_DOWN);
    tap(TERN_KEY_DOWN);
    tap(TERN_KEY_LEFT);
    assert_near(form.fuel, 10, 0);
}

static void text_and_picture(void)
{
    static TernColor8 texels[8 * 4];
    const TernWorld *world = tern_app_world(app);
    if (!form.lit) {
        tern_asset_from_image(world, "picture", &(TernImageData){.width = 8, .height = 4, .pixels = texels});
        form.lit = true;
    }
    tern_ui_panel(ui, .width = 300 + 2 * PADDING);
    tern_ui_label(ui, LONG_TEXT);
    tern_ui_next(ui, .width = 80);
    tern_ui_image(ui, tern_asset(world, "picture"));
    tern_ui_progress(ui, "Done", 0.5f);
    tern_ui_end(ui);
}

UI_TEST(a_label_wraps_and_an_image_keeps_its_shape)
{
    show(text_and_picture);
    const TernRect label = bounds(LONG_TEXT);
    const TernTextLayout *layout =
        tern_text_layout(resource(TernHud), LONG_TEXT, &TERN_VALUE(TernTextStyle, .width = 300));
    assert_true(layout->line_count >= 3);
    assert_near(label.width, 300, 0.01);
    assert_near(label.height, layout->size.y, 0.01);
    assert_near(bounds("Done").y, label.y + label.height + GAP + 40 + GAP, 0.01);
}

static void tall_menu(void)
{
    tern_ui_panel(ui);
    tern_ui_scroll(ui, "area", 0);
    for (int i = 0; i < 40; i++) {
        form.item = tern_ui_button(ui, i == 0 ? "First" : i == 39 ? "Last" : "Same") ? i : form.item;
    }
    tern_ui_end(ui);
    form.presses += tern_ui_button(ui, "Below");
    tern_ui_end(ui);
}

UI_TEST(a_scroll_area_gives_way_and_follows_the_focus)
{
    show(tall_menu);
    const TernRect area = bounds("area"), below = bounds("Below");
    assert_near(area.y, 20 + PADDING, 0.01);
    assert_near(below.y + below.height, 720 - 20 - PADDING, 0.01);
    click("Below"); // A button that is scrolled out of sight lies under it too.
    assert_int_equal(form.presses, 1);
    assert_int_equal(form.item, 0);

    click("First");
    for (int i = 0; i < 39; i++) {
        tap(TERN_KEY_DOWN);
    }
    tap(TERN_KEY_ENTER);
    assert_int_equal(form.item, 39);
    assert_near(bounds("Last").y + ROW, area.y + area.height, 0.01);

    set_control(TERN_MOUSE_WHEEL_Y, 2);
    frames(1);
    assert_near(bounds("Last").y + ROW, area.y + area.height + 2 * 1.5 * ROW, 0.01);
    click_at(area.x + area.width + 5, area.y + 1); // The top of its bar.
    assert_near(bounds("First").y, area.y, 0.01);
}

UI_TEST(tabs_stay_on_one_line_at_the_largest_text_size)
{
    resource(TernSettings)->text_size = 2;
    tern_ui_open_settings(ui, TERN_PAGE_GRAPHICS);
    frames(3);
    const TernRect first = bounds("Graphics"), last = bounds("Accessibility");
    assert_near(first.height, ROW, 0.01);
    assert_near(last.height, ROW, 0.01);
    assert_near(last.x + last.width, 1280 / 2.0 - first.x, 0.01);
    assert_true(bounds("Back").y + ROW < 720 / 2.0f);
}

static void every_widget(void)
{
    text_and_picture();
    form.asking = true;
    sample_form();
}

UI_TEST(a_whole_screen_is_one_draw_call_and_allocates_nothing)
{
    resource(TernRenderSettings)->offscreen = true;
    resource(TernRenderSettings)->quality = TERN_QUALITY_LOW;
    ui->theme.accent = TERN_RGB(0x10c040);
    frames(2);
    TernGfx *gfx = resource(TernCanvas)->gfx;
    const uint32_t without = tern_gfx_last_frame_stats(gfx).draw_calls;
    show(every_widget);
    frames(3);
    assert_int_equal(resource(TernHud)->draw_calls, 1);
    assert_int_equal(tern_gfx_last_frame_stats(gfx).draw_calls, without + 1);

    static TernColor8 pixels[180][320];
    assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, pixels, sizeof pixels));
    const TernRect yes = bounds("Yes");
    const TernColor8 face =
        pixels[(int)((yes.y + ROW / 2.0f) / UNITS_PER_PIXEL)][(int)((yes.x + INSET) / UNITS_PER_PIXEL)];
    assert_memory_equal(&face, &ui->theme.accent, 3);

    const size_t before = allocations;
    frames(3);
    assert_int_equal(allocations, before);
}

TERN_SYSTEM(menu_in_a_tick, write_res(TernUi, widgets))
{
}

TERN_SYSTEM(hud_in_a_tick, write_res(TernHud, hud))
{
}

UI_TEST(painting_without_a_stage_is_refused)
{
    TernApp *other = tern_app_create(&(TernAppDesc){.headless = true});
    tern_add_system(other, menu_in_a_tick);
    tern_add_system(other, hud_in_a_tick);
    assert_false(tern_app_start(other));
    assert_contains(tern_error(), "menu_in_a_tick: it writes TernUi, which is for frames; add it with .stage");
    assert_contains(tern_error(), "hud_in_a_tick: it writes TernHud");
    tern_app_destroy(other);
}

UI_TEST(notices_make_way_for_each_other_and_end)
{
    assert_true(tern_app_add_feature(app, tern_notices_feature(), &TERN_VALUE(TernNotices, .max_lines = 2)));
    frames(2);
    static const char *const texts[] = {"Gone", "Saved", "Loaded", "Saved"};
    for (size_t i = 0; i < TERN_COUNT(texts); i++) {
        tern_notify(resource(TernNotices), texts[i])->seconds = 0.2f * (float)i;
    }
    const TernNotice *lines = resource(TernNotices)->lines;
    assert_string_equal(lines[0].text, "Saved");
    assert_string_equal(lines[1].text, "Loaded");
    assert_string_equal(lines[2].text, "");
    // A long frame takes only a quarter of a second from them.
    for (int frame = 1; frame <= 3; frame++) {
        assert_true(tern_app_frame(app, 10));
        lines = resource(TernNotices)->lines;
        assert_true((lines[0].seconds > 0) == (frame < 3) && (lines[1].seconds > 0) == (frame < 2));
    }
}

TEST(a_rectangle_holds_its_top_left_edges_alone)
{
    const TernRect rect = {1, 2, 3, 4};
    assert_true(tern_rect_contains(rect, tern_vec2(1, 2)) && tern_rect_contains(rect, tern_vec2(3.9f, 5.9f)));
    assert_false(tern_rect_contains(rect, tern_vec2(4, 2)) || tern_rect_contains(rect, tern_vec2(1, 6)));
    assert_false(tern_rect_contains(rect, tern_vec2(0.9f, 2)) || tern_rect_contains(rect, tern_vec2(NAN, 2)));
}

int run_layout_tests(void)
{
    const struct CMUnitTest tests[] = {
        ui_test(a_button_is_as_wide_as_its_text_at_any_scale),
        ui_test(a_sliders_track_leaves_room_for_its_longest_number),
        ui_test(null_descriptions_take_the_defaults),
        ui_test(right_to_left_is_the_mirror_image),
        ui_test(a_label_wraps_and_an_image_keeps_its_shape),
        ui_test(a_scroll_area_gives_way_and_follows_the_focus),
        ui_test(tabs_stay_on_one_line_at_the_largest_text_size),
        cmocka_unit_test(painting_without_a_stage_is_refused),
        ui_test(a_whole_screen_is_one_draw_call_and_allocates_nothing),
        ui_test(notices_make_way_for_each_other_and_end),
        cmocka_unit_test(a_rectangle_holds_its_top_left_edges_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
