/* Key files, against those that the command wrote. */

#include "../check.h"

static void check_saved(const quincunx_key *key, quincunx_part part, quincunx_encoding encoding,
                        const char *name) {
    buffer expected = stored(name);
    size_t len = 0;
    OK(quincunx_key_save(key, part, encoding, EMPTY, EMPTY, &len));
    buffer file = filled(len);
    len = 0;
    FAILS(WRONG_LENGTH, "at least", quincunx_key_save(key, part, encoding, EMPTY, SHORT(file), &len));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_save(key, part, encoding, EMPTY, ABSENT(file), &len));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_save(key, part, encoding, EMPTY, ALL(file), NULL));
    CHECK(is_untouched(file) && len == 0);
    OK(quincunx_key_save(key, part, encoding, EMPTY, ALL(file), &len));
    CHECK(len == file.len && are_equal(file, expected));
    free(file.bytes), free(expected.bytes);
}

static void test_files(const quincunx_key *private, const quincunx_key *public) {
    size_t len = 0;
    check_saved(private, QUINCUNX_PRIVATE_KEY, QUINCUNX_PEM, "private.pem");
    check_saved(private, QUINCUNX_PUBLIC_KEY, QUINCUNX_PEM, "public.pem");
    if (alg == QUINCUNX_GPV_1024 || (is_kem() && alg > QUINCUNX_X_WING)) {
        FAILS(INVALID_ARGUMENT, "DER",
              quincunx_key_save(public, QUINCUNX_PUBLIC_KEY, QUINCUNX_DER, EMPTY, EMPTY, &len));
        return;
    }
    const char *name = alg == QUINCUNX_X_WING ? "private-seed.der" : "private-expanded.der";
    quincunx_key *from_der = stored_key(name);
    check_saved(from_der, QUINCUNX_PRIVATE_KEY, QUINCUNX_DER, name);
    check_saved(from_der, QUINCUNX_PUBLIC_KEY, QUINCUNX_DER, "public.der");
    quincunx_key_free(from_der);
}

static void test_bad_files(void) {
    buffer der = stored("private-both.der"), ibe = stored("../ibe-2048/public.pem");
    buffer huge = filled((16 << 20) + 1);
    quincunx_key *key, *public = stored_key("public.der");
    size_t len = 0;
    MAKES_NONE(key, INVALID_KEY, "empty", quincunx_key_load(&key, EMPTY, EMPTY));
    MAKES_NONE(key, INVALID_KEY, "expected", quincunx_key_load(&key, TEXT("no key"), EMPTY));
    MAKES_NONE(key, INVALID_KEY, "expected", quincunx_key_load(&key, SHORT(der), EMPTY));
    MAKES_NONE(key, INVALID_KEY, "16 MiB", quincunx_key_load(&key, ALL(huge), EMPTY));
    MAKES_NONE(key, INVALID_KEY, "expected", quincunx_key_load(&key, ALL(ibe), EMPTY));
    MAKES_NONE(key, INVALID_ARGUMENT, "key file", quincunx_key_load(&key, ABSENT(der), EMPTY));
    MAKES_NONE(key, INVALID_ARGUMENT, "passphrase", quincunx_key_load(&key, ALL(der), NULL, 1));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_load(NULL, ALL(der), EMPTY));
    der.bytes[der.len - 1] ^= 1;
    MAKES_NONE(key, INVALID_KEY, "inconsistent", quincunx_key_load(&key, ALL(der), EMPTY));

    FAILS(INVALID_ARGUMENT, "is public",
          quincunx_key_save(public, QUINCUNX_PRIVATE_KEY, QUINCUNX_PEM, EMPTY, EMPTY, &len));
    FAILS(INVALID_ARGUMENT, "not encrypted",
          quincunx_key_save(public, QUINCUNX_PUBLIC_KEY, QUINCUNX_PEM, TEXT("x"), EMPTY, &len));
    FAILS(INVALID_ARGUMENT, "encoding", quincunx_key_save(public, QUINCUNX_PUBLIC_KEY, 0, EMPTY, EMPTY, &len));
    FAILS(INVALID_ARGUMENT, "part", quincunx_key_save(public, QUINCUNX_SEED, QUINCUNX_PEM, EMPTY, EMPTY, &len));
    CHECK(len == 0);
    quincunx_key_free(public);
    free(der.bytes), free(ibe.bytes), free(huge.bytes);
}

static void test_passphrases(void) {
    buffer public = stored("public.pem"), room = filled(1000), file = {room.bytes, 0};
    quincunx_key *key = stored_key("private.pem");
    FAILS(INVALID_ARGUMENT, "passphrase is empty",
          quincunx_key_save(key, QUINCUNX_PRIVATE_KEY, QUINCUNX_PEM, TEXT(""), ALL(room), &file.len));
    OK(quincunx_key_save(key, QUINCUNX_PRIVATE_KEY, QUINCUNX_PEM, TEXT("right"), ALL(room), &file.len));
    quincunx_key_free(key);
    MAKES_NONE(key, WRONG_PASSPHRASE, "is encrypted", quincunx_key_load(&key, ALL(file), EMPTY));
    MAKES_NONE(key, WRONG_PASSPHRASE, "wrong", quincunx_key_load(&key, ALL(file), TEXT("left")));
    OK(quincunx_key_load(&key, ALL(file), TEXT("right")));
    check_saved(key, QUINCUNX_PRIVATE_KEY, QUINCUNX_PEM, "private.pem");
    quincunx_key_free(key);
    OK(quincunx_key_load(&key, ALL(public), TEXT("unused")));
    quincunx_key_free(key);
    free(public.bytes), free(room.bytes);
}
