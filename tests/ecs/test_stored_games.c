// Files that stored_writer.c wrote, in another process and from other declarations.
#include "colony.h"
#include "stored_fixtures.h"

#include <inttypes.h>
#include <tern/io.h>

typedef struct Written {
    Stored stored;
    char output[4096];
} Written;

static Stored read_stored(const char *path)
{
    Stored stored = {0};
    TernFiles *files = tern_files_create();
    tern_files_mount_disk(files);
    stored.bytes = tern_files_read(files, path, TERN_MAX_SNAPSHOT_BYTES, &stored.size);
    tern_files_destroy(files);
    assert_non_null(stored.bytes);
    return stored;
}

static Written run_writer(const char *game)
{
    char *path = tern_text_format("%s/%s-%d.snapshot", OUTPUT_DIR, game, (int)getpid());
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl(WRITER_PATH, WRITER_PATH, game, path, (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    Written written = {0};
    ssize_t got = 0;
    for (size_t size = 0; (got = read(ends[0], written.output + size, sizeof written.output - 1 - size)) > 0;) {
        size += (size_t)got;
    }
    close(ends[0]);
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    written.stored = read_stored(path);
    remove(path);
    tern_free(path);
    return written;
}

TEST(a_save_runs_on_alike_in_a_process_that_met_its_tables_in_another_order)
{
    TernApp *app = create_app(3);
    TernWorld *world = tern_app_world(app);
    // The writer meets these last to first, and registers their types in that order too.
    const TernEntity ant =
        tern_spawn(world, (Enemy), (Velocity), (Position), (Ant), (TernParent, .entity = tern_spawn(world)));
    tern_remove(world, ant, Enemy);
    tern_remove(world, ant, Velocity);
    add_colony_systems(app);

    const Written written = run_writer("colony");
    assert_true(tern_app_start(app));
    assert_true(load_world(world, written.stored));
    assert_int_equal(tern_resource(world, TernTime)->tick, 100);
    TernText hashes = {0};
    for (int tick = 100; tick <= 200; tick++, step(app, 1)) {
        tern_text_append(&hashes, "%016" PRIx64 "\n", tern_world_hash(world));
    }
    assert_string_equal(hashes.items, written.output);
    tern_array_free(&hashes);
    tern_free(written.stored.bytes);
    tern_app_destroy(app);
}

// Against the writer's, these have members and fields added, removed, reordered and widened.
TERN_EVENT(Omen, (TernString, text), (int, strength));
#define TERN_DEFAULTS_Era (.month = 12)
TERN_RESOURCE(Era, (int, month), (int64_t, year));
TERN_TAG(Villain);
TERN_ENUM(Mood, (SLEEPY, 5), CHEERFUL, ANGRY, CALM);
#define TERN_DEFAULTS_Goods (.price = 7)
TERN_STRUCT(Goods, (uint32_t, weight), (int, price), (TernString, name));
#define TERN_DEFAULTS_Hero (.luck = 0.5f, .ranks = {9, 9, 9})
TERN_COMPONENT(Hero, (bool, brave), (TernString, motto), (float, luck), (uint16_t, ranks, 3), list(Goods, bag),
               (TernEntity, rival), (double, speed), list(int, quests), (float, scars, 2), (Mood, mood),
               (int64_t, level));
TERN_RESOURCE(Heard, (int, strength), (int, reformed), (int, changed), (int, runs));

TERN_SYSTEM(read_omens, local(Era, age), removed(Villain, reformed, reformed_count), receive(Omen, omens, count),
            write_res(Heard, heard), world(w), lookup(Number))
{
    heard->runs = (int)++age->year;
    heard->reformed = reformed_count == 1 ? number_of(w, reformed[0]) : -1;
    heard->strength = count == 1 && strcmp(tern_string_get(w, omens[0].text), "comet") == 0 ? omens[0].strength : 0;
}

TERN_SYSTEM(watch_heroes, changed(Hero), read(Number, number), write_res(Heard, heard))
{
    heard->changed += 1 << number->value;
}

static void assert_hero(const TernWorld *world, TernEntity entity, int i)
{
    const Hero *hero = tern_get(world, entity, Hero);
    assert_true(hero->level == -i && hero->speed == (double)(0.1f * (float)i) && hero->brave == i % 2);
    assert_int_equal(hero->mood, ((Mood[]){CALM, ANGRY, SLEEPY})[i % 3]);
    assert_memory_equal(hero->ranks, ((uint16_t[]){(uint16_t)i, 200, 9}), sizeof hero->ranks);
    assert_true(hero->luck == 0.5f && tern_list_count(&hero->quests) == 0 && hero->scars[1] == 2);
    assert_string_equal(tern_string_get(world, hero->motto), "onward");
    assert_int_equal(number_of(world, hero->rival), i ? 0 : -1);
    assert_entity_equal(tern_parent(world, entity), hero->rival);
    assert_int_equal(tern_list_count(&hero->bag), i);
    for (int k = 0; k < i; k++) {
        const Goods *goods = &tern_list_items(world, &hero->bag)[k];
        assert_true(goods->weight == 250u + (unsigned)k && goods->price == 7);
        assert_string_equal(tern_string_get(world, goods->name), "sword");
    }
    assert_int_equal(tern_has(world, entity, Villain), i != 1);
    assert_int_equal(tern_enabled(world, entity, Villain), i == 0 || i == 3);
}

static void assert_heroes_load(Stored stored)
{
    TernApp *app = create_app(1);
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (Heard));
    tern_add_system(app, watch_heroes);
    tern_add_system(app, read_omens);
    assert_true(tern_app_start(app));
    const uint64_t hash = tern_world_hash(world);
    assert_false(load_world(world, (Stored){stored.bytes, stored.size - 1}));
    assert_int_equal(tern_world_hash(world), hash);

    assert_true(load_world(world, stored));
    int seen = 0;
    tern_each (Numbers, row, tern_query(world, Numbers)) {
        assert_hero(world, row.id, row.number->value);
        seen += 1 << row.number->value;
    }
    assert_int_equal(seen, 15);
    assert_true(tern_resource(world, Era)->year == 1066 && tern_resource(world, Era)->month == 12);
    tern_set_resource(world, (Heard));
    step(app, 1);
    assert_memory_equal(tern_resource(world, Heard), (&(Heard){-5, 1, 1 << 3, 4}), sizeof(Heard));
    tern_free(store_world(world).bytes);
    tern_free(stored.bytes);
    tern_app_destroy(app);
}

TEST(values_match_by_name_after_the_game_has_changed)
{
    assert_heroes_load(run_writer("heroes").stored);
}

TEST(a_file_of_version_1_still_loads)
{
    assert_heroes_load(read_stored(FIXTURE_PATH));
}

int test_stored_games(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_runs_on_alike_in_a_process_that_met_its_tables_in_another_order),
        cmocka_unit_test(values_match_by_name_after_the_game_has_changed),
        cmocka_unit_test(a_file_of_version_1_still_loads),
    };
    return cmocka_run_group_tests_name("stored_games", tests, NULL, NULL);
}
