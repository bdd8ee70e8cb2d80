//! HPKE's suites, chosen at run time by their numbers.

use quincunx::hpke::{self, Aead, Kdf, Kem, Psk, Receiver, Sender, Suite};
use quincunx::keyfile::{PrivateKey, PublicKey};
use quincunx::{Error, SecretBytes};
use quincunx::{ml_kem_512::MlKem512, ml_kem_768::MlKem768, ml_kem_1024::MlKem1024, x_wing::XWing};

/// Either end of a series of messages.
pub trait Context: Send {
    /// Seals the next message, or opens it.
    fn next(&mut self, aad: &[u8], input: &[u8]) -> Result<Vec<u8>, Error>;
    fn secret(&self, context: &[u8], len: usize) -> Result<SecretBytes, Error>;
}

impl<K: Kem, F: Kdf, A: Aead> Context for Sender<K, F, A>
where
    Self: Send,
{
    fn next(&mut self, aad: &[u8], plaintext: &[u8]) -> Result<Vec<u8>, Error> {
        self.seal(aad, plaintext)
    }

    fn secret(&self, context: &[u8], len: usize) -> Result<SecretBytes, Error> {
        self.export(context, len)
    }
}

impl<K: Kem, F: Kdf, A: Aead> Context for Receiver<K, F, A>
where
    Self: Send,
{
    fn next(&mut self, aad: &[u8], ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
        self.open(aad, ciphertext)
    }

    fn secret(&self, context: &[u8], len: usize) -> Result<SecretBytes, Error> {
        self.export(context, len)
    }
}

type Started = Result<(Vec<u8>, Box<dyn Context>), Error>;
type Joined = Result<Box<dyn Context>, Error>;

pub struct Functions {
    pub enc_len: usize,
    pub sender: fn(&PublicKey, &[u8], Option<Psk>) -> Started,
    /// The encapsulated key comes before `info`.
    pub receiver: fn(&PrivateKey, &[u8], &[u8], Option<Psk>) -> Joined,
}

impl Functions {
    fn of<K: Kem, F: Kdf, A: Aead>() -> Self
    where
        Sender<K, F, A>: Send,
        Receiver<K, F, A>: Send,
    {
        Self {
            enc_len: K::CIPHERTEXT_LEN,
            sender: |key, info, psk| {
                let (enc, sender) = Suite::<K, F, A>::sender(key.try_into()?, info, psk)?;
                Ok((enc.as_ref().to_vec(), Box::new(sender)))
            },
            receiver: |key, enc, info, psk| {
                Ok(Box::new(Suite::<K, F, A>::receiver(
                    key.try_into()?,
                    enc,
                    info,
                    psk,
                )?))
            },
        }
    }

    pub fn find(kem: u16, kdf: u16, aead: u16) -> Option<Self> {
        macro_rules! by_aead {
            ($K:ty, $F:ty) => {
                match aead {
                    1 => Self::of::<$K, $F, hpke::Aes128Gcm>(),
                    2 => Self::of::<$K, $F, hpke::Aes256Gcm>(),
                    3 => Self::of::<$K, $F, hpke::ChaCha20Poly1305>(),
                    0xffff => Self::of::<$K, $F, hpke::ExportOnly>(),
                    _ => return None,
                }
            };
        }
        macro_rules! by_kdf {
            ($K:ty) => {
                match kdf {
                    1 => by_aead!($K, hpke::HkdfSha256),
                    2 => by_aead!($K, hpke::HkdfSha384),
                    3 => by_aead!($K, hpke::HkdfSha512),
                    0x10 => by_aead!($K, hpke::Shake128),
                    0x11 => by_aead!($K, hpke::Shake256),
                    0x12 => by_aead!($K, hpke::TurboShake128),
                    0x13 => by_aead!($K, hpke::TurboShake256),
                    _ => return None,
                }
            };
        }
        Some(match kem {
            MlKem512::ID => by_kdf!(MlKem512),
            MlKem768::ID => by_kdf!(MlKem768),
            MlKem1024::ID => by_kdf!(MlKem1024),
            XWing::ID => by_kdf!(XWing),
            _ => return None,
        })
    }
}
