/// Lines such as "Saved" that show at the top of the screen for a few seconds, over the menus.
#ifndef TERN_UI_NOTICES_H
#define TERN_UI_NOTICES_H

#include <tern/ui/hud.h>

enum {
    TERN_MAX_NOTICES = 8
};

TERN_STRUCT(TernNotice, (char, text, 640), (TernColor8, color), (float, seconds)); ///< `seconds` are those left.

#define TERN_DEFAULTS_TernNotices                                                                                     \
    (.size = 18, .color = {255, 255, 255, 255}, .box = {.color = {11, 14, 24, 220}, .radius = 8}, .padding = {18, 8}, \
     .top = 20, .width = 0.7f, .max_lines = 3)
TERN_RESOURCE(TernNotices, presentation,
              // The game sets these. Lengths are in the HUD's units.
              (float, size), (bool, bold), (TernColor8, color), ///< Of the text, in the HUD's font.
              (TernBoxStyle, box), (TernVec2, padding),         ///< Around each.
              (float, top),                                     ///< Of the first box.
              (float, width),                                   ///< Text wraps at this share of the screen's width.
              (int, max_lines),                                 ///< At a time, up to TERN_MAX_NOTICES.
              (bool, hidden),                                   ///< Their time runs on.
              // The engine sets these.
              (TernNotice, lines, TERN_MAX_NOTICES)); ///< The newest first.

/// Shows a copy of `text` for long enough to read it, from a frame system that may write TernNotices. It takes the
/// place of the same line, or else of the oldest if there is no room. Returns it, for a colour or a time of its own.
TERN_API TernNotice *tern_notify(TernNotices *notices, const char *text);

/// "notices": a presentation feature that a game adds. Its argument is a TernNotices, or null for the defaults.
TERN_API const TernFeature *tern_notices_feature(void);

#endif
