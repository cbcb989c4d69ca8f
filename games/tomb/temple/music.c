// Our own game's music: a few scores, and the instruments that play them.
#include "works.h"

#include <string.h>
#include <tern/asset/sound.h>
#include <tern/core.h>

enum {
    RATE = TOMB_MUSIC_RATE,
    PARTIALS = 4,
    BLOCK = 64, ///< Samples for which a note's pitch and level are held.
};

typedef struct Instrument {
    float ratios[PARTIALS], levels[PARTIALS];
    float attack, decay, release; ///< In seconds. With no decay it holds, and a higher partial decays sooner.
    float vibrato, drop;          ///< Parts of its pitch. It starts `drop` sharp.
} Instrument;

static const Instrument HARP = {{1, 2, 3, 4.01f}, {1, 0.4f, 0.2f, 0.08f}, 0.004f, 0.8f, 1.2f, 0, 0};
static const Instrument FLUTE = {{1, 2, 3, 4}, {1, 0.22f, 0.1f, 0.03f}, 0.07f, 0, 0.25f, 0.005f, 0};
static const Instrument STRINGS = {{1, 1.004f, 2.003f, 2.995f}, {1, 0.7f, 0.45f, 0.25f}, 0.7f, 0, 1, 0.001f, 0};
static const Instrument BOW = {{1, 2, 3, 5}, {1, 0.8f, 0.6f, 0.3f}, 0.012f, 0.3f, 0.06f, 0, 0};
static const Instrument BELL = {{1, 2.76f, 5.4f, 2.01f}, {1, 0.3f, 0.1f, 0.25f}, 0.003f, 1.5f, 3, 0, 0};
static const Instrument DRUM = {{1, 1.59f, 2.3f, 3.6f}, {1, 0.5f, 0.3f, 0.2f}, 0.002f, 0.2f, 0.4f, 0, 0.7f};

/// Notes such as "F#4:3", for three beats; the length carries on to those after. "-" is a rest, and "+" joins a chord.
typedef struct Part {
    const Instrument *instrument;
    float level;
    const char *notes;
} Part;

typedef struct Score {
    int track;
    float beat, seconds;
    bool loops;
    Part parts[4];
} Score;

// clang-format off
static const Score SCORES[] = {
    {TOMB_TRACK_THEME, 0.3125f, 30, true, {
        {&HARP, 0.5f, "D3:1 A3 D4 F4 E4 A3  C3 G3 C4 E4 D4 G3  G2 D3 G3 B3 D4 B3  D3 A3 D4 F4 A4 F4 "
                      "F3 A3 C4 F4 E4 C4  C3 G3 C4 E4 G4 E4  G2 D3 B3 D4 G4 D4  A2 E3 A3 D4 C#4 A3 "
                      "A#2 F3 A#3 D4 F4 D4  F3 A3 C4 F4 A4 F4  G2 D3 G3 A#3 D4 A#3  A2 E3 A3 C4 E4 C4 "
                      "A#2 F3 A#3 D4 F4 A4  C3 G3 C4 E4 G4 E4  D3 A3 D4 E4 F#4 A4  D5 A4 F#4 E4 D4 A3"},
        {&FLUTE, 0.5f, "-:3 A4:2 D5:1 E5:3 D5:1 C5 E5 D5:4 B4:1 G4 A4:6 "
                       "-:2 A4:1 C5:2 F5:1 E5:3 G5:2 E5:1 D5:2 B4:1 D5:2 E5:1 E5:6 "
                       "F5:3 D5:2 F5:1 A5:4 G5:1 F5 G5:3 D5:2 F5:1 E5:4 C5:2 D5:2 F5:1 A5:3 G5:2 E5:1 C5:2 E5:1 D5:9"},
        {&STRINGS, 0.15f, "D2+A2+F3:6 C2+G2+E3 G2+D3+B3 D2+A2+F3 F2+C3+A3 C2+G2+E3 G2+D3+B3 A2+E3+A3 "
                          "A#2+F3+D4 F2+C3+A3 G2+D3+A#3 A2+E3+C4 A#2+F3+D4 C3+G3+E4 D2+A2+F#3:12"}}},
    {TOMB_TRACK_DANGER, 0.15f, 9, false, {
        {&BOW, 0.5f, "D3:1 D3 D#3 D3 D3 F3 D3 D#3  D3 D3 D#3 D3 D3 G#3 G3 F3  D3 D3 D#3 D3 D3 F3 D3 D#3 "
                     "D3 D3 D#3 D3 A#3 A3 G#3 A3 "
                     "D4 D4 D#4 D4 A3 A#3 A3 F3  D3+D2:6"},
        {&DRUM, 1, "D2:3 D2 A2:2 D2:3 D2 A2:1 A2 D2:3 D2 A2:2 D2:3 D2 A2:1 A2 D2:2 A2 D2:1 D2 A2 A2 D2:6"},
        {&STRINGS, 0.25f, "-:8 A4+D4 A#4+D#4 C5+F#4 D5+G#4 D5+A4:6"}}},
    {TOMB_TRACK_SHORE, 0.3333f, 14, false, {
        {&HARP, 0.5f, "G2:1 D3 G3 B3 D4 B3  D3 A3 D4 F#4 E4 A3  E3 B3 E4 G4 F#4 B3  C3 G3 C4 E4 G4 C5  E5:2 D5 B4 "
                      "A2:0.5 E3 A3 C#4 E4 A4 D3 A3 D4 F#4 A4 D5 F#5+D3:4"},
        {&FLUTE, 0.45f, "-:9 A4:2 D5:1 E5:3 D5:1 B4 D5 E5:5 -:7 A4:1 E5:2 F#5:1 A5:5"},
        {&STRINGS, 0.15f, "G2+D3:6 D2+A2+F#3 E2+B2+G3 C3+G3+E4:12 A2+E3+C#4:3 D2+A2+F#3+D4:6"}}},
    {TOMB_TRACK_DAWN, 0.3f, 8, false, {
        {&HARP, 0.5f, "-:2 D3:1 A3 D4 E4 A4:2 C3:1 G3 C4 E4 G4:2 D3:0.5 A3 D4 F#4 A4 D5:4"},
        {&FLUTE, 0.45f, "-:5 A4:2 D5:1 E5:3 D5:1 C5 E5 D5:7"},
        {&STRINGS, 0.2f, "D2+A2:8 C2+G2+E3:6 D2+A2+F#3+D4:8"}}},
    {TOMB_TRACK_CAVE, 1, 24, true, {
        {&STRINGS, 0.2f, "D2+A2:8 D2+G2:4 C2+G2 D2+A2:8"},
        {&HARP, 0.22f, "-:2 A3:0.5 D4 E4:5 -:3 G3:0.5 C4:4.5 F4:0.5 E4 D4:5"}}},
    {TOMB_TRACK_WIND, 1, 24, true, {
        {&STRINGS, 0.12f, "B2+F#3:6 G2+D3+F#4 E2+B2+F#4 F#2+C#3"},
        {&BELL, 0.2f, "-:1 F#5:0.75 B5 C#6:4.5 D6:0.75 A5:5.25 B5:0.5 G5 F#5:5 C#5:4"}}},
};
// clang-format on

typedef TERN_ARRAY(float) Samples;

/// Each partial is a point that turns on a circle.
static void play_note(Samples *out, const Instrument *instrument, float level, float hertz, float start, float seconds)
{
    const size_t first = (size_t)(start * RATE),
                 end = TERN_MIN(first + (size_t)((seconds + instrument->release) * RATE), out->count - BLOCK);
    float x[PARTIALS], y[PARTIALS] = {0}, loud = 0;
    memcpy(x, instrument->levels, sizeof x);
    for (size_t at = first; at < end; at += BLOCK) {
        const float time = (float)(at - first + BLOCK) / RATE,
                    fade = tern_clamp(1 - (time - seconds) / instrument->release, 0, 1);
        const float bend =
            1 + instrument->vibrato * tern_min(2 * time, 1) * tern_sin(32 * time) + instrument->drop / (1 + 60 * time);
        const float rise = (level * tern_min(time / instrument->attack, 1) * fade * fade - loud) / BLOCK;
        float cosine[PARTIALS], sine[PARTIALS];
        for (int k = 0; k < PARTIALS; k++) {
            const TernVec2 turn = tern_vec2_from_angle(TERN_TAU * hertz * bend * instrument->ratios[k] / RATE);
            const float keep = instrument->decay > 0 ? 1 - instrument->ratios[k] / (instrument->decay * RATE) : 1;
            cosine[k] = turn.x * keep;
            sine[k] = turn.y * keep;
        }
        for (float *sample = out->items + at; sample < out->items + at + BLOCK; sample++) {
            for (int k = 0; k < PARTIALS; k++) {
                const float turned = x[k] * cosine[k] - y[k] * sine[k];
                y[k] = x[k] * sine[k] + y[k] * cosine[k];
                x[k] = turned;
            }
            loud += rise;
            *sample += loud * (y[0] + y[1] + y[2] + y[3]);
        }
    }
}

/// The same in any locale.
static float read_beats(const char **text)
{
    float beats = 0, unit = 0;
    for (; **text && **text != ' '; ++*text) {
        if (**text == '.') {
            unit = 1;
        } else {
            unit /= 10;
            beats = unit > 0 ? beats + unit * (float)(**text - '0') : 10 * beats + (float)(**text - '0');
        }
    }
    return beats;
}

static void play_part(Samples *out, const Part *part, float beat)
{
    static const int SEMITONES[] = {0, 2, -9, -7, -5, -4, -2}; // From the octave's A.
    float now = 0, beats = 1;
    for (const char *text = part->notes; *text; text += strspn(text, " ")) {
        const char *note = text;
        text += strcspn(text, ": ");
        if (*text == ':') {
            text++;
            beats = read_beats(&text);
        }
        for (bool more = *note != '-'; more; more = note[-1] == '+') {
            const int sharp = note[1] == '#', pitch = SEMITONES[*note - 'A'] + sharp + 12 * (note[1 + sharp] - '4');
            play_note(out, part->instrument, part->level, 440 * tern_exp2((float)pitch / 12), now, beats * beat);
            note += 3 + sharp;
        }
        now += beats * beat;
    }
}

/// Echoes of echoes, as in a stone hall.
static void reverberate(Samples *out)
{
    static const size_t DELAYS[] = {1559, 2203, 3001, 4447};
    float *samples = out->items, muffled = 0;
    for (size_t i = DELAYS[3]; i < out->count; i++) {
        const float echo =
            samples[i - DELAYS[0]] - samples[i - DELAYS[1]] + samples[i - DELAYS[2]] - samples[i - DELAYS[3]];
        muffled += 0.5f * (echo - muffled);
        samples[i] += 0.13f * muffled;
    }
}

float *tomb_compose(int track, int *length)
{
    const Score *score = SCORES;
    while (score->track != track) {
        score++;
        TERN_ASSERT(score < SCORES + TERN_COUNT(SCORES), "there is no track %d", track);
    }
    *length = (int)(score->seconds * RATE);
    const size_t count = (size_t)*length, tail = 4 * RATE;
    Samples out = {.items = tern_alloc((count + tail) * sizeof(float)), .count = count + tail};
    for (size_t i = 0; i < TERN_COUNT(score->parts) && score->parts[i].instrument; i++) {
        play_part(&out, &score->parts[i], score->beat);
    }
    reverberate(&out);
    // What rings on past a loop's end is heard at its start.
    for (size_t i = 0; i < tail; i++) {
        out.items[i] += score->loops ? out.items[count + i] : 0;
        out.items[count - 1 - i] *= score->loops ? 1 : tern_min((float)i / RATE, 1);
    }
    const float peak = tern_samples_peak(out.items, count);
    const float gain = (score->loops && track != TOMB_TRACK_THEME ? 0.3f : 0.75f) / peak;
    for (size_t i = 0; i < count; i++) {
        out.items[i] *= gain;
    }
    return out.items;
}
