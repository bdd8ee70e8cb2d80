//! What only NTRU Prime has: the specification's sampling, and the kernels of key generation.

use quincunx::internals::kernel::ntru_prime::{Field, Kernels, Poly};
use quincunx::{Algorithm, Rng};

use super::kem::public_key;
use super::{Subject, expect_secret_key};
use crate::check::Method;
use crate::probe::Probe;

pub const SAMPLED: &[&str] = &["sntrup/inversions"];

/// The kernels that only key generation runs, at a small degree.
fn inversions(probe: &mut Probe) {
    const P: usize = 101;
    let (kernels, field) = (Kernels::selected(), const { Field::new(P, 4591) });
    let words: [[u8; 4]; P] = std::array::from_fn(|_| probe.secret());
    let [mut small, mut modulo_3, mut modulo_q] = [Poly::<1>::ZERO; 3];
    probe.observe_undeclassified(|| {
        kernels.small_from_words(&mut small, &words);
        kernels.invert_triple(&mut modulo_q, &small, &field);
        kernels.invert_small(&mut modulo_3, &small[..P])
    });
    probe.expect_secret(&[modulo_3[0] as u8, modulo_q[0] as u8]);
}

/// These two functions are in no trait, so each set is named.
macro_rules! as_specified {
    ($($set:ident::$Set:ident),*) => {[$({
        use quincunx::$set::{$Set, hazmat};

        let name = Algorithm::$Set.name();
        [
            Subject::new(format!("{name}/keygen-as-specified"), |probe| {
                let mut rng = Rng::from_seed(&probe.secret());
                let random = |out: &mut [u8]| rng.fill_bytes(out);
                let pair = probe.observe(|| hazmat::generate_as_specified(random).unwrap());
                expect_secret_key(probe, Algorithm::$Set, &pair.decapsulation_key);
            }),
            Subject::new(format!("{name}/encap-as-specified"), |probe| {
                let (key, mut rng) = (public_key::<$Set>(0), Rng::from_seed(&probe.secret()));
                let random = |out: &mut [u8]| rng.fill_bytes(out);
                let sent = probe.observe(|| hazmat::encapsulate_as_specified(key, random));
                probe.expect_secret(&sent.unwrap().shared_secret);
            }),
        ]
        .map(|subject| subject.extra_if(!name.ends_with("761")))
    }),*]};
}

pub fn subjects() -> Vec<Subject> {
    let sets = as_specified! {
        sntrup653::Sntrup653, sntrup761::Sntrup761, sntrup857::Sntrup857, sntrup953::Sntrup953,
        sntrup1013::Sntrup1013, sntrup1277::Sntrup1277, ntrulpr653::Ntrulpr653,
        ntrulpr761::Ntrulpr761, ntrulpr857::Ntrulpr857, ntrulpr953::Ntrulpr953,
        ntrulpr1013::Ntrulpr1013, ntrulpr1277::Ntrulpr1277
    };
    // A bare kernel leaves the wiping to its caller.
    let kernels = Subject::new("sntrup/inversions", inversions).skipped_by(&[Method::Residue]);
    sets.into_iter().flatten().chain([kernels]).collect()
}
