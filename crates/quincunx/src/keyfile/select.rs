//! Picks the key that a file means, when it holds several blocks.

use alloc::vec::Vec;

use super::asn1::{self, Certificate, Kind};
use super::documents::{self, Document};
use super::error::Cause;
use super::{Key, PrivateKey, PublicKey};
use crate::{Algorithm, Error};

pub(super) struct Contents {
    documents: Vec<Document>,
    algorithm: Option<Algorithm>,
}

/// Keys of one kind that a file holds.
struct Found<T> {
    usable: Vec<T>,
    /// Why the first key that is of another algorithm was passed over.
    passed_over: Option<Error>,
}

impl Contents {
    pub fn read(algorithm: Option<Algorithm>, file: &[u8]) -> Result<Self, Error> {
        if file.len() <= super::MAX_FILE_LEN {
            // A block's text is gathered, and then decoded.
            Error::check_memory("the key file", 2 * file.len())?;
        }
        Ok(Self {
            documents: documents::split(algorithm, file)?,
            algorithm,
        })
    }

    /// Puts what `open` finds in the encrypted block in that block's place. A second one is
    /// refused, as each may cost seconds.
    #[cfg(feature = "encrypted-keys")]
    pub fn decrypt(
        mut self,
        open: impl FnOnce(&[u8]) -> Result<Vec<Document>, Error>,
    ) -> Result<Self, Error> {
        let is_encrypted = |document: &mut Document| document.kind == Kind::Encrypted;
        let encrypted: Vec<Document> = self.documents.extract_if(.., is_encrypted).collect();
        if let Some(first) = encrypted.first() {
            if encrypted.iter().any(|other| other.bytes != first.bytes) {
                return Err(Cause::Ambiguous("encrypted").into());
            }
            self.documents.extend(open(first.bytes()?)?);
        }
        Ok(self)
    }

    pub fn private_key(&self) -> Result<PrivateKey, Error> {
        let found = self.private_keys()?;
        if let Some(key) = the_private_key(found.usable)? {
            return Ok(key);
        }
        let has_public = self.has(Kind::Public) || self.has(Kind::Certificate);
        let otherwise = if has_public {
            Cause::PublicOnly
        } else {
            Cause::NoKey
        };
        Err(self.explain(found.passed_over, otherwise))
    }

    pub fn key(&self) -> Result<Key, Error> {
        let found = self.private_keys()?;
        match the_private_key(found.usable)? {
            Some(key) => Ok(Key::Private(key)),
            // The caller may mean the encrypted key, and must not get a public one in its place.
            None if self.has(Kind::Encrypted) => Err(Cause::Encrypted.into()),
            None => self.public_key_beside(None, found.passed_over),
        }
    }

    pub fn public_key(&self) -> Result<PublicKey, Error> {
        let found = self.private_keys()?;
        let private = the_private_key(found.usable)?;
        let key = self.public_key_beside(private, found.passed_over)?;
        Ok(key.public_key().clone())
    }

    /// The one public key on which `private`, the public keys and the certificates agree.
    fn public_key_beside(
        &self,
        private: Option<PrivateKey>,
        passed_over: Option<Error>,
    ) -> Result<Key, Error> {
        let public = self.of_kind(Kind::Public).map(PublicKey::from_document);
        let public = self.sift(public, PublicKey::algorithm)?;
        let mut passed_over = passed_over.or(public.passed_over);
        let mut keys: Vec<Key> = private.into_iter().map(Key::Private).collect();
        keys.extend(public.usable.into_iter().map(Key::Public));

        if let Some(algorithm) = keys.first().map(|key| key.public_key().algorithm()) {
            // Beside a key, a certificate matters only if it could be taken for that key's.
            let rivals = self.certified_keys().flatten();
            keys.extend(
                rivals
                    .filter(|key| key.algorithm() == algorithm)
                    .map(Key::Certificate),
            );
        } else {
            let certified = self.sift(self.certified_keys(), PublicKey::algorithm)?;
            keys.extend(certified.usable.into_iter().map(Key::Certificate));
            passed_over = passed_over.or(certified.passed_over);
        }

        if keys
            .iter()
            .any(|key| key.public_key() != keys[0].public_key())
        {
            return Err(Cause::Ambiguous("public").into());
        }
        let key = keys.into_iter().next();
        key.ok_or_else(|| self.explain(passed_over, Cause::NoKey))
    }

    fn private_keys(&self) -> Result<Found<PrivateKey>, Error> {
        let keys = self.of_kind(Kind::Private).map(PrivateKey::from_document);
        self.sift(keys, PrivateKey::algorithm)
    }

    /// The keys of the certificates that issued no other one in the file: the ends of chains.
    fn certified_keys(&self) -> impl Iterator<Item = Result<PublicKey, Error>> {
        let certificates = || {
            let all = self.of_kind(Kind::Certificate);
            all.map(|document| asn1::decode_certificate(document.bytes()?))
        };
        let issuers: Vec<&[u8]> = (certificates().flatten())
            .filter(|certificate| certificate.issuer != certificate.subject)
            .map(|certificate| certificate.issuer)
            .collect();
        let is_issuer = move |certificate: &Certificate<'_>| issuers.contains(&certificate.subject);
        certificates()
            .filter(move |certificate| !certificate.as_ref().is_ok_and(&is_issuer))
            .map(|certificate| PublicKey::from_spki(certificate?.spki))
    }

    /// Passes over keys of other algorithms, and fails on a damaged key.
    fn sift<T>(
        &self,
        keys: impl Iterator<Item = Result<T, Error>>,
        algorithm_of: fn(&T) -> Algorithm,
    ) -> Result<Found<T>, Error> {
        let (mut usable, mut passed_over) = (Vec::new(), None);
        for key in keys {
            let wanted = key.and_then(|key| match self.algorithm {
                Some(expected) => algorithm_of(&key).require(expected).map(|()| key),
                None => Ok(key),
            });
            match wanted {
                Ok(key) => usable.push(key),
                Err(Error::KeyFile(error)) if error.is_other_algorithm() => {
                    passed_over.get_or_insert(Error::KeyFile(error));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Found {
            usable,
            passed_over,
        })
    }

    /// The most telling reason why the file has no usable key.
    fn explain(&self, passed_over: Option<Error>, otherwise: Cause) -> Error {
        match passed_over {
            _ if self.has(Kind::Encrypted) => Cause::Encrypted.into(),
            Some(error) => error,
            None if self.has(Kind::Classical) => Cause::Classical.into(),
            None => otherwise.into(),
        }
    }

    fn has(&self, kind: Kind) -> bool {
        self.of_kind(kind).next().is_some()
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Document> {
        self.documents.iter().filter(move |d| d.kind == kind)
    }
}

/// One key may be stored in several forms. A form with the seed can be converted to any other.
fn the_private_key(keys: Vec<PrivateKey>) -> Result<Option<PrivateKey>, Cause> {
    if keys.iter().any(|key| *key != keys[0]) {
        return Err(Cause::Ambiguous("private"));
    }
    Ok(keys.into_iter().min_by_key(|key| key.seed().is_none()))
}
