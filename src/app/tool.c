// The command line of a program that has no app.
#include "app/app.h"

#include <stdio.h>
#include <tern/app/tool.h>

static void read_flag(CommandLine *line, const TernToolFlag *flag)
{
    const bool named = flag->name[0] == '-';
    TERN_ASSERT(named || flag->value, "the argument %s needs a place for its `value`", flag->name);
    const size_t problems = line->problems.count;
    const char *value = !named        ? tern_arguments_next(line)
                        : flag->value ? tern_arguments_value(line, flag->name, NULL)
                                      : NULL;
    const bool given = flag->value ? value != NULL : tern_arguments_switch(line, flag->name);
    if (value) {
        *flag->value = value;
    }
    if (flag->given) {
        *flag->given = given;
    }
    if (flag->required && !given && problems == line->problems.count) {
        tern_text_append(&line->problems, "%s is missing\n", flag->name);
    }
}

bool tern_tool_read(const TernToolDesc *desc, int *status)
{
    CommandLine line = {0};
    for (int i = 1; i < desc->argc; i++) {
        tern_array_push(&line.arguments, (Argument){desc->argv[i], false});
    }
    // The flags take their values first, so that none is taken for an argument.
    for (int named = 1; named >= 0; named--) {
        for (size_t i = 0; i < TERN_COUNT(desc->flags) && desc->flags[i].name; i++) {
            if ((desc->flags[i].name[0] == '-') == named) {
                read_flag(&line, &desc->flags[i]);
            }
        }
    }
    const bool help = tern_arguments_switch(&line, "--help"), right = help || tern_arguments_check(&line);
    if (!right) {
        tern_log(TERN_LOG_ERROR, "%.*s", (int)line.problems.count - 1, line.problems.items);
    }
    if (help || !right) {
        fputs(desc->usage, help ? stdout : stderr);
    }
    *status = right ? 0 : STATUS_USAGE;
    tern_arguments_free(&line);
    return right && !help;
}
