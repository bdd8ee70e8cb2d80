/* Every algorithm from its keys' bytes, and each way to misuse it. */

#include "check.h"

static void test_generation(buffer pk, buffer sk) {
    buffer seed = allocate(QUINCUNX_SEED), other = allocate(QUINCUNX_PUBLIC_KEY);
    FAILS(WRONG_LENGTH, "public key", quincunx_generate(alg, SHORT(pk), ALL(sk)));
    FAILS(WRONG_LENGTH, "private key", quincunx_generate(alg, ALL(pk), SHORT(sk)));
    FAILS(INVALID_ARGUMENT, "null", quincunx_generate(alg, ALL(pk), ABSENT(sk)));
    FAILS(WRONG_LENGTH, "seed", quincunx_generate_from_seed(alg, SHORT(seed), ALL(pk), ALL(sk)));
    FAILS(WRONG_LENGTH, "0 bytes", quincunx_generate_from_seed(alg, EMPTY, ALL(pk), ALL(sk)));
    CHECK(is_untouched(pk) && is_untouched(sk));

    OK(quincunx_generate_from_seed(alg, ALL(seed), ALL(other), ALL(sk)));
    OK(quincunx_generate_from_seed(alg, ALL(seed), ALL(pk), ALL(sk)));
    CHECK(are_equal(pk, other));
    OK(quincunx_generate(alg, ALL(other), ALL(sk)));
    OK(quincunx_generate(alg, ALL(pk), ALL(sk)));
    CHECK(!are_equal(pk, other));
    free(seed.bytes);
    free(other.bytes);
}

static void test_kem(buffer pk, buffer sk) {
    buffer ct = allocate(QUINCUNX_CIPHERTEXT);
    buffer sent = allocate(QUINCUNX_SHARED_SECRET), got = allocate(QUINCUNX_SHARED_SECRET);
    FAILS(WRONG_LENGTH, "key", quincunx_encapsulate(alg, SHORT(pk), ALL(ct), ALL(sent)));
    FAILS(WRONG_LENGTH, "0 bytes", quincunx_encapsulate(alg, EMPTY, ALL(ct), ALL(sent)));
    FAILS(WRONG_LENGTH, "ciphertext", quincunx_encapsulate(alg, ALL(pk), SHORT(ct), ALL(sent)));
    FAILS(WRONG_LENGTH, "secret", quincunx_encapsulate(alg, ALL(pk), ALL(ct), SHORT(sent)));
    FAILS(INVALID_ARGUMENT, "null", quincunx_encapsulate(alg, ABSENT(pk), ALL(ct), ALL(sent)));
    FAILS(INVALID_ARGUMENT, "null", quincunx_encapsulate(alg, ALL(pk), ALL(ct), ABSENT(sent)));
    FAILS(WRONG_LENGTH, "key", quincunx_decapsulate(alg, SHORT(sk), ALL(ct), ALL(got)));
    FAILS(WRONG_LENGTH, "ciphertext", quincunx_decapsulate(alg, ALL(sk), SHORT(ct), ALL(got)));
    FAILS(WRONG_LENGTH, "secret", quincunx_decapsulate(alg, ALL(sk), ALL(ct), SHORT(got)));
    FAILS(INVALID_ARGUMENT, "is a KEM", quincunx_verify(alg, ALL(pk), EMPTY, EMPTY, ALL(ct)));
    CHECK(is_untouched(ct) && is_untouched(sent) && is_untouched(got));

    OK(quincunx_encapsulate(alg, ALL(pk), ALL(ct), ALL(sent)));
    OK(quincunx_decapsulate(alg, ALL(sk), ALL(ct), ALL(got)));
    CHECK(are_equal(sent, got) && !is_untouched(got));
    ct.bytes[0] ^= 1;
    OK(quincunx_decapsulate(alg, ALL(sk), ALL(ct), ALL(got)));
    CHECK(!are_equal(sent, got));

    if (alg <= QUINCUNX_X_WING) {
        memset(pk.bytes, 0xff, pk.len);
        FAILS(INVALID_KEY, "3329", quincunx_encapsulate(alg, ALL(pk), ALL(ct), ALL(sent)));
    }
    free(ct.bytes);
    free(sent.bytes);
    free(got.bytes);
}

static void test_contexts(buffer pk, buffer sk, buffer room) {
    static const uint8_t context[256] = {1};
    buffer sig = {room.bytes, 0};
    if (alg == QUINCUNX_FALCON_512 || alg == QUINCUNX_FALCON_1024) {
        FAILS(INVALID_ARGUMENT, "context",
              quincunx_sign(alg, ALL(sk), EMPTY, context, 1, ALL(room), &sig.len));
        return;
    }
    FAILS(WRONG_LENGTH, "255", quincunx_sign(alg, ALL(sk), EMPTY, context, 256, ALL(room), &sig.len));
    OK(quincunx_sign(alg, ALL(sk), EMPTY, context, 255, ALL(room), &sig.len));
    OK(quincunx_verify(alg, ALL(pk), EMPTY, context, 255, ALL(sig)));
    FAILS(INVALID_SIGNATURE, "verify", quincunx_verify(alg, ALL(pk), EMPTY, EMPTY, ALL(sig)));
}

static void test_signatures(buffer pk, buffer sk) {
    buffer room = allocate(QUINCUNX_SIGNATURE), sig = {room.bytes, 0};
    size_t *len = &sig.len;
    FAILS(WRONG_LENGTH, "key", quincunx_sign(alg, SHORT(sk), EMPTY, EMPTY, ALL(room), len));
    FAILS(WRONG_LENGTH, "at least", quincunx_sign(alg, ALL(sk), EMPTY, EMPTY, SHORT(room), len));
    FAILS(WRONG_LENGTH, "message",
          quincunx_sign(alg, ALL(sk), pk.bytes, SIZE_MAX, EMPTY, ALL(room), len));
    FAILS(INVALID_ARGUMENT, "message", quincunx_sign(alg, ALL(sk), NULL, 1, EMPTY, ALL(room), len));
    FAILS(INVALID_ARGUMENT, "null", quincunx_sign(alg, ALL(sk), EMPTY, EMPTY, ABSENT(room), len));
    FAILS(INVALID_ARGUMENT, "null", quincunx_sign(alg, ALL(sk), EMPTY, EMPTY, ALL(room), NULL));
    FAILS(INVALID_ARGUMENT, "expected a KEM", quincunx_decapsulate(alg, ALL(sk), EMPTY, ALL(room)));
    CHECK(is_untouched(room) && sig.len == 0);

    OK(quincunx_sign(alg, ALL(sk), EMPTY, EMPTY, ALL(room), len));
    OK(quincunx_verify(alg, ALL(pk), TEXT(""), TEXT(""), ALL(sig)));
    OK(quincunx_sign(alg, ALL(sk), TEXT("yes"), EMPTY, ALL(room), len));
    CHECK(sig.len <= room.len);
    OK(quincunx_verify(alg, ALL(pk), TEXT("yes"), EMPTY, ALL(sig)));
    FAILS(INVALID_SIGNATURE, "verify", quincunx_verify(alg, ALL(pk), TEXT("no"), EMPTY, ALL(sig)));
    FAILS(INVALID_SIGNATURE, "verify", quincunx_verify(alg, ALL(pk), TEXT("yes"), EMPTY, SHORT(sig)));
    FAILS(INVALID_SIGNATURE, "verify", quincunx_verify(alg, ALL(pk), TEXT("yes"), EMPTY, EMPTY));
    FAILS(WRONG_LENGTH, "key", quincunx_verify(alg, SHORT(pk), TEXT("yes"), EMPTY, ALL(sig)));
    test_contexts(pk, sk, room);

    memset(sk.bytes, 0xff, sk.len);
    FAILS(INVALID_KEY, "key", quincunx_sign(alg, ALL(sk), EMPTY, EMPTY, ALL(room), len));
    free(room.bytes);
}

#define CHECK_LENGTH(name, part) \
    CHECK(length(QUINCUNX_##name, QUINCUNX_##part) == QUINCUNX_##name##_##part##_LEN)
#define CHECK_LENGTHS(name, output) \
    (CHECK_LENGTH(name, PUBLIC_KEY), CHECK_LENGTH(name, PRIVATE_KEY), CHECK_LENGTH(name, output))

static void test_lengths(void) {
    size_t len = 0;
    CHECK_LENGTHS(ML_KEM_512, CIPHERTEXT);
    CHECK_LENGTHS(ML_KEM_768, CIPHERTEXT);
    CHECK_LENGTHS(ML_KEM_1024, CIPHERTEXT);
    CHECK_LENGTHS(X_WING, CIPHERTEXT);
    CHECK_LENGTHS(ML_DSA_44, SIGNATURE);
    CHECK_LENGTHS(ML_DSA_65, SIGNATURE);
    CHECK_LENGTHS(ML_DSA_87, SIGNATURE);
    FAILS(INVALID_ARGUMENT, "unknown algorithm", quincunx_length(0, QUINCUNX_SEED, &len));
    FAILS(INVALID_ARGUMENT, "unknown part", quincunx_length(QUINCUNX_X_WING, 0, &len));
    FAILS(INVALID_ARGUMENT, "QUINCUNX_X_WING is a KEM",
          quincunx_length(QUINCUNX_X_WING, QUINCUNX_SIGNATURE, &len));
    FAILS(INVALID_ARGUMENT, "null", quincunx_length(QUINCUNX_X_WING, QUINCUNX_SEED, NULL));
    CHECK(len == 0);
}

static void test_names(void) {
    quincunx_algorithm found = 0;
    FAILS(INVALID_ARGUMENT, "unknown algorithm", quincunx_algorithm_from_name("ml-dsa", &found));
    FAILS(INVALID_ARGUMENT, "unknown algorithm", quincunx_algorithm_from_name("ibe-2048", &found));
    FAILS(INVALID_ARGUMENT, "unknown algorithm", quincunx_algorithm_from_name("\xff", &found));
    FAILS(INVALID_ARGUMENT, "null", quincunx_algorithm_from_name(NULL, &found));
    FAILS(INVALID_ARGUMENT, "null", quincunx_algorithm_from_name("x-wing", NULL));
    CHECK(found == 0 && quincunx_algorithm_name(0) == NULL);
    OK(quincunx_algorithm_from_name("ML-DSA-65", &found));
    CHECK(found == QUINCUNX_ML_DSA_65);
    for (alg = 1; quincunx_algorithm_name(alg) != NULL; alg++) {
        OK(quincunx_algorithm_from_name(quincunx_algorithm_name(alg), &found));
        CHECK(found == alg);
    }
    CHECK(alg == ALGORITHMS + 1);
}

int main(void) {
    size_t len, kems = 0, signatures = 0;
    test_lengths();
    test_names();
    for (alg = 1; quincunx_length(alg, QUINCUNX_SEED, &len) == QUINCUNX_OK; alg++) {
        buffer pk = allocate(QUINCUNX_PUBLIC_KEY), sk = allocate(QUINCUNX_PRIVATE_KEY);
        test_generation(pk, sk);
        if (quincunx_length(alg, QUINCUNX_CIPHERTEXT, &len) == QUINCUNX_OK) {
            test_kem(pk, sk);
            kems++;
        } else {
            test_signatures(pk, sk);
            signatures++;
        }
        free(pk.bytes);
        free(sk.bytes);
    }
    CHECK(kems == 16 && signatures == 6);
    printf("C: %zu KEMs and %zu signature schemes pass\n", kems, signatures);
    return 0;
}
