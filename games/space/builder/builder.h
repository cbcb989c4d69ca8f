// The hangar, where craft are designed.
#ifndef SPACE_BUILDER_H
#define SPACE_BUILDER_H

#include <tern/app.h>

/// "builder": presentation, and the whole of its scenario.
extern const TernFeature space_builder_feature;
/// "part_models": the meshes that the stock prefabs name. It is presentation, and outlives scenarios.
extern const TernFeature space_part_models_feature;

#endif
