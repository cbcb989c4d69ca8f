// Put before every shader of the renderer. World space is centred on the camera.

// ViewBlock in view.h.
layout(std140) uniform View {
    mat4 to_clip;
    vec4 right, up, back; // `back.w` is 1 for an orthographic camera.
    vec4 eye;             // In the game's world, with the time in w.
    vec4 lens;            // Half the picture's size at a distance of 1, then the near and far distances.
    vec4 size;            // In pixels, then the top left corner.
    vec4 exposure;
} view;

// A point of a surface, as lighting takes it. Colours are linear.
struct Surface {
    vec3 position, normal;
    vec3 color;
    float alpha;
    float metallic, roughness, occlusion;
    vec3 emissive;
    vec2 uv, uv1;
    vec4 custom; // From a game's vertex function.
    // The light that falls on it, and the air between it and the eye. A game's function may change these too.
    vec3 to_sun, sunlight;
    vec3 up, sky_light, ground_light;
    vec3 clearness, haze;
};

vec3 srgb_to_linear(vec3 c)
{
    return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)));
}

vec3 linear_to_srgb(vec3 c)
{
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThanEqual(c, vec3(0.0031308)));
}

vec3 unit(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

// In the game's world. Positions here are relative to it.
vec3 eye_position()
{
    return view.eye.xyz;
}

// The simulation's seconds as this frame shows them. They start over each hour.
float scene_time()
{
    return view.eye.w;
}

// In pixels.
vec2 picture_size()
{
    return view.size.xy;
}

vec3 toward_eye(vec3 position)
{
    return view.back.w > 0.5 ? view.back.xyz : unit(-position);
}

// How deep in the view a value of the depth buffer lies. Where nothing was drawn, the far distance or 1e30.
float linear_depth(float stored)
{
    float near = view.lens.z, far = view.lens.w;
#ifdef INFINITE_DEPTH
    return min(near / max(stored, 1e-35), 1e30);
#else
    return view.back.w > 0.5 ? mix(near, far, stored) : near / max(1.0 - stored + stored * (near / far), 1e-30);
#endif
}

// The point at that depth under a point of the picture, in the camera's own space.
vec3 camera_point(vec2 uv, float depth)
{
    return vec3((uv * 2.0 - 1.0) * vec2(view.lens.x, -view.lens.y) * (view.back.w > 0.5 ? 1.0 : depth), -depth);
}

#ifdef TERN_FRAGMENT_SHADER
// From 0, 0 at the picture's top left to 1, 1.
vec2 picture_point()
{
    return (gl_FragCoord.xy - view.size.zw) / view.size.xy;
}

// Every fragment shader that is tested against the view's depth calls this.
void write_depth()
{
#ifdef INFINITE_DEPTH
    gl_FragDepth = view.lens.z * gl_FragCoord.w;
#endif
}
#endif
