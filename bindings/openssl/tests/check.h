/* What the test programs share. */

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                       \
    do {                                                                       \
        if (!(condition)) {                                                    \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition);    \
            ERR_print_errors_fp(stderr);                                       \
            abort();                                                           \
        }                                                                      \
    } while (0)

#define COUNT(array) (sizeof(array) / sizeof(*(array)))
#define HOST_IS_AT_LEAST(minor) (OPENSSL_VERSION_MAJOR > 3 || OPENSSL_VERSION_MINOR >= (minor))

static inline int is_ours(const EVP_PKEY *key) {
    return strcmp(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key)), "quincunx") == 0;
}

/* Empties the queue, and says whether one of our errors in it had this cause. */
static inline int failed_with(const char *cause) {
    const char *file, *data;
    int found = 0;
    while (ERR_get_error_all(&file, NULL, NULL, &data, NULL) != 0) {
        found |= strcmp(file, "quincunx") == 0 && strstr(data, cause) != NULL;
    }
    return found;
}
