// Reflected values as 32-bit words, so that a small change of a value is a small change of a word. A field's small
// numbers are packed and padded with zeros. Texts and lists begin with their length.
#ifndef TERN_NET_VALUES_H
#define TERN_NET_VALUES_H

#include "net/wire.h"

#include <tern/ecs/world.h>

typedef struct ValueCodec {
    TernWorld *lists; // Required for a type that has any.
    // Between handles and the network's ids, where zero is null. Without them a handle goes as it is.
    uint32_t (*id_of)(void *user, TernEntity entity);
    TernEntity (*entity_of)(void *user, uint32_t id);
    void *user;
    float precision; // Unless it is zero, floats go as whole multiples of it, and rotations in steps of 1/16384.
    bool lenient;    // Floats need not be finite, nor enums members.
} ValueCodec;

// The same for two types only if their names, fields and members are.
uint64_t tern_layout_hash(const TernType *type);
// Returns false and sets tern_error() if values of the type cannot be sent.
bool tern_value_is_sendable(const TernType *type, bool may_have_lists);

// Returns false and sets tern_error() for a value that tern_value_scan would refuse.
bool tern_value_wire(const ValueCodec *codec, Wire *wire, const TernType *type, const void *value);
// Into zeroed memory. Whether it fails or not, the value may then have lists to free.
bool tern_value_scan(const ValueCodec *codec, Scan *scan, const TernType *type, void *value);

#endif
