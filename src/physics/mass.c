#include "physics/mass.h"

#include <math.h>

Moments tern_moments_of_primitive(const SolverShapeDesc *primitive)
{
    if (primitive->kind == SOLVER_BOX) {
        const double x = primitive->half_size.x, y = primitive->half_size.y, z = primitive->half_size.z;
        const double volume = 8 * x * y * z;
        return (Moments){volume, {0}, {{volume * x * x / 3}, {0, volume * y * y / 3}, {0, 0, volume * z * z / 3}}};
    }
    const double pi = 3.14159265358979323846, r = primitive->radius;
    const double h = primitive->kind == SOLVER_SPHERE ? 0 : primitive->half_length;
    const double tube = 2 * pi * r * r * h, caps = primitive->kind == SOLVER_CYLINDER ? 0 : 4 * pi * r * r * r / 3;
    const double across = tube * r * r / 4 + caps * r * r / 5;
    const double along = tube * h * h / 3 + caps * (r * r / 5 + h * h + 3 * h * r / 4);
    return (Moments){tube + caps, {0}, {{across}, {0, along}, {0, 0, across}}};
}

// A face adds a signed tetrahedron from the origin to each of its triangles.
static void add_face(void *user, const TernVec3 *corners, uint32_t count)
{
    Moments *total = user;
    for (uint32_t k = 2; k < count; k++) {
        const double a[3] = {corners[0].x, corners[0].y, corners[0].z};
        const double b[3] = {corners[k - 1].x, corners[k - 1].y, corners[k - 1].z};
        const double c[3] = {corners[k].x, corners[k].y, corners[k].z};
        const double sum[3] = {a[0] + b[0] + c[0], a[1] + b[1] + c[1], a[2] + b[2] + c[2]};
        const double volume = (a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
                               a[2] * (b[0] * c[1] - b[1] * c[0])) /
                              6;
        total->mass += volume;
        for (int i = 0; i < 3; i++) {
            total->first[i] += volume * sum[i] / 4;
            for (int j = 0; j < 3; j++) {
                total->second[i][j] += volume * (a[i] * a[j] + b[i] * b[j] + c[i] * c[j] + sum[i] * sum[j]) / 20;
            }
        }
    }
}

Moments tern_moments_of_hull(const SolverShape *hull)
{
    Moments total = {0};
    tern_solver_hull_faces(hull, add_face, &total);
    return total;
}

void tern_moments_add(Moments *total, const Moments *solid, const TernAffine *map, double density)
{
    const double scale = density * fabs((double)tern_affine_determinant(map));
    double first[3] = {0}, move[3], turn[3][3];
    for (int i = 0; i < 3; i++) {
        move[i] = map->m[i][3];
        for (int k = 0; k < 3; k++) {
            turn[i][k] = map->m[i][k];
            first[i] += turn[i][k] * solid->first[k];
        }
    }
    total->mass += scale * solid->mass;
    for (int i = 0; i < 3; i++) {
        total->first[i] += scale * (first[i] + solid->mass * move[i]);
        double second[3];
#pragma GCC unroll 3
        for (int j = 0; j < 3; j++) {
            second[j] = first[i] * move[j] + move[i] * first[j] + solid->mass * move[i] * move[j];
        }
#pragma GCC unroll 9
        for (int k = 0; k < 9; k++) {
            const double part = turn[i][k / 3] * solid->second[k / 3][k % 3];
            second[0] += part * turn[0][k % 3];
            second[1] += part * turn[1][k % 3];
            second[2] += part * turn[2][k % 3];
        }
#pragma GCC unroll 3
        for (int j = 0; j < 3; j++) {
            total->second[i][j] += scale * second[j];
        }
    }
}

static void turn_pair(double *p, double *q, double cosine, double sine)
{
    const double turned = cosine * *p - sine * *q;
    *q = sine * *p + cosine * *q;
    *p = turned;
}

// Jacobi's method: turns a symmetric matrix until it is diagonal, and the columns of `axes` with it.
static void diagonalise(double a[3][3], double axes[3][3])
{
    for (int round = 0; round < 24; round++) {
        const int p = round % 3, q = (round + 1) % 3;
        if (!(fabs(a[p][q]) > 1e-9 * (fabs(a[p][p]) + fabs(a[q][q])))) {
            continue;
        }
        const double ratio = (a[q][q] - a[p][p]) / (2 * a[p][q]);
        const double tangent = (ratio < 0 ? -1 : 1) / (fabs(ratio) + sqrt(ratio * ratio + 1));
        const double cosine = 1 / sqrt(tangent * tangent + 1), sine = tangent * cosine;
        for (int k = 0; k < 3; k++) {
            turn_pair(&a[k][p], &a[k][q], cosine, sine);
            turn_pair(&axes[k][p], &axes[k][q], cosine, sine);
        }
        for (int k = 0; k < 3; k++) {
            turn_pair(&a[p][k], &a[q][k], cosine, sine);
        }
    }
}

Mass tern_mass_from_moments(const Moments *moments)
{
    const double mass = moments->mass, *first = moments->first;
    double spread[3][3], axes[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int k = 0; k < 9; k++) {
        spread[k / 3][k % 3] = moments->second[k / 3][k % 3] - first[k / 3] * first[k % 3] / mass;
    }
    diagonalise(spread, axes);
    TernAffine turn = {0};
    for (int k = 0; k < 9; k++) {
        turn.m[k / 3][k % 3] = (float)axes[k / 3][k % 3];
    }
    // Rounding must not leave a needle far from its origin without inertia.
    const double least = 1e-10 * mass;
    const double x = fmax(spread[0][0], least), y = fmax(spread[1][1], least), z = fmax(spread[2][2], least);
    Mass result = {.mass = (float)mass,
                   .center = {(float)(first[0] / mass), (float)(first[1] / mass), (float)(first[2] / mass)},
                   .inertia = {(float)(y + z), (float)(x + z), (float)(x + y)}};
    TernVec3 position, scale;
    tern_affine_to_trs(&turn, &position, &result.axes, &scale);
    return result;
}
