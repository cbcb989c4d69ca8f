// A Lua state, its limits on memory and instructions, and its errors.
#include "vm.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum {
    DEFAULT_MEMORY = 32 << 20,
    DEFAULT_INSTRUCTIONS = 10000000,
    HOOK_COUNT = 1000,
    CLASS_BYTES = 16,
    LONG_STRING = 256, // Lua shares no string of this size, so making one costs the same in every run.
    BYTES_AN_INSTRUCTION = 16,
    // Lua gives no traceback for a refused block, so one step may pass the limit, and the hook then stops the script.
    MEMORY_SLACK = 3,
    CPU_SECONDS = 10, // The last resort against instructions that each take long, such as comparing huge strings.
};

static void hook(lua_State *lua, lua_Debug *debug);

static void arm(Vm *vm, int count)
{
    vm->hook_count = count;
    lua_sethook(vm->lua, hook, LUA_MASKCOUNT, count);
}

static size_t size_class(size_t size)
{
    return (size + CLASS_BYTES - 1) / CLASS_BYTES;
}

static void *take_block(Vm *vm, size_t size)
{
    const size_t class = size_class(size);
    void *block = class < SIZE_CLASSES ? vm->spare[class] : NULL;
    if (block) {
        memcpy(&vm->spare[class], block, sizeof(void *));
        return block;
    }
    return tern_try_alloc(class, CLASS_BYTES);
}

static void give_block(Vm *vm, void *block, size_t size)
{
    const size_t class = size_class(size);
    if (block && class < SIZE_CLASSES) {
        memcpy(block, &vm->spare[class], sizeof(void *));
        vm->spare[class] = block;
    } else {
        tern_free(block);
    }
}

// Without a block, `kind` says what is being made; with one it is the old size.
static void *allocate(void *user, void *old, size_t kind, size_t size)
{
    Vm *vm = user;
    const size_t old_size = old ? kind : 0, most = MEMORY_SLACK * vm->memory_limit;
    if (size > old_size && (size > most || vm->memory + (size - old_size) > most)) {
        return NULL;
    }
    void *block = old;
    if (size_class(size) != size_class(old_size)) {
        block = size ? take_block(vm, size) : NULL;
        if (size && !block) {
            return NULL;
        }
        if (block && old) {
            memcpy(block, old, TERN_MIN(size, old_size));
        }
        give_block(vm, old, old_size);
    }
    vm->memory += size - old_size;
    if (!old && kind == LUA_TSTRING && size >= LONG_STRING) {
        vm->instructions_left -= (int64_t)(size / BYTES_AN_INSTRUCTION);
    }
    if (size > old_size && vm->lua && (vm->memory > vm->memory_limit || vm->instructions_left < 0)) {
        arm(vm, 1);
    }
    return block;
}

static void check_limits(lua_State *lua, double more, int level)
{
    Vm *vm = vm_of(lua);
    if (!vm->halted && (double)vm->memory + more > (double)vm->memory_limit) {
        lua_gc(lua, LUA_GCCOLLECT);
        vm->halted = (double)vm->memory + more > (double)vm->memory_limit ? "memory" : NULL;
    }
    if (!vm->halted && vm->instructions_left < 0) {
        vm->halted = "instructions";
    }
    if (!vm->halted) {
        return;
    }
    // Whatever runs on the way out, such as a __close, is stopped at its first instruction.
    arm(vm, 1);
    luaL_where(lua, level);
    if (strcmp(vm->halted, "memory") == 0) {
        lua_pushfstring(lua, "the script needs more memory than its limit of %I bytes", (lua_Integer)vm->memory_limit);
    } else {
        lua_pushfstring(lua, "an endless loop? One call took more than the limit of %I instructions",
                        (lua_Integer)vm->instructions);
    }
    lua_concat(lua, 2);
    lua_error(lua);
}

static void hook(lua_State *lua, lua_Debug *debug)
{
    (void)debug;
    Vm *vm = vm_of(lua);
    struct timespec time = {0, 0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    const double now = (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
    vm->cpu_start = vm->cpu_start < 0 ? now : vm->cpu_start;
    vm->instructions_left = now - vm->cpu_start > CPU_SECONDS ? -1 : vm->instructions_left - vm->hook_count;
    check_limits(lua, 0, 0);
    if (vm->hook_count != HOOK_COUNT) {
        arm(vm, HOOK_COUNT);
    }
}

void tern_lua_check_limits(lua_State *lua, double more)
{
    check_limits(lua, more, 1);
}

void tern_lua_charge(lua_State *lua, double instructions)
{
    Vm *vm = vm_of(lua);
    if (!(instructions <= (double)vm->instructions_left)) {
        vm->instructions_left = -1;
        check_limits(lua, 0, 1);
    }
    vm->instructions_left -= instructions > 0 ? (int64_t)instructions : 0;
}

void tern_vm_refill(Vm *vm)
{
    vm->instructions_left = vm->instructions;
    vm->cpu_start = -1;
    arm(vm, HOOK_COUNT);
}

void tern_lua_fail(lua_State *lua, const char *format, ...)
{
    char message[TERN_LOG_MESSAGE_SIZE / 4];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_error(lua, "%s", message);
    __builtin_unreachable();
}

void tern_lua_fail_near(lua_State *lua, const Suggestion *near, const char *format, ...)
{
    char message[TERN_LOG_MESSAGE_SIZE / 8];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (near->best) {
        tern_lua_fail(lua, "%s; did you mean \"%s\"?", message, near->best);
    }
    tern_lua_fail(lua, "%s", message);
}

void *tern_lua_temporary(lua_State *lua, const TernType *type, size_t count)
{
    Vm *vm = vm_of(lua);
    tern_lua_charge(lua, (double)count * (double)type->size / BYTES_AN_INSTRUCTION);
    char *values = tern_arena_alloc(&vm->scratch, count * type->size + 1, type->alignment);
    for (size_t i = 0; i < count; i++) {
        memcpy(values + i * type->size, type->defaults, type->size);
        if (type->flags & TERN_TYPE_HAS_LISTS) {
            tern_array_push(&vm->pending, (TernValue){type, values + i * type->size});
        }
    }
    return values;
}

void tern_vm_sweep(Vm *vm)
{
    while (vm->pending.count) {
        const TernValue value = tern_array_pop(&vm->pending);
        tern_value_free(vm->world, value.type, value.data);
    }
    tern_arena_reset(&vm->scratch);
}

// It runs no code of the script's.
static int add_traceback(lua_State *lua)
{
    const char *message = lua_isstring(lua, 1) ? lua_tostring(lua, 1) : NULL;
    lua_Debug debug;
    for (int level = 1; lua_getstack(lua, level, &debug); level++) {
        lua_getinfo(lua, "Sl", &debug);
        if (debug.currentline > 0) {
            if (!message || !strstr(message, ".lua:")) {
                const char *cause = message ? message : "an error that is no string";
                const bool placed = strncmp(cause, debug.short_src, strlen(debug.short_src)) == 0;
                message = placed ? cause : lua_pushfstring(lua, "%s:%d: %s", debug.short_src, debug.currentline, cause);
            }
            luaL_traceback(lua, lua, message, level);
            // The last line is the engine's own call.
            const char *text = lua_tostring(lua, -1);
            lua_pushlstring(lua, text, (size_t)(strrchr(text, '\n') - text));
            return 1;
        }
    }
    return 1;
}

bool tern_vm_run(Vm *vm, lua_CFunction function, void *user)
{
    lua_State *lua = vm->lua;
    if (!lua) {
        return tern_set_error("%s: a limit of %zu bytes is too little for Lua to start", vm->path, vm->memory_limit);
    }
    // Lua prints, reads and compares by the locale, which a game may have set.
    const locale_t outer = uselocale(vm->locale);
    vm->halted = NULL;
    tern_vm_refill(vm);
    lua_pushcfunction(lua, add_traceback);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, user);
    const int status = lua_pcall(lua, 1, 0, 1);
    if (status == LUA_ERRMEM) {
        tern_set_error("%s: the script needs more memory than its limit of %zu bytes", vm->path, vm->memory_limit);
    } else if (status != LUA_OK) {
        const char *message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "an error that is no string";
        const bool placed = strstr(message, ".lua:") || strncmp(message, vm->path, strlen(vm->path)) == 0;
        tern_set_error("%s%s%s", placed ? "" : vm->path, placed ? "" : ": ", message);
    }
    lua_settop(lua, 0);
    tern_vm_sweep(vm);
    uselocale(outer);
    return status == LUA_OK;
}

Vm *tern_vm_create(const TernScriptDesc *desc, const TernFiles *files)
{
    TERN_ASSERT(desc->path, "a script needs a path");
    Vm *vm = TERN_NEW(Vm);
    vm->path = tern_arena_text(&vm->arena, desc->path);
    vm->files = files;
    vm->loading = true;
    vm->memory_limit = desc->memory ? TERN_MIN(desc->memory, SIZE_MAX / 8) : DEFAULT_MEMORY;
    vm->instructions = desc->instructions ? desc->instructions : DEFAULT_INSTRUCTIONS;
    vm->locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    vm->lua = lua_newstate(allocate, vm);
    if (vm->lua) {
        *(Vm **)lua_getextraspace(vm->lua) = vm;
    }
    return vm;
}

void tern_vm_destroy(Vm *vm)
{
    if (!vm) {
        return;
    }
    lua_State *lua = vm->lua;
    vm->lua = NULL;
    if (lua) {
        lua_close(lua);
    }
    for (size_t i = 1; i < SIZE_CLASSES; i++) {
        while (vm->spare[i]) {
            tern_free(take_block(vm, i * CLASS_BYTES));
        }
    }
    freelocale(vm->locale);
    tern_array_free(&vm->sources);
    tern_array_free(&vm->pending);
    tern_array_free(&vm->systems);
    tern_array_free(&vm->resources);
    tern_arena_free(&vm->scratch);
    tern_arena_free(&vm->arena);
    tern_free(vm);
}
