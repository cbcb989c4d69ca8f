// No test sets a locale, so all of this runs in the C locale.
#include "support/allocations.h"
#include "support/scratch.h"
#include "support/seeds.h"

#include <pthread.h>

#define HEADER(rule) "msgid \"\"\nmsgstr \"Plural-Forms: " rule "\\n\"\n"
#define MESSAGE(id, text) "msgid \"" id "\"\nmsgstr \"" text "\"\n"

static atomic_size_t allocations;

static TernTranslations *open_folder(void)
{
    TernTranslations *translations = tern_translations_create(&(TernTranslationsDesc){.folder = "po"});
    assert_non_null(translations);
    return translations;
}

static TernTranslations *speak(const char *bytes, size_t size)
{
    keep_seed_for("po", bytes, size);
    put_file("po/xx.po", bytes, size);
    TernTranslations *translations = open_folder();
    assert_string_equal(tern_language_set(translations, "xx") ? "" : tern_error(), "");
    return translations;
}

static TernTranslations *speak_text(const char *text)
{
    return speak(text, strlen(text));
}

static void expect_version_1(TernTranslations *t)
{
    const size_t before = allocations;
    assert_string_equal(tern_tr(t, "Open"), "Otwórz");
    assert_string_equal(tern_tr_in(t, "door", "Open"), "Otwarte");
    assert_string_equal(tern_tr_in(t, "", "Open"), "Otwarty");
    assert_string_equal(tern_tr_in(t, "file", "Open"), "Open");
    assert_string_equal(tern_tr(t, "Two\nlines"), "Dwa\n\t\"wiersze\" \\ AB # %s%n");
    assert_string_equal(tern_tr(t, "Quit"), "Wyjdź");
    static const char *const untranslated[] = {"Save", "Load", "Old", "open", "key", ""};
    for (size_t i = 0; i < TERN_COUNT(untranslated); i++) {
        assert_ptr_equal(tern_tr(t, untranslated[i]), untranslated[i]);
    }
    assert_string_equal(tern_tr_plural_in(t, "music", "key", "keys", -1), "tonacja");
    assert_string_equal(tern_tr_plural_in(t, "music", "key", "keys", 112), "tonacji");
    assert_string_equal(tern_tr_plural(t, "key", "keys", 1), "key");
    assert_string_equal(tern_tr_plural(t, "key", "keys", 0), "keys");
    char line[40];
    tern_fill(line, sizeof line, tern_tr_plural(t, "{who} has {n} coin", "{who} has {n} coins", 22),
              ("who", .text = "Ola"), ("n", .number = 22));
    assert_string_equal(line, "22 monety ma Ola");
    assert_int_equal(allocations, before);
    tern_translations_destroy(t);
}

TEST(version_1_reads_the_same_however_it_was_saved)
{
    char *clean = tern_files_read(NULL, FIXTURES "version1.po", 1 << 20, NULL);
    static const char *const styles[][2] = {{"", "\n"}, {"\xef\xbb\xbf", "\r\n"}, {"\n\n", "\r"}, {" ", " \t\n\n  "}};
    for (size_t i = 0; i < TERN_COUNT(styles); i++) {
        TernText text = {0};
        tern_text_append(&text, "%s", styles[i][0]);
        for (const char *line = clean; *line; line += strcspn(line, "\n") + 1) {
            tern_text_append(&text, "%s%.*s", line == clean ? "" : styles[i][1], (int)strcspn(line, "\n"), line);
        }
        expect_version_1(speak_text(text.items));
        tern_array_free(&text);
    }
    tern_free(clean);
}

TEST(the_header_or_a_mark_gives_the_character_set)
{
    static const char *const cases[][2] = {
        {MESSAGE("", "Content-Type: text/plain; charset=ISO-8859-2\\n") MESSAGE("a", "Wyjd\xbc"), "Wyjdź"},
        {MESSAGE("", "Content-Type: text/plain; charset=ISO-8859-2\\n") MESSAGE("a", "Wyjdź"), "Wyjdź"},
        {MESSAGE("", "Content-Type: text/plain; charset=SHIFT_JIS\\n") MESSAGE("a", "\x95\x5c\\n"), "表\n"},
        {MESSAGE("", "charset=CHARSET\\nPlural-Forms: nplurals=INTEGER; plural=EXPRESSION;") MESSAGE("a", "é"), "é"}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        TernTranslations *t = speak_text(cases[i][0]);
        assert_string_equal(tern_tr(t, "a"), cases[i][1]);
        tern_translations_destroy(t);
    }
    static const uint16_t wide[] = u"\ufeffmsgid \"a\"\r\nmsgstr \"猫\"";
    TernTranslations *t = speak((const char *)wide, sizeof wide - 2);
    assert_string_equal(tern_tr(t, "a"), "猫");
    tern_translations_destroy(t);
}

// A rule is C, so the compiler says what each one means.
#pragma GCC diagnostic ignored "-Wparentheses"
#define RULES(X)                                                                                                \
    X(japanese, 0 * n)                                                                                          \
    X(french, (n > 1))                                                                                          \
    X(russian, n % 10 == 1 && n % 100 != 11                                    ? 0                              \
               : n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 10 || n % 100 >= 20) ? 1                              \
                                                                               : 2)                             \
    X(arabic, n == 0 ? 0 : n == 1 ? 1 : n == 2 ? 2 : n % 100 >= 3 && n % 100 <= 10 ? 3 : n % 100 >= 11 ? 4 : 5) \
    X(sums, (n - 3 - 2 + n * 7 / 2 / 3 % 5 * 2) % 6)                                                            \
    X(logic, n<5 == n % 2 || !(n % 3) && n> 9 ? n % 4 ? 1 : 2 : 3 + !!n)                                        \
    X(guarded, n != 0 && 100 / n > 3)
#define DEFINE_RULE(name, rule)      \
    static uint64_t name(uint64_t n) \
    {                                \
        return rule;                 \
    }
#define LIST_RULE(name, rule) {name, HEADER("nplurals=6; plural=" #rule ";")},
RULES(DEFINE_RULE)

TEST(plural_rules_mean_what_they_mean_in_c)
{
    static const struct {
        uint64_t (*pick)(uint64_t);
        const char *header;
    } rules[] = {RULES(LIST_RULE)};
    for (size_t i = 0; i < TERN_COUNT(rules); i++) {
        TernText text = {0};
        tern_text_append(&text, "%smsgid \"a\" msgid_plural \"b\"\n", rules[i].header);
        for (int form = 0; form < 6; form++) {
            tern_text_append(&text, "msgstr[%d] \"%d\"\n", form, form);
        }
        TernTranslations *t = speak_text(text.items);
        for (int64_t n = 0; n < INT64_MAX / 3; n += 1 + n / 300) {
            assert_int_equal(*tern_tr_plural(t, "a", "b", n) - '0', rules[i].pick((uint64_t)n));
        }
        tern_translations_destroy(t);
        tern_array_free(&text);
    }
}

static void expect_mistake(const char *text, const char *message)
{
    keep_seed_for("po", text, strlen(text));
    put_text("po/xx.po", text);
    put_text("po/de.po", MESSAGE("a", "gut"));
    TernTranslations *t = open_folder();
    assert_true(tern_language_set(t, "de"));
    assert_false(tern_language_set(t, "xx"));
    assert_error_contains(message);
    assert_string_equal(tern_language(t), "de");
    assert_string_equal(tern_tr(t, "a"), "gut");
    put_text("po/xx.po", MESSAGE("a", "mended"));
    assert_true(tern_language_set(t, "xx"));
    assert_string_equal(tern_tr(t, "a"), "mended");
    tern_translations_destroy(t);
}

TEST(a_mistake_is_named_with_its_line_and_keeps_the_language)
{
    static const char *const cases[][2] = {
        {"msgid \"a\nmsgstr \"b\"", "po/xx.po:1: the closing quote is missing"},
        {"", "xx.po:1: the file holds no message"},
        {"msgid \"a\"\n", "xx.po:2: expected msgstr, but the file ends"},
        {"msgid \"a\"\nmsgstr „b“", "xx.po:2: expected text in straight double quotes before '„b“'"},
        {"msgid \"a\"\nmsgstr \"say \"hi\"\"", "xx.po:2: expected msgid before 'hi\"\"'; a quote inside text"},
        {MESSAGE("a", "C:\\dos"), "xx.po:2: a backslash must start an escape"},
        {MESSAGE("a", "\\0"), "xx.po:2: a backslash must start an escape"},
        {MESSAGE("a", "\\377") "\n\n", "xx.po:2: its escapes do not make valid UTF-8"},
        {MESSAGE("a", "\xe4"), "xx.po:2: the text is not valid UTF-8"},
        {MESSAGE("", "charset=KLINGON") MESSAGE("a", "\xe4"), "cannot read the character set KLINGON"},
        {MESSAGE("a", "b") "\n" MESSAGE("a", "c"), "xx.po:4: this message is on line 1 already"},
        {"msgid \"a\"\nmsgstr[0] \"b\"", "xx.po:2: a message with plural forms needs a msgid_plural"},
        {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"\"\nmsgstr[2] \"\"", "xx.po:4: expected msgstr[1]"},
        {"\xde\x12\x04\x95", "xx.po:1: this is a compiled .mo file"},
        {HEADER("plural=n;"), "xx.po:1: in the header's Plural-Forms: expected a rule such as"},
        {HEADER("nplurals=17; plural=0;"), "nplurals must be from 1 to 16"},
        {HEADER("nplurals=2; plural=n;"), "it gives 2 for n = 2, but nplurals is 2"},
        {HEADER("nplurals=2; plural=n%(n-7)>1;"), "it divides by zero for n = 7"},
        {HEADER("nplurals=2; plural=(n>1;"), "expected \")\" before \";\""},
        {HEADER("nplurals=2; plural=n=1;"), "expected an operator before \"=1;\""},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        expect_mistake(cases[i][0], cases[i][1]);
    }
}

TEST(limits_are_refused)
{
    static const struct {
        const char *part, *message;
        int count;
    } cases[] = {{"(", "limit of 64 levels", 10000},
                 {"!", "limit of 64 levels", 65},
                 {"0+", "limit of 255 terms", 128},
                 {"                                ", "16777216", 1 << 19}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        TernText text = {0};
        tern_text_append(&text, "msgid \"\" msgstr \"Plural-Forms: nplurals=2; plural=");
        for (int j = 0; j < cases[i].count; j++) {
            tern_text_append(&text, "%s", cases[i].part);
        }
        tern_text_append(&text, "0\"");
        expect_mistake(text.items, cases[i].message);
        tern_array_free(&text);
    }
}

static void keep_warning(void *text, TernLogLevel level, const char *message)
{
    tern_text_append(text, "%d %s\n", level, message);
}

TEST(a_faulty_translation_gives_a_warning_and_the_source_text)
{
    TernText warnings = {0};
    const TernLogSink sink = tern_log_set_sink((TernLogSink){.write = keep_warning, .user = &warnings});
    TernTranslations *t = speak_text(MESSAGE("Hi {name}", "Cześć {imię}") MESSAGE(
        "{a}", "{{b}} {a}") "msgid \"one\" msgid_plural \"many\" msgstr[0] \"jeden\"");
    tern_log_set_sink(sink);
    assert_string_equal(warnings.items,
                        "1 po/xx.po:1: leaving out a translation with {imię}, which the source text lacks\n"
                        "1 po/xx.po:5: the header's Plural-Forms has 2 forms, but this message has 1\n");
    assert_string_equal(tern_tr(t, "Hi {name}"), "Hi {name}");
    assert_string_equal(tern_tr(t, "{a}"), "{{b}} {a}");
    assert_string_equal(tern_tr_plural(t, "one", "many", 1), "jeden");
    assert_string_equal(tern_tr_plural(t, "one", "many", 2), "many");
    tern_translations_destroy(t);
    tern_array_free(&warnings);
}

static TernTranslations *open_many(void)
{
    put_text("po/de.po", MESSAGE("January", "Januar") MESSAGE("May", "Mai"));
    put_text("po/de_AT.po", MESSAGE("January", "Jänner") MESSAGE("May", ""));
    put_text("po/pt-BR.PO", MESSAGE("May", "maio"));
    put_text("po/sr.po", MESSAGE("May", "мај"));
    put_text("po/sr@latin.po", MESSAGE("May", "maj"));
    put_text("po/game.pot", "");
    put_text("po/._de.po", "");
    return open_folder();
}

TEST(a_language_is_found_by_any_spelling_and_falls_back)
{
    static const char *const cases[][4] = {
        {"de", "de", "Januar", "Mai"},         {"de_AT.UTF-8", "de_AT", "Jänner", "Mai"},
        {"DE-at", "de_AT", "Jänner", "Mai"},   {"de_CH@euro", "de", "Januar", "Mai"},
        {"pt_PT", "pt-BR", "January", "maio"}, {"sr_RS.UTF-8@latin", "sr@latin", "January", "maj"},
        {"sr_RS", "sr", "January", "мај"},     {"en_GB", "en", "January", "May"}};
    TernTranslations *t = open_many();
    assert_string_equal(tern_language(t), "en");
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        assert_true(tern_language_set(t, cases[i][0]));
        assert_string_equal(tern_language(t), cases[i][1]);
        assert_string_equal(tern_tr(t, "January"), cases[i][2]);
        assert_string_equal(tern_tr(t, "May"), cases[i][3]);
    }
    assert_false(tern_language_set(t, "del"));
    assert_string_equal(tern_error(), "there is no language \"del\", only en, de, de_AT, pt-BR, sr, sr@latin");
    assert_string_equal(tern_language_at(t, 5), "sr@latin");
    assert_null(tern_language_at(t, 6));
    tern_translations_destroy(t);
    assert_null(tern_translations_create(&(TernTranslationsDesc){.folder = "lost"}));
    assert_string_equal(tern_error(), "lost: no such folder");
    assert_string_equal(tern_tr_plural(NULL, "a", "b", INT64_MIN), "b");
}

TEST(the_environment_names_the_users_language)
{
    static const char *const variables[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    static const char *const cases[][5] = {{"fi:pt:de", "C", "", "", "pt-BR"},
                                           {"fi::en:de", "", "", "sr", "en"},
                                           {"fi", "", "de_AT", "sr", "de_AT"},
                                           {"", "", "", "de_DE.UTF-8", "de"},
                                           {"", "C.UTF-8", "de", "de", "en"}};
    TernTranslations *t = open_many();
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        for (size_t j = 0; j < TERN_COUNT(variables); j++) {
            setenv(variables[j], cases[i][j], 1);
        }
        assert_true(tern_language_set(t, NULL));
        assert_string_equal(tern_language(t), cases[i][4]);
    }
    tern_translations_destroy(t);
}

static void *keep_switching(void *t)
{
    for (int i = 0; i < 300; i++) {
        if (!tern_language_set(t, i % 2 ? "de_AT" : "sr")) {
            return t;
        }
    }
    return NULL;
}

TEST(text_outlives_a_switch_on_another_thread)
{
    TernTranslations *t = open_many();
    assert_true(tern_language_set(t, "de"));
    const char *kept = tern_tr(t, "January");
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, keep_switching, t), 0);
    size_t known = 0;
    for (int i = 0; i < 3000; i++) {
        const char *text = tern_tr(t, "May");
        known += strcmp(text, "Mai") == 0 || strcmp(text, "мај") == 0;
    }
    void *failure = NULL;
    pthread_join(thread, &failure);
    assert_null(failure);
    assert_int_equal(known, 3000);
    assert_string_equal(kept, "Januar");
    tern_translations_destroy(t);
}

TEST(placeholders_are_filled_once_and_cut_between_characters)
{
    char line[80];
    tern_fill(line, sizeof line, "{{a}} {{{a}}} {ab} {b} {} { {c %s}", ("a", .text = "{b}}}"),
              ("b", .number = INT64_MIN));
    assert_string_equal(line, "{a} {{b}}}} {ab} -9223372036854775808 {} { {c %s}");
    static const char *const cuts[] = {"", "a", "a", "a", "a猫", "a猫", "a猫é"};
    for (size_t i = 0; i < TERN_COUNT(cuts); i++) {
        memset(line, '!', sizeof line);
        assert_int_equal(tern_fill(line, i + 1, "a{x}é", ("x", .text = "猫")), 6);
        assert_string_equal(line, cuts[i]);
        assert_int_equal(line[i + 1], '!');
    }
    assert_int_equal(tern_fill(NULL, 0, "plain"), 5);
}

int main(void)
{
    count_allocations(&allocations);
    const struct CMUnitTest tests[] = {
        scratch_test(version_1_reads_the_same_however_it_was_saved),
        scratch_test(the_header_or_a_mark_gives_the_character_set),
        scratch_test(plural_rules_mean_what_they_mean_in_c),
        scratch_test(a_mistake_is_named_with_its_line_and_keeps_the_language),
        scratch_test(limits_are_refused),
        scratch_test(a_faulty_translation_gives_a_warning_and_the_source_text),
        scratch_test(a_language_is_found_by_any_spelling_and_falls_back),
        scratch_test(the_environment_names_the_users_language),
        scratch_test(text_outlives_a_switch_on_another_thread),
        scratch_test(placeholders_are_filled_once_and_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
