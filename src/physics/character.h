// What the physics feature sets up besides rigid bodies.
#ifndef TERN_PHYSICS_CHARACTER_SETUP_H
#define TERN_PHYSICS_CHARACTER_SETUP_H

#include <tern/app.h>

bool tern_characters_setup(TernApp *app);
bool tern_follow_setup(TernApp *app);

#endif
