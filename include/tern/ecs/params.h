/// How TERN_SYSTEM and TERN_QUERY expand their parameters. Nothing here is for use in a game.
///
/// A parameter becomes: form, C type, name, (TernParam initialisers), traits. The form says how the function gets it,
/// and has a prefix because a game's own macro of the same name would replace it.
#ifndef TERN_ECS_PARAMS_H
#define TERN_ECS_PARAMS_H

#include <tern/core.h>

enum {
    TERN_PP_BATCHED = 1, ///< The function takes whole columns.
    TERN_PP_ALIASED = 2, ///< It has other ways to reach the columns, so they are not `restrict`.
};

// Asks for the rows that a loop will reach a little later. The processor's own prefetcher stops at each page's end.
TERN_INLINE void tern_pp_fetch(const void *rows, size_t size)
{
    for (size_t line = 0; size <= 64 && line < 16 * size; line += 64) {
        __builtin_prefetch((const void *)((uintptr_t)rows + 2048 + line));
    }
}

// clang-format off
#define TERN_PP_TYPED(K, T) .kind = TERN_PARAM_##K, .type = TERN_TYPE(T)
#define TERN_PP_ACCESS(K, n) TERN_SAME, TernWorld, n, (.kind = TERN_PARAM_##K), TERN_PP_ALIASED

#define TERN_PP_P_read(T, n)               TERN_ROW,     const T, n, (TERN_PP_TYPED(READ, T)), 0
#define TERN_PP_P_write(T, n)              TERN_ROW,     T,       n, (TERN_PP_TYPED(WRITE, T)), 0
#define TERN_PP_P_optional(T, n)           TERN_MAYBE,   const T, n, (TERN_PP_TYPED(OPTIONAL, T)), 0
#define TERN_PP_P_write_optional(T, n)     TERN_MAYBE,   T,       n, (TERN_PP_TYPED(WRITE_OPTIONAL, T)), 0
#define TERN_PP_P_with(T)                  TERN_NONE,    ~,       ~, (TERN_PP_TYPED(WITH, T)), 0
#define TERN_PP_P_without(T)               TERN_NONE,    ~,       ~, (TERN_PP_TYPED(WITHOUT, T)), 0
#define TERN_PP_P_changed(T)               TERN_NONE,    ~,       ~, (TERN_PP_TYPED(CHANGED, T)), 0
#define TERN_PP_P_added(T)                 TERN_NONE,    ~,       ~, (TERN_PP_TYPED(ADDED, T)), 0
#define TERN_PP_P_presentation_only        TERN_NONE,    ~,       ~, (.kind = TERN_PARAM_PRESENTATION_ONLY), 0
#define TERN_PP_P_entity(n)                TERN_ENTITY,  TernEntity, n, (.kind = TERN_PARAM_ENTITY), 0
#define TERN_PP_P_entities(n)              TERN_ROW,     const TernEntity, n, (.kind = TERN_PARAM_ENTITY), 0
#define TERN_PP_P_count(n)                 TERN_ROWS,    size_t,  n, (.kind = TERN_PARAM_COUNT), TERN_PP_BATCHED
#define TERN_PP_P_res(T, n)                TERN_SAME,    const T, n, (TERN_PP_TYPED(RES, T)), 0
#define TERN_PP_P_write_res(T, n)          TERN_SAME,    T,       n, (TERN_PP_TYPED(WRITE_RES, T)), 0
#define TERN_PP_P_optional_res(T, n)       TERN_SAME,    const T, n, (TERN_PP_TYPED(OPTIONAL_RES, T)), 0
#define TERN_PP_P_write_optional_res(T, n) TERN_SAME,    T,       n, (TERN_PP_TYPED(WRITE_OPTIONAL_RES, T)), 0
#define TERN_PP_P_local(T, ...)            TERN_SAME,    T,       TERN_PP_FIRST(__VA_ARGS__), \
                                           (TERN_PP_TYPED(LOCAL, T), .init = TERN_PP_SECOND(__VA_ARGS__, NULL)), 0
#define TERN_PP_P_send(T)                  TERN_NONE,    ~,       ~, (TERN_PP_TYPED(SEND, T)), 0
#define TERN_PP_P_receive(T, n, c)         TERN_EVENTS,  const T, (n, c), (TERN_PP_TYPED(RECEIVE, T)), 0
#define TERN_PP_P_removed(T, n, c)         TERN_EVENTS,  const TernEntity, (n, c), (TERN_PP_TYPED(REMOVED, T)), 0
#define TERN_PP_P_lookup(T)                TERN_NONE,    ~,       ~, (TERN_PP_TYPED(LOOKUP, T)), 0
#define TERN_PP_P_write_lookup(T)          TERN_NONE,    ~,       ~, (TERN_PP_TYPED(WRITE_LOOKUP, T)), 0
#define TERN_PP_P_query(Q, n)              TERN_SAME,    TernQuery, n, \
                                           (.kind = TERN_PARAM_QUERY, .query = (const TernQueryDesc[]){Q##_describe()}), \
                                           TERN_PP_ALIASED
#define TERN_PP_P_random(n)                TERN_RANDOM,  TernRandom, n, (.kind = TERN_PARAM_RANDOM), 0
#define TERN_PP_P_sum(T, n)                TERN_SAME,    T,       n, (TERN_PP_TYPED(SUM, T)), 0
#define TERN_PP_P_minimum(T, n)            TERN_SAME,    T,       n, (TERN_PP_TYPED(MINIMUM, T)), 0
#define TERN_PP_P_maximum(T, n)            TERN_SAME,    T,       n, (TERN_PP_TYPED(MAXIMUM, T)), 0
#define TERN_PP_P_reduce(T, n, f)          TERN_SAME,    T,       n, (TERN_PP_TYPED(REDUCE, T), .combine = (f)), 0
#define TERN_PP_P_world(n)                 TERN_PP_ACCESS(WORLD, n)
#define TERN_PP_P_commands(n)              TERN_PP_ACCESS(COMMANDS, n)
#define TERN_PP_P_read_entities(n)         TERN_PP_ACCESS(READ_ENTITIES, n)
#define TERN_PP_P_write_entities(n)        TERN_PP_ACCESS(WRITE_ENTITIES, n)
#define TERN_PP_P_read_resources(n)        TERN_PP_ACCESS(READ_RESOURCES, n)
#define TERN_PP_P_write_resources(n)       TERN_PP_ACCESS(WRITE_RESOURCES, n)
#define TERN_PP_P_read_world(n)            TERN_PP_ACCESS(READ_WORLD, n)
#define TERN_PP_P_write_world(n)           TERN_PP_ACCESS(WRITE_WORLD, n)

// The rule of each, for tern/core/faults.h.
#define TERN_PP_R_read(...)               TERN_PP_TAKES(2, read(Type, name), __VA_ARGS__)
#define TERN_PP_R_write(...)              TERN_PP_TAKES(2, write(Type, name), __VA_ARGS__)
#define TERN_PP_R_optional(...)           TERN_PP_TAKES(2, optional(Type, name), __VA_ARGS__)
#define TERN_PP_R_write_optional(...)     TERN_PP_TAKES(2, write_optional(Type, name), __VA_ARGS__)
#define TERN_PP_R_with(...)               TERN_PP_TAKES(1, with(Type), __VA_ARGS__)
#define TERN_PP_R_without(...)            TERN_PP_TAKES(1, without(Type), __VA_ARGS__)
#define TERN_PP_R_changed(...)            TERN_PP_TAKES(1, changed(Type), __VA_ARGS__)
#define TERN_PP_R_added(...)              TERN_PP_TAKES(1, added(Type), __VA_ARGS__)
#define TERN_PP_R_presentation_only       (1, 0, ~)
#define TERN_PP_R_entity(...)             TERN_PP_TAKES(1, entity(name), __VA_ARGS__)
#define TERN_PP_R_entities(...)           TERN_PP_TAKES(1, entities(name), __VA_ARGS__)
#define TERN_PP_R_count(...)              TERN_PP_TAKES(1, count(name), __VA_ARGS__)
#define TERN_PP_R_res(...)                TERN_PP_TAKES(2, res(Type, name), __VA_ARGS__)
#define TERN_PP_R_write_res(...)          TERN_PP_TAKES(2, write_res(Type, name), __VA_ARGS__)
#define TERN_PP_R_optional_res(...)       TERN_PP_TAKES(2, optional_res(Type, name), __VA_ARGS__)
#define TERN_PP_R_write_optional_res(...) TERN_PP_TAKES(2, write_optional_res(Type, name), __VA_ARGS__)
#define TERN_PP_R_local(...)              TERN_PP_TAKES(2or3, local(Type, name), __VA_ARGS__)
#define TERN_PP_R_send(...)               TERN_PP_TAKES(1, send(Type), __VA_ARGS__)
#define TERN_PP_R_receive(...)            TERN_PP_TAKES(3, receive(Type, name, count), __VA_ARGS__)
#define TERN_PP_R_removed(...)            TERN_PP_TAKES(3, removed(Type, name, count), __VA_ARGS__)
#define TERN_PP_R_lookup(...)             TERN_PP_TAKES(1, lookup(Type), __VA_ARGS__)
#define TERN_PP_R_write_lookup(...)       TERN_PP_TAKES(1, write_lookup(Type), __VA_ARGS__)
#define TERN_PP_R_query(...)              TERN_PP_TAKES(2, query(Query, name), __VA_ARGS__)
#define TERN_PP_R_random(...)             TERN_PP_TAKES(1, random(name), __VA_ARGS__)
#define TERN_PP_R_sum(...)                TERN_PP_TAKES(2, sum(Type, name), __VA_ARGS__)
#define TERN_PP_R_minimum(...)            TERN_PP_TAKES(2, minimum(Type, name), __VA_ARGS__)
#define TERN_PP_R_maximum(...)            TERN_PP_TAKES(2, maximum(Type, name), __VA_ARGS__)
#define TERN_PP_R_reduce(...)             TERN_PP_TAKES(3, reduce(Type, name, combine), __VA_ARGS__)
#define TERN_PP_R_world(...)              TERN_PP_TAKES(1, world(name), __VA_ARGS__)
#define TERN_PP_R_commands(...)           TERN_PP_TAKES(1, commands(name), __VA_ARGS__)
#define TERN_PP_R_read_entities(...)      TERN_PP_TAKES(1, read_entities(name), __VA_ARGS__)
#define TERN_PP_R_write_entities(...)     TERN_PP_TAKES(1, write_entities(name), __VA_ARGS__)
#define TERN_PP_R_read_resources(...)     TERN_PP_TAKES(1, read_resources(name), __VA_ARGS__)
#define TERN_PP_R_write_resources(...)    TERN_PP_TAKES(1, write_resources(name), __VA_ARGS__)
#define TERN_PP_R_read_world(...)         TERN_PP_TAKES(1, read_world(name), __VA_ARGS__)
#define TERN_PP_R_write_world(...)        TERN_PP_TAKES(1, write_world(name), __VA_ARGS__)

#define TERN_PP_JUDGE_PARAM(i, p)  TERN_PP_IF_TUPLE(p, TERN_PP_NO_PARAM, TERN_PP_JUDGE_PARAM_)(p, ~)
#define TERN_PP_JUDGE_PARAM_(p, x) TERN_PP_JUDGE(p, TERN_PP_R_##p, TERN_PP_NO_PARAM)
#define TERN_PP_SIFT_PARAM(i, p)   TERN_PP_SIFT(TERN_PP_JUDGE_PARAM(i, p), p)
#define TERN_PP_NO_PARAM(p, rule) \
    (unknown parameter p; write read(Type, name), write(Type, name), res(Type, name) or another of tern/ecs/system.h)

// A query takes only the parameters that choose entities.
#define TERN_PP_JUDGE_TERM(i, p)   TERN_PP_JUDGE_TERM_(TERN_PP_JUDGE_PARAM(i, p), p)
#define TERN_PP_JUDGE_TERM_(f, p)  f TERN_PP_IF_TUPLE(f, TERN_PP_NOTHING, TERN_PP_JUDGE_FORM)(p)
#define TERN_PP_JUDGE_FORM(p)      TERN_PP_IF_TUPLE(TERN_PP_PASTE(TERN_PP_NO_ROW_, TERN_PP_FIRST(TERN_PP_P_##p)), \
                                                    TERN_PP_NO_TERM, TERN_PP_NOTHING)(p)
#define TERN_PP_SIFT_TERM(i, p)    TERN_PP_SIFT(TERN_PP_JUDGE_TERM(i, p), p)
#define TERN_PP_NO_TERM(p)         (p chooses no entities; give it to the system and not to the query)
#define TERN_PP_NO_ROW_TERN_SAME   ()
#define TERN_PP_NO_ROW_TERN_RANDOM ()
#define TERN_PP_NO_ROW_TERN_ROWS   ()
#define TERN_PP_NO_ROW_TERN_EVENTS ()

// DECLARE is the function's parameter, and PASS its argument for row `tern_row`, from the slot `data`. HOLD is the
// loop's parameter that carries the slot, GIVE the argument for that, and USE is PASS from that parameter.
#define TERN_PP_UNUSED __attribute__((unused))
#define TERN_PP_DECLARE_TERN_ROW(T, n)       , T *n TERN_PP_UNUSED
#define TERN_PP_DECLARE_TERN_MAYBE(T, n)     , T *n TERN_PP_UNUSED
#define TERN_PP_DECLARE_TERN_SAME(T, n)      , T *n TERN_PP_UNUSED
#define TERN_PP_DECLARE_TERN_RANDOM(T, n)    , T *n TERN_PP_UNUSED
#define TERN_PP_DECLARE_TERN_ENTITY(T, n)    , T n TERN_PP_UNUSED
#define TERN_PP_DECLARE_TERN_ROWS(T, n)      , T n TERN_PP_UNUSED
#define TERN_PP_DECLARE_TERN_EVENTS(T, n)    , T *TERN_PP_FIRST n TERN_PP_UNUSED, size_t TERN_PP_SECOND n TERN_PP_UNUSED
#define TERN_PP_DECLARE_TERN_NONE(T, n)

#define TERN_PP_PASS_TERN_ROW(T, data)       , (T *)(data) + tern_row
#define TERN_PP_PASS_TERN_MAYBE(T, data)     , (data) ? (T *)(data) + tern_row : NULL
#define TERN_PP_PASS_TERN_SAME(T, data)      , (T *)(data)
#define TERN_PP_PASS_TERN_RANDOM(T, data)    , (T[]){tern_random_fork((const T *)(data), \
                                                                 tern_entity_bits(tern_batch->entities[tern_row]))}
#define TERN_PP_PASS_TERN_ENTITY(T, data)    , ((const T *)(data))[tern_row]
#define TERN_PP_PASS_TERN_ROWS(T, data)      , tern_batch->count
#define TERN_PP_PASS_TERN_EVENTS(T, data)    , (T *)((const TernEvents *)(data))->items, ((const TernEvents *)(data))->count
#define TERN_PP_PASS_TERN_NONE(T, data)

#define TERN_PP_SLOT_TERN_ROW(m, T, n)       m(T, n)
#define TERN_PP_SLOT_TERN_MAYBE(m, T, n)     m(T, n)
#define TERN_PP_SLOT_TERN_SAME(m, T, n)      m(T, n)
#define TERN_PP_SLOT_TERN_RANDOM(m, T, n)    m(const T, n)
#define TERN_PP_SLOT_TERN_ENTITY(m, T, n)    m(const T, n)
#define TERN_PP_SLOT_TERN_ROWS(m, T, n)
#define TERN_PP_SLOT_TERN_EVENTS(m, T, n)    m(const TernEvents, n)
#define TERN_PP_SLOT_TERN_NONE(m, T, n)
#define TERN_PP_SLOT_NAME(n)            TERN_PP_IF_TUPLE(n, TERN_PP_FIRST n, n)
#define TERN_PP_SLOT_HOLD(T, n)         , T *__restrict TERN_PP_SLOT_NAME(n)
#define TERN_PP_SLOT_GIVE(T, i)         , (T *)tern_batch->data[i]

#define TERN_PP_FETCH_TERN_ROW(n)            tern_pp_fetch(n + tern_done, sizeof *n);
#define TERN_PP_FETCH_TERN_MAYBE(n)
#define TERN_PP_FETCH_TERN_SAME(n)
#define TERN_PP_FETCH_TERN_RANDOM(n)
#define TERN_PP_FETCH_TERN_ENTITY(n)
#define TERN_PP_FETCH_TERN_ROWS(n)
#define TERN_PP_FETCH_TERN_EVENTS(n)
#define TERN_PP_FETCH_TERN_NONE(n)

#define TERN_PP_MEMBER_TERN_ROW(T, n)        T *n;
#define TERN_PP_MEMBER_TERN_MAYBE(T, n)      T *n;
#define TERN_PP_MEMBER_TERN_ENTITY(T, n)     T n;
#define TERN_PP_MEMBER_TERN_NONE(T, n)
#define TERN_PP_FILL_TERN_ROW(n, ...)        tern_at->n = TERN_PP_SECOND(__VA_ARGS__);
#define TERN_PP_FILL_TERN_MAYBE(n, ...)      tern_at->n = TERN_PP_SECOND(__VA_ARGS__);
#define TERN_PP_FILL_TERN_ENTITY(n, ...)     tern_at->n = TERN_PP_SECOND(__VA_ARGS__);
#define TERN_PP_FILL_TERN_NONE(n, ...)

#define TERN_PP_DESCRIBE(i, p)          TERN_PP_CALL(TERN_PP_DESCRIBE_, i, TERN_PP_P_##p)
#define TERN_PP_TRAITS(i, p)            TERN_PP_CALL(TERN_PP_TRAITS_, i, TERN_PP_P_##p)
#define TERN_PP_PARAMETER(i, p)         TERN_PP_CALL(TERN_PP_PARAMETER_, i, TERN_PP_P_##p)
#define TERN_PP_PASS(i, p)              TERN_PP_CALL(TERN_PP_PASS_, i, TERN_PP_P_##p)
#define TERN_PP_HOLD(i, p)              TERN_PP_CALL(TERN_PP_HOLD_, i, TERN_PP_P_##p)
#define TERN_PP_GIVE(i, p)              TERN_PP_CALL(TERN_PP_GIVE_, i, TERN_PP_P_##p)
#define TERN_PP_USE(i, p)               TERN_PP_CALL(TERN_PP_USE_, i, TERN_PP_P_##p)
#define TERN_PP_FETCH(i, p)             TERN_PP_CALL(TERN_PP_FETCH_, i, TERN_PP_P_##p)
#define TERN_PP_ROW_MEMBER(i, p)        TERN_PP_CALL(TERN_PP_ROW_MEMBER_, i, TERN_PP_P_##p)
#define TERN_PP_ROW_FILL(i, p)          TERN_PP_CALL(TERN_PP_ROW_FILL_, i, TERN_PP_P_##p)

#define TERN_PP_DESCRIBE_(i, form, T, n, desc, traits)   {TERN_PP_OPEN desc},
#define TERN_PP_TRAITS_(i, form, T, n, desc, traits)     + (traits) % 2 + (traits) / 2 * 256
#define TERN_PP_PARAMETER_(i, form, T, n, desc, traits)  TERN_PP_DECLARE_##form(T, n)
#define TERN_PP_PASS_(i, form, T, n, desc, traits)       TERN_PP_PASS_##form(T, tern_batch->data[i])
#define TERN_PP_HOLD_(i, form, T, n, desc, traits)       TERN_PP_SLOT_##form(TERN_PP_SLOT_HOLD, T, n)
#define TERN_PP_GIVE_(i, form, T, n, desc, traits)       TERN_PP_SLOT_##form(TERN_PP_SLOT_GIVE, T, i)
#define TERN_PP_USE_(i, form, T, n, desc, traits)        TERN_PP_PASS_##form(T, TERN_PP_SLOT_NAME(n))
#define TERN_PP_FETCH_(i, form, T, n, desc, traits)      TERN_PP_FETCH_##form(n)
#define TERN_PP_ROW_MEMBER_(i, form, T, n, desc, traits) TERN_PP_MEMBER_##form(T, n)
#define TERN_PP_ROW_FILL_(i, form, T, n, desc, traits)   TERN_PP_FILL_##form(n, TERN_PP_PASS_##form(T, tern_batch->data[i]))
// clang-format on

#endif
