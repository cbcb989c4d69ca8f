// An allocator that counts, and that fills new memory with bytes which differ each time.
#ifndef TERN_TESTS_WATCHED_MEMORY_H
#define TERN_TESTS_WATCHED_MEMORY_H

#include <stddef.h>

// Call it before anything else of the engine.
void watch_memory(void);
size_t allocation_count(void);
size_t bytes_in_use(void);

#endif
