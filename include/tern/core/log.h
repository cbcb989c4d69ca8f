/// The log, error messages and assertions.
#ifndef TERN_CORE_LOG_H
#define TERN_CORE_LOG_H

#include <tern/core/base.h>

typedef enum TernLogLevel {
    TERN_LOG_DEBUG = -1,
    TERN_LOG_INFO = 0,
    TERN_LOG_WARNING,
    TERN_LOG_ERROR,
} TernLogLevel;

typedef struct TernLogSink {
    /// Gets each message without a final newline, one call at a time, on the thread that logged it. It must not log.
    /// Null writes to standard error.
    void (*write)(void *user, TernLogLevel level, const char *message);
    void *user;
    TernLogLevel level; ///< Messages below this level are dropped.
} TernLogSink;

/// Replaces the process's sink, which is copied, and returns the old one. Any thread.
TERN_API TernLogSink tern_log_set_sink(TernLogSink sink);

/// Logs one message, cut at TERN_LOG_MESSAGE_SIZE bytes. Any thread.
TERN_API void tern_log(TernLogLevel level, const char *format, ...) TERN_PRINTF(2, 3);

enum {
    TERN_LOG_MESSAGE_SIZE = 4096
};

/// Why the calling thread's last failed call failed. Never null; valid until this thread's next failure.
TERN_API const char *tern_error(void);

/// Sets the calling thread's error and returns false. tern_error() may be an argument, to add context to it.
TERN_API bool tern_set_error(const char *format, ...) TERN_PRINTF(1, 2);

/// Logs a caller's bug and aborts.
TERN_API TERN_NORETURN void tern_panic(const char *file, int line, const char *format, ...) TERN_PRINTF(3, 4);

/// Aborts with a printf-style message unless `condition` holds, in every build. For bugs, never for bad input.
#define TERN_ASSERT(condition, ...) (TERN_LIKELY(condition) ? (void)0 : tern_panic(__FILE__, __LINE__, __VA_ARGS__))

#endif
