//! The words and the order of the generated page.

use super::times::Times;
use super::{
    falcon, fixed_weight, handshake, hpke, ml_dsa, ml_kem, newhope, ntru_prime, ntt, openssl,
    python, ring, stopwatch, trapdoor,
};

pub const INTRODUCTION: &str = "\
# Benchmarks

`cargo xtask bench --write` writes this page; do not edit it. [Performance](performance.md) gives
the method, the meaning of each operation, and the limits of these figures.

A column with a unit is our time on one thread. Unless it names a back end, it is that of the
CPU's fastest. A column such as \"`avx2` over aws-lc-rs\" is that peer's time divided by ours on
`avx2`, so above 1 we are faster. **Bold** marks a loss. A cell is empty where the peer lacks the
operation.

Under each table stand its CPU and its method. Sides that were *timed in turns* ran alternately on
one core, and a ratio has its spread after ±. Those *timed in whole runs* ran one program after
another, so read their ratios as rough, to about a fifth. They are of release 0.1.0, and stand
because nothing later was timed on AVX-512.
";

/// A heading, what a reader must know of the table, and the table if the run has its figures.
pub type Section = (&'static str, &'static str, fn(&Times) -> Option<String>);

pub const SECTIONS: &[Section] = &[
    ("ML-KEM", "", ml_kem::table),
    (
        "ML-DSA",
        "Signing is a mean over fresh randomness.",
        ml_dsa::table,
    ),
    (
        "ML-DSA's kernels",
        "One polynomial's NTT, pointwise product and inverse NTT. The last column is Table 1 of \
         the paper on AVX-512 for signatures (Radiotekhnika 206, 2021).",
        ml_dsa::kernels,
    ),
    (
        "Falcon",
        "Key generation and signing are means over seeds and randomness.",
        falcon::table,
    ),
    (
        "Falcon's solver",
        "The NTT inside key generation, modulo sixteen 31-bit primes at once. Its share counts \
         one run of the solver. Some keys take another, so the share is a lower bound.",
        falcon::solver,
    ),
    (
        "Ring NTTs",
        "tfhe-ntt uses AVX-512 if the CPU has it, even against our `avx2`.",
        ntt::table,
    ),
    (
        "NTTs by degree",
        "Nanoseconds divided by n log₂ n, for degree n and a 50-bit prime. It rises once an \
         element fills the second-level cache.",
        ntt::growth,
    ),
    (
        "Rings and matrices",
        "A modulus such as 4x55 is a product of four 55-bit primes. `sum` and `product` go from \
         residues to residues. `matrix-vector` is a square matrix that was used before, times a \
         fresh vector; its rank is 4, but 3 at degree 256 and 1024 at degree 1. `automorphism` \
         takes x to x⁵ on a transform, and `drop-prime` divides by the largest prime with \
         rounding. `bfv-product` includes relinearisation, at t = 65537, with one digit for \
         each prime and no special prime. It is one call in Lattigo, and a few lines of Python \
         on our toolkit. Each of our calls makes a new element and wipes an old one, where \
         ML-KEM's kernels run on the stack with no check and no wipe. Every result is checked, \
         but those of Lattigo's ring operations.",
        ring::table,
    ),
    (
        "NewHope",
        "The server's time is its offer plus its finish. Both sides use the system's \
         randomness, and each is compared with one X25519 agreement of aws-lc-rs.",
        newhope::table,
    ),
    (
        "NewHope's steps",
        "Table 1 of Gueron and Schlieker's paper. Each row improves `parse`, which makes the \
         public polynomial from its seed, and each gain is over the first row.",
        newhope::steps,
    ),
    ("NTRU Prime", "", ntru_prime::table),
    ("NTRU Prime's other sets", "", ntru_prime::other_sizes),
    (
        "Fixed weight",
        "RepeatedAND draws one string of 761 values in {-1, 0, 1}, of which 250 are not zero. \
         Its time includes its AES stream and its wipe, and the keying of one generator for \
         about 16,000 positions. The usual method needs a constant-time sort, so pqcrypto's \
         sort is the baseline.",
        fixed_weight::against_the_sort,
    ),
    (
        "Fixed weight by method",
        "Table 2 of Drucker and Gueron's paper. Its figures are from a Kaby Lake, where \
         rejection made binary strings and the shuffle was not built.",
        fixed_weight::table_2,
    ),
    (
        "RepeatedAND in whole operations",
        "The default against `hazmat`'s `_as_specified` calls, which sort words from an AES \
         generator. The paper reports gains of 1.07, 1.12 and 1.21 for NTRU LPRime's key \
         generation, encapsulation and decapsulation. The last two have no counterpart here: \
         `HashShort` must sort, or decapsulation [leaks](../SECURITY.md).",
        fixed_weight::whole_operations,
    ),
    (
        "Integer Gaussians",
        "One sample, at a deviation of 4.578.",
        trapdoor::gaussians,
    ),
    (
        "Trapdoors",
        "At base 2: making a key, sampling a short preimage x with A x = u, and computing A x. \
         The last column is Table 2 of the trapdoor paper, from its authors' hardware.",
        trapdoor::table,
    ),
    ("Preimages on other back ends", "", trapdoor::other_backends),
    (
        "Trapdoors on two threads",
        "The speed-up over one thread. A batch writes its results to fresh pages, where single \
         calls reuse theirs.",
        trapdoor::two_threads,
    ),
    (
        "Module trapdoors",
        "One column of a preimage, at base 2 with a 27-bit q. Rank d has the degree 1024 / d, and a \
         tagged call inverts its tag. `columns` takes 16 at once, at rank 2 and degree 1024.",
        trapdoor::modules,
    ),
    (
        "GPV and IBE",
        "No peer has these. [gpv-ibe.md](gpv-ibe.md) gives their sizes.",
        trapdoor::gpv_and_ibe,
    ),
    (
        "X25519",
        "`keygen` draws a private key and computes its public key. `agree` is on a loaded key.",
        handshake::x25519,
    ),
    (
        "X-Wing",
        "A single call from bytes, and one item of a batch of 64.",
        handshake::x_wing,
    ),
    (
        "TLS",
        "`exchange` is the client's offer, the server's reply and the client's finish together. \
         A handshake is both sides of a full one in rustls, in memory, with a certificate of the \
         named kind. Its hashes, ciphers and P-256 are aws-lc-rs's in every column.",
        handshake::tls,
    ),
    (
        "OpenSSL",
        "OpenSSL 4.0 with the provider, by its own `speed` and `s_time`. `operations` is a key \
         generation and the algorithm's two other operations together. A handshake is both ends of \
         a full one over loopback, with a certificate of the named kind.",
        openssl::table,
    ),
    (
        "HPKE",
        "One message of 64 bytes on key objects, with HKDF-SHA-256 and AES-256-GCM.",
        hpke::table,
    ),
    (
        "From Python",
        "Calls on key objects, with fresh randomness and a 32-byte message.",
        python::table,
    ),
    (
        "Stopwatch",
        "`quincunx speed` against a separate program that times public calls in a plain loop. \
         The ratio is bold if they differ by more than 10%. The times are separate medians, \
         which noise can split.",
        stopwatch::table,
    ),
];
