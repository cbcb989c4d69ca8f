// Light in hazy air: brightest near the lamp, and where the cone is thickest.
void vertex(inout Vertex v)
{
    v.custom.x = 0.5 + v.position.y;
}

void surface(inout Surface s)
{
    float thickness = abs(dot(s.normal, toward_eye(s.position)));
    s.alpha = thickness * thickness * pow(max(s.custom.x, 0.0), 3.0);
}
