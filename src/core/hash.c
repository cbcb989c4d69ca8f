#include <string.h>
#include <tern/core.h>

enum {
    LANES = 4
};

// Each step is a bijection of both the lane and the word, so a change to a single word always changes the hash.
static inline uint64_t absorb(uint64_t lane, const unsigned char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    lane = (lane ^ word) * 0x9fb21c651e98df25u;
    // A change of the top bit passes a multiplication unchanged, so with only one the next word could cancel it.
    return (lane ^ (lane >> 29)) * 0xbf58476d1ce4e5b9u;
}

// One to seven bytes, lowest first. The reads overlap: a word that is pieced together in memory stalls its load.
static inline uint64_t short_word(const unsigned char *bytes, size_t size)
{
    if (size < sizeof(uint32_t)) {
        return bytes[0] | (uint64_t)bytes[size / 2] << 8 * (size / 2) | (uint64_t)bytes[size - 1] << 8 * (size - 1);
    }
    uint32_t low, high;
    memcpy(&low, bytes, sizeof low);
    memcpy(&high, bytes + size - sizeof high, sizeof high);
    return low | (uint64_t)high << 8 * (size - sizeof high);
}

uint64_t tern_hash_bytes(const void *data, size_t size, uint64_t seed)
{
    const unsigned char *bytes = data;
    uint64_t hash = tern_hash_combine(seed, size);
    if (size >= LANES * sizeof(uint64_t)) {
        uint64_t a = hash, b = hash + 1, c = hash + 2, d = hash + 3;
        for (; size >= LANES * sizeof(uint64_t); size -= LANES * sizeof(uint64_t), bytes += LANES * sizeof(uint64_t)) {
            a = absorb(a, bytes);
            b = absorb(b, bytes + 8);
            c = absorb(c, bytes + 16);
            d = absorb(d, bytes + 24);
        }
        hash = tern_hash_combine(tern_hash_combine(tern_hash_combine(tern_hash_u64(a), b), c), d);
    }
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), bytes += sizeof(uint64_t)) {
        hash = absorb(hash, bytes);
    }
    if (size) {
        const uint64_t tail = short_word(bytes, size);
        hash = absorb(hash, (const unsigned char *)&tail);
    }
    return tern_hash_u64(hash);
}

uint64_t tern_hash_text(const char *text)
{
    return tern_hash_bytes(text, strlen(text), 0);
}
