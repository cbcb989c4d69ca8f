// Any body, under a sound header, gives an error that names the file or a world that works and can be stored again.
#include "ecs/stored.h"

#include <tern/app.h>

// The names of the seeds' types, with other fields, so that values are converted as well as copied.
TERN_ENUM(Season, WINTER, SPRING, SUMMER);
TERN_STRUCT(Leaf, list(float, veins), (TernString, name), (bool, green));
TERN_COMPONENT(Tree, (Season, season), list(Leaf, leaves), (int16_t, lean), (TernString, words, 3), (uint64_t, rings),
               (TernEntity, neighbour), (TernVec3, crown));
TERN_COMPONENT(Number, (int, value));
TERN_COMPONENT(Path, list(int, steps));
TERN_COMPONENT(Hero, (TernString, motto), (int, level), aligned(32, double, speed));
TERN_COMPONENT(Glow, presentation, (float, strength));
TERN_RESOURCE(Sample, (bool, flag), (int8_t, i8), (uint64_t, u64), (float, f32), (double, f64), (Season, colour),
              (TernString, text), list(int16_t, items));
TERN_RESOURCE(Era, (int64_t, year));
TERN_RESOURCE(Heard, (int, runs));
TERN_EVENT(Omen, (TernString, text), (int, strength));
TERN_TAG(Enemy, brings(Glow));
TERN_TAG(Frozen);
TERN_TAG(Villain);

TERN_SYSTEM(read_omens, receive(Omen, omens, count), removed(Villain, lost, lost_count), local(Era, age), commands(w))
{
    for (size_t i = 0; i < count; i++) {
        age->year ^= (int64_t)tern_hash_text(tern_string_get(w, omens[i].text));
    }
    tern_despawn_many(w, lost, lost_count);
}

TERN_SYSTEM(watch_heroes, entity(id), changed(Number), commands(w))
{
    tern_spawn(w, (Villain), (TernParent, .entity = id));
}

TERN_QUERY(Everything, entity(id));

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_round_trip(TernSnapshot *snapshot, TernWorld *world)
{
    const uint64_t hash = tern_world_hash(world);
    tern_snapshot_take(snapshot, world);
    size_t size = 0;
    void *bytes = tern_snapshot_encode(snapshot, &size);
    TERN_ASSERT(bytes, "%s", tern_error());
    if (tern_snapshot_decode(snapshot, "again", bytes, size)) {
        tern_snapshot_restore(snapshot, world);
        TERN_ASSERT(tern_world_hash(world) == hash, "the hash changed in a round trip");
    } else {
        TERN_ASSERT(strstr(tern_error(), "limit on memory"), "%s", tern_error());
    }
    tern_free(bytes);
}

static void use(TernSnapshot *snapshot, TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    tern_add_system(app, read_omens);
    tern_add_system(app, watch_heroes);
    if (!tern_app_restore(app, snapshot)) {
        return;
    }
    check_round_trip(snapshot, world);
    // A file may lack the clock, which fails the app and nothing else.
    if (tern_app_step(app)) {
        check_round_trip(snapshot, world);
    }
    tern_each (Everything, row, tern_query(world, Everything)) {
        tern_despawn(world, row.id);
    }
    TERN_ASSERT(tern_world_stats(world).entities == 0 && tern_hierarchy(world).count == 0, "an entity cannot die");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const TernType *const types[] = {TERN_TYPE(Tree),   TERN_TYPE(Number), TERN_TYPE(Path),   TERN_TYPE(Hero),
                                     TERN_TYPE(Sample), TERN_TYPE(Era),    TERN_TYPE(Heard),  TERN_TYPE(Omen),
                                     TERN_TYPE(Enemy),  TERN_TYPE(Frozen), TERN_TYPE(Villain)};
    (void)types;
    StoredHeader header = {.version = STORED_VERSION, .checksum = tern_crc32(data, size), .body_size = size};
    memcpy(header.magic, STORED_MAGIC, sizeof header.magic);
    char *file = tern_alloc(sizeof header + size);
    memcpy(file, &header, sizeof header);
    copy_item(file + sizeof header, data, size);

    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.headless = true, .threads = 1});
    TernSnapshot *snapshot = tern_snapshot_create();
    if (tern_snapshot_decode(snapshot, "fuzz", file, sizeof header + size)) {
        use(snapshot, app);
    } else {
        TERN_ASSERT(strncmp(tern_error(), "fuzz: at byte ", 14) == 0, "the error names no place: %s", tern_error());
    }
    tern_snapshot_destroy(snapshot);
    tern_app_destroy(app);
    tern_free(file);
    return 0;
}
