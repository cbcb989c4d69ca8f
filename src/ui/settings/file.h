// The settings' file; see docs/format-input.md.
#ifndef TERN_UI_SETTINGS_FILE_H
#define TERN_UI_SETTINGS_FILE_H

#include <tern/io/yaml.h>
#include <tern/ui/settings.h>

// These return false and set tern_error(). Reading then leaves `settings` as it was.
bool tern_settings_read(const TernYaml *root, TernSettings *settings);
bool tern_settings_load(const char *path, TernSettings *settings);
bool tern_settings_save(const char *path, const TernSettings *settings);

// Brings what a game wrote into the ranges that a file may hold.
void tern_settings_clamp(TernSettings *settings);

#endif
