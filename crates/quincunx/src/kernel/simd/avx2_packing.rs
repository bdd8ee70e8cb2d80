//! [`Packing`] on AVX2, where bytes shuffle only within each 128-bit half.

use super::avx2::Ymm;
use super::lane_sets::{BYTE_ORDERS, LANE_ORDERS};
use super::{Packing, Plain, Vector, bit_layout};
use core::arch::x86_64::*;

impl<const TERNARY: bool> Packing for Ymm<TERNARY> {
    #[inline(always)]
    fn unpack16<const D: usize>(bytes: &[u8], index: usize) -> Self {
        let start = 2 * D * index;
        // When both halves' fields lie within 16 bytes, one broadcast load serves both.
        let second_half = if D <= 8 { start } else { start + D };
        let (low, high) = (load_half(bytes, start), load_half(bytes, second_half));
        // SAFETY: registers only.
        let source = Self(unsafe { _mm256_set_m128i(high, low) });

        // The two bytes that end where the field ends, multiplied so that it ends at bit 15.
        let top = source.shuffle_bytes(&const { table!(i => field_byte(D, i / 2, 1 - i % 2)) });
        let lifts: &[i16; 16] = &const { table!(lane => 1 << spare_bits(D, lane)) };
        let mut field = top.mul_low16(Self::load(lifts, 0));
        if D == 11 || D > 12 {
            // Only at these widths can a field reach into a third byte.
            let third = source.shuffle_bytes(&const { table!(i => field_byte(D, i / 2, 2)) });
            let third = third
                .shift_right_unsigned16(8)
                .mul_low16(Self::load(lifts, 0));
            field = field.or(third.shift_right_unsigned16(8));
        }
        field.shift_right_unsigned16(16 - D as u32)
    }

    #[inline(always)]
    fn pack16<const D: usize>(self, bytes: &mut [u8], index: usize) {
        if D > 1 {
            let pairs = self.mul_add_pairs16(Self::splat32(const { bit_layout::pair_weights(D) }));
            return pairs.pack32::<D>(bytes, index);
        }
        let (low, high) = self.shift_left16(15).halves();
        // SAFETY: registers only.
        let signs = unsafe { _mm_movemask_epi8(_mm_packs_epi16(low, high)) } as u16;
        bytes[2 * index..][..2].copy_from_slice(&signs.to_le_bytes());
    }

    #[inline(always)]
    fn unpack32<const D: usize>(bytes: &[u8], index: usize) -> Self {
        let start = D * index;
        let (low, high) = (
            load_half(bytes, start),
            load_half(bytes, start + second_half32(D)),
        );
        let sources =
            &const { table!(i => (i / 4 * D / 8 + i % 4 - i / 16 * second_half32(D)) as u8) };
        let offsets: &[i32; 8] = &const { table!(lane => (lane * D % 8) as i32) };
        // SAFETY: registers only.
        let fields = Self(unsafe {
            let words = Self(_mm256_set_m128i(high, low)).shuffle_bytes(sources);
            _mm256_srlv_epi32(words.0, Self::load(offsets, 0).0)
        });
        fields.and(Self::splat32((1 << D) - 1))
    }

    #[inline(always)]
    fn pack32<const HALF: usize>(self, bytes: &mut [u8], index: usize) {
        let [first, second] = const { bit_layout::word_shifts(HALF) };
        // SAFETY: registers only.
        let words = Self(unsafe {
            let met = _mm256_sllv_epi32(self.0, _mm256_set1_epi64x(first));
            _mm256_srlv_epi64(met, _mm256_setr_epi64x(first, second, first, second))
        });
        let mut packed =
            words.shuffle_bytes(&const { table!(i => bit_layout::source(HALF, i % 16) % 16) });
        if HALF % 2 == 1 {
            let shared = &const { table!(i => bit_layout::shared_source(HALF, i % 16)) };
            packed = packed.or(words.shuffle_bytes(shared));
        }
        let (low, high) = packed.halves();
        store_half::<HALF>(bytes, 2 * HALF * index, low);
        store_half::<HALF>(bytes, 2 * HALF * index + HALF, high);
    }

    /// Bits 0 to 7, and 16 to 23.
    #[inline(always)]
    fn below16(self, bound: Self) -> u32 {
        // SAFETY: registers only.
        unsafe {
            let below = _mm256_cmpgt_epi16(bound.0, self.0);
            _mm256_movemask_epi8(_mm256_packs_epi16(below, _mm256_setzero_si256())) as u32
        }
    }

    #[inline(always)]
    fn compact16<T: Plain>(self, set: u32, out: &mut [T]) {
        const { assert!(size_of::<T>() == 2) };
        let out = out[..16].as_mut_ptr();
        let (first, second) = (set as u8, (set >> 16) as u8);
        // SAFETY: each table entry is 16 bytes. The two stores of 8 lanes start at 0 and at no
        // more than 8, so they stay inside the 16 lanes of `out`.
        unsafe {
            let order = _mm256_loadu2_m128i(
                BYTE_ORDERS[usize::from(second)].as_ptr().cast(),
                BYTE_ORDERS[usize::from(first)].as_ptr().cast(),
            );
            let (low, high) = Self(_mm256_shuffle_epi8(self.0, order)).halves();
            _mm_storeu_si128(out.cast(), low);
            _mm_storeu_si128(out.add(first.count_ones() as usize).cast(), high);
        }
    }

    #[inline(always)]
    fn below32(self, bound: Self) -> u32 {
        // SAFETY: registers only.
        unsafe {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(bound.0, self.0))) as u32
        }
    }

    #[inline(always)]
    fn compact32<T: Plain>(self, set: u32, out: &mut [T]) {
        let order = i64::from_le_bytes(LANE_ORDERS[usize::from(set as u8)]);
        // SAFETY: registers only.
        let packed = unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(order)))
        };
        Self(packed).store(out, 0);
    }
}

impl<const TERNARY: bool> Ymm<TERNARY> {
    #[inline(always)]
    fn shuffle_bytes(self, sources: &[u8; 32]) -> Self {
        // SAFETY: registers only.
        Self(unsafe { _mm256_shuffle_epi8(self.0, Self::load(sources, 0).0) })
    }

    #[inline(always)]
    fn halves(self) -> (__m128i, __m128i) {
        // SAFETY: registers only.
        unsafe {
            (
                _mm256_castsi256_si128(self.0),
                _mm256_extracti128_si256::<1>(self.0),
            )
        }
    }
}

/// The 16 bytes from `start`, zero past the end of a string that has 16 bytes or more.
#[inline(always)]
fn load_half(bytes: &[u8], start: usize) -> __m128i {
    /// Any 16 bytes of this shift a register down.
    const SLIDE: [u8; 32] = table!(i => if i < 16 { i as u8 } else { 0x80 });
    let last = bytes.len() - 16;
    // SAFETY: every load is from a slice of 16 bytes.
    unsafe {
        if start <= last {
            return _mm_loadu_si128(bytes[start..][..16].as_ptr().cast());
        }
        let tail = _mm_loadu_si128(bytes[last..][..16].as_ptr().cast());
        _mm_shuffle_epi8(
            tail,
            _mm_loadu_si128(SLIDE[start - last..][..16].as_ptr().cast()),
        )
    }
}

/// Stores the first `D` bytes of `half`, and the rest too where there is room.
#[inline(always)]
fn store_half<const D: usize>(bytes: &mut [u8], start: usize, half: __m128i) {
    // SAFETY: both types are 16 plain bytes.
    let half: [u8; 16] = unsafe { core::mem::transmute(half) };
    match bytes.get_mut(start..start + 16) {
        Some(room) => room.copy_from_slice(&half),
        None => bytes[start..][..D].copy_from_slice(&half[..D]),
    }
}

/// The byte `back` places before the one in which `lane`'s field ends, or a zeroing index.
const fn field_byte(d: usize, lane: usize, back: usize) -> u8 {
    let field = if d <= 8 { lane } else { lane % 8 };
    match ((field * d + d - 1) / 8).checked_sub(back) {
        Some(byte) => byte as u8,
        None => 0x80,
    }
}

/// The bits above `lane`'s field in the byte where it ends.
const fn spare_bits(d: usize, lane: usize) -> usize {
    7 - (lane * d + d - 1) % 8
}

/// Where the upper four 32-bit lanes load from: nowhere new, if 16 bytes hold all eight fields.
const fn second_half32(d: usize) -> usize {
    if d <= 13 { 0 } else { d / 2 }
}
