// Times OpenFHE's trapdoor sampler, base 2, at the five sizes of the trapdoor paper and at rank 2.
// The wheel has no headers: objects are opaque buffers, functions are named by their exported
// symbols.

#include <memory>

#include "../turns.h"

struct alignas(16) Object {
    char bytes[1024];
};

// It is passed by address. A result comes back through a pointer that precedes the arguments.
using Shared = std::shared_ptr<Object>;

#define WORD_POLY "INS_8PolyImplIN6intnat13NativeVectorTINS2_14NativeIntegerTImEEEEEEE"
#define RNS_POLY "INS_12DCRTPolyImplIN9bigintdyn9mubintvecINS2_5ubintImEEEEEEE"
#define WORD_VECTOR "IN6intnat13NativeVectorTINS1_14NativeIntegerTImEEEEE"
#define GAUSSIAN "8lbcrypto29DiscreteGaussianGeneratorImpl" WORD_VECTOR
#define FAMILY(NAME, POLY, PARAMS, GENERATORS, EQUAL)                                              \
    struct NAME {                                                                                  \
        static void keygen(void *out, Shared *params, double sigma, long base,                     \
                           bool balanced) asm("_ZN8lbcrypto19RLWETrapdoorUtility" POLY             \
                                              "11TrapdoorGenESt10shared_ptrINS_" PARAMS            \
                                              "IS5_EEEdlb");                                       \
        static void                                                                                \
        preimage(void *out, size_t n, size_t k, void *a, void *t, void *u, void *, void *,         \
                 long base) asm("_ZN8lbcrypto19RLWETrapdoorUtility" POLY                           \
                                "9GaussSampEmmRKNS_6MatrixIS7_EERKNS_16RLWETrapdoorPair"           \
                                "IS7_EERKS7_RNS_29DiscreteGaussianGeneratorImpl" GENERATORS);      \
        static void multiply(void *out, void *,                                                    \
                             void *) asm("_ZNK8lbcrypto6Matrix" POLY "4MultERKS8_");               \
        static void *entry(void *, size_t, size_t) asm("_ZN8lbcrypto6Matrix" POLY "clEmm");        \
        static size_t columns(void *) asm("_ZNK8lbcrypto6Matrix" POLY "7GetColsEv");               \
        static void drop(void *) asm("_ZN8lbcrypto6Matrix" POLY "D1Ev");                           \
        static bool equal(void *, void *) asm("_ZNK8lbcrypto" EQUAL "eqERKS6_");                   \
    };
FAMILY(Word, WORD_POLY, "12ILParamsImpl", "IS6_EESL_l", "8PolyImpl" WORD_VECTOR)
FAMILY(Rns, RNS_POLY, "12ILDCRTParams", "IN6intnat13NativeVectorTINSK_14NativeIntegerTImEEEEEESQ_l",
       "12DCRTPolyImplIN9bigintdyn9mubintvecINS1_5ubintImEEEEE")
#define WORD_UTILITY "_ZN8lbcrypto19RLWETrapdoorUtility" WORD_POLY
void square_keygen(void *out, Shared *params, double sigma, size_t rank, long base,
                   bool balanced) asm(WORD_UTILITY "20TrapdoorGenSquareMatESt10shared_ptrINS_"
                                                   "12ILParamsImplIS5_EEEdmlb");
void square_preimage(void *out, size_t n, size_t k, void *a, void *t, void *u, void *, void *,
                     long base) asm(WORD_UTILITY
                                    "18GaussSampSquareMatEmmRKNS_6MatrixIS7_EERKNS_16RLWETrapdoorPair"
                                    "IS7_EESC_RNS_29DiscreteGaussianGeneratorImplIS6_EESJ_l");
void transpose(void *out, void *) asm("_ZNK8lbcrypto6Matrix" WORD_POLY "9TransposeEv");
bool same_matrix(void *, void *) asm("_ZNK8lbcrypto6Matrix" WORD_POLY "eqERKS8_");
void word_params(void *, unsigned order, unsigned bits) asm(
    "_ZN8lbcrypto12ILParamsImplIN6intnat14NativeIntegerTImEEEC1Ejj");
void rns_params(void *, unsigned order, unsigned primes,
                unsigned bits) asm("_ZN8lbcrypto12ILDCRTParamsIN9bigintdyn5ubintImEEEC1Ejjj");
void gaussian_new(void *, double sigma) asm("_ZN" GAUSSIAN "C1Ed");
long gaussian_table(void *) asm("_ZNK" GAUSSIAN "11GenerateIntEv");
long gaussian_karney(double centre, double sigma) asm("_ZN" GAUSSIAN "21GenerateIntegerKarneyEdd");

const double SIGMA = 4.5783;

template <class Run> void measure(const char *name, const char *op, Run run) {
    serve(name, op, 1, [](void *run, long calls) { return (*(Run *)run)(calls); }, &run);
}

// The size of a Matrix is the offset at which its vtable pointer recurs in a key (A, r, e).
size_t matrix_size(Object &key) {
    size_t size = 8;
    while (*(void **)(key.bytes + size) != *(void **)key.bytes) {
        size += 8;
    }
    return size;
}

template <class Poly> void trapdoor(const char *name, Shared params, size_t n) {
    auto keygen = [&](Object &key) {
        Shared copy = params;
        double start = now();
        Poly::keygen(&key, &copy, SIGMA, 2, false);
        return now() - start;
    };
    measure(name, "keygen", [&](long calls) {
        double spent = 0;
        while (calls--) {
            Object key{};
            spent += keygen(key);
            size_t matrix = matrix_size(key);
            for (size_t i = 0; i < 3; i++) {
                Poly::drop(key.bytes + i * matrix);
            }
        }
        return spent;
    });

    Object key{}, gaussian;
    size_t matrix = 0;
    // It also stands for the second, wide generator, which is unused above a deviation of 300.
    gaussian_new(&gaussian, SIGMA);
    measure(name, "preimage", [&](long calls) {
        // A key takes seconds, so only a figure that gets a turn makes one.
        if (!matrix) {
            keygen(key);
            matrix = matrix_size(key);
        }
        // This element of A is uniform.
        void *target = Poly::entry(&key, 0, 1);
        double spent = 0;
        while (calls--) {
            Object x, product;
            double start = now();
            Poly::preimage(&x, n, Poly::columns(&key) - 2, &key, key.bytes + matrix, target,
                           &gaussian, &gaussian, 2);
            spent += now() - start;
            Poly::multiply(&product, &key, &x);
            if (!Poly::equal(Poly::entry(&product, 0, 0), target)) {
                fprintf(stderr, "%s: A x is not u\n", name);
                exit(1);
            }
            Poly::drop(&x);
            Poly::drop(&product);
        }
        return spent;
    });
}

// Its targets are square, so each call gives two columns.
void module(Shared params, size_t n) {
    Object key{}, gaussian, tall, target;
    size_t matrix = 0;
    gaussian_new(&gaussian, SIGMA);
    measure("module-trapdoor", "columns", [&](long calls) {
        if (!matrix) {
            square_keygen(&key, &params, SIGMA, 2, 2, false);
            matrix = matrix_size(key);
            transpose(&tall, &key);
            Word::multiply(&target, &key, &tall);
        }
        double spent = 0;
        while (calls--) {
            Object x, product;
            double start = now();
            square_preimage(&x, n, Word::columns(&key) / 2 - 2, &key, key.bytes + matrix, &target,
                            &gaussian, &gaussian, 2);
            spent += now() - start;
            Word::multiply(&product, &key, &x);
            if (!same_matrix(&product, &target)) {
                fputs("module-trapdoor: A X is not U\n", stderr);
                exit(1);
            }
            Word::drop(&x);
            Word::drop(&product);
        }
        return spent / 2;
    });
}

template <class Sample> void gaussian(const char *op, Sample sample) {
    measure("gaussian", op, [&](long calls) {
        double start = now();
        for (long i = 0; i < calls; i++) {
            sample(i);
        }
        return now() - start;
    });
}

Shared word(size_t n, unsigned bits) {
    auto p = std::make_shared<Object>();
    word_params(p.get(), 2 * n, bits);
    return p;
}

Shared rns(size_t n, unsigned primes) {
    auto p = std::make_shared<Object>();
    rns_params(p.get(), 2 * n, primes, 54);
    return p;
}

int main() {
    trapdoor<Word>("trapdoor-512-24", word(512, 24), 512);
    trapdoor<Word>("trapdoor-1024-27", word(1024, 27), 1024);
    trapdoor<Word>("trapdoor-2048-55", word(2048, 55), 2048);
    trapdoor<Rns>("trapdoor-4096-108", rns(4096, 2), 4096);
    trapdoor<Rns>("trapdoor-8192-214", rns(8192, 4), 8192); // four 54-bit primes: 216 digits
    module(word(1024, 27), 1024);
    Object table;
    gaussian_new(&table, SIGMA);
    gaussian("fixed-centre", [&](long) { gaussian_table(&table); });
    gaussian("any-centre", [](long i) { gaussian_karney(i % 4096 / 4096.0, SIGMA); });
}
