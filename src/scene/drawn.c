// The storage behind TernDrawn, and reading it.
#include "placer.h"

#include <string.h>

void tern_placer_grow(TernPlacer *placer, size_t count)
{
    Slots *slots = &placer->slots;
    const size_t old = slots->count;
    slots->count = TERN_MAX(count + count / 2, (size_t)256);
    slots->flags = tern_realloc(slots->flags, slots->count);
    slots->previous = tern_realloc(slots->previous, slots->count * sizeof(Previous));
    slots->local = tern_realloc(slots->local, slots->count * sizeof(TernAffine));
    slots->world = tern_realloc(slots->world, slots->count * sizeof(TernAffine));
    memset(slots->flags + old, 0, slots->count - old);
}

void tern_placer_destroy(TernPlacer *placer)
{
    tern_free(placer->slots.flags);
    tern_free(placer->slots.previous);
    tern_free(placer->slots.local);
    tern_free(placer->slots.world);
    tern_array_free(&placer->aims);
    tern_array_free(&placer->spans.list);
    tern_free(placer);
}

TernAffine tern_drawn_transform(const TernDrawn *drawn, TernEntity entity)
{
    const Slots *slots = &drawn->placer->slots;
    const bool placed =
        !tern_entity_is_null(entity) && entity.index < slots->count && slots->flags[entity.index] & SLOT_PLACED;
    return placed ? slots->world[entity.index] : tern_affine_identity();
}

size_t tern_drawn_transforms(const TernDrawn *drawn, const TernEntity *entities, size_t count,
                             const TernAffine **transforms)
{
    const Slots slots = drawn->placer->slots;
    size_t shown = count;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const size_t index = entities[i].index;
        if (TERN_LIKELY(index < slots.count && (slots.flags[index] & (SLOT_PLACED | SLOT_HIDDEN)) == SLOT_PLACED)) {
            transforms[i] = &slots.world[index];
        } else {
            transforms[i] = NULL;
            shown--;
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
    return tern_camera_view(&between, &transform, aspect);
}
