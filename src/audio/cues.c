// From events and components to voices. Ticks that are run again, skipped over or undone are sorted out here.
#include "audio.h"

// An effect is still played when its tick lies so far back, as after a rollback that changed it.
static const float LATE_SECONDS = 0.25f;
// For so long a tick that runs again does not repeat itself. After that it is being lived through again.
static const double MEMORY_SECONDS = 0.5;

// The place is left out, since a rollback may move a sound a little.
static uint64_t event_key(const TernSoundRequest *event)
{
    const uint64_t what = event->action == TERN_SOUND_TRACK
                              ? tern_hash_combine(event->track.asset.id, (uint64_t)event->track.channel)
                              : tern_sound_key(event->sound.asset, &event->sound.tone);
    return tern_hash_combine(tern_hash_combine(what, tern_entity_bits(event->entity)), event->action);
}

// Each memory answers for one event of each later run, so two like sounds in a tick stay two.
static bool is_repeat(Audio *audio, const TernSoundRequest *event)
{
    History *history = audio->history = audio->history ? audio->history : TERN_NEW(History);
    if (event->run != history->run) {
        history->run = event->run;
        history->earlier_highest_tick = history->highest_tick;
    }
    const uint64_t key = event_key(event);
    for (size_t i = 0; event->tick <= history->earlier_highest_tick && i < HISTORY_SIZE; i++) {
        Memory *memory = &history->items[i];
        if (memory->tick == event->tick && memory->key == key && memory->run != event->run &&
            audio->clock - memory->when <= MEMORY_SECONDS) {
            memory->run = event->run;
            return true;
        }
    }
    history->items[history->next++ % HISTORY_SIZE] = (Memory){event->tick, event->run, key, audio->clock};
    history->highest_tick = TERN_MAX(history->highest_tick, event->tick);
    return false;
}

static uint64_t late_ticks(const Moment *moment)
{
    return (uint64_t)tern_ceil(LATE_SECONDS / moment->time->dt);
}

static bool is_due(Audio *audio, const Moment *moment, const TernSoundRequest *event)
{
    const uint64_t now = moment->time->tick;
    if (event->tick == 0 || event->tick > now) {
        return event->tick == 0;
    }
    // The track that a skipped tick started is still the right one.
    const bool recent = now - event->tick < TERN_MAX(late_ticks(moment), moment->frame->ticks);
    return (recent || event->action == TERN_SOUND_TRACK) && !is_repeat(audio, event);
}

static float draw_share(Audio *audio, float spread)
{
    return 1 + bounded(spread, 0, 1) * tern_random_range(&audio->random, -1, 1);
}

static Voice *add_voice(Audio *audio, const TernWorld *world, const TernSound *sound, TernEntity entity)
{
    Voice voice = {.sound = *sound, .picked = sound->asset, .entity = entity, .born = audio->clock};
    uint32_t choices = sound->asset.id != 0;
    for (size_t i = 0; i < TERN_MAX_SOUND_VARIANTS; i++) {
        if (sound->variants[i].id) {
            tern_asset_request(world, sound->variants[i], TERN_ASSET_SOUND);
            voice.picked = tern_random_below(&audio->random, ++choices) == 0 ? sound->variants[i] : voice.picked;
        }
    }
    voice.volume_share = draw_share(audio, sound->volume_spread);
    voice.pitch_share = draw_share(audio, sound->pitch_spread);
    tern_array_push(&audio->voices, voice);
    return &audio->voices.items[audio->voices.count - 1];
}

static bool is_same_sound(const TernSound *a, const TernSound *b)
{
    return tern_sound_key(a->asset, &a->tone) == tern_sound_key(b->asset, &b->tone);
}

static void play(Audio *audio, const Moment *moment, const TernSoundRequest *event)
{
    const TernSound *sound = &event->sound;
    if (!(tern_random_float(&audio->random) < sound->chance)) {
        return;
    }
    for (size_t i = 0; sound->repeat != TERN_REPEAT_OVERLAP && i < audio->voices.count; i++) {
        Voice *other = &audio->voices.items[i];
        if (!other->loop && !other->ended && tern_entity_equal(other->entity, event->entity) &&
            is_same_sound(&other->sound, sound)) {
            if (sound->repeat == TERN_REPEAT_SKIP) {
                return;
            }
            other->ended = true;
        }
    }
    Voice *voice = add_voice(audio, moment->world, sound, event->entity);
    voice->tick = event->tick;
    voice->position = event->position;
    voice->placed = event->action == TERN_SOUND_PLAY_AT || tern_has(moment->world, event->entity, TernTransform);
    // What died in the tick that played it is heard from where it was last drawn.
    if (!tern_entity_is_null(event->entity) && !tern_alive(moment->world, event->entity)) {
        const TernAffine *last = NULL;
        voice->placed = tern_drawn_transforms(moment->drawn, &event->entity, 1, &last) == 1;
        voice->position = voice->placed ? tern_affine_position(last) : voice->position;
    }
}

static void stop(Audio *audio, TernEntity entity, TernAsset asset)
{
    for (size_t i = 0; i < audio->voices.count; i++) {
        Voice *voice = &audio->voices.items[i];
        voice->ended |= !voice->loop && (tern_entity_is_null(entity) || tern_entity_equal(entity, voice->entity)) &&
                        (!asset.id || asset.id == voice->sound.asset.id);
    }
}

void tern_cues_take(Audio *audio, const Moment *moment, const TernSoundRequest *events, size_t count)
{
    // A rewind silences what has not happened yet.
    for (size_t i = 0; moment->time->tick < audio->tick && i < audio->voices.count; i++) {
        audio->voices.items[i].ended |= audio->voices.items[i].tick > moment->time->tick + late_ticks(moment);
    }
    for (const TernSoundRequest *event = events; count > 0; count--, event++) {
        if (!is_due(audio, moment, event)) {
            continue;
        }
        if (event->action == TERN_SOUND_TRACK) {
            tern_tracks_request(audio, &event->track);
        } else if (event->action == TERN_SOUND_STOP) {
            stop(audio, event->entity, event->sound.asset);
        } else {
            play(audio, moment, event);
        }
    }
}

void tern_cues_renew_loop(Audio *audio, const Moment *moment, TernEntity entity, const TernSound *sound)
{
    const bool placed = tern_has(moment->world, entity, TernTransform);
    uint64_t index = 0;
    Voice *voice =
        tern_map_get(&audio->loop_by_entity, tern_entity_bits(entity), &index) ? &audio->voices.items[index] : NULL;
    if (!voice || !is_same_sound(&voice->sound, sound) || voice->placed != placed ||
        voice->sound.centered != sound->centered) {
        voice = add_voice(audio, moment->world, sound, entity);
    }
    voice->sound = *sound;
    voice->placed = placed;
    voice->loop = voice->renewed = true;
}
