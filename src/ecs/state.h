// The simulation's state as a sequence of typed arrays. Hashes and snapshots both read it, so they cannot disagree.
#ifndef TERN_ECS_STATE_H
#define TERN_ECS_STATE_H

#include "ecs/store.h"

// In the order in which they come. Each says what its items are.
typedef enum SectionKind {
    SECTION_CLOCK,    // One uint64_t.
    SECTION_PAGES,    // uint32_t: the pages of slots in use, all even.
    SECTION_FREE,     // TernEntity: the free list. A slot that is neither here nor in a table is retired.
    SECTION_TABLE,    // TernEntity: its rows, at least one. The next three kinds belong to the table before them.
    SECTION_COLUMN,   // The component, a tag too, for each row.
    SECTION_OFF,      // uint64_t: a bit for each row of the column before it. Only if one is set.
    SECTION_STAMPS,   // uint64_t: added and changed, for each row of the column before it. Only if it is watched.
    SECTION_CHILDREN, // TernEntity: every entity that has TernParent, with siblings in order.
    SECTION_RESOURCE, // One value. `subject` is its owner, or null.
    SECTION_EVENTS,   // Events that some reader has yet to see.
    SECTION_REMOVALS, // TernEntity, likewise. `subject` is the component.
    SECTION_SYSTEM,   // uint64_t: the clock at its last run, and its demand for slots. `key` is its name's hash.
    SECTION_LOCAL,    // One value, of the system before it. `key` counts that system's earlier locals of the type.
    SECTION_READER,   // uint64_t: unread events and idle ticks. `subject` is the type, and `key` is 1 for removals.
    SECTION_BLOB,     // uint8_t: what a TernStateHooks took, or without bookkeeping its hash. `subject` is its tag.
} SectionKind;

typedef struct Section {
    SectionKind kind;
    const TernType *type, *subject;
    uint64_t key;
    size_t count;
} Section;

typedef void SectionVisitor(void *user, const Section *section, const void *items);
// Without `bookkeeping` it leaves out the clock, the pages, the stamps and systems with no state of their own.
void tern_state_visit(Store *store, bool bookkeeping, SectionVisitor *visit, void *user);

// A section's items are at `offset`, unaligned. The items of their lists follow, depth first: a list's own items, then
// those of the lists inside them. The block numbers in a snapshot's lists mean nothing.
typedef struct StoredSection {
    Section section;
    size_t offset;
} StoredSection;

struct TernSnapshot {
    TERN_ARRAY(StoredSection) sections;
    Bytes bytes;
};

// Adds a section, with the lists that its items have in `store`.
void tern_snapshot_append(TernSnapshot *snapshot, const Store *store, const Section *section, const void *items);
// The bytes of a resource in the snapshot, or null.
const void *tern_snapshot_resource(const TernSnapshot *snapshot, const TernType *type);

// outside.c

void tern_outside_visit(const Store *store, bool bookkeeping, SectionVisitor *visit, void *user);
void tern_outside_restore(Store *store, const TernSnapshot *snapshot);
// tern_type_find for a name in a file. The tags of features and of outside states are declared if need be, since a file
// may name one that this run has not set up.
const TernType *tern_stored_type_find(const char *name);

#endif
