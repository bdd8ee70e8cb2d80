//! Loading private keys.

use quincunx::keyfile::{PrivateForm, PrivateKey};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{PrivateKeyDer, PrivatePkcs8KeyDer};
use rustls::sign::CertifiedKey;
use rustls::{Error, InconsistentKeys, SignatureScheme};

use crate::bad_certificates::with_wrong_key;
use crate::{Identity, classical, mutual_pair, ours, peers, theirs, with_all};

fn ml_dsa() -> [Identity; 3] {
    [
        Identity::ml_dsa_44(),
        Identity::ml_dsa_65(),
        Identity::ml_dsa_87(),
    ]
}

fn pkcs8(der: &[u8]) -> PrivateKeyDer<'static> {
    PrivatePkcs8KeyDer::from(der.to_vec()).into()
}

fn refusal(key: PrivateKeyDer<'static>) -> String {
    let keys = with_all().key_provider;
    keys.load_private_key(key).unwrap_err().to_string()
}

#[test]
fn each_form_matches_its_certificate_and_signs() {
    for mut identity in ml_dsa() {
        let key = PrivateKey::parse(identity.key.secret_der()).unwrap();
        for form in [PrivateForm::Seed, PrivateForm::Expanded, PrivateForm::Both] {
            identity.key = pkcs8(&key.to_der(form).unwrap());
            for ours in ours() {
                let (chain, key) = (identity.chain.clone(), identity.key.clone_key());
                let certified = CertifiedKey::from_der(chain, key, &ours).unwrap();
                assert_eq!(certified.keys_match(), Ok(()));

                let [mut client, mut server] =
                    mutual_pair((&theirs(), &Identity::p256()), (&ours, &identity));
                assert_eq!(peers::handshake(&mut client, &mut server), Ok(()));
            }
        }
    }
}

#[test]
fn a_key_that_is_not_the_certificates_is_refused() {
    let of_another_set = Identity {
        key: Identity::ml_dsa_44().key,
        ..Identity::ml_dsa_65()
    };
    for identity in ml_dsa()
        .map(with_wrong_key)
        .into_iter()
        .chain([of_another_set])
    {
        let error = CertifiedKey::from_der(identity.chain, identity.key, &with_all()).unwrap_err();
        assert_eq!(error, InconsistentKeys::KeyMismatch.into());
    }
}

#[test]
fn a_key_signs_under_its_own_scheme_alone() {
    use SignatureScheme::{ED25519, ML_DSA_44, ML_DSA_65, ML_DSA_87};
    let keys = with_all().key_provider;
    let key = keys.load_private_key(Identity::ml_dsa_65().key).unwrap();
    assert!(
        key.choose_scheme(&[ED25519, ML_DSA_44, ML_DSA_87])
            .is_none()
    );
    let signer = key.choose_scheme(&[ML_DSA_44, ML_DSA_65]).unwrap();
    assert_eq!(signer.scheme(), ML_DSA_65);
    assert_ne!(
        signer.sign(b"hedged").unwrap(),
        signer.sign(b"hedged").unwrap()
    );
    assert_eq!(format!("{key:?} {signer:?}"), "ML_DSA_65 ML_DSA_65");
}

#[test]
fn an_inconsistent_key_is_refused_with_its_cause() {
    for (number, cause) in [(1, "seed"), (2, " tr"), (3, " t0")] {
        let Some(pem) = testdata::read(&format!("ml-dsa/lamps/bad-ML-DSA-44-{number}.priv")) else {
            return;
        };
        let message = refusal(PrivateKeyDer::from_pem_slice(&pem).unwrap());
        assert!(message.contains("cannot load the ML-DSA key"), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn what_is_no_ml_dsa_key_gets_the_providers_error() {
    let ml_kem = PrivateKey::generate(quincunx::Algorithm::MlKem768).unwrap();
    let ml_kem = ml_kem.to_der(PrivateForm::Seed).unwrap();
    let whole = Identity::ml_dsa_44().key;
    let whole = whole.secret_der();
    for (der, ours) in (0..whole.len())
        .map(|len| (&whole[..len], "nor is it a whole ML-DSA key"))
        .chain([(
            &ml_kem[..],
            "nor is its algorithm, 2.16.840.1.101.3.4.4.2, ML-DSA",
        )])
    {
        let expected: Error = classical()
            .key_provider
            .load_private_key(pkcs8(der))
            .unwrap_err();
        let expected = format!("{expected}; {ours}");
        assert_eq!(refusal(pkcs8(der)), expected);
    }
}
