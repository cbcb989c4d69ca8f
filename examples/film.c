// Plays a film on the screen, where Escape skips it, and then over and over on a turning cube: film FILE
#include <stdio.h>
#include <tern/tern.h>
#include <tern/video.h>

TERN_SYSTEM(after_the_film, commands(world), receive(TernFilmEndEvent, ended, count), send(TernFilmRequest))
{
    for (size_t i = 0; i < count; i++) {
        if (ended[i].end == TERN_FILM_FAILED) {
            tern_quit(world, 1);
            return;
        }
        puts(ended[i].end == TERN_FILM_SKIPPED ? "skipped" : "watched to the end");
        const TernAsset television = tern_asset(world, "television");
        tern_play_film(world, tern_asset_name(world, ended[i].file), .texture = television, .loop = true,
                       .muted = true);
        tern_spawn(world, (TernModel, .asset = TERN_CUBE, .unlit = true), (TernMaterial, .color_map = television));
    }
}

TERN_SYSTEM(turn, write(TernTransform, t), with(TernMaterial), res(TernTime, time))
{
    tern_rotate_y(t, 0.5f * time->dt);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Film", .argc = argc, .argv = argv});
    TernWorld *world = tern_app_world(app);
    tern_app_add_feature(app, tern_video_feature(), NULL);
    const char *path = tern_app_argument(app, "FILE", true, "a film in any format that FFmpeg reads");
    if (path) {
        tern_play_film(world, path);
    }
    tern_spawn(world, (TernTransform, .position = {0, 1.1f, 2.2f}), (TernCamera, .look_at = {0, 0, 0}));
    tern_add_system(app, after_the_film);
    tern_add_system(app, turn);
    return tern_app_run(app);
}
