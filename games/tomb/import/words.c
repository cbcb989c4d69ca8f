#include "words.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <tern/core/log.h>

bool tomb_is_among(const char *word, const char *words)
{
    const size_t length = strlen(word);
    for (const char *at = words; *at; at += strspn(at, " ")) {
        const size_t size = strcspn(at, " ");
        if (size == length && memcmp(at, word, length) == 0) {
            return true;
        }
        at += size;
    }
    return false;
}

const char *tomb_next_word(TernArena *arena, const char **words)
{
    const size_t length = strcspn(*words, " ");
    const char *word = length ? tomb_format(arena, "%.*s", (int)length, *words) : NULL;
    *words += length + strspn(*words + length, " ");
    return word;
}

char *tomb_clean(TernArena *arena, const char *text, size_t most)
{
    json_t *valid = json_string(text);
    char *copy = tern_arena_text(arena, text);
    for (char *at = copy; *at; at++) {
        const uint8_t byte = (uint8_t)*at;
        *at = (char)(byte < ' ' || byte == 0x7f ? ' ' : byte >= 0x80 && !valid ? '_' : *at);
    }
    json_decref(valid);
    size_t length = TERN_MIN(strlen(copy), most);
    while (length > 0 && ((uint8_t)copy[length] & 0xc0u) == 0x80) {
        length--;
    }
    copy[length] = '\0';
    return copy;
}

char *tomb_upper(TernArena *arena, const char *text)
{
    char *copy = tern_arena_text(arena, text);
    for (char *at = copy; *at; at++) {
        *at = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
    }
    return copy;
}

char *tomb_format(TernArena *arena, const char *format, ...)
{
    va_list measured, written;
    va_start(measured, format);
    va_copy(written, measured);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    char *text = tern_arena_alloc(arena, size, 1);
    vsnprintf(text, size, format, written);
    va_end(written);
    va_end(measured);
    return text;
}

char *tomb_keep(TernArena *arena, char *text)
{
    char *copy = tern_arena_text(arena, text);
    tern_free(text);
    return copy;
}

void tomb_note(TombNotes *notes, TernArena *arena, const char *line)
{
    notes->total++;
    notes->count = TERN_MIN(notes->total, TERN_COUNT(notes->lines));
    notes->lines[notes->count - 1] = notes->total > TOMB_MAX_NOTES
                                         ? tomb_format(arena, "and %zu more", notes->total - TOMB_MAX_NOTES)
                                         : tomb_clean(arena, line, TERN_LOG_MESSAGE_SIZE);
}
