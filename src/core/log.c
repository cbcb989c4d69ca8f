#include "core/crash.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tern/core.h>

static pthread_mutex_t sink_lock = PTHREAD_MUTEX_INITIALIZER;
static TernLogSink current_sink;
static _Thread_local char last_error[TERN_LOG_MESSAGE_SIZE];

static char recent[RECENT_LOG_SIZE];
static size_t recent_count; // Of all the bytes that went through the ring.

static void remember(const char *text)
{
    for (; *text; text++) {
        recent[recent_count++ % sizeof recent] = *text;
    }
}

size_t tern_log_recent(char text[RECENT_LOG_SIZE])
{
    const size_t end = recent_count;
    size_t at = end - TERN_MIN(end, sizeof recent), count = 0;
    // The oldest line has lost its beginning.
    while (at > 0 && at < end && recent[at++ % sizeof recent] != '\n') {
    }
    while (at < end) {
        text[count++] = recent[at++ % sizeof recent];
    }
    return count;
}

TernLogSink tern_log_set_sink(TernLogSink sink)
{
    pthread_mutex_lock(&sink_lock);
    const TernLogSink old = current_sink;
    current_sink = sink;
    pthread_mutex_unlock(&sink_lock);
    return old;
}

static const char *prefix_of(TernLogLevel level)
{
    static const char *const prefixes[] = {"debug: ", "", "warning: ", "error: "};
    return prefixes[level - TERN_LOG_DEBUG];
}

void tern_log(TernLogLevel level, const char *format, ...)
{
    char message[TERN_LOG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    pthread_mutex_lock(&sink_lock);
    if (level >= TERN_MIN(current_sink.level, TERN_LOG_INFO)) {
        remember(prefix_of(level));
        remember(message);
        remember("\n");
    }
    if (level >= current_sink.level) {
        if (current_sink.write) {
            current_sink.write(current_sink.user, level, message);
        } else {
            fprintf(stderr, "tern: %s%s\n", prefix_of(level), message);
        }
    }
    pthread_mutex_unlock(&sink_lock);
}

const char *tern_error(void)
{
    return last_error;
}

bool tern_set_error(const char *format, ...)
{
    // The old message may be an argument, so it cannot be the destination.
    char message[TERN_LOG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(last_error, message, strlen(message) + 1);
    return false;
}

void tern_panic(const char *file, int line, const char *format, ...)
{
    char message[TERN_LOG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tern_log(TERN_LOG_ERROR, "%s (%s:%d)", message, file, line);
    abort();
}
