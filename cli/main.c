// The `tern` command: finds the subcommand and runs it.
#include "commands.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <tern/io.h>
#include <unistd.h>

typedef struct Command {
    const char *name, *arguments, *summary;
    int (*run)(int argc, char **argv);
    bool prints_own_help; // Its --help also lists the engine's flags.
} Command;

int command_beside(int argc, char **argv)
{
    (void)argc;
    char *folder = tern_program_folder();
    char *program = tern_text_format("%s/tern-%s", folder ? folder : ".", argv[0] + strlen("tern "));
    execv(program, argv);
    tern_log(TERN_LOG_ERROR, "cannot start %s: %s", program, strerror(errno));
    tern_free(program);
    tern_free(folder);
    return STATUS_BAD_INPUT;
}

static const Command commands[] = {
    {"launcher", "[FLAGS]", "choose a game or a demo in a window, and import games", command_launcher, true},
    {"new", "DIR [--template T]", "make a game of your own in that folder, from \"basic\" or \"third-person\"",
     command_new, false},
    {"dev", "[FLAGS]", "run the game in this folder, and reload its code on each save", command_dev, false},
    {"pack", "", "pack the game in this folder into an archive for players", command_pack, false},
    {"view", "FILE", "show a glTF model, a scene or a save", command_view, true},
    {"info", "FILE [--json]", "tell what a glTF model holds", command_info, false},
    {"play", "FILE.lua", "run a game that is written in Lua", command_beside, true},
    {"space", "[SCENARIO]", "build a rocket, fly it to orbit and land on the Moon", command_beside, true},
    {"tomb", "[LEVEL or GAME]", "play or import Tomb Raider 1 levels, or our own game", command_beside, true},
    {"arena-server", "[FLAGS]", "run the arena demo's dedicated server", command_beside, true},
    {"demo", "NAME", "run a demo: swarm, physics, showcase, ui, arena", command_demo, true},
};

static const Command *find_command(const char *name)
{
    for (size_t i = 0; i < TERN_COUNT(commands); i++) {
        if (strcmp(commands[i].name, name) == 0) {
            return &commands[i];
        }
    }
    return NULL;
}

static void print_help(FILE *out)
{
    fprintf(out, "Usage: tern [COMMAND] [ARGUMENTS]\n\n");
    for (size_t i = 0; i < TERN_COUNT(commands); i++) {
        fprintf(out, "  %s %-*s%s\n", commands[i].name, 23 - (int)strlen(commands[i].name), commands[i].arguments,
                commands[i].summary);
    }
    fprintf(out, "  %-24s%s\n  %-24s%s\n\n", "--help", "show this; after a command, show its flags", "--version",
            "show the version");
    fprintf(out, "With no command, tern opens the launcher. With no display or --headless, it runs `demo showcase`.\n");
    fprintf(out, "Exit status: 0 done, 1 bad input, 2 wrong usage.\n");
}

int wrong_usage(const char *command, const char *format, ...)
{
    char message[TERN_LOG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tern_log(TERN_LOG_ERROR, "%s", message);
    const Command *known = command ? find_command(command) : NULL;
    if (known) {
        fprintf(stderr, "Usage: tern %s %s\n", known->name, known->arguments);
    } else {
        print_help(stderr);
    }
    return STATUS_WRONG_USAGE;
}

static bool is_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

// The engine's messages call a program by its first argument.
static int run_command(const Command *command, int argc, char **argv)
{
    char name[32], *word = argv[0];
    snprintf(name, sizeof name, "tern %s", command->name);
    argv[0] = name;
    const int status = command->run(argc, argv);
    argv[0] = word;
    return status;
}

static int run_default(int argc, char **argv)
{
    static const Command unnamed = {.name = "launcher", .run = command_default};
    return run_command(&unnamed, argc, argv);
}

// A demo and each of Tomb's tools have flags of their own. Any other argument is a file, which help must not open.
static bool has_own_help(const Command *command, const char *word)
{
    const bool is_tool = strcmp(word, "import") == 0 || strcmp(word, "info") == 0 || strcmp(word, "build") == 0;
    return command->run == command_demo ? word[0] != '-' : strcmp(command->name, "tomb") == 0 && is_tool;
}

// `word` is the command's first argument, or null.
static int print_command_help(const Command *command, char *word)
{
    char flag[] = "--help";
    if (word && has_own_help(command, word)) {
        return run_command(command, 3, (char *[]){NULL, word, flag, NULL});
    }
    if (command->prints_own_help) {
        return run_command(command, 2, (char *[]){NULL, flag, NULL});
    }
    printf("Usage: tern %s %s\n  %s\n", command->name, command->arguments, command->summary);
    return STATUS_DONE;
}

static int run(int argc, char **argv)
{
    if (argc > 1 && (is_help(argv[1]) || strcmp(argv[1], "help") == 0)) {
        const Command *topic = argc > 2 ? find_command(argv[2]) : NULL;
        if (topic) {
            return print_command_help(topic, argv[3]);
        }
        print_help(stdout);
        return STATUS_DONE;
    }
    if (argc > 1 && strcmp(argv[1], "--version") == 0) {
        printf("tern %s\n", TERN_VERSION);
        return STATUS_DONE;
    }
    if (argc < 2 || argv[1][0] == '-') {
        return run_default(TERN_MAX(argc, 1), argv);
    }
    const Command *command = find_command(argv[1]);
    if (!command) {
        return wrong_usage(NULL, "unknown command \"%s\"", argv[1]);
    }
    for (int i = 2; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (is_help(argv[i])) {
            return print_command_help(command, argv[2]);
        }
    }
    return run_command(command, argc - 1, argv + 1);
}

int main(int argc, char **argv)
{
    const int status = run(argc, argv);
    if (status == STATUS_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        tern_log(TERN_LOG_ERROR, "cannot write to standard output");
        return STATUS_BAD_INPUT;
    }
    return status;
}
