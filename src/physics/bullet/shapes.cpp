// Shapes, and the geometry of their convex pieces.
#include "shim.h"

#include <tern/core/log.h>

#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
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

// Bullet's routine for two boxes is several times as fast as the general one, but knows only of overlaps.
static bool boxes_overlap(const Piece &a, const Piece &b, Gap *gap)
{
    Gap found = {1, {}, {}};
    class Deepest final : public btDiscreteCollisionDetectorInterface::Result
    {
        Gap &gap;

      public:
        explicit Deepest(Gap &result) : gap(result)
        {
        }
        void setShapeIdentifiersA(int, int) override
        {
        }
        void setShapeIdentifiersB(int, int) override
        {
        }
        void addContactPoint(const btVector3 &normal, const btVector3 &point, btScalar distance) override
        {
            if (distance < gap.distance) {
                gap = {distance, point, normal};
            }
        }
    } deepest(found);

    btDiscreteCollisionDetectorInterface::ClosestPointInput input;
    input.m_transformA = a.pose;
    input.m_transformB = b.pose;
    btBoxBoxDetector(static_cast<const btBoxShape *>(a.native), static_cast<const btBoxShape *>(b.native))
        .getClosestPoints(input, deepest, nullptr);
    if (found.distance > 0) {
        return false;
    }
    *gap = found;
    return true;
}

static bool is_solid(const Piece &piece)
{
    const int type = piece.native->getShapeType();
    return type == BOX_SHAPE_PROXYTYPE || type == CYLINDER_SHAPE_PROXYTYPE || type == CONVEX_HULL_SHAPE_PROXYTYPE;
}

// Spheres and capsules are a point and a line with a margin, and so are exact while those cores stay apart.
Gap gap_between(const Piece &a, const Piece &b)
{
    Gap gap = {0, a.pose.getOrigin(), btVector3(0, 1, 0)};
    if (a.native->getShapeType() == BOX_SHAPE_PROXYTYPE && b.native->getShapeType() == BOX_SHAPE_PROXYTYPE &&
        boxes_overlap(a, b, &gap)) {
        return gap;
    }

    const btScalar margin = b.native->getMargin(), margins = a.native->getMargin() + margin;
    const btVector3 guess = (a.pose.getOrigin() - b.pose.getOrigin()) * a.pose.getBasis();
    btGjkEpaSolver2::sResults result;
    const bool apart = btGjkEpaSolver2::Distance(a.native, a.pose, b.native, b.pose, guess, result);
    if (apart && result.distance > 100 * SIMD_EPSILON) {
        const btVector3 normal = (a.pose.getBasis() * result.normal).normalized();
        return {result.distance - margins, result.witnesses[1] + normal * margin, normal};
    }

    // Cores with no volume between them have no depth to find, so those are measured whole.
    const bool whole = !is_solid(a) && !is_solid(b);
    if (btGjkEpaSolver2::Penetration(a.native, a.pose, b.native, b.pose, guess, result, whole) &&
        !result.normal.fuzzyZero()) {
        const btVector3 normal = (a.pose.getBasis() * result.normal).normalized();
        return whole ? Gap{result.distance, result.witnesses[1], normal}
                     : Gap{result.distance - margins, result.witnesses[1] + normal * margin, normal};
    }
    // They just touch. Moving one back a little gives the direction.
    const btVector3 back = guess.fuzzyZero() ? gap.normal : (a.pose.getBasis() * guess).normalized();
    const btTransform moved(a.pose.getBasis(), a.pose.getOrigin() + back * btScalar(1e-4));
    if (btGjkEpaSolver2::Distance(a.native, moved, b.native, b.pose, guess, result) && result.distance > 0) {
        gap.normal = (a.pose.getBasis() * result.normal).normalized();
        gap.point = result.witnesses[1] + gap.normal * margin;
    }
    gap.distance = -margins;
    return gap;
}

static void box_face(const btVector3 &half, const btVector3 &direction, Face *face)
{
    const int axis = direction.absolute().maxAxis(), next = (axis + 1) % 3, last = (axis + 2) % 3;
    const btScalar side = direction[axis] < 0 ? -1 : 1;
    face->normal.setZero();
    face->normal[axis] = side;
    for (int i = 0; i < 4; i++) {
        btVector3 corner = half * face->normal;
        corner[next] = i == 0 || i == 3 ? half[next] : -half[next];
        corner[last] = i < 2 ? side * half[last] : -side * half[last];
        face->corners[face->count++] = corner;
    }
}

static void hull_face(const SolverShape &hull, const btVector3 &direction, Face *face)
{
    const HullFace *best = hull.faces.begin();
    for (const HullFace &other : hull.faces) {
        best = other.normal.dot(direction) > best->normal.dot(direction) ? &other : best;
    }
    face->normal = best->normal;
    for (int i = 0; i < best->count; i += 1 + (best->count - 1) / Face::LIMIT) {
        face->corners[face->count++] = to_bullet(hull.corners[best->first + i]);
    }
}

// The side is a line. The cap is an octagon, with a corner where the rim reaches farthest.
static void cylinder_face(const btVector3 &half, const btVector3 &direction, Face *face)
{
    btVector3 out(direction.x(), 0, direction.z());
    const btScalar lean = out.length(), side = direction.y() < 0 ? -1 : 1;
    out = lean > btScalar(0.01) ? out / lean : btVector3(1, 0, 0);
    const btVector3 up(0, side, 0), across = up.cross(out);
    if (lean > SIMDSQRT12) {
        face->normal = out;
        face->corners[face->count++] = out * half.x() + up * half.y();
        face->corners[face->count++] = out * half.x() - up * half.y();
        return;
    }
    const btScalar cosines[8] = {1, SIMDSQRT12, 0, -SIMDSQRT12, -1, -SIMDSQRT12, 0, SIMDSQRT12};
    face->normal = up;
    for (int i = 0; i < 8; i++) {
        face->corners[face->count++] = (out * cosines[i] + across * cosines[(i + 6) % 8]) * half.x() + up * half.y();
    }
}

static void triangle_face(const btTriangleShape &triangle, const btVector3 &direction, Face *face)
{
    triangle.calcNormal(face->normal);
    const bool back = face->normal.dot(direction) < 0;
    face->normal *= back ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        face->corners[face->count++] = triangle.m_vertices1[back ? 2 - i : i];
    }
}

void face_toward(const Piece &piece, const btVector3 &direction, Face *face)
{
    const btVector3 local = direction * piece.pose.getBasis();
    const btVector3 &size = static_cast<const btConvexInternalShape *>(piece.native)->getImplicitShapeDimensions();
    face->count = 0;
    face->normal = local;
    switch (piece.native->getShapeType()) {
    case BOX_SHAPE_PROXYTYPE:
        box_face(size, local, face);
        break;
    case CYLINDER_SHAPE_PROXYTYPE:
        cylinder_face(size, local, face);
        break;
    case CONVEX_HULL_SHAPE_PROXYTYPE:
        hull_face(*piece.hull, local, face);
        break;
    case TRIANGLE_SHAPE_PROXYTYPE:
        triangle_face(*static_cast<const btTriangleShape *>(piece.native), local, face);
        break;
    case CAPSULE_SHAPE_PROXYTYPE:
        face->corners[face->count++] = local * size.x() + btVector3(0, size.y(), 0);
        face->corners[face->count++] = local * size.x() - btVector3(0, size.y(), 0);
        break;
    default:
        break;
    }
    face->normal = piece.pose.getBasis() * face->normal;
    for (int i = 0; i < face->count; i++) {
        face->corners[i] = piece.pose(face->corners[i]);
    }
}
