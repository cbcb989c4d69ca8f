// The game as a whole.
#ifndef SPACE_GAME_H
#define SPACE_GAME_H

#include "flight/starts.h"

#include <tern/app.h>

#define SPACE_TITLE "Tern Space"

typedef struct SpaceScenarioInfo {
    const char *name, *title, *summary;
} SpaceScenarioInfo;

/// For the menu and for `--help`. Null past the last.
const SpaceScenarioInfo *space_scenario_at(size_t index);

typedef struct SpaceGameDesc {
    const char *scenario; ///< Default: the menu, or without `shown` the launch.
    bool shown;           ///< With the features that draw and make sound.
    bool n_body;          ///< In every scenario.
    bool ask;             ///< Takes the scenario from the command line.
} SpaceGameDesc;

/// Adds the game to an app that has not started. Returns false and sets tern_error() if there is no such scenario.
bool space_game_add(TernApp *app, const SpaceGameDesc *desc);

#endif
