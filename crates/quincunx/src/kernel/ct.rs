//! Constant-time comparison and selection, and the marking of values that become public.

/// Hides a value from the optimiser, which would otherwise turn masks back into branches.
#[inline(always)]
pub fn opaque(value: usize) -> usize {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        let mut value = value;
        // SAFETY: the assembly is empty.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags));
        }
        value
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    core::hint::black_box(value)
}

/// [`opaque`] for 64 bits.
#[inline(always)]
pub fn opaque_word(value: u64) -> u64 {
    if usize::BITS == 64 {
        opaque(value as usize) as u64
    } else {
        core::hint::black_box(value)
    }
}

/// A secret truth value: all ones or all zeros.
#[derive(Clone, Copy)]
pub struct Mask(u8);

impl Mask {
    /// Whether two strings of one length are equal.
    #[inline]
    pub fn equal(a: &[u8], b: &[u8]) -> Self {
        assert_eq!(a.len(), b.len());
        let mut difference = 0;
        for (x, y) in a.iter().zip(b) {
            difference |= x ^ y;
        }
        let borrow = opaque(difference.into()).wrapping_sub(1) >> 8;
        Self(opaque(borrow) as u8)
    }

    /// `if self { a } else { b }`.
    #[inline]
    pub fn select<const N: usize>(self, a: &[u8; N], b: &[u8; N]) -> [u8; N] {
        core::array::from_fn(|i| b[i] ^ (self.0 & (a[i] ^ b[i])))
    }

    /// Makes the value public. `docs/declassified.md` lists each caller.
    #[inline]
    pub fn declassify(self) -> bool {
        declassify_bit(self.0 != 0)
    }
}

/// Marks a value that was derived from a secret as public. `docs/declassified.md` lists each caller.
///
/// This does nothing, except that it tells the constant-time checks.
#[inline(always)]
pub fn declassify<T: ?Sized>(value: &mut T) {
    #[cfg(quincunx_internals)]
    if let Some(hook) = HOOK.get() {
        let size = size_of_val(value);
        hook(core::ptr::from_mut(value).cast(), size);
    }
    let _ = value;
}

/// [`declassify`] for an accept/reject bit.
#[inline(always)]
pub fn declassify_bit(bit: bool) -> bool {
    // The barrier stops a branch on the bit from moving up into the code that computed it.
    let mut byte = opaque(bit.into()) as u8;
    declassify(&mut byte);
    byte != 0
}

#[cfg(quincunx_internals)]
static HOOK: std::sync::OnceLock<fn(*mut u8, usize)> = std::sync::OnceLock::new();

/// Has `hook` called with the address and size of each declassified value. The first hook stays.
#[cfg(quincunx_internals)]
pub fn set_declassify_hook(hook: fn(*mut u8, usize)) {
    HOOK.get_or_init(|| hook);
}

#[cfg(test)]
mod tests {
    use super::Mask;

    #[test]
    fn every_single_difference_is_seen() {
        let a = [0x5a; 67];
        assert_eq!(Mask::equal(&a, &a).select(&[1], &[2]), [1]);
        for (position, change) in (0..67).flat_map(|i| (1..=255).map(move |x| (i, x))) {
            let mut b = a;
            b[position] ^= change;
            assert_eq!(Mask::equal(&a, &b).select(&[1], &[2]), [2]);
        }
    }
}
