// The value of an animation channel at a time.
#include <string.h>
#include <tern/asset/pose.h>

// The last key at or before `time`, or the first.
static uint32_t key_before(const TernChannelData *channel, float time)
{
    uint32_t low = 0, high = channel->key_count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(channel->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static TernQuat unit_quat(const float *q)
{
    return tern_quat_normalize((TernQuat){q[0], q[1], q[2], q[3]});
}

// `from` points at a key's value, which its out-tangent and the next key's in-tangent and value follow.
static void hermite(const float *from, size_t width, float gap, float u, float *value)
{
    const float u2 = u * u, u3 = u2 * u;
    const float of_from = 2 * u3 - 3 * u2 + 1, of_out = gap * (u3 - 2 * u2 + u);
    const float of_in = gap * (u3 - u2), of_to = 3 * u2 - 2 * u3;
    for (size_t i = 0; i < width; i++) {
        value[i] =
            of_from * from[i] + of_out * from[width + i] + of_in * from[2 * width + i] + of_to * from[3 * width + i];
    }
}

void tern_channel_data_sample(const TernChannelData *channel, float time, float *value)
{
    const bool cubic = channel->curve == TERN_CURVE_DATA_CUBIC, rotation = channel->path == TERN_CHANNEL_DATA_ROTATION;
    const size_t width = channel->width, key = key_before(channel, time);
    const float *from = channel->values + (cubic ? 3 * key + 1 : key) * width;
    const bool between = key + 1 < channel->key_count && time > channel->times[key];
    const float gap = between ? channel->times[key + 1] - channel->times[key] : 1;
    const float u = (time - channel->times[key]) / gap;

    if (!between || channel->curve == TERN_CURVE_DATA_STEP) {
        memcpy(value, from, width * sizeof *value);
    } else if (cubic) {
        hermite(from, width, gap, u, value);
    } else if (rotation) {
        const TernQuat q = tern_quat_slerp(unit_quat(from), unit_quat(from + 4), u);
        memcpy(value, &q, sizeof q);
    } else {
        for (size_t i = 0; i < width; i++) {
            value[i] = tern_lerp(from[i], from[width + i], u);
        }
    }
    if (rotation) {
        const TernQuat q = unit_quat(value);
        memcpy(value, &q, sizeof q);
    }
}
