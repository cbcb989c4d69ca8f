// Birds ride streams that spiral in along the ground, up a funnel and out at the top. Each chases its own place in its
// stream, scatters when a hawk strikes, and is replaced by a newcomer when it reaches the end.
#include "swarm.h"

enum {
    STREAMS = 3,
    STATIONS = 128, // Along each stream.
    STRANDS = 7,    // Across it.
    SHADES = 256,
    LANES = 32, // Birds whose headings are found together.
    TICKS_BETWEEN_STRIKES = 100,
};

#define JOURNEY_SECONDS 36.0f
#define PULL 5.0f // Toward a bird's place, per second squared.
#define DRAG 3.2f // Per second.
#define BIRD_SIZE 0.34f

// A bird's place in the flock.
TERN_COMPONENT(Course, (float, progress), (float, pace), (float, across), (float, above), (uint32_t, stream));
TERN_COMPONENT(Flight, (TernVec3, velocity), (float, wingbeat));

// A stream's cross-section.
TERN_STRUCT(Station, (TernVec3, center), (TernVec3, across), (TernVec3, above));
TERN_RESOURCE(Streams, (Station, stations, STREAMS *(STATIONS + 1)));
TERN_RESOURCE(Plumage, (TernAsset, mesh), (TernColor8, shades, SHADES));
TERN_RESOURCE(Census, (float, progress), (uint32_t, birds));
TERN_EVENT(Strike, (TernVec3, position), (float, radius));

// The streams.

static Station station_at(uint32_t stream, float s, float time)
{
    const float waist = (s - 0.5f) * 2, flare = waist * waist; // -1 to 1, and 0 in the funnel's neck.
    const float share = (float)stream / STREAMS;
    const float radius = 10.0f + flare * (waist < 0 ? 52.0f : 42.0f);
    const TernVec2 out =
        tern_vec2_from_angle(TERN_TAU * share + 3.0f * tern_atan(2.2f * waist) + 2.6f * waist + 0.05f * time);
    const TernVec2 sway = tern_vec2_from_angle(3.4f * waist + 0.23f * time);
    const TernVec2 wave = tern_vec2_from_angle(15.0f * s - 0.7f * time + TERN_TAU * share * 2);
    const float height = 46.0f * waist / tern_sqrt(1 + 2.6f * flare) + 3.0f * flare * wave.x;

    // The band lies flat far out, stands upright in the neck, and ripples as it goes.
    const TernVec2 roll = tern_vec2_from_angle(TERN_PI / 2 - 1.5f * tern_atan(1.5f * waist) + 0.5f * flare * wave.y);
    const float width = 2.2f + 9.0f * flare + 0.6f * wave.x, thickness = 0.3f + 0.9f * flare;
    return (Station){
        .center = {out.x * radius + 4.0f * sway.x, height, out.y * radius + 4.0f * sway.y},
        .across = tern_vec3_scale(tern_vec3(out.x * roll.x, roll.y, out.y * roll.x), width),
        .above = tern_vec3_scale(tern_vec3(-out.x * roll.y, roll.x, -out.y * roll.y), thickness),
    };
}

static void lay_streams(Streams *streams, float time)
{
    for (uint32_t i = 0; i < TERN_COUNT(streams->stations); i++) {
        streams->stations[i] = station_at(i / (STATIONS + 1), (float)(i % (STATIONS + 1)) / STATIONS, time);
    }
}

// A vector in one register, where each step of arithmetic is one instruction and not three.
typedef float Packed __attribute__((vector_size(16)));

static inline Packed pack(TernVec3 v)
{
    return (Packed){v.x, v.y, v.z, 0};
}

static inline TernVec3 unpack(Packed v)
{
    return tern_vec3(v[0], v[1], v[2]);
}

static inline Packed place_at(const Station *station, const Course *course)
{
    return pack(station->center) + pack(station->across) * course->across + pack(station->above) * course->above;
}

// Where the bird belongs, and how fast that place moves along the stream.
__attribute__((always_inline)) static inline Packed place_of(const Streams *streams, const Course *course,
                                                             Packed *velocity)
{
    const float along = tern_clamp(course->progress, 0, 0.9999f) * STATIONS;
    const int index = (int)along;
    const uint32_t stream = TERN_MIN(course->stream, STREAMS - 1u); // An edit or a save may hold any number.
    const Station *station = &streams->stations[stream * (STATIONS + 1) + (uint32_t)index];
    const Packed from = place_at(station, course), step = place_at(station + 1, course) - from;
    *velocity = step * (course->pace * STATIONS);
    return from + step * (along - (float)index);
}

// Birds.

// Between -1 and 1, mostly near 0.
static float scatter(TernRandom *random)
{
    const float x = tern_random_range(random, -1, 1);
    return x * (0.3f + 0.7f * x * x);
}

// tern_quat_look with level wings, at a fraction of its cost: a yaw after a pitch, each from its half angle's tangent.
static inline TernQuat heading(TernVec3 v)
{
    const float level = tern_sqrt(v.x * v.x + v.z * v.z);
    const TernVec2 yaw = {level - v.z, -v.x}, pitch = {tern_vec3_length(v) + level, v.y};
    const TernQuat q = {yaw.x * pitch.y, yaw.y * pitch.x, -yaw.y * pitch.y, yaw.x * pitch.x};
    // tern_quat_normalize without its branch, which would keep a loop from being vectorised.
    const float length = tern_sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w), none = (float)(length == 0);
    const float scale = (1 - none) / (length + none);
    return (TernQuat){q.x * scale, q.y * scale, q.z * scale, q.w * scale + none};
}

static void hatch(const Streams *streams, TernRandom *random, float progress, Course *course, Flight *flight,
                  TernTransform *transform)
{
    const float strand = (float)tern_random_below(random, STRANDS) / (STRANDS - 1) * 2 - 1;
    const float straying = tern_random_below(random, 24) == 0 ? 6 : 1;
    course->progress = progress;
    course->stream = tern_random_below(random, STREAMS);
    course->pace = tern_random_range(random, 0.85f, 1.15f) / JOURNEY_SECONDS;
    course->across = strand + 0.15f * straying * scatter(random);
    course->above = straying * scatter(random);
    flight->wingbeat = tern_random_float(random);
    Packed velocity;
    *transform =
        TERN_VALUE(TernTransform, .position = unpack(place_of(streams, course, &velocity)), .scale = {0, 0, 0});
    flight->velocity = unpack(velocity);
}

static void mix_plumage(Plumage *plumage)
{
    static const uint32_t stops[] = {0x2b3fd0, 0x1f8ff0, 0x2fe0d8, 0xfff3c4, 0xffb03a, 0xff5a48, 0xc0309a};
    const size_t gaps = TERN_COUNT(stops) - 1;
    for (size_t i = 0; i < SHADES; i++) {
        const float at = (float)(i * gaps) / SHADES;
        const TernColor from = tern_color_from_hex(stops[(size_t)at]), to = tern_color_from_hex(stops[(size_t)at + 1]);
        plumage->shades[i] = tern_color_pack(tern_color_lerp(from, to, tern_fract(at)));
    }
}

// Two swept wings, raised by the scale along Y.
static TernAsset make_bird_mesh(const TernWorld *world)
{
    TernVec3 corners[] = {{0, 0, -0.7f}, {-1, 0.6f, 0.5f}, {0, 0, 0.35f},
                          {0, 0, -0.7f}, {0, 0, 0.35f},    {1, 0.6f, 0.5f}};
    const TernMeshData mesh = {.vertex_count = TERN_COUNT(corners), .positions = corners};
    TernMaterialData material = tern_material_data_default();
    material.metallic = 0;
    material.roughness = 0.6f;
    material.two_sided = true;
    return tern_asset_from_mesh(world,
                                &(TernMeshAssetDesc){.name = "swarm/bird", .mesh = &mesh, .material = &material});
}

typedef struct Brood {
    const Streams *streams;
    TernRandom random;
    TernAsset mesh;
    Course *courses;
    Flight *flights;
    TernTransform *transforms;
    TernModel *models;
} Brood;

static void hatch_brood(void *user, TernSlice slice)
{
    const Brood *brood = user;
    for (size_t i = slice.begin; i < slice.end; i++) {
        TernRandom random = tern_random_fork(&brood->random, i);
        const float progress = tern_random_float(&random);
        hatch(brood->streams, &random, progress, &brood->courses[i], &brood->flights[i], &brood->transforms[i]);
        brood->models[i] = TERN_VALUE(TernModel, .asset = brood->mesh);
    }
}

// The systems.

TERN_SYSTEM(release, commands(world), res(Census, census), res(Streams, streams), res(Plumage, plumage), random(random))
{
    const size_t count = census->birds;
    Brood brood = {
        streams,
        *random,
        plumage->mesh,
        tern_realloc(NULL, count * sizeof(Course)),
        tern_realloc(NULL, count * sizeof(Flight)),
        tern_realloc(NULL, count * sizeof(TernTransform)),
        tern_realloc(NULL, count * sizeof(TernModel)),
    };
    tern_parallel_for(world, count, 4096, hatch_brood, &brood);
    const TernValue columns[] = {{TERN_TYPE(Course), brood.courses},
                                 {TERN_TYPE(Flight), brood.flights},
                                 {TERN_TYPE(TernTransform), brood.transforms},
                                 {TERN_TYPE(TernModel), brood.models}};
    tern_spawn_many(world, count, columns, TERN_COUNT(columns), NULL);
    tern_free(brood.courses);
    tern_free(brood.flights);
    tern_free(brood.transforms);
    tern_free(brood.models);
    tern_spawn(world, (TernSun, .direction = {-0.5f, -1, -0.4f}, .color = {255, 240, 220, 255}, .intensity = 0.9f));
}

TERN_SYSTEM(wind, write_res(Streams, streams), res(TernTime, time))
{
    lay_streams(streams, (float)time->seconds);
}

// The hawk goes for the thick of the flock.
TERN_SYSTEM(hunt, world(world), send(Strike), res(Census, census), res(Streams, streams), res(TernTime, time),
            random(random))
{
    if (time->tick % TICKS_BETWEEN_STRIKES == 0 && census->birds > 0) {
        Course prey = {.stream = tern_random_below(random, STREAMS)};
        prey.progress = census->progress / (float)census->birds + tern_random_range(random, -0.4f, 0.4f);
        Packed velocity;
        tern_send(world, (Strike, .position = unpack(place_of(streams, &prey, &velocity)), .radius = 9));
    }
}

TERN_SYSTEM(advance, write(Course, course), res(TernTime, time), sum(Census, census))
{
    course->progress += course->pace * time->dt;
    census->progress += course->progress;
    census->birds++;
}

TERN_SYSTEM(steer, write(Flight, flight), read(Course, course), read(TernTransform, transform), res(Streams, streams),
            res(TernTime, time), receive(Strike, strikes, strike_count), random(random))
{
    Packed flow;
    const Packed velocity = pack(flight->velocity),
                 to_place = place_of(streams, course, &flow) - pack(transform->position);
    const Packed gust = {0, tern_random_range(random, -6, 6), 0, 0};
    flight->velocity = unpack(velocity + (to_place * PULL + (flow - velocity) * DRAG + gust) * time->dt);

    for (size_t i = 0; i < strike_count; i++) {
        const TernVec3 away = tern_vec3_sub(transform->position, strikes[i].position);
        const float fright = tern_smoothstep(strikes[i].radius, 0, tern_vec3_length(away));
        flight->velocity = tern_vec3_add_scaled(flight->velocity, tern_vec3_normalize(away), 45 * fright);
    }
    flight->wingbeat += course->pace * JOURNEY_SECONDS * 2.5f * time->dt;
    flight->wingbeat -= (float)(int)flight->wingbeat;
}

// It takes whole columns: the compiler vectorises no loop that writes transforms, but does one over plain arrays.
TERN_SYSTEM(fly, count(count), write(TernTransform, transforms), read(Flight, flights), read(Course, courses),
            res(TernTime, time))
{
    float x[LANES] = {0}, y[LANES] = {0}, z[LANES] = {0}, sizes[LANES] = {0};
    for (size_t first = 0; first < count; first += LANES) {
        const size_t used = TERN_MIN(count - first, LANES);
        for (size_t i = 0; i < used; i++) {
            const TernVec3 velocity = flights[first + i].velocity;
            x[i] = velocity.x, y[i] = velocity.y, z[i] = velocity.z;
            sizes[i] = courses[first + i].progress;
        }
        TernQuat headings[LANES];
        for (size_t i = 0; i < LANES; i++) {
            headings[i] = heading(tern_vec3(x[i], y[i], z[i]));
            // Birds grow out of nothing at one end of the journey, and dwindle at the other.
            sizes[i] = tern_clamp((0.5f - tern_abs(sizes[i] - 0.5f)) * 12, 0, 1);
        }
        for (size_t i = 0; i < used; i++) {
            const Flight *flight = &flights[first + i];
            const float size = BIRD_SIZE * sizes[i];
            TernTransform *transform = &transforms[first + i];
            tern_translate(transform, tern_vec3_scale(flight->velocity, time->dt));
            transform->rotation = headings[i];
            transform->scale = tern_vec3(size, size * (0.1f + 2 * tern_abs(flight->wingbeat - 0.5f)), size);
        }
    }
}

TERN_SYSTEM(tint, write(TernModel, model), read(Course, course), res(Plumage, plumage))
{
    const float shade = course->progress + 0.035f * course->across;
    model->tint = plumage->shades[(size_t)(tern_clamp(shade, 0, 0.999f) * SHADES)];
}

TERN_SYSTEM(replace, commands(world), entity(bird), read(Course, arrived), res(Streams, streams), res(Plumage, plumage),
            random(random))
{
    if (arrived->progress >= 1) {
        Course course;
        Flight flight;
        TernTransform transform;
        TernRandom own = *random; // With a copy, only the rows that get here work out their key.
        hatch(streams, &own, 0, &course, &flight, &transform);
        tern_despawn(world, bird);
        tern_spawn(world, copy(Course, course), copy(Flight, flight), copy(TernTransform, transform),
                   (TernModel, .asset = plumage->mesh));
    }
}

static bool setup(TernApp *app, const void *argument)
{
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (Census, .birds = (uint32_t)(argument ? *(const size_t *)argument : SWARM_BIRDS)));
    tern_set_resource(world,
                      (TernAmbient, .sky = {235, 238, 255, 255}, .ground = {150, 150, 190, 255}, .intensity = 0.5f));
    tern_set_resource(world, (Plumage, .mesh = make_bird_mesh(world)));
    tern_set_resource(world, (Streams));
    mix_plumage(tern_edit_resource(world, Plumage));
    lay_streams(tern_edit_resource(world, Streams), 0);
    return tern_add_system(app, release, .stage = TERN_STARTUP) && tern_add_system(app, wind) &&
           tern_add_system(app, advance) &&
           tern_add_system(app, hunt, .after = {TERN_LABEL(wind), TERN_LABEL(advance)}) &&
           tern_add_system(app, steer, .after = {TERN_LABEL(hunt)}) &&
           tern_add_system(app, fly, .after = {TERN_LABEL(steer)}) &&
           tern_add_system(app, tint, .after = {TERN_LABEL(advance)}) &&
           tern_add_system(app, replace, .after = {TERN_LABEL(wind), TERN_LABEL(advance)});
}

const TernFeature swarm_feature = {.name = "swarm", .setup = setup, .needs = {"scene"}};
