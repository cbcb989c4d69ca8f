// Lines that name controls. "{stage}" stands for what is bound to that action on the device that was last used, and
// "{+yaw}" and "{-yaw}" for one way of an axis.
#ifndef SPACE_PROMPTS_H
#define SPACE_PROMPTS_H

#include "screen.h"

/// For what is between such braces. Empty if nothing on that device is bound to it.
TernBindingLabel space_control_name(const TernControls *controls, const char *action, bool pad);

/// Several lines on a background, centred above a point, and smaller if they are wider than `room`.
void space_prompt_box(const SpaceKit *kit, TernVec2 bottom, float room, const char *text);

#endif
