/// The window as a part of an app.
#ifndef TERN_PLATFORM_FEATURE_H
#define TERN_PLATFORM_FEATURE_H

#include <tern/input.h>
#include <tern/platform.h>

/// Set by the system "open_window" in TERN_STARTUP. Use the window from `main_thread` systems only.
TERN_RESOURCE(TernDisplay, presentation,    //
              opaque(TernWindow *, window), ///< Null when headless.
              (bool, missing));             ///< A window was wanted, but there is no display.

/// "platform": opens the window unless the app is headless, joins its devices to the controls, and quits when it is
/// closed. With no display it warns, and makes the app headless for five seconds of ticks unless `--ticks` says
/// otherwise. A default presentation feature of tern::tern.
TERN_API const TernFeature *tern_platform_feature(void);

#endif
