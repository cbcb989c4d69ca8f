// two_tones.ogg is half a second at 22,050 Hz, with 440 Hz on the left and 1,000 Hz on the right at half of full scale:
//   sox -n -r 22050 -c 2 -b 16 two.wav synth 0.5 sine 440 sine 1000 vol 0.5 && oggenc -q 4 --serial 1 two.wav
#include "support/scratch.h"
#include "support/seeds.h"
#include "support/wav.h"

#include <tern/asset.h>

static TernSoundData *parse(TernText *file)
{
    keep_seed_for("sound", file->items, file->count);
    TernSoundData *sound = tern_sound_data_parse("a.wav", file->items, file->count);
    tern_array_free(file);
    return sound;
}

static void expect_refusal(TernText file, const char *cause)
{
    assert_null(parse(&file));
    assert_int_equal(strncmp(tern_error(), "a.wav: ", 7), 0);
    assert_error_contains(cause);
}

static void expect_samples(TernText file, int a, int b, int c)
{
    TernSoundData *sound = parse(&file);
    assert_non_null(sound);
    assert_true(sound->frames == 3 && sound->format.rate == 11025 && sound->format.channels == 1);
    assert_true(sound->samples[0] == a && sound->samples[1] == b && sound->samples[2] == c);
    tern_sound_data_destroy(sound);
}

static TernText three(unsigned encoding, unsigned bits, uint64_t a, uint64_t b, uint64_t c)
{
    TernText file = wav_header(encoding, 1, 11025, bits, 3 * bits / 8);
    put_little(&file, a, bits / 8);
    put_little(&file, b, bits / 8);
    put_little(&file, c, bits / 8);
    return file;
}

static float *as_floats(TernSoundData *sound, size_t frames)
{
    assert_non_null(sound);
    assert_int_equal(sound->frames, frames);
    float *samples = tern_alloc(frames * sound->format.channels * sizeof *samples);
    for (size_t i = 0; i < frames * sound->format.channels; i++) {
        samples[i] = (float)sound->samples[i] / 32768;
    }
    tern_sound_data_destroy(sound);
    return samples;
}

static TernText two_tones(void)
{
    TernText file = {0};
    file.items = tern_files_read(NULL, FIXTURES "/two_tones.ogg", 1 << 20, &file.count);
    assert_non_null(file.items);
    file.capacity = file.count;
    return file;
}

TEST(every_width_of_wav_gives_the_same_levels)
{
    expect_samples(three(1, 8, 0, 128, 192), -32768, 0, 16384);
    expect_samples(three(1, 16, 0x8000, 0, 0x4000), -32768, 0, 16384);
    expect_samples(three(1, 24, 0x800000, 0, 0x400000), -32768, 0, 16384);
    expect_samples(three(1, 32, 0x80000000, 0, 0x40000000), -32768, 0, 16384);
    // -1, NaN and 0.5; then -1, 2 and 0.5.
    expect_samples(three(3, 32, 0xbf800000, 0x7fc00000, 0x3f000000), -32768, 0, 16384);
    expect_samples(three(3, 64, 0xbff0ull << 48, 0x4000ull << 48, 0x3fe0ull << 48), -32768, 32767, 16384);
}

TEST(a_wav_may_be_extensible_piped_and_full_of_other_chunks)
{
    TernText plain = three(0xfffe, 16, 1, 2, 3), file = {0};
    put_bytes(&file, plain.items, 12);
    put_bytes(&file, "LIST\3\0\0\0abc\0fmt \50\0\0\0", 20);
    put_bytes(&file, plain.items + 20, 16);
    put_bytes(&file, "\26\0\20\0\4\0\0\0\1\0\0\0\0\0\20\0\x80\0\0\xaa\0\x38\x9b\x71", 24);
    put_bytes(&file, "data\xff\xff\xff\xff", 8);
    put_bytes(&file, plain.items + 44, 6);
    tern_array_free(&plain);
    expect_samples(file, 1, 2, 3);
}

TEST(a_bad_wav_is_refused_with_its_place_and_cause)
{
    expect_refusal(three(2, 8, 0, 0, 0), "byte 20: encoding 2 is compressed");
    expect_refusal(three(3, 16, 0, 0, 0), "byte 34: a sample cannot have 16 bits");
    expect_refusal(wav_header(1, 6, 48000, 16, 0), "6 channels");
    expect_refusal(wav_header(1, 1, 0, 16, 0), "its rate is 0 Hz");
    expect_refusal(wav_header(1, 1, 8000, 16, 0), "no samples");
    expect_refusal(wav_header(1, 1, 8000, 16, 100), "byte 36: it is cut short, with 0 of a chunk's 100 bytes");
    for (size_t size = 0; size < 50; size++) {
        TernText file = three(1, 16, 1, 2, 3);
        file.count = size;
        expect_refusal(file, size < 12 ? "neither WAV nor Ogg Vorbis" : "byte");
    }
    TernText endless = {0};
    put_bytes(&endless, "RIFF\0\0\0\0WAVE", 12);
    for (int i = 0; i < 1100; i++) {
        put_bytes(&endless, "JUNK\0\0\0\0", 8);
    }
    expect_refusal(endless, "over 1024 chunks");
}

TEST(a_sound_past_the_limit_is_refused_whole_but_can_be_read_in_parts)
{
    TernText header = wav_header(1, 1, 8000, 8, TERN_MAX_SOUND_SAMPLES + 1);
    put_file("Lång.WAV", header.items, header.count);
    tern_array_free(&header);
    assert_int_equal(truncate("Lång.WAV", 44 + TERN_MAX_SOUND_SAMPLES + 1), 0);
    assert_null(tern_sound_data_load(NULL, "Lång.wav"));
    assert_error_contains("Lång.wav: it has over 67108864 samples");
    TernSoundFormat format;
    TernSoundReader *reader = tern_sound_reader_open(NULL, "Lång.wav", (TernSoundDecoders){0}, &format);
    int16_t samples[4];
    size_t got = 0;
    assert_true(reader && tern_sound_reader_read(reader, samples, 4, &got) && got == 4 && samples[3] == -32768);
    tern_sound_reader_close(reader);
}

TEST(vorbis_gives_the_tones_that_were_encoded)
{
    TernText file = two_tones();
    float *samples = as_floats(parse(&file), 11025);
    assert_near(amplitude_at(samples, 2, 11025, 440.0 / 22050), 0.5, 0.02);
    assert_near(amplitude_at(samples + 1, 2, 11025, 1000.0 / 22050), 0.5, 0.02);
    assert_near(amplitude_at(samples, 2, 11025, 1000.0 / 22050), 0, 0.01);
    tern_free(samples);

    TernSoundFormat format;
    TernSoundReader *reader = tern_sound_reader_open(NULL, FIXTURES "/two_tones.ogg", (TernSoundDecoders){0}, &format);
    assert_non_null(reader);
    TernSoundData *first = tern_sound_reader_rest(reader);
    assert_true(tern_sound_reader_rewind(reader));
    TernSoundData *second = tern_sound_reader_rest(reader);
    assert_true(first && second && second->frames == 11025);
    assert_memory_equal(first->samples, second->samples, 11025 * sizeof(int16_t[2]));
    tern_sound_data_destroy(first);
    tern_sound_data_destroy(second);
    tern_sound_reader_close(reader);
}

// chained.ogg is `cat two.ogg other.ogg`, where the second was made alike with --serial 2.
TEST(chained_vorbis_plays_each_link)
{
    tern_free(as_floats(tern_sound_data_load(NULL, FIXTURES "/chained.ogg"), 22050));
}

TEST(damaged_vorbis_is_refused)
{
    TernText file = two_tones();
    file.count = 1000;
    expect_refusal(file, "before byte 1000");
    file = two_tones();
    file.items[file.count - 100] ^= 1;
    expect_refusal(file, "no last page comes before byte 5102");
    file = two_tones();
    file.count -= 100;
    expect_refusal(file, "no last page comes before byte 5002");
}

TEST(a_tone_has_its_pitch_slide_and_envelope)
{
    const TernTone tone = {.frequency = 400, .seconds = 1, .slide = 2, .attack = 0.2f, .hold = 0.3f};
    float *samples = as_floats(tern_sound_data_from_tone(&tone, false), 44100);
    static const double levels[][2] = {{0.1, 0.5}, {0.35, 1}, {0.875, 0.25}};
    for (size_t i = 0; i < TERN_COUNT(levels); i++) {
        const float *around = samples + lround(levels[i][0] * 44100) - 220;
        const double frequency = 400 * exp2(2 * levels[i][0]) / 44100;
        assert_near(frequency_of(around, 1, 441) / frequency, 1, 0.01);
        assert_near(amplitude_at(around, 1, 441, frequency), 0.5 * levels[i][1], 0.01);
    }
    assert_near(samples[0], 0, 1e-3);
    assert_near(samples[44099], 0, 1e-3);
    tern_free(samples);
}

TEST(each_wave_has_the_harmonics_of_its_fourier_series)
{
    static const double harmonics[][3] = {
        [TERN_WAVE_SINE] = {1, 0, 0},
        [TERN_WAVE_TRIANGLE] = {0.8106, 0, 0.8106 / 9},
        [TERN_WAVE_SQUARE] = {1.2732, 0, 1.2732 / 3},
        [TERN_WAVE_SAW] = {0.6366, 0.6366 / 2, 0.6366 / 3},
    };
    for (size_t wave = 0; wave < TERN_COUNT(harmonics); wave++) {
        float *samples = as_floats(tern_sound_data_from_tone(&(TernTone){200, .wave = (TernWave)wave}, true), 8820);
        for (int n = 1; n <= 3; n++) {
            assert_near(amplitude_at(samples, 1, 8820, n * 200.0 / 44100), 0.5 * harmonics[wave][n - 1], 0.003);
        }
        tern_free(samples);
    }
    // Even levels within 1/2 have a mean square of 1/12, of which the lines between them keep 2/3.
    float *noise = as_floats(tern_sound_data_from_tone(&(TernTone){1000, 1, TERN_WAVE_NOISE, .hold = 1}, false), 44100);
    double power = 0;
    for (size_t i = 0; i < 44100; i++) {
        power += noise[i] * noise[i] / 44100;
    }
    assert_near(power, 1.0 / 18, 0.003);
    assert_near(amplitude_at(noise, 1, 44100, 1000.0 / 44100), 0, 0.03);
    tern_free(noise);
    const TernTone wild = {NAN, INFINITY, (TernWave)99, INFINITY, -1, NAN, INFINITY};
    tern_free(as_floats(tern_sound_data_from_tone(&wild, false), 441000));
}

TEST(a_loop_begins_as_it_would_have_gone_on_and_keeps_its_power)
{
    float samples[] = {1, 1, 1, 1, 1, -3, 2, 2, 2, 2};
    tern_samples_loop(samples, 6, 4);
    for (int i = 0; i < 4; i++) {
        assert_near(samples[i], sqrt(i / 4.0) + 2 * sqrt(1 - i / 4.0), 1e-6);
    }
    assert_true(samples[4] == 1 && tern_samples_peak(samples, 6) == 3);
    assert_true(tern_samples_peak(samples, 0) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_of_wav_gives_the_same_levels),
        cmocka_unit_test(a_wav_may_be_extensible_piped_and_full_of_other_chunks),
        cmocka_unit_test(a_bad_wav_is_refused_with_its_place_and_cause),
        scratch_test(a_sound_past_the_limit_is_refused_whole_but_can_be_read_in_parts),
        cmocka_unit_test(vorbis_gives_the_tones_that_were_encoded),
        cmocka_unit_test(chained_vorbis_plays_each_link),
        cmocka_unit_test(damaged_vorbis_is_refused),
        cmocka_unit_test(a_tone_has_its_pitch_slide_and_envelope),
        cmocka_unit_test(each_wave_has_the_harmonics_of_its_fourier_series),
        cmocka_unit_test(a_loop_begins_as_it_would_have_gone_on_and_keeps_its_power),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
