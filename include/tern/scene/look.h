/// How a model looks, beyond what its file says. Entities that are alike in all of this still share their draws.
#ifndef TERN_SCENE_LOOK_H
#define TERN_SCENE_LOOK_H

#include <tern/scene/model.h>

/// Takes the place of all the materials of the entity's model. Maps are image assets or a camera's texture, laid out as
/// in glTF, and multiply their factors.
#define TERN_DEFAULTS_TernMaterial \
    (.color = {255, 255, 255, 255}, .emissive_strength = 1, .roughness = 0.6f, .normal_scale = 1, .uv_scale = {1, 1})
TERN_COMPONENT(TernMaterial,                        //
               (TernColor8, color),                 ///< sRGB. Alpha below 255 is see-through.
               (TernColor8, emissive),              ///< sRGB. Light of its own, which lights nothing else.
               (float, emissive_strength),          ///< From about 2 it blooms.
               (float, metallic),                   ///< From 0 to 1.
               (float, roughness),                  ///< From 0, a mirror, to 1.
               (float, normal_scale),               //
               (TernAsset, color_map),              //
               (TernAsset, normal_map),             //
               (TernAsset, metallic_roughness_map), //
               (TernAsset, occlusion_map),          //
               (TernAsset, emissive_map),           //
               (TernVec2, uv_scale),                ///< How often the maps repeat.
               (TernVec2, uv_offset),               //
               (float, alpha_cutoff),               ///< Above 0, nothing is drawn where the colour's alpha is less.
               (bool, transparent),                 ///< Blends by the alpha of `color_map` too.
               (bool, pixelated));                  ///< Texels show as squares.

/// TERN_UNSET leaves the choice to whatever lies behind: a parent, a material or a preset.
TERN_ENUM(TernSwitch, TERN_UNSET, TERN_ON, TERN_OFF);

/// Vertex lighting is matte, and ignores shadows and all maps but colour and emission.
TERN_ENUM(TernShading, TERN_SHADING_UNSET, TERN_SHADING_LIT, TERN_SHADING_VERTEX_LIT, TERN_SHADING_UNLIT);

TERN_ENUM(TernBlending, TERN_BLENDING_UNSET, TERN_BLENDING_OPAQUE, TERN_BLENDING_ALPHA, TERN_BLENDING_ADDITIVE,
          TERN_BLENDING_MULTIPLY);

/// Changes how the entity and all below it are drawn. It overrides only what it names: a field left at zero is the
/// nearest ancestor's that sets it, or else as the material has it.
TERN_COMPONENT(TernRenderState,               //
               (TernAsset, shader),           ///< A GLSL file, or what tern_shader_register gave.
               (uint32_t, layers),            ///< A bit for each layer that it is on. Default: the lowest bit.
               (int, order),                  ///< Lower is drawn earlier within its pass, whatever the depth.
               (TernShading, shading),        //
               (TernBlending, blending),      ///< All but opaque are drawn with the see-through surfaces.
               (TernSwitch, cast_shadows),    ///< Default on, unless it is see-through.
               (TernSwitch, receive_shadows), //
               (TernSwitch, fog),             //
               (TernSwitch, two_sided),       //
               (TernSwitch, depth_test),      ///< Off shows it through all else.
               (TernSwitch, depth_write),     ///< Default on, unless it is see-through.
               (TernSwitch, wireframe),       //
               (float, depth_bias));          ///< Pulls it toward the camera, as a decal needs. Try 1.

/// Turns the model's +Z toward each camera, in place of the entity's rotation.
TERN_COMPONENT(TernBillboard,    //
               (bool, upright)); ///< It turns only around the entity's Y, as a tree does.

enum {
    TERN_MAX_DETAIL_LEVELS = 4
};

/// From `distance` metres on, `asset` is drawn, or nothing if that is zero. A level with no distance is ignored.
TERN_STRUCT(TernDetailLevel, (TernAsset, asset), (float, distance));

/// Simpler models for the distance from the nearest camera. Those with the same nodes as TernModel's share its pose,
/// and its morphs if they have them all.
TERN_COMPONENT(TernDetail, (TernDetailLevel, levels, TERN_MAX_DETAIL_LEVELS));

#endif
