//! RustCrypto's traits, through generic code, against each scheme's own functions.
#![cfg(all(
    feature = "all-schemes",
    feature = "getrandom",
    feature = "kem-0_3",
    feature = "rand-core-0_10",
    feature = "signature-3"
))]

use std::error::Error as _;
use std::fmt::{self, Debug};

use kem::{Encapsulate, FromSeed, Generate, Kem, KeyExport, TryDecapsulate, TryKeyInit};
use quincunx::{Rng, traits};
use rand_core::{TryCryptoRng, TryRng};
use signature::{
    Keypair, MultipartSigner, MultipartVerifier, RandomizedSigner, SignatureEncoding, Signer,
    Verifier,
};

fn rng(seed: u8) -> Rng {
    Rng::from_seed(&[seed; 32])
}

fn first_bytes<const N: usize>(seed: u8) -> [u8; N] {
    Generate::generate_from_rng(&mut rng(seed))
}

struct Broken;

impl TryRng for Broken {
    type Error = fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, fmt::Error> {
        Err(fmt::Error)
    }

    fn try_next_u64(&mut self) -> Result<u64, fmt::Error> {
        Err(fmt::Error)
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), fmt::Error> {
        Err(fmt::Error)
    }
}

impl TryCryptoRng for Broken {}

/// The public key, the ciphertext and the secret, from generators 1 and 2.
fn exchange<K: Kem>() -> [Vec<u8>; 3] {
    let (dk, ek) = K::generate_keypair_from_rng(&mut rng(1));
    let bytes = ek.to_bytes();
    let received = K::EncapsulationKey::new_from_slice(&bytes).unwrap();
    assert_eq!(received, ek);
    assert!(K::EncapsulationKey::new_from_slice(&bytes[1..]).is_err());
    assert!(K::DecapsulationKey::try_generate_from_rng(&mut Broken).is_err());

    let (ciphertext, secret) = received.encapsulate_with_rng(&mut rng(2));
    assert_eq!(dk.try_decapsulate(&ciphertext).unwrap(), secret);
    let mut altered = ciphertext.clone();
    altered[0] ^= 1;
    assert_ne!(dk.try_decapsulate(&altered).unwrap(), secret);
    [bytes.to_vec(), ciphertext.to_vec(), secret.to_vec()]
}

fn public_key_from_seed<K: FromSeed>() -> Vec<u8> {
    let (_, ek) = K::from_seed(&Generate::generate_from_rng(&mut rng(1)));
    ek.to_bytes().to_vec()
}

macro_rules! kems {
    ($($set:ident: $kem:ident $(and $from_seed:ident)?,)*) => {$(
        #[test]
        fn $set() {
            use quincunx::$set as set;
            let key = set::DecapsulationKey::from_seed(&first_bytes(1));
            let ek = key.encapsulation_key();
            let sent = set::hazmat::encapsulate_prepared(ek, &first_bytes(2));
            let expected = [&ek.to_bytes()[..], &sent.ciphertext, &sent.shared_secret];
            assert_eq!(exchange::<traits::$kem>(), expected);
            $(assert_eq!($from_seed::<traits::$kem>(), expected[0]);)?
        }
    )*};
}

kems! {
    ml_kem_512: MlKem512 and public_key_from_seed,
    ml_kem_768: MlKem768 and public_key_from_seed,
    ml_kem_1024: MlKem1024 and public_key_from_seed,
    x_wing: XWing and public_key_from_seed,
    sntrup653: Sntrup653,
    sntrup761: Sntrup761,
    sntrup857: Sntrup857,
    sntrup953: Sntrup953,
    sntrup1013: Sntrup1013,
    sntrup1277: Sntrup1277,
    ntrulpr857: Ntrulpr857,
}

#[test]
fn an_x_wing_private_key_is_exported_as_its_seed() {
    let (dk, _) = traits::XWing::from_seed(&[9; 32].into());
    assert_eq!(KeyExport::to_bytes(&dk), [9; 32]);
}

#[test]
fn an_unreduced_ml_kem_key_is_invalid() {
    assert!(kem::EncapsulationKey::<traits::MlKem768>::new(&[0xff; 1184].into()).is_err());
}

/// Signs in every way, and returns the signature on "message" from generator 2.
fn sign<S, K>(key: &K) -> Vec<u8>
where
    S: SignatureEncoding + PartialEq + Debug,
    K: Signer<S> + MultipartSigner<S> + RandomizedSigner<S> + Keypair,
    K::VerifyingKey: Verifier<S> + MultipartVerifier<S>,
{
    let public = key.verifying_key();
    let seeded = key.sign_with_rng(&mut rng(2), b"message");
    let fresh = key.sign(b"message");
    assert_ne!(fresh, key.sign(b"message"));
    for signature in [
        &seeded,
        &fresh,
        &key.multipart_sign(&[b"mes", b"", b"sage"]),
    ] {
        let signature = S::try_from(signature.to_bytes().as_ref()).ok().unwrap();
        public.verify(b"message", &signature).unwrap();
        (public.multipart_verify(&[b"m", b"essage"], &signature)).unwrap();
        assert!(public.multipart_verify(&[b"m"], &signature).is_err());
        let error = public.verify(b"massage", &signature).unwrap_err();
        assert!(error.source().unwrap().is::<quincunx::Error>());
    }
    assert!(S::try_from(&vec![0; 1 << 20]).is_err());
    assert!(key.try_sign_with_rng(&mut Broken, b"message").is_err());
    seeded.to_vec()
}

macro_rules! signatures {
    ($($set:ident: $signature:ident,)*) => {$(
        #[test]
        fn $set() {
            use quincunx::$set as set;
            let key = set::SigningKey::from_seed(&first_bytes(1));
            let expected = set::hazmat::sign_prepared(&key, b"message", b"", &first_bytes(2));
            assert_eq!(sign::<traits::$signature, _>(&key), expected.unwrap());
        }
    )*};
}

signatures! {
    ml_dsa_44: MlDsa44Signature,
    ml_dsa_65: MlDsa65Signature,
    ml_dsa_87: MlDsa87Signature,
    falcon_512: Falcon512Signature,
    falcon_1024: Falcon1024Signature,
    gpv_1024: Gpv1024Signature,
}

/// Every scheme's key objects have the same standard traits.
#[test]
fn keys_of_every_scheme_clone_compare_and_print_alike() {
    fn shared<T: Clone + Debug + Send + Sync + 'static>(value: &T) -> T {
        value.clone()
    }
    fn is_eq(_: &impl Eq) {}

    macro_rules! check {
        ($($set:ident $private:ident $half:ident;)*) => {$(
            let key = quincunx::$set::$private::from_seed(&[1; _]);
            let (copy, public) = (shared(&key), shared(key.$half()));
            is_eq(&public);
            assert_eq!((copy.to_bytes(), copy.$half()), (key.to_bytes(), &public));
            assert_eq!(format!("{key:?}"), concat!(stringify!($private), " { .. }"));
            let start = hex::encode(&public.to_bytes()[..8]);
            assert!(format!("{public:?}").ends_with(&format!(", {start}..)")), "{public:?}");
        )*};
    }
    check! {
        ml_kem_512 DecapsulationKey encapsulation_key;
        x_wing DecapsulationKey encapsulation_key;
        sntrup653 DecapsulationKey encapsulation_key;
        ml_dsa_44 SigningKey verifying_key;
        falcon_512 SigningKey verifying_key;
        gpv_1024 SigningKey verifying_key;
        ibe_2048 MasterKey public_key;
    }
}
