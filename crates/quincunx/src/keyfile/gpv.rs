//! `gpv-1024`'s row of the algorithm table.

use super::error::Cause;
use super::scheme::Signatures;
use super::signing::{Mode, Signer, Verifier};
use crate::gpv_1024 as set;
use crate::hash::Sponge;

super::seeded::seeded_scheme! {
    Gpv1024, "gpv-1024", None,
    private: SigningKey of SIGNING_KEY_LEN bytes,
    public: VerifyingKey of VERIFYING_KEY_LEN bytes from verifying_key,
    stored_seed: |_| None, // a later release may make another key of it
    check_loaded: |_| Ok(()), // `from_bytes` makes every check
    operations: Operations::Signatures(Signatures {
        signature: Part::new("gpv-1024 signature", set::MAX_SIGNATURE_LEN),
        signer,
        verifier,
    }),
}

fn signer(key: &PrivateKey, context: &[u8], mode: Mode) -> Result<Signer, Error> {
    match mode {
        #[cfg(feature = "getrandom")]
        Mode::Randomized => {
            let key = SigningKey::try_from(key)?;
            let (hasher, finish) = key.signer(context)?.detach();
            Ok(Signer::new(hasher, Sponge::absorb, move |hasher| {
                finish(&key, hasher)
            }))
        }
        Mode::Deterministic => Err(Cause::AlwaysSalts(key.algorithm()).into()),
    }
}

fn verifier(key: &PublicKey, context: &[u8], signature: &[u8]) -> Result<Verifier, Error> {
    let key = set::VerifyingKey::try_from(key)?;
    let (hasher, finish) = key.verifier(context, signature)?.detach();
    Ok(Verifier::new(hasher, Sponge::absorb, move |hasher| {
        finish(&key, hasher)
    }))
}
