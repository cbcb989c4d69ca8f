#include "net/transport/secret.h"

#include "io/text.h"
#include "net/transport/address.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tern/core/log.h>
#include <tern/core/memory.h>
#include <tern/net/session.h>
#include <unistd.h>

enum {
    RANDOM_SYMBOLS = 13, // 65 bits. The rest check them, so that a password is not taken for a code.
    SYMBOLS = 16,
    GROUP = 4,
    MAX_FILE = 4096,
    // Part of the protocol, so not the library's macros, which may rise.
    ARGON_PASSES = 2,
    ARGON_MEMORY = 64 << 20,
};

// Crockford's base 32.
static const char ALPHABET[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

static void add_check(uint8_t symbols[SYMBOLS])
{
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, symbols, RANDOM_SYMBOLS, NULL, 0);
    for (size_t i = RANDOM_SYMBOLS; i < SYMBOLS; i++) {
        symbols[i] = hash[i] % 32;
    }
}

void tern_join_code_make(char code[TERN_JOIN_CODE_SIZE])
{
    TERN_ASSERT(tern_net_start_libraries(), "%s", tern_error());
    uint8_t symbols[SYMBOLS];
    for (size_t i = 0; i < RANDOM_SYMBOLS; i++) {
        symbols[i] = (uint8_t)randombytes_uniform(32);
    }
    add_check(symbols);
    memset(code, '-', TERN_JOIN_CODE_SIZE);
    for (size_t i = 0; i < SYMBOLS; i++) {
        code[i + i / GROUP] = ALPHABET[symbols[i]];
    }
    code[TERN_JOIN_CODE_SIZE - 1] = '\0';
}

static bool read_code(const char *text, uint8_t symbols[SYMBOLS])
{
    size_t count = 0;
    for (text += strspn(text, "- "); *text; text += 1 + strspn(text + 1, "- ")) {
        const int upper = *text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text;
        const int one = upper == 'I' || upper == 'L' ? '1' : upper;
        const char *found = strchr(ALPHABET, upper == 'O' ? '0' : one);
        if (!found || count == SYMBOLS) {
            return false;
        }
        symbols[count++] = (uint8_t)(found - ALPHABET);
    }
    if (count < SYMBOLS) {
        return false;
    }
    uint8_t checked[SYMBOLS];
    memcpy(checked, symbols, SYMBOLS);
    add_check(checked);
    return sodium_memcmp(checked, symbols, SYMBOLS) == 0;
}

bool tern_secret_check(const char *secret)
{
    if (!secret || !secret[0]) {
        return tern_set_error("a session needs a secret: a join code or a password");
    }
    return strlen(secret) <= NET_MAX_SECRET || tern_set_error("a secret has at most %d bytes", NET_MAX_SECRET);
}

bool tern_secret_stretch(uint8_t key[NET_KEY_SIZE], const char *secret, const uint8_t salt[NET_SALT_SIZE])
{
    uint8_t symbols[SYMBOLS];
    const int failed = read_code(secret, symbols)
                           ? crypto_generichash(key, NET_KEY_SIZE, salt, NET_SALT_SIZE, symbols, SYMBOLS)
                           : crypto_pwhash(key, NET_KEY_SIZE, secret, strlen(secret), salt, ARGON_PASSES, ARGON_MEMORY,
                                           crypto_pwhash_ALG_ARGON2ID13);
    sodium_memzero(symbols, sizeof symbols);
    return !failed || tern_set_error("there is no memory to check a password: that takes %d MiB", ARGON_MEMORY >> 20);
}

void tern_secret_free(char *secret)
{
    if (secret) {
        sodium_memzero(secret, strlen(secret));
        tern_free(secret);
    }
}

// Does nothing if the file is there.
static bool create_file(const char *path)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) {
        return errno == EEXIST || tern_set_error("%s: cannot be made: %s", path, strerror(errno));
    }
    char line[TERN_JOIN_CODE_SIZE];
    tern_join_code_make(line);
    line[sizeof line - 1] = '\n';
    const bool written = write(file, line, sizeof line) == sizeof line;
    if (close(file) != 0 || !written) {
        tern_set_error("%s: cannot be written: %s", path, strerror(errno));
        unlink(path);
        return false;
    }
    return true;
}

// It may be a pipe, such as /dev/stdin.
static char *read_text(const char *path)
{
    FILE *file = fopen(path, "rb");
    char bytes[MAX_FILE + 1], *text = NULL;
    const size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (!file || ferror(file)) {
        tern_set_error("%s: %s", path, strerror(errno));
    } else if (size > MAX_FILE) {
        tern_set_error("%s: a secret's file has at most %d bytes", path, MAX_FILE);
    } else {
        text = tern_text_decode(path, bytes, size, NULL);
    }
    if (file) {
        fclose(file);
    }
    sodium_memzero(bytes, sizeof bytes);
    return text;
}

static char *from_environment(void)
{
    const char *text = getenv("TERN_SECRET");
    if (!text) {
        tern_set_error("TERN_SECRET is not set");
    }
    return text ? tern_text_copy(text) : NULL;
}

char *tern_secret_load(const char *path, bool create)
{
    if (path && create && !create_file(path)) {
        return NULL;
    }
    char *text = path ? read_text(path) : from_environment();
    if (!text) {
        return NULL;
    }
    const size_t start = strspn(text, " \t");
    size_t length = strcspn(text + start, "\r\n");
    while (length && strchr(" \t", text[start + length - 1])) {
        length--;
    }
    char *secret = tern_text_format("%.*s", (int)length, text + start);
    tern_secret_free(text);
    if (!tern_secret_check(secret)) {
        tern_set_error("%s: %s", path ? path : "TERN_SECRET", length ? tern_error() : "the first line is empty");
        tern_secret_free(secret);
        return NULL;
    }
    return secret;
}
