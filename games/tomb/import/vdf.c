// Valve's KeyValues text: a key, and then a value or a block in braces.
#include "installs.h"
#include "words.h"

#include <string.h>
#include <tern/core/containers.h>
#include <tern/core/log.h>

typedef struct Scanner {
    const char *at;
    uint32_t line;
    TernText word;
} Scanner;

typedef enum Token {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_CUT_OFF,
} Token;

// Also comments, and conditions such as [$WIN32].
static void pass_blanks(Scanner *scanner)
{
    for (const char *at = scanner->at;; scanner->at = at) {
        if (*at == ' ' || *at == '\t' || *at == '\n') {
            scanner->line += *at++ == '\n';
        } else if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\n");
        } else if (*at == '[') {
            at += strcspn(at, "]\n");
            at += *at == ']';
        } else {
            return;
        }
    }
}

static Token next_token(Scanner *scanner)
{
    pass_blanks(scanner);
    const char first = *scanner->at;
    if (first == '\0') {
        return TOKEN_END;
    }
    scanner->at += first == '"' || first == '{' || first == '}';
    if (first == '{' || first == '}') {
        return first == '{' ? TOKEN_OPEN : TOKEN_CLOSE;
    }
    scanner->word.count = 0;
    const char *at = scanner->at;
    for (; !strchr(first == '"' ? "\"" : " \t\n{}\"", *at); at++) {
        at += *at == '\\' && (at[1] == '\\' || at[1] == '"');
        scanner->line += *at == '\n';
        tern_array_push(&scanner->word, *at);
    }
    tern_array_push(&scanner->word, '\0');
    scanner->at = at + (first == '"' && *at);
    return first == '"' && !*at ? TOKEN_CUT_OFF : TOKEN_WORD;
}

bool tomb_vdf_values(TombTexts *values, TernArena *arena, const TernFiles *files, const char *path, const char *key,
                     bool numbered)
{
    const char **found = TERN_ARENA_NEW(arena, const char *, TOMB_VDF_MAX_VALUES);
    *values = (TombTexts){found, 0};
    char *text = tern_files_read_text(files, path, TOMB_VDF_MAX_BYTES);
    if (!text) {
        return false;
    }
    Scanner scanner = {.at = text, .line = 1};
    const char *fault = NULL;
    size_t depth = 0;
    for (Token token; !fault && ((token = next_token(&scanner)) != TOKEN_END || depth > 0);) {
        if (token != TOKEN_WORD) {
            const bool closes = token == TOKEN_CLOSE && depth > 0;
            depth -= closes;
            fault = closes ? NULL : *scanner.at ? "expected a key" : "the file is cut off";
            continue;
        }
        const char *name = tomb_upper(arena, scanner.word.items);
        const bool wanted = strcmp(name, key) == 0 || (numbered && depth == 1 && !name[strspn(name, "0123456789")]);
        token = next_token(&scanner);
        depth += token == TOKEN_OPEN;
        if (token == TOKEN_WORD && wanted && values->count < TOMB_VDF_MAX_VALUES) {
            found[values->count++] = tern_arena_text(arena, scanner.word.items);
        } else if (token != TOKEN_WORD && token != TOKEN_OPEN) {
            fault = token == TOKEN_CLOSE ? "expected a value" : "the file is cut off";
        }
    }
    tern_array_free(&scanner.word);
    tern_free(text);
    return !fault || tern_set_error("%s:%u: %s", path, scanner.line, fault);
}
