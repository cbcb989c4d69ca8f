#include "plural_rule.h"
#include "letter_case.h"

#include <inttypes.h>
#include <string.h>
#include <tern/core.h>

enum {
    MAX_DEPTH = 64,
    TRIED_COUNTS = 1000,
};

// The binary ones come first, each before any whose sign starts its own.
typedef enum Operation {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    MORE,
    PLUS,
    MINUS,
    TIMES,
    QUOTIENT,
    REMAINDER,
    NOT,
    CHOICE,
    NUMBER,
    COUNT,
} Operation;

static const struct {
    char sign[3];
    int strength;
} binary[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
              {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};

typedef struct Parser {
    PluralRule *rule;
    const char *at;
    int depth;
} Parser;

static bool take(Parser *parser, const char *word)
{
    parser->at += strspn(parser->at, " \t");
    const bool found = tern_same_letters(parser->at, word, strlen(word));
    parser->at += found ? strlen(word) : 0;
    return found;
}

static bool expected(const Parser *parser, const char *what)
{
    const size_t rest = strcspn(parser->at, "\n");
    return rest ? tern_set_error("expected %s before \"%.*s\"", what, (int)TERN_MIN(rest, 20), parser->at)
                : tern_set_error("expected %s at its end", what);
}

static bool take_number(Parser *parser, uint64_t *number)
{
    parser->at += strspn(parser->at, " \t");
    const size_t digits = strspn(parser->at, "0123456789");
    if (digits == 0 || digits > 18) {
        return false;
    }
    *number = 0;
    for (size_t i = 0; i < digits; i++) {
        *number = *number * 10 + (uint64_t)(*parser->at++ - '0');
    }
    return true;
}

static uint8_t latest(const Parser *parser)
{
    return (uint8_t)(parser->rule->term_count - 1);
}

static bool add(Parser *parser, PluralTerm term)
{
    if (parser->rule->term_count == MAX_PLURAL_TERMS) {
        return tern_set_error("it has more than the limit of %d terms", MAX_PLURAL_TERMS);
    }
    parser->rule->terms[parser->rule->term_count++] = term;
    return true;
}

static bool read_choice(Parser *parser);

static bool read_deeper(Parser *parser, bool (*read)(Parser *))
{
    const bool ok =
        ++parser->depth <= MAX_DEPTH ? read(parser) : tern_set_error("it nests past the limit of %d levels", MAX_DEPTH);
    parser->depth--;
    return ok;
}

static bool read_operand(Parser *parser)
{
    uint64_t number = 0;
    if (take(parser, "!")) {
        return read_deeper(parser, read_operand) &&
               add(parser, (PluralTerm){.operation = NOT, .operands = {latest(parser)}});
    }
    if (take(parser, "(")) {
        return read_deeper(parser, read_choice) && (take(parser, ")") || expected(parser, "\")\""));
    }
    if (take(parser, "n")) {
        return add(parser, (PluralTerm){.operation = COUNT});
    }
    return take_number(parser, &number) ? add(parser, (PluralTerm){.operation = NUMBER, .number = number})
                                        : expected(parser, "n or a number");
}

// Takes the operators that bind more strongly than `floor`.
static bool read_binary(Parser *parser, int floor)
{
    bool ok = read_operand(parser);
    for (size_t i = 0; ok && i < TERN_COUNT(binary);) {
        if (binary[i].strength > floor && take(parser, binary[i].sign)) {
            const uint8_t left = latest(parser);
            ok = read_binary(parser, binary[i].strength) &&
                 add(parser, (PluralTerm){.operation = (uint8_t)i, .operands = {left, latest(parser)}});
            i = 0;
        } else {
            i++;
        }
    }
    return ok;
}

static bool read_choice(Parser *parser)
{
    if (!read_binary(parser, 0)) {
        return false;
    }
    if (!take(parser, "?")) {
        return true;
    }
    const uint8_t condition = latest(parser);
    if (!read_deeper(parser, read_choice) || !(take(parser, ":") || expected(parser, "\":\""))) {
        return false;
    }
    const uint8_t then = latest(parser);
    return read_deeper(parser, read_choice) &&
           add(parser, (PluralTerm){.operation = CHOICE, .operands = {condition, then, latest(parser)}});
}

static uint64_t evaluate(const PluralRule *rule, size_t index, uint64_t n, bool *by_zero)
{
    const PluralTerm *term = &rule->terms[index];
    if (term->operation >= NUMBER) {
        return term->operation == COUNT ? n : term->number;
    }
    const uint64_t a = evaluate(rule, term->operands[0], n, by_zero);
    if (term->operation == CHOICE) {
        return evaluate(rule, term->operands[a ? 1 : 2], n, by_zero);
    }
    if (term->operation == NOT) {
        return !a;
    }
    if (term->operation == (a ? OR : AND)) {
        return a != 0;
    }
    const uint64_t b = evaluate(rule, term->operands[1], n, by_zero);
    *by_zero |= term->operation >= QUOTIENT && b == 0;
    const uint64_t results[] = {
        [OR] = b != 0,
        [AND] = b != 0,
        [EQUAL] = a == b,
        [UNEQUAL] = a != b,
        [AT_MOST] = a <= b,
        [AT_LEAST] = a >= b,
        [LESS] = a<b, [MORE] = a> b,
        [PLUS] = a + b,
        [MINUS] = a - b,
        [TIMES] = a * b,
        [QUOTIENT] = b ? a / b : 0,
        [REMAINDER] = b ? a % b : 0,
    };
    return results[term->operation];
}

static bool try_counts(const PluralRule *rule)
{
    for (uint64_t n = 0; n <= TRIED_COUNTS; n++) {
        bool by_zero = false;
        const uint64_t form = evaluate(rule, rule->term_count - 1, n, &by_zero);
        if (by_zero) {
            return tern_set_error("it divides by zero for n = %" PRIu64, n);
        }
        if (form >= rule->forms) {
            return tern_set_error("it gives %" PRIu64 " for n = %" PRIu64 ", but nplurals is %u", form, n, rule->forms);
        }
    }
    return true;
}

bool tern_plural_rule_parse(PluralRule *rule, const char *text)
{
    Parser parser = {.rule = rule, .at = text};
    uint64_t forms = 0;
    if (!take(&parser, "nplurals") || !take(&parser, "=") || !take_number(&parser, &forms) || !take(&parser, ";") ||
        !take(&parser, "plural") || !take(&parser, "=")) {
        return tern_set_error("expected a rule such as \"nplurals=2; plural=n != 1;\"");
    }
    if (forms < 1 || forms > MAX_PLURAL_FORMS) {
        return tern_set_error("nplurals must be from 1 to %d", MAX_PLURAL_FORMS);
    }
    rule->forms = (uint32_t)forms;
    rule->term_count = 0;
    return read_choice(&parser) &&
           (take(&parser, ";") || !*parser.at || *parser.at == '\n' || expected(&parser, "an operator")) &&
           try_counts(rule);
}

uint32_t tern_plural_rule_pick(const PluralRule *rule, uint64_t count)
{
    bool by_zero = false;
    const uint64_t form = evaluate(rule, rule->term_count - 1, count, &by_zero);
    return form < rule->forms ? (uint32_t)form : 0;
}
