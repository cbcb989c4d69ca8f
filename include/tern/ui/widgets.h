/// Menus and tool panels. A system in TERN_FRAME_UPDATE says in each frame what there is, and the engine lays it out:
///
///     TERN_SYSTEM(menu, write_res(TernUi, ui), world(world))
///     {
///         tern_ui_panel(ui, .title = "Paused");
///         if (tern_ui_button(ui, "Quit")) {
///             tern_quit(world, 0);
///         }
///         tern_ui_end(ui);
///     }
///
/// Text is UTF-8, may be null, is translated, and is copied. A widget is known from frame to frame by its panel and its
/// untranslated text. Lengths are the HUD's units times `scale`. Those that take a value return whether it changed.
#ifndef TERN_UI_WIDGETS_H
#define TERN_UI_WIDGETS_H

#include <tern/io/translations.h>
#include <tern/ui/text.h>

enum {
    TERN_MAX_UI_DEPTH = 32, ///< Of panels and containers inside each other.
    TERN_UI_LAYER = 100,    ///< The HUD's layer on which panels are painted.
};

/// Colours are sRGB. Every widget's height and padding follow `text_size`.
#define TERN_DEFAULTS_TernUiTheme                                                                   \
    (.text_size = 20, .radius = 8, .gap = 8, .padding = 26, .text = {236, 240, 248, 255},           \
     .quiet_text = {154, 166, 190, 255}, .panel = {20, 25, 39, 246}, .border = {255, 255, 255, 26}, \
     .control = {43, 52, 76, 255}, .well = {11, 14, 24, 255}, .accent = {255, 190, 70, 255},        \
     .accent_text = {32, 22, 4, 255}, .backdrop = {4, 6, 14, 140})
TERN_STRUCT(TernUiTheme,                               //
            (TernAsset, font),                         ///< Default: the HUD's.
            (float, text_size), (float, radius),       //
            (float, gap),                              ///< Between widgets.
            (float, padding),                          ///< Inside a panel.
            (TernColor8, text),                        //
            (TernColor8, quiet_text),                  ///< Of what matters less.
            (TernColor8, panel), (TernColor8, border), //
            (TernColor8, control),                     ///< Of buttons and tracks.
            (TernColor8, well),                        ///< Of text boxes and lists.
            (TernColor8, accent),                      ///< Of what has the focus or is on.
            (TernColor8, accent_text),                 ///< On the accent.
            (TernColor8, backdrop));                   ///< Over the screen, behind a panel with `dim`.

/// What every widget takes. A system in TERN_FRAME_UPDATE declares `write_res(TernUi, ui)`.
#define TERN_DEFAULTS_TernUi (.theme = {TERN_DEFAULTS(TernUiTheme)}, .scale = 1)
TERN_RESOURCE(TernUi, presentation,
              // The game sets these.
              (TernUiTheme, theme),                     //
              (float, scale),                           ///< Of the widgets alone. TernHud.zoom scales the HUD too.
              opaque(TernTranslations *, translations), ///< The game's, or null. It must outlive the app's frames.
              (TernTextDirection, direction),           ///< Right to left mirrors it all. Default: the language's.
              // The engine sets these.
              (bool, has_keys),                     ///< A menu or a text box keeps all input from the game's actions.
              (bool, has_pointer),                  ///< The mouse's buttons and wheel are kept from them.
              opaque(struct TernUiState *, state)); ///< Private.

/// Start and end are left and right, or the reverse when mirrored.
TERN_ENUM(TernUiPlace, TERN_PLACE_CENTER, TERN_PLACE_TOP, TERN_PLACE_BOTTOM, TERN_PLACE_START, TERN_PLACE_END,
          TERN_PLACE_TOP_START, TERN_PLACE_TOP_END, TERN_PLACE_BOTTOM_START, TERN_PLACE_BOTTOM_END);

typedef struct TernUiPanelDesc {
    const char *title;
    TernUiPlace place;
    TernVec2 offset; ///< From that place, toward the end and down.
    float width;     ///< Default: the content's.
    bool passive;    ///< The game keeps the keyboard and pads, and the mouse outside it. Otherwise it is a menu.
    bool bare;       ///< It has no background.
    bool dim;        ///< It darkens what is behind.
} TernUiPanelDesc;

/// What tern_ui_next changes of one widget or container.
TERN_STRUCT(TernUiStyle,                     //
            (float, width), (float, height), ///< Default: the content's, and as wide as its column.
            (float, text_size),              ///< Default: the theme's.
            (TernColor8, color),             ///< Of a label's text, an image, or a bar. Default: the theme's.
            (TernAlign, align),              ///< Other than the start, it keeps its own width and goes there.
            (uint32_t, id),                  ///< Stands for its text in telling it from others, if that changes.
            (bool, grow),                    ///< Its column takes the spare width of its row or grid.
            (bool, disabled),                ///< A container's contents too.
            (bool, verbatim),                ///< Its text and items are not translated, such as players' names.
            (bool, focus));                  ///< It takes the focus when it appears. Default: a menu's first.

TERN_STRUCT(TernUiSliderDesc,           //
            (float, min), (float, max), ///< Default 0 to 1, in percent.
            (float, step),              ///< Default: none for the mouse, and a twentieth of the range for keys.
            (bool, percent));           ///< Shows 1 as 100%.

#ifndef __cplusplus
/// Begins a panel, by the fields of TernUiPanelDesc: `tern_ui_panel(ui, .title = "Paused", .dim = true);`
#define tern_ui_panel(...) \
    tern_ui_panel_with(TERN_PP_FIRST(__VA_ARGS__), __extension__ &(TernUiPanelDesc){TERN_PP_REST(__VA_ARGS__)})
/// `tern_ui_next(ui, .disabled = !saved);`
#define tern_ui_next(ui, ...) tern_ui_next_with((ui), &(TernUiStyle){__VA_ARGS__})
/// Wraps if it must. Takes the placeholders of tern_fill: `tern_ui_label(ui, "{n} gold", ("n", .number = gold));`
#define tern_ui_label(ui, ...)                                                                       \
    tern_ui_label_with((ui), TERN_PP_FIRST(__VA_ARGS__),                                             \
                       (const TernPlaceholder[]){TERN_PP_EACH(TERN_PP_PLACEHOLDER, __VA_ARGS__){0}}, \
                       TERN_PP_MORE(__VA_ARGS__))
/// `tern_ui_slider(ui, "Fuel", &tonnes, .max = 50, .step = 0.5f)`
#define tern_ui_slider(ui, label, ...)                             \
    tern_ui_slider_with((ui), (label), TERN_PP_FIRST(__VA_ARGS__), \
                        __extension__ &(TernUiSliderDesc){TERN_PP_REST(__VA_ARGS__)})
#endif

// Containers. End each with tern_ui_end.

/// A column that floats over the game and earlier panels, and scrolls if the screen is too low. The last menu has the
/// input. Widgets outside any panel go into a passive one at the top start.
TERN_API void tern_ui_panel_with(TernUi *ui, const TernUiPanelDesc *desc);
/// Its widgets stand side by side.
TERN_API void tern_ui_row(TernUi *ui);
/// Its widgets stand one below another.
TERN_API void tern_ui_column(TernUi *ui);
/// Fills its rows one after the other. It has 1 to 256 columns, each as wide as its widest.
TERN_API void tern_ui_grid(TernUi *ui, int columns);
/// A column of this height, or for 0 of what the screen allows. `name` keeps its position apart from others'.
TERN_API void tern_ui_scroll(TernUi *ui, const char *name, float height);
/// A column of images and text that works as one button, and is as high as its row. Returns whether it was pressed;
/// end it either way. `name` is not shown.
TERN_API bool tern_ui_card(TernUi *ui, const char *name);
TERN_API void tern_ui_end(TernUi *ui);

TERN_API void tern_ui_next_with(TernUi *ui, const TernUiStyle *style);

// What only shows.

TERN_API void tern_ui_label_with(TernUi *ui, const char *text, const TernPlaceholder *placeholders, size_t count);
/// A label that is not translated.
TERN_API void tern_ui_printf(TernUi *ui, const char *format, ...) TERN_PRINTF(2, 3);
TERN_API void tern_ui_heading(TernUi *ui, const char *text);
/// A unit for each texel, unless it is given a width or a height. A camera's texture needs both.
TERN_API void tern_ui_image(TernUi *ui, TernAsset image);
/// `share` is from 0 to 1.
TERN_API void tern_ui_progress(TernUi *ui, const char *label, float share);
TERN_API void tern_ui_space(TernUi *ui);
TERN_API void tern_ui_separator(TernUi *ui);

// What the player works.

/// Whether it was pressed.
TERN_API bool tern_ui_button(TernUi *ui, const char *text);
TERN_API bool tern_ui_checkbox(TernUi *ui, const char *label, bool *value);
TERN_API bool tern_ui_slider_with(TernUi *ui, const char *label, float *value, const TernUiSliderDesc *desc);
/// Shows one item, between arrows.
TERN_API bool tern_ui_choice(TernUi *ui, const char *label, int *index, const char *const *items, size_t count);
/// Edits one line of up to `size` bytes with its final zero, and at most 4,096. A pad gets a keyboard on the screen.
TERN_API bool tern_ui_text_box(TernUi *ui, const char *label, char *text, size_t size);
/// Scrolls past six items, and reads only those in view. `name` is not shown. An index of -1 is none.
TERN_API bool tern_ui_list(TernUi *ui, const char *name, int *index, const char *const *items, size_t count);
/// Follow it with the page at `index`. Shoulder buttons, Page Up and Page Down work a menu's first tabs from anywhere.
TERN_API bool tern_ui_tabs(TernUi *ui, int *index, const char *const *items, size_t count);
/// A menu of its own, to call until it gives a button's index in place of -1. Going back is the last button.
TERN_API int tern_ui_message(TernUi *ui, const char *title, const char *text, const char *const *buttons, size_t count);
/// Inside a menu: whether Escape, or a pad's East or Start, was pressed in it.
TERN_API bool tern_ui_back(TernUi *ui);

/// Where the topmost widget with this untranslated text or name was in the last frame, in the HUD's units: for painting
/// on it, or for a test to click. All zeros if there was none.
TERN_API TernRect tern_ui_bounds(const TernUi *ui, const char *text);
/// Whether the widget before this call has the focus, such as for a line of help.
TERN_API bool tern_ui_focused(const TernUi *ui);
/// Whether that widget, or one of its items, was pressed as a button is: for a list whose items open.
TERN_API bool tern_ui_pressed(const TernUi *ui);

/// "ui": a default presentation feature of tern::tern. Its system "begin_ui" reads the input in TERN_FRAME_INPUT, and
/// "end_ui" lays out and paints in TERN_FRAME_PREPARE.
TERN_API const TernFeature *tern_ui_feature(void);

#endif
