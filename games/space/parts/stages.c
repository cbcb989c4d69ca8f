#include "stages.h"

#include "../craft/craft.h"

#define NONE UINT32_MAX

typedef struct Member {
    uint32_t mount, stage;
    uint32_t pool; ///< The member that holds the fuel of all that this one reaches.
    double dry, fuel, capacity, thrust, flow;
    bool decoupler, parachute, lit, gone;
} Member;

// Each member comes after its mount.
typedef struct Rocket {
    uint32_t count;
    Member members[SPACE_MAX_PLACES];
} Rocket;

static void pool_fuel(Rocket *rocket)
{
    for (uint32_t i = 0; i < rocket->count; i++) {
        Member *member = &rocket->members[i];
        const bool apart = i == 0 || member->decoupler || rocket->members[member->mount].decoupler;
        member->pool = apart ? i : rocket->members[member->mount].pool;
        if (!apart) {
            rocket->members[member->pool].fuel += member->fuel;
            rocket->members[member->pool].capacity += member->capacity;
            member->fuel = member->capacity = 0;
        }
    }
}

// Which members are gone once the stage has fired.
static void find_dropped(const Rocket *rocket, uint32_t stage, bool *dropped)
{
    dropped[0] = false;
    for (uint32_t i = 1; i < rocket->count; i++) {
        const Member *member = &rocket->members[i];
        dropped[i] = member->gone || dropped[member->mount] || (member->decoupler && member->stage == stage);
    }
}

static double mass_of(const Rocket *rocket)
{
    double mass = 0;
    for (uint32_t i = 0; i < rocket->count; i++) {
        mass += rocket->members[i].gone ? 0 : rocket->members[i].dry + rocket->members[i].fuel;
    }
    return mass;
}

static void fire(Rocket *rocket, SpaceStage *stage)
{
    bool dropped[SPACE_MAX_PLACES];
    find_dropped(rocket, stage->number, dropped);
    for (uint32_t i = 0; i < rocket->count; i++) {
        Member *member = &rocket->members[i];
        if (!member->gone && member->stage == stage->number) {
            member->lit = true;
            stage->engines += member->thrust > 0;
            stage->decouplers += member->decoupler;
            stage->parachutes += member->parachute;
        }
        member->gone = dropped[i];
    }
}

// The next stage that sets anything off, or 0.
static uint32_t next_stage(const Rocket *rocket, uint32_t after)
{
    uint32_t next = NONE;
    for (uint32_t i = 0; i < rocket->count; i++) {
        const Member *member = &rocket->members[i];
        next = !member->gone && member->stage > after ? TERN_MIN(next, member->stage) : next;
    }
    return next == NONE ? 0 : next;
}

// Each pool's flow. Returns the thrust.
static double find_flows(const Rocket *rocket, double *flows)
{
    double thrust = 0;
    for (uint32_t i = 0; i < rocket->count; i++) {
        const Member *member = &rocket->members[i];
        flows[i] = 0;
        if (member->lit && !member->gone && member->flow > 0 && rocket->members[member->pool].fuel > 0) {
            flows[member->pool] += member->flow;
            thrust += member->thrust;
        }
    }
    return thrust;
}

// Which pools the stage waits for.
static void find_awaited(const Rocket *rocket, SpaceStage *stage, const double *flows, bool *awaited)
{
    const uint32_t next = next_stage(rocket, stage->number);
    bool dropped[SPACE_MAX_PLACES];
    bool drops_engines = false;
    find_dropped(rocket, next ? next : NONE, dropped);
    for (uint32_t i = 0; i < rocket->count; i++) {
        const Member *member = &rocket->members[i];
        drops_engines |= dropped[i] && !member->gone && member->lit && member->flow > 0;
    }
    for (uint32_t i = 0; i < rocket->count; i++) {
        awaited[i] = flows[i] > 0 && (dropped[i] || !drops_engines);
        stage->fuel += awaited[i] ? rocket->members[i].fuel : 0;
        stage->capacity += awaited[i] ? rocket->members[i].capacity : 0;
    }
}

static void burn(Rocket *rocket, SpaceStage *stage)
{
    double flows[SPACE_MAX_PLACES];
    bool awaited[SPACE_MAX_PLACES];
    stage->mass = stage->end_mass = mass_of(rocket);
    stage->thrust = find_flows(rocket, flows);
    find_awaited(rocket, stage, flows, awaited);
    // Each round runs one pool dry.
    for (uint32_t round = 0; round < rocket->count; round++) {
        const double thrust = find_flows(rocket, flows);
        uint32_t first = NONE;
        double seconds = 0;
        double flow = 0;
        bool waiting = false;
        for (uint32_t i = 0; i < rocket->count; i++) {
            if (flows[i] > 0 && (first == NONE || rocket->members[i].fuel / flows[i] < seconds)) {
                first = i;
                seconds = rocket->members[i].fuel / flows[i];
            }
            waiting |= awaited[i] && flows[i] > 0;
            flow += flows[i];
        }
        if (!waiting) {
            return;
        }
        for (uint32_t i = 0; i < rocket->count; i++) {
            Member *member = &rocket->members[i];
            member->fuel = i == first ? 0 : TERN_MAX(0.0, member->fuel - flows[i] * seconds);
        }
        const double mass = mass_of(rocket);
        stage->delta_v += mass > 0 ? thrust / flow * tern_dln(stage->end_mass / mass) : 0;
        stage->seconds += seconds;
        stage->end_mass = mass;
    }
}

static void work_out(Rocket *rocket, uint32_t fired, SpaceStages *stages)
{
    pool_fuel(rocket);
    *stages = (SpaceStages){.mass = mass_of(rocket)};
    uint32_t number = fired ? fired : next_stage(rocket, 0);
    while (number && rocket->count && stages->count < TERN_COUNT(stages->stages)) {
        SpaceStage *stage = &stages->stages[stages->count++];
        stage->number = number;
        if (number != fired) {
            fire(rocket, stage);
        }
        burn(rocket, stage);
        stages->delta_v += stage->delta_v;
        number = next_stage(rocket, number);
    }
}

void space_stages_of_layout(const SpaceLayout *layout, SpaceStages *stages)
{
    Rocket rocket = {.count = layout->count};
    for (uint32_t i = 0; i < layout->count; i++) {
        const SpacePlace *place = &layout->places[i];
        const SpaceKind *kind = place->kind;
        rocket.members[i] = (Member){.mount = place->mount,
                                     .stage = place->stage,
                                     .dry = (double)kind->part.dry_mass,
                                     .fuel = (double)kind->capacity,
                                     .capacity = (double)kind->capacity,
                                     .thrust = kind->thrust,
                                     .flow = kind->flow,
                                     .decoupler = kind->decoupler,
                                     .parachute = kind->canopy > 0};
    }
    work_out(&rocket, 0, stages);
}

static Member member_of(const TernWorld *world, TernEntity entity, uint32_t mount)
{
    const SpacePart *part = tern_get(world, entity, SpacePart);
    const SpaceTank *tank = tern_get(world, entity, SpaceTank);
    Member member = {.mount = mount,
                     .stage = part->stage,
                     .dry = (double)part->dry_mass,
                     .fuel = tank ? tank->fuel : 0,
                     .capacity = tank ? (double)tank->capacity : 0,
                     .decoupler = tern_has(world, entity, SpaceDecoupler),
                     .parachute = tern_has(world, entity, SpaceParachute)};
    for (TernEntity at = entity; !tern_entity_is_null(at); at = tern_next_below(world, entity, at)) {
        const SpaceEngine *engine = tern_get(world, at, SpaceEngine);
        const SpaceThruster *thruster = tern_get(world, at, SpaceThruster);
        if (engine && thruster && thruster->isp > 0) {
            member.thrust += (double)thruster->thrust;
            member.flow += (double)thruster->thrust / ((double)thruster->isp * SPACE_G0);
            member.lit |= engine->lit;
        }
    }
    return member;
}

void space_stages_of_craft(const TernWorld *world, TernEntity craft, SpaceStages *stages)
{
    TernEntity parts[SPACE_MAX_PLACES];
    TernEntity mounts[SPACE_MAX_PLACES];
    uint32_t order[SPACE_MAX_PLACES];
    uint32_t count = 0;
    Rocket rocket = {0};
    for (TernEntity at = tern_first_child(world, craft); !tern_entity_is_null(at) && count < SPACE_MAX_PLACES;
         at = tern_next_sibling(world, at)) {
        const SpacePart *part = tern_get(world, at, SpacePart);
        if (!part) {
            continue;
        }
        const bool first = rocket.count == 0 && !tern_entity_equal(tern_parent(world, part->mount), craft);
        if (first) {
            order[rocket.count] = count;
            rocket.members[rocket.count++] = member_of(world, at, 0);
        }
        parts[count] = at;
        mounts[count++] = first ? (TernEntity){0} : part->mount;
    }
    for (uint32_t mount = 0; mount < rocket.count; mount++) {
        for (uint32_t i = 0; i < count; i++) {
            if (tern_entity_equal(mounts[i], parts[order[mount]])) {
                order[rocket.count] = i;
                rocket.members[rocket.count++] = member_of(world, parts[i], mount);
            }
        }
    }
    const SpaceCraft *whole = tern_get(world, craft, SpaceCraft);
    work_out(&rocket, whole ? whole->stage : 0, stages);
}

double space_thrust_to_weight(const SpaceStage *stage, double gravity)
{
    return stage->mass * gravity > 0 ? stage->thrust / (stage->mass * gravity) : 0;
}
