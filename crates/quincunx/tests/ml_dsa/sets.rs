//! Every parameter set, and every route to its operations, behind one interface on bytes.

use quincunx::Error;
use quincunx::ml_dsa::Digest;
use reference::ml_dsa::{KeyPair, Parameters};

use super::common::each;

pub type Outcome<T> = Result<T, Error>;
/// A signing key, a message, a context and rnd.
pub type ToSign<'a> = (&'a [u8], &'a [u8], &'a [u8], &'a [u8; 32]);
/// A verifying key, a message, a context and a signature.
pub type ToVerify<'a> = (&'a [u8], &'a [u8], &'a [u8], &'a [u8]);

/// The rnd of a deterministic signature. A route takes its deterministic function for it.
pub const DETERMINISTIC: [u8; 32] = [0; 32];

/// One way to reach pure ML-DSA. Each operation maps a list of inputs to a list of outputs.
pub struct Route {
    pub name: &'static str,
    pub sign: fn(&[ToSign]) -> Vec<Outcome<Vec<u8>>>,
    pub verify: fn(&[ToVerify]) -> Vec<Outcome<()>>,
}

/// What is signed in place of a message.
pub enum Subject {
    Mu([u8; 64]),
    DigestAndContext(Digest, Vec<u8>),
}

type SignSubject = fn(&[u8], &Subject, &[u8; 32]) -> Outcome<Vec<u8>>;
type VerifySubject = fn(&[u8], &Subject, &[u8]) -> Outcome<()>;

pub struct Set {
    pub name: &'static str,
    pub parameters: Parameters,
    /// As bytes, and as a key object.
    pub keygens: [fn(&[u8; 32]) -> KeyPair; 2],
    /// The verifying key that a key object derives from a signing key.
    pub public_half: fn(&[u8]) -> Outcome<Vec<u8>>,
    pub sign_subject: SignSubject,
    pub verify_subject: VerifySubject,
    pub one_shot: Route,
    pub object: Route,
    pub in_pieces: Route,
    pub batch: Route,
}

impl Set {
    pub fn routes(&self) -> [&Route; 4] {
        [&self.one_shot, &self.object, &self.in_pieces, &self.batch]
    }
}

/// Hands over `message` in pieces that are empty, short, and around the length of a block.
fn feed(mut message: &[u8], mut update: impl FnMut(&[u8])) {
    let mut lengths = [0, 1, 69, 136, 7, 135, 137, 300].into_iter().cycle();
    while !message.is_empty() {
        let len = lengths.next().unwrap().min(message.len());
        update(message.split_off(..len).unwrap());
    }
}

macro_rules! set {
    ($name:literal, $module:ident, $parameters:ident) => {{
        use quincunx::$module::{self as dsa, Signature, SigningKey, VerifyingKey, hazmat};

        fn sign_once(&(sk, message, context, rnd): &ToSign) -> Outcome<Signature> {
            match *rnd {
                DETERMINISTIC => dsa::sign_deterministic(sk, message, context),
                _ => hazmat::sign(sk, message, context, rnd),
            }
        }

        fn sign_prepared(&(sk, message, context, rnd): &ToSign) -> Outcome<Signature> {
            let key = SigningKey::from_bytes(sk)?;
            match *rnd {
                DETERMINISTIC => key.sign_deterministic(message, context),
                _ => hazmat::sign_prepared(&key, message, context, rnd),
            }
        }

        fn sign_in_pieces(&(sk, message, context, rnd): &ToSign) -> Outcome<Signature> {
            let key = SigningKey::from_bytes(sk)?;
            if *rnd == DETERMINISTIC {
                let mut signer = key.signer(context)?;
                feed(message, |piece| signer.update(piece));
                return signer.finish_deterministic();
            }
            let mut hasher = key.verifying_key().mu_hasher(context)?;
            feed(message, |piece| hasher.update(piece));
            hazmat::sign_mu(&key, &hasher.finish(), rnd)
        }

        fn verify_in_pieces(item: &ToVerify) -> Outcome<()> {
            let outcome = verify_pieces_by_object(item);
            assert_eq!(verify_pieces_by_bytes(item), outcome);
            outcome
        }

        fn verify_pieces_by_bytes(&(pk, message, context, signature): &ToVerify) -> Outcome<()> {
            let mut hasher = dsa::mu_hasher(pk, context)?;
            feed(message, |piece| hasher.update(piece));
            dsa::verify_mu(pk, &hasher.finish(), signature)
        }

        fn verify_pieces_by_object(&(pk, message, context, signature): &ToVerify) -> Outcome<()> {
            let key = VerifyingKey::from_bytes(pk)?;
            let mut verifier = key.verifier(context, signature)?;
            feed(message, |piece| verifier.update(piece));
            verifier.finish()
        }

        fn sign_subject(sk: &[u8], subject: &Subject, rnd: &[u8; 32]) -> Outcome<Vec<u8>> {
            let key = SigningKey::from_bytes(sk)?;
            let mu = match subject {
                Subject::Mu(mu) => *mu,
                Subject::DigestAndContext(digest, context) => {
                    key.verifying_key().prehashed_mu(digest, context)?
                }
            };
            plain(match *rnd {
                DETERMINISTIC => key.sign_mu_deterministic(&mu),
                _ => hazmat::sign_mu(&key, &mu, rnd),
            })
        }

        fn verify_subject(pk: &[u8], subject: &Subject, signature: &[u8]) -> Outcome<()> {
            let key = VerifyingKey::from_bytes(pk);
            match subject {
                Subject::Mu(mu) => {
                    let outcome = key.and_then(|key| key.verify_mu(mu, signature));
                    assert_eq!(dsa::verify_mu(pk, mu, signature), outcome);
                    outcome
                }
                Subject::DigestAndContext(digest, context) => {
                    key?.verify_prehashed(digest, context, signature)
                }
            }
        }

        fn plain(signature: Outcome<Signature>) -> Outcome<Vec<u8>> {
            signature.map(Vec::from)
        }

        Set {
            name: $name,
            parameters: reference::ml_dsa::$parameters,
            keygens: [
                |seed| {
                    let pair = dsa::generate_from_seed(seed);
                    let (pk, sk) = (pair.verifying_key.to_vec(), pair.signing_key.to_vec());
                    KeyPair { pk, sk }
                },
                |seed| {
                    let key = SigningKey::from_seed(seed);
                    let (pk, sk) = (key.verifying_key().to_bytes(), key.to_bytes());
                    KeyPair {
                        pk: pk.to_vec(),
                        sk: sk.to_vec(),
                    }
                },
            ],
            public_half: |sk| {
                Ok(SigningKey::from_bytes(sk)?
                    .verifying_key()
                    .to_bytes()
                    .to_vec())
            },
            sign_subject,
            verify_subject,
            one_shot: Route {
                name: concat!($name, ", one-shot"),
                sign: |items| each(items.iter().map(sign_once), plain),
                verify: |items| each(items, |x| dsa::verify(x.0, x.1, x.2, x.3)),
            },
            object: Route {
                name: concat!($name, ", key object"),
                sign: |items| each(items.iter().map(sign_prepared), plain),
                verify: |items| {
                    each(items, |x| {
                        VerifyingKey::from_bytes(x.0)?.verify(x.1, x.2, x.3)
                    })
                },
            },
            in_pieces: Route {
                name: concat!($name, ", in pieces"),
                sign: |items| each(items.iter().map(sign_in_pieces), plain),
                verify: |items| each(items, verify_in_pieces),
            },
            batch: Route {
                name: concat!($name, ", batch"),
                sign: |items| each(hazmat::sign_batch(items), plain),
                verify: dsa::verify_batch,
            },
        }
    }};
}

pub static SETS: [Set; 3] = [
    set!("ML-DSA-44", ml_dsa_44, ML_DSA_44),
    set!("ML-DSA-65", ml_dsa_65, ML_DSA_65),
    set!("ML-DSA-87", ml_dsa_87, ML_DSA_87),
];

impl Route {
    pub fn sign_one(&self, item: ToSign) -> Outcome<Vec<u8>> {
        (self.sign)(&[item]).remove(0)
    }

    pub fn verify_one(&self, item: ToVerify) -> Outcome<()> {
        (self.verify)(&[item]).remove(0)
    }
}
