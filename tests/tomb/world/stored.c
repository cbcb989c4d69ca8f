// A quick-save from the first release. Never write it afresh: where a change of the temple fails this, add a migration.
#include "stage.h"

#include <tern/io.h>
#include <tern/save.h>

#define QUICK_SAVE TOMB_FIXTURES "/version1.save.yaml"

// Its numbers must still mean the same things.
static void expect_items_to_fit_the_level(void)
{
    const TombLevelData *data = tomb->data;
    expect((long)tern_list_count(&tomb->state->slots), data->rooms.count);
    assert_true(tomb_item_count(tomb) >= (int)data->placements.count);
    for (int i = 0; i < (int)data->placements.count; i++) {
        expect(item(i)->type, data->placements.items[i].type);
        const TombAnimation *animation = tomb_animation_of(data, item(i));
        TombItem again = *item(i);
        expect(tomb_set_animation(tomb, &again, animation ? tomb_animation_number(tomb, item(i)) : 0, 0),
               animation != NULL);
        expect(item(i)->state, animation ? animation->state : 0);
    }
    const TombHeights heights = tomb_heights(tomb, tomb->lara->room, tomb->lara->position);
    expect(heights.floor.value, tomb->lara->position.y.value);
}

// It was made before the last passage, with the secret found and the rooms flipped.
TEST(a_version_1_quick_save_of_the_temple_plays_on_to_the_exit)
{
    begin(&(TombGameDesc){0});
    if (!tern_load(stage.play.app, QUICK_SAVE)) {
        fail_msg("%s", tern_error());
    }
    tomb_play_reopen(&stage.play);
    expect_items_to_fit_the_level();
    assert_true(tomb->state->flipped && !tomb->state->finished);
    hold_until(FORWARD, tomb->state->finished);
    expect(tomb->state->secrets, 1);
    expect(tomb->lara->health.value, 1000);
}

TEST(a_save_of_another_edition_of_the_temple_is_refused)
{
    begin(&(TombGameDesc){0});
    size_t size;
    char *text = tern_files_read(NULL, QUICK_SAVE, 1 << 20, &size), *edition = strstr(text, "hash: 1}");
    assert_non_null(edition);
    edition[strlen("hash: ")] = '2';
    assert_false(tern_load_text(stage.play.app, "later.yaml", text, size));
    tern_free(text);
    assert_error_contains("later.yaml:");
    assert_error_contains("edition 2 of the temple");
}

// Frames run on from one animation to the next, so a longer one renumbers all that follow it.
TEST(a_saved_frame_before_its_animation_is_taken_as_its_first)
{
    begin(&(TombGameDesc){0});
    hold_until(WALK | FORWARD, tomb_lara_animation(tomb) == TOMB_ANIM_WALK);
    const TombAnimation *walk = tomb_animation_of(tomb->data, tomb->lara);
    assert_in_range(walk->first, 10, INT16_MAX);
    tomb->lara->frame = walk->first - 10;
    hold(WALK | FORWARD, 1);
    expect(tomb->lara->frame, walk->first);
}

int test_stored(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_1_quick_save_of_the_temple_plays_on_to_the_exit),
        cmocka_unit_test(a_save_of_another_edition_of_the_temple_is_refused),
        cmocka_unit_test(a_saved_frame_before_its_animation_is_taken_as_its_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
