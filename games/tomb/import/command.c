// `tern tomb import`: its flags, its progress and its report.
#define _POSIX_C_SOURCE 200809L // NOLINT: the reserved name is how a program asks for signal masks.

#include "../packs/packs.h"
#include "import.h"
#include "installs.h"
#include "words.h"

#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <tern/app/tool.h>
#include <tern/core/log.h>
#include <tern/io/path.h>
#include <unistd.h>

static const char USAGE[] =
    "usage: tern tomb import [PATH] [--name NAME] [--as KIND] [--json]\n"
    "       tern tomb import --list | --find | --choose PACK [--json]\n"
    "Copies a game or a texture pack into your library. PATH is a GOG or Steam folder, a CUE sheet or disc image, a\n"
    "copied install, an archive or a level. Without it, the first installed copy that is found is imported.\n"
    "  --name NAME  its name in the library, replacing whatever has that name\n"
    "  --as KIND    original, expansion, own, custom or pack, if it is taken for something else\n"
    "  --list       what has been imported\n"
    "  --find       the installed copies, without importing any\n"
    "  --choose P   the imported texture pack that levels are drawn with, or none\n"
    "  --json       the result for scripts\n";

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

typedef struct Command {
    TombImportDesc desc;
    const char *pack;
    bool json, list, find;
    bool terminal, holding;
    int shown; // Per cent.
    uint64_t shown_at;
    sigset_t held;
} Command;

// While files are written, a signal waits until they have been cleared away, and then ends the program as usual.
static bool is_signalled(Command *command)
{
    if (!command->holding) {
        command->holding = true;
        for (size_t i = 0; i < TERN_COUNT(SIGNALS); i++) {
            struct sigaction action;
            if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
                sigaddset(&command->held, SIGNALS[i]);
            }
        }
        sigprocmask(SIG_BLOCK, &command->held, NULL);
    }
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < TERN_COUNT(SIGNALS); i++) {
        if (sigismember(&pending, SIGNALS[i]) == 1 && sigismember(&command->held, SIGNALS[i]) == 1) {
            return true;
        }
    }
    return false;
}

static bool show_progress(void *user, const char *what, uint64_t done, uint64_t total)
{
    static const char BAR[] = "####################";
    Command *command = user;
    const bool stopped = total > 0 && is_signalled(command);
    const int percent = total ? (int)(100 * done / total) : 0;
    const uint64_t now = tern_clock_ns();
    const bool due = percent != command->shown || now - command->shown_at > 100000000;
    // A script that shows a bar gets every step, and a log every tenth.
    if (command->terminal || command->json ? due
                                           : total && (command->shown < 0 || percent / 10 > command->shown / 10)) {
        if (command->terminal) {
            fprintf(stderr, "\r[%-20.*s] %3d%%  %.48s\033[K", percent / 5, BAR, percent, what);
        } else {
            fprintf(stderr, "%3d%%  %s\n", percent, what);
        }
        command->shown = percent;
        command->shown_at = now;
    }
    return !stopped;
}

static json_t *json_of_texts(TombTexts texts)
{
    TernArena arena = {0};
    json_t *list = json_array();
    for (size_t i = 0; i < texts.count; i++) {
        json_array_append_new(list, json_string(tomb_clean(&arena, texts.items[i], SIZE_MAX)));
    }
    tern_arena_free(&arena);
    return list;
}

static void add_json(json_t *list, TombLibrary *library)
{
    for (size_t i = 0; i < library->count; i++) {
        const TombImported *it = &library->items[i];
        json_array_append_new(list, json_pack("{ss ss ss ss ss sI sI sI sI sI so so}", "name",
                                              tomb_clean(&library->arena, it->name, SIZE_MAX), "kind",
                                              tomb_import_kind_name(it->kind), "title", it->title, "folder",
                                              tomb_clean(&library->arena, it->folder, SIZE_MAX), "source", it->source,
                                              "levels", (json_int_t)it->levels, "cutscenes", (json_int_t)it->cutscenes,
                                              "films", (json_int_t)it->films, "tracks", (json_int_t)it->tracks,
                                              "textures", (json_int_t)it->textures, "missing",
                                              json_of_texts(it->missing), "notes", json_of_texts(it->notes)));
    }
}

static void print_json(json_t *root)
{
    json_dumpf(root, stdout, JSON_INDENT(2));
    putchar('\n');
    json_decref(root);
}

static void print_counts(const TombImported *it)
{
    const struct {
        uint32_t count;
        const char *noun;
    } counts[] = {{it->levels, "level"},
                  {it->cutscenes, "cutscene"},
                  {it->films, "film"},
                  {it->tracks, "music track"},
                  {it->textures, "texture"}};
    for (size_t i = 0, shown = 0; i < TERN_COUNT(counts); i++) {
        if (counts[i].count) {
            printf("%s%u %s%s", shown++ ? ", " : "", counts[i].count, counts[i].noun, counts[i].count == 1 ? "" : "s");
        }
    }
    putchar('\n');
}

static void print_report(const TombImported *it)
{
    static const char *const KINDS[] = {"a custom game", "the original", "the expansion", "our own game",
                                        "a texture pack"};
    printf("Imported %s (%s) into %s\n  found:   ", it->title, KINDS[it->kind], it->folder);
    print_counts(it);
    for (size_t i = 0; i < it->missing.count; i++) {
        printf("  missing: %s\n", it->missing.items[i]);
    }
    for (size_t i = 0; i < it->notes.count; i++) {
        printf("  note:    %s\n", it->notes.items[i]);
    }
    printf(it->kind == TOMB_IMPORT_PACK ? "Choose it in the menu, or with: tern tomb --pack %s\n"
                                        : "Play it with: tern tomb %s\n",
           it->name);
}

static void print_library(const Command *command)
{
    TombLibrary *parts[] = {tomb_library_games(), tomb_library_packs()};
    json_t *list = json_array();
    for (size_t part = 0; part < TERN_COUNT(parts); part++) {
        add_json(list, parts[part]);
        for (size_t i = 0; !command->json && i < parts[part]->count; i++) {
            const TombImported *it = &parts[part]->items[i];
            printf("%-20s %-10s %s: ", it->name, tomb_import_kind_name(it->kind), it->title);
            print_counts(it);
        }
        tomb_library_destroy(parts[part]);
    }
    if (command->json) {
        char *pack = tomb_pack_remembered();
        print_json(json_pack("{sO ss?}", "imported", list, "pack", pack[0] ? pack : NULL));
        tern_free(pack);
    } else if (json_array_size(list) == 0) {
        puts("Nothing has been imported yet.");
    }
    json_decref(list);
}

static int fail(const Command *command)
{
    if (command->json) {
        TernArena arena = {0};
        print_json(json_pack("{ss}", "error", tomb_clean(&arena, tern_error(), SIZE_MAX)));
        tern_arena_free(&arena);
    }
    tern_log(TERN_LOG_ERROR, "%s", tern_error());
    return 1;
}

static int choose_pack(const Command *command)
{
    TombLibrary *packs = tomb_library_packs();
    const char *name = strcmp(command->pack, "none") == 0 ? "" : NULL;
    for (size_t i = 0; i < packs->count; i++) {
        name = tern_path_hash(packs->items[i].name) == tern_path_hash(command->pack) ? packs->items[i].name : name;
    }
    if (!name) {
        tern_set_error("%s: no such texture pack; --list names them", command->pack);
    }
    const bool kept = name && tomb_pack_remember(name);
    if (kept && command->json) {
        print_json(json_pack("{ss?}", "pack", name[0] ? name : NULL));
    }
    tomb_library_destroy(packs);
    return kept ? 0 : fail(command);
}

static int run_import(Command *command)
{
    command->desc.progress = show_progress;
    command->desc.user = command;
    command->terminal = isatty(STDERR_FILENO);
    sigemptyset(&command->held);
    TombLibrary *added = tomb_import(&command->desc);
    fputs(command->terminal ? "\r\033[K" : "", stderr);
    const int status = added ? 0 : fail(command);
    if (added && command->json) {
        json_t *list = json_array();
        add_json(list, added);
        print_json(json_pack("{so}", "imported", list));
    }
    for (size_t i = 0; added && !command->json && i < added->count; i++) {
        print_report(&added->items[i]);
    }
    tomb_library_destroy(added);
    fflush(stdout);
    sigprocmask(SIG_UNBLOCK, &command->held, NULL);
    return status;
}

static int run_search(Command *command, TernArena *arena)
{
    const TombTexts found = tomb_find_installs(arena);
    if (command->find && command->json) {
        print_json(json_pack("{so}", "found", json_of_texts(found)));
        return 0;
    }
    if (found.count == 0) {
        tern_set_error("no installed copy was found in the folders of Steam, GOG, Heroic, Lutris, Bottles or Wine; "
                       "name one with `tern tomb import PATH`");
        return fail(command);
    }
    for (size_t i = 0; i < found.count; i++) {
        fprintf(command->find ? stdout : stderr, "%s%s\n",
                command->find ? ""
                : i           ? "Also found "
                              : "Importing ",
                found.items[i]);
    }
    command->desc.path = found.items[0];
    return command->find ? 0 : run_import(command);
}

static bool read_kind(TombImportDesc *desc, const char *name)
{
    for (desc->kind = TOMB_IMPORT_CUSTOM; strcmp(name, tomb_import_kind_name(desc->kind)) != 0; desc->kind++) {
        if (desc->kind == TOMB_IMPORT_PACK) {
            return tern_set_error("--as takes original, expansion, own, custom or pack, not '%s'", name);
        }
    }
    desc->told = true;
    return true;
}

static bool check_flags(Command *command, const char *kind)
{
    const bool imports = command->desc.path || command->desc.name || kind;
    return (!kind || read_kind(&command->desc, kind)) &&
           (command->list + command->find + (command->pack != NULL) + imports <= 1 ||
            tern_set_error("--list, --find and --choose go with --json alone"));
}

int tomb_import_command(int argc, char **argv)
{
    Command command = {.shown = -1};
    const char *kind = NULL;
    const TernToolDesc desc = {argc,
                               argv,
                               USAGE,
                               {{"--json", .given = &command.json},
                                {"--list", .given = &command.list},
                                {"--find", .given = &command.find},
                                {"--name", .value = &command.desc.name},
                                {"--choose", .value = &command.pack},
                                {"--as", .value = &kind},
                                {"PATH", .value = &command.desc.path}}};
    int status = 0;
    if (!tern_tool_read(&desc, &status)) {
        return status;
    }
    if (!check_flags(&command, kind)) {
        fprintf(stderr, "error: %s\n%s", tern_error(), USAGE);
        return 2;
    }
    if (command.list) {
        print_library(&command);
        return 0;
    }
    if (command.pack) {
        return choose_pack(&command);
    }
    TernArena arena = {0};
    status = command.desc.path ? run_import(&command) : run_search(&command, &arena);
    tern_arena_free(&arena);
    return status;
}
