#include "patterns.h"

float tomb_chance(int x, int y, int seed)
{
    const uint64_t key = ((uint64_t)x & 0xffff) << 32 | ((uint64_t)y & 0xffff) << 16 | (uint16_t)seed;
    return (float)(int32_t)(tern_hash_u64(key + 0x9e3779b97f4a7c15u) >> 40) / 16777216;
}

static inline int wrapped(int cell, int across)
{
    return cell >= 0 && cell < across ? cell : (cell + 2 * across) % across;
}

static inline int cell_of(float x)
{
    const int whole = (int)x;
    return whole - (x < (float)whole);
}

static inline float ease(float t)
{
    return t * t * (3 - 2 * t);
}

static inline float noise(TernVec2 at, int across, int seed)
{
    const float x = at.x * (float)across, y = at.y * (float)across;
    const int left = cell_of(x), top = cell_of(y), x0 = wrapped(left, across), y0 = wrapped(top, across);
    const float s = ease(x - (float)left), t = ease(y - (float)top);
    const int x1 = x0 + 1 < across ? x0 + 1 : 0, y1 = y0 + 1 < across ? y0 + 1 : 0;
    return tern_lerp(tern_lerp(tomb_chance(x0, y0, seed), tomb_chance(x1, y0, seed), s),
                     tern_lerp(tomb_chance(x0, y1, seed), tomb_chance(x1, y1, seed), s), t);
}

float tomb_clouds(TernVec2 at, int across, int octaves, int seed)
{
    float sum = 0, total = 0, weight = 1;
    for (int i = 0; i < octaves; i++) {
        sum += weight * noise(at, across << i, seed + i);
        total += weight;
        weight *= 0.6f;
    }
    return sum / total;
}

/// A triangle wave from 0 to 1.
static inline float sway(float phase)
{
    return tern_abs(2 * tern_min(0.99999994f, phase - (float)cell_of(phase)) - 1);
}

TombCrackle tomb_crackle(TernVec2 at, int across, float phase, int seed)
{
    const TernVec2 point = tern_vec2_scale(at, (float)across);
    float nearest = 9, second = 9, tone = 0;
    const int left = cell_of(point.x) - 1, top = cell_of(point.y) - 1;
    const int columns[] = {wrapped(left, across), wrapped(left + 1, across), wrapped(left + 2, across)};
    const int rows[] = {wrapped(top, across), wrapped(top + 1, across), wrapped(top + 2, across)};
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        const int x = left + i % 3, y = top + i / 3;
        const float chance = tomb_chance(columns[i % 3], rows[i / 3], seed);
        const TernVec2 center = {(float)x + 0.15f + 0.7f * sway(chance * 61 + phase),
                                 (float)y + 0.15f + 0.7f * sway(chance * 997 + phase)};
        const float distance = tern_vec2_distance(point, center);
        second = tern_min(second, tern_max(distance, nearest));
        tone = distance < nearest ? chance : tone;
        nearest = tern_min(nearest, distance);
    }
    return (TombCrackle){second - nearest, tone};
}

float tomb_stroke(TernVec2 at, TernVec2 from, TernVec2 to, float from_radius, float to_radius)
{
    const TernVec2 line = tern_vec2_sub(to, from);
    const float along = tern_clamp(tern_vec2_dot(tern_vec2_sub(at, from), line) / tern_vec2_dot(line, line), 0, 1);
    return tern_lerp(from_radius, to_radius, along) - tern_vec2_distance(at, tern_vec2_add_scaled(from, line, along));
}

float tomb_tern_figure(TernVec2 at)
{
    static const struct {
        TernVec2 from, to;
        float from_radius, to_radius;
    } PARTS[] = {
        {{0, -0.58f}, {0, -0.36f}, 0.005f, 0.05f},         // The beak,
        {{0, -0.33f}, {0, -0.2f}, 0.075f, 0.08f},          // the head,
        {{0, -0.1f}, {0, 0.26f}, 0.11f, 0.05f},            // the body,
        {{0.02f, 0.22f}, {0.2f, 0.62f}, 0.06f, 0.005f},    // the forked tail,
        {{0.08f, -0.08f}, {0.42f, -0.27f}, 0.12f, 0.115f}, // and the wing, bent at its wrist.
        {{0.42f, -0.27f}, {0.72f, -0.13f}, 0.115f, 0.075f},
        {{0.72f, -0.13f}, {1, 0.14f}, 0.075f, 0.005f},
    };
    float inside = -1;
    at.x = tern_abs(at.x);
    for (size_t i = 0; i < TERN_COUNT(PARTS); i++) {
        inside =
            tern_max(inside, tomb_stroke(at, PARTS[i].from, PARTS[i].to, PARTS[i].from_radius, PARTS[i].to_radius));
    }
    return inside;
}
