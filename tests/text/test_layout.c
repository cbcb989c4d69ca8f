// Lines, directions and carets, on the block font's grid. The orders and breaks are those of UAX #9, #14 and #29.
#include "rig.h"

// Each takes two bytes.
#define ALEF "\u05d0"
#define BET "\u05d1"
#define GIMEL "\u05d2"

#define LAY(text, ...) tern_text_layout(rig->hud, (text), STYLE(__VA_ARGS__))
#define assert_size(layout, w, h) (assert_near((layout)->size.x, w, 1e-3), assert_near((layout)->size.y, h, 1e-3))
#define assert_caret(layout, offset, at_x, at_y)                 \
    (assert_near(tern_text_caret(layout, offset).x, at_x, 1e-3), \
     assert_near(tern_text_caret(layout, offset).y, at_y, 1e-3))

RIG_TEST(text_measures_as_its_font_says)
{
    assert_size(LAY("abc"), 30, 10);
    assert_near(LAY("abc")->baseline, 8, 1e-4);
    assert_size(LAY("abc", .size = 25), 75, 25);
    assert_size(LAY(""), 0, 10);
    assert_size(LAY(NULL), 0, 10);
    assert_size(LAY("a\tb"), 60, 10);
    assert_size(LAY("a\nbcd\r\nef\rg\u2028"), 30, 50);
    assert_size(LAY("a\nb", .line_spacing = 1.5f), 10, 30);
    assert_size(LAY("\ufeffa\x01"), 10, 10);
    assert_size(LAY("a", .size = NAN, .width = NAN, .line_spacing = -1), 20, 20);
    assert_near(tern_text_measure(rig->hud, "ab", NULL).x, 40, 1e-3);
}

RIG_TEST(lines_break_where_unicode_allows)
{
    // The space hangs outside the line.
    assert_size(LAY("abc def gh", .width = 70), 70, 20);
    assert_size(LAY("abc def gh", .width = 69), 60, 20);
    assert_caret(LAY("abc-def", .width = 60), 4, 0, 10);
    // Not at a no-break space, nor before a closing bracket.
    assert_caret(LAY("a bc\u00a0de", .width = 60), 2, 0, 10);
    assert_caret(LAY("a bcd )", .width = 60), 2, 0, 10);
    // Between Han characters, but not before their full stop.
    assert_caret(LAY("日本語日本", .width = 30), 9, 0, 10);
    assert_caret(LAY("日本語。日", .width = 30), 6, 0, 10);
    // A soft hyphen shows only at a break.
    assert_size(LAY("abc\u00addef"), 60, 10);
    assert_size(LAY("abc\u00addef", .width = 50), 40, 20);
    // A word that fits no line is cut, down to single graphemes.
    assert_size(LAY("abcdefg", .width = 30), 30, 30);
    assert_size(LAY("abc", .width = 1), 10, 30);
}

RIG_TEST(text_fits_the_width_that_it_was_measured_at)
{
    rig->hud->font = (TernAsset){0};
    rig_step(rig);
    const char *text = "Wavy Type, AVAST! مرحبا بالعالم fifty offices";
    for (int size = 7; size < 60; size++) {
        const float width = LAY(text, .size = (float)size)->size.x;
        assert_int_equal(LAY(text, .size = (float)size, .width = width)->line_count, 1);
    }
}

RIG_TEST(lines_align_by_their_paragraph)
{
    const TernTextLayout *layout = LAY("ab\n" ALEF BET, .width = 100);
    assert_caret(layout, 0, 0, 0);
    assert_caret(layout, 3, 100, 10);
    assert_caret(LAY("ab", .width = 100, .align = TERN_ALIGN_END), 0, 80, 0);
    assert_caret(LAY(ALEF BET, .width = 100, .align = TERN_ALIGN_END), 0, 20, 0);
    assert_caret(LAY(ALEF BET, .width = 100, .align = TERN_ALIGN_LEFT), 0, 20, 0);
    assert_caret(LAY("abcd\nef", .align = TERN_ALIGN_CENTER), 5, 10, 10);
    assert_caret(LAY("", .width = 100, .direction = TERN_TEXT_RTL), 0, 100, 0);
    // A wrapped line of this direction has its space beyond the left end.
    assert_caret(LAY(ALEF BET " " GIMEL ALEF, .width = 40), 0, 40, 0);
    assert_caret(LAY(ALEF BET " " GIMEL ALEF, .width = 40), 5, 40, 10);
}

RIG_TEST(mixed_directions_are_reordered)
{
    // Shown as: a, space, gimel, bet, alef, space, b.
    const TernTextLayout *layout = LAY("a " ALEF BET GIMEL " b");
    assert_false(layout->right_to_left);
    assert_caret(layout, 2, 50, 0);
    assert_caret(layout, 6, 30, 0);
    assert_caret(layout, 9, 60, 0);
    // Shown as: bet, space, 1, 2, space, alef.
    layout = LAY(ALEF " 12 " BET);
    assert_true(layout->right_to_left);
    assert_caret(layout, 0, 60, 0);
    assert_caret(layout, 3, 20, 0);
    assert_caret(layout, 4, 30, 0);
    assert_caret(layout, 8, 0, 0);
    // Shown as: !, a, b.
    assert_caret(LAY("ab!", .direction = TERN_TEXT_RTL), 0, 10, 0);
    // The start of the sentence stays on the first line, though it is on the right.
    assert_caret(LAY("a " ALEF BET " " GIMEL GIMEL, .width = 40), 2, 40, 0);
}

RIG_TEST(points_find_carets_and_ranges_find_boxes)
{
    const TernTextLayout *layout = LAY("abc def\n" ALEF BET, .width = 40);
    assert_int_equal(tern_text_hit(layout, tern_vec2(14, 5)), 1);
    assert_int_equal(tern_text_hit(layout, tern_vec2(16, -50)), 2);
    assert_int_equal(tern_text_hit(layout, tern_vec2(500, 5)), 3);
    assert_int_equal(tern_text_hit(layout, tern_vec2(500, 15)), 7);
    assert_int_equal(tern_text_hit(layout, tern_vec2(38, 25)), 8);
    assert_int_equal(tern_text_hit(layout, tern_vec2(32, 25)), 10);
    assert_int_equal(tern_text_hit(layout, tern_vec2(-9, 500)), 12);
    assert_int_equal(tern_text_hit(layout, tern_vec2(NAN, NAN)), 0);

    TernRect boxes[2];
    assert_int_equal(tern_text_selection(layout, 6, 1, boxes, 2), 2);
    assert_memory_equal(boxes, ((TernRect[]){{10, 0, 30, 10}, {0, 10, 20, 10}}), sizeof boxes);
    assert_int_equal(tern_text_selection(layout, 2, 2, boxes, 2), 0);
    assert_int_equal(tern_text_selection(layout, 0, 999, NULL, 0), 3);
    // From b to alef, which lies at the far end of its word.
    assert_int_equal(tern_text_selection(LAY("ab" ALEF BET GIMEL), 1, 4, boxes, 2), 2);
    assert_memory_equal(boxes, ((TernRect[]){{10, 0, 10, 10}, {40, 0, 10, 10}}), sizeof boxes);
}

RIG_TEST(carets_step_by_graphemes_words_and_lines)
{
    // An accented letter, a flag, a family of three joined emoji, CRLF and a letter.
    const TernTextLayout *layout = LAY("e\u0301\U0001f1e9\U0001f1ea\U0001f468\u200d\U0001f469\u200d\U0001f467\r\nx");
    const size_t stops[] = {0, 3, 11, 29, 31, 32};
    for (size_t i = 0; i < TERN_COUNT(stops); i++) {
        assert_int_equal(tern_text_step(layout, stops[i], TERN_TEXT_NEXT), stops[TERN_MIN(i + 1, 5)]);
        assert_int_equal(tern_text_step(layout, stops[i], TERN_TEXT_PREVIOUS), stops[i > 0 ? i - 1 : 0]);
    }
    assert_int_equal(tern_text_step(layout, 20, TERN_TEXT_NEXT), 29);
    assert_int_equal(tern_text_step(LAY(ALEF BET), 2, TERN_TEXT_LEFT), 4);
    assert_int_equal(tern_text_step(LAY("ab"), 1, TERN_TEXT_LEFT), 0);

    layout = LAY("it's, ok then", .width = 80);
    assert_int_equal(tern_text_step(layout, 0, TERN_TEXT_NEXT_WORD), 6);
    assert_int_equal(tern_text_step(layout, 10, TERN_TEXT_NEXT_WORD), 13);
    assert_int_equal(tern_text_step(layout, 9, TERN_TEXT_PREVIOUS_WORD), 6);
    assert_int_equal(tern_text_step(layout, 2, TERN_TEXT_DOWN), 11);
    assert_int_equal(tern_text_step(layout, 12, TERN_TEXT_UP), 3);
    assert_int_equal(tern_text_step(layout, 12, TERN_TEXT_LINE_START), 9);
    assert_int_equal(tern_text_step(layout, 2, TERN_TEXT_LINE_END), 8);
}

RIG_TEST(bad_bytes_show_as_replacements)
{
    // A stray tail, a byte that UTF-8 never has, and a character cut short at the end.
    const TernTextLayout *layout = LAY("a\x80g\xffh\xe2\x82");
    assert_size(layout, 60, 10);
    assert_caret(layout, 4, 40, 0);
    assert_int_equal(tern_text_step(layout, 5, TERN_TEXT_NEXT), 7);
}

RIG_TEST(a_text_past_the_limit_is_cut_between_characters)
{
    char *text = tern_alloc(TERN_MAX_TEXT_BYTES + 8);
    memset(text, 'a', TERN_MAX_TEXT_BYTES - 1);
    memcpy(text + TERN_MAX_TEXT_BYTES - 1, ALEF "bc", 5);
    assert_near(LAY(text)->size.x, 10 * (TERN_MAX_TEXT_BYTES - 1), 1);
    assert_contains(rig->log.items, "longer than the limit of 65536 bytes");
    tern_free(text);
}

int run_layout_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(text_measures_as_its_font_says),
        rig_test(lines_break_where_unicode_allows),
        rig_test(text_fits_the_width_that_it_was_measured_at),
        rig_test(lines_align_by_their_paragraph),
        rig_test(mixed_directions_are_reordered),
        rig_test(points_find_carets_and_ranges_find_boxes),
        rig_test(carets_step_by_graphemes_words_and_lines),
        rig_test(bad_bytes_show_as_replacements),
        rig_test(a_text_past_the_limit_is_cut_between_characters),
    };
    return cmocka_run_group_tests_name("layout", tests, NULL, NULL);
}
