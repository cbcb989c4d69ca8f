#include "mounts.h"

#define DATA_TRACK "FILE \"GAME.GOG\" BINARY\n  TRACK 01 MODE1/2352\n    INDEX 01 00:00:00\n"
#define LISTING "DATA/|DATA/LEVEL1.PHD 40000|DATA/README 5|"

enum {
    LEVEL_SIZE = 40000,
    // 21 sectors before the files, 1 for the small one and 20 for the level.
    DATA_SECTORS = 42,
};

static const char *level(void)
{
    static char text[LEVEL_SIZE + 1];
    for (size_t i = 0; i < LEVEL_SIZE; i++) {
        text[i] = (char)(1 + i % 101);
    }
    return text;
}

static void pack_data_track(TernText *out, size_t stride, size_t offset)
{
    TernText volume = {0};
    pack_iso(&volume, (Packed[]){{.path = "README.;1", "hello"}, {.path = "LEVEL1.PHD;1", level()}, {0}});
    assert_int_equal(volume.count, DATA_SECTORS * SECTOR);
    pack_sectors(out, &volume, stride, offset);
    tern_array_free(&volume);
}

// Every frame holds its own number, from `first`.
static void pack_sound(TernText *out, size_t first, size_t sectors)
{
    for (size_t frame = 0; frame < sectors * 588; frame++) {
        pack_number(out, first + frame, 4);
    }
}

static void pack_wav(TernText *out, size_t first, size_t sectors)
{
    pack_bytes(out, "RIFF", 4);
    pack_number(out, 36 + sectors * RAW, 4);
    pack_bytes(out, "WAVEfmt ", 8);
    static const uint32_t fields[][2] = {{16, 4}, {1, 2}, {2, 2}, {44100, 4}, {44100 * 4, 4}, {4, 2}, {16, 2}};
    for (size_t i = 0; i < TERN_COUNT(fields); i++) {
        pack_number(out, fields[i][0], fields[i][1]);
    }
    pack_bytes(out, "data", 4);
    pack_number(out, sectors * RAW, 4);
    pack_sound(out, first, sectors);
}

static void expect_track(const TernFiles *files, const char *path, size_t first_sector, size_t sectors)
{
    TernText wav = {0};
    pack_wav(&wav, first_sector * 588, sectors);
    expect_file(files, path, wav.items, wav.count);
    tern_array_free(&wav);
}

static void expect_game(const TernFiles *files)
{
    expect_file_text(files, "data/readme", "hello");
    expect_file_text(files, "data\\level1.phd", level());
    TernFileStream *stream = tern_files_open(files, "DATA/LEVEL1.PHD");
    char part[5000];
    assert_true(tern_file_stream_read(stream, 2047, part, sizeof part));
    assert_memory_equal(part, level() + 2047, sizeof part);
    tern_file_stream_close(stream);
}

// The data track and 80 sectors of sound.
static void put_image(const char *path)
{
    TernText image = {0};
    pack_data_track(&image, RAW, 16);
    pack_sound(&image, 0, 80);
    put_packed(path, &image);
}

static void put_sheet(const char *path, const char *text)
{
    keep_seed_for("cue", text, strlen(text));
    put_text(path, text);
}

TEST(an_image_mounts_without_a_sheet_whatever_its_sectors)
{
    static const size_t layouts[][2] = {{SECTOR, 0}, {RAW, 16}, {RAW, 24}, {2336, 8}};
    for (size_t i = 0; i < TERN_COUNT(layouts); i++) {
        TernText image = {0};
        pack_data_track(&image, layouts[i][0], layouts[i][1]);
        put_packed("disc.zip", &image);
        TernFiles *files = mount_path("disc.zip");
        expect_listing(files, "", 9, LISTING);
        expect_game(files);
        tern_files_destroy(files);
    }
}

// Track 2 is sectors 44 to 114, and track 3 from 117 to the end at 122. The sound starts at 42.
static void expect_three_tracks(const char *path)
{
    TernFiles *files = mount_path(path);
    expect_listing(files, "", 9, LISTING "cdda/|cdda/track02.wav 164684|cdda/track03.wav 11804|");
    expect_game(files);
    expect_track(files, "cdda/track02.wav", 2, 70);
    expect_track(files, "cdda/track03.wav", 75, 5);
    tern_files_destroy(files);
}

TEST(a_sheet_gives_files_and_sound_without_the_gaps)
{
    put_image("Spiel ü/game.gog");
    put_sheet("Spiel ü/GAME.DAT", DATA_TRACK "  TRACK 02 AUDIO\n    PREGAP 00:02:00\n    INDEX 01 00:00:44\n"
                                             "  TRACK 03 AUDIO\n    INDEX 00 00:01:39\n    INDEX 01 00:01:42\n");
    expect_three_tracks("Spiel ü/GAME.DAT");
}

TEST(ordinary_spellings_of_a_sheet_read_the_same)
{
    static const char *const heads[] = {"\ufeffFILE \"Mein Spiel ü.bin\" BINARY\r\n",
                                        "REM FILE \"other\" WAVE\nTITLE \"x\"\n\nfile Mein Spiel ü.bin binary \n",
                                        "FILE \"Mein Spiel \xfc.bin\" BINARY\r",
                                        "\tFILE\t\"C:\\RIPS\\MEIN SPIEL Ü.BIN\"\tBINARY\n",
                                        "FILE\"./Mein Spiel ü.bin\" BINARY\n"};
    static const char tail[] =
        "track 1 mode2/2352\r\nindex 1 0:0:0\r\n\r\nTRACK 02 Audio  \rFLAGS DCP\rINDEX 01 00:00:44\n"
        "INDEX 02 00:00:50\n\tTRACK  03\tAUDIO\nINDEX 00 00:01:39\nINDEX 01 00:01:42\x1a";
    put_image("Mein Spiel ü.bin");
    for (size_t i = 0; i < TERN_COUNT(heads); i++) {
        char *text = tern_text_format("%s%s", heads[i], tail);
        put_sheet("a.cue", text);
        expect_three_tracks("a.cue");
        if (i == 2) { // Each of its bytes is a code point.
            TernText wide = {0};
            pack_number(&wide, 0xfeff, 2);
            for (const char *c = text; *c; c++) {
                pack_number(&wide, (uint8_t)*c, 2);
            }
            put_packed("a.cue", &wide);
            expect_three_tracks("a.cue");
        }
        tern_free(text);
    }
}

static void keep_warning(void *text, TernLogLevel level, const char *message)
{
    tern_text_append(text, "%d %s", level, message);
}

TEST(tracks_in_sound_files_are_known_by_their_content)
{
    TernText bytes = {0}, warnings = {0};
    pack_data_track(&bytes, SECTOR, 0);
    put_packed("GAME.GOG", &bytes);
    put_text("music/02.mp3", "OggS and so on");
    pack_wav(&bytes, 0, 5);
    put_packed("both.wav", &bytes);
    put_sheet("a.cue",
              DATA_TRACK "FILE \"Music\\02.mp3\" MP3\nTRACK 02 AUDIO\nINDEX 01 00:00:00\n"
                         "FILE \"lost.ogg\" MP3\nTRACK 03 AUDIO\nINDEX 01 00:00:00\n"
                         "FILE both.wav WAVE\nTRACK 04 AUDIO\nINDEX 01 00:00:00\nTRACK 05 AUDIO\nINDEX 01 00:00:02\n");
    const TernLogSink sink = tern_log_set_sink((TernLogSink){.write = keep_warning, .user = &warnings});
    TernFiles *files = mount_path("a.cue");
    tern_log_set_sink(sink);
    assert_string_equal(warnings.items, "1 a.cue:7: leaving out track 3: lost.ogg: no such file");
    expect_game(files);
    expect_listing(files, "cdda", 0, "track02.ogg 14|track04.wav 4748|track05.wav 7100|");
    expect_file_text(files, "cdda/track02.ogg", "OggS and so on");
    expect_track(files, "cdda/track04.wav", 0, 2);
    expect_track(files, "cdda/track05.wav", 2, 3);
    tern_files_destroy(files);
    tern_array_free(&warnings);
}

TEST(a_sheet_and_its_image_mount_from_inside_a_zip)
{
    static const char sheet[] =
        "FILE a.bin BINARY\nTRACK 01 MODE1/2048\nINDEX 01 00:00:00\nTRACK 02 AUDIO\nINDEX 01 00:00:42\n";
    TernText image = {0};
    pack_data_track(&image, SECTOR, 0);
    pack_sound(&image, 0, 3);
    assert_true(tern_zip_save(
        "a.zip", (TernZipEntry[]){{"cd/a.cue", sheet, strlen(sheet)}, {"cd/a.bin", image.items, image.count}}, 2));
    tern_array_free(&image);
    TernFiles *files = mount_path("a.zip");
    assert_true(tern_files_mount_archive(files, &(TernArchiveDesc){.path = "cd/a.cue", .from = files}));
    expect_track(files, "cdda/track02.wav", 0, 3);
    expect_game(files);
    tern_files_destroy(files);
}

TEST(a_mistake_in_a_sheet_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"TRACK 01 AUDIO\n", "a.cue:1: a TRACK comes before any FILE"},
        {"FILE \"GAME.GOG\" BINARY\n", "a.cue:1: the sheet has no TRACK"},
        {"\nFILE \"GAME.GOG BINARY\n", "a.cue:2: expected FILE \"name\" BINARY"},
        {DATA_TRACK "TRACK 01 AUDIO\n", "a.cue:4: track 1 follows track 1"},
        {DATA_TRACK "TRACK 100 AUDIO\n", "a.cue:4: a track's number must be from 1 to 99"},
        {DATA_TRACK "TRACK 02 VIDEO\n", "a.cue:4: unknown mode \"VIDEO\""},
        {DATA_TRACK "TRACK 02 AUDIO\n", "a.cue:4: track 2 has no INDEX 01"},
        {DATA_TRACK "TRACK 02 AUDIO\nINDEX 01 00:00:75\n", "a.cue:5: expected INDEX 01 mm:ss:ff"},
        {DATA_TRACK "TRACK 02 AUDIO\nINDEX 00 00:00:50\nINDEX 01 00:00:49\n", "a.cue:6: this INDEX lies before"},
        {DATA_TRACK "TRACK 02 AUDIO\nINDEX 01 01:00:00\n", "a.cue:5: track 2 starts at byte 10584000 of \"GAME.GOG\""},
        {"FILE lost.bin BINARY\nTRACK 01 MODE1/2352\nINDEX 01 00:00:00\n", "a.cue:1: lost.bin: no such file"},
        {"FILE ../x.bin BINARY\nTRACK 01 AUDIO\nINDEX 01 00:00:00\n", "a.cue:1: the file \"../x.bin\" would leave"},
        {"FILE a.cue BINARY\nTRACK 01 MODE1/2352\nINDEX 01 00:00:00\n", "a.cue:3: track 1 of \"a.cue\" holds no ISO"},
    };
    put_image("GAME.GOG");
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        put_sheet("a.cue", cases[i][0]);
        expect_refusal((TernArchiveDesc){.path = "a.cue"}, cases[i][1]);
    }
    TernText large = {0};
    tern_text_append(&large, DATA_TRACK "%1048576s", "");
    put_packed("a.cue", &large);
    expect_refusal((TernArchiveDesc){.path = "a.cue"}, "at most 1048576 bytes");
}

TEST(a_damaged_volume_is_refused)
{
    TernText image = {0};
    pack_data_track(&image, RAW, 16);
    put_file("cut.bin", image.items, 30 * RAW);
    expect_refusal((TernArchiveDesc){.path = "cut.bin"}, "the entry \"DATA/LEVEL1.PHD\" reaches past the end");
    put_file("cut.bin", image.items, 18 * RAW);
    expect_refusal((TernArchiveDesc){.path = "cut.bin"}, "damaged or cut off");
    tern_array_free(&image);

    pack_iso(&image, (Packed[]){{.path = "A.TXT;1", "a"}, {.path = "B.TXT;1", "b"}, {0}});
    keep_seed_for("iso", image.items + 16 * SECTOR, 8 * SECTOR);
    // The root's third record is the folder DATA. Make it the root again.
    image.items[19 * SECTOR + 2 * 34 + 2] = 19;
    put_packed("loop.iso", &image);
    expect_refusal((TernArchiveDesc){.path = "loop.iso"}, "loop");

    pack_iso(&image, (Packed[]){{.path = "../../UP.TXT;1", "a"}, {0}});
    put_packed("up.iso", &image);
    expect_refusal((TernArchiveDesc){.path = "up.iso"}, "UP.TXT\" would leave its folder");
}

int run_disc_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_image_mounts_without_a_sheet_whatever_its_sectors),
        scratch_test(a_sheet_gives_files_and_sound_without_the_gaps),
        scratch_test(ordinary_spellings_of_a_sheet_read_the_same),
        scratch_test(tracks_in_sound_files_are_known_by_their_content),
        scratch_test(a_sheet_and_its_image_mount_from_inside_a_zip),
        scratch_test(a_mistake_in_a_sheet_is_named_with_its_line),
        scratch_test(a_damaged_volume_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
