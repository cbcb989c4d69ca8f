#include "builder.h"
#include "support/scratch.h"

#include <stb_image_write.h>

static void append(void *user, void *bytes, int size)
{
    for (int i = 0; i < size; i++) {
        tern_array_push((TernText *)user, ((const char *)bytes)[i]);
    }
}

static void append_chunk(TernText *file, const char *name, const void *data, size_t size)
{
    append(file, (uint8_t[]){0, (uint8_t)(size >> 16), (uint8_t)(size >> 8), (uint8_t)size}, 4);
    append(file, (void *)name, 4);
    append(file, (void *)data, (int)size);
    append(file, (uint8_t[4]){0}, 4);
    seal_chunk(file, file->count - size - 12, size);
}

static TernText start_png(uint32_t width, uint32_t height, uint8_t depth, uint8_t type, bool interlaced)
{
    TernText file = {0};
    append(&file, "\x89PNG\r\n\x1a\n", 8);
    const uint8_t header[] = {0,
                              0,
                              (uint8_t)(width >> 8),
                              (uint8_t)width,
                              0,
                              0,
                              (uint8_t)(height >> 8),
                              (uint8_t)height,
                              depth,
                              type,
                              0,
                              0,
                              interlaced};
    append_chunk(&file, "IHDR", header, sizeof header);
    return file;
}

// Stores the rows uncompressed, split over two chunks.
static void end_png(TernText *file, const char *rows, uint8_t size)
{
    append_chunk(file, "IDAT", (const uint8_t[]){0x78, 1, 1, size, 0, (uint8_t)~size, 0xff}, 7);
    append_chunk(file, "IDAT", rows, size);
    append_chunk(file, "IEND", "", 0);
}

static TernImageData *try_image(TernText *file)
{
    keep_seed(file->items, file->count);
    TernImageData *image = tern_image_data_parse("picture", file->items, file->count);
    tern_array_free(file);
    return image;
}

static void expect_pixels(TernText *file, const char *rgba, size_t count)
{
    TernImageData *image = try_image(file);
    if (!image) {
        fail_msg("%s", tern_error());
        return;
    }
    assert_int_equal(image->width * image->height, count);
    assert_memory_equal(image->pixels, rgba, 4 * count);
    tern_image_data_destroy(image);
}

static void expect_refusal(TernText *file, const char *cause)
{
    assert_null(try_image(file));
    assert_error_contains("picture: ");
    assert_error_contains(cause);
}

static TernText orange_jpeg(void)
{
    TernColor8 pixels[24 * 16];
    for (size_t i = 0; i < TERN_COUNT(pixels); i++) {
        pixels[i] = (TernColor8){240, 120, 20, 255};
    }
    TernText file = {0};
    assert_true(stbi_write_jpg_to_func(append, &file, 24, 16, 4, pixels, 90));
    return file;
}

static uint8_t *find_marker(const TernText *jpeg, uint8_t marker)
{
    uint8_t *at = (uint8_t *)jpeg->items + 2;
    while (at[1] != marker) {
        at += 2 + at[2] * 256 + at[3];
    }
    return at;
}

static TernText hdr_file(const char *size, const char *rows, int length)
{
    TernText file = {0};
    tern_text_append(&file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n%s\n", size);
    append(&file, (void *)rows, length);
    return file;
}

// Eight pixels of (128, 64, 32) * 2^(131 - 136), as four runs.
static TernText run_coded_hdr(void)
{
    return hdr_file("-Y 1 +X 8", "\2\2\0\10\x88\x80\x88\x40\x88\x20\x88\x83", 12);
}

TEST(a_written_png_reads_back_exactly)
{
    TernImageData image = {301, 97, tern_alloc(301 * 97 * sizeof(TernColor8)), NULL};
    for (uint32_t i = 0; i < 301 * 97; i++) {
        memcpy(&image.pixels[i], &(uint64_t){tern_hash_u64(i)}, 4);
    }
    assert_true(tern_image_data_save_png(&image, "Bild ä.png"));
    TernImageData *read = tern_image_data_load(NULL, "bild Ä.PNG");
    assert_true(read->width == 301 && read->height == 97 && !read->hdr_pixels);
    assert_memory_equal(read->pixels, image.pixels, 301 * 97 * 4);
    tern_image_data_destroy(read);
    assert_true(tern_image_data_save_png(&image, "new/too/a.png") && tern_files_find(NULL, "new/too/a.png", NULL));
    assert_false(tern_image_data_save_png(&image, "new/too/a.png/b.png"));
    assert_error_contains("new/too/a.png/b.png: cannot write");
    tern_free(image.pixels);
}

TEST(each_kind_of_png_becomes_rgba_from_the_top)
{
    TernText file = start_png(1, 2, 8, 2, false);
    end_png(&file, "\0\1\2\3\0\4\5\6", 8);
    expect_pixels(&file, "\1\2\3\xff\4\5\6\xff", 2);

    file = start_png(1, 1, 16, 4, false);
    end_png(&file, "\0\x80\x80\x40\x40", 5);
    expect_pixels(&file, "\x80\x80\x80\x40", 1);

    // The third index is past the palette.
    file = start_png(3, 1, 2, 3, false);
    append_chunk(&file, "PLTE", "\1\2\3\4\5\6", 6);
    append_chunk(&file, "tRNS", "\7", 1);
    append_chunk(&file, "tEXt", "a\0b", 3);
    end_png(&file, "\0\x4c", 2);
    expect_pixels(&file, "\4\5\6\xff\1\2\3\7\0\0\0\xff", 3);

    file = start_png(2, 2, 8, 0, true);
    end_png(&file, "\0\1\0\2\0\3\4", 7);
    expect_pixels(&file, "\1\1\1\xff\2\2\2\xff\3\3\3\xff\4\4\4\xff", 4);
}

TEST(a_jpeg_keeps_its_colour)
{
    TernText file = orange_jpeg();
    TernImageData *image = try_image(&file);
    assert_true(image->width == 24 && image->height == 16);
    const TernColor8 last = image->pixels[24 * 16 - 1];
    assert_true(abs(last.r - 240) <= 3 && abs(last.g - 120) <= 3 && abs(last.b - 20) <= 3 && last.a == 255);
    tern_image_data_destroy(image);
}

TEST(an_hdr_file_gives_light_above_one)
{
    TernText files[] = {run_coded_hdr(), hdr_file("-Y 2 +X 1", "\0\0\0\0\x80\x40\x20\x83", 8)};
    for (size_t i = 0; i < TERN_COUNT(files); i++) {
        TernImageData *image = try_image(&files[i]);
        assert_null(image->pixels);
        const TernColor last = image->hdr_pixels[image->width * image->height - 1];
        assert_true(last.r == 4 && last.g == 2 && last.b == 1 && last.a == 1);
        tern_image_data_destroy(image);
    }
}

TEST(an_image_cut_anywhere_is_refused)
{
    TernText files[] = {start_png(1, 1, 8, 0, false), orange_jpeg(), run_coded_hdr(), hdr_file("-Y 1 +X 1", "abcd", 4)};
    end_png(&files[0], "\0\1", 2);
    for (size_t i = 0; i < TERN_COUNT(files); i++) {
        for (size_t size = 0; size < files[i].count; size++) {
            void *cut = memcpy(tern_alloc(size), files[i].items, size);
            assert_null(tern_image_data_parse("cut", cut, size));
            assert_error_contains("cut: ");
            tern_free(cut);
        }
        tern_array_free(&files[i]);
    }
}

TEST(sizes_past_the_limit_are_refused_from_the_header)
{
    TernText file = start_png(16385, 1, 8, 6, false);
    expect_refusal(&file, "16385 x 1 pixels are past the limit");
    file = start_png(16384, 8193, 8, 6, false);
    expect_refusal(&file, "past the limit");
    file = hdr_file("-Y 8192 +X 8192", "", 0);
    expect_refusal(&file, "past the limit");
    file = hdr_file("-Y 4294967297 +X 1", "abcd", 4);
    expect_refusal(&file, "past the limit");
    file = orange_jpeg();
    memset(find_marker(&file, 0xc0) + 5, 0xff, 4);
    expect_refusal(&file, "65535 x 65535 pixels are past the limit");
}

TEST(a_tiny_file_cannot_claim_many_pixels)
{
    TernText file = start_png(8192, 8192, 8, 6, false);
    end_png(&file, "\0", 1);
    expect_refusal(&file, "too little data");
    file = orange_jpeg();
    memcpy(find_marker(&file, 0xc0) + 5, (const uint8_t[]){0x20, 0, 0x20, 0}, 4);
    expect_refusal(&file, "does not fit its data");
    file = hdr_file("-Y 4096 +X 4096", "\2\2\x10\0", 4);
    expect_refusal(&file, "row 0");
}

TEST(a_png_cannot_inflate_far_past_its_size)
{
    TernImageData blank = {256, 256, tern_alloc(256 * 256 * sizeof(TernColor8)), NULL};
    TernText file = {0};
    file.items = tern_image_data_encode_png(&blank, &file.count);
    memcpy(file.items + 16, (const uint8_t[]){0, 0, 0, 1, 0, 0, 0, 1}, 8);
    seal_chunk(&file, 8, 13);
    expect_refusal(&file, "too long for 1 x 1 pixels");
    tern_free(blank.pixels);
}

TEST(damaged_jpeg_tables_never_reach_the_decoder)
{
    TernText file = orange_jpeg();
    memset(find_marker(&file, 0xc4) + 5, 0xff, 16);
    expect_refusal(&file, "Huffman table at byte");
    file = orange_jpeg();
    find_marker(&file, 0xda)[6] = 0x33;
    expect_refusal(&file, "lacks its Huffman table");
    file = orange_jpeg();
    find_marker(&file, 0xc0)[1] = 0xc9;
    expect_refusal(&file, "arithmetic-coded");
}

TEST(other_files_are_named)
{
    put_text("a.png", "GIF89a");
    assert_null(tern_image_data_load(NULL, "a.png"));
    assert_error_contains("a.png: not a PNG, JPEG, BMP or Radiance");
    assert_null(tern_image_data_load(NULL, "b.png"));
    assert_error_contains("b.png: no such file");
}

static TernText palette_png(void)
{
    TernText file = start_png(2, 1, 8, 3, false);
    append_chunk(&file, "PLTE", "\1\2\3\4\5\6", 6);
    append_chunk(&file, "tRNS", "\7", 1);
    append_chunk(&file, "tEXt", "a\0b", 3);
    end_png(&file, "\0\1\0", 3);
    return file;
}

TEST(a_changed_byte_in_a_png_is_refused_where_it_makes_the_picture)
{
    // The chunks IHDR, PLTE, tRNS, tEXt and the two IDAT start at bytes 8, 33, 51, 64, 79 and 98.
    static const size_t changes[][2] = {{16, 8}, {42, 33}, {59, 51}, {107, 98}};
    for (size_t i = 0; i < TERN_COUNT(changes); i++) {
        TernText file = palette_png();
        file.items[changes[i][0]] ^= 1;
        char *cause = tern_text_format("checksum of the chunk at byte %zu ", changes[i][1]);
        expect_refusal(&file, cause);
        tern_free(cause);
    }
    TernText file = palette_png();
    file.items[72] ^= 1;
    expect_pixels(&file, "\4\5\6\xff\1\2\3\7", 2);
}

TEST(files_that_pass_for_a_png_say_what_they_are)
{
    static const char *const cases[][2] = {
        {"RIFF1234WEBP", "looks like WebP"},
        {"BM1234", "the BMP is cut off"},
        {"\x89PNG\n\x1a\n", "line ends"},
        {"\x89PNG\r\n\x1a\r\n", "line ends"},
        {"version https://git-lfs\n", "git lfs pull"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        assert_null(tern_image_data_parse("a.png", cases[i][0], strlen(cases[i][0])));
        assert_error_contains(cases[i][1]);
    }
}

// Two pixels wide and two high, so that each row is padded to 4 or 8 bytes.
static TernText bitmap(int8_t height, uint8_t bits, uint8_t packing, uint8_t colors, const char *rest, int size)
{
    const uint8_t sign = height < 0 ? 0xff : 0;
    uint8_t header[54] = {'B',       'M',         [10] = (uint8_t)(54 + 4 * colors),
                          [14] = 40, [18] = 2,    [22] = (uint8_t)height,
                          sign,      sign,        sign,
                          1,         [28] = bits, [30] = packing};
    TernText file = {0};
    append(&file, header, sizeof header);
    append(&file, (void *)rest, size);
    return file;
}

TEST(a_bitmap_is_read_from_either_end_and_refused_when_damaged)
{
    static const char TRUE_COLOR[] = "\3\2\1\6\5\4..\3\3\3\7\7\7..";
    TernText file = bitmap(2, 24, 0, 0, TRUE_COLOR, 16);
    expect_pixels(&file, "\3\3\3\xff\7\7\7\xff\1\2\3\xff\4\5\6\xff", 4);
    file = bitmap(-2, 8, 0, 2, "\3\2\1.\6\5\4.\1\0..\0\0..", 16);
    expect_pixels(&file, "\4\5\6\xff\1\2\3\xff\1\2\3\xff\1\2\3\xff", 4);
    TernText damaged[] = {bitmap(2, 24, 0, 0, TRUE_COLOR, 15), bitmap(2, 8, 1, 2, TRUE_COLOR, 16),
                          bitmap(2, 8, 0, 2, TRUE_COLOR, 16), bitmap(0, 24, 0, 0, TRUE_COLOR, 16)};
    static const char *const causes[] = {"cut off", "compressed", "not among its 2 colours", "no pixels"};
    for (size_t i = 0; i < TERN_COUNT(damaged); i++) {
        assert_null(try_image(&damaged[i]));
        assert_error_contains(causes[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_written_png_reads_back_exactly),
        cmocka_unit_test(each_kind_of_png_becomes_rgba_from_the_top),
        cmocka_unit_test(a_bitmap_is_read_from_either_end_and_refused_when_damaged),
        cmocka_unit_test(a_jpeg_keeps_its_colour),
        cmocka_unit_test(an_hdr_file_gives_light_above_one),
        cmocka_unit_test(an_image_cut_anywhere_is_refused),
        cmocka_unit_test(sizes_past_the_limit_are_refused_from_the_header),
        cmocka_unit_test(a_tiny_file_cannot_claim_many_pixels),
        cmocka_unit_test(a_png_cannot_inflate_far_past_its_size),
        cmocka_unit_test(damaged_jpeg_tables_never_reach_the_decoder),
        scratch_test(other_files_are_named),
        cmocka_unit_test(a_changed_byte_in_a_png_is_refused_where_it_makes_the_picture),
        cmocka_unit_test(files_that_pass_for_a_png_say_what_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
