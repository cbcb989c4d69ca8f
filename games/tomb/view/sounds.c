// Plays what the rules ask to be heard, by the level's sound details.
#include "../world/sounds.h"
#include "../show/show.h"
#include "stage.h"

#include <stdio.h>

enum {
    ONCE_AT_A_TIME,
    RESTARTS,
    LOOPS,
    CENTRED = 1 << 12,
    ANY_PITCH = 1 << 13,
    ANY_VOLUME = 1 << 14,
};

/// A loop, which lasts while every tick asks for it.
TERN_COMPONENT(TombHum, presentation, (int32_t, id), (int32_t, item), (int32_t, source), (uint64_t, tick));
TERN_QUERY(Hums, entity(self), write(TombHum, hum), presentation_only);

/// The level whose samples have been made assets, and how many it has.
TERN_STRUCT(TombSamples, (uint64_t, level), (uint32_t, count));

static TernAsset sample_asset(const TernWorld *world, uint32_t index, char name[32])
{
    snprintf(name, 32, "tomb sample %u", index);
    return tern_asset(world, name);
}

static void load_samples(TernWorld *world, const TombLevel *level, TombSamples *samples)
{
    const TombLevelData *data = level->data;
    char name[32];
    for (uint32_t i = 0; i < samples->count; i++) {
        tern_asset_free(world, sample_asset(world, i, name));
    }
    *samples = (TombSamples){level->hash, data->sample_offsets.count};
    uint32_t bad = 0;
    for (uint32_t i = 0; i < samples->count; i++) {
        const uint32_t from = TERN_MIN(data->sample_offsets.items[i], data->samples.count);
        const uint32_t next = i + 1 < samples->count ? data->sample_offsets.items[i + 1] : 0;
        const uint32_t until = next > from && next < data->samples.count ? next : data->samples.count;
        sample_asset(world, i, name);
        TernSoundData *sound =
            until > from ? tern_sound_data_parse(name, data->samples.items + from, until - from) : NULL;
        const TernSoundData silence = {{22050, 1}, 1, &(int16_t){0}};
        if (!sound && bad++ == 0) {
            tern_log(TERN_LOG_WARNING, "%s: sample %u is silent: %s", level->name, i,
                     until > from ? tern_error() : "it is empty");
        }
        tern_asset_from_sound(world, name, sound ? sound : &silence);
        tern_sound_data_destroy(sound);
    }
}

// Returns how it repeats, or -1 if the level has no such sound.
static int describe(const Tomb *tomb, int32_t id, TernSound *sound)
{
    const TombLevelData *data = tomb->data;
    const uint32_t index = id >= 0 && id < TOMB_SOUND_IDS ? (uint32_t)data->sound_map[id] : UINT32_MAX;
    const TombSoundDetail *detail = index < data->sound_details.count ? &data->sound_details.items[index] : NULL;
    if (!detail || detail->first_sample >= data->sample_offsets.count) {
        return -1;
    }
    // Its loudness falls by 4 with each unit of distance.
    const float loudness = tern_min(detail->volume, 32767),
                drop = detail->flags & ANY_VOLUME ? tern_min(4096, loudness / 2) : 0;
    char name[32];
    *sound = TERN_VALUE(
        TernSound, .asset = sample_asset(tomb->world, detail->first_sample, name), .volume = (loudness - drop) / 32767,
        .volume_spread = drop > 0 ? drop / (loudness - drop) : 0, .pitch_spread = detail->flags & ANY_PITCH ? 0.1f : 0,
        .chance = detail->chance ? tern_min((float)detail->chance / 32768, 1) : 1, .radius = 0.5f,
        .range = tern_max(loudness / 4 / TOMB_METRE, 1), .linear = true, .centered = detail->flags & CENTRED,
        .repeat = (detail->flags & 3) == ONCE_AT_A_TIME ? TERN_REPEAT_SKIP : TERN_REPEAT_RESTART);
    for (uint32_t i = 1; i < (detail->flags >> 2 & 15u) && detail->first_sample + i < data->sample_offsets.count; i++) {
        sound->variants[i - 1] = sample_asset(tomb->world, detail->first_sample + i, name);
    }
    return detail->flags & 3;
}

static void hum(TernWorld *world, TernQuery *hums, const TombSound *asked, const TernSound *sound)
{
    TernEntity found = {0};
    tern_each (Hums, row, hums) {
        const bool same = row.hum->id == asked->id && row.hum->item == asked->item && row.hum->source == asked->source;
        found = same ? row.self : found;
    }
    if (tern_entity_is_null(found)) {
        found = tern_spawn(world, (TernSoundLoop, .sound = *sound));
    }
    tern_set(world, found,
             (TombHum, .id = asked->id, .item = asked->item, .source = asked->source,
              .tick = tern_resource(world, TernTime)->tick));
    if (asked->placed) {
        tern_set(world, found, (TernTransform, .position = tomb_metres_of(asked->position)));
    }
}

static void play(TernWorld *world, const Tomb *tomb, TernQuery *hums, const TombSound *asked)
{
    const TombSet *set = tern_resource(world, TombStage)->set;
    const TernEntity figure =
        (size_t)asked->item < set->figures.count ? set->figures.items[asked->item].root : (TernEntity){0};
    TernSound sound;
    const int mode = describe(tomb, asked->id, &sound);
    if (mode < 0) {
        return;
    }
    if (asked->stop) {
        tern_sound_stop(world, (TernEntity){0}, sound.asset);
    } else if (mode == LOOPS) {
        hum(world, hums, asked, &sound);
    } else if (!asked->placed) {
        tern_sound_play(world, &sound);
    } else if (!tern_entity_is_null(figure) && !tern_enabled(world, figure, TernHidden)) {
        tern_sound_play_on(world, figure, &sound);
    } else {
        tern_sound_play_at(world, tomb_metres_of(asked->position), &sound);
    }
}

TERN_SYSTEM(play_sounds, write_world(world), local(TombSamples, samples), query(Hums, hums),
            receive(TombSound, sounds, count))
{
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    if (tomb && samples->level != tomb->level->hash) {
        tern_despawn_all(world, TombHum);
        load_samples(world, tomb->level, samples);
    }
    for (size_t i = 0; tomb && i < count; i++) {
        play(world, tomb, hums, &sounds[i]);
    }
    const uint64_t tick = tern_resource(world, TernTime)->tick;
    tern_each (Hums, row, hums) {
        if (row.hum->tick != tick) {
            tern_despawn(world, row.self);
        }
    }
}

bool tomb_sounds_setup(TernApp *app)
{
    return tern_add_system(app, play_sounds, .stage = TERN_FRAME_UPDATE,
                           .after = {TOMB_PLACE_FIGURES, TOMB_PLAY_MUSIC});
}
