// The device's records, and what its files call in each other.
//
// Every public call checks first and touches GL afterwards. Checks report through tern_set_error, and the public call
// passes that to tern_gl_refuse once.
#ifndef TERN_GFX_INTERNAL_H
#define TERN_GFX_INTERNAL_H

#include "glsl.h"
#include "layout.h"
#include "mapping.h"

#include <string.h>

enum {
    MAX_LEVELS = 24,
    TEXTURE_UNITS = 32,
    BLOCK_BINDINGS = 24,
};

/// Heap records behind handles, so that a record's address outlives the pool's growth.
typedef struct Pool {
    TernIds ids;
    TERN_ARRAY(void *) records; ///< Null in free slots.
} Pool;

/// A handle as one number. Generations never repeat, so neither does this.
#define HANDLE_KEY(handle) ((uint64_t)(handle).generation << 32 | (handle).index)
#define HANDLE_ID(handle) ((TernId){(handle).index, (handle).generation})

typedef struct Texture {
    TernTextureDesc desc; ///< With defaults filled in; owns `label`.
    TernTexture handle;
    const FormatInfo *format;
    int wanted_samples;
    bool device_owned;
    GLuint name, depth_renderbuffer;
    TERN_ARRAY(GLuint) sample_renderbuffers; ///< One per layer, made when it is first drawn to.
    uint8_t *copies[MAX_LEVELS];             ///< Null for a level that is zero or generated.
    bool generated;                          ///< The levels above 0 follow from level 0.
} Texture;

typedef struct Buffer {
    TernBufferKind kind;
    bool dynamic, mapped;
    char *label;
    size_t size, map_offset, map_size;
    TernMapMode map_mode;
    GLuint name;
    uint8_t *copy; ///< Of static buffers, for a lost context; and of all indices, to check their range.
    uint64_t first_span, first_range;   ///< The first entry of `index_ranges`, and for most meshes the only one.
    TernMap index_ranges;               ///< From first and count to the lowest and highest index.
    TERN_ARRAY(uint64_t) vertex_arrays; ///< Keys of those that use it; some may be gone.
} Buffer;

typedef enum SlotKind {
    SLOT_VALUE,
    SLOT_SAMPLER,
    SLOT_BLOCK,
} SlotKind;

typedef struct Slot {
    SlotKind kind;
    const char *name;
    const UniformType *type; ///< Null for a block.
    GLint location;          ///< Of a value. For a sampler its texture unit, and for a block its binding.
    size_t element_size, size;
    uint8_t *data;
    size_t used; ///< Bytes of `data` that were ever set.
    bool dirty, is_array;

    TernTexture texture;
    TernSamplerState sampler_state;
    GlSamplerState sampler;
    GLuint sampler_name; ///< 0 until the next draw looks it up.

    TernBuffer buffer;
    size_t offset;
    GLuint own_buffer; ///< Holds `data` for a block that is given no buffer.
} Slot;

typedef struct Effect {
    char *vertex, *fragment, *prelude, *label;
    GLuint program;
    bool sets_point_size;
    unsigned outputs; ///< A bit for each colour slot that it may write.
    VertexInputs inputs;
    uint64_t inputs_hash;
    TERN_ARRAY(Slot) slots;
    TERN_ARRAY(uint32_t) resources; ///< The samplers and blocks among the slots.
    TERN_ARRAY(uint32_t) dirty;     ///< Values that changed since the last draw.
    TernNameMap slot_names;
} Effect;

typedef struct Query {
    TernGpuQueryKind kind;
    GLuint names[2];
    bool running, ended;
} Query;

typedef struct VertexArray {
    GLuint name;
    VertexPlan plan;
    size_t offsets[TERN_MAX_VERTEX_STREAMS]; ///< Where its pointers stand.
} VertexArray;

typedef struct FramebufferKey {
    TernTargets targets;
    uint32_t multisampled, own_depth;
} FramebufferKey;

typedef struct Framebuffer {
    FramebufferKey key;
    GLuint name;
} Framebuffer;

/// What GL was last told. All ones is a value that nothing is set to, so it stands for unknown.
typedef struct GlCache {
    GlDrawState draw;
    GLuint scissor_test, point_size, line_offset;
    GLint viewport[4], scissor[4];
    float depth_range[2];
    GLuint program, vertex_array, draw_framebuffer, read_framebuffer, active_unit;
    GLuint textures[TEXTURE_UNITS], samplers[TEXTURE_UNITS];
    size_t blocks[BLOCK_BINDINGS][3]; ///< Buffer, offset and size.
} GlCache;

/// Where clears and draws go.
typedef struct Destination {
    TernTargets targets;
    GLuint framebuffer;
    int width, height, color_count;
    bool has_depth, has_stencil, is_back_buffer;
    bool changed;   ///< Drawn to since it was last resolved.
    TernRect area;  ///< What a null viewport covers, in pixels.
    TernVec2 scale; ///< Pixels per unit of the caller's rectangles.
    GLint viewport[4], scissor[4];
    float depth_range[2];
    bool scissored;
} Destination;

typedef struct StockProgram {
    TernEffect effect;
    TernUniform values, bones, cube, maps[STOCK_MAPS];
} StockProgram;

typedef struct RestoreCallback {
    TernGfxRestoreFunction *run;
    void *user;
} RestoreCallback;

/// What the device uses or must switch off where the driver has it, and no game asks about.
typedef struct GlExtras {
    bool core_robustness, clip_control, sample_shading, fixed_restart, format_query;
    int max_viewport;
} GlExtras;

struct TernGfx {
    TernGfxDesc desc;
    int capabilities[TERN_CAP_COUNT];
    char *renderer_name;
    bool lost, frame_open, logs_messages;
    bool handed_back; ///< GL has its initial state, or the host's, until the next call that needs it.
    GlExtras extras;
    GLDEBUGPROC host_callback;
    void *host_callback_user;
    TernPresentation presentation;
    TernTexture back_buffer, white;
    Destination destination;

    Pool textures, buffers, effects, queries;
    Query *running_samples_query;
    TERN_ARRAY(Framebuffer) framebuffers;
    TernMap vertex_arrays, samplers, stock_variants;
    TERN_ARRAY(StockProgram) stock_programs;
    TERN_ARRAY(RestoreCallback) callbacks;

    GlCache gl;
    TernDrawState last_state; ///< A draw with these bytes needs no mapping.
    GlDrawState last_gl_state;
    bool last_state_applied;
    unsigned last_unwritten; ///< The colour slots that were masked because the effect has no output for them.

    TernGfxStats stats, last_stats;
    _Atomic uint32_t driver_errors; ///< A driver may report from a thread of its own.
    _Atomic bool error_explained;   ///< The driver reported an error since GL's queue was last emptied.
    uint64_t recent_refusals[16];
    uint32_t refusal_cursor;
};

// device.c

TernId tern_gl_pool_add(Pool *pool, void *record);
void tern_gl_pool_remove(Pool *pool, TernId id);

static inline void *pool_get(const Pool *pool, TernId id)
{
    return tern_ids_alive(&pool->ids, id) ? pool->records.items[id.index] : NULL;
}

/// The record behind a handle, or null with tern_error() set.
static inline void *pool_require(const Pool *pool, TernId id, const char *noun)
{
    void *record = pool_get(pool, id);
    if (!record) {
        tern_set_error(id.generation ? "the %s is stale: it was destroyed" : "the %s is null", noun);
    }
    return record;
}

static inline Texture *require_texture(const TernGfx *gfx, TernTexture handle)
{
    return pool_require(&gfx->textures, HANDLE_ID(handle), "texture");
}

/// Makes the device's window current and takes GL's state back from a host. Every public call that reaches GL starts
/// with this or require_context. Returns false if the context is lost or cannot be made current.
bool tern_gl_enter(TernGfx *gfx);

static inline bool require_context(TernGfx *gfx)
{
    return gfx->lost ? tern_set_error("the context is lost; present the frame, or call tern_gfx_restore")
                     : tern_gl_enter(gfx);
}

/// Turns tern_error() into "cannot ACTION: reason", logs and counts it, and returns false.
bool tern_gl_refuse(TernGfx *gfx, const char *action, ...) TERN_PRINTF(2, 3);
/// Empties GL's error queue into the log. Returns the first error, or GL_NO_ERROR.
GLenum tern_gl_drain_errors(TernGfx *gfx);
/// The same, as a check that sets tern_error().
bool tern_gl_driver_agreed(TernGfx *gfx);
/// Reads the current context's capabilities and sets its state.
bool tern_gl_adopt_context(TernGfx *gfx);

// capability.c

void tern_gl_read_capabilities(TernGfx *gfx);
bool tern_gl_context_was_reset(const TernGfx *gfx);

// presentation.c

bool tern_gl_create_back_buffer(TernGfx *gfx);
/// Takes the window's size, unless the frame has begun.
void tern_gl_follow_window(TernGfx *gfx);
void tern_gl_show_back_buffer(TernGfx *gfx);

static inline void open_frame(TernGfx *gfx)
{
    if (!gfx->frame_open) {
        tern_gl_follow_window(gfx);
        gfx->frame_open = true;
    }
}

// state.c

/// Copies `wanted` over `cached` and counts a GL call, if they differ.
static inline bool cache_update(TernGfx *gfx, void *cached, const void *wanted, size_t size)
{
    if (memcmp(cached, wanted, size) == 0) {
        return false;
    }
    memcpy(cached, wanted, size);
    gfx->stats.state_calls++;
    return true;
}

static inline bool cache_set(TernGfx *gfx, GLuint *cached, GLuint wanted)
{
    return cache_update(gfx, cached, &wanted, sizeof wanted);
}

void tern_gl_enable(TernGfx *gfx, GLenum feature, GLuint *cached, GLuint enabled);
/// Maps `state` for tern_gl_apply_state, without touching GL.
bool tern_gl_choose_state(TernGfx *gfx, const TernDrawState *state);
/// Also binds the destination, with its viewport and scissor.
void tern_gl_apply_state(TernGfx *gfx, const Effect *effect);
void tern_gl_unlock_writes(TernGfx *gfx);
/// Null turns it off.
void tern_gl_scissor(TernGfx *gfx, const GLint *box);
void tern_gl_bind_framebuffer(TernGfx *gfx, GLenum target, GLuint name);
void tern_gl_bind_texture(TernGfx *gfx, GLuint unit, const Texture *texture);
/// Binds it on the active unit, for glTex calls.
void tern_gl_edit_texture(TernGfx *gfx, const Texture *texture);
void tern_gl_use_program(TernGfx *gfx, GLuint program);

// sampler.c

GLuint tern_gl_sampler(TernGfx *gfx, const GlSamplerState *state);
void tern_gl_release_samplers(TernGfx *gfx);
/// Starts afresh when there are too many, as an animated bias would make. Call it between draws.
void tern_gl_trim_samplers(TernGfx *gfx);

// Each kind of record can build its GL objects, release them, and be freed. Releasing deletes nothing from a context
// that is lost.

// texture.c

static inline int level_size(int size, int level)
{
    return TERN_MAX(size >> level, 1);
}

static inline int level_layers(const Texture *texture, int level)
{
    return texture->desc.kind == TERN_TEXTURE_3D ? level_size(texture->desc.layers, level) : texture->desc.layers;
}

size_t tern_gl_level_bytes(const Texture *texture, int level);
/// `pixels` is level 0 for a texture without copies, or null.
bool tern_gl_build_texture(TernGfx *gfx, Texture *texture, const void *pixels);
void tern_gl_release_texture(TernGfx *gfx, Texture *texture);
void tern_gl_free_texture(TernGfx *gfx, Texture *texture);
GLenum tern_gl_internal_format(const TernGfx *gfx, const Texture *texture);

// target.c

/// Null is the back buffer. The targets must have been checked.
bool tern_gl_bind_targets(TernGfx *gfx, const TernTargets *targets);
/// Resolves the destination's samples and rebuilds its mips, if it was drawn to.
void tern_gl_finish_destination(TernGfx *gfx);
bool tern_gl_is_bound_target(const TernGfx *gfx, const Texture *texture);
/// A framebuffer with just this image's resolved pixels.
GLuint tern_gl_image_framebuffer(TernGfx *gfx, const Texture *texture, int layer, int level);
void tern_gl_release_framebuffers(TernGfx *gfx, const Texture *texture);

// clear.c

/// Gives the destination its units, and a whole viewport.
void tern_gl_reset_view(TernGfx *gfx);
/// GL would shrink or move a viewport past its limits without a word.
bool tern_gl_check_viewport(const TernGfx *gfx, const GLint box[4]);

// buffer.c

bool tern_gl_build_buffer(TernGfx *gfx, Buffer *buffer, const void *data);
void tern_gl_release_buffer(TernGfx *gfx, Buffer *buffer);
void tern_gl_free_buffer(TernGfx *gfx, Buffer *buffer);
/// Null, with tern_error() set, if it is stale or mapped.
Buffer *tern_gl_usable_buffer(const TernGfx *gfx, TernBuffer handle, const char *noun);
/// The lowest and highest of `count` indices from `first`, which must lie inside the buffer.
void tern_gl_index_range(Buffer *buffer, uint32_t first, uint32_t count, uint32_t range[2]);

// vertex_array.c

/// GL takes an offset into a buffer as a pointer.
static inline const void *offset_pointer(size_t offset)
{
    return (const void *)offset;
}

/// A draw's buffers, looked up, and the vertex array that reads them.
typedef struct VertexSource {
    Buffer *buffers[TERN_MAX_VERTEX_STREAMS], *indices;
    int stream_count;
    uint64_t key;
    VertexArray *array; ///< Null if this binding is new.
    const VertexPlan *plan;
    VertexPlan new_plan;
} VertexSource;

/// Checks the draw's buffers and layouts, without touching GL.
bool tern_gl_find_vertices(const TernGfx *gfx, const TernDraw *draw, const Effect *effect, VertexSource *source);
void tern_gl_bind_vertices(TernGfx *gfx, const TernDraw *draw, const VertexSource *source);
void tern_gl_release_vertex_array(TernGfx *gfx, uint64_t key);
void tern_gl_release_vertex_arrays(TernGfx *gfx);

// effect.c and program.c

bool tern_gl_build_effect(TernGfx *gfx, Effect *effect);
void tern_gl_release_effect(TernGfx *gfx, Effect *effect);
void tern_gl_free_effect(TernGfx *gfx, Effect *effect);
/// Lists a new program's uniforms, or finds a rebuilt one's again.
bool tern_gl_reflect_uniforms(TernGfx *gfx, Effect *effect);
bool tern_gl_check_uniforms(const TernGfx *gfx, const Effect *effect);
void tern_gl_apply_uniforms(TernGfx *gfx, Effect *effect);

// stock.c

/// The program for a stock draw, with its uniforms set; null with tern_error() set if the draw cannot be made.
Effect *tern_gl_stock_effect(TernGfx *gfx, const TernDraw *draw);

// query.c

void tern_gl_release_query(TernGfx *gfx, Query *query);

// restore.c

/// Releases every GL object and marks the context lost. `gone` says that the driver already threw them away.
void tern_gl_lose_context(TernGfx *gfx, bool gone);

#endif
