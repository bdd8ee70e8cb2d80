//! Keccak-f[1600], on each number of states that the back end takes at once.

use std::hint::black_box;

use anyhow::{Result, ensure};
use quincunx::internals::kernel::keccak::{Kernels, STATE_LEN};

use crate::meter;

/// The first lane of the zero state's image.
const FIRST_LANE: u64 = 0xf125_8f79_40e1_dde7;

pub fn run() -> Result<()> {
    let kernels = black_box(Kernels::selected());
    // The first call also detects the SHA3 extension.
    kernels.permute(&mut [&mut [0; STATE_LEN]]);
    for lanes in 1..=kernels.lanes() {
        let op = format!("permute-{lanes}");
        let mut states: Vec<[u8; STATE_LEN]> = (0..lanes).map(|i| [i as u8; STATE_LEN]).collect();
        let mut windows: Vec<&mut [u8]> = states.iter_mut().map(|state| &mut state[..]).collect();
        meter::kernel(&op, || kernels.permute(&mut windows));
        ensure!(
            states[0].starts_with(&FIRST_LANE.to_le_bytes()),
            "the zero state has the wrong image"
        );
        meter::result(&op, states);
    }
    Ok(())
}
