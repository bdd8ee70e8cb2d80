//! Which arithmetic and which ladder each back end uses.

use super::field::Field;
use super::{Bytes, Ratio, comb, ladder};

/// Without a 128-bit product, narrow limbs are faster.
#[cfg(target_pointer_width = "64")]
type OneLane = super::radix51::Radix51;
#[cfg(not(target_pointer_width = "64"))]
type OneLane = super::radix25::Radix25<u64>;

/// The defaults are for one lane.
pub trait Products {
    type Field: Field;

    #[inline(always)]
    fn ladder(k: &Bytes, u: &Bytes) -> Ratio {
        let mut out = [Ratio::ZERO];
        ladder::ladders::<Self::Field>(&mut out, &[*k], &[*u]);
        out[0]
    }

    #[inline(always)]
    fn both(k: &Bytes, u: &Bytes) -> [Ratio; 2] {
        [comb::base::<Self::Field>(k), Self::ladder(k, u)]
    }

    #[inline(always)]
    fn bases(out: &mut [Ratio], ks: &[Bytes]) {
        for (out, k) in out.iter_mut().zip(ks) {
            *out = comb::base::<Self::Field>(k);
        }
    }
}

impl Products for u64 {
    type Field = OneLane;
}

/// NEON's products are 32 bits wide, and take more instructions than the general registers' do.
#[cfg(has_neon)]
impl Products for crate::kernel::simd::Neon {
    type Field = OneLane;
}

#[cfg(has_sse)]
mod x86 {
    use super::super::{ifma::Ifma, quad_ladder, radix25::Radix25, radix51::Radix51};
    use super::{Bytes, Products, Ratio, comb};
    use crate::kernel::simd::{Avx2, Avx512, HalfAvx512};

    impl Products for Avx2 {
        type Field = Radix25<Avx2>;

        #[inline(always)]
        fn ladder(k: &Bytes, u: &Bytes) -> Ratio {
            quad_ladder::ladders::<_, Radix25<Avx2, true>, 1>(k, [Radix51::decode(u)])[0]
        }

        #[inline(always)]
        fn bases(out: &mut [Ratio], ks: &[Bytes]) {
            comb::bases::<Self::Field, 2>(out, ks);
        }
    }

    impl Products for Avx512 {
        type Field = Ifma<Avx512>;

        #[inline(always)]
        fn ladder(k: &Bytes, u: &Bytes) -> Ratio {
            quad_ladder::ladders::<_, Ifma<HalfAvx512>, 1>(k, [Radix51::decode(u)])[0]
        }

        #[inline(always)]
        fn both(k: &Bytes, u: &Bytes) -> [Ratio; 2] {
            quad_ladder::ladders::<_, Self::Field, 2>(k, [Radix51::small(9), Radix51::decode(u)])
        }

        #[inline(always)]
        fn bases(out: &mut [Ratio], ks: &[Bytes]) {
            comb::bases::<Self::Field, 1>(out, ks);
        }
    }
}

/// Up to this many items are faster one at a time than in mostly empty lanes.
const FEW: usize = 2;

#[inline(always)]
pub fn base<T: Products>(k: &Bytes) -> Ratio {
    comb::base::<T::Field>(k)
}

#[inline(always)]
pub fn ladder<T: Products>(k: &Bytes, u: &Bytes) -> Ratio {
    T::ladder(k, u)
}

#[inline(always)]
pub fn both<T: Products>(k: &Bytes, u: &Bytes) -> [Ratio; 2] {
    T::both(k, u)
}

#[inline(always)]
pub fn bases<T: Products>(out: &mut [Ratio], ks: &[Bytes]) {
    if ks.len() > FEW {
        return T::bases(out, ks);
    }
    for (out, k) in out.iter_mut().zip(ks) {
        *out = base::<T>(k);
    }
}

#[inline(always)]
pub fn ladders<T: Products>(out: &mut [Ratio], ks: &[Bytes], us: &[Bytes]) {
    let lanes = <<T::Field as Field>::Word as super::word::Word>::LANES;
    let items = ks.chunks(lanes).zip(us.chunks(lanes));
    for (out, (ks, us)) in out.chunks_mut(lanes).zip(items) {
        if ks.len() > FEW {
            ladder::ladders::<T::Field>(out, ks, us);
        } else {
            for (out, (k, u)) in out.iter_mut().zip(ks.iter().zip(us)) {
                *out = T::ladder(k, u);
            }
        }
    }
}
