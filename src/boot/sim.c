#include "defaults.h"

TernApp *tern_app_create(const TernAppDesc *desc)
{
    return create_simulation(desc);
}
