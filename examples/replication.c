// A game for one that is also a game for many: WASD walks, and each coin is a point. Only the host moves anything.
//
//     replication --host 7777 --name Ada                    shows a join code
//     replication --join 127.0.0.1:7777 --name Ben          asks for it
//     replication --host 7777 --dedicated --secret-file code.txt
#include <tern/tern.h>

TERN_COMPONENT(Walker, brings(TernReplicated), (int, score));
TERN_TAG(Coin, brings(TernReplicated));
TERN_QUERY(Coins, entity(entity), read(TernTransform, at), with(Coin));
TERN_QUERY(Walkers, read(Walker, walker), read(TernReplicated, replicated));

static const TernColor8 COLORS[] = {
    {240, 106, 60, 255}, {130, 235, 245, 255}, {230, 110, 200, 255}, {240, 240, 240, 255}};

// Each side builds the stage for itself.
TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernTransform, .position = {0, 10, 11}), (TernCamera, .look_at = {0, 0, 0.8f}));
    tern_spawn(world, (TernSun));
    tern_spawn(world, (TernTransform, .position = {0, -0.5f, 0}, .scale = {13, 1, 13}),
               (TernModel, .asset = TERN_CUBE, .tint = TERN_RGB(0x55704a)));
}

TERN_SYSTEM(drop_coin, commands(world), query(Coins, coins), random(random))
{
    if (tern_query_count(coins) < 12) {
        const TernVec3 at = tern_vec3_scale(tern_random_in_sphere(random), 6);
        tern_spawn(world, (Coin), (TernTransform, .position = {at.x, 0.4f, at.z}, .scale = {0.5f, 0.5f, 0.12f}),
                   (TernModel, .asset = TERN_SPHERE, .tint = TERN_RGB(0xffc83d)));
    }
}

TERN_SYSTEM(welcome, commands(world), receive(TernSeatEvent, changes, count))
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t seat = changes[i].seat.number;
        if (changes[i].kind == TERN_SEAT_JOINED) {
            tern_spawn(world, (Walker), (TernReplicated, .owner = seat),
                       (TernTransform, .position = {(float)(seat % 6) * 2 - 5, 0.7f, 5}, .scale = {0.7f, 0.7f, 0.7f}),
                       (TernModel, .asset = TERN_CAPSULE, .tint = COLORS[seat % TERN_COUNT(COLORS)]));
        }
    }
}

TERN_SYSTEM(walk, write(TernTransform, at), read(TernReplicated, replicated), with(Walker), res(TernInput, input),
            res(TernTime, time))
{
    const TernVec2 wish = tern_action_direction(input, replicated->owner, "right", "forward");
    at->position.x = tern_clamp(at->position.x + 5 * wish.x * time->dt, -6, 6);
    at->position.z = tern_clamp(at->position.z - 5 * wish.y * time->dt, -6, 6);
}

TERN_SYSTEM(collect, write(Walker, walker), read(TernTransform, at), query(Coins, coins), commands(world))
{
    tern_each (Coins, coin, coins) {
        if (tern_vec3_length(tern_vec3_sub(coin.at->position, at->position)) < 0.8f) {
            walker->score++;
            tern_despawn(world, coin.entity);
        }
    }
}

TERN_SYSTEM(spin, write(TernTransform, at), with(Coin), res(TernTime, time))
{
    tern_rotate_y(at, 2 * time->dt);
}

TERN_SYSTEM(show_scores, write_res(TernHud, hud), res(TernNet, net), res(TernRoster, roster), query(Walkers, walkers),
            world(world))
{
    const TernSeat *seats = tern_list_items(world, &roster->seats);
    for (size_t i = 0; i < tern_list_count(&roster->seats); i++) {
        tern_each (Walkers, row, walkers) {
            if (row.replicated->owner == seats[i].number) {
                const char *line =
                    tern_hud_format(hud, "%s: %d%s", seats[i].name, row.walker->score, seats[i].away ? " (away)" : "");
                tern_hud_text(hud, 16, 12 + 34 * (float)i, line, .size = 28, .outline = 2,
                              .color = COLORS[seats[i].number % TERN_COUNT(COLORS)]);
            }
        }
    }
    const TernSessionStatus status = tern_session_status(net->session);
    const bool waiting = status.state == TERN_SESSION_JOINING || status.state == TERN_SESSION_RECONNECTING;
    const char *note = net->join_code[0] ? tern_hud_format(hud, "Join code: %s", net->join_code) : status.text;
    tern_hud_text(hud, 16, hud->size.y - 12, waiting ? "Connecting…" : note, .size = 28, .outline = 2,
                  .anchor = {0, 1});
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Coins", .argc = argc, .argv = argv});
    tern_app_add_feature(app, tern_replication_feature(), NULL);
    tern_replicate(app, TernTransform, .precision = 0.001f);
    tern_replicate(app, TernModel);
    tern_replicate(app, Walker);

    tern_bind(app, "forward", TERN_KEY_W);
    tern_bind(app, "forward", TERN_KEY_S, .scale = -1);
    tern_bind(app, "right", TERN_KEY_D);
    tern_bind(app, "right", TERN_KEY_A, .scale = -1);
    tern_add_set(app, "rules", .when = tern_is_host);
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, welcome, .sets = {"rules"});
    tern_add_system(app, drop_coin, .sets = {"rules"});
    tern_add_system(app, walk, .sets = {"rules"});
    tern_add_system(app, collect, .sets = {"rules"});
    tern_add_system(app, spin, .sets = {"rules"});
    tern_add_system(app, show_scores, .stage = TERN_FRAME_UPDATE);
    return tern_app_run(app);
}
