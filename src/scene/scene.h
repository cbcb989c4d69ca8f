// What the parts of the scene feature share.
#ifndef TERN_SCENE_SCENE_H
#define TERN_SCENE_SCENE_H

#include <tern/scene.h>

bool tern_animation_setup(TernApp *app);
bool tern_assets_setup(TernApp *app);
bool tern_emitters_setup(TernApp *app);
bool tern_sound_setup(TernApp *app);
bool tern_world_transforms_setup(TernApp *app);

// functions.c

void tern_scene_functions_setup(TernApp *app);

#endif
