#include "support/expect_panic.h"

#include <pthread.h>
#include <time.h>

static void record(void *user, TernLogLevel level, const char *message)
{
    tern_text_append(user, "%d:%s;", level, message);
}

TEST(the_sink_gets_messages_at_its_level_and_above)
{
    TernText text = {0};
    const TernLogSink old = tern_log_set_sink((TernLogSink){record, &text, TERN_LOG_WARNING});
    tern_log(TERN_LOG_INFO, "dropped");
    tern_log(TERN_LOG_WARNING, "%d%%", 5);
    tern_log(TERN_LOG_ERROR, "bad");
    tern_log_set_sink((TernLogSink){record, &text, TERN_LOG_DEBUG});
    tern_log(TERN_LOG_DEBUG, "detail");
    assert_ptr_equal(tern_log_set_sink(old).user, &text);
    assert_string_equal(text.items, "1:5%;2:bad;-1:detail;");
    tern_array_free(&text);
}

static void log_then_fail(void)
{
    tern_log(TERN_LOG_DEBUG, "hidden");
    tern_log(TERN_LOG_INFO, "plain");
    tern_log(TERN_LOG_DEBUG, "hidden");
    tern_log(TERN_LOG_WARNING, "careful");
    TERN_ASSERT(tern_clock_ns() == 0, "pass %d", 3);
}

TEST(the_default_sink_and_assertions_write_to_standard_error)
{
    assert_panics(log_then_fail, "tern: plain\ntern: warning: careful\ntern: error: pass 3 (" __FILE__ ":");
}

TEST(an_error_can_be_wrapped_in_context)
{
    assert_false(tern_set_error("byte %d is wrong", 12));
    tern_set_error("fox.glb: %s", tern_error());
    assert_string_equal(tern_error(), "fox.glb: byte 12 is wrong");
}

TEST(a_long_error_is_cut)
{
    tern_set_error("%*s", 3 * TERN_LOG_MESSAGE_SIZE, "x");
    assert_int_equal(strlen(tern_error()), TERN_LOG_MESSAGE_SIZE - 1);
}

enum {
    THREADS = 4,
    MESSAGES = 500
};

static void *log_and_fail(void *intact)
{
    bool good = tern_error()[0] == 0;
    char mine[32];
    snprintf(mine, sizeof mine, "%p", intact);
    for (int i = 0; i < MESSAGES; i++) {
        tern_set_error("%s", mine);
        tern_log(TERN_LOG_INFO, "x");
        good = good && strcmp(tern_error(), mine) == 0;
    }
    *(bool *)intact = good;
    return NULL;
}

TEST(threads_share_the_sink_in_turn_and_have_their_own_errors)
{
    TernText text = {0};
    const TernLogSink old = tern_log_set_sink((TernLogSink){.write = record, .user = &text});
    tern_set_error("main");
    pthread_t threads[THREADS];
    bool intact[THREADS];
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, log_and_fail, &intact[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_true(intact[i]);
    }
    tern_log_set_sink(old);
    assert_string_equal(tern_error(), "main");
    assert_int_equal(text.count, strlen("0:x;") * THREADS * MESSAGES);
    tern_array_free(&text);
}

TEST(the_clock_counts_nanoseconds)
{
    const uint64_t start = tern_clock_ns();
    assert_int_equal(nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL), 0);
    assert_true(tern_clock_ns() - start >= 2000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sink_gets_messages_at_its_level_and_above),
        cmocka_unit_test(the_default_sink_and_assertions_write_to_standard_error),
        cmocka_unit_test(an_error_can_be_wrapped_in_context),
        cmocka_unit_test(a_long_error_is_cut),
        cmocka_unit_test(threads_share_the_sink_in_turn_and_have_their_own_errors),
        cmocka_unit_test(the_clock_counts_nanoseconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
