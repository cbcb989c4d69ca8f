// The settings' pages.
#ifndef TERN_UI_SETTINGS_PAGES_H
#define TERN_UI_SETTINGS_PAGES_H

#include "ui/widgets/tree.h"

#include <tern/ui/settings.h>

typedef struct Pages {
    bool asks_to_reset;
    bool listening;
    size_t changing; // The binding that waits for a key, or TERN_NO_BINDING for a new one.
    TernBinding old;
    char notice[256];
} Pages;

void tern_settings_pages(TernUi *ui, Pages *pages, TernSettings *settings, TernControls *controls);
void tern_bindings_page(TernUi *ui, Pages *pages, TernControls *controls);
// "Press a key", over the page.
void tern_bindings_prompt(TernUi *ui, Pages *pages, TernControls *controls);

#endif
