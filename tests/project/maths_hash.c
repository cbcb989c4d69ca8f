// Prints a hash of core's maths over many inputs, which every build must agree on.
#include "../core/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define ABSORB(value) (hash = tern_hash_bytes((__typeof__(value)[]){value}, sizeof(value), hash))

static uint64_t hash_scalars(uint64_t hash, float x, float y)
{
    static float (*const functions[])(float) = {tern_sin, tern_cos,  tern_tan, tern_asin, tern_acos,      tern_atan,
                                                tern_exp, tern_exp2, tern_ln,  tern_log2, tern_angle_wrap};
    for (size_t i = 0; i < TERN_COUNT(functions); i++) {
        ABSORB(functions[i](x));
    }
    const double wide = (double)x / 3;
    const double doubles[] = {tern_dsin(wide), tern_dcos(wide), tern_dexp(wide), tern_dln(wide), tern_datan2(wide, y)};
    hash = tern_hash_bytes(doubles, sizeof doubles, hash);
    ABSORB(tern_atan2(x, y));
    return ABSORB(tern_pow(x, y));
}

static uint64_t hash_transforms(uint64_t hash, TernRandom *random)
{
    TernVec3 u = random_vec3(random, -9, 9), v = random_vec3(random, -9, 9);
    TernQuat q = tern_quat_slerp(tern_quat_from_euler(u), tern_quat_between(u, v), tern_random_range(random, 0, 1));
    const TernAffine a = tern_affine_from_trs(u, q, v), inverse = tern_affine_inverse(&a);
    const TernMat4 view = tern_mat4_look_at(u, v, tern_quat_to_euler(q)), model = tern_mat4_from_affine(&inverse);
    const TernMat4 both = tern_mat4_mul(&view, &model);
    ABSORB(tern_mat4_inverse(&both));
    ABSORB(tern_affine_mul(&a, &inverse));
    ABSORB(tern_color_to_linear(tern_color_from_hsv(u.x, 0.5f, tern_abs(v.x))));
    tern_affine_to_trs(&inverse, &u, &q, &v);
    return ABSORB(tern_quat_mul(q, tern_quat_look(tern_quat_rotate(q, v), u)));
}

int main(void)
{
    uint64_t hash = 0;
    TernRandom random = {.key = 0};
    for (int i = 0; i < 100000; i++) {
        const uint64_t bits = tern_random_bits(&random);
        float any[2];
        memcpy(any, &bits, sizeof any);
        const TernVec3 usual = random_vec3(&random, -4, 4);
        hash = hash_transforms(hash_scalars(hash_scalars(hash, any[0], any[1]), usual.x, usual.y), &random);
    }
    printf("%016" PRIx64 "\n", hash);
    return 0;
}
