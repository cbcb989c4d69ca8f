// The OpenAL device and what every voice shares. OpenAL is called only between tern_device_enter and _leave, so that
// each app has a context of its own.
#ifndef TERN_AUDIO_DEVICE_H
#define TERN_AUDIO_DEVICE_H

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>
#include <tern/audio.h>

typedef struct Device {
    ALCdevice *handle;
    ALCcontext *context;
    ALuint filter, reverb_slot; // The slot is made when reverb is first wanted.
    TernReverb reverb;
    float reverb_volume;
} Device;

// A card if `capture_rate` is 0. Returns false and sets tern_error().
bool tern_device_open(Device *device, uint32_t capture_rate);
// Every source and buffer must be gone. Call it outside.
void tern_device_close(Device *device);
bool tern_device_is_connected(const Device *device);
void tern_device_enter(const Device *device);
void tern_device_leave(void);

// One that is placed relative to the listener and keeps stereo channels apart. 0 if there are no more.
ALuint tern_device_source(void);
void tern_device_set_reverb(Device *device, TernReverb reverb, float volume);
// The filter to attach for that much muffling, at once: attaching copies it.
ALint tern_device_filter(ALuint filter, float muffling);
ALuint tern_device_new_filter(void);
void tern_device_fill(ALuint buffer, const TernSoundData *sound);

// Anything that is not a number gives `low`.
TERN_INLINE float bounded(float value, float low, float high)
{
    return value > low ? (value < high ? value : high) : low;
}

#endif
