//! ML-DSA's kernels.

mod proof;

use crate::int::I32;
use crate::planted::Error::WrongTwiddle;
use constants::Multipliers;

include!(concat!(env!("OUT_DIR"), "/q8380417/mod.rs"));
shipped!(constants = "q8380417/constants.rs");
shipped!(vector = "q8380417/vector.rs");
shipped!(x86_ntt = "q8380417/x86/vector_ntt.rs");
shipped!(neon_ntt = "q8380417/neon/vector_ntt.rs");
shipped!(lanewise = "q8380417/lanewise.rs" {
    use super::{D, Poly};
    use crate::int::{I32 as i32, Int, U32 as u32};

    pub const Q: i32 = Int::exact(super::Q as i128);
});
shipped!(portable = "q8380417/portable.rs" {
    use super::constants::{FORWARD, INVERSE, Multipliers, SCALE};
    use super::lanewise::{Q, canonical};
    use super::{NttPoly, Poly, Product};
    use crate::int::{I32 as i32, I64 as i64, Int, U32 as u32};
    use crate::kernel::bits;

    const Q_INVERSE: i32 = Int::exact(super::constants::Q_INVERSE as i128);
});

fn with_planted_twiddle(mut layer: Multipliers<128>) -> Multipliers<128> {
    if WrongTwiddle.is_planted() {
        for row in [&mut layer.value, &mut layer.ratio, &mut layer.half_ratio] {
            row[77] = row[76];
        }
    }
    layer
}
