// The tool's widgets, painted with the HUD. Lengths are window units, whatever the game has made of the HUD's.
#ifndef TERN_INSPECTOR_KIT_H
#define TERN_INSPECTOR_KIT_H

#include <tern/input/devices.h>
#include <tern/platform/feature.h>
#include <tern/ui/hud.h>

enum {
    ROW = 22,
    PAD = 8,
    LINE_BYTES = 1024,
    MAX_CLIPS = 8,
    LAYER_SCENE = 100000, // Above all of the game's.
    LAYER_PANELS,
    LAYER_POPUP,
};

// As 0xRRGGBBAA.
#define INK_PANEL 0x1c1f26ffu
#define INK_BAR 0x15171cffu
#define INK_EDGE 0x0b0c0fffu
#define INK_HEADER 0x282c36ffu
#define INK_WELL 0x111318ffu
#define INK_BUTTON 0x303541ffu
#define INK_HOVER 0xffffff14u
#define INK_TEXT 0xdde1e9ffu
#define INK_QUIET 0x8a93a5ffu
#define INK_FAINT 0x565e6effu
#define INK_ACCENT 0xffbe46ffu
#define INK_CHOSEN 0x2f5490ffu
#define INK_FRAMES 0xb9a4f0ffu // Of presentation data.
#define INK_ERROR 0xff8478ffu
#define INK_X 0xf0605affu
#define INK_Y 0x86d452ffu
#define INK_Z 0x559cffffu
typedef uint32_t Ink;

typedef enum TextFlags {
    TEXT_BOLD = 1,
    TEXT_CENTER = 2,
    TEXT_RIGHT = 4,
    TEXT_SMALL = 8
} TextFlags;
typedef enum ButtonFlags {
    BUTTON_ON = 1,
    BUTTON_DISABLED = 2,
    BUTTON_FLAT = 4
} ButtonFlags;

typedef struct KitEvent {
    TernControlEvent control; // If there is none, it is the text.
    TernTextEvent text;
} KitEvent;

// The one line of text that is being edited.
typedef struct Line {
    uint64_t id;
    char text[LINE_BYTES];
    size_t caret, anchor;
    float shift;
    TernRect box;
    bool seen;       // Its field was there in this frame.
    uint64_t ended;  // The field that gets `result`, in this frame.
    uint64_t wanted; // The field that takes the keyboard when it is next drawn.
    uint64_t before; // The field that was drawn last.
    int ended_by;    // A key, or 0 for a click elsewhere.
    bool changed;    // Something was typed in it, so a value that has moved on since is not put back.
    bool passing;    // Tab has left a field for the next.
    char result[LINE_BYTES];
} Line;

typedef struct Choice {
    const char *label, *hint;
    uint64_t value;
} Choice;

typedef struct Scroll {
    float offset, content;
} Scroll;

typedef struct Popup {
    uint64_t owner; // 0 while there is none.
    TernRect anchor;
    TERN_ARRAY(Choice) choices;
    TERN_ARRAY(uint32_t) matches;
    TernArena texts;
    const char *free_text; // What to call the typed text, where that is a choice too.
    char search[LINE_BYTES];
    size_t cursor;
    Scroll scroll;
    bool stale, is_color;
    TernVec4 hsva;
    uint64_t answered; // The owner that has yet to take `answer`, or `hsva`.
    Choice answer;     // Of typed text, the value is UINT64_MAX.
} Popup;

typedef struct Kit {
    TernHud *hud;
    TernWindow *window;
    TernVec2 size;
    float unit; // Of the HUD, for each of ours.
    double seconds;
    TernRect clips[MAX_CLIPS];
    int clip;

    TERN_ARRAY(KitEvent) queue;
    bool held[TERN_CONTROL_COUNT];
    TernVec2 pointer, motion, pressed_at;
    float wheel;
    int pressed, released; // At most one key or button in a frame.
    bool blocked;          // A popup has the pointer.

    uint64_t active; // What the left button went down on.
    bool dragged;
    double drag_start, drag_step, drag_travel;
    Line line;
    Popup popup;
    char tip[256];

    TernMap mark_of; // Where each named widget is in this frame.
    TERN_ARRAY(TernRect) marks;
} Kit;

static inline bool rect_has(TernRect rect, TernVec2 point)
{
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.width && point.y < rect.y + rect.height;
}

static inline TernRect rect_inset(TernRect rect, float x, float y)
{
    return (TernRect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

// Each of these takes a strip off a side of `rect`.

static inline TernRect cut_left(TernRect *rect, float width)
{
    rect->x += width;
    rect->width -= width;
    return (TernRect){rect->x - width, rect->y, width, rect->height};
}

static inline TernRect cut_right(TernRect *rect, float width)
{
    rect->width -= width;
    return (TernRect){rect->x + rect->width, rect->y, width, rect->height};
}

static inline TernRect cut_top(TernRect *rect, float height)
{
    rect->y += height;
    rect->height -= height;
    return (TernRect){rect->x, rect->y - height, rect->width, height};
}

static inline TernRect cut_bottom(TernRect *rect, float height)
{
    rect->height -= height;
    return (TernRect){rect->x, rect->y + rect->height, rect->width, height};
}

static inline uint64_t id_in(uint64_t outer, const char *name)
{
    return tern_hash_combine(outer, tern_hash_text(name));
}

static inline bool holds_control(const Kit *kit)
{
    return kit->held[TERN_KEY_LEFT_CONTROL] || kit->held[TERN_KEY_RIGHT_CONTROL];
}

static inline bool holds_shift(const Kit *kit)
{
    return kit->held[TERN_KEY_LEFT_SHIFT] || kit->held[TERN_KEY_RIGHT_SHIFT];
}

static inline bool holds_alt(const Kit *kit)
{
    return kit->held[TERN_KEY_LEFT_ALT] || kit->held[TERN_KEY_RIGHT_ALT];
}

static inline Ink axis_ink(size_t axis)
{
    return axis == 0 ? INK_X : axis == 1 ? INK_Y : axis == 2 ? INK_Z : INK_QUIET;
}

// paint.c

TernTextStyle tern_kit_style(const Kit *kit, Ink ink, unsigned flags);
void tern_kit_fill(Kit *kit, TernRect rect, Ink ink, float radius);
void tern_kit_frame(Kit *kit, TernRect rect, Ink ink, float radius);
void tern_kit_stroke(Kit *kit, TernVec2 from, TernVec2 to, float width, Ink ink);
void tern_kit_dot(Kit *kit, TernVec2 center, float radius, Ink ink);
void tern_kit_chevron(Kit *kit, TernRect rect, bool down, Ink ink);
// One line, which ends in an ellipsis if it is too long. Returns its width.
float tern_kit_text(Kit *kit, TernRect rect, const char *text, Ink ink, unsigned flags);
float tern_kit_measure(Kit *kit, const char *text, unsigned flags);
void tern_kit_push_clip(Kit *kit, TernRect rect);
void tern_kit_pop_clip(Kit *kit);
bool tern_kit_shows(const Kit *kit, TernRect rect);
// With a decimal point in any locale. It lasts for the frame.
const char *tern_kit_decimal(Kit *kit, const char *format, double number);

// widgets.c

// Takes the input that has queued up, as far as one press or release.
void tern_kit_begin(Kit *kit, TernHud *hud, TernWindow *window, double seconds);
void tern_kit_end(Kit *kit);
void tern_kit_free(Kit *kit);
// The key for the letter that is printed on this one, as shortcuts go by that.
int tern_kit_letter(const Kit *kit, int key);
// For a test to click. The rectangle is all zeros if there was no such widget.
void tern_kit_mark(Kit *kit, const char *name, TernRect rect);
TernRect tern_kit_find(const Kit *kit, const char *name);
bool tern_kit_over(const Kit *kit, TernRect rect);
// Uses the press up.
bool tern_kit_clicked(Kit *kit, TernRect rect);
// True from a press in `rect` to its release.
bool tern_kit_hold(Kit *kit, uint64_t id, TernRect rect);
// Shows in the status bar while the pointer is there.
void tern_kit_tip(Kit *kit, TernRect rect, const char *text);
bool tern_kit_button(Kit *kit, TernRect rect, const char *label, unsigned flags);
bool tern_kit_checkbox(Kit *kit, TernRect rect, bool on);
// A row of a list.
bool tern_kit_item(Kit *kit, TernRect row, const char *label, const char *hint, bool chosen);
// Looks like a field, and opens a popup.
bool tern_kit_dropdown(Kit *kit, TernRect rect, const char *label, Ink ink);
// Clips to the area until the end. Returns where the content begins, and how wide it may be.
TernRect tern_kit_begin_scroll(Kit *kit, Scroll *scroll, TernRect area);
void tern_kit_end_scroll(Kit *kit, Scroll *scroll, float content);
void tern_kit_scroll_to(Scroll *scroll, float height, size_t row);

// line.c

void tern_line_type(Kit *kit, const TernTextEvent *event);
void tern_line_end(Kit *kit, int key);
void tern_line_focus(Kit *kit, uint64_t id, const char *text);
// Returns the text in the frame in which editing ends, if it has changed, and otherwise null.
const char *tern_kit_field(Kit *kit, uint64_t id, TernRect rect, const char *text, const char *placeholder);
// Follows each key. Returns whether `text` changed.
bool tern_kit_search(Kit *kit, uint64_t id, TernRect rect, char *text, size_t size, const char *placeholder);

typedef struct NumberField {
    const char *shown, *exact; // At rest, and to edit.
    double value, step;        // The step is for each unit that the pointer is dragged.
    Ink stripe;
    const char *typed; // A result: the text, or null if `value` was dragged.
} NumberField;
// Whether it was typed or dragged.
bool tern_kit_number(Kit *kit, uint64_t id, TernRect rect, NumberField *field);

// popup.c

void tern_popup_open(Kit *kit, uint64_t owner, TernRect anchor, const char *free_text);
void tern_popup_offer(Kit *kit, const char *label, const char *hint, uint64_t value);
void tern_popup_sort(Kit *kit);
// What was chosen for this owner, once, or null.
const Choice *tern_popup_answer(Kit *kit, uint64_t owner);
void tern_popup_open_color(Kit *kit, uint64_t owner, TernRect anchor, TernColor color);
bool tern_popup_color(Kit *kit, uint64_t owner, TernColor *color);
void tern_popup_show(Kit *kit);

#endif
