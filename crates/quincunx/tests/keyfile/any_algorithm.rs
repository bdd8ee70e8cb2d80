//! The key of any algorithm against the schemes' own types, for every row of the list.

use quincunx::kem::{DecapsulationKey, EncapsulationKey};
use quincunx::keyfile::{PrivateForm, PrivateKey, PublicKey, SignOptions};
use quincunx::signature::{SigningKey, VerifyingKey};
use quincunx::{Algorithm, ByteArray, Kem, SignatureScheme, Visitor};

struct Agrees(PrivateKey);

impl Visitor for Agrees {
    type Output = ();

    fn kem<K: Kem>(self) {
        let (key, public) = (&self.0, self.0.public_key());
        let dk = DecapsulationKey::<K>::try_from(key).unwrap();
        let ek = EncapsulationKey::<K>::try_from(public).unwrap();
        assert_eq!(
            (&dk.to_bytes()[..], ek.to_bytes().as_ref()),
            (key.as_raw(), public.as_raw())
        );
        assert_eq!(
            (&PrivateKey::from(&dk), &PublicKey::from(&ek)),
            (key, public)
        );

        let sent = public.encapsulate().unwrap();
        let ciphertext = K::Ciphertext::from_slice(&sent.ciphertext).unwrap();
        assert_eq!(dk.decapsulate(ciphertext)[..], sent.shared_secret[..]);
        let sent = K::encapsulate(public.as_raw()).unwrap();
        let received = key.decapsulate(sent.ciphertext.as_ref()).unwrap();
        assert_eq!(received[..], sent.shared_secret[..]);
    }

    fn signature_scheme<S: SignatureScheme>(self) {
        let (key, public) = (&self.0, self.0.public_key());
        let sk = SigningKey::<S>::try_from(key).unwrap();
        let vk = VerifyingKey::<S>::try_from(public).unwrap();
        assert_eq!(
            (&sk.to_bytes()[..], vk.to_bytes().as_ref()),
            (key.as_raw(), public.as_raw())
        );
        assert_eq!(
            (&PrivateKey::from(&sk), &PublicKey::from(&vk)),
            (key, public)
        );

        public
            .verify(b"m", b"", sk.sign(b"m", b"").unwrap().as_ref())
            .unwrap();
        let messages: [&[u8]; 3] = [b"", b"same", b"same"];
        let signatures = key.sign_batch(&messages, SignOptions::new()).unwrap();
        assert!(signatures.len() == 3 && signatures[1] != signatures[2]);
        for (message, signature) in messages.iter().zip(&signatures) {
            S::verify(public.as_raw(), message, b"", signature).unwrap();
            assert!(vk.verify(b"another", b"", signature).is_err());
        }
    }

    fn ibe(self) {
        let sent = self.0.public_key().encapsulate_to(b"id").unwrap();
        let user = self.0.extract(b"id").unwrap();
        assert_eq!(user.decapsulate(&sent.ciphertext), Ok(sent.shared_secret));
    }
}

fn key_of(algorithm: Algorithm) -> PrivateKey {
    PrivateKey::from_seed(algorithm, &vec![7; algorithm.seed_len()]).unwrap()
}

#[test]
fn it_agrees_with_the_schemes_own_types() {
    for &algorithm in Algorithm::ALL {
        algorithm.visit(Agrees(key_of(algorithm)));
    }
}

#[test]
fn a_deterministic_batch_and_a_signature_on_mu_equal_single_signatures() {
    let options = SignOptions::new().deterministic(true);
    let messages = Vec::from_iter((0..21).map(|len| vec![1; 20 * len]));
    let messages = Vec::from_iter(messages.iter().map(Vec::as_slice));
    for algorithm in [Algorithm::MlDsa44, Algorithm::MlDsa65, Algorithm::MlDsa87] {
        let key = key_of(algorithm);
        let single = Vec::from_iter(
            messages
                .iter()
                .map(|m| key.sign_deterministic(m, b"c").unwrap()),
        );
        assert_eq!(
            key.sign_batch(&messages, options.context(b"c")).unwrap(),
            single
        );

        let mu = key.public_key().mu_hasher(b"c").unwrap().finish();
        assert_eq!(key.sign_mu(&mu, options).unwrap(), single[0]);
        assert_eq!(key.public_key().verify_mu(&mu, &single[0]), Ok(()));
        assert!(key.public_key().verify_mu(&mu, &single[1]).is_err());
        assert!(key.sign_mu(&mu, options.context(b"c")).is_err());
    }
}

#[test]
#[cfg(feature = "falcon")]
fn every_way_to_sign_refuses_an_option_that_the_scheme_lacks() {
    let padded = SignOptions::new().format(quincunx::falcon::Format::Padded);
    for (algorithm, options, cause) in [
        (
            Algorithm::Falcon512,
            SignOptions::new().deterministic(true),
            "fresh salt",
        ),
        (Algorithm::MlDsa44, padded, "one format"),
        (Algorithm::MlKem512, SignOptions::new(), "cannot sign"),
    ] {
        let key = key_of(algorithm);
        for result in [
            key.sign_with(b"m", options).map(drop),
            key.sign_batch(&[b"m"], options).map(drop),
            key.sign_mu(&[0; 64], options).map(drop),
        ] {
            assert!(result.unwrap_err().to_string().contains(cause));
        }
    }
    let falcon = key_of(Algorithm::Falcon512);
    assert!(falcon.sign_mu(&[0; 64], SignOptions::new()).is_err());
    assert!(falcon.public_key().mu_hasher(b"").is_err());
}

#[test]
fn a_file_of_many_keys_does_not_hold_them_all() {
    let algorithm = Algorithm::MlDsa87;
    let pem = |n| {
        PrivateKey::from_seed(algorithm, &[n; 32])
            .unwrap()
            .to_pem(PrivateForm::Seed)
            .unwrap()
            .to_vec()
    };
    let file = Vec::from_iter((0..50).flat_map(pem));
    let memory = allocation_counter::measure(|| assert!(PrivateKey::parse(&file).is_err()));
    assert!(memory.bytes_max < 5 * algorithm.key_memory() as u64);
}
