// Contact points: finding them, and carrying their impulses from one substep to the next.
#include "shim.h"

#include <algorithm>

// A point within this of one from the last substep starts from that one's impulse.
constexpr btScalar SAME_POINT = btScalar(0.05);
// A shape that reaches no farther than this behind a triangle's plane is resting on it, and feels none of its edges.
constexpr btScalar RESTING_DEPTH = btScalar(0.02);
constexpr btScalar SLOWEST_BOUNCE = 1;

bool operator<(const Contact::Key &a, const Contact::Key &b)
{
    const uint32_t ours[] = {a.bodies[0], a.bodies[1], a.parts[0], a.parts[1], a.triangle};
    const uint32_t theirs[] = {b.bodies[0], b.bodies[1], b.parts[0], b.parts[1], b.triangle};
    return std::lexicographical_compare(ours, ours + 5, theirs, theirs + 5);
}

// Keeps what lies on the inner side of a plane.
static void clip(Face *face, const btVector3 &point, const btVector3 &inward)
{
    btVector3 kept[TERN_COUNT(face->corners)];
    int count = 0;
    for (int i = 0; i < face->count && count + 2 <= int(TERN_COUNT(kept)); i++) {
        const btVector3 &from = face->corners[i], &to = face->corners[(i + 1) % face->count];
        const btScalar a = (from - point).dot(inward), b = (to - point).dot(inward);
        if (a >= 0) {
            kept[count++] = from;
        }
        const bool is_way_back = face->count == 2 && i == 1;
        if ((a >= 0) != (b >= 0) && !is_way_back) {
            kept[count++] = from.lerp(to, a / (a - b));
        }
    }
    std::copy(kept, kept + count, face->corners);
    face->count = count;
}

// Cuts `face` down to what lies over `base`, as seen along `up`. False if the two meet in one point only.
static bool clip_to(Face *face, const Face &base, const btVector3 &up)
{
    if (base.count < 2 || face->count < 2 || base.normal.dot(up) < btScalar(0.7)) {
        return false;
    }
    if (base.count == 2) {
        const btVector3 line = base.corners[1] - base.corners[0], other = face->corners[1] - face->corners[0];
        const btScalar crossing = line.cross(other).length2(), tilt = line.dot(up);
        clip(face, base.corners[0], line);
        clip(face, base.corners[1], -line);
        return crossing < btScalar(1e-3) * line.length2() * other.length2() &&
               tilt * tilt < btScalar(1e-3) * line.length2();
    }
    for (int i = 0; i < base.count; i++) {
        clip(face, base.corners[i], up.cross(base.corners[(i + 1) % base.count] - base.corners[i]));
    }
    return true;
}

static void add_point(btPersistentManifold *manifold, const Gap &gap)
{
    const btVector3 on_first = gap.point + gap.normal * gap.distance;
    btManifoldPoint point(manifold->getBody0()->getWorldTransform().invXform(on_first),
                          manifold->getBody1()->getWorldTransform().invXform(gap.point), gap.normal, gap.distance);
    point.m_positionWorldOnA = on_first;
    point.m_positionWorldOnB = gap.point;
    manifold->addManifoldPoint(point);
}

// The corners of the patch that two pieces share, or else their one nearest point.
static void add_patch(btPersistentManifold *manifold, const Piece &a, const Piece &b, const Gap &gap)
{
    Face faces[2];
    face_toward(a, -gap.normal, &faces[0]);
    face_toward(b, gap.normal, &faces[1]);
    const bool both_flat = faces[0].count > 2 && faces[1].count > 2;
    const bool onto_first = both_flat ? -faces[0].normal.dot(gap.normal) > faces[1].normal.dot(gap.normal) + 1e-3f
                                      : faces[0].count > faces[1].count;
    const Face &base = faces[onto_first ? 0 : 1];
    Face &patch = faces[onto_first ? 1 : 0];
    const btVector3 up = onto_first ? -gap.normal : gap.normal;

    btScalar nearest = BT_LARGE_FLOAT;
    const int count = clip_to(&patch, base, up) ? patch.count : 0;
    for (int i = 0; i < count; i++) {
        const btVector3 &corner = patch.corners[i];
        const btScalar height = btMax((corner - base.corners[0]).dot(base.normal) / up.dot(base.normal), gap.distance);
        if (height < CONTACT_RANGE) {
            nearest = btMin(nearest, height);
            add_point(manifold, {height, onto_first ? corner : corner - up * height, gap.normal});
        }
    }
    if (nearest > gap.distance + btScalar(0.005)) {
        add_point(manifold, gap);
    }
}

// Gives a contact with a triangle the triangle's normal, where its edge would be a bump in a flat floor.
static void smooth_edge(const Piece &piece, const Piece &triangle, bool seamless, Gap *gap)
{
    btVector3 normal;
    static_cast<const btTriangleShape *>(triangle.native)->calcNormal(normal);
    normal = triangle.pose.getBasis() * normal;
    if (normal.dot(piece.pose.getOrigin() - gap->point) < 0 && !seamless) {
        normal = -normal;
    }
    const btVector3 lowest = piece.pose(piece.native->localGetSupportingVertex(-normal * piece.pose.getBasis()));
    if (seamless || (gap->point - lowest).dot(normal) < RESTING_DEPTH) {
        gap->distance *= gap->normal.dot(normal);
        gap->normal = normal;
    }
}

static void touch_pieces(Solver *solver, const Contact::Key &key, const Piece &a, const Piece &b)
{
    Gap gap = gap_between(a, b);
    if (gap.distance >= CONTACT_RANGE) {
        return;
    }
    const Body &first = body_of(*solver, key.bodies[0]), &second = body_of(*solver, key.bodies[1]);
    if (b.native->getShapeType() == TRIANGLE_SHAPE_PROXYTYPE) {
        smooth_edge(a, b, second.settings.seamless, &gap);
    }
    solver->found.push_back({key, solver->manifolds.size()});
    btPersistentManifold *manifold = ::new (&solver->manifolds.expandNonInitializing())
        btPersistentManifold(&first.rigid, &second.rigid, 0, CONTACT_RANGE, BT_LARGE_FLOAT);
    add_patch(manifold, a, b, gap);
}

bool find_contacts(Solver *solver, const Body &one, const Body &other)
{
    // The first is dynamic, so only the second can hold a mesh.
    const bool swap = !is_dynamic(one) || (is_dynamic(other) && other.id < one.id);
    const Body &a = swap ? other : one, &b = swap ? one : other;
    const Array<Part> &parts = a.settings.shape->parts, &others = b.settings.shape->parts;
    const int before = solver->found.size();
    for (int i = 0; i < parts.size(); i++) {
        const SolverShape &shape = *parts[i].shape;
        const Piece piece = {static_cast<const btConvexShape *>(shape.native), a.pose * parts[i].pose, &shape};
        btDbvtVolume bounds = bounds_of(shape, piece.pose);
        bounds.Expand(btVector3(1, 1, 1) * CONTACT_RANGE);
        const int count = Intersect(bounds, b.bounds) ? others.size() : 0;
        for (int j = 0; j < count; j++) {
            if (count == 1 || Intersect(bounds, bounds_of(*others[j].shape, b.pose * others[j].pose))) {
                each_piece(others[j], b.pose, bounds, btVector3(0, 0, 0), [&](const Piece &met, int triangle) {
                    touch_pieces(solver, {{a.id, b.id}, {uint32_t(i), uint32_t(j)}, uint32_t(triangle)}, piece, met);
                });
            }
        }
    }
    return solver->found.size() > before;
}

static void warm_start(btPersistentManifold *manifold, Contact last)
{
    for (int i = 0; i < manifold->getNumContacts(); i++) {
        btManifoldPoint &point = manifold->getContactPoint(i);
        const bool is_rolling = last.count == 1 && manifold->getNumContacts() == 1;
        // It has rolled on to the next triangle, and the solver would be slow to hand its weight over.
        if (is_rolling && point.m_distance1 > btScalar(1e-4) - SLOP) {
            return;
        }
        for (uint32_t j = 0; j < last.count && point.m_appliedImpulse == 0; j++) {
            if (is_rolling || to_bullet(last.points[j].at).distance2(point.m_localPointA) < SAME_POINT * SAME_POINT) {
                point.m_appliedImpulse = std::exchange(last.points[j].impulse, 0.0f);
            }
        }
    }
}

static void apply_surface(const Solver &solver, const Contact::Key &key, btPersistentManifold *manifold, btScalar dt)
{
    const SolverPair pair = {{key.bodies[0], key.bodies[1]}, {key.parts[0], key.parts[1]}};
    const SolverSurface surface = solver.desc.surface(solver.desc.user, &pair);
    const btRigidBody &a = body_of(solver, key.bodies[0]).rigid, &b = body_of(solver, key.bodies[1]).rigid;
    btVector3 centre(0, 0, 0);
    btScalar fastest = 0, touching = 0;
    for (int i = 0; i < manifold->getNumContacts(); i++) {
        btManifoldPoint &point = manifold->getContactPoint(i);
        const btScalar speed = point.m_normalWorldOnB.dot(
            b.getVelocityInLocalPoint(point.m_positionWorldOnB - b.getCenterOfMassPosition()) -
            a.getVelocityInLocalPoint(point.m_positionWorldOnA - a.getCenterOfMassPosition()));
        point.m_combinedFriction = surface.friction;
        if (point.m_distance1 > btMax(speed * dt, btScalar(0)) + btScalar(1e-4)) {
            continue;
        }
        centre += point.m_positionWorldOnB;
        fastest = btMax(fastest, speed);
        touching++;
        if (speed > SLOWEST_BOUNCE && surface.bounce > 0) {
            // Bullet would take the speed that closes the gap out of the bounce.
            point.m_distance1 = btMin(point.m_distance1, -SLOP);
            point.m_combinedRestitution = surface.bounce;
        }
    }
    if (!surface.known && touching > 0) {
        const SolverTouch touch = {pair, to_tern(centre / touching),
                                   to_tern(-manifold->getContactPoint(0).m_normalWorldOnB), float(fastest)};
        solver.desc.touch(solver.desc.user, &touch);
    }
}

bool prepare_contacts(Solver *solver, btScalar dt)
{
    std::sort(solver->found.begin(), solver->found.end(),
              [](const Solver::Found &a, const Solver::Found &b) { return a.key < b.key; });
    solver->solved_manifolds.reset();
    const Contact *last = solver->contacts.begin();
    const uint32_t *previous = nullptr;
    uint32_t pairs = 0;
    for (const Solver::Found &found : solver->found) {
        btPersistentManifold *manifold = &solver->manifolds[found.manifold];
        while (last != solver->contacts.end() && last->key < found.key) {
            last++;
        }
        if (last != solver->contacts.end() && !(found.key < last->key)) {
            warm_start(manifold, *last);
        }
        apply_surface(*solver, found.key, manifold, dt);
        solver->solved_manifolds.push_back(manifold);
        pairs += !previous || previous[0] != found.key.bodies[0] || previous[1] != found.key.bodies[1];
        previous = found.key.bodies;
    }
    return pairs <= solver->desc.max_contacts;
}

// Those of sleeping bodies are kept, so that a stack wakes without a jolt.
void remember_contacts(Solver *solver)
{
    Array<Contact> &next = solver->next_contacts;
    const Contact *last = solver->contacts.begin();
    const auto keep_sleepers_before = [&](const Contact::Key *key) {
        for (; last != solver->contacts.end() && (!key || last->key < *key); last++) {
            if (body_of(*solver, last->key.bodies[0]).asleep && !is_moving(body_of(*solver, last->key.bodies[1]))) {
                next.push_back(*last);
            }
        }
    };

    next.reset();
    for (const Solver::Found &found : solver->found) {
        keep_sleepers_before(&found.key);
        const btPersistentManifold &manifold = solver->manifolds[found.manifold];
        Contact contact = {found.key, uint32_t(manifold.getNumContacts()), {}};
        for (int i = 0; i < manifold.getNumContacts(); i++) {
            const btManifoldPoint &point = manifold.getContactPoint(i);
            // The impulse of a bounce is no guide to the next substep.
            const btScalar impulse = point.m_combinedRestitution > 0 ? 0 : point.m_appliedImpulse;
            contact.points[i] = {to_tern(point.m_localPointA), float(impulse)};
        }
        next.push_back(contact);
    }
    keep_sleepers_before(nullptr);
    solver->contacts.copyFromArray(next);
}
