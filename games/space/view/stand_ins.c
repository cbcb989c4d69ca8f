// The inspector's gizmo for a craft on rails, whose transform follows from its flight.
#include "../flight/regimes.h"
#include "stage.h"

static TernTransform get_place(const TernWorld *world, const void *flight)
{
    return space_flight_place(tern_resource(world, SpaceUniverse), flight);
}

static void set_place(const TernWorld *world, void *flight, const TernTransform *place)
{
    space_flight_move(tern_resource(world, SpaceUniverse), flight, place);
}

TERN_SYSTEM(offer_gizmos, entity(id), read(SpaceFlight, flight), lookup(TernInspectable), commands(world),
            optional_res(TernInspection, inspection))
{
    static const TernInspectorPlacing placing = {"SpaceFlight", get_place, set_place};
    const bool wanted = inspection && flight->regime != SPACE_REGIME_RIGID;
    if (wanted && !tern_has(world, id, TernInspectable)) {
        tern_set(world, id, (TernInspectable, .placing = &placing));
    } else if (!wanted && tern_has(world, id, TernInspectable)) {
        tern_remove(world, id, TernInspectable);
    }
}

bool space_stand_ins_setup(TernApp *app)
{
    return tern_add_system(app, offer_gizmos, .stage = TERN_FRAME_UPDATE);
}
