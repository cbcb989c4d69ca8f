// The built-in font, fallback, damaged files, and text in images.
#include "rig.h"
#include "support/seeds.h"

#define WIDTH(text, ...) tern_text_measure(rig->hud, (text), STYLE(__VA_ARGS__)).x
#define MISSING(text, ...) tern_text_layout(rig->hud, (text), STYLE(__VA_ARGS__))->missing

static const uint32_t letters[] = {'a', 'z', 0};

static void use_built_in(Rig *rig)
{
    rig->hud->font = (TernAsset){0};
    rig_step(rig);
}

RIG_TEST(the_built_in_font_covers_its_scripts)
{
    use_built_in(rig);
    const char *text = "Größe łódź Tiếng Ελληνικά Ёжик Україна العربية فارسی עברית € … → ✓";
    assert_int_equal(MISSING(text), 0);
    assert_int_equal(MISSING(text, .bold = true), 0);
    assert_true(WIDTH(text, .bold = true) > WIDTH(text));
    assert_int_equal(MISSING("a日本"), 2);
}

// Unicode has each joined form as a character of its own too.
RIG_TEST(letters_are_joined_and_kerned)
{
    use_built_in(rig);
    assert_near(WIDTH("\u0628\u0628\u0628"), WIDTH("\ufe91") + WIDTH("\ufe92") + WIDTH("\ufe90"), 1e-3);
    assert_near(WIDTH("\u0644\u0627"), WIDTH("\ufefb"), 1e-3);
    assert_near(WIDTH("e\u0301"), WIDTH("\u00e9"), 1e-3);
    assert_true(WIDTH("AV") < WIDTH("A") + WIDTH("V") - 0.1);
    // A caret can stand inside a ligature.
    const TernTextLayout *layout = tern_text_layout(rig->hud, "\u0644\u0627", STYLE());
    assert_near(tern_text_caret(layout, 2).x, layout->size.x / 2, 1e-3);
}

RIG_TEST(a_character_takes_the_first_font_that_has_it)
{
    use_built_in(rig);
    const float greek = WIDTH("λ"), a = WIDTH("a");
    put_block_font("Шрифты/han.ttf", 700, (const uint32_t[]){'a', 'z', 0x4e00, 0x9fff, 0});
    put_block_font("own.ttf", 300, letters);
    rig->hud->fallbacks[2] = tern_asset(rig->world, "Шрифты/HAN.TTF");
    rig->hud->fallbacks[5] = tern_asset(rig->world, "block.ttf");
    rig_step(rig);
    assert_near(WIDTH("a日の"), a + 7 + 10, 1e-3);
    assert_int_equal(MISSING("a日の"), 0);
    const TernAsset own = tern_asset(rig->world, "own.ttf");
    assert_near(WIDTH("a日のλ", .font = own), 3 + 7 + 10 + greek, 1e-3);
    assert_string_equal(rig->log.items, "");
}

RIG_TEST(a_font_that_cannot_be_read_is_named_once_and_passed_over)
{
    uint8_t bytes[BLOCK_FONT_BYTES];
    make_block_font(bytes, 300, letters);
    put_file("short.ttf", bytes, 140);
    put_text("page.ttf", "<html>Not found</html>");
    put_text("empty.ttf", "");
    const char *cases[][2] = {{"short.ttf", "cut short"},
                              {"page.ttf", "does not start as a TrueType"},
                              {"empty.ttf", "does not start as a TrueType"},
                              {"absent.ttf", "no such file"}};
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        const TernAsset font = tern_asset(rig->world, cases[i][0]);
        const size_t start = strlen(rig->log.items);
        for (int frame = 0; frame < 3; frame++) {
            assert_near(WIDTH("ab", .font = font), 20, 1e-3);
            rig_step(rig);
        }
        const char *said = rig->log.items + start;
        assert_contains(said, cases[i][0]);
        assert_contains(said, cases[i][1]);
        assert_string_equal(strchr(said, '\n'), "\n");
    }
}

RIG_TEST(no_damaged_byte_does_harm)
{
    uint8_t bytes[BLOCK_FONT_BYTES];
    const size_t size = make_block_font(bytes, 300, letters);
    keep_seed_for("font", bytes, size);
    const TernAsset font = tern_asset(rig->world, "damaged.ttf");
    for (size_t i = 0; i < size; i++) {
        bytes[i] ^= 0xff;
        put_file("damaged.ttf", bytes, size);
        bytes[i] ^= 0xff;
        tern_asset_free(rig->world, font);
        rig_step(rig);
        const TernVec2 room = tern_text_measure(rig->hud, "a b", STYLE(.font = font));
        assert_true(isfinite(room.x) && room.y >= 5 && room.y <= 120);
        const bool made = tern_text_image(rig->hud, "image", "a b", STYLE(.font = font, .outline = 1), WHITE).id != 0;
        assert_true(made || strstr(tern_error(), "the limits are"));
    }
}

RIG_TEST(a_font_follows_its_file)
{
    assert_near(WIDTH("ab"), 20, 1e-3);
    put_block_font("block.ttf", 500, letters);
    tern_asset_free(rig->world, rig->hud->font);
    rig_step(rig);
    assert_near(WIDTH("ab"), 10, 1e-3);
}

RIG_TEST(text_goes_to_an_image_without_a_device)
{
    const TernColor8 red = TERN_RGB(0xff0000), blue = TERN_RGB(0x0000ff);
    const TernAsset asset = tern_text_image(rig->hud, "sign", "a b", STYLE(.size = 20, .color = red), blue);
    const TernImageData *image = tern_asset_image(rig->world, asset);
    // A margin of a quarter em.
    assert_int_equal(image->width, 70);
    assert_int_equal(image->height, 30);
    for (uint32_t i = 0; i < 70 * 30; i++) {
        const uint32_t x = i % 70, y = i / 70;
        const bool inked = y >= 5 && y < 21 && ((x >= 5 && x < 21) || (x >= 45 && x < 61));
        assert_memory_equal(&image->pixels[i], inked ? &red : &blue, sizeof red);
    }
    assert_null(tern_resource(rig->world, TernCanvas)->gfx);
    assert_int_equal(tern_text_image(rig->hud, "huge", "abcdefghi", STYLE(.size = 500), blue).id, 0);
    assert_error_contains("huge: text of size 500 would take 4750 by 750 pixels");
}

int run_font_tests(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(the_built_in_font_covers_its_scripts),
        rig_test(letters_are_joined_and_kerned),
        rig_test(a_character_takes_the_first_font_that_has_it),
        rig_test(a_font_that_cannot_be_read_is_named_once_and_passed_over),
        rig_test(no_damaged_byte_does_harm),
        rig_test(a_font_follows_its_file),
        rig_test(text_goes_to_an_image_without_a_device),
    };
    return cmocka_run_group_tests_name("fonts", tests, NULL, NULL);
}
