// Replays: a bot plays for ten seconds while the game records. The game then jumps about in the recording, and at last
// plays it with a rule changed. Every Tern program does the same with `--record FILE` and `--replay FILE`.
#include <stdio.h>
#include <tern/tern.h>

TERN_RESOURCE(Miner, (int, gold));

static int nugget = 2;

TERN_SYSTEM(dig, write_res(Miner, miner), res(TernInput, input))
{
    miner->gold += tern_action(input, "dig").pressed ? nugget : 0;
}

static bool record(TernApp *app)
{
    bool fine = tern_record_start(app, &(TernRecordDesc){.path = "miner.replay", .keyframe_seconds = 2});
    for (int tick = 1; fine && tick <= 600; tick++) {
        tern_post(app, (TernActionChange, .action = tern_hash_text("dig"), .value = tick % 10 == 0));
        fine = tern_app_step(app);
    }
    return fine && tern_record_stop(app);
}

static void show(TernApp *app, uint64_t position)
{
    if (tern_replay_seek(app, position)) {
        printf("after %d ticks: %d gold\n", (int)position, tern_resource(tern_app_world(app), Miner)->gold);
    } else {
        printf("%s\n", tern_error());
    }
}

static void run(TernApp *app, void *user)
{
    (void)user;
    if (!record(app) || !tern_replay_play(app, NULL, "miner.replay")) {
        tern_fail(tern_app_world(app), "%s", tern_error());
        return;
    }
    show(app, 600);
    show(app, 150);
    nugget = 3;
    show(app, 200);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv, .headless = true});
    tern_set_resource(tern_app_world(app), (Miner));
    tern_add_system(app, dig);
    tern_app_set_runner(app, run, NULL);
    return tern_app_run(app);
}
