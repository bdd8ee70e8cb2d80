//! Post-quantum key exchange for [rustls], from [quincunx].
//!
//! [`add_to`] puts the groups in front of those of any provider:
//!
//! ```
//! # #[allow(deprecated)]
//! let provider = quincunx_rustls::add_to(rustls::crypto::ring::default_provider());
//! assert_eq!(provider.kx_groups[0].name(), rustls::NamedGroup::X25519MLKEM768);
//! provider.install_default().expect("no provider is installed yet");
//! ```
//!
//! For another choice or order, put [`X25519MLKEM768`], [`MLKEM768`] or [`MLKEM1024`] in the
//! provider's `kx_groups` yourself. The groups are for TLS 1.3 only. They draw their randomness
//! from the system, not from the provider.

#![warn(missing_docs)]

mod group;
mod hybrid;
mod ml_kem;

use quincunx::{ml_kem_768::MlKem768, ml_kem_1024::MlKem1024};
use rustls::NamedGroup;
use rustls::crypto::{CryptoProvider, SupportedKxGroup};

/// ML-KEM-768 with X25519: the group that browsers and OpenSSL offer first.
pub static X25519MLKEM768: &dyn SupportedKxGroup = &hybrid::GROUP;
/// ML-KEM-768 alone.
pub static MLKEM768: &dyn SupportedKxGroup = &ml_kem::group::<MlKem768>(NamedGroup::MLKEM768);
/// ML-KEM-1024 alone.
pub static MLKEM1024: &dyn SupportedKxGroup = &ml_kem::group::<MlKem1024>(NamedGroup::MLKEM1024);

/// Makes [`X25519MLKEM768`], [`MLKEM768`] and [`MLKEM1024`] the provider's first groups, in that
/// order. They replace its own groups of those names; the others stay, for older peers.
#[must_use]
pub fn add_to(mut provider: CryptoProvider) -> CryptoProvider {
    let ours = [X25519MLKEM768, MLKEM768, MLKEM1024];
    let groups = &mut provider.kx_groups;
    groups.retain(|theirs| ours.iter().all(|group| group.name() != theirs.name()));
    groups.splice(..0, ours);
    provider
}
