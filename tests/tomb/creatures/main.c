// What all creatures share: moods, triggers, breeds, saves and threads; and the three whose real models are at hand.
// The arguments `long` and `everything` run the long tests, and `bench` times a tick of 200 creatures.
#include "arena.h"

#include "support/scratch.h"
#include "tomb/explorer/explorer.h"

#include <tern/io.h>
#include <tern/save.h>

#include <stdio.h>
#include <stdlib.h>

static TombMood mood_after(Moment moment, bool near, bool shot)
{
    try_moment(moment);
    stage(moment);
    item(BEAST)->health.value = 5;
    mind(BEAST)->health.value = 5 + shot;
    mind(BEAST)->on_foot.open = near;
    tick(1);
    return mind(BEAST)->mood;
}

TEST(moods_change_by_the_table)
{
    static const TombMood own[] = {TOMB_ATTACK, TOMB_BORED, TOMB_STALK, TOMB_ESCAPE};
    for (int bold = 0; bold < 2; bold++) {
        begin_duel(7 + bold);
        for (int mood = ATTACKING; mood <= ESCAPING; mood++) {
            const Moment moment = {1, 3060, .mood = mood};
            expect(mood_after(moment, false, false), mood == ATTACKING ? TOMB_BORED : own[mood]);
            expect(mood_after(moment, false, true), bold && mood == ATTACKING ? TOMB_BORED : TOMB_ESCAPE);
            expect(mood_after(moment, true, false), !bold && mood == ESCAPING ? TOMB_ESCAPE : TOMB_ATTACK);
            expect(mood_after((Moment){1, 3080, .mood = mood, .her_death = true}, true, true), TOMB_BORED);
        }
        expect(mood_after((Moment){1, 3080, .mood = BORED}, true, false), bold ? TOMB_ATTACK : TOMB_STALK);
        expect(mood_after((Moment){1, 3080, .mood = STALKING}, true, false), TOMB_ATTACK);
    }
    begin_duel(7);
    int fled = 0, turned_back = 0;
    for (int i = 0; i < 2560; i++) {
        fled += i < 640 && mood_after((Moment){1, .distance = 3000}, true, true) == TOMB_ESCAPE;
        turned_back += mood_after((Moment){1, 3000, .mood = ESCAPING}, true, false) == TOMB_STALK;
    }
    assert_near(fled, 640 * 2048 / 32768.0, 4 * sqrt(40));
    assert_near(turned_back, 2560 * 256 / 32768.0, 4 * sqrt(20));
}

// Each sector is a box of its own.
static TombBuilder *chequered_hall(int side)
{
    TombBuilder *builder = with_rigs();
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = side, .depth = side});
    for (int i = 0; i < side * side; i++) {
        tomb_build_square(builder, 0, 1 + i / side, 1 + i % side)->floor = (i / side + i % side) % 2;
    }
    put(builder, 0, 0, side / 2, side / 2, 0);
    return builder;
}

TEST(stalking_and_escape_boxes_lie_where_the_rules_say)
{
    TombBuilder *builder = chequered_hall(15);
    put(builder, 7, 0, 13, 13, AWAKE);
    begin(builder);
    const TombItem wolf = *item(BEAST);
    tomb->lara->rotation.y.value = 8192; // Toward it.
    int stalks = 0, escapes = 0;
    for (int i = 0; i < 1000; i++) {
        *item(BEAST) = wolf;
        mind(BEAST)->mood = i % 2 ? TOMB_ESCAPE : TOMB_BORED;
        mind(BEAST)->aimed = mind(BEAST)->on_foot.open = false;
        tick(1);
        const TombMind *own = mind(BEAST);
        const int x = (own->target.x.value >> 10) - 7, z = (own->target.z.value >> 10) - 7;
        if (i > 0 && own->aimed && own->mood == TOMB_STALK) {
            stalks++;
            assert_true(abs(x) <= 3 && abs(z) <= 3 && !(x > 0 && z > 0) && !(x < 0 && z < 0));
        } else if (own->aimed && own->mood == TOMB_ESCAPE) {
            escapes++;
            assert_true((abs(x) >= 5 || abs(z) >= 5) && !(x < 0 && z < 0));
        }
    }
    assert_true(stalks > 20 && escapes > 100);
}

TEST(a_breed_gives_health_temper_and_wit)
{
    begin_duel(7);
    TombBreeds *breeds = tern_edit_resource(tomb->world, TombBreeds);
    tern_list_push(tomb->world, &breeds->breeds, (TombBreed){7, {77}, TOMB_BOLD, 4096, {375}, {9999}});
    tomb_kind_of(7)->start(tomb, item(BEAST));
    expect(item(BEAST)->health.value, 77);
    expect(tomb_breed(tomb, 7).radius.value, 511);
    expect(tomb_breed(tomb, 8).health.value, 20);
    expect(mood_after((Moment){1, 5000, .mood = BORED}, true, false), TOMB_ATTACK);
    int aims = 0;
    for (int i = 0; i < 800; i++) {
        stage((Moment){1, .distance = 3000 + i});
        mind(BEAST)->aimed = true;
        tick(1);
        aims += mind(BEAST)->target.z.value == tomb->lara->position.z.value;
    }
    assert_near(aims, 100, 4 * sqrt(100));
}

TEST(a_trigger_starts_a_creature_but_never_after_its_death)
{
    TombBuilder *builder = with_rigs();
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 9, .depth = 3});
    put(builder, 0, 0, 1, 1, 0);
    put(builder, 19, 0, 9, 2, HIDDEN);
    const int idle = put(builder, 8, 0, 5, 3, 0);
    tomb_build_trigger(builder, 0,
                       &(TombTriggerDesc){.x = 1, .z = 2, .actions = {{.what = TOMB_DO_ENTITY, .parameter = BEAST}}});
    begin(builder);
    const TombItem before = *item(BEAST);
    expect_range(before.rotation.y.value, -8192, 8192);
    assert_true(before.rotation.y.value != item(idle)->rotation.y.value);
    tick(30);
    assert_memory_equal(&item(BEAST)->position, &before.position, sizeof before.position);
    assert_false(tomb_item_shown(item(BEAST)));

    // One that is idle still stands in her way: its box reaches 200 to its side.
    item(idle)->rotation.y.value = 0;
    tomb_play_place(&arena.play, 0, tomb_point(MID(5) + 150, 0, MID(3) + 250), (TombAngle){0});
    tick(1);
    expect(tomb->lara->position.x.value, MID(5) + 200);

    tomb_play_place(&arena.play, 0, tomb_point(MID(1), 0, MID(2)), (TombAngle){0});
    tick(10);
    assert_true(tomb_item_shown(item(BEAST)) && item(BEAST)->state == 3);
    shoot(BEAST, 20);
    tick(DEATH_FRAMES + 30);
    assert_true(item(BEAST)->status == TOMB_FINISHED && !item(BEAST)->stepped);
    assert_false(tern_has(tomb->world, tern_list_items(tomb->world, &tomb->state->items)[BEAST], TombMind));
    expect(tomb->state->kills, 1);
}

TEST(a_creature_with_no_model_or_without_a_state_does_no_harm)
{
    static const TombDispatchDesc to_run = {3, 0, 1, 1, 0};
    TombBuilder *builder = tomb_builder_create();
    tomb_add_explorer(builder);
    tomb_build_model(builder, 8, &(TombJointDesc){0}, 1);
    tomb_build_animation(builder, &(TombAnimationDesc){.state = 1, .dispatches = &to_run, .dispatch_count = 1});
    tomb_build_animation(builder, &(TombAnimationDesc){.state = 3, .next_animation = 1});
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 5, .depth = 1});
    put(builder, 0, 0, 1, 1, 0);
    put(builder, 8, 0, 5, 1, AWAKE);
    const int wolf = put(builder, 7, 0, 2, 1, AWAKE), egg = put(builder, 181, 0, 3, 1, AWAKE);
    begin(builder);
    item(BEAST)->queued = 5; // A roar that it lacks.
    tick(2);
    expect(item(BEAST)->state, 3);
    assert_true(item(wolf)->health.value == 0 && item(egg)->gone);
    shoot(BEAST, 20);
    tick_until(!item(BEAST)->stepped, 900);
    expect(tomb->state->kills, 1);
}

TEST(a_creature_waits_for_an_earlier_one_in_its_way)
{
    TombBuilder *builder = with_rigs();
    tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 3, .depth = 20});
    put(builder, 0, 0, 2, 20, 0);
    put(builder, 10, 0, 2, 2, AWAKE);
    put(builder, 8, 0, 2, 1, AWAKE);
    begin(builder);
    item(1)->rotation.y.value = item(2)->rotation.y.value = 0;
    for (int i = 0; i < 200; i++) {
        tick(1);
        expect_range(item(1)->position.z.value - item(2)->position.z.value, 341, 1100);
    }
}

static TombBuilder *crowd(int count)
{
    static const int types[] = {7, 8, 9, 10, 12, 15, 16, 19, 20, 21, 23, 27, 30, 33, 163};
    TombBuilder *builder = chequered_hall(28);
    for (int i = 0; i < count; i++) {
        put(builder, types[(size_t)i % TERN_COUNT(types)], 0, 1 + i * 11 % 28, 1 + (i * 5 + i / 28) % 28, AWAKE);
    }
    return builder;
}

// She runs in circles, cannot die, and hits someone in every tick.
static void brawl(int time, int count)
{
    const int victim = 1 + time * 7 % count;
    tomb->lara->health.value = 30000;
    if (time % 4 == 0 && item(victim)->health.value > 0) {
        shoot(victim, 12);
    }
    tomb_play_ticks(&arena.play, TOMB_KEY_FORWARD | (time / 40 % 2 ? TOMB_KEY_LEFT : 0), 1);
}

TEST(saving_loading_and_rewinding_in_mid_fight_change_nothing)
{
    enum {
        TICKS = 300
    };
    static uint64_t hashes[TICKS];
    TernSnapshot *snapshot = tern_snapshot_create();
    for (int disturbed = 0; disturbed < 2; disturbed++) {
        begin(crowd(15));
        for (int time = 0; time < TICKS; time++) {
            if (disturbed && time % 37 == 0) {
                size_t size;
                char *text = tern_save_text(arena.play.app, &size);
                brawl(time + 1, 15);
                check(text && tern_load_text(arena.play.app, "save", text, size));
                tern_free(text);
            } else if (disturbed && time % 5 == 0) {
                tern_snapshot_take(snapshot, arena.play.world);
                brawl(time + 3, 15);
                check(tern_app_restore(arena.play.app, snapshot));
            }
            tomb_play_reopen(&arena.play);
            brawl(time, 15);
            assert_true(!disturbed || hashes[time] == tern_world_hash(arena.play.world));
            hashes[time] = tern_world_hash(arena.play.world);
        }
        assert_true(tomb->state->kills >= 5 && arena.sprays[TOMB_EXPLOSION] > 0);
    }
    tern_snapshot_destroy(snapshot);
}

// The sanitizers are the judges of most of this.
TEST(any_numbers_in_a_saved_mind_leave_a_creature_in_its_hall)
{
    TernRandom random = {.key = 5};
    begin(crowd(14));
    for (int time = 0; time < 300; time++) {
        for (int i = 1; i <= 14; i++) {
            const TombLength3 at = item(i)->position;
            assert_true(at.x.value >> 10 >= 1 && at.x.value >> 10 <= 28 && at.z.value >> 10 >= 1 &&
                        at.z.value >> 10 <= 28);
            if (item(i)->stepped) {
                scramble(TERN_TYPE(TombMind), (char *)mind(i), &random);
            }
        }
        brawl(time, 14);
    }
}

TEST(any_numbers_in_a_saved_creature_leave_the_others_playing)
{
    TernRandom random = {.key = 6};
    begin(crowd(16));
    TombItem sound[15];
    for (int i = 0; i < 15; i++) {
        sound[i] = *item(1 + i);
    }
    for (int time = 0; time < 300; time++) {
        for (int i = 0; i < 15 && time % 3 == 0; i++) {
            *item(1 + i) = sound[i];
            scramble(TERN_TYPE(TombItem), (char *)item(1 + i), &random);
        }
        tomb_play_place(&arena.play, 0, tomb_point(MID(14), 0, MID(14)), (TombAngle){0});
        tick(1);
    }
    expect(mind(16)->mood != TOMB_BORED, true);
}

static uint64_t hash_of_brawl(TernAppDesc desc, int count, int ticks)
{
    uint64_t hash = 0;
    begin_on(crowd(count), desc);
    for (int time = 0; time < ticks; time++) {
        brawl(time, count);
        hash = tern_hash_combine(hash, tern_world_hash(arena.play.world));
    }
    return hash;
}

TEST(any_number_of_threads_gives_the_same_hashes)
{
    const uint64_t alone = hash_of_brawl((TernAppDesc){.threads = 1}, 60, 60);
    static const int threads[] = {2, 3, 8};
    for (size_t i = 0; i < TERN_COUNT(threads); i++) {
        assert_true(hash_of_brawl((TernAppDesc){.threads = threads[i], .shuffle = true}, 60, 60) == alone);
    }
    assert_true(hash_of_brawl((TernAppDesc){.threads = 2, .check = true}, 60, 60) == alone);
}

// The profile has a span for each slice that a thread ran. Which thread takes one is up to the machine, so it may need
// more than one try.
TEST(thinking_is_split_across_threads)
{
    enum {
        TICKS = 50
    };
    char *argv[] = {"test", "--trace", "trace.json", NULL};
    uint32_t threads = 0;
    for (int tries = 0; __builtin_popcount(threads) < 2; tries++) {
        expect_range(tries, 0, 100);
        begin_on(crowd(200), (TernAppDesc){.argc = 3, .argv = argv, .threads = 4, .shuffle = true});
        tick(TICKS);
        tern_quit(arena.play.world, 0);
        expect(tern_app_run(arena.play.app), 0);
        arena.play = (TombPlay){0};
        char *text = tern_files_read(NULL, "trace.json", 64 << 20, &(size_t){0});
        assert_non_null(text);
        int slices = 0;
        for (const char *name = text; (name = strstr(name + 1, ",\"name\":\"tomb_creatures/creatures_think\"")) != NULL;
             slices++) {
            threads |= 1u << (name[-1] - '0');
        }
        tern_free(text);
        // At least 187 have minds, since 13 are eggs, and a slice has 8 of them.
        expect_range(slices, TICKS * (187 / 8), TICKS * (200 / 8) + 1);
    }
}

TEST(a_real_wolf_bear_and_bat_hunt_her_and_die)
{
    static const uint32_t states[] = {1 << 8 | 1 << 1 | 1 << 9 | 1 << 3 | 1 << 6,
                                      1 << 3 | 1 << 6 | 1 << 4 | 1 << 2 | 1 << 7, 1 << 1 | 1 << 2 | 1 << 3};
    static const int blows[] = {50, 400, 2}, dead[] = {11, 9, 5};
    const char *path = tomb_community_level("opentomb-heavy1.phd");
    size_t size;
    void *bytes = tern_files_read(NULL, path, 16 << 20, &size);
    TombLevelData *real = tomb_level_parse(path, bytes, size);
    tern_free(bytes);
    for (int i = 0; i < 3; i++) {
        TombBuilder *builder = tomb_builder_create();
        tomb_build_borrow(builder, real);
        tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 12, .depth = 12});
        put(builder, 0, 0, 6, 9, 0);
        put(builder, 7 + i, 0, 6, 3, AWAKE);
        begin(builder);
        uint32_t seen = 0;
        bool struck = false;
        for (int time = 0; !struck || (seen & states[i]) != states[i]; time++) {
            expect_range(time, 0, 6000);
            seen |= 1u << item(BEAST)->state;
            tomb->lara->health.value = 1000;
            tick(1);
            struck |= tomb->lara->health.value == 1000 - blows[i];
        }
        shoot(BEAST, 20);
        tick_until(!item(BEAST)->stepped, 400);
        expect(item(BEAST)->state, dead[i]);
        expect(item(BEAST)->position.y.value, 0);
        expect(item(BEAST)->frame, tomb_animation_of(tomb->data, item(BEAST))->last);
    }
    tomb_level_destroy(real);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void bench(void)
{
    enum {
        TICKS = 600
    };
    for (int run = 0; run < 6; run++) {
        double times[TICKS];
        begin_on(crowd(200), (TernAppDesc){.threads = 1 + run % 2});
        for (int time = 0; time < TICKS; time++) {
            const uint64_t start = tern_clock_ns();
            brawl(4 * time + 1, 200);
            times[time] = (double)(tern_clock_ns() - start) / 1e3;
        }
        qsort(times, TICKS, sizeof *times, compare_times);
        printf("200 creatures, %d threads: median tick %.0f us, slowest tenth from %.0f us\n", 1 + run % 2,
               times[TICKS / 2], times[TICKS * 9 / 10]);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moods_change_by_the_table),
        cmocka_unit_test(stalking_and_escape_boxes_lie_where_the_rules_say),
        cmocka_unit_test(a_breed_gives_health_temper_and_wit),
        cmocka_unit_test(a_trigger_starts_a_creature_but_never_after_its_death),
        cmocka_unit_test(a_creature_with_no_model_or_without_a_state_does_no_harm),
        cmocka_unit_test(a_creature_waits_for_an_earlier_one_in_its_way),
        cmocka_unit_test(saving_loading_and_rewinding_in_mid_fight_change_nothing),
        cmocka_unit_test(any_numbers_in_a_saved_mind_leave_a_creature_in_its_hall),
        cmocka_unit_test(any_numbers_in_a_saved_creature_leave_the_others_playing),
        cmocka_unit_test(a_real_wolf_bear_and_bat_hunt_her_and_die),
    };
    const struct CMUnitTest threaded[] = {
        cmocka_unit_test(any_number_of_threads_gives_the_same_hashes),
        scratch_test(thinking_is_split_across_threads),
    };
    const char *mode = argc > 1 ? argv[1] : "";
    int failed = 0;
    if (strcmp(mode, "bench") == 0) {
        bench();
    } else if (strcmp(mode, "long") == 0) {
        failed = cmocka_run_group_tests(threaded, NULL, NULL) + test_paths(true);
    } else if (strcmp(mode, "everything") == 0) {
        failed = test_everything(true);
    } else {
        failed = cmocka_run_group_tests(tests, NULL, NULL) + test_beasts() + test_foes() + test_paths(false) +
                 test_everything(false);
    }
    end_arenas();
    return failed;
}
