// The events of input records. Most repeat an earlier one but for a value, so only those bytes are stored.
#include "save/replay/format.h"

// The type is described as a snapshot would describe it, so that it follows a game's changes by the same rules.
bool tern_event_type_write(const TernType *type, Bytes *out)
{
    TernSnapshot *snapshot = tern_snapshot_create();
    tern_snapshot_append(snapshot, NULL, &(Section){.kind = SECTION_RESOURCE, .type = type, .count = 1},
                         value_data((TernValue){type, NULL}));
    size_t size = 0;
    char *stored = tern_snapshot_encode(snapshot, &size);
    if (stored) {
        put_bytes(out, stored + sizeof(StoredHeader), size - sizeof(StoredHeader));
    }
    tern_free(stored);
    tern_snapshot_destroy(snapshot);
    return size != 0;
}

static const StoredType *stored_of(const EventType *type)
{
    return &type->schema.types[type->schema.count - 1];
}

EventType *tern_event_type_read(Input *input, Renamer renamer)
{
    EventType *type = TERN_NEW(EventType);
    type->schema.renamer = renamer;
    type->converter = (Converter){.input = input, .schema = &type->schema};
    if (tern_schema_read(&type->schema, input)) {
        const TernType *live = type->schema.count ? stored_of(type)->live : NULL;
        if (!live || (live->flags & TERN_TYPE_HAS_LISTS)) {
            tern_input_fail(input, "%s cannot be an event of an input record", live ? live->name : "this");
        } else {
            // Reading no values matches the fields, and so finds those that cannot be converted.
            tern_values_read(&type->converter, stored_of(type), NULL, 0);
        }
    }
    if (input->failed) {
        tern_event_type_destroy(type);
        return NULL;
    }
    return type;
}

void tern_event_type_destroy(EventType *type)
{
    tern_map_free(&type->converter.plans);
    tern_map_free(&type->converter.members);
    tern_arena_free(&type->schema.arena);
    tern_free(type);
}

static void pack(const TernType *type, const char *value, Bytes *out)
{
    if (type->field_count == 0) {
        put_bytes(out, value, type->size);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const TernField *field = &type->fields[i];
        for (size_t k = 0; k < field->count; k++) {
            pack(field->type, value + field->offset + k * field->type->size, out);
        }
    }
}

// The sample with the bytes that a change to `value` would replace, which are the last change's if they will do.
static Sample change_to(const Samples *samples, Sample sample, const char *value, size_t widest)
{
    const char *old = samples->bytes.items + sample.offset;
    size_t begin = 0, end = sample.size;
    while (begin < end && old[begin] == value[begin]) {
        begin++;
    }
    while (begin < end && old[end - 1] == value[end - 1]) {
        end--;
    }
    if (begin < end) {
        const size_t low = TERN_MIN(begin, sample.begin), high = TERN_MAX(end, sample.end);
        const bool joins = sample.begin < sample.end && high - low <= widest;
        sample.begin = joins ? low : begin;
        sample.end = joins ? high : end;
    }
    return sample;
}

static bool write_as_change(Samples *samples, Sample fresh, Bytes *out)
{
    const char *value = samples->bytes.items + fresh.offset;
    // A wider change would take a sample from some other source of events, which needs it again in the next tick.
    const size_t widest = samples->count < REPLAY_MAX_SAMPLES ? TERN_MAX(fresh.size / 4, sizeof(float)) : fresh.size;
    for (size_t i = 0; i < samples->count; i++) {
        Sample *sample = &samples->items[i];
        const Sample changed = sample->type == fresh.type ? change_to(samples, *sample, value, widest) : fresh;
        if (sample->type != fresh.type || changed.end - changed.begin > widest) {
            continue;
        }
        const bool moved = changed.begin != sample->begin || changed.end != sample->end;
        put_number(out, 1 + 2 * i + moved);
        if (moved) {
            put_number(out, changed.begin);
            put_number(out, changed.end - changed.begin);
        }
        put_bytes(out, value + changed.begin, changed.end - changed.begin);
        memcpy(samples->bytes.items + sample->offset, value, fresh.size);
        *sample = changed;
        return true;
    }
    return false;
}

static Sample begin_sample(Samples *samples, size_t type)
{
    tern_array_reserve(&samples->bytes, 1);
    return (Sample){.type = type, .offset = samples->bytes.count};
}

// The bytes of one that is not kept last until the next begins.
static void end_sample(Samples *samples, Sample sample, bool wanted)
{
    if (wanted && samples->count < REPLAY_MAX_SAMPLES) {
        samples->items[samples->count++] = sample;
    } else {
        samples->bytes.count = sample.offset;
    }
}

void tern_event_write(Samples *samples, size_t type_number, TernValue event, Bytes *out)
{
    Sample fresh = begin_sample(samples, type_number);
    pack(event.type, value_data(event), &samples->bytes);
    fresh.size = samples->bytes.count - fresh.offset;
    const bool whole = !write_as_change(samples, fresh, out);
    if (whole) {
        put_number(out, 0);
        put_number(out, type_number);
        put_bytes(out, samples->bytes.items + fresh.offset, fresh.size);
    }
    end_sample(samples, fresh, whole);
}

static Sample read_whole(Samples *samples, const EventTypes *types, Input *input)
{
    Sample fresh = begin_sample(samples, (size_t)tern_input_number(input, REPLAY_MAX_TYPES, "an event's type"));
    if (fresh.type >= types->count) {
        tern_input_fail(input, "an event is of a type that the file does not describe");
        return fresh;
    }
    fresh.size = stored_of(types->items[fresh.type])->size;
    const unsigned char *bytes = tern_input_take(input, fresh.size);
    if (bytes) {
        put_bytes(&samples->bytes, bytes, fresh.size);
        end_sample(samples, fresh, true);
    }
    return fresh;
}

static Sample read_change(Samples *samples, size_t code, Input *input)
{
    Sample *sample = &samples->items[code / 2];
    if (code % 2) {
        sample->begin = (size_t)tern_input_number(input, sample->size, "the offset of a change");
        sample->end = sample->begin + (size_t)tern_input_number(input, sample->size - sample->begin, "its length");
    }
    const unsigned char *bytes = tern_input_take(input, sample->end - sample->begin);
    if (bytes) {
        memcpy(samples->bytes.items + sample->offset + sample->begin, bytes, sample->end - sample->begin);
    }
    return *sample;
}

static TernValue convert(EventType *type, const unsigned char *bytes, Input *input, TernArena *arena)
{
    const StoredType *stored = stored_of(type);
    void *value = tern_arena_alloc(arena, stored->live->size, stored->live->alignment);
    Input own = {"", bytes, bytes, bytes + stored->size, input->budget, 0, false};
    type->converter.input = &own;
    if (!tern_values_read(&type->converter, stored, value, 1)) {
        tern_input_fail(input, "in an event%s", tern_error());
    }
    type->converter.input = NULL;
    return (TernValue){stored->live, value};
}

bool tern_events_read(Samples *samples, const EventTypes *types, Input *input, TernArena *arena,
                      TernInputRecord *record)
{
    const size_t count = (size_t)tern_input_number(input, (size_t)(input->end - input->at), "the number of events");
    size_t memory = count * sizeof(TernValue);
    TernValue *events = TERN_ARENA_NEW(arena, TernValue, memory <= REPLAY_MAX_RECORD ? count : 0);
    for (size_t i = 0; i < count && !input->failed; i++) {
        const size_t code = (size_t)tern_input_number(input, 2 * samples->count, "the code of an event");
        const Sample sample = code ? read_change(samples, code - 1, input) : read_whole(samples, types, input);
        if (input->failed) {
            break;
        }
        EventType *type = types->items[sample.type];
        memory += TERN_MAX(stored_of(type)->live->size, sample.size);
        if (memory > REPLAY_MAX_RECORD) {
            return tern_input_fail(input, "a tick's events pass the limit of 16 MiB");
        }
        events[i] = convert(type, (const unsigned char *)samples->bytes.items + sample.offset, input, arena);
    }
    *record = (TernInputRecord){events, count};
    return !input->failed;
}
