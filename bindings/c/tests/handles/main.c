/* Key handles of every algorithm, and each way to misuse them. */

#define _DEFAULT_SOURCE
#include <pthread.h>

#include "batches.h"
#include "files.h"
#include "keys.h"
#include "streams.h"

/* musl gives a thread 128 KiB, of which 32 are to be spare. AddressSanitizer takes stack of its
 * own, so a second build, without it, checks that limit. */
#ifdef __SANITIZE_ADDRESS__
#define STACK (1024 * 1024)
#else
#define STACK ((128 - 32) * 1024)
#endif

static void *test_all(void *count) {
    for (alg = 1; quincunx_algorithm_name(alg) != NULL; alg++) {
        quincunx_key *private = stored_key("private.pem"), *public = stored_key("public.pem");
        test_making();
        test_parts(private, public);
        test_files(private, public);
        if (is_kem()) {
            test_kem(private, public);
            test_kem_batches(public);
        } else {
            test_signatures(private, public);
            test_streams(private, public);
            test_mu(private, public);
            test_signature_batches(private, public);
        }
        quincunx_key_free(private);
        quincunx_key_free(public);
        ++*(int *)count;
    }
    alg = QUINCUNX_ML_DSA_65;
    test_bad_files();
    test_passphrases();
    test_batch_limits();
    return NULL;
}

int main(void) {
    int count = 0;
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstacksize(&attributes, STACK) == 0);
    CHECK(pthread_create(&thread, &attributes, test_all, &count) == 0);
    CHECK(pthread_join(thread, NULL) == 0);
    CHECK(count == ALGORITHMS);
    printf("C: the handles of %d algorithms pass\n", count);
    return 0;
}
