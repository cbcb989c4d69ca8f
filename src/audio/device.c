#include "device.h"

#include <AL/efx-presets.h>

enum {
    MOST_GAIN = 16
};

bool tern_device_open(Device *device, uint32_t capture_rate)
{
    const ALCint capture[][2] = {
        {ALC_FREQUENCY, (ALCint)capture_rate},
        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
        {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {ALC_HRTF_SOFT, ALC_FALSE},
        {0, 0},
    };
    *device = (Device){.handle = capture_rate ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL)};
    if (!device->handle) {
        return tern_set_error("there is no sound card");
    }
    device->context = alcCreateContext(device->handle, capture_rate ? (const ALCint *)capture : NULL);
    if (!device->context) {
        alcCloseDevice(device->handle);
        *device = (Device){0};
        return capture_rate ? tern_set_error("sound cannot be captured at %u Hz", capture_rate)
                            : tern_set_error("the sound card cannot be set up");
    }
    tern_device_enter(device);
    // Voices work out their own volume and pitch, which they need in order to compete.
    alDistanceModel(AL_NONE);
    alDopplerFactor(0);
    device->filter = tern_device_new_filter();
    tern_device_leave();
    return true;
}

void tern_device_close(Device *device)
{
    tern_device_enter(device);
    alDeleteFilters(1, &device->filter);
    if (device->reverb_slot) {
        alDeleteAuxiliaryEffectSlots(1, &device->reverb_slot);
    }
    tern_device_leave();
    alcDestroyContext(device->context);
    alcCloseDevice(device->handle);
    *device = (Device){0};
}

bool tern_device_is_connected(const Device *device)
{
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(device->handle, ALC_CONNECTED, 1, &connected);
    return connected != ALC_FALSE;
}

void tern_device_enter(const Device *device)
{
    alcSetThreadContext(device->context);
}

void tern_device_leave(void)
{
    alcSetThreadContext(NULL);
}

ALuint tern_device_source(void)
{
    ALuint source = 0;
    alGenSources(1, &source);
    if (source) {
        alSourcei(source, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcef(source, AL_MAX_GAIN, MOST_GAIN);
    }
    return source;
}

ALuint tern_device_new_filter(void)
{
    ALuint filter = 0;
    alGenFilters(1, &filter);
    alFilteri(filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    return filter;
}

ALint tern_device_filter(ALuint filter, float muffling)
{
    if (muffling <= 0) {
        return AL_FILTER_NULL;
    }
    alFilterf(filter, AL_LOWPASS_GAINHF, tern_pow(0.02f, muffling));
    return (ALint)filter;
}

void tern_device_fill(ALuint buffer, const TernSoundData *sound)
{
    alBufferData(buffer, sound->format.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, sound->samples,
                 (ALsizei)(sound->frames * sound->format.channels * sizeof *sound->samples),
                 (ALsizei)sound->format.rate);
}

static void load_reverb(ALuint slot, TernReverb reverb)
{
    static const EFXEAXREVERBPROPERTIES presets[] = {
        EFX_REVERB_PRESET_ROOM, EFX_REVERB_PRESET_STONEROOM, EFX_REVERB_PRESET_CONCERTHALL,
        EFX_REVERB_PRESET_CAVE, EFX_REVERB_PRESET_FOREST,
    };
    const EFXEAXREVERBPROPERTIES *preset = &presets[reverb - TERN_REVERB_ROOM];
    ALuint effect = 0;
    alGenEffects(1, &effect);
    alEffecti(effect, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    alEffectf(effect, AL_REVERB_DENSITY, preset->flDensity);
    alEffectf(effect, AL_REVERB_DIFFUSION, preset->flDiffusion);
    alEffectf(effect, AL_REVERB_GAIN, preset->flGain);
    alEffectf(effect, AL_REVERB_GAINHF, preset->flGainHF);
    alEffectf(effect, AL_REVERB_DECAY_TIME, preset->flDecayTime);
    alEffectf(effect, AL_REVERB_DECAY_HFRATIO, preset->flDecayHFRatio);
    alEffectf(effect, AL_REVERB_REFLECTIONS_GAIN, preset->flReflectionsGain);
    alEffectf(effect, AL_REVERB_REFLECTIONS_DELAY, preset->flReflectionsDelay);
    alEffectf(effect, AL_REVERB_LATE_REVERB_GAIN, preset->flLateReverbGain);
    alEffectf(effect, AL_REVERB_LATE_REVERB_DELAY, preset->flLateReverbDelay);
    alAuxiliaryEffectSloti(slot, AL_EFFECTSLOT_EFFECT, (ALint)effect);
    alDeleteEffects(1, &effect);
}

void tern_device_set_reverb(Device *device, TernReverb reverb, float volume)
{
    reverb = (unsigned)reverb <= TERN_REVERB_OUTDOORS ? reverb : TERN_REVERB_NONE;
    if (reverb != TERN_REVERB_NONE && !device->reverb_slot) {
        alGenAuxiliaryEffectSlots(1, &device->reverb_slot);
        device->reverb_volume = 1;
    }
    if (reverb != device->reverb && reverb != TERN_REVERB_NONE) {
        load_reverb(device->reverb_slot, reverb);
    }
    device->reverb = reverb;
    // Without reverb nothing more is sent to the slot, whose tail rings out.
    if (reverb != TERN_REVERB_NONE && volume != device->reverb_volume) {
        alAuxiliaryEffectSlotf(device->reverb_slot, AL_EFFECTSLOT_GAIN, volume);
        device->reverb_volume = volume;
    }
}
