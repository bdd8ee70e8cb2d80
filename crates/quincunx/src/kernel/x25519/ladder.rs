//! The ladder of RFC 7748, section 5, with an item in each lane.

use super::field::{Field, Rows};
use super::radix51::Radix51;
use super::word::Word;
use super::{A24, Bytes, GROUP, Ratio, Scalar};

/// For at most a word's lanes of items.
#[inline(always)]
pub fn ladders<F: Field>(out: &mut [Ratio], ks: &[Bytes], us: &[Bytes]) {
    F::Word::out_of_line(
        #[inline(always)]
        || {
            let (mut scalars, mut points) = ([[0; GROUP]; 4], Rows::ZERO);
            for lane in 0..ks.len().min(F::Word::LANES) {
                let [k0, k1, k2, k3] = &mut scalars;
                [k0[lane], k1[lane], k2[lane], k3[lane]] = Scalar::decode(&ks[lane]).0;
                points.set_lane(lane, &Radix51::decode(&us[lane]));
            }
            let (x, z) = climb(&scalars, &F::load(&points, 0));
            Ratio::from_lanes(out, &x, &z);
        },
    );
}

#[inline(always)]
fn climb<F: Field>(k: &[[u64; GROUP]; 4], x_1: &F) -> (F, F) {
    let (zero, one) = (F::Word::splat(0), F::splat(&Radix51::ONE));
    let (mut x_2, mut z_2, mut x_3, mut z_3) = (one, F::splat(&Radix51::ZERO), *x_1, one);
    let mut previous = zero;
    for t in (0..255).rev() {
        let k_t = F::Word::from_lanes(&k[t / 64], 0).right(t as u32 % 64);
        let swap = zero.minus(k_t.minus(previous).low(1)).hidden();
        previous = k_t;

        let (a, b) = (x_2.add(&z_2).carry(), x_2.sub(&z_2).carry());
        let (c, d) = (x_3.add(&z_3).carry(), x_3.sub(&z_3).carry());
        let (da, cb) = (d.mul(&a), c.mul(&b));
        // The sum is the same either way, so the swap only picks the point that is doubled.
        let aa = F::select(swap, &c, &a).square();
        let bb = F::select(swap, &d, &b).square();
        x_3 = da.add(&cb).carry().square();
        z_3 = da.sub(&cb).carry().square().carry().mul(x_1);
        let e = aa.sub(&bb).carry();
        x_2 = aa.carry().mul(&bb.carry());
        z_2 = e.mul(&aa.add(&e.mul_small(Word::splat(A24))).carry());
    }
    // Bit 0 is clear, so there is no last swap.
    (x_2, z_2)
}
