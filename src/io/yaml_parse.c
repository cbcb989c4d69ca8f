// Builds a tree from libyaml's events. Its own loader would accept cycles, repeated keys and any depth.
#include "yaml_node.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <tern/io.h>
#include <yaml.h>

enum {
    FEW_KEYS = 16,
    MAX_TEXT = 1 << 30,
};

typedef struct Document {
    TernYaml root;
    TernArena arena;
} Document;

typedef struct Builder {
    TernArena arena;
    const char *file;
    TERN_ARRAY(TernYaml) stack;       // Each open list or map, followed by its items so far.
    size_t open[TERN_MAX_YAML_DEPTH]; // Where those are in it.
    size_t depth, documents;
    const YamlKey *key; // Waiting for its value.
    TERN_ARRAY(const YamlKey *) sorted;
} Builder;

static bool fail_at(const Builder *builder, yaml_mark_t mark, const char *cause)
{
    return tern_set_error("%s:%zu:%zu: %s", builder->file, mark.line + 1, mark.column + 1, cause);
}

static bool wants_key(const Builder *builder)
{
    return builder->depth && !builder->key &&
           builder->stack.items[builder->open[builder->depth - 1]].kind == TERN_YAML_MAP;
}

static TernYaml *add_node(Builder *builder, const yaml_event_t *event, TernYamlKind kind)
{
    tern_array_push(&builder->stack, (TernYaml){.file = builder->file,
                                                .key = builder->key,
                                                .line = (uint32_t)event->start_mark.line + 1,
                                                .column = (uint32_t)event->start_mark.column + 1,
                                                .kind = kind});
    builder->key = NULL;
    return &builder->stack.items[builder->stack.count - 1];
}

static bool check_tag(const Builder *builder, const yaml_event_t *event, const yaml_char_t *tag)
{
    // The standard ones, such as !!str, say nothing that the reader of a node does not know.
    static const char standard[] = "tag:yaml.org,2002:";
    return !tag || strncmp((const char *)tag, standard, sizeof standard - 1) == 0 ||
           fail_at(builder, event->start_mark, "tags are not supported; put text that begins with ! in quotes");
}

static bool add_scalar(Builder *builder, const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;
    const size_t length = event->data.scalar.length;
    const bool plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (!plain && memchr(text, 0, length)) {
        return fail_at(builder, event->start_mark, "text cannot hold a zero byte");
    }
    if (wants_key(builder)) {
        YamlKey *key = tern_arena_alloc(&builder->arena, sizeof *key + length + 1, alignof(YamlKey));
        key->line = (uint32_t)event->start_mark.line + 1;
        key->column = (uint32_t)event->start_mark.column + 1;
        memcpy(key->text, text, length);
        builder->key = key;
    } else if (plain && !event->data.scalar.tag &&
               (length == 0 || (length == 1 && text[0] == '~') || (length == 4 && tern_names_match(text, "null")))) {
        add_node(builder, event, TERN_YAML_NULL);
    } else {
        TernYaml *node = add_node(builder, event, TERN_YAML_TEXT);
        node->text = memcpy(tern_arena_alloc(&builder->arena, length + 1, 1), text, length);
        node->count = (uint32_t)length;
    }
    return check_tag(builder, event, event->data.scalar.tag);
}

static bool open_node(Builder *builder, const yaml_event_t *event, TernYamlKind kind, const yaml_char_t *tag)
{
    if (wants_key(builder)) {
        return fail_at(builder, event->start_mark, "a key must be text, not a list or a map");
    }
    if (builder->depth == TERN_MAX_YAML_DEPTH) {
        return fail_at(builder, event->start_mark, "lists and maps nest more than 64 deep");
    }
    builder->open[builder->depth++] = builder->stack.count;
    add_node(builder, event, kind);
    return check_tag(builder, event, tag);
}

static int compare_keys(const void *a, const void *b)
{
    const YamlKey *x = *(const YamlKey *const *)a, *y = *(const YamlKey *const *)b;
    const int order = strcmp(x->text, y->text);
    return order ? order : x->line != y->line ? (x->line < y->line ? -1 : 1) : x->column < y->column ? -1 : 1;
}

static bool fail_repeated(const Builder *builder, const YamlKey *first, const YamlKey *second)
{
    return tern_set_error("%s:%u:%u: the key \"%.80s\" is already on line %u", builder->file, second->line,
                          second->column, second->text, first->line);
}

static bool check_keys_differ(Builder *builder, const TernYaml *items, size_t count)
{
    for (size_t i = 1; count <= FEW_KEYS && i < count; i++) {
        for (size_t k = 0; k < i; k++) {
            if (items[k].key->text[0] == items[i].key->text[0] && strcmp(items[k].key->text, items[i].key->text) == 0) {
                return fail_repeated(builder, items[k].key, items[i].key);
            }
        }
    }
    if (count <= FEW_KEYS) {
        return true;
    }
    tern_array_resize(&builder->sorted, count);
    const YamlKey **keys = builder->sorted.items;
    for (size_t i = 0; i < count; i++) {
        keys[i] = items[i].key;
    }
    qsort((void *)keys, count, sizeof(const YamlKey *), compare_keys);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(keys[i - 1]->text, keys[i]->text) == 0) {
            return fail_repeated(builder, keys[i - 1], keys[i]);
        }
    }
    return true;
}

static bool close_node(Builder *builder)
{
    const size_t at = builder->open[--builder->depth], count = builder->stack.count - at - 1;
    TernYaml *node = &builder->stack.items[at];
    node->items = memcpy(TERN_ARENA_NEW(&builder->arena, TernYaml, count), node + 1, count * sizeof *node);
    node->count = (uint32_t)count;
    builder->stack.count = at + 1;
    return node->kind != TERN_YAML_MAP || check_keys_differ(builder, node->items, count);
}

static bool take_event(Builder *builder, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        // Many files end with a `---` that begins nothing.
        if (builder->documents > 1 && event->data.scalar.length == 0) {
            return true;
        }
        return builder->documents == 1 ? add_scalar(builder, event) : false;
    case YAML_SEQUENCE_START_EVENT:
        return builder->documents == 1 && open_node(builder, event, TERN_YAML_LIST, event->data.sequence_start.tag);
    case YAML_MAPPING_START_EVENT:
        return builder->documents == 1 && open_node(builder, event, TERN_YAML_MAP, event->data.mapping_start.tag);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_node(builder);
    case YAML_ALIAS_EVENT:
        return fail_at(builder, event->start_mark, "aliases are not supported; put text that begins with * in quotes");
    case YAML_DOCUMENT_START_EVENT:
        builder->documents++;
        return true;
    default:
        return true;
    }
}

// libyaml decodes ahead of its scanner, so for a bad byte it knows only the offset.
static yaml_mark_t mark_of_offset(const unsigned char *text, size_t offset)
{
    yaml_mark_t mark = {0, 0, 0};
    for (size_t i = 0; i < offset; i++) {
        mark.line += text[i] == '\n';
        mark.column = text[i] == '\n' ? 0 : mark.column + ((text[i] & 0xc0) != 0x80);
    }
    return mark;
}

// What editors and web pages slip into a file, if it lies on this line or the one before. Otherwise null.
static const char *find_slip(const unsigned char *text, size_t size, size_t line, yaml_mark_t *mark)
{
    bool indent = true;
    for (size_t at = 0, row = 0; at + 1 < size && row <= line; row += text[at++] == '\n') {
        const bool no_break = text[at] == 0xc2 && text[at + 1] == 0xa0 && (indent || text[at - 1] == ':');
        const char *slip =
            no_break                                    ? "this is a no-break space, and YAML needs a plain one"
            : indent && row == line && text[at] == '\t' ? "this line is indented with a tab, and YAML needs spaces"
            : indent && row == line && text[at] == '`'  ? "this is a Markdown fence, which is no part of YAML"
                                                        : NULL;
        if (slip && row + 1 >= line) {
            *mark = mark_of_offset(text, at);
            return slip;
        }
        indent = text[at] == '\n' || (indent && (text[at] == ' ' || text[at] == '-'));
    }
    return NULL;
}

static bool fail_syntax(const Builder *builder, const yaml_parser_t *parser, const unsigned char *text, size_t size)
{
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR) {
        fail_at(builder, mark_of_offset(text, TERN_MIN(parser->problem_offset, size)), problem);
        return tern_set_error("%s; the file must be text, saved as UTF-8", tern_error());
    }
    yaml_mark_t mark;
    const char *slip = find_slip(text, size, parser->problem_mark.line, &mark);
    if (slip) {
        return fail_at(builder, mark, slip);
    }
    fail_at(builder, parser->problem_mark, problem);
    return parser->context &&
           tern_set_error("%s, %s from line %zu", tern_error(), parser->context, parser->context_mark.line + 1);
}

static bool build(Builder *builder, const unsigned char *text, size_t size)
{
    yaml_parser_t parser;
    TERN_ASSERT(yaml_parser_initialize(&parser), "out of memory for a YAML parser");
    yaml_parser_set_input_string(&parser, text, size);
    bool fine = true;
    for (bool ended = false; fine && !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            fine = fail_syntax(builder, &parser, text, size);
            break;
        }
        fine = take_event(builder, &event);
        if (!fine && builder->documents > 1) {
            fail_at(builder, event.start_mark, "a second document begins here, and a file may hold only one");
        }
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return fine;
}

TernYaml *tern_yaml_parse(const char *name, const void *text, size_t size)
{
    if (size > MAX_TEXT) {
        tern_set_error("%s: it has %zu bytes, and the limit for YAML is 1 GiB", name, size);
        return NULL;
    }
    Builder builder = {0};
    builder.file = tern_arena_text(&builder.arena, name);
    Document *document = NULL;
    if (build(&builder, size ? text : "", size)) {
        document = TERN_NEW(Document);
        document->root =
            builder.stack.count ? builder.stack.items[0] : (TernYaml){.file = builder.file, .line = 1, .column = 1};
        document->arena = builder.arena;
    } else {
        tern_arena_free(&builder.arena);
    }
    tern_array_free(&builder.stack);
    tern_array_free(&builder.sorted);
    return document ? &document->root : NULL;
}

TernYaml *tern_yaml_load(const TernFiles *files, const char *path, size_t max_size)
{
    size_t size = 0;
    void *text = tern_files_read(files, path, max_size, &size);
    TernYaml *root = text ? tern_yaml_parse(path, text, size) : NULL;
    tern_free(text);
    return root;
}

void tern_yaml_destroy(TernYaml *root)
{
    if (root) {
        tern_arena_free(&((Document *)root)->arena);
        tern_free(root);
    }
}
