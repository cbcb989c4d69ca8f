#ifndef TERN_PHYSICS_FUNCTIONS_H
#define TERN_PHYSICS_FUNCTIONS_H

#include <tern/app.h>

void tern_physics_functions_setup(TernApp *app);

#endif
