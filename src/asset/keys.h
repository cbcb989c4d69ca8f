// Sampling a channel in two steps, so that channels with the same times share the first.
#ifndef TERN_ASSET_KEYS_H
#define TERN_ASSET_KEYS_H

#include <string.h>
#include <tern/asset/model.h>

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

static inline float quat_dot(TernQuat a, TernQuat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// sin(t angle) / sin(angle), as a series in x = 1 - cos(angle).
static inline float arc_share(float t, float x)
{
    const float t2 = t * t;
    return t + t * (1 - t2) * x * (1.0f / 3 + (4 - t2) * x * (1.0f / 30));
}

// Neighbouring keys are close and of unit length as a rule, and then the series is within 1e-5 of slerp.
static inline TernQuat key_slerp(TernQuat a, TernQuat b, float t)
{
    const float dot = quat_dot(a, b), x = 1 - tern_abs(dot);
    if (TERN_UNLIKELY(!(x < 0.1f && tern_abs(quat_dot(a, a) - 1) + tern_abs(quat_dot(b, b) - 1) < 2e-4f))) {
        return tern_quat_slerp(tern_quat_normalize(a), tern_quat_normalize(b), t);
    }
    const float s = arc_share(1 - t, x), u = arc_share(dot < 0 ? -t : t, x);
    return tern_quat_normalize((TernQuat){a.x * s + b.x * u, a.y * s + b.y * u, a.z * s + b.z * u, a.w * s + b.w * u});
}

static inline TernQuat key_rotation(const TernChannelData *channel, KeyPlace at)
{
    if (TERN_LIKELY(channel->curve == TERN_CURVE_DATA_LINEAR && at.u != 0)) {
        TernQuat pair[2];
        memcpy(pair, channel->values + 4 * at.key, sizeof pair);
        return key_slerp(pair[0], pair[1], at.u);
    }
    const TernVec3 axis = key_vector(channel, at);
    return tern_quat_normalize((TernQuat){axis.x, axis.y, axis.z, key_number(channel, at, 3)});
}

#endif
