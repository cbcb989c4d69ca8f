// What the two stages of a surface share with each other and with a game's shader.

// A vertex as a game's function gets it: morphed, but still in its mesh's space.
struct Vertex {
    vec3 position, normal;
    vec4 color;
    vec2 uv, uv1;
    mat4x3 to_world; // With the skin or node.
    vec3 offset;     // Is added in the world.
    vec4 custom;
};

#ifdef TERN_VERTEX_SHADER
#define PASSED out
#else
#define PASSED in
#endif

// A game's file is compiled into both stages, so each must know the other's words.
#if defined(OWN_VERTEX) || defined(OWN_SURFACE)
#ifdef TERN_VERTEX_SHADER
#define discard
#define gl_FragCoord vec4(0.0)
#define gl_FrontFacing true
#define gl_PointCoord vec2(0.0)
#define dFdx(x) (x)
#define dFdy(x) (x)
#define fwidth(x) (x)
#define picture_point() vec2(0.0)
#define screen_occlusion() 1.0
#else
#define gl_VertexID 0
#define gl_InstanceID 0
#endif
#endif

#if !defined(DEPTH_ONLY) || defined(MASK) || defined(OWN_SURFACE)
#define PAINTED
PASSED vec4 v_color;
PASSED vec3 v_position;
flat PASSED float v_opacity;
#ifdef UV0
PASSED vec2 v_uv0;
#endif
#ifdef UV1
PASSED vec2 v_uv1;
#endif
#ifdef NORMALS
PASSED vec3 v_normal;
#endif
#ifdef TANGENTS
PASSED vec4 v_tangent;
#endif
#ifdef VERTEX_LIT
PASSED vec3 v_light, v_light_behind;
#endif
#ifdef OWN_VERTEX
PASSED vec4 v_custom;
#endif
#endif
