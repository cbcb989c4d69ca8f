#include "meshes.h"

#include "textures.h"

#include <stdio.h>

enum {
    AS_DRAWN = 4096, // The shade that leaves a texture as it is.
    NO_ENTRY = -1,
    BY_NORMAL = 4, // Added to a vertex's corner.
};

typedef struct Soup {
    const TombLevelData *data;
    TernMeshBuilder mesh; // Its UVs are a corner's offset, and its texture's entry and number.
} Soup;

typedef struct Corner {
    TernVec3 position, normal; // Without a normal it has its face's, and the light does not depend on it.
    TernVec2 offset;           // To the camera's right and up.
    int32_t shade;
} Corner;

static void add_face(Soup *soup, const Corner *corners, uint32_t count, int32_t entry, TernColor color)
{
    const uint32_t first = (uint32_t)soup->mesh.positions.count;
    const TernVec3 across = tern_vec3_cross(tern_vec3_sub(corners[count - 1].position, corners[1].position),
                                            tern_vec3_sub(corners[2].position, corners[0].position));
    const TernVec3 facing = tern_vec3_length(across) > 0 ? tern_vec3_normalize(across) : tern_vec3(0, 0, 1);
    for (uint32_t i = 0; i < count; i++) {
        const bool smooth = tern_vec3_length(corners[i].normal) > 0;
        // Never 0, since a colour of all zeros stands for white.
        color.a = tern_clamp((float)corners[i].shade / 8192, 1e-9f, 1);
        soup->mesh.color = color;
        soup->mesh.uv[0] = corners[i].offset;
        soup->mesh.uv[1] = tern_vec2((float)entry, (float)(i + (smooth ? BY_NORMAL : 0)));
        tern_mesh_builder_vertex(&soup->mesh, corners[i].position, smooth ? corners[i].normal : facing);
    }
    // The file's faces run clockwise.
    for (uint32_t i = 2; i < count; i++) {
        tern_mesh_builder_triangle(&soup->mesh, first, first + i, first + i - 1);
    }
}

static void add_faces(Soup *soup, const TombFaces *faces, uint32_t sides, bool colored, const Corner *vertices)
{
    for (uint32_t i = 0; i < faces->count; i++) {
        const TombFace *face = &faces->items[i];
        Corner corners[4];
        for (uint32_t k = 0; k < sides; k++) {
            corners[k] = vertices[face->vertices[k]];
        }
        const TernColor8 paint =
            colored ? tomb_palette_color(soup->data, (uint8_t)face->texture) : (TernColor8){255, 255, 255, 255};
        add_face(soup, corners, sides, colored ? NO_ENTRY : face->texture & 0x7fff,
                 tern_color_to_linear(tern_color_unpack(paint)));
    }
}

// `shade` is a static mesh's own, or null for one that an item's light is still to be added to.
static void add_mesh(Soup *soup, const TombMesh *mesh, const TernAffine *place, const int16_t *shade)
{
    Corner *vertices = tern_alloc((mesh->vertices.count + 1) * sizeof *vertices);
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        vertices[i].position = tern_affine_point(place, tomb_metres_16(mesh->vertices.items[i]));
        vertices[i].shade =
            (i < mesh->shades.count ? mesh->shades.items[i] : AS_DRAWN) + (shade ? *shade - AS_DRAWN : 0);
        if (!shade && i < mesh->normals.count) {
            vertices[i].normal = tern_vec3_normalize(tomb_metres_16(mesh->normals.items[i]));
        }
    }
    add_faces(soup, &mesh->quads, 4, false, vertices);
    add_faces(soup, &mesh->triangles, 3, false, vertices);
    add_faces(soup, &mesh->colored_quads, 4, true, vertices);
    add_faces(soup, &mesh->colored_triangles, 3, true, vertices);
    tern_free(vertices);
}

static void add_sprite(Soup *soup, uint32_t index, Corner anchor)
{
    const TombSprite *sprite = &soup->data->sprites.items[index];
    Corner corners[4] = {anchor, anchor, anchor, anchor};
    for (int i = 0; i < 4; i++) {
        const TernVec3 offset =
            tomb_metres(i == 0 || i == 3 ? sprite->left : sprite->right, i < 2 ? sprite->top : sprite->bottom, 0);
        corners[i].offset = tern_vec2(offset.x, offset.y);
    }
    add_face(soup, corners, 4, (int32_t)(soup->data->textures.count + index), (TernColor){1, 1, 1, 1});
}

static void add_static(Soup *soup, const TombRoom *room, const TombRoomStatic *placed)
{
    const TombLevelData *data = soup->data;
    for (uint32_t i = 0; i < data->static_types.count; i++) {
        const TombStaticType *type = &data->static_types.items[i];
        if (type->id == placed->id && (type->flags & 2)) {
            const TernVec3 position = tern_vec3_sub(tomb_metres_32(placed->position), tomb_room_corner(room));
            const TernAffine place =
                tern_affine_from_trs(position, tomb_quat_of((TombAngle3){.y = {placed->yaw}}), tern_vec3(1, 1, 1));
            add_mesh(soup, &data->meshes.items[data->mesh_pointers.items[type->mesh]], &place, &placed->shade);
            return;
        }
    }
}

static TernAsset finish(const TernWorld *world, Soup *soup, const char *kind, uint32_t number)
{
    char name[48];
    snprintf(name, sizeof name, "tomb %s %u", kind, number);
    const TernMeshData mesh = tern_mesh_builder_data(&soup->mesh);
    const TernAsset asset = mesh.index_count
                                ? tern_asset_from_mesh(world, &(TernMeshAssetDesc){.name = name, .mesh = &mesh})
                                : (TernAsset){0};
    tern_mesh_builder_free(&soup->mesh);
    return asset;
}

TernAsset tomb_room_asset(const TernWorld *world, const TombLevelData *data, uint32_t index)
{
    const TombRoom *room = &data->rooms.items[index];
    Soup soup = {.data = data};
    Corner *vertices = tern_alloc((room->vertices.count + 1) * sizeof *vertices);
    for (uint32_t i = 0; i < room->vertices.count; i++) {
        vertices[i] = (Corner){.position = tomb_metres_16(room->vertices.items[i].position),
                               .shade = room->vertices.items[i].shade};
    }
    add_faces(&soup, &room->quads, 4, false, vertices);
    add_faces(&soup, &room->triangles, 3, false, vertices);
    for (uint32_t i = 0; i < room->sprites.count; i++) {
        add_sprite(&soup, room->sprites.items[i].sprite, vertices[room->sprites.items[i].vertex]);
    }
    for (uint32_t i = 0; i < room->statics.count; i++) {
        add_static(&soup, room, &room->statics.items[i]);
    }
    tern_free(vertices);
    return finish(world, &soup, "room", index);
}

TernAsset tomb_mesh_asset(const TernWorld *world, const TombLevelData *data, uint32_t mesh)
{
    const TernAffine unmoved = tern_affine_identity();
    Soup soup = {.data = data};
    add_mesh(&soup, &data->meshes.items[mesh], &unmoved, NULL);
    return finish(world, &soup, "mesh", mesh);
}

TernAsset tomb_sprite_asset(const TernWorld *world, const TombLevelData *data, uint32_t sprite)
{
    Soup soup = {.data = data};
    add_sprite(&soup, sprite, (Corner){.shade = AS_DRAWN});
    return finish(world, &soup, "sprite", sprite);
}
