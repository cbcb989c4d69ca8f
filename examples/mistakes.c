// Finding mistakes: three that the engine explains, and the form that is right.
#include <stdio.h>
#include <tern/tern.h>

TERN_RESOURCE(Wave, (int, monsters));

// Wrong: a snapshot cannot see a static, so after a rewind this game would go another way.
TERN_SYSTEM(next_wave_from_static, write_res(Wave, wave))
{
    static int waves;
    wave->monsters = 5 * ++waves;
}

// Right: a local is part of the simulation.
TERN_SYSTEM(next_wave, write_res(Wave, wave), local(int, waves))
{
    wave->monsters = 5 * ++*waves;
}

TERN_SYSTEM(ambush, write_res(Wave, wave))
{
    wave->monsters *= 2;
}

static TernApp *create_game(void)
{
    // `--check` on any program's command line does the same as `.check`.
    TernApp *app = tern_app_create(&(TernAppDesc){.check = true, .headless = true});
    tern_set_resource(tern_app_world(app), (Wave));
    return app;
}

static void try_game(TernApp *app, const char *caption)
{
    printf("%s: %s\n\n", caption, tern_app_step(app) ? "fine" : tern_error());
    tern_app_destroy(app);
}

int main(void)
{
    TernApp *app = create_game();
    tern_add_system(app, next_wave_from_static);
    try_game(app, "Hidden state");

    app = create_game();
    tern_add_system(app, next_wave, .after = {TERN_LABEL(ambush)});
    tern_add_system(app, ambush, .after = {TERN_LABEL(next_wave)});
    try_game(app, "A cycle");

    // This one runs, but would change if somebody swapped the two lines.
    app = create_game();
    tern_add_system(app, next_wave);
    tern_add_system(app, ambush);
    char *pairs = tern_app_report(app, TERN_REPORT_AMBIGUITIES);
    printf("Ordered only by registration: %s\n", pairs ? pairs : tern_error());
    tern_free(pairs);
    tern_app_destroy(app);

    app = create_game();
    tern_add_system(app, next_wave);
    tern_add_system(app, ambush, .after = {TERN_LABEL(next_wave)});
    try_game(app, "Put right");
    return 0;
}
