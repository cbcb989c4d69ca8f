// Plays a plan as an app, from descriptors that are built at run time.
#include "plan.h"

#include <stdio.h>

TERN_COMPONENT(Identity, (uint64_t, id), (TernEntity, link));
TERN_ALIAS(Data0, uint64_t);
TERN_ALIAS(Data1, uint64_t);
TERN_ALIAS(Data2, uint64_t);
TERN_ALIAS(Data3, uint64_t);
TERN_EVENT(Message0, (uint64_t, sender), (uint64_t, value));
TERN_EVENT(Message1, (uint64_t, sender), (uint64_t, value));

// The same four types serve as components and as resources.
static const TernType *data_type(int index)
{
    const TernType *const types[] = {TERN_TYPE(Data0), TERN_TYPE(Data1), TERN_TYPE(Data2), TERN_TYPE(Data3)};
    return index == NOTHING ? NULL : types[index];
}

static const TernType *message_type(int index)
{
    return index == NOTHING ? NULL : index ? TERN_TYPE(Message1) : TERN_TYPE(Message0);
}

// A rule, and where the batch has each of its parameters.
typedef struct Actor {
    const Rule *rule;
    const TernEntity *founders;
    size_t founder_count;
    int world, time, identity, read, optional, write, res, write_res, sum, minimum, receive, local;
} Actor;

static uint64_t *slot(const TernBatch *batch, int place)
{
    return place == NOTHING ? NULL : batch->data[place];
}

static uint64_t cell(const TernBatch *batch, int place, size_t row)
{
    return slot(batch, place) ? slot(batch, place)[row] : 0;
}

static uint64_t look_up(const TernWorld *world, TernEntity entity, int component)
{
    const uint64_t *value = component == NOTHING ? NULL : tern_entity_get(world, entity, data_type(component));
    return value ? *value : 0;
}

static uint64_t starting_hash(const TernBatch *batch)
{
    const Actor *actor = batch->user;
    const TernTime *time = batch->data[actor->time];
    const TernEvents *events = actor->receive == NOTHING ? NULL : batch->data[actor->receive];
    return tern_hash_combine(tern_hash_combine(actor->rule->salt, time->tick), cell(batch, actor->res, 0)) +
           (events ? digest_messages(events->items, events->count) : 0);
}

static void do_deed(TernWorld *world, TernEntity entity, int shape, uint64_t hash)
{
    const TernValue values[] = {{data_type(shape), &hash}, {TERN_TYPE(Identity), &(Identity){hash, entity}}};
    if (hash % DEED_CHOICES == DEED_SPAWN) {
        tern_entity_spawn(world, values, 2);
    } else if (hash % DEED_CHOICES == DEED_DESPAWN) {
        tern_despawn(world, entity);
    } else if (hash % DEED_CHOICES == DEED_SET) {
        tern_entity_set(world, entity, values, 1);
    } else if (hash % DEED_CHOICES == DEED_REMOVE) {
        tern_entity_remove(world, entity, values[0].type);
    }
}

static bool run_rows(const TernBatch *batch)
{
    const Actor *actor = batch->user;
    const Rule *rule = actor->rule;
    TernWorld *world = batch->data[actor->world];
    const uint64_t start = starting_hash(batch);
    for (size_t row = 0; row < batch->count; row++) {
        const Identity *identity = (const Identity *)batch->data[actor->identity] + row;
        const uint64_t inputs[] = {identity->id, cell(batch, actor->read, row), cell(batch, actor->optional, row),
                                   look_up(world, identity->link, rule->lookup), cell(batch, actor->write, row)};
        const uint64_t hash = tern_hash_bytes(inputs, sizeof inputs, start);
        uint64_t *poked = rule->poke == NOTHING ? NULL : tern_entity_edit(world, identity->link, data_type(rule->poke));
        uint64_t *const totals[] = {poked, slot(batch, actor->write_res), slot(batch, actor->sum)};
        for (size_t i = 0; i < TERN_COUNT(totals); i++) {
            if (totals[i]) {
                *totals[i] += hash;
            }
        }
        if (actor->write != NOTHING) {
            slot(batch, actor->write)[row] = hash;
        }
        if (actor->minimum != NOTHING && hash < *slot(batch, actor->minimum)) {
            *slot(batch, actor->minimum) = hash;
        }
        if (rule->send != NOTHING && hash % 7 == 0) {
            tern_event_send(world, (TernValue){message_type(rule->send), &(Message){rule->salt, hash}});
        }
        if (rule->shape != NOTHING) {
            do_deed(world, batch->entities[row], rule->shape, hash);
        }
    }
    return false;
}

static bool run_once(const TernBatch *batch)
{
    const Actor *actor = batch->user;
    const Rule *rule = actor->rule;
    TernWorld *world = batch->data[actor->world];
    uint64_t hash = starting_hash(batch), *local = batch->data[actor->local];
    if (rule->kind == KIND_DECIDER) {
        return hash % 3 != 0;
    }
    const TernEntity founder = actor->founders[hash % actor->founder_count];
    hash = *local = tern_hash_combine(*local, hash);
    const bool edits = rule->kind == KIND_WRITE_ENTITIES || rule->kind == KIND_WRITE_WORLD;
    if (edits || rule->kind == KIND_READ_WORLD) {
        hash = tern_hash_combine(hash, look_up(world, founder, rule->shape));
    }
    uint64_t *edited = edits ? tern_entity_edit(world, founder, data_type(rule->shape)) : NULL;
    if (edited) {
        *edited = hash;
    }
    if (rule->kind == KIND_WRITE_RESOURCES) {
        *(uint64_t *)tern_resource_edit(world, data_type((int)(hash % RESOURCES))) ^= hash;
    }
    if (actor->write_res != NOTHING) {
        *slot(batch, actor->write_res) = tern_hash_combine(cell(batch, actor->write_res, 0), hash);
    }
    if (rule->send != NOTHING) {
        tern_event_send(world, (TernValue){message_type(rule->send), &(Message){rule->salt, hash}});
    }
    if (rule->shape != NOTHING && rule->kind != KIND_READ_WORLD) {
        do_deed(world, founder, rule->shape, hash & ~(uint64_t)12);
    }
    return false;
}

// Returns its place, or NOTHING if it needs a type and has none.
static int take(TernSystem *system, TernParamKind kind, const TernType *type)
{
    if (!type && kind < TERN_PARAM_WORLD) {
        return NOTHING;
    }
    int place = 0;
    while (system->params[place].kind) {
        place++;
    }
    system->params[place] = (TernParam){.kind = kind, .type = type};
    return place;
}

static TernSystem describe(Actor *actor)
{
    static const TernParamKind worlds[] = {
        [KIND_DECIDER] = TERN_PARAM_WORLD,
        [KIND_READ_WORLD] = TERN_PARAM_READ_WORLD,
        [KIND_WRITE_ENTITIES] = TERN_PARAM_WRITE_ENTITIES,
        [KIND_WRITE_RESOURCES] = TERN_PARAM_WRITE_RESOURCES,
        [KIND_WRITE_WORLD] = TERN_PARAM_WRITE_WORLD,
    };
    const Rule *rule = actor->rule;
    const bool rows = rule->kind == KIND_ROWS;
    TernSystem system = {"rule", rows ? run_rows : run_once, actor, .condition = rule->kind == KIND_DECIDER,
                         .row_wise = rule->salt % 2};
    const TernParamKind plain = rule->shape == NOTHING ? TERN_PARAM_WORLD : TERN_PARAM_COMMANDS;
    actor->world = take(&system, worlds[rule->kind] ? worlds[rule->kind] : plain, NULL);
    actor->time = take(&system, TERN_PARAM_RES, TERN_TYPE(TernTime));
    actor->identity = take(&system, TERN_PARAM_READ, rows ? TERN_TYPE(Identity) : NULL);
    actor->local = take(&system, TERN_PARAM_LOCAL, rows ? NULL : TERN_TYPE(Data0));
    actor->read = take(&system, TERN_PARAM_READ, data_type(rule->read));
    actor->optional = take(&system, TERN_PARAM_OPTIONAL, data_type(rule->optional));
    actor->write = take(&system, TERN_PARAM_WRITE, data_type(rule->write));
    actor->res = take(&system, TERN_PARAM_RES, data_type(rule->res));
    actor->write_res = take(&system, TERN_PARAM_WRITE_RES, data_type(rule->write_res));
    actor->sum = take(&system, TERN_PARAM_SUM, data_type(rule->sum));
    actor->minimum = take(&system, TERN_PARAM_MINIMUM, data_type(rule->minimum));
    actor->receive = take(&system, TERN_PARAM_RECEIVE, message_type(rule->receive));
    take(&system, TERN_PARAM_WITHOUT, data_type(rule->without));
    take(&system, TERN_PARAM_CHANGED, data_type(rule->changed));
    take(&system, TERN_PARAM_LOOKUP, data_type(rule->lookup));
    take(&system, TERN_PARAM_WRITE_LOOKUP, data_type(rule->poke));
    take(&system, TERN_PARAM_SEND, message_type(rule->send));
    return system;
}

TERN_CONDITION(resource_is_even, res(Data0, value))
{
    return *value % 2 == 0;
}

TERN_CONDITION(any_is_round, read(Data0, value))
{
    return *value % 128 == 0;
}

TERN_SYSTEM(observe, entity(id), changed(Data1), receive(Message0, messages, count), commands(world))
{
    if ((id.index + count) % 16 == 0) {
        tern_set(world, id, (Glow));
        tern_spawn(world, (Identity), copy(Data0, 0));
    }
}

static const char *name_of(TernArena *arena, const char *prefix, int number)
{
    char name[32];
    snprintf(name, sizeof name, "%s%d", prefix, number);
    return number == NOTHING ? NULL : tern_arena_text(arena, name);
}

static void add_actor(TernApp *app, Actor *actor, int index, bool watched)
{
    static const char *const stages[STAGES] = {TERN_PRE_UPDATE, TERN_UPDATE, "Custom", TERN_LAST};
    static const char *const slots[PIPELINES][SLOTS] = {{"p0.Write", NULL, "p0.Read", "p0.Clear"},
                                                        {"p1.Write", NULL, "p1.Read", "p1.Clear"}};
    const Rule *rule = actor->rule;
    TernArena arena = {0};
    TernSystemOptions options = {
        .stage = stages[rule->stage],
        .name = name_of(&arena, "s", index),
        .labels = {name_of(&arena, "label", rule->label)},
        .before = {name_of(&arena, "s", rule->before)},
        .after = {name_of(&arena, "s", rule->after), name_of(&arena, "label", rule->after_label)},
        .when = rule->guard == GUARD_WHEN_RESOURCE ? resource_is_even : NULL,
        .unless = rule->guard == GUARD_UNLESS_ENTITY ? any_is_round : NULL,
        .grain = rule->grain,
    };
    for (int p = 0; p < PIPELINES; p++) {
        options.at[p] = rule->slots[p] == NOTHING ? NULL : slots[p][rule->slots[p]];
        options.decides = rule->slots[p] == SLOT_DECIDE ? name_of(&arena, "p", p) : options.decides;
    }
    const TernSystem system = describe(actor);
    assert_ok(tern_app_add_system_desc(app, &system, &options));
    if (watched && index % 3 == 0) {
        assert_ok(tern_add_system(app, observe, .stage = options.stage, .presentation = true,
                                  .before = {index % 2 ? options.name : NULL},
                                  .after = {index % 2 ? NULL : options.name}));
    }
    tern_arena_free(&arena);
}

static void found_world(TernWorld *world, const Plan *plan, TernEntity *founders)
{
    tern_spawn_many(world, plan->founder_count, &(TernValue){TERN_TYPE(Identity), NULL}, 1, founders);
    for (size_t i = 0; i < plan->founder_count; i++) {
        const Thing *thing = &plan->founders[i];
        tern_set(world, founders[i], (Identity, .id = thing->id, .link = founders[thing->link]));
        for (int c = 0; c < COMPONENTS; c++) {
            if (thing->has[c]) {
                tern_entity_set(world, founders[i], &(TernValue){data_type(c), &thing->values[c]}, 1);
            }
        }
    }
    for (int r = 0; r < RESOURCES; r++) {
        tern_resource_set(world, (TernValue){data_type(r), NULL});
    }
}

TERN_QUERY(Things, entity(handle), read(Identity, identity));

static Summary summarise(TernWorld *world, TernQuery *things)
{
    Summary summary = {0};
    for (int r = 0; r < RESOURCES; r++) {
        summary.resources[r] = *(const uint64_t *)tern_resource_get(world, data_type(r));
    }
    tern_each (Things, row, things) {
        Thing thing = {.id = row.identity->id};
        for (int c = 0; c < COMPONENTS; c++) {
            thing.has[c] = tern_entity_has(world, row.handle, data_type(c));
            thing.values[c] = look_up(world, row.handle, c);
        }
        // Only the observers' entities have no link.
        const bool counts = !tern_entity_is_null(row.identity->link);
        summary.entities += counts;
        summary.contents += counts ? digest_thing(&thing) : 0;
    }
    return summary;
}

uint64_t play_app(const Plan *plan, TernAppDesc desc, bool watched, int ticks, Summary *summaries)
{
    TernApp *app = app_with(desc);
    TernWorld *world = tern_app_world(app);
    TernEntity founders[MAX_FOUNDERS];
    Actor actors[MAX_SYSTEMS];
    found_world(world, plan, founders);
    tern_add_stage(app, .name = "Custom", .before = {TERN_POST_UPDATE});
    tern_add_pipeline(app, .name = "p0", .cancellable = {"Read"});
    tern_add_pipeline(app, .name = "p1", .cancellable = {"Read"});
    for (int i = 0; i < plan->rule_count; i++) {
        actors[i] = (Actor){&plan->rules[i], founders, .founder_count = plan->founder_count};
        add_actor(app, &actors[i], i, watched);
    }
    TernQuery *things = tern_query(world, Things);
    uint64_t hash = 0;
    for (int tick = 0; tick < ticks; tick++) {
        run_ticks(app, 1);
        summaries[tick] = summarise(world, things);
        hash = tern_hash_combine(hash, tern_world_hash(world));
    }
    tern_app_destroy(app);
    return hash;
}
