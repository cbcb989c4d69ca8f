// The bit patterns of floating-point numbers, for the maths kernels.
#ifndef TERN_CORE_FLOAT_BITS_H
#define TERN_CORE_FLOAT_BITS_H

#include <float.h>
#include <stdint.h>
#include <string.h>

#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Tern needs arithmetic without excess precision: on 32-bit x86, add -msse2 -mfpmath=sse"
#endif

// Adding this rounds a double below 2^51 to a whole number, which is then in the low bits of the sum.
#define ROUNDER 0x1.8p52

static inline uint32_t float_bits(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline uint64_t double_bits(double x)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double double_from_bits(uint64_t bits)
{
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

#endif
