/// Text, the HUD and widgets.
#ifndef TERN_UI_H
#define TERN_UI_H

#include <tern/ui/hud.h>
#include <tern/ui/text.h>

#endif
