// Holds systems to what they declared. The checks cost a few instructions, so every build has them.
#include "ecs/runner.h"

const char *tern_access_name(const TernWorld *world)
{
    return world->runner ? world->runner->name : "this code";
}

static const char *parameter_for(Right right)
{
    switch (right) {
    case READ_COMPONENT:
        return "lookup";
    case WRITE_COMPONENT:
        return "write_lookup";
    case READ_RESOURCE:
        return "res";
    default:
        return "write_res";
    }
}

static void need_own_view(const TernWorld *world)
{
    TERN_ASSERT(world->runner || world->mode == VIEW_DIRECT,
                "a system used the app's own world; give it a world(w) or commands(w) parameter and use that");
}

void tern_access_check(const TernWorld *world, const TernType *type, Right right)
{
    const bool reads = right & (READ_COMPONENT | READ_RESOURCE);
    TERN_ASSERT(!reads || world->sees_presentation || !(type->flags & TERN_TYPE_PRESENTATION),
                "%s is part of the simulation, so it may not read %s, which is presentation data; move it to a frame "
                "stage, or pass what it needs in as an event",
                tern_access_name(world), type->name);
    TERN_ASSERT(right != WRITE_RESOURCE || world->author.domain == SIMULATION || (type->flags & OUTSIDE_SIMULATION),
                "%s is presentation, so it may not write %s, which is simulation data; send an event to a tick instead",
                tern_access_name(world), type->name);
    if ((world->grants & right) || (right == READ_RESOURCE && (type->flags & TERN_TYPE_SERVICE))) {
        return;
    }
    need_own_view(world);
    const Runner *runner = world->runner;
    TERN_ASSERT(type->id < runner->rights.count && (runner->rights.items[type->id] & right),
                "system %s %s %s without declaring it; add the parameter %s(%s%s)", runner->name,
                reads ? "reads" : "writes", type->name, parameter_for(right), type->name,
                right & (READ_RESOURCE | WRITE_RESOURCE) ? ", name" : "");
}

void tern_access_check_change(const TernWorld *world, TernEntity entity, const TernType *type)
{
    if (world->author.domain == SIMULATION || slot_domain(entity.index) == PRESENTATION ||
        tern_entity_is_null(entity)) {
        return;
    }
    if (type && (type->flags & TERN_TYPE_BUNDLE)) {
        for (size_t i = 0; i < type->field_count; i++) {
            tern_access_check_change(world, entity, type->fields[i].type);
        }
        return;
    }
    TERN_ASSERT(type && (type->flags & TERN_TYPE_PRESENTATION),
                "%s is presentation, so it may not change %s%sa simulation entity; send an event to a tick instead",
                tern_access_name(world), type ? type->name : "", type ? " on " : "");
}

void tern_access_need_direct(const TernWorld *world, const char *function)
{
    need_own_view(world);
    TERN_ASSERT(world->mode == VIEW_DIRECT, "system %s needs write_world to call %s", tern_access_name(world),
                function);
    TERN_ASSERT(is_direct(world), "%s cannot be called while a query is being walked", function);
}

Commands *tern_access_commands(TernWorld *world, const char *function)
{
    if (TERN_LIKELY(world->mode == VIEW_DEFERRED)) {
        return &world->lane->commands;
    }
    need_own_view(world);
    TERN_ASSERT(world->mode == VIEW_DIRECT, "system %s calls %s without declaring it; add the parameter commands(w)",
                tern_access_name(world), function);
    return &world->store->walk_commands;
}
