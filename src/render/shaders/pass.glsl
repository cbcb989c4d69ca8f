// What a game's own pass may read. `uv` runs from 0, 0 at the picture's top left to 1, 1.
uniform sampler2D tern_picture, tern_depth;
uniform vec4 pass_values;

vec4 picture_color(vec2 uv)
{
    return textureLod(tern_picture, uv, 0.0);
}

// In metres along the camera's axis.
float picture_depth(vec2 uv)
{
    return linear_depth(textureLod(tern_depth, uv, 0.0).r);
}
