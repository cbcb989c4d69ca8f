/// The player's settings and their ready-made pages. A game adds them with one line in a menu: `tern_ui_settings(ui);`
#ifndef TERN_UI_SETTINGS_H
#define TERN_UI_SETTINGS_H

#include <tern/render/settings.h>
#include <tern/scene/sound.h>
#include <tern/ui/widgets.h>

TERN_ENUM(TernAntialiasing, TERN_ANTIALIASING_AUTO, TERN_ANTIALIASING_OFF, TERN_ANTIALIASING_FXAA,
          TERN_ANTIALIASING_MSAA);

/// What the player chose. A field at its default leaves the game's own choice alone. A change, also by a frame system,
/// takes effect in the next frame and is saved.
#define TERN_DEFAULTS_TernSettings                                                                            \
    (.vsync = true, .volume = 1, .volumes = {1, 1, 1, 1, 1}, .text_size = 1, .field_of_view = 1, .rumble = 1, \
     .subtitles = true, .shake = true)
TERN_RESOURCE(TernSettings, presentation,        //
              (bool, fullscreen), (bool, vsync), //
              (int, width), (int, height),       ///< Of the window, up to 16,384.
              (TernQuality, quality),            //
              (TernAntialiasing, antialiasing),  //
              (TernSwitch, shadows), (TernSwitch, ambient_occlusion), (TernSwitch, bloom), //
              (float, volume), ///< From 0 to 1. Their squares multiply the game's in TernMixer.
              (float, volumes, TERN_SOUND_GROUP_COUNT), //
              (char, language, 32),                     ///< As for tern_language_set.
              (float, text_size),                       ///< Multiplies TernHud.zoom. From 0.5 to 2.
              (float, field_of_view),                   ///< Multiplies that of the screen's cameras. From 0.5 to 1.5.
              (float, rumble),                          ///< Multiplies TernControls.rumble. From 0 to 1.
              (bool, subtitles), (bool, shake));

TERN_ENUM(TernSettingsPage, TERN_PAGE_GRAPHICS, TERN_PAGE_SOUND, TERN_PAGE_LANGUAGE, TERN_PAGE_CONTROLS,
          TERN_PAGE_ACCESSIBILITY);

/// A button "Settings" that opens the pages. They hide the game's panels until the player leaves them.
TERN_API void tern_ui_settings(TernUi *ui);
/// Opens them with no button.
TERN_API void tern_ui_open_settings(TernUi *ui, TernSettingsPage page);
TERN_API bool tern_ui_settings_are_open(const TernUi *ui);

/// Shows a line of speech at the bottom, translated, in place of the last, unless the player has switched subtitles
/// off. A tick may send it.
TERN_EVENT(TernSubtitle, presentation, (char, text, 256), //
           (float, seconds));                             ///< Default: long enough to read it.

/// "settings": a default presentation feature of tern::tern, with the flag `--settings`.
TERN_API const TernFeature *tern_settings_feature(void);

#endif
