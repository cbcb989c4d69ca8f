#include "shared_type.h"

TERN_COMPONENT(Fuel, (float, litres));
TERN_COMPONENT(Cargo, (double, tonnes));

TernEntity spawn_fuel_in_a_library(TernWorld *world, float litres)
{
    return tern_spawn(world, (Fuel, .litres = litres));
}

void spawn_other_cargo_in_a_library(TernWorld *world)
{
    tern_spawn(world, (Cargo));
}
