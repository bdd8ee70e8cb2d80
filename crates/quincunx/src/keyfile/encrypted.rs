//! Private keys under a passphrase.

use alloc::vec::Vec;

use super::asn1::Kind;
use super::documents::{self, Document};
use super::encryption_error::Fault;
use super::error::Cause;
use super::select::Contents;
#[cfg(feature = "getrandom")]
use super::{PrivateForm, pem};
use super::{PrivateKey, pbes2};
use crate::{Error, SecretBytes};

impl PrivateKey {
    /// Like [`parse`](Self::parse), but also reads an encrypted key: PBES2, with AES and either
    /// PBKDF2 or scrypt. A key in the clear is read too, and `passphrase` is then unused.
    ///
    /// ```
    /// use quincunx::keyfile::{PrivateForm, PrivateKey};
    ///
    /// let key = PrivateKey::generate(quincunx::Algorithm::MlDsa65)?;
    /// let pem = key.to_encrypted_pem(PrivateForm::Seed, b"correct horse")?;
    /// assert_eq!(PrivateKey::parse_encrypted(&pem, b"correct horse")?, key);
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the passphrase is [wrong](super::KeyFileError::is_wrong_passphrase). Before any work, if
    /// PBKDF2 asks for more than 10,000,000 iterations, or scrypt's 128 N r p is over 256 MiB.
    /// [`Error::OutOfMemory`] if the memory that scrypt asks for is not to be had.
    pub fn parse_encrypted(file: &[u8], passphrase: &[u8]) -> Result<Self, Error> {
        let contents = Contents::read(None, file)?.decrypt(|der| open(der, passphrase))?;
        contents.private_key()
    }

    /// Like [`to_der`](Self::to_der), as encrypted PKCS #8: AES-256-CBC, under 600,000 iterations
    /// of PBKDF2-HMAC-SHA-256 with a fresh salt. An empty passphrase is refused.
    #[cfg(feature = "getrandom")]
    pub fn to_encrypted_der(
        &self,
        form: PrivateForm,
        passphrase: &[u8],
    ) -> Result<SecretBytes, Error> {
        pbes2::encrypt(&self.to_der(form)?, passphrase)
    }

    /// Like [`to_encrypted_der`](Self::to_encrypted_der), as PEM text, which every algorithm has.
    ///
    /// An algorithm without an OID has no PKCS #8. Its PEM text is encrypted in the same way, under
    /// the label `QUINCUNX ENCRYPTED PRIVATE KEY`.
    #[cfg(feature = "getrandom")]
    pub fn to_encrypted_pem(
        &self,
        form: PrivateForm,
        passphrase: &[u8],
    ) -> Result<SecretBytes, Error> {
        let (label, plaintext) = match self.algorithm().oid() {
            Ok(_) => (Kind::ENCRYPTED_LABEL, self.to_der(form)?),
            Err(_) => (Kind::OWN_ENCRYPTED_LABEL, self.to_pem(form)?),
        };
        Ok(pem::encode(label, &pbes2::encrypt(&plaintext, passphrase)?))
    }
}

fn open(der: &[u8], passphrase: &[u8]) -> Result<Vec<Document>, Error> {
    let plaintext = pbes2::decrypt(der, passphrase)?;
    // Noise starts as a private key does with a probability below 2^-32.
    match documents::split(None, &plaintext) {
        Ok(found) if matches!(&found[..], [only] if only.kind == Kind::Private) => Ok(found),
        _ => Err(Cause::from(Fault::WrongPassphrase).into()),
    }
}
