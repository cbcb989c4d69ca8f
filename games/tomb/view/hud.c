// What is written over the picture: health and air, notices, the keys at the start, and the photo camera's help.
#include "../constants.h"
#include "../game.h"
#include "../lara/lara.h"
#include "stage.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define NOTICE_SECONDS 3.0f
#define HELP_SECONDS 12.0f

TERN_RESOURCE(TombNotices, presentation, (char, text, 600), (float, left), // Seconds.
              (float, hurt), (float, help), (int32_t, health), (uint16_t, secrets), (uint32_t, carried),
              (uint32_t, slots), (bool, taking));

static void notify(TombNotices *notices, const char *text)
{
    snprintf(notices->text, sizeof notices->text, "%s", text);
    notices->left = NOTICE_SECONDS + (float)strlen(text) / 30;
}

void tomb_notify(TernWorld *world, const char *text)
{
    notify(tern_edit_resource(world, TombNotices), text);
}

static void paint_bar(TernHud *hud, float x, float share, uint32_t color, const char *title)
{
    tern_hud_box(hud, x, 24, 220, 14, .color = {0, 0, 0, 150}, .radius = 7, .border = 1,
                 .border_color = {255, 255, 255, 70});
    if (share > 0) {
        tern_hud_box(hud, x + 3, 27, 214 * tern_min(share, 1), 8, .color = TERN_RGB(color), .radius = 4);
    }
    tern_hud_text(hud, x + 4, 41, title, .size = 13, .outline = 1);
}

// The first control of an action, on the kind of device that was last used.
static const char *control_for(TernHud *hud, const TernControls *controls, const char *action)
{
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(bindings[i].action, action) == 0 &&
            (bindings[i].control >= TERN_PAD_SOUTH) == (controls->last_control >= TERN_PAD_SOUTH)) {
            return tern_hud_format(hud, "%s", tern_controls_label(controls, &bindings[i]).text);
        }
    }
    return "";
}

static void paint_help(TernHud *hud, const TernControls *controls, const char *const *pairs, size_t count, float fade)
{
    const char *line = "";
    for (size_t i = 0; i + 1 < count; i += 2) {
        line = tern_hud_format(hud, "%s%s%s: %s", line, i ? "     " : "", control_for(hud, controls, pairs[i]),
                               pairs[i + 1]);
    }
    const uint8_t alpha = (uint8_t)(255 * tern_clamp(fade, 0, 1));
    tern_hud_text(hud, hud->size.x / 2, hud->size.y - 22, line, .size = 16, .anchor = {0.5f, 1}, .outline = 1.5f,
                  .width = hud->size.x - 40, .align = TERN_ALIGN_CENTER, .color = {255, 244, 220, alpha},
                  .outline_color = {0, 0, 0, alpha});
}

static void watch(TombNotices *notices, const Tomb *tomb, const TernSlotStatus *slots)
{
    const uint32_t carried = (uint32_t)tern_list_count(&tomb->state->carried);
    if (slots && slots->count != notices->slots) {
        notices->slots = slots->count;
        notify(notices, slots->error[0] ? slots->error : slots->load ? "Loaded" : "Saved");
    } else if (tomb->state->secrets & ~notices->secrets) {
        notify(notices, "A secret!");
    } else if (carried > notices->carried) {
        notify(notices, "Taken");
    }
    notices->hurt = tomb->lara->health.value < notices->health ? NOTICE_SECONDS : notices->hurt;
    notices->health = tomb->lara->health.value;
    notices->secrets = tomb->state->secrets;
    notices->carried = carried;
}

TERN_SYSTEM(paint_hud, TOMB_READS(world), write_res(TernHud, hud), write_res(TombNotices, notices))
{
    static const char *const playing[] = {"forward", "run",  "jump", "jump", "action", "grab, climb, use",
                                          "walk",    "walk", "roll", "roll", "look",   "look",
                                          "menu",    "menu"};
    static const char *const photo[] = {"photo_forward", "fly",  "photo_up",   "rise",           "photo_turn", "turn",
                                        "photo_zoom",    "zoom", "photo_take", "take a picture", "photo_done", "back"};
    const TombStage *stage = tern_resource(world, TombStage);
    const TernControls *controls = tern_resource(world, TernControls);
    const float dt = tern_resource(world, TernFrame)->dt;
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    notices->taking = stage->photo && tern_frame_action(controls, 0, "photo_take").pressed;
    if (!tomb || notices->taking) {
        return;
    }
    watch(notices, tomb, tern_resource(world, TernSlotStatus));
    notices->left -= dt;
    notices->hurt -= dt;
    notices->help += stage->menu ? 0 : dt;
    if (notices->left > 0) {
        tern_hud_text(hud, hud->size.x / 2, 80, notices->text, .anchor = {0.5f, 0}, .outline = 2,
                      .width = 0.8f * hud->size.x, .align = TERN_ALIGN_CENTER);
    }
    if (stage->photo) {
        paint_help(hud, controls, photo, TERN_COUNT(photo), 1);
        return;
    }
    const float health = (float)tomb->lara->health.value / (float)TOMB_LARA_HEALTH.value;
    if (notices->hurt > 0 || stage->menu || health < 0.25f) {
        paint_bar(hud, 24, health, 0xd8483c, "Health");
    }
    if (tomb->her->air.value < TOMB_LARA_AIR.value && health > 0) {
        paint_bar(hud, hud->size.x - 244, (float)tomb->her->air.value / (float)TOMB_LARA_AIR.value, 0x58b4e8, "Air");
    }
    if (notices->help < HELP_SECONDS && !tern_resource(world, TernOptions)->headless) {
        paint_help(hud, controls, playing, TERN_COUNT(playing), HELP_SECONDS - notices->help);
    }
}

// Names it after the time, and never replaces another.
static char *photo_path(void)
{
    char stamp[32] = "";
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", gmtime(&now));
    char *folder = tern_user_path(TERN_USER_SAVES, TOMB_TITLE, "photos"), *path = NULL;
    for (int take = 1; folder && tern_folder_create(folder) && (!path || tern_files_find(NULL, path, NULL)); take++) {
        tern_free(path);
        path = tern_string_format("%s/%s-%d.png", folder, stamp, take);
    }
    tern_free(folder);
    return path;
}

TERN_SYSTEM(take_photo, write_optional_res(TernCanvas, canvas), write_res(TombNotices, notices))
{
    if (!canvas || !notices->taking) {
        return;
    }
    const TernTexture picture = tern_gfx_back_buffer(canvas->gfx);
    const TernTextureDesc size = tern_texture_desc(canvas->gfx, picture);
    const size_t count = (size_t)size.width * (size_t)size.height;
    const TernImageData image = {(uint32_t)size.width, (uint32_t)size.height, tern_alloc(count * sizeof(TernColor8)),
                                 NULL};
    char *path = photo_path();
    const bool read = path && tern_texture_read(canvas->gfx, picture, NULL, image.pixels, count * sizeof(TernColor8));
    for (size_t i = 0; i < count; i++) {
        image.pixels[i].a = 255;
    }
    notify(notices, read && tern_image_data_write_png(&image, path) ? path : tern_error());
    tern_free(path);
    tern_free(image.pixels);
}

bool tomb_hud_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (TombNotices));
    return tern_add_system(app, paint_hud, .stage = TERN_FRAME_UPDATE, .after = {TOMB_AIM_EYE}) &&
           tern_add_system(app, take_photo, .sets = {TERN_OVERLAY});
}
