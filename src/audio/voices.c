// Sharing the sources among the voices. One without a source only keeps time, so it can come back at the right place.
#include "audio.h"

#include <math.h>

enum {
    MOST_UNHEARD_EFFECTS = 256
};

// The mixer slides to a new gain within one of its rounds, so a source that stops after this makes no click.
static const double RELEASE_SECONDS = 0.06;
// An effect that takes longer to load would come too late.
static const double LOAD_SECONDS = 1;
// Keeps two voices that are about as loud from taking turns.
static const float HOLDERS_ADVANTAGE = 1.25f;

static void recycle(Audio *audio, size_t index)
{
    const Released released = audio->released.items[index];
    alSourceRewind(released.source);
    alSourcei(released.source, AL_BUFFER, 0);
    tern_clip_release(audio, released.clip);
    tern_array_push(&audio->idle_sources, released.source);
    tern_array_swap_remove(&audio->released, index);
}

static void take_source(Audio *audio, Voice *voice)
{
    if (!voice->source) {
        return;
    }
    if (audio->released.count == MOST_RELEASED) {
        recycle(audio, 0);
    }
    ALfloat cursor = 0;
    alGetSourcef(voice->source, AL_SEC_OFFSET, &cursor);
    alSourcef(voice->source, AL_GAIN, 0);
    voice->cursor = cursor;
    voice->clip->users++;
    tern_array_push(&audio->released, (Released){voice->source, voice->clip, audio->clock + RELEASE_SECONDS});
    voice->source = 0;
}

static void steer(const Audio *audio, const Moment *moment, Voice *voice, float gain)
{
    const TernSound *sound = &voice->sound;
    const ALuint source = voice->source;
    TernVec3 side = {0, 0, 0};
    if (voice->placed && !sound->centered && tern_vec3_length(voice->offset) > 0.05f) {
        const TernAffine to_ears = tern_affine_inverse(&moment->ears);
        side = tern_vec3_normalize(tern_affine_direction(&to_ears, voice->offset));
    }
    alSource3f(source, AL_POSITION, side.x, side.y, side.z);
    alSourcef(source, AL_PITCH, voice->pitch);
    alSourcef(source, AL_GAIN, gain);

    const bool wet = !sound->dry && is_in_the_world(sound->group);
    const float muffling = wet ? moment->hearing.underwater : 0;
    const ALuint slot = wet && audio->device.reverb != TERN_REVERB_NONE ? audio->device.reverb_slot : 0;
    if (muffling != voice->filtered || slot != voice->slot) {
        const ALint filter = tern_device_filter(audio->device.filter, muffling);
        alSourcei(source, AL_DIRECT_FILTER, filter);
        alSource3i(source, AL_AUXILIARY_SEND_FILTER, (ALint)slot, 0, filter);
        voice->filtered = muffling;
        voice->slot = slot;
    }
}

static void give_source(Audio *audio, const Moment *moment, Voice *voice)
{
    voice->source = audio->idle_sources.count ? tern_array_pop(&audio->idle_sources) : tern_device_source();
    if (!voice->source) {
        return;
    }
    alSourcei(voice->source, AL_BUFFER, (ALint)voice->clip->buffer);
    alSourcei(voice->source, AL_LOOPING, voice->loop);
    alSourcei(voice->source, AL_DIRECT_CHANNELS_SOFT, voice->clip->stereo);
    voice->filtered = -1;
    // From the middle of a wave it comes in at nothing, and the next frame raises it.
    steer(audio, moment, voice, voice->cursor > 0 ? 0 : voice->gain);
    if (voice->cursor > 0) {
        alSourcef(voice->source, AL_SEC_OFFSET, (ALfloat)voice->cursor);
    }
    alSourcePlay(voice->source);
}

static bool has_stopped(ALuint source)
{
    ALint state = AL_STOPPED;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    return state == AL_STOPPED;
}

static void keep_time(Audio *audio, const Moment *moment, Voice *voice)
{
    voice->ended |= voice->loop && !voice->renewed;
    voice->renewed = false;
    if (voice->loop && voice->clip && voice->clip->outdated) {
        take_source(audio, voice);
        tern_clip_release(audio, voice->clip);
        voice->clip = NULL;
        voice->cursor = 0;
    }
    if (voice->ended) {
        return;
    }
    if (!voice->clip) {
        voice->clip = tern_clip_acquire(audio, moment->world, voice);
        voice->ended = !voice->loop && (voice->clip ? !voice->clip->buffer : audio->clock > voice->born + LOAD_SECONDS);
    } else if (voice->source) {
        voice->ended = has_stopped(voice->source);
    } else if (voice->clip->buffer) {
        voice->cursor += (double)(moment->frame->dt * voice->pitch);
        voice->ended = !voice->loop && voice->cursor >= voice->clip->seconds;
        voice->cursor = fmod(voice->cursor, voice->clip->seconds);
    }
}

static bool outranks(const Rank *a, const Rank *b)
{
    if (a->priority != b->priority) {
        return a->priority > b->priority;
    }
    return a->loudness != b->loudness ? a->loudness > b->loudness : a->voice > b->voice;
}

// Keeps the best `most` in order. Nearly all the others fail at the first comparison.
static void rank(Audio *audio, Rank entry, size_t most)
{
    if (audio->ranks.count < most) {
        tern_array_push(&audio->ranks, entry);
    } else if (most == 0 || !outranks(&entry, &audio->ranks.items[most - 1])) {
        return;
    }
    size_t at = audio->ranks.count - 1;
    for (; at > 0 && outranks(&entry, &audio->ranks.items[at - 1]); at--) {
        audio->ranks.items[at] = audio->ranks.items[at - 1];
    }
    audio->ranks.items[at] = entry;
}

// Marks the winners.
static void compete(Audio *audio)
{
    const size_t most = (size_t)TERN_MIN(TERN_MAX(audio->mixer.voices, 0), MOST_HEARD);
    audio->ranks.count = 0;
    for (size_t i = 0; i < audio->voices.count; i++) {
        Voice *voice = &audio->voices.items[i];
        voice->wins = false;
        if (!voice->ended && voice->gain > 0 && voice->clip && voice->clip->buffer) {
            // A new effect replaces an old one that is as loud.
            const float advantage = voice->loop && voice->source ? HOLDERS_ADVANTAGE : 1;
            const bool lost = !voice->loop && !voice->source && voice->cursor > 0;
            rank(audio, (Rank){voice->sound.priority, voice->gain * (lost ? 1 / HOLDERS_ADVANTAGE : advantage), i},
                 most);
        }
    }
    for (size_t i = 0; i < audio->ranks.count; i++) {
        audio->voices.items[audio->ranks.items[i].voice].wins = true;
    }
}

// Keeps the order, in which a later voice is a newer one. Of too many effects that go unheard, the oldest are dropped.
static void forget_losers(Audio *audio)
{
    size_t unheard = 0, kept = 0;
    for (size_t i = audio->voices.count; i-- > 0;) {
        Voice *voice = &audio->voices.items[i];
        if (!voice->wins) {
            take_source(audio, voice);
            voice->ended |= !voice->loop && !voice->ended && ++unheard > MOST_UNHEARD_EFFECTS;
        }
    }
    for (size_t i = 0; i < audio->voices.count; i++) {
        const Voice *voice = &audio->voices.items[i];
        if (voice->ended) {
            tern_clip_release(audio, voice->clip);
        } else if (kept++ != i) {
            audio->voices.items[kept - 1] = *voice;
        }
    }
    audio->voices.count = kept;
}

void tern_voices_update(Audio *audio, const Moment *moment, TernAudioStatus *status)
{
    for (size_t i = audio->released.count; i-- > 0;) {
        if (audio->clock >= audio->released.items[i].until) {
            recycle(audio, i);
        }
    }
    for (size_t i = 0; i < audio->voices.count; i++) {
        keep_time(audio, moment, &audio->voices.items[i]);
    }
    compete(audio);
    forget_losers(audio);
    tern_map_clear(&audio->loop_by_entity);
    for (size_t i = 0; i < audio->voices.count; i++) {
        Voice *voice = &audio->voices.items[i];
        if (voice->source) {
            steer(audio, moment, voice, voice->gain);
        } else if (voice->wins) {
            give_source(audio, moment, voice);
        }
        if (voice->loop) {
            tern_map_set(&audio->loop_by_entity, tern_entity_bits(voice->entity), i);
        }
        ++*(voice->source ? &status->heard : &status->unheard);
    }
}

void tern_voices_clear(Audio *audio)
{
    for (size_t i = 0; i < audio->voices.count; i++) {
        take_source(audio, &audio->voices.items[i]);
    }
    while (audio->released.count) {
        recycle(audio, 0);
    }
    if (audio->idle_sources.count) {
        alDeleteSources((ALsizei)audio->idle_sources.count, audio->idle_sources.items);
    }
    tern_array_free(&audio->voices);
    tern_array_free(&audio->ranks);
    tern_array_free(&audio->released);
    tern_array_free(&audio->idle_sources);
    tern_map_free(&audio->loop_by_entity);
}
