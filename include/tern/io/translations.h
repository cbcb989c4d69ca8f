/// Translations from gettext's .po files, whatever locales the system has. Any thread may call any of this at any
/// time. The language is the player's choice, so keep translated text out of the simulation.
#ifndef TERN_IO_TRANSLATIONS_H
#define TERN_IO_TRANSLATIONS_H

#include <tern/core/preprocessor.h>
#include <tern/io/files.h>

typedef struct TernTranslations TernTranslations;

typedef struct TernTranslationsDesc {
    const TernFiles *files;      ///< Default the disk. It must outlive the translations.
    const char *folder;          ///< Required. It holds `de.po`, `pt_BR.po` and so on.
    const char *source_language; ///< Of the text in the code. Default "en".
} TernTranslationsDesc;

/// Starts in the source language, and reads no catalogue. Returns null and sets tern_error() if there is no such
/// folder.
TERN_API TernTranslations *tern_translations_create(const TernTranslationsDesc *desc);
/// Accepts null. No other thread may still be using it or its text.
TERN_API void tern_translations_destroy(TernTranslations *translations);

/// Switches to a language such as "de", "pt-BR" or "de_AT.UTF-8". Null is the first of the user's own languages that
/// there is, or else the source language. Returns false, sets tern_error() and changes nothing if there is no such
/// language or its catalogue has a mistake.
TERN_API bool tern_language_set(TernTranslations *translations, const char *language);
/// The one in use, spelt as by tern_language_at.
TERN_API const char *tern_language(const TernTranslations *translations);
/// The source language, then the others in the order of their files' names. Null past the last.
TERN_API const char *tern_language_at(const TernTranslations *translations, size_t index);

// Each of these gives the translation, which lasts as long as `translations`, or else the source text that it was
// given. They take no lock and allocate nothing. Null `translations` translates nothing.

/// `text` in the player's language.
TERN_API const char *tern_tr(const TernTranslations *translations, const char *text);
/// A context tells apart equal texts with different meanings.
TERN_API const char *tern_tr_in(const TernTranslations *translations, const char *context, const char *text);
/// The form that the language uses for `count`, whose sign does not matter.
TERN_API const char *tern_tr_plural(const TernTranslations *translations, const char *one, const char *many,
                                    int64_t count);
TERN_API const char *tern_tr_plural_in(const TernTranslations *translations, const char *context, const char *one,
                                       const char *many, int64_t count);

typedef struct TernPlaceholder {
    const char *name;
    const char *text; ///< If null, `number` is written.
    int64_t number;
} TernPlaceholder;

/// Writes `pattern` with each `{name}` replaced, and `{{` and `}}` as single braces. Other braces stay. Like snprintf,
/// it returns the whole length and writes at most `size` bytes with the final zero, but it never cuts a character.
///
///     tern_fill(line, sizeof line, tern_tr(t, "{who} has {n} gold"), ("who", .text = name), ("n", .number = 3));
#define tern_fill(out, size, ...)                                                                        \
    tern_fill_placeholders((out), (size), TERN_PP_FIRST(__VA_ARGS__),                                    \
                           (const TernPlaceholder[]){TERN_PP_EACH(TERN_PP_PLACEHOLDER, __VA_ARGS__){0}}, \
                           TERN_PP_MORE(__VA_ARGS__))
#define TERN_PP_PLACEHOLDER(i, entry) {.name = TERN_PP_OPEN entry},
TERN_API size_t tern_fill_placeholders(char *out, size_t size, const char *pattern, const TernPlaceholder *placeholders,
                                       size_t count);

#endif
