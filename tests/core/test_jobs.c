#include "support/expect_panic.h"

#include "core/pool.h"

#include <sched.h>
#include <time.h>

static const int THREAD_COUNTS[] = {1, 2, 3, 8};

enum {
    ITEMS = 1000
};

// False after ten seconds, so that a pool that lacks the threads fails instead of hanging.
static bool wait_for(const atomic_int *counter, int wanted)
{
    const uint64_t deadline = tern_clock_ns() + 10000000000u;
    while (atomic_load(counter) < wanted && tern_clock_ns() < deadline) {
        sched_yield();
    }
    return atomic_load(counter) >= wanted;
}

typedef struct Record {
    TernSlice slices[ITEMS];
    int visits[ITEMS];
    size_t order[ITEMS];
    atomic_size_t calls;
} Record;

static void record_slice(void *user, TernSlice slice)
{
    Record *record = user;
    record->slices[slice.index] = slice;
    record->order[atomic_fetch_add(&record->calls, 1)] = slice.index;
    for (size_t i = slice.begin; i < slice.end; i++) {
        record->visits[i]++;
    }
}

static void assert_cut(TernJobs *jobs, size_t count, size_t grain, size_t slices)
{
    Record record = {0};
    tern_jobs_for(jobs, count, grain, record_slice, &record);
    assert_int_equal(record.calls, slices);
    for (size_t i = 0; i < slices; i++) {
        assert_int_equal(record.slices[i].begin, i * grain);
        assert_int_equal(record.slices[i].end, i + 1 < slices ? (i + 1) * grain : count);
    }
    for (size_t i = 0; i < ITEMS; i++) {
        assert_int_equal(record.visits[i], i < count);
    }
}

TEST(every_item_is_visited_once_in_the_same_slices_on_any_pool)
{
    for (size_t i = 0; i < 2 * TERN_COUNT(THREAD_COUNTS); i++) {
        TernJobs *jobs = tern_jobs_create(THREAD_COUNTS[i / 2]);
        assert_int_equal(tern_jobs_thread_count(jobs), THREAD_COUNTS[i / 2]);
        tern_jobs_shuffle(jobs, i % 2 * i);
        assert_cut(jobs, 0, 10, 0);
        assert_cut(jobs, 1, 10, 1);
        assert_cut(jobs, 1000, 1, 1000);
        assert_cut(jobs, 1000, 7, 143);
        assert_cut(jobs, 1000, 250, 4);
        assert_cut(jobs, 1000, SIZE_MAX, 1);
        tern_jobs_destroy(jobs);
    }
}

static size_t slices_out_of_order(TernJobs *jobs)
{
    Record record = {0};
    tern_jobs_for(jobs, ITEMS, 1, record_slice, &record);
    size_t misplaced = 0;
    for (size_t i = 0; i < ITEMS; i++) {
        misplaced += record.order[i] != i;
    }
    return misplaced;
}

TEST(a_null_pool_keeps_the_order_and_a_shuffled_one_does_not)
{
    assert_cut(NULL, 1000, 7, 143);
    assert_int_equal(slices_out_of_order(NULL), 0);
    TernJobs *jobs = tern_jobs_create(1);
    tern_jobs_shuffle(jobs, 5);
    assert_true(slices_out_of_order(jobs) > ITEMS / 2);
    tern_jobs_destroy(jobs);
}

TEST(the_default_pool_has_at_most_a_thread_for_each_core)
{
    TernJobs *jobs = tern_jobs_create(0);
    assert_in_range(tern_jobs_thread_count(jobs), 1, sysconf(_SC_NPROCESSORS_ONLN));
    tern_jobs_destroy(jobs);
    tern_jobs_destroy(NULL);
}

typedef struct Meeting {
    atomic_int arrived, met;
    int wanted;
} Meeting;

static void meet(void *user, TernSlice slice)
{
    (void)slice;
    Meeting *meeting = user;
    meeting->arrived++;
    meeting->met += wait_for(&meeting->arrived, meeting->wanted);
}

TEST(every_thread_joins_in_also_after_falling_asleep)
{
    TernJobs *jobs = tern_jobs_create(4);
    for (long round = 0; round < 6; round++) {
        nanosleep(&(struct timespec){.tv_nsec = round * 1000000}, NULL);
        Meeting meeting = {.wanted = 4};
        tern_jobs_for(jobs, 4, 1, meet, &meeting);
        assert_int_equal(meeting.met, 4);
    }
    tern_jobs_destroy(jobs);
}

typedef struct Nest {
    TernJobs *jobs;
    int depth;
    atomic_int *leaves;
} Nest;

static void descend(void *user, TernSlice slice)
{
    (void)slice;
    const Nest *nest = user;
    if (nest->depth == 0) {
        ++*nest->leaves;
    } else {
        tern_jobs_for(nest->jobs, 5, 1, descend, &(Nest){nest->jobs, nest->depth - 1, nest->leaves});
    }
}

static void descend_from_the_top(void *user)
{
    descend(user, (TernSlice){0});
}

TEST(loops_nest_and_several_threads_may_start_them)
{
    for (size_t i = 0; i < TERN_COUNT(THREAD_COUNTS); i++) {
        atomic_int leaves = 0;
        Nest nest = {tern_jobs_create(THREAD_COUNTS[i]), 4, &leaves};
        TernTask *first = tern_task_start(descend_from_the_top, &nest);
        TernTask *second = tern_task_start(descend_from_the_top, &nest);
        descend_from_the_top(&nest);
        tern_task_finish(first);
        tern_task_finish(second);
        assert_int_equal(leaves, 3 * 5 * 5 * 5 * 5);
        tern_jobs_destroy(nest.jobs);
    }
}

typedef struct Counted {
    TernJob job;
    atomic_size_t sum, *pending;
    size_t sum_at_finish;
    int finishes;
} Counted;

static void add_index(TernJob *job, size_t index)
{
    ((Counted *)job)->sum += index + 1;
}

static void note_finish(TernJob *job)
{
    Counted *counted = (Counted *)job;
    counted->sum_at_finish = counted->sum;
    counted->finishes++;
    --*counted->pending;
}

TEST(a_submitted_job_finishes_once_after_all_its_indices)
{
    for (size_t i = 0; i < 2 * TERN_COUNT(THREAD_COUNTS); i++) {
        TernJobs *jobs = tern_jobs_create(THREAD_COUNTS[i / 2]);
        tern_jobs_shuffle(jobs, i % 2 * i);
        Counted counted[200];
        atomic_size_t pending = TERN_COUNT(counted);
        for (size_t n = 0; n < TERN_COUNT(counted); n++) {
            counted[n] = (Counted){{.run = add_index, .finish = note_finish, .count = n + 1}, .pending = &pending};
            tern_jobs_submit(jobs, &counted[n].job);
        }
        tern_jobs_help(jobs, &pending);
        for (size_t n = 0; n < TERN_COUNT(counted); n++) {
            assert_int_equal(counted[n].finishes, 1);
            assert_int_equal(counted[n].sum_at_finish, (n + 1) * (n + 2) / 2);
        }
        tern_jobs_destroy(jobs);
    }
}

typedef struct Errand {
    atomic_int go;
    int result;
} Errand;

static void run_errand(void *user)
{
    Errand *errand = user;
    errand->result = wait_for(&errand->go, 1) ? 42 : -1;
}

TEST(a_task_runs_beside_its_starter_and_is_done_when_its_result_is_there)
{
    Errand errand = {0};
    TernTask *task = tern_task_start(run_errand, &errand);
    assert_false(tern_task_done(task));
    errand.go = 1;
    while (!tern_task_done(task)) {
        sched_yield();
    }
    assert_int_equal(errand.result, 42);
    tern_task_finish(task);
    tern_task_finish(NULL);
}

typedef struct Contest {
    const TernType *types[8][50];
} Contest;

static void register_types(void *user, TernSlice slice)
{
    Contest *contest = user;
    for (size_t i = 0; i < TERN_COUNT(contest->types[0]); i++) {
        char name[32];
        snprintf(name, sizeof name, "Contested%zu", i);
        contest->types[slice.index][i] = tern_type_register(&(TernType){.name = name, .size = i, .alignment = 1});
    }
}

TEST(threads_that_register_one_type_get_one_pointer)
{
    TernJobs *jobs = tern_jobs_create(8);
    Contest contest = {0};
    tern_jobs_for(jobs, 8, 1, register_types, &contest);
    for (size_t i = 1; i < 8; i++) {
        assert_memory_equal(contest.types[i], contest.types[0], sizeof contest.types[0]);
    }
    assert_int_equal(contest.types[0][49]->size, 49);
    tern_jobs_destroy(jobs);
}

static void loop_with_no_grain(void)
{
    tern_jobs_for(NULL, 10, 0, record_slice, NULL);
}

static void create_too_many_threads(void)
{
    tern_jobs_create(TERN_MAX_THREADS + 1);
}

TEST(impossible_sizes_abort)
{
    assert_panics(loop_with_no_grain, "grain of at least 1");
    assert_panics(create_too_many_threads, "1 to 256 threads");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_is_visited_once_in_the_same_slices_on_any_pool),
        cmocka_unit_test(a_null_pool_keeps_the_order_and_a_shuffled_one_does_not),
        cmocka_unit_test(the_default_pool_has_at_most_a_thread_for_each_core),
        cmocka_unit_test(every_thread_joins_in_also_after_falling_asleep),
        cmocka_unit_test(loops_nest_and_several_threads_may_start_them),
        cmocka_unit_test(a_submitted_job_finishes_once_after_all_its_indices),
        cmocka_unit_test(a_task_runs_beside_its_starter_and_is_done_when_its_result_is_there),
        cmocka_unit_test(threads_that_register_one_type_get_one_pointer),
        cmocka_unit_test(impossible_sizes_abort),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
