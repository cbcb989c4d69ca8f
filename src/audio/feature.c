#include <tern/audio.h>

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_add_resource(tern_app_world(app), (TernMixer));
    tern_set_resource(tern_app_world(app), (TernAudioStatus));
    return true;
}

const TernFeature *tern_audio_feature(void)
{
    static const TernFeature feature = {.name = "audio", .setup = setup, .presentation = true};
    return &feature;
}
