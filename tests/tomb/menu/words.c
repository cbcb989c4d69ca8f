// The catalogues against the game's sources: nothing missing, and nothing left over.
#include "seat.h"

#include <ctype.h>

enum {
    LONGEST = 512,
    MOST_BYTES = 1 << 20,
};

typedef struct Words {
    TernArena arena;
    TERN_ARRAY(const char *) shown; ///< To a player.
    TernMap written;                ///< The hashes of those, and of all other literals.
} Words;

// A literal is shown if it stands in the argument of that number of one of these, or has a {placeholder}. So is one
// that begins as a sentence does, in the folders that paint, unless it names a stage or a type. The relay shows
// nothing.
static const struct {
    const char *before;
    int argument;
} places[] = {{"TOMB_WORDS(", 0},       {"tomb_say(", 1},        {"tomb_notify(", 1},     {"tern_tr(", 1},
              {"tern_ui_button(", 1},   {"tern_ui_label(", 1},   {"tern_ui_heading(", 1}, {"tern_ui_choice(", 1},
              {"tern_ui_checkbox(", 1}, {"tern_ui_slider(", 1},  {"tern_ui_panel(", 1},   {"tern_ui_text_box(", 1},
              {"tern_ui_message(", 1},  {"tern_ui_message(", 2}, {"tern_ui_progress(", 1}};

// From an opening quote on, with the literals that follow it. Returns their end.
static const char *read_literal(const char *at, char text[LONGEST])
{
    size_t length = 0;
    while (*at == '"') {
        for (at++; *at && *at != '"'; at++) {
            const bool escaped = *at == '\\';
            at += escaped;
            text[length] = (char)(escaped && *at == 'n' ? '\n' : *at);
            length += length + 1 < LONGEST;
        }
        at += *at != 0;
        at += strspn(at, " \n");
    }
    text[length] = 0;
    return at;
}

static void add_shown(Words *words, const char *text)
{
    bool letters = false, inside = false;
    for (const char *at = text; *at; at++) {
        inside = *at == '{' || (inside && *at != '}');
        letters |= !inside && isalpha((unsigned char)*at);
    }
    if (letters) {
        tern_array_push(&words->shown, tern_arena_text(&words->arena, text));
        tern_map_set(&words->written, tern_hash_text(text), 1);
    }
}

static void read_argument(Words *words, const char *at, int argument)
{
    char text[LONGEST];
    for (int depth = 0, number = 0; *at && depth >= 0 && number <= argument;) {
        if (*at == '"') {
            at = read_literal(at, text);
            add_shown(words, depth == 0 && number == argument ? text : "");
        } else {
            depth += (*at == '(') - (*at == ')');
            number += *at++ == ',' && depth == 0;
        }
    }
}

static bool has_placeholder(const char *text)
{
    const char *open = strchr(text, '{');
    const size_t length = open ? strspn(open + 1, "abcdefghijklmnopqrstuvwxyz_") : 0;
    return length > 0 && open[length + 1] == '}';
}

static bool follows(const char *source, const char *at, const char *before)
{
    return (size_t)(at - source) >= strlen(before) && strncmp(at - strlen(before), before, strlen(before)) == 0;
}

static void read_source(Words *words, const char *path, const char *source)
{
    const bool script = strstr(path, ".lua") != NULL;
    const bool paints = strncmp(path, "menu/", 5) == 0 || strncmp(path, "view/", 5) == 0 ||
                        strncmp(path, "show/", 5) == 0 ||
                        (strncmp(path, "race/", 5) == 0 && strcmp(path, "race/relay.c") != 0);
    char text[LONGEST];
    for (const char *at = source; *at;) {
        if (*at == '"') {
            const bool title = script && follows(source, at, "title = ");
            const bool name = follows(source, at, ".name = ") || follows(source, at, ".stage = ") ||
                              follows(source, at, "placing = {");
            at = read_literal(at, text);
            tern_map_set(&words->written, tern_hash_text(text), 1);
            const bool sentence = paints && !name && isupper((unsigned char)text[0]) && islower((unsigned char)text[1]);
            add_shown(words, title || sentence || has_placeholder(text) ? text : "");
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '\'' && at[1] && at[2]) {
            at += at[1] == '\\' ? 4 : 3;
        } else {
            for (size_t i = 0; (*at == 't' || *at == 'T') && i < TERN_COUNT(places); i++) {
                if (strncmp(at, places[i].before, strlen(places[i].before)) == 0) {
                    read_argument(words, at + strlen(places[i].before), places[i].argument);
                }
            }
            at++;
        }
    }
}

static char *read_game_file(const char *name)
{
    char *path = tern_text_format("%s/%s", GAME_FOLDER, name), *text = tern_files_read(NULL, path, MOST_BYTES, NULL);
    assert_non_null(text);
    tern_free(path);
    return text;
}

static void gather(Words *words, const TernControls *controls)
{
    TernFileList *files = tern_files_list(NULL, GAME_FOLDER, 3);
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->entries[i].path, *dot = strrchr(path, '.');
        if (strcmp(path, "flow/scripts/own.lua") == 0 || (dot && strcmp(dot, ".c") == 0)) {
            char *source = read_game_file(path);
            read_source(words, path, source);
            tern_free(source);
        }
    }
    tern_free(files);
    // The settings show "quick_save" as "Quick save".
    size_t count = 0;
    const char *const *actions = tern_controls_actions(controls, &count);
    for (size_t i = 0; i < count; i++) {
        char name[LONGEST];
        snprintf(name, sizeof name, "%c%s", toupper(actions[i][0]), actions[i] + 1);
        for (char *at = strchr(name, '_'); at; at = strchr(at, '_')) {
            *at = ' ';
        }
        add_shown(words, name);
    }
}

static bool keeps_placeholders(const char *text, const char *translation)
{
    bool kept = true;
    for (const char *open = strchr(text, '{'); open; open = strchr(open + 1, '{')) {
        char name[LONGEST];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(open, "}") + 1, open);
        kept &= strstr(translation, name) != NULL;
    }
    return kept;
}

static int count_faults(const Words *words, const TernTranslations *translations)
{
    int faults = 0;
    char name[64], text[LONGEST];
    snprintf(name, sizeof name, "view/po/%s.po", tern_language(translations));
    for (size_t i = 0; i < words->shown.count; i++) {
        const char *shown = words->shown.items[i], *translation = tern_tr(translations, shown);
        if (translation == shown || !keeps_placeholders(shown, translation)) {
            print_error("%s lacks \"%s\", or one of its placeholders\n", name, shown);
            faults++;
        }
    }
    char *catalogue = read_game_file(name);
    for (const char *at = strstr(catalogue, "\nmsgid \""); at; at = strstr(at + 1, "\nmsgid \"")) {
        read_literal(strchr(at, '"'), text);
        if (text[0] && !tern_map_get(&words->written, tern_hash_text(text), &(uint64_t){0})) {
            print_error("%s has \"%s\", which the game does not say\n", name, text);
            faults++;
        }
    }
    tern_free(catalogue);
    return faults;
}

TEST(each_catalogue_has_all_that_is_shown_and_no_more)
{
    Seat seat = sit_down(NULL, false);
    TernTranslations *translations = tern_resource(seat.play.world, TernUi)->translations;
    Words words = {0};
    gather(&words, tern_resource(seat.play.world, TernControls));
    assert_true(words.shown.count > 100);
    int faults = 0;
    size_t language = 1;
    for (; tern_language_at(translations, language); language++) {
        assert_true(tern_language_set(translations, tern_language_at(translations, language)));
        faults += count_faults(&words, translations);
    }
    tern_array_free(&words.shown);
    tern_map_free(&words.written);
    tern_arena_free(&words.arena);
    tomb_play_end(&seat.play);
    assert_true(language >= 4);
    assert_int_equal(faults, 0);
}

int run_word_tests(void)
{
    const struct CMUnitTest tests[] = {scratch_test(each_catalogue_has_all_that_is_shown_and_no_more)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
