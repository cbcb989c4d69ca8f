// The group `saves`: entities of ten floats to YAML text and back, in memory. The floor is libyaml's event API on the
// same text: its parser's events for `load`, and its emitter given those events' finished scalars for `save`.
#include "bench.h"

#include <string.h>
#include <tern/save.h>
#include <yaml.h>

TERN_COMPONENT(Placed, (TernVec3, position), (TernQuat, rotation), (TernVec3, scale));

typedef struct Event {
    yaml_event_type_t type;
    int style, length;
    const char *text;
} Event;
typedef TERN_ARRAY(Event) Events;

static TernApp *create_app(size_t count)
{
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.headless = true, .threads = 1});
    for (size_t i = 0; i < count; i++) {
        float numbers[10];
        for (size_t k = 0; k < TERN_COUNT(numbers); k++) {
            numbers[k] = (float)((double)(tern_hash_u64(i * 10 + k + 1) >> 11) * 0x1p-53 * 200 - 100);
        }
        tern_entity_spawn(tern_app_world(app), &(TernValue){TERN_TYPE(Placed), numbers}, 1);
    }
    TERN_ASSERT(tern_app_start(app), "%s", tern_error());
    return app;
}

static char *make_text(size_t count, size_t *size)
{
    TernApp *app = create_app(count);
    char *text = tern_save_text(app, size);
    tern_app_destroy(app);
    return text;
}

// The hash is of the scalars, so the layout does not count. `hash` and `events` may be null.
static void parse(const char *text, size_t size, uint64_t *hash, Events *events, TernArena *arena)
{
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        TERN_ASSERT(yaml_parser_parse(&parser, &event), "%s", parser.problem);
        const bool scalar = event.type == YAML_SCALAR_EVENT;
        if (hash && scalar) {
            *hash = tern_hash_bytes(event.data.scalar.value, event.data.scalar.length, *hash);
        }
        if (events && scalar) {
            tern_array_push(events, (Event){event.type, (int)event.data.scalar.style, (int)event.data.scalar.length,
                                            tern_arena_text(arena, (const char *)event.data.scalar.value)});
        } else if (events) {
            const int style = event.type == YAML_MAPPING_START_EVENT ? (int)event.data.mapping_start.style
                                                                     : (int)event.data.sequence_start.style;
            tern_array_push(events, (Event){event.type, style, 0, NULL});
        }
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
}

static void emit(yaml_emitter_t *emitter, Event from)
{
    yaml_event_t event = {.type = from.type};
    if (from.type == YAML_SCALAR_EVENT) {
        yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)from.text, from.length, 1, 1,
                                     (yaml_scalar_style_t)from.style);
    } else if (from.type == YAML_MAPPING_START_EVENT) {
        yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, (yaml_mapping_style_t)from.style);
    } else if (from.type == YAML_SEQUENCE_START_EVENT) {
        yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, (yaml_sequence_style_t)from.style);
    }
    TERN_ASSERT(yaml_emitter_emit(emitter, &event), "%s", emitter->problem);
}

static bool ours_save(BenchRun *run)
{
    TernApp *app = create_app(run->count);
    size_t size = 0;
    bench_begin(run);
    char *text = tern_save_text(app, &size);
    bench_end(run);
    parse(text, size, &run->result, NULL, NULL);
    tern_free(text);
    tern_app_destroy(app);
    return true;
}

static bool floor_save(BenchRun *run)
{
    size_t size = 0, written = 0;
    char *text = make_text(run->count, &size);
    Events events = {0};
    TernArena arena = {0};
    parse(text, size, NULL, &events, &arena);
    unsigned char *out = memset(tern_realloc(text, 2 * size), 0, 2 * size);

    bench_begin(run);
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output_string(&emitter, out, 2 * size, &written);
    yaml_emitter_set_width(&emitter, -1);
    for (size_t i = 0; i < events.count; i++) {
        emit(&emitter, events.items[i]);
    }
    yaml_emitter_delete(&emitter);
    bench_end(run);

    parse((const char *)out, written, &run->result, NULL, NULL);
    tern_free(out);
    tern_array_free(&events);
    tern_arena_free(&arena);
    return true;
}

static bool ours_load(BenchRun *run)
{
    size_t size = 0;
    char *text = make_text(run->count, &size);
    TernApp *app = create_app(0);
    bench_begin(run);
    TERN_ASSERT(tern_load_text(app, "bench", text, size), "%s", tern_error());
    bench_end(run);
    run->result = tern_world_hash(tern_app_world(app));
    tern_app_destroy(app);
    tern_free(text);
    return true;
}

// It makes nothing of the events, so its result is that of the world that the text came from.
static bool floor_load(BenchRun *run)
{
    size_t size = 0;
    TernApp *app = create_app(run->count);
    char *text = tern_save_text(app, &size);
    run->result = tern_world_hash(tern_app_world(app));
    tern_app_destroy(app);
    bench_begin(run);
    parse(text, size, NULL, NULL, NULL);
    bench_end(run);
    tern_free(text);
    return true;
}

static const BenchRow ROWS[] = {
    {.name = "save", .count = 100000, .tern = ours_save, .floor = floor_save, .target = 2, .against = BENCH_FLOOR},
    {.name = "load", .count = 100000, .tern = ours_load, .floor = floor_load, .target = 2, .against = BENCH_FLOOR},
};

const BenchGroup SAVES_GROUP = {"saves", ROWS, TERN_COUNT(ROWS)};
