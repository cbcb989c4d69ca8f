// The title's level, which is read once for each game.
#include "steps.h"

#include "../world/shelf.h"
#include "files.h"

TERN_RESOURCE(TombTitleFile, service, (uint64_t, game), (bool, found), (TombLevelName, name));

void tomb_title_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (TombTitleFile));
}

const TombLevel *tomb_title_level(TernWorld *world, TombLevelName *name)
{
    const TombGame *game = tern_resource(world, TombGame);
    TombTitleFile *known = tern_edit_resource(world, TombTitleFile);
    const uint64_t key = tern_hash_combine(tern_hash_text(game->menu.file), game->folder.id);
    if (known->game != key) {
        char *path = game->menu.file[0] ? tomb_game_file(world, game->menu.file, TOMB_LEVEL_FILE) : NULL;
        known->game = key;
        known->found = path && tomb_shelf_open(world, path, &known->name);
        if (path && !known->found) {
            tern_log(TERN_LOG_WARNING, "%s; the title does without it", tern_error());
        }
        tern_free(path);
    }
    const TombLevel *level = known->found ? tomb_shelf_fetch(world, known->name) : NULL;
    known->found = level != NULL;
    *name = known->name;
    return level;
}

const TombLevel *tomb_flow_title_level(TernWorld *world)
{
    return tomb_title_level(world, &(TombLevelName){{0}, 0});
}
