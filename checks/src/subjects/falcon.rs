//! What only Falcon has: a choice of format, and the kernels of its solver.

use quincunx::falcon::{Falcon, Format};
use quincunx::internals::kernel::falcon::{Kernels, PRIMES, TO_MONTGOMERY, Twiddles};
use quincunx::{falcon_512::Falcon512, falcon_1024::Falcon1024};

use super::signature::{key_object, message, subject};
use super::{Secrets, Subject};
use crate::check::Method;
use crate::probe::Probe;

/// With loading a key, this runs most kernels of key generation and signing.
pub const SAMPLED: &[&str] = &["falcon/residues"];

fn sign_in_pieces<S: Falcon>() -> Subject {
    let subject = subject::<S>("sign-stream-random", |probe| {
        let key = key_object::<S>(probe);
        let in_pieces = || {
            let mut signer = key.signer(b"")?;
            message::<S>()
                .chunks(4)
                .for_each(|piece| signer.update(piece));
            signer.finish_as(Format::Padded)
        };
        probe.observe(in_pieces).unwrap();
    });
    subject.with(Secrets::Drawn)
}

/// One level of the solver's descent and of its lift, at a small degree.
fn residues(probe: &mut Probe) {
    const N: usize = 8;
    let terms = probe.secret::<N>().map(|byte| i32::from(byte as i8));
    let (kernels, twiddles) = (Kernels::selected(), Twiddles::new());
    let [mut f, mut norm, mut lifted] = [N, N / 2, N].map(|n| vec![0; n * PRIMES.len()]);
    probe.observe_undeclassified(|| {
        kernels.residue_add_scale(&mut f, &terms, &TO_MONTGOMERY);
        kernels.residue_ntt(&mut f, &twiddles);
        kernels.residue_norm(&mut norm, &f);
        kernels.residue_lift(&mut lifted, &norm, &f, &f);
        kernels.residue_inverse_ntt(&mut lifted, &twiddles);
    });
    probe.expect_secret(&Vec::from_iter(lifted.iter().map(|&x| x as u8)));
}

pub fn subjects() -> Vec<Subject> {
    vec![
        sign_in_pieces::<Falcon512>(),
        sign_in_pieces::<Falcon1024>(),
        // A bare kernel leaves the wiping to its caller.
        Subject::new("falcon/residues", residues).skipped_by(&[Method::Residue]),
    ]
}
