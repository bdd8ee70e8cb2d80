//! The paper's baseline, as we would write it: an SVE NTT whose narrow layers leave lanes idle.

use anyhow::{Result, ensure};

use crate::meter;
use crate::q7681::{self, Coefficients, N, Q, sorted};

#[cfg(target_arch = "aarch64")]
std::arch::global_asm!(include_str!("not_interleaved.s"));

unsafe extern "C" {
    fn forward_not_interleaved(row: &mut Coefficients, twiddles: &[[u16; 2]; N - 1]);
}

/// Needs the `sve` back end to be in use.
pub fn run() -> Result<()> {
    ensure!(quincunx::backend()? == "sve", "this baseline needs SVE");
    let twiddles = std::array::from_fn(|group| {
        let twiddle = q7681::power_of_psi((group as u8 + 1).reverse_bits().into());
        [twiddle as u16, ((twiddle << 16) / Q) as u16]
    });
    let input = q7681::polynomial(1);
    let mut row = input;
    // SAFETY: the library has detected SVE, and the function stays within its two arrays.
    meter::kernel("forward", || unsafe {
        forward_not_interleaved(&mut row, &twiddles)
    });
    ensure!(
        row == q7681::evaluations(&input),
        "the baseline's transform is not the values at the roots"
    );
    ensure!(
        sorted(row) == sorted(q7681::shipped_transform(&input)),
        "the baseline's transform is not the shipped kernel's"
    );
    Ok(())
}
