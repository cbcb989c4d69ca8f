#version 330 core
// One instance is one sprite, drawn as a strip of four vertices.

uniform mat4 sprite_transform;
uniform vec2 sprite_texture_size;

in vec4 a_color;
#ifdef TERN_PLAIN_SPRITES
in vec2 a_position;
#else
in vec3 a_position; // The source's top left corner; depth.
in vec4 a_custom;   // The top edge and the left edge, as vectors.
in vec4 a_uv;       // The texel coordinates at the first corner and at the opposite one.
flat out vec4 v_uv_bounds;
#endif

out vec2 v_uv;
out vec4 v_color;

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
#ifdef TERN_PLAIN_SPRITES
    vec2 position = a_position + corner * sprite_texture_size;
    float depth = 0.0;
    v_uv = corner;
#else
    vec2 position = a_position.xy + corner.x * a_custom.xy + corner.y * a_custom.zw;
    float depth = clamp(a_position.z, 0.0, 1.0);
    v_uv = mix(a_uv.xy, a_uv.zw, corner) / sprite_texture_size;

    // Part of a texture keeps its samples half a texel inside, so that no neighbour is filtered in. An axis that is
    // used whole, or repeats, is left to the sampler.
    vec2 low = min(a_uv.xy, a_uv.zw), high = max(a_uv.xy, a_uv.zw);
    vec2 inset = min(vec2(0.5), 0.5 * (high - low));
    vec2 inside = step(vec2(0.0), low) * step(high, sprite_texture_size);
    vec2 slack = 1e9 * (1.0 - inside * vec2(lessThan(high - low, sprite_texture_size)));
    v_uv_bounds = vec4(low + inset - slack, high - inset + slack) / sprite_texture_size.xyxy;
#endif
    v_color = a_color;
    gl_Position = sprite_transform * vec4(position, 0.0, 1.0);
    gl_Position.z = (2.0 * depth - 1.0) * gl_Position.w;
}
