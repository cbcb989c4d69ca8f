// The stored form's checksum, and bounded reads of its bytes.
#include "ecs/stored.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

StoredKind tern_stored_kind(const TernType *type)
{
    switch (type->kind) {
    case TERN_KIND_STRUCT:
        return type->field_count == 0 && type->size > 0 ? STORED_BYTES : STORED_STRUCT;
    case TERN_KIND_BOOL:
        return STORED_BOOL;
    case TERN_KIND_CHAR:
        return STORED_CHAR;
    case TERN_KIND_INT:
        return STORED_INT;
    case TERN_KIND_UINT:
        return STORED_UINT;
    case TERN_KIND_FLOAT:
        return STORED_FLOAT;
    case TERN_KIND_ENUM:
        return STORED_ENUM;
    case TERN_KIND_ENTITY:
        return STORED_ENTITY;
    case TERN_KIND_LIST:
        return STORED_LIST;
    case TERN_KIND_STRING:
        return STORED_STRING;
    case TERN_KIND_OPAQUE:
        break;
    }
    return STORED_BYTES;
}

bool tern_input_fail(Input *input, const char *format, ...)
{
    if (!input->failed) {
        char cause[TERN_LOG_MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        tern_set_error("%s: at byte %zu: %s", input->name, (size_t)(input->at - input->start), cause);
    }
    input->failed = true;
    input->at = input->end;
    return false;
}

const unsigned char *tern_input_take(Input *input, size_t size)
{
    if (input->failed || size > (size_t)(input->end - input->at)) {
        tern_input_fail(input, "the data ends too soon");
        return NULL;
    }
    input->at += size;
    return input->at - size;
}

uint64_t tern_input_number(Input *input, uint64_t most, const char *what)
{
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const unsigned char *byte = tern_input_take(input, 1);
        if (!byte || (shift == 63 && *byte > 1)) {
            return tern_input_fail(input, "%s has more than 64 bits", what);
        }
        number |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80) {
            break;
        }
    }
    return number <= most
               ? number
               : tern_input_fail(input, "%s is %" PRIu64 ", and may be at most %" PRIu64, what, number, most);
}

int64_t tern_input_signed(Input *input)
{
    const uint64_t folded = tern_input_number(input, UINT64_MAX, "a number");
    return (int64_t)(folded >> 1 ^ (0 - (folded & 1)));
}

bool tern_input_claim(Input *input, size_t count, size_t stored_size, size_t memory, const char *what)
{
    if (stored_size && count > (size_t)(input->end - input->at) / stored_size) {
        return tern_input_fail(input, "%zu of %s do not fit in the bytes that are left", count, what);
    }
    // Even what takes no memory takes time.
    memory = TERN_MAX(memory, 1);
    if (count > input->budget / memory) {
        return tern_input_fail(
            input, "%zu of %s pass the limit on memory: 64 MiB and 256 times the stored size, at most 2 GiB", count,
            what);
    }
    input->budget -= count * memory;
    return !input->failed;
}

size_t tern_input_count(Input *input, size_t stored_size, size_t memory, const char *what)
{
    const size_t count = (size_t)tern_input_number(input, UINT32_MAX, "a count");
    return tern_input_claim(input, count, stored_size, memory, what) ? count : 0;
}
