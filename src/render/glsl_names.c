#include "glsl_names.h"

#include <string.h>

static const char word_letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// A word, or one other character. The end has no length.
typedef struct Token {
    const char *at;
    size_t length;
    bool word;
} Token;

static Token token_at(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            const size_t letters = strspn(at, word_letters);
            return (Token){at, letters ? letters : *at != '\0', letters > 0};
        }
    }
}

static Token token_after(Token token)
{
    return token_at(token.at + token.length);
}

static bool is(Token token, const char *text)
{
    return strlen(text) == token.length && memcmp(token.at, text, token.length) == 0;
}

static bool is_one_of(Token token, const char *characters)
{
    return token.length == 1 && strchr(characters, *token.at);
}

bool tern_glsl_lists(const TernText *list, const char *name, size_t length)
{
    for (const char *at = list->items; at && at[0] && at[1]; at = strchr(at + 1, ' ')) {
        if (strncmp(at + 1, name, length) == 0 && at[1 + length] == ' ') {
            return true;
        }
    }
    return false;
}

static void add(TernText *list, Token name)
{
    tern_text_append(list, "%s%.*s ", list->count ? "" : " ", (int)name.length, name.at);
}

// The macro that a directive defines, or no word.
static Token macro_of(Token hash)
{
    const Token directive = token_after(hash);
    return is(hash, "#") && is(directive, "define") ? token_after(directive) : (Token){0};
}

static const char *end_of_directive(const char *at)
{
    for (; *at && *at != '\n'; at++) {
        at += *at == '\\' ? strspn(at + 1, "\r") + (at[1 + strspn(at + 1, "\r")] == '\n') : 0;
    }
    return at;
}

void tern_glsl_find_globals(const char *source, TernText *list)
{
    int depth = 0;
    bool in_value = false;
    Token before = {0};
    for (Token token = token_at(source); token.length;) {
        if (is(token, "#")) {
            if (macro_of(token).word) {
                add(list, macro_of(token));
            }
            token = token_at(end_of_directive(token.at));
            continue;
        }
        const Token next = token_after(token);
        const bool follows_type = before.word || is_one_of(before, ",]}");
        // After a function's closing brace comes a type or a qualifier, and after a block's its name.
        if (depth == 0 && !in_value && token.word && follows_type &&
            is_one_of(next, is(before, "}") ? ";," : ";,=[({") && !is(token, "layout")) {
            add(list, token);
        }
        depth += is_one_of(token, "({[") - is_one_of(token, ")}]");
        in_value = depth == 0 && is_one_of(token, "=;,") ? is(token, "=") : in_value;
        before = token;
        token = next;
    }
}

bool tern_glsl_has_word(const char *source, const char *word)
{
    Token token = token_at(source);
    while (token.length && !is(token, word)) {
        token = token_after(token);
    }
    return token.length > 0;
}

void tern_glsl_append_apart(TernText *text, const char *source, const TernText *taken, TernText *renamed)
{
    TernText own = {0}, ending = {0};
    tern_glsl_find_globals(source, &own);
    const char *copied = source;
    bool in_members = false;
    Token before = {0}, earlier = {0};
    for (Token token = token_at(source); token.length; earlier = before, before = token, token = token_after(token)) {
        in_members =
            is_one_of(token, "{}") ? is(token, "{") && (is(earlier, "struct") || is(earlier, "uniform")) : in_members;
        const bool member = is(before, ".") || (in_members && !token_after(token).word);
        const bool clashes = token.word && !member && tern_glsl_lists(&own, token.at, token.length) &&
                             tern_glsl_lists(taken, token.at, token.length);
        if (clashes) {
            tern_text_append(text, "%.*s" RENAMED_PREFIX, (int)(token.at - copied), copied);
            copied = token.at;
            add(renamed, token);
        } else if (is(before, "define") && is(earlier, "#")) {
            tern_text_append(&ending, "#undef %.*s\n", (int)token.length, token.at);
        }
    }
    tern_text_append(text, "%s\n%s", copied, ending.items ? ending.items : "");
    tern_array_free(&own);
    tern_array_free(&ending);
}
