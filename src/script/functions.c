// The functions of the app and of maths, whose modules have no feature to add them.
#include "vm.h"

#include "app/app.h"

TERN_FUNCTION(quit, world(world), (uint8_t, status, 0))
{
    if (!world->store->muted && !world->store->predicting) {
        tern_quit(world, status);
    }
    return true;
}

TERN_FUNCTION(set_title, write_world(world), text(text))
{
    TernApp *app = tern_world_app(world);
    if (!app->started) {
        app->options->title = tern_arena_text(&app->arena, text);
    }
    return true;
}

TERN_FUNCTION(enter_scenario, commands(world), text(name, NULL))
{
    const TernApp *app = world->store->app;
    if (name && !tern_entry_find(&app->scenarios, name)) {
        return tern_set_error("there is no scenario \"%s\"", name);
    }
    tern_enter_scenario(world, name);
    return true;
}

TERN_FUNCTION(from_axis, (TernVec3, axis), (float, radians), result(TernQuat, turn))
{
    // The cross product of two parallel vectors is an axis of no length.
    axis = tern_vec3_normalize(axis);
    *turn = tern_quat_from_axis_angle(axis, tern_vec3_length(axis) > 0 ? radians : 0);
    return true;
}

TERN_FUNCTION(from_euler, (float, x), (float, y), (float, z), result(TernQuat, turn))
{
    *turn = tern_quat_from_euler(tern_vec3(x, y, z));
    return true;
}

TERN_FUNCTION(look, (TernVec3, forward), (TernVec3, up, tern_vec3(0, 1, 0)), result(TernQuat, turn))
{
    *turn = tern_quat_look(forward, up);
    return true;
}

TERN_FUNCTION(to_euler, (TernQuat, turn), result(TernVec3, radians))
{
    *radians = tern_quat_to_euler(turn);
    return true;
}

TERN_FUNCTION(inverse, (TernQuat, turn), result(TernQuat, back))
{
    *back = tern_quat_inverse(turn);
    return true;
}

TERN_FUNCTION(slerp, (TernQuat, from), (TernQuat, to), (float, share), result(TernQuat, turn))
{
    *turn = tern_quat_slerp(from, to, share);
    return true;
}

void tern_script_functions_setup(TernApp *app)
{
    tern_add_function(app, "quit", quit, .help = "Ends the app after this frame.");
    tern_add_function(app, "set_title", set_title, .callers = TERN_CALLERS_SETUP,
                      .help = "Names the window, and the folder of saves and settings.");
    tern_add_function(app, "enter_scenario", enter_scenario, .help = "Enters a scenario before the next tick.");
    tern_add_function(app, "quat.from_axis", from_axis, .help = "A turn about an axis.");
    tern_add_function(app, "quat.from_euler", from_euler, .help = "A turn from pitch, yaw and roll.");
    tern_add_function(app, "quat.look", look, .help = "The turn that points -Z along a direction.");
    tern_add_function(app, "quat.to_euler", to_euler, .method = true, .help = "Pitch, yaw and roll.");
    tern_add_function(app, "quat.inverse", inverse, .method = true, .help = "The turn that undoes it.");
    tern_add_function(app, "quat.slerp", slerp, .method = true, .help = "Part of the way to another turn.");
}
