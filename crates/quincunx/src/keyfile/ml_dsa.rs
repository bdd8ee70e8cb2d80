//! ML-DSA's rows of the algorithm table.

macro_rules! parameter_set {
    ($variant:ident, $set:ident, $name:literal, $oid:literal) => {
        pub mod $set {
            use crate::keyfile::scheme::Signatures;
            use crate::keyfile::signing::{Mode, Signer, Verifier};
            use crate::$set as set;

            crate::keyfile::seeded::seeded_scheme! {
                $variant, $name, Some(der::oid::ObjectIdentifier::new_unwrap($oid)),
                private: SigningKey of SIGNING_KEY_LEN bytes,
                public: VerifyingKey of VERIFYING_KEY_LEN bytes from verifying_key,
                stored_seed: |key| key.seed().map(|seed| &seed[..]),
                check_loaded: |_| Ok(()), // `from_bytes` makes every check
                operations: Operations::Signatures(Signatures {
                    signature: Part::new(concat!($name, " signature"), set::SIGNATURE_LEN),
                    signer,
                    verifier,
                }),
            }

            fn signer(key: &PrivateKey, context: &[u8], mode: Mode) -> Result<Signer, Error> {
                let key = SigningKey::try_from(key)?;
                let hasher = key.verifying_key().mu_hasher(context)?;
                Ok(Signer::new(hasher, set::MuHasher::update, move |hasher| {
                    let signature = match mode {
                        #[cfg(feature = "getrandom")]
                        Mode::Randomized => key.sign_mu(&hasher.finish()),
                        Mode::Deterministic => key.sign_mu_deterministic(&hasher.finish()),
                    };
                    Ok(signature?.to_vec())
                }))
            }

            fn verifier(
                key: &PublicKey,
                context: &[u8],
                signature: &[u8],
            ) -> Result<Verifier, Error> {
                let key = set::VerifyingKey::try_from(key)?;
                // This refuses a wrong length before any of the message is read.
                let _ = key.verifier(context, signature)?;
                let (hasher, signature) = (key.mu_hasher(context)?, signature.to_vec());
                Ok(Verifier::new(
                    hasher,
                    set::MuHasher::update,
                    move |hasher| key.verify_mu(&hasher.finish(), &signature),
                ))
            }
        }
    };
}

parameter_set! { MlDsa44, ml_dsa_44, "ml-dsa-44", "2.16.840.1.101.3.4.3.17" }
parameter_set! { MlDsa65, ml_dsa_65, "ml-dsa-65", "2.16.840.1.101.3.4.3.18" }
parameter_set! { MlDsa87, ml_dsa_87, "ml-dsa-87", "2.16.840.1.101.3.4.3.19" }
