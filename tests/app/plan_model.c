// Plays a plan one system at a time, over a plain array.
#include "plan.h"

typedef struct Deed {
    size_t thing;
    int shape;
    uint64_t hash;
} Deed;

typedef struct Model {
    const Plan *plan;
    TERN_ARRAY(Thing) things;
    TERN_ARRAY(Deed) deeds;
    TERN_ARRAY(Message) messages[EVENTS];
    uint64_t resources[RESOURCES], tick, clock;
    bool cancelled[PIPELINES];
    struct {
        uint64_t local, last_run;
        size_t cursor;
    } states[MAX_SYSTEMS];
} Model;

static bool must_precede(const Plan *plan, int first, int second)
{
    const Rule *a = &plan->rules[first], *b = &plan->rules[second];
    bool must = a->stage < b->stage || a->before == second || b->after == first ||
                (a->label != NOTHING && a->label == b->after_label);
    for (int p = 0; p < PIPELINES; p++) {
        must |= a->slots[p] != NOTHING && a->slots[p] < b->slots[p];
    }
    return must;
}

// The first registered of those that wait for nothing.
static int next_rule(const Plan *plan, const bool *done)
{
    for (int candidate = 0; candidate < plan->rule_count; candidate++) {
        bool ready = !done[candidate];
        for (int other = 0; other < plan->rule_count; other++) {
            ready &= done[other] || !must_precede(plan, other, candidate);
        }
        if (ready) {
            return candidate;
        }
    }
    return NOTHING;
}

static bool holds(const Thing *thing, int component)
{
    return component != NOTHING && thing->alive && thing->has[component];
}

static void put(const Model *model, Thing *thing, int component, uint64_t value)
{
    thing->has[component] = true;
    thing->values[component] = value;
    thing->stamps[component] = model->clock;
}

static void flush(Model *model)
{
    model->clock++;
    for (size_t i = 0; i < model->deeds.count; i++) {
        const Deed deed = model->deeds.items[i];
        Thing *thing = &model->things.items[deed.thing];
        const uint64_t choice = deed.hash % DEED_CHOICES;
        if (choice == DEED_SPAWN) {
            Thing child = {.id = deed.hash, .link = deed.thing, .alive = true};
            put(model, &child, deed.shape, deed.hash);
            tern_array_push(&model->things, child);
        } else if (choice == DEED_DESPAWN) {
            thing->alive = false;
        } else if (choice == DEED_SET) {
            put(model, thing, deed.shape, deed.hash);
        } else if (choice == DEED_REMOVE) {
            thing->has[deed.shape] = false;
        }
    }
    model->deeds.count = 0;
}

static bool may_run(const Model *model, const Rule *rule)
{
    bool may = rule->guard != GUARD_WHEN_RESOURCE || model->resources[0] % 2 == 0;
    for (size_t i = 0; rule->guard == GUARD_UNLESS_ENTITY && i < model->things.count; i++) {
        may &= !holds(&model->things.items[i], 0) || model->things.items[i].values[0] % 128 != 0;
    }
    for (int p = 0; rule->kind != KIND_DECIDER && p < PIPELINES; p++) {
        may &= rule->slots[p] != SLOT_READ || !model->cancelled[p];
    }
    return may;
}

static bool matches(const Rule *rule, const Thing *thing, uint64_t last_run)
{
    return thing->alive && (rule->read == NOTHING || holds(thing, rule->read)) &&
           (rule->write == NOTHING || holds(thing, rule->write)) && !holds(thing, rule->without) &&
           (rule->changed == NOTHING || thing->stamps[rule->changed] > last_run);
}

static uint64_t value_of(const Thing *thing, int component)
{
    return holds(thing, component) ? thing->values[component] : 0;
}

static void run_rows(Model *model, const Rule *rule, uint64_t start, uint64_t last_run)
{
    uint64_t sum = 0, least = UINT64_MAX;
    for (size_t i = 0; i < model->things.count; i++) {
        Thing *thing = &model->things.items[i], *linked = &model->things.items[thing->link];
        if (!matches(rule, thing, last_run)) {
            continue;
        }
        const uint64_t inputs[] = {thing->id, value_of(thing, rule->read), value_of(thing, rule->optional),
                                   value_of(linked, rule->lookup), value_of(thing, rule->write)};
        const uint64_t hash = tern_hash_bytes(inputs, sizeof inputs, start);
        if (rule->write != NOTHING) {
            put(model, thing, rule->write, hash);
        }
        if (holds(linked, rule->poke)) {
            put(model, linked, rule->poke, linked->values[rule->poke] + hash);
        }
        if (rule->send != NOTHING && hash % 7 == 0) {
            tern_array_push(&model->messages[rule->send], (Message){rule->salt, hash});
        }
        if (rule->shape != NOTHING) {
            tern_array_push(&model->deeds, (Deed){i, rule->shape, hash});
        }
        sum += hash;
        least = TERN_MIN(least, hash);
    }
    if (rule->write_res != NOTHING) {
        model->resources[rule->write_res] += sum;
    }
    if (rule->sum != NOTHING) {
        model->resources[rule->sum] = sum;
    }
    if (rule->minimum != NOTHING) {
        model->resources[rule->minimum] = least;
    }
}

static void run_once(Model *model, const Rule *rule, uint64_t hash, uint64_t *local)
{
    const size_t chosen = hash % model->plan->founder_count;
    Thing *founder = &model->things.items[chosen];
    hash = *local = tern_hash_combine(*local, hash);
    if (rule->kind == KIND_READ_WORLD || rule->kind == KIND_WRITE_ENTITIES || rule->kind == KIND_WRITE_WORLD) {
        hash = tern_hash_combine(hash, value_of(founder, rule->shape));
    }
    if ((rule->kind == KIND_WRITE_ENTITIES || rule->kind == KIND_WRITE_WORLD) && holds(founder, rule->shape)) {
        put(model, founder, rule->shape, hash);
    }
    if (rule->kind == KIND_WRITE_RESOURCES) {
        model->resources[hash % RESOURCES] ^= hash;
    }
    if (rule->write_res != NOTHING) {
        model->resources[rule->write_res] = tern_hash_combine(model->resources[rule->write_res], hash);
    }
    if (rule->send != NOTHING) {
        tern_array_push(&model->messages[rule->send], (Message){rule->salt, hash});
    }
    if (rule->shape != NOTHING && rule->kind != KIND_READ_WORLD) {
        tern_array_push(&model->deeds, (Deed){chosen, rule->shape, hash & ~(uint64_t)12});
    }
}

static void run_rule(Model *model, int index)
{
    const Rule *rule = &model->plan->rules[index];
    if (rule->kind == KIND_WRITE_WORLD) {
        flush(model);
    }
    const bool runs = may_run(model, rule);
    uint64_t hash = tern_hash_combine(rule->salt, model->tick);
    hash = tern_hash_combine(hash, rule->res == NOTHING ? 0 : model->resources[rule->res]);
    for (int p = 0; p < PIPELINES; p++) {
        model->cancelled[p] = rule->slots[p] == SLOT_DECIDE ? !runs || hash % 3 == 0 : model->cancelled[p];
    }
    if (!runs || rule->kind == KIND_DECIDER) {
        return;
    }
    if (rule->receive != NOTHING) {
        const size_t from = model->states[index].cursor, count = model->messages[rule->receive].count - from;
        hash += digest_messages(count ? model->messages[rule->receive].items + from : NULL, count);
        model->states[index].cursor += count;
    }
    model->clock++;
    if (rule->kind == KIND_ROWS) {
        run_rows(model, rule, hash, model->states[index].last_run);
    } else {
        run_once(model, rule, hash, &model->states[index].local);
    }
    model->states[index].last_run = model->clock;
    if (rule->kind == KIND_WRITE_WORLD) {
        flush(model);
    }
}

static Summary run_tick(Model *model)
{
    const Plan *plan = model->plan;
    bool done[MAX_SYSTEMS] = {false};
    model->tick++;
    for (int stage = 0, next; (next = next_rule(plan, done)) != NOTHING; stage = plan->rules[next].stage) {
        if (plan->rules[next].stage != stage) {
            flush(model);
        }
        run_rule(model, next);
        done[next] = true;
    }
    flush(model);
    Summary summary = {0};
    memcpy(summary.resources, model->resources, sizeof summary.resources);
    for (size_t i = 0; i < model->things.count; i++) {
        summary.entities += model->things.items[i].alive;
        summary.contents += model->things.items[i].alive ? digest_thing(&model->things.items[i]) : 0;
    }
    return summary;
}

void play_model(const Plan *plan, int ticks, Summary *summaries)
{
    Model model = {plan, .clock = 1};
    for (size_t i = 0; i < plan->founder_count; i++) {
        tern_array_push(&model.things, plan->founders[i]);
        for (int c = 0; c < COMPONENTS; c++) {
            model.things.items[i].stamps[c] = model.clock;
        }
    }
    for (int tick = 0; tick < ticks; tick++) {
        summaries[tick] = run_tick(&model);
    }
    for (int e = 0; e < EVENTS; e++) {
        tern_array_free(&model.messages[e]);
    }
    tern_array_free(&model.things);
    tern_array_free(&model.deeds);
}
