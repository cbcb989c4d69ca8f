// From a picture that was drawn smaller to the screen.
uniform sampler2D image;
in vec2 v_uv;
layout(location = 0) out vec4 color;

void main()
{
    color = texture(image, v_uv);
}
