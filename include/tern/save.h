/// Saves, scenes and prefabs, replays and ghosts.
#ifndef TERN_SAVE_H
#define TERN_SAVE_H

#include <tern/io/yaml.h>
#include <tern/save/replay.h>

#endif
