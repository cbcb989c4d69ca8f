// A row of materials, a tree of entities that inherits a render state, and a material shader fed from a component.
#include <tern/tern.h>

TERN_COMPONENT(Shield, (float, charge));

static const char shield_source[] =
    "uniform float charge;\n"
    "void surface(inout Surface s)\n"
    "{\n"
    "    float rim = 1.0 - abs(dot(s.normal, toward_eye(s.position)));\n"
    "    s.alpha = charge * rim * (0.8 + 0.2 * sin(60.0 * s.uv.y + 4.0 * scene_time()));\n"
    "}\n";

static void feed_shield(void *user, const TernShaderDraw *draw)
{
    (void)user;
    tern_shader_set(draw, "charge", &tern_get(draw->world, draw->entity, Shield)->charge, sizeof(float));
}

static TernEntity add_ball(TernWorld *world, float x, float z, TernMaterial material)
{
    return tern_spawn(world, (TernModel, .asset = TERN_SPHERE), (TernTransform, .position = {x, 0.5f, z}),
                      copy(TernMaterial, material));
}

TERN_SYSTEM(setup, commands(world))
{
    tern_spawn(world, (TernTransform, .position = {0, 3, 6}), (TernCamera, .look_at = {0, 0.3f, 0}));
    tern_spawn(world, (TernSun));
    tern_spawn(world, (TernModel, .asset = TERN_PLANE, .tint = TERN_RGB(0x909090)),
               (TernTransform, .scale = {9, 1, 6}));

    for (int i = 0; i < 5; i++) {
        const float x = 1.3f * (float)(i - 2), roughness = 0.1f + 0.2f * (float)i;
        add_ball(world, x, -1.3f,
                 TERN_VALUE(TernMaterial, .color = TERN_RGB(0xffc060), .metallic = 1, .roughness = roughness));
    }
    add_ball(world, -2.6f, 1,
             TERN_VALUE(TernMaterial, .color = TERN_RGB(0), .emissive = TERN_RGB(0xff5020), .emissive_strength = 4));

    // Both balls are lit for each vertex, and the second also shows only its edges.
    const TernEntity retro = tern_spawn(world, (TernRenderState, .shading = TERN_SHADING_VERTEX_LIT));
    const TernMaterial green = TERN_VALUE(TernMaterial, .color = TERN_RGB(0x50c070));
    tern_set(world, add_ball(world, -1, 1, green), (TernParent, .entity = retro));
    tern_set(world, add_ball(world, 0.4f, 1, green), (TernParent, .entity = retro),
             (TernRenderState, .wireframe = TERN_ON));

    const TernEntity guarded =
        add_ball(world, 2.2f, 1, TERN_VALUE(TernMaterial, .color = TERN_RGB(0xc03030), .roughness = 0.2f));
    tern_spawn(world, (TernModel, .asset = TERN_SPHERE, .tint = TERN_RGB(0x40b0ff), .unlit = true), (Shield),
               (TernTransform, .scale = {1.6f, 1.6f, 1.6f}), (TernParent, .entity = guarded),
               (TernRenderState, .shader = tern_asset(world, "shield"), .blending = TERN_BLENDING_ADDITIVE));
}

TERN_SYSTEM(recharge, write(Shield, shield), res(TernTime, time))
{
    shield->charge = tern_move_toward(shield->charge, 1, time->dt);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Materials", .argc = argc, .argv = argv});
    tern_shader_register(tern_app_world(app),
                         &(TernShaderDesc){"shield", shield_source, feed_shield, .per_entity = true});
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, recharge);
    return tern_app_run(app);
}
