// Keeps TernDrawn. Each tick begins by remembering the transforms that the tick before changed, so that `previous` is
// every entity's transform at that moment. Each frame then places what has changed or is still on its way.
#include "animation/poser.h"
#include "compose.h"

#include <stdatomic.h>

TERN_QUERY(Everything, read(TernTransform, transform), optional(TernParent, parent));
TERN_QUERY(Changed, read(TernTransform, transform), optional(TernParent, parent), changed(TernTransform));
TERN_QUERY(Unticked, entity(id), with(TernTransform), presentation_only);
TERN_QUERY(Cameras, entity(id), read(TernCamera, camera));
TERN_QUERY(Hidden, entity(id), with(TernHidden));

static const size_t column_sizes[2] = {sizeof(TernTransform), sizeof(TernParent)};

// Tells whether two transforms are in the same parent's space.
static uint32_t parent_key(const TernParent *parents, size_t row)
{
    return parents ? parents[row].entity.index + 1 : 0;
}

static void for_spans(const TernWorld *world, const Spans *spans, TernSliceFunction *function, void *user)
{
    tern_parallel_for(world, spans->list.count, slice_grain(spans->list.count, spans->rows), function, user);
}

// Ticks.

static void remember_spans(void *user, TernSlice slice)
{
    const TernPlacer *placer = user;
    const Slots slots = placer->slots;
    for (size_t s = slice.begin; s < slice.end; s++) {
        const Span span = placer->spans.list.items[s];
        const TernTransform *transforms = span.columns[0];
        for (size_t i = 0; i < span.count; i++) {
            const TernEntity entity = span.entities[i];
            const size_t slot = slot_of(&slots, entity);
            slots.previous[slot] = (Previous){transforms[i], entity.generation, parent_key(span.columns[1], i)};
            slots.flags[slot] |= SLOT_REMEMBERED;
        }
    }
}

TERN_SYSTEM(remember_transforms, world(world), write_res(TernDrawn, drawn), res(TernTime, time), query(Everything, all),
            query(Changed, moved), query(Unticked, unticked), query(Cameras, cameras), query(Posed, posed),
            receive(TernTeleport, teleports, teleport_count), receive(TernOriginShift, shifts, shift_count))
{
    TernPlacer *placer = drawn->placer;
    placer->teleports_before_tick += teleport_count;
    placer->shifts_before_tick += shift_count;
    if (drawn->idle) {
        placer->remembered_tick = 0;
        return;
    }
    const bool follows = placer->remembered_tick != 0 && placer->remembered_tick + 1 == time->tick;
    spans_gather(&placer->spans, follows ? moved : all, column_sizes);
    for (size_t s = 0; s < placer->spans.list.count; s++) {
        const Span span = placer->spans.list.items[s];
        for (size_t i = 0; i < span.count; i++) {
            placer_reserve(placer, span.entities[i]);
        }
    }
    for_spans(world, &placer->spans, remember_spans, placer);
    placer->remembered_tick = time->tick;

    // Frames move presentation entities, so they have no way between two ticks.
    tern_each (Unticked, row, unticked) {
        const size_t slot = placer_reserve(placer, row.id);
        placer->slots.flags[slot] &= (uint8_t)~SLOT_REMEMBERED;
    }

    tern_poser_remember(placer, world, posed);
    placer->aims.count = 0;
    tern_each (Cameras, row, cameras) {
        tern_array_push(&placer->aims, (PreviousAim){row.id, row.camera->look_at});
    }
}

// Frames.

typedef struct Pass {
    TernPlacer *placer;
    TernHierarchy hierarchy;
    bool regrouped; // The hierarchy changed.
    atomic_bool any_moving;
} Pass;

static bool same_bits(const TernTransform *a, const TernTransform *b)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): a copy has its source's bits.
    return memcmp(a, b, sizeof *a) == 0;
}

static bool flips(const TernTransform *transform)
{
    uint32_t bits[3];
    memcpy(bits, &transform->scale, sizeof bits);
    return (bits[0] | bits[1] | bits[2]) >> 31;
}

// Returns whether any entity of the span is still on its way.
static bool place_span(TernPlacer *placer, Span span, Composition *work)
{
    const TernTransform *transforms = span.columns[0];
    const unsigned child = span.columns[1] ? SLOT_CHILD : 0;
    const Slots slots = placer->slots;
    unsigned any = 0;
    bool mirrored = false;
    for (size_t i = 0; i < span.count; i++) {
        const size_t slot = slot_of(&slots, span.entities[i]);
        const unsigned flags = slots.flags[slot];
        if ((flags & (SLOT_STALE | SLOT_MOVING | SLOT_CHILD)) == child) {
            slots.flags[slot] = (uint8_t)(flags | SLOT_FOUND);
            continue;
        }
        const Previous *previous = &slots.previous[slot];
        const bool glides = flags & SLOT_REMEMBERED && previous->generation == span.entities[i].generation &&
                            previous->parent == parent_key(span.columns[1], i) &&
                            (flags & SLOT_STALE || !same_bits(&previous->transform, &transforms[i]));
        const unsigned moving = glides ? SLOT_MOVING : 0;
        any |= moving;
        mirrored |= flips(&transforms[i]) || (glides && flips(&previous->transform));
        slots.flags[slot] = (uint8_t)((flags & (SLOT_HIDDEN | SLOT_REMEMBERED)) | SLOT_FOUND | SLOT_FRESH |
                                      SLOT_PLACED | child | moving);
        compose_add(work, glides ? &previous->transform : &transforms[i], &transforms[i],
                    child ? &slots.local[slot] : &slots.world[slot]);
    }
    if (mirrored && !child) {
        atomic_store_explicit(&placer->any_mirrored, true, memory_order_relaxed);
    }
    return any != 0;
}

static void place_spans(void *user, TernSlice slice)
{
    Pass *pass = user;
    Composition work;
    work.count = 0;
    work.blend = true;
    work.back = pass->placer->back;
    bool any_moving = false;
    for (size_t s = slice.begin; s < slice.end; s++) {
        any_moving |= place_span(pass->placer, pass->placer->spans.list.items[s], &work);
    }
    tern_compose(&work);
    if (any_moving) {
        atomic_store_explicit(&pass->any_moving, true, memory_order_relaxed);
    }
}

static void place_trees(void *user, TernSlice slice)
{
    const Pass *pass = user;
    const Slots slots = pass->placer->slots;
    const TernEntity *entities = pass->hierarchy.entities;
    const size_t begin = pass->hierarchy.trees[slice.begin], end = pass->hierarchy.trees[slice.end];
    for (size_t i = begin; i < end; i++) {
        const uint32_t parent = pass->hierarchy.parents[i];
        const size_t slot = slot_of(&slots, entities[i]);
        const size_t parent_slot = parent == TERN_NO_PARENT ? 0 : slot_of(&slots, entities[parent]);
        uint8_t *flags = &slots.flags[slot];
        const unsigned above = slots.flags[parent_slot];
        TernAffine *matrix = &slots.world[slot];
        if (!(*flags & SLOT_FOUND)) {
            *matrix = parent == TERN_NO_PARENT ? tern_affine_identity() : slots.world[parent_slot];
            *flags |= SLOT_FRESH | SLOT_PLACED | SLOT_STALE;
        } else if (parent != TERN_NO_PARENT && (pass->regrouped || (*flags | above) & SLOT_FRESH)) {
            compose_with_parent(&slots.world[parent_slot], &slots.local[slot], matrix);
            *flags |= SLOT_FRESH;
        }
        *flags |= (uint8_t)(above & SLOT_HIDDEN);
    }
    for (size_t i = begin; i < end; i++) {
        slots.flags[slot_of(&slots, entities[i])] &= (uint8_t) ~(SLOT_FOUND | SLOT_FRESH);
    }
}

// Returns whether the query had any entity.
static bool raise_flag(TernPlacer *placer, TernQuery *query, uint8_t flag)
{
    bool any = false;
    TernQueryCursor cursor;
    for (tern_query_begin(query, &cursor); tern_query_next(&cursor); any = true) {
        const TernEntity *entities = cursor.batch.entities;
        for (size_t i = 0, count = cursor.batch.count; i < count; i++) {
            const size_t slot = placer_reserve(placer, entities[i]);
            placer->slots.flags[slot] |= flag;
        }
    }
    tern_query_end(&cursor);
    return any;
}

static void lower_flag(TernPlacer *placer, uint8_t flag)
{
    const Slots slots = placer->slots;
    for (size_t i = 0; i < slots.count; i++) {
        slots.flags[i] &= (uint8_t)~flag;
    }
}

// Only a jump in the last tick matters: a later tick remembered where an earlier one landed.
static void forget_teleported(TernPlacer *placer, const TernTeleport *teleports, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const TernEntity entity = teleports[i].entity;
        if (placer->teleports_seen + i >= placer->teleports_before_tick && slots_remember(&placer->slots, entity)) {
            placer->slots.flags[slot_of(&placer->slots, entity)] &= (uint8_t)~SLOT_REMEMBERED;
        }
    }
    placer->teleports_seen += count;
}

static void shift_previous(TernPlacer *placer, TernVec3 offset)
{
    const Slots slots = placer->slots;
    for (size_t i = 0; i < slots.count; i++) {
        if (slots.flags[i] & SLOT_REMEMBERED && slots.previous[i].parent == 0) {
            slots.previous[i].transform.position = tern_vec3_sub(slots.previous[i].transform.position, offset);
        }
    }
    for (size_t i = 0; i < placer->aims.count; i++) {
        placer->aims.items[i].look_at = tern_vec3_sub(placer->aims.items[i].look_at, offset);
    }
}

static void place(const TernWorld *world, TernPlacer *placer, TernQuery *all, TernQuery *attached, bool changed)
{
    Pass pass = {.placer = placer, .hierarchy = tern_hierarchy(world)};
    pass.regrouped = pass.hierarchy.version != placer->hierarchy_version || !placer->up_to_date;
    if (!changed && !placer->corrections.count && !pass.regrouped && !placer->any_moving && pass.hierarchy.count == 0) {
        return;
    }
    for (size_t i = 0; pass.regrouped && i < pass.hierarchy.count; i++) {
        const size_t slot = placer_reserve(placer, pass.hierarchy.entities[i]);
        placer->slots.flags[slot] &= (uint8_t)~SLOT_FOUND;
    }
    spans_gather(&placer->spans, all, column_sizes);
    for_spans(world, &placer->spans, place_spans, &pass);
    tern_corrections_place(placer);
    tern_poser_attach(placer, world, attached);
    const size_t trees = pass.hierarchy.tree_count;
    tern_parallel_for(world, trees, slice_grain(trees, pass.hierarchy.count), place_trees, &pass);
    placer->any_moving = atomic_load(&pass.any_moving);
    placer->hierarchy_version = pass.hierarchy.version;
}

static void fade_shake(TernShake *shake, float seconds, const TernShake *sent, size_t count)
{
    shake->angle = shake->seconds > seconds ? shake->angle * (1 - seconds / shake->seconds) : 0;
    shake->seconds = tern_max(shake->seconds - seconds, 0);
    for (size_t i = 0; i < count; i++) {
        if (sent[i].angle >= shake->angle && sent[i].seconds > 0) {
            *shake = (TernShake){tern_min(sent[i].angle, 1), tern_min(sent[i].seconds, 600)};
        }
    }
}

TERN_SYSTEM(follow_ticks, world(world), receive(TernCorrection, corrections, correction_count),
            write_res(TernDrawn, drawn), res(TernTime, time), res(TernFrame, frame),
            receive(TernTeleport, teleports, teleport_count), receive(TernOriginShift, shifts, shift_count))
{
    TernPlacer *placer = drawn->placer;
    forget_teleported(placer, teleports, teleport_count);
    tern_corrections_follow(placer, world, frame->last ? 1e3f : frame->dt, corrections, correction_count);
    for (size_t i = 0; i < shift_count; i++) {
        if (placer->shifts_seen++ >= placer->shifts_before_tick) {
            shift_previous(placer, shifts[i].offset);
        }
    }
    // The last frame shows how things ended.
    const bool between = placer->remembered_tick != 0 && placer->remembered_tick == time->tick && !frame->last;
    placer->back = between ? (drawn->predict ? 0.0f : 1.0f) - frame->alpha : 0;
    drawn->progress = frame->last ? 1 : frame->alpha + (drawn->predict ? 1.0f : 0.0f);
}

TERN_SYSTEM(interpolate, world(world), write_res(TernDrawn, drawn), res(TernTime, time), res(TernFrame, frame),
            query(Everything, all), query(Changed, moved), query(Hidden, hidden), query(Posed, posed),
            query(Attached, attached), TERN_POSE_LOOKUPS, res(TernOptions, options),
            receive(TernShake, shakes, shake_count))
{
    TernPlacer *placer = drawn->placer;
    fade_shake(&placer->shake, frame->dt, shakes, shake_count);
    if (drawn->idle) {
        placer->up_to_date = false;
        return;
    }
    if (placer->any_hidden) {
        lower_flag(placer, SLOT_HIDDEN);
    }
    placer->any_hidden = raise_flag(placer, hidden, SLOT_HIDDEN);
    const bool changed = raise_flag(placer, placer->up_to_date ? moved : all, SLOT_STALE);
    // Nobody is watching these frames go by, and each may be kept as a picture, so they wait for their models.
    tern_poser_pose(placer, world, posed, time->dt, options->headless || frame->last);
    place(world, placer, all, attached, changed);
    placer->up_to_date = true;
}

static void destroy_owner(void *value)
{
    tern_placer_destroy(*(TernPlacer **)value);
}

TERN_RESOURCE(TernDrawnOwner, presentation, destroy(destroy_owner), opaque(TernPlacer *, placer));

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernPlacer *placer = tern_placer_create();
    tern_set_resource(tern_app_world(app), (TernDrawnOwner, .placer = placer));
    tern_set_resource(tern_app_world(app), (TernDrawn, .placer = placer));
    return tern_add_system(app, remember_transforms, .stage = TERN_FIRST, .after = {"time"}) &&
           tern_add_system(app, follow_ticks, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, interpolate, .stage = TERN_FRAME_PREPARE);
}

const TernFeature *tern_interpolation_feature(void)
{
    static const TernFeature feature = {.name = "interpolation", .setup = setup, .presentation = true};
    return &feature;
}
