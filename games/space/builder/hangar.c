// The hall, its light and the camera.
#include "models/models.h"
#include "screens.h"

#define HALL_RADIUS 64.0f
#define HALL_HEIGHT 96.0f
#define STOREY 12.0f
#define BAYS 24
#define FLOOR "hangar/floor"
#define WALLS "hangar/walls"
#define FIELD_OF_VIEW TERN_DEGREES(42.0f)
#define BACKGROUND 0x151b28

static void floor_ring(Kit *kit, float inner, float outer, KitSweep sweep)
{
    kit_sweep(kit, sweep, {inner, 0}, {outer, 0});
}

// Nothing overlaps, so that nothing flickers from afar.
static void make_floor(Kit *kit)
{
    static const float rings[] = {8.6f, 14, 21, 30, 40, 52, HALL_RADIUS + 2};
    for (int i = 0; i < 4; i++) {
        kit_use(kit, KIT_PAINT, 0x464d5a);
        floor_ring(kit, 2 * (float)i, 2 * (float)i + 1.95f, (KitSweep){.segments = 96});
        kit_use(kit, KIT_PAINT, 0x78818f);
        floor_ring(kit, 2 * (float)i + 1.95f, 2 * (float)i + 2, (KitSweep){.segments = 96});
    }
    for (int i = 0; i < 96; i++) {
        kit_use(kit, KIT_PAINT, i % 2 ? BLACK : 0xe0a91c);
        floor_ring(kit, 8, rings[0], (KitSweep){96, (float)i / 96, (float)(i + 1) / 96, false});
    }
    for (uint32_t i = 0; i < BAYS * (TERN_COUNT(rings) - 1); i++) {
        const uint32_t ring = i / BAYS;
        const KitSweep sweep = {96, (float)(i % BAYS) / BAYS, (float)(i % BAYS + 1) / BAYS, false};
        kit_use(kit, KIT_PAINT, 0x5d6573 - 0x040404 * ring + 0x020202 * (uint32_t)(tern_hash_u64(i) % 4));
        floor_ring(kit, rings[ring], rings[ring + 1] - 0.14f, sweep);
        kit_use(kit, KIT_PAINT, ring == 3 ? 0xe0a91c : 0x3b414d);
        floor_ring(kit, rings[ring + 1] - 0.14f, rings[ring + 1], sweep);
    }
}

static void make_bay(Kit *kit, int bay)
{
    const float width = 2 * HALL_RADIUS * tern_tan(TERN_PI / BAYS);
    kit_use(kit, KIT_MATTE, bay % 2 ? 0x2c3648 : 0x303b4f);
    kit_box(kit, tern_vec3(HALL_RADIUS + 0.5f, HALL_HEIGHT / 2, 0), tern_vec3(1, HALL_HEIGHT, width));
    kit_use(kit, KIT_PAINT, 0x47566f);
    kit_box(kit, tern_vec3(HALL_RADIUS - 0.8f, HALL_HEIGHT / 2, width / 2), tern_vec3(2.4f, HALL_HEIGHT, 1.2f));
    for (int storey = 1; (float)storey * STOREY <= HALL_HEIGHT; storey++) {
        const float y = (float)storey * STOREY;
        kit_use(kit, KIT_PAINT, 0x47566f);
        kit_box(kit, tern_vec3(HALL_RADIUS - 1.2f, y, 0), tern_vec3(2.6f, 0.5f, width));
        for (int side = -1; side <= 1 && bay % 3 == 0; side += 2) {
            kit_rod(kit, tern_vec3(HALL_RADIUS - 0.4f, y, (float)side * width / 2),
                    tern_vec3(HALL_RADIUS - 0.4f, y - STOREY, (float)-side * width / 2), 0.22f);
        }
        kit_use(kit, KIT_PAINT, 0xb98f25);
        kit_box(kit, tern_vec3(HALL_RADIUS - 2.4f, y + 1.3f, 0), tern_vec3(0.12f, 0.14f, width));
        if (bay % 3) {
            kit_use(kit, KIT_LAMP, 0xffffff);
            kit_box(kit, tern_vec3(HALL_RADIUS - 1.2f, y - 0.6f, 0), tern_vec3(0.6f, 0.3f, width * 0.4f));
        }
    }
    if (bay % 3 == 1) {
        kit_use(kit, KIT_PAINT, 0x59667d);
        for (int slat = 0; slat < 8; slat++) {
            kit_box(kit, tern_vec3(HALL_RADIUS - 0.2f, 0.5f + (float)slat, 0), tern_vec3(0.3f, 0.9f, width * 0.6f));
        }
    }
}

// Stock parts that wait by the wall give the hall its scale.
static void stand_spares(const SpaceHangar *hangar, TernWorld *world)
{
    static const char *const spares[] = {"tank-3m-long", "engine-booster", "tank-5m-medium", "nose-3m", "capsule"};
    for (size_t i = 0; i < 15; i++) {
        const SpaceKind *kind = space_kind_named(space_kinds(world), spares[i % TERN_COUNT(spares)]);
        const size_t group = i / 3;
        const TernVec2 way = tern_vec2_from_angle((float)group * 1.25f + (float)(i % 3) * 0.1f + 0.75f);
        char *name = tern_text_format("part-models/%s", kind->name);
        tern_spawn(world, (TernModel, .asset = tern_asset(world, name), .tint = TERN_RGB(0xaab2c0)),
                   (TernTransform, .position = {way.x * 56, kind->part.height / 2, way.y * 56}),
                   (TernParent, .entity = hangar->walls));
        tern_free(name);
    }
}

void space_hangar_create(SpaceHangar *hangar, TernWorld *world)
{
    Kit floor = kit_begin();
    Kit walls = kit_begin();
    make_floor(&floor);
    for (int bay = 0; bay < BAYS; bay++) {
        kit_face(&walls, ((float)bay + 0.5f) / BAYS);
        make_bay(&walls, bay);
    }
    *hangar = (SpaceHangar){.yaw = 0.3f, .pitch = 0.14f, .zoom = 1};
    hangar->camera = tern_spawn(world, (TernCamera, .fov_y = FIELD_OF_VIEW, .background = TERN_RGB(BACKGROUND)));
    hangar->sun = tern_spawn(world, (TernSun, .direction = {0.62f, -0.72f, -0.6f}, .color = TERN_RGB(0xfff4e4)));
    hangar->floor = tern_spawn(world, (TernModel, .asset = kit_finish(&floor, world, FLOOR)),
                               (TernRenderState, .cast_shadows = TERN_OFF));
    hangar->walls = tern_spawn(world, (TernModel, .asset = kit_finish(&walls, world, WALLS)),
                               (TernRenderState, .cast_shadows = TERN_OFF, .receive_shadows = TERN_OFF),
                               (TernParent, .entity = hangar->floor));
    stand_spares(hangar, world);
}

void space_hangar_close(const TernWorld *world)
{
    tern_asset_free(world, tern_asset(world, FLOOR));
    tern_asset_free(world, tern_asset(world, WALLS));
}

// The craft, with room below for a new part that is in hand.
static TernBounds framed(const SpaceDesk *desk)
{
    TernBounds bounds = desk->bounds;
    const SpaceKind *held = space_desk_held(desk);
    if (held && held->part.mounting == SPACE_MOUNT_STACK && !desk->hand.lifted) {
        bounds.min.y -= held->part.height;
    }
    return bounds;
}

void space_hangar_update(SpaceDesk *desk, TernWorld *world, float seconds)
{
    SpaceHangar *hangar = &desk->hangar;
    const TernBounds bounds = framed(desk);
    const TernVec3 size = tern_bounds_size(bounds);
    const float fitted = tern_max(tern_max(size.y, size.x * 1.3f) + 1.5f, 7) * 0.62f / tern_tan(FIELD_OF_VIEW / 2);
    const float ease = hangar->distance > 0 ? 1 - tern_exp(-seconds * 10) : 1;
    const float lowest = tern_min(bounds.min.y, space_layout_bounds(&desk->layout).min.y);
    const float target = tern_bounds_center(bounds).y - size.y * 0.03f + hangar->raise;
    hangar->distance = tern_lerp(hangar->distance, tern_max(fitted * hangar->zoom, size.x * 0.7f + 1.5f), ease);
    hangar->target = tern_lerp(hangar->target, target, ease);
    hangar->ground = tern_lerp(hangar->ground, lowest - 0.03f, ease);
    hangar->screen = tern_resource(world, TernHud)->size;

    const TernQuat around = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), hangar->yaw);
    const TernVec2 tilt = tern_vec2_scale(tern_vec2_from_angle(hangar->pitch), hangar->distance);
    const TernVec3 eye =
        tern_quat_rotate(around, tern_vec3(0, tern_max(hangar->target + tilt.y, hangar->ground + 0.4f), tilt.x));
    const float scale = tern_max(1, hangar->distance / (HALL_RADIUS * 0.8f));
    TernCamera *camera = tern_edit(world, hangar->camera, TernCamera);
    camera->look_at = tern_vec3(0, hangar->target, 0);
    camera->z_near = tern_clamp(hangar->distance / 40, 0.1f, 2);
    tern_edit(world, hangar->camera, TernTransform)->position = eye;
    // The light keeps to the camera's shoulder, so that the side which shows is lit. The hall grows to hold the camera.
    tern_edit(world, hangar->sun, TernTransform)->rotation = around;
    tern_edit(world, hangar->sun, TernSun)->shadow_distance = tern_exp2(tern_ceil(tern_log2(hangar->distance * 1.7f)));
    *tern_edit(world, hangar->floor, TernTransform) =
        TERN_VALUE(TernTransform, .position = {0, hangar->ground, 0}, .scale = {scale, scale, scale});
    const TernAffine place = tern_affine_from_trs(eye, tern_quat_identity(), tern_vec3(1, 1, 1));
    hangar->view = tern_camera_view(camera, &place, hangar->screen.x / tern_max(hangar->screen.y, 1));
}
