//! The other implementations.

use super::scheme::{Origin, Peer, Rival};

pub const WOLFSSL: Peer = Peer {
    name: "wolfssl",
    origin: Origin::Script,
};
pub const OPENFHE: Peer = Peer {
    name: "openfhe",
    origin: Origin::Script,
};
pub const AWS_LC: Peer = Peer {
    name: "aws-lc-rs",
    origin: Origin::SlowCrate,
};
pub const PQCRYPTO: Peer = Peer {
    name: "pqcrypto-ntruprime",
    origin: Origin::SlowCrateBuiltOnce,
};
pub const SNTRUP: Peer = Peer {
    name: "sntrup",
    origin: Origin::Crate,
};
pub const FN_DSA: Peer = Peer {
    name: "fn-dsa",
    origin: Origin::Crate,
};
pub const GRAVIOLA: Peer = Peer {
    name: "graviola",
    origin: Origin::Crate,
};
pub const LIBCRUX_AVX2: Peer = Peer {
    name: "libcrux-avx2",
    origin: Origin::Crate,
};
pub const LIBCRUX_PORTABLE: Peer = Peer {
    name: "libcrux-portable",
    origin: Origin::Crate,
};
pub const TFHE_NTT: Peer = Peer {
    name: "tfhe-ntt",
    origin: Origin::Crate,
};

pub const WOLFSSL_ON_ONE_KEY: Rival = Rival {
    peer: WOLFSSL,
    differences: "built for this CPU only. Its one-shot calls repeat one key, where the \
        others take 128 in turn; that favours it.",
};
