// Debug lines: kept for as long as their pens say, and drawn last.
#include "effects.h"

enum {
    MAX_LINES = 1 << 20
};

static bool still_shows(const Line *line, const TernTime *time)
{
    if (line->sent.pen.seconds > 0) {
        return time->seconds >= line->since && time->seconds - line->since < line->sent.pen.seconds;
    }
    return line->sent.tick != 0 && line->sent.tick == time->tick;
}

TERN_SYSTEM(gather_lines, write_res(TernEffectsAccess, access), res(TernCanvas, canvas), res(TernOptions, options),
            res(TernTime, time), receive(TernDebugLine, sent, count), receive(TernOriginShift, shifts, shift_count))
{
    Effects *effects = access->effects;
    TernVec3 offset = {0};
    for (size_t i = 0; i < shift_count; i++) {
        offset = tern_vec3_add(offset, shifts[i].offset);
    }
    size_t kept = 0;
    for (size_t i = 0; i < effects->lines.count; i++) {
        Line line = effects->lines.items[i];
        if (still_shows(&line, time)) {
            line.sent.from = tern_vec3_sub(line.sent.from, offset);
            line.sent.to = tern_vec3_sub(line.sent.to, offset);
            effects->lines.items[kept++] = line;
        }
    }
    effects->lines.count = kept;
    for (size_t i = 0; (canvas->drawing || options->screenshot) && i < count; i++) {
        // One of a tick counts from that tick, however many the frame ran.
        const uint64_t ticks_ago = sent[i].tick != 0 && sent[i].tick < time->tick ? time->tick - sent[i].tick : 0;
        const Line line = {sent[i], time->seconds - (double)ticks_ago * time->dt};
        if (sent[i].tick != 0 && !still_shows(&line, time)) {
            continue;
        }
        if (effects->lines.count < MAX_LINES) {
            tern_array_push(&effects->lines, line);
        } else if (!effects->warned_of_lines) {
            effects->warned_of_lines = true;
            tern_log(TERN_LOG_WARNING, "%d debug lines show already, so more are left out: shorten TernPen.seconds",
                     MAX_LINES);
        }
    }
}

bool tern_lines_gather(TernApp *app)
{
    return tern_add_system(app, gather_lines, .stage = TERN_FRAME_DRAW, .after = {"move_particles"},
                           .before = {"draw_scene"});
}

typedef struct LineVertex {
    TernVec3 position;
    TernColor8 color;
} LineVertex;

static const TernVertexLayout line_layout = {
    .stride = sizeof(LineVertex),
    .attributes = {{TERN_VERTEX_POSITION, TERN_VERTEX_FLOAT3, 0, 0},
                   {TERN_VERTEX_COLOR, TERN_VERTEX_UBYTE4_NORM, offsetof(LineVertex, color), 0}},
};

// Returns the number of vertices.
static uint32_t write_lines(const Effects *effects, const View *view, bool on_top, LineVertex *to)
{
    uint32_t count = 0;
    for (size_t i = 0; i < effects->lines.count; i++) {
        const TernDebugLine *line = &effects->lines.items[i].sent;
        if (line->pen.on_top == on_top && (line->pen.layers ? line->pen.layers : 1) & view->camera.layers) {
            to[count++] = (LineVertex){tern_vec3_sub(line->from, view->cull.eye), line->pen.color};
            to[count++] = (LineVertex){tern_vec3_sub(line->to, view->cull.eye), line->pen.color};
        }
    }
    return count;
}

void tern_effects_draw_lines(Renderer *renderer, const View *view)
{
    static const ProgramDesc desc = {.label = "lines", .vertex = "line_vertex.glsl", .fragment = "line_fragment.glsl"};
    Effects *effects = renderer->effects;
    TernGfx *gfx = renderer->gfx;
    const Variant variant = {.view_uses = view->uses & VIEW_FOR_COLOR};
    const Program *program = effects->lines.count > 0 ? tern_program(&renderer->programs, gfx, &desc, &variant) : NULL;
    const size_t size = 2 * effects->lines.count * sizeof(LineVertex);
    LineVertex *vertices = program ? tern_effects_map(renderer, &effects->line_vertices, size, "debug lines") : NULL;
    if (!vertices) {
        return;
    }
    const uint32_t tested = write_lines(effects, view, false, vertices);
    const uint32_t on_top = write_lines(effects, view, true, vertices + tested);
    tern_buffer_unmap(gfx, effects->line_vertices);
    tern_program_bind(program, gfx, view);
    TernDrawState state = {.blend.mode = TERN_BLEND_PREMULTIPLIED, .depth = {TERN_DEPTH_TEST_ONLY, view->in_front}};
    TernDraw draw = {.effect = program->effect,
                     .state = &state,
                     .topology = TERN_TOPOLOGY_LINES,
                     .streams = {{effects->line_vertices, &line_layout, 0, 0}},
                     .count = tested};
    tern_gfx_draw(gfx, &draw);
    state.depth.mode = TERN_DEPTH_OFF;
    draw.first = tested;
    draw.count = on_top;
    tern_gfx_draw(gfx, &draw);
}
