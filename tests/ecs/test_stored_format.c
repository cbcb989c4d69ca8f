// Files written out word by word from docs/format-snapshots.md.
#include "stored_fixtures.h"

#define NUMBER_TYPES "int32_t 4 0 4  Number 1 1 1 value 0 1 "
#define SCHEMA "4 " NUMBER_TYPES "TernEntity 8 0 8  TernParent 1 1 1 entity 2 1 "
// The clock at 9, page 0, and the free handle 5:3.
#define SLOTS "1 9  2 1 0  3 1 10 3 "
#define NO_CHILDREN "8 0 "
// A table of the entities 0:1 and 1:1, whose parents follow.
#define TWO_CHILDREN SCHEMA SLOTS "4 2 0 1 2 1  5 3 "
#define ONE_NUMBER SCHEMA SLOTS "4 1 0 1  5 1 #07000000 "
#define EMPTY_WORLD SCHEMA SLOTS NO_CHILDREN

TERN_ENUM(Colour, (GREEN, 4), (RED, 7));
TERN_RESOURCE(Sample, (bool, flag), (int8_t, i8), (uint8_t, u8), (int64_t, i64), (uint64_t, u64), (float, f32),
              (double, f64), (Colour, colour), (TernString, text), list(int16_t, items));
TERN_BUNDLE(Kit, (Number, number));

static bool load_words(TernWorld *world, const char *words)
{
    const TernType *const used[] = {TERN_TYPE(Number), TERN_TYPE(Sample), TERN_TYPE(Glow),
                                    TERN_TYPE(Kit),    TERN_TYPE(Enemy),  TERN_TYPE(Path)};
    (void)used;
    const Stored stored = assemble(words);
    const bool loaded = load_world(world, stored);
    tern_free(stored.bytes);
    return loaded;
}

WORLD_TEST(a_file_written_from_the_description_loads)
{
    assert_true(load_words(world, SCHEMA SLOTS "4 2 6 2 3 1  5 1 #07000000 #ffffffff  6 #0200000000000000  7 1 2 3 9 "
                                               "4 1 0 1  5 3 #0300000002000000  8 1 0 1  9 1 0 #2a000000  0"));
    const TernEntity first = {3, 2}, second = {1, 1}, child = {0, 1};
    assert_int_equal(number_of(world, first), 7);
    assert_int_equal(tern_get(world, second, Number)->value, -1);
    assert_true(tern_enabled(world, first, Number) && !tern_enabled(world, second, Number));
    assert_entity_equal(tern_first_child(world, first), child);
    assert_int_equal(tern_resource(world, Number)->value, 42);
    assert_entity_equal(tern_spawn(world), ((TernEntity){5, 3}));
    // The rest of page 0 is retired.
    assert_entity_equal(tern_spawn(world), ((TernEntity){2048, 1}));
}

WORLD_TEST(a_world_is_written_as_the_description_says)
{
    assert_true(load_words(world, ONE_NUMBER NO_CHILDREN "0"));
    const Stored written = store_world(world),
                 expected = assemble("2 " NUMBER_TYPES SLOTS "4 1 0 1  5 1 #07000000  8 0  0");
    assert_int_equal(written.size, expected.size);
    assert_memory_equal(written.bytes, expected.bytes, expected.size);
    tern_free(written.bytes);
    tern_free(expected.bytes);
}

TEST(the_checksum_is_the_standard_crc_32)
{
    const Stored stored = assemble("#313233343536373839");
    assert_memory_equal(stored.bytes + 12, "\x26\x39\xf4\xcb", 4);
    tern_free(stored.bytes);
}

static void assert_refusals(TernWorld *world, const char *const cases[][2], size_t count)
{
    tern_spawn(world, (Number));
    const uint64_t hash = tern_world_hash(world);
    for (size_t i = 0; i < count; i++) {
        if (load_words(world, cases[i][0])) {
            fail_msg("accepted, though \"%s\"", cases[i][1]);
        }
        assert_error_contains("slot.save: at byte ");
        assert_error_contains(cases[i][1]);
    }
    assert_int_equal(tern_world_hash(world), hash);
}

WORLD_TEST(impossible_schemas_are_refused)
{
    static const char *const cases[][2] = {
        {"65537", "may be at most 65536"},
        {"60000", "60000 of the types do not fit"},
        {"1 256 0 0", "the length of a name is 256"},
        {"1 #011b 1 0 0", "control character"},
        {"1 Odd 12 0 4", "a type's kind is 12"},
        {"1 Odd 0 0 4", "Odd cannot be of kind 0"},
        {"1 Odd 4 0 3", "with 3 bytes"},
        {"1 Loop 1 0 1 self 0 1", "does not come before it"},
        {"1 Loop 9 0 0", "does not come before it"},
        {"2 int32_t 4 0 4  Big 1 0 1 all 0 1073741824", "Big.all is an array"},
        {"3 Ghost 1 1 0  Unused 1 0 0  Phantom 1 1 0",
         "unknown types, which no code of this program uses: Ghost, Phantom"},
        {"1 Glow 1 1 0", "Glow is not simulation data"},
        {"1 Kit 1 1 0 " SLOTS "4 1 0 1  5 0", "Kit is not a component"},
        {"1 int32_t 4 1 4 " SLOTS "4 1 0 1  5 0 #00000000", "int32_t is not a component"},
        {SCHEMA SLOTS "4 1 0 1  5 0 #00000000", "does not offer"},
        {SCHEMA SLOTS "4 1 0 1  5 4 #00000000", "does not offer"},
    };
    assert_refusals(world, cases, TERN_COUNT(cases));

    TernText deep = {0};
    tern_text_append(&deep, "33 int32_t 4 0 4 ");
    for (int i = 0; i < 32; i++) {
        tern_text_append(&deep, "Deep 9 0 %d ", i);
    }
    assert_false(load_words(world, deep.items));
    assert_error_contains("Deep nests more than 32 deep");
    tern_array_free(&deep);
}

WORLD_TEST(impossible_slots_and_tables_are_refused)
{
    static const char *const cases[][2] = {
        {SCHEMA "2 0", "expected the clock"},
        {SCHEMA "1 9223372036854775808", "the clock is"},
        {SCHEMA "1 #ffffffffffffffffff02", "more than 64 bits"},
        {SCHEMA "1 9  2 1 1", "page 1 is odd"},
        {SCHEMA "1 9  2 2 0 0", "comes twice"},
        {SCHEMA "1 9  2 1 4194302", "a page's number is 4194302"},
        {SCHEMA "1 9  2 1 0  3 1 4096 1", "slot 2048 is in no page"},
        {SCHEMA "1 9  2 1 0  3 1 2048 1", "1024:1 is not the handle of a simulation entity"},
        {SCHEMA "1 9  2 1 0  3 1 1 1", "not the handle"},
        {SCHEMA "1 9  2 1 0  3 1 0 0", "0:0 is not the handle"},
        {SCHEMA "1 9  2 1 0  3 2 0 1 0 2", "slot 0 is used twice"},
        {SCHEMA "1 9  2 1 0  3 4000000000 0 1", "do not fit"},
        {SCHEMA SLOTS "4 1 10 1", "slot 5 is used twice"},
        {SCHEMA SLOTS "4 0", "no rows"},
        {SCHEMA SLOTS "5 1", "expected a table or the children"},
        {SCHEMA SLOTS "4 1 0 1  6 #0000000000000000", "expected a table or the children"},
        {ONE_NUMBER "5 1 #07000000", "Number comes twice"},
        {ONE_NUMBER "4 1 2 1  5 1 #07000000", "one set of components comes twice"},
        {ONE_NUMBER "6 #0200000000000000", "past the end of its table"},
        {ONE_NUMBER "7 1 10", "a change mark is 10, and may be at most 9"},
        {EMPTY_WORLD "0 0", "bytes after the last record"},
        {EMPTY_WORLD "16", "expected the end"},
    };
    assert_refusals(world, cases, TERN_COUNT(cases));
}

WORLD_TEST(impossible_hierarchies_are_refused)
{
    static const char *const cases[][2] = {
        {TWO_CHILDREN "#0100000001000000 #0000000001000000  8 2 0 1 2 1  0", "cycle"},
        {TWO_CHILDREN "#0000000001000000 #0000000000000000  8 1 0 1  0", "cycle"},
        {TWO_CHILDREN "#0100000001000000 #0000000001000000  8 0  0", "2 entities have a parent but are not among"},
        {TWO_CHILDREN "#0100000002000000 #0000000000000000  8 1 0 1  0", "no living parent"},
        {TWO_CHILDREN "#0500000003000000 #0000000000000000  8 1 0 1  0", "no living parent"},
        {TWO_CHILDREN "#0004000001000000 #0000000000000000  8 1 0 1  0", "no living parent"},
        {TWO_CHILDREN "#0100000001000000 #0000000000000000  8 2 0 1 0 1  0", "comes twice"},
        {ONE_NUMBER "8 1 0 1  0", "no living parent"},
        {ONE_NUMBER "8 1 10 3  0", "not alive"},
    };
    assert_refusals(world, cases, TERN_COUNT(cases));
}

WORLD_TEST(impossible_resources_events_and_systems_are_refused)
{
    static const char *const cases[][2] = {
        {EMPTY_WORLD "9 1 0 #00000000  9 1 0 #00000000  0", "Number comes twice"},
        {EMPTY_WORLD "9 1 5 #00000000  0", "the number of an owner"},
        {EMPTY_WORLD "10 1 2 #00000000  0", "2 of Number do not fit"},
        {EMPTY_WORLD "12 77 10 0  0", "last run is 10"},
        {EMPTY_WORLD "12 77 0 0  12 77 0 0  0", "a system comes twice"},
        {EMPTY_WORLD "13 1 0 #00000000  0", "expected the end"},
        {EMPTY_WORLD "12 77 0 0  13 1 0 #00000000  13 1 0 #00000000  0", "a local comes twice"},
        {EMPTY_WORLD "10 1 1 #00000000  12 77 0 0  14 1 0 2 0  0", "unread events is 2, and may be at most 1"},
        {EMPTY_WORLD "10 1 1 #00000000  12 77 0 0  14 1 1 1 0  0", "unread events is 1, and may be at most 0"},
        {"1 Enemy 1 1 0 " SLOTS NO_CHILDREN "10 0 4000000000  0", "limit on memory"},
        {"3 Void 1 0 0  list 9 0 0  Path 1 1 1 gone 1 1 " SLOTS NO_CHILDREN "9 2 0 4000000000  0", "limit on memory"},
        {"3 int32_t 4 0 4  list 9 0 0  Path 1 1 1 steps 1 1 " SLOTS NO_CHILDREN "9 2 0 2 #00000000  0", "do not fit"},
    };
    assert_refusals(world, cases, TERN_COUNT(cases));
}

// Loads a Sample with one field, of the last of `types`.
static const Sample *load_field(TernWorld *world, int type_count, const char *types, const char *field,
                                const char *value)
{
    char *words = tern_text_format("%d %s Sample 1 1 1 %s %d 1 " SLOTS NO_CHILDREN "9 %d 0 %s 0", type_count + 1, types,
                                   field, type_count - 1, type_count, value);
    const bool loaded = load_words(world, words);
    tern_free(words);
    return loaded ? tern_resource(world, Sample) : NULL;
}

#define I8 1, "int8_t 4 0 1"
#define I16 1, "int16_t 4 0 2"
#define I64 1, "int64_t 4 0 8"
#define U64 1, "uint64_t 5 0 8"
#define F32 1, "float 6 0 4"
#define F64 1, "double 6 0 8"

WORLD_TEST(a_number_changes_type_where_that_keeps_its_value)
{
    assert_true(load_field(world, I8, "i64", "#80")->i64 == -128);
    assert_true(load_field(world, I16, "i8", "#80ff")->i8 == -128);
    assert_true(load_field(world, I16, "u8", "#ff00")->u8 == 255);
    assert_true(load_field(world, I8, "f32", "#fd")->f32 == -3);
    assert_true(load_field(world, I8, "flag", "#01")->flag);
    assert_true(load_field(world, U64, "i64", "#ffffffffffffff7f")->i64 == INT64_MAX);
    assert_true(load_field(world, F32, "f64", "#cdcccc3d")->f64 == (double)0.1f);
    assert_true(load_field(world, F32, "i64", "#000000df")->i64 == INT64_MIN);
    assert_true(load_field(world, F64, "f32", "#000000000000f0ff")->f32 == -INFINITY);
    assert_true(isnan(load_field(world, F64, "f32", "#000000000000f87f")->f32));
    const Sample *sample = load_field(world, 2, "int8_t 4 0 1  list 9 0 0", "items", "2 #ff05");
    assert_memory_equal(tern_list_items(world, &sample->items), ((int16_t[]){-1, 5}), 2 * sizeof(int16_t));
}

WORLD_TEST(a_value_that_would_change_is_refused_naming_its_field)
{
    assert_null(load_field(world, I16, "i8", "#8000"));
    assert_error_contains("Sample.i8 holds 128, which int8_t cannot hold exactly");
    assert_null(load_field(world, I16, "i8", "#7fff"));
    assert_null(load_field(world, I8, "u64", "#ff"));
    assert_null(load_field(world, U64, "i64", "#0000000000000080"));
    assert_null(load_field(world, U64, "f64", "#ffffffffffffffff"));
    assert_null(load_field(world, I64, "f32", "#0100000100000000"));
    assert_null(load_field(world, F32, "i8", "#0000003f"));
    assert_null(load_field(world, F32, "u64", "#0000805f"));
    assert_null(load_field(world, F32, "u8", "#0000c07f"));
    assert_null(load_field(world, F64, "f32", "#9a9999999999b93f"));
    assert_null(load_field(world, F64, "f32", "#000000000000e07f"));
    assert_null(load_field(world, 1, "bool 2 0 1", "flag", "#02"));
    assert_error_contains("Sample.flag holds 2");
    assert_null(load_field(world, I8, "text", "#00"));
    assert_error_contains("Sample.text is stored as int8_t, which cannot become TernString");
}

WORLD_TEST(an_enum_matches_by_name)
{
    const char *const older = "Colour 7 0 4 3 RED 2 BLUE 4 GREEN 1", *const same = "Colour 7 0 4 1 RED 14";
    assert_int_equal(load_field(world, 1, older, "colour", "#01000000")->colour, RED);
    assert_int_equal(load_field(world, 1, older, "colour", "#ffffffff")->colour, GREEN);
    assert_int_equal(load_field(world, 1, older, "colour", "#00000000")->colour, 0);
    assert_null(load_field(world, 1, older, "colour", "#02000000"));
    assert_error_contains("Sample.colour holds BLUE (2), which Colour does not have");
    assert_null(load_field(world, 1, older, "colour", "#09000000"));
    assert_int_equal(load_field(world, 1, same, "colour", "#09000000")->colour, 9);
}

WORLD_TEST(a_table_too_many_is_refused)
{
    TernText words = {0};
    tern_text_append(&words, "17 ");
    for (int bit = 0; bit < 17; bit++) {
        const char name[] = {'B', 'i', 't', (char)('A' + bit), 0};
        tern_pp_type_declare(&(TernType){.name = name, .alignment = 1});
        tern_text_append(&words, "%s 1 1 0 ", name);
    }
    tern_text_append(&words, "1 0  2 65 ");
    for (int page = 0; page < 65; page++) {
        tern_text_append(&words, "%d ", 2 * page);
    }
    tern_text_append(&words, "3 0 ");
    for (int table = 0; table <= 65536; table++) {
        tern_text_append(&words, "4 1 %d 1 ", 2 * (table / 1024 * 2048 + table % 1024));
        for (int bit = 0; bit < 17; bit++) {
            if (table >> bit & 1) {
                tern_text_append(&words, "5 %d ", bit);
            }
        }
    }
    assert_false(load_words(world, words.items));
    assert_error_contains("more than 65536 tables");
    tern_array_free(&words);
}

int test_stored_format(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_written_from_the_description_loads),
        cmocka_unit_test(a_world_is_written_as_the_description_says),
        cmocka_unit_test(the_checksum_is_the_standard_crc_32),
        cmocka_unit_test(impossible_schemas_are_refused),
        cmocka_unit_test(impossible_slots_and_tables_are_refused),
        cmocka_unit_test(impossible_hierarchies_are_refused),
        cmocka_unit_test(impossible_resources_events_and_systems_are_refused),
        cmocka_unit_test(a_number_changes_type_where_that_keeps_its_value),
        cmocka_unit_test(a_value_that_would_change_is_refused_naming_its_field),
        cmocka_unit_test(an_enum_matches_by_name),
        cmocka_unit_test(a_table_too_many_is_refused),
    };
    return cmocka_run_group_tests_name("stored_format", tests, NULL, NULL);
}
