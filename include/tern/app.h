/// Apps: the schedule, features, time, flags and the main loop. Include this file, not its parts.
#ifndef TERN_APP_H
#define TERN_APP_H

#include <tern/app/feature.h>
#include <tern/app/function.h>
#include <tern/app/loop.h>
#include <tern/app/schedule.h>
#include <tern/app/tool.h>

#endif
