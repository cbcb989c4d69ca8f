// Lara on her feet: standing, walking, running, turning, rolling and sliding.
#include "rules.h"

enum {
    ROLL_FIRST_FRAME = 2,
    ANY_FRAME = INT32_MAX,
};

// Input.

static TombLaraState forward_goal(const Tomb *tomb)
{
    if (!tomb_lara_holds(tomb, TOMB_KEY_FORWARD)) {
        return TOMB_STATE_STAND;
    }
    return tomb_lara_holds(tomb, TOMB_KEY_WALK) ? TOMB_STATE_WALK : TOMB_STATE_RUN;
}

static bool start_roll(Tomb *tomb)
{
    if (!tomb_lara_holds(tomb, TOMB_KEY_ROLL) || !tomb_lara_has(tomb, TOMB_ANIM_ROLL)) {
        return false;
    }
    tomb_lara_force(tomb, TOMB_ANIM_ROLL, ROLL_FIRST_FRAME, TOMB_STATE_ROLL);
    tomb->lara->goal = TOMB_STATE_STAND;
    return true;
}

static void walk(Tomb *tomb)
{
    tomb_lara_steer(tomb, TOMB_TURN_SLOW);
    tomb->lara->goal = (int32_t)forward_goal(tomb);
}

static void run(Tomb *tomb)
{
    if (start_roll(tomb)) {
        return;
    }
    TombItem *lara = tomb->lara;
    tomb_lara_steer(tomb, TOMB_TURN_FAST);
    tomb_lara_swing(&lara->rotation.z, tomb_lara_axis(tomb, TOMB_KEY_LEFT, TOMB_KEY_RIGHT), TOMB_LEAN_GAIN,
                    TOMB_LEAN_MOST);
    bool jumps = tomb_lara_holds(tomb, TOMB_KEY_JUMP) && !lara->airborne;
    lara->goal = (int32_t)(jumps ? TOMB_STATE_JUMP_FORWARD : forward_goal(tomb));
}

static void walk_back(Tomb *tomb)
{
    bool goes_on = tomb_lara_holds(tomb, TOMB_KEY_BACK) && tomb_lara_holds(tomb, TOMB_KEY_WALK);
    tomb->lara->goal = goes_on ? TOMB_STATE_WALK_BACK : TOMB_STATE_STAND;
    tomb_lara_steer(tomb, TOMB_TURN_SLOW);
}

static void stand(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    if (start_roll(tomb)) {
        return;
    }
    lara->goal = TOMB_STATE_STAND;
    if (tomb_lara_look(tomb)) {
        return;
    }
    int32_t step = tomb_lara_axis(tomb, TOMB_KEY_STEP_LEFT, TOMB_KEY_STEP_RIGHT);
    int32_t turn = tomb_lara_axis(tomb, TOMB_KEY_LEFT, TOMB_KEY_RIGHT);
    if (turn) {
        lara->goal = turn < 0 ? TOMB_STATE_TURN_LEFT : TOMB_STATE_TURN_RIGHT;
    } else if (step) {
        lara->goal = step < 0 ? TOMB_STATE_STEP_LEFT : TOMB_STATE_STEP_RIGHT;
    }
    bool slowly = tomb_lara_holds(tomb, TOMB_KEY_WALK);
    if (tomb_lara_holds(tomb, TOMB_KEY_JUMP)) {
        lara->goal = TOMB_STATE_CROUCH;
    } else if (tomb_lara_holds(tomb, TOMB_KEY_FORWARD)) {
        (slowly ? walk : run)(tomb);
    } else if (tomb_lara_holds(tomb, TOMB_KEY_BACK) && slowly) {
        walk_back(tomb);
    } else if (tomb_lara_holds(tomb, TOMB_KEY_BACK)) {
        lara->goal = TOMB_STATE_HOP_BACK;
    }
}

static void hop_back(Tomb *tomb)
{
    tomb->lara->goal = TOMB_STATE_STAND;
    tomb_lara_steer(tomb, TOMB_TURN_MEDIUM);
}

static void turn(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    TombAngle *rate = &tomb->her->turn_rate;
    int32_t way = lara->state == TOMB_STATE_TURN_RIGHT ? 1 : -1;
    // The cap matters only where the level has no fast turn to go to.
    tomb_lara_swing(rate, way, TOMB_TURN_GAIN, tern_unit_add(TOMB_TURN_FAST, TOMB_TURN_GAIN));
    bool armed = tomb->her->hands == TOMB_HANDS_READY, fast = way * rate->value > TOMB_TURN_SLOW.value;
    if (fast && !armed && tomb_lara_holds(tomb, TOMB_KEY_WALK)) {
        *rate = tern_unit_scale(TOMB_TURN_SLOW, way);
    } else if (fast || armed) {
        lara->goal = TOMB_STATE_FAST_TURN;
    }
    if (tomb_lara_holds(tomb, TOMB_KEY_FORWARD) || !tomb_lara_holds(tomb, way > 0 ? TOMB_KEY_RIGHT : TOMB_KEY_LEFT)) {
        lara->goal = (int32_t)forward_goal(tomb);
    }
}

static void turn_fast(Tomb *tomb)
{
    bool right = tomb->her->turn_rate.value >= 0;
    tomb->her->turn_rate = tern_unit_scale(TOMB_TURN_FAST, right ? 1 : -1);
    if (!tomb_lara_holds(tomb, right ? TOMB_KEY_RIGHT : TOMB_KEY_LEFT)) {
        tomb->lara->goal = TOMB_STATE_STAND;
    }
}

static void step_aside(Tomb *tomb)
{
    if (!tomb_lara_holds(tomb, tomb->lara->state == TOMB_STATE_STEP_RIGHT ? TOMB_KEY_STEP_RIGHT : TOMB_KEY_STEP_LEFT)) {
        tomb->lara->goal = TOMB_STATE_STAND;
    }
    tomb_lara_steer(tomb, TOMB_TURN_SLOW);
}

static void slide(Tomb *tomb)
{
    if (tomb_lara_holds(tomb, TOMB_KEY_JUMP)) {
        tomb->lara->goal = tomb->lara->state == TOMB_STATE_SLIDE ? TOMB_STATE_JUMP_FORWARD : TOMB_STATE_JUMP_BACK;
    }
}

// Steps of collision. Where one returns true, the rule ends.

typedef enum Shunned {
    NOTHING,
    UPHILL,          ///< Steep slopes that rise,
    SLOPES,          ///< those that fall too,
    SLOPES_AND_DEATH ///< and death floors.
} Shunned;

/// Probes so many quarter turns right of her yaw, which becomes her move angle.
static TombProbe feel(Tomb *tomb, int quarters, TombLength drop, TombLength rise, Shunned shunned)
{
    tomb_lara_head(tomb, quarters);
    TombProbeDesc body = tomb_lara_body(tomb, drop, rise, (TombLength){0});
    body.slopes_are_walls = shunned >= UPHILL;
    body.slopes_are_pits = shunned >= SLOPES;
    body.death_is_a_pit = shunned >= SLOPES_AND_DEATH;
    return tomb_probe(tomb, &body);
}

static TombProbe feel_ground(Tomb *tomb, int quarters)
{
    return feel(tomb, quarters, TOMB_STEP_MOST, TOMB_STEP_MOST, SLOPES);
}

static bool hits_ceiling(Tomb *tomb, const TombProbe *probe)
{
    bool hits = probe->hit == TOMB_HIT_TOP || probe->hit == TOMB_HIT_CLAMP;
    if (hits) {
        tomb_lara_balk(tomb);
    }
    return hits;
}

/// Returns whether she is blocked.
static bool deflect(Tomb *tomb, TombProbe *probe)
{
    bool blocked = probe->hit == TOMB_HIT_FRONT || probe->hit == TOMB_HIT_TOP_FRONT;
    tomb_lara_shift(tomb, probe);
    tomb_lara_glance(tomb, probe);
    if (blocked) {
        tomb->lara->state = tomb->lara->goal = TOMB_STATE_STAND;
        tomb->lara->speed = (TombSpeed){0};
    }
    return blocked;
}

static bool falls(Tomb *tomb, const TombProbe *probe, TombLength drop, bool backward)
{
    bool deep = tern_unit_less(drop, probe->middle.floor);
    if (deep) {
        tomb_lara_drop(tomb, backward);
    }
    return deep;
}

static bool is_steep(const TombProbe *probe)
{
    return abs(probe->tilt_x) > TOMB_SLIDE_TILT || abs(probe->tilt_z) > TOMB_SLIDE_TILT;
}

static bool slides(Tomb *tomb, TombProbe *probe)
{
    if (!is_steep(probe)) {
        return false;
    }
    TombItem *lara = tomb->lara;
    int quarters = abs(probe->tilt_z) > abs(probe->tilt_x) ? (probe->tilt_z > 0 ? 2 : 0) : (probe->tilt_x > 0 ? 3 : 1);
    TombAngle downhill = tomb_wrap(TOMB_QUARTERS(quarters));
    bool forward = abs(tomb_angle_between(lara->rotation.y, downhill).value) <= TOMB_QUARTERS(1).value;
    TombLaraState state = forward ? TOMB_STATE_SLIDE : TOMB_STATE_SLIDE_BACK;
    tomb_lara_shift(tomb, probe);
    if (lara->state != (int32_t)state || tomb->her->downhill.value != downhill.value) {
        tomb_lara_force(tomb, forward ? TOMB_ANIM_SLIDE : TOMB_ANIM_SLIDE_BACK, 0, state);
        lara->rotation.y = tomb_turn(downhill, TOMB_QUARTERS(forward ? 0 : 2));
        tomb->her->move_angle = tomb->her->downhill = downhill;
    }
    return true;
}

static void slide_or_snap(Tomb *tomb, TombProbe *probe)
{
    if (!slides(tomb, probe)) {
        tomb_lara_snap(tomb, probe);
    }
}

/// Changes her animation alone, if the level has the new one.
static void play(Tomb *tomb, TombLaraAnimation animation)
{
    tomb_set_animation(tomb, tomb->lara, (int32_t)animation, 0);
}

/// The animation for her forward foot: `during` between those frames of `stride`, and else `otherwise`.
typedef struct FootMatch {
    TombLaraAnimation stride;
    int32_t first, last;
    TombLaraAnimation during, otherwise;
} FootMatch;

static const FootMatch WALK_STOP = {TOMB_ANIM_WALK, 7, 25, TOMB_ANIM_WALK_STOP_RIGHT, TOMB_ANIM_WALK_STOP_LEFT};
static const FootMatch WALK_DOWN = {TOMB_ANIM_WALK, 6, 23, TOMB_ANIM_WALK_DOWN_LEFT, TOMB_ANIM_WALK_DOWN_RIGHT};
static const FootMatch WALK_UP = {TOMB_ANIM_WALK, 5, 22, TOMB_ANIM_WALK_UP_LEFT, TOMB_ANIM_WALK_UP_RIGHT};
static const FootMatch RUN_UP = {TOMB_ANIM_RUN, 3, 14, TOMB_ANIM_RUN_UP_LEFT, TOMB_ANIM_RUN_UP_RIGHT};
static const FootMatch HIT_WALL = {TOMB_ANIM_RUN, 0, 9, TOMB_ANIM_HIT_WALL_LEFT, TOMB_ANIM_HIT_WALL_RIGHT};
static const FootMatch BACK_DOWN = {TOMB_ANIM_WALK_BACK, 26, 55, TOMB_ANIM_BACK_DOWN_RIGHT, TOMB_ANIM_BACK_DOWN_LEFT};

static void match_foot(Tomb *tomb, const FootMatch *match)
{
    play(tomb, tomb_lara_within(tomb, match->stride, match->first, match->last) ? match->during : match->otherwise);
}

static bool is_step_up(const TombProbe *probe)
{
    return probe->middle.floor.value < -TOMB_STEP_SMALL.value && probe->middle.floor.value >= -TOMB_STEP_MOST.value;
}

// Collision.

static void collide_walking(Tomb *tomb)
{
    TombProbe probe = feel(tomb, 0, TOMB_STEP_MOST, TOMB_STEP_MOST, SLOPES_AND_DEATH);
    if (hits_ceiling(tomb, &probe) || tomb_lara_vault(tomb, &probe)) {
        return;
    }
    if (deflect(tomb, &probe)) {
        if (tomb_lara_within(tomb, TOMB_ANIM_WALK, 0, ANY_FRAME)) {
            match_foot(tomb, &WALK_STOP);
        } else {
            play(tomb, TOMB_ANIM_STAND);
        }
    }
    if (falls(tomb, &probe, TOMB_STEP_MOST, false)) {
        return;
    }
    if (tern_unit_less(TOMB_STEP_SMALL, probe.middle.floor)) {
        match_foot(tomb, &WALK_DOWN);
    } else if (is_step_up(&probe)) {
        match_foot(tomb, &WALK_UP);
    }
    slide_or_snap(tomb, &probe);
}

static void collide_running(Tomb *tomb)
{
    TombItem *lara = tomb->lara;
    TombProbe probe = feel(tomb, 0, TOMB_PROBE_ANY, TOMB_STEP_MOST, UPHILL);
    if (hits_ceiling(tomb, &probe) || tomb_lara_vault(tomb, &probe)) {
        return;
    }
    if (deflect(tomb, &probe)) {
        lara->rotation.z = (TombAngle){0};
        if (probe.front.flat && probe.front.floor.value < -TOMB_HIT_WALL_HEIGHT.value &&
            tomb_lara_within(tomb, TOMB_ANIM_RUN, 0, ANY_FRAME) && tomb_lara_has(tomb, TOMB_ANIM_HIT_WALL_RIGHT)) {
            lara->state = TOMB_STATE_HIT_WALL;
            match_foot(tomb, &HIT_WALL);
            return;
        }
        play(tomb, TOMB_ANIM_STAND);
    }
    if (falls(tomb, &probe, TOMB_STEP_MOST, false)) {
        return;
    }
    if (is_step_up(&probe)) {
        match_foot(tomb, &RUN_UP);
    }
    if (tern_unit_less(TOMB_RUN_SINK, probe.middle.floor)) {
        probe.middle.floor = TOMB_RUN_SINK;
    }
    slide_or_snap(tomb, &probe);
}

static void collide_standing(Tomb *tomb)
{
    // The end of a walk may still carry her forward, and is as careful as the walk.
    int32_t animation = tomb_lara_animation(tomb);
    bool walked = animation == TOMB_ANIM_WALK_STOP_LEFT || animation == TOMB_ANIM_WALK_STOP_RIGHT;
    TombProbe probe = feel(tomb, 0, TOMB_STEP_MOST, TOMB_STEP_MOST, walked ? SLOPES_AND_DEATH : SLOPES);
    if (!hits_ceiling(tomb, &probe) && !falls(tomb, &probe, TOMB_STAND_DROP, false) && !slides(tomb, &probe)) {
        tomb_lara_shift(tomb, &probe);
        tomb_lara_snap(tomb, &probe);
    }
}

static void collide_hopping(Tomb *tomb)
{
    TombProbe probe = feel(tomb, 2, TOMB_PROBE_ANY, TOMB_STEP_MOST, SLOPES);
    if (hits_ceiling(tomb, &probe) || falls(tomb, &probe, TOMB_TUMBLE_DROP, true)) {
        return;
    }
    if (deflect(tomb, &probe)) {
        play(tomb, TOMB_ANIM_STAND);
    }
    tomb_lara_snap(tomb, &probe);
}

static void collide_turning(Tomb *tomb)
{
    TombProbe probe = feel_ground(tomb, 0);
    if (!falls(tomb, &probe, TOMB_STAND_DROP, false)) {
        slide_or_snap(tomb, &probe);
    }
}

static void collide_reeling(Tomb *tomb)
{
    TombProbe probe = feel_ground(tomb, 0);
    tomb_lara_shift(tomb, &probe);
}

/// Backward or aside. The probe keeps her from edges, so she falls only if the floor is taken from under her.
static bool edge_along(Tomb *tomb, TombProbe *probe)
{
    if (hits_ceiling(tomb, probe)) {
        return true;
    }
    if (deflect(tomb, probe)) {
        play(tomb, TOMB_ANIM_STAND);
    }
    return falls(tomb, probe, TOMB_STEP_MOST, false);
}

static void collide_walking_back(Tomb *tomb)
{
    TombProbe probe = feel_ground(tomb, 2);
    if (edge_along(tomb, &probe)) {
        return;
    }
    if (tern_unit_less(TOMB_STEP_SMALL, probe.middle.floor) && tern_unit_less(probe.middle.floor, TOMB_STEP_MOST)) {
        match_foot(tomb, &BACK_DOWN);
    }
    slide_or_snap(tomb, &probe);
}

static void collide_stepping(Tomb *tomb)
{
    int quarters = tomb->lara->state == TOMB_STATE_STEP_RIGHT ? 1 : -1;
    TombProbe probe = feel(tomb, quarters, TOMB_STEP_SMALL, TOMB_STEP_SMALL, SLOPES);
    if (!edge_along(tomb, &probe)) {
        slide_or_snap(tomb, &probe);
    }
}

static void collide_rolling(Tomb *tomb)
{
    bool backward = tomb->lara->state == TOMB_STATE_ROLL_END;
    TombProbe probe = feel(tomb, backward ? 2 : 0, TOMB_PROBE_ANY, TOMB_STEP_MOST, UPHILL);
    if (!hits_ceiling(tomb, &probe) && !slides(tomb, &probe) && !falls(tomb, &probe, TOMB_TUMBLE_DROP, backward)) {
        tomb_lara_shift(tomb, &probe);
        tomb_lara_snap(tomb, &probe);
    }
}

static void collide_sliding(Tomb *tomb)
{
    bool backward = tomb->lara->state == TOMB_STATE_SLIDE_BACK;
    TombProbe probe = feel(tomb, backward ? 2 : 0, TOMB_PROBE_ANY, TOMB_SLIDE_RISE, NOTHING);
    if (hits_ceiling(tomb, &probe)) {
        return;
    }
    deflect(tomb, &probe);
    if (falls(tomb, &probe, TOMB_TUMBLE_DROP, backward)) {
        return;
    }
    if (!slides(tomb, &probe)) {
        tomb->lara->goal = TOMB_STATE_STAND;
    }
    tomb_lara_snap(tomb, &probe);
}

#define GROUNDED .footing = TOMB_FOOTING_GROUNDED
#define STOPS GROUNDED, .dying = TOMB_STATE_STAND
#define DIES GROUNDED, .dying = TOMB_STATE_DEAD

const TombLaraRules tomb_ground_rules = {
    [TOMB_STATE_WALK] = {.name = "walk", walk, collide_walking, STOPS},
    [TOMB_STATE_RUN] = {.name = "run", run, collide_running, .dying = TOMB_STATE_DEAD},
    [TOMB_STATE_STAND] = {.name = "stand", stand, collide_standing, DIES},
    [TOMB_STATE_POSE] = {.name = "pose", NULL, collide_standing, GROUNDED},
    [TOMB_STATE_HOP_BACK] = {.name = "hop back", hop_back, collide_hopping, GROUNDED},
    [TOMB_STATE_TURN_RIGHT] = {.name = "turn right", turn, collide_turning, STOPS},
    [TOMB_STATE_TURN_LEFT] = {.name = "turn left", turn, collide_turning, STOPS},
    [TOMB_STATE_HIT_WALL] = {.name = "hit wall", NULL, collide_reeling},
    [TOMB_STATE_LAND] = {.name = "land", NULL, collide_standing, GROUNDED},
    [TOMB_STATE_WALK_BACK] = {.name = "walk back", walk_back, collide_walking_back, STOPS},
    [TOMB_STATE_FAST_TURN] = {.name = "fast turn", turn_fast, collide_standing, STOPS},
    [TOMB_STATE_STEP_RIGHT] = {.name = "step right", step_aside, collide_stepping, STOPS},
    [TOMB_STATE_STEP_LEFT] = {.name = "step left", step_aside, collide_stepping, STOPS},
    [TOMB_STATE_ROLL] = {.name = "roll", NULL, collide_rolling, GROUNDED},
    [TOMB_STATE_ROLL_END] = {.name = "end of a roll", NULL, collide_rolling, GROUNDED},
    [TOMB_STATE_SLIDE] = {.name = "slide", slide, collide_sliding, .view = TOMB_VIEW_SLIDE},
    [TOMB_STATE_SLIDE_BACK] = {.name = "slide backward", slide, collide_sliding},
};
