/* The provider through the EVP functions, and beside OpenSSL's own code where the host has it. */

#define _POSIX_C_SOURCE 200809L

#include "check.h"

#include <sys/wait.h>
#include <unistd.h>

#define OURS "provider=quincunx"
/* An older host has no code of its own, so there we are our own peer. */
#define THEIRS (HOST_IS_AT_LEAST(5) ? "provider=default" : OURS)
#define ROOM 5000

typedef struct {
    unsigned char bytes[ROOM];
    size_t len;
} Bytes;

static const char *const KEMS[] = {"ML-KEM-512", "ML-KEM-768", "ML-KEM-1024", "X25519MLKEM768"};
static const char *const SIGNATURES[] = {"ML-DSA-44", "ML-DSA-65", "ML-DSA-87"};

static int same(const Bytes *a, const Bytes *b) {
    return a->len == b->len && memcmp(a->bytes, b->bytes, a->len) == 0;
}

static EVP_PKEY *generate(const char *name, const char *provider) {
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, name, provider);
    CHECK(context && EVP_PKEY_keygen_init(context) == 1 && EVP_PKEY_generate(context, &key) == 1);
    CHECK(is_ours(key) == (strcmp(provider, OURS) == 0));
    EVP_PKEY_CTX_free(context);
    return key;
}

static EVP_PKEY *import(const char *name, const char *provider, OSSL_PARAM *parts) {
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, name, provider);
    CHECK(context && EVP_PKEY_fromdata_init(context) == 1);
    EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, parts);
    EVP_PKEY_CTX_free(context);
    return key;
}

/* The bytes go in a block of just their size, so that the sanitizer sees any read past them. */
static EVP_PKEY *import_part(const char *name, const char *part, const Bytes *bytes) {
    void *exact = malloc(bytes->len + (bytes->len == 0));
    memcpy(exact, bytes->bytes, bytes->len);
    OSSL_PARAM parts[] = {OSSL_PARAM_octet_string(part, exact, bytes->len), OSSL_PARAM_END};
    EVP_PKEY *key = import(name, OURS, parts);
    free(exact);
    return key;
}

static EVP_PKEY *pass(const EVP_PKEY *key, int selection, const char *name, const char *provider) {
    OSSL_PARAM *parts = NULL;
    CHECK(EVP_PKEY_todata(key, selection, &parts) == 1);
    EVP_PKEY *copy = import(name, provider, parts);
    CHECK(copy && EVP_PKEY_eq(key, copy) == 1 && EVP_PKEY_eq(copy, key) == 1);
    OSSL_PARAM_free(parts);
    return copy;
}

static Bytes part_of(const EVP_PKEY *key, const char *part) {
    Bytes out = {{0}, 0};
    OSSL_PARAM *parts = NULL;
    void *room = out.bytes;
    CHECK(EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &parts) == 1);
    CHECK(OSSL_PARAM_get_octet_string(OSSL_PARAM_locate(parts, part), &room, ROOM, &out.len) == 1);
    OSSL_PARAM_free(parts);
    return out;
}

/* Every parameter of `theirs` has the same value in `ours`. */
static void compare_parameters(const EVP_PKEY *ours, const EVP_PKEY *theirs) {
    int count = 0;
    for (const OSSL_PARAM *entry = EVP_PKEY_gettable_params(theirs); entry->key; entry++) {
        Bytes values[2] = {{{0}, 0}, {{0}, 0}};
        for (int i = 0; i < 2; i++) {
            size_t room = entry->data_size ? entry->data_size : ROOM;
            OSSL_PARAM request[] = {OSSL_PARAM_DEFN(entry->key, entry->data_type, values[i].bytes, room), OSSL_PARAM_END};
            CHECK(EVP_PKEY_get_params(i ? theirs : ours, request) == 1);
            values[i].len = OSSL_PARAM_modified(request) ? request->return_size : ROOM;
        }
        if (!same(&values[0], &values[1])) fprintf(stderr, "%s differs\n", entry->key);
        CHECK(same(&values[0], &values[1]));
        count++;
    }
    CHECK(count >= 5);
}

static void check_keys(const char *name) {
    for (int is_made_here = 0; is_made_here < 2; is_made_here++) {
        EVP_PKEY *made = generate(name, is_made_here ? OURS : THEIRS);
        for (int is_private = 0; is_private < 2; is_private++) {
            int selection = is_private ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY;
            EVP_PKEY *ours = pass(made, selection, name, OURS), *theirs = pass(made, selection, name, THEIRS);
            EVP_PKEY *copy = EVP_PKEY_dup(ours);
            CHECK(copy && is_ours(copy));
            EVP_PKEY_free(ours);
            compare_parameters(copy, theirs);
            EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, copy, OURS);
            CHECK(EVP_PKEY_public_check(context) == 1 && EVP_PKEY_pairwise_check(context) == is_private);
            EVP_PKEY_CTX_free(context);
            EVP_PKEY_free(copy);
            EVP_PKEY_free(theirs);
        }
        EVP_PKEY_free(made);
    }
}

static void check_malformed_keys(const char *name) {
    EVP_PKEY *key = generate(name, OURS), *other = generate(name, OURS);
    CHECK(EVP_PKEY_eq(key, other) == 0);
    for (int is_private = 0; is_private < 2; is_private++) {
        const char *part = is_private ? "priv" : "pub";
        Bytes bytes = part_of(key, part);
        size_t len = bytes.len, lengths[] = {0, 1, len - 1, len + 1, ROOM};
        for (size_t i = 0; i < COUNT(lengths); i++) {
            bytes.len = lengths[i];
            CHECK(!import_part(name, part, &bytes) && failed_with("expected"));
        }
        bytes.len = len;
        EVP_PKEY *whole = import_part(name, part, &bytes);
        CHECK(whole && EVP_PKEY_eq(whole, key) == 1);
        EVP_PKEY_free(whole);
        /* Any bytes are an ML-DSA public key. */
        if (is_private || strstr(name, "KEM")) {
            memset(bytes.bytes, 0xff, len);
            CHECK(!import_part(name, part, &bytes) && failed_with(""));
        }
    }
    Bytes private = part_of(key, "priv"), public = part_of(other, "pub");
    OSSL_PARAM mixed[] = {OSSL_PARAM_octet_string("priv", private.bytes, private.len),
                          OSSL_PARAM_octet_string("pub", public.bytes, public.len), OSSL_PARAM_END};
    CHECK(!import(name, OURS, mixed) && failed_with("not that of the private key"));
    if (name[0] == 'M') {
        Bytes seed = part_of(other, "seed");
        mixed[1] = OSSL_PARAM_construct_octet_string("seed", seed.bytes, seed.len);
        CHECK(!import(name, OURS, mixed) && failed_with("not that of the seed"));
        seed.len--;
        CHECK(!import_part(name, "seed", &seed) && failed_with("expected"));
    }
    EVP_PKEY_free(key);
    EVP_PKEY_free(other);
}

/* A key of either provider serves both. */
static void check_kem(const char *name, const char *maker, const char *sender, const char *receiver) {
    EVP_PKEY *key = generate(name, maker);
    EVP_PKEY_CTX *from = EVP_PKEY_CTX_new_from_pkey(NULL, key, sender), *to = EVP_PKEY_CTX_new_from_pkey(NULL, key, receiver);
    Bytes ciphertext, sent, received = {{0}, ROOM};
    CHECK(EVP_PKEY_encapsulate_init(from, NULL) == 1 && EVP_PKEY_decapsulate_init(to, NULL) == 1);
    CHECK(EVP_PKEY_encapsulate(from, NULL, &ciphertext.len, NULL, &sent.len) == 1);
    for (int again = 0; again < 2; again++) {
        CHECK(EVP_PKEY_encapsulate(from, ciphertext.bytes, &ciphertext.len, sent.bytes, &sent.len) == 1);
        CHECK(!same(&sent, &received));
        CHECK(EVP_PKEY_decapsulate(to, received.bytes, &received.len, ciphertext.bytes, ciphertext.len) == 1);
        CHECK(same(&sent, &received));
    }
    size_t too_short = 31;
    if (strcmp(sender, OURS) == 0) {
        CHECK(EVP_PKEY_encapsulate(from, ciphertext.bytes, &too_short, sent.bytes, &sent.len) <= 0 && failed_with("has 31 bytes"));
    }
    if (strcmp(receiver, OURS) == 0) {
        CHECK(EVP_PKEY_decapsulate(to, received.bytes, &too_short, ciphertext.bytes, ciphertext.len) <= 0 && failed_with("has 31 bytes"));
        CHECK(EVP_PKEY_decapsulate(to, received.bytes, &received.len, ciphertext.bytes, 7) <= 0 && failed_with("7 bytes"));
        ciphertext.bytes[0] ^= 1;
        CHECK(EVP_PKEY_decapsulate(to, received.bytes, &received.len, ciphertext.bytes, ciphertext.len) == 1);
        CHECK(!same(&sent, &received));
    }
    EVP_PKEY_CTX_free(from);
    EVP_PKEY_CTX_free(to);
    EVP_PKEY_free(key);
}

static const unsigned char MESSAGE[] = "a message that comes whole, or in two pieces";

static Bytes sign(EVP_PKEY *key, const char *provider, const OSSL_PARAM *options) {
    Bytes signature = {{0}, ROOM};
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, NULL, provider, key, options) == 1);
    CHECK(EVP_DigestSign(context, signature.bytes, &signature.len, MESSAGE, sizeof MESSAGE) == 1);
    EVP_MD_CTX_free(context);
    return signature;
}

static int verifies(EVP_PKEY *key, const char *provider, const OSSL_PARAM *options, const Bytes *signature) {
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    CHECK(EVP_DigestVerifyInit_ex(context, NULL, NULL, NULL, provider, key, options) == 1);
    int verdict = EVP_DigestVerify(context, signature->bytes, signature->len, MESSAGE, sizeof MESSAGE);
    EVP_MD_CTX_free(context);
    return verdict == 1;
}

static void check_pieces(EVP_PKEY *key, const char *name, const OSSL_PARAM *options, const Bytes *expected) {
    Bytes signature = {{0}, ROOM};
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    EVP_PKEY_CTX *inner = NULL;
    CHECK(EVP_DigestSignInit_ex(context, &inner, NULL, NULL, OURS, key, options) == 1);
    CHECK(EVP_DigestSignUpdate(context, MESSAGE, 9) == 1);
    CHECK(EVP_PKEY_CTX_set_params(inner, options) <= 0 && failed_with("the message has begun"));
    CHECK(EVP_DigestSignUpdate(context, MESSAGE + 9, sizeof MESSAGE - 9) == 1);
    CHECK(EVP_DigestSignFinal(context, signature.bytes, &signature.len) == 1 && same(&signature, expected));
    EVP_MD_CTX_reset(context);
    CHECK(EVP_DigestVerifyInit_ex(context, NULL, NULL, NULL, OURS, key, options) == 1);
    CHECK(EVP_DigestVerifyUpdate(context, MESSAGE, 20) == 1 && EVP_DigestVerifyUpdate(context, MESSAGE + 20, sizeof MESSAGE - 20) == 1);
    CHECK(EVP_DigestVerifyFinal(context, signature.bytes, signature.len) == 1);
    EVP_MD_CTX_free(context);
#if HOST_IS_AT_LEAST(4)
    EVP_SIGNATURE *algorithm = EVP_SIGNATURE_fetch(NULL, name, OURS);
    inner = EVP_PKEY_CTX_new_from_pkey(NULL, key, OURS);
    CHECK(EVP_PKEY_sign_message_init(inner, algorithm, options) == 1);
    CHECK(EVP_PKEY_sign_message_update(inner, MESSAGE, 1) == 1 && EVP_PKEY_sign_message_update(inner, MESSAGE + 1, sizeof MESSAGE - 1) == 1);
    CHECK(EVP_PKEY_sign_message_final(inner, signature.bytes, &signature.len) == 1 && same(&signature, expected));
    CHECK(EVP_PKEY_verify_message_init(inner, algorithm, options) == 1);
    CHECK(EVP_PKEY_verify_message_final(inner) <= 0 && failed_with("there is no signature"));
    CHECK(EVP_PKEY_CTX_set_signature(inner, signature.bytes, signature.len) == 1);
    CHECK(EVP_PKEY_verify_message_update(inner, MESSAGE, sizeof MESSAGE) == 1 && EVP_PKEY_verify_message_final(inner) == 1);
    EVP_PKEY_CTX_free(inner);
    EVP_SIGNATURE_free(algorithm);
#endif
    (void)name;
}

static void check_signature(const char *name, const char *maker) {
    EVP_PKEY *key = generate(name, maker), *public = pass(key, EVP_PKEY_PUBLIC_KEY, name, maker);
    unsigned char bytes[256] = {1, 2, 3};
    OSSL_PARAM options[] = {OSSL_PARAM_octet_string("context-string", bytes, 255),
                            OSSL_PARAM_octet_string("test-entropy", bytes, 32), OSSL_PARAM_END};
    OSSL_PARAM context_only[] = {options[0], OSSL_PARAM_END};
    Bytes ours = sign(key, OURS, options), theirs = sign(key, THEIRS, options);
    CHECK(same(&ours, &theirs) && verifies(public, OURS, context_only, &theirs));
    CHECK(!verifies(public, OURS, NULL, &ours) && failed_with("signature"));
    check_pieces(key, name, options, &ours);

    Bytes first = sign(key, OURS, NULL), second = sign(key, OURS, NULL);
    CHECK(!same(&first, &second) && verifies(public, THEIRS, NULL, &first));
    first.len--;
    CHECK(!verifies(public, OURS, NULL, &first) && failed_with("length"));

    /* These would be given a digest. */
    EVP_PKEY_CTX *plain = EVP_PKEY_CTX_new_from_pkey(NULL, key, OURS);
    CHECK(EVP_PKEY_sign_init(plain) <= 0 && EVP_PKEY_verify_init(plain) <= 0);
    EVP_PKEY_CTX_free(plain);

    EVP_MD_CTX *context = EVP_MD_CTX_new();
    CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, NULL, OURS, public, NULL) <= 0 && failed_with("the key is public"));
    EVP_MD_CTX_reset(context);
    CHECK(EVP_DigestSignInit_ex(context, NULL, "SHA256", NULL, OURS, key, NULL) <= 0 && failed_with("expected no digest"));
    EVP_MD_CTX_reset(context);
    options[0].data_size = 256;
    CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, NULL, OURS, key, options) <= 0 && failed_with("at most 255"));
    EVP_MD_CTX_reset(context);
    int yes = 1;
    options[0] = OSSL_PARAM_construct_int("mu", &yes);
    CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, NULL, OURS, key, options) == 1);
    CHECK(EVP_DigestSign(context, ours.bytes, &ours.len, bytes, 65) <= 0 && failed_with("mu has 65 bytes"));
    EVP_MD_CTX_reset(context);
    CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, NULL, OURS, key, NULL) == 1);
    CHECK(EVP_DigestSign(context, first.bytes, &first.len, bytes, 1) <= 0 && failed_with("expected at least"));
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(key);
    EVP_PKEY_free(public);
}

static Bytes fresh_share(void) {
    EVP_PKEY *key = generate("X25519MLKEM768", OURS);
    Bytes share = part_of(key, "pub");
    EVP_PKEY_free(key);
    return share;
}

static void check_that_a_forked_child_makes_other_keys(void) {
    int ends[2], status;
    Bytes share = fresh_share(), childs = share;
    CHECK(pipe(ends) == 0);
    pid_t child = fork();
    share = fresh_share();
    if (child == 0) _exit(write(ends[1], share.bytes, share.len) != (ssize_t)share.len);
    CHECK(waitpid(child, &status, 0) == child && status == 0);
    CHECK(read(ends[0], childs.bytes, ROOM) == (ssize_t)share.len);
    CHECK(memcmp(share.bytes, childs.bytes, 32) != 0 && memcmp(share.bytes + 1184, childs.bytes + 1184, 32) != 0);
}

int main(void) {
    for (size_t i = 0; i < COUNT(KEMS); i++) {
        check_keys(KEMS[i]);
        check_malformed_keys(KEMS[i]);
        for (int roles = 0; roles < 8; roles++) {
            check_kem(KEMS[i], roles & 1 ? OURS : THEIRS, roles & 2 ? OURS : THEIRS, roles & 4 ? OURS : THEIRS);
        }
    }
    for (size_t i = 0; i < COUNT(SIGNATURES); i++) {
        check_keys(SIGNATURES[i]);
        check_malformed_keys(SIGNATURES[i]);
        check_signature(SIGNATURES[i], OURS);
        check_signature(SIGNATURES[i], THEIRS);
    }
    check_that_a_forked_child_makes_other_keys();
    return 0;
}
