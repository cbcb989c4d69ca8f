// The storage behind TernDrawn, and reading it.
#include "placer.h"

#include <string.h>

enum {
    RUN = 32
};

static uint32_t add_stretch(Slots *slots)
{
    const size_t start = slots->count;
    slots->count += STRETCH_SLOTS;
    if (slots->count > slots->capacity) {
        slots->capacity = slots->count + slots->count / 2;
        slots->flags = tern_realloc(slots->flags, slots->capacity);
        slots->previous = tern_realloc(slots->previous, slots->capacity * sizeof(Previous));
        slots->local = tern_realloc(slots->local, slots->capacity * sizeof(TernAffine));
        slots->world = tern_realloc(slots->world, slots->capacity * sizeof(TernAffine));
    }
    memset(slots->flags + start, 0, STRETCH_SLOTS);
    return (uint32_t)start;
}

TernPlacer *tern_placer_create(void)
{
    TernPlacer *placer = TERN_NEW(TernPlacer);
    placer->poser = tern_poser_create();
    add_stretch(&placer->slots);
    return placer;
}

void tern_placer_grow(TernPlacer *placer, TernEntity entity)
{
    Slots *slots = &placer->slots;
    const size_t stretch = entity.index >> STRETCH_BITS, old = slots->stretch_count;
    if (stretch >= old) {
        slots->stretch_count = stretch + stretch / 2 + 1;
        slots->starts = tern_realloc(slots->starts, slots->stretch_count * sizeof *slots->starts);
        memset(slots->starts + old, 0, (slots->stretch_count - old) * sizeof *slots->starts);
    }
    slots->starts[stretch] = add_stretch(slots);
}

void tern_placer_destroy(TernPlacer *placer)
{
    tern_poser_destroy(placer->poser);
    tern_free(placer->slots.starts);
    tern_free(placer->slots.flags);
    tern_free(placer->slots.previous);
    tern_free(placer->slots.local);
    tern_free(placer->slots.world);
    tern_array_free(&placer->aims);
    tern_array_free(&placer->corrections);
    tern_map_free(&placer->correction_of);
    tern_array_free(&placer->spans.list);
    tern_free(placer);
}

TernAffine tern_drawn_transform(const TernDrawn *drawn, TernEntity entity)
{
    const Slots *slots = &drawn->placer->slots;
    const size_t slot = slot_of(slots, entity);
    return !tern_entity_is_null(entity) && slots->flags[slot] & SLOT_PLACED ? slots->world[slot]
                                                                            : tern_affine_identity();
}

TernTransform tern_drawn_root(const TernDrawn *drawn, TernEntity entity, const TernTransform *now)
{
    const TernPlacer *placer = drawn->placer;
    const Previous *previous =
        slots_remember(&placer->slots, entity) ? &placer->slots.previous[slot_of(&placer->slots, entity)] : NULL;
    if (!previous || previous->parent != 0 || placer->back == 0) {
        return tern_corrected(placer, entity, *now);
    }
    const TernTransform between = {tern_vec3_lerp(now->position, previous->transform.position, placer->back),
                                   tern_quat_nlerp(now->rotation, previous->transform.rotation, placer->back),
                                   tern_vec3_lerp(now->scale, previous->transform.scale, placer->back)};
    return tern_corrected(placer, entity, between);
}

// Entities that were spawned together mostly have neighbouring slots, and are then found in a few vector steps.
static bool find_run(const Slots *slots, const TernEntity *entities, const TernAffine **transforms)
{
    typedef uint32_t Pair __attribute__((vector_size(2 * sizeof(TernEntity)), aligned(4), may_alias));
    typedef uintptr_t Addresses __attribute__((vector_size(2 * sizeof(void *)), aligned(sizeof(void *)), may_alias));
    const uint32_t first = entities->index;
    if (entities[RUN - 1].index != first + RUN - 1 || first % STRETCH_SLOTS > STRETCH_SLOTS - RUN) {
        return false;
    }
    Pair strays = {0}, expected = {first, 0, first + 1, 0};
#pragma GCC unroll 16
    for (size_t i = 0; i < RUN; i += 2, expected += 2) {
        strays |= *(const Pair *)&entities[i] ^ expected;
    }
    const size_t slot = slot_of(slots, *entities);
    const uint64_t each = UINT64_MAX / 255;
    uint64_t unshown = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < RUN; i += sizeof unshown) {
        uint64_t flags = 0;
        memcpy(&flags, slots->flags + slot + i, sizeof flags);
        unshown |= (flags & each * (SLOT_PLACED | SLOT_HIDDEN)) ^ each * SLOT_PLACED;
    }
    if (strays[0] | strays[2] | unshown) {
        return false;
    }
    Addresses next = {(uintptr_t)&slots->world[slot], (uintptr_t)&slots->world[slot + 1]};
#pragma GCC unroll 16
    for (size_t i = 0; i < RUN; i += 2, next += 2 * sizeof(TernAffine)) {
        *(Addresses *)&transforms[i] = next;
    }
    return true;
}

size_t tern_drawn_transforms(const TernDrawn *drawn, const TernEntity *entities, size_t count,
                             const TernAffine **transforms)
{
    const Slots slots = drawn->placer->slots;
    size_t shown = count;
    for (size_t first = 0; first < count; first += RUN) {
        const size_t end = TERN_MIN(first + RUN, count);
        if (end - first == RUN && find_run(&slots, entities + first, transforms + first)) {
            continue;
        }
#pragma GCC unroll 4
        for (size_t i = first; i < end; i++) {
            const size_t slot = slot_of(&slots, entities[i]);
            if (TERN_LIKELY((slots.flags[slot] & (SLOT_PLACED | SLOT_HIDDEN)) == SLOT_PLACED)) {
                transforms[i] = &slots.world[slot];
            } else {
                transforms[i] = NULL;
                shown--;
            }
        }
    }
    return shown;
}

TernCameraView tern_drawn_view(const TernDrawn *drawn, TernEntity entity, const TernCamera *camera, float aspect)
{
    const TernPlacer *placer = drawn->placer;
    TernCamera between = *camera;
    const bool glides = slots_remember(&placer->slots, entity);
    for (size_t i = 0; glides && i < placer->aims.count; i++) {
        const PreviousAim *aim = &placer->aims.items[i];
        if (tern_entity_equal(aim->camera, entity) && aim->look_at.x < __FLT_MAX__ && camera->look_at.x < __FLT_MAX__) {
            between.look_at = tern_vec3_lerp(camera->look_at, aim->look_at, placer->back);
        }
    }
    const TernAffine transform = tern_drawn_transform(drawn, entity);
    between.fov_y *= camera->texture.id ? 1 : drawn->field_of_view;
    TernCameraView view = tern_camera_view(&between, &transform, aspect);
    if (placer->shake.angle > 0 && !drawn->no_shake && !camera->texture.id) {
        // Two rates that share no period, so that it never looks like a pendulum.
        const float angle = placer->shake.angle, left = placer->shake.seconds;
        const TernQuat turn = tern_quat_mul(tern_quat_from_axis_angle(tern_vec3(1, 0, 0), angle * tern_sin(97 * left)),
                                            tern_quat_from_axis_angle(tern_vec3(0, 1, 0), angle * tern_cos(71 * left)));
        const TernAffine shaken = tern_affine_from_trs(tern_vec3(0, 0, 0), turn, tern_vec3(1, 1, 1));
        view.to_world = tern_affine_mul(&view.to_world, &shaken);
    }
    return view;
}
