// What scripts may call: assets, transforms, animation and debug lines.
#include "scene.h"

TERN_FUNCTION(name_asset, (TernAsset, path), result(TernAsset, asset))
{
    *asset = path;
    return true;
}

TERN_FUNCTION(preload, world(world), (TernAsset, model))
{
    tern_asset_request(world, model, TERN_ASSET_MODEL);
    return true;
}

TERN_FUNCTION(progress, world(world), result(float, fraction))
{
    *fraction = tern_asset_progress(world).fraction;
    return true;
}

TERN_FUNCTION(translate, edit(TernTransform, transform), (TernVec3, offset))
{
    tern_translate(transform, offset);
    return true;
}

TERN_FUNCTION(rotate, edit(TernTransform, transform), (TernVec3, axis), (float, radians))
{
    axis = tern_vec3_normalize(axis);
    tern_rotate(transform, axis, tern_vec3_length(axis) > 0 ? radians : 0);
    return true;
}

TERN_FUNCTION(look_at, edit(TernTransform, transform), (TernVec3, target))
{
    tern_look_at(transform, target);
    return true;
}

#define AXIS_FUNCTIONS(turn, direction)                                            \
    TERN_FUNCTION(turn, edit(TernTransform, transform), (float, radians))          \
    {                                                                              \
        tern_##turn(transform, radians);                                           \
        return true;                                                               \
    }                                                                              \
    TERN_FUNCTION(direction, (TernTransform, transform), result(TernVec3, vector)) \
    {                                                                              \
        *vector = tern_transform_##direction(&transform);                          \
        return true;                                                               \
    }
AXIS_FUNCTIONS(rotate_x, right)
AXIS_FUNCTIONS(rotate_y, up)
AXIS_FUNCTIONS(rotate_z, forward)

TERN_FUNCTION(world_position, world(world), (TernEntity, entity), (TernVec3, point, tern_vec3(0, 0, 0)),
              result(TernVec3, position), lookup(TernTransform))
{
    const TernAffine matrix = tern_world_transform(world, entity);
    *position = tern_affine_point(&matrix, point);
    return true;
}

TERN_FUNCTION(teleport, world(world), (TernEntity, entity), send(TernTeleport))
{
    tern_teleport(world, entity);
    return true;
}

TERN_FUNCTION(play, edit(TernAnimation, animation), text(clip, NULL), (float, fade, 0.2f))
{
    tern_animation_play(animation, clip, fade);
    return true;
}

TERN_FUNCTION(play_once, edit(TernAnimation, animation), text(clip), (float, fade, 0.2f))
{
    tern_animation_play_once(animation, clip, fade);
    return true;
}

TERN_FUNCTION(play_blend, edit(TernAnimation, animation), text(clip), text(other), (float, blend), (float, fade, 0.2f))
{
    tern_animation_play_blend(animation, clip, other, blend, fade);
    return true;
}

TERN_FUNCTION(is_playing, (TernAnimation, animation), text(clip), result(bool, playing))
{
    *playing = tern_animation_is_playing(&animation, clip);
    return true;
}

TERN_FUNCTION(turn_joint, world(world), edit(TernPose, pose), text(joint), (TernQuat, rotation))
{
    tern_pose_turn_joint(world, pose, joint, rotation);
    return true;
}

TERN_FUNCTION(set_morph, world(world), edit(TernPose, pose), text(morph), (float, weight))
{
    tern_pose_set_morph(world, pose, morph, weight);
    return true;
}

TERN_FUNCTION(joint_position, world(world), (TernEntity, entity), text(joint), result(TernVec3, position),
              TERN_POSE_LOOKUPS)
{
    TernAffine matrix;
    if (!tern_sample_joint(world, entity, joint, &matrix)) {
        return false;
    }
    *position = tern_affine_point(&matrix, tern_vec3(0, 0, 0));
    return true;
}

#define PEN_ARGUMENTS (TernColor8, color, TERN_RGB(0xffffff)), (float, seconds, 0), send(TernDebugLine)

TERN_FUNCTION(line, world(world), (TernVec3, from), (TernVec3, to), PEN_ARGUMENTS)
{
    tern_debug_line(world, from, to, (TernPen){.color = color, .seconds = seconds});
    return true;
}

TERN_FUNCTION(arrow, world(world), (TernVec3, from), (TernVec3, to), PEN_ARGUMENTS)
{
    tern_debug_arrow(world, from, to, (TernPen){.color = color, .seconds = seconds});
    return true;
}

TERN_FUNCTION(box, world(world), (TernVec3, min), (TernVec3, max), PEN_ARGUMENTS)
{
    tern_debug_box(world, (TernBounds){min, max}, NULL, (TernPen){.color = color, .seconds = seconds});
    return true;
}

TERN_FUNCTION(sphere, world(world), (TernVec3, center), (float, radius), PEN_ARGUMENTS)
{
    tern_debug_sphere(world, center, radius, (TernPen){.color = color, .seconds = seconds});
    return true;
}

void tern_scene_functions_setup(TernApp *app)
{
    tern_add_function(app, "asset", name_asset, .help = "The asset with this path.");
    tern_add_function(app, "assets.preload", preload, .help = "Starts to load a model in the background.");
    tern_add_function(app, "assets.progress", progress, .callers = TERN_CALLERS_FRAMES,
                      .help = "How far the loads have come, from 0 to 1.");

    tern_add_function(app, "transform.translate", translate, .method = true, .help = "Moves it.");
    tern_add_function(app, "transform.rotate", rotate, .method = true, .help = "Turns it about an axis.");
    tern_add_function(app, "transform.rotate_x", rotate_x, .method = true, .help = "Turns it about X.");
    tern_add_function(app, "transform.rotate_y", rotate_y, .method = true, .help = "Turns it about Y.");
    tern_add_function(app, "transform.rotate_z", rotate_z, .method = true, .help = "Turns it about Z.");
    tern_add_function(app, "transform.look_at", look_at, .method = true, .help = "Turns it toward a point.");
    tern_add_function(app, "transform.forward", forward, .method = true, .help = "Where its -Z points.");
    tern_add_function(app, "transform.right", right, .method = true, .help = "Where its X points.");
    tern_add_function(app, "transform.up", up, .method = true, .help = "Where its Y points.");
    tern_add_function(app, "transform.world_position", world_position, .method = true,
                      .help = "Where an entity, or a point of it, is in the world.");
    tern_add_function(app, "transform.teleport", teleport, .method = true,
                      .help = "Says that an entity jumped, so that it is not drawn on the way.");

    tern_add_function(app, "animation.play", play, .method = true, .help = "Fades to a looping clip, or to rest.");
    tern_add_function(app, "animation.play_once", play_once, .method = true, .help = "Fades to a clip that ends.");
    tern_add_function(app, "animation.play_blend", play_blend, .method = true, .help = "Fades to two clips in step.");
    tern_add_function(app, "animation.is_playing", is_playing, .method = true, .help = "Whether it plays this clip.");
    tern_add_function(app, "animation.turn_joint", turn_joint, .method = true,
                      .help = "Turns a joint after the clips.");
    tern_add_function(app, "animation.set_morph", set_morph, .method = true, .help = "Sets a morph's weight.");
    tern_add_function(app, "animation.joint_position", joint_position, .method = true,
                      .help = "Where a joint is in the world.");

    tern_add_function(app, "debug.line", line, .cost = 50, .help = "Draws a line.");
    tern_add_function(app, "debug.arrow", arrow, .cost = 200, .help = "Draws an arrow.");
    tern_add_function(app, "debug.box", box, .cost = 500, .help = "Draws a box's edges.");
    tern_add_function(app, "debug.sphere", sphere, .cost = 2000, .help = "Draws a circle around each axis.");
}
