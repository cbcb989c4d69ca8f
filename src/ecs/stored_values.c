// Reading stored values into today's types. Each pair of a stored and a live type is matched once, into a plan.
#include "ecs/stored.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

enum {
    LIST_OVERHEAD = 128 // About what the heap spends on a list besides its items.
};

typedef struct Plan Plan;

// Where a value is, for messages.
typedef struct Place {
    const char *type, *field;
} Place;

typedef struct Step {
    const Plan *plan, *surplus; // For the items of an array that are kept, and for the rest.
    size_t offset, kept, dropped;
    Place place;
} Step;

struct Plan {
    const StoredType *stored;
    const TernType *live; // Null where the value is dropped.
    bool copies;          // The stored bytes are the value, or can be passed over unseen.
    uint64_t number;
    const Plan *element;
    Step *steps;
    size_t step_count;
};

static const Plan *find_plan(Converter *converter, const StoredType *stored, const TernType *live, Place place);

static bool is_number(StoredKind kind)
{
    return kind == STORED_BOOL || kind == STORED_INT || kind == STORED_UINT || kind == STORED_FLOAT;
}

static void plan_struct(Converter *converter, Plan *plan)
{
    const StoredType *stored = plan->stored;
    plan->steps = TERN_ARENA_NEW(&converter->schema->arena, Step, stored->field_count);
    size_t offset = 0;
    for (size_t i = 0; i < stored->field_count && !converter->input->failed; i++) {
        const StoredField *field = &stored->fields[i];
        const TernField *twin = plan->live ? tern_type_field(plan->live, field->name) : NULL;
        Step step = {.place = {stored->name, field->name}};
        step.kept = twin ? TERN_MIN(twin->count, field->count) : 0;
        step.dropped = field->count - step.kept;
        step.offset = twin ? twin->offset : 0;
        step.surplus = find_plan(converter, field->type, NULL, step.place);
        step.plan = twin ? find_plan(converter, field->type, twin->type, step.place) : step.surplus;
        plan->copies &= step.plan->copies && (!plan->live || (!step.dropped && step.offset == offset));
        offset += field->type->size * field->count;
        if (field->type->size) {
            plan->steps[plan->step_count++] = step;
        }
    }
}

static uint64_t member_key(const Converter *converter, const Plan *plan, int64_t value)
{
    return converter->input->salt + (plan->number << 32 | (uint32_t)value);
}

// Names are matched exactly. Only the values of members that survive are entered.
static void plan_enum(Converter *converter, Plan *plan)
{
    const TernType *live = plan->live;
    for (size_t i = 0; i < plan->stored->field_count; i++) {
        const StoredField *member = &plan->stored->fields[i];
        size_t k = 0;
        while (k < live->member_count && strcmp(live->members[k].name, member->name) != 0) {
            k++;
        }
        const uint64_t key = member_key(converter, plan, member->value);
        plan->copies &= k < live->member_count && live->members[k].value == member->value;
        if (k < live->member_count && !tern_map_get(&converter->members, key, NULL)) {
            tern_map_set(&converter->members, key, k);
        }
    }
}

static const Plan *find_plan(Converter *converter, const StoredType *stored, const TernType *live, Place place)
{
    const uint64_t key = (uint64_t)(stored - converter->schema->types) << 32 | (live ? live->id + 1 : 0);
    uint64_t known = 0;
    if (tern_map_get(&converter->plans, key, &known)) {
        return (const Plan *)(uintptr_t)known;
    }
    Plan *plan = TERN_ARENA_NEW(&converter->schema->arena, Plan, 1);
    *plan = (Plan){.stored = stored, .live = live, .number = converter->plans.count};
    tern_map_set(&converter->plans, key, (uintptr_t)plan);

    const StoredKind kind = stored->kind, twin = live ? tern_stored_kind(live) : kind;
    const bool same_size = !live || live->size == stored->size;
    if (kind == twin ? kind == STORED_BYTES && !same_size : !is_number(kind) || !is_number(twin)) {
        tern_input_fail(converter->input, "%s%s%s is stored as %s, which cannot become %s", place.type,
                        place.field[0] ? "." : "", place.field, stored->name, live ? live->name : "");
    }
    if (!tern_input_claim(converter->input, stored->field_count + 2, 0, sizeof(Step), "the schema's fields")) {
        return plan;
    }
    plan->copies =
        kind == twin && same_size && kind != STORED_LIST && kind != STORED_STRING && (kind != STORED_BOOL || !live);
    if (kind == STORED_STRUCT) {
        plan_struct(converter, plan);
    } else if (kind == STORED_LIST) {
        plan->element = find_plan(converter, stored->element, live ? live->element : NULL, place);
    } else if (kind == STORED_ENUM && live) {
        plan_enum(converter, plan);
    }
    return plan;
}

// Any stored number, exactly.
typedef struct Number {
    bool whole, negative; // If it is whole, with this magnitude.
    bool has_real;        // If a double can hold it.
    uint64_t magnitude;
    double real;
} Number;

static Number whole_number(uint64_t bits, bool negative)
{
    Number number = {.whole = true, .negative = negative, .magnitude = negative ? 0 - bits : bits};
    const double real = (double)number.magnitude;
    number.has_real = real < 0x1p64 && (uint64_t)real == number.magnitude;
    number.real = negative ? -real : real;
    return number;
}

static uint64_t read_bits(const StoredType *type, const unsigned char *bytes)
{
    uint64_t bits =
        (type->kind == STORED_INT || type->kind == STORED_ENUM) && bytes[type->size - 1] >> 7 ? UINT64_MAX : 0;
    memcpy(&bits, bytes, type->size);
    return bits;
}

static Number read_number(const StoredType *type, const unsigned char *bytes)
{
    if (type->kind != STORED_FLOAT) {
        const uint64_t bits = read_bits(type, bytes);
        return whole_number(bits, type->kind == STORED_INT && bits >> 63);
    }
    float single = 0;
    Number number = {.has_real = true};
    memcpy(type->size == sizeof single ? (void *)&single : (void *)&number.real, bytes, type->size);
    number.real = type->size == sizeof single ? (double)single : number.real;
    number.whole = fabs(number.real) < 0x1p64 && trunc(number.real) == number.real;
    number.negative = number.real < 0;
    number.magnitude = number.whole ? (uint64_t)fabs(number.real) : 0;
    return number;
}

// Returns false unless the type holds the number exactly.
static bool write_number(const TernType *type, Number number, char *value)
{
    if (type->kind == TERN_KIND_FLOAT && type->size == sizeof(double)) {
        memcpy(value, &number.real, sizeof number.real);
        return number.has_real;
    }
    if (type->kind == TERN_KIND_FLOAT) {
        const float single = isfinite(number.real) && fabs(number.real) > FLT_MAX ? 0 : (float)number.real;
        memcpy(value, &single, sizeof single);
        return number.has_real && ((double)single == number.real || isnan(number.real));
    }
    const bool is_signed = type->kind == TERN_KIND_INT || type->kind == TERN_KIND_ENUM;
    const uint64_t most = type->kind == TERN_KIND_BOOL ? 1 : UINT64_MAX >> (64 - 8 * type->size + is_signed);
    const uint64_t bits = number.negative ? 0 - number.magnitude : number.magnitude;
    memcpy(value, &bits, type->size);
    return number.whole && (number.negative ? is_signed && number.magnitude - 1 <= most : number.magnitude <= most);
}

static void read_member(Converter *converter, const Plan *plan, const unsigned char *bytes, char *value, Place place)
{
    const int64_t stored = (int64_t)read_bits(plan->stored, bytes);
    uint64_t member = 0;
    if (stored == (int32_t)stored && tern_map_get(&converter->members, member_key(converter, plan, stored), &member)) {
        const int64_t number = plan->live->members[member].value;
        write_number(plan->live, whole_number((uint64_t)number, number < 0), value);
        return;
    }
    const char *name = NULL;
    for (size_t i = plan->stored->field_count; i-- > 0;) {
        name = plan->stored->fields[i].value == stored ? plan->stored->fields[i].name : name;
    }
    // Zero is what a field holds that was never given a value.
    if (!name && stored == 0) {
        memset(value, 0, plan->live->size);
        return;
    }
    tern_input_fail(converter->input, "%s.%s holds %s (%" PRId64 "), which %s does not have", place.type, place.field,
                    name ? name : "a value without a name", stored, plan->live->name);
}

static void read_scalar(Converter *converter, const Plan *plan, char *value, Place place)
{
    const unsigned char *bytes = tern_input_take(converter->input, plan->stored->size);
    if (!bytes) {
        return;
    }
    if (plan->stored->kind == STORED_ENUM) {
        read_member(converter, plan, bytes, value, place);
        return;
    }
    const Number number = read_number(plan->stored, bytes);
    if (!write_number(plan->live, number, value)) {
        tern_input_fail(converter->input, "%s.%s holds %.17g, which %s cannot hold exactly", place.type, place.field,
                        number.real, plan->live->name);
    }
}

static void read_values(Converter *converter, const Plan *plan, char *values, size_t count, Place place);

static void read_fresh(Converter *converter, const Plan *plan, char *values, size_t count, Place place)
{
    for (size_t i = 0; values && !plan->copies && i < count; i++) {
        copy_item(values + i * plan->live->size, plan->live->defaults, plan->live->size);
    }
    read_values(converter, plan, values, count, place);
}

static void read_list(Converter *converter, const Plan *plan, char *value, Place place)
{
    Input *input = converter->input;
    const size_t size = value ? plan->live->element->size : 0;
    const size_t count =
        tern_input_count(input, plan->element ? plan->element->stored->size : 1, size, "a list's items");
    TernList list = {0, 0};
    if (value && count && tern_input_claim(input, 1, 0, LIST_OVERHEAD, "the lists")) {
        list = tern_list_make(converter->lists, NULL, count + !plan->element, size);
    }
    char *items = tern_list_data(converter->lists, list);
    if (plan->element) {
        read_fresh(converter, plan->element, items, count, place);
    } else {
        const unsigned char *text = tern_input_take(input, count);
        if (text && items) {
            memcpy(items, text, count);
        }
    }
    if (value) {
        memcpy(value, &list, sizeof list);
    }
}

// `values` is null just where the plan drops them.
static void read_values(Converter *converter, const Plan *plan, char *values, size_t count, Place place)
{
    const StoredType *stored = plan->stored;
    if (count == 0 || stored->size == 0 || converter->input->failed) {
        return;
    }
    if (plan->copies) {
        const unsigned char *bytes = tern_input_take(converter->input, count * stored->size);
        if (bytes && values) {
            copy_item(values, bytes, count * stored->size);
        }
        return;
    }
    for (size_t i = 0; i < count && !converter->input->failed; i++) {
        char *value = values ? values + i * plan->live->size : NULL;
        if (stored->kind == STORED_LIST || stored->kind == STORED_STRING) {
            read_list(converter, plan, value, place);
        } else if (stored->kind != STORED_STRUCT && value) {
            read_scalar(converter, plan, value, place);
        }
        for (size_t k = 0; k < plan->step_count; k++) {
            const Step *step = &plan->steps[k];
            read_values(converter, step->plan, value ? value + step->offset : NULL, step->kept, step->place);
            read_values(converter, step->surplus, NULL, step->dropped, step->place);
        }
    }
}

bool tern_values_read(Converter *converter, const StoredType *type, char *values, size_t count)
{
    const Place place = {type->name, ""};
    read_fresh(converter, find_plan(converter, type, type->live, place), values, count, place);
    return !converter->input->failed;
}
