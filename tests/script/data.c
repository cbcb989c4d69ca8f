// Data scripts.
#include "rig.h"

TERN_ENUM(StepKind, STEP_FILM, STEP_LEVEL);
#define TERN_DEFAULTS_Step (.fade = 0.5f)
TERN_STRUCT(Step, (StepKind, kind), (TernString, file), (float, fade));
TERN_STRUCT(Flow, (char, title, 8), list(Step, steps), (int, tracks, 3));

static bool read_flow(TernWorld *world, const char *source, Flow *flow)
{
    return tern_script_read_data(world, NULL, &(TernScriptDesc){"flow.lua", source, .instructions = 100000},
                                 TERN_TYPE(Flow), flow);
}

TEST(a_table_fills_a_struct_or_changes_nothing)
{
    TernWorld *world = tern_world_create();
    Flow flow = {.title = "Old"};
    assert_true(read_flow(world,
                          "return { steps = { { file = 'a' }, { kind = 'level', file = 'höhle', fade = 2 } },\n"
                          "  tracks = { 4, 5 } }",
                          &flow));
    static const char *const faults[][2] = {
        {"return { steps = { { file = 'b' }, { kind = 'menu' } } }",
         "flow.lua:1: steps[2].kind: expected one of \"film\""},
        {"return {\n steps = {\n {},\n {\n file = 'b',\n fade = 'x',\n },\n }\n}", "flow.lua:6: steps[2].fade: "},
        {"return {\n steps = {\n { title = 1 },\n },\n title = 5,\n}", "flow.lua:5: title: "},
        {"local t = {}\nt.steps = {}\nt.titel = 'x'\n\nreturn t", "flow.lua:3: Flow has no field"},
        {"local t = {}\nfor i = 1, 3 do\n t[i] = { fade = i < 3 and 1 }\nend\nreturn { steps = t }",
         "flow.lua:3: steps[3]"},
        {"return { steps = { { fiel = 'b' } } }", "steps[1]: Step has no field \"fiel\"; did you mean \"file\"?"},
        {"return { title = 'Too long' }", "title: it has room for 7 bytes, and this has 8"},
        {"return { steps = { [2] = {} } }", "no gaps"},
        {"\nreturn {", "flow.lua:2:"},
        {"title = 'x'", "it returns nothing"},
        {"while true do end", "flow.lua:1: an endless loop?"},
        {NULL, "flow.lua: no such file"},
    };
    for (size_t i = 0; i < TERN_COUNT(faults); i++) {
        assert_false(read_flow(world, faults[i][0], &flow));
        assert_error_contains(faults[i][1]);
    }
    const TernScriptDesc checked = {.path = "flow.lua", .source = "return { steps = {\n {},\n { fade = 1 },\n} }"};
    assert_false(tern_script_fail_data(NULL, &checked, "steps[2].file", "it needs %d", 1));
    assert_string_equal(tern_error(), "flow.lua:3: steps[2].file: it needs 1");
    const Step *steps = tern_list_items(world, &flow.steps);
    assert_int_equal(tern_list_count(&flow.steps), 2);
    assert_true(steps[0].kind == STEP_FILM && steps[0].fade == 0.5f && steps[1].kind == STEP_LEVEL);
    assert_string_equal(tern_string_get(world, steps[1].file), "höhle");
    assert_string_equal(flow.title, "Old");
    assert_int_equal(flow.tracks[1], 5);
    assert_int_equal(tern_world_stats(world).lists, 3);
    tern_world_destroy(world);
}

int run_data_tests(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_table_fills_a_struct_or_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
