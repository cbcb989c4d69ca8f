#ifndef TERN_UI_TEXT_BUILT_IN_H
#define TERN_UI_TEXT_BUILT_IN_H

#include <tern/core.h>

const void *tern_built_in_font(bool bold, size_t *size);

#endif
