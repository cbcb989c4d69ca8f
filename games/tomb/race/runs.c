#include "runs.h"

#include "../game.h"
#include "../lara/lara.h"
#include "../view/stage.h"
#include "../world/points.h"
#include "../world/shelf.h"
#include "shade.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LEAP ((TombLength){1024}) // What goes farther in a tick has been put there.

typedef struct Runs {
    char *folder; // Null keeps nothing.
    uint64_t level;
    TernGhost *kept[TOMB_RUN_KINDS];
    TernGhost *running;            // Null once it cannot become a whole run.
    uint64_t start;                // The tick before the level's first.
    TERN_ARRAY(TombLength3) trail; // Where she was after each of its ticks.
    TernGhost *guest;              // From the command line, until its level comes.
    bool improved;
} Runs;

typedef struct Course {
    char text[17];
} Course;

static void destroy_runs(void *value)
{
    Runs *runs = *(Runs **)value;
    TernGhost *ghosts[] = {runs->kept[TOMB_BEST_RUN], runs->kept[TOMB_RIVAL_RUN], runs->running, runs->guest};
    for (size_t i = 0; i < TERN_COUNT(ghosts); i++) {
        tern_ghost_destroy(ghosts[i]);
    }
    tern_array_free(&runs->trail);
    tern_free(runs->folder);
    tern_free(runs);
}

TERN_RESOURCE(TombRuns, presentation, destroy(destroy_runs), opaque(Runs *, runs));

static Course course_of(uint64_t level)
{
    Course course;
    snprintf(course.text, sizeof course.text, "%016" PRIx64, level);
    return course;
}

static void replace(TernGhost **ghost, TernGhost *with)
{
    tern_ghost_destroy(*ghost);
    *ghost = with;
}

static char *path_of(const Runs *runs, const char *course, TombRun run)
{
    return runs->folder ? tern_text_format("%s/%s-%s.ghost", runs->folder, course, run ? "rival" : "best") : NULL;
}

static bool keep(const Runs *runs, const TernGhost *ghost, TombRun run)
{
    char *path = path_of(runs, tern_ghost_info(ghost).course, run);
    const bool kept = !path || tern_ghost_save(ghost, path);
    tern_free(path);
    return kept;
}

// A course becomes part of a file's name.
static TernGhost *load(const char *path)
{
    TernGhost *ghost = tern_ghost_load(NULL, path);
    const char *course = ghost ? tern_ghost_info(ghost).course : "";
    if (ghost && strcmp(course, course_of(strtoull(course, NULL, 16)).text) != 0) {
        tern_set_error("%s: this is a ghost of another game, with the course \"%s\"", path, course);
        replace(&ghost, NULL);
    }
    return ghost;
}

static bool is_of(const TernGhost *ghost, uint64_t level)
{
    return ghost && strcmp(tern_ghost_info(ghost).course, course_of(level).text) == 0;
}

static void change_level(Runs *runs, uint64_t level)
{
    runs->level = level;
    for (TombRun run = 0; run < TOMB_RUN_KINDS; run++) {
        char *path = path_of(runs, course_of(level).text, run);
        const bool there = path && tern_files_find(NULL, path, NULL);
        replace(&runs->kept[run], there ? load(path) : NULL);
        if (there && !runs->kept[run]) {
            tern_log(TERN_LOG_WARNING, "%s", tern_error());
        }
        tern_free(path);
    }
    if (is_of(runs->guest, level)) {
        replace(&runs->kept[TOMB_RIVAL_RUN], runs->guest);
        runs->guest = NULL;
    }
    replace(&runs->running, NULL);
}

// Whether this tick follows one that has been recorded. After a load that is so only for a save of this very run.
static bool follows(const Runs *runs, const Tomb *tomb, uint64_t start)
{
    const int32_t time = tomb->state->time.value;
    if (start != runs->start || time < 2 || (size_t)time > runs->trail.count + 1) {
        return false;
    }
    return (size_t)time == runs->trail.count + 1 ||
           tern_unit_less(tomb_distance(runs->trail.items[time - 2], tomb->her->old), TOMB_CLICK);
}

static bool began_at_the_start(const Tomb *tomb)
{
    const TombPlacement *placed =
        &tomb->data->placements.items[(uint32_t)tomb->state->lara % tomb->data->placements.count];
    return tomb->state->time.value == 1 &&
           tern_unit_less(tomb_distance(tomb_point_of(placed->position), tomb->her->old), LEAP);
}

static void finish(Runs *runs, const Tomb *tomb)
{
    const double seconds = (double)tomb->state->time.value / TOMB_TICK_RATE;
    TernGhost **best = &runs->kept[TOMB_BEST_RUN];
    const char *name = tern_resource(tomb->world, TombRaceOptions)->name;
    const Course course = course_of(runs->level);
    if (*best && tern_ghost_info(*best).seconds <= seconds) {
        replace(&runs->running, NULL);
        return;
    }
    tern_ghost_set_info(runs->running, &(TernGhostInfo){name, course.text, seconds});
    runs->improved = *best != NULL;
    replace(best, runs->running);
    runs->running = NULL;
    if (!keep(runs, *best, TOMB_BEST_RUN)) {
        tern_log(TERN_LOG_WARNING, "%s", tern_error());
    }
}

// Before the sequence sees the tick, so that only the level's own exit has finished it.
TERN_SYSTEM(record_run, TOMB_READS(world), write_res(TombRuns, held))
{
    Runs *runs = held->runs;
    Tomb storage;
    const Tomb *tomb = tomb_level_in_play(world, &storage);
    if (!tomb) {
        return;
    }
    if (tomb->level->hash != runs->level) {
        change_level(runs, tomb->level->hash);
    }
    const int32_t time = tomb->state->time.value;
    const uint64_t start = tern_resource(world, TernTime)->tick - (uint64_t)time;
    if (!follows(runs, tomb, start)) {
        replace(&runs->running, began_at_the_start(tomb) && !tomb->state->finished ? tern_ghost_create(NULL) : NULL);
    }
    runs->start = start;
    if (!runs->running) {
        return;
    }
    runs->trail.count = (size_t)time - 1;
    if (time > 1 && tern_unit_less(LEAP, tomb_distance(runs->trail.items[time - 2], tomb->lara->position))) {
        tern_ghost_cut(runs->running);
    }
    tern_array_push(&runs->trail, tomb->lara->position);
    if (!tomb_shade_record(tomb, runs->running)) {
        replace(&runs->running, NULL);
    } else if (tomb->state->finished) {
        finish(runs, tomb);
    }
}

TERN_SYSTEM(show_runs, write_world(world))
{
    static const TernColor8 tints[TOMB_RUN_KINDS] = {{120, 190, 255, 120}, {255, 180, 70, 120}};
    Runs *runs = tern_resource(world, TombRuns)->runs;
    Tomb storage;
    const Tomb *tomb = tomb_level_in_play(world, &storage);
    const bool racing = tomb && tomb->level->hash == runs->level && !tomb->state->finished &&
                        !tern_resource(world, TombRaceOptions)->hidden;
    for (TombRun run = 0; run < TOMB_RUN_KINDS; run++) {
        TernGhost *ghost = runs->kept[run];
        if (ghost && racing && tomb->state->time.value <= tern_ghost_info(ghost).seconds * TOMB_TICK_RATE) {
            tern_ghost_show(world, ghost, &(TernGhostShowOptions){.first_tick = runs->start + 1, .tint = tints[run]});
        } else if (ghost) {
            tern_ghost_hide(world, ghost);
        }
    }
    if (runs->improved) {
        runs->improved = false;
        tomb_notify(world, "A new best time!");
    }
}

const TernGhost *tomb_run(const TernWorld *world, TombRun run)
{
    const Runs *runs = tern_resource(world, TombRuns)->runs;
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    return tomb && tomb->level->hash == runs->level ? runs->kept[run] : NULL;
}

char *tomb_run_path(const char *typed)
{
    const char *home = getenv("HOME");
    return home && *home && strncmp(typed, "~/", 2) == 0 ? tern_path_join(home, typed + 2 + strspn(typed + 2, "/"))
                                                         : tomb_whole_path(typed);
}

// One box names the file for both buttons, so it may well name a rival's.
static bool may_replace(const char *path, const TernGhost *best)
{
    if (!tern_files_find(NULL, path, NULL)) {
        return true;
    }
    TernGhost *old = tern_ghost_load(NULL, path);
    const TernGhostInfo ours = tern_ghost_info(best), theirs = old ? tern_ghost_info(old) : ours;
    const bool outdone = old && strcmp(theirs.course, ours.course) == 0 && strcmp(theirs.name, ours.name) == 0 &&
                         theirs.seconds >= ours.seconds;
    tern_ghost_destroy(old);
    return outdone || tern_set_error("%s: it is there already, and is not your earlier run of this level; choose "
                                     "another name",
                                     path);
}

bool tomb_run_export(TernWorld *world, const char *path)
{
    if (!tomb_run(world, TOMB_BEST_RUN)) {
        return tern_set_error("%s: this level has no best run to write yet", path);
    }
    // The player may have given a name only since the run.
    const Runs *runs = tern_resource(world, TombRuns)->runs;
    TernGhost *best = runs->kept[TOMB_BEST_RUN];
    const Course course = course_of(runs->level);
    tern_ghost_set_info(best, &(TernGhostInfo){tern_resource(world, TombRaceOptions)->name, course.text,
                                               tern_ghost_info(best).seconds});
    return may_replace(path, best) && tern_ghost_save(best, path);
}

bool tomb_run_import(TernWorld *world, const char *path)
{
    Runs *runs = tern_resource(world, TombRuns)->runs;
    TernGhost *ghost = load(path);
    if (!ghost || !keep(runs, ghost, TOMB_RIVAL_RUN)) {
        tern_ghost_destroy(ghost);
        return false;
    }
    replace(is_of(ghost, runs->level) ? &runs->kept[TOMB_RIVAL_RUN] : &runs->guest, ghost);
    return true;
}

bool tomb_runs_setup(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    const TernOptions *options = tern_resource(world, TernOptions);
    const char *folder = tern_app_flag(app, "--ghosts", "FOLDER", "keep best runs there, and not in the user's folder");
    const char *guest = tern_app_flag(app, "--ghost", "FILE", "race against this run, in its level");
    Runs *runs = TERN_NEW(Runs);
    tern_set_resource(world, (TombRuns, .runs = runs));
    runs->folder = folder              ? tern_text_format("%s", folder)
                   : options->headless ? NULL
                                       : tern_user_path(TERN_USER_SAVES, TOMB_TITLE, "ghosts");
    runs->guest = guest ? load(guest) : NULL;
    return (!guest || runs->guest) && tern_add_system(app, record_run, .after = {TOMB_AMBIENCE}) &&
           tern_add_system(app, show_runs, .stage = TERN_FRAME_UPDATE, .after = {TOMB_PLACE_FIGURES});
}
