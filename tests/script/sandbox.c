// The library that a script gets, its limits, and the freeze.
#include "rig.h"

#include "support/number_locale.h"

TEST(tables_are_walked_in_the_order_of_their_keys)
{
    assert_runs("local kept = { z = 1, y = 1, [2] = 1, x = 1 }",
                "local t, seen = { pear = 1, [10] = 1, apple = 1, [true] = 1, [-2.5] = 1, Zoo = 1, [false] = 1 }, ''\n"
                "for k in pairs(t) do seen = seen .. tostring(k) .. ' ' end\n"
                "assert(seen == '-2.5 10 Zoo apple pear false true ', seen)\n"
                "for k in next, t do seen = seen:sub(#tostring(k) + 2); t[k] = nil end\n"
                "assert(seen == '' and next(t) == nil)\n"
                "for k in pairs(kept) do seen = seen .. k end assert(seen == '2xyz')");
    assert_stops("", "for k in pairs { [{}] = 1 } do end", "game.lua:3: a key that is a table has no fixed order");
}

TEST(sorting_keeps_ties_in_order)
{
    assert_runs("", "local t = {} for i = 1, 600 do t[i] = { key = i * 7 % 5, i = i } end\n"
                    "table.sort(t, function(a, b) return a.key < b.key end)\n"
                    "for i = 2, 600 do local a, b = t[i - 1], t[i]\n"
                    "  assert(a.key < b.key or a.key == b.key and a.i < b.i) end");
}

TEST(maths_is_the_engines_own)
{
    char *body = tern_text_format("assert(math.sin(1) == %a and math.atan(1, 3) == %a and math.pow(3, 0.3) == %a)\n"
                                  "local seen = {} for i = 1, 200 do seen[math.random(3, 5)] = true end\n"
                                  "assert(seen[3] and seen[4] and seen[5] and not seen[2] and not seen[6])\n"
                                  "assert(3^2 == 9 and #'a^b' == 3 and #[[^]] == 1) -- x^y",
                                  tern_sin(1), tern_atan2(1, 3), tern_pow(3, 0.3f));
    assert_runs("", body);
    tern_free(body);
    assert_stops("", "local x = 3^2.5", "game.lua:3: ^ differs between machines");
}

TEST(nothing_outside_is_in_reach)
{
    assert_runs("", "for _, name in ipairs { 'io', 'os', 'debug', 'package', 'dofile', 'loadfile', 'load', 'rawset',\n"
                    "  'collectgarbage', 'coroutine', 'warn' } do assert(_G[name] == nil, name) end\n"
                    "assert(not string.dump and not ('').dump and not math.randomseed and not getmetatable '')\n"
                    "assert(tostring({}) == 'table' and ('%s %s'):format(print, {}) == 'function table')");
    assert_stops("", "return ('%5p'):format({})", "%p gives an address");
    assert_stops("", "setmetatable({}, { __mode = 'v' })", "__gc and __mode");
    assert_stops("", "setmetatable({}, { __gc = function() while true do end end })", "__gc and __mode");
    assert_runs("", "local meta = {} local t = setmetatable({ {} }, meta) meta.__mode = 'v'\n"
                    "for i = 1, 40000 do local litter = {} end assert(t[1] and getmetatable(t) == meta)");
    assert_stops("\033Lua", "", "this is not text");
    assert_stops("require '../up'", "", "from the script's folder");
}

TEST(every_endless_loop_is_stopped_at_its_line)
{
    static const char *const loops[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(error, function() while true do end end)",
        "while true do xpcall(function() while true do end end, function() end) end",
        "local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
        "string.rep('', 1 << 60)",
        "table.move({}, 1, 1 << 60, 1)",
        "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
        "table.sort({ 1, 2 }, function() while true do end end)",
        "local s = ('x'):rep(100000) while true do local t = s .. 'y' end",
    };
    for (size_t i = 0; i < TERN_COUNT(loops); i++) {
        assert_stops("", loops[i], "game.lua:3: an endless loop?");
    }
    assert_stops("while true do end", "", "game.lua:1: an endless loop?");
    assert_stops("", "('a'):rep(300):find('.-.-.-.-b')", "game.lua:3: this pattern may take too long");
    assert_runs("", "assert(select(2, ('key = 12'):match('^(%w+)%s*=%s*(%d+)$')) == '12')\n"
                    "assert(select(2, xpcall(error, function(e) return e + 1 end, 4)) == 5)");
}

TEST(memory_has_a_limit)
{
    assert_stops("", "local t = {} while true do pcall(function() t[#t + 1] = { 1, 2, 3, 4, 5, 6, 7, 8 } end) end",
                 "game.lua:3: the script needs more memory than its limit of 1048576 bytes");
    assert_stops("", "local s = 'x' while true do s = s .. s end", "game.lua:3: the script needs more memory");
    assert_stops("", "local s = ('x'):rep(1 << 30)", "game.lua:3: the script needs more memory");
    assert_stops("", "local function f() return 1 + f() end f()", "game.lua:3:");
}

TEST(all_state_is_frozen_after_loading)
{
    assert_stops("score = 0", "score = 1", "game.lua:3: cannot set the global \"score\"");
    assert_stops("local t = { inner = { 1 } }", "table.insert(t.inner, 2)", "game.lua:3: cannot set the field \"2\"");
    assert_stops("", "string.x = 1", "are frozen");
    assert_stops("local t = {}", "setmetatable(t, {})", "is frozen");
    assert_stops("local n = 0", "n = n + 1", "game.lua:2: update changed the local \"n\"");
    assert_stops("local up = tern.vec3(0, 1, 0)", "up.y = 2", "game.lua:3: this Vec3 was made while the script loaded");
    assert_stops("local word = ('a b'):gmatch '%a'", "word()", "an iterator is kept");
    assert_runs("local Pet = {} Pet.__index = Pet function Pet:legs() return 2 * self.pairs end\n"
                "local cat, list = setmetatable({ pairs = 2 }, Pet), { 3, 4 }",
                "assert(cat:legs() == 4 and setmetatable({ pairs = 3 }, Pet):legs() == 6)\n"
                "assert(#list == 2 and table.concat(list, '+') == '3+4' and select(2, table.unpack(list)) == 4)");
}

TEST(the_locale_changes_nothing)
{
    if (!enter_locale("comma", ",")) {
        skip();
    }
    const char *error = update_error("", "assert(1.5 .. '' == '1.5' and ('%.1f'):format(0.5) == '0.5')");
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(error, "");
}

int run_sandbox_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_are_walked_in_the_order_of_their_keys),
        cmocka_unit_test(sorting_keeps_ties_in_order),
        cmocka_unit_test(maths_is_the_engines_own),
        cmocka_unit_test(nothing_outside_is_in_reach),
        cmocka_unit_test(every_endless_loop_is_stopped_at_its_line),
        cmocka_unit_test(memory_has_a_limit),
        cmocka_unit_test(all_state_is_frozen_after_loading),
        scratch_test(the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
