// tern-tomb: the player, and the commands that import a game, describe a level and write our own.
#include "flow/choose.h"
#include "flow/flow.h"
#include "game.h"
#include "import/import.h"
#include "info.h"
#include "race/company.h"
#include "temple/temple.h"
#include "view/view.h"

#ifdef TOMB_HAS_VIDEO
#include <tern/video.h>
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STATUS_FAILED = 1,
    STATUS_USAGE = 2,
};

// X,Y,Z, then optionally a yaw in degrees, and then optionally a room.
static bool read_place(const char *text, TombPlan *plan)
{
    long values[] = {0, 0, 0, 0, TOMB_NONE};
    size_t count = 0;
    char *end = NULL;
    for (const char *next = text; count == 0 || (*end == ',' && count < TERN_COUNT(values)); next = end + 1) {
        values[count] = strtol(next, &end, 10);
        if (end == next || values[count] < -(1L << 30) || values[count] > 1L << 30) {
            count = 0;
            break;
        }
        count++;
    }
    if (count < 3 || *end) {
        return tern_set_error("--at takes whole numbers as X,Y,Z or X,Y,Z,YAW or X,Y,Z,YAW,ROOM, not \"%s\"", text);
    }
    *plan = (TombPlan){.moved = true,
                       .room = (int32_t)values[4],
                       .position = tomb_point((int32_t)values[0], (int32_t)values[1], (int32_t)values[2]),
                       .yaw = {(int32_t)(values[3] % 360 * 65536 / 360)}};
    return true;
}

static int refuse(TernApp *app, int status)
{
    tern_log(TERN_LOG_ERROR, "%s", tern_error());
    tern_app_destroy(app);
    return status;
}

// A line for each, whatever a script has put into its title.
static int list_levels(TernApp *app)
{
    const TombStep *step = NULL;
    for (int32_t number = 1; (step = tomb_flow_level(tern_app_world(app), number)) != NULL; number++) {
        const char *title = step->title[0] ? step->title : step->level;
        printf("%d\t%.*s\n", number, (int)strcspn(title, "\r\n"), title);
    }
    tern_app_destroy(app);
    return 0;
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "info") == 0) {
        return tomb_info(argc - 1, argv + 1);
    }
    if (argc > 1 && strcmp(argv[1], "build") == 0) {
        return tomb_build_command(argc - 1, argv + 1);
    }
    if (argc > 1 && strcmp(argv[1], "import") == 0) {
        return tomb_import_command(argc - 1, argv + 1);
    }
    TernApp *app =
        tern_app_create(&(TernAppDesc){.title = TOMB_TITLE, .argc = argc, .argv = argv, .tick_rate = TOMB_TICK_RATE});
    const TernOptions *options = tern_resource(tern_app_world(app), TernOptions);
    TombGameDesc desc = {.ends = options->headless};
    const char *place = tern_app_flag(app, "--at", "X,Y,Z[,YAW[,ROOM]]", "start Lara there, with a yaw in degrees");
    if (place && !read_place(place, &desc.start)) {
        return refuse(app, STATUS_USAGE);
    }
    desc.level =
        (int32_t)tern_app_number(app, "--level", 0, 1, 999, "begin at that level of a game, without the title");
    desc.expansion = tern_app_switch(app, "--expansion", "play the expansion, in a folder that has the original too");
    const bool lists = tern_app_switch(app, "--levels", "list the game's levels by number, and play nothing");
    tomb_company_allow(app);
    // Before the game's name is taken, so that the view's flags can have their values.
    if (!options->headless || options->screenshot) {
#ifdef TOMB_HAS_VIDEO
        tern_app_add_feature(app, tern_video_feature(), NULL);
#endif
        tern_app_add_feature(app, &tomb_view_feature, NULL);
    }
    const char *name =
        tern_app_argument(app, "GAME", false,
                          "a .phd or .tub level, or a game's folder, script or imported name; the default "
                          "is our own. Or `import PATH`, `info LEVEL` or `build PATH`");
    if (!name || tomb_names_a_game(name)) {
        desc.game = name ? name : desc.expansion ? "expansion" : "";
    } else {
        desc.path = name;
    }
    if (tomb_game_add(app, &desc)) {
        return lists ? list_levels(app) : tern_app_run(app);
    }
    if (desc.path && !tomb_is_level_name(desc.path)) {
        tern_set_error("%s; for a disc or an archive, use `tern tomb import`", tern_error());
    }
    return refuse(app, STATUS_FAILED);
}
