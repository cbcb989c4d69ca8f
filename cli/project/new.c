// `tern new`: copies a folder of templates/, and fills in @NAME@, @TITLE@ and @ENGINE@.
#define _XOPEN_SOURCE 700 // NOLINT: the reserved name asks for the system's functions.

#include "../commands.h"
#include "project.h"

#include <errno.h>
#include <iconv.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <tern/io.h>

extern const TernEmbeddedFile template_files[];

enum {
    LONGEST_NAME = 64
};

typedef struct Project {
    const char *folder, *template_name;
    TernText name, title, engine;
    TERN_ARRAY(char *) made; // Files and folders, to take back after a failure.
} Project;

// Its path in the new game, or null if it belongs to another template.
static const char *path_in(const TernEmbeddedFile *file, const char *template_name)
{
    const size_t length = strcspn(file->path, "/");
    return strlen(template_name) == length && strncasecmp(file->path, template_name, length) == 0
               ? file->path + length + 1
               : NULL;
}

static bool check_template(const char *name)
{
    tern_set_error("there is no template \"%s\"; use one of:", name);
    int listed = 0;
    for (const TernEmbeddedFile *file = template_files; file->path; file++) {
        const size_t length = strcspn(file->path, "/");
        if (path_in(file, name)) {
            return true;
        }
        if (strcmp(file->path + length, "/CMakeLists.txt") == 0) {
            tern_set_error("%s%s %.*s", tern_error(), listed++ ? "," : "", (int)length, file->path);
        }
    }
    return false;
}

// A new repository often has a README and hidden files such as .gitignore, and the game does without its own.
static bool is_optional(const char *path)
{
    return strcmp(path, "README.md") == 0 || path[0] == '.';
}

static bool exists(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0;
}

static bool check_room(const Project *project)
{
    bool room = true;
    for (const TernEmbeddedFile *file = template_files; file->path && room; file++) {
        const char *own = path_in(file, project->template_name);
        char *path = own && !is_optional(own) ? tern_text_format("%s/%s", project->folder, own) : NULL;
        room = !path || !exists(path) || tern_set_error("%s is there already; nothing was written", path);
        tern_free(path);
    }
    return room;
}

// Makes each folder that a slash in `path` ends.
static bool make_folders(Project *project, const char *path)
{
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = tern_text_format("%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0777) == 0) {
            tern_array_push(&project->made, folder);
            continue;
        }
        const int error = errno;
        const bool there = exists(folder) || tern_set_error("%s: cannot make the folder: %s", folder, strerror(error));
        tern_free(folder);
        if (!there) {
            return false;
        }
    }
    return true;
}

// Writes "Île" as "Ile". Letters with no Latin spelling, and bytes that are not UTF-8, are left to choose_name.
static void spell_in_ascii(const char *text, char *ascii, size_t size)
{
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(utf8);
    iconv_t converter = iconv_open("ASCII//TRANSLIT", "UTF-8");
    char *from = (char *)text;
    size_t left = strlen(text), room = size - 1;
    if ((intptr_t)converter != -1) {
        iconv(converter, &from, &left, &ascii, &room);
        iconv_close(converter);
    }
    snprintf(ascii, room + 1, "%s", from);
    uselocale(before);
    if (utf8) {
        freelocale(utf8);
    }
}

// The program's name must suit CMake, a shell and the files that lie beside it.
static void choose_name(TernText *name, const char *folder)
{
    static const char *const taken[] = {"all",      "assets", "clean",   "depend",     "help", "install", "lib",
                                        "licenses", "pack",   "package", "preinstall", "tern", "test"};
    char ascii[4 * LONGEST_NAME];
    spell_in_ascii(folder, ascii, sizeof ascii);
    bool gap = false;
    for (const char *at = ascii; *at && name->count < LONGEST_NAME; at++) {
        const int letter = *at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at;
        const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
        if (plain) {
            tern_text_append(name, "%s%c", gap && name->count ? "-" : "", letter);
        }
        gap = !plain;
    }
    for (size_t i = 0; i < TERN_COUNT(taken) && name->count; i++) {
        tern_text_append(name, "%s", strcmp(name->items, taken[i]) == 0 ? "-game" : "");
    }
    tern_text_append(name, "%s", name->count ? "" : "game");
}

static void append_escaped(TernText *text, const char *from, const char *special)
{
    for (; *from; from++) {
        tern_text_append(text, "%s%c", strchr(special, *from) ? "\\" : "", (unsigned char)*from < ' ' ? ' ' : *from);
    }
}

static bool describe(Project *project)
{
    char *inside = tern_text_format("%s/", project->folder);
    const bool made = make_folders(project, inside);
    char *real = made ? realpath(inside, NULL) : NULL;
    if (made && !real) {
        tern_set_error("%s: %s", project->folder, strerror(errno));
    }
    char *prefix = real ? engine_prefix() : NULL;
    if (prefix) {
        const char *last = real[1] ? strrchr(real, '/') + 1 : "game";
        choose_name(&project->name, last);
        append_escaped(&project->title, last, "\"\\?");
        project->title.items[0] = (char)(*last >= 'a' && *last <= 'z' ? *last - 'a' + 'A' : project->title.items[0]);
        append_escaped(&project->engine, prefix, "\"\\$");
    }
    tern_free(prefix);
    tern_free(inside);
    free(real);
    return project->engine.count > 0;
}

static void fill(const Project *project, const TernEmbeddedFile *file, FILE *out)
{
    const char *const pairs[][2] = {
        {"@NAME@", project->name.items}, {"@TITLE@", project->title.items}, {"@ENGINE@", project->engine.items}};
    const char *text = (const char *)file->data;
    const bool binary = strlen(text) < file->size;
    for (size_t at = 0; at < file->size;) {
        size_t i = binary ? TERN_COUNT(pairs) : 0;
        while (i < TERN_COUNT(pairs) && strncmp(text + at, pairs[i][0], strlen(pairs[i][0])) != 0) {
            i++;
        }
        if (i < TERN_COUNT(pairs)) {
            fputs(pairs[i][1], out);
            at += strlen(pairs[i][0]);
        } else {
            fputc(text[at++], out);
        }
    }
}

static bool write_file(Project *project, const TernEmbeddedFile *file, const char *own)
{
    char *path = tern_text_format("%s/%s", project->folder, own);
    bool done = make_folders(project, path);
    if (done && is_optional(own) && exists(path)) {
        tern_log(TERN_LOG_INFO, "keeping your %s", path);
    } else if (done) {
        FILE *out = fopen(path, "wbx");
        if (out) {
            tern_array_push(&project->made, tern_text_copy(path));
            fill(project, file, out);
            done = !ferror(out);
        }
        done = (out && fclose(out) == 0 && done) || tern_set_error("%s: cannot write: %s", path, strerror(errno));
    }
    tern_free(path);
    return done;
}

static void print_word(const char *word)
{
    const bool plain = word[strcspn(word, " \t\n!\"#$&'()*;<>?[\\]^`{|}~")] == '\0';
    fputs(plain ? "" : "'", stdout);
    for (; *word; word++) {
        printf(*word == '\'' ? "'\\''" : "%c", *word);
    }
    fputs(plain ? "" : "'", stdout);
}

static void print_next_steps(const Project *project)
{
    char *programs = tern_program_folder();
    char *command = tern_text_format("%s/tern", programs);
    const char *path = getenv("PATH");
    printf("Made the game %s. To play it, and see each change as you save it:\n\n    cd ", project->name.items);
    print_word(project->folder);
    printf("\n    ");
    print_word(path && strstr(path, programs) ? "tern" : command);
    printf(" dev\n");
    tern_free(command);
    tern_free(programs);
}

static bool create(Project *project)
{
    bool done = check_room(project) && describe(project);
    for (const TernEmbeddedFile *file = template_files; file->path && done; file++) {
        const char *own = path_in(file, project->template_name);
        done = !own || write_file(project, file, own);
    }
    if (done) {
        print_next_steps(project);
    } else {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
    }
    while (project->made.count) {
        char *path = tern_array_pop(&project->made);
        if (!done) {
            remove(path);
        }
        tern_free(path);
    }
    tern_array_free(&project->made);
    tern_array_free(&project->name);
    tern_array_free(&project->title);
    tern_array_free(&project->engine);
    return done;
}

int command_new(int argc, char **argv)
{
    static const char flag[] = "--template=";
    Project project = {.template_name = "basic"};
    for (int i = 1; i < argc; i++) {
        if (strncmp(argv[i], flag, strlen(flag)) == 0) {
            project.template_name = argv[i] + strlen(flag);
        } else if (strcmp(argv[i], "--template") == 0) {
            project.template_name = ++i < argc ? argv[i] : "";
        } else if (argv[i][0] == '-' || project.folder) {
            return wrong_usage("new", "unexpected \"%s\"", argv[i]);
        } else {
            project.folder = argv[i];
        }
    }
    if (!project.folder || !project.folder[0]) {
        return wrong_usage("new", "name the game's folder");
    }
    if (!check_template(project.template_name)) {
        return wrong_usage("new", "%s", tern_error());
    }
    return create(&project) ? STATUS_DONE : STATUS_BAD_INPUT;
}
