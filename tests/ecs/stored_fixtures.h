// Helpers for the tests of the stored form.
#ifndef TERN_TESTS_ECS_STORED_FIXTURES_H
#define TERN_TESTS_ECS_STORED_FIXTURES_H

#include "fixtures.h"

enum {
    HEADER_SIZE = 24
};

typedef struct Stored {
    unsigned char *bytes; // Free it with tern_free.
    size_t size;
} Stored;

// With the variable TERN_FUZZ_SEEDS set to a folder, these two also leave their bodies there.
Stored store_world(const TernWorld *world);
// A header, and a body from words: decimal numbers, `#` and bytes in hexadecimal, and names.
Stored assemble(const char *words);
// Makes the header's size and checksum right.
void seal(Stored stored);
// Restores the world from the bytes, unless they are refused.
bool load_world(TernWorld *world, Stored stored);

#endif
