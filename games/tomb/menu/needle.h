// The compass's needle: a damped spring.
#ifndef TOMB_MENU_NEEDLE_H
#define TOMB_MENU_NEEDLE_H

#define TOMB_NEEDLE_PULL 30.0f ///< Radians a second squared, for each radian that it is off.
#define TOMB_NEEDLE_DRAG 3.0f  ///< The same for each radian a second of its speed.

/// In radians, clockwise.
typedef struct TombNeedle {
    float angle, speed;
} TombNeedle;

/// Toward `rest`, by the shorter way. The path does not depend on how the time is divided.
void tomb_needle_swing(TombNeedle *needle, float rest, float seconds);

#endif
