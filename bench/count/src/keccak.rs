//! Keccak-f[1600], on each number of states that the back end takes at once.

use std::hint::black_box;

use anyhow::{Result, ensure};
use quincunx::internals::kernel::keccak::{Kernels, STATE_LEN};

use crate::meter;

/// The first lane of the zero state's image.
const FIRST_LANE: u64 = 0xf125_8f79_40e1_dde7;

pub fn run() -> Result<()> {
    let kernels = black_box(Kernels::selected());
    for lanes in 1..=kernels.lanes() {
        let op = format!("permute-{lanes}");
        let mut states = vec![[0; STATE_LEN]; lanes];
        let mut windows: Vec<&mut [u8]> = states.iter_mut().map(|state| &mut state[..]).collect();
        // A first call may also detect the SHA3 extension.
        kernels.permute(&mut windows);
        for (i, window) in windows.iter_mut().enumerate() {
            window.fill(i as u8);
        }
        meter::kernel(&op, || kernels.permute(&mut windows));
        ensure!(
            states[0].starts_with(&FIRST_LANE.to_le_bytes()),
            "the zero state has the wrong image"
        );
        meter::result(&op, states);
    }
    Ok(())
}
