// Draws films' pictures.
#ifndef TERN_VIDEO_PROJECTOR_H
#define TERN_VIDEO_PROJECTOR_H

#include "reel.h"

#include <tern/render.h>

// Each is made when it is first needed.
typedef struct Projector {
    TernEffect plain, cubic;
} Projector;

// A film's picture on the GPU.
typedef struct Slide {
    TernTexture texture;
    uint64_t number; // Of the picture that it holds.
    bool has_mips;
} Slide;

// A null picture is black. Each returns false and sets tern_error() if the device refuses.
bool tern_project_on_screen(Projector *projector, TernGfx *gfx, Slide *slide, const Picture *picture);
bool tern_project_on_texture(Projector *projector, TernCanvas *canvas, Slide *slide, const Picture *picture,
                             TernAsset texture);

#endif
