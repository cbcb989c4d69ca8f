// The decoders that an app's sounds are read with.
#include "store.h"

bool tern_add_sound_decoder(const TernWorld *world, const TernSoundDecoder *decoder)
{
    TERN_ASSERT(decoder->open && decoder->read && decoder->close, "a sound decoder needs open, read and close");
    Assets *assets = tern_assets_of(world);
    tern_mutex_lock(&assets->lock);
    const size_t count = atomic_load(&assets->decoder_count);
    bool known = false;
    for (size_t i = 0; i < count; i++) {
        known |= assets->decoders[i].open == decoder->open;
    }
    if (!known && count < MOST_DECODERS) {
        assets->decoders[count] = *decoder;
        atomic_store(&assets->decoder_count, count + 1);
    }
    tern_mutex_unlock(&assets->lock);
    return known || count < MOST_DECODERS || tern_set_error("an app has at most %d sound decoders", MOST_DECODERS);
}

static TernSoundDecoders decoders_of(const Assets *assets)
{
    return (TernSoundDecoders){assets->decoders, atomic_load(&assets->decoder_count)};
}

TernSoundDecoders tern_sound_decoders(const TernWorld *world)
{
    return decoders_of(tern_assets_of(world));
}

TernSoundData *tern_assets_read_sound(const Assets *assets, const char *path)
{
    TernSoundFormat format;
    TernSoundReader *reader = tern_sound_reader_open(assets->files, path, decoders_of(assets), &format);
    TernSoundData *sound = reader ? tern_sound_reader_rest(reader) : NULL;
    tern_sound_reader_close(reader);
    return sound;
}
