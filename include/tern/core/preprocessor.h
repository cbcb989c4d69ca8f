/// Preprocessor machinery behind the declaration macros. Nothing named TERN_PP_ is for use in a game.
#ifndef TERN_CORE_PREPROCESSOR_H
#define TERN_CORE_PREPROCESSOR_H

#define TERN_PP_PASTE(a, b) TERN_PP_PASTE_(a, b)
#define TERN_PP_PASTE_(a, b) a##b
#define TERN_PP_STRING(a) TERN_PP_STRING_(a)
#define TERN_PP_STRING_(a) #a
#define TERN_PP_OPEN(...) __VA_ARGS__
#define TERN_PP_NOTHING(...)
#define TERN_PP_CALL(macro, ...) macro(__VA_ARGS__)

#define TERN_PP_FIRST(...) TERN_PP_FIRST_(__VA_ARGS__, ~)
#define TERN_PP_FIRST_(a, ...) a
#define TERN_PP_SECOND(...) TERN_PP_SECOND_(__VA_ARGS__, ~)
#define TERN_PP_SECOND_(a, b, ...) b
// All but the first argument, with a comma after each.
#define TERN_PP_REST(...) TERN_PP_REST_(__VA_ARGS__, )
#define TERN_PP_REST_(a, ...) __VA_ARGS__

// Gives `yes` if `a` starts with a parenthesis, else `no`.
#define TERN_PP_IF_TUPLE(a, yes, no) TERN_PP_PASTE(TERN_PP_IF_, TERN_PP_SECOND(TERN_PP_PROBE a, 0))(yes, no)
#define TERN_PP_PROBE(...) ~, 1, ~
#define TERN_PP_IF_0(yes, no) no
#define TERN_PP_IF_1(yes, no) yes

// The number of arguments after the first, and whether there are any.
#define TERN_PP_MORE(...)                                                                                             \
    TERN_PP_PICK(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, \
                 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, ~)
#define TERN_PP_ANY_MORE(...)                                                                                        \
    TERN_PP_PICK(__VA_ARGS__, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, \
                 1, 1, 1, 0, ~)
#define TERN_PP_PICK(a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18, a19, a20, \
                     a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, n, ...)                            \
    n

// Applies m(index, argument) to each argument after the first.
#define TERN_PP_EACH(m, ...) TERN_PP_PASTE(TERN_PP_EACH_, TERN_PP_MORE(__VA_ARGS__))(m, 0, __VA_ARGS__, ~)
#define TERN_PP_EACH_0(...)
#define TERN_PP_EACH_1(m, i, h, a, ...) m(i, a) TERN_PP_EACH_0(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_2(m, i, h, a, ...) m(i, a) TERN_PP_EACH_1(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_3(m, i, h, a, ...) m(i, a) TERN_PP_EACH_2(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_4(m, i, h, a, ...) m(i, a) TERN_PP_EACH_3(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_5(m, i, h, a, ...) m(i, a) TERN_PP_EACH_4(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_6(m, i, h, a, ...) m(i, a) TERN_PP_EACH_5(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_7(m, i, h, a, ...) m(i, a) TERN_PP_EACH_6(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_8(m, i, h, a, ...) m(i, a) TERN_PP_EACH_7(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_9(m, i, h, a, ...) m(i, a) TERN_PP_EACH_8(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_10(m, i, h, a, ...) m(i, a) TERN_PP_EACH_9(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_11(m, i, h, a, ...) m(i, a) TERN_PP_EACH_10(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_12(m, i, h, a, ...) m(i, a) TERN_PP_EACH_11(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_13(m, i, h, a, ...) m(i, a) TERN_PP_EACH_12(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_14(m, i, h, a, ...) m(i, a) TERN_PP_EACH_13(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_15(m, i, h, a, ...) m(i, a) TERN_PP_EACH_14(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_16(m, i, h, a, ...) m(i, a) TERN_PP_EACH_15(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_17(m, i, h, a, ...) m(i, a) TERN_PP_EACH_16(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_18(m, i, h, a, ...) m(i, a) TERN_PP_EACH_17(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_19(m, i, h, a, ...) m(i, a) TERN_PP_EACH_18(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_20(m, i, h, a, ...) m(i, a) TERN_PP_EACH_19(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_21(m, i, h, a, ...) m(i, a) TERN_PP_EACH_20(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_22(m, i, h, a, ...) m(i, a) TERN_PP_EACH_21(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_23(m, i, h, a, ...) m(i, a) TERN_PP_EACH_22(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_24(m, i, h, a, ...) m(i, a) TERN_PP_EACH_23(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_25(m, i, h, a, ...) m(i, a) TERN_PP_EACH_24(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_26(m, i, h, a, ...) m(i, a) TERN_PP_EACH_25(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_27(m, i, h, a, ...) m(i, a) TERN_PP_EACH_26(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_28(m, i, h, a, ...) m(i, a) TERN_PP_EACH_27(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_29(m, i, h, a, ...) m(i, a) TERN_PP_EACH_28(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_30(m, i, h, a, ...) m(i, a) TERN_PP_EACH_29(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_31(m, i, h, a, ...) m(i, a) TERN_PP_EACH_30(m, i + 1, a, __VA_ARGS__)
#define TERN_PP_EACH_32(m, i, h, a, ...) m(i, a) TERN_PP_EACH_31(m, i + 1, a, __VA_ARGS__)

#ifdef __cplusplus
#define TERN_PP_ZERO \
    {                \
    }
#else
#define TERN_PP_ZERO \
    {                \
        0            \
    }
#endif

// Without optimisation only inline functions are dropped when unused.
#ifdef __OPTIMIZE__
#define TERN_PP_COLD static __attribute__((noinline, cold, unused))
#define TERN_PP_CONSTANT static __attribute__((noinline, const, unused))
#define TERN_PP_MERGED static inline __attribute__((always_inline))
#else
#define TERN_PP_COLD static inline __attribute__((unused))
#define TERN_PP_CONSTANT static inline __attribute__((unused))
#define TERN_PP_MERGED static inline
#endif

#endif
