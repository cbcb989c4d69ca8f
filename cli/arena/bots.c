// Bots, which have only a player's three actions.
#include "arena.h"

#include <tern/input/actions.h>

typedef struct Plan {
    TernVec3 way;
    bool dash;
} Plan;

static TernVec3 flat(TernVec3 v)
{
    return tern_vec3(v.x, 0, v.z);
}

static Plan think(const TernWorld *world, const ArenaMatch *match, uint32_t player, TernVec3 position)
{
    const TernVec3 rolls = tern_get(world, match->ball, TernBody)->velocity, me = flat(position);
    const TernVec3 lies = tern_get(world, match->ball, TernTransform)->position;
    const TernVec3 ball = flat(tern_vec3_add_scaled(lies, rolls, tern_min(tern_vec3_distance(me, lies) / 20, 0.4f)));
    const float attack = arena_attack(player), distance = tern_vec3_distance(me, ball);
    const TernVec3 shot = tern_vec3_normalize(tern_vec3_sub(tern_vec3(attack * (ARENA_END + 1.5f), 0, 0), ball));
    const TernVec3 to_ball = tern_vec3_normalize(tern_vec3_sub(ball, me));
    const float aim = tern_vec3_dot(shot, to_ball);

    // It goes round the ball until that lies between it and the goal. Beside a wall there is no way round.
    const TernVec3 aside = tern_vec3_normalize(tern_vec3_add_scaled(tern_vec3_scale(to_ball, -1), shot, aim));
    TernVec3 goal = tern_vec3_add_scaled(tern_vec3_add_scaled(ball, shot, aim > 0.9f ? -0.5f : -1.9f), aside,
                                         aim < 0.2f ? 2.0f : 0);
    goal = tern_abs(goal.z) > ARENA_SIDE - 1 && to_ball.x * attack > 0.3f ? ball : goal;
    // All but the first of a team have a post, and leave it only when the ball comes near.
    const TernVec3 posts[] = {ball, {-7 * attack, 0, ball.z * 0.3f}, {5 * attack, 0, 4}, {0, 0, -4}};
    goal = tern_vec3_distance(ball, posts[player / 2 % 4]) > 5.5f ? posts[player / 2 % 4] : goal;
    const bool dash =
        distance < 3 && lies.y < 2 && (aim > 0.92f || (tern_vec3_length(rolls) < 1 && distance < 1.6f && aim > -0.3f));
    return (Plan){dash ? to_ball : tern_vec3_clamp_length(tern_vec3_sub(goal, me), 1), dash};
}

static void act(TernWorld *world, uint32_t player, Plan plan, bool fleeting)
{
    const char *const actions[] = {"right", "up", "dash"};
    const float values[] = {plan.way.x, -plan.way.z, plan.dash};
    for (size_t i = 0; i < TERN_COUNT(actions); i++) {
        tern_send(world, (TernActionChange, .action = tern_hash_text(actions[i]), .player = player, .value = values[i],
                          .fleeting = fleeting));
    }
}

// They are part of the simulation, so every peer works them out and nothing is sent. They dawdle, or nobody could win.
TERN_SYSTEM(stand_in, world(world), read(ArenaRunner, runner), read(TernTransform, transform), res(ArenaMatch, match),
            res(TernPlayers, players), random(dice), lookup(TernTransform), lookup(TernBody), send(TernActionChange))
{
    if (players->at[runner->player].state != TERN_PLAYER_PRESENT) {
        Plan plan = think(world, match, runner->player, transform->position);
        plan.way = tern_vec3_scale(plan.way, match->cheer ? 0 : 0.85f);
        plan.dash &= !match->cheer && tern_random_float(dice) < 0.15f;
        act(world, runner->player, plan, true);
    }
}

// This one sits where the player does, in frames, so its actions cross the network.
TERN_SYSTEM(play_for_me, world(world), read(ArenaRunner, runner), read(TernTransform, transform),
            res(ArenaMatch, match), res(TernRollback, rollback), res(TernFrame, frame), lookup(TernTransform),
            lookup(TernBody), send(TernActionChange))
{
    if ((int)runner->player == rollback->player && frame->ticks > 0 && arena_has_ball(world, match)) {
        Plan plan = think(world, match, runner->player, transform->position);
        plan.dash &= runner->rest == 0;
        act(world, 0, plan, false);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    const bool bot = tern_app_switch(app, "--bot", "let a bot play for you");
    return tern_add_system(app, stand_in, .stage = TERN_LAST, .sets = {"with_ball"}) &&
           (!bot || tern_add_system(app, play_for_me, .stage = TERN_FRAME_UPDATE));
}

const TernFeature arena_bots_feature = {.name = "arena_bots", .setup = setup};
