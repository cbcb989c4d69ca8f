// Tangents by the conventions of MikkTSpace, which glTF asks for and bakers assume. Vertices that agree in position,
// normal and UV count as one. Around each, triangles that share edges and mirror the map alike form a fan. A fan's
// tangent is the mean of their directions of growing u, laid flat under the normal and weighted by their angles.
#include "mesh.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NONE UINT32_MAX

typedef struct Edge {
    uint32_t low, high; // Welded vertices.
    uint32_t corner;    // Where it starts.
    uint32_t mirrored;
} Edge;

static uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

// Twice the triangle's area in the map. As v runs down, it is negative unless the map is mirrored.
static double uv_area(const TernMeshData *mesh, uint32_t uv_set, uint32_t corner)
{
    const uint32_t *at = mesh->indices + corner - corner % 3;
    const TernVec2 a = mesh->uvs[uv_set][at[0]], b = mesh->uvs[uv_set][at[1]], c = mesh->uvs[uv_set][at[2]];
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)c.x - a.x) * ((double)b.y - a.y);
}

static void identify(const TernMeshData *mesh, uint32_t uv_set, size_t vertex, uint32_t bits[8])
{
    const TernVec3 p = mesh->positions[vertex], n = mesh->normals[vertex];
    const TernVec2 uv = mesh->uvs[uv_set][vertex];
    // Adding zero takes the sign from a zero.
    const float numbers[] = {p.x + 0.0f, p.y + 0.0f, p.z + 0.0f,  n.x + 0.0f,
                             n.y + 0.0f, n.z + 0.0f, uv.x + 0.0f, uv.y + 0.0f};
    memcpy(bits, numbers, sizeof numbers);
}

// For each vertex, the first that equals it.
static uint32_t *weld(const TernMeshData *mesh, uint32_t uv_set)
{
    uint32_t *welded = tern_alloc(mesh->vertex_count * sizeof *welded);
    TernMap first_by_hash = {0};
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        uint32_t own[8], other[8];
        identify(mesh, uv_set, v, own);
        const uint64_t hash = tern_hash_bytes(own, sizeof own, 0);
        uint64_t first = v;
        if (!tern_map_get(&first_by_hash, hash, &first)) {
            tern_map_set(&first_by_hash, hash, v);
            first = v;
        }
        identify(mesh, uv_set, (size_t)first, other);
        welded[v] = memcmp(own, other, sizeof own) == 0 ? (uint32_t)first : v;
    }
    tern_map_free(&first_by_hash);
    return welded;
}

static int compare_edges(const void *a, const void *b)
{
    const Edge *x = a, *y = b;
    const uint32_t left[] = {x->low, x->high, x->mirrored}, right[] = {y->low, y->high, y->mirrored};
    for (size_t i = 0; i < TERN_COUNT(left); i++) {
        if (left[i] != right[i]) {
            return left[i] < right[i] ? -1 : 1;
        }
    }
    return 0;
}

static uint32_t find_fan(uint32_t *fans, uint32_t corner)
{
    while (fans[corner] != corner) {
        corner = fans[corner] = fans[fans[corner]];
    }
    return corner;
}

// The lowest corner stands for a fan, whatever the order of joining.
static void join(uint32_t *fans, uint32_t a, uint32_t b)
{
    a = find_fan(fans, a);
    b = find_fan(fans, b);
    fans[TERN_MAX(a, b)] = TERN_MIN(a, b);
}

static void join_across_edges(const TernMeshData *mesh, const uint32_t *welded, const TangentPlan *plan)
{
    Edge *edges = tern_alloc(mesh->index_count * sizeof *edges);
    size_t count = 0;
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        const uint32_t from = welded[mesh->indices[corner]], to = welded[mesh->indices[next_corner(corner)]];
        const double area = uv_area(mesh, plan->uv_set, corner);
        plan->fans[corner] = area != 0 ? corner : NONE;
        if (area != 0) {
            edges[count++] = (Edge){TERN_MIN(from, to), TERN_MAX(from, to), corner, area > 0};
        }
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t i = 1; i < count; i++) {
        const uint32_t a = edges[i - 1].corner, b = edges[i].corner;
        if (compare_edges(&edges[i - 1], &edges[i]) == 0) {
            const bool same_way = welded[mesh->indices[a]] == welded[mesh->indices[b]];
            join(plan->fans, a, same_way ? b : next_corner(b));
            join(plan->fans, next_corner(a), same_way ? next_corner(b) : b);
        }
    }
    tern_free(edges);
}

// A triangle with no area in the map has no direction to give, and takes the first fan at each of its vertices.
static void settle_fans(const TernMeshData *mesh, const uint32_t *welded, uint32_t *fans)
{
    uint32_t *first = tern_alloc(mesh->vertex_count * sizeof *first);
    memset(first, 0xff, mesh->vertex_count * sizeof *first);
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        uint32_t *at_vertex = &first[welded[mesh->indices[corner]]];
        fans[corner] = fans[corner] == NONE ? NONE : find_fan(fans, corner);
        *at_vertex = TERN_MIN(*at_vertex, fans[corner]);
    }
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        uint32_t *at_vertex = &first[welded[mesh->indices[corner]]];
        *at_vertex = *at_vertex == NONE ? corner : *at_vertex;
        fans[corner] = fans[corner] == NONE ? *at_vertex : fans[corner];
    }
    tern_free(first);
}

static void split_vertices(const TernMeshData *mesh, TangentPlan *plan)
{
    uint32_t *owner = tern_alloc(mesh->vertex_count * sizeof *owner);
    memset(owner, 0xff, mesh->vertex_count * sizeof *owner);
    TernMap copy_by_use = {0};
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        const uint32_t vertex = mesh->indices[corner], fan = plan->fans[corner];
        if (owner[vertex] == NONE || owner[vertex] == fan) {
            owner[vertex] = fan;
            continue;
        }
        uint64_t copy = 0;
        if (!tern_map_get(&copy_by_use, (uint64_t)vertex << 32 | fan, &copy)) {
            copy = mesh->vertex_count + plan->copies.count;
            tern_map_set(&copy_by_use, (uint64_t)vertex << 32 | fan, copy);
            tern_array_push(&plan->copies, vertex);
        }
        mesh->indices[corner] = (uint32_t)copy;
    }
    tern_map_free(&copy_by_use);
    tern_free(owner);
}

TangentPlan tern_tangents_plan(TernMeshData *mesh, uint32_t uv_set)
{
    TangentPlan plan = {.uv_set = uv_set, .fans = tern_alloc(mesh->index_count * sizeof(uint32_t))};
    uint32_t *welded = weld(mesh, uv_set);
    join_across_edges(mesh, welded, &plan);
    settle_fans(mesh, welded, plan.fans);
    split_vertices(mesh, &plan);
    tern_free(welded);
    return plan;
}

void tern_tangents_free(TangentPlan *plan)
{
    tern_free(plan->fans);
    tern_array_free(&plan->copies);
}

// In doubles, which hold the products of any finite floats.
typedef struct Wide {
    double x, y, z;
} Wide;

static Wide morphed(const TernVec3 *values, const TernVec3 *shifts, uint32_t vertex)
{
    const TernVec3 value = values[vertex], shift = shifts ? shifts[vertex] : tern_vec3(0, 0, 0);
    return (Wide){(double)value.x + shift.x, (double)value.y + shift.y, (double)value.z + shift.z};
}

static Wide blend(Wide a, double of_a, Wide b, double of_b)
{
    return (Wide){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b};
}

static TernVec3 normal_at(const TernMeshData *mesh, const TernMorphData *morph, uint32_t vertex)
{
    const Wide n = morphed(mesh->normals, morph->normals, vertex);
    return tern_unit_or(n.x, n.y, n.z, tern_vec3(0, 1, 0));
}

// The direction of `v` at right angles to `normal`; zero if only rounding is left of it.
static TernVec3 flatten(Wide v, TernVec3 normal)
{
    const Wide n = {normal.x, normal.y, normal.z};
    const double along = (v.x * n.x + v.y * n.y + v.z * n.z) / (n.x * n.x + n.y * n.y + n.z * n.z);
    const Wide flat = blend(v, 1, n, -along);
    const bool left = fabs(flat.x) + fabs(flat.y) + fabs(flat.z) > 1e-6 * fabs(along);
    return left ? tern_unit_or(flat.x, flat.y, flat.z, tern_vec3(0, 0, 0)) : tern_vec3(0, 0, 0);
}

static TernVec3 corner_share(const TernMeshData *mesh, const TernMorphData *morph, uint32_t uv_set, uint32_t corner)
{
    const uint32_t a = mesh->indices[corner], b = mesh->indices[next_corner(corner)],
                   c = mesh->indices[next_corner(next_corner(corner))];
    const Wide origin = morphed(mesh->positions, morph->positions, a);
    const Wide to_b = blend(morphed(mesh->positions, morph->positions, b), 1, origin, -1);
    const Wide to_c = blend(morphed(mesh->positions, morph->positions, c), 1, origin, -1);
    const TernVec2 *uvs = mesh->uvs[uv_set];
    const double area = uv_area(mesh, uv_set, corner), sign = (area > 0) - (area < 0);
    const Wide along_u = blend(to_b, sign * ((double)uvs[c].y - uvs[a].y), to_c, sign * ((double)uvs[a].y - uvs[b].y));

    const TernVec3 normal = normal_at(mesh, morph, a), first = flatten(to_b, normal), second = flatten(to_c, normal);
    const float sine = tern_vec3_length(tern_vec3_cross(first, second));
    return tern_vec3_scale(flatten(along_u, normal), sine > 0 ? tern_atan2(sine, tern_vec3_dot(first, second)) : 0);
}

// `sums` has room for one vector for each index.
static void compute(const TangentPlan *plan, const TernMeshData *mesh, const TernMorphData *morph, TernVec3 *sums,
                    TernVec3 *tangents)
{
    memset(sums, 0, mesh->index_count * sizeof *sums);
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        TernVec3 *sum = &sums[plan->fans[corner]];
        *sum = tern_vec3_add(*sum, corner_share(mesh, morph, plan->uv_set, corner));
    }
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        const TernVec3 normal = normal_at(mesh, morph, mesh->indices[corner]), sum = sums[plan->fans[corner]];
        const TernVec3 tangent = flatten((Wide){sum.x, sum.y, sum.z}, normal);
        const Wide any = fabsf(normal.x) < 0.9f ? (Wide){1, 0, 0} : (Wide){0, 1, 0};
        tangents[mesh->indices[corner]] = tern_vec3_dot(tangent, tangent) > 0 ? tangent : flatten(any, normal);
    }
}

// Gives the array that takes the place of `items`, which has `size` bytes for each vertex.
typedef struct Rewrite Rewrite;
struct Rewrite {
    void *(*array)(const Rewrite *rewrite, void *items, size_t size);
    Pool *pool;
    size_t vertex_count;
    const TangentPlan *plan;
};

static void *copied(const Rewrite *rewrite, void *items, size_t size)
{
    size *= rewrite->vertex_count;
    return items ? memcpy(POOL_NEW(rewrite->pool, char, size), items, size) : NULL;
}

static void *extended(const Rewrite *rewrite, void *items, size_t size)
{
    const size_t extra = rewrite->plan->copies.count;
    char *out = items ? tern_pool_resize(rewrite->pool, items, (rewrite->vertex_count + extra) * size) : NULL;
    for (size_t i = 0; out && i < extra; i++) {
        memcpy(out + (rewrite->vertex_count + i) * size, out + rewrite->plan->copies.items[i] * size, size);
    }
    return out;
}

static void rewrite_vertices(const Rewrite *r, TernMeshData *mesh)
{
    mesh->positions = r->array(r, mesh->positions, sizeof(TernVec3));
    mesh->normals = r->array(r, mesh->normals, sizeof(TernVec3));
    mesh->uvs[0] = r->array(r, mesh->uvs[0], sizeof(TernVec2));
    mesh->uvs[1] = r->array(r, mesh->uvs[1], sizeof(TernVec2));
    mesh->colors = r->array(r, mesh->colors, sizeof(TernColor));
    mesh->joints = r->array(r, mesh->joints, mesh->influence_count * sizeof(uint16_t));
    mesh->joint_weights = r->array(r, mesh->joint_weights, mesh->influence_count * sizeof(float));
    for (uint32_t m = 0; mesh->morphs && m < mesh->morph_count; m++) {
        TernMorphData *morph = &mesh->morphs[m];
        *morph = (TernMorphData){.positions = r->array(r, morph->positions, sizeof(TernVec3)),
                                 .normals = r->array(r, morph->normals, sizeof(TernVec3))};
    }
}

void tern_tangents_apply(const TangentPlan *plan, TernMeshData *mesh, Pool *pool)
{
    if (plan->copies.count) {
        rewrite_vertices(&(Rewrite){extended, pool, mesh->vertex_count, plan}, mesh);
        mesh->vertex_count += (uint32_t)plan->copies.count;
    }
    TernVec3 *sums = tern_alloc(mesh->index_count * sizeof *sums);
    TernVec3 *at_rest = tern_alloc(mesh->vertex_count * sizeof *at_rest);
    compute(plan, mesh, &(TernMorphData){0}, sums, at_rest);
    mesh->tangents = POOL_NEW(pool, TernVec4, mesh->vertex_count);
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        const TernVec3 t = at_rest[mesh->indices[corner]];
        const bool mirrored = uv_area(mesh, plan->uv_set, plan->fans[corner]) > 0;
        mesh->tangents[mesh->indices[corner]] = (TernVec4){t.x, t.y, t.z, mirrored ? -1.0f : 1.0f};
    }
    for (uint32_t m = 0; mesh->morphs && m < mesh->morph_count; m++) {
        TernMorphData *morph = &mesh->morphs[m];
        if (morph->positions || morph->normals) {
            morph->tangents = POOL_NEW(pool, TernVec3, mesh->vertex_count);
            compute(plan, mesh, morph, sums, morph->tangents);
            for (uint32_t v = 0; v < mesh->vertex_count; v++) {
                morph->tangents[v] = tern_vec3_sub(morph->tangents[v], at_rest[v]);
            }
        }
    }
    tern_free(at_rest);
    tern_free(sums);
}

TernMeshData *tern_mesh_data_with_tangents(const TernMeshData *mesh, uint32_t uv_set)
{
    TERN_ASSERT(mesh->kind == TERN_MESH_DATA_TRIANGLES && mesh->index_count % 3 == 0 && mesh->normals && uv_set < 2 &&
                    mesh->uvs[uv_set],
                "tangents need a mesh of whole triangles with normals and UV set %u", uv_set);
    OwnedMesh *owned = TERN_NEW(OwnedMesh);
    TernMeshData *copy = &owned->mesh;
    *copy = *mesh;
    copy->indices = POOL_NEW(&owned->pool, uint32_t, mesh->index_count);
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        TERN_ASSERT(mesh->indices[i] < mesh->vertex_count, "index %u is past the mesh's vertex_count", i);
        copy->indices[i] = mesh->indices[i];
    }
    copy->morphs = mesh->morph_count ? POOL_NEW(&owned->pool, TernMorphData, mesh->morph_count) : NULL;
    for (uint32_t m = 0; mesh->morphs && m < mesh->morph_count; m++) {
        copy->morphs[m] = mesh->morphs[m];
    }
    rewrite_vertices(&(Rewrite){copied, &owned->pool, mesh->vertex_count, NULL}, copy);
    TangentPlan plan = tern_tangents_plan(copy, uv_set);
    tern_tangents_apply(&plan, copy, &owned->pool);
    tern_tangents_free(&plan);
    tern_mesh_compute_bounds(copy);
    return copy;
}
