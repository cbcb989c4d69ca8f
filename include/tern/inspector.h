/// The inspector: the library tern::inspector, which F12 opens in any game. See docs/inspector.md. A game needs nothing
/// from this header, since the engine loads the library if it lies beside its own, or finds it linked in.
#ifndef TERN_INSPECTOR_H
#define TERN_INSPECTOR_H

#include <tern/app/feature.h>

/// "inspector": a presentation feature, which is open when it is added. It takes no argument.
TERN_API const TernFeature *tern_inspector_feature(void);

#endif
