// Making shapes.
#include "shim.h"

#include <tern/core/log.h>

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <LinearMath/btConvexHullComputer.h>

void use_tern_allocator()
{
    static const bool done =
        (btAlignedAllocSetCustom([](size_t size) { return tern_realloc(nullptr, size); }, tern_free), true);
    (void)done;
}

btDbvtVolume bounds_of(const btDbvtVolume &local, const btTransform &pose)
{
    return btDbvtVolume::FromCE(pose(local.Center()), pose.getBasis().absolute() * local.Extents());
}

btDbvtVolume bounds_of(const SolverShape &shape, const btTransform &pose)
{
    return shape.kind == SOLVER_SPHERE ? btDbvtVolume::FromCE(pose.getOrigin(), shape.bounds.Extents())
                                       : bounds_of(shape.bounds, pose);
}

static btCollisionShape *make_hull(SolverShape *shape, const SolverShapeDesc &desc)
{
    btConvexHullComputer hull;
    hull.compute(&desc.points->x, int(sizeof(TernVec3)), int(desc.point_count), 0, 0);
    if (hull.faces.size() < 4) {
        tern_set_error("the points of a hull lie in one plane");
        return nullptr;
    }

    // The computer's own vertices are rounded to a grid.
    const auto corner = [&](int vertex) { return desc.points[hull.original_vertex_index[vertex]]; };
    for (int i = 0; i < hull.faces.size(); i++) {
        HullFace face = {btVector3(0, 0, 0), shape->corners.size(), 0};
        const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[i]], *edge = first;
        const btVector3 start = to_bullet(corner(first->getSourceVertex()));
        do {
            const TernVec3 from = corner(edge->getSourceVertex());
            shape->corners.push_back(from);
            face.normal += (to_bullet(from) - start).cross(to_bullet(corner(edge->getTargetVertex())) - start);
            face.count++;
            edge = edge->getNextEdgeOfFace();
        } while (edge != first);
        if (face.normal.length2() > 0) {
            face.normal.normalize();
        }
        shape->faces.push_back(face);
    }

    auto *native = make<btConvexHullShape>();
    native->setMargin(0);
    for (int i = 0; i < hull.vertices.size(); i++) {
        native->addPoint(to_bullet(corner(i)), i + 1 == hull.vertices.size());
    }
    return native;
}

static btCollisionShape *make_mesh(SolverShape *shape, const SolverShapeDesc &desc)
{
    shape->corners.resize(int(desc.point_count));
    shape->indices.resize(int(desc.index_count));
    memcpy(shape->corners.begin(), desc.points, desc.point_count * sizeof(TernVec3));
    memcpy(shape->indices.begin(), desc.indices, desc.index_count * sizeof(int));

    btIndexedMesh mesh;
    mesh.m_numTriangles = shape->indices.size() / 3;
    mesh.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(shape->indices.begin());
    mesh.m_triangleIndexStride = 3 * sizeof(int);
    mesh.m_numVertices = shape->corners.size();
    mesh.m_vertexBase = reinterpret_cast<const unsigned char *>(shape->corners.begin());
    mesh.m_vertexStride = sizeof(TernVec3);
    mesh.m_vertexType = PHY_FLOAT;
    auto *triangles = make<btTriangleIndexVertexArray>();
    triangles->addIndexedMesh(mesh);
    shape->triangles = triangles;

    const bool fits_compact_tree = mesh.m_numTriangles < 1 << (31 - MAX_NUM_PARTS_IN_BITS);
    return make<btBvhTriangleMeshShape>(triangles, fits_compact_tree);
}

static btCollisionShape *make_native(SolverShape *shape, const SolverShapeDesc &desc)
{
    btCollisionShape *solid = nullptr;
    switch (desc.kind) {
    case SOLVER_SPHERE:
        return make<btSphereShape>(desc.radius);
    case SOLVER_CAPSULE:
        return make<btCapsuleShape>(desc.radius, 2 * desc.half_length);
    case SOLVER_HULL:
        return make_hull(shape, desc);
    case SOLVER_MESH:
        return make_mesh(shape, desc);
    case SOLVER_CYLINDER:
        solid = make<btCylinderShape>(btVector3(desc.radius, desc.half_length, desc.radius));
        break;
    default:
        solid = make<btBoxShape>(to_bullet(desc.half_size));
        break;
    }
    solid->setMargin(0); // Bullet would round the edges.
    return solid;
}

SolverShape *tern_solver_shape_create(const SolverShapeDesc *desc)
{
    use_tern_allocator();
    auto *shape = make<SolverShape>();
    shape->kind = desc->kind;
    if (desc->kind == SOLVER_COMPOUND) {
        for (uint32_t i = 0; i < desc->part_count; i++) {
            const Part part = {desc->parts[i].shape, to_bullet(desc->parts[i].pose)};
            const btDbvtVolume bounds = bounds_of(*part.shape, part.pose);
            Merge(i ? shape->bounds : bounds, bounds, shape->bounds);
            shape->parts.push_back(part);
        }
        return shape;
    }

    shape->native = make_native(shape, *desc);
    if (!shape->native) {
        tern_solver_shape_destroy(shape);
        return nullptr;
    }
    shape->native->getAabb(btTransform::getIdentity(), shape->bounds.tMins(), shape->bounds.tMaxs());
    shape->parts.push_back({shape, btTransform::getIdentity()});
    return shape;
}

void tern_solver_shape_destroy(SolverShape *shape)
{
    if (shape) {
        unmake(shape->native);
        unmake(shape->triangles);
        unmake(shape);
    }
}

void tern_solver_hull_faces(const SolverShape *hull, SolverFaceFunction *visit, void *user)
{
    for (const HullFace &face : hull->faces) {
        visit(user, &hull->corners[face.first], uint32_t(face.count));
    }
}
