// Telling components from the other reflected structs, for the list of those to add.
#include "outline.h"

#include "ecs/runner.h"

// The engine's, of which some are only ever looked up, by systems that declare the whole world.
static const char *const engine[] = {
    "TernAnimation",     "TernAnimationLayer", "TernAttachment", "TernBillboard",   "TernBody",        "TernCamera",
    "TernCameraAmbient", "TernCharacter",      "TernClipMarks",  "TernCollider",    "TernDetail",      "TernEmitter",
    "TernFollow",        "TernHidden",         "TernJoint",      "TernListener",    "TernMaterial",    "TernModel",
    "TernModelLights",   "TernPointLight",     "TernPose",       "TernPostEffects", "TernRenderState", "TernRootMotion",
    "TernSoundLoop",     "TernSpotLight",      "TernSun",        "TernTrack",       "TernTransform",   "TernWorldText",
    "TernWorldTransform"};

static void note_params(const Runner *runner, TernBitset *components, TernBitset *others)
{
    for (size_t i = 0; i < runner->params.count; i++) {
        const TernParam *param = &runner->params.items[i].param;
        const bool of_entity = param->kind < TERN_PARAM_RES || param->kind == TERN_PARAM_LOOKUP ||
                               param->kind == TERN_PARAM_WRITE_LOOKUP || param->kind == TERN_PARAM_REMOVED;
        if (param->type) {
            tern_bitset_set(of_entity ? components : others, param->type->id);
        }
    }
}

void tern_find_components(const TernWorld *world, TernBitset *components)
{
    const Store *store = world->store;
    TernBitset used = {0}, others = {0};
    const TernType *type = NULL;
    tern_edit_find_types();
    for (size_t i = 0; i < store->runners.count; i++) {
        note_params(store->runners.items[i], &used, &others);
    }
    for (size_t t = 0; t < store->tables.count; t++) {
        for (size_t i = 0; i < store->tables.items[t]->column_count; i++) {
            tern_bitset_set(&used, store->tables.items[t]->columns[i].type->id);
        }
    }
    for (size_t id = 0; (type = tern_type_at(id)) != NULL; id++) {
        for (size_t i = 0; !(type->flags & TERN_TYPE_BUNDLE) && i < type->field_count; i++) {
            const TernType *part = type->fields[i].type;
            tern_bitset_set(&others, part->element ? part->element->id : part->id);
        }
    }
    // A game's struct counts unless it is seen to be only a part, an event, a local or a resource.
    for (size_t id = 0; (type = tern_type_at(id)) != NULL; id++) {
        if (tern_bitset_has(&used, id) || (tern_type_label(type) == type->name && !tern_bitset_has(&others, id))) {
            tern_bitset_set(components, id);
        }
    }
    for (size_t i = 0; i < TERN_COUNT(engine); i++) {
        type = tern_type_find(engine[i]);
        if (type) {
            tern_bitset_set(components, type->id);
        }
    }
    tern_bitset_free(&used);
    tern_bitset_free(&others);
}
