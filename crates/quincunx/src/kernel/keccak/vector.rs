//! Keccak with one state in each 64-bit lane of a vector.

use super::rounds::{self, Word};
use super::{MAX_LANES, portable, source, target};
use crate::kernel::cpu::has_early_avx512;
use crate::kernel::simd::{HalfAvx512, Vector, align_frame};

impl<V: Vector> Word for V {
    const STATE_FITS: bool = V::REGISTERS >= 32;

    #[inline(always)]
    fn splat(value: u64) -> Self {
        V::splat64(value)
    }
    #[inline(always)]
    fn first(self) -> u64 {
        self.first64()
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Vector::xor(self, other)
    }
    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        Vector::xor3(self, b, c)
    }
    #[inline(always)]
    fn xor_and_not(self, b: Self, c: Self) -> Self {
        Vector::xor_and_not(self, b, c)
    }
    #[inline(always)]
    fn rotate(self, bits: u32) -> Self {
        self.rotate_left64(bits)
    }
}

#[inline(always)]
pub fn lanes<V: Vector>() -> usize {
    V::LANES64
}

#[inline(always)]
pub fn permute<V: Vector>(windows: &mut [&mut [u8]]) {
    assert!((1..=V::LANES64).contains(&windows.len()));
    match (V::LANES64, &mut *windows) {
        // SAFETY: the guard detects its features.
        (4, _) if has_early_avx512() => unsafe { permute_on_early_avx512(windows) },
        (4, [window]) => portable::permute_one::<u64>(window),
        (8, few) if few.len() <= 4 => permute_in_half_registers(few),
        _ => permute_many::<V>(windows),
    }
}

/// With AVX-512 a round is 90 instructions in vectors, against about 200 in scalars. Half
/// registers have those instructions too, and most cores issue more of them a cycle.
#[inline(always)]
fn permute_in_half_registers(windows: &mut [&mut [u8]]) {
    match windows {
        [window] => portable::permute_one::<HalfAvx512>(window),
        _ => permute_many::<HalfAvx512>(windows),
    }
}

/// It keeps to four lanes, because whole registers lower the clock of these CPUs.
#[target_feature(enable = "avx512f,avx512vl")]
fn permute_on_early_avx512(windows: &mut [&mut [u8]]) {
    permute_in_half_registers(windows);
}

/// Spare lanes repeat the last state, and write the same result to it.
#[inline(always)]
fn permute_many<V: Vector>(windows: &mut [&mut [u8]]) {
    align_frame();
    let (lanes, last) = (V::LANES64, windows.len() - 1);
    let mut a = [V::splat64(0); 25];
    let mut square = [V::splat64(0); MAX_LANES];
    // The 25th word fits no square, and goes through memory.
    let mut leftovers = [0; MAX_LANES];

    unroll!(block in 8 {
        if block * lanes < 24 {
            for lane in 0..lanes {
                square[lane] = V::load(source(windows[lane.min(last)]), block);
            }
            transpose(&mut square);
            a[block * lanes..][..lanes].copy_from_slice(&square[..lanes]);
        }
    });
    for lane in 0..lanes {
        leftovers[lane] = u64::from_le_bytes(source(windows[lane.min(last)]).as_chunks().0[24]);
    }
    a[24] = V::load(&leftovers, 0);

    rounds::permute(&mut a);

    unroll!(block in 8 {
        if block * lanes < 24 {
            square[..lanes].copy_from_slice(&a[block * lanes..][..lanes]);
            transpose(&mut square);
            for lane in 0..lanes {
                square[lane].store(target(windows[lane.min(last)]), block);
            }
        }
    });
    a[24].store(&mut leftovers, 0);
    for lane in 0..lanes {
        target(windows[lane.min(last)]).as_chunks_mut().0[24] = leftovers[lane].to_le_bytes();
    }
}

/// Transposes the first `V::LANES64` vectors, as a square of 64-bit words.
#[inline(always)]
fn transpose<V: Vector>(square: &mut [V; MAX_LANES]) {
    unroll!(level in 3 {
        let distance = 1 << level;
        for i in 0..V::LANES64 {
            if distance < V::LANES64 && i & distance == 0 {
                (square[i], square[i + distance]) =
                    square[i].transpose(square[i + distance], 8 * distance);
            }
        }
    });
}

/// Later CPUs run it too, though no back end picks it there.
#[test]
fn the_early_avx512_entry_matches_the_portable_one() {
    if !std::arch::is_x86_feature_detected!("avx512vl") {
        return testdata::note("this CPU lacks AVX-512, so only the emulated run covers this");
    }
    let mut random = testdata::Random::new(1);
    for count in 1..=4 {
        let mut states: [super::State; 4] = core::array::from_fn(|_| random.array());
        let mut expected = states;
        portable::permute(&mut expected.each_mut().map(|state| &mut state[..])[..count]);
        let mut windows = states.each_mut().map(|state| &mut state[..]);
        // SAFETY: its features have just been detected.
        unsafe { permute_on_early_avx512(&mut windows[..count]) };
        assert_eq!(states, expected, "{count} lanes");
    }
}
