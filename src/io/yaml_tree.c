// Walking a tree, and errors that name a node's place.
#include "yaml_node.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

TernYamlKind tern_yaml_kind(const TernYaml *node)
{
    return node ? node->kind : TERN_YAML_NULL;
}

size_t tern_yaml_count(const TernYaml *node)
{
    return tern_yaml_kind(node) >= TERN_YAML_LIST ? node->count : 0;
}

const TernYaml *tern_yaml_at(const TernYaml *node, size_t index)
{
    return index < tern_yaml_count(node) ? &node->items[index] : NULL;
}

const TernYaml *tern_yaml_get(const TernYaml *map, const char *key)
{
    const TernYaml *found = NULL;
    for (size_t i = 0; tern_yaml_kind(map) == TERN_YAML_MAP && i < map->count; i++) {
        if (tern_names_match(map->items[i].key->text, key)) {
            found = !found || strcmp(map->items[i].key->text, key) == 0 ? &map->items[i] : found;
        }
    }
    return found;
}

const char *tern_yaml_key(const TernYaml *value)
{
    return value && value->key ? value->key->text : NULL;
}

const char *tern_yaml_text(const TernYaml *node)
{
    return tern_yaml_kind(node) == TERN_YAML_TEXT ? node->text : NULL;
}

TERN_PRINTF(3, 0) static void fail(const TernYaml *node, bool at_key, const char *format, va_list arguments)
{
    char cause[TERN_LOG_MESSAGE_SIZE];
    vsnprintf(cause, sizeof cause, format, arguments);
    if (!node) {
        tern_set_error("%s", cause);
        return;
    }
    at_key = at_key && node->key;
    tern_set_error("%s:%u:%u: %s", node->file, at_key ? node->key->line : node->line,
                   at_key ? node->key->column : node->column, cause);
}

bool tern_yaml_fail(const TernYaml *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(node, false, format, arguments);
    va_end(arguments);
    return false;
}

bool tern_yaml_fail_key(const TernYaml *value, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(value, true, format, arguments);
    va_end(arguments);
    return false;
}

bool tern_yaml_mismatch(const TernYaml *node, const char *wanted)
{
    const char *key = tern_yaml_key(node);
    const bool text = node->kind == TERN_YAML_TEXT;
    const char *found = text                           ? node->text
                        : node->kind == TERN_YAML_LIST ? "a list"
                        : node->kind == TERN_YAML_MAP  ? "a map"
                                                       : "nothing";
    return tern_yaml_fail(node, "expected %s%s%.80s, and found %s%.80s%s", wanted, key ? " for " : "", key ? key : "",
                          text ? "\"" : "", found, text ? "\"" : "");
}

bool tern_yaml_expect(const TernYaml *node, TernYamlKind kind)
{
    static const char *const names[] = {"nothing", "text", "a list", "a map of keys and values"};
    return !node || node->kind == kind || (node->kind == TERN_YAML_NULL && kind != TERN_YAML_TEXT) ||
           tern_yaml_mismatch(node, names[kind]);
}

bool tern_yaml_bool(const TernYaml *node, bool *value)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; tern_yaml_text(node) && i < TERN_COUNT(words); i++) {
        if (tern_names_match(node->text, words[i])) {
            *value = i % 2;
            return true;
        }
    }
    return !node || tern_yaml_mismatch(node, "true or false");
}
