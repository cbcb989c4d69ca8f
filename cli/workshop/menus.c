// The workshop's menus, which use every widget.
#include "workshop.h"

#include <string.h>

enum {
    BANNER_WIDTH = 256,
    BANNER_HEIGHT = 48,
};

extern const TernEmbeddedFile workshop_catalogues[];

static void destroy_words(void *value)
{
    tern_translations_destroy(*(TernTranslations **)value);
}

TERN_RESOURCE(WorkshopMenus, presentation, destroy(destroy_words), opaque(TernTranslations *, words),
              (WorkshopRobot, robot), (TernAsset, banner), opaque(int, tab), (bool, closed), (bool, leaving));

static const char *const languages[] = {"en", "de", "ar"};

static bool robot_page(TernUi *ui, WorkshopRobot *robot, const TernTime *time)
{
    static const char *const moods[] = {"Cheerful", "Calm", "Sleepy"};
    bool changed = tern_ui_text_box(ui, "Name", robot->name, sizeof robot->name);
    changed |= tern_ui_slider(ui, "Size", &robot->size, .min = 0.5f, .max = 1.25f, .step = 0.05f, .percent = true);
    changed |= tern_ui_choice(ui, "Mood", &robot->mood, moods, TERN_COUNT(moods));
    changed |= tern_ui_checkbox(ui, "Turntable", &robot->turns);
    tern_ui_next(ui, .color = TERN_RGB(0x5fd69b));
    tern_ui_progress(ui, "Battery", tern_fract(0.6f + (float)(time->tick % 3600) / 3600));
    return changed;
}

static bool moves_page(TernUi *ui, WorkshopRobot *robot)
{
    static const char *const moves[] = {WORKSHOP_MOVES};
    const bool changed = tern_ui_list(ui, "moves", &robot->move, moves, TERN_COUNT(moves));
    return tern_ui_slider(ui, "Pace", &robot->pace, .max = 2, .step = 0.1f) || changed;
}

static bool paint_page(TernUi *ui, WorkshopRobot *robot)
{
    static const char *const names[] = {"Snow", "Coral", "Amber", "Mint", "Sky", "Violet"};
    static const uint32_t paints[] = {0xffffff, 0xff9488, 0xffd070, 0x90f0c0, 0x90c8ff, 0xc8a0ff};
    bool changed = false;
    tern_ui_grid(ui, 3);
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        if (tern_ui_button(ui, names[i])) {
            robot->paint = TERN_RGB(paints[i]);
            changed = true;
        }
    }
    tern_ui_end(ui);
    return changed;
}

static void about_page(TernUi *ui, TernAsset banner)
{
    static const char *const sections[][2] = {
        {"Made to measure",
         "Nothing here has a fixed place. Each widget is as large as its text needs, in any language "
         "and at any text size."},
        {"Any device",
         "Use the mouse, the arrow keys and Enter, or a gamepad. While a menu is open, the game gets none "
         "of it."},
        {"Both directions", "In Arabic the whole screen is mirrored, and sliders fill from the right."},
    };
    tern_ui_next(ui, .height = 100);
    tern_ui_image(ui, banner);
    for (size_t i = 0; i < TERN_COUNT(sections); i++) {
        tern_ui_heading(ui, sections[i][0]);
        tern_ui_next(ui, .color = ui->theme.quiet_text);
        tern_ui_label(ui, sections[i][1]);
    }
}

static void choose_language(TernUi *ui, TernSettings *settings)
{
    static const char *const names[] = {"English", "Deutsch", "العربية"};
    int index = 0;
    for (size_t i = 0; i < TERN_COUNT(languages); i++) {
        index = strcmp(tern_language(ui->translations), languages[i]) == 0 ? (int)i : index;
    }
    if (tern_ui_choice(ui, "Language", &index, names, TERN_COUNT(names))) {
        memcpy(settings->language, languages[index], strlen(languages[index]) + 1);
    }
}

static void add_buttons(TernUi *ui, WorkshopMenus *menus, TernWorld *world)
{
    tern_ui_grid(ui, 2);
    if (tern_ui_button(ui, "Speak")) {
        tern_send(world, (TernSubtitle, .text = "Hello! Every word here is translated."));
        tern_play_tone(world, .frequency = 520, .slide = 0.7f);
    }
    menus->closed = tern_ui_button(ui, "Look around") || tern_ui_back(ui);
    tern_ui_settings(ui);
    menus->leaving |= tern_ui_button(ui, "Quit");
    tern_ui_end(ui);
}

TERN_SYSTEM(workshop_menu, write_res(TernUi, ui), write_res(WorkshopMenus, menus), write_res(TernSettings, settings),
            res(TernControls, controls), res(TernTime, time), res(TernFrame, frame), res(WorkshopRobot, robot),
            world(world), send(WorkshopRobot), send(TernSubtitle), send(TernSoundRequest))
{
    static const char *const tabs[] = {"Robot", "Moves", "Paint", "About"}, *const answers[] = {"Quit", "Stay"};
    // A change takes until the next tick to arrive, so the menus keep their own copy meanwhile.
    menus->robot = frame->ticks ? *robot : menus->robot;
    menus->closed &= !tern_frame_action(controls, 0, "open_menu").pressed;
    if (menus->closed) {
        tern_ui_label(ui, "A and D turn, Space stomps, Escape opens the menu.");
        return;
    }
    tern_ui_panel(ui, .title = "Robot workshop", .place = TERN_PLACE_START, .offset = {20, 0}, .width = 586);
    tern_ui_tabs(ui, &menus->tab, tabs, TERN_COUNT(tabs));
    tern_ui_scroll(ui, tabs[menus->tab], 260);
    bool changed = menus->tab == 0 && robot_page(ui, &menus->robot, time);
    changed |= menus->tab == 1 && moves_page(ui, &menus->robot);
    changed |= menus->tab == 2 && paint_page(ui, &menus->robot);
    if (menus->tab == 3) {
        about_page(ui, menus->banner);
    }
    tern_ui_end(ui);
    tern_ui_separator(ui);
    choose_language(ui, settings);
    add_buttons(ui, menus, world);
    tern_ui_end(ui);
    if (changed) {
        tern_send(world, copy(WorkshopRobot, menus->robot));
    }
    if (menus->leaving) {
        const int answer = tern_ui_message(ui, "Leave the workshop?", "Your robot will not be kept.", answers, 2);
        menus->leaving = answer < 0;
        if (answer == 0) {
            tern_quit(world, 0);
        }
    }
}

TERN_SYSTEM(name_plate, write_res(TernUi, ui), res(TernHud, hud), res(WorkshopMenus, menus))
{
    tern_ui_panel(ui, .place = TERN_PLACE_TOP_END, .passive = true, .bare = true);
    tern_ui_next(ui, .verbatim = true, .text_size = 40, .align = TERN_ALIGN_END);
    tern_ui_heading(ui, menus->robot.name);
    if (hud->draw_calls) {
        tern_ui_next(ui, .text_size = 15, .align = TERN_ALIGN_END);
        tern_ui_label(ui, "Draw calls for this screen: {n}", ("n", .number = hud->draw_calls));
    }
    tern_ui_end(ui);
}

// The robot stands on the side that the menu leaves free.
TERN_SYSTEM(frame_robot, write(TernCamera, camera), presentation_only, res(TernUi, ui), res(WorkshopMenus, menus),
            res(TernFrame, frame))
{
    const float side = menus->closed ? 0 : strcmp(tern_language(ui->translations), "ar") == 0 ? 1.3f : -1.3f;
    camera->look_at.x = tern_lerp(camera->look_at.x, side, frame->index > 1 ? tern_min(8 * frame->dt, 1) : 1);
}

// Hills under a dusk sky.
static TernAsset paint_banner(const TernWorld *world)
{
    TernColor8 *pixels = tern_alloc(sizeof *pixels * BANNER_WIDTH * BANNER_HEIGHT);
    for (int i = 0; i < BANNER_WIDTH * BANNER_HEIGHT; i++) {
        const int row = i / BANNER_WIDTH;
        const float x = (float)(i % BANNER_WIDTH), y = (float)row;
        TernColor color = tern_color_lerp(tern_color_from_hex(0x3a3f8f), tern_color_from_hex(0xffa060), y / 34);
        for (int hill = 1; hill <= 3; hill++) {
            const float n = (float)hill, ridge = 17 + 7 * n + 5 * tern_sin(x * 0.045f / tern_sqrt(n) + 2 * n);
            color = tern_color_lerp(color, tern_color_from_hex(0x1a1c40), 0.5f * tern_clamp(y - ridge, 0, 1));
        }
        pixels[i] = tern_color_pack(color);
    }
    const TernImageData image = {.width = BANNER_WIDTH, .height = BANNER_HEIGHT, .pixels = pixels};
    const TernAsset banner = tern_asset_from_image(world, "workshop/banner", &image);
    tern_free(pixels);
    return banner;
}

TERN_SYSTEM(open_workshop, commands(world), write_res(WorkshopMenus, menus))
{
    menus->banner = paint_banner(world);
    tern_spawn(world, (TernTransform, .position = {0, 1.5f, 6}),
               (TernCamera, .look_at = {0, 0.8f, 0}, .fov_y = TERN_DEGREES(28.0f)));
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    TernFiles *files = tern_asset_files(world);
    tern_files_mount_embedded(files, "workshop_po", workshop_catalogues);
    TernTranslations *words =
        tern_translations_create(&(TernTranslationsDesc){.files = files, .folder = "workshop_po"});
    tern_set_resource(world, (WorkshopMenus, .words = words, .robot = {TERN_DEFAULTS(WorkshopRobot)}));
    tern_edit_resource(world, TernUi)->translations = words;
    tern_bind(app, "open_menu", TERN_KEY_ESCAPE, .frame_only = true);
    tern_bind(app, "open_menu", TERN_PAD_START, .frame_only = true);
    return words && tern_language_set(words, tern_app_flag(app, "--language", "CODE", "begin in en, de or ar")) &&
           tern_add_system(app, open_workshop, .stage = TERN_STARTUP) &&
           tern_add_system(app, name_plate, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, workshop_menu, .stage = TERN_FRAME_UPDATE, .after = {TERN_LABEL(name_plate)}) &&
           tern_add_system(app, frame_robot, .stage = TERN_FRAME_UPDATE, .after = {TERN_LABEL(workshop_menu)});
}

const TernFeature workshop_view_feature = {
    .name = "workshop_view", .setup = setup, .needs = {"workshop", "settings"}, .presentation = true};
