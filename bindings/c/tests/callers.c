/* Every algorithm, for a caller with little stack and a directed rounding mode. */

#define _DEFAULT_SOURCE
#include <fenv.h>
#include <pthread.h>
#include <quincunx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* musl gives a thread 128 KiB, of which 32 are to be spare. */
#define STACK ((128 - 32) * 1024)
#define ALGORITHMS 22

#define REQUIRE(condition)                                                                  \
    if (!(condition)) {                                                                     \
        fprintf(stderr, "line %d, algorithm %d: %s (%s)\n", __LINE__, (int)algorithm,       \
                #condition, quincunx_last_error());                                         \
        exit(1);                                                                            \
    }
#define OK(call) REQUIRE((call) == QUINCUNX_OK)

static uint8_t pk[16384], sk[16384], first_sk[16384], output[16384], sent[32], got[32];
static const uint8_t seed[64] = {7}, message[] = "message";

static size_t length(quincunx_algorithm algorithm, quincunx_part part) {
    size_t len = 0;
    return quincunx_length(algorithm, part, &len) == QUINCUNX_OK ? len : 0;
}

static void use(quincunx_algorithm algorithm, int mode) {
    size_t pk_len = length(algorithm, QUINCUNX_PUBLIC_KEY);
    size_t sk_len = length(algorithm, QUINCUNX_PRIVATE_KEY);
    size_t len = length(algorithm, QUINCUNX_CIPHERTEXT);
    REQUIRE(fesetround(mode) == 0);
    OK(quincunx_generate(algorithm, pk, pk_len, sk, sk_len));
    OK(quincunx_generate_from_seed(algorithm, seed, length(algorithm, QUINCUNX_SEED), pk, pk_len,
                                   sk, sk_len));
    if (len != 0) {
        OK(quincunx_encapsulate(algorithm, pk, pk_len, output, len, sent, 32));
        OK(quincunx_decapsulate(algorithm, sk, sk_len, output, len, got, 32));
        REQUIRE(memcmp(sent, got, 32) == 0);
    } else {
        OK(quincunx_sign(algorithm, sk, sk_len, message, 7, NULL, 0, output, sizeof output, &len));
        OK(quincunx_verify(algorithm, pk, pk_len, message, 7, NULL, 0, output, len));
    }
    /* On x86-64 `fegetround` reads the x87's mode, so the vector unit is asked with a sum. */
    volatile double one = 1.0, tiny = 1e-30;
    REQUIRE((one + tiny > one) == (mode == FE_UPWARD));
    REQUIRE((one - tiny < one) == (mode == FE_DOWNWARD));
}

static void *use_all(void *count) {
    for (quincunx_algorithm algorithm = 0; algorithm < 1000; algorithm++) {
        if (length(algorithm, QUINCUNX_SEED) == 0) continue;
        use(algorithm, FE_UPWARD);
        memcpy(first_sk, sk, sizeof sk);
        use(algorithm, FE_DOWNWARD);
        use(algorithm, FE_TONEAREST);
        REQUIRE(memcmp(first_sk, sk, length(algorithm, QUINCUNX_PRIVATE_KEY)) == 0);
        ++*(int *)count;
    }
    return NULL;
}

int main(void) {
    int algorithm = 0, count = 0;
    pthread_attr_t attributes;
    pthread_t thread;
    REQUIRE(pthread_attr_init(&attributes) == 0);
    REQUIRE(pthread_attr_setstacksize(&attributes, STACK) == 0);
    REQUIRE(pthread_create(&thread, &attributes, use_all, &count) == 0);
    REQUIRE(pthread_join(thread, NULL) == 0);
    REQUIRE(count == ALGORITHMS);
    return 0;
}
