/// Reflection: one macro declares a struct or an enum together with its table of fields or names. Types are known by
/// name, so the same declaration in several source files and shared libraries is one type.
#ifndef TERN_CORE_REFLECT_H
#define TERN_CORE_REFLECT_H

#include <tern/core/faults.h>
#include <tern/core/geometry.h>
#include <tern/core/preprocessor.h>
#include <tern/core/random.h>

// A value's defaults are initialisers that its own then override, which is what lets an explicit zero stand.
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#elif defined __clang__
#pragma GCC diagnostic ignored "-Winitializer-overrides"
#else
#pragma GCC diagnostic ignored "-Woverride-init"
#endif

/// How a type's bytes are read.
typedef enum TernTypeKind {
    TERN_KIND_STRUCT,
    TERN_KIND_BOOL,
    TERN_KIND_CHAR,
    TERN_KIND_INT,   ///< Signed, of the type's size.
    TERN_KIND_UINT,  ///< Unsigned, of the type's size.
    TERN_KIND_FLOAT, ///< float or double.
    TERN_KIND_ENUM,
    TERN_KIND_ENTITY,
    TERN_KIND_LIST,
    TERN_KIND_STRING,
    TERN_KIND_OPAQUE, ///< Bytes that reflection cannot see into, such as a pointer.
} TernTypeKind;

typedef enum TernTypeFlags {
    TERN_TYPE_PRESENTATION = 1 << 0, ///< Not part of the simulation: never hashed, snapshotted or read by a tick.
    TERN_TYPE_SERVICE = 1 << 1,      ///< A resource outside the simulation that ticks may read all the same.
    TERN_TYPE_BUNDLE = 1 << 2,       ///< Each field is a component.
    // The registry works out the rest.
    TERN_TYPE_HAS_DEFAULTS = 1 << 8,
    TERN_TYPE_HAS_LISTS = 1 << 9, ///< Or strings.
    TERN_TYPE_HAS_ENTITIES = 1 << 10,
    TERN_TYPE_HAS_OPAQUE = 1 << 11,
} TernTypeFlags;

typedef struct TernType TernType;
typedef struct TernCodec TernCodec;
typedef struct TernYaml TernYaml;

/// A member of a struct.
typedef struct TernField {
    const char *name;
    const TernType *type;
    size_t offset;
    size_t count; ///< 1 unless the field is an array.
} TernField;

typedef struct TernEnumMember {
    const char *name;
    int value;
} TernEnumMember;

/// A registered type never changes or goes away, and equal pointers mean equal types.
struct TernType {
    const char *name;
    size_t size; ///< 0 for a tag.
    size_t alignment;
    TernTypeKind kind;
    uint32_t flags; ///< TernTypeFlags.
    uint32_t id;    ///< Set by the registry: a small number that differs from run to run.
    int line;
    const char *file;   ///< Where it was first declared.
    uint64_t name_hash; ///< Set by the registry: the same in every run.
    const TernField *fields;
    size_t field_count;
    const TernEnumMember *members;
    size_t member_count;
    const TernType *element;       ///< Of a list.
    const TernType *const *brings; ///< Components that an entity gets along with this one.
    size_t bring_count;
    const void *defaults;         ///< A whole value. Null registers zeros.
    void (*destroy)(void *value); ///< Called when the world drops a presentation or service value. May be null.
    /// The type's own form in YAML, as tern/save/value.h describes. Either may be null.
    bool (*read)(TernCodec *codec, const TernYaml *node, void *value);
    void (*write)(TernCodec *codec, const void *value);
};

/// Registers a copy of `type`, or finds the one already registered under its name. Any thread. Returns null and sets
/// tern_error(), naming both places, if that one has another layout.
TERN_API const TernType *tern_type_register(const TernType *type);
/// Null if there is no such type. It finds a declared one if any code of the program uses it, whether that has run or
/// not.
TERN_API const TernType *tern_type_find(const char *name);
/// The type with this id, or null past the last. A declared type gets its id when it is first used or found.
TERN_API const TernType *tern_type_at(size_t id);
/// The type of a number, bool, char or opaque byte.
TERN_API const TernType *tern_type_scalar(TernTypeKind kind, size_t size);
/// Null if there is no such field.
TERN_API const TernField *tern_type_field(const TernType *type, const char *name);

/// The first member with this value, or null.
TERN_API const char *tern_enum_name(const TernType *type, int value);
/// Finds a member by name, in any letter case. Returns false and sets tern_error(), listing the members, if none fits.
TERN_API bool tern_enum_value(const TernType *type, const char *name, int *value);

/// The `const TernType *` of a declared type. Any thread.
#define TERN_TYPE(Type) (TERN_PP_NAMES(Type), TERN_PP_PASTE(tern_pp_type_of_, Type)())

/// Declares a struct and its reflection: `TERN_STRUCT(Ship, (TernVec3, velocity), (float, tanks, 4));`
/// It takes up to 32 entries:
///
///     (Type, name)                  a field; the type is one word, so use uint32_t for unsigned int
///     (Type, name, count)           an array
///     aligned(32, Type, name...)    either of those, at a larger alignment
///     opaque(CType, name)           a field that reflection skips; not for simulation data
///     list(Type, name)              a growing array, in a world's data
///     brings(Component)             a component, or a bundle's, that comes along with its defaults if missing
///     presentation, service         see TernTypeFlags
///     destroy(function)             see TernType.destroy
///     codec(read, write)            see TernType.read
///
/// Fields default to zero. To give others, define this before the declaration, in the order of the fields:
/// `#define TERN_DEFAULTS_Ship (.velocity = {0, 1, 0})`
#define TERN_STRUCT(...) \
    TERN_PP_IF_SHALLOW(TERN_PP_CHECKED_STRUCT, TERN_PP_STRUCT)(TERN_PP_FIRST(__VA_ARGS__), __VA_ARGS__)

/// Declares an enum and its names: `TERN_ENUM(Weather, CLEAR, RAIN, (STORM, 10));`. Up to 32 members.
#define TERN_ENUM(Name, ...)                                                                               \
    typedef enum Name {                                                                                    \
        TERN_PP_EACH(TERN_PP_ENUMERATOR, ~, __VA_ARGS__)                                                   \
    } Name;                                                                                                \
    TERN_PP_DECLARE(Name, const TernEnumMember members[] = {TERN_PP_EACH(TERN_PP_MEMBER, ~, __VA_ARGS__)}; \
                    type.kind = TERN_KIND_ENUM; type.members = members; type.member_count = TERN_COUNT(members);)

/// A value with the type's defaults: `TERN_VALUE(TernTransform, .position = {0, 1, 0})`. Name every field you give.
#define TERN_VALUE(...)                                                            \
    (TERN_PP_FIRST(__VA_ARGS__))                                                   \
    {                                                                              \
        TERN_PP_DEFAULTS_FOR(TERN_PP_FIRST(__VA_ARGS__)) TERN_PP_REST(__VA_ARGS__) \
    }

/// A type's default initialisers, for nesting: `#define TERN_DEFAULTS_Seat (.at = {TERN_DEFAULTS(TernTransform)})`
/// They nest up to four deep.
#define TERN_DEFAULTS TERN_PP_FREE_DEPTH

/// Gives a struct that is already declared its reflection. It takes the entries of TERN_STRUCT.
#define TERN_REFLECT(...) TERN_PP_REFLECT(TERN_PP_FIRST(__VA_ARGS__), __VA_ARGS__)

// How the macros above work. Each entry becomes a triple: (struct member), (TernField), (statements).

#define TERN_PP_STRUCT(Name, ...)                       \
    typedef struct Name {                               \
        TERN_PP_EACH(TERN_PP_ENTRY_MEMBER, __VA_ARGS__) \
    } Name;                                             \
    TERN_PP_REFLECT(Name, __VA_ARGS__)

#define TERN_PP_CHECKED_STRUCT(Name, ...)                                                                   \
    TERN_PP_UNLESS(TERN_PP_FAULTS(TERN_PP_JUDGE_ENTRY, __VA_ARGS__), TERN_PP_STRUCT, TERN_PP_SIFTED_STRUCT) \
    (Name, __VA_ARGS__)
#define TERN_PP_SIFTED_STRUCT(Name, ...) \
    TERN_PP_APPLY(TERN_PP_STRUCT, Name, Name TERN_PP_EACH(TERN_PP_SIFT_ENTRY, __VA_ARGS__))

#define TERN_PP_REFLECT(Name, ...)                                                                                     \
    TERN_PP_DECLARE(Name, typedef Name Self __attribute__((unused)); const TernType *brings[32];                       \
                    const TernField fields[] = {TERN_PP_EACH(TERN_PP_ENTRY_FIELD, __VA_ARGS__){NULL, NULL, 0, 0}};     \
                    type.fields = fields; type.field_count = TERN_COUNT(fields) - 1; brings[0] = NULL;                 \
                    type.brings = brings;                                                                              \
                    TERN_PP_IF_TUPLE(TERN_PP_PASTE(TERN_DEFAULTS_, Name), TERN_PP_SET_DEFAULTS, TERN_PP_NOTHING)(Name) \
                        TERN_PP_EACH(TERN_PP_ENTRY_OPTION, __VA_ARGS__))
#define TERN_PP_SET_DEFAULTS(Name)                      \
    static const Name defaults = {TERN_DEFAULTS(Name)}; \
    type.defaults = &defaults;

// A type's name, known before the type is registered. tern_pp_offer lists an offer, or withdraws one that is listed.
typedef struct TernPpOffer {
    const char *name;
    const TernType *(*declare)(void);
    struct TernPpOffer *next, **link;
} TernPpOffer;
TERN_API void tern_pp_offer(TernPpOffer *offer);
// As tern_type_register, but a failure aborts.
TERN_API const TernType *tern_pp_type_declare(const TernType *type);

// The loader calls `function` as the program or library comes and goes. Unlike a constructor, this is dropped with the
// function that it stands in, so a source file pays only for the types that it uses.
#ifdef __ELF__
#define TERN_PP_AT_LOAD(function)                                                      \
    static void (*at_load)(void) __attribute__((section(".init_array"))) = function;   \
    static void (*at_unload)(void) __attribute__((section(".fini_array"))) = function; \
    __asm__ volatile("" : : "r"(&at_load), "r"(&at_unload));
#else
#define TERN_PP_AT_LOAD(function)
#endif
#ifndef TERN_PP_KEEP
#define TERN_PP_KEEP
#endif

#define TERN_PP_DECLARE(Name, ...)                                                                            \
    static inline const TernType *TERN_PP_PASTE(tern_pp_type_of_, Name)(void);                                \
    TERN_PP_COLD void TERN_PP_PASTE(tern_pp_offer_, Name)(void)                                               \
    {                                                                                                         \
        static TernPpOffer offer = {TERN_PP_STRING(Name), TERN_PP_PASTE(tern_pp_type_of_, Name), NULL, NULL}; \
        tern_pp_offer(&offer);                                                                                \
    }                                                                                                         \
    TERN_PP_KEEP TERN_PP_COLD const TernType *TERN_PP_PASTE(tern_pp_declare_, Name)(void)                     \
    {                                                                                                         \
        TERN_PP_AT_LOAD(TERN_PP_PASTE(tern_pp_offer_, Name))                                                  \
        TernType type = TERN_PP_ZERO;                                                                         \
        type.name = TERN_PP_STRING(Name);                                                                     \
        type.size = sizeof(Name);                                                                             \
        type.alignment = __alignof__(Name);                                                                   \
        type.file = __FILE__;                                                                                 \
        type.line = __LINE__;                                                                                 \
        __VA_ARGS__                                                                                           \
        return tern_pp_type_declare(&type);                                                                   \
    }                                                                                                         \
    TERN_PP_TYPE_OF(TERN_PP_PASTE(tern_pp_type_of_, Name), TERN_PP_PASTE(tern_pp_declare_, Name)())

// TERN_TYPE behind a function that the compiler may lift out of a loop.
#define TERN_PP_TYPE(Type) (TERN_PP_NAMES(Type), TERN_PP_PASTE(TERN_PP_PASTE(tern_pp_type_of_, Type), _once)())
// Makes the first error about a misspelt type name that type, and not a function.
#define TERN_PP_NAMES(Type) (void)sizeof(Type)

#define TERN_PP_TYPE_OF(function, declare)                                 \
    TERN_INLINE const TernType *function(void)                             \
    {                                                                      \
        static const TernType *cached;                                     \
        const TernType *type = __atomic_load_n(&cached, __ATOMIC_ACQUIRE); \
        if (TERN_UNLIKELY(!type)) {                                        \
            type = (declare);                                              \
            __atomic_store_n(&cached, type, __ATOMIC_RELEASE);             \
        }                                                                  \
        return type;                                                       \
    }                                                                      \
    TERN_PP_CONSTANT const TernType *TERN_PP_PASTE(function, _once)(void)  \
    {                                                                      \
        return function();                                                 \
    }                                                                      \
    struct TernType

// A macro cannot expand inside itself, so TERN_DEFAULTS stands for the first of these that is not being expanded.
#define TERN_PP_DEPTH_1(Type) TERN_PP_DEFAULTS(TERN_DEFAULTS_##Type)
#define TERN_PP_DEPTH_2(Type) TERN_PP_DEFAULTS(TERN_DEFAULTS_##Type)
#define TERN_PP_DEPTH_3(Type) TERN_PP_DEFAULTS(TERN_DEFAULTS_##Type)
#define TERN_PP_DEPTH_4(Type) TERN_PP_DEFAULTS(TERN_DEFAULTS_##Type)
#define TERN_PP_FREE_DEPTH           \
    TERN_PP_IF_FREE(TERN_PP_DEPTH_1, \
                    TERN_PP_IF_FREE(TERN_PP_DEPTH_2, TERN_PP_IF_FREE(TERN_PP_DEPTH_3, TERN_PP_DEPTH_4)))
#define TERN_PP_IF_FREE(depth, otherwise) TERN_PP_SECOND(depth(TERN_PP_ANY_TYPE) depth, otherwise)
#define TERN_DEFAULTS_TERN_PP_ANY_TYPE (~)
#define TERN_PP_DEFAULTS_FOR(Type) TERN_DEFAULTS(Type)
#define TERN_PP_DEFAULTS(tuple) TERN_PP_IF_TUPLE(tuple, TERN_PP_DEFAULTS_OF, TERN_PP_NOTHING)(tuple)
#define TERN_PP_DEFAULTS_OF(tuple) TERN_PP_OPEN tuple,

#define TERN_PP_ENTRY(entry) TERN_PP_IF_TUPLE(entry, TERN_PP_ENTRY_PLAIN, TERN_PP_ENTRY_NAMED)(entry)
#define TERN_PP_ENTRY_PLAIN(entry) TERN_PP_ENTRY_aligned(1, TERN_PP_OPEN entry)
#define TERN_PP_ENTRY_NAMED(entry) TERN_PP_IS_##entry
#define TERN_PP_ENTRY_MEMBER(i, entry) TERN_PP_CALL(TERN_PP_PART_0, TERN_PP_ENTRY(entry))
#define TERN_PP_ENTRY_FIELD(i, entry) TERN_PP_CALL(TERN_PP_PART_1, TERN_PP_ENTRY(entry))
#define TERN_PP_ENTRY_OPTION(i, entry) TERN_PP_CALL(TERN_PP_PART_2, TERN_PP_ENTRY(entry))
#define TERN_PP_PART_0(a, b, c) TERN_PP_OPEN a
#define TERN_PP_PART_1(a, b, c) TERN_PP_OPEN b
#define TERN_PP_PART_2(a, b, c) TERN_PP_OPEN c

#define TERN_PP_ENTRY_aligned(n, ...) TERN_PP_PASTE(TERN_PP_FIELD_, TERN_PP_MORE(__VA_ARGS__))(n, __VA_ARGS__)
#define TERN_PP_FIELD_1(n, Type, name)                                       \
    (TERN_PP_NO_POINTER(Type, name) Type name __attribute__((aligned(n)));), \
        ({#name, TERN_TYPE(Type), offsetof(Self, name), 1}, ), ()
#define TERN_PP_FIELD_2(n, Type, name, count)                                       \
    (TERN_PP_NO_POINTER(Type, name) Type name[count] __attribute__((aligned(n)));), \
        ({#name, TERN_TYPE(Type), offsetof(Self, name), (count)}, ), ()
#define TERN_PP_IS_aligned(...) TERN_PP_ENTRY_aligned(__VA_ARGS__)
#define TERN_PP_IS_opaque(CType, name) \
    (CType name;), ({#name, tern_type_scalar(TERN_KIND_OPAQUE, 1), offsetof(Self, name), sizeof(CType)}, ), ()
#define TERN_PP_IS_brings(Type) (), (), (brings[type.bring_count++] = TERN_TYPE(Type);)
#define TERN_PP_IS_presentation (), (), (type.flags |= TERN_TYPE_PRESENTATION;)
#define TERN_PP_IS_service (), (), (type.flags |= TERN_TYPE_SERVICE;)
#define TERN_PP_IS_destroy(function) (), (), (type.destroy = (function);)
#define TERN_PP_IS_codec(reader, writer) (), (), (type.read = (reader); type.write = (writer);)

#define TERN_PP_ENUMERATOR(i, entry) TERN_PP_IF_TUPLE(entry, TERN_PP_ENUMERATOR_SET entry, entry),
#define TERN_PP_ENUMERATOR_SET(name, value) name = (value)
#define TERN_PP_MEMBER(i, entry) TERN_PP_MEMBER_(TERN_PP_IF_TUPLE(entry, TERN_PP_FIRST entry, entry))
#define TERN_PP_MEMBER_(name) {TERN_PP_STRING(name), name},

#define TERN_PP_SCALAR(Type, kind) TERN_PP_TYPE_OF(tern_pp_type_of_##Type, tern_type_scalar(kind, sizeof(Type)))
TERN_PP_SCALAR(bool, TERN_KIND_BOOL);
#ifndef __cplusplus
#define tern_pp_type_of__Bool tern_pp_type_of_bool
#endif
TERN_PP_SCALAR(char, TERN_KIND_CHAR);
TERN_PP_SCALAR(int, TERN_KIND_INT);
TERN_PP_SCALAR(int8_t, TERN_KIND_INT);
TERN_PP_SCALAR(int16_t, TERN_KIND_INT);
TERN_PP_SCALAR(int32_t, TERN_KIND_INT);
TERN_PP_SCALAR(int64_t, TERN_KIND_INT);
TERN_PP_SCALAR(unsigned, TERN_KIND_UINT);
TERN_PP_SCALAR(uint8_t, TERN_KIND_UINT);
TERN_PP_SCALAR(uint16_t, TERN_KIND_UINT);
TERN_PP_SCALAR(uint32_t, TERN_KIND_UINT);
TERN_PP_SCALAR(uint64_t, TERN_KIND_UINT);
TERN_PP_SCALAR(float, TERN_KIND_FLOAT);
TERN_PP_SCALAR(double, TERN_KIND_FLOAT);

TERN_REFLECT(TernVec2, (float, x), (float, y));
TERN_REFLECT(TernVec3, (float, x), (float, y), (float, z));
TERN_REFLECT(TernVec4, (float, x), (float, y), (float, z), (float, w));
TERN_REFLECT(TernQuat, (float, x), (float, y), (float, z), (float, w));
TERN_REFLECT(TernDVec3, (double, x), (double, y), (double, z));
TERN_REFLECT(TernDQuat, (double, x), (double, y), (double, z), (double, w));
TERN_REFLECT(TernMat4, (float, m, 16));
TERN_REFLECT(TernAffine, (float, m, 12));
TERN_REFLECT(TernRect, (float, x), (float, y), (float, width), (float, height));
TERN_REFLECT(TernInterval, (float, min), (float, max));
TERN_REFLECT(TernBounds, (TernVec3, min), (TernVec3, max));
TERN_REFLECT(TernRay, (TernVec3, origin), (TernVec3, direction));
TERN_REFLECT(TernRandom, (uint64_t, key), (uint64_t, draws));
TERN_REFLECT(TernColor, (float, r), (float, g), (float, b), (float, a));
TERN_REFLECT(TernColor8, (uint8_t, r), (uint8_t, g), (uint8_t, b), (uint8_t, a));

#endif
