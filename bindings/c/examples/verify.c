/* verify PUBLIC_KEY MESSAGE SIGNATURE: checks an ML-DSA-65 signature under a raw public key. */

#include <quincunx.h>
#include <stdio.h>
#include <stdlib.h>

static size_t read_file(const char *path, uint8_t *bytes, size_t capacity) {
    FILE *file = fopen(path, "rb");
    size_t len = file == NULL ? 0 : fread(bytes, 1, capacity, file);
    if (file == NULL || fgetc(file) != EOF || ferror(file)) {
        fprintf(stderr, "cannot read %s; expected a file of at most %zu bytes\n", path, capacity);
        exit(2);
    }
    fclose(file);
    return len;
}

int main(int argc, char **argv) {
    static uint8_t key[QUINCUNX_ML_DSA_65_PUBLIC_KEY_LEN], message[1 << 20];
    static uint8_t signature[QUINCUNX_ML_DSA_65_SIGNATURE_LEN];
    if (argc != 4) {
        fputs("usage: verify PUBLIC_KEY MESSAGE SIGNATURE\n", stderr);
        return 2;
    }
    size_t key_len = read_file(argv[1], key, sizeof key);
    size_t message_len = read_file(argv[2], message, sizeof message);
    size_t signature_len = read_file(argv[3], signature, sizeof signature);
    if (quincunx_verify(QUINCUNX_ML_DSA_65, key, key_len, message, message_len, NULL, 0, signature,
                        signature_len) != QUINCUNX_OK) {
        fprintf(stderr, "%s\n", quincunx_last_error());
        return 1;
    }
    puts("the signature is valid");
    return 0;
}
