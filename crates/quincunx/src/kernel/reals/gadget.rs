//! The linear steps of SampleG, on many values side by side. `docs/trapdoors.md` numbers the steps.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

/// The values that are sampled side by side.
pub const COLUMNS: usize = 64;

/// One digit of each value.
pub type Row = [f64; COLUMNS];

/// The constants of digit `i` (step 1).
#[derive(Clone, Copy, Debug)]
pub struct Digit {
    /// l_i and h_(i+1).
    pub l: f64,
    pub h: f64,
    pub d: f64,
    pub q: f64,
}

#[inline(always)]
pub fn gadget_centres(rows: &mut [Row], v: &[Row], digits: &[Digit], base: f64) {
    let (mut c, reciprocal) = ([0.0; COLUMNS], 1.0 / base);
    for (i, (v, digit)) in v.iter().zip(digits).enumerate() {
        // The last h is zero, so any row serves after the last.
        let (own, next) = (&rows[i], &rows[(i + 1).min(rows.len() - 1)]);
        for j in 0..COLUMNS {
            c[j] = (c[j] + v[j] - (digit.l * own[j] + digit.h * next[j])) * reciprocal;
        }
        rows[i] = c;
    }
}

#[inline(always)]
pub fn gadget_shift(rows: &mut [Row], w: &Row, digits: &[Digit]) {
    for (c, digit) in rows.iter_mut().zip(digits) {
        for j in 0..COLUMNS {
            c[j] = -(c[j] + w[j] * digit.d);
        }
    }
}

#[inline(always)]
pub fn gadget_output(v: &mut [Row], z: &[Row], w: &Row, digits: &[Digit], base: f64) {
    let zeros = [0.0; COLUMNS];
    for (i, (v, digit)) in v.iter_mut().zip(digits).enumerate() {
        let (own, previous) = (
            z.get(i).unwrap_or(&zeros),
            z.get(i.wrapping_sub(1)).unwrap_or(&zeros),
        );
        for j in 0..COLUMNS {
            v[j] += base * own[j] - previous[j] + digit.q * w[j];
        }
    }
}
