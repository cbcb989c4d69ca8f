// The player's choice of look: read, applied and kept.
#include "../effects/effects.h"
#include "../game.h"
#include "stage.h"

#define LOOK_FILE "look.yaml"

TERN_STRUCT(TombApplied, (bool, ever), (bool, original), (bool, outlines), (bool, comic_bubbles));

void tomb_look_save(const TernWorld *world)
{
    char *path =
        tern_resource(world, TernOptions)->headless ? NULL : tern_user_path(TERN_USER_SETTINGS, TOMB_TITLE, LOOK_FILE);
    if (path && !tern_value_save(NULL, path, TERN_TYPE(TombStyle), tern_resource(world, TombStyle))) {
        tern_log(TERN_LOG_WARNING, "%s", tern_error());
    }
    tern_free(path);
}

// Only on a change, so that the player's own settings for the passes stand.
TERN_SYSTEM(apply_look, write_world(world), local(TombApplied, applied))
{
    const TombStyle *look = tern_resource(world, TombStyle);
    const TombStage *stage = tern_resource(world, TombStage);
    tern_edit_resource(world, TernDrawn)->predict = look->predict;
    if (applied->comic_bubbles != look->comic_bubbles) {
        applied->comic_bubbles = look->comic_bubbles;
        tern_set_resource(world, (TombEffectStyle, .comic_bubbles = look->comic_bubbles));
    }
    if (applied->ever && applied->original == look->original && applied->outlines == look->outlines) {
        return;
    }
    *applied = (TombApplied){true, look->original, look->outlines, look->comic_bubbles};
    TernRenderSettings *settings = tern_edit_resource(world, TernRenderSettings);
    settings->shadows = settings->ambient_occlusion = settings->bloom = settings->fxaa =
        look->original ? TERN_OFF : TERN_UNSET;
    settings->samples = look->original ? 1 : 0;
    settings->outlines = look->outlines ? TERN_ON : TERN_UNSET;
    // The original's shader is so cheap that a prefill would only add to it.
    settings->depth_prefill = look->original ? TERN_OFF : TERN_UNSET;
    tern_edit(world, stage->root, TernRenderState)->shading = look->original ? TERN_SHADING_UNLIT : TERN_SHADING_LIT;
    tern_edit(world, stage->camera, TernPostEffects)->tone_map =
        look->original ? TERN_TONE_MAP_NONE : TERN_TONE_MAP_SOFT;
}

bool tomb_look_setup(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    TombStyle look = {0};
    char *path =
        tern_resource(world, TernOptions)->headless ? NULL : tern_user_path(TERN_USER_SETTINGS, TOMB_TITLE, LOOK_FILE);
    if (path && tern_files_find(NULL, path, NULL) && !tern_value_load(NULL, path, TERN_TYPE(TombStyle), &look)) {
        tern_log(TERN_LOG_WARNING, "%s", tern_error());
    }
    tern_free(path);
    const int chosen =
        tern_app_choice(app, "--look", "modern|original", "smooth and with the engine's passes, or as it was");
    look.original = chosen < 0 ? look.original : chosen == 1;
    look.outlines |= tern_app_switch(app, "--outlines", "ink edges");
    look.predict |= tern_app_switch(app, "--predict", "draw toward the next tick, for less lag");
    tern_set_resource(world, copy(TombStyle, look));
    return tern_add_system(app, apply_look, .stage = TERN_FRAME_UPDATE, .before = {TOMB_SET_STAGE});
}
