// An app's flags: the engine's own, those that a game asks for, and their help.
#include "app/app.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>
#include <tern/io/path.h>

enum {
    MAX_SIZE = 16384,
    HELP_COLUMN = 22,
};

static void add_help(Flags *flags, const char *name, const char *value_name, const char *help)
{
    const int width = HELP_COLUMN - (int)strlen(name) - 1;
    tern_text_append(&flags->help, "  %s %-*s %s\n", name, TERN_MAX(width, 0), value_name ? value_name : "",
                     help ? help : "");
}

static void introduce(TernApp *app, const char *name, const char *value_name, const char *help)
{
    TERN_ASSERT(name[0] == '-' && name[1] == '-', "a flag begins with two dashes, unlike \"%s\"", name);
    for (size_t i = 0; i < app->flags.known.count; i++) {
        if (strcmp(app->flags.known.items[i], name) == 0) {
            return;
        }
    }
    tern_array_push(&app->flags.known, tern_arena_text(&app->arena, name));
    add_help(&app->flags, name, value_name, help);
}

bool tern_app_switch(TernApp *app, const char *name, const char *help)
{
    introduce(app, name, NULL, help);
    return tern_arguments_switch(&app->flags.line, name);
}

const char *tern_app_flag(TernApp *app, const char *name, const char *value_name, const char *help)
{
    introduce(app, name, value_name, help);
    return tern_arguments_value(&app->flags.line, name, value_name);
}

void tern_app_misuse(TernApp *app, const char *problem)
{
    tern_text_append(&app->flags.line.problems, "%s\n", problem);
}

void tern_app_forbid_flag(TernApp *app, const char *name, const char *reason)
{
    tern_arguments_forbid(&app->flags.line, name, reason);
}

// Reads decimal digits and returns what follows them, or null if there are none or too many.
static const char *read_digits(const char *text, uint64_t *number)
{
    const char *next = text;
    for (*number = 0; *next >= '0' && *next <= '9'; next++) {
        if (__builtin_mul_overflow(*number, 10, number) || __builtin_add_overflow(*number, *next - '0', number)) {
            return NULL;
        }
    }
    return next == text ? NULL : next;
}

int64_t tern_app_number(TernApp *app, const char *name, int64_t fallback, int64_t low, int64_t high, const char *help)
{
    const char *text = tern_app_flag(app, name, "N", help);
    if (!text) {
        return fallback;
    }
    uint64_t size = 0;
    int64_t number = 0;
    const char *end = read_digits(text + (text[0] == '-' || text[0] == '+'), &size);
    if (end && !*end && !__builtin_mul_overflow(size, text[0] == '-' ? -1 : 1, &number) && number >= low &&
        number <= high) {
        return number;
    }
    tern_text_append(&app->flags.line.problems, "%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"\n",
                     name, low, high, text);
    return fallback;
}

int tern_app_choice(TernApp *app, const char *name, const char *choices, const char *help)
{
    const char *given = tern_app_flag(app, name, choices, help);
    int index = 0;
    for (const char *at = choices; given && *at; index++) {
        const size_t length = strcspn(at, "|");
        if (strlen(given) == length && strncasecmp(at, given, length) == 0) {
            return index;
        }
        at += length + (at[length] == '|');
    }
    if (given) {
        tern_text_append(&app->flags.line.problems, "%s takes %s, not \"%s\"\n", name, choices, given);
    }
    return -1;
}

const char *tern_app_argument(TernApp *app, const char *value_name, bool required, const char *help)
{
    Flags *flags = &app->flags;
    tern_text_append(&flags->usage, required ? " %s" : " [%s]", value_name);
    add_help(flags, value_name, NULL, help);
    const char *text = tern_arguments_next(&flags->line);
    if (required && !text) {
        tern_text_append(&flags->line.problems, "%s is missing\n", value_name);
    }
    return text;
}

static void parse_seed(TernApp *app)
{
    const char *text = tern_app_flag(app, "--seed", "N", "the seed of the simulation's random numbers");
    const char *end = text ? read_digits(text, &app->desc.seed) : "";
    if (!end || *end) {
        tern_text_append(&app->flags.line.problems, "--seed takes a whole number from 0 to %" PRIu64 ", not \"%s\"\n",
                         UINT64_MAX, text);
    }
}

static void parse_size(TernApp *app, TernOptions *options)
{
    const char *text = tern_app_flag(app, "--size", "WxH", "the size of the window or screenshot");
    if (!text) {
        return;
    }
    uint64_t width = 0, height = 0;
    const char *end = read_digits(text, &width);
    end = end && (*end == 'x' || *end == 'X') ? read_digits(end + 1, &height) : NULL;
    if (end && !*end && width >= 1 && width <= MAX_SIZE && height >= 1 && height <= MAX_SIZE) {
        options->width = (int)width;
        options->height = (int)height;
    } else {
        tern_text_append(&app->flags.line.problems,
                         "--size takes WxH, such as 1280x720, each from 1 to %d, not \"%s\"\n", MAX_SIZE, text);
    }
}

void tern_flags_parse(TernApp *app, TernOptions *options)
{
    Flags *flags = &app->flags;
    TernAppDesc *desc = &app->desc;
    const char *path = desc->argc > 0 && desc->argv ? desc->argv[0] : "game";
    flags->program = tern_arena_text(&app->arena, tern_path_name(path));
    for (int i = 1; desc->argv && i < desc->argc; i++) {
        tern_array_push(&flags->line.arguments, (Argument){tern_arena_text(&app->arena, desc->argv[i]), false});
    }

    desc->headless |= tern_app_switch(app, "--headless", "no window or sound; ticks run as fast as they can");
    options->ticks = (uint64_t)tern_app_number(app, "--ticks", -1, 0, INT64_MAX, "end after N ticks");
    desc->threads = (int)tern_app_number(app, "--threads", desc->threads, 1, TERN_MAX_THREADS,
                                         "how many threads to use (default: one for each core)");
    parse_seed(app);
    parse_size(app, options);
    options->screenshot = tern_app_flag(app, "--screenshot", "FILE.png", "save the last frame");
    flags->hash = tern_app_switch(app, "--hash", "print the final state's hash as the last line");
    desc->simulation_only |= tern_app_switch(app, "--simulation-only", "leave out every presentation feature");
    desc->check |= tern_app_switch(app, "--check", "run each tick twice, shuffled, and name the first difference");
    flags->ambiguities = tern_app_switch(app, "--ambiguities", "list systems that only registration puts in order");
    flags->schedule = tern_app_flag(app, "--schedule", "FILE.dot", "write the schedule as a Graphviz graph");
    flags->trace = tern_app_flag(app, "--trace", "FILE.json", "write a profile that Perfetto opens");
    options->simulation_only = desc->simulation_only;
    options->headless = desc->headless || desc->simulation_only;
    if (options->screenshot && options->simulation_only) {
        tern_text_append(&flags->line.problems,
                         "--screenshot needs the renderer, which --simulation-only leaves out\n");
    }
}

bool tern_flags_finish(TernApp *app)
{
    Flags *flags = &app->flags;
    if (tern_app_switch(app, "--help", "show this")) {
        printf("Usage: %s%s [flags]\n\n%s", flags->program, flags->usage.count ? flags->usage.items : "",
               flags->help.items);
        return tern_app_fail(app, 0, "");
    }
    if (tern_arguments_check(&flags->line)) {
        return true;
    }
    tern_text_append(&flags->line.problems, "%s --help lists the flags", flags->program);
    return tern_app_fail(app, STATUS_USAGE, flags->line.problems.items);
}

void tern_flags_free(Flags *flags)
{
    tern_arguments_free(&flags->line);
    tern_array_free(&flags->usage);
    tern_array_free(&flags->help);
    tern_array_free(&flags->known);
}
