#include "cloud.h"

#include <math.h>
#include <string.h>

#define LONGEST_LIFE 1e6f
#define HIGHEST_RATE 1e9f

// A NaN becomes 0.
static float up_to(float value, float most)
{
    return value > 0 ? tern_min(value, most) : 0;
}

void tern_cloud_follow(Cloud *cloud, const TernEmitter *emitter, const TernAffine *transform, double behind)
{
    if (emitter->local != cloud->emitter.local) {
        cloud->particles.count = 0;
        cloud->stepped = false;
    }
    TernEmitter *own = &cloud->emitter;
    *own = *emitter;
    own->age = isfinite(emitter->age) ? emitter->age - behind : 0;
    own->rate = up_to(own->rate, HIGHEST_RATE);
    own->drag = up_to(own->drag, 1e6f);
    own->spread = up_to(own->spread, TERN_PI);
    own->lifetime.min = up_to(own->lifetime.min, LONGEST_LIFE);
    own->lifetime.max = tern_max(up_to(own->lifetime.max, LONGEST_LIFE), own->lifetime.min);
    own->columns = TERN_MAX(own->columns, 1);
    own->rows = TERN_MAX(own->rows, 1);
    cloud->transform = *transform;
    cloud->emits = true;
}

// The solution of v' = g - drag * v over some time: v becomes kept * v + coasted * g, and the particle moves by
// coasted * v + fallen * g.
typedef struct Flight {
    float kept, coasted, fallen;
} Flight;

static Flight flight(float drag, float seconds)
{
    const float x = drag * seconds;
    if (x < 0.1f) {
        // The series, where the closed form would cancel.
        const float fallen = 0.5f - x * (1.0f / 6 - x * (1.0f / 24 - x / 120)), coasted = 1 - x * fallen;
        return (Flight){1 - x * coasted, coasted * seconds, fallen * seconds * seconds};
    }
    const float kept = tern_exp(-x), coasted = (1 - kept) / drag;
    return (Flight){kept, coasted, (seconds - coasted) / drag};
}

// What the particles of one step share. Vectors are in the space that they live in.
typedef struct Step {
    double seconds;
    TernVec3 gravity, travel, inherited;
    TernAffine to_space; // From the emitter's, without its position.
    float scale;
    size_t tries; // How many more particles may be born or found dead on arrival.
} Step;

typedef float Four __attribute__((vector_size(16)));

// Where `a` is a NaN it gives `b`.
static Four least(Four a, Four b)
{
#ifdef __SSE__
    return __builtin_ia32_minps(a, b);
#else
    return (Four){a[0] < b[0] ? a[0] : b[0], a[1] < b[1] ? a[1] : b[1], a[2] < b[2] ? a[2] : b[2], 0};
#endif
}

// One pass moves them, closes the gaps of the dead and finds the bounds, since its cost is that of the memory.
static void move(Cloud *cloud, const Step *step)
{
    const Flight f = flight(cloud->emitter.drag, (float)step->seconds);
    const TernVec3 fall = tern_vec3_sub(tern_vec3_scale(step->gravity, f.fallen), step->travel);
    const TernVec3 gain = tern_vec3_scale(step->gravity, f.coasted);
    const Four coasted = {f.coasted, f.coasted, f.coasted, 0}, kept = {f.kept, f.kept, f.kept, 1};
    const Four shift = {fall.x, fall.y, fall.z, (float)step->seconds}, push = {gain.x, gain.y, gain.z, 0};
    Four low = {INFINITY, INFINITY, INFINITY, INFINITY}, negated_high = low;
    Particle *particles = cloud->particles.items;
    size_t alive = 0;
    for (size_t i = 0, count = cloud->particles.count; i < count; i++) {
        Four place, motion;
        memcpy(&place, particles[i].place, sizeof place);
        memcpy(&motion, particles[i].motion, sizeof motion);
        place += motion * coasted + shift;
        motion = motion * kept + push;
        if (place[3] < motion[3]) {
            Particle *to = &particles[alive++];
            to->look = particles[i].look;
            memcpy(to->place, &place, sizeof place);
            memcpy(to->motion, &motion, sizeof motion);
            low = least(place, low);
            negated_high = least(-place, negated_high);
        }
    }
    cloud->particles.count = alive;
    cloud->bounds = (TernBounds){{low[0], low[1], low[2]}, {-negated_high[0], -negated_high[1], -negated_high[2]}};
}

static float draw_from(TernRandom *random, TernInterval interval)
{
    return tern_random_range(random, interval.min, tern_max(interval.min, interval.max));
}

// A point of the shape, which fills the cube from -1 to 1.
static TernVec3 point_of(TernEmitterShape shape, TernRandom *random)
{
    TernVec3 point = {0};
    if (shape == TERN_EMIT_SPHERE) {
        point = tern_random_in_sphere(random);
    } else if (shape == TERN_EMIT_BOX) {
        point.x = tern_random_range(random, -1, 1);
        point.y = tern_random_range(random, -1, 1);
        point.z = tern_random_range(random, -1, 1);
    } else if (shape == TERN_EMIT_DISC || shape == TERN_EMIT_RING) {
        const TernVec2 around = tern_vec2_from_angle(tern_random_range(random, -TERN_PI, TERN_PI));
        const float out = shape == TERN_EMIT_RING ? 1 : tern_sqrt(tern_random_float(random));
        point = tern_vec3(around.x * out, 0, around.y * out);
    }
    return point;
}

// A unit vector, spread evenly over the cone.
static TernVec3 direction_of(const TernEmitter *emitter, TernVec3 start, TernRandom *random)
{
    TernVec3 axis = tern_vec3_dot(emitter->direction, emitter->direction) > 0 ? emitter->direction : start;
    axis = tern_vec3_normalize(tern_vec3_dot(axis, axis) > 0 ? axis : tern_random_in_sphere(random));
    if (emitter->spread == 0) {
        return axis;
    }
    const float cosine = tern_random_range(random, 1, tern_cos(emitter->spread));
    const TernVec2 around = tern_vec2_scale(tern_vec2_from_angle(tern_random_range(random, -TERN_PI, TERN_PI)),
                                            tern_sqrt(tern_max(1 - cosine * cosine, 0)));
    const TernVec3 u =
        tern_vec3_normalize(tern_vec3_cross(tern_abs(axis.y) < 0.9f ? tern_vec3(0, 1, 0) : tern_vec3(1, 0, 0), axis));
    return tern_vec3_add_scaled(tern_vec3_add_scaled(tern_vec3_scale(axis, cosine), u, around.x),
                                tern_vec3_cross(axis, u), around.y);
}

static int16_t share_of(float value, float whole)
{
    return (int16_t)tern_round((up_to(value / whole + 1, 2) - 1) * INT16_MAX);
}

// `number` tells the particle from the emitter's others, and fixes all that is random about it.
static void bear(Cloud *cloud, Step *step, uint64_t number, float age)
{
    const TernEmitter *emitter = &cloud->emitter;
    TernRandom random = {.key = tern_hash_combine(tern_entity_bits(cloud->entity), number)};
    const float lifetime = draw_from(&random, emitter->lifetime);
    step->tries--;
    if (age >= lifetime) {
        return;
    }
    const TernVec3 start = tern_vec3_mul(point_of(emitter->shape, &random), tern_vec3_scale(emitter->extent, 0.5f));
    TernVec3 velocity = direction_of(emitter, start, &random);
    velocity = tern_vec3_scale(velocity, draw_from(&random, emitter->speed));
    velocity = tern_vec3_add(tern_affine_direction(&step->to_space, velocity), step->inherited);
    // It was born where the emitter then was.
    TernVec3 place = tern_vec3_add_scaled(tern_affine_direction(&step->to_space, start), step->travel,
                                          age < step->seconds ? (float)(-age / step->seconds) : -1);
    const Flight f = flight(emitter->drag, age);
    place = tern_vec3_add_scaled(tern_vec3_add_scaled(place, velocity, f.coasted), step->gravity, f.fallen);
    velocity = tern_vec3_add_scaled(tern_vec3_scale(velocity, f.kept), step->gravity, f.coasted);
    Particle particle = {.place = {place.x, place.y, place.z, age},
                         .motion = {velocity.x, velocity.y, velocity.z, lifetime}};
    particle.look.size = draw_from(&random, emitter->size) * step->scale;
    const float angle = draw_from(&random, emitter->angle);
    particle.look.angle = share_of(tern_abs(angle) <= TERN_PI ? angle : tern_angle_wrap(angle), TERN_PI);
    particle.look.spin = share_of(draw_from(&random, emitter->spin), FASTEST_SPIN);
    cloud->largest = tern_max(cloud->largest, tern_abs(particle.look.size));
    cloud->fastest = tern_max(cloud->fastest, tern_vec3_length(velocity));
    cloud->bounds = tern_bounds_add(cloud->bounds, place);
    tern_array_push(&cloud->particles, particle);
}

// The least whole number that is not less. Numbers of particles stop short of the bit that marks a burst's.
static uint64_t whole_from(double x)
{
    const uint64_t whole = x > 0 ? (uint64_t)(x < 4e18 ? x : 4e18) : 0;
    return whole + ((double)whole < x);
}

// Adds those that were born from that age on.
static void emit(Cloud *cloud, Step *step, double from)
{
    const TernEmitter *emitter = &cloud->emitter;
    const double now = emitter->age, to = emitter->duration > 0 ? TERN_MIN(now, (double)emitter->duration) : now;
    from = TERN_MAX(from, 0);
    if (!(from < to)) {
        return;
    }
    const double earliest = TERN_MAX(from, now - emitter->lifetime.max), interval = emitter->burst_interval;
    const uint64_t first_burst = interval > 0 ? whole_from(earliest / interval) : earliest > 0;
    const uint64_t end_burst = interval > 0 ? whole_from(to / interval) : 1;
    for (uint64_t burst = first_burst; burst < end_burst && emitter->burst > 0 && step->tries > 0; burst++) {
        const float age = (float)(burst > 0 ? now - (double)burst * interval : now);
        for (uint32_t i = 0; i < emitter->burst && step->tries > 0; i++) {
            bear(cloud, step, ~(burst * TERN_MAX_PARTICLES + i), age);
        }
    }
    const double rate = emitter->rate, flowed = cloud->flow;
    cloud->flow += rate * (to - from);
    const uint64_t end = whole_from(cloud->flow);
    for (uint64_t n = whole_from(flowed + rate * (earliest - from)); n < end && step->tries > 0; n++) {
        bear(cloud, step, n, (float)(now - from - ((double)n - flowed) / rate));
    }
}

static Step plan_step(const Cloud *cloud, double seconds)
{
    const TernEmitter *emitter = &cloud->emitter;
    Step step = {.seconds = seconds, .gravity = emitter->gravity, .to_space = cloud->transform, .scale = 1};
    if (emitter->local) {
        const TernAffine inverse = tern_affine_inverse(&cloud->transform);
        step.gravity = tern_affine_direction(&inverse, emitter->gravity);
        step.to_space = tern_affine_identity();
        return step;
    }
    step.scale = tern_cloud_scale(cloud);
    if (cloud->stepped) {
        step.travel = tern_vec3_sub(tern_affine_position(&cloud->transform), cloud->origin);
    }
    if (seconds > 0 && !cloud->jumped) {
        step.inherited = tern_vec3_scale(step.travel, (float)(emitter->inherit_velocity / seconds));
    }
    return step;
}

// Room for all that a steady flow keeps alive, so that chance does not grow the array later.
static void make_room(Cloud *cloud)
{
    const TernEmitter *emitter = &cloud->emitter;
    const float life = emitter->lifetime.max;
    const float span = emitter->duration > 0 ? tern_min(life, emitter->duration) : life;
    const float bursts = emitter->burst_interval > 0 ? span / emitter->burst_interval + 1 : 1;
    const float most = emitter->rate * span + 2 + (emitter->burst ? bursts * (float)emitter->burst : 0);
    tern_array_reserve(&cloud->particles, (size_t)tern_min(most, TERN_MAX_PARTICLES));
}

float tern_cloud_scale(const Cloud *cloud)
{
    float most = 0;
    for (size_t i = 0; i < 3; i++) {
        const TernVec3 axis = {cloud->transform.m[0][i], cloud->transform.m[1][i], cloud->transform.m[2][i]};
        most = tern_max(most, tern_vec3_dot(axis, axis));
    }
    return tern_sqrt(most);
}

void tern_cloud_step(Cloud *cloud, double seconds, double tick)
{
    Step step = plan_step(cloud, seconds);
    move(cloud, &step);
    if (cloud->particles.count == 0) {
        cloud->largest = cloud->fastest = 0;
    }
    if (cloud->emits) {
        double from = cloud->age;
        if (!cloud->stepped) {
            from = cloud->flow = 0;
        } else if (cloud->emitter.age < from + seconds - tick / 2) {
            // The game set the age back. Half a tick more makes sure of taking in age 0.
            from = cloud->emitter.age - seconds - tick / 2;
        }
        step.travel = cloud->jumped ? (TernVec3){0} : step.travel;
        step.tries = TERN_MAX_PARTICLES - cloud->particles.count;
        make_room(cloud);
        emit(cloud, &step, from);
        cloud->age = TERN_MAX(cloud->emitter.age, from);
    }
    cloud->origin = tern_affine_position(&cloud->transform);
    cloud->stepped = true;
    cloud->jumped = false;
}
