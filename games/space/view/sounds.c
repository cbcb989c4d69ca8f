// What a flight sounds like. Every sound is synthesised.
#include "../flight/flight.h"
#include "stage.h"
#include "synth.h"

typedef enum Voice {
    VOICE_ROAR,
    VOICE_HULL,
    VOICE_HISS,
    VOICE_WIND,
    VOICES,
} Voice;

static const SpaceSoundRecipe loops[VOICES] = {
    [VOICE_ROAR] = {"space/roar", 4, 330, 330, 28, 0, 70, 0},
    [VOICE_HULL] = {"space/hull", 3, 95, 95, 30, 0, 0, 0},
    [VOICE_HISS] = {"space/hiss", 1.5f, 5200, 5200, 1500, 0, 0, 0},
    [VOICE_WIND] = {"space/wind", 4, 750, 750, 380, 0, 0, 0},
};

static const SpaceSoundRecipe happenings[] = {
    [SPACE_IGNITION] = {"space/ignition", 1.1f, 1500, 140, 30, 52, 40, 0.04f},
    [SPACE_FLAMEOUT] = {"space/flameout", 0.9f, 700, 80, 40, 0, 25, 0.01f},
    [SPACE_SEPARATION] = {"space/separation", 0.6f, 4200, 400, 90, 110, 0, 0.002f},
    [SPACE_CHUTE_OPENS] = {"space/chute", 0.8f, 400, 2200, 160, 70, 30, 0.07f},
    [SPACE_TOUCH] = {"space/touch", 0.35f, 800, 120, 40, 75, 0, 0.003f},
    [SPACE_SPLASH] = {"space/splash", 1.6f, 1100, 4200, 300, 60, 0, 0.03f},
    [SPACE_EXPLOSION] = {"space/explosion", 3, 1900, 70, 24, 44, 55, 0.004f},
};

// What the batch systems have summed in this frame: each loop's power, and the air that carries it.
TERN_RESOURCE(SpaceDin, presentation, (float, power, VOICES), (float, air));
TERN_COMPONENT(SpaceVoice, presentation, (uint32_t, voice));

static bool is_flown(const SpacePilot *pilot, TernEntity craft)
{
    return pilot && tern_entity_equal(pilot->craft, craft);
}

// The share of a sound's amplitude that the air brings from a point. The ear is with the craft that is flown, which the
// frame follows.
static float carried(const SpaceDin *din, TernVec3 from)
{
    return tern_sqrt(din->air) * 60 / tern_max(tern_vec3_length(from), 60);
}

TERN_SYSTEM(hush, write_res(SpaceDin, din), res(SpaceUniverse, universe))
{
    const SpaceSight sight = space_sight(universe, universe->frame.body, 1, tern_vec3(0, 0, 0));
    *din = (SpaceDin){.air = tern_clamp(space_sight_air(&sight), 0, 1)};
}

TERN_SYSTEM(hear_engines, read(SpaceThruster, thruster), read(SpaceFitting, fitting), with(SpaceEngine), world(world),
            lookup(TernTransform), write_res(SpaceDin, din), optional_res(SpacePilot, pilot))
{
    const TernTransform *craft = tern_get(world, fitting->craft, TernTransform);
    if (thruster->output > 0 && craft) {
        const bool flown = is_flown(pilot, fitting->craft);
        const float power = thruster->output * thruster->output * tern_sqrt(tern_max(thruster->thrust, 0) / 1.4e6f);
        const float heard = carried(din, flown ? tern_vec3(0, 0, 0) : craft->position);
        din->power[VOICE_ROAR] += 0.6f * power * heard * heard;
        din->power[VOICE_HULL] += flown ? 0.16f * power : 0;
    }
}

TERN_SYSTEM(hear_rcs, read(SpaceThruster, thruster), read(SpaceFitting, fitting), with(SpaceRcs),
            write_res(SpaceDin, din), optional_res(SpacePilot, pilot))
{
    if (thruster->output > 0 && is_flown(pilot, fitting->craft)) {
        din->power[VOICE_HISS] += 0.004f * thruster->output;
    }
}

TERN_SYSTEM(hear_wind, entity(id), read(SpaceCraft, craft), write_res(SpaceDin, din), optional_res(SpacePilot, pilot))
{
    if (craft->pressure > 0 && is_flown(pilot, id)) {
        din->power[VOICE_WIND] = 0.3f * craft->pressure / (craft->pressure + 15000);
    }
}

TERN_SYSTEM(mix_voices, presentation_only, read(SpaceVoice, voice), write(TernSoundLoop, loop), res(SpaceDin, din),
            res(TernFrame, frame))
{
    const float volume = tern_clamp(tern_sqrt(din->power[voice->voice % VOICES]), 0, 0.8f);
    const float eased = tern_lerp(volume, loop->sound.volume, tern_exp(-22 * frame->dt));
    loop->sound.volume = eased > 1e-3f ? eased : 0;
    loop->sound.pitch = voice->voice == VOICE_HISS ? 1 : 0.75f + (voice->voice == VOICE_WIND ? 1.6f : 0.4f) * eased;
}

TERN_SYSTEM(hear_effects, receive(SpaceEffect, effects, count), world(world), send(TernSoundRequest),
            res(SpaceDin, din), optional_res(SpacePilot, pilot))
{
    // Of the same thing happening to many parts at once, the loudest is played.
    float volumes[TERN_COUNT(happenings)] = {0};
    for (size_t i = 0; i < count; i++) {
        const SpaceEffect *effect = &effects[i];
        const size_t what = (size_t)effect->what % TERN_COUNT(happenings);
        const bool felt = is_flown(pilot, effect->craft) || tern_vec3_length(effect->position) < 40;
        const bool by_speed = what == SPACE_TOUCH || what == SPACE_SPLASH;
        const float strength = by_speed                  ? tern_clamp(effect->speed / 8, 0.1f, 0.8f)
                               : what == SPACE_EXPLOSION ? 1
                                                         : 0.6f;
        volumes[what] = tern_max(volumes[what], strength * tern_max(carried(din, effect->position), felt ? 0.55f : 0));
    }
    for (size_t i = 0; i < TERN_COUNT(happenings); i++) {
        if (volumes[i] > 0.01f) {
            tern_play_sound(world, happenings[i].name, .volume = volumes[i], .pitch_spread = 0.08f);
        }
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (SpaceDin));
    for (uint32_t i = 0; i < VOICES; i++) {
        const TernSound sound = TERN_VALUE(TernSound, .asset = space_synthesise(world, &loops[i]), .volume = 0);
        tern_spawn(world, (SpaceVoice, .voice = i), (TernSoundLoop, .sound = sound));
    }
    for (size_t i = 0; i < TERN_COUNT(happenings); i++) {
        space_synthesise(world, &happenings[i]);
    }
    return tern_add_set(app, "hearing", .stage = TERN_FRAME_UPDATE, .after = {TERN_LABEL(hush)}, .serial = true) &&
           tern_add_system(app, hush, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, hear_engines, .sets = {"hearing"}) &&
           tern_add_system(app, hear_rcs, .sets = {"hearing"}) &&
           tern_add_system(app, hear_wind, .sets = {"hearing"}) &&
           tern_add_system(app, hear_effects, .sets = {"hearing"}) &&
           tern_add_system(app, mix_voices, .stage = TERN_FRAME_UPDATE, .after = {"hearing"});
}

const TernFeature space_sounds_feature = {
    .name = "sounds", .setup = setup, .needs = {"universe"}, .presentation = true};
