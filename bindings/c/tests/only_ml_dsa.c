/* A library of ML-DSA alone keeps the numbers, and says what it lacks. */

#include "check.h"

int main(void) {
    size_t len = 0, present = 0;
    quincunx_algorithm found;
    quincunx_key *key;
    for (alg = 1; alg <= ALGORITHMS; alg++) {
        const char *name = quincunx_algorithm_name(alg);
        if (is_ml_dsa()) {
            OK(quincunx_algorithm_from_name(name, &found));
            key = stored_key("private.pem");
            CHECK(found == alg && quincunx_key_algorithm(key) == alg);
            quincunx_key_free(key);
            present++;
            continue;
        }
        buffer file = stored("public.pem");
        FAILS(LEFT_OUT, name, quincunx_length(alg, QUINCUNX_SEED, &len));
        FAILS(LEFT_OUT, "left out", quincunx_algorithm_from_name(name, &found));
        MAKES_NONE(key, LEFT_OUT, "left out", quincunx_key_generate(&key, alg));
        MAKES_NONE(key, INVALID_KEY, "left out", quincunx_key_load(&key, ALL(file), EMPTY));
        free(file.bytes);
    }
    CHECK(present == 3);
    CHECK(length(QUINCUNX_ML_DSA_65, QUINCUNX_SIGNATURE) == QUINCUNX_ML_DSA_65_SIGNATURE_LEN);
    return 0;
}
