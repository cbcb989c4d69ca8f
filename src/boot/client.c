#include "defaults.h"

#include <tern/render.h>

TernApp *tern_app_create(const TernAppDesc *desc)
{
    TernApp *app = create_simulation(desc);
    tern_app_add_feature(app, tern_interpolation_feature(), NULL);
    tern_app_add_feature(app, tern_platform_feature(), NULL);
    tern_app_add_feature(app, tern_overlay_feature(), NULL);
    tern_app_add_feature(app, tern_render_feature(), NULL);
    return app;
}
