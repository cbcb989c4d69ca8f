// The game's quantities. Its logic is whole numbers in the level's own space: x right, y down and z forward.
#ifndef TOMB_UNITS_H
#define TOMB_UNITS_H

#include <tern/core.h>

TERN_WHOLE_QUANTITY(TombLength);       ///< 1,024 to a sector.
TERN_WHOLE_QUANTITY(TombTicks);        ///< 30 to a second.
TERN_WHOLE_QUANTITY(TombSpeed);        ///< Lengths in a tick.
TERN_WHOLE_QUANTITY(TombAcceleration); ///< Speeds in a tick.
TERN_WHOLE_QUANTITY(TombAngle);        ///< 65,536 to a turn. As a TombAngle3: pitch, yaw and roll.
TERN_WHOLE_QUANTITY(TombHealth);

#define TERN_GAME_PRODUCTS (TombLength, TombSpeed, TombTicks)(TombSpeed, TombAcceleration, TombTicks)

/// The same direction, from -32,768 to 32,767.
TERN_INLINE TombAngle tomb_wrap(TombAngle angle)
{
    return (TombAngle){(int16_t)(uint16_t)(uint32_t)angle.value};
}

/// The sum, wrapped.
TERN_INLINE TombAngle tomb_turn(TombAngle angle, TombAngle by)
{
    return tomb_wrap(tern_unit_add(angle, by));
}

TERN_INLINE TombLength3 tomb_point(int32_t x, int32_t y, int32_t z)
{
    return (TombLength3){{x}, {y}, {z}};
}

/// In fixed point, where 16,384 is 1. The angle counts in steps of 16.
TERN_INLINE int32_t tomb_sin(TombAngle angle)
{
    return (int32_t)tern_round(16384 * tern_sin((float)(tomb_wrap(angle).value & ~15) * (TERN_TAU / 65536)));
}

TERN_INLINE int32_t tomb_cos(TombAngle angle)
{
    return tomb_sin(tomb_turn(angle, (TombAngle){16384}));
}

/// A length times a sine or cosine, rounded down.
TERN_INLINE TombLength tomb_part(TombLength length, int32_t sine)
{
    return (TombLength){(int32_t)((int64_t)length.value * sine >> 14)};
}

/// The yaw that faces along x and z.
TERN_INLINE TombAngle tomb_bearing(TombLength x, TombLength z)
{
    return tomb_wrap((TombAngle){(int32_t)tern_round(tern_atan2((float)x.value, (float)z.value) * (65536 / TERN_TAU))});
}

#endif
