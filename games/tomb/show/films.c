// Plays the sequence's film, and tells the sequence when it is over. It uses only tern::video's events, so the game
// links without that library.
#include "../flow/files.h"
#include "parts.h"

#include <tern/video.h>

TERN_STRUCT(TombReel, (TernAsset, file), (bool, over));

static TernAsset find_film(TernWorld *world, const TombStep *step)
{
    char *path = tomb_game_file(world, step->film, TOMB_FILM_FILE);
    const bool there = path != NULL;
    if (there && tern_app_provider(tern_world_app(world), "video")) {
        return tomb_show_asset(world, path);
    }
    if (there) {
        tern_set_error("%s: this program was built without FFmpeg", path);
    }
    if (there || !step->optional) {
        tomb_show_missing(world);
    }
    tern_free(path);
    return (TernAsset){0};
}

TERN_SYSTEM(follow_films, write_world(world), local(TombReel, reel), receive(TernFilmEndEvent, ends, count))
{
    const TombFlow *flow = tern_resource(world, TombFlow);
    const TombStep *step = flow->phase == TOMB_IN_FILM ? tomb_flow_step(world) : NULL;
    for (size_t i = 0; i < count; i++) {
        reel->over |= ends[i].file.id == reel->file.id && !ends[i].texture.id;
    }
    if (tern_resource(world, TombShow)->turned) {
        const TernAsset file = step ? find_film(world, step) : (TernAsset){0};
        if (reel->file.id && !reel->over && reel->file.id != file.id) {
            tern_send(world, (TernFilmRequest));
        }
        if (file.id) {
            tern_send(world, (TernFilmRequest, .file = file));
        }
        *reel = (TombReel){file, !file.id};
    }
    // Again until it is heard, since a load or a replay drops what waits.
    if (flow->phase == TOMB_IN_FILM && reel->over && tern_resource(world, TernFrame)->ticks > 0) {
        tern_send(world, (TombFlowRequest, .ask = TOMB_ASK_SKIP, .turn = flow->turn));
    }
}

bool tomb_films_setup(TernApp *app)
{
    return tern_add_system(app, follow_films, .stage = TERN_FRAME_UPDATE, .after = {TOMB_WATCH_FLOW});
}
