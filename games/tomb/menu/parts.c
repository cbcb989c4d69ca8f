#include "parts.h"

enum {
    FEWEST_SIDES = 8,
    WIRE_SIDES = 6,
    MOST_CORNERS = 32,
};

static TernVec3 vector_of(TombVec16 v)
{
    return tern_vec3(v.x, v.y, v.z);
}

// The corners run counter-clockwise, and a level's faces the other way.
static void add_face(TombShape *shape, uint32_t color, int a, int b, int c, int d)
{
    const TombShapeFace quad = {4, {d, c, b, a}, .paint.color = color}, triangle = {3, {c, b, a}, .paint.color = color};
    tern_array_push(&shape->faces, d < 0 ? triangle : quad);
}

// With vertices of its own, so that it is lit as flat.
static void add_polygon(TombShape *shape, uint32_t color, const TernVec3 *corners, int count)
{
    const int first = (int)shape->vertices.count;
    for (int i = 0; i < count; i++) {
        tern_array_push(&shape->vertices, corners[i]);
    }
    for (int i = 1; i + 1 < count; i += 2) {
        add_face(shape, color, first, first + i, first + i + 1, i + 2 < count ? first + i + 2 : -1);
    }
}

/// An outline, scaled and set at a depth.
typedef struct Section {
    float x, y, z;
} Section;

typedef struct Outline {
    TernVec2 corners[MOST_CORNERS];
    int count;
} Outline;

static TernVec3 corner_of(const Outline *outline, Section section, int index)
{
    const TernVec2 corner = outline->corners[index % outline->count];
    return tern_vec3(corner.x * section.x, corner.y * section.y, section.z);
}

static void add_caps(TombShape *shape, uint32_t color, const Outline *outline, Section back, Section front)
{
    TernVec3 corners[2][MOST_CORNERS];
    for (int i = 0; i < outline->count; i++) {
        corners[0][i] = corner_of(outline, back, outline->count - i);
        corners[1][i] = corner_of(outline, front, i);
    }
    add_polygon(shape, color, corners[0], outline->count);
    add_polygon(shape, color, corners[1], outline->count);
}

// Sections run from the back to the front.
static void add_faceted(TombShape *shape, uint32_t color, const Outline *outline, const Section *sections, int count)
{
    for (int s = 0; s + 1 < count; s++) {
        for (int i = 0; i < outline->count; i++) {
            const TernVec3 corners[] = {corner_of(outline, sections[s], i), corner_of(outline, sections[s], i + 1),
                                        corner_of(outline, sections[s + 1], i + 1),
                                        corner_of(outline, sections[s + 1], i)};
            add_polygon(shape, color, corners, 4);
        }
    }
    add_caps(shape, color, outline, sections[0], sections[count - 1]);
}

static void add_smooth(TombShape *shape, uint32_t color, const Outline *outline, const Section *sections, int count,
                       bool closed)
{
    const int first = (int)shape->vertices.count, sides = outline->count;
    for (int i = 0; i < count * sides; i++) {
        tern_array_push(&shape->vertices, corner_of(outline, sections[i / sides], i));
    }
    for (int s = 0; s < (closed ? count : count - 1); s++) {
        const int back = first + s * sides, front = first + (s + 1) % count * sides;
        for (int i = 0; i < sides; i++) {
            add_face(shape, color, back + i, back + (i + 1) % sides, front + (i + 1) % sides, front + i);
        }
    }
    if (!closed) {
        add_caps(shape, color, outline, sections[0], sections[count - 1]);
    }
}

static Outline circle_of(int sides)
{
    Outline outline = {.count = sides};
    for (int i = 0; i < sides; i++) {
        const float angle = TERN_TAU * (float)i / (float)sides;
        outline.corners[i] = tern_vec2(-tern_sin(angle), tern_cos(angle));
    }
    return outline;
}

static void add_slab(TombShape *shape, uint32_t color, TernVec3 half)
{
    const float least = tern_min(half.x, half.y), bevel = tern_min(0.45f * half.z, 0.2f * least);
    const float x = 1 - 0.25f * least / half.x, y = 1 - 0.25f * least / half.y;
    const Outline outline = {{{1, -y}, {1, y}, {x, 1}, {-x, 1}, {-1, y}, {-1, -y}, {-x, -1}, {x, -1}}, 8};
    const Section sections[] = {{half.x - bevel, half.y - bevel, -half.z},
                                {half.x, half.y, bevel - half.z},
                                {half.x, half.y, half.z - bevel},
                                {half.x - bevel, half.y - bevel, half.z}};
    add_faceted(shape, color, &outline, sections, 4);
}

static void add_round(TombShape *shape, const TombPart *part, TernVec3 half)
{
    const float radius = tern_max(half.x, half.y);
    const Outline outline = circle_of(radius < 50 ? FEWEST_SIDES : radius < 200 ? 2 * FEWEST_SIDES : MOST_CORNERS);
    Section sections[WIRE_SIDES] = {{half.x, half.y, -half.z}, {half.x, half.y, half.z}};
    for (int i = 0; part->form != TOMB_FORM_DISC && i < WIRE_SIDES; i++) {
        const float around = TERN_TAU * (float)i / WIRE_SIDES, along = TERN_PI * ((float)i + 0.5f) / WIRE_SIDES;
        const float out = half.z * (tern_cos(around) - 1), width = tern_sin(along);
        sections[i] = part->form == TOMB_FORM_HOOP
                          ? (Section){half.x + out, half.y + out, half.z * tern_sin(around)}
                          : (Section){half.x * width, half.y * width, -half.z * tern_cos(along)};
    }
    add_smooth(shape, part->color, &outline, sections, part->form == TOMB_FORM_DISC ? 2 : WIRE_SIDES,
               part->form == TOMB_FORM_HOOP);
}

static void add_form(TombShape *shape, const TombPart *part)
{
    static const Outline square = {{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}, 4}, wedge = {{{1, -1}, {0, 1}, {-1, -1}}, 3};
    const TernVec3 half = vector_of(part->half);
    const Section straight[] = {{half.x, half.y, -half.z}, {half.x, half.y, half.z}};
    if (part->form == TOMB_FORM_BOX || part->form == TOMB_FORM_WEDGE) {
        add_faceted(shape, part->color, part->form == TOMB_FORM_BOX ? &square : &wedge, straight, 2);
    } else if (part->form == TOMB_FORM_SLAB) {
        add_slab(shape, part->color, half);
    } else if (part->form == TOMB_FORM_GEM) {
        const Outline outline = circle_of(6);
        const Section cut[] = {
            {half.x / 2, half.y / 2, -half.z}, {half.x, half.y, 0}, {half.x / 2, half.y / 2, half.z}};
        add_faceted(shape, part->color, &outline, cut, 3);
    } else if (part->form == TOMB_FORM_DECAL) {
        const TernVec3 corners[] = {
            {half.x, -half.y, 0}, {half.x, half.y, 0}, {-half.x, half.y, 0}, {-half.x, -half.y, 0}};
        add_polygon(shape, part->color, corners, 4);
    } else {
        add_round(shape, part, half);
    }
}

static TernAffine rigid(TernVec3 position, TernVec3 degrees)
{
    return tern_affine_from_trs(position, tern_quat_from_euler(tern_vec3_scale(degrees, TERN_PI / 180)),
                                tern_vec3(1, 1, 1));
}

int tomb_build_parts(TombBuilder *builder, const TombPart *parts)
{
    TombShape shape = {0};
    for (const TombPart *part = parts; part->form; part++) {
        const bool steps = part->step.x || part->step.y || part->step.z;
        for (int copy = 0; copy < TERN_MAX(part->copies, 1); copy++) {
            const size_t first = shape.vertices.count;
            const float around = steps || !copy ? 0 : 360 * (float)copy / (float)part->copies;
            add_form(&shape, part);
            tomb_shape_transform(&shape, first, rigid(vector_of(part->at), vector_of(part->turn)));
            tomb_shape_transform(&shape, first,
                                 rigid(tern_vec3_scale(vector_of(part->step), (float)copy), tern_vec3(0, 0, around)));
        }
    }
    tomb_shape_transform(&shape, 0, (TernAffine){{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}}});
    return tomb_build_mesh(builder, &shape);
}
