// A token bucket. Zero is a full one.
#ifndef TERN_NET_ALLOWANCE_H
#define TERN_NET_ALLOWANCE_H

#include <tern/core/base.h>

typedef struct Allowance {
    double full_at; // When all that was spent will have come back.
} Allowance;

static inline void allowance_spend(Allowance *allowance, double now, double amount, double rate)
{
    allowance->full_at = TERN_MAX(allowance->full_at, now) + amount / rate;
}

static inline bool allowance_left(Allowance allowance, double now, double burst, double rate)
{
    return (allowance.full_at - now) * rate < burst;
}

// Spends one, if there is one.
static inline bool allowance_take(Allowance *allowance, double now, double burst, double rate)
{
    const bool left = allowance_left(*allowance, now, burst, rate);
    allowance_spend(allowance, now, left, rate);
    return left;
}

#endif
