// Draws corrected entities on their way from where they were shown to where they are.
#include "placer.h"

static const float FADE_SECONDS = 0.08f; // In which 37% is left.
static const float UNSEEN = 1e-3f;       // In metres, and in half radians.

static bool shows(const TernCorrection *correction)
{
    const TernQuat turn = correction->turn;
    return tern_vec3_length(correction->offset) + tern_vec3_length(tern_vec3(turn.x, turn.y, turn.z)) > UNSEEN;
}

static void add(TernPlacer *placer, TernCorrection sent)
{
    uint64_t index = placer->corrections.count;
    if (tern_map_get(&placer->correction_of, tern_entity_bits(sent.entity), &index)) {
        TernCorrection *earlier = &placer->corrections.items[index];
        earlier->offset = tern_vec3_add(earlier->offset, sent.offset);
        earlier->turn = tern_quat_mul(earlier->turn, sent.turn);
    } else {
        tern_map_set(&placer->correction_of, tern_entity_bits(sent.entity), index);
        tern_array_push(&placer->corrections, sent);
    }
}

void tern_corrections_follow(TernPlacer *placer, const TernWorld *world, float seconds, const TernCorrection *sent,
                             size_t count)
{
    for (size_t i = 0; i < count; i++) {
        add(placer, sent[i]);
    }
    if (placer->corrections.count == 0) {
        return;
    }
    const float left = tern_exp(-seconds / FADE_SECONDS);
    size_t kept = 0;
    tern_map_clear(&placer->correction_of);
    for (size_t i = 0; i < placer->corrections.count; i++) {
        TernCorrection correction = placer->corrections.items[i];
        correction.offset = tern_vec3_scale(correction.offset, left);
        correction.turn = tern_quat_nlerp(tern_quat_identity(), correction.turn, left);
        const size_t slot = placer_reserve(placer, correction.entity);
        placer->slots.flags[slot] |= SLOT_STALE;
        if (shows(&correction) && tern_alive(world, correction.entity)) {
            tern_map_set(&placer->correction_of, tern_entity_bits(correction.entity), kept);
            placer->corrections.items[kept++] = correction;
        }
    }
    placer->corrections.count = kept;
    // So that those which have just ended are placed once more.
    placer->any_moving = true;
}

void tern_corrections_place(TernPlacer *placer)
{
    for (size_t i = 0; i < placer->corrections.count; i++) {
        const TernCorrection *correction = &placer->corrections.items[i];
        const size_t slot = slot_of(&placer->slots, correction->entity);
        if (placer->slots.flags[slot] & (SLOT_CHILD | SLOT_STALE)) {
            continue;
        }
        TernAffine *matrix = &placer->slots.world[slot];
        const TernVec3 position = tern_affine_position(matrix);
        const TernVec3 shift =
            tern_vec3_sub(tern_vec3_add(position, correction->offset), tern_quat_rotate(correction->turn, position));
        const TernAffine change = tern_affine_from_trs(shift, correction->turn, tern_vec3(1, 1, 1));
        *matrix = tern_affine_mul(&change, matrix);
    }
}

TernTransform tern_corrected(const TernPlacer *placer, TernEntity entity, TernTransform transform)
{
    uint64_t index = 0;
    if (tern_map_get(&placer->correction_of, tern_entity_bits(entity), &index)) {
        const TernCorrection *correction = &placer->corrections.items[index];
        transform.position = tern_vec3_add(transform.position, correction->offset);
        transform.rotation = tern_quat_mul(correction->turn, transform.rotation);
    }
    return transform;
}
