// Handles as text.
#include "codec.h"

static size_t format_handle(char *out, TernEntity entity)
{
    char digits[NUMBER_ROOM];
    size_t length = 0;
    for (int part = 0; part < (entity.generation == 1 ? 1 : 2); part++) {
        out[length++] = part ? 'v' : 'e';
        const size_t size = tern_format_uint(digits, part ? entity.generation : entity.index);
        memcpy(out + length, digits, size);
        length += size;
    }
    return length;
}

void tern_write_handle(TernYamlWriter *writer, TernEntity entity)
{
    char text[HANDLE_ROOM];
    if (tern_entity_bits(entity)) {
        tern_yaml_write_plain(writer, text, format_handle(text, entity));
    } else {
        tern_yaml_write_null(writer);
    }
}

static bool follows(TernEntity before, TernEntity after, uint32_t step)
{
    return after.generation == before.generation && after.index == before.index + step;
}

void tern_write_handles(TernYamlWriter *writer, const TernEntity *entities, size_t count)
{
    tern_yaml_begin_list(writer, TERN_YAML_FLOW);
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        const uint32_t step = first + 1 < count && follows(entities[first], entities[first + 1], 1) ? 1 : UINT32_MAX;
        while (last + 1 < count && follows(entities[last], entities[last + 1], step)) {
            last++;
        }
        char text[HANDLE_ROOM];
        size_t length = format_handle(text, entities[first]);
        if (last > first) {
            text[length++] = '-';
            length += format_handle(text + length, entities[last]);
        }
        tern_yaml_write_plain(writer, text, length);
    }
    tern_yaml_end(writer);
}

// Each of these returns what follows, or null.

static const char *scan_part(const char *text, char letter, uint32_t *number)
{
    if ((*text++ | 0x20) != letter || *text < '0' || *text > '9') {
        return NULL;
    }
    for (*number = 0; *text >= '0' && *text <= '9'; text++) {
        if (__builtin_mul_overflow(*number, 10, number) || __builtin_add_overflow(*number, *text - '0', number)) {
            return NULL;
        }
    }
    return text;
}

static const char *scan_handle(const char *text, TernEntity *entity)
{
    entity->generation = 1;
    text = text ? scan_part(text, 'e', &entity->index) : NULL;
    return text && (*text | 0x20) == 'v' ? scan_part(text, 'v', &entity->generation) : text;
}

bool tern_read_handle(const TernYaml *node, TernEntity *entity)
{
    const char *rest = scan_handle(tern_yaml_text(node), entity);
    return (rest && !*rest) || tern_yaml_mismatch(node, "a handle such as e12 or e12v3");
}

bool tern_check_handle(const TernYaml *node, TernEntity entity)
{
    return (entity.generation >= 1 && entity.generation <= MAX_GENERATION && slot_domain(entity.index) == SIMULATION &&
            entity.index >> PAGE_BITS < MAX_PAGES) ||
           tern_yaml_fail(node, "no simulation has an entity e%uv%u", entity.index, entity.generation);
}

bool tern_read_handles(TernCodec *codec, const TernYaml *node, EntityArray *entities)
{
    entities->count = 0;
    if (!tern_yaml_expect(node, TERN_YAML_LIST)) {
        return false;
    }
    for (size_t i = 0; i < tern_yaml_count(node); i++) {
        const TernYaml *item = &node->items[i];
        TernEntity first = {0, 0};
        const char *rest = scan_handle(tern_yaml_text(item), &first);
        TernEntity last = first;
        rest = rest && *rest == '-' ? scan_handle(rest + 1, &last) : rest;
        if (!rest || *rest || first.generation != last.generation ||
            first.index >> PAGE_BITS != last.index >> PAGE_BITS) {
            return tern_yaml_mismatch(item, "a handle, or a run within one page such as e4-e9");
        }
        const size_t count = TERN_MAX(first.index, last.index) - TERN_MIN(first.index, last.index) + 1;
        if (!tern_check_handle(item, first) || !tern_codec_claim(codec, item, count, sizeof first)) {
            return false;
        }
        for (size_t k = 0; k < count; k++, first.index += first.index < last.index ? 1 : UINT32_MAX) {
            tern_array_push(entities, first);
        }
    }
    return true;
}
