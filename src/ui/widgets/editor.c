// Editing the text of the box that has the focus.
#include "tree.h"

#include <string.h>

static bool continues(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

// At most `room` bytes of the text, in whole characters.
static size_t length_within(const char *text, size_t room)
{
    size_t length = strlen(text);
    if (length > room) {
        length = room;
        while (length > 0 && continues(text[length])) {
            length--;
        }
    }
    return length;
}

void tern_editor_follow(Editor *editor, uint64_t id, const char *text, size_t size)
{
    editor->size = TERN_MIN(size, MAX_TYPED_BYTES);
    const size_t length = length_within(text, editor->size - 1);
    const bool same = length == strlen(editor->text) && memcmp(editor->text, text, length) == 0;
    if (editor->id != id || (!editor->changed && !same)) {
        memcpy(editor->text, text, length);
        editor->text[length] = editor->composing[0] = 0;
        editor->caret = editor->anchor = length;
        editor->id = id;
        editor->shift = 0;
        editor->changed = false;
    }
}

static void erase_selection(Editor *editor)
{
    const size_t from = TERN_MIN(editor->caret, editor->anchor), to = TERN_MAX(editor->caret, editor->anchor);
    memmove(editor->text + from, editor->text + to, strlen(editor->text + to) + 1);
    editor->caret = editor->anchor = from;
    editor->changed |= from != to;
}

void tern_editor_insert(Editor *editor, const char *text)
{
    erase_selection(editor);
    const size_t length = length_within(text, editor->size - 1 - TERN_MIN(strlen(editor->text), editor->size - 1));
    char *at = editor->text + editor->caret;
    memmove(at + length, at, strlen(at) + 1);
    // It is one line, whatever is pasted.
    for (size_t i = 0; i < length; i++) {
        at[i] = (char)((unsigned char)text[i] < ' ' ? ' ' : text[i]);
    }
    editor->caret = editor->anchor = editor->caret + length;
    editor->changed |= length > 0;
}

static void use_clipboard(Editor *editor, TernWindow *window, int key)
{
    const size_t from = TERN_MIN(editor->caret, editor->anchor), to = TERN_MAX(editor->caret, editor->anchor);
    if (key == TERN_KEY_V) {
        char *text = tern_window_clipboard(window);
        tern_editor_insert(editor, text);
        tern_free(text);
    } else if (from != to) {
        char selected[MAX_TYPED_BYTES] = "";
        memcpy(selected, editor->text + from, to - from);
        if (!tern_window_set_clipboard(window, selected)) {
            tern_log(TERN_LOG_WARNING, "%s", tern_error());
        } else if (key == TERN_KEY_X) {
            erase_selection(editor);
        }
    }
}

static const TernTextLayout *layout_of(TernUi *ui, TernHud *hud, const Node *box)
{
    const TernTextStyle style = tern_ui_text_style(ui, box);
    return tern_text_layout(hud, ui->state->editor.text, &style);
}

static void press_key(Editor *editor, const TernTextLayout *layout, int key, unsigned with)
{
    const bool words = with & WITH_CONTROL, selected = editor->caret != editor->anchor;
    if (key == TERN_KEY_BACKSPACE || key == TERN_KEY_DELETE) {
        const TernTextStep back = words ? TERN_TEXT_PREVIOUS_WORD : TERN_TEXT_PREVIOUS;
        const TernTextStep on = words ? TERN_TEXT_NEXT_WORD : TERN_TEXT_NEXT;
        editor->caret =
            selected ? editor->caret : tern_text_step(layout, editor->caret, key == TERN_KEY_DELETE ? on : back);
        erase_selection(editor);
        return;
    }
    if (key == TERN_KEY_HOME || key == TERN_KEY_END) {
        editor->caret = key == TERN_KEY_HOME ? 0 : strlen(editor->text);
    } else if (key == TERN_KEY_LEFT || key == TERN_KEY_RIGHT) {
        const bool on = (key == TERN_KEY_RIGHT) != layout->right_to_left;
        const size_t edge = on ? TERN_MAX(editor->caret, editor->anchor) : TERN_MIN(editor->caret, editor->anchor);
        const TernTextStep word = on ? TERN_TEXT_NEXT_WORD : TERN_TEXT_PREVIOUS_WORD;
        const TernTextStep step = words ? word : on ? TERN_TEXT_NEXT : TERN_TEXT_PREVIOUS;
        editor->caret = selected && !with ? edge : tern_text_step(layout, editor->caret, step);
    } else {
        return;
    }
    editor->anchor = with & WITH_SHIFT ? editor->anchor : editor->caret;
}

// Shortcuts go by the letter on the key, where the layout has Latin ones.
static int shortcut_of(TernWindow *window, int key)
{
    const char *label = window ? tern_window_key_label(window, key) : "";
    return label[0] >= 'A' && label[0] <= 'Z' && !label[1] ? TERN_KEY_A + label[0] - 'A' : key;
}

void tern_editor_type(TernUi *ui, TernHud *hud, TernWindow *window, const TernTextEvent *event)
{
    State *state = ui->state;
    Editor *editor = &state->editor;
    const Node *box = tern_ui_find(state->before, editor->id);
    if (!box || event->key < 0 || event->key >= TERN_KEY_CONTROL) {
        return;
    }
    char text[sizeof event->text] = "";
    memcpy(text, event->text, sizeof text - 1);
    const unsigned with = state->modifiers_of[event->key];
    const int shortcut = with & WITH_CONTROL ? shortcut_of(window, event->key) : 0;
    editor->touched = state->seconds;
    if (event->composing) {
        memcpy(editor->composing, text, sizeof text);
    } else if (text[0]) {
        editor->composing[0] = 0;
        tern_editor_insert(editor, text);
    } else if (shortcut == TERN_KEY_A) {
        editor->anchor = 0;
        editor->caret = strlen(editor->text);
    } else if (window && (shortcut == TERN_KEY_C || shortcut == TERN_KEY_X || shortcut == TERN_KEY_V)) {
        use_clipboard(editor, window, shortcut);
    } else if (!editor->composing[0]) {
        press_key(editor, layout_of(ui, hud, box), event->key, with);
    }
}

TernVec2 tern_editor_origin(TernUi *ui, const Node *box, const TernTextLayout *layout)
{
    Editor *editor = &ui->state->editor;
    const TernRect room = rect_grown(box->control, -tern_ui_metrics(ui).em / 2, 0);
    const float excess = layout->size.x - room.width;
    float shift = ui->state->mirrored ? excess : 0;
    if (editor->id == box->id && excess > 0) {
        const float caret = tern_text_caret(layout, editor->caret).x;
        shift = editor->shift = tern_clamp(tern_clamp(editor->shift, caret - room.width, caret), 0, excess);
    }
    return (TernVec2){room.x - shift, room.y + (room.height - layout->line_height) / 2};
}

void tern_editor_point(TernUi *ui, TernHud *hud, const Node *box, TernVec2 at, bool extend)
{
    Editor *editor = &ui->state->editor;
    if (editor->id == box->id) {
        const TernTextLayout *layout = layout_of(ui, hud, box);
        editor->caret = tern_text_hit(layout, (TernVec2){at.x - tern_editor_origin(ui, box, layout).x, 0});
        editor->anchor = extend ? editor->anchor : editor->caret;
        editor->touched = ui->state->seconds;
    }
}
