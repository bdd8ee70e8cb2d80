/* Making keys, and their operations of one call. */

#include "../check.h"

static void check_part(const quincunx_key *key, quincunx_part part, buffer expected) {
    buffer actual = exported(key, part);
    CHECK(are_equal(actual, expected));
    free(actual.bytes);
}

static void test_making(void) {
    buffer seed = allocate(QUINCUNX_SEED), got = allocate(QUINCUNX_SEED);
    buffer pk = allocate(QUINCUNX_PUBLIC_KEY), sk = allocate(QUINCUNX_PRIVATE_KEY);
    quincunx_key *key;
    OK(quincunx_generate_from_seed(alg, ALL(seed), ALL(pk), ALL(sk)));
    MAKES_NONE(key, WRONG_LENGTH, "seed", quincunx_key_import(&key, alg, QUINCUNX_SEED, SHORT(seed)));
    MAKES_NONE(key, WRONG_LENGTH, "key", quincunx_key_import(&key, alg, QUINCUNX_PUBLIC_KEY, SHORT(pk)));
    MAKES_NONE(key, WRONG_LENGTH, "key", quincunx_key_import(&key, alg, QUINCUNX_PRIVATE_KEY, SHORT(sk)));
    MAKES_NONE(key, INVALID_ARGUMENT, "null", quincunx_key_import(&key, alg, QUINCUNX_SEED, ABSENT(seed)));
    MAKES_NONE(key, INVALID_ARGUMENT, "no part", quincunx_key_import(&key, alg, QUINCUNX_SIGNATURE, ALL(pk)));
    MAKES_NONE(key, INVALID_ARGUMENT, "unknown algorithm", quincunx_key_generate(&key, 0));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_generate(NULL, alg));

    OK(quincunx_key_import(&key, alg, QUINCUNX_SEED, ALL(seed)));
    check_part(key, QUINCUNX_PRIVATE_KEY, sk);
    if (alg <= QUINCUNX_X_WING || is_ml_dsa()) {
        check_part(key, QUINCUNX_SEED, seed);
    } else {
        FAILS(INVALID_ARGUMENT, "no seed", quincunx_key_export(key, QUINCUNX_SEED, ALL(got)));
    }
    quincunx_key_free(key);
    OK(quincunx_key_import(&key, alg, QUINCUNX_PRIVATE_KEY, ALL(sk)));
    check_part(key, QUINCUNX_PUBLIC_KEY, pk);
    quincunx_key_free(key);
    OK(quincunx_key_import(&key, alg, QUINCUNX_PUBLIC_KEY, ALL(pk)));
    check_part(key, QUINCUNX_PUBLIC_KEY, pk);
    quincunx_key_free(key);

    quincunx_key *half;
    OK(quincunx_key_generate(&key, alg));
    buffer fresh = exported(key, QUINCUNX_PUBLIC_KEY);
    OK(quincunx_key_public(&half, key));
    quincunx_key_free(key);
    CHECK(!are_equal(fresh, pk) && !quincunx_key_is_private(half));
    check_part(half, QUINCUNX_PUBLIC_KEY, fresh);
    quincunx_key_free(half);

    /* Any 32 bytes are an X-Wing key. For ML-KEM only the pairwise check sees this damage. */
    if (alg != QUINCUNX_X_WING) {
        memset(sk.bytes + 1, 0x77, 100);
        MAKES_NONE(key, INVALID_KEY, "key", quincunx_key_import(&key, alg, QUINCUNX_PRIVATE_KEY, ALL(sk)));
    }
    if (alg <= QUINCUNX_X_WING) {
        memset(pk.bytes, 0xff, pk.len);
        MAKES_NONE(key, INVALID_KEY, "3329", quincunx_key_import(&key, alg, QUINCUNX_PUBLIC_KEY, ALL(pk)));
    }
    free(seed.bytes), free(got.bytes), free(pk.bytes), free(sk.bytes), free(fresh.bytes);
}

static void test_parts(const quincunx_key *private, const quincunx_key *public) {
    buffer pk = stored("public.raw"), room = allocate(QUINCUNX_PRIVATE_KEY);
    quincunx_key *key;
    CHECK(quincunx_key_algorithm(private) == alg && quincunx_key_algorithm(public) == alg);
    CHECK(quincunx_key_is_private(private) == 1 && quincunx_key_is_private(public) == 0);
    check_part(private, QUINCUNX_PUBLIC_KEY, pk);
    check_part(public, QUINCUNX_PUBLIC_KEY, pk);
    FAILS(INVALID_ARGUMENT, "is public", quincunx_key_export(public, QUINCUNX_PRIVATE_KEY, ALL(room)));
    FAILS(WRONG_LENGTH, "private key", quincunx_key_export(private, QUINCUNX_PRIVATE_KEY, SHORT(room)));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_export(private, QUINCUNX_PRIVATE_KEY, ABSENT(room)));
    FAILS(INVALID_ARGUMENT, "no part", quincunx_key_export(private, 0, ALL(room)));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_export(NULL, QUINCUNX_PRIVATE_KEY, ALL(room)));
    MAKES_NONE(key, INVALID_ARGUMENT, "null", quincunx_key_public(&key, NULL));
    CHECK(is_untouched(room) && quincunx_key_algorithm(NULL) == 0 && !quincunx_key_is_private(NULL));
    quincunx_key_free(NULL);
    free(pk.bytes), free(room.bytes);
}

static void test_kem(const quincunx_key *private, const quincunx_key *public) {
    buffer ct = allocate(QUINCUNX_CIPHERTEXT), sk = exported(private, QUINCUNX_PRIVATE_KEY);
    buffer sent = allocate(QUINCUNX_SHARED_SECRET), got = allocate(QUINCUNX_SHARED_SECRET);
    buffer old_ct = stored("ciphertext"), old_secret = stored("secret");
    quincunx_stream *stream;
    size_t len = 0;
    FAILS(WRONG_LENGTH, "ciphertext", quincunx_key_encapsulate(public, SHORT(ct), ALL(sent)));
    FAILS(WRONG_LENGTH, "secret", quincunx_key_encapsulate(public, ALL(ct), SHORT(sent)));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_encapsulate(NULL, ALL(ct), ALL(sent)));
    FAILS(WRONG_LENGTH, "ciphertext", quincunx_key_decapsulate(private, SHORT(ct), ALL(got)));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_decapsulate(private, ALL(ct), ABSENT(got)));
    FAILS(INVALID_ARGUMENT, "is public", quincunx_key_decapsulate(public, ALL(ct), ALL(got)));
    FAILS(INVALID_ARGUMENT, "is a KEM", quincunx_key_sign(private, EMPTY, EMPTY, ALL(ct), &len));
    FAILS(INVALID_ARGUMENT, "is a KEM", quincunx_key_verify(public, EMPTY, EMPTY, ALL(ct)));
    MAKES_NONE(stream, INVALID_ARGUMENT, "is a KEM", quincunx_sign_start(&stream, private, EMPTY));
    CHECK(is_untouched(ct) && is_untouched(sent) && is_untouched(got) && len == 0);

    OK(quincunx_key_decapsulate(private, ALL(old_ct), ALL(got)));
    CHECK(are_equal(got, old_secret));
    for (int half = 0; half < 2; half++) {
        OK(quincunx_key_encapsulate(half ? public : private, ALL(ct), ALL(sent)));
        CHECK(!are_equal(sent, got));
        OK(quincunx_decapsulate(alg, ALL(sk), ALL(ct), ALL(got)));
        CHECK(are_equal(sent, got));
    }
    free(ct.bytes), free(sk.bytes), free(sent.bytes), free(got.bytes);
    free(old_ct.bytes), free(old_secret.bytes);
}

static void test_signatures(const quincunx_key *private, const quincunx_key *public) {
    static const uint8_t context[256] = {1};
    buffer room = allocate(QUINCUNX_SIGNATURE), sig = {room.bytes, 0}, pk = stored("public.raw");
    buffer message = stored("../message"), old = stored("signature");
    size_t *len = &sig.len;
    FAILS(INVALID_ARGUMENT, "is public", quincunx_key_sign(public, EMPTY, EMPTY, ALL(room), len));
    FAILS(WRONG_LENGTH, "at least", quincunx_key_sign(private, EMPTY, EMPTY, SHORT(room), len));
    FAILS(INVALID_ARGUMENT, "message", quincunx_key_sign(private, NULL, 1, EMPTY, ALL(room), len));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_sign(private, EMPTY, EMPTY, ALL(room), NULL));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_sign(NULL, EMPTY, EMPTY, ALL(room), len));
    FAILS(INVALID_ARGUMENT, "expected a KEM", quincunx_key_encapsulate(public, ALL(room), EMPTY));
    if (alg == QUINCUNX_FALCON_512 || alg == QUINCUNX_FALCON_1024) {
        FAILS(INVALID_ARGUMENT, "context", quincunx_key_sign(private, EMPTY, context, 1, ALL(room), len));
        CHECK(is_untouched(room) && sig.len == 0);
    } else {
        FAILS(WRONG_LENGTH, "255", quincunx_key_sign(private, EMPTY, context, 256, ALL(room), len));
        CHECK(is_untouched(room) && sig.len == 0);
        OK(quincunx_key_sign(private, EMPTY, context, 255, ALL(room), len));
        OK(quincunx_key_verify(public, EMPTY, context, 255, ALL(sig)));
        FAILS(INVALID_SIGNATURE, "verify", quincunx_key_verify(public, EMPTY, EMPTY, ALL(sig)));
    }

    OK(quincunx_key_verify(public, ALL(message), EMPTY, ALL(old)));
    OK(quincunx_key_sign(private, TEXT("yes"), EMPTY, ALL(room), len));
    OK(quincunx_verify(alg, ALL(pk), TEXT("yes"), EMPTY, ALL(sig)));
    OK(quincunx_key_verify(private, TEXT("yes"), EMPTY, ALL(sig)));
    FAILS(INVALID_SIGNATURE, "verify", quincunx_key_verify(public, TEXT("no"), EMPTY, ALL(sig)));
    FAILS(INVALID_SIGNATURE, "verify", quincunx_key_verify(public, TEXT("yes"), EMPTY, SHORT(sig)));
    FAILS(INVALID_SIGNATURE, "verify", quincunx_key_verify(public, TEXT("yes"), EMPTY, EMPTY));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_verify(NULL, TEXT("yes"), EMPTY, ALL(sig)));
    free(room.bytes), free(pk.bytes), free(message.bytes), free(old.bytes);
}
