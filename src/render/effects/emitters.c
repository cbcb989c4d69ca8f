// Keeps a cloud for each of the scene's emitters, at the time that the frame shows.
#include "effects.h"

enum {
    // Fewer particles move in less time than it takes to wake a thread.
    PARALLEL_PARTICLES = 20000,
    // A spare cloud with room for more gives its memory back.
    SPARE_PARTICLES = 1 << 14,
};

static Cloud *cloud_of(Effects *effects, TernEntity entity)
{
    uint64_t index = effects->cloud_count;
    if (!tern_map_get(&effects->cloud_of, tern_entity_bits(entity), &index)) {
        if (effects->cloud_count++ == effects->clouds.count) {
            tern_array_push(&effects->clouds, (Cloud){0});
        }
        Cloud *cloud = &effects->clouds.items[index];
        *cloud = (Cloud){.entity = entity, .particles = cloud->particles};
        cloud->particles.count = 0;
        tern_map_set(&effects->cloud_of, tern_entity_bits(entity), index);
    }
    return &effects->clouds.items[index];
}

static void retire(Effects *effects, size_t index)
{
    Cloud *clouds = effects->clouds.items, spare = clouds[index];
    const size_t last = --effects->cloud_count;
    tern_map_set(&effects->cloud_of, tern_entity_bits(clouds[last].entity), index);
    tern_map_remove(&effects->cloud_of, tern_entity_bits(spare.entity));
    if (spare.particles.capacity > SPARE_PARTICLES) {
        tern_array_free(&spare.particles);
    }
    clouds[index] = clouds[last];
    clouds[last] = spare;
}

// An emitter jumps when it or an ancestor does.
static void mark_jumps(Effects *effects, const TernWorld *world, const TernTeleport *teleports, size_t count)
{
    for (size_t i = 0; count > 0 && i < effects->cloud_count; i++) {
        Cloud *cloud = &effects->clouds.items[i];
        for (TernEntity at = cloud->entity; !tern_entity_is_null(at); at = tern_parent(world, at)) {
            for (size_t k = 0; k < count; k++) {
                cloud->jumped |= tern_entity_equal(teleports[k].entity, at);
            }
        }
    }
}

static void shift_clouds(Effects *effects, TernVec3 offset)
{
    for (size_t i = 0; i < effects->cloud_count; i++) {
        Cloud *cloud = &effects->clouds.items[i];
        cloud->origin = tern_vec3_sub(cloud->origin, offset);
        cloud->transform.m[0][3] -= offset.x;
        cloud->transform.m[1][3] -= offset.y;
        cloud->transform.m[2][3] -= offset.z;
    }
}

typedef struct Stepping {
    Cloud *clouds;
    double seconds, tick;
} Stepping;

static void step_clouds(void *user, TernSlice slice)
{
    const Stepping *stepping = user;
    for (size_t i = slice.begin; i < slice.end; i++) {
        tern_cloud_step(&stepping->clouds[i], stepping->seconds, stepping->tick);
    }
}

// Returns the seconds since the last step. Going back in time drops every cloud, and emitters then make theirs anew.
static double begin_step(Effects *effects, double now, double tick)
{
    if (now < effects->seconds - 1.5 * tick) {
        while (effects->cloud_count > 0) {
            retire(effects, effects->cloud_count - 1);
        }
        effects->seconds = now;
    }
    for (size_t i = effects->cloud_count; i-- > 0;) {
        Cloud *cloud = &effects->clouds.items[i];
        if (!cloud->emits && cloud->particles.count == 0) {
            retire(effects, i);
        } else {
            cloud->emits = false;
        }
    }
    const double seconds = TERN_MAX(now - effects->seconds, 0);
    effects->seconds += seconds;
    return seconds;
}

TERN_QUERY(Emitters, entity(id), read(TernEmitter, emitter), with(TernTransform));

// It also runs in the frames before a headless screenshot, so that trails and outlived particles show in it.
TERN_SYSTEM(move_particles, world(world), lookup(TernTransform), write_res(TernEffectsAccess, access),
            res(TernCanvas, canvas), res(TernOptions, options), res(TernDrawn, drawn), res(TernTime, time),
            res(TernFrame, frame), query(Emitters, emitters), receive(TernTeleport, teleports, teleport_count),
            receive(TernOriginShift, shifts, shift_count))
{
    Effects *effects = access->effects;
    if (!canvas->drawing && !options->screenshot) {
        return;
    }
    const double behind = canvas->drawing && time->tick > 0 ? (1 - (double)frame->alpha) * time->dt : 0;
    const double seconds = begin_step(effects, time->seconds - behind, time->dt);
    for (size_t i = 0; i < shift_count; i++) {
        shift_clouds(effects, shifts[i].offset);
    }
    size_t particles = 0;
    tern_each (Emitters, row, emitters) {
        const TernAffine transform =
            canvas->drawing ? tern_drawn_transform(drawn, row.id) : tern_world_transform(world, row.id);
        const TernAffine *shown = NULL;
        Cloud *cloud = cloud_of(effects, row.id);
        tern_cloud_follow(cloud, row.emitter, &transform, behind);
        cloud->hidden = canvas->drawing && !tern_drawn_transforms(drawn, &row.id, 1, &shown);
        particles += cloud->particles.count;
    }
    mark_jumps(effects, world, teleports, teleport_count);
    Stepping stepping = {effects->clouds.items, seconds, time->dt};
    const size_t count = effects->cloud_count;
    tern_parallel_for(world, count, particles < PARALLEL_PARTICLES ? count + 1 : count / 32 + 1, step_clouds,
                      &stepping);
}

bool tern_emitters_follow(TernApp *app)
{
    return tern_add_system(app, move_particles, .stage = TERN_FRAME_DRAW, .before = {"draw_scene"});
}
