// Interpolation. In each tick a number covers an equal share of what is left of its way, and the last lands it exactly.
#include "net/replication/replication.h"

typedef enum GlideKind {
    GLIDE_FLOATS,
    GLIDE_DOUBLE,
    GLIDE_ROTATION,
} GlideKind;

typedef struct Gliding {
    TernWorld *world;
    TernReplica *replica;
    const char *old;
    char *value;
    uint8_t type, ticks;
} Gliding;

static size_t size_of(const TernReplicaGlide *glide)
{
    return glide->kind == GLIDE_FLOATS ? TERN_MIN(glide->count, 4) * sizeof(float)
                                       : (glide->kind == GLIDE_DOUBLE ? sizeof(double) : sizeof(TernQuat));
}

static void add(const Gliding *gliding, size_t offset, GlideKind kind, uint8_t count)
{
    TernReplicaGlide glide = {(uint32_t)offset, gliding->type, (uint8_t)kind, count, gliding->ticks, {0}};
    const size_t size = size_of(&glide);
    if (memcmp(gliding->value + offset, gliding->old + offset, size) != 0) {
        memcpy(glide.target, gliding->value + offset, size);
        memcpy(gliding->value + offset, gliding->old + offset, size);
        tern_list_push(gliding->world, &gliding->replica->glides, glide);
    }
}

static void find_numbers(const Gliding *gliding, const TernType *type, size_t offset)
{
    if (type == TERN_TYPE(TernQuat)) {
        add(gliding, offset, GLIDE_ROTATION, 4);
    } else if (type == TERN_TYPE(TernVec3)) {
        add(gliding, offset, GLIDE_FLOATS, 3);
    } else if (type->kind == TERN_KIND_FLOAT) {
        add(gliding, offset, type->size == sizeof(float) ? GLIDE_FLOATS : GLIDE_DOUBLE, 1);
    }
    const bool opened = type != TERN_TYPE(TernQuat) && type != TERN_TYPE(TernVec3);
    for (size_t i = 0; opened && i < type->field_count; i++) {
        const TernField *field = &type->fields[i];
        for (size_t k = 0; k < field->count && (field->type->field_count || field->type->kind == TERN_KIND_FLOAT);
             k++) {
            find_numbers(gliding, field->type, offset + field->offset + k * field->type->size);
        }
    }
}

// Drops those that have no ticks left.
static void sweep(TernWorld *world, TernReplica *replica)
{
    TernReplicaGlide *glides = tern_list_items(world, &replica->glides);
    const size_t count = tern_list_count(&replica->glides);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (glides[i].ticks) {
            glides[kept++] = glides[i];
        }
    }
    if (kept < count) {
        tern_list_splice(world, &replica->glides.list, TERN_TYPE(TernReplicaGlide), kept, count - kept);
    }
}

void tern_glide_begin(TernWorld *world, TernEntity entity, const Replicated *replicated, uint8_t type, void *value,
                      uint8_t ticks)
{
    TernReplica *replica = tern_edit(world, entity, TernReplica);
    TernReplicaGlide *glides = tern_list_items(world, &replica->glides);
    for (size_t i = 0; i < tern_list_count(&replica->glides); i++) {
        glides[i].ticks = glides[i].type == type ? 0 : glides[i].ticks;
    }
    sweep(world, replica);
    const bool glides_on = ticks > 1 && !replicated->options.stepped && replicated->type->size;
    const char *old = glides_on ? tern_entity_get(world, entity, replicated->type) : NULL;
    if (old) {
        find_numbers(&(Gliding){world, replica, old, value, type, ticks}, replicated->type, 0);
    }
}

// Whether a float or a double lies there. A save may say anything, and lists and bools must not be written over.
static bool is_number_at(const TernType *type, size_t offset, size_t size)
{
    for (const TernField *field = type->fields; field && field < type->fields + type->field_count; field++) {
        if (offset >= field->offset && offset - field->offset < field->count * field->type->size) {
            const size_t inner = (offset - field->offset) % field->type->size;
            const bool whole = field->type == TERN_TYPE(TernQuat) || field->type == TERN_TYPE(TernVec3) ||
                               field->type->kind == TERN_KIND_FLOAT;
            return whole ? inner == 0 && size == field->type->size : is_number_at(field->type, inner, size);
        }
    }
    return false;
}

static void step(const TernReplicaGlide *glide, char *at)
{
    union {
        float floats[4];
        double number;
        TernQuat rotation;
    } now = {.floats = {0}}, target;
    memcpy(&target, glide->target, sizeof target);
    memcpy(&now, at, size_of(glide));
    const float share = 1.0f / (float)glide->ticks;
    if (glide->ticks == 1) {
        now = target;
    } else if (glide->kind == GLIDE_FLOATS) {
        for (size_t i = 0; i < 4; i++) {
            now.floats[i] += (target.floats[i] - now.floats[i]) * share;
        }
    } else if (glide->kind == GLIDE_DOUBLE) {
        now.number += (target.number - now.number) / glide->ticks;
    } else {
        now.rotation = tern_quat_slerp(now.rotation, target.rotation, share);
    }
    // The way between two finite numbers may be too long for one.
    const double sum =
        glide->kind == GLIDE_DOUBLE ? now.number : now.floats[0] + now.floats[1] + now.floats[2] + now.floats[3];
    memcpy(at, __builtin_isfinite(sum) ? &now : &target, size_of(glide));
}

void tern_glide_advance(TernWorld *world, const Replication *replication, TernEntity entity)
{
    TernReplica *replica = tern_edit(world, entity, TernReplica);
    TernReplicaGlide *glides = tern_list_items(world, &replica->glides);
    for (size_t i = 0; i < tern_list_count(&replica->glides); i++) {
        TernReplicaGlide *glide = &glides[i];
        const TernType *type =
            glide->type < replication->types.count ? replication->types.items[glide->type].type : NULL;
        const bool sound = type && glide->ticks && is_number_at(type, glide->offset, size_of(glide));
        char *value = sound ? tern_entity_edit(world, entity, type) : NULL;
        if (value) {
            step(glide, value + glide->offset);
        }
        glide->ticks = value ? glide->ticks - 1 : 0;
    }
    sweep(world, replica);
}
