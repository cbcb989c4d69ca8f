// The rings, the needle and the models, with no app.
#include "seat.h"

#include "tomb/menu/facets.h"
#include "tomb/menu/models.h"
#include "tomb/world/animation.h"

// No keys; five items, of which the second shows and the third has a page; and one option.
static TombRings opened(void)
{
    TombRings rings = {0};
    for (int i = 0; i < 5; i++) {
        rings.rings[TOMB_RING_ITEMS].wares[rings.rings[TOMB_RING_ITEMS].count++] = (TombWare){i,
                                                                                              i == 1   ? TOMB_WARE_SHOWS
                                                                                              : i == 2 ? TOMB_WARE_PAGE
                                                                                                       : TOMB_WARE_ACTS,
                                                                                              1};
    }
    rings.rings[TOMB_RING_OPTIONS] = (TombRing){{{9, TOMB_WARE_PAGE, 1}}, 1, 0};
    assert_false(tomb_rings_open(&rings, TOMB_RING_KEYS, false));
    assert_true(tomb_rings_open(&rings, TOMB_RING_ITEMS, false));
    return rings;
}

static uint32_t obey(TombRings *rings, TombRingCommand command)
{
    tomb_rings_command(rings, command);
    return tomb_rings_step(rings, 5);
}

TEST(each_phase_takes_its_time)
{
    TombRings rings = opened();
    tomb_rings_command(&rings, TOMB_RING_LEFT);
    tomb_rings_command(&rings, TOMB_RING_ACCEPT);
    const struct {
        TombRingPhase phase;
        float seconds;
    } way[] = {{TOMB_RING_OPENING, TOMB_RING_OPEN_SECONDS},
               {TOMB_RING_TURNING, TOMB_RING_TURN_SECONDS},
               {TOMB_RING_CHOOSING, TOMB_RING_CHOOSE_SECONDS},
               {TOMB_RING_CLOSING, TOMB_RING_CLOSE_SECONDS}};
    uint32_t happened = 0;
    for (size_t i = 0; i < TERN_COUNT(way); i++) {
        assert_int_equal(tomb_rings_step(&rings, way[i].seconds - (i ? 0.002f : 0.001f)), 0);
        assert_int_equal(rings.phase, way[i].phase);
        happened |= tomb_rings_step(&rings, 0.002f);
    }
    assert_int_equal(happened, TOMB_RING_TURNED | TOMB_RING_PICKED | TOMB_RING_ENDED);
    assert_true(rings.phase == TOMB_RING_CLOSED && rings.used);
    assert_int_equal(tomb_rings_front(&rings)->type, 4);
}

TEST(things_stand_evenly_and_turn_the_shorter_way)
{
    TombRings rings = opened();
    tomb_rings_step(&rings, 5);
    assert_near(tomb_rings_angle(&rings, 1), TERN_TAU / 5, 1e-6);
    assert_near(tomb_rings_angle(&rings, 3), -2 * TERN_TAU / 5, 1e-6);
    tomb_rings_turn_to(&rings, 3);
    assert_true(rings.queued == 2 && rings.queue[0] == TOMB_RING_LEFT);
    tomb_rings_step(&rings, 5);
    assert_int_equal(tomb_rings_front(&rings)->type, 3);
    assert_near(tomb_rings_angle(&rings, 3), 0, 1e-6);
}

TEST(empty_rings_are_passed_over_and_going_back_uses_nothing)
{
    TombRings rings = opened();
    assert_int_equal(obey(&rings, TOMB_RING_UP), 0);
    assert_int_equal(obey(&rings, TOMB_RING_DOWN), TOMB_RING_SWITCHED);
    assert_int_equal(obey(&rings, TOMB_RING_DOWN) | obey(&rings, TOMB_RING_LEFT), 0);
    assert_int_equal(rings.shown, TOMB_RING_OPTIONS);
    assert_int_equal(obey(&rings, TOMB_RING_ACCEPT), TOMB_RING_PICKED | TOMB_RING_ARRIVED);
    assert_int_equal(obey(&rings, TOMB_RING_ACCEPT) | obey(&rings, TOMB_RING_UP), 0);
    assert_int_equal(obey(&rings, TOMB_RING_BACK), TOMB_RING_PUT_BACK);
    assert_int_equal(obey(&rings, TOMB_RING_BACK), TOMB_RING_PUT_BACK | TOMB_RING_ENDED);
    assert_false(rings.used);

    assert_true(tomb_rings_open(&rings, TOMB_RING_OPTIONS, true));
    assert_int_equal(obey(&rings, TOMB_RING_BACK), 0);
    assert_int_equal(rings.phase, TOMB_RING_RESTING);
}

TEST(whatever_is_pressed_nothing_in_view_jumps)
{
    const TernVec2 screen = {1280, 720};
    TombMenuState menu = {.rings = opened()};
    TombExhibit before = tomb_place_ware(&menu, 0, screen);
    uint32_t phases = 0;
    for (uint64_t i = 1; i < 60000; i++) {
        if (menu.rings.phase == TOMB_RING_CLOSED) {
            tomb_rings_open(&menu.rings, TOMB_RING_ITEMS, false);
        } else if (tern_hash_u64(i) % 100 == 0) {
            tomb_rings_command(&menu.rings, (TombRingCommand)(tern_hash_u64(~i) % 6));
        }
        tomb_rings_step(&menu.rings, 0.002f);
        phases |= 1u << menu.rings.phase;
        const TombExhibit now = tomb_place_ware(&menu, 0, screen);
        assert_near(now.alpha, before.alpha, 0.1);
        if (tern_max(now.alpha, before.alpha) > 0.1f) {
            assert_near(tern_vec2_distance(now.center, before.center), 0, screen.x / 20);
            assert_near(tern_angle_delta(now.yaw, before.yaw), 0, 0.2);
        }
        before = now;
    }
    assert_int_equal(phases, (2u << TOMB_RING_CLOSING) - 1);
}

TEST(the_rings_hold_what_she_carries)
{
    TombInventory inventory = {0};
    const int32_t taken[] = {84, 85, 89, 90, 93, 93, 130, 143, 144};
    for (size_t i = 0; i < TERN_COUNT(taken); i++) {
        tomb_inventory_add(&inventory, taken[i]);
    }
    TombRings rings = {0};
    tomb_fill_rings(&rings, TOMB_PAUSE, &inventory, false);
    // A shotgun and a box are 2 shells each, and magnum clips 50 shots.
    const TombWare items[] = {{72, TOMB_WARE_PAGE, -1},
                              {84, TOMB_WARE_ACTS, -1},
                              {85, TOMB_WARE_ACTS, 4},
                              {90, TOMB_WARE_SHOWS, 50},
                              {93, TOMB_WARE_ACTS, 2}},
                   keys[] = {{130, TOMB_WARE_ACTS, 1}, {143, TOMB_WARE_SHOWS, 2}};
    assert_true(rings.rings[TOMB_RING_ITEMS].count == 5 && rings.rings[TOMB_RING_KEYS].count == 2);
    assert_memory_equal(rings.rings[TOMB_RING_ITEMS].wares, items, sizeof items);
    assert_memory_equal(rings.rings[TOMB_RING_KEYS].wares, keys, sizeof keys);
}

TEST(everything_has_a_name_and_a_model_that_fills_its_circle)
{
    TombInventory inventory = {0};
    TombLevelData *own = tomb_menu_models_create();
    TombFacets facets = {0};
    int named = 0;
    for (int32_t type = 0; type <= TOMB_MODEL_CAMERA; type++) {
        assert_true(tomb_inventory_add(&inventory, type) == TOMB_NONE || tomb_ware_name(type)[0] || type == 92);
        if (!tomb_ware_name(type)[0]) {
            continue;
        }
        TombExhibit exhibit = tomb_ware_exhibit(type);
        exhibit.center = tern_vec2(100, 100);
        exhibit.radius = 100;
        assert_non_null(tomb_model_of(own, exhibit.model));
        facets.corners.count = 0;
        tomb_facets_add(&facets, own, tomb_model_of(own, exhibit.model), NULL, &exhibit, (TernRect){0, 0, 200, 200});
        float reach = 0;
        for (size_t i = 0; i < facets.corners.count; i++) {
            const TernVec4 clip = facets.corners.items[i].clip;
            reach = tern_max(reach, tern_vec2_length(tern_vec2(clip.x, clip.y)) / clip.w);
        }
        // From 5 radii away, a ball's outline is 5 / sqrt(24) of its radius.
        assert_true(reach > 0.7f && reach < 5 / tern_sqrt(24) + 1e-4f);
        named++;
    }
    TombRings rings = {0};
    tomb_fill_rings(&rings, TOMB_PAUSE, &inventory, false);
    assert_int_equal(rings.rings[TOMB_RING_KEYS].count, 4 + 4 + 1 + 2 + 1);
    assert_int_equal(named, 9 + 4 + 4 + 2 + 4 + 4 + 1 + 2 + 2);
    tomb_facets_free(&facets);
    tomb_level_destroy(own);
}

TEST(the_needle_swings_as_a_damped_spring_at_any_frame_rate)
{
    // From 3 to -3 the short way is through pi. The reference takes small steps of the equation.
    double off = 3 - (2 * TERN_DPI - 3), speed = 0;
    for (int i = 0; i < 60000; i++) {
        speed -= (TOMB_NEEDLE_PULL * off + TOMB_NEEDLE_DRAG * speed) * 1e-5;
        off += speed * 1e-5;
    }
    assert_true(off > 0);
    for (int frames = 1; frames <= 100; frames *= 10) {
        TombNeedle needle = {.angle = 3};
        for (int i = 0; i < frames; i++) {
            tomb_needle_swing(&needle, -3, 0.6f / (float)frames);
        }
        assert_near(needle.angle, -3 + off, 1e-3);
    }
}

TEST(times_are_minutes_and_seconds_and_then_hours)
{
    assert_string_equal(tomb_clock(30 * 245 + 29).text, "4:05");
    assert_string_equal(tomb_clock(30 * 3845).text, "1:04:05");
    assert_string_equal(tomb_clock(INT32_MIN).text, "0:00");
}

int run_ring_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_phase_takes_its_time),
        cmocka_unit_test(things_stand_evenly_and_turn_the_shorter_way),
        cmocka_unit_test(empty_rings_are_passed_over_and_going_back_uses_nothing),
        cmocka_unit_test(whatever_is_pressed_nothing_in_view_jumps),
        cmocka_unit_test(the_rings_hold_what_she_carries),
        cmocka_unit_test(everything_has_a_name_and_a_model_that_fills_its_circle),
        cmocka_unit_test(the_needle_swings_as_a_damped_spring_at_any_frame_rate),
        cmocka_unit_test(times_are_minutes_and_seconds_and_then_hours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
