// The light that is baked into rooms.
#include "draft.h"

static const float RAY_STEP = 192;

static bool holds(const DraftRoom *room, TernVec3 point)
{
    const float x = point.x / DRAFT_SECTOR, z = point.z / DRAFT_SECTOR, height = -point.y / DRAFT_CLICK;
    const float column_x = tern_floor(x), column_z = tern_floor(z);
    const TombSquare *square = tomb_draft_open((DraftPlace){room, (int)column_x, (int)column_z});
    return square && height >= tomb_draft_floor(square, x - column_x, z - column_z) &&
           height <= tomb_draft_ceiling(square, x - column_x, z - column_z);
}

/// The room that holds a point close to `room`, or null in the rock.
static const DraftRoom *room_at(const DraftRoom *room, TernVec3 point)
{
    if (holds(room, point)) {
        return room;
    }
    for (uint32_t i = 0; i < room->near.count; i++) {
        if (holds(room->near.items[i], point)) {
            return room->near.items[i];
        }
    }
    return NULL;
}

static bool sees(const DraftRoom *room, TernVec3 from, TernVec3 to)
{
    const int steps = (int)(tern_vec3_distance(from, to) / RAY_STEP) + 1;
    for (int i = 1; i < steps && room; i++) {
        room = room_at(room, tern_vec3_lerp(from, to, (float)i / (float)steps));
    }
    return room != NULL;
}

/// The part of a few points in front of a surface that are not in the rock.
static float openness(const DraftRoom *room, TernVec3 point, TernVec3 normal)
{
    const TernVec3 front = tern_vec3_add_scaled(point, normal, 350);
    int open = 0;
    for (int i = 0; i < 8; i++) {
        open += room_at(room, tern_vec3_add(front, tern_vec3(i & 1 ? 300 : -300, i & 2 ? 300 : -300,
                                                             i & 4 ? 300 : -300))) != NULL;
    }
    return (float)open / 8;
}

static float light_from(const DraftLight *light, const DraftRoom *room, TernVec3 point, TernVec3 normal)
{
    const TernVec3 toward = tern_vec3_sub(light->position, point);
    const float fade = 1 - tern_vec3_length(toward) / light->reach;
    if (fade <= 0) {
        return 0;
    }
    const float facing = tern_vec3_dot(normal, normal) > 0 ? tern_vec3_dot(normal, tern_vec3_normalize(toward)) : 0.6f;
    if (facing < 0 || !sees(room, point, light->position)) {
        return 0;
    }
    return light->strength * fade * fade * (3 - 2 * fade) * (0.4f + 0.6f * facing);
}

float tomb_draft_brightness(const TombBuilder *builder, const DraftRoom *room, TernVec3 point, TernVec3 normal)
{
    float brightness = 1 - room->desc.darkness;
    for (uint32_t slot = 0; slot < builder->rooms.count; slot++) {
        const DraftRoom *other = tomb_draft_beside(builder, room, slot);
        for (uint32_t i = 0; other && i < other->lights.count; i++) {
            brightness += light_from(&other->lights.items[i], room, point, normal);
        }
    }
    if (room->desc.darkness > 0) {
        // Corners are darker, and surfaces that face different ways differ a little even in the shade.
        brightness *=
            (0.5f + 0.5f * openness(room, point, normal)) * (1 - 0.1f * normal.y - 0.08f * tern_abs(normal.x));
    }
    return brightness;
}
