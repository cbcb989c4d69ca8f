/// The graphics device: textures, buffers, effects, draws and sprites over OpenGL 3.3. Include this file, not its
/// parts.
///
/// Call everything on one thread. A device makes its window's context current; a host does that for its own. A call
/// that returns false or a null handle was refused: it changed nothing, and tern_error() and the log say why.
/// Descriptors are copied, and zero means the default.
///
/// Images start at the top left: row 0, texture coordinate v = 0, rectangles and gl_FragCoord alike. Clip space has
/// +Y up and depth from -1 to 1.
#ifndef TERN_GFX_H
#define TERN_GFX_H

#include <tern/gfx/atlas.h>
#include <tern/gfx/buffer.h>
#include <tern/gfx/device.h>
#include <tern/gfx/draw.h>
#include <tern/gfx/effect.h>
#include <tern/gfx/sprite.h>
#include <tern/gfx/state.h>
#include <tern/gfx/stock.h>
#include <tern/gfx/texture.h>

#endif
