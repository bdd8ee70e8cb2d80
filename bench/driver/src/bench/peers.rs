//! The other implementations.

use super::scheme::Origin::{self, Crate, Python, Script, SlowCrate, SlowCrateBuiltOnce, Tls};
use super::scheme::{Peer, Rival};

const fn peer(name: &'static str, title: &'static str, origin: Origin) -> Peer {
    Peer {
        name,
        title,
        origin,
    }
}

pub const WOLFSSL: Peer = peer("wolfssl", "wolfSSL", Script);
pub const OPENFHE: Peer = peer("openfhe", "OpenFHE", Script);
pub const LATTIGO: Peer = peer("lattigo", "Lattigo", Script);
pub const AWS_LC: Peer = peer("aws-lc-rs", "aws-lc-rs", SlowCrate);
pub const PQCRYPTO: Peer = peer("pqcrypto-ntruprime", "pqcrypto", SlowCrateBuiltOnce);
pub const SNTRUP: Peer = peer("sntrup", "sntrup", Crate);
pub const FN_DSA: Peer = peer("fn-dsa", "fn-dsa", Crate);
pub const GRAVIOLA: Peer = peer("graviola", "graviola", Crate);
pub const LIBCRUX_AVX2: Peer = peer("libcrux-avx2", "libcrux AVX2", Crate);
pub const LIBCRUX_PORTABLE: Peer = peer("libcrux-portable", "libcrux portable", Crate);
pub const TFHE_NTT: Peer = peer("tfhe-ntt", "tfhe-ntt", Crate);
pub const FHE_MATH: Peer = peer("fhe-math", "fhe-math", Crate);
pub const DALEK: Peer = peer("x25519-dalek", "x25519-dalek", Crate);
pub const HPKE: Peer = peer("hpke", "hpke", Crate);
pub const AWS_LC_IN_TLS: Peer = peer(AWS_LC.name, AWS_LC.title, Tls);
pub const OPENSSL: Peer = peer("openssl", "OpenSSL alone", Origin::OpenSsl);
pub const PYCA: Peer = peer("pyca", "pyca/cryptography", Python);
pub const PYTHON: Peer = peer("python", "Our Python package", Python);
pub const PYTHON_RINGS: Peer = peer("python-rings", PYTHON.title, Python);
pub const FLINT: Peer = peer("python-flint", "python-flint", Python);

pub const WOLFSSL_ON_ONE_KEY: Rival = Rival {
    peer: WOLFSSL,
    differences: "is built for this CPU only. Its one-shot calls repeat one key, where the \
        others take 128 in turn; that favours it.",
};
