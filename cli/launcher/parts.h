// What the launcher's files share. It knows Tomb only as the program tern-tomb.
#ifndef TERN_CLI_LAUNCHER_PARTS_H
#define TERN_CLI_LAUNCHER_PARTS_H

#include "process.h"

#include <tern/input.h>
#include <tern/platform.h>
#include <tern/ui.h>

#define LAUNCHER_TITLE "Tern"
#define TOMB_PROGRAM "tern-tomb"
#define TOMB_KEYS "Arrows run · Space jumps · Control grabs and uses · Escape opens the menu"

enum {
    NAME_ROOM = 256
};

// One of Tern's own games or demos. Its picture is pictures/NAME.jpg.
typedef struct Offer {
    const char *name, *title, *line, *keys;
    const char *program, *arguments[2];
    const char *script; // An embedded file that becomes its argument.
} Offer;

// A game or a texture pack in Tomb's library.
typedef struct Imported {
    const char *name, *title;
    const char *place; // What tern-tomb is given for it.
    int levels, cutscenes, films, tracks, textures;
    uint64_t stamp; // Another import of it has another.
} Imported;

typedef TERN_ARRAY(Imported) ImportedList;
typedef TERN_ARRAY(const char *) Texts;

typedef struct Library {
    TernArena arena;
    ImportedList games, packs;
    const char *pack; // The chosen one's name, or null.
    char *error;      // Why it cannot be listed.
    bool stale;       // Set it to have it listed again.
    Process lister, pack_chooser;
} Library;

// The page of one imported game's levels.
typedef struct Levels {
    char game[NAME_ROOM]; // "" while the page is closed.
    char *output;         // Holds the titles.
    Texts titles;
    Process lister;
} Levels;

typedef struct Pictures {
    TernMap states; // By a hash of the file's name.
    Process maker;
    char *making, *draft; // The file that it is for, and the one that it writes.
} Pictures;

typedef struct Importer {
    TERN_ARRAY(char *) queue; // The first is being imported.
    Process process;
    bool cancelled, failed, reporting;
    TernText report;
    char game[NAME_ROOM], pack[NAME_ROOM]; // The last of each kind that the report tells of.
} Importer;

// The game that is being played.
typedef struct Session {
    Process process;
    char *title, *log, *settings;
    bool away; // The launcher's window is off the desktop.
} Session;

typedef struct Notice {
    char *title, *text;
} Notice;

typedef struct Launcher {
    char *programs;
    TernFiles *files;
    TernTranslations *words;
    // For the running frame.
    TernWorld *world;
    TernUi *ui;
    TernHud *hud;
    TernWindow *window; // Null when headless.

    Library library;
    Levels levels;
    Pictures pictures;
    Importer importer;
    Session session;
    struct Chooser *chooser;
    TERN_ARRAY(Notice) notices;
    bool picks_pack, asks_to_quit;
    int pack_row;
    char wanted[NAME_ROOM]; // The card that takes the focus when `wishes` changes, or when it appears.
    uint32_t wishes;
    const char *hint;    // For the card that has the focus.
    int frames_owed;     // To draw before resting, however slow they are.
    uint64_t stirred_ns; // When the picture last had a reason to change.
} Launcher;

// offers.c. Each list ends with a null name.
extern const Offer launcher_games[], launcher_demos[];

// launcher.c
void launcher_stir(Launcher *launcher);
void launcher_focus(Launcher *launcher, const char *card);

// words.c. The texts last until the frame ends.
#define launcher_fill(launcher, ...)                                                                 \
    launcher_fill_with((launcher), TERN_PP_FIRST(__VA_ARGS__),                                       \
                       (const TernPlaceholder[]){TERN_PP_EACH(TERN_PP_PLACEHOLDER, __VA_ARGS__){0}}, \
                       TERN_PP_MORE(__VA_ARGS__))
// Translates the pattern first.
const char *launcher_fill_with(Launcher *launcher, const char *pattern, const TernPlaceholder *values, size_t count);
// Such as "4 levels, 1 film".
const char *launcher_contents(Launcher *launcher, const Imported *imported);
// Cut, with an ellipsis, to one line of that width.
const char *launcher_shorten(Launcher *launcher, const char *text, float size, bool bold, float width);

// notices.c
void notice_add(Launcher *launcher, const char *title, const char *text);
// A long text in a dialog.
void notice_text(Launcher *launcher, const char *text);
void notices_show(Launcher *launcher);
void notices_free(Launcher *launcher);

// library.c
struct json_t;
// What a helper printed. Returns null and sets tern_error() to its complaint if it failed.
struct json_t *library_answer(const Process *process);
// One entry of an answer, whose texts it points to. Returns whether it is a pack.
bool library_read_entry(struct json_t *entry, Imported *imported);
const Imported *library_find(const ImportedList *list, const char *name);
void library_update(Launcher *launcher);
// Null is none.
void library_choose_pack(Launcher *launcher, const char *name);
void library_free(Library *library);

// levels.c
void levels_open(Launcher *launcher, const Imported *game);
void levels_update(Launcher *launcher);
void levels_close(Levels *levels);

// pictures.c
// Of that level, from 1: a placeholder until it has been made.
TernAsset picture_of(Launcher *launcher, const Imported *game, int level);
void pictures_update(Launcher *launcher);
// Deletes those of games that have left the library.
void pictures_prune(const Library *library);
void pictures_free(Pictures *pictures);

// art.c
TernAsset art_emblem(const TernWorld *world);
TernAsset art_import(const TernWorld *world);
TernAsset art_doorway(const TernWorld *world, uint64_t seed);

// importer.c
void importer_add(Launcher *launcher, const char *path);
void importer_update(Launcher *launcher);
void importer_show(Launcher *launcher);
void importer_free(Importer *importer);

// chooser.c
void chooser_open(Launcher *launcher);
void chooser_close(struct Chooser *chooser);
void chooser_show(Launcher *launcher);
bool chooser_is_open(const struct Chooser *chooser);
bool chooser_is_busy(const struct Chooser *chooser);
void chooser_destroy(struct Chooser *chooser);

// session.c
void session_play_offer(Launcher *launcher, const Offer *offer);
// Level 0 is the game's title.
void session_play_imported(Launcher *launcher, const Imported *game, int level);
void session_step_aside(Launcher *launcher);
void session_update(Launcher *launcher);
void session_show(Launcher *launcher);
// Ends the game, and takes over the settings that it leaves.
void session_end(Launcher *launcher);

// packs.c
void packs_open(Launcher *launcher);
void packs_show(Launcher *launcher);

// pages.c
void pages_show(Launcher *launcher);

#endif
