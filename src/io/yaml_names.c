// Matching what a file says against the names that it may say, and "did you mean".
#include "yaml_node.h"

#include <string.h>

enum {
    LONGEST_COMPARED = 64,
    MOST_LISTED = 32,
};

static char lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool tern_names_match(const char *a, const char *b)
{
    for (; *a && lower(*a) == lower(*b); a++) {
        b++;
    }
    return *a == *b;
}

// How many letters must be added, dropped, changed or swapped with their neighbour.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t k = 0; k <= b_length; k++) {
            if (i == 0 || k == 0) {
                cost[i][k] = (uint8_t)(i + k);
                continue;
            }
            int best = cost[i - 1][k - 1] + (lower(a[i - 1]) != lower(b[k - 1]));
            best = TERN_MIN(best, TERN_MIN(cost[i - 1][k], cost[i][k - 1]) + 1);
            if (i > 1 && k > 1 && lower(a[i - 1]) == lower(b[k - 2]) && lower(a[i - 2]) == lower(b[k - 1])) {
                best = TERN_MIN(best, cost[i - 2][k - 2] + 1);
            }
            cost[i][k] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void tern_suggestion_offer(Suggestion *suggestion, const char *name)
{
    const size_t given = strnlen(suggestion->given, LONGEST_COMPARED + 1), length = strlen(name);
    if (given > LONGEST_COMPARED || length > LONGEST_COMPARED) {
        return;
    }
    const size_t distance = edit_distance(suggestion->given, given, name, length);
    // A name with its beginning or its end left off, as "Transform" or "pos", is near whatever is missing.
    const bool part = given >= 3 && distance + given == length &&
                      (edit_distance(suggestion->given, given, name, given) == 0 ||
                       tern_names_match(suggestion->given, name + distance));
    const bool near = part || (distance <= (length + 2) / 3 && distance < TERN_MAX(given, length));
    if (near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

static bool find(const char *text, const char *const *names, size_t count, size_t *index)
{
    for (int exact = 1; exact >= 0; exact--) {
        for (size_t i = 0; i < count; i++) {
            if (exact ? strcmp(text, names[i]) == 0 : tern_names_match(text, names[i])) {
                *index = i;
                return true;
            }
        }
    }
    return false;
}

// Adds advice to the error, and returns false.
static bool advise(const char *text, const char *const *names, size_t count)
{
    Suggestion suggestion = {.given = text};
    for (size_t i = 0; i < count; i++) {
        tern_suggestion_offer(&suggestion, names[i]);
    }
    if (suggestion.best) {
        return tern_set_error("%s; did you mean \"%s\"?", tern_error(), suggestion.best);
    }
    for (size_t i = 0; count <= MOST_LISTED && i < count; i++) {
        tern_set_error("%s%s %s", tern_error(), i ? "," : "; use one of:", names[i]);
    }
    return false;
}

bool tern_yaml_choice(const TernYaml *node, const char *what, const char *const *names, size_t count, size_t *index)
{
    if (!node || !tern_yaml_expect(node, TERN_YAML_TEXT)) {
        return !node;
    }
    return find(node->text, names, count, index) || tern_yaml_fail(node, "unknown %s \"%.80s\"", what, node->text) ||
           advise(node->text, names, count);
}

bool tern_yaml_key_choice(const TernYaml *value, const char *what, const char *const *names, size_t count,
                          size_t *index)
{
    const char *key = tern_yaml_key(value);
    TERN_ASSERT(key || !value, "tern_yaml_key_choice needs a value of a map");
    return !key || find(key, names, count, index) || tern_yaml_fail_key(value, "unknown %s \"%.80s\"", what, key) ||
           advise(key, names, count);
}

bool tern_yaml_check_keys(const TernYaml *map, const char *const *names, size_t count)
{
    if (!tern_yaml_expect(map, TERN_YAML_MAP)) {
        return false;
    }
    for (size_t i = 0; i < tern_yaml_count(map); i++) {
        const TernYaml *value = &map->items[i];
        size_t index = 0;
        if (!tern_yaml_key_choice(value, "key", names, count, &index)) {
            return false;
        }
        if (tern_yaml_get(map, names[index]) != value) {
            return tern_yaml_fail_key(value, "the key \"%s\" comes twice", names[index]);
        }
    }
    return true;
}
