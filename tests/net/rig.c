#include "rig.h"

#include "support/scratch.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <tern/app/loop.h>

static void keep_line(void *user, TernLogLevel level, const char *message)
{
    (void)level;
    tern_text_append(&((Rig *)user)->log, "%s\n", message);
}

int rig_set_up(void **state)
{
    Rig *rig = TERN_NEW(Rig);
    tern_join_code_make(rig->code);
    tern_text_append(&rig->log, "\n");
    rig->outer_sink = tern_log_set_sink((TernLogSink){keep_line, rig, TERN_LOG_DEBUG});
    *state = rig;
    return enter_scratch(&rig->scratch);
}

void side_leave(Side *side)
{
    tern_session_destroy(side->session);
    side->session = NULL;
}

int rig_tear_down(void **state)
{
    Rig *rig = *state;
    for (size_t i = 0; i < rig->count; i++) {
        side_leave(&rig->sides[i]);
        tern_array_free(&rig->sides[i].events);
        tern_arena_free(&rig->sides[i].memory);
    }
    for (size_t i = 0; i < MAX_APPS; i++) {
        tern_app_destroy(rig->apps[i]);
        if (rig->children[i] > 0) {
            kill(rig->children[i], SIGKILL);
            waitpid(rig->children[i], NULL, 0);
        }
    }
    tern_bad_link_destroy(rig->link);
    tern_log_set_sink(rig->outer_sink);
    const bool leaked = strstr(rig->log.items, rig->code);
    const int result = leave_scratch(&rig->scratch);
    tern_array_free(&rig->log);
    tern_free(rig);
    return leaked ? -1 : result;
}

static Side *add_side(Rig *rig, TernSessionDesc desc, TernSession *(*start)(const TernSessionDesc *))
{
    desc.secret = desc.secret ? desc.secret : rig->code;
    desc.game = desc.game ? desc.game : "Fox";
    desc.timeout = desc.timeout > 0 ? desc.timeout : DEADLINE_SECONDS;
    assert_true(rig->count < MAX_SIDES);
    Side *side = &rig->sides[rig->count++];
    side->session = start(&desc);
    if (!side->session) {
        fail_msg("%s", tern_error());
    }
    return side;
}

Side *rig_host(Rig *rig, TernSessionDesc desc)
{
    desc.address = "127.0.0.1:0";
    return add_side(rig, desc, tern_session_host);
}

Side *rig_knock(Rig *rig, TernSessionDesc desc)
{
    if (!desc.address) {
        desc.address =
            rig->link ? tern_bad_link_address(rig->link) : tern_session_status(rig->sides[0].session).address;
    }
    return add_side(rig, desc, tern_session_join);
}

Side *rig_await_seat(Rig *rig, Side *side)
{
    run_until(rig, tern_session_status(side->session).state != TERN_SESSION_JOINING);
    assert_string_equal(tern_session_status(side->session).text, "");
    return side;
}

void rig_step(Rig *rig)
{
    bool any = false;
    for (Side *side = rig->sides; side < rig->sides + rig->count; side++) {
        if (!side->session || side->frozen) {
            continue;
        }
        tern_session_update(side->session, 0);
        for (TernSessionEvent event; tern_session_next(side->session, &event);) {
            if (side->relays && event.kind == TERN_SESSION_MESSAGE) {
                tern_session_send(side->session, &event.message);
            }
            void *data = tern_arena_alloc(&side->memory, event.message.size + 1, 16);
            event.message.data = event.message.size ? memcpy(data, event.message.data, event.message.size) : data;
            event.text = tern_arena_text(&side->memory, event.text);
            tern_array_push(&side->events, event);
            any = true;
        }
    }
    poll(NULL, 0, !any);
}

const TernSessionEvent *heard(const Side *side, TernSessionEventKind kind, size_t n)
{
    for (size_t i = 0; i < side->events.count; i++) {
        if (side->events.items[i].kind == kind && n-- == 0) {
            return &side->events.items[i];
        }
    }
    return NULL;
}

size_t count_heard(const Side *side, TernSessionEventKind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < side->events.count; i++) {
        count += side->events.items[i].kind == kind;
    }
    return count;
}

TernSessionEvent await(Rig *rig, const Side *side, TernSessionEventKind kind, size_t n)
{
    run_until(rig, heard(side, kind, n));
    return *heard(side, kind, n);
}

void say(const Side *side, uint32_t to, const char *text)
{
    assert_true(tern_session_send(side->session, &(TernMessage){.to = to, .data = text, .size = strlen(text)}));
}

bool holds(const void *bytes, size_t size, const char *text)
{
    const size_t length = strlen(text);
    for (size_t i = 0; i + length <= size; i++) {
        if (memcmp((const char *)bytes + i, text, length) == 0) {
            return true;
        }
    }
    return false;
}
