/// Saves, scenes and prefabs, replays, rewinding and ghosts.
#ifndef TERN_SAVE_H
#define TERN_SAVE_H

#include <tern/save/game.h>
#include <tern/save/ghost.h>
#include <tern/save/prefab.h>
#include <tern/save/replay.h>
#include <tern/save/rewind.h>
#include <tern/save/scene.h>
#include <tern/save/value.h>

#endif
