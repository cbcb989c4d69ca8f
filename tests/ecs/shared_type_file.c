#include "shared_type.h"

TERN_COMPONENT(Fuel, (float, litres));

TernEntity spawn_fuel_in_another_file(TernWorld *world, float litres)
{
    return tern_spawn(world, (Fuel, .litres = litres));
}
