// Casts and overlaps, for the engine's queries and for continuous collision.
#include "shim.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

// A cast closes in to half of this, from where the direction between the two is still exact, and works out the rest.
constexpr btScalar TOUCHING = btScalar(2e-5);
constexpr int CAST_STEPS = 32;

// Whether a box that moves by up to `reach` times `motion` meets another.
static bool sweep_meets(const btDbvtVolume &box, const btVector3 &motion, btScalar reach, const btDbvtVolume &other)
{
    const btVector3 low = other.Mins() - box.Maxs(), high = other.Maxs() - box.Mins();
    btScalar enter = 0;
    for (int i = 0; i < 3; i++) {
        if (motion[i] != 0) {
            const btScalar a = low[i] / motion[i], b = high[i] / motion[i];
            enter = btMax(enter, btMin(a, b));
            reach = btMin(reach, btMax(a, b));
        } else if (low[i] > 0 || high[i] < 0) {
            return false;
        }
    }
    return enter <= reach;
}

static btDbvtVolume padded_bounds(const Piece &piece)
{
    btDbvtVolume bounds;
    piece.native->getAabb(piece.pose, bounds.tMins(), bounds.tMaxs());
    bounds.Expand(btVector3(1, 1, 1) * (2 * TOUCHING));
    return bounds;
}

// The fraction of `motion` at which `piece` meets `other`, or one above `reach`. No step can pass through: each ends
// at the plane that separates the two.
static btScalar sweep(Piece piece, const btVector3 &motion, btScalar reach, const Piece &other, Gap *gap)
{
    const btVector3 start = piece.pose.getOrigin();
    btScalar fraction = 0;
    for (int i = 0; i < CAST_STEPS && fraction <= reach; i++) {
        piece.pose.setOrigin(start + motion * fraction);
        *gap = gap_between(piece, other);
        const btScalar closing = -motion.dot(gap->normal);
        // Bullet's distance to a hull of many points can be a little too long, so a step may end inside.
        if (fraction > 0 && gap->distance < -TOUCHING && closing > 0 && i < CAST_STEPS / 2) {
            fraction = btMax(fraction + (gap->distance - TOUCHING / 2) / closing, btScalar(0));
            continue;
        }
        if (gap->distance <= 0) {
            return fraction;
        }
        if (closing <= 0) {
            break;
        }
        if (gap->distance < TOUCHING) {
            const bool is_grazing = closing * closing < btScalar(1e-4) * motion.length2();
            return is_grazing ? fraction : fraction + gap->distance / closing;
        }
        fraction += (gap->distance - TOUCHING / 2) / closing;
    }
    return BT_LARGE_FLOAT;
}

// Calls visit(part, other, fraction, gap) for each piece of a body that `piece` meets by `*reach`, which visit may
// lower.
template <typename Visit>
static void sweep_body(const Piece &piece, const btVector3 &motion, const btScalar *reach, const Body &body,
                       const Visit &visit)
{
    const btDbvtVolume bounds = padded_bounds(piece);
    const Array<Part> &parts = body.settings.shape->parts;
    for (int i = 0; i < parts.size(); i++) {
        if (sweep_meets(bounds, motion, *reach, bounds_of(*parts[i].shape, body.pose * parts[i].pose))) {
            each_piece(parts[i], body.pose, bounds, motion * *reach, [&](const Piece &other, int) {
                Gap gap;
                const btScalar fraction =
                    sweep(piece, motion, btMin(*reach * btScalar(1.00001), btScalar(1)), other, &gap);
                if (fraction <= 1 && float(fraction) <= float(*reach)) {
                    visit(uint32_t(i), other, fraction, gap);
                }
            });
        }
    }
}

static void query_with(const Solver &solver, const SolverQuery &query, const Piece &piece, btScalar *reach)
{
    const btVector3 motion = to_bullet(query.motion);
    const btDbvtVolume bounds = padded_bounds(piece);
    const bool skips_leaving = (query.shape || query.primitive) && !motion.isZero();
    const auto meets = [&](const btDbvtVolume &other) { return sweep_meets(bounds, motion, *reach, other); };
    each_body(solver.tree.m_root, meets, [&](const Body &body) {
        if (!meets(body.bounds) || !query.accepts(query.user, body.id)) {
            return;
        }
        sweep_body(piece, motion, reach, body, [&](uint32_t part, const Piece &other, btScalar fraction, Gap gap) {
            if (skips_leaving && fraction == 0 && motion.dot(gap.normal) >= 0) {
                return;
            }
            Face face;
            face_toward(other, gap.normal, &face);
            const btScalar depth = fraction == 0 ? btMax(-gap.distance, btScalar(0)) : 0;
            const SolverHit hit = {
                body.id,         part,        to_tern(gap.point), to_tern(gap.normal), to_tern(face.normal),
                float(fraction), float(depth)};
            *reach = btMin(*reach, btScalar(query.hit(query.user, &hit)));
        });
    });
}

static Piece piece_of(const Part &part, const btTransform &pose)
{
    return {static_cast<const btConvexShape *>(part.shape->native), pose * part.pose, part.shape};
}

void tern_solver_query(const Solver *solver, const SolverQuery *query)
{
    const btTransform pose = query->shape || query->primitive
                                 ? to_bullet(query->pose)
                                 : btTransform(btQuaternion::getIdentity(), to_bullet(query->pose.position));
    btScalar reach = 1;
    if (query->shape) {
        for (const Part &part : query->shape->parts) {
            query_with(*solver, *query, piece_of(part, pose), &reach);
        }
        return;
    }

    const auto with = [&](btConvexShape &&shape) {
        shape.setMargin(0); // Spheres and capsules keep theirs, which is their radius.
        query_with(*solver, *query, {&shape, pose, nullptr}, &reach);
    };
    const SolverShapeDesc *desc = query->primitive;
    if (!desc || desc->kind == SOLVER_SPHERE) {
        with(btSphereShape(desc ? desc->radius : 0));
    } else if (desc->kind == SOLVER_CAPSULE) {
        with(btCapsuleShape(desc->radius, 2 * desc->half_length));
    } else if (desc->kind == SOLVER_CYLINDER) {
        with(btCylinderShape(btVector3(desc->radius, desc->half_length, desc->radius)));
    } else {
        with(btBoxShape(to_bullet(desc->half_size)));
    }
}

btScalar free_travel(const Solver &solver, const Body &body, btScalar dt)
{
    const btVector3 velocity = body.rigid.getLinearVelocity();
    btScalar reach = 1;
    for (const Part &part : body.settings.shape->parts) {
        const btVector3 half = part.shape->bounds.Extents();
        const btScalar thickness = half[half.minAxis()], allowed = btMin(thickness / 4, CONTACT_RANGE);
        if (velocity.length() * dt < thickness / 2) {
            continue;
        }
        const Piece piece = piece_of(part, body.pose);
        const btDbvtVolume bounds = padded_bounds(piece);
        const auto meets = [&](const btDbvtVolume &other) { return sweep_meets(bounds, velocity * dt, 1, other); };
        each_body(solver.tree.m_root, meets, [&](const Body &other) {
            if (&other == &body || !meets(other.bounds) || !solver.desc.collides(solver.desc.user, body.id, other.id)) {
                return;
            }
            const btVector3 motion = (velocity - other.rigid.getLinearVelocity()) * dt;
            const btScalar whole = 1;
            sweep_body(piece, motion, &whole, other, [&](uint32_t, const Piece &, btScalar fraction, const Gap &gap) {
                // Sinking in a little lets a body that pivots on a corner go on turning.
                const btScalar closing = -motion.dot(gap.normal);
                reach = closing > allowed ? btMin(reach, fraction + allowed / closing) : reach;
            });
        });
    }
    return reach;
}
