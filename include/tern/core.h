/// Memory, containers, maths, reflection, jobs, the log and errors. Include this file, not its parts.
#ifndef TERN_CORE_H
#define TERN_CORE_H

#include <tern/core/base.h>
#include <tern/core/containers.h>
#include <tern/core/geometry.h>
#include <tern/core/jobs.h>
#include <tern/core/log.h>
#include <tern/core/math.h>
#include <tern/core/memory.h>
#include <tern/core/random.h>
#include <tern/core/reflect.h>
#include <tern/core/units.h>

#endif
