//! Signed messages, and ways to check and to spoil them.

use std::fmt::Debug;
use std::sync::LazyLock;

use reference::ml_dsa::{self, KeyPair};
use testdata::Random;

use super::common::each;
use super::sets::{Outcome, Route, SETS, Set, ToSign, ToVerify};

#[derive(Clone)]
pub struct Signed {
    pub pk: Vec<u8>,
    pub sk: Vec<u8>,
    pub message: Vec<u8>,
    pub context: Vec<u8>,
    pub rnd: [u8; 32],
    pub signature: Vec<u8>,
}

impl Signed {
    /// Signs with the reference.
    pub fn new(
        set: &Set,
        keys: &KeyPair,
        message: Vec<u8>,
        context: Vec<u8>,
        rnd: [u8; 32],
    ) -> Self {
        let m_prime = ml_dsa::format_message(&message, &context);
        let signature = ml_dsa::sign(set.parameters, &keys.sk, &m_prime, &rnd);
        Self {
            pk: keys.pk.clone(),
            sk: keys.sk.clone(),
            message,
            context,
            rnd,
            signature,
        }
    }

    pub fn from_seed(set: &Set, seed: &[u8; 32], random: &mut Random) -> Self {
        let keys = ml_dsa::keygen(set.parameters, seed);
        let (message_len, context_len) = (random.below(400), 1 + random.below(254usize));
        Self::new(
            set,
            &keys,
            random.bytes(message_len),
            random.bytes(context_len),
            random.array(),
        )
    }

    pub fn random(set: &Set, random: &mut Random) -> Self {
        Self::from_seed(set, &random.array(), random)
    }

    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    pub fn to_sign(&self) -> ToSign<'_> {
        (&self.sk, &self.message, &self.context, &self.rnd)
    }

    pub fn to_verify(&self) -> ToVerify<'_> {
        (&self.pk, &self.message, &self.context, &self.signature)
    }
}

/// Each set, with a good signature that has a context.
pub fn examples() -> impl Iterator<Item = (&'static Set, &'static Signed)> {
    static EXAMPLES: LazyLock<Vec<Signed>> =
        LazyLock::new(|| each(&SETS, |set| Signed::random(set, &mut Random::new(1))));
    SETS.iter().zip(&*EXAMPLES)
}

/// Signs and verifies each item by `route`, and expects the item's own signature.
#[track_caller]
pub fn assert_repeats(route: &Route, items: &[Signed]) {
    let (name, count) = (route.name, items.len());
    let signatures = (route.sign)(&each(items, Signed::to_sign));
    assert_eq!(signatures.len(), count, "{name}");
    for (i, (actual, item)) in signatures.iter().zip(items).enumerate() {
        assert_eq!(
            actual.as_ref(),
            Ok(&item.signature),
            "{name}, item {i} of {count}"
        );
    }
    let verdicts = (route.verify)(&each(items, Signed::to_verify));
    assert_eq!(verdicts, vec![Ok(()); count], "{name}");
}

#[track_caller]
pub fn assert_refused<T: Debug>(outcome: Outcome<T>, cause: &str, label: &str) {
    let named = matches!(&outcome, Err(error) if error.to_string().contains(cause));
    assert!(named, "{label}: expected {cause:?}, got {outcome:?}");
}

/// Sets field number `index`, of `width` bits, to `value`.
pub fn set_field(bytes: &mut [u8], width: usize, index: usize, value: i32) {
    for bit in 0..width {
        let (byte, shift) = ((width * index + bit) / 8, (width * index + bit) % 8);
        bytes[byte] = bytes[byte] & !(1 << shift) | ((value >> bit) as u8 & 1) << shift;
    }
}
