// Finds the one serial order. The simulation is ordered first and alone; presentation is then fitted in between, so
// that leaving it out moves nothing.
#include "app/app.h"

typedef struct Ordering {
    TernApp *app;
    Graph *graph;
    Domain widest;
    Edges edges; // Those between the vertices that take part, and those that pin the simulation's order.
    int64_t *priorities;
    size_t first_pin, pin_count; // Within `edges`.
} Ordering;

static bool is_work(const Vertex *vertex)
{
    return vertex->kind == VERTEX_SYSTEM || vertex->kind == VERTEX_LOOP;
}

// Features end in the reverse of the order that they were set up in, and after whatever belongs to none.
static int64_t priority_of(const TernApp *app, const Vertex *vertex)
{
    if (!is_work(vertex)) {
        return -1;
    }
    int64_t rank = 0;
    for (size_t i = 0; vertex->phase > PHASE_FRAME && i < app->features.count; i++) {
        rank = app->features.items[i] == vertex->entry->feature ? (int64_t)(app->features.count - i) : rank;
    }
    return (rank << 40) + (int64_t)vertex->entry->number;
}

static bool has_edge(const Edge *edges, size_t count, Edge edge)
{
    for (size_t i = 0; i < count; i++) {
        if (edges[i].from == edge.from && edges[i].to == edge.to) {
            return true;
        }
    }
    return false;
}

// A link that nobody asked for would leave the reader searching.
static void explain_pin(const Ordering *ordering, const Indices *cycle, TernText *text)
{
    const Graph *graph = ordering->graph;
    for (size_t i = 0; ordering->pin_count && i < cycle->count; i++) {
        const Edge edge = {cycle->items[i], cycle->items[(i + 1) % cycle->count]};
        if (has_edge(ordering->edges.items + ordering->first_pin, ordering->pin_count, edge) &&
            !has_edge(graph->edges.items, graph->edges.count, edge)) {
            tern_text_append(text, "; the simulation alone runs ");
            tern_vertex_describe(&graph->vertices.items[edge.from], text);
            tern_text_append(text, " before ");
            tern_vertex_describe(&graph->vertices.items[edge.to], text);
            tern_text_append(text, ", and presentation may not change that, so order those two directly");
            return;
        }
    }
}

static void report_cycle(const Ordering *ordering, const Indices *cycle)
{
    const Graph *graph = ordering->graph;
    TernBitset named = {0};
    TernText text = {0};
    tern_text_append(&text, "the schedule has a cycle, in which each must run before the next: ");
    for (size_t i = 0; i <= cycle->count; i++) {
        tern_text_append(&text, "%s", i ? " -> " : "");
        tern_vertex_describe(&graph->vertices.items[cycle->items[i % cycle->count]], &text);
        tern_bitset_set(&named, cycle->items[i % cycle->count]);
    }
    explain_pin(ordering, cycle, &text);
    for (size_t i = 0; i < graph->order.count; i++) {
        tern_bitset_set(&named, graph->order.items[i]);
    }
    // Everything in later stages waits too, which is not worth saying.
    Adjacency after = tern_adjacency(&ordering->edges, graph->vertices.count, false);
    Indices waiting = {0};
    for (size_t next = 0, listed = 0; next < cycle->count + waiting.count; next++) {
        const uint32_t from = next < cycle->count ? cycle->items[next] : waiting.items[next - cycle->count];
        for (uint32_t i = after.starts[from];
             graph->vertices.items[from].kind != VERTEX_STAGE && i < after.starts[from + 1]; i++) {
            const uint32_t to = after.targets[i];
            if (tern_bitset_has(&named, to)) {
                continue;
            }
            tern_bitset_set(&named, to);
            tern_array_push(&waiting, to);
            if (is_work(&graph->vertices.items[to])) {
                tern_text_append(&text, "%s", listed++ ? ", " : "; not in it, but waiting for it: ");
                tern_vertex_describe(&graph->vertices.items[to], &text);
            }
        }
    }
    tern_set_error("%s", text.items);
    tern_app_mistake(ordering->app);
    tern_array_free(&waiting);
    tern_adjacency_free(&after);
    tern_array_free(&text);
    tern_bitset_free(&named);
}

static bool sort(const Ordering *ordering)
{
    Graph *graph = ordering->graph;
    Indices cycle = {0};
    const bool sorted = tern_sort(&ordering->edges, ordering->priorities, graph->vertices.count, &graph->order, &cycle);
    if (!sorted) {
        report_cycle(ordering, &cycle);
    }
    tern_array_free(&cycle);
    return sorted;
}

static bool is_newcomer(const Ordering *ordering, const Vertex *vertex)
{
    return is_work(vertex) && vertex->scope == NONE && vertex->domain == ordering->widest;
}

static void confine(Edges *edges, uint32_t vertex, uint32_t first_stage, uint32_t last_stage)
{
    tern_array_push(edges, (Edge){first_stage, vertex});
    tern_array_push(edges, (Edge){vertex, last_stage + 1});
}

static void take_part(Ordering *ordering, size_t asked_edges)
{
    const Graph *graph = ordering->graph;
    const Vertex *vertices = graph->vertices.items;
    for (size_t i = 0; i < asked_edges; i++) {
        if (tern_bitset_has(&graph->presentation_edges, i) == (ordering->widest == PRESENTATION)) {
            tern_array_push(&ordering->edges, graph->edges.items[i]);
        }
    }
    for (uint32_t v = 0; v < graph->vertices.count; v++) {
        if (!is_newcomer(ordering, &vertices[v])) {
            continue;
        }
        uint32_t first = vertices[v].stage, last = first;
        for (uint32_t place = 0; vertices[v].stage == NONE && vertices[place].entry; place++) {
            if (vertices[place].phase == vertices[v].phase) {
                first = TERN_MIN(first, place);
                last = place;
            }
        }
        confine(&ordering->edges, v, first, last);
    }
}

// What is free to move goes to the default stage, or to the nearest one that the order allows.
static void settle_stages(Ordering *ordering)
{
    Graph *graph = ordering->graph;
    Vertex *vertices = graph->vertices.items;
    const size_t count = graph->vertices.count;
    Adjacency after = tern_adjacency(&ordering->edges, count, false);
    uint32_t *earliest = tern_alloc(count * sizeof *earliest), *latest = tern_alloc(count * sizeof *latest);
    for (size_t i = 0; i < count; i++) {
        const uint32_t v = graph->order.items[i];
        earliest[v] = vertices[v].kind == VERTEX_STAGE ? v : earliest[v];
        for (uint32_t e = after.starts[v]; e < after.starts[v + 1]; e++) {
            earliest[after.targets[e]] = TERN_MAX(earliest[after.targets[e]], earliest[v]);
        }
    }
    for (size_t i = count; i-- > 0;) {
        const uint32_t v = graph->order.items[i];
        latest[v] = vertices[v].kind == VERTEX_STAGE ? v - 1 : NONE;
        for (uint32_t e = after.starts[v]; e < after.starts[v + 1]; e++) {
            latest[v] = TERN_MIN(latest[v], latest[after.targets[e]]);
        }
    }
    for (uint32_t v = 0; v < count; v++) {
        if (!is_newcomer(ordering, &vertices[v])) {
            continue;
        }
        if (vertices[v].stage == NONE) {
            const uint32_t usual = tern_stage_default(&ordering->app->schedule, vertices[v].phase)->place;
            vertices[v].stage = TERN_MIN(TERN_MAX(usual, earliest[v]), latest[v]);
            confine(&ordering->edges, v, vertices[v].stage, vertices[v].stage);
        }
        confine(&graph->edges, v, vertices[v].stage, vertices[v].stage);
    }
    tern_free(earliest);
    tern_free(latest);
    tern_adjacency_free(&after);
}

static void pin_order(Ordering *ordering)
{
    const Graph *graph = ordering->graph;
    // By scope, with the outermost in the last place.
    uint32_t *previous = tern_alloc((graph->vertices.count + 1) * sizeof *previous);
    ordering->first_pin = ordering->edges.count;
    for (size_t i = 0; i < graph->order.count; i++) {
        const uint32_t v = graph->order.items[i];
        const Vertex *vertex = &graph->vertices.items[v];
        uint32_t *last = &previous[vertex->scope == NONE ? graph->vertices.count : vertex->scope];
        if (is_work(vertex) && vertex->domain == SIMULATION) {
            if (*last) {
                tern_array_push(&ordering->edges, (Edge){*last, v});
            }
            *last = v;
        }
    }
    ordering->pin_count = ordering->edges.count - ordering->first_pin;
    tern_free(previous);
}

bool tern_graph_order(TernApp *app)
{
    Graph *graph = &app->schedule.graph;
    Ordering ordering = {app, graph, .priorities = tern_alloc(graph->vertices.count * sizeof(int64_t))};
    for (size_t v = 0; v < graph->vertices.count; v++) {
        ordering.priorities[v] = priority_of(app, &graph->vertices.items[v]);
    }
    const size_t asked_edges = graph->edges.count;
    bool fine = true;
    for (Domain widest = 0; fine && widest < DOMAIN_COUNT; widest++) {
        ordering.widest = widest;
        take_part(&ordering, asked_edges);
        fine = sort(&ordering);
        if (fine) {
            settle_stages(&ordering);
            fine = sort(&ordering);
        }
        if (fine && widest == SIMULATION) {
            pin_order(&ordering);
        }
    }
    tern_array_free(&ordering.edges);
    tern_free(ordering.priorities);
    return fine;
}
