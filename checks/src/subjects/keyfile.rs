//! Key files, and the keys of any algorithm that they hold. Only `residue` runs these.

use pkcs5::pbes2::Parameters;
use quincunx::keyfile::{Key, PrivateForm, PrivateKey, PublicKey};
use quincunx::{Algorithm, Kem, SignatureScheme, Visitor, ibe_2048, kem, signature};

use super::{Secrets, Subject};
use crate::check::Method::{Divisions, Memcheck, Trace};
use crate::probe::Probe;
use crate::residue::copies;

const IDENTITY: &[u8] = b"identity";

/// Names the key's seed and bytes.
fn name_key(key: &PrivateKey) {
    let (raw, mut public) = (key.as_raw(), key.public_key().as_raw().to_vec());
    if key.algorithm().name().starts_with("ml-dsa-") {
        public.extend(&raw[64..128]); // tr, the hash of the public key
    }
    copies::name(raw, &public);
    copies::name(key.seed().unwrap_or_default(), &[]);
}

fn named_key(probe: &mut Probe, algorithm: Algorithm) -> PrivateKey {
    let seed = named_seed(probe, algorithm);
    let key = PrivateKey::from_seed(algorithm, &seed).unwrap();
    name_key(&key);
    key
}

fn named_seed(probe: &mut Probe, algorithm: Algorithm) -> Vec<u8> {
    let mut seed = vec![0; algorithm.seed_len()];
    probe.fill_secret(&mut seed);
    copies::name(&seed, &[]);
    seed
}

/// The form that stores the most.
fn fullest_form(key: &PrivateKey) -> PrivateForm {
    match key.to_der(PrivateForm::Both) {
        Ok(_) => PrivateForm::Both,
        Err(_) => key.form(),
    }
}

fn name_base64(pem: &[u8]) {
    let lines = pem.split(|&byte| byte == b'\n');
    for line in lines.filter(|line| !line.starts_with(b"-")) {
        copies::name(line, &[]);
    }
}

fn named_pem(key: &PrivateKey) -> quincunx::SecretBytes {
    let pem = key.to_pem(fullest_form(key)).unwrap();
    name_base64(&pem);
    pem
}

fn generate(probe: &mut Probe, algorithm: Algorithm) {
    name_key(&probe.observe(|| PrivateKey::generate(algorithm)).unwrap());
}

fn from_seed(probe: &mut Probe, algorithm: Algorithm) {
    let seed = named_seed(probe, algorithm);
    let key = probe.observe(|| PrivateKey::from_seed(algorithm, &seed));
    name_key(&key.unwrap());
}

fn store(probe: &mut Probe, algorithm: Algorithm) {
    let key = named_key(probe, algorithm);
    let form = fullest_form(&key);
    name_base64(&probe.observe(|| key.to_pem(form)).unwrap());
}

fn load(probe: &mut Probe, algorithm: Algorithm) {
    let pem = named_pem(&named_key(probe, algorithm));
    probe.observe(|| Key::parse(&pem)).unwrap();
}

/// The private key is read, and dropped.
fn load_public(probe: &mut Probe, algorithm: Algorithm) {
    let key = named_key(probe, algorithm);
    let public = probe.observe(|| PublicKey::parse_as(algorithm, key.as_raw()));
    assert_eq!(public.as_ref(), Ok(key.public_key()));
}

fn clone(probe: &mut Probe, algorithm: Algorithm) {
    let key = named_key(probe, algorithm);
    assert!(probe.observe(|| key.clone() == key));
}

fn as_raw(probe: &mut Probe, algorithm: Algorithm) {
    // Naming the key would ask for its bytes, which are made only once.
    let key = PrivateKey::from_seed(algorithm, &named_seed(probe, algorithm)).unwrap();
    probe.observe(|| key.as_raw());
    name_key(&key);
}

fn drop(probe: &mut Probe, algorithm: Algorithm) {
    let mut key = Some(named_key(probe, algorithm));
    probe.observe(|| key = None);
}

/// Turns a key into its scheme's own key object, and back.
struct RoundTrip<'a>(&'a PrivateKey);

impl Visitor for RoundTrip<'_> {
    type Output = PrivateKey;

    fn kem<K: Kem>(self) -> PrivateKey {
        (&kem::DecapsulationKey::<K>::try_from(self.0).unwrap()).into()
    }

    fn signature_scheme<S: SignatureScheme>(self) -> PrivateKey {
        (&signature::SigningKey::<S>::try_from(self.0).unwrap()).into()
    }

    fn ibe(self) -> PrivateKey {
        (&ibe_2048::MasterKey::try_from(self.0).unwrap()).into()
    }
}

fn convert(probe: &mut Probe, algorithm: Algorithm) {
    let key = named_key(probe, algorithm);
    assert_eq!(probe.observe(|| algorithm.visit(RoundTrip(&key))), key);
}

/// Signs, or runs a whole exchange.
fn operate(probe: &mut Probe, algorithm: Algorithm) {
    let key = named_key(probe, algorithm);
    if algorithm.ciphertext_len().is_none() {
        probe.observe(|| key.sign(b"message", b"")).unwrap();
        return;
    }
    let exchange = || {
        let public = key.public_key();
        let (sent, key) = match key.extract(IDENTITY) {
            Ok(user) => (public.encapsulate_to(IDENTITY)?, user),
            Err(_) => (public.encapsulate()?, key.clone()),
        };
        key.decapsulate(&sent.ciphertext)
    };
    copies::name(&probe.observe(exchange).unwrap(), &[]);
    if let Ok(user) = key.extract(IDENTITY) {
        name_key(&user);
    }
}

fn load_user(probe: &mut Probe) {
    let master = named_key(probe, Algorithm::Ibe2048);
    let user = master.extract(IDENTITY).unwrap();
    name_key(&user);
    let pem = named_pem(&user);
    probe.observe(|| PrivateKey::parse(&pem)).unwrap();
}

/// Writes a key as one line of text, and reads it back.
fn as_line(
    probe: &mut Probe,
    algorithm: Algorithm,
    write: fn(&PrivateKey) -> Result<quincunx::SecretBytes, quincunx::Error>,
) {
    let key = named_key(probe, algorithm);
    let line = write(&key).unwrap();
    // Both forms end in the seed.
    copies::name(&line[line.len() - 44..], &[]);
    assert_eq!(probe.observe(|| PrivateKey::parse(&write(&key)?)), Ok(key));
}

fn encrypt(probe: &mut Probe) {
    let (key, passphrase) = (named_key(probe, Algorithm::Gpv1024), probe.secret::<32>());
    named_pem(&key);
    copies::name(&passphrase, &[]);
    probe
        .observe(|| key.to_encrypted_pem(key.form(), &passphrase))
        .unwrap();
}

/// The file of `key` under PBKDF2, with two iterations.
fn encrypted(key: &PrivateKey, passphrase: &[u8]) -> Vec<u8> {
    use der::asn1::{AnyRef, OctetStringRef};
    use der::{Encode, Tag};

    let parameters = Parameters::generate_pbkdf2_sha256_aes256cbc(2, &[1; 16], [2; 16]).unwrap();
    let der = key.to_der(PrivateForm::Seed).unwrap();
    let mut buffer = [&der[..], &[0; 16]].concat();
    let ciphertext = parameters.encrypt_in_place(passphrase, &mut buffer, der.len());
    let data = OctetStringRef::new(ciphertext.unwrap()).unwrap().to_der();
    let scheme = pkcs5::EncryptionScheme::from(parameters).to_der();
    let fields = [scheme.unwrap(), data.unwrap()].concat();
    AnyRef::new(Tag::Sequence, &fields)
        .unwrap()
        .to_der()
        .unwrap()
}

fn decrypt(probe: &mut Probe) {
    let file = encrypted(&named_key(probe, Algorithm::MlDsa44), b"passphrase");
    probe
        .observe(|| PrivateKey::parse_encrypted(&file, b"passphrase"))
        .unwrap();
}

/// One key under each run's passphrase, so the comparison sees all that is derived from that.
fn derive(probe: &mut Probe) {
    let key = PrivateKey::from_seed(Algorithm::MlDsa44, &probe.fixed::<32>()).unwrap();
    let passphrase = probe.secret::<32>();
    let file = encrypted(&key, &passphrase);
    let opened = probe.observe(|| PrivateKey::parse_encrypted(&file, &passphrase));
    assert_eq!(opened, Ok(key));
}

pub fn subjects() -> Vec<Subject> {
    use Algorithm::*;

    let named =
        |name: &str, body| Subject::new(format!("keyfile/{name}"), body).with(Secrets::Named);
    let mut subjects = vec![
        named("ibe-2048/load-user", load_user),
        named("decrypt", decrypt),
        named("age", |probe| as_line(probe, XWing, PrivateKey::to_age)),
        named("jwk", |probe| as_line(probe, MlDsa44, PrivateKey::to_jwk)),
        Subject::new("keyfile/derive", derive).skipped_by(&[Memcheck, Trace, Divisions]),
        // Its 600,000 iterations are too many under an emulator.
        named("encrypt", encrypt).extra_if(true),
    ];
    let mut add = |name: &str, operation: fn(&mut Probe, Algorithm), usual: &[Algorithm]| {
        subjects.extend(Algorithm::ALL.iter().map(|&algorithm| Subject {
            body: Box::new(move |probe| operation(probe, algorithm)),
            ..named(&format!("{algorithm}/{name}"), |_| ()).extra_if(!usual.contains(&algorithm))
        }));
    };
    // One set of each scheme, as the sets share their code.
    let quick = [MlKem768, MlDsa44, XWing, Sntrup761, Ntrulpr761];
    let each = [&quick[..], &[Falcon512, Gpv1024, Ibe2048]].concat();
    add("generate", generate, &each);
    add("from-seed", from_seed, &each);
    add("store", store, &each);
    add("load", load, &each);
    add("load-public", load_public, &each);
    add("clone", clone, &each);
    add("operate", operate, &each);
    add("as-raw", as_raw, &quick);
    add("convert", convert, &quick);
    add("drop", drop, &quick);
    subjects
}
