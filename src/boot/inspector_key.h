#ifndef TERN_BOOT_INSPECTOR_KEY_H
#define TERN_BOOT_INSPECTOR_KEY_H

#include <tern/app/feature.h>

// F12 and `--inspect`, where tern::inspector is to be had. Elsewhere it adds nothing.
extern const TernFeature tern_inspector_key;

#endif
