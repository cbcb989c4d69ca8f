// One camera's picture while it is being drawn. World space is centred on its eye.
#ifndef TERN_RENDER_VIEW_H
#define TERN_RENDER_VIEW_H

#include <tern/render.h>

// What shaders are compiled for in a view. Each is a define of the same name, less VIEW_.
enum {
    VIEW_DIRECT = 1 << 0,         // There is no float target: shaders give the screen's colours.
    VIEW_INFINITE_DEPTH = 1 << 1, // Fragment shaders that test depth call write_depth().
    VIEW_OCCLUSION = 1 << 2,      // INPUT_OCCLUSION is set.
    VIEW_FOG = 1 << 3,
    VIEW_FOG_OF_DAYLIGHT = 1 << 4, // Fog has the colour of the built-in sky behind it.
    VIEW_FOG_OF_PANORAMA = 1 << 5, // Or of the sky's image.
    VIEW_SKY_LIGHT = 1 << 6,       // Ambient light comes from the sky, and is not flat.
    VIEW_LAMPS = 1 << 7,           // There are point or spot lights.
    VIEW_SUN_SHADOWS = 1 << 8,
    VIEW_LAMP_SHADOWS = 1 << 9,
    VIEW_WIDE_SHADOWS = 1 << 10, // Their filter is the wider of two.
    VIEW_BLENDED_CASCADES = 1 << 11,
    VIEW_LOW_QUALITY = 1 << 12, // For a game's shaders alone.

    // Those that matter to a shader that only tests depth, that shows a colour, that is fogged, lit and shadowed.
    VIEW_FOR_DEPTH = VIEW_INFINITE_DEPTH,
    VIEW_FOR_COLOR = VIEW_FOR_DEPTH | VIEW_DIRECT,
    VIEW_FOR_FOG = VIEW_FOG | VIEW_FOG_OF_DAYLIGHT | VIEW_FOG_OF_PANORAMA,
    VIEW_FOR_LIGHT = VIEW_OCCLUSION | VIEW_SKY_LIGHT | VIEW_LAMPS,
    VIEW_FOR_SHADOWS = VIEW_SUN_SHADOWS | VIEW_LAMP_SHADOWS | VIEW_WIDE_SHADOWS | VIEW_BLENDED_CASCADES,
};
#define VIEW_DEFINES                                                                                            \
    "DIRECT", "INFINITE_DEPTH", "OCCLUSION", "FOG", "FOG_OF_DAYLIGHT", "FOG_OF_PANORAMA", "SKY_LIGHT", "LAMPS", \
        "SUN_SHADOWS", "LAMP_SHADOWS", "WIDE_SHADOWS", "BLENDED_CASCADES", "TERN_LOW_QUALITY"

// Blocks and textures that any shader of a view may declare, and the names that it declares them by.
typedef enum InputKind {
    INPUT_VIEW,
    INPUT_OCCLUSION,
    INPUT_LIGHT,
    INPUT_DAYLIGHT,
    INPUT_SKY_CUBE,
    INPUT_LAMP_TABLE,
    INPUT_LAMP_LISTS,
    INPUT_SUN_SHADOWS,
    INPUT_LAMP_SHADOWS,
    INPUT_COUNT,
} InputKind;
#define INPUT_NAMES                                                                                                  \
    "View", "occlusion_image", "Light", "daylight_table", "sky_cube", "lamp_table", "lamp_lists", "sun_shadow_maps", \
        "lamp_shadow_maps"

// What a shader includes to be lit or fogged.
#define LIGHTING_INCLUDES "lighting.glsl", "shadows.glsl"

// A texture, or else a block.
typedef struct Input {
    TernTexture texture;
    TernSamplerState sampler;
    TernBuffer buffer;
    size_t offset;
} Input;

// `View` in common.glsl.
typedef struct ViewBlock {
    TernMat4 to_clip;
    TernVec4 right, up, back; // The camera's axes. `back.w` is 1 if it is orthographic.
    TernVec4 eye;             // In the game's world. `w` is the simulation's time as this frame shows it.
    TernVec4 lens;            // Half the picture's width and height at a distance of 1; the near and far distances.
    TernVec4 size;            // In pixels, and the picture's top left corner on its target.
    TernVec4 exposure;        // In x. The rest is the curve of tone.glsl.
} ViewBlock;

enum {
    NEAR_PLANE = 4, // Of a TernFrustum.
    FAR_PLANE = 5,
};

typedef struct CullView {
    TernFrustum frustum; // Around the origin.
    TernVec3 eye;
} CullView;

typedef struct View {
    TernEntity entity; // Null for the camera that stands in when there is none.
    TernCamera camera;
    TernCameraView seen; // Its projection is the ordinary one, also where the depth is infinite.
    CullView cull;
    ViewBlock block;
    int width, height; // In pixels.
    bool shrunk;       // That is fewer pixels than its area has.

    uint32_t uses;      // VIEW_ bits.
    uint32_t lamp_uses; // Those that the scene's lamps may add, once they are in view.
    uint32_t sun_uses;  // Those that the sun adds, once something lit is in view.
    Input inputs[INPUT_COUNT];
    TernCompare in_front; // The depth test of what is drawn into it.
    float far_depth;      // Of a pixel where nothing is drawn.

    TernTexture color, depth; // Premultiplied linear light, and its depth. Null if VIEW_DIRECT.
    TernTexture output;       // Takes sRGB bytes. Null is the back buffer.
    TernRect area;            // Of the output, as tern_gfx_set_viewport wants it.
} View;

static inline bool view_shows_sky(const View *view)
{
    const TernColor8 color = view->camera.background;
    return !view->camera.overlay && (color.r | color.g | color.b | color.a) == 0;
}

// How deep a point of the game's world lies in the view.
static inline float view_depth_of(const View *view, TernVec3 point)
{
    const TernVec4 back = view->block.back;
    return tern_vec3_dot(tern_vec3_sub(view->cull.eye, point), tern_vec3(back.x, back.y, back.z));
}

#endif
