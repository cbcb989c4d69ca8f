#include "words.h"

#include "../game.h"

#include <stdio.h>
#include <string.h>

#define HINT_SIZE 15.0f
#define HINT_LINE 30.0f
#define HINT_GAP 22.0f
#define CAP_PADDING 7.0f

enum {
    MOST_HINTS = 12
};

extern const TernEmbeddedFile tomb_catalogues[];

typedef struct Catalogues {
    TernFiles *files;
    TernTranslations *translations;
} Catalogues;

static void destroy_catalogues(void *value)
{
    Catalogues *catalogues = *(Catalogues **)value;
    tern_translations_destroy(catalogues->translations);
    tern_files_destroy(catalogues->files);
    tern_free(catalogues);
}

TERN_RESOURCE(TombCatalogues, presentation, destroy(destroy_catalogues), opaque(Catalogues *, catalogues));

bool tomb_words_setup(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    Catalogues *own = TERN_NEW(Catalogues);
    tern_set_resource(world, (TombCatalogues, .catalogues = own));
    own->files = tern_files_create();
    tern_files_mount_embedded(own->files, "po", tomb_catalogues);
    own->translations = tern_translations_create(&(TernTranslationsDesc){.files = own->files, .folder = "po"});
    TernUi *ui = tern_edit_resource(world, TernUi);
    ui->translations = own->translations;
    ui->theme = TERN_VALUE(TernUiTheme, .radius = 4, .gap = 7, .text = TOMB_CREAM, .quiet_text = TOMB_QUIET,
                           .panel = {22, 18, 14, 242}, .border = {240, 200, 110, 70}, .control = {54, 44, 33, 255},
                           .well = {12, 10, 8, 255}, .accent = TOMB_GOLD, .backdrop = {6, 4, 2, 150});
    return own->translations && tern_language_set(own->translations, NULL);
}

TombLine tomb_say_with(const TernWorld *world, const char *text, const TernPlaceholder *placeholders, size_t count)
{
    const char *translated = text[0] ? tern_tr(tern_resource(world, TernUi)->translations, text) : text;
    TombLine line;
    // Text without placeholders may be a title or a file's name, whose braces mean nothing.
    const TernPlaceholder whole = {"text", translated, 0};
    tern_fill_placeholders(line.text, sizeof line.text, count ? translated : "{text}", count ? placeholders : &whole,
                           count ? count : 1);
    return line;
}

TombLine tomb_clock(int32_t ticks)
{
    const int seconds = TERN_MAX(ticks, 0) / TOMB_TICK_RATE, minutes = seconds / 60;
    TombLine line;
    if (minutes < 60) {
        snprintf(line.text, sizeof line.text, "%d:%02d", minutes, seconds % 60);
    } else {
        snprintf(line.text, sizeof line.text, "%d:%02d:%02d", minutes / 60, minutes % 60, seconds % 60);
    }
    return line;
}

bool tomb_pressed_anywhere(const TernControls *controls, const char *action)
{
    size_t count = 0;
    const TernBinding *bindings = tern_controls_bindings(controls, &count);
    for (const TernBinding *binding = bindings; binding < bindings + count; binding++) {
        bool pressed = controls->pressed[binding->control] && strcmp(binding->action, action) == 0;
        for (int i = 0; i < TERN_MAX_MODIFIERS; i++) {
            pressed &= !binding->with[i] || controls->value[binding->with[i]] != 0;
        }
        if (pressed) {
            return true;
        }
    }
    return false;
}

// Empty if the device that was last used has no control for it.
static TernBindingLabel label_of(const TernControls *controls, const TombHint *hint)
{
    const TernControl control = tern_control_is_pad((TernControl)controls->last_control) ? hint->pad : hint->key;
    const TernBindingLabel bound =
        hint->action ? tern_controls_prompt(controls, 0, hint->action) : (TernBindingLabel){""};
    return bound.text[0] ? bound : tern_controls_label(controls, &(TernBinding){.control = control});
}

// Only keys that are named by a word. A pad's buttons keep what is printed on them.
static TernBindingLabel translated(const TernTranslations *translations, TernBindingLabel label)
{
    static const char *const names[] = {TOMB_WORDS("Up"),    TOMB_WORDS("Down"),    TOMB_WORDS("Left"),
                                        TOMB_WORDS("Right"), TOMB_WORDS("Space"),   TOMB_WORDS("Enter"),
                                        TOMB_WORDS("Shift"), TOMB_WORDS("Control"), TOMB_WORDS("Escape")};
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        if (strcmp(label.text, names[i]) == 0) {
            snprintf(label.text, sizeof label.text, "%s", tern_tr(translations, names[i]));
            break;
        }
    }
    return label;
}

typedef struct Chip {
    TernBindingLabel key;
    const char *text;
    float cap, width;
} Chip;

static void paint_chips(TernHud *hud, const Chip *chips, size_t count, TernVec2 at, float alpha)
{
    for (const Chip *chip = chips; chip < chips + count; chip++) {
        tern_hud_box(hud, at.x, at.y - 12, chip->cap, 24,
                     .color = tern_color8_fade((TernColor8){16, 13, 10, 190}, alpha), .radius = 4, .border = 1,
                     .border_color = tern_color8_fade(TOMB_GOLD, 0.55f * alpha));
        tern_hud_text(hud, at.x + chip->cap / 2, at.y, chip->key.text, .size = HINT_SIZE, .anchor = {0.5f, 0.5f},
                      .color = tern_color8_fade(TOMB_GOLD, alpha));
        tern_hud_text(hud, at.x + chip->cap + CAP_PADDING, at.y, chip->text, .size = HINT_SIZE, .anchor = {0, 0.5f},
                      .color = tern_color8_fade(TOMB_CREAM, alpha));
        at.x += chip->width;
    }
}

void tomb_paint_hints(const TernWorld *world, TernHud *hud, const TombHint *hints, size_t count, float alpha)
{
    const TernTextStyle style = TERN_VALUE(TernTextStyle, .size = HINT_SIZE);
    const TernTranslations *translations = tern_resource(world, TernUi)->translations;
    Chip chips[MOST_HINTS];
    size_t starts[MOST_HINTS + 1] = {0}, lines = 0, used = 0;
    float widths[MOST_HINTS] = {0};
    for (size_t i = 0; i < TERN_MIN(count, MOST_HINTS); i++) {
        Chip chip = {translated(translations, label_of(tern_resource(world, TernControls), &hints[i])),
                     tern_tr(translations, hints[i].text), 0, 0};
        if (!chip.key.text[0]) {
            continue;
        }
        chip.cap = tern_text_measure(hud, chip.key.text, &style).x + 2 * CAP_PADDING;
        chip.width = chip.cap + CAP_PADDING + tern_text_measure(hud, chip.text, &style).x + HINT_GAP;
        lines += lines == 0 || widths[lines - 1] + chip.width > hud->size.x - HINT_GAP;
        widths[lines - 1] += chip.width;
        chips[used++] = chip;
        starts[lines] = used;
    }
    for (size_t line = 0; line < lines; line++) {
        const TernVec2 at = {(hud->size.x - widths[line] + HINT_GAP) / 2,
                             hud->size.y - HINT_LINE * (float)(lines - line)};
        tern_hud_box(hud, at.x - 8, at.y - HINT_LINE / 2, widths[line] - HINT_GAP + 16, HINT_LINE, .radius = 6,
                     .color = tern_color8_fade((TernColor8){10, 8, 6, 170}, alpha));
        paint_chips(hud, chips + starts[line], starts[line + 1] - starts[line], at, alpha);
    }
}
