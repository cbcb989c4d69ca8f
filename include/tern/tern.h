/// The whole engine.
#ifndef TERN_TERN_H
#define TERN_TERN_H

#include <tern/app.h>
#include <tern/asset.h>
#include <tern/audio.h>
#include <tern/core.h>
#include <tern/ecs.h>
#include <tern/gfx.h>
#include <tern/input.h>
#include <tern/io.h>
#include <tern/net.h>
#include <tern/physics.h>
#include <tern/platform.h>
#include <tern/render.h>
#include <tern/save.h>
#include <tern/scene.h>
#include <tern/script.h>
#include <tern/ui.h>

#endif
