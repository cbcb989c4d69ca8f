// A bee circles the listener while a ball bounces and a tune plays, all with no sound file. Every other four seconds
// the listener is under water. With --measure it reports what would be heard.
#include <stdio.h>
#include <tern/tern.h>

TERN_TAG(Bee);
TERN_COMPONENT(Ball, (float, rising));

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernTransform, .position = {0, 1.5f, 0}), (TernCamera),
               (TernListener, .reverb = TERN_REVERB_HALL));
    tern_spawn(world, (TernSun, .direction = {-1, -2, -1}));
    tern_spawn(world, (TernTransform, .scale = {40, 1, 40}),
               (TernModel, .asset = TERN_PLANE, .tint = TERN_RGB(0x74925c)));
    tern_spawn(world, (TernTransform, .position = {0, 3, -8}),
               (TernModel, .asset = TERN_SPHERE, .tint = TERN_RGB(0xd04030)), (Ball));
    tern_spawn(world, (TernTransform, .scale = {0.2f, 0.2f, 0.2f}),
               (TernModel, .asset = TERN_SPHERE, .tint = TERN_RGB(0xffc020)), (Bee),
               (TernSoundLoop, .sound.tone.wave = TERN_WAVE_SAW, .sound.tone.frequency = 180, .sound.volume = 0.5f));
    // A name like this is played just as a file's path is.
    tern_asset_from_tone(world, "thud", &(TernTone){.frequency = 160, .slide = -1.5f, .noise = 0.2f});
}

TERN_SYSTEM(fly, write(TernTransform, t), with(Bee), res(TernTime, time))
{
    const float angle = (float)time->seconds * TERN_PI / 2;
    t->position = tern_vec3(4 * tern_sin(angle), 1.5f, -3 * tern_cos(angle));
}

TERN_SYSTEM(bounce, world(world), write(TernTransform, t), write(Ball, ball), res(TernTime, time),
            send(TernSoundRequest))
{
    ball->rising -= 9.8f * time->dt;
    t->position.y += ball->rising * time->dt;
    if (t->position.y < 0.5f && ball->rising < 0) {
        ball->rising = 7;
        tern_play_sound_at(world, t->position, "thud", .radius = 8, .pitch_spread = 0.1f);
    }
}

TERN_SYSTEM(tune, world(world), res(TernTime, time), send(TernSoundRequest))
{
    static const float notes[] = {262, 330, 392, 523};
    if (time->tick % 30 == 1) {
        const TernTone note = {.frequency = notes[time->tick / 30 % 4], .wave = TERN_WAVE_TRIANGLE, .seconds = 0.5f};
        tern_sound_play(world, &TERN_VALUE(TernSound, .tone = note, .volume = 0.1f, .group = TERN_GROUP_MUSIC));
    }
}

TERN_SYSTEM(dive, write(TernListener, listener), res(TernTime, time))
{
    listener->underwater = (float)(time->tick / 240 % 2);
}

// The bee is on the right for two seconds, and then on the left.
static void measure(TernApp *app, void *user)
{
    (void)user;
    if (!tern_audio_capture(tern_app_world(app), 48000)) {
        tern_fail(tern_app_world(app), "%s", tern_error());
    }
    for (int half = 0; half < 2; half++) {
        float samples[2 * 800], energy[2] = {0, 0};
        for (int frame = 0; frame < 120 && tern_app_frame(app, 1.0 / 60); frame++) {
            tern_audio_render(tern_app_world(app), samples, 800);
            for (size_t i = 0; i < TERN_COUNT(samples); i++) {
                energy[i % 2] += samples[i] * samples[i];
            }
        }
        printf("louder on the %s\n", energy[0] > energy[1] ? "left" : "right");
    }
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Sounds", .argc = argc, .argv = argv});
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, fly);
    tern_add_system(app, bounce);
    tern_add_system(app, tune);
    tern_add_system(app, dive);
    if (tern_app_switch(app, "--measure", "measure four seconds of sound instead of playing them")) {
        tern_app_set_runner(app, measure, NULL);
    }
    return tern_app_run(app);
}
