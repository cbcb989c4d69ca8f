/// Lights, the sky and fog; see docs/light.md. Colours are sRGB, and their alpha is ignored.
#ifndef TERN_SCENE_LIGHT_H
#define TERN_SCENE_LIGHT_H

#include <tern/scene/assets.h>
#include <tern/scene/transform.h>

/// Light from far away. Of several visible suns, the most intense shines. The built-in sky follows it, and reddens its
/// light at dusk.
#define TERN_DEFAULTS_TernSun \
    (.direction = {-1, -2, -1}, .color = {255, 255, 255, 255}, .intensity = 1, .shadows = true)
TERN_COMPONENT(TernSun, brings(TernTransform), //
               (TernVec3, direction),          ///< That the light travels, in the entity's space. Any length.
               (TernColor8, color),            //
               (float, intensity),             ///< At 1, a white matte surface that faces it shows white.
               (float, shadow_distance),       ///< From the camera, in metres. Default: fitted to what is in view.
               (bool, shadows));

/// A bulb at the entity's place. Its light falls with the square of the distance, whatever the entity's scale.
#define TERN_DEFAULTS_TernPointLight (.color = {255, 255, 255, 255}, .intensity = 4, .range = 10)
TERN_COMPONENT(TernPointLight, brings(TernTransform), //
               (TernColor8, color),                   //
               (float, intensity),                    ///< At 1, a white matte surface 1 m away shows white.
               (float, range),   ///< In metres; shorter is cheaper. At 0, until it is too dim to see.
               (bool, shadows)); ///< Only the nearest few that ask get them. The entity's own model casts none.

/// The same in a cone.
#define TERN_DEFAULTS_TernSpotLight                                                        \
    (.direction = {0, 0, -1}, .color = {255, 255, 255, 255}, .intensity = 16, .range = 20, \
     .inner_angle = TERN_DEGREES(20.0f), .outer_angle = TERN_DEGREES(30.0f))
TERN_COMPONENT(TernSpotLight, brings(TernTransform),                    //
               (TernVec3, direction),                                   ///< In the entity's space. Any length.
               (TernColor8, color), (float, intensity), (float, range), //
               (float, inner_angle),                                    ///< From its axis to where it starts to fade.
               (float, outer_angle),                                    ///< To where it ends; at most a right angle.
               (bool, shadows));

/// The lights in a glTF file shine wherever its TernModel shows. This changes how.
#define TERN_DEFAULTS_TernModelLights (.intensity = 1)
TERN_COMPONENT(TernModelLights,    //
               (float, intensity), ///< Multiplies them all. 0 switches them off.
               (bool, shadows));   ///< Its point and spot lights ask for shadows. A directional one always does.

/// On a camera, it takes the place of TernAmbient in that camera's picture. A frame may write that of its own camera.
#define TERN_DEFAULTS_TernCameraAmbient (.intensity = 1, .up = {0, 1, 0})
TERN_COMPONENT(TernCameraAmbient, (TernColor8, sky), (TernColor8, ground), (float, intensity), //
               (TernVec3, up)); ///< Where flat light's `sky` comes from, in the world. Any length.

// The scene adds these three resources.

/// What lies behind everything, lights it from all around and shows in metal.
#define TERN_DEFAULTS_TernSky (.intensity = 1, .clouds = 0.4f)
TERN_RESOURCE(TernSky,            //
              (TernAsset, image), ///< A panorama twice as wide as high, best an .hdr file. Default: the built-in sky.
              (float, rotation),  ///< Turns the image around +Y. At 0 its middle lies toward -Z.
              (float, intensity), //
              (float, clouds),    ///< Of the built-in sky, from 0, clear, to 1, overcast.
              (TernColor8, ground)); ///< Of the built-in sky: land below its horizon. Default: a calm sea.

/// Light from all around. It comes from TernSky unless `sky` is set, also where a camera has a plain background.
#define TERN_DEFAULTS_TernAmbient (.intensity = 1)
TERN_RESOURCE(TernAmbient,          //
              (TernColor8, sky),    ///< Flat light instead, as suits a cave or a retro game: this colour from above.
              (TernColor8, ground), ///< And this from below. Default: `sky`.
              (float, intensity));

/// There is none until `density` or `end` is set.
TERN_RESOURCE(TernFog,             //
              (TernColor8, color), ///< As it shows. All zeros, the default, is the colour of the sky behind.
              (float, density),    ///< Per metre: at 0.01, 37% of the light gets through 100 m.
              (float, start),      ///< The air is clear up to so many metres from the camera.
              (float, end),        ///< Above 0, things also fade evenly from `start` until they are gone here.
              (float, thickness),  ///< Above 0 it lies low: `density` falls to 37% with each so many metres of climb.
              (float, height));    ///< The Y at which such fog has its `density`.

#endif
