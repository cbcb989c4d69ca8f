// The default features that both libraries share.
#ifndef TERN_BOOT_DEFAULTS_H
#define TERN_BOOT_DEFAULTS_H

#include "save/crash/feature.h"

#include <tern/input.h>
#include <tern/physics.h>
#include <tern/save.h>
#include <tern/scene.h>
#include <tern/script.h>

// The app keeps any mistake, and reports it when it starts.
static inline TernApp *create_simulation(const TernAppDesc *desc, bool has_window)
{
    TernApp *app = tern_app_create_bare(desc);
    tern_app_add_feature(app, tern_input_feature(), NULL);
    tern_app_add_feature(app, tern_controls_feature(), NULL);
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_save_feature(), NULL);
    tern_app_add_feature(app, tern_physics_feature(), NULL);
    tern_app_add_feature(app, tern_replay_feature(), NULL);
    tern_app_add_feature(app, tern_crash_feature(has_window), NULL);
    tern_app_add_feature(app, tern_script_feature(), NULL);
    return app;
}

#endif
