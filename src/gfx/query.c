// Occlusion and timer queries. A timer is two timestamps, which unlike GL's elapsed-time query may nest.
#include "internal.h"

TernGpuQuery tern_gpu_query_create(TernGfx *gfx, TernGpuQueryKind kind)
{
    if ((unsigned)kind > TERN_GPU_QUERY_TIME) {
        tern_set_error("%d is not a TernGpuQueryKind", (int)kind);
        tern_gl_refuse(gfx, "create a query");
        return (TernGpuQuery){0};
    }
    Query *query = TERN_NEW(Query);
    query->kind = kind;
    const TernId id = tern_gl_pool_add(&gfx->queries, query);
    return (TernGpuQuery){id.index, id.generation};
}

void tern_gl_release_query(TernGfx *gfx, Query *query)
{
    if (!query) {
        return;
    }
    if (gfx->running_samples_query == query) {
        gfx->running_samples_query = NULL;
        if (!gfx->lost) {
            glEndQuery(GL_SAMPLES_PASSED);
        }
    }
    if (!gfx->lost && query->names[0]) {
        glDeleteQueries(2, query->names);
    }
    *query = (Query){.kind = query->kind};
}

void tern_gpu_query_destroy(TernGfx *gfx, TernGpuQuery query)
{
    Query *record = pool_get(&gfx->queries, HANDLE_ID(query));
    tern_gl_enter(gfx);
    tern_gl_release_query(gfx, record);
    tern_free(record);
    tern_gl_pool_remove(&gfx->queries, HANDLE_ID(query));
}

static Query *usable_query(TernGfx *gfx, TernGpuQuery query)
{
    return require_context(gfx) ? pool_require(&gfx->queries, HANDLE_ID(query), "query") : NULL;
}

bool tern_gpu_query_begin(TernGfx *gfx, TernGpuQuery query)
{
    Query *record = usable_query(gfx, query);
    if (!record) {
        return tern_gl_refuse(gfx, "begin a query");
    }
    const bool samples = record->kind == TERN_GPU_QUERY_SAMPLES;
    if (record->running || (samples && gfx->running_samples_query)) {
        tern_set_error("%s is running; end it first", record->running ? "it" : "another count of samples");
        return tern_gl_refuse(gfx, "begin a query");
    }
    if (!record->names[0]) {
        glGenQueries(2, record->names);
    }
    if (samples) {
        glBeginQuery(GL_SAMPLES_PASSED, record->names[1]);
        gfx->running_samples_query = record;
    } else {
        glQueryCounter(record->names[0], GL_TIMESTAMP);
    }
    record->running = true;
    record->ended = false;
    return true;
}

bool tern_gpu_query_end(TernGfx *gfx, TernGpuQuery query)
{
    Query *record = usable_query(gfx, query);
    if (!record || (!record->running && !tern_set_error("it has not begun"))) {
        return tern_gl_refuse(gfx, "end a query");
    }
    if (record->kind == TERN_GPU_QUERY_SAMPLES) {
        glEndQuery(GL_SAMPLES_PASSED);
        gfx->running_samples_query = NULL;
    } else {
        glQueryCounter(record->names[1], GL_TIMESTAMP);
    }
    record->running = false;
    record->ended = true;
    return true;
}

bool tern_gpu_query_ready(TernGfx *gfx, TernGpuQuery query)
{
    const Query *record = usable_query(gfx, query);
    if (!record) {
        return tern_gl_refuse(gfx, "ask whether a query is ready");
    }
    GLuint ready = GL_FALSE;
    if (record->ended) {
        glGetQueryObjectuiv(record->names[1], GL_QUERY_RESULT_AVAILABLE, &ready);
    }
    return ready != GL_FALSE;
}

bool tern_gpu_query_result(TernGfx *gfx, TernGpuQuery query, uint64_t *result)
{
    const Query *record = usable_query(gfx, query);
    if (!record || (!record->ended && !tern_set_error("it has not ended in this context"))) {
        return tern_gl_refuse(gfx, "read a query");
    }
    GLuint64 start = 0, end = 0;
    glGetQueryObjectui64v(record->names[1], GL_QUERY_RESULT, &end);
    if (record->kind == TERN_GPU_QUERY_TIME) {
        glGetQueryObjectui64v(record->names[0], GL_QUERY_RESULT, &start);
    }
    *result = end > start ? end - start : 0;
    return true;
}
