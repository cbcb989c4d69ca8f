/// Macros and small types that every other header needs.
#ifndef TERN_CORE_BASE_H
#define TERN_CORE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __FAST_MATH__
#error "Tern needs exact floating point: remove -ffast-math or -Ofast"
#endif

/// The engine's, as "major.minor.patch".
#define TERN_VERSION "0.1.0"

// Calls skip the dynamic linker's stub where the compiler can arrange that.
#if defined __ELF__ && !defined __clang__
#define TERN_PP_EXPORT __attribute__((visibility("default"), noplt))
#else
#define TERN_PP_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define TERN_API extern "C" TERN_PP_EXPORT
#define TERN_LITERAL(Type) Type
#else
#define TERN_API TERN_PP_EXPORT
#define TERN_LITERAL(Type) (Type)
#endif

#define TERN_INLINE static inline __attribute__((unused))
/// Has the compiler check a function's arguments as printf's. Both places count from 1.
#define TERN_PRINTF(format_index, first_argument) __attribute__((format(printf, format_index, first_argument)))
#define TERN_NORETURN __attribute__((noreturn))
#define TERN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TERN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/// The number of items in an array, which must not be a pointer.
#define TERN_COUNT(array) (sizeof(array) / sizeof((array)[0]))
/// These two may evaluate an argument twice, so that they can be constants.
#define TERN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TERN_MAX(a, b) ((a) > (b) ? (a) : (b))

/// A file compiled into a program by CMake's `tern_embed`. A table of them ends with a null path.
typedef struct TernEmbeddedFile {
    const char *path;
    const void *data; ///< Followed by a zero byte, so that text is a C string.
    size_t size;
} TernEmbeddedFile;

/// The entry of `table` with exactly this path, or null.
TERN_API const TernEmbeddedFile *tern_embedded_find(const TernEmbeddedFile *table, const char *path);

/// Nanoseconds on a steady clock. For measuring only: the simulation must not read it.
TERN_API uint64_t tern_clock_ns(void);

#endif
