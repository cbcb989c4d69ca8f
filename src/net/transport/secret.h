// Join codes and passwords, and the key that is made of them.
#ifndef TERN_NET_SECRET_H
#define TERN_NET_SECRET_H

#include <tern/core/base.h>

enum {
    NET_KEY_SIZE = 32,
    NET_SALT_SIZE = 16,
    NET_MAX_SECRET = 1024,
};

bool tern_secret_check(const char *secret);
// A password takes Argon2id's 64 MiB and about a tenth of a second. A join code is random, and takes one hash.
bool tern_secret_stretch(uint8_t key[NET_KEY_SIZE], const char *secret, const uint8_t salt[NET_SALT_SIZE]);
// Wipes and frees a string. Accepts null.
void tern_secret_free(char *secret);

#endif
