/* Messages in pieces, and mu. */

#include "../check.h"

static void feed(quincunx_stream *stream) {
    OK(quincunx_stream_update(stream, TEXT("in ")));
    OK(quincunx_stream_update(stream, EMPTY));
    OK(quincunx_stream_update(stream, TEXT("pieces")));
}

static void check_ended_and_free(quincunx_stream *stream) {
    FAILS(INVALID_ARGUMENT, "finished or failed", quincunx_stream_update(stream, TEXT("more")));
    FAILS(INVALID_ARGUMENT, "finished or failed", quincunx_verify_finish(stream));
    quincunx_stream_free(stream);
}

static void test_streams(const quincunx_key *private, const quincunx_key *public) {
    buffer room = allocate(QUINCUNX_SIGNATURE), sig = {room.bytes, 0};
    quincunx_stream *stream;
    MAKES_NONE(stream, INVALID_ARGUMENT, "is public", quincunx_sign_start(&stream, public, EMPTY));
    MAKES_NONE(stream, INVALID_ARGUMENT, "null", quincunx_sign_start(&stream, NULL, EMPTY));
    MAKES_NONE(stream, INVALID_ARGUMENT, "null", quincunx_verify_start(&stream, public, EMPTY, ABSENT(room)));
    FAILS(INVALID_ARGUMENT, "null", quincunx_sign_start(NULL, private, EMPTY));
    FAILS(INVALID_ARGUMENT, "null", quincunx_stream_update(NULL, EMPTY));
    FAILS(INVALID_ARGUMENT, "null", quincunx_verify_finish(NULL));
    quincunx_stream_free(NULL);

    OK(quincunx_sign_start(&stream, private, EMPTY));
    FAILS(INVALID_ARGUMENT, "piece", quincunx_stream_update(stream, NULL, 1));
    FAILS(INVALID_ARGUMENT, "failed", quincunx_sign_finish(stream, ALL(room), &sig.len));
    check_ended_and_free(stream);
    OK(quincunx_sign_start(&stream, private, EMPTY));
    FAILS(WRONG_LENGTH, "at least", quincunx_sign_finish(stream, SHORT(room), &sig.len));
    check_ended_and_free(stream);
    OK(quincunx_sign_start(&stream, private, EMPTY));
    FAILS(INVALID_ARGUMENT, "quincunx_sign_finish", quincunx_verify_finish(stream));
    check_ended_and_free(stream);
    OK(quincunx_sign_start(&stream, private, EMPTY));
    quincunx_stream_free(stream);
    CHECK(is_untouched(room) && sig.len == 0);

    quincunx_key *brief = stored_key("private.pem");
    OK(quincunx_sign_start(&stream, brief, EMPTY));
    quincunx_key_free(brief);
    feed(stream);
    OK(quincunx_sign_finish(stream, ALL(room), &sig.len));
    check_ended_and_free(stream);
    OK(quincunx_key_verify(public, TEXT("in pieces"), EMPTY, ALL(sig)));

    OK(quincunx_verify_start(&stream, public, EMPTY, ALL(sig)));
    FAILS(INVALID_SIGNATURE, "verify", quincunx_verify_finish(stream));
    check_ended_and_free(stream);
    OK(quincunx_verify_start(&stream, public, EMPTY, ALL(sig)));
    free(room.bytes);
    feed(stream);
    OK(quincunx_verify_finish(stream));
    check_ended_and_free(stream);
}

static void test_mu(const quincunx_key *private, const quincunx_key *public) {
    buffer room = allocate(QUINCUNX_SIGNATURE), sig = {room.bytes, 0}, mu = filled(QUINCUNX_MU_LEN);
    quincunx_stream *stream;
    if (!is_ml_dsa()) {
        MAKES_NONE(stream, INVALID_ARGUMENT, "ML-DSA", quincunx_mu_start(&stream, public, EMPTY));
        FAILS(INVALID_ARGUMENT, "ML-DSA", quincunx_key_sign_mu(private, ALL(mu), ALL(room), &sig.len));
        FAILS(INVALID_ARGUMENT, "ML-DSA", quincunx_key_verify_mu(public, ALL(mu), ALL(room)));
        free(room.bytes), free(mu.bytes);
        return;
    }
    MAKES_NONE(stream, WRONG_LENGTH, "255", quincunx_mu_start(&stream, public, room.bytes, 256));
    FAILS(WRONG_LENGTH, "mu", quincunx_key_sign_mu(private, SHORT(mu), ALL(room), &sig.len));
    FAILS(INVALID_ARGUMENT, "is public", quincunx_key_sign_mu(public, ALL(mu), ALL(room), &sig.len));
    FAILS(WRONG_LENGTH, "mu", quincunx_key_verify_mu(public, SHORT(mu), ALL(room)));
    OK(quincunx_mu_start(&stream, public, EMPTY));
    FAILS(WRONG_LENGTH, "mu", quincunx_mu_finish(stream, SHORT(mu)));
    check_ended_and_free(stream);
    OK(quincunx_sign_start(&stream, private, EMPTY));
    FAILS(INVALID_ARGUMENT, "quincunx_sign_finish", quincunx_mu_finish(stream, ALL(mu)));
    check_ended_and_free(stream);
    CHECK(is_untouched(room) && is_untouched(mu));

    OK(quincunx_mu_start(&stream, public, TEXT("context")));
    feed(stream);
    OK(quincunx_mu_finish(stream, ALL(mu)));
    check_ended_and_free(stream);
    OK(quincunx_key_sign_mu(private, ALL(mu), ALL(room), &sig.len));
    OK(quincunx_verify_start(&stream, public, TEXT("context"), ALL(sig)));
    feed(stream);
    OK(quincunx_verify_finish(stream));
    quincunx_stream_free(stream);

    OK(quincunx_sign_start(&stream, private, TEXT("context")));
    feed(stream);
    OK(quincunx_sign_finish(stream, ALL(room), &sig.len));
    quincunx_stream_free(stream);
    OK(quincunx_key_verify_mu(public, ALL(mu), ALL(sig)));
    mu.bytes[0] ^= 1;
    FAILS(INVALID_SIGNATURE, "verify", quincunx_key_verify_mu(public, ALL(mu), ALL(sig)));
    free(room.bytes), free(mu.bytes);
}
