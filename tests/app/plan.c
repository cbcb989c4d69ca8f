// Making a random game.
#include "plan.h"

static int below(TernRandom *random, int count)
{
    return (int)tern_random_below(random, (uint32_t)count);
}

static int perhaps(TernRandom *random, int one_in, int count)
{
    return count > 0 && below(random, one_in) == 0 ? below(random, count) : NOTHING;
}

// A number that is not yet in the set `taken`, or NOTHING.
static int perhaps_another(TernRandom *random, int one_in, int count, unsigned *taken)
{
    const int choice = perhaps(random, one_in, count);
    if (choice == NOTHING || (*taken >> choice & 1)) {
        return NOTHING;
    }
    *taken |= 1u << choice;
    return choice;
}

static void choose_access(TernRandom *random, Rule *rule)
{
    const bool rows = rule->kind == KIND_ROWS, plain = rows || rule->kind == KIND_ONCE;
    const int components = rows ? COMPONENTS : 0;
    unsigned taken = 0;
    rule->write = perhaps_another(random, 2, components, &taken);
    rule->read = perhaps_another(random, 2, components, &taken);
    rule->optional = perhaps_another(random, 3, components, &taken);
    rule->without = perhaps_another(random, 4, components, &taken);
    rule->lookup = perhaps_another(random, 2, components, &taken);
    rule->poke = perhaps_another(random, 3, components, &taken);
    rule->changed = below(random, 3) ? NOTHING : below(random, 2) ? rule->read : rule->write;
    taken = 0;
    rule->res = perhaps_another(random, plain ? 2 : 1, RESOURCES, &taken);
    rule->write_res = perhaps_another(random, rows ? 6 : 1, rule->kind == KIND_DECIDER ? 0 : RESOURCES, &taken);
    rule->sum = perhaps_another(random, 3, rows ? RESOURCES : 0, &taken);
    rule->minimum = perhaps_another(random, 5, rows ? RESOURCES : 0, &taken);
    rule->send = perhaps(random, 3, plain ? EVENTS : 0);
    rule->receive = perhaps(random, 3, plain ? EVENTS : 0);
    rule->shape = perhaps(random, plain ? 3 : 1, rule->kind == KIND_DECIDER ? 0 : COMPONENTS);
}

// Constraints are drawn to agree with one hidden order, in which system `rank` is registered as `places[rank]`.
static void choose_rules(TernRandom *random, Plan *plan, const int *places)
{
    int stage = 0, slots[PIPELINES] = {0};
    bool carried[LABELS] = {false}, closed[LABELS] = {false};
    for (int rank = 0; rank < plan->rule_count; rank++) {
        Rule *rule = &plan->rules[places[rank]];
        const int kind = below(random, 16);
        rule->kind = kind < 9 ? KIND_ROWS : kind < 12 ? KIND_ONCE : (Kind)(KIND_READ_WORLD + kind - 12);
        rule->stage = stage += stage + 1 < STAGES && below(random, 7) == 0;
        for (int p = 0; p < PIPELINES; p++) {
            const bool tied = rule->kind != KIND_DECIDER && below(random, 3) == 0;
            slots[p] += tied && slots[p] < SLOT_CLEAR && (slots[p] == SLOT_DECIDE || below(random, 2));
            rule->slots[p] = tied ? slots[p] : NOTHING;
            rule->kind = rule->slots[p] == SLOT_DECIDE ? KIND_DECIDER : rule->kind;
        }
        const int earlier = perhaps(random, 3, rank), later = perhaps(random, 3, plan->rule_count - rank - 1);
        rule->after = earlier == NOTHING ? NOTHING : places[earlier];
        rule->before = later == NOTHING ? NOTHING : places[rank + 1 + later];
        const int awaited = perhaps(random, 4, LABELS), label = perhaps(random, 2, LABELS);
        rule->after_label = awaited != NOTHING && carried[awaited] ? awaited : NOTHING;
        if (rule->after_label != NOTHING) {
            closed[awaited] = true;
        }
        rule->label = label != NOTHING && !closed[label] ? label : NOTHING;
        if (rule->label != NOTHING) {
            carried[label] = true;
        }
        rule->guard = below(random, 3) ? GUARD_NONE : (Guard)(1 + below(random, 2));
        rule->grain = 8u << below(random, 5);
        rule->salt = tern_random_bits(random);
        choose_access(random, rule);
    }
}

void plan_make(Plan *plan, uint64_t seed)
{
    TernRandom random = {.key = tern_hash_u64(seed + 1)};
    plan->rule_count = 4 + below(&random, MAX_SYSTEMS - 3);
    int places[MAX_SYSTEMS] = {0};
    for (int i = 0; i < plan->rule_count; i++) {
        const int other = below(&random, i + 1);
        places[i] = places[other];
        places[other] = i;
    }
    choose_rules(&random, plan, places);
    plan->founder_count = 1 + (size_t)below(&random, MAX_FOUNDERS);
    for (size_t i = 0; i < plan->founder_count; i++) {
        Thing *thing = &plan->founders[i];
        *thing = (Thing){.id = i, .link = (size_t)below(&random, (int)plan->founder_count), .alive = true};
        for (int c = 0; c < COMPONENTS; c++) {
            thing->has[c] = below(&random, 4) != 0;
            thing->values[c] = tern_random_bits(&random);
        }
    }
}

uint64_t digest_messages(const Message *messages, size_t count)
{
    uint64_t digest = count;
    for (size_t i = 0; i < count; i++) {
        const bool another = i == 0 || messages[i].sender != messages[i - 1].sender;
        digest = (another ? tern_hash_combine(digest, messages[i].sender) : digest) + messages[i].value;
    }
    return digest;
}

uint64_t digest_thing(const Thing *thing)
{
    uint64_t digest = thing->id;
    for (int c = 0; c < COMPONENTS; c++) {
        digest = tern_hash_combine(digest, thing->has[c] ? thing->values[c] : (uint64_t)c);
    }
    return digest;
}
