// tern-bench: the command line, and the list of groups.
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const BenchGroup ECS_GROUP;
extern const BenchGroup DRAW_GROUP;
extern const BenchGroup TEXTURES_GROUP;
extern const BenchGroup LIGHTS_GROUP;
extern const BenchGroup SAVES_GROUP;
extern const BenchGroup PHYSICS_GROUP;
extern const BenchGroup SERVER_GROUP;
extern const BenchGroup TERRAIN_GROUP;

static const BenchGroup *const GROUPS[] = {
    &ECS_GROUP,     &DRAW_GROUP,   &TEXTURES_GROUP, &LIGHTS_GROUP, &SAVES_GROUP,
    &PHYSICS_GROUP, &SERVER_GROUP, &TERRAIN_GROUP,  NULL,
};

static void usage(FILE *out)
{
    fputs("usage: tern-bench [GROUP or ROW...] [OPTION...]\n\n"
          "  --json        rows of {name, unit, tern, peer, peer_name, floor, ...} in place of the table\n"
          "  --repeats N   keep the best of N turns, not of 5\n"
          "  --cold-heap   give freed memory back to the system, so that allocating includes page faults\n"
          "  --check       only check, at a hundredth of the size, that the contenders agree\n\n"
          "Groups and their rows:\n",
          out);
    for (const BenchGroup *const *group = GROUPS; *group; group++) {
        fprintf(out, "  %s:", (*group)->name);
        for (size_t i = 0; i < (*group)->row_count; i++) {
            fprintf(out, " %s", (*group)->rows[i].name);
        }
        fputc('\n', out);
    }
}

static bool names_row(const char *name, const BenchGroup *group, size_t row)
{
    return strcmp(name, group->name) == 0 || strcmp(name, group->rows[row].name) == 0;
}

static bool is_known(const char *name)
{
    for (const BenchGroup *const *group = GROUPS; *group; group++) {
        for (size_t i = 0; i < (*group)->row_count; i++) {
            if (names_row(name, *group, i)) {
                return true;
            }
        }
    }
    return false;
}

// Moves the names of groups and rows to the front of `argv`, and ends them with null.
static bool parse(int argc, char **argv, Options *options, bool *help)
{
    int names = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            *help = true;
        } else if (strcmp(argv[i], "--json") == 0) {
            options->json = true;
        } else if (strcmp(argv[i], "--check") == 0) {
            options->check = true;
        } else if (strcmp(argv[i], "--cold-heap") == 0) {
            options->cold_heap = true;
        } else if (strcmp(argv[i], "--repeats") == 0) {
            char *end = NULL;
            const long repeats = strtol(i + 1 < argc ? argv[++i] : "", &end, 10);
            if (*end || repeats < 1 || repeats > 1000) {
                return tern_set_error("--repeats takes a number from 1 to 1000");
            }
            options->repeats = (int)repeats;
        } else if (is_known(argv[i])) {
            argv[names++] = argv[i];
        } else {
            return tern_set_error("there is no %s '%s'", argv[i][0] == '-' ? "option" : "group or row", argv[i]);
        }
    }
    argv[names] = NULL;
    if (!options->repeats) {
        options->repeats = options->check ? 1 : 5;
    }
    return true;
}

static bool is_chosen(char *const *names, const BenchGroup *group, size_t row)
{
    bool chosen = !*names;
    for (; *names; names++) {
        chosen |= names_row(*names, group, row);
    }
    return chosen;
}

int main(int argc, char **argv)
{
    Options options = {0};
    bool help = false;
    if (!parse(argc, argv, &options, &help)) {
        fprintf(stderr, "error: %s\n\n", tern_error());
        usage(stderr);
        return 2;
    }
    if (help) {
        usage(stdout);
        return 0;
    }

    heap_configure(options.cold_heap);
    report_begin(&options);
    int status = 0, reported = 0;
    for (const BenchGroup *const *group = GROUPS; *group; group++) {
        for (size_t i = 0; i < (*group)->row_count; i++) {
            Outcome outcome;
            if (!is_chosen(argv, *group, i)) {
                continue;
            }
            if (measure(&(*group)->rows[i], &options, &outcome)) {
                report_row(&options, &outcome, reported++ == 0);
            } else {
                status = 1;
            }
        }
    }
    report_end(&options);
    return status;
}
