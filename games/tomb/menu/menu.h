// The rings, the passport and the statistics.
#ifndef TOMB_MENU_H
#define TOMB_MENU_H

#include <tern/app.h>

extern const TernFeature tomb_menu_feature;

#endif
