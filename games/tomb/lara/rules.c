// Finding a state's rule among the tables.
#include "rules.h"

enum {
    TABLES = 5
};

static const TombLaraRule *find(TombMedium medium, int32_t state)
{
    static const TombLaraRule *const tables[][TABLES] = {
        [TOMB_ON_LAND] = {tomb_ground_rules, tomb_air_rules, tomb_hanging_rules, tomb_using_rules, tomb_death_rules},
        [TOMB_UNDER_WATER] = {tomb_water_rules, tomb_using_rules},
        [TOMB_AT_SURFACE] = {tomb_surface_rules},
    };
    if ((size_t)medium >= TERN_COUNT(tables) || state < 0 || state >= TOMB_STATE_COUNT) {
        return NULL;
    }
    if (state == TOMB_STATE_DROWNED) {
        return medium == TOMB_ON_LAND ? NULL : &tomb_death_rules[state];
    }
    for (int i = 0; i < TABLES && tables[medium][i]; i++) {
        if (tables[medium][i][state].name) {
            return &tables[medium][i][state];
        }
    }
    return NULL;
}

const TombLaraRule *tomb_lara_rule(const Tomb *tomb)
{
    const TombLaraRule *rule = find(tomb->her->medium, tomb->lara->state);
    // She stands in the air only if the level has no animation for her fall.
    if (rule && !(tomb->lara->airborne && rule == &tomb_ground_rules[TOMB_STATE_STAND])) {
        return rule;
    }
    switch (tomb->her->medium) {
    case TOMB_UNDER_WATER:
        return &tomb_water_rules[TOMB_STATE_TREAD];
    case TOMB_AT_SURFACE:
        return &tomb_surface_rules[TOMB_STATE_SURFACE_TREAD];
    default:
        return tomb->lara->airborne ? &tomb_air_rules[TOMB_STATE_JUMP_FORWARD] : &tomb_ground_rules[TOMB_STATE_STAND];
    }
}

const char *tomb_lara_state_name(int32_t state)
{
    for (TombMedium medium = TOMB_ON_LAND; medium <= TOMB_AT_SURFACE; medium++) {
        const TombLaraRule *rule = find(medium, state);
        if (rule) {
            return rule->name;
        }
    }
    return NULL;
}
