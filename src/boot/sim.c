#include "defaults.h"

__attribute__((weak)) TernApp *tern_app_create(const TernAppDesc *desc)
{
    return create_simulation(desc, false);
}
