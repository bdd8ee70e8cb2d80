//! The groups that are ML-KEM alone (draft-ietf-tls-mlkem).

macro_rules! group {
    ($set:ident, $name:ident) => {
        pub mod $set {
            use quincunx::$set::{DecapsulationKey, ENCAPSULATION_KEY_LEN, encapsulate};
            use rustls::crypto::{ActiveKeyExchange, SharedSecret};
            use rustls::ffdhe_groups::FfdheGroup;
            use rustls::{Error, NamedGroup, PeerMisbehaved};

            use crate::group::Group;

            pub static GROUP: Group = Group {
                name: NamedGroup::$name,
                offer: || {
                    let key = DecapsulationKey::generate()?;
                    let share = key.encapsulation_key().to_bytes();
                    Ok(Box::new(Offer { key, share }))
                },
                respond: |client_share| {
                    let sent = encapsulate(client_share)?;
                    Ok((sent.ciphertext.to_vec(), sent.shared_secret[..].into()))
                },
            };

            struct Offer {
                key: DecapsulationKey,
                share: [u8; ENCAPSULATION_KEY_LEN],
            }

            impl ActiveKeyExchange for Offer {
                fn complete(self: Box<Self>, server_share: &[u8]) -> Result<SharedSecret, Error> {
                    let ciphertext = server_share
                        .try_into()
                        .map_err(|_| PeerMisbehaved::InvalidKeyShare)?;
                    Ok(self.key.decapsulate(ciphertext)[..].into())
                }

                fn pub_key(&self) -> &[u8] {
                    &self.share
                }

                fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
                    None
                }

                fn group(&self) -> NamedGroup {
                    GROUP.name
                }
            }
        }
    };
}

group!(ml_kem_768, MLKEM768);
group!(ml_kem_1024, MLKEM1024);
