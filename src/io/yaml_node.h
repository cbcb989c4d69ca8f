// What the parts of the YAML reader and writer share. Not named yaml.h, which is the library's.
#ifndef TERN_IO_YAML_NODE_H
#define TERN_IO_YAML_NODE_H

#include <tern/core.h>
#include <tern/io/yaml.h>

typedef struct YamlKey {
    uint32_t line, column;
    char text[];
} YamlKey;

struct TernYaml {
    const char *file;
    const YamlKey *key;
    union {
        const char *text;
        const TernYaml *items;
    };
    uint32_t count; // Of items, or of the text's bytes.
    uint32_t line, column;
    TernYamlKind kind;
};

// yaml_tree.c

// Fails with "expected WANTED, and found ...".
bool tern_yaml_mismatch(const TernYaml *node, const char *wanted);

// yaml_names.c

bool tern_names_match(const char *a, const char *b);

// Finds the name that a misspelt one most likely meant. Start from {.given = ...} and offer each name.
typedef struct Suggestion {
    const char *given, *best;
    size_t distance;
} Suggestion;
void tern_suggestion_offer(Suggestion *suggestion, const char *name);

// yaml_numbers.c

enum {
    NUMBER_ROOM = 40
};

// Each writes no final zero, and returns the length.
size_t tern_format_uint(char out[NUMBER_ROOM], uint64_t value);
size_t tern_format_float(char out[NUMBER_ROOM], float value);
size_t tern_format_double(char out[NUMBER_ROOM], double value);
// Whether all of the text is a whole number.
bool tern_parse_whole(const char *text, bool *negative, uint64_t *magnitude);

// yaml_write.c

// Whether the text is UTF-8, and so can be written as it is.
bool tern_yaml_is_text(const char *text, size_t size);
// A scalar that needs no quotes.
void tern_yaml_write_plain(TernYamlWriter *writer, const char *text, size_t size);
void tern_yaml_write_plain_key(TernYamlWriter *writer, const char *text, size_t size);

#endif
