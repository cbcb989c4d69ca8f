// The one texture from which clouds, smoke and flames take their shapes.
#ifndef SPACE_NOISE_H
#define SPACE_NOISE_H

#include <tern/core.h>

enum {
    SPACE_NOISE_SIZE = 512
};

/// A square that repeats. Each channel is about 0.5 on average. Red swirls, as weather does; green is plain; blue is
/// heaped, as cumulus is; and alpha is smooth. Free it with tern_free.
TernColor8 *space_noise_image(void);

#endif
