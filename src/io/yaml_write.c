// The writer. libyaml's emitter would add a call of malloc or two for each value, and cannot keep a map on one line.
#include "yaml_node.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_KEY = 1000 // YAML looks only 1024 characters ahead for a key's colon.
};

typedef struct Level {
    bool map, flow;
    bool on_line; // Its first item goes on the line that its parent began.
    size_t count, indent;
} Level;

struct TernYamlWriter {
    TernText out;
    TERN_ARRAY(Level) levels;
    bool has_key;
};

static char *extend(TernYamlWriter *writer, size_t size)
{
    tern_array_reserve(&writer->out, writer->out.count + size + 1);
    writer->out.count += size;
    return writer->out.items + writer->out.count - size;
}

static void put(TernYamlWriter *writer, const char *text, size_t size)
{
    memcpy(extend(writer, size), text, size);
}

static Level *innermost(const TernYamlWriter *writer)
{
    return writer->levels.count ? &writer->levels.items[writer->levels.count - 1] : NULL;
}

static void begin_item(TernYamlWriter *writer, Level *level)
{
    if (level->flow && level->count) {
        put(writer, ", ", 2);
    } else if (!level->flow && (level->count || !level->on_line)) {
        char *room = extend(writer, level->indent + 1);
        *(char *)memset(room, ' ', level->indent + 1) = '\n';
    }
    level->count++;
}

// `below` is for a block, which follows its key on the next line.
static void begin_value(TernYamlWriter *writer, bool below)
{
    Level *level = innermost(writer);
    TERN_ASSERT(level ? writer->has_key == level->map : writer->out.count == 0,
                "a YAML document has one root, and a value in a map needs tern_yaml_write_key first");
    writer->has_key = false;
    if (level && !level->map) {
        begin_item(writer, level);
        put(writer, "- ", level->flow ? 0 : 2);
    } else if (level && !below) {
        put(writer, " ", 1);
    }
}

TernYamlWriter *tern_yaml_writer_create(void)
{
    return TERN_NEW(TernYamlWriter);
}

char *tern_yaml_writer_finish(TernYamlWriter *writer, size_t *size)
{
    TERN_ASSERT(writer->levels.count == 0, "call tern_yaml_end for each map and list before finishing");
    put(writer, "\n", 1);
    char *text = writer->out.items;
    text[writer->out.count] = '\0';
    if (size) {
        *size = writer->out.count;
    }
    tern_array_free(&writer->levels);
    tern_free(writer);
    return text;
}

static void begin(TernYamlWriter *writer, bool map, TernYamlStyle style)
{
    const size_t depth = writer->levels.count;
    const Level outer = depth ? writer->levels.items[depth - 1] : (Level){0};
    const Level level = {.map = map,
                         .flow = style == TERN_YAML_FLOW || outer.flow,
                         .on_line = !outer.map,
                         .indent = depth ? outer.indent + 2 : 0};
    begin_value(writer, !level.flow);
    put(writer, map ? "{" : "[", level.flow);
    tern_array_push(&writer->levels, level);
}

void tern_yaml_begin_map(TernYamlWriter *writer, TernYamlStyle style)
{
    begin(writer, true, style);
}

void tern_yaml_begin_list(TernYamlWriter *writer, TernYamlStyle style)
{
    begin(writer, false, style);
}

void tern_yaml_end(TernYamlWriter *writer)
{
    TERN_ASSERT(writer->levels.count && !writer->has_key,
                "tern_yaml_end needs an open list, or a map with no bare key");
    const Level level = tern_array_pop(&writer->levels);
    if (level.flow) {
        put(writer, level.map ? "}" : "]", 1);
    } else if (level.count == 0) {
        put(writer, " ", !level.on_line);
        put(writer, level.map ? "{}" : "[]", 2);
    }
}

void tern_yaml_write_plain(TernYamlWriter *writer, const char *text, size_t size)
{
    begin_value(writer, false);
    put(writer, text, size);
}

// The length of the character at `text`, or 0 if it is not UTF-8.
static size_t decode(const unsigned char *text, size_t size, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const size_t length = text[0] < 0x80 ? 1 : text[0] < 0xc0 ? 0 : text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    *code = length == 1 ? text[0] : text[0] & (0xffu >> length);
    for (size_t i = 1; i < length; i++) {
        if (i >= size || (text[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (text[i] & 0x3f);
    }
    return *code >= least[length] && *code <= 0x10ffff && (*code < 0xd800 || *code > 0xdfff) ? length : 0;
}

bool tern_yaml_is_text(const char *text, size_t size)
{
    uint32_t code = 1;
    for (size_t at = 0, length = 0; at < size; at += length) {
        length = decode((const unsigned char *)text + at, size - at, &code);
        if (!length || !code) {
            return false;
        }
    }
    return true;
}

static bool needs_quotes(const char *text, size_t size)
{
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", "null"};
    for (size_t i = 0; i < size; i++) {
        const char c = text[i];
        const bool letter = ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
        const bool inside = (c >= '0' && c <= '9') || strchr("./-()", c) || (strchr(" #", c) && text[i - !!i] != ' ');
        if (!letter && (i == 0 || !inside)) {
            return true;
        }
    }
    for (size_t i = 0; size <= 5 && i < TERN_COUNT(words); i++) {
        if (tern_names_match(text, words[i])) {
            return true;
        }
    }
    return size == 0 || text[size - 1] == ' ';
}

static void put_text(TernYamlWriter *writer, const char *text)
{
    const size_t size = strlen(text);
    if (!needs_quotes(text, size)) {
        put(writer, text, size);
        return;
    }
    put(writer, "\"", 1);
    for (size_t at = 0, length = 0; at < size; at += length ? length : 1) {
        uint32_t code = 0;
        length = decode((const unsigned char *)text + at, size - at, &code);
        code = length ? code : 0xfffd;
        char escape[8];
        if (code == '"' || code == '\\' || code == '\n' || code == '\t') {
            put(writer, (char[]){'\\', (char)(code == '\n' ? 'n' : code == '\t' ? 't' : code)}, 2);
        } else if (code < ' ' || (code >= 0x7f && code <= 0xa0) || code == 0x2028 || code == 0x2029 || code == 0xfeff ||
                   (code >= 0xfffd && code <= 0xffff)) {
            put(writer, escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", code));
        } else {
            put(writer, text + at, length);
        }
    }
    put(writer, "\"", 1);
}

static void begin_key(TernYamlWriter *writer)
{
    Level *level = innermost(writer);
    TERN_ASSERT(level && level->map && !writer->has_key, "a key belongs in a map, before its value");
    begin_item(writer, level);
    writer->has_key = true;
}

void tern_yaml_write_plain_key(TernYamlWriter *writer, const char *text, size_t size)
{
    begin_key(writer);
    put(writer, text, size);
    put(writer, ":", 1);
}

void tern_yaml_write_key(TernYamlWriter *writer, const char *key)
{
    begin_key(writer);
    const size_t start = writer->out.count;
    put_text(writer, key);
    const size_t length = writer->out.count - start;
    if (length > LONGEST_KEY) {
        extend(writer, 2);
        memmove(writer->out.items + start + 2, writer->out.items + start, length);
        writer->out.items[start] = '?';
        writer->out.items[start + 1] = ' ';
        Level level = *innermost(writer);
        level.count = level.flow ? 0 : 1;
        begin_item(writer, &level);
    }
    put(writer, ":", 1);
}

void tern_yaml_write_text(TernYamlWriter *writer, const char *text)
{
    begin_value(writer, false);
    put_text(writer, text);
}

void tern_yaml_write_null(TernYamlWriter *writer)
{
    tern_yaml_write_plain(writer, "null", 4);
}

void tern_yaml_write_bool(TernYamlWriter *writer, bool value)
{
    tern_yaml_write_plain(writer, value ? "true" : "false", value ? 4 : 5);
}

void tern_yaml_write_int(TernYamlWriter *writer, int64_t value)
{
    char text[NUMBER_ROOM + 1] = "-";
    const size_t sign = value < 0;
    tern_yaml_write_plain(writer, text,
                          sign + tern_format_uint(text + sign, sign ? 0 - (uint64_t)value : (uint64_t)value));
}

void tern_yaml_write_uint(TernYamlWriter *writer, uint64_t value)
{
    char text[NUMBER_ROOM];
    tern_yaml_write_plain(writer, text, tern_format_uint(text, value));
}

void tern_yaml_write_float(TernYamlWriter *writer, float value)
{
    char text[NUMBER_ROOM];
    tern_yaml_write_plain(writer, text, tern_format_float(text, value));
}

void tern_yaml_write_double(TernYamlWriter *writer, double value)
{
    char text[NUMBER_ROOM];
    tern_yaml_write_plain(writer, text, tern_format_double(text, value));
}
