#include "pose.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define FIXED_ONE 8192.0f
#define LARGEST 1e15f

enum {
    DROPPED_BITS = 7
};

// NaN too becomes 0.
static float tame(float value, float largest)
{
    return fabsf(value) <= largest ? value : 0;
}

static uint32_t put_float(float value, unsigned dropped)
{
    const float tamed = tame(value, LARGEST);
    uint32_t bits = 0;
    memcpy(&bits, &tamed, sizeof bits);
    return (bits + (1u << dropped) / 2) >> dropped;
}

static float get_float(uint32_t word, unsigned dropped)
{
    const uint32_t bits = word << dropped;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return tame(value, LARGEST);
}

uint32_t tern_ghost_fixed_put(float value)
{
    return (uint32_t)(int32_t)roundf(tame(value, 1e5f) * FIXED_ONE);
}

float tern_ghost_fixed_get(uint32_t word)
{
    return (float)(int32_t)word / FIXED_ONE;
}

static void put_vector(uint32_t *words, TernVec3 v, unsigned dropped)
{
    words[0] = put_float(v.x, dropped);
    words[1] = put_float(v.y, dropped);
    words[2] = put_float(v.z, dropped);
}

static TernVec3 get_vector(const uint32_t *words, unsigned dropped)
{
    return tern_vec3(get_float(words[0], dropped), get_float(words[1], dropped), get_float(words[2], dropped));
}

void tern_ghost_transform_put(uint32_t *words, TernTransform transform, bool exact)
{
    put_vector(words, transform.position, exact ? 0 : DROPPED_BITS);
    words[3] = tern_ghost_fixed_put(transform.rotation.x);
    words[4] = tern_ghost_fixed_put(transform.rotation.y);
    words[5] = tern_ghost_fixed_put(transform.rotation.z);
    words[6] = tern_ghost_fixed_put(transform.rotation.w);
    put_vector(words + 7, transform.scale, DROPPED_BITS);
}

TernTransform tern_ghost_transform_get(const uint32_t *words, bool exact)
{
    const bool turned = words[3] || words[4] || words[5];
    const TernQuat rotation = {tern_ghost_fixed_get(words[3]), tern_ghost_fixed_get(words[4]),
                               tern_ghost_fixed_get(words[5]), turned ? tern_ghost_fixed_get(words[6]) : 1};
    return (TernTransform){get_vector(words, exact ? 0 : DROPPED_BITS), tern_quat_normalize(rotation),
                           get_vector(words + 7, DROPPED_BITS)};
}

void tern_ghost_number_write(GhostBytes *out, uint64_t number)
{
    for (; number >= 128; number >>= 7) {
        tern_array_push(out, (uint8_t)(number | 128));
    }
    tern_array_push(out, (uint8_t)number);
}

bool tern_ghost_number_read(GhostReader *reader, uint64_t *number)
{
    *number = 0;
    for (unsigned shift = 0; shift < 63; shift += 7) {
        if (reader->at == reader->end) {
            return tern_set_error("it is cut off");
        }
        const uint8_t byte = *reader->at++;
        *number |= (uint64_t)(byte & 127u) << shift;
        if (byte < 128) {
            return true;
        }
    }
    return tern_set_error("a number has more than nine bytes");
}

// A word that the pose before lacks is likely to be that of the node before.
static uint32_t predict(const uint32_t *words, size_t index, const uint32_t *before, size_t before_count)
{
    return index < before_count ? before[index] : index >= TRANSFORM_WORDS ? words[index - TRANSFORM_WORDS] : 0;
}

void tern_ghost_pose_write(GhostBytes *out, const GhostPose *pose, const GhostPose *before)
{
    tern_ghost_number_write(out, pose->count);
    uint64_t same = 0;
    for (size_t i = 0; i < pose->count; i++) {
        const uint32_t change = pose->items[i] - predict(pose->items, i, before->items, before->count);
        same += change == 0;
        if (same && (change || i + 1 == pose->count)) {
            tern_ghost_number_write(out, 2 * same - 1);
            same = 0;
        }
        if (change) {
            tern_ghost_number_write(out, 2 * (uint64_t)(change >> 31 ? ~change << 1 | 1u : change << 1));
        }
    }
}

static bool check_figures(const GhostPose *pose)
{
    size_t at = POSE_FIGURES;
    for (size_t figures = 0; figures < MAX_FIGURES && at + FIGURE_FIRST_NODE <= pose->count; figures++) {
        const uint32_t *figure = &pose->items[at];
        if (figure[FIGURE_NODES] > MAX_POSE_WORDS || figure[FIGURE_WEIGHTS] > MAX_POSE_WORDS) {
            break;
        }
        at += figure_words(figure);
    }
    return at == pose->count || tern_set_error("a pose is not made of up to %d whole figures", MAX_FIGURES);
}

bool tern_ghost_pose_read(GhostReader *reader, GhostPose *pose)
{
    const size_t before_count = pose->count;
    uint64_t count = 0, code = 0;
    if (!tern_ghost_number_read(reader, &count)) {
        return false;
    }
    if (count > MAX_POSE_WORDS) {
        return tern_set_error("a pose of %" PRIu64 " words is past the limit of %d", count, MAX_POSE_WORDS);
    }
    tern_array_resize(pose, (size_t)count);
    for (size_t i = 0; i < count;) {
        if (!tern_ghost_number_read(reader, &code)) {
            return false;
        }
        const uint64_t run = code % 2 ? code / 2 + 1 : 1;
        if (run > count - i || code >> 33) {
            return tern_set_error("a change does not fit its pose");
        }
        const uint32_t change = code % 2 ? 0 : code & 2u ? ~(uint32_t)(code >> 2) : (uint32_t)(code >> 2);
        for (const size_t end = i + (size_t)run; i < end; i++) {
            pose->items[i] = predict(pose->items, i, pose->items, before_count) + change;
        }
    }
    return check_figures(pose);
}

void tern_ghost_pose_copy(GhostPose *to, const GhostPose *from)
{
    tern_array_resize(to, from->count);
    if (from->count) {
        memcpy(to->items, from->items, from->count * sizeof *from->items);
    }
}
