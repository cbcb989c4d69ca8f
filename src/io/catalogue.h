// The messages of one .po file. Once read, it never changes.
#ifndef TERN_IO_CATALOGUE_H
#define TERN_IO_CATALOGUE_H

#include "plural_rule.h"

#include <tern/core.h>

enum {
    MAX_CATALOGUE_BYTES = 16 << 20
};

typedef struct Message {
    const char *context, *id; // The context may be null.
    const char *const *forms; // An empty one is not translated.
    uint32_t form_count, line;
    bool plural;
} Message;

typedef struct Catalogue {
    char *text; // The file, in which each string is decoded in place.
    TernArena forms;
    TERN_ARRAY(Message) messages;
    TernMap by_hash;
    PluralRule rule;
} Catalogue;

// Returns null and sets an error that starts with `name` and the line.
Catalogue *tern_catalogue_parse(const char *name, const char *bytes, size_t size);
// Accepts null.
void tern_catalogue_destroy(Catalogue *catalogue);
// Copies the list of forms. Returns the earlier message with the same context and id instead, if there is one.
const Message *tern_catalogue_add(Catalogue *catalogue, const Message *message);
// Null if it is not translated. `count` is null for the first form.
const char *tern_catalogue_find(const Catalogue *catalogue, const char *context, const char *id, const uint64_t *count);

#endif
