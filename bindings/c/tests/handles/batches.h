/* The batches, against the calls that do one item. */

#include "../check.h"

/* A full group of the widest back end, and one more. */
enum { COUNT = 9, BAD = 5, SECRET = QUINCUNX_SHARED_SECRET_LEN };

static void check_statuses(const quincunx_status *statuses, quincunx_status others, quincunx_status bad) {
    for (size_t i = 0; i < COUNT; i++) CHECK(statuses[i] == (i == BAD ? bad : others));
}

static void check_secrets(quincunx_key *const *keys, const quincunx_bytes *each, buffer secrets) {
    for (size_t i = 0; i < COUNT; i++) {
        uint8_t got[SECRET];
        OK(quincunx_key_decapsulate(keys[i], each[i].data, each[i].len, got, SECRET));
        CHECK(memcmp(got, secrets.bytes + i * SECRET, SECRET) == 0);
        CHECK(i == 0 || memcmp(got, secrets.bytes, SECRET) != 0);
    }
}

static void test_kem_batches(const quincunx_key *public) {
    size_t ct_len = length(alg, QUINCUNX_CIPHERTEXT), pk_len = length(alg, QUINCUNX_PUBLIC_KEY);
    buffer cts = filled(COUNT * ct_len), pks = filled(COUNT * pk_len);
    buffer sent = filled(COUNT * SECRET), got = filled(COUNT * SECRET);
    quincunx_key *keys[COUNT], *same[COUNT];
    quincunx_bytes each_pk[COUNT], each_ct[COUNT];
    quincunx_status statuses[COUNT];
    OK(quincunx_key_generate_batch(keys, COUNT, alg));
    for (size_t i = 0; i < COUNT; i++) {
        OK(quincunx_key_export(keys[i], QUINCUNX_PUBLIC_KEY, pks.bytes + i * pk_len, pk_len));
        CHECK(i == 0 || memcmp(pks.bytes, pks.bytes + i * pk_len, pk_len) != 0);
        each_pk[i] = (quincunx_bytes){pks.bytes + i * pk_len, pk_len};
        each_ct[i] = (quincunx_bytes){cts.bytes + i * ct_len, ct_len};
        same[i] = keys[0];
    }

    each_pk[BAD].len--, each_ct[BAD].len--;
    FAILS(WRONG_LENGTH, "item 5", quincunx_encapsulate_batch(alg, COUNT, each_pk, ALL(cts), ALL(sent), statuses));
    check_statuses(statuses, QUINCUNX_OK, QUINCUNX_WRONG_LENGTH);
    FAILS(WRONG_LENGTH, "ciphertext", quincunx_key_decapsulate_batch(keys[0], COUNT, each_ct, ALL(got)));
    each_pk[BAD].len++, each_ct[BAD].len++;
    FAILS(WRONG_LENGTH, "ciphertexts", quincunx_encapsulate_batch(alg, COUNT, each_pk, SHORT(cts), ALL(sent), statuses));
    check_statuses(statuses, QUINCUNX_WRONG_LENGTH, QUINCUNX_WRONG_LENGTH);
    FAILS(WRONG_LENGTH, "secrets", quincunx_key_encapsulate_batch(keys, COUNT, ALL(cts), SHORT(sent)));
    FAILS(WRONG_LENGTH, "secrets", quincunx_key_decapsulate_batch(keys[0], COUNT, each_ct, SHORT(got)));
    FAILS(INVALID_ARGUMENT, "is public", quincunx_key_decapsulate_batch(public, COUNT, each_ct, ALL(got)));
    same[BAD] = NULL;
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_encapsulate_batch(same, COUNT, ALL(cts), ALL(sent)));
    OK(quincunx_key_generate(&same[BAD], alg == QUINCUNX_X_WING ? QUINCUNX_ML_KEM_768 : QUINCUNX_X_WING));
    FAILS(INVALID_ARGUMENT, "x-wing", quincunx_key_encapsulate_batch(same, COUNT, ALL(cts), ALL(sent)));
    quincunx_key_free(same[BAD]);
    same[BAD] = keys[0];
    CHECK(is_untouched(cts) && is_untouched(sent) && is_untouched(got));

    OK(quincunx_encapsulate_batch(alg, COUNT, each_pk, ALL(cts), ALL(sent), statuses));
    check_statuses(statuses, QUINCUNX_OK, QUINCUNX_OK);
    check_secrets(keys, each_ct, sent);
    OK(quincunx_key_encapsulate_batch(keys, COUNT, ALL(cts), ALL(sent)));
    check_secrets(keys, each_ct, sent);
    OK(quincunx_key_encapsulate_batch(same, COUNT, ALL(cts), ALL(sent)));
    OK(quincunx_key_decapsulate_batch(keys[0], COUNT, each_ct, ALL(got)));
    CHECK(are_equal(sent, got));
    check_secrets(same, each_ct, got);
    for (size_t i = 0; i < COUNT; i++) quincunx_key_free(keys[i]);
    free(cts.bytes), free(pks.bytes), free(sent.bytes), free(got.bytes);
}

static void test_signature_batches(const quincunx_key *private, const quincunx_key *public) {
    static const uint8_t text[] = "one message for each length";
    size_t longest = length(alg, QUINCUNX_SIGNATURE), lens[COUNT] = {0}, context_len = is_ml_dsa() ? 3 : 0;
    buffer room = filled(COUNT * longest), pk = exported(public, QUINCUNX_PUBLIC_KEY);
    quincunx_bytes messages[COUNT];
    quincunx_signed_message items[COUNT];
    quincunx_status statuses[COUNT];
    for (size_t i = 0; i < COUNT; i++) messages[i] = (quincunx_bytes){text, i};
    FAILS(WRONG_LENGTH, "at least", quincunx_key_sign_batch(private, COUNT, messages, EMPTY, SHORT(room), lens));
    FAILS(INVALID_ARGUMENT, "is public", quincunx_key_sign_batch(public, COUNT, messages, EMPTY, ALL(room), lens));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_sign_batch(private, COUNT, NULL, EMPTY, ALL(room), lens));
    FAILS(INVALID_ARGUMENT, "null", quincunx_key_sign_batch(private, COUNT, messages, EMPTY, ALL(room), NULL));
    CHECK(is_untouched(room) && lens[0] == 0);

    OK(quincunx_key_sign_batch(private, COUNT, messages, text, context_len, ALL(room), lens));
    for (size_t i = 0; i < COUNT; i++) {
        const uint8_t *signature = room.bytes + i * longest;
        OK(quincunx_key_verify(public, text, i, text, context_len, signature, lens[i]));
        items[i] = (quincunx_signed_message){{ALL(pk)}, messages[i], {text, context_len}, {signature, lens[i]}};
    }
    OK(quincunx_verify_batch(alg, COUNT, items, statuses));
    check_statuses(statuses, QUINCUNX_OK, QUINCUNX_OK);
    items[BAD].message.len++;
    FAILS(INVALID_SIGNATURE, "item 5", quincunx_verify_batch(alg, COUNT, items, statuses));
    check_statuses(statuses, QUINCUNX_OK, QUINCUNX_INVALID_SIGNATURE);
    items[BAD].message.data = NULL;
    FAILS(INVALID_ARGUMENT, "null", quincunx_verify_batch(alg, COUNT, items, statuses));
    check_statuses(statuses, QUINCUNX_INVALID_ARGUMENT, QUINCUNX_INVALID_ARGUMENT);
    FAILS(INVALID_ARGUMENT, "null", quincunx_verify_batch(alg, COUNT, items, NULL));
    FAILS(WRONG_LENGTH, "0 items", quincunx_verify_batch(alg, 0, items, statuses));
    free(room.bytes), free(pk.bytes);
}

static void test_batch_limits(void) {
    static quincunx_key *keys[QUINCUNX_MAX_BATCH];
    const quincunx_algorithm kem = QUINCUNX_ML_KEM_512;
    FAILS(WRONG_LENGTH, "1 to 4096", quincunx_key_generate_batch(keys, QUINCUNX_MAX_BATCH + 1, kem));
    FAILS(WRONG_LENGTH, "1 to 4096", quincunx_key_encapsulate_batch(keys, SIZE_MAX, EMPTY, EMPTY));
    FAILS(WRONG_LENGTH, "1 to 4096", quincunx_key_encapsulate_batch(keys, 0, EMPTY, EMPTY));
    OK(quincunx_key_generate_batch(keys, QUINCUNX_MAX_BATCH, kem));
    for (size_t i = 0; i < QUINCUNX_MAX_BATCH; i++) {
        CHECK(quincunx_key_algorithm(keys[i]) == kem);
        quincunx_key_free(keys[i]);
    }
    FAILS(INVALID_ARGUMENT, "expected a KEM", quincunx_key_generate_batch(keys, 2, QUINCUNX_ML_DSA_44));
    CHECK(keys[0] == NULL && keys[1] == NULL);
}
