// Particles and debug lines.
#include "renderer.h"

#include <math.h>

bool tern_effects_setup(TernApp *app, Renderer *renderer)
{
    (void)app, (void)renderer;
    return true;
}

void tern_effects_free(Renderer *renderer)
{
    (void)renderer;
}

void tern_effects_prepare(Renderer *renderer, const View *view)
{
    (void)renderer, (void)view;
}

float tern_effects_draw_beyond(Renderer *renderer, const View *view, float depth)
{
    (void)renderer, (void)view, (void)depth;
    return -INFINITY;
}

void tern_effects_draw_lines(Renderer *renderer, const View *view)
{
    (void)renderer, (void)view;
}
