/// Light. Colours are sRGB, and their alpha is ignored.
#ifndef TERN_SCENE_LIGHT_H
#define TERN_SCENE_LIGHT_H

#include <tern/scene/transform.h>

/// Light from far away. Of several visible suns, the most intense shines.
#define TERN_DEFAULTS_TernSun (.direction = {-1, -2, -1}, .color = {255, 255, 255, 255}, .intensity = 1)
TERN_COMPONENT(TernSun, brings(TernTransform), //
               (TernVec3, direction),          ///< That the light travels, in the entity's space. Any length.
               (TernColor8, color),            //
               (float, intensity));            ///< At 1, a white matte surface that faces it shows white.

/// Light from all around, which fades from the sky's colour above to the ground's below. The scene adds this resource.
#define TERN_DEFAULTS_TernAmbient (.sky = {222, 233, 255, 255}, .ground = {140, 130, 120, 255}, .intensity = 0.4f)
TERN_RESOURCE(TernAmbient, (TernColor8, sky), (TernColor8, ground), (float, intensity));

#endif
