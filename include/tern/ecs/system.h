/// Systems: functions whose parameters say what they read and write.
///
///     TERN_SYSTEM(move, write(Position, p), read(Velocity, v), res(TernTime, time)) { p->x += v->x * time->dt; }
///
/// With any of these parameters the function runs once for each matching entity. Without, it runs once.
///
///     read(T, p), write(T, p)              the entity's component; every row visited for writing counts as changed
///     optional(T, p), write_optional(T, p) null where it is absent or disabled
///     with(T), without(T)                  filters
///     changed(T), added(T)                 only entities whose T was written, or added, since this system last ran
///     presentation_only                    only presentation entities, whose every component a frame may write
///     entity(e)                            the handle
///     count(n), entities(p)                the function gets n rows at a time, and the pointers above are arrays
///
/// Data that is not the entity's own:
///
///     res(T, p), write_res(T, p)           a resource, which must exist
///     optional_res(T, p), write_optional_res(T, p)
///     local(T, p), local(T, p, init)       a value kept between runs; void init(TernWorld *, void *) runs once, first
///     receive(T, p, n)                     the n events sent since this system last ran
///     removed(T, p, n)                     the n entities that lost T, or died with it, since then
///     query(Q, q)                          a further TERN_QUERY, for tern_each
///     random(r)                            numbers fixed by the seed, the system, the tick and the entity
///     sum(T, p), minimum(T, p), maximum(T, p)
///                                          an accumulator; the resource T is replaced by the total, field by field
///     reduce(T, p, combine)                the same from T's defaults, by void combine(void *total, const void *part)
///
/// A TernWorld, for the functions that take one. Use one of the first two, or any of the rest:
///
///     world(w)                             for lists, the hierarchy, and what the next line declares
///     lookup(T), write_lookup(T), send(T)  allow tern_get, tern_edit and tern_send
///     commands(w)                          also for spawning and other deferred changes
///     read_entities(w), read_resources(w), read_world(w)
///     write_entities(w), write_resources(w)    every component or resource, and commands
///     write_world(w)                       runs alone, after earlier commands took effect; changes apply at once
///
/// A system is split across cores unless one entity's run could see what another's wrote: that is, unless it has a
/// local, writes a resource, writes through a look-up or a further query, or looks up a component that it writes.
#ifndef TERN_ECS_SYSTEM_H
#define TERN_ECS_SYSTEM_H

#include <tern/ecs/entity.h>
#include <tern/ecs/query.h>

/// What `receive` and `removed` put in TernBatch.data.
typedef struct TernEvents {
    const void *items;
    size_t count;
} TernEvents;

/// What TERN_SYSTEM builds. Fill one in to make a system at run time or from another language.
typedef struct TernSystem {
    const char *name;
    /// Called for each batch, or once with a count of 1. The result matters only in a condition.
    bool (*run)(const TernBatch *batch);
    void *user;
    bool condition; ///< A condition is true if any batch says so. It may write nothing but its locals.
    bool row_wise;  ///< A promise that `run` treats rows alike however they are batched, which saves some overhead.
    TernParam params[TERN_MAX_PARAMS];
} TernSystem;

/// Receives a system's description. TERN_SYSTEM(name, ...) defines `name` as a function that hands it to one.
typedef void TernSystemTaker(void *user, const TernSystem *system);
typedef void TernSystemFunction(TernSystemTaker *take, void *user);

/// Defines a system, local to its file. Follow it with the body.
#define TERN_SYSTEM(...) TERN_PP_CHECKED_SYSTEM(__VA_ARGS__)(TERN_PP_FIRST(__VA_ARGS__), void, false, , __VA_ARGS__)

/// Defines a condition: as a system, but the body returns a bool. Over entities it is true if it is for any.
#define TERN_CONDITION(...) \
    TERN_PP_CHECKED_SYSTEM(__VA_ARGS__)(TERN_PP_FIRST(__VA_ARGS__), bool, true, tern_any |=, __VA_ARGS__)

#define TERN_PP_CHECKED_SYSTEM(...) \
    TERN_PP_UNLESS(TERN_PP_FAULTS(TERN_PP_JUDGE_PARAM, __VA_ARGS__), TERN_PP_SYSTEM, TERN_PP_SIFTED_SYSTEM)
#define TERN_PP_SIFTED_SYSTEM(id, Result, is_condition, keep, ...) \
    TERN_PP_APPLY(TERN_PP_SYSTEM, id, Result, is_condition, keep, id TERN_PP_EACH(TERN_PP_SIFT_PARAM, __VA_ARGS__))

// A second copy of each loop is compiled for AVX2. Without fused multiply-adds it gives the same bits.
#if defined __x86_64__ && defined __OPTIMIZE__ && !defined __OPTIMIZE_SIZE__ && !defined __AVX2__
#define TERN_PP_HAS_WIDE 1
#define TERN_PP_WIDE static __attribute__((target("avx2")))
#else
#define TERN_PP_HAS_WIDE 0
#define TERN_PP_WIDE static inline
#endif
// gcc forgets `restrict` in a function that it inlines early.
#ifdef __OPTIMIZE__
#define TERN_PP_NARROW static __attribute__((noinline))
#else
#define TERN_PP_NARROW static inline
#endif

// The inner loop has a fixed length and `restrict` columns, which is what gcc needs to vectorise at -O2.
#define TERN_PP_LOOP(function, id, keep, ...)                                                   \
    bool function(const TernBatch *tern_batch TERN_PP_EACH(TERN_PP_HOLD, __VA_ARGS__))          \
    {                                                                                           \
        const size_t tern_count = TERN_PP_IS_BATCHED(id) ? 1 : tern_batch->count;               \
        bool tern_any = false;                                                                  \
        size_t tern_done = 0;                                                                   \
        for (; tern_done + 16 <= tern_count; tern_done += 16) {                                 \
            TERN_PP_EACH(TERN_PP_FETCH, __VA_ARGS__)                                            \
            for (size_t tern_lane = 0; tern_lane < 16; tern_lane++) {                           \
                const size_t tern_row TERN_PP_UNUSED = tern_done + tern_lane;                   \
                keep TERN_PP_BODY(id)(TERN_PP_LIST(, ~TERN_PP_EACH(TERN_PP_USE, __VA_ARGS__))); \
            }                                                                                   \
        }                                                                                       \
        for (size_t tern_row = tern_done; tern_row < tern_count; tern_row++) {                  \
            keep TERN_PP_BODY(id)(TERN_PP_LIST(, ~TERN_PP_EACH(TERN_PP_USE, __VA_ARGS__)));     \
        }                                                                                       \
        return tern_any;                                                                        \
    }
#define TERN_PP_IS_BATCHED(id) (TERN_PP_PASTE(tern_pp_traits_, id) % 256 != 0)
#define TERN_PP_IS_ALIASED(id) (TERN_PP_PASTE(tern_pp_traits_, id) >= 256)

#define TERN_PP_SYSTEM(id, Result, is_condition, keep, ...)                                                       \
    TERN_PP_MERGED Result TERN_PP_BODY(id)(TERN_PP_LIST(void, ~TERN_PP_EACH(TERN_PP_PARAMETER, __VA_ARGS__)));    \
    enum {                                                                                                        \
        TERN_PP_PASTE(tern_pp_traits_, id) = 0 TERN_PP_EACH(TERN_PP_TRAITS, __VA_ARGS__)                          \
    };                                                                                                            \
    TERN_PP_NARROW TERN_PP_LOOP(TERN_PP_PASTE(tern_pp_rows_, id), id, keep, __VA_ARGS__)                          \
    TERN_PP_WIDE TERN_PP_LOOP(TERN_PP_PASTE(tern_pp_wide_, id), id, keep, __VA_ARGS__) static bool TERN_PP_PASTE( \
        tern_pp_run_, id)(const TernBatch *tern_batch)                                                            \
    {                                                                                                             \
        if (TERN_PP_HAS_WIDE && !TERN_PP_IS_ALIASED(id) && tern_batch->count >= 16 && tern_batch->wide) {         \
            return TERN_PP_PASTE(tern_pp_wide_, id)(tern_batch TERN_PP_EACH(TERN_PP_GIVE, __VA_ARGS__));          \
        }                                                                                                         \
        if (!TERN_PP_IS_ALIASED(id)) {                                                                            \
            return TERN_PP_PASTE(tern_pp_rows_, id)(tern_batch TERN_PP_EACH(TERN_PP_GIVE, __VA_ARGS__));          \
        }                                                                                                         \
        const size_t tern_count = TERN_PP_IS_BATCHED(id) ? 1 : tern_batch->count;                                 \
        bool tern_any = false;                                                                                    \
        for (size_t tern_row = 0; tern_row < tern_count; tern_row++) {                                            \
            keep TERN_PP_BODY(id)(TERN_PP_LIST(, ~TERN_PP_EACH(TERN_PP_PASS, __VA_ARGS__)));                      \
        }                                                                                                         \
        return tern_any;                                                                                          \
    }                                                                                                             \
    static void id(TernSystemTaker *tern_take, void *tern_user)                                                   \
    {                                                                                                             \
        tern_take(tern_user, __extension__ &(const TernSystem){                                                   \
                                 .name = TERN_PP_STRING(id),                                                      \
                                 .run = TERN_PP_PASTE(tern_pp_run_, id),                                          \
                                 .condition = (is_condition),                                                     \
                                 .row_wise = !TERN_PP_IS_BATCHED(id),                                             \
                                 .params = {TERN_PP_EACH(TERN_PP_DESCRIBE, __VA_ARGS__)},                         \
                             });                                                                                  \
    }                                                                                                             \
    TERN_PP_MERGED Result TERN_PP_BODY(id)(TERN_PP_LIST(void, ~TERN_PP_EACH(TERN_PP_PARAMETER, __VA_ARGS__)))

#define TERN_PP_BODY(id) TERN_PP_PASTE(tern_pp_body_, id)
// All but the first of the arguments, or `none` if that leaves nothing.
#define TERN_PP_LIST(none, ...) TERN_PP_PASTE(TERN_PP_LIST_, TERN_PP_ANY_MORE(__VA_ARGS__))(none, __VA_ARGS__)
#define TERN_PP_LIST_0(none, first) none
#define TERN_PP_LIST_1(none, first, ...) __VA_ARGS__

#endif
