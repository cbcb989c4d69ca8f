// Lets a file name any of the engine's components, also those that only a renderer uses: a server loads the same
// scenes.
#define TERN_PP_KEEP __attribute__((used))

#include <tern/physics.h>
#include <tern/save/prefab.h>
#include <tern/scene.h>
