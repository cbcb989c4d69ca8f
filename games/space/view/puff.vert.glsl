// An octagon that faces the eye.
in vec4 a_custom0, a_custom1, a_custom2; // SpaceBlot.

out vec2 v_place, v_uv;
out float v_height;
flat out vec4 v_look; // Opacity, heat, radius, and the clearness of the air before it.
flat out vec3 v_to_sun, v_up, v_sun, v_sky, v_ground, v_haze;

void main()
{
    vec3 centre = a_custom0.xyz, albedo = a_custom1.rgb;
    float radius = a_custom0.w, distance = max(length(centre), 1e-3), seed = a_custom2.y;
    vec3 back = -centre / distance, right = normalize(cross(vec3(scene[0].y, scene[1].y, scene[2].y), back));
    mat3 axes = mat3(right, cross(back, right), back);
    float turn = float((gl_VertexID & 1) == 1 ? (gl_VertexID + 1) / 2 : -gl_VertexID / 2) * 0.7853982;
    v_place = 1.08 * vec2(cos(turn), sin(turn));
    vec3 offset = axes * vec3(v_place * radius, 0.0);
    v_uv = v_place * (0.05 + 0.002 * a_custom2.z) + vec2(seed, seed * 61.0 - 0.004 * a_custom2.z);
    v_height = (a_custom2.w + dot(offset, UP)) / radius;

    // One that the eye is about to enter fades, and is not drawn at all once it would fill the picture.
    float near = smoothstep(1.1, 2.4, distance / radius);
    vec3 clearness = air_clearness(-back, distance);
    bool halo = a_custom1.w == 0.0;
    v_look = vec4(a_custom1.w * near, a_custom2.x, radius, clearness.g);
    v_haze = halo ? albedo * near : air_source(-back) * (1.0 - clearness);
    vec3 to_glow = GLOW.xyz - centre;
    vec3 glow = vec3(1.0, 0.42, 0.12) * min(GLOW.w / (dot(to_glow, to_glow) + radius * radius), 1.5);
    v_to_sun = TO_SUN * axes;
    v_up = UP * axes;
    v_sun = albedo * clearness * SUN * (0.44 + 0.1 * fract(seed * 97.0));
    v_sky = albedo * clearness * (SKY + AIR_NIGHT + 0.6 * glow);
    v_ground = albedo * clearness * (0.6 * GROUND + 0.3 * SKY + AIR_NIGHT + glow);
    gl_Position = near > 0.0 ? TO_CLIP * vec4(centre + offset, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
}
