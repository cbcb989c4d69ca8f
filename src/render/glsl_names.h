// Reads enough of GLSL to keep a game's names apart from the renderer's, which may therefore change freely.
#ifndef TERN_RENDER_GLSL_NAMES_H
#define TERN_RENDER_GLSL_NAMES_H

#include <tern/core.h>

#define RENAMED_PREFIX "game_"

// A list of names is a text with a space before and after each.
bool tern_glsl_lists(const TernText *list, const char *name, size_t length);
// Adds the variables, functions, structs, blocks and macros that a source declares outside functions.
void tern_glsl_find_globals(const char *source, TernText *list);
// Whether the word is there outside comments.
bool tern_glsl_has_word(const char *source, const char *word);
// Appends a game's source, line for line, and then forgets its macros. Those of its globals that are `taken` get
// RENAMED_PREFIX, and are added to `renamed`.
void tern_glsl_append_apart(TernText *text, const char *source, const TernText *taken, TernText *renamed);

#endif
