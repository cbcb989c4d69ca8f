// The buffers of effects, made from assets and tones when they are first played.
#include "audio.h"

enum {
    KEEP_ASSET_SECONDS = 60,
    KEEP_TONE_SECONDS = 5, // A game may give each a new pitch.
};

uint64_t tern_sound_key(TernAsset asset, const TernTone *tone)
{
    return asset.id ? asset.id : tern_hash_bytes(tone, sizeof *tone, 0);
}

// Only mono sounds can come from a side.
static void fill(Clip *clip, const TernSoundData *sound, bool mono)
{
    TernSoundData data = *sound;
    int16_t *mixed = mono && data.format.channels == 2 ? tern_alloc(data.frames * sizeof *mixed) : NULL;
    if (mixed) {
        for (size_t i = 0; i < data.frames; i++) {
            mixed[i] = (int16_t)((data.samples[2 * i] + data.samples[2 * i + 1]) / 2);
        }
        data.samples = mixed;
        data.format.channels = 1;
    }
    alGenBuffers(1, &clip->buffer);
    tern_device_fill(clip->buffer, &data);
    clip->seconds = (double)data.frames / data.format.rate;
    clip->stereo = data.format.channels == 2;
    tern_free(mixed);
}

static Clip *make_clip(const TernWorld *world, const Voice *voice, bool mono)
{
    Clip *clip = TERN_NEW(Clip);
    clip->asset = voice->picked;
    if (!clip->asset.id) {
        TernSoundData *sound = tern_sound_data_from_tone(&voice->sound.tone, voice->loop);
        fill(clip, sound, mono);
        tern_sound_data_destroy(sound);
        return clip;
    }
    clip->version = tern_asset_version(world, clip->asset);
    const TernSoundData *sound = tern_asset_sound(world, clip->asset);
    if (sound) {
        fill(clip, sound, mono);
    } else {
        tern_log(TERN_LOG_WARNING, "%s; the sound is left out", tern_error());
    }
    return clip;
}

Clip *tern_clip_acquire(Audio *audio, const TernWorld *world, const Voice *voice)
{
    const TernAsset asset = voice->picked;
    // Asking also keeps the asset from being freed.
    if (asset.id && tern_asset_request(world, asset, TERN_ASSET_SOUND) == TERN_ASSET_LOADING && !audio->capture_rate) {
        return NULL;
    }
    const bool mono = voice->placed && !voice->sound.centered;
    const uint64_t key = tern_hash_combine(tern_sound_key(asset, &voice->sound.tone), asset.id ? mono : voice->loop);
    uint64_t index = 0;
    if (!tern_map_get(&audio->clip_by_key, key, &index)) {
        index = audio->clips.count;
        tern_array_push(&audio->clips, make_clip(world, voice, mono));
        audio->clips.items[index]->key = key;
        tern_map_set(&audio->clip_by_key, key, index);
    }
    Clip *clip = audio->clips.items[index];
    clip->users++;
    return clip;
}

void tern_clip_release(const Audio *audio, Clip *clip)
{
    if (clip) {
        clip->users--;
        clip->last_use = audio->clock;
    }
}

static void remove_clip(Audio *audio, size_t index)
{
    Clip *clip = audio->clips.items[index];
    if (!clip->outdated) {
        tern_map_remove(&audio->clip_by_key, clip->key);
    }
    alDeleteBuffers(1, &clip->buffer);
    tern_free(clip);
    tern_array_swap_remove(&audio->clips, index);
    if (index < audio->clips.count && !audio->clips.items[index]->outdated) {
        tern_map_set(&audio->clip_by_key, audio->clips.items[index]->key, index);
    }
}

void tern_clips_tidy(Audio *audio, const TernWorld *world)
{
    const uint64_t version = tern_asset_version(world, (TernAsset){0});
    for (size_t i = audio->clips.count; i-- > 0;) {
        Clip *clip = audio->clips.items[i];
        if (version != audio->assets_version && clip->asset.id && !clip->outdated &&
            clip->version != tern_asset_version(world, clip->asset)) {
            clip->outdated = true;
            tern_map_remove(&audio->clip_by_key, clip->key);
        }
        const double keep = clip->asset.id ? KEEP_ASSET_SECONDS : KEEP_TONE_SECONDS;
        if (clip->users == 0 && (clip->outdated || audio->clock > clip->last_use + keep)) {
            remove_clip(audio, i);
        }
    }
    audio->assets_version = version;
}

void tern_clips_clear(Audio *audio)
{
    while (audio->clips.count) {
        remove_clip(audio, audio->clips.count - 1);
    }
    tern_array_free(&audio->clips);
    tern_map_free(&audio->clip_by_key);
}
