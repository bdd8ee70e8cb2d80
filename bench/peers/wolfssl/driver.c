/* Times wolfSSL's ML-KEM and ML-DSA: from key bytes, or with -DPREPARED on an expanded key. */

/* The settings must come first. */
#include <wolfssl/wolfcrypt/settings.h>

#include <wolfssl/wolfcrypt/wc_mldsa.h>
#include <wolfssl/wolfcrypt/wc_mlkem.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../turns.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        if (call) {                                                                                \
            fprintf(stderr, "failed: %s\n", #call);                                                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

/* Signing makes a random number of attempts, so a turn needs this many signatures for a mean. */
enum { SIGNATURES = 256 };

/* The sizes are those of the two keys, and of a ciphertext or a signature. */
struct set {
    const char *name;
    int id;
    word32 pk, sk, out;
};

static const struct set KEMS[] = {{"ml-kem-512", WC_ML_KEM_512, 800, 1632, 768},
                                  {"ml-kem-768", WC_ML_KEM_768, 1184, 2400, 1088},
                                  {"ml-kem-1024", WC_ML_KEM_1024, 1568, 3168, 1568}};
static const struct set DSAS[] = {{"ml-dsa-44", WC_ML_DSA_44, 1312, 2560, 2420},
                                  {"ml-dsa-65", WC_ML_DSA_65, 1952, 4032, 3309},
                                  {"ml-dsa-87", WC_ML_DSA_87, 2592, 4896, 4627}};

static const struct set *set;
static _Alignas(64) MlKemKey kem;
static _Alignas(64) wc_MlDsaKey dsa;
static _Alignas(64) byte pk[2592], sk[4896], out[4627], coins[64], sent[32], received[32];

static void kem_reset(void) {
    wc_MlKemKey_Free(&kem);
    CHECK(wc_MlKemKey_Init(&kem, set->id, NULL, INVALID_DEVID));
}

static void dsa_reset(void) {
    wc_MlDsaKey_Free(&dsa);
    CHECK(wc_MlDsaKey_Init(&dsa, NULL, INVALID_DEVID) || wc_MlDsaKey_SetParams(&dsa, set->id));
}

static void kem_keygen(void) {
    kem_reset();
    CHECK(wc_MlKemKey_MakeKeyWithRandom(&kem, coins, 64));
    CHECK(wc_MlKemKey_EncodePublicKey(&kem, pk, set->pk) ||
          wc_MlKemKey_EncodePrivateKey(&kem, sk, set->sk));
}

static void dsa_keygen(void) {
    word32 sk_len = set->sk, pk_len = set->pk;
    dsa_reset();
    CHECK(wc_MlDsaKey_MakeKeyFromSeed(&dsa, coins) ||
          wc_MlDsaKey_ExportKey(&dsa, sk, &sk_len, pk, &pk_len));
}

#ifdef PREPARED
#define SUFFIX "-prepared"
#define IMPORT(reset, call)
#else
#define SUFFIX ""
#define IMPORT(reset, call)                                                                        \
    reset();                                                                                       \
    CHECK(call)
#endif
static void encap(void) {
    IMPORT(kem_reset, wc_MlKemKey_DecodePublicKey(&kem, pk, set->pk));
    CHECK(wc_MlKemKey_EncapsulateWithRandom(&kem, out, sent, coins, 32));
}

static void decap(void) {
    IMPORT(kem_reset, wc_MlKemKey_DecodePrivateKey(&kem, sk, set->sk));
    CHECK(wc_MlKemKey_Decapsulate(&kem, received, out, set->out) || memcmp(sent, received, 32));
}

static void sign(void) {
    word32 length = set->out;
    IMPORT(dsa_reset, wc_MlDsaKey_ImportPrivRaw(&dsa, sk, set->sk));
    CHECK(wc_MlDsaKey_SignCtxWithSeed(&dsa, NULL, 0, out, &length, sent, 32, coins));
}

static void verify(void) {
    int valid = 0;
    IMPORT(dsa_reset, wc_MlDsaKey_ImportPubRaw(&dsa, pk, set->pk));
    CHECK(wc_MlDsaKey_VerifyCtx(&dsa, out, set->out, NULL, 0, sent, 32, &valid) || !valid);
}

static _Alignas(64) sword32 f[256], g[256], product[256];

static void ntt(void) { wc_mldsa_ntt_1p_avx512(f); }

static void inverse(void) { wc_mldsa_invntt_1p_avx512(f); }

static void pointwise(void) { wc_mldsa_mul_avx512(product, f, g); }

/* Every call gets fresh coins. */
static double repeat(void *context, long calls) {
    static unsigned counter;
    void (*call)(void) = *(void (**)(void))context;
    double start = now();
    for (long i = 0; i < calls; i++) {
        counter++;
        memcpy(coins, &counter, sizeof counter);
        call();
    }
    return now() - start;
}

static void measure(const char *op, void (*call)(void)) {
    /* The next operation works on this one's result, even if this one gets no turn. */
    call();
    serve(set->name, op, call == sign ? SIGNATURES : 1, repeat, &call);
}

int main(void) {
    for (set = KEMS; set < KEMS + 3; set++) {
        if (*SUFFIX) {
            kem_keygen();
        } else {
            measure("keygen", kem_keygen);
        }
        measure("encap" SUFFIX, encap);
        measure("decap" SUFFIX, decap);
    }
    for (set = DSAS; set < DSAS + 3; set++) {
        if (*SUFFIX) {
            dsa_keygen();
        } else {
            measure("keygen", dsa_keygen);
        }
        measure("sign" SUFFIX, sign);
        measure("verify" SUFFIX, verify);
    }
    /* Last come ML-DSA's AVX-512 kernels, under the name of their modulus. */
    if (*SUFFIX || !__builtin_cpu_supports("avx512vbmi2")) {
        return 0;
    }
    set = &(struct set){.name = "q8380417"};
    measure("forward", ntt);
    measure("inverse", inverse);
    measure("pointwise", pointwise);
}
