// Choosing a language. A catalogue stays once it is read, so look-ups need no lock and their text stays valid.
#include "catalogue.h"
#include "core/mutex.h"
#include "letter_case.h"
#include "system.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum {
    TAG_SIZE = 48
};

// "sr-RS.UTF-8@latin" as "sr_RS" and "latin".
typedef struct Tag {
    char base[TAG_SIZE], modifier[TAG_SIZE];
} Tag;

typedef struct Language {
    char *name;
    char *path; // Null for the source language, unless it has a catalogue too.
    Tag tag;
    Catalogue *catalogue;
    struct Language *fallback; // "de" for "de_AT".
} Language;

struct TernTranslations {
    const TernFiles *files;
    TERN_ARRAY(Language) languages;
    TernMutex reading;
    _Atomic(const Language *) current;
};

static Tag read_tag(const char *text, size_t size)
{
    Tag tag = {0};
    const char *at = memchr(text, '@', size);
    snprintf(tag.base, TAG_SIZE, "%.*s", (int)TERN_MIN(size, TAG_SIZE - 1), text);
    tag.base[strcspn(tag.base, ".@")] = '\0';
    for (char *dash = tag.base; (dash = strchr(dash, '-')) != NULL;) {
        *dash = '_';
    }
    if (at) {
        const size_t rest = (size_t)(text + size - at - 1);
        snprintf(tag.modifier, TAG_SIZE, "%.*s", (int)TERN_MIN(rest, TAG_SIZE - 1), at + 1);
    }
    return tag;
}

static bool starts_with_parts(const char *base, const char *start, size_t size)
{
    return tern_same_letters(base, start, size) && (!base[size] || base[size] == '_');
}

// How well `offered` serves one who wants `wanted`: 0 unless it is the same or more general.
static size_t fit(const Tag *offered, const Tag *wanted)
{
    const size_t size = strlen(offered->base), modifier = strlen(offered->modifier);
    if (!starts_with_parts(wanted->base, offered->base, size) ||
        (modifier && !tern_same_letters(offered->modifier, wanted->modifier, modifier + 1))) {
        return 0;
    }
    return size + (modifier ? TAG_SIZE : 0);
}

static Language *best_fit(const TernTranslations *translations, const Tag *wanted, size_t below)
{
    Language *best = NULL;
    size_t best_score = 0;
    for (size_t i = 0; i < translations->languages.count; i++) {
        const size_t score = fit(&translations->languages.items[i].tag, wanted);
        if (score > best_score && score < below) {
            best = &translations->languages.items[i];
            best_score = score;
        }
    }
    return best;
}

// Without a fit, another region of the same language will do.
static Language *find_language(const TernTranslations *translations, const char *name, size_t size)
{
    const Tag wanted = read_tag(name, size);
    Language *found = best_fit(translations, &wanted, SIZE_MAX);
    for (size_t i = 0; !found && *wanted.base && i < translations->languages.count; i++) {
        Language *language = &translations->languages.items[i];
        found = starts_with_parts(language->tag.base, wanted.base, strcspn(wanted.base, "_")) ? language : NULL;
    }
    return found;
}

static Language *find_users_language(const TernTranslations *translations)
{
    char *list = tern_system_user_languages();
    Language *found = NULL;
    for (const char *name = list; !found && *name; name += strspn(name, ":")) {
        const size_t size = strcspn(name, ":");
        found = find_language(translations, name, size);
        name += size;
    }
    tern_free(list);
    return found ? found : &translations->languages.items[0];
}

static void add_file(TernTranslations *translations, const char *folder, const char *file)
{
    const size_t size = strlen(file);
    if (size <= 3 || file[0] == '.' || !tern_same_letters(file + size - 3, ".po", 3)) {
        return;
    }
    Language *source = &translations->languages.items[0];
    const Tag tag = read_tag(file, size - 3);
    char *path = tern_path_join(folder, file);
    if (!source->path && fit(&tag, &source->tag) && fit(&source->tag, &tag)) {
        source->path = path;
        return;
    }
    tern_array_push(&translations->languages,
                    (Language){.name = tern_text_format("%.*s", (int)size - 3, file), .path = path, .tag = tag});
}

TernTranslations *tern_translations_create(const TernTranslationsDesc *desc)
{
    TERN_ASSERT(desc->folder, "TernTranslationsDesc.folder is required");
    TernFileList *list = tern_files_list(desc->files, desc->folder, 0);
    if (!list) {
        return NULL;
    }
    TernTranslations *translations = TERN_NEW(TernTranslations);
    translations->files = desc->files;
    tern_mutex_init(&translations->reading);
    const char *source = desc->source_language ? desc->source_language : "en";
    tern_array_push(&translations->languages,
                    (Language){.name = tern_text_copy(source), .tag = read_tag(source, strlen(source))});
    for (size_t i = 0; i < list->count; i++) {
        if (!list->entries[i].folder) {
            add_file(translations, desc->folder, list->entries[i].path);
        }
    }
    tern_free(list);
    for (size_t i = 0; i < translations->languages.count; i++) {
        Language *language = &translations->languages.items[i];
        language->fallback = best_fit(translations, &language->tag, fit(&language->tag, &language->tag));
    }
    // The source language's own catalogue counts only once it is chosen, since reading it may fail.
    atomic_init(&translations->current, NULL);
    return translations;
}

void tern_translations_destroy(TernTranslations *translations)
{
    if (!translations) {
        return;
    }
    for (size_t i = 0; i < translations->languages.count; i++) {
        const Language *language = &translations->languages.items[i];
        tern_free(language->name);
        tern_free(language->path);
        tern_catalogue_destroy(language->catalogue);
    }
    tern_array_free(&translations->languages);
    tern_mutex_free(&translations->reading);
    tern_free(translations);
}

static bool read_catalogue(const TernFiles *files, Language *language)
{
    if (language->catalogue || !language->path) {
        return true;
    }
    size_t size = 0;
    char *bytes = tern_files_read(files, language->path, MAX_CATALOGUE_BYTES, &size);
    language->catalogue = bytes ? tern_catalogue_parse(language->path, bytes, size) : NULL;
    tern_free(bytes);
    return language->catalogue != NULL;
}

static bool refuse_language(const TernTranslations *translations, const char *name)
{
    TernText known = {0};
    for (size_t i = 0; tern_language_at(translations, i); i++) {
        tern_text_append(&known, "%s%s", i ? ", " : "", tern_language_at(translations, i));
    }
    tern_set_error("there is no language \"%s\", only %s", name, known.items);
    tern_array_free(&known);
    return false;
}

bool tern_language_set(TernTranslations *translations, const char *language)
{
    Language *chosen =
        language ? find_language(translations, language, strlen(language)) : find_users_language(translations);
    if (!chosen && language) {
        return refuse_language(translations, language);
    }
    bool ok = true;
    tern_mutex_lock(&translations->reading);
    for (Language *next = chosen; ok && next; next = next->fallback) {
        ok = read_catalogue(translations->files, next);
    }
    if (ok) {
        atomic_store(&translations->current, chosen);
    }
    tern_mutex_unlock(&translations->reading);
    return ok;
}

static const Language *current_language(const TernTranslations *translations)
{
    return translations ? atomic_load(&((TernTranslations *)translations)->current) : NULL;
}

const char *tern_language(const TernTranslations *translations)
{
    const Language *language = current_language(translations);
    return language ? language->name : translations->languages.items[0].name;
}

const char *tern_language_at(const TernTranslations *translations, size_t index)
{
    return index < translations->languages.count ? translations->languages.items[index].name : NULL;
}

static const char *translate(const TernTranslations *translations, const char *context, const char *id,
                             const uint64_t *count, const char *otherwise)
{
    for (const Language *language = current_language(translations); language; language = language->fallback) {
        const char *text = language->catalogue ? tern_catalogue_find(language->catalogue, context, id, count) : NULL;
        if (text) {
            return text;
        }
    }
    return otherwise;
}

const char *tern_tr(const TernTranslations *translations, const char *text)
{
    return translate(translations, NULL, text, NULL, text);
}

const char *tern_tr_in(const TernTranslations *translations, const char *context, const char *text)
{
    return translate(translations, context, text, NULL, text);
}

const char *tern_tr_plural(const TernTranslations *translations, const char *one, const char *many, int64_t count)
{
    return tern_tr_plural_in(translations, NULL, one, many, count);
}

const char *tern_tr_plural_in(const TernTranslations *translations, const char *context, const char *one,
                              const char *many, int64_t count)
{
    const uint64_t n = count < 0 ? 0 - (uint64_t)count : (uint64_t)count;
    return translate(translations, context, one, &n, n == 1 ? one : many);
}
