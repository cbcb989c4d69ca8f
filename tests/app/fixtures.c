#include "fixtures.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

TernApp *app_with(TernAppDesc desc)
{
    journal();
    return tern_app_create_bare(&desc);
}

TernApp *new_app(void)
{
    return app_with((TernAppDesc){.threads = 2, .shuffle = true});
}

void run_ticks(TernApp *app, int count)
{
    for (int i = 0; i < count; i++) {
        assert_ok(tern_app_step(app));
    }
}

int score_of(TernApp *app)
{
    return tern_resource(tern_app_world(app), Score)->value;
}

size_t entity_count(TernApp *app)
{
    return tern_world_stats(tern_app_world(app)).entities;
}

void check_ok(bool ok, const char *file, int line)
{
    if (!ok) {
        print_error("refused: %s\n", tern_error());
        _fail(file, line);
    }
}

void check_refused(bool ok, const char *const *parts, const char *file, int line)
{
    if (ok) {
        print_error("expected a refusal with \"%s\"\n", parts[0]);
        _fail(file, line);
    }
    for (; *parts; parts++) {
        check_contains(tern_error(), *parts, file, line);
    }
}

typedef struct Page {
    char text[1 << 14];
    size_t length;
} Page;

static Page notes, logged;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void append(Page *page, const char *separator, const char *text)
{
    pthread_mutex_lock(&lock);
    snprintf(page->text + page->length, sizeof page->text - page->length, "%s%s", page->length ? separator : "", text);
    page->length += strlen(page->text + page->length);
    pthread_mutex_unlock(&lock);
}

static const char *turn(Page *page)
{
    page->text[page->length] = '\0';
    page->length = 0;
    return page->text;
}

void note(const char *format, ...)
{
    char word[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(word, sizeof word, format, arguments);
    va_end(arguments);
    append(&notes, " ", word);
}

const char *journal(void)
{
    return turn(&notes);
}

TERN_RESOURCE(Pen, service, (int, unused));

static bool note_name(const TernBatch *batch)
{
    note("%s", (const char *)batch->user);
    return false;
}

bool add_mark(TernApp *app, const char *name, bool conflicts, const TernSystemOptions *options)
{
    TernSystem system = {.name = name, .run = note_name, .user = (void *)name};
    if (conflicts) {
        system.params[0] = (TernParam){.kind = TERN_PARAM_WRITE_OPTIONAL_RES, .type = TERN_TYPE(Pen)};
    }
    return tern_app_add_system_desc(app, &system, options);
}

TERN_CONDITION(yes)
{
    return true;
}

TERN_CONDITION(no)
{
    return false;
}

TERN_CONDITION(odd, res(TernTime, time))
{
    return time->tick % 2 == 1;
}

void always(TernSystemTaker *take, void *user)
{
    yes(take, user);
}

void never(TernSystemTaker *take, void *user)
{
    no(take, user);
}

void on_odd_ticks(TernSystemTaker *take, void *user)
{
    odd(take, user);
}

static void keep_line(void *user, TernLogLevel level, const char *message)
{
    (void)level;
    append(user, "\n", message);
}

void catch_log(void)
{
    tern_log_set_sink((TernLogSink){keep_line, &logged, TERN_LOG_INFO});
}

const char *caught_log(void)
{
    tern_log_set_sink((TernLogSink){0});
    return turn(&logged);
}
