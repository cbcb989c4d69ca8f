// Text in an arena, for names and for messages.
#ifndef TOMB_WORDS_H
#define TOMB_WORDS_H

#include <tern/core/memory.h>

enum {
    TOMB_MAX_NOTES = 20 ///< One more line counts the rest.
};

/// Lines for the player about what was passed over.
typedef struct TombNotes {
    const char *lines[TOMB_MAX_NOTES + 1];
    size_t count, total;
} TombNotes;

/// Whether `word` is one of `words`, which spaces part.
bool tomb_is_among(const char *word, const char *words);
/// The first of `*words`, which it then passes. Null after the last.
const char *tomb_next_word(TernArena *arena, const char **words);
/// A copy that is safe to show: UTF-8 of at most `most` bytes, with no control characters.
char *tomb_clean(TernArena *arena, const char *text, size_t most);
/// A copy with its ASCII letters in upper case, whatever the locale.
char *tomb_upper(TernArena *arena, const char *text);
char *tomb_format(TernArena *arena, const char *format, ...) TERN_PRINTF(2, 3);
/// Moves a string from tern_alloc into the arena. Null gives null.
char *tomb_keep(TernArena *arena, char *text);
void tomb_note(TombNotes *notes, TernArena *arena, const char *line);

#endif
