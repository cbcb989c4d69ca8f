// The rules. They read TernPlayers and each player's actions, and know nothing of the network.
#include "arena.h"

#include <tern/input/actions.h>

static void build_wall(TernWorld *world, TernVec2 from, TernVec2 to, bool net)
{
    const TernVec3 along = {to.x - from.x, 0, to.y - from.y};
    tern_spawn(world, (ArenaWall, .net = net),
               (TernTransform, .position = {(from.x + to.x) / 2, 0, (from.y + to.y) / 2},
                .rotation = tern_quat_look(along, tern_vec3(0, 1, 0))),
               (TernCollider, .size = {0.5f, 60, tern_vec3_length(along) + 0.2f}, .friction = 0));
}

TERN_SYSTEM(build_pitch, commands(world))
{
    const TernVec2 quarter[] = {{0, ARENA_SIDE},         {ARENA_END - 3.5f, ARENA_SIDE}, {ARENA_END, ARENA_SIDE - 3.5f},
                                {ARENA_END, ARENA_POST}, {ARENA_END + 2.5f, ARENA_POST}, {ARENA_END + 2.5f, 0}};
    for (int i = 0; i < 4 * 5; i++) {
        const TernVec2 mirror = {i & 1 ? -1.0f : 1.0f, i & 2 ? -1.0f : 1.0f};
        build_wall(world, tern_vec2_mul(quarter[i / 4], mirror), tern_vec2_mul(quarter[i / 4 + 1], mirror), i / 4 > 2);
    }
    for (uint32_t team = 0; team < 2; team++) { // Above the crossbar.
        tern_spawn(world, (TernTransform, .position = {arena_attack(team) * (ARENA_END + 1.5f), ARENA_BAR + 15, 0}),
                   (TernCollider, .size = {3.5f, 30, 2 * ARENA_POST}));
    }
    tern_spawn(world, (TernTransform, .position = {0, -2, 0}), (TernCollider, .size = {40, 4, 24}));
    const TernEntity ball =
        tern_spawn(world, (TernBody, .damping = 0.35f, .gravity_scale = 1.6f, .continuous = true),
                   (TernCollider, .shape = TERN_SHAPE_SPHERE, .radius = 0.8f, .mass = 12, .bounce = 0.7f));
    tern_set_resource(world, (ArenaMatch, .ball = ball, .cheer = 1));
}

static TernVec3 starting_place(uint32_t player)
{
    static const TernVec2 places[] = {{-5, 1}, {-10, -1}, {-7, 5}, {-7, -5}};
    return tern_vec3_scale(tern_vec3(places[player / 2].x, arena_attack(player), places[player / 2].y),
                           arena_attack(player));
}

TERN_QUERY(Runners, entity(id), write(ArenaRunner, runner), write(TernTransform, transform), write(TernBody, body));

// There are always two teams of one size, and bots play whoever is not there.
TERN_SYSTEM(field_teams, commands(world), write_res(ArenaMatch, match), res(TernPlayers, players),
            query(Runners, runners))
{
    uint32_t wanted = 4, people = 0;
    for (uint32_t player = 0; player < ARENA_PLAYERS; player++) {
        if (players->at[player].state != TERN_PLAYER_NONE) {
            wanted = TERN_MAX(wanted, player / 2 * 2 + 2);
            people++;
        }
    }
    if (people > 0 && match->people == 0) { // The first to come begins a new match.
        *match = (ArenaMatch){.ball = match->ball, .runners = match->runners, .cheer = 1};
    }
    match->people = people;
    for (uint32_t player = match->runners; player < wanted; player++) {
        tern_spawn(
            world, (ArenaRunner, .player = player, .facing = {arena_attack(player), 0, 0}),
            (TernTransform, .position = starting_place(player)),
            (TernBody, .locks = TERN_LOCK_TURNS, .gravity_scale = 2),
            (TernCollider, .shape = TERN_SHAPE_CAPSULE, .radius = 0.6f, .length = 0.8f, .mass = 60, .friction = 0));
    }
    tern_each (Runners, row, runners) {
        if (row.runner->player >= wanted) {
            tern_despawn(world, row.id);
        }
    }
    match->runners = wanted;
}

TERN_SYSTEM(run, write(ArenaRunner, runner), write(TernBody, body), read(TernTransform, transform),
            res(TernInput, input), res(ArenaMatch, match), world(world), send(ArenaDash))
{
    const TernVec2 stick = tern_action_direction(input, runner->player, "right", "up");
    const TernVec3 wish = {stick.x, 0, -stick.y};
    runner->facing = tern_vec3_length(wish) > 0.1f ? tern_vec3_normalize(wish) : runner->facing;
    runner->rest -= runner->rest > 0;
    if (match->countdown > 0) {
        return;
    }
    TernVec3 velocity = {body->velocity.x, 0, body->velocity.z};
    velocity = tern_vec3_move_toward(velocity, tern_vec3_scale(wish, 7.5f), 0.5f);
    if (runner->rest == 0 && tern_player_action(input, runner->player, "dash").pressed) {
        runner->rest = ARENA_DASH_REST;
        velocity = tern_vec3_scale(runner->facing, 16);
        tern_send(world, (ArenaDash, .player = runner->player, .place = transform->position));
    }
    body->velocity = tern_vec3(velocity.x, body->velocity.y, velocity.z);
}

// A dash into the ball lifts it.
TERN_SYSTEM(kick, world(world), res(ArenaMatch, match), receive(TernContactEvent, contacts, count), lookup(ArenaRunner),
            send(TernPush), send(ArenaKick))
{
    for (size_t i = 0; i < count * 2; i++) {
        const TernContactEvent *contact = &contacts[i / 2];
        const ArenaRunner *runner = tern_get(world, contact->bodies[i % 2], ArenaRunner);
        if (contact->began && runner && runner->rest > ARENA_DASH_REST - ARENA_DASH_TICKS &&
            tern_entity_equal(contact->bodies[1 - i % 2], match->ball)) {
            tern_apply_impulse(world, match->ball, tern_vec3(0, 70, 0));
            tern_send(world, (ArenaKick, .player = runner->player, .place = contact->point));
        }
    }
}

// Caught between two runners, it would shoot out of sight.
TERN_SYSTEM(tame_ball, write(TernBody, body), without(ArenaRunner))
{
    body->velocity = tern_vec3_clamp_length(body->velocity, 25);
    body->velocity.y = tern_min(body->velocity.y, 10);
}

static void place(TernWorld *world, TernEntity entity, TernVec3 position)
{
    TernBody *body = tern_edit(world, entity, TernBody);
    body->velocity = body->angular_velocity = tern_vec3(0, 0, 0);
    tern_edit(world, entity, TernTransform)->position = position;
    tern_teleport(world, entity);
}

TERN_SYSTEM(referee, world(world), write_res(ArenaMatch, match), query(Runners, runners), random(dice),
            write_lookup(TernTransform), write_lookup(TernBody), send(TernTeleport), send(ArenaGoal))
{
    const TernVec3 ball = tern_get(world, match->ball, TernTransform)->position;
    match->countdown -= match->countdown > 0;
    if (match->cheer == 0 && tern_abs(ball.x) > ARENA_END) {
        match->scored = ball.x < 0;
        match->cheer = ++match->goals[match->scored] < ARENA_GOALS_TO_WIN ? 110 : 300;
        tern_send(world, (ArenaGoal, .team = match->scored, .place = ball));
        tern_each (Runners, row, runners) { // The goal goes off like a bomb.
            const TernVec3 away = tern_vec3_sub(row.transform->position, tern_vec3(ball.x, -3, ball.z));
            row.body->velocity = tern_vec3_scale(away, 110 / tern_max(tern_vec3_dot(away, away), 36));
        }
    } else if (match->cheer > 0 && --match->cheer == 0) {
        if (match->goals[match->scored % 2] == ARENA_GOALS_TO_WIN) {
            match->goals[0] = match->goals[1] = 0;
        }
        match->countdown = 90;
        place(world, match->ball, tern_vec3(0, 6, tern_random_range(dice, -2, 2)));
        tern_each (Runners, row, runners) {
            place(world, row.id, starting_place(row.runner->player));
        }
    }
}

TERN_CONDITION(has_ball, world(world), res(ArenaMatch, match), lookup(TernBody), lookup(TernTransform))
{
    return arena_has_ball(world, match);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    static const TernRollbackDesc rollback = {
        .actions = {"right", "up", "dash"}, .players = ARENA_PLAYERS, .input_delay = 2};
    tern_app_set_version(app, "arena", "1");
    return tern_app_add_feature(app, tern_rollback_feature(), &rollback) && //
           tern_add_system(app, build_pitch, .stage = TERN_STARTUP) &&      //
           tern_add_system(app, field_teams, .stage = TERN_PRE_UPDATE) &&   //
           tern_add_system(app, run) && tern_add_system(app, kick) && tern_add_system(app, tame_ball) &&
           tern_add_set(app, "with_ball", .when = has_ball) && tern_add_system(app, referee, .sets = {"with_ball"}) &&
           tern_app_add_feature(app, &arena_bots_feature, NULL);
}

const TernFeature arena_feature = {.name = "arena", .setup = setup, .needs = {"physics"}};
