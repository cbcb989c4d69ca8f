// Any bytes either give a sound or an error that names the file.
#include <string.h>
#include <tern/asset.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Each Ogg page gets its right checksum, or no change would reach the Vorbis decoder.
static void seal_pages(uint8_t *bytes, size_t size)
{
    for (size_t at = 0, length = 0; at + 27 <= size && memcmp(bytes + at, "OggS", 4) == 0; at += length) {
        uint8_t *page = bytes + at;
        length = 27u + page[26];
        for (size_t i = 0; i < page[26] && at + 27 + i < size; i++) {
            length += page[27 + i];
        }
        uint32_t sum = 0;
        memset(page + 22, 0, sizeof sum);
        for (size_t i = 0; i < length && at + i < size; i++) {
            sum ^= (uint32_t)page[i] << 24;
            for (int bit = 0; bit < 8; bit++) {
                sum = sum << 1 ^ (sum >> 31) * 0x04c11db7u;
            }
        }
        for (size_t i = 0; i < sizeof sum; i++) {
            page[22 + i] = (uint8_t)(sum >> 8 * i);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = memcpy(tern_alloc(TERN_MAX(size, (size_t)1)), data, size);
    seal_pages(bytes, size);
    TernSoundData *sound = tern_sound_data_parse("fuzz", bytes, size);
    if (sound) {
        TernSoundData *copy = tern_sound_data_copy(sound);
        TERN_ASSERT(copy, "the sound is not whole: %s", tern_error());
        tern_sound_data_destroy(copy);
    } else {
        TERN_ASSERT(strncmp(tern_error(), "fuzz: ", 6) == 0, "the error names no file: %s", tern_error());
    }
    tern_sound_data_destroy(sound);
    tern_free(bytes);
    return 0;
}
