//! Compile-time arithmetic on public numbers, from which the kernels derive their constants.

/// `base ^ exponent mod q`, for `q < 2^31`.
pub const fn power(mut base: i64, mut exponent: usize, q: i64) -> i64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent & 1 == 1 {
            result = result * base % q;
        }
        base = base * base % q;
        exponent >>= 1;
    }
    result
}

/// The representative of `x mod q` nearest to zero.
pub const fn centred(x: i64, q: i64) -> i64 {
    let r = x.rem_euclid(q);
    if r > q / 2 { r - q } else { r }
}

/// The inverse of an odd `q` modulo 2^64, and so modulo every smaller power of two.
pub const fn inverse_mod_word(q: u64) -> u64 {
    // Newton's iteration doubles the number of correct low bits.
    let mut inverse = q;
    while q.wrapping_mul(inverse) != 1 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(q.wrapping_mul(inverse)));
    }
    inverse
}

/// The low `bits` bits of `index`, reversed.
pub const fn bit_reverse(index: usize, bits: u32) -> usize {
    index.reverse_bits().unbounded_shr(usize::BITS - bits)
}

/// The first 64 bits of the fraction of the square or cube root of prime number `index`, from 0.
pub const fn root_fraction(index: usize, degree: usize) -> u64 {
    let (mut prime, mut found) = (1, 0);
    while found <= index {
        prime += 1;
        let mut divisor = 2;
        while divisor * divisor <= prime && prime % divisor != 0 {
            divisor += 1;
        }
        found += (divisor * divisor > prime) as usize;
    }
    // Bit by bit, with 64 bits after the point and powers in 32-bit digits.
    let (mut root, mut bit) = (0u128, 1 << 68);
    while bit > 0 {
        let (mut digits, mut step) = ([1u128, 0, 0, 0, 0, 0, 0], 0);
        while step < degree {
            let (mut carry, mut i) = (0, 0);
            while i < digits.len() {
                carry += digits[i] * (root | bit);
                (digits[i], carry, i) = (carry & 0xffff_ffff, carry >> 32, i + 1);
            }
            step += 1;
        }
        if digits[2 * degree] < prime {
            root |= bit;
        }
        bit >>= 1;
    }
    root as u64
}
