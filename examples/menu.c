// A menu over a scene, with the ready-made settings. Escape closes and opens it.
#include <tern/tern.h>

TERN_STRUCT(Form, presentation, (bool, closed), (char, name, 24), (int, difficulty), (float, lives), (bool, hints));

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernCamera));
    tern_spawn(world, (TernSun, .direction = {0.5f, -0.2f, 1}));
}

TERN_SYSTEM(menu, write_res(TernUi, ui), res(TernControls, controls), local(Form, form), world(world))
{
    static const char *const difficulties[] = {"Gentle", "Fair", "Cruel"};
    form->closed &= !tern_frame_action(controls, 0, "menu").pressed;
    if (form->closed) {
        tern_ui_label(ui, "Good luck, {name}", ("name", .text = form->name));
        return;
    }
    tern_ui_panel(ui, .title = "New game");
    tern_ui_text_box(ui, "Name", form->name, sizeof form->name);
    tern_ui_choice(ui, "Difficulty", &form->difficulty, difficulties, TERN_COUNT(difficulties));
    tern_ui_slider(ui, "Spare lives", &form->lives, .max = 9, .step = 1);
    tern_ui_checkbox(ui, "Hints", &form->hints);
    tern_ui_row(ui);
    tern_ui_next(ui, .grow = true, .disabled = !form->name[0]);
    form->closed = tern_ui_button(ui, "Start") || tern_ui_back(ui);
    tern_ui_settings(ui);
    if (tern_ui_button(ui, "Quit")) {
        tern_quit(world, 0);
    }
    tern_ui_end(ui);
    tern_ui_end(ui);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Menu", .argc = argc, .argv = argv});
    tern_bind(app, "menu", TERN_KEY_ESCAPE, .frame_only = true);
    tern_bind(app, "menu", TERN_PAD_START, .frame_only = true);
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, menu, .stage = TERN_FRAME_UPDATE);
    return tern_app_run(app);
}
