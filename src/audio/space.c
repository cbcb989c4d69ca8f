// How loud and how high each voice is where the listener stands.
#include "audio.h"

static const float DOPPLER_SMOOTHING_SECONDS = 0.05f;

static bool was_teleported(const Moment *moment, TernEntity entity)
{
    for (; moment->teleport_count && !tern_entity_is_null(entity); entity = tern_parent(moment->world, entity)) {
        for (size_t i = 0; i < moment->teleport_count; i++) {
            if (tern_entity_equal(moment->teleports[i].entity, entity)) {
                return true;
            }
        }
    }
    return false;
}

// A point may date from before, between or after this frame's origin shifts, and a rollback sends a shift again. Shifts
// are long and sounds are near, so the right ones to apply are those that leave it nearest to where it is expected.
static TernVec3 shifted(const Moment *moment, TernVec3 point, TernVec3 expected)
{
    TernVec3 best = point;
    for (size_t i = moment->shift_count; i-- > 0;) {
        point = tern_vec3_sub(point, moment->shifts[i].offset);
        best = tern_vec3_distance(point, expected) < tern_vec3_distance(best, expected) ? point : best;
    }
    return best;
}

// Only the change of distance counts, so neither the origin nor a speed that both share matters.
static void locate(const Moment *moment, Voice *voice, float seconds, bool jumped)
{
    const TernVec3 ears = tern_affine_position(&moment->ears);
    if (tern_has(moment->world, voice->entity, TernTransform)) {
        const TernAffine transform = tern_world_transform(moment->world, voice->entity);
        voice->position = tern_affine_position(&transform);
    } else {
        voice->position = shifted(moment, voice->position, tern_vec3_add(ears, voice->offset));
    }
    voice->offset = tern_vec3_sub(voice->position, ears);
    const float distance = tern_vec3_length(voice->offset);
    if (!voice->located || jumped || was_teleported(moment, voice->entity)) {
        voice->distance = distance;
    } else if (seconds > 0) {
        const float speed = (distance - voice->distance) / seconds;
        // Anything faster is a cut that nobody announced.
        if (tern_abs(speed) < 0.5f * moment->hearing.speed_of_sound) {
            voice->receding = tern_lerp(speed, voice->receding, tern_exp(-seconds / DOPPLER_SMOOTHING_SECONDS));
        }
        voice->distance = distance;
    }
    voice->located = true;
}

static float falloff(const TernSound *sound, float distance)
{
    if (!(distance < sound->range)) {
        return 0;
    }
    const float radius = bounded(sound->radius, 0.001f, __FLT_MAX__);
    const float from = sound->linear ? radius : tern_max(radius, 0.5f * sound->range);
    const float fade = distance > from ? 1 - (distance - from) / (sound->range - from) : 1;
    return sound->linear || distance <= radius ? fade : fade * radius / distance;
}

static float doppler(const TernListener *hearing, float receding)
{
    const float mach =
        hearing->speed_of_sound > 0 ? bounded(hearing->doppler, 0, 100) * receding / hearing->speed_of_sound : 0;
    return 1 / bounded(1 + mach, 0.5f, 2);
}

void tern_space_update(Audio *audio, const Moment *moment)
{
    const uint64_t tick = moment->time->tick;
    const float seconds = tick > audio->tick ? (float)(tick - audio->tick) * moment->time->dt : 0;
    const bool jumped = tick < audio->tick || tick - audio->tick > moment->frame->ticks + 8u ||
                        !tern_entity_equal(audio->listener, moment->listener) ||
                        was_teleported(moment, moment->listener);
    for (size_t i = 0; i < audio->voices.count; i++) {
        Voice *voice = &audio->voices.items[i];
        const TernSound *sound = &voice->sound;
        voice->gain = bounded(sound->volume * voice->volume_share, 0, 16) * group_gain(audio, sound->group);
        voice->pitch = bounded(sound->pitch * voice->pitch_share, 0.01f, 16);
        if (voice->placed) {
            locate(moment, voice, seconds, jumped);
            voice->gain *= bounded(falloff(sound, tern_vec3_length(voice->offset)), 0, 1);
            voice->pitch *= doppler(&moment->hearing, voice->receding);
        }
        // What a frame plays during a pause, such as a menu's click, is meant to be heard.
        const bool of_the_game = is_in_the_world(sound->group) && (voice->loop || voice->tick);
        if (audio->mixer.paused || (moment->frame->paused && of_the_game)) {
            voice->gain = voice->pitch = 0;
        }
    }
}
