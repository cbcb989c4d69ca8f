#include "ecs/reduce.h"

#include <math.h>
#include <string.h>

// Whole numbers are summed as unsigned, so that they wrap instead of overflowing.
#define FOLD(Type, Wrapping, lowest, highest)                                  \
    do {                                                                       \
        Type a, b;                                                             \
        memcpy(&a, total, sizeof a);                                           \
        memcpy(&b, partial ? partial : total, sizeof b);                       \
        if (kind == TERN_PARAM_SUM) {                                          \
            a = partial ? (Type)((Wrapping)a + (Wrapping)b) : (Type)0;         \
        } else if (!partial) {                                                 \
            a = kind == TERN_PARAM_MINIMUM ? (Type)(highest) : (Type)(lowest); \
        } else if (kind == TERN_PARAM_MINIMUM ? b < a : b > a) {               \
            a = b;                                                             \
        }                                                                      \
        memcpy(total, &a, sizeof a);                                           \
    } while (0)

static void fold_signed(TernParamKind kind, size_t size, char *total, const char *partial)
{
    if (size == 1) {
        FOLD(int8_t, uint64_t, INT8_MIN, INT8_MAX);
    } else if (size == 2) {
        FOLD(int16_t, uint64_t, INT16_MIN, INT16_MAX);
    } else if (size == 4) {
        FOLD(int32_t, uint64_t, INT32_MIN, INT32_MAX);
    } else {
        FOLD(int64_t, uint64_t, INT64_MIN, INT64_MAX);
    }
}

static void fold_unsigned(TernParamKind kind, size_t size, char *total, const char *partial)
{
    if (size == 1) {
        FOLD(uint8_t, uint64_t, 0, UINT8_MAX);
    } else if (size == 2) {
        FOLD(uint16_t, uint64_t, 0, UINT16_MAX);
    } else if (size == 4) {
        FOLD(uint32_t, uint64_t, 0, UINT32_MAX);
    } else {
        FOLD(uint64_t, uint64_t, 0, UINT64_MAX);
    }
}

// A null `partial` starts the total.
static void fold(TernParamKind kind, const TernType *type, char *total, const char *partial)
{
    if (type->kind == TERN_KIND_FLOAT && type->size == sizeof(float)) {
        FOLD(float, float, -INFINITY, INFINITY);
    } else if (type->kind == TERN_KIND_FLOAT) {
        FOLD(double, double, -INFINITY, INFINITY);
    } else if (type->kind == TERN_KIND_INT) {
        fold_signed(kind, type->size, total, partial);
    } else if (type->kind == TERN_KIND_UINT) {
        fold_unsigned(kind, type->size, total, partial);
    } else if (type->kind == TERN_KIND_BOOL) {
        FOLD(bool, int, false, true);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const TernField *field = &type->fields[i];
        for (size_t k = 0; k < field->count; k++) {
            const size_t offset = field->offset + k * field->type->size;
            fold(kind, field->type, total + offset, partial ? partial + offset : NULL);
        }
    }
}

void tern_reduce_start(const TernParam *param, void *value)
{
    memcpy(value, param->type->defaults, param->type->size);
    if (param->kind != TERN_PARAM_REDUCE) {
        fold(param->kind, param->type, value, NULL);
    }
}

void tern_reduce_merge(const TernParam *param, void *total, const void *partial)
{
    if (param->kind == TERN_PARAM_REDUCE) {
        param->combine(total, partial);
    } else {
        fold(param->kind, param->type, total, partial);
    }
}
