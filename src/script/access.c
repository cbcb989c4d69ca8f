// Types by name, and the checks that turn what the world would abort on into a script's error.
#include "vm.h"

#include "core/type_names.h"
#include "ecs/state.h"

#include <stdio.h>

const char *tern_lua_type_name(const TernType *type)
{
    return type->name + (strncmp(type->name, "Tern", 4) == 0 && type->name[4] ? 4 : 0);
}

static void offer_type(void *user, const char *name)
{
    if (name[0] >= 'A' && name[0] <= 'Z') {
        tern_suggestion_offer(user, name + (strncmp(name, "Tern", 4) == 0 ? 4 : 0));
    }
}

const TernType *tern_lua_type(lua_State *lua, int name)
{
    const char *text = tern_lua_text(lua, name, &(Path){.name = "the name of a type"});
    name = lua_absindex(lua, name);
    push_kept(lua, KEPT_TYPES);
    lua_pushvalue(lua, name);
    lua_rawget(lua, -2);
    const TernType *type = lua_touserdata(lua, -1);
    if (!type) {
        char prefixed[128];
        snprintf(prefixed, sizeof prefixed, "Tern%s", text);
        // The engine's own bookkeeping has names such as "feature(scene)".
        type = strchr(text, '(') ? NULL : tern_stored_type_find(text);
        type = type ? type : tern_type_find(prefixed);
        if (!type) {
            Suggestion near = {.given = text};
            tern_type_names(offer_type, &near);
            tern_lua_charge(lua, 10000);
            tern_lua_fail_near(lua, &near, "there is no type \"%.80s\"", text);
        }
        lua_pushlightuserdata(lua, (void *)type);
        lua_setfield(lua, -3, text);
    }
    lua_pop(lua, 2);
    return type;
}

const TernType *tern_lua_struct(lua_State *lua, int name)
{
    const TernType *type = tern_lua_type(lua, name);
    if (type->kind != TERN_KIND_STRUCT) {
        tern_lua_fail(lua, "%s is not a component, a resource or an event", tern_lua_type_name(type));
    }
    return type;
}

const TernType *tern_lua_component(lua_State *lua, int name)
{
    const TernType *type = tern_lua_struct(lua, name);
    if (type->flags & TERN_TYPE_SERVICE) {
        tern_lua_fail(lua, "%s is not a component", tern_lua_type_name(type));
    }
    return type;
}

TernWorld *tern_lua_world(lua_State *lua)
{
    const Vm *vm = vm_of(lua);
    if (vm->loading) {
        tern_lua_fail(lua, "the world is out of reach while the script loads; do this in tern.load");
    }
    return vm->world;
}

static bool has_right(const TernWorld *world, const TernType *type, Right right)
{
    const Runner *runner = world->runner;
    return (world->grants & right) || (right == READ_RESOURCE && (type->flags & TERN_TYPE_SERVICE)) ||
           (runner && type->id < runner->rights.count && (runner->rights.items[type->id] & right));
}

bool tern_world_allows(const TernWorld *world, TernParamKind kind, const TernType *type)
{
    switch (kind) {
    case TERN_PARAM_WORLD:
        return true;
    case TERN_PARAM_COMMANDS:
        return world->mode != VIEW_FROZEN;
    case TERN_PARAM_LOOKUP:
        return has_right(world, type, READ_COMPONENT);
    case TERN_PARAM_WRITE_LOOKUP:
        return has_right(world, type, WRITE_COMPONENT);
    case TERN_PARAM_RES:
        return has_right(world, type, READ_RESOURCE);
    case TERN_PARAM_WRITE_RES:
        return has_right(world, type, WRITE_RESOURCE);
    case TERN_PARAM_SEND:
        for (size_t i = 0; world->runner && i < world->runner->sends.count; i++) {
            if (world->runner->sends.items[i] == type) {
                return true;
            }
        }
        return world->mode == VIEW_DIRECT;
    default:
        return is_direct(world);
    }
}

void tern_lua_need_visible(lua_State *lua, const TernType *type)
{
    if (!tern_lua_world(lua)->sees_presentation && (type->flags & TERN_TYPE_PRESENTATION)) {
        tern_lua_fail(lua, "a tick may not read %s, which is presentation data; do this in tern.draw",
                      tern_lua_type_name(type));
    }
}

// The engine relies on what these hold.
static void need_open(lua_State *lua, const TernType *type)
{
    static const char *const closed[] = {"TernTime",          "TernInput",         "TernOptions",
                                         "TernScenarioState", "TernFeatureChange", "TernFeatureChanges"};
    for (size_t i = 0; type->name[0] == 'T' && i < TERN_COUNT(closed); i++) {
        if (strcmp(type->name, closed[i]) == 0) {
            tern_lua_fail(lua, "only the engine writes %s", tern_lua_type_name(type));
        }
    }
}

static TERN_NORETURN void fail_in_frame(lua_State *lua, const char *what)
{
    tern_lua_fail(lua, "a frame may not change %s, which belongs to the simulation; tern.send an event to a tick",
                  what);
}

void tern_lua_need_set_resource(lua_State *lua, const TernType *type)
{
    need_open(lua, type);
    if (tern_lua_world(lua)->author.domain == PRESENTATION && !(type->flags & OUTSIDE_SIMULATION)) {
        fail_in_frame(lua, tern_lua_type_name(type));
    }
    if (tern_lua_world(lua)->author.domain == SIMULATION && (type->flags & TERN_TYPE_SERVICE)) {
        tern_lua_fail(lua, "no snapshot holds %s, so change it in tern.draw", tern_lua_type_name(type));
    }
}

void tern_lua_need(lua_State *lua, const TernType *type, Right right)
{
    tern_lua_need_visible(lua, type);
    const TernWorld *world = vm_of(lua)->world;
    if (right == WRITE_RESOURCE) {
        tern_lua_need_set_resource(lua, type);
    }
    if (right == WRITE_COMPONENT && type == world->store->parent_type) {
        tern_lua_fail(lua, "Parent cannot be written in place; write child.Parent = parent");
    }
    if (!has_right(world, type, right)) {
        tern_lua_fail(lua, "this system %s %s without declaring it; add tern.%s%s \"%s\"",
                      right & (READ_COMPONENT | READ_RESOURCE) ? "reads" : "writes", tern_lua_type_name(type),
                      right & (READ_COMPONENT | READ_RESOURCE) ? "" : "write_",
                      right & (READ_COMPONENT | WRITE_COMPONENT) ? "lookup" : "res", tern_lua_type_name(type));
    }
}

void tern_lua_need_plain(lua_State *lua, const TernType *type)
{
    if ((type->flags & TERN_TYPE_HAS_OPAQUE) || type->destroy) {
        tern_lua_fail(lua, "%s holds data of C's own, so a script can only change its fields",
                      tern_lua_type_name(type));
    }
}

void tern_lua_need_change(lua_State *lua, TernEntity entity, const TernType *type)
{
    if (tern_lua_world(lua)->author.domain == SIMULATION || slot_domain(entity.index) == PRESENTATION) {
        return;
    }
    for (size_t i = 0; type && (type->flags & TERN_TYPE_BUNDLE) && i < type->field_count; i++) {
        tern_lua_need_change(lua, entity, type->fields[i].type);
    }
    if (!type || !(type->flags & (TERN_TYPE_PRESENTATION | TERN_TYPE_BUNDLE))) {
        fail_in_frame(lua, type ? tern_lua_type_name(type) : "this entity");
    }
}

void tern_lua_need_commands(lua_State *lua)
{
    if (!tern_world_allows(tern_lua_world(lua), TERN_PARAM_COMMANDS, NULL)) {
        tern_lua_fail(lua, "this system spawns, despawns, adds or removes without declaring it; add tern.commands");
    }
}

void tern_lua_need_send(lua_State *lua, const TernType *type)
{
    const TernWorld *world = tern_lua_world(lua);
    tern_lua_need_plain(lua, type);
    need_open(lua, type);
    if (!tern_world_allows(world, TERN_PARAM_SEND, type)) {
        tern_lua_fail(lua, "this system sends %s without declaring it; add tern.sends \"%s\"", tern_lua_type_name(type),
                      tern_lua_type_name(type));
    }
    const bool recorded = world->author.domain == PRESENTATION && !(type->flags & TERN_TYPE_PRESENTATION);
    if (recorded && (type->flags & (TERN_TYPE_HAS_LISTS | TERN_TYPE_SERVICE))) {
        tern_lua_fail(lua, "%s has a list or a String, so a frame cannot send it to a tick", tern_lua_type_name(type));
    }
}
