//! The transforms modulo 12289, a layer at a time.

use super::modular::{layer, normalise};

pub fn ntt(f: &mut [i16]) {
    for level in (4..f.len().ilog2()).rev() {
        layer::<i16, false>(f, 1 << level);
    }
    unroll!(step in 4 { layer::<i16, false>(f, 8 >> step) });
}

pub fn inverse_ntt(f: &mut [i16]) {
    unroll!(step in 4 { layer::<i16, true>(f, 1 << step) });
    for level in 4..f.len().ilog2() {
        layer::<i16, true>(f, 1 << level);
    }
    normalise::<i16>(f);
}
