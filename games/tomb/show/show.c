// The feature, what it tells of missing files, and skipping a cutscene.
#include "../flow/sequence.h"
#include "../game.h"
#include "../temple/temple.h"
#include "../view/words.h"
#include "../world/shelf.h"
#include "notices.h"
#include "parts.h"

#include <tern/input.h>
#include <tern/ui/hud.h>
#include <tern/ui/widgets.h>

#include <stdio.h>
#include <string.h>

#define SCENE_CONTEXT "cutscene"
#define SKIP_ACTION "skip"
#define HINT_SECONDS 4.0f

void tomb_show_missing(TernWorld *world)
{
    TombShow *show = tern_edit_resource(world, TombShow);
    if (!show->told) {
        show->told = true;
        tern_log(TERN_LOG_WARNING, "%s; it is skipped, as is any other film or music that is missing", tern_error());
        tomb_notify(world, "Missing films and music are skipped");
    }
}

TernAsset tomb_show_asset(TernWorld *world, char *path)
{
    TernFiles *files = tern_asset_files(world);
    const size_t prefix = strlen(TOMB_OWN_FOLDER);
    if (path && strncmp(path, TOMB_OWN_FOLDER, prefix) == 0 && !tern_files_find(files, path, NULL)) {
        size_t size = 0;
        void *bytes = tomb_own_file(path + prefix, &size);
        tern_files_mount_bytes(files, path, bytes, size);
        tern_free(bytes);
    }
    const TernAsset asset = path ? tern_asset(world, path) : (TernAsset){0};
    tern_free(path);
    return asset;
}

TERN_SYSTEM(watch_flow, world(world), write_res(TombShow, show), res(TombFlow, flow), res(TombGame, game),
            res(TernTime, time), res(TernFrame, frame), res(TernUi, ui), write_res(TernNotices, notices),
            receive(TombTrouble, troubles, count))
{
    const uint64_t key = tern_hash_combine(tern_hash_text(game->title), game->folder.id);
    show->jumped = time->tick != show->tick + frame->ticks || key != show->game;
    show->turned = show->jumped || flow->turn != show->turn;
    show->turn = flow->turn;
    show->tick = time->tick;
    show->game = key;
    if (count > 0) {
        const TombLine heading = tomb_say(world, "The game goes on without a part that cannot be played");
        tomb_notify(world, tomb_say(world, "{text}\n{detail}", ("text", .text = heading.text),
                                    ("detail", .text = troubles[0].text))
                               .text);
    }
}

TERN_SYSTEM(offer_to_skip, world(world), res(TombFlow, flow), res(TernFrame, frame), res(TernUi, ui),
            write_res(TernControls, controls), write_res(TernHud, hud))
{
    if (flow->phase != TOMB_IN_CUTSCENE || frame->paused) {
        tern_leave_context(controls, SCENE_CONTEXT);
        return;
    }
    tern_enter_context(controls, SCENE_CONTEXT);
    const uint8_t alpha = (uint8_t)(200 * tern_clamp(HINT_SECONDS - (float)flow->time.value / TOMB_TICK_RATE, 0, 1));
    const TernBindingLabel key = tern_controls_prompt(controls, 0, SKIP_ACTION);
    const TombLine line = tomb_say(world, "{key}: skip", ("key", .text = key.text));
    if (alpha > 0) {
        tern_hud_text(hud, hud->size.x - 24, hud->size.y - 20, line.text, .size = 18, .anchor = {1, 1}, .outline = 1.5f,
                      .color = {255, 244, 220, alpha}, .outline_color = {0, 0, 0, alpha});
    }
}

static bool setup(TernApp *app, const void *argument)
{
    static const TernControl skips[] = {TERN_KEY_ENTER, TERN_KEY_ESCAPE, TERN_KEY_SPACE, TERN_PAD_SOUTH,
                                        TERN_PAD_START};
    (void)argument;
    for (size_t i = 0; i < TERN_COUNT(skips); i++) {
        tern_bind(app, SKIP_ACTION, skips[i], .context = SCENE_CONTEXT);
    }
    tern_set_resource(tern_app_world(app), (TombShow));
    return tern_add_system(app, watch_flow, .stage = TERN_FRAME_UPDATE, .labels = {TOMB_WATCH_FLOW}) &&
           tomb_films_setup(app) && tomb_music_setup(app) &&
           tern_add_system(app, offer_to_skip, .stage = TERN_FRAME_UPDATE) && tomb_notices_setup(app);
}

const TernFeature tomb_show_feature = {
    .name = "tomb_show", .setup = setup, .needs = {"controls", "hud", "ui"}, .presentation = true};
