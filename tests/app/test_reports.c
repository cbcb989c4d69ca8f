// The ambiguity report, the chart, `--schedule` and `--trace`.
#include "program.h"
#include "support/number_locale.h"
#include "support/scratch.h"

#include <jansson.h>
#include <locale.h>
#include <tern/input.h>

TERN_SYSTEM(add_one, write(Number, number))
{
    number->value += 1;
}

TERN_SYSTEM(twice, write(Number, number))
{
    number->value *= 2;
}

TERN_CONDITION(any_number, read(Number, number))
{
    return true;
}

TEST(ambiguities_are_the_conflicting_pairs_that_nothing_orders)
{
    TernApp *app = app_with_flags("--headless --ticks 0 --ambiguities");
    tern_add_system(app, add_one, .name = "a");
    tern_add_system(app, twice, .name = "b");
    loose(app, "link", .after = {"a", "b"});
    tern_add_system(app, twice, .name = "c", .after = {"link"});
    tern_add_system(app, twice, .name = "d", .stage = TERN_LAST);
    loose(app, "guarded", .stage = TERN_LAST, .when = any_number);
    tern_add_system(app, add_one, .stage = TERN_STARTUP);
    tern_add_system(app, twice, .stage = TERN_STARTUP);
    assert_string_equal(run_app(app).output,
                        "a runs before b only by registration, and they conflict over Number\n"
                        "d runs before guarded only by registration, and they conflict over Number\n"
                        "add_one runs before twice only by registration, and they conflict over Number\n");
}

TEST(the_default_features_have_no_ambiguities)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = 3, .argv = (char *[]){"game", "--ticks=0", "--ambiguities"}});
    tern_app_add_feature(app, tern_controls_feature(), NULL);
    assert_non_null(tern_app_provider(app, "input"));
    assert_string_equal(run_app(app).output, "No two systems are ordered only by registration.\n");
}

static TernApp *tangled_app(const char *flags)
{
    TernApp *app = app_with_flags(flags);
    tern_add_loop(app, .name = "settle");
    tern_add_pipeline(app, .name = "wires", .cancellable = {"Read"}, .loop = "settle");
    tern_add_pipeline(app, .name = "parts");
    tern_add_system(app, twice, .at = {"parts.Clear"});
    tern_add_system(app, add_one, .at = {"parts.Clear"});
    loose(app, "a \"quoted\\\" näme", .at = {"wires.Read", "parts.Read"});
    tern_add_system(app, never, .decides = "wires", .name = "ask");
    loose(app, "draw", .stage = TERN_FRAME_DRAW);
    return app;
}

TEST(the_chart_shows_each_system_against_each_pipeline)
{
    TernApp *app = tangled_app("");
    char *chart = tern_app_report(app, TERN_REPORT_CHART);
    assert_string_equal(chart, "wires   parts   \n"
                               "                First\n"
                               "|       |         clock/time\n"
                               "                Update\n"
                               "|       |         loop settle\n"
                               "Decide  |           ask\n"
                               "Read    Read        a \"quoted\\\" näme\n"
                               "|       Clear     twice\n"
                               "|       Clear     add_one\n"
                               "                FrameDraw\n"
                               "|       |         draw\n");
    tern_free(chart);
    loose(app, "lost", .after = {"nobody"});
    assert_refused(tern_app_report(app, TERN_REPORT_CHART) != NULL, "\"nobody\"");
    loose(app, "nobody");
    run_ticks(app, 1);
    tern_app_destroy(app);
}

TEST(schedule_writes_a_graph_that_graphviz_draws)
{
    assert_int_equal(run_app(tangled_app("--headless --ticks 1 --schedule grâph.dot")).status, 0);
    const char *graph = read_text("grâph.dot");
    assert_contains(graph, "label=\"a \\\"quoted\\\\\\\" näme\"");
    assert_contains(graph, "[style=dashed, color=red, label=\"Number\"]");
    assert_contains(graph, "subgraph cluster");
    const int status = run_tool((const char *[]){"dot", "-Tsvg", "-ograph.svg", "grâph.dot", NULL});
    if (status == 127) {
        skip();
    }
    assert_int_equal(status, 0);
    assert_contains(read_text("graph.svg"), ">a &quot;quoted\\&quot; näme<");
}

static void check_trace(int threads)
{
    char flags[64];
    snprintf(flags, sizeof flags, "--headless --ticks 3 --trace trace.json --threads %d", threads);
    TernApp *app = tangled_app(flags);
    loose(app, "odd\t\"name\\");
    const int status = run_app(app).status;
    setlocale(LC_NUMERIC, "C");
    assert_int_equal(status, 0);

    json_t *trace = json_load_file("trace.json", 0, NULL), *event = NULL;
    assert_non_null(trace);
    int lanes = 0, ticks = 0, runs = 0, draws = 0;
    size_t index = 0;
    json_array_foreach(json_object_get(trace, "traceEvents"), index, event)
    {
        const char *name = json_string_value(json_object_get(event, "name"));
        assert_non_null(name);
        assert_in_range(json_integer_value(json_object_get(event, "tid")), 1, threads);
        const bool span = strcmp(json_string_value(json_object_get(event, "ph")), "X") == 0;
        assert_true(!span ||
                    (json_is_real(json_object_get(event, "ts")) && json_is_real(json_object_get(event, "dur"))));
        lanes += !span;
        ticks += strcmp(name, "(tick)") == 0;
        runs += strcmp(name, "odd \"name\\") == 0;
        draws += strcmp(name, "draw") == 0;
    }
    json_decref(trace);
    assert_int_equal(lanes, threads);
    assert_int_equal(ticks, 3);
    assert_int_equal(runs, 3);
    assert_int_equal(draws, 4);
}

TEST(trace_writes_json_with_a_span_for_each_run_and_a_lane_for_each_thread)
{
    check_trace(1);
    check_trace(3);
}

TEST(a_trace_is_the_same_json_where_the_decimal_point_is_a_comma)
{
    if (!enter_locale("comma", "<U002C>")) {
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    check_trace(2);
}

TEST(a_report_that_cannot_be_written_is_named_before_the_first_tick)
{
    static const char *const rows[] = {"--headless --ticks 1 --schedule file/out",
                                       "--headless --ticks 1 --trace file/out"};
    put_text("file", "");
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        TernApp *app = app_with_flags(rows[i]);
        mark(app, "tick");
        const Outcome outcome = run_app(app);
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.log, "file/out");
        assert_journal("");
    }
}

int test_reports(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(ambiguities_are_the_conflicting_pairs_that_nothing_orders),
        scratch_test(the_default_features_have_no_ambiguities),
        scratch_test(the_chart_shows_each_system_against_each_pipeline),
        scratch_test(schedule_writes_a_graph_that_graphviz_draws),
        scratch_test(trace_writes_json_with_a_span_for_each_run_and_a_lane_for_each_thread),
        scratch_test(a_trace_is_the_same_json_where_the_decimal_point_is_a_comma),
        scratch_test(a_report_that_cannot_be_written_is_named_before_the_first_tick),
    };
    return cmocka_run_group_tests_name("reports", tests, NULL, NULL);
}
