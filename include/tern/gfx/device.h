/// The device: its back buffer, presentation, capabilities, statistics and the loss of its context.
#ifndef TERN_GFX_DEVICE_H
#define TERN_GFX_DEVICE_H

#include <tern/core.h>
#include <tern/platform.h>

typedef struct TernGfx TernGfx;

/// The depth and stencil buffer that comes with the back buffer or a render target.
typedef enum TernDepthBuffer {
    TERN_DEPTH_BUFFER_DEFAULT, ///< 24 bits and stencil for the back buffer; none for a render target.
    TERN_DEPTH_BUFFER_NONE,
    TERN_DEPTH_BUFFER_16,
    TERN_DEPTH_BUFFER_24,
    TERN_DEPTH_BUFFER_24_STENCIL,
    TERN_DEPTH_BUFFER_32F,
} TernDepthBuffer;

/// How a virtual resolution meets the back buffer.
typedef enum TernFit {
    TERN_FIT_HEIGHT,    ///< The height is kept and the width follows the window's shape.
    TERN_FIT_LETTERBOX, ///< All of it shows, centred between black bars.
    TERN_FIT_OVERSCAN,  ///< It fills the window, centred and cropped.
    TERN_FIT_STRETCH,   ///< Each axis is scaled on its own.
    TERN_FIT_NATIVE,    ///< One unit is one pixel, from the top left.
} TernFit;

typedef struct TernGfxDesc {
    /// The device follows this window's size and presents to it. Null uses the context that the host made current.
    TernWindow *window;
    /// For a host's context: the size to draw at. Pixel sizes default to the window units.
    TernWindowSize host_size;
    uint32_t host_framebuffer; ///< For a host's context: what tern_gfx_present fills. It has no MSAA.

    int virtual_width, virtual_height; ///< The units that the game draws in. Default: window units.
    TernFit fit;
    int samples; ///< MSAA of the back buffer, lowered to what the driver has. Default 1.
    TernDepthBuffer depth_buffer;
    bool srgb; ///< The back buffer takes linear colours and encodes them.
    /// Driver messages are logged from inside the call that caused them. On a host's context they are logged only
    /// with this set, since it replaces the host's debug callback until the device is destroyed.
    bool debug;
} TernGfxDesc;

/// Returns null and sets tern_error() without a current OpenGL 3.3 context or with a bad size.
TERN_API TernGfx *tern_gfx_create(const TernGfxDesc *desc);
/// Destroys every texture, buffer, effect and query too. Accepts null.
TERN_API void tern_gfx_destroy(TernGfx *gfx);

/// Ends the frame: shows the back buffer, which keeps its pixels, and makes it the target. A lost context is noticed
/// here; with a window it is restored at once. Returns false if the frame was lost.
TERN_API bool tern_gfx_present(TernGfx *gfx);

// Presentation.

/// Where the logical units that the game draws in lie on the back buffer.
typedef struct TernPresentation {
    TernWindowSize window; ///< The back buffer has its pixel size.
    TernVec2 logical_size;
    TernRect area;  ///< The logical picture, in pixels. Overscan reaches past the edges.
    TernVec2 scale; ///< Pixels per logical unit.
} TernPresentation;

/// The rule alone, with no device. A virtual size of zero gives window units.
TERN_API TernPresentation tern_presentation_fit(TernWindowSize window, int virtual_width, int virtual_height,
                                                TernFit fit);
/// A window's new size takes effect before the frame's first clear or draw, never in the middle of a frame.
TERN_API TernPresentation tern_gfx_presentation(TernGfx *gfx);
/// Zero sizes return to window units. Resets the back buffer's viewport and scissor.
TERN_API bool tern_gfx_set_virtual_size(TernGfx *gfx, int width, int height, TernFit fit);
/// For a host's context: the window changed size. The back buffer's pixels are lost.
TERN_API bool tern_gfx_resize(TernGfx *gfx, TernWindowSize size);
/// Changes the back buffer's MSAA. Its pixels are lost.
TERN_API bool tern_gfx_set_samples(TernGfx *gfx, int samples);
/// Converts a mouse position to logical units, and back.
TERN_API TernVec2 tern_gfx_window_to_logical(TernGfx *gfx, TernVec2 point);
TERN_API TernVec2 tern_gfx_logical_to_window(TernGfx *gfx, TernVec2 point);

// Capabilities.

typedef enum TernGfxCapability {
    TERN_CAP_GL_VERSION,        ///< 330 for 3.3.
    TERN_CAP_GLSL_VERSION,      ///< The highest `#version` that an effect may declare.
    TERN_CAP_SOFTWARE_RENDERER, ///< 1 if the processor does the drawing.
    TERN_CAP_MAX_TEXTURE_SIZE,
    TERN_CAP_MAX_CUBE_SIZE,
    TERN_CAP_MAX_3D_SIZE,
    TERN_CAP_MAX_ARRAY_LAYERS,
    TERN_CAP_MAX_SAMPLES,
    TERN_CAP_MAX_ANISOTROPY, ///< 1 without anisotropic filtering.
    TERN_CAP_MAX_TARGETS,
    TERN_CAP_MAX_EFFECT_TEXTURES,
    TERN_CAP_MAX_VERTEX_TEXTURES,
    TERN_CAP_MAX_VERTEX_ATTRIBUTES,
    TERN_CAP_MAX_UNIFORM_BLOCK_SIZE,  ///< Bytes.
    TERN_CAP_UNIFORM_BLOCK_ALIGNMENT, ///< Bytes; offsets into a uniform buffer are multiples of it.
    TERN_CAP_S3TC,                    ///< 1 if BC1 to BC3 work.
    TERN_CAP_S3TC_SRGB,
    TERN_CAP_BPTC,           ///< 1 if BC7 works.
    TERN_CAP_RGB565,         ///< 1 if it is stored in 16 bits; otherwise it works and takes 24.
    TERN_CAP_DEBUG_MESSAGES, ///< 1 if the driver can explain its errors.
    TERN_CAP_LOSS_DETECTION, ///< 1 if the driver reports a reset of this context.
    TERN_CAP_COUNT,
} TernGfxCapability;

/// A limit, or 1 or 0 for yes or no.
TERN_API int tern_gfx_capability(const TernGfx *gfx, TernGfxCapability capability);
/// The driver's name for the hardware.
TERN_API const char *tern_gfx_renderer_name(const TernGfx *gfx);

// Statistics.

typedef struct TernGfxStats {
    uint32_t draw_calls;
    uint32_t state_calls;   ///< GL calls that set state, bindings or uniforms.
    uint32_t refusals;      ///< Calls that were refused.
    uint32_t driver_errors; ///< Errors that GL reported.
    uint64_t primitives;
    uint64_t uploaded_bytes;
    uint32_t textures, buffers, effects, vertex_arrays; ///< How many exist, the device's own included.
} TernGfxStats;

/// The frame so far.
TERN_API TernGfxStats tern_gfx_stats(const TernGfx *gfx);
/// The frame that was presented last.
TERN_API TernGfxStats tern_gfx_last_frame_stats(const TernGfx *gfx);

// Sharing the context, and losing it.

/// Call before other code uses the context. Switches, masks, functions, samplers, the program and the vertex array get
/// GL's initial values, and the host's framebuffer is bound, until the device's next call. On a host's context
/// tern_gfx_present and tern_gfx_destroy end with this.
TERN_API void tern_gfx_reset_state(TernGfx *gfx);
/// Call after other code changed GL state without that: the device sets all of its own again. A conditional render is
/// left on.
TERN_API void tern_gfx_invalidate_state(TernGfx *gfx);

/// Refills what a restored device could not: dynamic buffers, dynamic textures and render targets, which are zero.
typedef void TernGfxRestoreFunction(TernGfx *gfx, void *user);
/// Callbacks run in the order they were added.
TERN_API void tern_gfx_add_restore_callback(TernGfx *gfx, TernGfxRestoreFunction *callback, void *user);
TERN_API void tern_gfx_remove_restore_callback(TernGfx *gfx, TernGfxRestoreFunction *callback, void *user);

/// While the context is lost, handles stay valid and calls that need GL are refused.
TERN_API bool tern_gfx_is_lost(const TernGfx *gfx);
/// Throws away every GL object, as a driver reset does.
TERN_API void tern_gfx_simulate_loss(TernGfx *gfx);
/// Rebuilds every object behind its handle and runs the callbacks. A host makes its new context current first.
TERN_API bool tern_gfx_restore(TernGfx *gfx);

#endif
