// `string` and `utf8`. No hook runs inside them, so each call pays beforehand for the most that it can take.
#include "vm.h"

#include <lualib.h>

enum {
    STEPS_AN_INSTRUCTION = 8
};

typedef struct Choices {
    int runs;     // Items that may take any length.
    int optional; // Items that may take one character or none.
} Choices;

// What follows one character, class or set.
static size_t skip_item(const char *pattern, size_t size, size_t at)
{
    if (pattern[at] != '[') {
        return at + (pattern[at] == '%' ? 2 : 1);
    }
    at += pattern[at + 1] == '^' ? 2 : 1;
    for (const size_t first = at; at < size && (at == first || pattern[at] != ']');) {
        at += pattern[at] == '%' ? 2 : 1;
    }
    return at + 1;
}

static Choices count_choices(const char *pattern, size_t size)
{
    Choices choices = {0, 0};
    for (size_t at = 0; at < size;) {
        const int escaped = pattern[at] == '%' ? pattern[at + 1] : 0;
        if (pattern[at] == '(' || pattern[at] == ')') {
            at++;
        } else if (escaped == 'b' || (escaped >= '0' && escaped <= '9')) {
            choices.runs++;
            at += escaped == 'b' ? 4 : 2;
        } else if ((at = skip_item(pattern, size, at)) < size && pattern[at] && strchr("*+-?", pattern[at])) {
            // A run that nothing follows is never taken back.
            choices.runs += pattern[at] != '?' && at + 1 + strspn(pattern + at + 1, ")") < size;
            choices.optional += pattern[at++] == '?';
        }
    }
    return choices;
}

// With r runs, counting the choice of a start, a text of n bytes can be divided in (n + r) over r ways.
static void charge_pattern(lua_State *lua, bool plain, bool may_anchor)
{
    size_t length = 0, size = 0;
    luaL_checklstring(lua, 1, &length);
    const char *pattern = luaL_checklstring(lua, 2, &size);
    tern_lua_charge(lua, (double)(size + length) / STEPS_AN_INSTRUCTION);
    const Choices choices = plain ? (Choices){0, 0} : count_choices(pattern, size);
    double steps = (double)size;
    for (int i = 1; i <= choices.runs + (plain || !may_anchor || pattern[0] != '^'); i++) {
        steps *= ((double)length + i) / i;
    }
    for (int i = 0; i < choices.optional; i++) {
        steps *= 2;
    }
    if (steps / STEPS_AN_INSTRUCTION > (double)vm_of(lua)->instructions) {
        tern_lua_fail(lua, "this pattern may take too long on %zu bytes; shorten the text, or use fewer of * + - ?",
                      length);
    }
    tern_lua_charge(lua, steps / STEPS_AN_INSTRUCTION);
}

static int find(lua_State *lua)
{
    charge_pattern(lua, lua_toboolean(lua, 4), true);
    return tern_lua_call_wrapped(lua);
}

static int match(lua_State *lua)
{
    charge_pattern(lua, false, true);
    return tern_lua_call_wrapped(lua);
}

static int match_all(lua_State *lua)
{
    charge_pattern(lua, false, false);
    tern_lua_call_wrapped(lua);
    lua_pushcclosure(lua, tern_lua_iterator, 1);
    return 1;
}

static int repeat(lua_State *lua)
{
    size_t length = 0, gap = 0;
    luaL_checklstring(lua, 1, &length);
    const double count = (double)luaL_checkinteger(lua, 2);
    luaL_optlstring(lua, 3, "", &gap);
    tern_lua_check_limits(lua, count * (double)(length + gap));
    tern_lua_charge(lua, count / STEPS_AN_INSTRUCTION);
    return tern_lua_call_wrapped(lua);
}

static int format(lua_State *lua)
{
    size_t size = 0;
    const char *text = luaL_checklstring(lua, 1, &size);
    tern_lua_charge(lua, 20 + (double)size);
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '%') {
            i += 1 + strspn(text + i + 1, "-+ #0123456789.");
            luaL_argcheck(lua, text[i] != 'p', 1, "%p gives an address, which differs from run to run");
        }
    }
    for (int i = 2; i <= lua_gettop(lua); i++) {
        if (lua_istable(lua, i) || lua_isfunction(lua, i)) {
            tern_lua_to_text(lua, i);
            lua_replace(lua, i);
        }
    }
    return tern_lua_call_wrapped(lua);
}

static int linear(lua_State *lua)
{
    tern_lua_charge(lua, lua_type(lua, 1) == LUA_TSTRING ? (double)lua_rawlen(lua, 1) / STEPS_AN_INSTRUCTION : 0);
    return tern_lua_call_wrapped(lua);
}

// Strings find their methods in this table. Their metatable is out of reach, since getmetatable takes only tables.
void tern_lua_open_string(lua_State *lua)
{
    static const char *const removed[] = {"dump", "pack", "packsize", "unpack"};
    lua_pushcfunction(lua, luaopen_string);
    lua_call(lua, 0, 1);
    for (size_t i = 0; i < TERN_COUNT(removed); i++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, removed[i]);
    }
    tern_lua_wrap(lua, "find", find);
    tern_lua_wrap(lua, "match", match);
    tern_lua_wrap(lua, "gsub", match);
    tern_lua_wrap(lua, "gmatch", match_all);
    tern_lua_wrap(lua, "rep", repeat);
    tern_lua_wrap(lua, "format", format);
}

void tern_lua_open_utf8(lua_State *lua)
{
    lua_pushcfunction(lua, luaopen_utf8);
    lua_call(lua, 0, 1);
    tern_lua_wrap(lua, "len", linear);
    tern_lua_wrap(lua, "offset", linear);
}
