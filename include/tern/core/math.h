/// Scalars, vectors, rotations and matrices: right-handed, Y up, metres and radians, with column vectors.
/// Everything here gives the same bits on every compiler and processor, so the simulation may use it.
#ifndef TERN_CORE_MATH_H
#define TERN_CORE_MATH_H

#include <tern/core/color.h>
#include <tern/core/double.h>
#include <tern/core/matrix.h>
#include <tern/core/quat.h>
#include <tern/core/scalar.h>
#include <tern/core/vector.h>

#endif
