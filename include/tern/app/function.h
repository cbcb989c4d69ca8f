/// Functions that scripts and tools call by name. Their arguments and results are reflected, so a feature writes no
/// code for any one language.
///
///     TERN_FUNCTION(heal, world(w), (TernEntity, who), (float, amount, 10), result(float, left), write_lookup(Health))
///     {
///         Health *health = tern_edit(w, who, Health);
///         if (!health) {
///             return tern_set_error("it has no Health");
///         }
///         *left = health->points += amount;
///         return true;
///     }
///
///     tern_add_function(app, "health.heal", heal); // In Lua: tern.health.heal(player, 25)
///
/// The body returns false, with tern_error() set, for the caller's mistake. It must not abort, whatever the values.
/// Arguments, in the caller's order. Their memory and their lists last only for the call:
///
///     (T, name), (T, name, default)    a value
///     text(name), text(name, default)  a const char *
///     optional(T, p)                   null if it was left out
///     edit(T, p)                       a struct that is changed in place, such as one of the caller's components
///     array(T, p, n), texts(p, n)      n values or strings
///     components(p, n)                 n TernValue, as tern_entity_spawn takes them; the body takes over their lists
///
/// Results, which start at their type's defaults. The caller frees any lists in them:
///
///     result(T, p)
///     optional_result(T, p, n)         set *n to 1 if there is one
///     results(T, p, n, capacity)       set *n to how many
///     text_result(p)                   set *p to a string that outlasts the call, or leave it null
///
/// The world, and what a system must be allowed in order to make the call, as in tern/ecs/system.h:
///
///     world(w), commands(w), write_world(w)
///     lookup(T), write_lookup(T), send(T)
///     res(T, p), write_res(T, p)       the call fails if the resource is missing
#ifndef TERN_APP_FUNCTION_H
#define TERN_APP_FUNCTION_H

#include <tern/app/loop.h>

enum {
    TERN_MAX_ARGUMENTS = 16 ///< Counting results and access.
};

typedef enum TernArgumentKind {
    TERN_ARGUMENT_VALUE = 1,
    TERN_ARGUMENT_EDIT,
    TERN_ARGUMENT_ARRAY,
    TERN_ARGUMENT_COMPONENTS,
    TERN_ARGUMENT_RESULT,
    TERN_ARGUMENT_OPTIONAL_RESULT,
    TERN_ARGUMENT_RESULTS,
    TERN_ARGUMENT_ACCESS,
} TernArgumentKind;

/// One entry of a TERN_FUNCTION: an argument, a result or an access.
typedef struct TernArgument {
    TernArgumentKind kind; ///< Zero ends a list of arguments.
    const char *name;
    const TernType *type; ///< Null for text, whose items are `const char *`.
    TernParamKind access; ///< For TERN_ARGUMENT_ACCESS.
    uint32_t capacity;    ///< For TERN_ARGUMENT_RESULTS.
    bool optional;
} TernArgument;

/// What a call is given for one TernArgument.
typedef struct TernArgumentSlot {
    void *items; ///< Null if it was left out. For `res` and `write_res`, the resource.
    size_t count;
} TernArgumentSlot;

/// From where a function may be called.
typedef enum TernCallers {
    TERN_CALLERS_ALL,
    TERN_CALLERS_TICKS,  ///< It changes the simulation.
    TERN_CALLERS_FRAMES, ///< Its results are no part of the simulation. Such calls come on the app's own thread.
    TERN_CALLERS_SETUP,  ///< Only while a script loads, when no system is running.
} TernCallers;

/// What TERN_FUNCTION and tern_add_function build.
typedef struct TernFunction {
    const char *name; ///< "group.verb", or one word.
    const char *help; ///< One sentence. May be null.
    TernCallers callers;
    bool method;   ///< Its last word is also a method of the first argument's type: `transform:look_at(point)`.
    uint32_t cost; ///< The instructions that a call counts as, so that an endless loop of it ends soon. Default 20.
    bool (*call)(TernWorld *world, TernArgumentSlot *slots);
    TernArgument arguments[TERN_MAX_ARGUMENTS];
} TernFunction;

/// `tern_add_function(app, "ui.button", button, .callers = TERN_CALLERS_FRAMES, .help = "...")`
#define tern_add_function(app, function_name, ...)               \
    TERN_PP_PASTE(tern_pp_register_, TERN_PP_FIRST(__VA_ARGS__)) \
    ((app), &(TernFunction){.name = (function_name), TERN_PP_REST(__VA_ARGS__)})
/// Copies `function`, which goes with the feature that added it. Add what ticks call in a simulation feature, so that a
/// server has it too. Returns false and sets tern_error() if the name is taken.
TERN_API bool tern_app_add_function(TernApp *app, const TernFunction *function);
/// Null if there is none. Valid as long as the app; `call` becomes null when its feature is removed.
TERN_API const TernFunction *tern_app_function(const TernApp *app, const char *name);
/// Every function in the order of adding, or null past the last.
TERN_API const TernFunction *tern_app_function_at(const TernApp *app, size_t index);

/// Defines a function, local to its file. Follow it with the body.
#define TERN_FUNCTION(...) TERN_PP_FUNCTION(TERN_PP_FIRST(__VA_ARGS__), __VA_ARGS__)

// Each entry becomes a triple: (C parameters), (their arguments from the slot `s`), (TernArgument initialisers).
// clang-format off
#define TERN_PP_FUNCTION(id, ...)                                                                                \
    static bool TERN_PP_BODY(id)(TERN_PP_LIST(void, ~TERN_PP_EACH(TERN_PP_F_DECLARE, __VA_ARGS__)));             \
    static bool TERN_PP_PASTE(tern_pp_call_, id)(TernWorld *tern_world TERN_PP_UNUSED,                           \
                                                 TernArgumentSlot *tern_slots TERN_PP_UNUSED)                    \
    {                                                                                                            \
        return TERN_PP_BODY(id)(TERN_PP_LIST(, ~TERN_PP_EACH(TERN_PP_F_PASS, __VA_ARGS__)));                     \
    }                                                                                                            \
    static bool TERN_PP_PASTE(tern_pp_register_, id)(TernApp *tern_app, TernFunction *tern_function)             \
    {                                                                                                            \
        const TernArgument tern_arguments[TERN_MAX_ARGUMENTS] = {TERN_PP_EACH(TERN_PP_F_DESCRIBE, __VA_ARGS__)}; \
        __builtin_memcpy(tern_function->arguments, tern_arguments, sizeof tern_arguments);                       \
        tern_function->call = TERN_PP_PASTE(tern_pp_call_, id);                                                  \
        return tern_app_add_function(tern_app, tern_function);                                                   \
    }                                                                                                            \
    static bool TERN_PP_BODY(id)(TERN_PP_LIST(void, ~TERN_PP_EACH(TERN_PP_F_DECLARE, __VA_ARGS__)))

#define TERN_PP_F_DECLARE(i, e)   TERN_PP_CALL(TERN_PP_PART_0, TERN_PP_F_EXPAND(tern_slots[i], TERN_PP_F_ENTRY(e)))
#define TERN_PP_F_PASS(i, e)      TERN_PP_CALL(TERN_PP_PART_1, TERN_PP_F_EXPAND(tern_slots[i], TERN_PP_F_ENTRY(e)))
#define TERN_PP_F_DESCRIBE(i, e) {TERN_PP_CALL(TERN_PP_PART_2, TERN_PP_F_EXPAND(tern_slots[i], TERN_PP_F_ENTRY(e)))},
#define TERN_PP_F_ENTRY(e)        TERN_PP_IF_TUPLE(e, TERN_PP_F_PLAIN, TERN_PP_F_NAMED)(e)
#define TERN_PP_F_PLAIN(e)        TERN_PP_F_value e
#define TERN_PP_F_NAMED(e)        TERN_PP_F_##e
#define TERN_PP_F_EXPAND(s, ...)  TERN_PP_F_EXPAND_(s, __VA_ARGS__)
#define TERN_PP_F_EXPAND_(s, form, ...) form(s, __VA_ARGS__)
#define TERN_PP_F_IS(K, n, t)     .kind = TERN_ARGUMENT_##K, .name = #n, .type = (t)
#define TERN_PP_F_NEEDS(K, t)     (.kind = TERN_ARGUMENT_ACCESS, .access = TERN_PARAM_##K, .type = (t))

#define TERN_PP_F_value(T, ...)            TERN_PP_PASTE(TERN_PP_A_VALUE_, TERN_PP_ANY_MORE(__VA_ARGS__)), T, \
                                           TERN_TYPE(T), __VA_ARGS__
#define TERN_PP_F_text(...)                TERN_PP_PASTE(TERN_PP_A_VALUE_, TERN_PP_ANY_MORE(__VA_ARGS__)), \
                                           const char *, NULL, __VA_ARGS__
#define TERN_PP_F_optional(T, p)           TERN_PP_A_POINTER, const T, p, (TERN_PP_F_IS(VALUE, p, TERN_TYPE(T)), \
                                           .optional = true)
#define TERN_PP_F_edit(T, p)               TERN_PP_A_POINTER, T, p, (TERN_PP_F_IS(EDIT, p, TERN_TYPE(T)))
#define TERN_PP_F_array(T, p, n)           TERN_PP_A_ITEMS, const T, p, n, (TERN_PP_F_IS(ARRAY, p, TERN_TYPE(T)))
#define TERN_PP_F_texts(p, n)              TERN_PP_A_ITEMS, const char *const, p, n, (TERN_PP_F_IS(ARRAY, p, NULL))
#define TERN_PP_F_components(p, n)         TERN_PP_A_ITEMS, const TernValue, p, n, \
                                           (TERN_PP_F_IS(COMPONENTS, p, NULL), .optional = true)
#define TERN_PP_F_result(T, p)             TERN_PP_A_POINTER, T, p, (TERN_PP_F_IS(RESULT, p, TERN_TYPE(T)))
#define TERN_PP_F_text_result(p)           TERN_PP_A_POINTER, const char *, p, (TERN_PP_F_IS(RESULT, p, NULL))
#define TERN_PP_F_optional_result(T, p, n) TERN_PP_A_ROOM, T, p, n, (TERN_PP_F_IS(OPTIONAL_RESULT, p, TERN_TYPE(T)))
#define TERN_PP_F_results(T, p, n, most)   TERN_PP_A_ROOM, T, p, n, (TERN_PP_F_IS(RESULTS, p, TERN_TYPE(T)), \
                                           .capacity = (most))
#define TERN_PP_F_world(w)                 TERN_PP_A_WORLD, w, TERN_PP_F_NEEDS(WORLD, NULL)
#define TERN_PP_F_commands(w)              TERN_PP_A_WORLD, w, TERN_PP_F_NEEDS(COMMANDS, NULL)
#define TERN_PP_F_write_world(w)           TERN_PP_A_WORLD, w, TERN_PP_F_NEEDS(WRITE_WORLD, NULL)
#define TERN_PP_F_lookup(T)                TERN_PP_A_NONE, TERN_PP_F_NEEDS(LOOKUP, TERN_TYPE(T))
#define TERN_PP_F_write_lookup(T)          TERN_PP_A_NONE, TERN_PP_F_NEEDS(WRITE_LOOKUP, TERN_TYPE(T))
#define TERN_PP_F_send(T)                  TERN_PP_A_NONE, TERN_PP_F_NEEDS(SEND, TERN_TYPE(T))
#define TERN_PP_F_res(T, p)                TERN_PP_A_POINTER, const T, p, TERN_PP_F_NEEDS(RES, TERN_TYPE(T))
#define TERN_PP_F_write_res(T, p)          TERN_PP_A_POINTER, T, p, TERN_PP_F_NEEDS(WRITE_RES, TERN_TYPE(T))

#define TERN_PP_A_VALUE_0(s, T, t, n)      (, T n), (, *(T *)(s).items), (TERN_PP_F_IS(VALUE, n, t))
#define TERN_PP_A_VALUE_1(s, T, t, n, ...) (, T n), (, (s).items ? *(T *)(s).items : (__VA_ARGS__)), \
                                           (TERN_PP_F_IS(VALUE, n, t), .optional = true)
#define TERN_PP_A_POINTER(s, T, p, is)     (, T *p), (, (T *)(s).items), is
#define TERN_PP_A_ITEMS(s, T, p, n, is)    (, T *p, size_t n), (, (T *)(s).items, (s).count), is
#define TERN_PP_A_ROOM(s, T, p, n, is)     (, T *p, size_t *n), (, (T *)(s).items, &(s).count), is
#define TERN_PP_A_WORLD(s, w, is)          (, TernWorld *w TERN_PP_UNUSED), (, tern_world), is
#define TERN_PP_A_NONE(s, is)              (), (), is
// clang-format on

#endif
