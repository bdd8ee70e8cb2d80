//! EncryptedPrivateKeyInfo (RFC 5958, section 3) under PBES2 (RFC 8018, section 6.2).

use der::asn1::{AnyRef, OctetStringRef, UintRef};
use der::{Decode, Reader, SliceReader, Tag, Tagged};
use pkcs5::pbes2::EncryptionScheme::{Aes128Cbc, Aes192Cbc, Aes256Cbc};
use pkcs5::pbes2::{PBES2_OID, PBKDF2_OID, Parameters, SCRYPT_OID, ScryptParams};
use spki::AlgorithmIdentifierRef;

use super::asn1;
use super::encryption_error::{Fault, MAX_ITERATIONS, MAX_SCRYPT_BYTES};
use super::error::Cause;
use crate::kernel::wipe;
use crate::{Error, SecretBytes};

const WHAT: &str = "encrypted private key";
const BLOCK_LEN: usize = 16;
/// The derived key, its HMAC states and AES's round keys all live on the stack.
const WIPE_DEPTH: usize = 64 << 10;

/// Encrypts with PBKDF2-HMAC-SHA-256 and AES-256-CBC, which are OpenSSL's defaults.
#[cfg(feature = "getrandom")]
pub(super) fn encrypt(plaintext: &[u8], passphrase: &[u8]) -> Result<SecretBytes, Error> {
    use der::Encode;

    /// OWASP's figure for this hash.
    const ITERATIONS: u32 = 600_000;
    const VALID: &str = "the parameters are fixed, and the buffer has room for the padding";

    if passphrase.is_empty() {
        return Err(Cause::from(Fault::EmptyPassphrase).into());
    }
    let mut random = [[0; BLOCK_LEN]; 2];
    crate::support::secret::fill_random(random.as_flattened_mut())?;
    let [salt, iv] = random;
    let parameters =
        Parameters::generate_pbkdf2_sha256_aes256cbc(ITERATIONS, &salt, iv).expect(VALID);
    let ciphertext = SecretBytes::fill(plaintext.len() + BLOCK_LEN, |buffer| {
        buffer[..plaintext.len()].copy_from_slice(plaintext);
        wipe::scope::<WIPE_DEPTH, _>(|| {
            let ciphertext = parameters.encrypt_in_place(passphrase, buffer, plaintext.len());
            ciphertext.map(<[u8]>::len)
        })
    });
    let scheme = pkcs5::EncryptionScheme::from(parameters).to_der();
    let data = asn1::encode_field(Tag::OctetString, &ciphertext.expect(VALID));
    let fields = SecretBytes::concat(&[&scheme.expect(VALID), &data]);
    Ok(asn1::encode_field(Tag::Sequence, &fields))
}

/// CBC has no tag, so the padding of about one wrong passphrase in 256 passes here.
pub(super) fn decrypt(der: &[u8], passphrase: &[u8]) -> Result<SecretBytes, Error> {
    let (scheme, ciphertext) = asn1::decode(WHAT, der, |der| {
        AnyRef::from_der(der)?.sequence(|fields| {
            let scheme = AlgorithmIdentifierRef::decode(fields)?;
            Ok((scheme, <&OctetStringRef>::decode(fields)?.as_bytes()))
        })
    })?;
    if scheme.oid != PBES2_OID {
        return Err(Cause::from(Fault::Unsupported(scheme.oid)).into());
    }
    let fields = scheme.parameters.unwrap_or(AnyRef::NULL);
    check_cost(fields)?;
    let parameters = Parameters::try_from(fields).map_err(refusal)?;
    // `pkcs5` also has GCM, which OpenSSL does not write, so nothing checks its parameters' form.
    let (Aes128Cbc { .. } | Aes192Cbc { .. } | Aes256Cbc { .. }) = parameters.encryption else {
        return Err(Cause::from(Fault::Unsupported(parameters.encryption.oid())).into());
    };
    if let Some(cost) = parameters.kdf.scrypt() {
        Error::check_memory("the key's scrypt", scrypt_memory(cost) + ciphertext.len())?;
    }
    let plaintext = SecretBytes::fill(ciphertext.len(), |buffer| {
        buffer.copy_from_slice(ciphertext);
        wipe::scope::<WIPE_DEPTH, _>(|| {
            let plaintext = parameters.decrypt_in_place(passphrase, buffer);
            plaintext.map(<[u8]>::len)
        })
    });
    let fault = |error| match error {
        pkcs5::Error::DecryptFailed => Fault::WrongPassphrase,
        _ => Fault::KeyLength,
    };
    plaintext.map_err(|error| Cause::from(fault(error)).into())
}

/// What `scrypt` allocates, with no way to fail: N + p + 1 blocks of 128 r bytes, in three pieces.
/// [`check_cost`] has bounded it by 512 MiB.
fn scrypt_memory(cost: &ScryptParams) -> usize {
    /// An allocator pads each piece.
    const SLACK: usize = 1 << 20;
    let blocks = cost.cost_parameter as usize + usize::from(cost.parallelization) + 1;
    128 * usize::from(cost.block_size) * blocks + SLACK
}

/// Bounds the work that the file asks for. It reads integers of any size, where `pkcs5` would call
/// a large one malformed.
fn check_cost(pbes2: AnyRef<'_>) -> Result<(), Cause> {
    let kdf = AlgorithmIdentifierRef::decode(&mut fields_of(pbes2)?).map_err(refusal)?;
    if ![PBKDF2_OID, SCRYPT_OID].contains(&kdf.oid) {
        return Err(Fault::Unsupported(kdf.oid).into());
    }
    let mut fields = fields_of(kdf.parameters.unwrap_or(AnyRef::NULL))?;
    let _salt = fields.tlv_bytes().map_err(refusal)?;
    let mut integer = || UintRef::decode(&mut fields).map(saturate).map_err(refusal);
    if kdf.oid == PBKDF2_OID {
        return match integer()? {
            1..=MAX_ITERATIONS => Ok(()),
            count => Err(Fault::Iterations(count).into()),
        };
    }
    // RFC 7914, section 2.
    let (n, r, p) = (integer()?, integer()?, integer()?);
    let bytes = [n, r, p].into_iter().fold(128, u64::saturating_mul);
    if n < 2 || !n.is_power_of_two() || !(1..=MAX_SCRYPT_BYTES).contains(&bytes) {
        return Err(Fault::ScryptCost { n, r, p }.into());
    }
    Ok(())
}

fn fields_of(sequence: AnyRef<'_>) -> Result<SliceReader<'_>, Cause> {
    sequence.tag().assert_eq(Tag::Sequence).map_err(refusal)?;
    SliceReader::new(sequence.value()).map_err(refusal)
}

fn saturate(integer: UintRef<'_>) -> u64 {
    let append = |high: u64, &byte: &u8| high.saturating_mul(256).saturating_add(byte.into());
    integer.as_bytes().iter().fold(0, append)
}

fn refusal(error: der::Error) -> Cause {
    match error.kind() {
        der::ErrorKind::OidUnknown { oid } => Fault::Unsupported(oid).into(),
        error => Cause::Malformed { what: WHAT, error },
    }
}
