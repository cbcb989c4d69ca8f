#ifndef TERN_IO_LETTER_CASE_H
#define TERN_IO_LETTER_CASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether the first `size` bytes of two C strings differ in nothing but letter case. False if either is shorter,
// so a `size` that counts one's final zero compares them whole.
bool tern_same_letters(const char *a, const char *b, size_t size);
// The same for two strings that differ in nothing but letter case.
uint64_t tern_hash_letters(const char *text);

#endif
