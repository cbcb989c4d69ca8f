#include "bench.h"

#include "support/seeds.h"
#include "tomb/import/words.h"

#include <archive.h>
#include <archive_entry.h>

enum {
    SECTOR = 2048,
    RAW = 2352,
    GAP = 150, // Sectors before a track.
};

static TernArena arena;
static TERN_ARRAY(TernZipEntry) added;
static TERN_ARRAY(TombLibrary *) libraries;

static void forget(void)
{
    while (libraries.count) {
        tomb_library_destroy(tern_array_pop(&libraries));
    }
    tern_array_free(&libraries);
    tern_array_free(&added);
    tern_arena_free(&arena);
}

int enter_home(void **state)
{
    static const char *const UNSET[] = {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "WINEPREFIX"};
    forget();
    char folder[TERN_PATH_SIZE];
    if (enter_scratch(state) != 0 || !getcwd(folder, sizeof folder)) {
        return -1;
    }
    for (size_t i = 0; i < TERN_COUNT(UNSET); i++) {
        unsetenv(UNSET[i]);
    }
    return mkdir("home", 0777) | setenv("HOME", tomb_format(&arena, "%s/home", folder), 1);
}

void add_file(const char *path, const void *bytes, size_t size)
{
    tern_array_push(&added, (TernZipEntry){tern_arena_text(&arena, path), tern_arena_copy(&arena, bytes, size), size});
}

void add_text(const char *path, const char *text)
{
    add_file(path, text, strlen(text));
    keep_seed_for("tomb_lists", text, strlen(text));
}

static void add_built(const char *path, int type, uint32_t number)
{
    TombBuilder *builder = tomb_builder_create();
    TombShape nothing = {0};
    tomb_build_model(builder, type, &(TombJointDesc){.mesh = tomb_build_mesh(builder, &nothing)}, 1);
    tomb_build_animation(builder, &(TombAnimationDesc){0});
    tomb_build_room(builder, &(TombRoomDesc){.width = 1, .depth = 1});
    tomb_build_entity(builder, type, 0, tomb_floor_point(builder, 0, 0, 0), 0, 0);
    if (type != 0) {
        tomb_build_cinematic_frame(builder, (TombCinematicFrame){0});
    }
    TombLevelData *level = tomb_builder_finish(builder);
    level->number = number;
    size_t size = 0;
    void *file = tomb_level_encode(level, &size);
    add_file(path, file, size);
    tern_free(file);
    tomb_level_destroy(level);
}

void add_level(const char *path, uint32_t number)
{
    add_built(path, 0, number);
}

void add_cutscene(const char *path)
{
    add_built(path, 77, 0);
}

void write_folder(const char *folder)
{
    for (size_t i = 0; i < added.count; i++) {
        put_file(tomb_format(&arena, "%s/%s", folder, added.items[i].path), added.items[i].data, added.items[i].size);
    }
    added.count = 0;
}

void write_zip(const char *path)
{
    assert_true(tern_zip_save(path, added.items, added.count));
    added.count = 0;
}

static void put_bytes(TernText *out, const void *bytes, size_t size)
{
    const size_t at = out->count;
    tern_array_resize(out, at + size);
    bytes ? memcpy(out->items + at, bytes, size) : memset(out->items + at, 0, size);
}

static la_ssize_t take_bytes(struct archive *writer, void *out, const void *bytes, size_t size)
{
    (void)writer;
    put_bytes(out, bytes, size);
    return (la_ssize_t)size;
}

// With plain ISO 9660 names, as on the game's disc.
static TernText make_volume(void)
{
    TernText volume = {0};
    struct archive *writer = archive_write_new();
    assert_int_equal(archive_write_set_format_iso9660(writer), ARCHIVE_OK);
    assert_int_equal(archive_write_set_options(writer, "!joliet,!rockridge,!pad"), ARCHIVE_OK);
    assert_int_equal(archive_write_open(writer, &volume, NULL, take_bytes, NULL), ARCHIVE_OK);
    for (size_t i = 0; i < added.count; i++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, added.items[i].path);
        archive_entry_set_mode(entry, AE_IFREG | 0444);
        archive_entry_set_size(entry, (la_int64_t)added.items[i].size);
        assert_int_equal(archive_write_header(writer, entry), ARCHIVE_OK);
        assert_int_equal(archive_write_data(writer, added.items[i].data, added.items[i].size), added.items[i].size);
        archive_entry_free(entry);
    }
    assert_int_equal(archive_write_free(writer), ARCHIVE_OK);
    added.count = 0;
    return volume;
}

static uint8_t decimal_digits(size_t number)
{
    return (uint8_t)(number / 10 * 16 + number % 10);
}

static void put_index(TernText *sheet, int index, const TernText *image)
{
    const size_t sector = image->count / RAW;
    tern_text_append(sheet, "    INDEX %02d %02zu:%02zu:%02zu\r\n", index, sector / 75 / 60, sector / 75 % 60,
                     sector % 75);
}

void write_disc(const char *folder, const TernZipEntry *tracks, size_t count)
{
    TernText volume = make_volume(), image = {0}, sheet = {0};
    tern_text_append(&sheet, "FILE \"GAME.GOG\" BINARY\r\n  TRACK 01 MODE1/2352\r\n    INDEX 01 00:00:00\r\n");
    for (size_t i = 0; i < volume.count / SECTOR; i++) {
        const size_t at = i + GAP;
        put_bytes(&image, "\0\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff", 12);
        put_bytes(&image,
                  (uint8_t[]){decimal_digits(at / 75 / 60), decimal_digits(at / 75 % 60), decimal_digits(at % 75), 1},
                  4);
        put_bytes(&image, volume.items + i * SECTOR, SECTOR);
        put_bytes(&image, NULL, RAW - SECTOR - 16);
    }
    for (size_t i = 0; i < count; i++) {
        tern_text_append(&sheet, "  TRACK %02zu AUDIO\r\n", i + 2);
        put_index(&sheet, 0, &image);
        put_bytes(&image, NULL, (size_t)(i ? 2 : GAP) * RAW);
        put_index(&sheet, 1, &image);
        put_bytes(&image, tracks[i].data, tracks[i].size);
        put_bytes(&image, NULL, (RAW - image.count % RAW) % RAW);
    }
    put_file(tomb_format(&arena, "%s/GAME.GOG", folder), image.items, image.count);
    put_file(tomb_format(&arena, "%s/GAME.DAT", folder), sheet.items, sheet.count);
    tern_array_free(&volume);
    tern_array_free(&image);
    tern_array_free(&sheet);
}

uint32_t level_number(const char *path)
{
    size_t size = 0;
    void *bytes = tern_files_read(NULL, path, 1 << 24, &size);
    TombLevelData *level = bytes ? tomb_level_parse(path, bytes, size) : NULL;
    assert_non_null(level);
    const uint32_t number = level->number;
    tomb_level_destroy(level);
    tern_free(bytes);
    return number;
}

const char *text_of(const char *path)
{
    const char *text = tomb_keep(&arena, tern_files_read(NULL, path, 1 << 24, NULL));
    if (!text) {
        fail_msg("%s", tern_error());
    }
    return text;
}

const char *listing_of(const char *folder)
{
    TernFileList *list = tern_files_list(NULL, folder, 9);
    TernText text = {0};
    for (size_t i = 0; list && i < list->count; i++) {
        tern_text_append(&text, "%s ", list->entries[i].path);
    }
    tern_free(list);
    return text.items ? tomb_keep(&arena, text.items) : "";
}

const TombImported *import_one(const char *path)
{
    TombLibrary *library = tomb_import(&(TombImportDesc){.path = path});
    if (!library) {
        fail_msg("%s", tern_error());
    }
    assert_non_null(library);
    tern_array_push(&libraries, library);
    assert_int_equal(library->count, 1);
    return library->items;
}

const char *run_import(int status, ...)
{
    char *argv[8] = {"import"};
    int argc = 1;
    va_list words;
    va_start(words, status);
    while ((argv[argc] = va_arg(words, char *)) != NULL) {
        argc++;
    }
    va_end(words);
    fflush(NULL);
    const int out = dup(STDOUT_FILENO), errors = dup(STDERR_FILENO);
    const int files[] = {creat("stdout", 0666), creat("stderr", 0666)};
    dup2(files[0], STDOUT_FILENO);
    dup2(files[1], STDERR_FILENO);
    const int ended = tomb_import_command(argc, argv);
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    close(out), close(errors), close(files[0]), close(files[1]);
    const char *printed = tomb_format(&arena, "%s%s", text_of("stderr"), text_of("stdout"));
    if (ended != status) {
        fail_msg("the status is %d, not %d:\n%s", ended, status, printed);
    }
    return printed;
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "disc") == 0) {
        const int failed = run_disc_test();
        forget();
        return failed;
    }
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    // Games first: they fork, which is safe only before anything has started a thread.
    int failed = run_game_tests();
    failed += run_finding_tests();
    failed += run_pack_tests();
    forget();
    return failed;
}
