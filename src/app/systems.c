// Resolves what a system's options name, and gives it its unique name and its runners.
#include "app/app.h"

enum {
    MAX_DEPTH = 32 // Of sets in sets and loops in loops.
};

static void add_names(System *system, Names *names, const char *const *more, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (more[i]) {
            tern_array_push(names, tern_arena_text(&system->entry.arena, more[i]));
        }
    }
}

static bool has_name(const Names *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static bool sets_exist(const Schedule *schedule, const TernSystemOptions *options, int depth)
{
    for (size_t i = 0; i < TERN_MAX_NAMES; i++) {
        const Set *set = options->sets[i] ? (Set *)tern_entry_find(&schedule->sets, options->sets[i]) : NULL;
        if (options->sets[i] && !set) {
            return tern_set_error("there is no set \"%s\"; add it with tern_add_set", options->sets[i]);
        }
        if (set && depth == MAX_DEPTH) {
            return tern_set_error("the set \"%s\" is inside itself", set->entry.name);
        }
        if (set && !sets_exist(schedule, &set->options, depth + 1)) {
            return false;
        }
    }
    return true;
}

static void fold_options(const Schedule *schedule, System *system, TernSystemOptions options, Names *folded)
{
    TernSystemOptions *own = &system->options;
    own->stage = own->stage ? own->stage : tern_arena_text(&system->entry.arena, options.stage);
    own->loop = own->loop ? own->loop : tern_arena_text(&system->entry.arena, options.loop);
    own->grain = own->grain ? own->grain : options.grain;
    own->serial |= options.serial;
    own->main_thread |= options.main_thread;
    own->presentation |= options.presentation;
    add_names(system, &system->labels, options.labels, TERN_MAX_NAMES);
    add_names(system, &system->before, options.before, TERN_MAX_NAMES);
    add_names(system, &system->after, options.after, TERN_MAX_NAMES);
    add_names(system, &system->at, options.at, TERN_MAX_NAMES);
    if (options.when) {
        tern_array_push(&system->guards, (Guard){options.when, true, NULL});
    }
    if (options.unless) {
        tern_array_push(&system->guards, (Guard){options.unless, false, NULL});
    }
    for (size_t i = 0; i < TERN_MAX_NAMES; i++) {
        if (options.sets[i] && !has_name(folded, options.sets[i])) {
            tern_array_push(folded, options.sets[i]);
            add_names(system, &system->labels, &options.sets[i], 1);
            fold_options(schedule, system, ((Set *)tern_entry_find(&schedule->sets, options.sets[i]))->options, folded);
        }
    }
}

bool tern_tie_parse(const Schedule *schedule, const char *text, Tie *tie)
{
    const char *dot = strrchr(text, '.');
    if (!dot) {
        return tern_set_error("\"%s\" should be a pipeline and one of its stages, as in \"jobs.Write\"", text);
    }
    const size_t length = (size_t)(dot - text);
    for (size_t i = 0; i < schedule->pipelines.count; i++) {
        Pipeline *pipeline = (Pipeline *)schedule->pipelines.items[i];
        if (strncmp(pipeline->entry.name, text, length) != 0 || pipeline->entry.name[length]) {
            continue;
        }
        for (uint32_t slot = 0; slot < pipeline->slot_count; slot++) {
            if (pipeline->slots[slot] && strcmp(pipeline->slots[slot], dot + 1) == 0) {
                *tie = (Tie){pipeline, slot};
                return true;
            }
        }
        return tern_set_error("pipeline \"%s\" has no stage \"%s\"", pipeline->entry.name, dot + 1);
    }
    return tern_set_error("there is no pipeline \"%.*s\"", (int)length, text);
}

static bool phase_of_stage(const Schedule *schedule, const char *name, bool presentation, Phase *phase)
{
    const Stage *stage = (Stage *)tern_entry_find(&schedule->stages, name);
    *phase = stage ? tern_stage_phase(schedule, stage) : PHASE_UNKNOWN;
    if (*phase == PHASE_STARTUP && presentation) {
        *phase = PHASE_PRESENTATION_STARTUP;
    } else if (*phase == PHASE_PRESENTATION_TEARDOWN && !presentation) {
        *phase = PHASE_TEARDOWN;
    }
    return *phase != PHASE_UNKNOWN || tern_set_error("the stage \"%s\", or one that it names, is missing", name);
}

static bool in_presentation_feature(const Entry *entry)
{
    return entry->feature && entry->feature->desc.presentation;
}

static bool phase_of_loop(const Schedule *schedule, const char *name, Phase *phase)
{
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
        const Loop *loop = (Loop *)tern_entry_find(&schedule->loops, name);
        if (!loop) {
            return tern_set_error("there is no loop \"%s\"", name);
        }
        if (!loop->desc.loop) {
            return phase_of_stage(schedule, loop->desc.stage ? loop->desc.stage : TERN_UPDATE,
                                  in_presentation_feature(&loop->entry), phase);
        }
        name = loop->desc.loop;
    }
    return tern_set_error("the loop \"%s\" is inside itself", name);
}

static bool find_phase(const Schedule *schedule, System *system)
{
    const TernSystemOptions *options = &system->options;
    const char *loop = options->loop;
    bool frame = false;
    for (size_t i = 0; i < system->at.count + (options->decides != NULL); i++) {
        Tie tie = {0};
        if (i < system->at.count && !tern_tie_parse(schedule, system->at.items[i], &tie)) {
            return false;
        }
        const Pipeline *pipeline =
            i < system->at.count ? tie.pipeline : (Pipeline *)tern_entry_find(&schedule->pipelines, options->decides);
        if (!pipeline) {
            return tern_set_error("there is no pipeline \"%s\"", options->decides);
        }
        frame |= pipeline->frame;
        loop = loop ? loop : pipeline->loop;
    }
    system->phase = frame ? PHASE_FRAME : PHASE_TICK;
    if (loop && !phase_of_loop(schedule, loop, &system->phase)) {
        return false;
    }
    return !options->stage ||
           phase_of_stage(schedule, options->stage, options->presentation || in_presentation_feature(&system->entry),
                          &system->phase);
}

// Each domain counts its own repeats, so that presentation cannot rename a system of the simulation.
static void choose_name(Schedule *schedule, System *system)
{
    const Entry *entry = &system->entry;
    char *base = tern_text_format("%s%s%s", entry->feature ? entry->feature->desc.name : "", entry->feature ? "/" : "",
                                  entry->name);
    const uint64_t base_key = tern_hash_text(base) + system->domain;
    uint64_t suffix = 1;
    tern_map_get(&schedule->next_suffix, base_key, &suffix);
    for (; !system->unique_name; suffix++) {
        char *name = suffix == 1 ? tern_text_copy(base) : tern_text_format("%s#%d", base, (int)suffix);
        system->name_key = tern_hash_text(name) + system->domain;
        if (!tern_map_get(&schedule->names, system->name_key, NULL)) {
            tern_map_set(&schedule->names, system->name_key, 0);
            system->unique_name = tern_arena_text(&system->entry.arena, name);
        }
        tern_free(name);
    }
    tern_map_set(&schedule->next_suffix, base_key, suffix);
    add_names(system, &system->labels, (const char *const[]){entry->name, base, system->unique_name, system->desc.name},
              4);
    tern_free(base);
}

typedef struct Guarding {
    TernWorld *world;
    RunnerDesc desc;
    size_t number;
    Guard *guard;
} Guarding;

static void make_guard(void *user, const TernSystem *condition)
{
    const Guarding *guarding = user;
    char *name = tern_text_format("%s (condition %zu of %s)", condition->name, guarding->number, guarding->desc.name);
    RunnerDesc desc = guarding->desc;
    desc.name = name;
    if (!condition->condition) {
        tern_set_error("it must be declared with TERN_CONDITION");
    } else {
        guarding->guard->runner = tern_runner_create(guarding->world, condition, &desc);
    }
    if (!guarding->guard->runner) {
        tern_set_error("its condition %s: %s", condition->name, tern_error());
    }
    tern_free(name);
}

static RunnerDesc describe(const Entry *entry, const char *name, Phase phase, Domain domain)
{
    return (RunnerDesc){
        .name = name,
        .author = {entry->feature ? entry->feature->tag : NULL, domain},
        .frame = phase_is_presentation(phase),
    };
}

void tern_app_keep_for_frames(TernApp *app, const TernType *resource)
{
    tern_array_push(&app->for_frames, resource);
}

// What a tick paints would show twice in some frames, and in others not at all.
static bool check_default_stage(const TernApp *app, const System *system)
{
    for (size_t i = 0; system->phase == PHASE_TICK && !system->options.stage && i < TERN_MAX_PARAMS; i++) {
        const TernParam *param = &system->desc.params[i];
        for (size_t k = 0; param->kind == TERN_PARAM_WRITE_RES && k < app->for_frames.count; k++) {
            if (param->type == app->for_frames.items[k]) {
                return tern_set_error("it writes %s, which is for frames; add it with .stage = TERN_FRAME_UPDATE",
                                      param->type->name);
            }
        }
    }
    return true;
}

static bool make_runners(TernApp *app, System *system)
{
    if (system->desc.condition != (system->options.decides != NULL)) {
        return tern_set_error(
            "a TERN_CONDITION is added with `.decides`, or given as `.when`, and a TERN_SYSTEM is not");
    }
    RunnerDesc desc = describe(&system->entry, system->unique_name, system->phase, system->domain);
    desc.serial = system->options.serial || system->options.main_thread;
    desc.grain = system->options.grain;
    system->runner = tern_runner_create(app->world, &system->desc, &desc);
    if (!system->runner) {
        return false;
    }
    const Domain domain = system->runner->view.author.domain;
    if (system->runner->exclusive && domain == PRESENTATION && !phase_is_presentation(system->phase)) {
        return tern_set_error("presentation may not take write_world in a tick, since that would add a flush to the "
                              "simulation; move it to a frame stage");
    }
    for (size_t i = 0; i < system->guards.count; i++) {
        Guarding guarding = {app->world, describe(&system->entry, system->unique_name, system->phase, domain), i + 1,
                             &system->guards.items[i]};
        guarding.guard->function(make_guard, &guarding);
        if (!guarding.guard->runner) {
            return false;
        }
    }
    return true;
}

static void note_footprint(System *system)
{
    Footprint *footprint = &system->footprint;
    for (size_t i = 0; i < runner_count(system); i++) {
        const Runner *runner = runner_of(system, i);
        for (size_t k = 0; k < runner->accesses.count; k++) {
            tern_array_push(&footprint->accesses, runner->accesses.items[k]);
        }
        footprint->grants |= runner->view.grants;
        footprint->exclusive |= runner->exclusive;
        footprint->uses_entities |= runner->query || runner->defers;
    }
}

bool tern_system_resolve(TernApp *app, System *system)
{
    Schedule *schedule = &app->schedule;
    if (system->runner || system->spent) {
        return true;
    }
    if (!system->resolved && sets_exist(schedule, &system->options, 0)) {
        system->labels.count = system->before.count = system->after.count = system->at.count = system->guards.count = 0;
        Names folded = {0};
        fold_options(schedule, system, system->options, &folded);
        tern_array_free(&folded);
        system->resolved = find_phase(schedule, system);
    }
    if (system->resolved && !system->unique_name) {
        const bool presentation = system->options.presentation || in_presentation_feature(&system->entry);
        system->domain = presentation || phase_is_presentation(system->phase) ? PRESENTATION : SIMULATION;
        choose_name(schedule, system);
    }
    if (system->resolved && check_default_stage(app, system) && make_runners(app, system) && system->runner) {
        system->domain = system->runner->view.author.domain;
        note_footprint(system);
        return true;
    }
    tern_set_error("system %s: %s", system->unique_name ? system->unique_name : system->entry.name, tern_error());
    tern_system_retire(system);
    return false;
}

bool tern_loop_resolve(TernApp *app, Loop *loop, Phase *phase)
{
    bool fine = phase_of_loop(&app->schedule, loop->entry.name, phase);
    if (fine && *phase == PHASE_TICK && in_presentation_feature(&loop->entry)) {
        fine = tern_set_error("a presentation feature cannot add a loop to the tick; give it a frame stage");
    }
    if (fine && loop->guard.function && !loop->guard.runner) {
        const Domain domain = phase_is_presentation(*phase) ? PRESENTATION : SIMULATION;
        char *name = tern_text_format("loop %s", loop->entry.name);
        loop->guard.function(make_guard,
                             &(Guarding){app->world, describe(&loop->entry, name, *phase, domain), 1, &loop->guard});
        tern_free(name);
        fine = loop->guard.runner != NULL;
    }
    return fine || tern_set_error("loop %s: %s", loop->entry.name, tern_error());
}

Runner *tern_system_certain_runner(const TernApp *app, const System *system)
{
    if (!system->runner || phase_is_once(system->phase)) {
        return NULL;
    }
    const Vertex *vertices = app->schedule.graph.vertices.items;
    for (uint32_t scope = vertices[system->vertex].scope; scope != NONE; scope = vertices[scope].scope) {
        if (((const Loop *)vertices[scope].entry)->guard.function) {
            return NULL;
        }
    }
    for (size_t i = 0; !system->decides && i < system->ties.count; i++) {
        const Tie tie = system->ties.items[i];
        if (tie.pipeline->decider && tie.pipeline->cancellable[tie.slot]) {
            return NULL;
        }
    }
    return runner_of(system, 0);
}

void tern_system_retire(System *system)
{
    tern_runner_destroy(system->runner);
    system->runner = NULL;
    for (size_t i = 0; i < system->guards.count; i++) {
        tern_runner_destroy(system->guards.items[i].runner);
        system->guards.items[i].runner = NULL;
    }
}

void tern_system_free(Schedule *schedule, System *system)
{
    tern_system_retire(system);
    if (system->unique_name) {
        tern_map_remove(&schedule->names, system->name_key);
        tern_map_free(&schedule->next_suffix);
    }
    tern_array_free(&system->labels);
    tern_array_free(&system->before);
    tern_array_free(&system->after);
    tern_array_free(&system->at);
    tern_array_free(&system->guards);
    tern_array_free(&system->ties);
    tern_array_free(&system->footprint.accesses);
}
