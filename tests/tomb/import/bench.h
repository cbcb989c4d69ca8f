// Sources to import. Each test runs in a folder of its own, whose "home" is the user's.
#ifndef TOMB_TESTS_BENCH_H
#define TOMB_TESTS_BENCH_H

#include "support/scratch.h"
#include "tomb/build/builder.h"
#include "tomb/import/import.h"

#include <tern/io/archive.h>

#define GAMES "home/.local/share/tern-tomb/games"

int enter_home(void **state);
#define home_test(name) cmocka_unit_test_setup_teardown(name, enter_home, leave_scratch)

// Files to be packed. They last until the next test.

void add_file(const char *path, const void *bytes, size_t size);
void add_text(const char *path, const char *text);
/// One small room. Its number, at the place where the format has one, tells it from others.
void add_level(const char *path, uint32_t number);
/// A level with cinematic frames, an actor and no Lara.
void add_cutscene(const char *path);
/// Each of these writes the files that have been added, and forgets them.
void write_folder(const char *folder);
void write_zip(const char *path);
/// GAME.GOG, with a MODE1/2352 track of the files and then the audio tracks, and GAME.DAT, its sheet.
void write_disc(const char *folder, const TernZipEntry *tracks, size_t count);

/// The number of a level from add_level.
uint32_t level_number(const char *path);
/// The file's text until the next test; the test fails if there is none.
const char *text_of(const char *path);
/// Every path below a folder, in order, each followed by a space.
const char *listing_of(const char *folder);
/// Imports one game or pack, which lasts until the next test.
const TombImported *import_one(const char *path);
/// Runs the command in this process, checks its status, and returns all that it printed. The words end with null.
const char *run_import(int status, ...);

int run_game_tests(void);
int run_finding_tests(void);
int run_pack_tests(void);
int run_disc_test(void);

#endif
