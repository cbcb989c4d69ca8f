// The feature "settings": loading them, making them take effect, saving them, and showing their pages and subtitles.
#include "app/hooks.h"
#include "file.h"
#include "pages.h"

#include <stdio.h>
#include <string.h>
#include <tern/audio.h>
#include <tern/io.h>
#include <tern/platform/feature.h>

typedef struct Keeper {
    char *path;
    bool damaged;
    TernSettings applied, saved;
    // The game's own choices, from before the player's replaced them.
    TernRenderSettings own;
    float own_volume, own_volumes[TERN_SOUND_GROUP_COUNT], own_rumble;
    const char *own_language;
    const TernTranslations *translations;
    const char *followed_language;
    Pages pages;
    TernSubtitle subtitle;
} Keeper;

static void destroy_keeper(void *value)
{
    Keeper *keeper = *(Keeper **)value;
    tern_free(keeper->path);
    tern_free(keeper);
}

TERN_RESOURCE(TernSettingsKeeper, presentation, destroy(destroy_keeper), opaque(Keeper *, keeper));

static bool are_equal(const TernSettings *a, const TernSettings *b)
{
    const TernType *type = TERN_TYPE(TernSettings);
    for (const TernField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (memcmp((const char *)a + field->offset, (const char *)b + field->offset,
                   field->count * field->type->size) != 0) {
            return false;
        }
    }
    return true;
}

// A file that the user named must be sound. Their usual one must not keep the game from starting.
static bool begin(TernApp *app, void *user)
{
    Keeper *keeper = user;
    const TernOptions *options = tern_resource(tern_app_world(app), TernOptions);
    TernSettings *settings = tern_edit_resource(tern_app_world(app), TernSettings);
    const bool named = keeper->path != NULL;
    if (!named && !options->headless) {
        keeper->path = tern_user_path(TERN_USER_SETTINGS, options->title, "settings.yaml");
    }
    keeper->damaged =
        keeper->path && tern_files_find(NULL, keeper->path, NULL) && !tern_settings_load(keeper->path, settings);
    if (keeper->damaged && !named) {
        tern_log(TERN_LOG_WARNING, "%s; using the default settings", tern_error());
    }
    keeper->saved = *settings;
    return !keeper->damaged || !named;
}

// A file that could not be read may be a later version's, so it is kept.
static void save(Keeper *keeper, const TernSettings *settings)
{
    if (!keeper->path || are_equal(&keeper->saved, settings)) {
        return;
    }
    keeper->saved = *settings;
    if (keeper->damaged) {
        char *aside = tern_text_format("%s.unread", keeper->path);
        keeper->damaged = rename(keeper->path, aside) != 0 && tern_files_find(NULL, keeper->path, NULL);
        tern_set_error("%s could not be read, and cannot be renamed to %s", keeper->path, aside);
        tern_free(aside);
    }
    if (keeper->damaged || !tern_settings_save(keeper->path, settings)) {
        tern_log(TERN_LOG_ERROR, "the settings were not saved: %s", tern_error());
    }
}

static bool end(TernApp *app, void *user)
{
    TernSettings *settings = tern_edit_resource(tern_app_world(app), TernSettings);
    if (settings) {
        tern_settings_clamp(settings);
        save(user, settings);
    }
    return true;
}

static void apply_window(TernWindow *window, const TernOptions *options, const TernSettings *old,
                         const TernSettings *to)
{
    const bool sized = to->width && to->height;
    const bool resizes = old->width != to->width || old->height != to->height || (old->fullscreen && sized);
    bool fine = old->fullscreen == to->fullscreen || tern_window_set_fullscreen(window, to->fullscreen);
    if (resizes && !to->fullscreen) {
        fine &= tern_window_set_size(window, sized ? to->width : options->width, sized ? to->height : options->height);
    }
    fine &= old->vsync == to->vsync || tern_window_set_swap_interval(window, to->vsync);
    if (!fine) {
        tern_log(TERN_LOG_WARNING, "%s", tern_error());
    }
}

// The player's `setting` puts `value` into `field`, until it is zero again.
#define OVERRIDE(setting, field, value)                                       \
    if (old->setting != to->setting) {                                        \
        keeper->own.field = old->setting ? keeper->own.field : render->field; \
        render->field = to->setting ? (value) : keeper->own.field;            \
    }

static void apply_graphics(Keeper *keeper, TernRenderSettings *render, const TernSettings *to)
{
    const TernSettings *old = &keeper->applied;
    OVERRIDE(quality, quality, to->quality)
    OVERRIDE(shadows, shadows, to->shadows)
    OVERRIDE(ambient_occlusion, ambient_occlusion, to->ambient_occlusion)
    OVERRIDE(bloom, bloom, to->bloom)
    OVERRIDE(antialiasing, samples, to->antialiasing == TERN_ANTIALIASING_MSAA ? 4 : 1)
    OVERRIDE(antialiasing, fxaa, to->antialiasing == TERN_ANTIALIASING_FXAA ? TERN_ON : TERN_OFF)
}

// The player's share multiplies the game's own level, which `field` holds while the share is 1.
static void apply_share(float *field, float *own, float old, float to)
{
    if (old != to) {
        *own = old == 1 ? *field : *own;
        *field = *own * to;
    }
}

// A slider that is linear in amplitude does nearly all its work in its lowest quarter.
static void apply_sound(Keeper *keeper, TernMixer *mixer, const TernSettings *to)
{
    const TernSettings *old = &keeper->applied;
    apply_share(&mixer->volume, &keeper->own_volume, old->volume * old->volume, to->volume * to->volume);
    for (size_t i = 0; i < TERN_SOUND_GROUP_COUNT; i++) {
        apply_share(&mixer->groups[i], &keeper->own_volumes[i], old->volumes[i] * old->volumes[i],
                    to->volumes[i] * to->volumes[i]);
    }
}

static void apply_language(Keeper *keeper, TernUi *ui, const TernSettings *to)
{
    TernTranslations *own_words = ui->state->own_words, *words = ui->translations ? ui->translations : own_words;
    const bool other_words = words != keeper->translations;
    if (other_words || strcmp(keeper->applied.language, to->language) != 0) {
        keeper->own_language =
            other_words || !keeper->applied.language[0] ? tern_language(words) : keeper->own_language;
        keeper->translations = words;
        if (!tern_language_set(words, to->language[0] ? to->language : keeper->own_language)) {
            tern_log(TERN_LOG_WARNING, "%s", tern_error());
        }
    }
    if (words != own_words && keeper->followed_language != tern_language(words)) {
        keeper->followed_language = tern_language(words);
        if (!tern_language_set(own_words, keeper->followed_language)) {
            tern_language_set(own_words, "en");
        }
    }
}

TERN_SYSTEM(apply_settings, write_res(TernSettings, settings), write_res(TernSettingsKeeper, owner),
            write_res(TernUi, ui), write_res(TernHud, hud), write_res(TernControls, controls),
            write_res(TernDrawn, drawn), write_optional_res(TernRenderSettings, render),
            write_optional_res(TernMixer, mixer), res(TernDisplay, display), res(TernOptions, options))
{
    Keeper *keeper = owner->keeper;
    const TernSettings *old = &keeper->applied;
    apply_language(keeper, ui, settings);
    if (!are_equal(old, settings)) {
        tern_settings_clamp(settings);
        if (display->window) {
            apply_window(display->window, options, old, settings);
        }
        if (render) {
            apply_graphics(keeper, render, settings);
        }
        if (mixer) {
            apply_sound(keeper, mixer, settings);
        }
        hud->zoom =
            old->text_size != settings->text_size ? hud->zoom / old->text_size * settings->text_size : hud->zoom;
        apply_share(&controls->rumble, &keeper->own_rumble, old->rumble, settings->rumble);
        drawn->field_of_view = settings->field_of_view;
        drawn->no_shake = !settings->shake;
        keeper->applied = *settings;
    }
    // Not for every step of a slider that is being dragged.
    if (!ui->state->held) {
        save(keeper, settings);
    }
}

static void show_subtitle(TernUi *ui, const TernSubtitle *subtitle)
{
    tern_ui_next(ui, .id = UINT32_MAX - 2);
    tern_ui_panel(ui, .place = TERN_PLACE_BOTTOM, .passive = true);
    ui->state->open->lets_clicks_through = true;
    tern_ui_next(ui, .align = TERN_ALIGN_CENTER);
    tern_ui_label(ui, subtitle->text);
    tern_ui_end(ui);
}

TERN_SYSTEM(show_settings, write_res(TernSettings, settings), write_res(TernSettingsKeeper, owner),
            write_res(TernUi, ui), write_res(TernControls, controls), res(TernFrame, frame),
            receive(TernSubtitle, subtitles, count))
{
    TernSubtitle *subtitle = &owner->keeper->subtitle;
    // What a failed script left open must not count against these.
    ui->state->open = NULL;
    ui->state->depth = 0;
    ui->state->next = (TernUiStyle){0};
    if (count) {
        *subtitle = subtitles[count - 1];
        subtitle->text[sizeof subtitle->text - 1] = 0;
        subtitle->seconds = subtitle->seconds > 0 ? subtitle->seconds : 1.5f + (float)strlen(subtitle->text) / 15;
    }
    if (subtitle->seconds > 0 && subtitle->text[0] && settings->subtitles) {
        show_subtitle(ui, subtitle);
    }
    subtitle->seconds -= frame->paused ? 0 : frame->dt;
    if (ui->state->settings_open) {
        tern_settings_pages(ui, &owner->keeper->pages, settings, controls);
    }
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    Keeper *keeper = TERN_NEW(Keeper);
    const char *path = tern_app_flag(app, "--settings", "FILE", "keep the player's settings in this file");
    keeper->path = path ? tern_text_copy(path) : NULL;
    keeper->applied = keeper->saved = TERN_VALUE(TernSettings);
    tern_set_resource(tern_app_world(app), (TernSettingsKeeper, .keeper = keeper));
    tern_set_resource(tern_app_world(app), (TernSettings));
    tern_app_hook(app, &(AppHooks){.begin = begin, .end = end}, keeper);
    return tern_add_system(app, apply_settings, .stage = TERN_FRAME_INPUT, .before = {"poll_window", "begin_hud"},
                           .main_thread = true) &&
           tern_add_system(app, show_settings, .stage = TERN_FRAME_PREPARE, .after = {"rumble_pads"},
                           .before = {"end_ui"});
}

const TernFeature *tern_settings_feature(void)
{
    static const TernFeature feature = {.name = "settings", .setup = set_up, .needs = {"ui"}, .presentation = true};
    return &feature;
}
