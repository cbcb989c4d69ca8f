// Shapes, and the queries that sweep them through a solver.
#include "shim.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <tern/core/log.h>

using namespace JPH;
using namespace tern_jolt;

namespace
{

// Jolt rounds corners off by this much, which would show on a small shape.
float rounding(float half_thickness)
{
    return min(cDefaultConvexRadius, 0.1f * half_thickness);
}

template <class Settings> Shape::ShapeResult create(Settings &&settings)
{
    settings.SetEmbedded();
    return settings.Create();
}

Shape::ShapeResult create_hull(const SolverShapeDesc &desc)
{
    ConvexHullShapeSettings settings;
    AABox bounds;
    for (uint32_t i = 0; i < desc.point_count; i++) {
        settings.mPoints.push_back(jolt(desc.points[i]));
        bounds.Encapsulate(jolt(desc.points[i]));
    }
    const float half_thickness = bounds.GetExtent().ReduceMin();
    settings.mMaxConvexRadius = settings.mMaxErrorConvexRadius = 0.4f * rounding(half_thickness);
    settings.mHullTolerance = max(min(1e-3f, 0.01f * half_thickness), 1e-4f * bounds.GetExtent().ReduceMax());
    return create(settings);
}

Shape::ShapeResult create_mesh(const SolverShapeDesc &desc)
{
    VertexList vertices(desc.point_count);
    for (uint32_t i = 0; i < desc.point_count; i++) {
        vertices[i] = {desc.points[i].x, desc.points[i].y, desc.points[i].z};
    }
    IndexedTriangleList triangles(desc.index_count / 3);
    for (size_t i = 0; i < triangles.size(); i++) {
        triangles[i] = {desc.indices[3 * i], desc.indices[3 * i + 1], desc.indices[3 * i + 2], 0};
    }
    return create(MeshShapeSettings(std::move(vertices), std::move(triangles)));
}

Shape::ShapeResult create_compound(const SolverShapeDesc &desc)
{
    const SolverPart *parts = desc.parts;
    if (desc.part_count == 1) {
        return create(RotatedTranslatedShapeSettings(jolt(parts->pose.position), jolt(parts->pose.rotation),
                                                     parts->shape->shape.GetPtr()));
    }
    StaticCompoundShapeSettings settings;
    for (uint32_t i = 0; i < desc.part_count; i++) {
        settings.AddShape(jolt(parts[i].pose.position), jolt(parts[i].pose.rotation), parts[i].shape->shape, i);
    }
    return create(settings);
}

Shape::ShapeResult create_any(const SolverShapeDesc &desc)
{
    switch (desc.kind) {
    case SOLVER_BOX:
        return create(BoxShapeSettings(jolt(desc.half_size), rounding(jolt(desc.half_size).ReduceMin())));
    case SOLVER_SPHERE:
        return create(SphereShapeSettings(desc.radius));
    case SOLVER_CAPSULE:
        return create(CapsuleShapeSettings(desc.half_length, desc.radius));
    case SOLVER_CYLINDER:
        return create(
            CylinderShapeSettings(desc.half_length, desc.radius, rounding(min(desc.half_length, desc.radius))));
    case SOLVER_HULL:
        return create_hull(desc);
    case SOLVER_MESH:
        return create_mesh(desc);
    default:
        return create_compound(desc);
    }
}

struct Filter final : BodyFilter {
    const SolverQuery &query;
    explicit Filter(const SolverQuery &asked) : query(asked)
    {
    }
    bool ShouldCollide(const BodyID &id) const override
    {
        return query.accepts(query.user, id.GetIndex());
    }
};

// Points come relative to where the query begins, which keeps their precision far from the origin.
template <class Base> struct Collector final : Base {
    const Solver &solver;
    const SolverQuery &query;
    Collector(const Solver &in, const SolverQuery &asked) : solver(in), query(asked)
    {
    }

    float report(BodyID id, SubShapeID shape, Vec3Arg offset, Vec3Arg axis, float fraction, float depth) const
    {
        const BodySlot &slot = solver.bodies[id.GetIndex()];
        const Vec3 point = jolt(query.pose.position) + offset;
        Vec3 face = slot.body->GetWorldSpaceSurfaceNormal(shape, point);
        face = face.Dot(axis) > 0 ? -face : face;
        const bool is_ray = !query.shape && !query.primitive;
        const Vec3 normal = is_ray && fraction > 0 ? face : -axis.NormalizedOr(-face);
        const SolverHit hit = {id.GetIndex(), part_of(*slot.shape, shape),  ours(point),
                               ours(normal),  ours(is_ray ? normal : face), fraction,
                               depth};
        return query.hit(query.user, &hit);
    }

    // The broad phase finds bodies in no fixed order, so hits that tie, or nearly, must all get through.
    void narrow(float fraction)
    {
        this->UpdateEarlyOutFraction(min(this->GetEarlyOutFraction(), fraction * 1.001f + 1e-6f));
    }

    void add(const RayCastResult &hit)
    {
        const Vec3 motion = jolt(query.motion);
        narrow(report(hit.mBodyID, hit.mSubShapeID2, hit.mFraction * motion, motion, hit.mFraction, 0));
    }
    void add(const ShapeCastResult &hit)
    {
        if (hit.mFraction > 0 || hit.mPenetrationAxis.Dot(jolt(query.motion)) > 0) {
            narrow(report(hit.mBodyID2, hit.mSubShapeID2, hit.mContactPointOn2, hit.mPenetrationAxis, hit.mFraction,
                          hit.mFraction > 0 ? 0 : hit.mPenetrationDepth));
        }
    }
    void add(const CollideShapeResult &hit)
    {
        report(hit.mBodyID2, hit.mSubShapeID2, hit.mContactPointOn2, hit.mPenetrationAxis, 0, hit.mPenetrationDepth);
    }
    void AddHit(const typename Base::ResultType &hit) override
    {
        add(hit);
    }
};

void sweep(const Solver &solver, const SolverQuery &query, const Shape &shape)
{
    const NarrowPhaseQuery &space = solver.system.GetNarrowPhaseQueryNoLock();
    const Vec3 origin = jolt(query.pose.position), motion = jolt(query.motion);
    const Mat44 start =
        Mat44::sRotationTranslation(jolt(query.pose.rotation), origin).PreTranslated(shape.GetCenterOfMass());
    if (motion == Vec3::sZero()) {
        CollideShapeSettings settings;
        settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
        Collector<CollideShapeCollector> collector(solver, query);
        space.CollideShape(&shape, Vec3::sOne(), start, settings, origin, collector, {}, {}, Filter(query));
        return;
    }
    ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
    settings.mReturnDeepestPoint = true;
    settings.mActiveEdgeMovementDirection = motion;
    Collector<CastShapeCollector> collector(solver, query);
    space.CastShape({&shape, Vec3::sOne(), start, motion}, settings, origin, collector, {}, {}, Filter(query));
}

template <class Primitive> void sweep_new(const Solver &solver, const SolverQuery &query, Primitive &&shape)
{
    shape.SetEmbedded();
    sweep(solver, query, shape);
}

} // namespace

SolverShape *tern_solver_shape_create(const SolverShapeDesc *desc)
{
    start();
    const Shape::ShapeResult result = create_any(*desc);
    if (!result.IsValid()) {
        tern_set_error("Jolt refuses the shape: %s", result.GetError().c_str());
        return nullptr;
    }
    auto *made = new SolverShape;
    made->shape = result.Get();
    made->has_mesh = desc->kind == SOLVER_MESH;
    for (uint32_t i = 0; i < desc->part_count; i++) {
        made->has_mesh |= desc->parts[i].shape->has_mesh;
        if (desc->part_count > 1) {
            made->parts.push_back(static_cast<const CompoundShape &>(*made->shape).GetCompoundUserData(i));
        }
    }
    return made;
}

void tern_solver_shape_destroy(SolverShape *shape)
{
    delete shape;
}

void tern_solver_hull_faces(const SolverShape *hull, SolverFaceFunction *visit, void *user)
{
    const auto &shape = static_cast<const ConvexHullShape &>(*hull->shape);
    for (uint face = 0; face < shape.GetNumFaces(); face++) {
        uint indices[ConvexHullShape::cMaxPointsInHull];
        TernVec3 corners[ConvexHullShape::cMaxPointsInHull];
        const uint count = shape.GetFaceVertices(face, ConvexHullShape::cMaxPointsInHull, indices);
        for (uint i = 0; i < count; i++) {
            corners[i] = ours(shape.GetPoint(indices[i]) + shape.GetCenterOfMass());
        }
        visit(user, corners, count);
    }
}

uint32_t tern_jolt::part_of(const SolverShape &shape, SubShapeID id)
{
    if (shape.parts.empty()) {
        return 0;
    }
    SubShapeID rest;
    const uint32_t index = id.PopID(32 - CountLeadingZeros(static_cast<uint32>(shape.parts.size() - 1)), rest);
    return index < shape.parts.size() ? shape.parts[index] : 0; // A loaded contact may name any.
}

void tern_solver_query(const Solver *solver, const SolverQuery *query)
{
    const SolverShapeDesc *desc = query->primitive;
    if (query->shape) {
        sweep(*solver, *query, *query->shape->shape);
    } else if (!desc) {
        RayCastSettings settings;
        settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
        Collector<CastRayCollector> collector(*solver, *query);
        solver->system.GetNarrowPhaseQueryNoLock().CastRay({jolt(query->pose.position), jolt(query->motion)}, settings,
                                                           collector, {}, {}, Filter(*query));
    } else if (desc->kind == SOLVER_BOX) {
        sweep_new(*solver, *query, BoxShape(jolt(desc->half_size), 0));
    } else if (desc->kind == SOLVER_CYLINDER) {
        sweep_new(*solver, *query, CylinderShape(desc->half_length, desc->radius, 0));
    } else if (desc->kind == SOLVER_CAPSULE) {
        sweep_new(*solver, *query, CapsuleShape(desc->half_length, desc->radius));
    } else {
        sweep_new(*solver, *query, SphereShape(desc->radius));
    }
}
