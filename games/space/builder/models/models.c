#include "models.h"

#include "../builder.h"

#include <string.h>

static SpaceModelMaker *maker_of(const char *name)
{
    // The first whose name begins the part's.
    static const struct {
        const char *name;
        SpaceModelMaker *make;
    } makers[] = {
        {"capsule", space_model_capsule},
        {"pod", space_model_capsule},
        {"lander-cabin", space_model_cabin},
        {"probe-core", space_model_probe},
        {"tank-lander", space_model_lander_tank},
        {"tank", space_model_tank},
        {"adapter", space_model_adapter},
        {"nose", space_model_nose},
        {"engine-booster", space_model_booster},
        {"engine-heavy-upper", space_model_engine},
        {"engine-heavy", space_model_cluster},
        {"engine-side", space_model_side_engine},
        {"engine", space_model_engine},
        {"rcs", space_model_rcs},
        {"decoupler-side", space_model_side_decoupler},
        {"decoupler", space_model_decoupler},
        {"leg", space_model_leg},
        {"fin", space_model_fin},
        {"parachute", space_model_parachute},
    };
    for (size_t i = 0; i < TERN_COUNT(makers); i++) {
        if (strncmp(name, makers[i].name, strlen(makers[i].name)) == 0) {
            return makers[i].make;
        }
    }
    return space_model_ballast;
}

static bool make(const TernWorld *world, SpaceModelMaker *maker, const SpaceKind *kind, const char *stem,
                 const char *rest)
{
    Kit kit = kit_begin();
    char *name = tern_text_format("part-models/%s%s", stem, rest);
    maker(&kit, kind);
    const bool made = kit_finish(&kit, world, name).id != 0;
    tern_free(name);
    return made;
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    const TernWorld *world = tern_app_world(app);
    const SpaceKinds kinds = space_kinds(world);
    bool good = true;
    for (size_t i = 0; good && i < kinds.count; i++) {
        const SpaceKind *kind = &kinds.items[i];
        SpaceModelMaker *maker = maker_of(kind->name);
        good = kind->own || (make(world, maker, kind, kind->name, "") &&
                             (maker != space_model_decoupler ||
                              make(world, space_model_shroud, kind, "shroud", kind->name + strlen("decoupler"))));
    }
    return good;
}

const TernFeature space_part_models_feature = {
    .name = "part_models", .setup = setup, .needs = {"catalogue"}, .presentation = true};
