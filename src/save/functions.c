// What scripts may call: slots, scenes and prefabs.
#include "codec.h"

enum {
    FILE_COST = 100000
};

static bool check_slot(const char *slot)
{
    return (slot[0] && !strpbrk(slot, "/\\:")) || tern_set_error("\"%s\" is no name for a slot", slot);
}

TERN_FUNCTION(write_slot, commands(world), text(slot))
{
    if (!check_slot(slot)) {
        return false;
    }
    tern_save_slot(world, slot);
    return true;
}

TERN_FUNCTION(load_slot, commands(world), text(slot))
{
    if (!check_slot(slot)) {
        return false;
    }
    tern_load_slot(world, slot);
    return true;
}

TERN_FUNCTION(resume_slot, commands(world), text(slot))
{
    if (!check_slot(slot)) {
        return false;
    }
    tern_resume_slot(world, slot);
    return true;
}

TERN_FUNCTION(slot_exists, world(world), text(slot), result(bool, exists))
{
    if (!check_slot(slot)) {
        return false;
    }
    *exists = tern_slot_exists(world, slot);
    return true;
}

TERN_FUNCTION(spawn_scene, commands(world), (TernAsset, scene))
{
    return tern_spawn_scene(world, scene);
}

TERN_FUNCTION(spawn_prefab, commands(world), (TernAsset, prefab), components(values, count), result(TernEntity, root))
{
    *root = tern_prefab_spawn(world, prefab, values, count);
    return !tern_entity_is_null(*root);
}

TERN_FUNCTION(find, world(world), text(name), (TernEntity, root, (TernEntity){0}), result(TernEntity, found),
              lookup(TernName))
{
    *found = tern_find_named(world, root, name);
    return true;
}

void tern_save_functions_setup(TernApp *app)
{
    tern_add_function(app, "save.write", write_slot, .cost = FILE_COST,
                      .help = "Saves the game in a slot, after this tick or frame.");
    tern_add_function(app, "save.load", load_slot, .cost = FILE_COST,
                      .help = "Goes on from a slot, after this tick or frame.");
    tern_add_function(app, "save.resume", resume_slot, .cost = FILE_COST,
                      .help = "Goes on from a slot if it holds a save.");
    tern_add_function(app, "save.exists", slot_exists, .cost = 1000, .callers = TERN_CALLERS_FRAMES,
                      .help = "Whether a slot holds a save.");
    tern_add_function(app, "spawn_scene", spawn_scene, .cost = 1000, .callers = TERN_CALLERS_TICKS,
                      .help = "Spawns a file's entities and sets its resources.");
    tern_add_function(app, "spawn_prefab", spawn_prefab, .cost = 500,
                      .help = "Spawns a file's entities under one root.");
    tern_add_function(app, "find", find, .help = "An entity with this Name, if any.");
}
