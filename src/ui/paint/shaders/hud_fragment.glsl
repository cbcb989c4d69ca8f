// A rounded box, an image in one, or a glyph. IMAGES is the number of images that a draw may choose among.
in vec4 v_place;
in vec2 v_uv;
flat in vec4 v_shape, v_clip, v_bounds, v_color, v_border_color;
flat in vec2 v_style;
layout(location = 0) out vec4 color;
uniform sampler2D glyphs;

#if IMAGES > 0
uniform sampler2D images[IMAGES];

// GLSL 3.30 indexes samplers only by constants. All the pixels of a triangle take the same branch.
#define TRY(i) if (which == i) return texture(images[i], uv);
vec4 image(int which, vec2 uv)
{
    TRY(0)
#if IMAGES > 1
    TRY(1) TRY(2)
#endif
#if IMAGES > 3
    TRY(3) TRY(4) TRY(5) TRY(6) TRY(7) TRY(8) TRY(9) TRY(10) TRY(11) TRY(12) TRY(13) TRY(14)
#endif
    return vec4(1.0);
}
#endif

vec4 box()
{
    vec2 corner = abs(v_place.zw) - v_shape.xy + v_shape.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - v_shape.z;
    float cover = clamp(0.5 - outside / max(v_style.x, 1.0), 0.0, 1.0);
    cover = v_style.x > 1.0 ? smoothstep(0.0, 1.0, cover) : cover;
    float inner = v_shape.w > 0.0 ? min(clamp(0.5 - outside - v_shape.w, 0.0, 1.0), cover) : cover;
    return v_color * inner + v_border_color * (cover - inner);
}

void main()
{
    if (any(lessThan(v_place.xy, v_clip.xy)) || any(greaterThan(v_place.xy, v_clip.zw))) {
        discard;
    }
    vec2 uv = clamp(v_uv, v_bounds.xy, v_bounds.zw);
    if (v_style.y < -1.5) {
        color = v_color * textureLod(glyphs, uv, 0.0).r;
    } else {
        color = box();
#if IMAGES > 0
        color *= image(int(v_style.y), uv);
#endif
    }
}
