// Lines that show for a few seconds, over everything. They come with tomb_show_feature.
#ifndef TOMB_NOTICES_H
#define TOMB_NOTICES_H

#include <tern/ui/notices.h>

/// Shows a line, translated if the catalogues have it. The system may write TernNotices and read TernUi.
void tomb_notify(TernWorld *world, const char *text);

#endif
