/// Input as named actions. Frames turn keys, buttons and sticks into changes of actions, which reach the simulation in
/// each tick's input record. So a press shorter than a tick is still seen, exactly once.
#ifndef TERN_INPUT_H
#define TERN_INPUT_H

#include <tern/input/actions.h>
#include <tern/input/bindings.h>
#include <tern/input/controls.h>
#include <tern/input/devices.h>

#endif
