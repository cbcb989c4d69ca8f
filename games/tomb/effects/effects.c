#include "effects.h"

#include "../flow/flow.h"
#include "../world/sounds.h"
#include "parts.h"

#include <tern/save.h>

TERN_SYSTEM(save_at_crystal, write_world(world), receive(TombSpray, sprays, count))
{
    for (size_t i = 0; i < count; i++) {
        if (sprays[i].kind == TOMB_CRYSTAL_BURST) {
            tern_save_slot(world, tomb_slot_name(world, 0).text);
        }
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (TombEffectStyle));
    return tern_add_system(app, save_at_crystal, .stage = TERN_FRAME_UPDATE) && tomb_fires_setup(app) &&
           tomb_streaks_setup(app);
}

const TernFeature tomb_effects_feature = {.name = "tomb_effects", .setup = setup, .presentation = true};
