// A frame's widgets are a tree of nodes. Systems build it, "end_ui" lays it out and paints it, and the next frame's
// input is tested against it: against what the player saw.
#ifndef TERN_UI_WIDGETS_TREE_H
#define TERN_UI_WIDGETS_TREE_H

#include <tern/input.h>
#include <tern/platform.h>
#include <tern/ui/hud.h>
#include <tern/ui/widgets.h>

// The input contexts: of a menu or a text box, and of a passive panel under the mouse.
#define MENU_CONTEXT "tern_ui"
#define POINTER_CONTEXT "tern_ui_pointer"

enum {
    MAX_COMMANDS = 32,
    MAX_TYPED_BYTES = 4096,
    REMEMBERED_MENUS = 16,
};

typedef enum Kind {
    KIND_PANEL,
    KIND_ROW,
    KIND_GRID, // Also a column.
    KIND_CARD,
    KIND_SCROLL,
    KIND_LIST,
    KIND_TABS,
    KIND_LABEL, // The first that holds no others.
    KIND_HEADING,
    KIND_IMAGE,
    KIND_SPACE,
    KIND_SEPARATOR,
    KIND_BUTTON,
    KIND_TAB,
    KIND_ITEM,
    KIND_CHECKBOX, // The first that is a label and a control.
    KIND_SLIDER,
    KIND_CHOICE,
    KIND_TEXT_BOX,
    KIND_PROGRESS,
} Kind;

// What a player asks for, on any device.
typedef enum Verb {
    VERB_NONE,
    VERB_UP,
    VERB_DOWN,
    VERB_LEFT,
    VERB_RIGHT,
    VERB_NEXT,
    VERB_PREVIOUS,
    VERB_ACCEPT,
    VERB_BACK,
    VERB_PAGE_BACK,
    VERB_PAGE_ON,
    VERB_PRESS,
    VERB_RELEASE,
} Verb;

typedef struct Command {
    Verb verb;
    int control;
    TernVec2 at;
} Command;

typedef struct Node {
    Kind kind;
    uint64_t id, key; // The key is the hash of its untranslated text.
    struct Node *parent, *panel, *first, *last, *next;
    struct Node *outer; // Of a container: the one that was open before it.
    TernUiStyle style;
    TernUiPanelDesc desc;
    const char *text, *value;
    const char **items;
    size_t item_count;
    int columns;
    size_t digits; // Of a slider: the length of its longest number.
    TernAsset image;
    float share;         // Of a slider, a bar or a checkbox.
    bool chosen, covers; // A menu that covers hides the menus before it.
    bool clickable, focusable, lets_clicks_through;
    unsigned takes; // A bit for each direction that works it, in place of moving the focus.
    // Layout.
    TernVec2 want;
    float least_height, content_height;
    float *widths;
    TernRect rect, control, clip;
    // Carried from frame to frame.
    float scroll, glow;
    bool fresh;
} Node;

typedef struct Tree {
    TernArena arena;
    TERN_ARRAY(Node *) nodes, panels;
    TernMap by_id, repeats;
    Node *menu; // The topmost.
} Tree;

// The text box that has the focus works on a copy, because editing needs the fonts and a widget's call has none.
typedef struct Editor {
    uint64_t id;
    char text[MAX_TYPED_BYTES], composing[32];
    size_t size, caret, anchor;
    float shift; // How far the text is scrolled.
    double touched;
    bool changed;
    bool on_screen, capitals; // The pad's keyboard.
} Editor;

typedef struct TernUiState {
    Tree trees[2], *now, *before;
    Node *open, *latest, *loose; // The last is the panel of widgets that have none.
    int depth;
    TernUiStyle next;
    TernFiles *own_files;
    TernTranslations *own_words;
    bool mirrored;
    double seconds;

    Command queue[MAX_COMMANDS];
    size_t queued;
    bool acted;       // The last command pressed something or went back, which may have closed its menu.
    Command doubtful; // This frame's key, if it came straight after such a command.
    int repeating;
    float repeat_in;
    uint8_t modifiers, modifiers_of[TERN_KEY_CONTROL]; // Now, and when each key went down.
    bool by_pad, deaf;

    TernVec2 pointer, pressed_at, dragged_to;
    bool pointer_known;
    float grabbed_scroll;
    uint64_t hot, held, focus;
    struct {
        uint64_t menu, focus;
    } remembered[REMEMBERED_MENUS];
    size_t next_remembered;

    // What this frame's input did, for the widgets to pick up.
    uint64_t clicked, dragged, worked, back;
    Verb verb; // What was done to `worked`.
    int page_turn;
    bool turned; // Tabs took that turn.

    Editor editor;
    bool bound, was_captured, typing;

    bool settings_open;
    int settings_page;
} State;

// Lengths in the HUD's units.
typedef struct Metrics {
    float scale, em, gap, padding, radius, row, item, inset, control;
} Metrics;

enum {
    WITH_CONTROL = 1,
    WITH_SHIFT = 2,
};

static inline bool is_container(const Node *node)
{
    return node->kind < KIND_LABEL;
}

static inline bool scrolls(const Node *node)
{
    return node->kind == KIND_PANEL || node->kind == KIND_SCROLL || node->kind == KIND_LIST;
}

static inline float scroll_range(const Node *node)
{
    const float range = node->content_height - node->rect.height;
    return scrolls(node) && range > 0.5f ? range : 0;
}

static inline TernRect rect_grown(TernRect rect, float x, float y)
{
    return (TernRect){rect.x - x, rect.y - y, rect.width + 2 * x, rect.height + 2 * y};
}

static inline TernRect rect_within(TernRect a, TernRect b)
{
    const float x = tern_max(a.x, b.x), y = tern_max(a.y, b.y);
    return (TernRect){x, y, tern_max(tern_min(a.x + a.width, b.x + b.width) - x, 0),
                      tern_max(tern_min(a.y + a.height, b.y + b.height) - y, 0)};
}

// So much of a rectangle's width, at its start or its end.
static inline TernRect rect_side(const State *state, TernRect rect, float width, bool end)
{
    return (TernRect){end != state->mirrored ? rect.x + rect.width - width : rect.x, rect.y, width, rect.height};
}

// tree.c
Node *tern_ui_find(const Tree *tree, uint64_t id);
Node *tern_ui_add(TernUi *ui, Kind kind, const char *text);
Node *tern_ui_open(TernUi *ui, Kind kind, const char *name);
const char *tern_ui_translate(const TernUi *ui, const char *text);
// A copy that lasts for this frame and the next, translated unless the node is verbatim.
const char *tern_ui_words(TernUi *ui, const Node *node, const char *text);
const char *tern_ui_language(const TernUi *ui);
void tern_ui_next_tree(State *state);

// layout.c
Metrics tern_ui_metrics(const TernUi *ui);
TernTextStyle tern_ui_text_style(const TernUi *ui, const Node *node);
// Where a node's text wraps.
TernRect tern_ui_text_area(const TernUi *ui, const Node *node);
TernRect tern_ui_track(const TernUi *ui, const Node *slider);
TernRect tern_ui_scroll_thumb(const TernUi *ui, const Node *node);
void tern_ui_lay_out(TernUi *ui, TernHud *hud, const TernWorld *world);

// paint.c
void tern_ui_paint(TernUi *ui, TernHud *hud, float seconds);

// commands.c
void tern_ui_gather(State *state, const TernControls *controls, const TernControlEvent *events, size_t count,
                    float window_scale, float seconds);
bool tern_ui_take(State *state, Command *command);
// Once the frame's widgets are known.
void tern_ui_keep_stray_key(State *state);

// pointer.c
// The innermost node under a point that could be clicked or scrolled, or null where the game has the mouse.
Node *tern_ui_node_at(const TernUi *ui, TernVec2 point);
void tern_ui_point(TernUi *ui, TernHud *hud, const Command *command);
void tern_ui_hover(TernUi *ui, TernHud *hud, const TernControls *controls, float seconds);

// focus.c
void tern_ui_navigate(TernUi *ui, const Command *command);
// After layout: keeps the focus on something that is there.
void tern_ui_settle_focus(TernUi *ui);

// editor.c
void tern_editor_follow(Editor *editor, uint64_t id, const char *text, size_t size);
void tern_editor_insert(Editor *editor, const char *text);
void tern_editor_type(TernUi *ui, TernHud *hud, TernWindow *window, const TernTextEvent *event);
void tern_editor_point(TernUi *ui, TernHud *hud, const Node *box, TernVec2 at, bool extend);
// Where the box's text begins, so that the caret shows.
TernVec2 tern_editor_origin(TernUi *ui, const Node *box, const TernTextLayout *layout);

// dialogs.c
void tern_ui_screen_keyboard(TernUi *ui, TernHud *hud);

// functions.c
bool tern_ui_add_functions(TernApp *app);

#endif
