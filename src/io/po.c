// Reads gettext's .po format.
#include "catalogue.h"
#include "letter_case.h"
#include "placeholders.h"
#include "text.h"

#include <stdio.h>
#include <string.h>

#define BLANKS " \t\f\v\x1a"
#define ENGLISH_RULE "nplurals=2; plural=n != 1;"

enum {
    MAX_WARNINGS = 10,
    MAX_CHARSET = 40,
    MAX_CHECKED_PLACEHOLDERS = 64, // In one translation, so that the check takes linear time.
};

typedef struct Reader {
    Catalogue *catalogue;
    const char *name;
    char *at;
    uint32_t line, end_line; // The second is where the last string ended.
    uint32_t warnings;
    bool fuzzy; // A comment has said so since the last message began.
} Reader;

static bool is_fuzzy(const char *flags, size_t size)
{
    for (size_t at = 0, length = 0; at < size; at += length + 1) {
        length = strcspn(flags + at, BLANKS ",\n");
        if (length == 5 && tern_same_letters(flags + at, "fuzzy", 5)) {
            return true;
        }
    }
    return false;
}

// Goes to the next word or string.
static void skip(Reader *reader)
{
    for (;;) {
        reader->at += strspn(reader->at, BLANKS);
        if (*reader->at == '#') {
            const size_t size = strcspn(reader->at, "\n");
            // The flags above an obsolete message are its own.
            reader->fuzzy =
                reader->at[1] != '~' && (reader->fuzzy || (reader->at[1] == ',' && is_fuzzy(reader->at + 1, size - 1)));
            reader->at += size;
        }
        if (*reader->at != '\n') {
            return;
        }
        reader->at++;
        reader->line++;
    }
}

static bool take(Reader *reader, const char *word)
{
    const size_t size = strlen(word);
    if (!tern_same_letters(reader->at, word, size) || reader->at[size] == '_') {
        return false;
    }
    reader->at += size;
    skip(reader);
    return true;
}

static bool expected(const Reader *reader, const char *what)
{
    const size_t rest = strcspn(reader->at, "\n");
    if (!rest) {
        return tern_set_error("expected %s, but the file ends", what);
    }
    return tern_set_error("expected %s before '%.*s'%s", what, (int)tern_utf8_length(reader->at, TERN_MIN(rest, 24)),
                          reader->at, reader->line == reader->end_line ? "; a quote inside text is written \\\"" : "");
}

static unsigned take_digits(Reader *reader, unsigned base, int most)
{
    unsigned value = 0;
    for (; most > 0; most--, reader->at++) {
        const unsigned c = (uint8_t)*reader->at, small = c | 32u;
        const unsigned digit = c >= '0' && c <= '9' ? c - '0' : small >= 'a' ? small - 'a' + 10 : base;
        if (digit >= base) {
            break;
        }
        value = value * base + digit;
    }
    return value;
}

static bool read_escape(Reader *reader, char *byte)
{
    static const char letters[] = "ntrabfv\\\"'", meanings[] = "\n\t\r\a\b\f\v\\\"'";
    const char *start = reader->at, *letter = *start ? strchr(letters, *start) : NULL;
    if (letter) {
        *byte = meanings[letter - letters];
        reader->at++;
        return true;
    }
    reader->at += *start == 'x';
    const unsigned value = *start == 'x' ? take_digits(reader, 16, 2) : take_digits(reader, 8, 3);
    *byte = (char)value;
    return (value > 0 && value < 256) ||
           tern_set_error("a backslash must start an escape such as \\n; for itself it is written \\\\");
}

// Joins the strings that follow. No string grows by being decoded, so it is written over itself.
static bool read_strings(Reader *reader, const char **text)
{
    char *const start = reader->at;
    char *out = start;
    if (*reader->at != '"') {
        return expected(reader, "text in straight double quotes");
    }
    while (*reader->at == '"') {
        for (reader->at++; *reader->at != '"'; out++) {
            if (!*reader->at || *reader->at == '\n') {
                return tern_set_error("the closing quote is missing");
            }
            *out = *reader->at++;
            if (*out == '\\' && !read_escape(reader, out)) {
                return false;
            }
        }
        reader->at++;
        reader->end_line = reader->line;
        skip(reader);
    }
    *out = '\0';
    *text = start;
    if (tern_utf8_length(start, (size_t)(out - start)) < (size_t)(out - start)) {
        reader->line = reader->end_line;
        return tern_set_error("its escapes do not make valid UTF-8");
    }
    return true;
}

static bool read_forms(Reader *reader, Message *message, const char **forms)
{
    if (!message->plural) {
        message->form_count = 1;
        return (take(reader, "msgstr") || expected(reader, "msgstr")) &&
               (*reader->at != '[' || tern_set_error("a message with plural forms needs a msgid_plural")) &&
               read_strings(reader, &forms[0]);
    }
    for (; take(reader, "msgstr"); message->form_count++) {
        char number[12];
        snprintf(number, sizeof number, "%u", message->form_count);
        if (message->form_count == MAX_PLURAL_FORMS) {
            return tern_set_error("a message has more than the limit of %d forms", MAX_PLURAL_FORMS);
        }
        if (!take(reader, "[") || !take(reader, number) || !take(reader, "]")) {
            return tern_set_error("expected msgstr[%s]", number);
        }
        if (!read_strings(reader, &forms[message->form_count])) {
            return false;
        }
    }
    return message->form_count || expected(reader, "msgstr[0]");
}

static void warn(Reader *reader, uint32_t line, const char *text)
{
    if (reader->warnings++ < MAX_WARNINGS) {
        tern_log(TERN_LOG_WARNING, "%s:%u: %s", reader->name, line, text);
    }
}

static bool has_placeholder(const char *text, const char *braced, size_t size)
{
    for (size_t length = 0; (text = tern_placeholder_next(text, &length)) != NULL; text += length) {
        if (length == size && memcmp(text, braced, size) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_placeholders(const char *form, const char *id, const char *plural_id)
{
    size_t size = 0;
    for (int i = 0; i < MAX_CHECKED_PLACEHOLDERS && (form = tern_placeholder_next(form, &size)) != NULL; i++) {
        if (!has_placeholder(id, form, size) && !has_placeholder(plural_id, form, size)) {
            return tern_set_error("leaving out a translation with %.*s, which the source text lacks",
                                  (int)TERN_MIN(size, 60), form);
        }
        form += size;
    }
    return true;
}

static bool read_header(Reader *reader, const char *header)
{
    static const char field[] = "Plural-Forms:";
    for (const char *line = header; *line; line += strcspn(line, "\n")) {
        line += strspn(line, BLANKS "\n");
        const char *rule = tern_same_letters(line, field, strlen(field)) ? line + strlen(field) : NULL;
        // A template has these words in the rule's place.
        if (rule && strncmp(rule, " nplurals=INTEGER", 17) != 0) {
            return tern_plural_rule_parse(&reader->catalogue->rule, rule) ||
                   tern_set_error("in the header's Plural-Forms: %s", tern_error());
        }
    }
    return true;
}

static bool read_message(Reader *reader)
{
    const char *forms[MAX_PLURAL_FORMS] = {""}, *plural_id = "";
    Message message = {.id = "", .forms = forms, .line = reader->line};
    const bool fuzzy = reader->fuzzy;
    reader->fuzzy = false;
    if ((take(reader, "msgctxt") && !read_strings(reader, &message.context)) ||
        !(take(reader, "msgid") || expected(reader, "msgid")) || !read_strings(reader, &message.id)) {
        return false;
    }
    message.plural = take(reader, "msgid_plural");
    if ((message.plural && !read_strings(reader, &plural_id)) || !read_forms(reader, &message, forms)) {
        return false;
    }
    const bool header = !message.context && !*message.id;
    bool ok = !header || read_header(reader, forms[0]);
    for (uint32_t i = 0; i < message.form_count; i++) {
        if (header || fuzzy) {
            forms[i] = "";
        } else if (!check_placeholders(forms[i], message.id, plural_id)) {
            warn(reader, message.line, tern_error());
            forms[i] = "";
        }
    }
    const Message *earlier = ok ? tern_catalogue_add(reader->catalogue, &message) : NULL;
    ok = ok && (!earlier || tern_set_error("this message is on line %u already", earlier->line));
    reader->line = ok ? reader->line : message.line;
    return ok;
}

static void check_form_counts(Reader *reader)
{
    const Catalogue *catalogue = reader->catalogue;
    for (size_t i = 0; i < catalogue->messages.count; i++) {
        const Message *message = &catalogue->messages.items[i];
        if (message->plural && *message->forms[0] && message->form_count != catalogue->rule.forms) {
            tern_set_error("the header's Plural-Forms has %u forms, but this message has %u", catalogue->rule.forms,
                           message->form_count);
            warn(reader, message->line, tern_error());
        }
    }
}

// The character set that the header names, or null.
static const char *find_charset(const char *bytes, size_t size, char name[MAX_CHARSET])
{
    static const char key[] = "charset=";
    for (size_t at = sizeof key - 1; at < size; at++) {
        if (memcmp(bytes + at - (sizeof key - 1), key, sizeof key - 1) == 0) {
            snprintf(name, MAX_CHARSET, "%.*s", (int)TERN_MIN(size - at, MAX_CHARSET - 1), bytes + at);
            name[strcspn(name, BLANKS "\\\"/;\r\n")] = '\0';
            // In Shift JIS proper, the byte of the backslash is a yen sign.
            const bool japanese = tern_same_letters(name, "SHIFT_JIS", sizeof "SHIFT_JIS");
            return japanese ? "CP932" : *name && strcmp(name, "CHARSET") != 0 ? name : NULL;
        }
    }
    return NULL;
}

Catalogue *tern_catalogue_parse(const char *name, const char *bytes, size_t size)
{
    char charset[MAX_CHARSET];
    if (size >= 4 && memcmp(bytes, "\xde\x12\x04\x95", 4) == 0) {
        tern_set_error("%s:1: this is a compiled .mo file; use the .po file that it was made from", name);
        return NULL;
    }
    char *text = tern_text_decode(name, bytes, size, find_charset(bytes, size, charset));
    if (!text) {
        return NULL;
    }
    Catalogue *catalogue = TERN_NEW(Catalogue);
    catalogue->text = text;
    Reader reader = {.catalogue = catalogue, .name = name, .at = text, .line = 1};
    bool ok = tern_plural_rule_parse(&catalogue->rule, ENGLISH_RULE);
    for (skip(&reader); ok && *reader.at;) {
        ok = read_message(&reader);
    }
    if (!ok || !(catalogue->messages.count || tern_set_error("the file holds no message"))) {
        tern_set_error("%s:%u: %s", name, reader.line, tern_error());
        tern_catalogue_destroy(catalogue);
        return NULL;
    }
    check_form_counts(&reader);
    if (reader.warnings > MAX_WARNINGS) {
        tern_log(TERN_LOG_WARNING, "%s: %u more warnings", name, reader.warnings - MAX_WARNINGS);
    }
    return catalogue;
}
