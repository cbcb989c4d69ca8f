// From linear light to the screen's colours.
uniform sampler2D scene;
in vec2 v_uv;
layout(location = 0) out vec4 color;

void main()
{
    vec4 light = textureLod(scene, v_uv, 0.0);
    color = vec4(linear_to_srgb(tone_map(light.rgb)), light.a);
}
