// What puffs and flames share. It follows air.glsl. Positions are relative to the eye.
uniform vec4 scene[11]; // Scene in exhaust.c.

#define TO_CLIP mat4(scene[0], scene[1], scene[2], scene[3])
#define EYE scene[4].xyz
#define DEPTH_SCALE scene[4].w
#define UP scene[5].xyz
#define SECONDS scene[5].w
#define TO_SUN scene[6].xyz
#define SUN scene[7].rgb
#define SKY scene[8].rgb
#define GROUND scene[9].rgb
#define GLOW scene[10]

// From dull red at 0, through orange and yellow, to white past 1.
vec3 fire(float heat)
{
    heat = max(heat, 0.0);
    float square = heat * heat;
    return vec3(4.6 * heat + 2.0 * square, 0.35 * heat + 3.4 * square, 0.03 * heat + 1.7 * square * square);
}
