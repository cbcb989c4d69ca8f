// Adding systems, sets, pipelines, loops and queues, and removing a feature's again.
#include "app/app.h"

enum {
    DEFAULT_LOOP_LIMIT = 1000
};

Entry *tern_entry_find(const Entries *entries, const char *name)
{
    for (size_t i = 0; i < entries->count; i++) {
        if (strcmp(entries->items[i]->name, name) == 0) {
            return entries->items[i];
        }
    }
    return NULL;
}

void *tern_entry_add(TernApp *app, Entries *entries, const char *name, size_t size)
{
    Entry *entry = tern_alloc(size);
    entry->name = tern_arena_text(&entry->arena, name);
    entry->feature = owner_of_new(app);
    entry->number = app->schedule.next_number++;
    tern_array_push(entries, entry);
    app->schedule.dirty = true;
    return entry;
}

void tern_names_copy(TernArena *arena, const char **names)
{
    for (size_t i = 0; i < TERN_MAX_NAMES; i++) {
        names[i] = tern_arena_text(arena, names[i]);
    }
}

static TernSystemOptions copy_options(TernArena *arena, const TernSystemOptions *options)
{
    TernSystemOptions copy = options ? *options : (TernSystemOptions){0};
    const char **lists[] = {copy.labels, copy.before, copy.after, copy.sets, copy.at};
    for (size_t i = 0; i < TERN_COUNT(lists); i++) {
        tern_names_copy(arena, lists[i]);
    }
    copy.stage = tern_arena_text(arena, copy.stage);
    copy.loop = tern_arena_text(arena, copy.loop);
    copy.decides = tern_arena_text(arena, copy.decides);
    copy.name = tern_arena_text(arena, copy.name);
    return copy;
}

static bool name_is_free(TernApp *app, const Entries *entries, const char *kind, const char *name)
{
    TERN_ASSERT(name && name[0], "a %s needs a name", kind);
    if (!tern_entry_find(entries, name)) {
        return true;
    }
    tern_set_error("there is a %s named \"%s\" already", kind, name);
    return tern_app_mistake(app);
}

static void free_entry(Entry *entry)
{
    tern_arena_free(&entry->arena);
    tern_free(entry);
}

static bool stage_exists(TernApp *app, const char *kind, const char *name, const char *stage)
{
    if (!stage || tern_entry_find(&app->schedule.stages, stage)) {
        return true;
    }
    tern_set_error("%s %s is for the stage \"%s\", but there is no such stage; add the stage first", kind, name, stage);
    return tern_app_mistake(app);
}

bool tern_app_add_system_desc(TernApp *app, const TernSystem *system, const TernSystemOptions *options)
{
    TERN_ASSERT(system->name && system->name[0] && system->run, "a system needs a name and a function");
    if (is_rehearsing(app)) {
        return true;
    }
    const char *name = options && options->name ? options->name : system->name;
    if (options && !stage_exists(app, "system", name, options->stage)) {
        return false;
    }
    Schedule *schedule = &app->schedule;
    System *added = tern_entry_add(app, &schedule->systems, name, sizeof *added);
    TernArena *arena = &added->entry.arena;
    added->options = copy_options(arena, options);
    added->desc = *system;
    added->desc.name = tern_arena_text(arena, system->name);
    for (size_t i = 0; i < param_count(system->params); i++) {
        TernParam *param = &added->desc.params[i];
        param->query = param->query ? tern_arena_copy(arena, param->query, sizeof *param->query) : NULL;
    }

    // It starts receiving events at once, unless systems are running or it names something that may yet be added.
    if (app->running_systems || tern_system_resolve(app, added) || !added->resolved) {
        return true;
    }
    tern_system_free(schedule, added);
    free_entry(tern_array_pop(&schedule->systems));
    return tern_app_mistake(app);
}

typedef struct Adding {
    TernApp *app;
    const TernSystemOptions *options;
    bool added;
} Adding;

static void add_taken(void *user, const TernSystem *system)
{
    Adding *adding = user;
    adding->added = tern_app_add_system_desc(adding->app, system, adding->options);
}

bool tern_app_add_system(TernApp *app, TernSystemFunction *system, const TernSystemOptions *options)
{
    Adding adding = {app, options, false};
    system(add_taken, &adding);
    return adding.added;
}

bool tern_app_add_set(TernApp *app, const char *name, const TernSystemOptions *options)
{
    if (is_rehearsing(app)) {
        return true;
    }
    if (!name_is_free(app, &app->schedule.sets, "set", name) ||
        (options && !stage_exists(app, "set", name, options->stage))) {
        return false;
    }
    Set *set = tern_entry_add(app, &app->schedule.sets, name, sizeof *set);
    set->options = copy_options(&set->entry.arena, options);
    return true;
}

static uint32_t position(const char *const *names, const char *name)
{
    for (uint32_t i = 0; i < TERN_MAX_NAMES && names[i]; i++) {
        if (strcmp(names[i], name) == 0) {
            return i;
        }
    }
    return NONE;
}

static bool check_pipeline(const TernPipelineDesc *desc, const char *const *stages)
{
    for (uint32_t i = 0; i < TERN_MAX_NAMES && stages[i]; i++) {
        if (position(stages, stages[i]) != i || strchr(stages[i], '.')) {
            return tern_set_error("pipeline \"%s\" has the stage \"%s\" twice, or with a dot in its name", desc->name,
                                  stages[i]);
        }
    }
    for (size_t i = 0; i <= TERN_MAX_NAMES; i++) {
        const char *name = i < TERN_MAX_NAMES ? desc->cancellable[i] : desc->start;
        if (name && position(stages, name) == NONE) {
            return tern_set_error("pipeline \"%s\" has no stage \"%s\"", desc->name, name);
        }
    }
    return true;
}

bool tern_app_add_pipeline(TernApp *app, const TernPipelineDesc *desc)
{
    if (is_rehearsing(app)) {
        return true;
    }
    static const char *const usual[TERN_MAX_NAMES] = {"Write", "Read", "Clear"};
    const char *const *stages = desc->stages[0] ? desc->stages : usual;
    if (!name_is_free(app, &app->schedule.pipelines, "pipeline", desc->name)) {
        return false;
    }
    if (!check_pipeline(desc, stages)) {
        return tern_app_mistake(app);
    }
    Pipeline *pipeline = tern_entry_add(app, &app->schedule.pipelines, desc->name, sizeof *pipeline);
    pipeline->loop = tern_arena_text(&pipeline->entry.arena, desc->loop);
    pipeline->frame = desc->frame;
    pipeline->decision = NONE;
    uint32_t count = 1;
    while (count < TERN_MAX_NAMES && stages[count]) {
        count++;
    }
    for (uint32_t i = 0, start = desc->start ? position(stages, desc->start) : 0; i < count; i++) {
        const char *stage = stages[(start + i) % count];
        const bool cancellable = position(desc->cancellable, stage) != NONE;
        if (cancellable && pipeline->decision == NONE) {
            pipeline->decision = pipeline->slot_count++;
        }
        pipeline->cancellable[pipeline->slot_count] = cancellable;
        pipeline->slots[pipeline->slot_count++] = tern_arena_text(&pipeline->entry.arena, stage);
    }
    // With nothing to cancel, a condition still keeps a loop going, and is asked last.
    if (pipeline->decision == NONE) {
        pipeline->decision = pipeline->slot_count++;
    }
    return true;
}

bool tern_app_add_loop(TernApp *app, const TernLoopDesc *desc)
{
    if (is_rehearsing(app)) {
        return true;
    }
    if (!name_is_free(app, &app->schedule.loops, "loop", desc->name) ||
        !stage_exists(app, "loop", desc->name, desc->stage)) {
        return false;
    }
    Loop *loop = tern_entry_add(app, &app->schedule.loops, desc->name, sizeof *loop);
    loop->desc = (TernLoopDesc){
        .stage = tern_arena_text(&loop->entry.arena, desc->stage),
        .loop = tern_arena_text(&loop->entry.arena, desc->loop),
        .limit = desc->limit ? desc->limit : DEFAULT_LOOP_LIMIT,
    };
    loop->guard = (Guard){desc->when, true, NULL};
    return true;
}

typedef struct Queue {
    Store *store;
    const TernType *type;
} Queue;

static bool begin_round(const TernBatch *batch)
{
    const Queue *queue = batch->user;
    return tern_queue_begin(queue->store, queue->type);
}

static bool end_round(const TernBatch *batch)
{
    const Queue *queue = batch->user;
    tern_queue_end(queue->store, queue->type);
    return false;
}

bool tern_app_add_queue(TernApp *app, const TernType *type, const char *loop)
{
    if (is_rehearsing(app)) {
        return true;
    }
    const bool presentation = type->flags & TERN_TYPE_PRESENTATION;
    if (!tern_add_pipeline(app, .name = type->name, .cancellable = {"Read"}, .loop = loop, .frame = presentation)) {
        return false;
    }
    Pipeline *pipeline = (Pipeline *)tern_entry_find(&app->schedule.pipelines, type->name);
    pipeline->queue = type;
    Queue *queue = tern_arena_copy(&pipeline->entry.arena, &(Queue){app->store, type}, sizeof *queue);

    char *decide = tern_text_format("%s.Decide", type->name), *clear = tern_text_format("%s.Clear", type->name);
    const bool added = tern_app_add_system_desc(
                           app, &(TernSystem){.name = decide, .run = begin_round, .user = queue, .condition = true},
                           &(TernSystemOptions){.decides = type->name}) &&
                       tern_app_add_system_desc(app, &(TernSystem){.name = clear, .run = end_round, .user = queue},
                                                &(TernSystemOptions){.at = {clear}});
    tern_free(decide);
    tern_free(clear);
    return added;
}

static void release_entries(TernApp *app, Entries *entries, const Feature *feature, bool unstarted)
{
    Schedule *schedule = &app->schedule;
    // Last first, which is the cheap end of the world's lists.
    for (size_t i = entries->count; i-- > 0;) {
        Entry *entry = entries->items[i];
        if (unstarted ? entry->number < schedule->started_number : entry->feature != feature) {
            continue;
        }
        if (entries == &schedule->systems) {
            tern_system_free(schedule, (System *)entry);
        } else if (entries == &schedule->loops) {
            tern_runner_destroy(((Loop *)entry)->guard.runner);
        }
        free_entry(entry);
        memmove(&entries->items[i], &entries->items[i + 1], (--entries->count - i) * sizeof *entries->items);
    }
}

static void unbuild(Schedule *schedule)
{
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        tern_program_free(&schedule->programs[phase]);
    }
    tern_graph_free(&schedule->graph);
    schedule->dirty = true;
}

void tern_schedule_remove_systems(TernApp *app, bool (*goes)(const TernSystem *system, const void *user),
                                  const void *user)
{
    Entries *systems = &app->schedule.systems;
    unbuild(&app->schedule);
    for (size_t i = systems->count; i-- > 0;) {
        System *system = (System *)systems->items[i];
        if (goes(&system->desc, user)) {
            tern_system_free(&app->schedule, system);
            free_entry(&system->entry);
            memmove(&systems->items[i], &systems->items[i + 1], (--systems->count - i) * sizeof *systems->items);
        }
    }
}

static void release(TernApp *app, const Feature *feature, bool unstarted)
{
    Schedule *schedule = &app->schedule;
    unbuild(schedule);
    Entries *all[] = {&schedule->systems, &schedule->loops,  &schedule->pipelines,
                      &schedule->sets,    &schedule->stages, &app->scenarios};
    for (size_t i = 0; i < TERN_COUNT(all); i++) {
        release_entries(app, all[i], feature, unstarted);
    }
}

void tern_schedule_release(TernApp *app, const Feature *feature)
{
    release(app, feature, false);
}

void tern_schedule_release_unstarted(TernApp *app)
{
    release(app, NULL, true);
}

void tern_schedule_free(TernApp *app)
{
    Schedule *schedule = &app->schedule;
    tern_array_free(&schedule->systems);
    tern_array_free(&schedule->loops);
    tern_array_free(&schedule->pipelines);
    tern_array_free(&schedule->sets);
    tern_array_free(&schedule->stages);
    tern_array_free(&schedule->places);
    tern_array_free(&app->scenarios);
    tern_map_free(&schedule->names);
    tern_map_free(&schedule->next_suffix);
}
