#include "needle.h"

#include <tern/core/scalar.h>

void tomb_needle_swing(TombNeedle *needle, float rest, float seconds)
{
    const float decay = TOMB_NEEDLE_DRAG / 2, rate = tern_sqrt(TOMB_NEEDLE_PULL - decay * decay);
    const float off = tern_angle_delta(rest, needle->angle), lead = (needle->speed + decay * off) / rate;
    const float left = tern_exp(-decay * seconds), c = tern_cos(rate * seconds), s = tern_sin(rate * seconds);
    needle->angle = tern_angle_wrap(rest + left * (off * c + lead * s));
    needle->speed = left * (needle->speed * c - (off * rate + decay * lead) * s);
}
