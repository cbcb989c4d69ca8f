#include "models.h"

void tomb_add_guns(TombBuilder *builder)
{
    (void)builder;
}
