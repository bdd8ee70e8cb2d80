//! ML-KEM's kernels.

mod proof;

use crate::int::I16;

include!(concat!(env!("OUT_DIR"), "/q3329/mod.rs"));
shipped!(constants = "q3329/constants.rs");
shipped!(vector = "q3329/vector.rs");
shipped!(vector_ntt = "q3329/vector_ntt.rs" {
    use crate::planted::Error::DroppedReduction;
});
shipped!(portable = "q3329/portable.rs" {
    use super::{ENCODED_LEN, Factor, NttPoly, Poly};
    use crate::int::{I16 as i16, I32 as i32, Int, U16 as u16};
    use crate::kernel::bits;
    use crate::planted::Error::DroppedReduction;

    const Q: i16 = Int::exact(super::Q as i128);
    const Q_INVERSE: i16 = Int::exact(super::constants::Q_INVERSE as i128);
    const BARRETT: i16 = Int::exact(super::constants::BARRETT as i128);

    const fn compression_ratio(d: usize) -> i16 {
        Int::exact(super::constants::compression_ratio(d) as i128)
    }
});
