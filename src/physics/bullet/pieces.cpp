// The geometry of convex pieces: the gap between two, and the face that one turns toward the other.
#include "shim.h"

#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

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
