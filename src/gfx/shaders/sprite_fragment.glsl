#version 330 core

uniform sampler2D sprite_texture;

in vec2 v_uv;
in vec4 v_color;
#ifndef TERN_PLAIN_SPRITES
flat in vec4 v_uv_bounds;
#endif

layout(location = 0) out vec4 result;

void main()
{
#ifdef TERN_PLAIN_SPRITES
    result = texture(sprite_texture, v_uv) * v_color;
#else
    result = texture(sprite_texture, clamp(v_uv, v_uv_bounds.xy, v_uv_bounds.zw)) * v_color;
#endif
}
