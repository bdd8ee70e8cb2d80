//! Key generation (Algorithm 6), and the check of an expanded key against it. Callers provide the
//! `wipe::scope`.

use super::encoding::{SecretFields, T0_TOP, array, entry_mut, unpack_small};
use super::parameters::{Set, T0_LEN, T1_LEN};
use super::streams::{BoundedStream, H, Matrix, Rows, sample_bounded, start_bounded};
use crate::Error;
use crate::hash::{Schedule, Sponge};
use crate::kernel::ct::{Mask, declassify};
use crate::kernel::q8380417::{Kernels, NttPoly, Poly, Product};

/// Algorithm 6. `a_hat` is all of Â, for a key object to keep, or else room for one row.
pub fn key_gen<const K: usize, const L: usize>(
    pk: &mut [u8],
    sk: &mut [u8],
    a_hat: &mut [[NttPoly; L]],
    xi: &[u8; 32],
) {
    let fields = SecretFields::of_mut::<K, L>(sk);
    let seeds: [u8; 128] = Sponge::digest(H, &[xi, &[K as u8, L as u8]]); // line 1
    fields.rho.copy_from_slice(&seeds[..32]);
    declassify(fields.rho); // part of the public key
    fields.key.copy_from_slice(&seeds[96..]);

    let mut rows = Rows::<K, L>::BLANK;
    rows.start(array(fields.rho));
    let (mut s1, mut s2) = ([BoundedStream::BLANK; L], [BoundedStream::BLANK; K]);
    start_bounded(&mut s1, array(&seeds[32..]), 0);
    start_bounded(&mut s2, array(&seeds[32..]), L);
    rows.add_to(&mut Schedule::new())
        .finish(&mut s1)
        .finish(&mut s2)
        .run();

    let (mut s, eta) = (Poly::ZERO, Set::<K, L>::ETA);
    for (vector, streams) in [(&mut *fields.s1, &s1[..]), (&mut *fields.s2, &s2[..])] {
        for (i, stream) in streams.iter().enumerate() {
            sample_bounded(&mut s, eta, stream); // line 4
            Kernels::selected().pack(entry_mut(vector, Set::<K, L>::S_LEN, i), &s, Some(eta));
        }
    }
    let given = [&*fields.rho, fields.s1, fields.s2];
    complete(pk, [fields.t0, fields.tr], a_hat, given, &mut rows)
        .expect("s₁ and s₂ were sampled in range");
}

/// Checks that the t₀ and tr of `sk` follow from its ρ, s₁ and s₂. Writes `pk` and Â.
pub fn check<const K: usize, const L: usize>(
    pk: &mut [u8],
    a_hat: &mut Matrix<K, L>,
    sk: &SecretFields<&[u8]>,
) -> Result<(), Error> {
    let (mut t0, mut tr, mut rows) = ([[0; T0_LEN]; K], [0; 64], Rows::<K, L>::BLANK);
    let t0 = t0.as_flattened_mut();
    rows.start(array(sk.rho));
    complete(pk, [t0, &mut tr], a_hat, [sk.rho, sk.s1, sk.s2], &mut rows)?;

    // Every real key passes both, so the bits say nothing about one.
    let cause = if !Mask::equal(sk.t0, t0).declassify() {
        "its t0 does not match its secret vectors s1 and s2"
    } else if !Mask::equal(sk.tr, &tr).declassify() {
        "its stored hash tr is not the hash of its public key"
    } else {
        return Ok(());
    };
    Err(Error::InconsistentKey { cause })
}

/// Lines 3 and 5-10: derives pk, t₀ and tr from ρ, s₁ and s₂.
fn complete<const K: usize, const L: usize>(
    pk: &mut [u8],
    [packed_t0, tr]: [&mut [u8]; 2],
    a_hat: &mut [[NttPoly; L]],
    [rho, s1, s2]: [&[u8]; 3],
    rows: &mut Rows<K, L>,
) -> Result<(), Error> {
    let kernels = Kernels::selected();
    let (mut t1, mut t0, mut product) = (Poly::ZERO, Poly::ZERO, Product::ZERO);
    let mut s1_hat = [NttPoly::ZERO; L];
    for (j, s1_hat) in s1_hat.iter_mut().enumerate() {
        unpack_small::<K, L>(&mut t0, s1, j)?;
        kernels.ntt(s1_hat, &t0);
    }
    pk[..32].copy_from_slice(rho);

    // tr is the longest chain. It takes in each entry of t₁ while the next row is squeezed.
    let (mut hash_of_pk, mut hashed) = (Sponge::new(H), 0);
    for i in 0..K {
        let written = 32 + i * T1_LEN;
        rows.add_to(&mut Schedule::new())
            .absorb(&mut hash_of_pk, &pk[hashed..written])
            .run();
        hashed = written;
        let row = &mut a_hat[i.min(a_hat.len() - 1)];
        rows.take(row); // line 3

        kernels.inner_product(&mut product, row, &s1_hat, None);
        kernels.inverse_ntt(&mut t1, &product);
        unpack_small::<K, L>(&mut t0, s2, i)?;
        kernels.power2round_sum(&mut t1, &mut t0); // lines 5-6
        kernels.pack(&mut pk[written..][..T1_LEN], &t1, None); // line 8
        kernels.pack(entry_mut(packed_t0, T0_LEN, i), &t0, T0_TOP); // line 10
    }
    hash_of_pk.absorb(&pk[hashed..Set::<K, L>::PK_LEN]);
    hash_of_pk.squeeze(tr); // line 9
    Ok(())
}
