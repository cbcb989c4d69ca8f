// One version of one script: a Lua state with its limits, and what the files of this module share.
//
// A function that takes a lua_State may raise a Lua error, which leaves by longjmp, so it holds no lock and no memory
// but the Vm's. Lua is entered only through tern_vm_run.
#ifndef TERN_SCRIPT_VM_H
#define TERN_SCRIPT_VM_H

#include "ecs/runner.h"
#include "io/yaml_node.h"

#include <lauxlib.h>
#include <locale.h>
#include <lua.h>
#include <tern/io.h>
#include <tern/script.h>

enum {
    MAX_SCRIPT_SYSTEMS = 128,
    SIZE_CLASSES = 16,
};

// The tables that every state keeps in Lua's registry, after Lua's own.
typedef enum Kept {
    KEPT_REF = LUA_RIDX_LAST + 8, // The metatable of a Ref.
    KEPT_TYPES,                   // By the name that a script gave.
    KEPT_METHODS,                 // By type, then by name.
    KEPT_MODULES,                 // What `require` returned.
    KEPT_SYSTEMS,                 // Their functions, from 1.
    KEPT_LOCALS,                  // For each upvalue: {a function, its number there, its value after loading}.
    KEPT_END,
} Kept;

typedef struct Declared {
    const char *name, *place;
    TernSystemOptions options;
    TernParam params[TERN_MAX_PARAMS];
    uint8_t passed[TERN_MAX_PARAMS]; // The parameters that become the function's arguments.
    uint8_t param_count, passed_count;
    bool frame;
    bool each_event; // One call for each event of the first parameter that is passed.
    bool takes_dt;
} Declared;

typedef struct SourceFile {
    const char *path;
    TernFileInfo info;
} SourceFile;
typedef TERN_ARRAY(SourceFile) SourceFiles;

typedef struct Vm {
    lua_State *lua;
    TernApp *app;     // Null for a data script.
    TernWorld *world; // The running system's. A data script may have none.
    const TernFiles *files;
    const char *path;
    TernArena arena;
    SourceFiles sources;
    uint64_t version; // A hash of them.
    bool loading;
    TernRandom random;
    locale_t locale;

    size_t memory, memory_limit;
    void *spare[SIZE_CLASSES]; // Freed small blocks, so that a steady script allocates nothing.
    int64_t instructions, instructions_left;
    int hook_count;
    double cpu_start;
    const char *halted; // Which limit it has passed. No pcall may catch that.

    TernArena scratch;
    TERN_ARRAY(TernValue) pending; // Values in `scratch` whose lists nobody has taken over.
    TERN_ARRAY(Declared) systems;
    TypeArray resources;
    size_t type_count;

    char faulty_field[512]; // The one that a value was last refused for, as "steps[2].kind".
    struct Search *search;  // See data_lines.c.
} Vm;

static inline bool is_resource(TernParamKind kind)
{
    return kind == TERN_PARAM_OPTIONAL_RES || kind == TERN_PARAM_WRITE_OPTIONAL_RES;
}

static inline Vm *vm_of(lua_State *lua)
{
    return *(Vm **)lua_getextraspace(lua);
}

static inline void push_kept(lua_State *lua, Kept kept)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, kept);
}

// vm.c

Vm *tern_vm_create(const TernScriptDesc *desc, const TernFiles *files);
// Accepts null.
void tern_vm_destroy(Vm *vm);
// Calls `function` with `user` as its argument. Returns false and sets tern_error(), with a traceback.
bool tern_vm_run(Vm *vm, lua_CFunction function, void *user);
// Gives the next call its instructions.
void tern_vm_refill(Vm *vm);
// Charges for work done in C, in instructions.
void tern_lua_charge(lua_State *lua, double instructions);
// Raises the error of a limit, if one is passed with `more` bytes.
void tern_lua_check_limits(lua_State *lua, double more);
// As luaL_error, with printf's formats.
TERN_NORETURN void tern_lua_fail(lua_State *lua, const char *format, ...) TERN_PRINTF(2, 3);
// The same, after which it adds the nearest name.
TERN_NORETURN void tern_lua_fail_near(lua_State *lua, const Suggestion *near, const char *format, ...)
    TERN_PRINTF(3, 4);
// A value at its type's defaults, which lasts until the next sweep. That frees its lists unless `pending` is emptied.
void *tern_lua_temporary(lua_State *lua, const TernType *type, size_t count);
// Nothing that holds a temporary runs Lua code, so each function that needs some begins with this.
void tern_vm_sweep(Vm *vm);

// source.c

// Pushes a file as a function. `text` may be null.
void tern_lua_load(lua_State *lua, const char *path, const char *text);
int tern_lua_require(lua_State *lua);

// data_lines.c

// Writes "file:line" of a data script's field, or of the nearest table around it, or else the file alone.
void tern_script_find_field(const TernFiles *files, const TernScriptDesc *desc, const char *field, char *place,
                            size_t size);

// library*.c

void tern_lua_open_library(lua_State *lua);
// Each pushes a table.
void tern_lua_open_math(lua_State *lua);
void tern_lua_open_string(lua_State *lua);
void tern_lua_open_utf8(lua_State *lua);
void tern_lua_open_table(lua_State *lua);
// Replaces a function of the table on top with `wrapper`, which passes the call on with tern_lua_call_wrapped.
void tern_lua_wrap(lua_State *lua, const char *name, lua_CFunction wrapper);
int tern_lua_call_wrapped(lua_State *lua);
// Pushes a string that holds no address.
const char *tern_lua_to_text(lua_State *lua, int index);
// Pushes a list of the table's keys in their fixed order, and returns its length.
lua_Integer tern_lua_sorted_keys(lua_State *lua, int table);
int tern_lua_pairs(lua_State *lua);
int tern_lua_next(lua_State *lua);
// Every iterator with a state of its own is this, around a function in its upvalue.
int tern_lua_iterator(lua_State *lua);

// freeze.c

// Makes all that the globals and the systems can reach unchangeable.
void tern_lua_freeze(lua_State *lua);
// Pushes the table that holds a table's entries: itself, unless it is frozen. Returns whether it is.
bool tern_lua_push_entries(lua_State *lua, int table);
// Takes the Declared that has run. Puts back any upvalue that it changed, and then raises an error.
int tern_lua_check_locals(lua_State *lua);

// access.c: what the world would abort on, as errors.

// "Transform" finds TernTransform.
const TernType *tern_lua_type(lua_State *lua, int name);
const TernType *tern_lua_struct(lua_State *lua, int name);
const TernType *tern_lua_component(lua_State *lua, int name);
const char *tern_lua_type_name(const TernType *type);
// The world of the running system.
TernWorld *tern_lua_world(lua_State *lua);
void tern_lua_need(lua_State *lua, const TernType *type, Right right);
void tern_lua_need_visible(lua_State *lua, const TernType *type);
void tern_lua_need_set_resource(lua_State *lua, const TernType *type);
// That a script may make or drop whole values of the type.
void tern_lua_need_plain(lua_State *lua, const TernType *type);
// A null type means the entity itself.
void tern_lua_need_change(lua_State *lua, TernEntity entity, const TernType *type);
void tern_lua_need_commands(lua_State *lua);
void tern_lua_need_send(lua_State *lua, const TernType *type);
// Whether the system declared this. The type may be null.
bool tern_world_allows(const TernWorld *world, TernParamKind kind, const TernType *type);

// refs.c

typedef enum Root {
    ROOT_OWN,     // `data` lies in the userdata.
    ROOT_POINTER, // `data` lasts while the system runs.
    ROOT_COMPONENT,
    ROOT_RESOURCE,
    ROOT_FIELD, // `place` bytes into the parent.
    ROOT_ITEM,  // Number `place` of the parent, a list.
} Root;

// A struct, array or list as a script holds it. It is found anew at each use, so it never dangles.
typedef struct Ref {
    const TernType *type;
    size_t count; // Above 1 for an array.
    Root root;
    bool read_only;
    union {
        char *data;
        TernEntity entity;
        struct Ref *parent; // Also its user value.
    };
    size_t place;
} Ref;

void tern_lua_open_refs(lua_State *lua);
// Null if it is something else.
Ref *tern_lua_ref(lua_State *lua, int index);
void tern_lua_push_ref(lua_State *lua, Ref ref);
char *tern_lua_resolve(lua_State *lua, const Ref *ref, bool write);
// Pushes a value that is the script's own: one with lists becomes plain tables.
void tern_lua_push_copy(lua_State *lua, const TernType *type, size_t count, const void *data);
void tern_lua_push_entity(lua_State *lua, TernEntity entity);
// `place` begins the message.
TERN_NORETURN void tern_lua_fail_field(lua_State *lua, const TernType *type, const char *name, const char *place);

// Entities are light userdata, so that they compare equal and serve as keys.
static inline TernEntity entity_at(lua_State *lua, int index)
{
    const uint64_t bits = (uintptr_t)lua_touserdata(lua, index);
    return (TernEntity){(uint32_t)bits, (uint32_t)(bits >> 32)};
}

// convert.c

// The way to a value, for errors.
typedef struct Path {
    const struct Path *outer;
    const char *name; // Null for an item.
    size_t index;
} Path;

// Reads a Lua value over `count` values. Whatever happens, they own the lists that were made for them.
void tern_lua_read(lua_State *lua, int index, const TernType *type, size_t count, void *value, const Path *path);
// Reads {Name = value, ...} into temporaries.
TernValue *tern_lua_read_components(lua_State *lua, int index, size_t *count);
// Raises "path: expected ..., not ...".
TERN_NORETURN void tern_lua_mismatch(lua_State *lua, int index, const char *expected, const Path *path);
// A string without a zero byte.
const char *tern_lua_text(lua_State *lua, int index, const Path *path);
// "box" for TERN_SHAPE_BOX.
void tern_lua_push_member(lua_State *lua, const TernType *type, int value);

// vectors.c

// Adds arithmetic to the metatable on top.
void tern_lua_open_arithmetic(lua_State *lua);
// Pushes the table `tern`, with what needs no world.
void tern_lua_open_values(lua_State *lua);

// Each of these adds to the table `tern`, which is on top.

void tern_lua_open_entities(lua_State *lua);
void tern_lua_open_declarations(lua_State *lua);
void tern_lua_open_systems(lua_State *lua);
void tern_lua_open_calls(lua_State *lua);

// declare.c

void tern_lua_need_loading(lua_State *lua);

// systems.c

// Declares `tern.load`, `tern.update` and `tern.draw`, and refuses any other change to `tern`. On top are that table
// and a copy of it from before the script ran.
void tern_lua_declare_callbacks(lua_State *lua);
// Where a system's hidden parameters are.
enum {
    PARAM_WORLD,
    PARAM_RANDOM,
    PARAM_STATE, // The caller fills in the types of this and the next.
    PARAM_LOCK,
};
bool tern_vm_run_system(Vm *vm, size_t index, const TernBatch *batch);

// functions.c

void tern_script_functions_setup(TernApp *app);

#endif
