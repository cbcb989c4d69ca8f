// Turns a system's parameters into access, rights and state, and refuses those that would break determinism.
#include "ecs/runner.h"

// What one parameter does with its type.
typedef struct Use {
    AccessKind kind;
    bool reads, writes;
    bool conflicts; // Filters look only at the world's shape, which stands still while systems run.
    uint8_t rights;
} Use;

static Use use_of(TernParamKind kind)
{
    switch (kind) {
    case TERN_PARAM_READ:
    case TERN_PARAM_OPTIONAL:
    case TERN_PARAM_CHANGED:
    case TERN_PARAM_ADDED:
        return (Use){ACCESS_COMPONENT, .reads = true, .conflicts = true};
    case TERN_PARAM_WRITE:
    case TERN_PARAM_WRITE_OPTIONAL:
        return (Use){ACCESS_COMPONENT, .writes = true, .conflicts = true};
    case TERN_PARAM_LOOKUP:
        return (Use){ACCESS_COMPONENT, .reads = true, .conflicts = true, .rights = READ_COMPONENT};
    case TERN_PARAM_WRITE_LOOKUP:
        return (Use){ACCESS_COMPONENT, .writes = true, .conflicts = true, .rights = READ_COMPONENT | WRITE_COMPONENT};
    case TERN_PARAM_RES:
    case TERN_PARAM_OPTIONAL_RES:
        return (Use){ACCESS_RESOURCE, .reads = true, .conflicts = true, .rights = READ_RESOURCE};
    case TERN_PARAM_WRITE_RES:
    case TERN_PARAM_WRITE_OPTIONAL_RES:
        return (Use){ACCESS_RESOURCE, .writes = true, .conflicts = true, .rights = READ_RESOURCE | WRITE_RESOURCE};
    case TERN_PARAM_SEND:
        return (Use){ACCESS_EVENT, .writes = true, .conflicts = true};
    case TERN_PARAM_RECEIVE:
        return (Use){ACCESS_EVENT, .reads = true, .conflicts = true};
    default:
        return is_reduction(kind) ? (Use){ACCESS_RESOURCE, .writes = true, .conflicts = true}
                                  : (Use){ACCESS_COMPONENT, .reads = true};
    }
}

static uint8_t grants_of(TernParamKind kind)
{
    static const uint8_t grants[] = {
        0,
        0,
        READ_COMPONENT,
        READ_COMPONENT | WRITE_COMPONENT,
        READ_RESOURCE,
        READ_RESOURCE | WRITE_RESOURCE,
        READ_COMPONENT | READ_RESOURCE,
        EVERY_RIGHT,
    };
    return kind >= TERN_PARAM_WORLD ? grants[kind - TERN_PARAM_WORLD] : 0;
}

static bool changes_shape(TernParamKind kind)
{
    return kind == TERN_PARAM_COMMANDS || (grants_of(kind) & (WRITE_COMPONENT | WRITE_RESOURCE));
}

static bool has_param(const TernParam *params, TernParamKind kind)
{
    for (size_t i = 0; i < param_count(params); i++) {
        if (params[i].kind == kind) {
            return true;
        }
    }
    return false;
}

typedef struct Survey {
    bool writes_simulation;
    const TernType *presentation_row; // A presentation component that it writes through a query.
} Survey;

static void survey(const TernParam *params, Survey *found)
{
    for (size_t i = 0; i < param_count(params); i++) {
        const TernParam *param = &params[i];
        if (param->kind == TERN_PARAM_QUERY && param->query) {
            survey(param->query->params, found);
        }
        const bool writes = param->type && use_of(param->kind).writes;
        const bool presentation = param->type && (param->type->flags & TERN_TYPE_PRESENTATION);
        found->writes_simulation |= changes_shape(param->kind) || (writes && !presentation);
        if (presentation && writes_row(param->kind)) {
            found->presentation_row = param->type;
        }
    }
}

static bool check_kind(const TernParam *param)
{
    const TernParamKind kind = param->kind;
    const bool typeless = kind >= TERN_PARAM_WORLD || kind == TERN_PARAM_QUERY || kind == TERN_PARAM_RANDOM ||
                          (kind >= TERN_PARAM_PRESENTATION_ONLY && kind <= TERN_PARAM_COUNT);
    const bool known = is_row_param(kind) || (kind >= TERN_PARAM_RES && kind <= TERN_PARAM_REDUCE) ||
                       (kind >= TERN_PARAM_WORLD && kind <= TERN_PARAM_WRITE_WORLD);
    if (!known || typeless == (param->type != NULL) || (kind == TERN_PARAM_QUERY && !param->query) ||
        (kind == TERN_PARAM_REDUCE && !param->combine)) {
        return tern_set_error("a parameter of kind %d is unknown, or its other fields do not suit it", (int)kind);
    }
    if (is_reduction(kind) && ((param->type->flags & TERN_TYPE_HAS_LISTS) || param->type->destroy)) {
        return tern_set_error("%s owns memory, so it cannot be an accumulator", param->type->name);
    }
    if (param->type && (param->type->flags & TERN_TYPE_HAS_OPAQUE) && !(param->type->flags & OUTSIDE_SIMULATION)) {
        return tern_set_error("%s has an opaque field, so it cannot be simulation data; mark it `presentation` or "
                              "`service`",
                              param->type->name);
    }
    return true;
}

static bool check_domain(const TernParam *param, const RunnerDesc *desc, bool presentation_only)
{
    const TernType *type = param->type;
    const Use use = use_of(param->kind);
    if (desc->author.domain == SIMULATION) {
        if (param->kind == TERN_PARAM_PRESENTATION_ONLY) {
            return tern_set_error("a tick never sees presentation entities; move the system to a frame stage");
        }
        return !type || !use.reads || !(type->flags & TERN_TYPE_PRESENTATION) ||
               tern_set_error("a tick may not read %s, which is presentation data; move the system to a frame stage, "
                              "or pass what it needs in as an event",
                              type->name);
    }
    const bool exempt =
        (presentation_only && use.kind == ACCESS_COMPONENT) || (desc->frame && use.kind == ACCESS_EVENT);
    return !type || !use.writes || (type->flags & OUTSIDE_SIMULATION) || exempt ||
           tern_set_error("presentation may not write %s, which is simulation data; move the system to a tick stage, "
                          "or send an event to one%s",
                          type->name, use.kind == ACCESS_COMPONENT ? ", or add presentation_only" : "");
}

static bool check_params(const Store *store, const TernParam *params, const RunnerDesc *desc, bool condition)
{
    const bool presentation_only = has_param(params, TERN_PARAM_PRESENTATION_ONLY);
    for (size_t i = 0; i < param_count(params); i++) {
        const TernParam *param = &params[i];
        if (!check_kind(param) || !tern_query_check(store, param) || !check_domain(param, desc, presentation_only)) {
            return false;
        }
        if (condition && (changes_shape(param->kind) || (param->type && use_of(param->kind).writes))) {
            return tern_set_error("a condition may write nothing but its locals");
        }
        for (size_t k = 0; k < i; k++) {
            const bool columns =
                param->kind <= TERN_PARAM_WRITE_OPTIONAL && params[k].kind <= TERN_PARAM_WRITE_OPTIONAL;
            const Use a = use_of(param->kind), b = use_of(params[k].kind);
            const bool resources = a.kind == ACCESS_RESOURCE && b.kind == ACCESS_RESOURCE;
            if (param->type && param->type == params[k].type && (columns || resources) && (a.writes || b.writes)) {
                return tern_set_error("it takes %s twice, once for writing; keep only that one", param->type->name);
            }
        }
        for (size_t k = 0; param->kind == TERN_PARAM_QUERY && k < param_count(param->query->params); k++) {
            if (!is_row_param(param->query->params[k].kind)) {
                return tern_set_error("a query takes only the parameters that describe an entity");
            }
        }
        if (param->kind == TERN_PARAM_QUERY && !check_params(store, param->query->params, desc, condition)) {
            return false;
        }
    }
    return true;
}

static void add_use(Runner *runner, const TernParam *param, uint8_t rights)
{
    const Use use = use_of(param->kind);
    if (!param->type || !use.conflicts) {
        return;
    }
    while (runner->rights.count <= param->type->id) {
        tern_array_push(&runner->rights, 0);
    }
    const bool hidden = !runner->view.sees_presentation && (param->type->flags & TERN_TYPE_PRESENTATION);
    runner->rights.items[param->type->id] |= hidden ? rights & (WRITE_COMPONENT | WRITE_RESOURCE) : rights;

    // What a frame sends to a tick goes into the input record, so it touches no reader's events.
    if (param->kind == TERN_PARAM_SEND && runner->view.author.domain == PRESENTATION &&
        !(param->type->flags & TERN_TYPE_PRESENTATION)) {
        runner->defers = true;
        return;
    }
    for (size_t i = 0; i < runner->accesses.count; i++) {
        Access *access = &runner->accesses.items[i];
        if (access->type == param->type && access->kind == use.kind) {
            access->write |= use.writes;
            return;
        }
    }
    tern_array_push(&runner->accesses, (Access){param->type, use.kind, use.writes});
}

static void add_param(Runner *runner, const TernParam *param)
{
    Store *store = runner->store;
    ParamState state = {.param = *param};
    add_use(runner, param, use_of(param->kind).rights);
    if (param->kind == TERN_PARAM_LOCAL) {
        state.local = tern_realloc_aligned(NULL, 0, param->type->size, param->type->alignment);
        memcpy(state.local, param->type->defaults, param->type->size);
        state.blank = true;
    } else if (param->kind == TERN_PARAM_SEND) {
        tern_array_push(&runner->sends, param->type);
    } else if (param->kind == TERN_PARAM_RECEIVE || param->kind == TERN_PARAM_REMOVED) {
        state.reader = TERN_NEW(Reader);
        tern_reader_open(store, state.reader, param->type, param->kind == TERN_PARAM_REMOVED,
                         runner->view.author.domain);
    } else if (param->kind == TERN_PARAM_QUERY) {
        state.query = tern_query_build(&runner->view, param->query->params, &runner->watch);
        for (size_t i = 0; i < param_count(param->query->params); i++) {
            add_use(runner, &param->query->params[i], 0);
        }
        state.param.query = NULL;
    } else if (is_reduction(param->kind)) {
        tern_store_put_resource(store, (TernValue){param->type, NULL}, runner->view.author.owner, false);
    }
    tern_array_push(&runner->params, state);
}

static bool query_writes(const TernQuery *query, const TernType *type)
{
    for (size_t i = 0; i < query->term_count; i++) {
        if (writes_row(query->terms[i].kind) && query->terms[i].type == type) {
            return true;
        }
    }
    return false;
}

// Whether, through this parameter, one row's run could see what another's wrote.
static bool joins_rows(const Runner *runner, const ParamState *state)
{
    const TernParamKind kind = state->param.kind;
    if (state->query) {
        bool joins = state->query->writes;
        for (size_t i = 0; i < state->query->term_count; i++) {
            const Term *term = &state->query->terms[i];
            joins |= use_of(term->kind).conflicts && query_writes(runner->query, term->type) &&
                     !tern_queries_disjoint(runner->query, state->query);
        }
        return joins;
    }
    return kind == TERN_PARAM_LOCAL || kind == TERN_PARAM_WRITE_LOOKUP || kind == TERN_PARAM_WRITE_RES ||
           kind == TERN_PARAM_WRITE_OPTIONAL_RES || (grants_of(kind) & (WRITE_COMPONENT | WRITE_RESOURCE)) ||
           (kind == TERN_PARAM_LOOKUP && query_writes(runner->query, state->param.type)) ||
           ((grants_of(kind) & READ_COMPONENT) && runner->query->writes);
}

static void classify(Runner *runner, const TernSystem *system, const RunnerDesc *desc)
{
    bool merges = runner->defers || runner->sends.count, readers = false, watches = false;
    runner->splits = runner->query && !desc->serial;
    for (size_t i = 0; i < runner->params.count; i++) {
        const ParamState *state = &runner->params.items[i];
        runner->splits = runner->splits && !joins_rows(runner, state);
        merges |= is_reduction(state->param.kind);
        readers |= state->reader != NULL;
        runner->looks_up |=
            !runner->exclusive && ((use_of(state->param.kind).rights | runner->view.grants) & READ_COMPONENT);
        watches |= state->query && state->query->watches;
    }
    watches |= runner->query && runner->query->watches;
    runner->whole = system->row_wise && !merges;
    runner->bare = !merges && !readers && !watches && !runner->exclusive && !runner->looks_up;
}

static void make_view(Runner *runner, const TernParam *params, Author author)
{
    runner->view = tern_direct_view(runner->store, author);
    runner->view.runner = runner;
    runner->view.grants = 0;
    runner->view.mode = VIEW_FROZEN;
    for (size_t i = 0; i < param_count(params); i++) {
        runner->view.grants |= grants_of(params[i].kind);
        runner->exclusive |= params[i].kind == TERN_PARAM_WRITE_WORLD;
        runner->view.mode = changes_shape(params[i].kind) ? VIEW_DEFERRED : runner->view.mode;
    }
    runner->view.mode = runner->exclusive ? VIEW_DIRECT : runner->view.mode;
    runner->defers = runner->view.mode == VIEW_DEFERRED;
}

static void enlist(Store *store, Runner *runner)
{
    tern_array_push(&store->runners, runner);
    size_t i = store->runners.count - 1;
    for (; i > 0 && store->runners.items[i - 1]->key > runner->key; i--) {
        store->runners.items[i] = store->runners.items[i - 1];
    }
    store->runners.items[i] = runner;
}

Runner *tern_runner_create(TernWorld *world, const TernSystem *system, const RunnerDesc *desc)
{
    Survey found = {0};
    survey(system->params, &found);
    if (!check_params(world->store, system->params, desc, system->condition)) {
        return NULL;
    }
    Author author = desc->author;
    if (author.domain == SIMULATION && found.presentation_row) {
        // Which entities have the component would decide which get the system's other effects.
        if (found.writes_simulation) {
            tern_set_error("it writes both the simulation and %s, which is presentation data; split it in two",
                           found.presentation_row->name);
            return NULL;
        }
        author.domain = PRESENTATION;
    }

    Runner *runner = TERN_NEW(Runner);
    runner->run = system->run;
    runner->user = system->user;
    runner->condition = system->condition;
    runner->store = world->store;
    runner->name = tern_text_copy(desc->name);
    runner->key = tern_hash_text(desc->name) + desc->author.domain;
    runner->grain = desc->grain ? desc->grain : DEFAULT_GRAIN;
    runner->slices = 1;
    make_view(runner, system->params, author);
    for (size_t i = 0; i < param_count(system->params); i++) {
        add_param(runner, &system->params[i]);
        if (is_row_param(system->params[i].kind) && !runner->query) {
            runner->query = tern_query_build(&runner->view, system->params, &runner->watch);
        }
    }
    classify(runner, system, desc);
    tern_runner_grow(runner, 1);
    enlist(runner->store, runner);
    return runner;
}
