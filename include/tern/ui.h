/// Text, the HUD and widgets.
#ifndef TERN_UI_H
#define TERN_UI_H

#include <tern/ui/hud.h>
#include <tern/ui/notices.h>
#include <tern/ui/settings.h>
#include <tern/ui/text.h>
#include <tern/ui/widgets.h>

#endif
