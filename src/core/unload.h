// What the registry of types must do before a game's code is unloaded.
#ifndef TERN_CORE_UNLOAD_H
#define TERN_CORE_UNLOAD_H

#include <tern/core/base.h>

// Forgets the types that the leaving code declared, and those made of them, so that their names may come back with
// other layouts. No world may exist, and `is_leaving` must not use the registry.
TERN_API void tern_types_retire(bool (*is_leaving)(void *user, const void *address), void *user);

#endif
