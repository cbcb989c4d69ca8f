// An exhibit as triangles on the screen.
#ifndef TOMB_MENU_FACETS_H
#define TOMB_MENU_FACETS_H

#include "../view/textures.h"
#include "showcase.h"

typedef struct TombFacetCorner {
    TernVec4 clip;
    TernVec3 normal; ///< With z toward the viewer.
    TernVec3 texel;  ///< u, v and the atlas's page, which is negative for a plain colour.
    TernVec2 glow;   ///< The exhibit's light and alpha.
    TernColor8 color;
} TombFacetCorner;

/// Zero is empty.
typedef struct TombFacets {
    TERN_ARRAY(TombFacetCorner) corners; ///< Three for each triangle, counter-clockwise.
    TERN_ARRAY(TombFacetCorner) vertices;
    TERN_ARRAY(TernTransform) pose;
} TombFacets;

/// Appends the model, with its bounds' middle at the exhibit's, and so large that it fills the exhibit's circle.
/// Clip space covers `area`. Without `textures`, textured faces are white.
void tomb_facets_add(TombFacets *facets, const TombLevelData *data, const TombModel *model,
                     const TombTextures *textures, const TombExhibit *exhibit, TernRect area);
void tomb_facets_free(TombFacets *facets);

#endif
