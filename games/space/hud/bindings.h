// The default controls of a flight, the map and the menus.
#ifndef SPACE_BINDINGS_H
#define SPACE_BINDINGS_H

#include <tern/input.h>

/// The input context of the open map.
#define SPACE_MAP_CONTEXT "map"

void space_bind_defaults(TernControls *controls);

#endif
