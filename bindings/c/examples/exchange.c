/* cc exchange.c $(pkg-config --cflags --libs quincunx) */

#include <quincunx.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    uint8_t public_key[QUINCUNX_ML_KEM_768_PUBLIC_KEY_LEN];
    uint8_t private_key[QUINCUNX_ML_KEM_768_PRIVATE_KEY_LEN];
    uint8_t ciphertext[QUINCUNX_ML_KEM_768_CIPHERTEXT_LEN];
    uint8_t sent[QUINCUNX_SHARED_SECRET_LEN], received[QUINCUNX_SHARED_SECRET_LEN];

    if (quincunx_generate(QUINCUNX_ML_KEM_768, public_key, sizeof public_key,
                          private_key, sizeof private_key) != QUINCUNX_OK ||
        quincunx_encapsulate(QUINCUNX_ML_KEM_768, public_key, sizeof public_key,
                             ciphertext, sizeof ciphertext, sent, sizeof sent) != QUINCUNX_OK ||
        quincunx_decapsulate(QUINCUNX_ML_KEM_768, private_key, sizeof private_key,
                             ciphertext, sizeof ciphertext, received, sizeof received) != QUINCUNX_OK) {
        fprintf(stderr, "%s\n", quincunx_last_error());
        return 1;
    }
    if (memcmp(sent, received, sizeof sent) != 0) return 1;
    puts("the secrets agree");
    return 0;
}
