#ifndef TERN_PLATFORM_CONTROLS_H
#define TERN_PLATFORM_CONTROLS_H

#include <tern/app.h>

// Adds the systems that poll the window and join its devices to TernControls.
bool tern_platform_add_controls(TernApp *app);

#endif
