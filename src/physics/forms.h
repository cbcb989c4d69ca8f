// Forms: the solver's shapes for a collider at one stretch, shared by all colliders that are alike.
#ifndef TERN_PHYSICS_FORMS_H
#define TERN_PHYSICS_FORMS_H

#include "physics/geometry.h"
#include "physics/mass.h"

typedef struct Form {
    uint64_t key; // Follows from what it is made of, so it is the same in every run.
    size_t users;
    SolverShapeDesc desc; // Its kind and, for the first four, its sizes.
    TERN_ARRAY(SolverShape *) pieces;
    Geometry mesh; // For outlines.
    Moments moments;
    TernBounds bounds;
} Form;

// An asset's id outlives its contents, and its version differs from run to run. So keys take a hash of its triangles.
typedef struct ModelPrint {
    TernAsset asset;
    uint64_t version;
    uint64_t hash; // Zero if it could not be read.
} ModelPrint;

typedef struct Forms {
    TERN_ARRAY(Form *) all;
    TernMap by_key;
    TERN_ARRAY(ModelPrint) models;
    TernMap model_places;
    uint64_t assets_version;
    size_t unswept; // The weight of those made since the last sweep.
} Forms;

// Null, with tern_error() set, if the collider's shape is not valid. It lasts until a sweep finds it without users.
Form *tern_form_get(Forms *forms, const TernWorld *world, const TernCollider *collider, const TernAffine *stretch);
// A box, sphere, capsule or cylinder. Returns false and sets tern_error() if a size is out of range.
bool tern_form_primitive(SolverShapeDesc *desc, TernShape shape, TernVec3 size, float radius, float length);
// Whether an asset that a collider has asked for has changed since the last call.
bool tern_forms_outdated(Forms *forms, const TernWorld *world);
// Frees those without users, but only once there may be many: a rewind or the next spawn may want them.
void tern_forms_sweep(Forms *forms);
void tern_forms_free(Forms *forms);

#endif
