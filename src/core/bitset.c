#include <string.h>
#include <tern/core.h>

static void reserve_words(TernBitset *set, size_t needed)
{
    if (needed > set->word_count) {
        const size_t count = TERN_MAX(needed, set->word_count * 2);
        set->words = tern_realloc(set->words, count * sizeof(uint64_t));
        memset(set->words + set->word_count, 0, (count - set->word_count) * sizeof(uint64_t));
        set->word_count = count;
    }
}

void tern_bitset_set(TernBitset *set, size_t bit)
{
    reserve_words(set, bit / 64 + 1);
    set->words[bit / 64] |= UINT64_C(1) << (bit % 64);
}

void tern_bitset_unset(TernBitset *set, size_t bit)
{
    if (bit / 64 < set->word_count) {
        set->words[bit / 64] &= ~(UINT64_C(1) << (bit % 64));
    }
}

size_t tern_bitset_next(const TernBitset *set, size_t from)
{
    uint64_t mask = UINT64_MAX << (from % 64);
    for (size_t word = from / 64; word < set->word_count; word++) {
        if (set->words[word] & mask) {
            return word * 64 + (size_t)__builtin_ctzll(set->words[word] & mask);
        }
        mask = UINT64_MAX;
    }
    return TERN_BITSET_END;
}

size_t tern_bitset_count(const TernBitset *set)
{
    size_t count = 0;
    for (size_t word = 0; word < set->word_count; word++) {
        count += (size_t)__builtin_popcountll(set->words[word]);
    }
    return count;
}

bool tern_bitset_intersects(const TernBitset *a, const TernBitset *b)
{
    for (size_t word = 0; word < a->word_count && word < b->word_count; word++) {
        if (a->words[word] & b->words[word]) {
            return true;
        }
    }
    return false;
}

void tern_bitset_merge(TernBitset *set, const TernBitset *other)
{
    reserve_words(set, other->word_count);
    for (size_t word = 0; word < other->word_count; word++) {
        set->words[word] |= other->words[word];
    }
}

void tern_bitset_clear(TernBitset *set)
{
    if (set->words) {
        memset(set->words, 0, set->word_count * sizeof(uint64_t));
    }
}

void tern_bitset_free(TernBitset *set)
{
    tern_free(set->words);
    *set = (TernBitset){0};
}
