// The simulation's part of an emitter: its age.
#include "scene.h"

static bool has_ended(const TernEmitter *emitter)
{
    const bool repeats = emitter->rate > 0 || (emitter->burst > 0 && emitter->burst_interval > 0);
    if (repeats && !(emitter->duration > 0)) {
        return false;
    }
    return emitter->age > (repeats ? emitter->duration : 0) + tern_max(emitter->lifetime.min, emitter->lifetime.max);
}

static void grow_older(TernWorld *world, TernEntity entity, TernEmitter *emitter, float seconds)
{
    // Judged before the step, so that frames see even the shortest-lived emitter.
    if (emitter->despawn && has_ended(emitter)) {
        tern_despawn(world, entity);
    }
    emitter->age += seconds;
}

TERN_SYSTEM(age_emitters, commands(world), entity(id), write(TernEmitter, emitter), res(TernTime, time))
{
    grow_older(world, id, emitter, time->dt);
}

TERN_SYSTEM(age_presentation_emitters, commands(world), entity(id), write(TernEmitter, emitter), presentation_only,
            res(TernTime, time), res(TernFrame, frame))
{
    grow_older(world, id, emitter, time->dt * (float)frame->ticks);
}

bool tern_emitters_setup(TernApp *app)
{
    return tern_add_system(app, age_emitters, .stage = TERN_LAST) &&
           tern_add_system(app, age_presentation_emitters, .stage = TERN_FRAME_UPDATE);
}
