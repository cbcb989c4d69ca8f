#include "app/arguments.h"

#include <string.h>

// A lone dash and a negative number are arguments.
static bool looks_like_flag(const char *text)
{
    return text[0] == '-' && text[1] && text[1] != '.' && (text[1] < '0' || text[1] > '9');
}

// Flags end at a bare "--".
static size_t flag_count(const CommandLine *line)
{
    size_t count = 0;
    while (count < line->arguments.count && strcmp(line->arguments.items[count].text, "--") != 0) {
        count++;
    }
    return count;
}

// What follows the name in an argument that is this flag: nothing, or "=value". Null for any other argument.
static const char *match(const Argument *argument, const char *name)
{
    const size_t length = strlen(name);
    const bool starts = strncmp(argument->text, name, length) == 0;
    return starts && (!argument->text[length] || argument->text[length] == '=') ? argument->text + length : NULL;
}

bool tern_arguments_switch(CommandLine *line, const char *name)
{
    bool given = false;
    for (size_t i = 0, count = flag_count(line); i < count; i++) {
        const char *rest = match(&line->arguments.items[i], name);
        if (rest && rest[0]) {
            tern_text_append(&line->problems, "%s takes no value\n", name);
        }
        line->arguments.items[i].used |= rest != NULL;
        given |= rest != NULL;
    }
    return given;
}

const char *tern_arguments_value(CommandLine *line, const char *name, const char *value_name)
{
    const char *value = NULL;
    for (size_t i = 0, count = flag_count(line); i < count; i++) {
        Argument *argument = &line->arguments.items[i];
        const char *rest = match(argument, name);
        if (!rest) {
            continue;
        }
        argument->used = true;
        if (rest[0] && rest[1]) {
            value = rest + 1;
        } else if (!rest[0] && i + 1 < count && argument[1].text[0] && strncmp(argument[1].text, "--", 2) != 0) {
            argument[1].used = true;
            value = argument[1].text;
        } else {
            tern_text_append(&line->problems, "%s needs a value: %s %s\n", name, name,
                             value_name ? value_name : "VALUE");
        }
    }
    return value;
}

void tern_arguments_forbid(CommandLine *line, const char *name, const char *reason)
{
    for (size_t i = 0, count = flag_count(line); i < count; i++) {
        Argument *argument = &line->arguments.items[i];
        const char *rest = match(argument, name);
        if (rest) {
            argument->used = true;
            argument[!rest[0] && i + 1 < count].used = true;
            tern_text_append(&line->problems, "there is no %s: %s\n", name, reason);
        }
    }
}

const char *tern_arguments_next(CommandLine *line)
{
    for (size_t i = 0, count = flag_count(line); i < line->arguments.count; i++) {
        Argument *argument = &line->arguments.items[i];
        if (!argument->used && i != count && (i > count || !looks_like_flag(argument->text))) {
            argument->used = true;
            return argument->text;
        }
    }
    return NULL;
}

bool tern_arguments_check(CommandLine *line)
{
    for (size_t i = 0, count = flag_count(line); i < line->arguments.count; i++) {
        const Argument *argument = &line->arguments.items[i];
        if (!argument->used && i != count) {
            tern_text_append(&line->problems, "%s \"%s\"\n",
                             i < count && looks_like_flag(argument->text) ? "unknown flag" : "unexpected argument",
                             argument->text);
        }
    }
    return line->problems.count == 0;
}

void tern_arguments_free(CommandLine *line)
{
    tern_array_free(&line->arguments);
    tern_array_free(&line->problems);
}
