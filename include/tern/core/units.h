/// Quantities: numbers whose kind the compiler checks, at no cost at run time. Each is a struct with one member,
/// `value`, in metres, seconds and radians: `TernVelocity speed = {12.5f};`
/// The arithmetic macros evaluate each argument once, and need C; C++ can use the types.
#ifndef TERN_CORE_UNITS_H
#define TERN_CORE_UNITS_H

#include <tern/core/reflect.h>

/// Declares `Name`, which holds a float, and `Name3`, which holds a TernVec3. Both can be fields of reflected structs.
#define TERN_QUANTITY(Name)            \
    TERN_STRUCT(Name, (float, value)); \
    TERN_STRUCT(Name##3, (TernVec3, value))

/// The same for a game whose logic is in integers, in units of its own: `Name` holds an int32_t, and `Name3` has three
/// of `Name` as x, y and z. The arithmetic takes only `Name`, and a quotient rounds toward zero.
#define TERN_WHOLE_QUANTITY(Name)        \
    TERN_STRUCT(Name, (int32_t, value)); \
    TERN_STRUCT(Name##3, (Name, x), (Name, y), (Name, z))

TERN_QUANTITY(TernLength);
TERN_QUANTITY(TernDuration);
TERN_QUANTITY(TernVelocity);
TERN_QUANTITY(TernAcceleration);
TERN_QUANTITY(TernAngle);
TERN_QUANTITY(TernAngularVelocity);

/// Each (C, A, B) says that C = A * B. It also gives B * A, C / A and C / B, and their forms with vectors.
/// A game lists its own in the same way, anywhere before it uses them:
///
///     #define TERN_GAME_PRODUCTS (Force, Mass, TernAcceleration)(Energy, Force, TernLength)
#define TERN_PRODUCTS                                                        \
    (TernLength, TernVelocity, TernDuration)(TernVelocity, TernAcceleration, \
                                             TernDuration)(TernAngle, TernAngularVelocity, TernDuration)

// clang-format off
/// Two quantities of one type.
#define tern_unit_add(a, b) ((TERN_PP_UNIT_SAME(a, b)){_Generic((b).value, \
    float: tern_pp_add, int32_t: tern_pp_add_whole, TernVec3: tern_vec3_add)((a).value, (b).value)})
#define tern_unit_sub(a, b) ((TERN_PP_UNIT_SAME(a, b)){_Generic((b).value, \
    float: tern_pp_sub, int32_t: tern_pp_sub_whole, TernVec3: tern_vec3_sub)((a).value, (b).value)})
/// A quantity times a plain number.
#define tern_unit_scale(a, factor) ((__typeof__(a)){_Generic((a).value, \
    float: tern_pp_mul, int32_t: tern_pp_mul_whole, TernVec3: tern_vec3_scale)((a).value, (factor))})
/// Two scalars of one type: a / b as a plain number, and whether a < b.
#define tern_unit_ratio(a, b) (((TERN_PP_UNIT_SAME(a, b)){(a).value}).value / (b).value)
#define tern_unit_less(a, b) (((TERN_PP_UNIT_SAME(a, b)){(a).value}).value < (b).value)

/// The result's type follows from the products above. With no product that fits, these do not compile.
/// Either factor may be a vector, but not both; a divisor is a scalar.
#define tern_unit_mul(a, b) ((TERN_PP_UNIT_RESULT(TERN_PP_UNIT_MUL, a, b)){ \
    _Generic((void (*)(__typeof__((a).value), __typeof__((b).value)))0, \
        void (*)(float, float): tern_pp_mul, void (*)(int32_t, int32_t): tern_pp_mul_whole, \
        void (*)(TernVec3, float): tern_vec3_scale, void (*)(float, TernVec3): tern_pp_mul3)((a).value, (b).value)})
#define tern_unit_div(a, b) ((TERN_PP_UNIT_RESULT(TERN_PP_UNIT_DIV, a, b)){_Generic((a).value, \
    float: tern_pp_div, int32_t: tern_pp_div_whole, TernVec3: tern_pp_div3)((a).value, (b).value)})
// clang-format on
/// Two vectors, giving the scalar form of their product.
#define tern_unit_dot(a, b) ((TERN_PP_UNIT_RESULT(TERN_PP_UNIT_DOT, a, b)){tern_vec3_dot((a).value, (b).value)})

/// The length of a `Name3`, as a `Name`.
#define tern_unit_magnitude(Name, vector) ((Name){tern_vec3_length(_Generic((vector), Name##3 : (vector)).value)})

// How the macros above work.

// Passing `b` to an imaginary function of `a` makes the compiler's error name both types.
#define TERN_PP_UNIT_SAME(a, b) __typeof__(*((__typeof__(a) *(*)(__typeof__(a)))0)(b))

// A function type stands for the pair of operands. In a square the two orders of the factors are the same pair, which
// _Generic forbids, so there the swapped order gets an array length that nothing matches.
#define TERN_PP_UNIT_PAIR(A, B, repeated) char(*(*)(A, B))[1 + (repeated)]
#define TERN_PP_UNIT_CASE(Result, A, B, repeated) , TERN_PP_UNIT_PAIR(A, B, repeated) : (Result *)0
#define TERN_PP_UNIT_RESULT(cases, a, b)                                                          \
    __typeof__(*_Generic((TERN_PP_UNIT_PAIR(__typeof__(a), __typeof__(b), 0))0 TERN_PP_UNIT_WALK( \
        cases##_0, TERN_PRODUCTS TERN_PP_IF_TUPLE(TERN_GAME_PRODUCTS, TERN_GAME_PRODUCTS, ))))

// Two macros take the products in turn, and the name left over at the end is pasted away.
#define TERN_PP_UNIT_WALK(first, products) TERN_PP_UNIT_END(first products)
#define TERN_PP_UNIT_END(...) TERN_PP_UNIT_END_(__VA_ARGS__)
#define TERN_PP_UNIT_END_(...) __VA_ARGS__##_END
#define TERN_PP_UNIT_BOTH(cases, C, A, B) cases(C, A, B, 0) cases(C, B, A, __builtin_types_compatible_p(A, B))

#define TERN_PP_UNIT_MUL(C, A, B, r) \
    TERN_PP_UNIT_CASE(C, A, B, r) TERN_PP_UNIT_CASE(C##3, A##3, B, r) TERN_PP_UNIT_CASE(C##3, A, B##3, r)
#define TERN_PP_UNIT_MUL_0(C, A, B) TERN_PP_UNIT_BOTH(TERN_PP_UNIT_MUL, C, A, B) TERN_PP_UNIT_MUL_1
#define TERN_PP_UNIT_MUL_1(C, A, B) TERN_PP_UNIT_BOTH(TERN_PP_UNIT_MUL, C, A, B) TERN_PP_UNIT_MUL_0
#define TERN_PP_UNIT_MUL_0_END
#define TERN_PP_UNIT_MUL_1_END

#define TERN_PP_UNIT_DIV(C, A, B, r) TERN_PP_UNIT_CASE(A, C, B, r) TERN_PP_UNIT_CASE(A##3, C##3, B, r)
#define TERN_PP_UNIT_DIV_0(C, A, B) TERN_PP_UNIT_BOTH(TERN_PP_UNIT_DIV, C, A, B) TERN_PP_UNIT_DIV_1
#define TERN_PP_UNIT_DIV_1(C, A, B) TERN_PP_UNIT_BOTH(TERN_PP_UNIT_DIV, C, A, B) TERN_PP_UNIT_DIV_0
#define TERN_PP_UNIT_DIV_0_END
#define TERN_PP_UNIT_DIV_1_END

#define TERN_PP_UNIT_DOT(C, A, B, r) TERN_PP_UNIT_CASE(C, A##3, B##3, r)
#define TERN_PP_UNIT_DOT_0(C, A, B) TERN_PP_UNIT_BOTH(TERN_PP_UNIT_DOT, C, A, B) TERN_PP_UNIT_DOT_1
#define TERN_PP_UNIT_DOT_1(C, A, B) TERN_PP_UNIT_BOTH(TERN_PP_UNIT_DOT, C, A, B) TERN_PP_UNIT_DOT_0
#define TERN_PP_UNIT_DOT_0_END
#define TERN_PP_UNIT_DOT_1_END

TERN_INLINE float tern_pp_add(float a, float b)
{
    return a + b;
}
TERN_INLINE float tern_pp_sub(float a, float b)
{
    return a - b;
}
TERN_INLINE float tern_pp_mul(float a, float b)
{
    return a * b;
}
TERN_INLINE float tern_pp_div(float a, float b)
{
    return a / b;
}
// These wrap round where C's own would overflow.
TERN_INLINE int32_t tern_pp_add_whole(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a + (uint32_t)b);
}
TERN_INLINE int32_t tern_pp_sub_whole(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a - (uint32_t)b);
}
TERN_INLINE int32_t tern_pp_mul_whole(int32_t a, int32_t b)
{
    return (int32_t)((uint32_t)a * (uint32_t)b);
}
TERN_INLINE int32_t tern_pp_div_whole(int32_t a, int32_t b)
{
    return b == -1 ? tern_pp_sub_whole(0, a) : a / b;
}
TERN_INLINE TernVec3 tern_pp_mul3(float a, TernVec3 b)
{
    return tern_vec3_scale(b, a);
}
TERN_INLINE TernVec3 tern_pp_div3(TernVec3 a, float b)
{
    return tern_vec3(a.x / b, a.y / b, a.z / b);
}

#endif
