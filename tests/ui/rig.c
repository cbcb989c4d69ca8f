#include "rig.h"

#include <stdio.h>

TernApp *app;
TernUi *ui;
Form form;
void (*build)(void);

TERN_SYSTEM(build_widgets, write_res(TernUi, own))
{
    (void)own;
    if (build) {
        build();
    }
}

void open_app(const char *settings_path)
{
    char *argv[] = {"test", "--settings", (char *)settings_path};
    app = tern_app_create(&(TernAppDesc){.title = "Rig",
                                         .argc = settings_path ? 3 : 1,
                                         .argv = argv,
                                         .width = 320,
                                         .height = 180,
                                         .headless = true,
                                         .threads = 1});
    ui = resource(TernUi);
    form = (Form){.answer = -1};
    build = NULL;
    tern_bind(app, "jump", TERN_KEY_SPACE);
    tern_bind(app, "jump", TERN_PAD_SOUTH);
    tern_bind(app, "quick_save", TERN_KEY_F5);
    tern_bind(app, "fire", TERN_MOUSE_LEFT);
    tern_bind(app, "pause", TERN_KEY_ESCAPE);
    tern_add_system(app, build_widgets, .stage = TERN_FRAME_UPDATE);
}

void close_app(void)
{
    tern_app_destroy(app);
    app = NULL;
}

int rig_open(void **state)
{
    const int failed = enter_scratch(state);
    open_app(NULL);
    return failed;
}

int rig_close(void **state)
{
    close_app();
    return leave_scratch(state);
}

void sample_form(void)
{
    static const char *const tabs[] = {"One", "Two", "Three"}, *const moods[] = {"Calm", "Glad", "Sad"};
    static const char *const answers[] = {"Yes", "No"};
    static char names[1000][16];
    static const char *parts[1000];
    for (int i = 0; i < 1000 && !parts[999]; i++) {
        snprintf(names[i], sizeof names[i], "Part %d", i);
        parts[i] = names[i];
    }
    tern_ui_panel(ui, .width = 700);
    tern_ui_tabs(ui, &form.tab, tabs, 3);
    tern_ui_text_box(ui, "Name", form.name, sizeof form.name);
    tern_ui_slider(ui, "Fuel", &form.fuel, .min = 0, .max = 100, .step = 10);
    tern_ui_choice(ui, "Mood", &form.mood, moods, 3);
    tern_ui_checkbox(ui, "Lit", &form.lit);
    tern_ui_list(ui, "parts", &form.item, parts, 1000);
    tern_ui_next(ui, .disabled = true);
    form.presses += 100 * tern_ui_button(ui, "Locked");
    tern_ui_grid(ui, 2);
    form.presses += tern_ui_button(ui, "Go");
    form.asking |= tern_ui_button(ui, "Ask");
    tern_ui_end(ui);
    form.backs += tern_ui_back(ui);
    tern_ui_end(ui);
    if (form.asking) {
        form.answer = tern_ui_message(ui, "Sure?", "It cannot be undone.", answers, 2);
        form.asking = form.answer < 0;
    }
}

void show(void (*widgets)(void))
{
    build = widgets;
    frames(2);
}

void frames(int count)
{
    for (int i = 0; i < count; i++) {
        if (!tern_app_frame(app, 1.0 / 60)) {
            fail_msg("%s", tern_error());
        }
    }
}

void set_control(int control, float value)
{
    tern_send(tern_app_world(app), (TernControlEvent, .control = control, .value = value));
}

void tap(int control)
{
    set_control(control, 1);
    frames(1);
    set_control(control, 0);
    frames(2);
}

void point_at(float x, float y)
{
    set_control(TERN_MOUSE_POINTER_X, x * resource(TernHud)->window_scale);
    set_control(TERN_MOUSE_POINTER_Y, y * resource(TernHud)->window_scale);
}

void click_at(float x, float y)
{
    point_at(x, y);
    tap(TERN_MOUSE_LEFT);
}

TernRect bounds(const char *text)
{
    const TernRect rect = tern_ui_bounds(ui, text);
    if (rect.width <= 0) {
        fail_msg("there is no \"%s\"", text);
    }
    return rect;
}

void click(const char *text)
{
    const TernRect rect = bounds(text);
    click_at(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

void type_text(const char *text)
{
    TernTextEvent event = {0};
    snprintf(event.text, sizeof event.text, "%s", text);
    tern_send(tern_app_world(app), copy(TernTextEvent, event));
    frames(1);
}

void type_key(int key, int modifier)
{
    set_control(modifier, 1);
    set_control(key, 1);
    tern_send(tern_app_world(app), (TernTextEvent, .key = key));
    set_control(key, 0);
    set_control(modifier, 0);
    frames(1);
}
