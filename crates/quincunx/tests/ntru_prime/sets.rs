//! Every parameter set, and both routes to its operations, behind one interface on bytes.

use quincunx::{Error, Secret};
use reference::ntru_prime::{Parameters, Scheme, sampling};
use testdata::{Effort, Random};

/// The public key and the private key.
pub type Keys = (Vec<u8>, Vec<u8>);
/// The ciphertext and the shared secret.
pub type Sent = (Vec<u8>, [u8; 32]);
type Outcome<T> = Result<T, Error>;
type Source<'a> = &'a mut dyn FnMut(&mut [u8]);

/// One way to reach the operations.
pub struct Route {
    pub generate: fn(&[u8; 32]) -> Keys,
    pub encapsulate: fn(&[u8], &[u8; 32]) -> Outcome<Sent>,
    pub decapsulate: fn(&[u8], &[u8]) -> Outcome<[u8; 32]>,
}

pub struct Set {
    pub name: &'static str,
    /// Of the public key, the private key and the ciphertext.
    pub lengths: [usize; 3],
    pub one_shot: Route,
    /// Its `decapsulate` takes only ciphertexts of the right length, as the method takes an array.
    pub object: Route,
    pub generate_as_specified: fn(Source) -> Keys,
    pub encapsulate_as_specified: fn(&[u8], Source) -> Outcome<Sent>,
    pub encapsulate_fresh: fn(&[u8]) -> Outcome<Sent>,
    /// Loads a private key, and returns the outcome of `check_pair`.
    pub load: fn(&[u8]) -> Outcome<Outcome<()>>,
}

fn plain(secret: Secret<32>) -> [u8; 32] {
    secret[..].try_into().unwrap()
}

macro_rules! sets {
    ($($module:ident)*) => {[$({
        use quincunx::$module::{self as kem, DecapsulationKey, EncapsulationKey, hazmat};

        fn keys(pair: kem::KeyPair) -> Keys {
            (pair.encapsulation_key.to_vec(), pair.decapsulation_key.to_vec())
        }

        fn sent(sent: kem::Encapsulation) -> Sent {
            (sent.ciphertext.to_vec(), plain(sent.shared_secret))
        }

        Set {
            name: stringify!($module),
            lengths: [kem::ENCAPSULATION_KEY_LEN, kem::DECAPSULATION_KEY_LEN, kem::CIPHERTEXT_LEN],
            one_shot: Route {
                generate: |seed| keys(kem::generate_from_seed(seed)),
                encapsulate: |ek, coins| hazmat::encapsulate(ek, coins).map(sent),
                decapsulate: |dk, ciphertext| kem::decapsulate(dk, ciphertext).map(plain),
            },
            object: Route {
                generate: |seed| {
                    let key = DecapsulationKey::from_seed(seed);
                    (key.encapsulation_key().to_bytes().to_vec(), key.to_bytes().to_vec())
                },
                encapsulate: |ek, coins| {
                    let key = EncapsulationKey::from_bytes(ek)?;
                    assert!(key.to_bytes()[..] == *ek, "a key keeps its encoding");
                    Ok(sent(hazmat::encapsulate_prepared(&key, coins)))
                },
                decapsulate: |dk, ciphertext| {
                    let key = DecapsulationKey::from_bytes(dk)?;
                    Ok(plain(key.decapsulate(ciphertext.try_into().unwrap())))
                },
            },
            generate_as_specified: |random| keys(hazmat::generate_as_specified(random).unwrap()),
            encapsulate_as_specified: |ek, random| {
                hazmat::encapsulate_as_specified(ek, random).map(sent)
            },
            encapsulate_fresh: |ek| kem::encapsulate(ek).map(sent),
            load: |dk| Ok(DecapsulationKey::from_bytes(dk)?.check_pair()),
        }
    }),*]};
}

pub static SETS: [Set; 12] = sets!(
    sntrup653 ntrulpr653 sntrup761 ntrulpr761 sntrup857 ntrulpr857
    sntrup953 ntrulpr953 sntrup1013 ntrulpr1013 sntrup1277 ntrulpr1277
);

/// Every set, or in a sample the smallest of each scheme.
pub fn sampled() -> impl Iterator<Item = (&'static Set, Parameters)> {
    let sets = SETS.iter().take(testdata::effort().pick(2, 12, 12));
    sets.map(|set| (set, set.parameters()))
}

/// Every item, or in a sample the first.
pub fn thinned<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    let is_sample = testdata::effort() == Effort::Sample;
    items
        .into_iter()
        .take(if is_sample { 1 } else { usize::MAX })
}

pub fn is_streamlined(parameters: &Parameters) -> bool {
    parameters.scheme == Scheme::Streamlined
}

/// A private key of any secret elements and any public key, with the right hash.
pub fn private_key(parameters: &Parameters, secret: &[u8], public: &[u8]) -> Vec<u8> {
    let rho = Random::new(0).bytes(parameters.input_len());
    [secret, public, &rho, &sampling::hash(4, &[public])].concat()
}

impl Set {
    pub fn parameters(&self) -> Parameters {
        Parameters::named(self.name)
    }

    pub fn keys(&self, number: u64) -> Keys {
        (self.one_shot.generate)(&Random::new(number).array())
    }

    /// Encapsulates by both routes, which must agree.
    #[track_caller]
    pub fn encapsulate(&self, ek: &[u8], coins: &[u8; 32]) -> Sent {
        let sent = (self.one_shot.encapsulate)(ek, coins).unwrap();
        let prepared = (self.object.encapsulate)(ek, coins).unwrap();
        assert!(sent == prepared, "{}: the routes differ", self.name);
        sent
    }

    /// Decapsulates by both routes, which must agree.
    #[track_caller]
    pub fn decapsulate(&self, dk: &[u8], ciphertext: &[u8]) -> [u8; 32] {
        let secret = (self.one_shot.decapsulate)(dk, ciphertext).unwrap();
        let prepared = (self.object.decapsulate)(dk, ciphertext).unwrap();
        assert_eq!(secret, prepared, "{}: the routes differ", self.name);
        secret
    }
}
