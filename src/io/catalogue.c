#include "catalogue.h"

#include <string.h>

// Leaves `*key` at the message's, or else at the first that is free.
static const Message *look_up(const Catalogue *catalogue, const char *context, const char *id, uint64_t *key)
{
    *key = tern_hash_bytes(id, strlen(id), context ? tern_hash_text(context) : 0);
    for (uint64_t index = 0; tern_map_get(&catalogue->by_hash, *key, &index); ++*key) {
        const Message *message = &catalogue->messages.items[index];
        if (strcmp(message->id, id) == 0 &&
            (context && message->context ? strcmp(message->context, context) == 0 : context == message->context)) {
            return message;
        }
    }
    return NULL;
}

const Message *tern_catalogue_add(Catalogue *catalogue, const Message *message)
{
    uint64_t key = 0;
    const Message *earlier = look_up(catalogue, message->context, message->id, &key);
    if (!earlier) {
        Message own = *message;
        own.forms = tern_arena_copy(&catalogue->forms, message->forms, message->form_count * sizeof *message->forms);
        tern_map_set(&catalogue->by_hash, key, catalogue->messages.count);
        tern_array_push(&catalogue->messages, own);
    }
    return earlier;
}

const char *tern_catalogue_find(const Catalogue *catalogue, const char *context, const char *id, const uint64_t *count)
{
    uint64_t key = 0;
    const Message *message = look_up(catalogue, context, id, &key);
    if (!message) {
        return NULL;
    }
    const uint32_t form = count ? tern_plural_rule_pick(&catalogue->rule, *count) : 0;
    return form < message->form_count && *message->forms[form] ? message->forms[form] : NULL;
}

void tern_catalogue_destroy(Catalogue *catalogue)
{
    if (catalogue) {
        tern_free(catalogue->text);
        tern_arena_free(&catalogue->forms);
        tern_array_free(&catalogue->messages);
        tern_map_free(&catalogue->by_hash);
        tern_free(catalogue);
    }
}
