//! The instructions that only X25519 uses, against their model.

use super::super::{ifma::Multiply52, quad_ladder::Quads};
use crate::kernel::cpu::{Backend, Isa};
use crate::kernel::simd::tests::numbers::{Bits, Known, bits_of, operands};
use crate::kernel::simd::{Avx2, Avx512, HalfAvx512};

fn moves<V: Quads>(operands: &[Bits; 3]) -> [Bits; 4] {
    let [a, b, _] = operands.map(|bits| V::load(&bits, 0));
    [
        a.permute(b),
        a.swap_pairs(),
        a.repeat_even(),
        a.with_last(b),
    ]
    .map(bits_of)
}

fn products<V: Quads + Multiply52>(operands: &[Bits; 3]) -> [Bits; 2] {
    let [a, b, c] = operands.map(|bits| V::load(&bits, 0));
    [a.add_low(b, c), a.add_high(b, c)].map(bits_of)
}

#[test]
fn each_does_what_the_model_says() {
    for backend in Backend::available() {
        for x in operands() {
            match backend.isa() {
                Isa::Portable => {}
                Isa::Avx2 => assert_eq!(moves::<Avx2>(&x), moves::<Known<32>>(&x)),
                Isa::Avx512 => {
                    assert_eq!(moves::<Avx512>(&x), moves::<Known<64>>(&x));
                    assert_eq!(moves::<HalfAvx512>(&x), moves::<Known<32>>(&x));
                    assert_eq!(products::<Avx512>(&x), products::<Known<64>>(&x));
                    assert_eq!(products::<HalfAvx512>(&x), products::<Known<32>>(&x));
                }
            }
        }
    }
}
