// Asks for a film that is not there.
#include <tern/video.h>

int main(void)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true});
    tern_app_add_feature(app, tern_video_feature(), NULL);
    tern_play_film(tern_app_world(app), "missing.mp4");
    const bool ran = tern_app_frame(app, 0);
    tern_app_destroy(app);
    return !ran;
}
