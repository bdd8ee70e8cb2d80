//! The two ends of a series of messages (RFC 9180, sections 5.2 and 5.3).

use alloc::vec::Vec;
use core::fmt;

use hpke_schedule::aead::{AeadCtxR, AeadCtxS, AeadTag, ExportOnlyAead};
use hpke_schedule::{Deserializable, HpkeError, OpModeR, OpModeS, PskBundle, Serializable};

use super::agreed::{Agreed, Carried};
use super::{Aead, Kdf, Kem, MAX_FIELD_LEN, Psk, STACK, TAG_LEN};
use crate::kernel::heap::Heap;
use crate::kernel::wipe::scope;
use crate::{Error, Secret, SecretBytes};

pub const TOO_SHORT: Error = Error::InvalidCiphertext {
    cause: "it is too short",
};

/// Seals messages in turn. It cannot be cloned, since a copy would repeat its nonces. For that reason,
/// **use it on one side of a fork only.** It is wiped when dropped.
pub struct Sender<K: Kem, F: Kdf, A: Aead>(Heap<AeadCtxS<A::Inner, F::Inner, Agreed<K>>>);

/// Opens messages in the order in which they were sealed. It is wiped when dropped.
pub struct Receiver<K: Kem, F: Kdf, A: Aead>(Heap<AeadCtxR<A::Inner, F::Inner, Agreed<K>>>);

impl<K: Kem, F: Kdf, A: Aead> Sender<K, F, A> {
    /// Inside a scope.
    pub(super) fn new(secret: &Secret<32>, info: &[u8], psk: Option<Psk>) -> Result<Self, Error> {
        let mode = bundle(info, psk)?.map_or(OpModeS::Base, OpModeS::Psk);
        let (_, context) =
            hpke_schedule::setup_sender(&mode, &Carried(secret.clone()), info).map_err(explain)?;
        Ok(Self(Heap::new(|| context)))
    }

    /// Encrypts the next message, and authenticates `aad` with it. It adds [`TAG_LEN`] bytes.
    ///
    /// # Errors
    ///
    /// If the suite has no cipher, or the message is past the cipher's limit of about 64 GiB.
    pub fn seal(&mut self, aad: &[u8], plaintext: &[u8]) -> Result<Vec<u8>, Error> {
        self.seal_after(&[], aad, plaintext)
    }

    pub(super) fn seal_after(
        &mut self,
        start: &[u8],
        aad: &[u8],
        plaintext: &[u8],
    ) -> Result<Vec<u8>, Error> {
        check_has_cipher::<A>()?;
        let mut sealed = room(start.len() + plaintext.len() + TAG_LEN)?;
        sealed.extend(start);
        scope::<STACK, _>(|| {
            sealed.extend(plaintext);
            let tag = self
                .0
                .seal_inout_detached((&mut sealed[start.len()..]).into(), aad);
            sealed.extend(tag.map_err(explain)?.to_bytes());
            Ok::<_, Error>(())
        })?;
        Ok(sealed)
    }

    /// A secret of `len` bytes for the purpose `context`. The receiver gets the same one.
    ///
    /// # Errors
    ///
    /// If `context` or `len` is over [`MAX_FIELD_LEN`], or `len` is over 255 of HKDF's digests.
    pub fn export(&self, context: &[u8], len: usize) -> Result<SecretBytes, Error> {
        export(context, len, |out| self.0.export(context, out))
    }
}

impl<K: Kem, F: Kdf, A: Aead> Receiver<K, F, A> {
    /// Inside a scope.
    pub(super) fn new(secret: &Secret<32>, info: &[u8], psk: Option<Psk>) -> Result<Self, Error> {
        let (mode, secret) = (
            bundle(info, psk)?.map_or(OpModeR::Base, OpModeR::Psk),
            Carried(secret.clone()),
        );
        let context =
            hpke_schedule::setup_receiver(&mode, &secret, &secret, info).map_err(explain)?;
        Ok(Self(Heap::new(|| context)))
    }

    /// Decrypts the next message. After a failure, the same message is still the next.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidCiphertext`] if it was altered, is out of order, or has another `aad` or context.
    pub fn open(&mut self, aad: &[u8], ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
        check_has_cipher::<A>()?;
        let (body, tag) = ciphertext.split_last_chunk::<TAG_LEN>().ok_or(TOO_SHORT)?;
        let (tag, mut plaintext) = (
            AeadTag::from_bytes(tag).map_err(explain)?,
            room(body.len())?,
        );
        plaintext.extend(body);
        scope::<STACK, _>(|| {
            self.0
                .open_inout_detached((&mut plaintext[..]).into(), aad, &tag)
        })
        .map_err(explain)?;
        Ok(plaintext)
    }

    /// [`Sender::export`].
    ///
    /// # Errors
    ///
    /// Those of `Sender::export`.
    pub fn export(&self, context: &[u8], len: usize) -> Result<SecretBytes, Error> {
        export(context, len, |out| self.0.export(context, out))
    }
}

/// The one-stage key schedule has two bytes for each length, and every suite gets its limit.
fn bundle<'a>(info: &[u8], psk: Option<Psk<'a>>) -> Result<Option<PskBundle<'a>>, Error> {
    Error::check_limit("length of info", info.len(), MAX_FIELD_LEN)?;
    psk.map(|psk| PskBundle::new(psk.key, psk.id))
        .transpose()
        .map_err(explain)
}

fn check_has_cipher<A: Aead>() -> Result<(), Error> {
    use hpke_schedule::aead::Aead;
    if A::Inner::AEAD_ID == ExportOnlyAead::AEAD_ID {
        return Err(Error::Parameter {
            cause: "this suite only exports secrets; expected one with a cipher",
        });
    }
    Ok(())
}

fn room(bytes: usize) -> Result<Vec<u8>, Error> {
    let mut room = Vec::new();
    room.try_reserve_exact(bytes)
        .map_err(|_| Error::OutOfMemory {
            what: "the message",
            bytes,
        })?;
    Ok(room)
}

fn export(
    context: &[u8],
    len: usize,
    fill: impl FnOnce(&mut [u8]) -> Result<(), HpkeError>,
) -> Result<SecretBytes, Error> {
    Error::check_limit(
        "length of an exported secret, or of its context",
        len.max(context.len()),
        MAX_FIELD_LEN,
    )?;
    SecretBytes::fill(len, |out| scope::<STACK, _>(|| fill(out)).map(|()| len)).map_err(explain)
}

fn explain(error: HpkeError) -> Error {
    let cause = match error {
        HpkeError::KdfOutputTooLong => "HKDF exports at most 255 digests; ask for fewer bytes",
        HpkeError::MessageLimitReached => "the context has used its 2^64 nonces; make a new one",
        HpkeError::SealError => "the message is too long for the cipher; expected under 64 GiB",
        _ => {
            let cause =
                "it was altered or is out of order, or has another key, info or associated data";
            return Error::InvalidCiphertext { cause };
        }
    };
    Error::Parameter { cause }
}

impl<K: Kem, F: Kdf, A: Aead> fmt::Debug for Sender<K, F, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sender").finish_non_exhaustive()
    }
}

impl<K: Kem, F: Kdf, A: Aead> fmt::Debug for Receiver<K, F, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Receiver").finish_non_exhaustive()
    }
}
