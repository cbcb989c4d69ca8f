// The titles of an imported game's levels, which only its script knows.
#include "parts.h"

#include <string.h>

void levels_close(Levels *levels)
{
    process_free(&levels->lister);
    tern_array_free(&levels->titles);
    tern_free(levels->output);
    *levels = (Levels){0};
}

static void fail(Launcher *launcher, const char *cause)
{
    notice_add(launcher, tern_tr(launcher->words, "The levels cannot be listed"), cause);
    levels_close(&launcher->levels);
}

void levels_open(Launcher *launcher, const Imported *game)
{
    Levels *levels = &launcher->levels;
    levels_close(levels);
    snprintf(levels->game, sizeof levels->game, "%s", game->name);
    const ProcessDesc desc = {launcher->programs, .line = {TOMB_PROGRAM, game->place, "--headless", "--levels"}};
    if (!process_start(&levels->lister, &desc)) {
        fail(launcher, tern_error());
    }
}

void levels_update(Launcher *launcher)
{
    Levels *levels = &launcher->levels;
    if (!process_ended(&levels->lister)) {
        return;
    }
    launcher_stir(launcher);
    levels->output = process_succeeded(&levels->lister) ? process_output(&levels->lister) : NULL;
    if (!levels->output) {
        char *complaint = process_complaint(&levels->lister);
        fail(launcher, complaint);
        tern_free(complaint);
        return;
    }
    // Each line is a number, a tab and a title.
    for (char *line = levels->output, *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        const char *tab = strchr(line, '\t');
        if (tab) {
            tern_array_push(&levels->titles, tab + 1);
        }
    }
}
