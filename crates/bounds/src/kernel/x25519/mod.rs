//! X25519's fields, ladders and comb.

mod checked;
#[path = "../../../../quincunx/src/kernel/x25519/model.rs"]
mod model;
mod proof;

use divide::Ratio;

include!(concat!(env!("OUT_DIR"), "/x25519/mod.rs"));
shipped!(comb = "x25519/comb.rs");
shipped!(comb_table = "x25519/comb_table.rs");
shipped!(field = "x25519/field.rs");
shipped!(ifma = "x25519/ifma.rs");
shipped!(ladder = "x25519/ladder.rs");
shipped!(word = "x25519/word.rs");
shipped!(divide = "x25519/divide.rs" {
    use super::{field::Field, radix51::Radix51};
});
shipped!(quad_ladder = "x25519/quad_ladder.rs" {
    use crate::planted::Error::MissingCarry;
});
shipped!(radix25 = "x25519/radix25.rs" {
    use crate::planted::Error::ShortCarry;
});
// On numbers, it derives the comb's table.
shipped!(
    #[allow(dead_code, unsafe_code)]
    radix51 = "x25519/radix51.rs"
);

shipped!(scalar_word = "x25519/scalar/word.rs" {
    use super::word::Word;
    use crate::int::U64;
    use crate::kernel::simd::model::Number;
});
shipped!(scalar_radix51 = "x25519/scalar/radix51.rs" {
    use crate::int::{Int, U64 as u64, U128 as u128};

    include!(concat!(env!("OUT_DIR"), "/x25519/scalar/from_words.rs"));

    /// The original only hinders the optimiser.
    fn after(_: u64, limbs: [u64; 5]) -> [u64; 5] {
        limbs
    }
});
