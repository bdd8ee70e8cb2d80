//! Post-quantum key exchange and signatures for [rustls], from [quincunx].
//!
//! [`add_to`] gives any provider the ML-KEM groups, and ML-DSA keys and certificates:
//!
//! ```
//! # #[allow(deprecated)]
//! let provider = quincunx_rustls::add_to(rustls::crypto::ring::default_provider());
//! assert_eq!(provider.kx_groups[0].name(), rustls::NamedGroup::X25519MLKEM768);
//! provider.install_default().expect("no provider is installed yet");
//! ```
//!
//! For key exchange alone, put [`X25519MLKEM768`], [`MLKEM768`] or [`MLKEM1024`] in the provider's
//! `kx_groups` yourself. The groups and ML-DSA handshakes are for TLS 1.3 only. This crate draws
//! its randomness from the system, not from the provider.

#![warn(missing_docs)]

mod extensions;
mod group;
mod ml_dsa;
mod ml_kem;
mod nist_hybrid;
mod signing;
mod verifying;
mod x25519_hybrid;

use quincunx::{ml_kem_768::MlKem768, ml_kem_1024::MlKem1024};
use rustls::NamedGroup;
use rustls::crypto::{CryptoProvider, SupportedKxGroup};

/// ML-KEM-768 with X25519: the group that browsers and OpenSSL offer first.
pub static X25519MLKEM768: &dyn SupportedKxGroup = &x25519_hybrid::GROUP;
/// ML-KEM-768 alone.
pub static MLKEM768: &dyn SupportedKxGroup = &ml_kem::group::<MlKem768>(NamedGroup::MLKEM768);
/// ML-KEM-1024 alone.
pub static MLKEM1024: &dyn SupportedKxGroup = &ml_kem::group::<MlKem1024>(NamedGroup::MLKEM1024);

/// Makes the provider post-quantum. Its classical algorithms stay, for older peers.
///
/// - Its first groups become [`X25519MLKEM768`], [`MLKEM768`], [`MLKEM1024`] and SecP256r1MLKEM768,
///   and its last SecP384r1MLKEM1024. Those two use the provider's own curves, and each is added
///   only if its curve is in `kx_groups`.
/// - It loads ML-DSA-44, 65 and 87 private keys. Every other key goes to the provider.
/// - It verifies their signatures in handshakes and certificates, and offers them first.
///
/// These replace the provider's own of the same names. A second call changes nothing. The first
/// call for each kind of provider allocates about a kilobyte that is never freed.
#[must_use]
pub fn add_to(mut provider: CryptoProvider) -> CryptoProvider {
    let groups = &mut provider.kx_groups;
    let mut first = vec![X25519MLKEM768, MLKEM768, MLKEM1024];
    first.extend(nist_hybrid::SECP256R1MLKEM768.over(groups));
    // rustls 0.23.49 takes this group for a classical one. Ahead of those, it would get the client's
    // second share, and every classical server would have to ask for another.
    let last = nist_hybrid::SECP384R1MLKEM1024.over(groups);
    groups.retain(|theirs| {
        first
            .iter()
            .chain(&last)
            .all(|ours| ours.name() != theirs.name())
    });
    groups.splice(..0, first);
    groups.extend(last);

    let algorithms = &mut provider.signature_verification_algorithms;
    *algorithms = verifying::extend(*algorithms);
    provider.key_provider = signing::extend(provider.key_provider);
    provider
}
