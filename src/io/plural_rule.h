// The expression in a catalogue's Plural-Forms header, which picks a form for the count n.
#ifndef TERN_IO_PLURAL_RULE_H
#define TERN_IO_PLURAL_RULE_H

#include <tern/core/base.h>

enum {
    MAX_PLURAL_FORMS = 16,
    MAX_PLURAL_TERMS = 255,
};

typedef struct PluralTerm {
    uint64_t number;
    uint8_t operation, operands[3];
} PluralTerm;

typedef struct PluralRule {
    PluralTerm terms[MAX_PLURAL_TERMS]; // Each after its operands.
    uint32_t term_count, forms;
} PluralRule;

// Reads "nplurals=2; plural=n != 1;" up to the end of the line. The error gives only the cause.
bool tern_plural_rule_parse(PluralRule *rule, const char *text);
// Always below `rule->forms`.
uint32_t tern_plural_rule_pick(const PluralRule *rule, uint64_t count);

#endif
