//! `ibe-2048`'s row of the algorithm table.

use super::scheme::Ibe;
use crate::ibe_2048::{self as set, UserKey};

super::seeded::seeded_scheme! {
    Ibe2048, "ibe-2048", None,
    private: MasterKey of MASTER_KEY_LEN bytes,
    public: PublicKey of PUBLIC_KEY_LEN bytes from public_key,
    stored_seed: |_| None, // the key's bytes are the seed, and the version of its sampler
    check_loaded: |_| Ok(()),
    operations: Operations::Ibe(IBE),
}

const IBE: Ibe = Ibe {
    ciphertext: Part::new("ibe-2048 ciphertext", set::CIPHERTEXT_LEN),
    user_key_lens: set::MIN_USER_KEY_LEN..=set::MIN_USER_KEY_LEN + set::MAX_IDENTITY_LEN,
    load_user: |bytes| wiped(|| Ok(user_material(&UserKey::from_bytes(bytes)?))),
    extract: |master, identity| {
        wiped(|| {
            Ok(user_material(
                &set::MasterKey::try_from(master)?.extract(identity)?,
            ))
        })
    },
    #[cfg(feature = "getrandom")]
    encapsulate: |public, identity| {
        wiped(|| {
            let mut ciphertext = crate::kernel::heap::Unwiped::new(|| [0; _]);
            let secret =
                set::PublicKey::from_bytes(public)?.encapsulate_into(identity, &mut ciphertext)?;
            Ok(super::Encapsulation {
                ciphertext: ciphertext.to_vec(),
                shared_secret: SecretBytes::from(&secret[..]),
            })
        })
    },
    decapsulate: |user, ciphertext| {
        wiped(|| Ok(SecretBytes::from(&set::decapsulate(user, ciphertext)?[..])))
    },
};

fn user_material(key: &UserKey) -> Material {
    Material {
        seed: None,
        expanded: key.to_bytes(),
        public: public_bytes(key.public_key()),
        identity: Some(key.identity().to_vec()),
    }
}

impl From<&UserKey> for PrivateKey {
    fn from(key: &UserKey) -> Self {
        Self::new(Algorithm::Ibe2048, wiped(|| user_material(key)))
    }
}

impl TryFrom<&PrivateKey> for UserKey {
    type Error = Error;

    fn try_from(key: &PrivateKey) -> Result<Self, Error> {
        key.algorithm().require(Algorithm::Ibe2048)?;
        key.require_user()?;
        wiped(|| Self::from_bytes(key.as_raw()))
    }
}
