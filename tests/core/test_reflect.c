#include "support/expect_panic.h"

TERN_ENUM(Weather, CLEAR, RAIN, (STORM, 10), HAIL, (FROST, -3), (SHOWER, 1));
TERN_ENUM(Case, Upper, UPPER);

TERN_STRUCT(Ship, (uint8_t, crew), (TernVec3, velocity), (double, tanks, 4), (Weather, weather), (bool, docked));
TERN_STRUCT(Lanes, (char, mark), aligned(32, float, lanes, 8), aligned(64, int16_t, far));
TERN_STRUCT(Window, service, (int, width), opaque(void *, native));
TERN_STRUCT(Desk, presentation, (Window, windows, 2), brings(Ship), brings(Lanes));

#define TERN_DEFAULTS_Lamp (.power = 60, .tint = {1, 1, 1}, .lit = true)
TERN_STRUCT(Lamp, (float, power), (TernVec3, tint), (int, bulbs), (bool, lit));
#define TERN_DEFAULTS_Room (.lamp = {TERN_DEFAULTS(Lamp)}, .doors = 2)
TERN_STRUCT(Room, (Lamp, lamp), (int, doors));
#define TERN_DEFAULTS_Floor (.rooms = {{TERN_DEFAULTS(Room)}, {TERN_DEFAULTS(Room).doors = 1}})
TERN_STRUCT(Floor, (Room, rooms, 2));
#define TERN_DEFAULTS_House (.ground = {TERN_DEFAULTS(Floor)})
TERN_STRUCT(House, (Floor, ground));

typedef struct Legacy {
    int16_t low;
    uint64_t high;
} Legacy;
TERN_REFLECT(Legacy, (int16_t, low), (uint64_t, high));

static void assert_field(const TernType *type, size_t index, TernField expected)
{
    const TernField *field = &type->fields[index];
    assert_string_equal(field->name, expected.name);
    assert_ptr_equal(field->type, expected.type);
    assert_int_equal(field->offset, expected.offset);
    assert_int_equal(field->count, expected.count);
    assert_ptr_equal(tern_type_field(type, expected.name), field);
}

TEST(a_struct_lists_its_fields_as_the_compiler_lays_them_out)
{
    const TernType *type = TERN_TYPE(Ship);
    assert_string_equal(type->name, "Ship");
    assert_int_equal(type->kind, TERN_KIND_STRUCT);
    assert_int_equal(type->size, sizeof(Ship));
    assert_int_equal(type->alignment, _Alignof(Ship));
    assert_int_equal(type->flags, 0);
    assert_int_equal(type->name_hash, tern_hash_text("Ship"));
    assert_contains(type->file, "test_reflect.c");
    assert_int_equal(type->field_count, 5);
    assert_field(type, 0, (TernField){"crew", TERN_TYPE(uint8_t), offsetof(Ship, crew), 1});
    assert_field(type, 1, (TernField){"velocity", TERN_TYPE(TernVec3), offsetof(Ship, velocity), 1});
    assert_field(type, 2, (TernField){"tanks", TERN_TYPE(double), offsetof(Ship, tanks), 4});
    assert_field(type, 3, (TernField){"weather", TERN_TYPE(Weather), offsetof(Ship, weather), 1});
    assert_field(type, 4, (TernField){"docked", TERN_TYPE(bool), offsetof(Ship, docked), 1});
    assert_null(tern_type_field(type, "Crew"));
}

TEST(an_existing_struct_can_be_reflected)
{
    assert_int_equal(TERN_TYPE(Legacy)->size, sizeof(Legacy));
    assert_field(TERN_TYPE(Legacy), 1, (TernField){"high", TERN_TYPE(uint64_t), offsetof(Legacy, high), 1});
}

TERN_STRUCT(Zone, (TernBounds, box), (TernRay, beam), (TernRect, area), (TernInterval, range), (TernRandom, dice));

TEST(the_plain_types_of_core_can_be_fields)
{
    const TernType *zone = TERN_TYPE(Zone);
    assert_int_equal(zone->field_count, 5);
    for (size_t i = 0; i < zone->field_count; i++) {
        const TernType *type = zone->fields[i].type;
        size_t covered = 0;
        for (size_t k = 0; k < type->field_count; k++) {
            covered += type->fields[k].type->size;
        }
        assert_int_equal(covered, type->size);
    }
}

TEST(scalars_are_known_by_kind_and_size)
{
    assert_ptr_equal(TERN_TYPE(int), TERN_TYPE(int32_t));
    assert_ptr_equal(TERN_TYPE(unsigned), tern_type_scalar(TERN_KIND_UINT, 4));
    assert_ptr_not_equal(TERN_TYPE(int8_t), TERN_TYPE(char));
    assert_ptr_not_equal(TERN_TYPE(uint8_t), TERN_TYPE(bool));
    assert_string_equal(TERN_TYPE(uint16_t)->name, "uint16_t");
    assert_int_equal(TERN_TYPE(double)->kind, TERN_KIND_FLOAT);
    assert_int_equal(TERN_TYPE(int64_t)->size, 8);
}

TEST(aligned_fields_raise_the_alignment_of_the_type_and_its_defaults)
{
    const TernType *type = TERN_TYPE(Lanes);
    assert_int_equal(type->alignment, 64);
    assert_int_equal(type->size, 128);
    assert_field(type, 1, (TernField){"lanes", TERN_TYPE(float), 32, 8});
    assert_field(type, 2, (TernField){"far", TERN_TYPE(int16_t), 64, 1});
    assert_int_equal((uintptr_t)type->defaults % 64, 0);
}

TEST(flags_are_declared_or_inherited_from_fields)
{
    assert_int_equal(TERN_TYPE(Window)->flags, TERN_TYPE_SERVICE | TERN_TYPE_HAS_OPAQUE);
    assert_int_equal(TERN_TYPE(Window)->fields[1].count, sizeof(void *));
    assert_int_equal(TERN_TYPE(Desk)->flags, TERN_TYPE_PRESENTATION | TERN_TYPE_HAS_OPAQUE);
    assert_int_equal(TERN_TYPE(Desk)->bring_count, 2);
    assert_ptr_equal(TERN_TYPE(Desk)->brings[0], TERN_TYPE(Ship));
    assert_ptr_equal(TERN_TYPE(Desk)->brings[1], TERN_TYPE(Lanes));
}

TEST(omitted_fields_take_defaults_and_an_explicit_zero_stands)
{
    const Lamp plain = TERN_VALUE(Lamp), dark = TERN_VALUE(Lamp, .power = 0, .bulbs = 3, .lit = false);
    assert_true(plain.power == 60 && plain.tint.z == 1 && plain.bulbs == 0 && plain.lit);
    assert_true(dark.power == 0 && dark.tint.z == 1 && dark.bulbs == 3 && !dark.lit);

    const Lamp *stored = TERN_TYPE(Lamp)->defaults;
    assert_true(stored->power == 60 && stored->tint.x == 1 && stored->bulbs == 0 && stored->lit);
    assert_true(TERN_TYPE(Lamp)->flags & TERN_TYPE_HAS_DEFAULTS);

    const unsigned char zeros[sizeof(Ship)] = {0};
    assert_memory_equal(TERN_TYPE(Ship)->defaults, zeros, sizeof zeros);
}

TEST(defaults_nest_four_deep)
{
    const Room room = TERN_VALUE(Room, .lamp.bulbs = 5);
    assert_true(room.lamp.power == 60 && room.lamp.bulbs == 5 && room.doors == 2);
    assert_true(((const Room *)TERN_TYPE(Room)->defaults)->lamp.lit);
    const House house = TERN_VALUE(House);
    assert_true(house.ground.rooms[0].doors == 2 && house.ground.rooms[1].doors == 1);
    assert_true(((const House *)TERN_TYPE(House)->defaults)->ground.rooms[1].lamp.power == 60);
}

TEST(an_enum_maps_values_to_names)
{
    const TernType *type = TERN_TYPE(Weather);
    assert_int_equal(type->kind, TERN_KIND_ENUM);
    assert_int_equal(type->member_count, 6);
    assert_string_equal(tern_enum_name(type, 0), "CLEAR");
    assert_string_equal(tern_enum_name(type, 1), "RAIN");
    assert_string_equal(tern_enum_name(type, 11), "HAIL");
    assert_string_equal(tern_enum_name(type, -3), "FROST");
    assert_null(tern_enum_name(type, 2));
}

TEST(an_enum_maps_names_to_values_in_any_case)
{
    int value = 99;
    assert_true(tern_enum_value(TERN_TYPE(Weather), "storm", &value));
    assert_int_equal(value, 10);
    assert_true(tern_enum_value(TERN_TYPE(Case), "UPPER", &value));
    assert_int_equal(value, UPPER);
    assert_true(tern_enum_value(TERN_TYPE(Case), "upper", &value));
    assert_int_equal(value, Upper);

    value = 99;
    assert_false(tern_enum_value(TERN_TYPE(Weather), "RAINY", &value));
    assert_false(tern_enum_value(TERN_TYPE(Weather), "RAI", &value));
    assert_int_equal(value, 99);
    assert_error_contains("\"RAI\" is not a Weather");
    assert_error_contains("CLEAR, RAIN, STORM, HAIL, FROST, SHOWER");
}

TEST(types_are_found_by_name_and_by_id)
{
    const TernType *type = TERN_TYPE(Room);
    assert_ptr_equal(tern_type_find("Room"), type);
    assert_ptr_equal(tern_type_at(type->id), type);
    assert_null(tern_type_find("Attic"));
    assert_null(tern_type_at(SIZE_MAX));
}

static TernType pair_type(const char *name, const TernField *fields)
{
    return (TernType){
        .name = name, .size = 8, .alignment = 4, .fields = fields, .field_count = 2, .file = "first.c", .line = 12};
}

TEST(the_registry_keeps_its_own_copy)
{
    char name[] = "Fleeting", field_name[] = "x";
    TernField fields[] = {{field_name, TERN_TYPE(int), 0, 1}, {"y", TERN_TYPE(int), 4, 1}};
    int defaults[] = {7, 8};
    TernType description = pair_type(name, fields);
    description.defaults = defaults;
    const TernType *type = tern_type_register(&description);
    assert_non_null(type);
    assert_ptr_equal(tern_type_register(&description), type);

    name[0] = field_name[0] = '?';
    fields[1].offset = 0;
    defaults[1] = 0;
    assert_string_equal(type->name, "Fleeting");
    assert_string_equal(type->fields[0].name, "x");
    assert_int_equal(type->fields[1].offset, 4);
    assert_int_equal(((const int *)type->defaults)[1], 8);
}

static void assert_clashes(TernType other)
{
    other.file = "second.c";
    other.line = 34;
    assert_null(tern_type_register(&other));
    assert_error_contains(other.name);
    assert_error_contains("first.c:12");
    assert_error_contains("second.c:34");
}

TEST(another_layout_under_one_name_is_refused_naming_both_places)
{
    const TernField x = {"x", TERN_TYPE(int), 0, 1}, y = {"y", TERN_TYPE(int), 4, 1};
    const TernField fields[] = {x, y};
    const TernType first = pair_type("Pair", fields);
    const TernType *registered = tern_type_register(&first);
    assert_non_null(registered);

    assert_clashes(pair_type("Pair", (TernField[]){x, {"z", y.type, 4, 1}}));
    assert_clashes(pair_type("Pair", (TernField[]){x, {"y", TERN_TYPE(float), 4, 1}}));
    TernType others[] = {first, first, first, first, first};
    others[0].size = 12;
    others[1].alignment = 8;
    others[2].field_count = 1;
    others[3].flags = TERN_TYPE_PRESENTATION;
    others[4].brings = &registered;
    others[4].bring_count = 1;
    for (size_t i = 0; i < TERN_COUNT(others); i++) {
        assert_clashes(others[i]);
    }
    assert_ptr_equal(tern_type_find("Pair"), registered);
}

TEST(another_numbering_of_an_enum_is_refused)
{
    TernType type = {.name = "Side", .size = 4, .alignment = 4, .kind = TERN_KIND_ENUM, .file = "first.c", .line = 12};
    type.members = (TernEnumMember[]){{"LEFT", 0}, {"RIGHT", 1}};
    type.member_count = 2;
    assert_non_null(tern_type_register(&type));
    type.members = (TernEnumMember[]){{"LEFT", 1}, {"RIGHT", 0}};
    assert_clashes(type);
}

static void declare_another_ship(void)
{
    tern_pp_type_declare(&(TernType){.name = TERN_TYPE(Ship)->name, .size = 1, .alignment = 1, .file = "mod.c"});
}

TEST(a_clashing_declaration_aborts)
{
    assert_panics(declare_another_ship, "Ship has one layout at");
}

static void forget(void *value)
{
    (void)value;
}

TEST(impossible_descriptions_are_refused)
{
    const TernType *number = TERN_TYPE(int);
    const TernField good[] = {{"x", number, 0, 1}, {"y", number, 4, 1}};
    TernType bad[] = {
        pair_type("", good),
        pair_type("Bad", (TernField[]){{"x", number, 0, 1}, {"y", number, 2, 1}}),
        pair_type("Bad", (TernField[]){{"x", number, 0, 1}, {"y", number, 4, 2}}),
        pair_type("Bad", (TernField[]){{"x", number, 0, 1}, {"y", number, 4, SIZE_MAX / 4 + 2}}),
        pair_type("Bad", (TernField[]){{"x", number, 0, 1}, {"y", NULL, 4, 1}}),
        pair_type("Bad", (TernField[]){{"x", number, 0, 1}, {"x", number, 4, 1}}),
        {.name = "Bad", .size = 6, .alignment = 3},
        {.name = "Bad", .size = 6, .alignment = 4},
        {.name = "Bad", .size = 8, .alignment = 4, .fields = good, .field_count = 2, .flags = TERN_TYPE_BUNDLE},
        {.name = "Bad", .size = 4, .alignment = 4, .destroy = forget},
    };
    for (size_t i = 0; i < TERN_COUNT(bad); i++) {
        assert_null(tern_type_register(&bad[i]));
    }
    assert_error_contains("`presentation` or `service`");
    assert_null(tern_type_find("Bad"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_lists_its_fields_as_the_compiler_lays_them_out),
        cmocka_unit_test(an_existing_struct_can_be_reflected),
        cmocka_unit_test(the_plain_types_of_core_can_be_fields),
        cmocka_unit_test(scalars_are_known_by_kind_and_size),
        cmocka_unit_test(aligned_fields_raise_the_alignment_of_the_type_and_its_defaults),
        cmocka_unit_test(flags_are_declared_or_inherited_from_fields),
        cmocka_unit_test(omitted_fields_take_defaults_and_an_explicit_zero_stands),
        cmocka_unit_test(defaults_nest_four_deep),
        cmocka_unit_test(an_enum_maps_values_to_names),
        cmocka_unit_test(an_enum_maps_names_to_values_in_any_case),
        cmocka_unit_test(types_are_found_by_name_and_by_id),
        cmocka_unit_test(the_registry_keeps_its_own_copy),
        cmocka_unit_test(another_layout_under_one_name_is_refused_naming_both_places),
        cmocka_unit_test(another_numbering_of_an_enum_is_refused),
        cmocka_unit_test(a_clashing_declaration_aborts),
        cmocka_unit_test(impossible_descriptions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
