/// What a world looks like, as plain data that knows no graphics API: transforms, cameras, light and models.
#ifndef TERN_SCENE_H
#define TERN_SCENE_H

#include <tern/scene/animation.h>
#include <tern/scene/assets.h>
#include <tern/scene/camera.h>
#include <tern/scene/debug.h>
#include <tern/scene/drawn.h>
#include <tern/scene/light.h>
#include <tern/scene/look.h>
#include <tern/scene/model.h>
#include <tern/scene/particles.h>
#include <tern/scene/pose.h>
#include <tern/scene/post.h>
#include <tern/scene/sound.h>
#include <tern/scene/transform.h>

/// "scene": assets, animation, TernAmbient and TernWorldTransform. A default feature.
TERN_API const TernFeature *tern_scene_feature(void);
/// "interpolation": TernDrawn. A default presentation feature of tern::tern.
TERN_API const TernFeature *tern_interpolation_feature(void);

#endif
