// The settings' menu, and all its pages but that of the controls.
#include "pages.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_LANGUAGES = 128
};

void tern_ui_open_settings(TernUi *ui, TernSettingsPage page)
{
    ui->state->settings_open = true;
    ui->state->settings_page = TERN_MIN(TERN_MAX((int)page, 0), (int)TERN_PAGE_ACCESSIBILITY);
}

bool tern_ui_settings_are_open(const TernUi *ui)
{
    return ui->state->settings_open;
}

void tern_ui_settings(TernUi *ui)
{
    if (tern_ui_button(ui, "Settings")) {
        tern_ui_open_settings(ui, TERN_PAGE_GRAPHICS);
    }
}

static int choose(TernUi *ui, const char *label, int index, const char *const *items, size_t count)
{
    tern_ui_choice(ui, label, &index, items, count);
    return index;
}

static void choose_switch(TernUi *ui, const char *label, TernSwitch *value)
{
    static const char *const states[] = {"Automatic", "On", "Off"};
    *value = (TernSwitch)choose(ui, label, (int)*value, states, TERN_COUNT(states));
}

static void choose_window_size(TernUi *ui, TernSettings *settings)
{
    static const int sizes[][2] = {{0, 0}, {1280, 720}, {1600, 900}, {1920, 1080}, {2560, 1440}, {3840, 2160}};
    char own[32];
    snprintf(own, sizeof own, "%d × %d", settings->width, settings->height);
    const char *const names[] = {"Automatic",   "1280 × 720",  "1600 × 900", "1920 × 1080",
                                 "2560 × 1440", "3840 × 2160", own};
    size_t found = 0;
    while (found < TERN_COUNT(sizes) && (sizes[found][0] != settings->width || sizes[found][1] != settings->height)) {
        found++;
    }
    int index = (int)found;
    tern_ui_next(ui, .disabled = settings->fullscreen);
    if (tern_ui_choice(ui, "Window size", &index, names, TERN_MAX(found + 1, TERN_COUNT(sizes)))) {
        settings->width = sizes[index][0];
        settings->height = sizes[index][1];
    }
}

static void graphics_page(TernUi *ui, TernSettings *settings)
{
    static const char *const qualities[] = {"Automatic", "Low", "Medium", "High"};
    static const char *const smoothing[] = {"Automatic", "Off", "FXAA", "MSAA"};
    tern_ui_checkbox(ui, "Full screen", &settings->fullscreen);
    choose_window_size(ui, settings);
    tern_ui_checkbox(ui, "Vertical sync", &settings->vsync);
    settings->quality = (TernQuality)choose(ui, "Quality", (int)settings->quality, qualities, TERN_COUNT(qualities));
    settings->antialiasing =
        (TernAntialiasing)choose(ui, "Anti-aliasing", (int)settings->antialiasing, smoothing, TERN_COUNT(smoothing));
    choose_switch(ui, "Shadows", &settings->shadows);
    choose_switch(ui, "Ambient occlusion", &settings->ambient_occlusion);
    choose_switch(ui, "Bloom", &settings->bloom);
}

static void sound_page(TernUi *ui, TernSettings *settings)
{
    static const char *const groups[TERN_SOUND_GROUP_COUNT] = {"Effects", "Music", "Ambience", "Speech", "Interface"};
    tern_ui_slider(ui, "Master volume", &settings->volume, .step = 0.05f);
    tern_ui_separator(ui);
    for (size_t i = 0; i < TERN_SOUND_GROUP_COUNT; i++) {
        tern_ui_slider(ui, groups[i], &settings->volumes[i], .step = 0.05f);
    }
}

// Each in its own words, so that a player who cannot read the current one finds theirs.
static const char *language_name(const char *code)
{
    static const char *const names[][2] = {
        {"ar", "العربية"},    {"cs", "Čeština"},     {"da", "Dansk"},       {"de", "Deutsch"},
        {"el", "Ελληνικά"},   {"en", "English"},     {"es", "Español"},     {"fa", "فارسی"},
        {"fi", "Suomi"},      {"fr", "Français"},    {"he", "עברית"},       {"hu", "Magyar"},
        {"it", "Italiano"},   {"ja", "日本語"},      {"ko", "한국어"},      {"nb", "Norsk"},
        {"nl", "Nederlands"}, {"pl", "Polski"},      {"pt", "Português"},   {"pt_BR", "Português (Brasil)"},
        {"ro", "Română"},     {"ru", "Русский"},     {"sv", "Svenska"},     {"tr", "Türkçe"},
        {"uk", "Українська"}, {"zh_CN", "简体中文"}, {"zh_TW", "繁體中文"},
    };
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        if (strcmp(names[i][0], code) == 0) {
            return names[i][1];
        }
    }
    return code;
}

static void language_page(TernUi *ui, TernSettings *settings)
{
    const TernTranslations *words = ui->translations ? ui->translations : ui->state->own_words;
    const char *names[MOST_LANGUAGES];
    size_t count = 0;
    int index = -1;
    for (; count < MOST_LANGUAGES && tern_language_at(words, count); count++) {
        names[count] = language_name(tern_language_at(words, count));
        index = strcmp(tern_language_at(words, count), tern_language(words)) == 0 ? (int)count : index;
    }
    tern_ui_next(ui, .verbatim = true);
    if (tern_ui_list(ui, "languages", &index, names, count)) {
        snprintf(settings->language, sizeof settings->language, "%s", tern_language_at(words, (size_t)index));
    }
}

// A slider for the text's size would move under the mouse that drags it.
static void accessibility_page(TernUi *ui, TernSettings *settings)
{
    static const char *const sizes[] = {"75%", "100%", "125%", "150%", "175%", "200%"};
    int size = TERN_MAX((int)tern_round(settings->text_size * 4) - 3, 0);
    if (tern_ui_choice(ui, "Text size", &size, sizes, TERN_COUNT(sizes))) {
        settings->text_size = (float)(size + 3) / 4;
    }
    tern_ui_checkbox(ui, "Subtitles", &settings->subtitles);
    tern_ui_slider(ui, "Field of view", &settings->field_of_view, .min = 0.5f, .max = 1.5f, .step = 0.05f,
                   .percent = true);
    tern_ui_checkbox(ui, "Camera shake", &settings->shake);
    tern_ui_slider(ui, "Vibration", &settings->rumble, .step = 0.05f);
}

// The page shows every player's. A reset may change the list, so that is read afresh for each.
static void reset_controls(TernControls *controls)
{
    for (uint64_t player = 0; player <= UINT32_MAX;) {
        size_t count = 0;
        tern_controls_reset(controls, (uint32_t)player, NULL);
        const TernBinding *bindings = tern_controls_bindings(controls, &count);
        uint64_t next = UINT64_MAX;
        for (size_t i = 0; i < count; i++) {
            next = bindings[i].player > player ? TERN_MIN(next, (uint64_t)bindings[i].player) : next;
        }
        player = next;
    }
}

// Copies a run of fields, from `first` up to `next`.
#define RESET(first, next)                                                                                            \
    memcpy((char *)settings + offsetof(TernSettings, first), (const char *)&defaults + offsetof(TernSettings, first), \
           (next)-offsetof(TernSettings, first))

static void reset_page(int page, TernSettings *settings, TernControls *controls)
{
    const TernSettings defaults = TERN_VALUE(TernSettings);
    if (page == TERN_PAGE_GRAPHICS) {
        RESET(fullscreen, offsetof(TernSettings, volume));
    } else if (page == TERN_PAGE_SOUND) {
        RESET(volume, offsetof(TernSettings, language));
    } else if (page == TERN_PAGE_LANGUAGE) {
        RESET(language, offsetof(TernSettings, text_size));
    } else if (page == TERN_PAGE_CONTROLS) {
        reset_controls(controls);
    } else {
        RESET(text_size, sizeof defaults);
    }
}

static void add_footer(TernUi *ui, Pages *pages)
{
    tern_ui_row(ui);
    pages->asks_to_reset |= tern_ui_button(ui, "Restore defaults");
    tern_ui_next(ui, .grow = true, .verbatim = true, .color = ui->theme.accent,
                 .text_size = 0.75f * ui->theme.text_size, .align = TERN_ALIGN_CENTER);
    tern_ui_label(ui, pages->notice);
    tern_ui_next(ui, .width = 7 * ui->theme.text_size);
    if (tern_ui_button(ui, "Back") || tern_ui_back(ui)) {
        ui->state->settings_open = false;
        pages->notice[0] = 0;
    }
    tern_ui_end(ui);
}

void tern_settings_pages(TernUi *ui, Pages *pages, TernSettings *settings, TernControls *controls)
{
    static const char *const tabs[] = {"Graphics", "Sound", "Language", "Controls", "Accessibility"};
    static const char *const answers[] = {"Restore", "Cancel"};
    int *page = &ui->state->settings_page;
    tern_ui_panel(ui, .title = "Settings", .width = 40 * ui->theme.text_size, .dim = true);
    ui->state->open->covers = true;
    if (tern_ui_tabs(ui, page, tabs, TERN_COUNT(tabs))) {
        pages->notice[0] = 0;
    }
    tern_ui_scroll(ui, tabs[*page], 20.5f * ui->theme.text_size);
    ui->state->open->key = 0;
    if (*page == TERN_PAGE_CONTROLS) {
        tern_bindings_page(ui, pages, controls);
    } else {
        (*page == TERN_PAGE_GRAPHICS   ? graphics_page
         : *page == TERN_PAGE_SOUND    ? sound_page
         : *page == TERN_PAGE_LANGUAGE ? language_page
                                       : accessibility_page)(ui, settings);
    }
    tern_ui_end(ui);
    add_footer(ui, pages);
    tern_ui_end(ui);

    tern_bindings_prompt(ui, pages, controls);
    if (pages->asks_to_reset) {
        const int answer =
            tern_ui_message(ui, tabs[*page], "Restore this page's defaults?", answers, TERN_COUNT(answers));
        pages->asks_to_reset = answer < 0;
        if (answer == 0) {
            reset_page(*page, settings, controls);
            pages->notice[0] = 0;
        }
    }
}
