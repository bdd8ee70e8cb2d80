//! The 24 rounds (FIPS 202, section 3.3), over a scalar or a vector of lanes.

/// The same 64-bit lane of one or more states.
pub trait Word: Copy {
    /// Whether a whole state and its parities fit in registers.
    const STATE_FITS: bool;

    fn splat(value: u64) -> Self;
    fn first(self) -> u64;
    fn xor(self, other: Self) -> Self;
    /// `self ^ b ^ c`.
    fn xor3(self, b: Self, c: Self) -> Self;
    /// `self ^ (!b & c)`.
    fn xor_and_not(self, b: Self, c: Self) -> Self;
    fn rotate(self, bits: u32) -> Self;
}

/// Algorithm 7. Lane (x, y) is `a[x + 5 * y]`.
#[inline(always)]
pub fn permute<W: Word>(a: &mut [W; 25]) {
    // Two rounds a turn, there and back, so that π never has to move a lane.
    let (mut other, mut parity) = (*a, parities(a));
    for &[first, second] in ROUND_CONSTANTS.as_chunks().0 {
        parity = round(&mut other, a, parity, first);
        parity = round(a, &other, parity, second);
    }
}

#[inline(always)]
fn parities<W: Word>(a: &[W; 25]) -> [W; 5] {
    let mut parity = [a[0]; 5];
    unroll!(x in 5 {
        parity[x] = a[x].xor3(a[x + 5], a[x + 10]).xor3(a[x + 15], a[x + 20]);
    });
    parity
}

/// A state that spills has its columns summed as they are written, so it takes the `sums` of `a`, and
/// returns those of `out`.
#[inline(always)]
fn round<W: Word>(out: &mut [W; 25], a: &[W; 25], mut sums: [W; 5], constant: u64) -> [W; 5] {
    let parity = if W::STATE_FITS { parities(a) } else { sums };
    // Algorithm 1. Folding this sum into each lane's saves five instructions, but is slower on Zen 5.
    let mut d = parity;
    unroll!(step in 5 {
        let x = 2 * step % 5; // This order frees a register with each step.
        d[x] = parity[(x + 4) % 5].xor(parity[(x + 1) % 5].rotate(1));
    });
    let mut rows = [row(a, &d, 0); 5];
    unroll!(y in 5 {
        // With room for it, the next row's rotations fill this one's latency.
        let ahead = y + usize::from(W::STATE_FITS);
        if (1..5).contains(&ahead) {
            rows[ahead] = row(a, &d, ahead);
        }
        let b = rows[y];
        unroll!(x in 5 {
            out[x + 5 * y] = b[x].xor_and_not(b[(x + 1) % 5], b[(x + 2) % 5]); // χ
            if x + y == 0 {
                out[0] = out[0].xor(W::splat(constant)); // ι
            }
            sums[x] = if y == 0 { out[x] } else { sums[x].xor(out[x + 5 * y]) };
        });
    });
    sums
}

/// Row `y`, after θ, ρ and π.
#[inline(always)]
fn row<W: Word>(a: &[W; 25], d: &[W; 5], y: usize) -> [W; 5] {
    let mut b = *d;
    unroll!(x in 5 {
        let column = (x + 3 * y) % 5; // π
        let lane = column + 5 * x;
        b[x] = a[lane].xor(d[column]).rotate(OFFSETS[lane]); // θ and ρ
    });
    b
}

/// Algorithm 2.
pub const OFFSETS: [u32; 25] = {
    let (mut offsets, mut x, mut y, mut t) = ([0; 25], 1, 0, 0);
    while t < 24 {
        offsets[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
        (x, y, t) = (y, (2 * x + 3 * y) % 5, t + 1);
    }
    offsets
};

/// Algorithms 5 and 6.
pub static ROUND_CONSTANTS: [u64; 24] = {
    let (mut constants, mut register, mut t) = ([0; 24], 1u8, 0);
    while t < 7 * 24 {
        constants[t / 7] |= (register as u64 & 1) << ((1 << (t % 7)) - 1);
        register = (register << 1) ^ ((register >> 7) * 0x71);
        t += 1;
    }
    constants
};
