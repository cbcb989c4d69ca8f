// Reading and writing level files, and what `info` says of them.
#include "suites.h"
#include "support/scratch.h"
#include "support/seeds.h"
#include "support/table.h"
#include "tomb/info.h"
#include "tomb/support/play.h"

typedef struct File {
    uint8_t *bytes;
    size_t size;
} File;

static File encode(const TombLevelData *level)
{
    File file;
    file.bytes = tomb_level_encode(level, &file.size);
    return file;
}

// Without its page, which is most of it.
static File small_file(bool early_palette)
{
    TombLevelData *level = sample_level();
    level->pages.count = 0;
    level->early_palette = early_palette;
    level->number = early_palette; // The fuzzer tells odd from even.
    const File file = encode(level);
    tomb_level_destroy(level);
    return file;
}

static File community_file(const char *name)
{
    File file;
    file.bytes = tern_files_read(NULL, tomb_community_level(name), 1 << 24, &file.size);
    assert_non_null(file.bytes);
    return file;
}

static TombLevelData *parse(File file)
{
    TombLevelData *level = tomb_level_parse("a.phd", file.bytes, file.size);
    assert_string_equal(level ? "" : tern_error(), "");
    return level;
}

// Frees the level.
static void assert_encodes_as(TombLevelData *level, File expected)
{
    const File file = encode(level);
    assert_int_equal(file.size, expected.size);
    assert_memory_equal(file.bytes, expected.bytes, file.size);
    tern_free(file.bytes);
    tomb_level_destroy(level);
}

// Free it with free().
static char *description(const char *path, bool json, bool playable)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_int_equal(tomb_describe(out, path, json), playable);
    fclose(out);
    return text;
}

TEST(info_agrees_with_the_independent_totals)
{
    tomb_community_level("trrando-test1.phd");
    Table table = table_read(TERN_SHARED_DIR "/data/tomb/expected.tsv");
    for (size_t row = 0; row < table.rows; row++) {
        TernText expected = {0};
        tern_text_append(&expected, "{\"file\": \"%s\"", table_text(&table, row, "file"));
        for (size_t i = 1; i < table.columns; i++) {
            tern_text_append(&expected, ", \"%s\": %s", table.cells.items[i],
                             table_text(&table, row, table.cells.items[i]));
        }
        tern_text_append(&expected, "}\n");
        char *text = description(tomb_community_level(table_text(&table, row, "file")), true, true);
        assert_string_equal(text, expected.items);
        free(text);
        tern_array_free(&expected);
    }
    table_free(&table);
}

// -1 for a section of a fixed size, and for the mesh pool, which is not kept.
static int64_t section_count(const TombLevelData *level, const char *section)
{
    const struct {
        const char *name;
        uint32_t count;
    } counts[] = {
        {"pages", level->pages.count},
        {"level_number", level->number},
        {"rooms", level->rooms.count},
        {"floor", level->floor_data.count},
        {"mesh_offsets", level->mesh_pointers.count},
        {"anims", level->animations.count},
        {"changes", level->changes.count},
        {"dispatches", level->dispatches.count},
        {"commands", level->commands.count},
        {"tree", level->trees.count},
        {"frames", 2 * level->frames.count},
        {"models", level->models.count},
        {"statics", level->static_types.count},
        {"textures", level->textures.count},
        {"sprites", level->sprites.count},
        {"sequences", level->sequences.count},
        {"cameras", level->spots.count},
        {"sources", level->sources.count},
        {"boxes", level->boxes.count},
        {"overlaps", level->overlaps.count},
        {"zones", level->zones.count / level->boxes.count},
        {"animated", level->animated_textures.count},
        {"entities", level->placements.count},
        {"cinematic", level->cinematic.count},
        {"demo", level->demo.count},
        {"details", level->sound_details.count},
        {"samples", level->samples.count},
        {"sample_offsets", level->sample_offsets.count},
    };
    for (size_t i = 0; i < TERN_COUNT(counts); i++) {
        if (strcmp(counts[i].name, section) == 0) {
            return counts[i].count;
        }
    }
    assert_contains("version mesh_pool lightmap palette sound_map", section);
    return -1;
}

TEST(each_section_has_the_independent_offset_and_count)
{
    tomb_community_level("trrando-test1.phd");
    Table table = table_read(TERN_SHARED_DIR "/data/tomb/sections.tsv");
    for (size_t row = 0; row < table.rows;) {
        const char *name = table_text(&table, row, "file");
        const File file = community_file(name);
        TombLevelData *level = parse(file);
        for (; row < table.rows && strcmp(table_text(&table, row, "file"), name) == 0; row++) {
            const int64_t count = section_count(level, table_text(&table, row, "section"));
            assert_true(count < 0 || count == (int64_t)table_number(&table, row, "count"));
            // Cut one byte into the section, the file fails where the section starts.
            const size_t offset = (size_t)table_number(&table, row, "byte_offset");
            char place[48];
            snprintf(place, sizeof place, "at byte %zu: needs", offset);
            assert_null(tomb_level_parse(name, file.bytes, offset + 1));
            assert_error_contains(place);
        }
        tomb_level_destroy(level);
        tern_free(file.bytes);
    }
    table_free(&table);
}

TEST(a_real_level_encodes_to_its_own_bytes_and_reads_in_the_other_layout)
{
    enum {
        CAMERAS = 961912,
        PALETTE = 972252,
        PALETTE_SIZE = 768,
    };
    const File file = community_file("trrando-test1.phd"), moved = community_file("trrando-test1.phd");
    assert_encodes_as(parse(file), file);
    memcpy(moved.bytes + CAMERAS, file.bytes + PALETTE, PALETTE_SIZE);
    memcpy(moved.bytes + CAMERAS + PALETTE_SIZE, file.bytes + CAMERAS, PALETTE - CAMERAS);
    TombLevelData *level = parse(moved);
    assert_true(level->early_palette);
    level->early_palette = false;
    assert_encodes_as(level, file);
    tern_free(file.bytes);
    tern_free(moved.bytes);
}

TEST(real_levels_have_only_their_known_quirks)
{
    static const struct {
        const char *name;
        uint32_t dispatches;
    } LEVELS[] = {{"opentomb-altroom1.phd", 0},
                  {"opentomb-altroom2.phd", 0},
                  {"opentomb-heavy1.phd", 3},
                  {"trrando-test1.phd", 3}};
    for (size_t i = 0; i < TERN_COUNT(LEVELS); i++) {
        const File file = community_file(LEVELS[i].name);
        TombLevelData *level = parse(file);
        TombFindings findings;
        assert_true(tomb_level_check("a.phd", level, &findings));
        assert_int_equal(findings.count, LEVELS[i].dispatches);
        for (uint32_t k = 0; k < findings.count; k++) {
            assert_contains(findings.items[k].text, "goes to frame 48");
        }
        tomb_level_destroy(level);
        tern_free(file.bytes);
    }
}

TEST(a_sector_lies_in_the_file_as_the_format_says)
{
    TombLevelData *level = sample_level();
    level->pages.count = level->rooms.items[0].vertices.count = level->rooms.items[0].quads.count = 0;
    level->rooms.items[0].triangles.count = level->rooms.items[0].sprites.count = level->rooms.items[0].portals.count =
        0;
    level->rooms.items[0].sectors.items[0] =
        (TombSector){.floor_data = 1, .box = 2, .below = 3, .floor = 4, .above = 5, .ceiling = 6};
    const File file = encode(level);
    // After the version, two counts and the number; the room's four bounds and geometry size; and five empty lists.
    assert_memory_equal(file.bytes + 14 + 20 + 10, ((uint8_t[]){4, 0, 5, 0, 1, 0, 2, 0, 3, 4, 5, 6}), 12);
    tern_free(file.bytes);
    tomb_level_destroy(level);
}

TEST(both_layouts_come_back_whole_and_every_truncation_is_refused)
{
    for (int early = 0; early < 2; early++) {
        const File file = small_file(early);
        keep_seed_for("level", file.bytes, file.size);
        TombLevelData *level = parse(file);
        assert_int_equal(level->early_palette, early);
        assert_encodes_as(level, file);
        for (size_t size = 0; size < file.size; size++) {
            void *cut = memcpy(tern_alloc(size + !size), file.bytes, size);
            assert_null(tomb_level_parse("a.phd", cut, size));
            assert_error_contains("a.phd: ");
            assert_error_contains("at byte");
            tern_free(cut);
        }
        assert_null(tomb_level_parse("a.phd", file.bytes, 50));
        assert_error_contains("a.phd: rooms, at byte 14: needs");
        assert_null(tomb_level_parse("a.phd", file.bytes, 200));
        assert_error_contains("a.phd: room 0, vertices, at byte 36: needs");
        tern_free(file.bytes);
    }
}

TEST(the_editors_block_is_skipped_and_other_bytes_are_not)
{
    for (int early = 0; early < 2; early++) {
        const File file = small_file(early),
                   longer = {memcpy(tern_alloc(file.size + 40), file.bytes, file.size), file.size + 40};
        assert_null(tomb_level_parse("a.phd", longer.bytes, longer.size));
        assert_error_contains("40 more bytes follow");
        memcpy(longer.bytes + file.size, "TRXJ", 5);
        assert_encodes_as(parse(longer), file);
        tern_free(file.bytes);
        tern_free(longer.bytes);
    }
}

TEST(later_games_are_named)
{
    static const char *const CASES[][2] = {
        {"\x2d\0\0", "is a Tomb Raider 2 level"},       {"\x38\0\x08\xff", "is a Tomb Raider 3 level"},
        {"\x38\0\x18\xff", "is a Tomb Raider 3 level"}, {"TR4", "is a Tomb Raider 4 or 5 level"},
        {"\x89PNG", "not a Tomb Raider 1 level"},
    };
    for (size_t i = 0; i < TERN_COUNT(CASES); i++) {
        assert_null(tomb_level_parse("a.phd", CASES[i][0], 4));
        assert_error_contains(CASES[i][1]);
    }
}

TEST(a_huge_count_is_refused_before_anything_is_allocated)
{
    assert_null(tomb_level_parse("a.phd", (uint32_t[]){32, UINT32_MAX}, 8));
    assert_error_contains("texture pages, at byte 8: needs 281474976645120 bytes, but 0 are left");
}

TEST(a_level_far_past_the_originals_sizes_plays)
{
    TombLevelData *kit = sample_level();
    TombBuilder *builder = tomb_builder_create();
    tomb_build_borrow(builder, kit);
    tomb_level_destroy(kit);
    tomb_build_room(builder, &(TombRoomDesc){.width = 29, .depth = 29, .detail = 4});
    for (int i = 0; i < 1100; i++) {
        const int room = tomb_build_room(
            builder, &(TombRoomDesc){.x = 29 + i, .width = 1, .depth = 1, .floor = i % 2, .ceiling = 4});
        for (int k = 0; k < 3; k++) {
            tomb_build_entity(builder, i + k ? 55 : 0, room, tomb_floor_point(builder, room, 29 + i, 0), 0, 0);
        }
    }
    static const TernColor8 PAGE[256 * 256];
    for (int i = 0; i < 40; i++) {
        tomb_build_picture(builder, &(TombPictureDesc){.width = 256, .height = 256, .texels = PAGE});
    }
    TombPlay play = tomb_play_built(builder);
    tomb_play_ticks(&play, TOMB_KEY_FORWARD, 5);
    const TombLevelData *data = play.tomb.data;
    assert_int_equal(data->rooms.count, 1101);
    assert_true(data->rooms.items[0].vertices.count > 2 * (29 * 4 + 1) * (29 * 4 + 1));
    assert_true(data->pages.count >= 40);
    assert_int_equal(tomb_item_count(&play.tomb), 3300 + TOMB_SPARE_ITEMS);
    tomb_play_end(&play);
}

TEST(info_lists_findings_and_escapes_the_name)
{
    TombLevelData *level = sample_level();
    level->rooms.items[0].portals.items[0].room = 90;
    level->placements.items[0].type = 55;
    const File file = encode(level);
    put_file("\"é\".TUB", file.bytes, file.size);
    char *text = description("\"é\".TUB", false, false);
    assert_contains(text, "\nwarning: room 0, portal 0: there is no room 90");
    assert_contains(text, "\nerror: entities: Lara");
    free(text);
    text = description("\"é\".TUB", true, false);
    assert_contains(text, "{\"file\": \"\\\"é\\\".TUB\", \"rooms\": 4,");
    assert_contains(text, "\"secrets\": 1,");
    free(text);
    free(description("missing.phd", true, false));
    assert_error_contains("missing.phd");
    tern_free(file.bytes);
    tomb_level_destroy(level);
}

int run_file_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_agrees_with_the_independent_totals),
        cmocka_unit_test(each_section_has_the_independent_offset_and_count),
        cmocka_unit_test(a_real_level_encodes_to_its_own_bytes_and_reads_in_the_other_layout),
        cmocka_unit_test(real_levels_have_only_their_known_quirks),
        cmocka_unit_test(a_sector_lies_in_the_file_as_the_format_says),
        cmocka_unit_test(both_layouts_come_back_whole_and_every_truncation_is_refused),
        cmocka_unit_test(the_editors_block_is_skipped_and_other_bytes_are_not),
        cmocka_unit_test(later_games_are_named),
        cmocka_unit_test(a_huge_count_is_refused_before_anything_is_allocated),
        cmocka_unit_test(a_level_far_past_the_originals_sizes_plays),
        scratch_test(info_lists_findings_and_escapes_the_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
