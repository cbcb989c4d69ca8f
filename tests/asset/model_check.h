#ifndef TERN_TESTS_MODEL_CHECK_H
#define TERN_TESTS_MODEL_CHECK_H

#include <tern/asset.h>

// Aborts unless the model keeps what its header promises. It reads every array to its end, for the sanitizers.
void check_model(const TernModelData *model);

#endif
