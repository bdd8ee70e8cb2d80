//! Inputs that are the same in every run.

/// How many keys a whole operation is averaged over. Sampling makes their counts differ a little.
pub const KEYS: usize = 16;

/// Pseudorandom bytes, by SplitMix64.
pub fn bytes<const N: usize>(seed: usize) -> [u8; N] {
    let mut state = (seed as u64) << 32;
    std::array::from_fn(|_| {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 56) as u8
    })
}
