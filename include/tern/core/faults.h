/// How the declaration macros turn a slip in their arguments into one short error. Nothing here is for use in a game.
///
/// A judge gives nothing for a good argument, and for a bad one a fault: the words of a message, in parentheses.
#ifndef TERN_CORE_FAULTS_H
#define TERN_CORE_FAULTS_H

#include <tern/core/preprocessor.h>

// clang-format off
// Gives `good` if there are no faults. Otherwise it reports the first, and gives `bad`.
#define TERN_PP_UNLESS(faults, good, bad) TERN_PP_IF_TUPLE(faults, TERN_PP_REFUSE, TERN_PP_ACCEPT)(faults, good, bad)
#define TERN_PP_ACCEPT(faults, good, bad) good
#define TERN_PP_REFUSE(faults, good, bad) TERN_PP_ERROR(TERN_PP_FIRST(TERN_PP_SPLIT faults)) bad
#define TERN_PP_SPLIT(...) (__VA_ARGS__),
#define TERN_PP_ERROR(fault) TERN_PP_ERROR_(fault)
#define TERN_PP_ERROR_(fault) TERN_PP_PRAGMA(GCC error TERN_PP_WORDS fault)
#define TERN_PP_PRAGMA(text) _Pragma(TERN_PP_STRING(text))
#define TERN_PP_WORDS(...) #__VA_ARGS__

// The faults of the arguments after the first. Past 32 of them, TERN_PP_ANY_MORE gives an argument and not 0 or 1.
#define TERN_PP_FAULTS(judge, ...) TERN_PP_FAULTS_(TERN_PP_ANY_MORE(__VA_ARGS__))(judge, __VA_ARGS__)
#define TERN_PP_FAULTS_(any) TERN_PP_IF_TUPLE(any, TERN_PP_SURPLUS, TERN_PP_IF_COUNTED)(any)
#define TERN_PP_IF_COUNTED(any) TERN_PP_IF_TUPLE(TERN_PP_BIT_##any, TERN_PP_EACH, TERN_PP_TOO_MANY)
#define TERN_PP_SURPLUS(any) TERN_PP_TOO_MANY
#define TERN_PP_TOO_MANY(judge, name, ...) (name has more than 32 entries)
#define TERN_PP_BIT_0 ()
#define TERN_PP_BIT_1 ()

// A comma and the argument if it has no fault. Going on without the bad ones spares the errors that they would cause.
#define TERN_PP_SIFT(fault, a) TERN_PP_IF_TUPLE(fault, TERN_PP_NOTHING, TERN_PP_APPEND)(a)
#define TERN_PP_APPEND(a) , a
#define TERN_PP_APPLY(macro, ...) macro(__VA_ARGS__)

// Gives `yes` if nothing follows the parentheses that `a` starts with.
#define TERN_PP_IF_ALONE(a, yes, no) \
    TERN_PP_IF_TUPLE(TERN_PP_NOTHING a, no, TERN_PP_IF_TUPLE(TERN_PP_NOTHING a (), yes, no))

// Judges `a`, which is a word and its arguments. `rule` is that pasted to a prefix, so that a known word has become
// (how many arguments it takes, how many it has after the first, the form to show).
#define TERN_PP_JUDGE(a, rule, unknown) TERN_PP_IF_TUPLE(rule, TERN_PP_JUDGE_KNOWN, unknown)(a, rule)
#define TERN_PP_JUDGE_KNOWN(a, rule) TERN_PP_IF_ALONE(rule, TERN_PP_JUDGE_COUNT, TERN_PP_UNPARTED)(a, rule)
#define TERN_PP_UNPARTED(entry, ...) (expected a comma within entry)
#define TERN_PP_JUDGE_COUNT(a, rule) TERN_PP_IF_TUPLE(TERN_PP_FITS rule, TERN_PP_NOTHING, TERN_PP_MISCOUNTED)(a, rule)
#define TERN_PP_MISCOUNTED(a, rule) (a has the wrong number of arguments; write TERN_PP_FORM rule)
#define TERN_PP_TAKES(count, form, ...) (count, TERN_PP_MORE(__VA_ARGS__), form)
#define TERN_PP_FORM(count, more, form) form
#define TERN_PP_FITS(count, more, form) TERN_PP_FITS_##count##_##more
#define TERN_PP_FITS_1_0 ()
#define TERN_PP_FITS_2_1 ()
#define TERN_PP_FITS_3_2 ()
#define TERN_PP_FITS_2or3_1 ()
#define TERN_PP_FITS_2or3_2 ()
#define TERN_PP_FITS_3or4_2 ()
#define TERN_PP_FITS_3or4_3 ()

// The entries of TERN_STRUCT. Judging the engine's own, three or more includes deep, would slow every compilation.
#define TERN_PP_IF_SHALLOW(yes, no) TERN_PP_IF_TUPLE(TERN_PP_PASTE(TERN_PP_LEVEL_, __INCLUDE_LEVEL__), yes, no)
#define TERN_PP_LEVEL_0 ()
#define TERN_PP_LEVEL_1 ()
#define TERN_PP_LEVEL_2 ()
#define TERN_PP_JUDGE_ENTRY(i, a) TERN_PP_IF_TUPLE(a, TERN_PP_JUDGE_FIELD, TERN_PP_JUDGE_OPTION)(a)
#define TERN_PP_SIFT_ENTRY(i, a) TERN_PP_SIFT(TERN_PP_JUDGE_ENTRY(i, a), a)
#define TERN_PP_JUDGE_OPTION(a) TERN_PP_JUDGE(a, TERN_PP_RULE_##a, TERN_PP_NO_ENTRY)
#define TERN_PP_NO_ENTRY(a, rule) (unknown entry a; write fields as (Type, name), or see TERN_STRUCT for other entries)
#define TERN_PP_JUDGE_FIELD(a) \
    TERN_PP_JUDGE_KNOWN(a, TERN_PP_FIELD_RULE a) TERN_PP_JUDGE_TYPE(a, TERN_PP_FIRST(TERN_PP_TYPE_WORD a))
#define TERN_PP_FIELD_RULE(...) TERN_PP_TAKES(2or3, (Type, name) or (Type, name, count), __VA_ARGS__)

#define TERN_PP_RULE_aligned(...) TERN_PP_TAKES(3or4, aligned(bytes, Type, name), __VA_ARGS__)
#define TERN_PP_RULE_opaque(...)  TERN_PP_TAKES(2, opaque(CType, name), __VA_ARGS__)
#define TERN_PP_RULE_list(...)    TERN_PP_TAKES(2, list(Type, name), __VA_ARGS__)
#define TERN_PP_RULE_brings(...)  TERN_PP_TAKES(1, brings(Type) for each, __VA_ARGS__)
#define TERN_PP_RULE_destroy(...) TERN_PP_TAKES(1, destroy(function), __VA_ARGS__)
#define TERN_PP_RULE_codec(...)   TERN_PP_TAKES(2, codec(read, write), __VA_ARGS__)
#define TERN_PP_RULE_presentation (1, 0, ~)
#define TERN_PP_RULE_service      (1, 0, ~)
#define TERN_PP_RULE_tag          (1, 0, ~)
#define TERN_PP_RULE_bundle       (1, 0, ~)

// A type that starts with one of these words has no reflection, but for `unsigned` alone.
#define TERN_PP_TYPE_WORD(...) TERN_PP_WORD_##__VA_ARGS__,
#define TERN_PP_JUDGE_TYPE(a, word) TERN_PP_IF_TUPLE(word, TERN_PP_JUDGE_WORD, TERN_PP_NOTHING)(a, word)
#define TERN_PP_JUDGE_WORD(a, word) TERN_PP_IF_ALONE(word, TERN_PP_NOTHING, TERN_PP_NO_TYPE)(a)
#define TERN_PP_NO_TYPE(a) (the type in a must be one word of fixed size, such as uint32_t, TernEntity or TernString)
#define TERN_PP_WORD_unsigned ()
#define TERN_PP_WORD_signed () ~
#define TERN_PP_WORD_short () ~
#define TERN_PP_WORD_long () ~
#define TERN_PP_WORD_size_t () ~
#define TERN_PP_WORD_const () ~
#define TERN_PP_WORD_struct () ~
#define TERN_PP_WORD_enum () ~

// A member of the struct. The class of pointers is 5.
#ifdef __cplusplus
#define TERN_PP_NO_POINTER(Type, name)
#else
#define TERN_PP_NO_POINTER(Type, name) \
    _Static_assert(__builtin_classify_type(*(Type *)1) != 5, \
                   "the field " #name " is a pointer; use a TernEntity, a TernString, a list or opaque(CType, name)");
#endif
// clang-format on

#endif
