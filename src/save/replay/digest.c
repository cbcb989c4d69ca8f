// Each part that changed gets one byte of its hash, which names nearly all that differ. Two sums over all the parts
// catch what those bytes miss, and their ratio tells which part it was.
#include "save/replay/format.h"

enum {
    PRIME = 65521,
    MOST_NAMED = 8,
};

void tern_digest_add_part(Digest *digest, const char *name)
{
    const char *own = tern_name_map_set(&digest->by_name, name, digest->parts.count);
    tern_array_push(&digest->parts, (StatePart){.name = own});
}

static StatePart *part_of(Digest *digest, const TernType *type)
{
    uint64_t number = 0;
    if (!tern_map_get(&digest->by_type, type->id, &number)) {
        if (!tern_name_map_get(&digest->by_name, type->name, &number)) {
            if (digest->parts.count < REPLAY_MAX_PARTS) {
                tern_digest_add_part(digest, type->name);
            }
            number = digest->parts.count - 1;
        }
        tern_map_set(&digest->by_type, type->id, number);
    }
    return &digest->parts.items[number];
}

typedef struct Hashing {
    Digest *digest;
    const Store *store;
    const TernType *column;
    uint64_t system;
} Hashing;

static const TernType *topic_of(const Hashing *hashing, const Section *section)
{
    if (section->kind == SECTION_OFF) {
        return hashing->column;
    }
    if (section->kind == SECTION_CHILDREN) {
        return TERN_TYPE(TernParent);
    }
    return section->subject && section->kind != SECTION_RESOURCE ? section->subject : section->type;
}

static void hash_section(void *user, const Section *section, const void *items)
{
    Hashing *hashing = user;
    hashing->column = section->kind == SECTION_COLUMN ? section->type : hashing->column;
    hashing->system = section->kind == SECTION_SYSTEM ? section->key : hashing->system;
    if (section->count) {
        StatePart *part = part_of(hashing->digest, topic_of(hashing, section));
        const bool of_system = section->kind == SECTION_LOCAL || section->kind == SECTION_READER;
        const uint64_t header[] = {section->kind, section->key, section->count, of_system ? hashing->system : 0};
        part->hash = tern_field_hash(hashing->store, (TernField){NULL, section->type, 0, 1},
                                     (Source){items, section->type->size}, section->count,
                                     tern_hash_bytes(header, sizeof header, part->hash));
    }
}

void tern_digest_hash(Digest *digest, const TernWorld *world)
{
    for (size_t i = 0; i < digest->parts.count; i++) {
        digest->parts.items[i].hash = 0;
    }
    tern_state_visit(world->store, false, hash_section, &(Hashing){digest, world->store, NULL, 0});
}

void tern_digest_restart(Digest *digest)
{
    for (size_t i = 0; i < digest->parts.count; i++) {
        digest->parts.items[i].written = digest->parts.items[i].mark = 0;
    }
    digest->mask.count = 0;
}

static uint8_t mark_of(const StatePart *part)
{
    return (uint8_t)(part->hash >> 56);
}

static void add_up(const Digest *digest, uint16_t sums[2])
{
    uint64_t plain = 0, weighted = 0;
    for (size_t i = 0; i < digest->parts.count; i++) {
        plain += digest->parts.items[i].hash % PRIME;
        weighted += digest->parts.items[i].hash % PRIME * (i + 1);
    }
    sums[0] = (uint16_t)(plain % PRIME);
    sums[1] = (uint16_t)(weighted % PRIME);
}

void tern_digest_write(Digest *digest, Bytes *out)
{
    Bytes *mask = &digest->spare;
    mask->count = 0;
    for (size_t i = 0; i < digest->parts.count; i++) {
        if (digest->parts.items[i].hash != digest->parts.items[i].written) {
            while (mask->count <= i / 8) {
                tern_array_push(mask, 0);
            }
            mask->items[i / 8] = (char)(mask->items[i / 8] | 1 << i % 8);
        }
    }
    const bool same = mask->count == digest->mask.count &&
                      (!mask->count || memcmp(mask->items, digest->mask.items, mask->count) == 0);
    put_number(out, same ? 0 : mask->count + 1);
    put_bytes(out, mask->items, same ? 0 : mask->count);
    digest->mask.count = 0;
    put_bytes(&digest->mask, mask->items, mask->count);
    for (size_t i = 0; i < digest->parts.count; i++) {
        StatePart *part = &digest->parts.items[i];
        put_bytes(out, &(uint8_t){mark_of(part)}, part->hash != part->written);
        part->written = part->hash;
    }
    add_up(digest, digest->sums);
    put_bytes(out, digest->sums, sizeof digest->sums);
}

bool tern_digest_read(Digest *digest, Input *input)
{
    const size_t code = (size_t)tern_input_number(input, REPLAY_MAX_PARTS / 8 + 1, "the length of a mask");
    const unsigned char *mask = code ? tern_input_take(input, code - 1) : NULL;
    if (mask) {
        digest->mask.count = 0;
        put_bytes(&digest->mask, mask, code - 1);
    }
    for (size_t i = 0; i < digest->mask.count * 8 && !input->failed; i++) {
        if (!((unsigned char)digest->mask.items[i / 8] >> i % 8 & 1)) {
            continue;
        }
        const unsigned char *mark = tern_input_take(input, 1);
        if (!mark || i >= digest->parts.count) {
            return tern_input_fail(input, "a hash is of a part that the file does not name");
        }
        digest->parts.items[i].mark = *mark;
    }
    const unsigned char *sums = tern_input_take(input, sizeof digest->sums);
    if (sums) {
        memcpy(digest->sums, sums, sizeof digest->sums);
    }
    return sums != NULL;
}

static void name_part(const StatePart *part, size_t *named)
{
    const char *name = strcmp(part->name, "TernEntity") == 0 ? "which entities there are" : part->name;
    if (*named <= MOST_NAMED) {
        tern_set_error("%s%s%s", *named ? tern_error() : "", *named ? ", " : "", *named < MOST_NAMED ? name : "...");
    }
    ++*named;
}

bool tern_digest_agrees(const Digest *digest)
{
    size_t named = 0;
    for (size_t i = 0; i < digest->parts.count; i++) {
        if (mark_of(&digest->parts.items[i]) != digest->parts.items[i].mark) {
            name_part(&digest->parts.items[i], &named);
        }
    }
    uint16_t sums[2];
    add_up(digest, sums);
    if (named || memcmp(sums, digest->sums, sizeof sums) == 0) {
        return !named;
    }
    const size_t plain = (size_t)(2 * PRIME + sums[0] - digest->sums[0]);
    const size_t weighted = (size_t)(2 * PRIME + sums[1] - digest->sums[1]);
    for (size_t i = 0; i < digest->parts.count && !named; i++) {
        if (plain * (i + 1) % PRIME == weighted % PRIME) {
            name_part(&digest->parts.items[i], &named);
        }
    }
    return named ? false : tern_set_error("several parts of the state");
}

void tern_digest_free(Digest *digest)
{
    tern_array_free(&digest->parts);
    tern_name_map_free(&digest->by_name);
    tern_map_free(&digest->by_type);
    tern_array_free(&digest->mask);
    tern_array_free(&digest->spare);
    *digest = (Digest){0};
}
