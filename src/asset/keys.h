// Sampling a channel in two steps, so that channels with the same times share the first.
#ifndef TERN_ASSET_KEYS_H
#define TERN_ASSET_KEYS_H

#include <string.h>
#include <tern/asset/model.h>

#define KEY_INLINE static inline __attribute__((always_inline, unused))

typedef struct KeyPlace {
    size_t key;   // The last at or before the time, or the first.
    float u, gap; // How far it is toward the next, and the seconds between them. `u` is 0 outside the keys.
} KeyPlace;

static inline KeyPlace key_place(const TernChannelData *channel, float time)
{
    const float *times = channel->times;
    size_t key = 0;
    for (size_t left = channel->key_count; left > 1;) {
        const size_t half = left / 2;
        key = times[key + half] <= time ? key + half : key;
        left -= half;
    }
    if (key + 1 >= channel->key_count || !(time > times[key])) {
        return (KeyPlace){key, 0, 1};
    }
    const float gap = times[key + 1] - times[key];
    return (KeyPlace){key, (time - times[key]) / gap, gap};
}

// One number of the value. Not for rotations.
static inline float key_number(const TernChannelData *channel, KeyPlace at, size_t index)
{
    const size_t width = channel->width;
    if (channel->curve != TERN_CURVE_DATA_CUBIC) {
        const float *from = channel->values + at.key * width + index;
        return at.u == 0 || channel->curve == TERN_CURVE_DATA_STEP ? from[0] : tern_lerp(from[0], from[width], at.u);
    }
    // A key's value is followed by its out-tangent, and the next key's in-tangent and value.
    const float *from = channel->values + (3 * at.key + 1) * width + index;
    const float u = at.u, u2 = u * u, u3 = u2 * u;
    return u == 0 ? from[0]
                  : (2 * u3 - 3 * u2 + 1) * from[0] + at.gap * (u3 - 2 * u2 + u) * from[width] +
                        at.gap * (u3 - u2) * from[2 * width] + (3 * u2 - 2 * u3) * from[3 * width];
}

static inline TernVec3 key_vector(const TernChannelData *channel, KeyPlace at)
{
    return tern_vec3(key_number(channel, at, 0), key_number(channel, at, 1), key_number(channel, at, 2));
}

typedef float Four __attribute__((vector_size(16)));
typedef int32_t FourBits __attribute__((vector_size(16)));

#ifdef __clang__
#define FOUR_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define FOUR_PICK(a, b, ...) __builtin_shuffle(a, b, (FourBits){__VA_ARGS__})
#endif

KEY_INLINE Four four_from(const void *floats)
{
    Four four;
    memcpy(&four, floats, sizeof four);
    return four;
}

KEY_INLINE TernQuat four_to_quat(Four four)
{
    TernQuat q;
    memcpy(&q, &four, sizeof q);
    return q;
}

// The sum of the four, in each of them.
KEY_INLINE Four four_sum(Four v)
{
    const Four pairs = v + FOUR_PICK(v, v, 2, 3, 0, 1);
    return pairs + FOUR_PICK(pairs, pairs, 1, 0, 3, 2);
}

// Neighbouring keys are close and of unit length as a rule. Then a series stands in for slerp's sines, within 1e-5:
// sin(t angle) / sin(angle) = t (1 + (1 - t²) x / 3 + (1 - t²)(4 - t²) x² / 30 + ...), with x = 1 - cos(angle).
KEY_INLINE Four key_slerp(Four a, Four b, float t)
{
    const Four dot = four_sum(a * b), x = 1 - (Four)((FourBits)dot & INT32_MAX);
    const Four shares = {1 - t, t, 1 - t, t}, squares = shares * shares;
    const Four arcs = shares + shares * (1 - squares) * x * (1.0f / 3 + (4 - squares) * (1.0f / 30) * x);
    const Four nearer = (Four)((FourBits)b ^ ((FourBits)dot & INT32_MIN));
    const Four q = a * FOUR_PICK(arcs, arcs, 0, 0, 0, 0) + nearer * FOUR_PICK(arcs, arcs, 1, 1, 1, 1);
    const Four excess = four_sum(q * q) - 1;
    if (TERN_UNLIKELY(!(x[0] < 0.1f && tern_abs(excess[0]) + tern_abs(four_sum(a * a)[0] - 1) < 2e-4f))) {
        const TernQuat exact =
            tern_quat_slerp(tern_quat_normalize(four_to_quat(a)), tern_quat_normalize(four_to_quat(b)), t);
        return four_from(&exact);
    }
    // So near to unit length, one step of Newton's method normalises it.
    return q - q * (excess * 0.5f);
}

KEY_INLINE TernQuat key_rotation(const TernChannelData *channel, KeyPlace at)
{
    if (TERN_LIKELY(channel->curve == TERN_CURVE_DATA_LINEAR && at.u != 0)) {
        const float *from = channel->values + 4 * at.key;
        return four_to_quat(key_slerp(four_from(from), four_from(from + 4), at.u));
    }
    const TernVec3 axis = key_vector(channel, at);
    return tern_quat_normalize((TernQuat){axis.x, axis.y, axis.z, key_number(channel, at, 3)});
}

#endif
