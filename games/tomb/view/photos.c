// The photo camera's help, and the keeping of its pictures.
#include "../game.h"
#include "hud.h"
#include "stage.h"
#include "words.h"

#include <time.h>

TERN_SYSTEM(paint_photo_help, read_resources(world), write_res(TernHud, hud))
{
    static const TombHint hints[] = {
        {"photo_forward", .text = TOMB_WORDS("Fly")},         {"photo_up", .text = TOMB_WORDS("Rise")},
        {"photo_turn", .text = TOMB_WORDS("Turn")},           {"photo_zoom", .text = TOMB_WORDS("Zoom")},
        {"photo_take", .text = TOMB_WORDS("Take a picture")}, {"photo_done", .text = TOMB_WORDS("Back")}};
    if (tern_resource(world, TombStage)->photo) {
        tomb_paint_hints(world, hud, hints, TERN_COUNT(hints), 1);
    }
}

// Names it after the time, and never replaces another.
static char *photo_path(void)
{
    char stamp[32] = "";
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", gmtime(&now));
    char *folder = tern_user_path(TERN_USER_SAVES, TOMB_TITLE, "photos"), *path = NULL;
    for (int take = 1; folder && tern_folder_create(folder) && (!path || tern_files_find(NULL, path, NULL)); take++) {
        tern_free(path);
        path = tern_text_format("%s/%s-%d.png", folder, stamp, take);
    }
    tern_free(folder);
    return path;
}

// The HUD is drawn later, so it is not in the picture.
TERN_SYSTEM(take_photo, write_world(world))
{
    const TernCanvas *canvas = tern_resource(world, TernCanvas);
    if (!canvas || !tern_frame_action(tern_resource(world, TernControls), 0, "photo_take").pressed) {
        return;
    }
    char *path = photo_path();
    const bool kept = path && tern_texture_save_png(canvas->gfx, tern_gfx_back_buffer(canvas->gfx), path);
    tomb_notify(world, kept ? path : tern_error());
    tern_free(path);
}

bool tomb_photos_setup(TernApp *app)
{
    return tern_add_system(app, paint_photo_help, .stage = TERN_FRAME_UPDATE, .after = {TOMB_AIM_EYE}) &&
           tern_add_system(app, take_photo, .sets = {TERN_OVERLAY});
}
