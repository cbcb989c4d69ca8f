#include "models.h"

void tomb_add_menu_models(TombBuilder *builder)
{
    (void)builder;
}
