/* What the C tests share. Buffers have their exact length on the heap, so that AddressSanitizer
 * sees a copy that goes past one. */

#ifndef CHECK_H
#define CHECK_H

#include <quincunx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == QUINCUNX_OK)
#define FAILS(status, cause, call) \
    CHECK((call) == QUINCUNX_##status && strstr(quincunx_last_error(), cause) != NULL)
#define ALL(buffer) (buffer).bytes, (buffer).len
#define SHORT(buffer) (buffer).bytes, (buffer).len - 1
#define ABSENT(buffer) NULL, (buffer).len
#define EMPTY NULL, 0
#define TEXT(literal) (const uint8_t *)(literal), sizeof(literal) - 1

enum { FILLER = 0xa5, ALGORITHMS = 22 };

typedef struct {
    uint8_t *bytes;
    size_t len;
} buffer;

/* The algorithm under test. */
static quincunx_algorithm alg;

static inline void check(int holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d, algorithm %u: expected %s\nlast error: %s\n", line, (unsigned)alg,
            condition, quincunx_last_error());
    exit(1);
}

static inline size_t length(quincunx_algorithm algorithm, quincunx_part part) {
    size_t len = 0;
    OK(quincunx_length(algorithm, part, &len));
    return len;
}

static inline buffer filled(size_t len) {
    buffer made = {NULL, len};
    made.bytes = malloc(made.len);
    CHECK(made.bytes != NULL);
    memset(made.bytes, FILLER, made.len);
    return made;
}

static inline buffer allocate(quincunx_part part) { return filled(length(alg, part)); }

static inline int is_untouched(buffer output) {
    for (size_t i = 0; i < output.len; i++) {
        if (output.bytes[i] != FILLER) return 0;
    }
    return 1;
}

static inline int are_equal(buffer a, buffer b) {
    return a.len == b.len && memcmp(a.bytes, b.bytes, a.len) == 0;
}

static inline int is_kem(void) {
    size_t len;
    return quincunx_length(alg, QUINCUNX_CIPHERTEXT, &len) == QUINCUNX_OK;
}

static inline int is_ml_dsa(void) { return alg >= QUINCUNX_ML_DSA_44 && alg <= QUINCUNX_ML_DSA_87; }

static inline buffer exported(const quincunx_key *key, quincunx_part part) {
    buffer bytes = allocate(part);
    OK(quincunx_key_export(key, part, ALL(bytes)));
    return bytes;
}

/* A file that the command wrote for the algorithm under test. */
static inline buffer stored(const char *name) {
    char path[4096];
    CHECK(getenv("STORED_FILES") != NULL);
    snprintf(path, sizeof path, "%s/%s/%s", getenv("STORED_FILES"), quincunx_algorithm_name(alg), name);
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL && fseek(file, 0, SEEK_END) == 0);
    buffer contents = filled((size_t)ftell(file));
    rewind(file);
    CHECK(fread(contents.bytes, 1, contents.len, file) == contents.len);
    fclose(file);
    return contents;
}

static inline quincunx_key *stored_key(const char *name) {
    buffer file = stored(name);
    quincunx_key *key;
    OK(quincunx_key_load(&key, ALL(file), EMPTY));
    free(file.bytes);
    return key;
}

/* A call that makes `handle` fails, and replaces what was in it with null. */
#define MAKES_NONE(handle, status, cause, call) \
    (handle = (void *)&handle, FAILS(status, cause, call), CHECK(handle == NULL))

#endif
