#include "defaults.h"
#include "inspector_key.h"

#include <tern/audio.h>
#include <tern/render.h>
#include <tern/save.h>
#include <tern/ui.h>

// A static link is told to want this name, which brings this file in whatever the order of the archives.
const char tern_boot_client = 1;

TernApp *tern_app_create(const TernAppDesc *desc)
{
    TernApp *app = create_simulation(desc, true);
    tern_app_add_feature(app, tern_interpolation_feature(), NULL);
    tern_app_add_feature(app, tern_ghost_feature(), NULL);
    tern_app_add_feature(app, tern_audio_feature(), NULL);
    tern_app_add_feature(app, tern_platform_feature(), NULL);
    tern_app_add_feature(app, tern_overlay_feature(), NULL);
    tern_app_add_feature(app, tern_render_feature(), NULL);
    tern_app_add_feature(app, tern_hud_feature(), NULL);
    tern_app_add_feature(app, tern_ui_feature(), NULL);
    tern_app_add_feature(app, tern_settings_feature(), NULL);
    tern_app_add_feature(app, &tern_inspector_key, NULL);
    return app;
}
